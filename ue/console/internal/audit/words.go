package audit

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cpp"
)

// words is what the raw text says of each name. It knows no scopes, so it can only excuse.
type words struct {
	uses      map[string]use
	count     map[string]int
	qualified map[member]bool // A::B
	marksAny  bool            // something marks properties whose names it does not spell out
}

// A use is a set of the places where a word stands.
type use uint8

const (
	inListing  use = 1 << iota // in the brackets of DOREPLIFETIME or its kin
	inMark                     // in those of something with Mark or Dirty in its name
	inOwnMacro                 // in those of a macro whose meaning is unknown
	inTraits                   // after TStructOpsTypeTraits<
)

func isListingMacro(name string) bool {
	return containsAny(name, "DOREP _REPLIFETIME DISABLE_REPLICATED_")
}

// isEngineListing leaves out a project's own DOREPLIFETIME_PUSH, which may do anything.
func isEngineListing(name string) bool {
	name = strings.NewReplacer("_FAST", "", "_STATIC_ARRAY", "").Replace(name)
	return isOneOf(name, `DOREPLIFETIME DOREPLIFETIME_CONDITION DOREPLIFETIME_CONDITION_NOTIFY DOREPLIFETIME_WITH_PARAMS
		RESET_REPLIFETIME RESET_REPLIFETIME_CONDITION RESET_REPLIFETIME_WITH_PARAMS DISABLE_REPLICATED_PROPERTY
		DISABLE_REPLICATED_PRIVATE_PROPERTY`)
}

// isUnknownMacro reports whether a word may expand to something that bears on replication.
func isUnknownMacro(word string) bool {
	if !cpp.IsMacro(word) || isEngineListing(word) || strings.HasSuffix(word, "_API") {
		return false
	}
	head, _, _ := strings.Cut(word, "_")
	return !strings.HasPrefix(word, "UE_LOG") && !isOneOf(head, `UCLASS USTRUCT UENUM UPROPERTY UFUNCTION UMETA UPARAM
		GENERATED TEXT FORCEINLINE COND REPNOTIFY ROLE DORM INDEX NAME WITH NULL`)
}

func soundsLikeMark(name string) bool {
	return containsAny(name, "Dirty DIRTY MARK_")
}

func useOfArguments(name string) use {
	switch {
	case isEngineListing(name):
		return inListing
	case soundsLikeMark(name):
		return inMark
	case isListingMacro(name):
		return inListing
	case isUnknownMacro(name):
		return inOwnMacro
	}
	return 0
}

func readWords(files []*cpp.File) words {
	w := words{uses: map[string]use{}, count: map[string]int{}, qualified: map[member]bool{}}
	pastes := false
	for _, file := range files {
		var before, last string
		open := []use{0}
		for word := range cpp.Words(file.Text) {
			switch inside := open[len(open)-1]; {
			case word == "(":
				open = append(open, inside|useOfArguments(last))
			case word == ")":
				open = open[:max(len(open)-1, 1)]
			case word == "##":
				pastes = pastes || inside&inMark != 0
			case before == "TStructOpsTypeTraits":
				w.uses[word] |= inTraits
			case last == "::":
				w.qualified[member{before, word}] = true
				fallthrough
			case inside != 0:
				w.uses[word] |= inside
			}
			w.count[word]++
			before, last = last, word
		}
	}
	w.marksAny = pastes || w.mentions(`MARK_PROPERTY_DIRTY MARK_PROPERTY_DIRTY_UNSAFE MARK_PROPERTY_DIRTY_STATIC_ARRAY
		MARK_PROPERTY_DIRTY_STATIC_ARRAY_INDEX MarkPropertyDirty MarkPropertyDirtyFromRepIndex UNetPushModelHelpers`)
	return w
}

// mentions reports whether any file has any of some words.
func (w words) mentions(list string) bool {
	for word := range strings.FieldsSeq(list) {
		if w.count[word] > 0 {
			return true
		}
	}
	return false
}

// hasWord reports whether some text has a word that passes a test.
func hasWord(text string, test func(string) bool) bool {
	for word := range cpp.Words(text) {
		if test(word) {
			return true
		}
	}
	return false
}
