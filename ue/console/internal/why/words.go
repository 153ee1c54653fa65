package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
)

// The book's chapters, by subject.
const (
	chRoles        = 2
	chProperties   = 3
	chCalls        = 4
	chBits         = 5
	chPackets      = 6
	chChannels     = 7
	chConnecting   = 8
	chLayout       = 9
	chChangelists  = 10
	chStructs      = 11
	chReferences   = 12
	chActorChannel = 13
	chInsideRPC    = 14
	chRelevancy    = 15
	chPriority     = 16
	chDormancy     = 17
	chGraph        = 18
	chMovement     = 19
	chBeacons      = 20
	chTravel       = 27
	chPushModel    = 31
	chLastWords    = 32
	chAttachment   = 33
	chLevels       = 26
	chIris         = 29
	chMovingToIris = 30
)

// fill replaces each {blank}. One that has no words stays as it is, for a test to find.
func fill(template string, blanks map[string]string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		words, known := blanks[name]
		if !known {
			words = "{" + name + "}"
		}
		// A client's name, or an actor's, keeps the spelling that is typed.
		begins := strings.TrimSpace(out.String()) == "" || strings.HasSuffix(out.String(), ". ")
		if begins && strings.HasPrefix(words, "the ") {
			words = "T" + words[1:]
		}
		out.WriteString(words)
	}
}

// String puts the finding into words.
func (f Finding) String() string { return fill(f.told().Words, f.blanks) }

func (a Answer) paragraphs() (paragraphs []string) {
	var all []string
	for _, f := range a.Findings {
		switch words := f.String(); {
		case strings.TrimSpace(words) == "":
		case words[0] == ' ' && len(all) > 0:
			all[len(all)-1] += words
		default:
			all = append(all, strings.TrimSpace(words))
		}
	}
	for _, paragraph := range all { // two parts of one property often share a cause
		if !slices.Contains(paragraphs, paragraph) {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

// Blocks puts the answer into words, and ends with the deciding function and the chapter of its deepest cause.
func (a Answer) Blocks() (blocks text.Blocks) {
	paragraphs, by, chapter := a.paragraphs(), "", 0
	for _, f := range a.Findings {
		if c := f.told(); c.Chapter != 0 {
			by, chapter = c.By, cmp.Or(f.chapter, c.Chapter)
		}
	}
	if by != "" {
		paragraphs = append(paragraphs, "Decided in "+by+".")
	}
	for i, paragraph := range paragraphs {
		if i < len(paragraphs)-1 || chapter == 0 {
			blocks = append(blocks, text.Paragraph(text.Plain(paragraph)))
			continue
		}
		see := text.Chapter(fmt.Sprintf("See chapter %d.", chapter), chapter)
		blocks = append(blocks, text.Paragraph(text.Plain(paragraph+" "), see))
	}
	return blocks
}

// Blocks shows the first few answers. Those that are the first one over again, but for their machines' names,
// get a line.
func Blocks(answers []Answer) text.Blocks {
	const most = 3
	gist := func(a Answer) string {
		return strings.ReplaceAll(strings.Join(a.paragraphs(), " "), a.Machine, "\x00")
	}
	var alike, left []string
	var others text.Blocks
	first, shown := gist(answers[0]), 1
	for _, a := range answers[1:] {
		switch {
		case shown == most:
			left = append(left, a.Machine)
		case gist(a) != first:
			others = append(append(others, text.Remark()), a.Blocks()...)
			shown++
		case strings.Contains(first, "\x00"):
			alike = append(alike, a.Machine)
		}
	}
	blocks := answers[0].Blocks()
	if len(alike) > 0 {
		blocks = append(blocks, text.Say("The same goes for %s.", text.Some(alike, most)))
	}
	blocks = append(blocks, others...)
	if len(left) > 0 {
		blocks = append(blocks, text.Remark(), text.Say("Name a machine to ask about %s.", text.Some(left, most)))
	}
	return blocks
}
