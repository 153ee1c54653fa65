package cpp

import (
	"cmp"
	"regexp"
	"strings"
)

// No line that these match was ever a command, a declaration or a statement at the prompt.
var (
	itemStart = regexp.MustCompile(`^\s*(` + strings.Join([]string{
		`U(CLASS|STRUCT|ENUM|INTERFACE)\s*\(`,
		`(DECLARE|DEFINE|IMPLEMENT|UE_DECLARE|UE_DEFINE)_\w+\s*\(`,
		`template\s*<\s*(>|(typename|class)\s)`,
		`namespace(\s+[\w:]+\s*(\{|$)|\s*\{)`,
		`(class|struct)\s+\w+(\s*;\s*$|_API\s+[AUFI][A-Z]\w*\s*(:|final|\{|$))`,
		`(struct\s+F|class\s+F)[A-Z]\w*\s*:\s*public\s+F`,
		`enum\s+(class\s+)?\w+\s*:\s*u?int`,
		`(static|const|constexpr|inline|FORCEINLINE|extern|typedef)\s+[\w:<>*&]+\s+[\w*&]+\s*[^\s]`,
		`using\s+\w+\s*(=|\s\w)`,
		`void\s+[\w:]+\s*\(`,
		`([A-Z]\w*(::\w+)*(<.*>)?|bool|float|double|u?int\d*)[\s*&]+[AUFI][A-Z]\w*::(\w+\s*\(|operator)`,
	}, "|") + `)`)
	constructorStart = regexp.MustCompile(`^\s*(\w+)::~?(\w+)\s*\(`)
	directive        = regexp.MustCompile(`^\s*#(if|ifdef|ifndef|elif|else|endif|define|undef|include|pragma)\b`)
)

// Begins reports whether a line begins C++ that stands outside any class or function.
func Begins(line string) bool {
	if m := constructorStart.FindStringSubmatch(line); m != nil {
		return m[1] == m[2]
	}
	return itemStart.MatchString(line) ||
		strings.HasPrefix(strings.TrimSpace(line), "/*") && !strings.Contains(line, "*/")
}

// IsDirective reports whether a line is for the preprocessor. Away from C++, it is one of the prompt's comments.
func IsDirective(line string) bool { return directive.MatchString(line) }

// Defines reports whether a line begins a #define.
func Defines(line string) bool { return directiveName(line) == "define" }

// Nesting is 1 for a line that opens a conditional, -1 for one that closes it, and otherwise 0.
func Nesting(line string) int {
	switch directiveName(line) {
	case "if", "ifdef", "ifndef":
		return 1
	case "endif":
		return -1
	}
	return 0
}

func directiveName(line string) string {
	if m := directive.FindStringSubmatch(line); m != nil {
		return m[1]
	}
	return ""
}

// Extent returns the length of the lines of the declaration or the definition that text begins with, without the last
// newline. If that does not end, it is all of the text.
func Extent(text string) (length int, ends bool) {
	defer func() {
		if r := recover(); r != nil {
			if _, unclosed := r.(*Error); !unclosed {
				panic(r)
			}
			length, ends = len(text), false
		}
	}()
	l, it := lexer{src: text}, item{}
	for {
		switch t := l.next(); {
		case t.kind != newline && t.kind != endOfText:
			it.add(t.text)
		case it.isComplete():
			return int(t.offset), true
		case t.kind == endOfText:
			return len(text), false
		}
	}
}

// An item is what Extent has seen so far.
type item struct {
	first, last  string
	depth        int
	initializing bool // it is a constructor, between its colon and its body
}

func (it *item) add(word string) {
	if it.depth == 0 && (word == ":" || word == "{") && (it.last == ")" || it.last == "}") {
		it.initializing = word == ":"
	}
	it.depth += int(truth(closers[word] != "") - truth(word == ")" || word == "]" || word == "}"))
	it.first, it.last = cmp.Or(it.first, word), word
}

func (it *item) isComplete() bool {
	isMacroUse := it.last == ")" && strings.Contains(it.first, "_") && isMacro(it.first)
	return it.depth <= 0 && (it.last == "" || it.last == ";" || it.last == "}" && !it.initializing || isMacroUse)
}
