package script

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// An Entry is one thing to run: a line, or several while its braces are open.
type Entry struct {
	Text    string
	Line    int    // where it starts, from 1
	Machine string // whose prompt was pasted before it, if one was
}

// String returns the entry as clean text.
func (e Entry) String() string {
	if e.Machine == "" {
		return e.Text
	}
	return e.Machine + "> " + e.Text
}

// tokenEnd returns the end of the character at an offset or, if that opens a quoted string which
// closes on its line, the end of the string.
func tokenEnd(s string, at int) int {
	if quote := s[at]; quote == '"' || quote == '`' || quote == '\'' {
		for i := at + 1; i < len(s) && s[i] != '\n'; i++ {
			if s[i] == quote {
				return i + 1
			}
			if s[i] == '\\' && quote != '`' {
				i++
			}
		}
	}
	_, size := utf8.DecodeRuneInString(s[at:])
	return at + size
}

// scan calls visit for each character outside quotes, with how many of the given brackets are open
// after it. It returns how many are open at the end.
func scan(s, opening, closing string, visit func(at, depth int)) int {
	return scanFrom(0, s, opening, closing, visit)
}

func scanFrom(depth int, s, opening, closing string, visit func(at, depth int)) int {
	for at := 0; at < len(s); at = tokenEnd(s, at) {
		if strings.IndexByte(opening, s[at]) >= 0 {
			depth++
		} else if strings.IndexByte(closing, s[at]) >= 0 {
			depth = max(0, depth-1)
		}
		visit(at, depth)
	}
	return depth
}

// Entries splits clean text at the newlines that stand outside braces, and leaves out blank lines.
func Entries(clean string) []Entry { return split(clean, false) }

// Statements splits clean text at the newlines and semicolons that stand outside braces.
func Statements(clean string) []Entry { return split(clean, true) }

func split(clean string, atSemicolons bool) []Entry {
	var entries []Entry
	start, line, machine := 0, 1, ""
	cut := func(end int) {
		piece := clean[start:end]
		if start == 0 || clean[start-1] == '\n' {
			machine, piece = cutPrompt(piece)
		}
		if piece = strings.TrimSpace(piece); piece != "" {
			entries = append(entries, Entry{piece, line, machine})
		}
		line += strings.Count(clean[start:min(end+1, len(clean))], "\n")
		start = end + 1
	}
	scan(clean, "{", "}", func(at, depth int) {
		if depth == 0 && (clean[at] == '\n' || atSemicolons && clean[at] == ';' && !inHeader(clean[start:at])) {
			cut(at)
		}
	})
	cut(len(clean))
	return entries
}

// inHeader reports whether a statement so far is a for or an if that has not reached the end of its
// body, or a compare with its sets of options, so that a semicolon belongs to it.
func inHeader(statement string) bool {
	_, statement = cutPrompt(statement)
	word, rest := Cut(statement)
	for strings.EqualFold(word, "on") {
		_, rest = Cut(rest)
		word, rest = Cut(rest)
	}
	if strings.EqualFold(word, "compare") {
		return IsOption(rest)
	}
	return (word == "for" || word == "if") && !strings.HasSuffix(rest, "}")
}

var optionPattern = regexp.MustCompile(`^(?i:[a-z][\w.]*\s*=|dedicated\b|listen\b|standalone\b)`)

// IsOption reports whether a command's arguments start with one of `new`'s, which no expression could go on with.
func IsOption(args string) bool { return optionPattern.MatchString(args) }

// Cut returns the first word of s, and the rest, without the space around either.
func Cut(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if end := strings.IndexAny(s, " \n"); end >= 0 {
		return s[:end], strings.TrimSpace(s[end:])
	}
	return s, ""
}

// Words splits a command's arguments at spaces. Quotes and brackets keep a word together, as in
// Location=FVector{1, 2, 3}, and so does an equals sign with spaces around it.
func Words(args string) []string {
	var words []string
	start := 0
	cut := func(end int) {
		word, last := args[start:end], len(words)-1
		start = end + 1
		switch {
		case word == "":
		case last >= 0 && (word[0] == '=' || strings.HasSuffix(words[last], "=")):
			words[last] += word
		default:
			words = append(words, word)
		}
	}
	scan(args, "{([", "})]", func(at, depth int) {
		if depth == 0 && (args[at] == ' ' || args[at] == '\n') {
			cut(at)
		}
	})
	cut(len(args))
	return words
}

// Block returns what is between the braces, if s is one block and nothing else.
func Block(s string) (body string, ok bool) {
	closed := -1
	scan(s, "{", "}", func(at, depth int) {
		if depth == 0 && closed < 0 {
			closed = at
		}
	})
	if !strings.HasPrefix(s, "{") || closed != len(s)-1 {
		return "", false
	}
	return s[1:closed], true
}
