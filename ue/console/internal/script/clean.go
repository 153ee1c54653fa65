package script

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

var (
	promptPattern = regexp.MustCompile(`^\s*(server|client|c[0-9]+)>(\s|$)`)
	colourPattern = regexp.MustCompile(`\x1b\[[0-9;]*m`) // as in a terminal's log
	// A continuation prompt is dots, with or without a closing bracket.
	continuationPattern = regexp.MustCompile(`^\s*\.{3,}>?(\s|$)`)
)

// cutPrompt returns the machine whose prompt begins a line, if one does, and the rest.
func cutPrompt(line string) (machine, rest string) {
	if m := promptPattern.FindStringSubmatch(line); m != nil {
		return m[1], line[len(m[0]):]
	}
	return "", line
}

// Clean undoes what pasting and editors do to text: other line endings, colours, unusual spaces and quotes, and
// braces on lines of their own. It removes comments, and every prompt but one that says where an entry runs.
// Quoted strings, and the number of lines, stay as they are.
func Clean(input string) string {
	lines := pack(input).lines
	depth, last := 0, -1 // of the lines so far: the open braces, and the last that has anything on it
	for i := range lines {
		machine, line := cleanLine(lines[i])
		outermost := depth == 0
		depth = scanFrom(depth, line, "{", "}", func(int, int) {})
		if last >= 0 {
			lines[last], line = rejoin(lines[last], line)
		}
		if line != "" {
			last = i
		}
		if lines[i] = line; machine != "" && outermost && line != "" {
			lines[i] = machine + "> " + line
		}
	}
	return strings.Join(lines, "\n")
}

func cleanLine(line string) (machine, rest string) {
	if machine, rest = cutPrompt(line); IsPacked(rest) {
		return machine, rest
	}
	machine, rest = cutPrompt(cleanCharacters(colourPattern.ReplaceAllString(line, "")))
	rest = rest[len(continuationPattern.FindString(rest)):]
	if start := strings.TrimSpace(rest); strings.HasPrefix(start, "#") || strings.HasPrefix(start, "```") {
		return machine, ""
	}
	return machine, strings.TrimRight(rest, " ")
}

// cleanCharacters makes the spaces, quotes and dashes outside strings plain ones, and cuts at a // comment.
func cleanCharacters(line string) string {
	var out strings.Builder
	for at := 0; at < len(line) && !strings.HasPrefix(line[at:], "//"); {
		end := tokenEnd(line, at)
		switch r, _ := utf8.DecodeRuneInString(line[at:]); r {
		case '\uFEFF', '\u200B', '\x1A': // a byte order mark, a space of no width, DOS's end of file
		case '\t', '\f', '\u00A0', '\u2007', '\u2009', '\u202F', '\u3000':
			out.WriteByte(' ')
		case '‘', '’':
			out.WriteByte('\'')
		case '−', '–':
			out.WriteByte('-')
		case '“', '”', '„', '"':
			// A plain string that closes as one is already a whole token.
			if m := smartStringPattern.FindStringSubmatch(line[at:]); m != nil && end == at+utf8.RuneLen(r) {
				out.WriteString(`"` + m[1] + `"`)
				end = at + len(m[0])
			} else {
				out.WriteString(line[at:end])
			}
		default:
			out.WriteString(line[at:end])
		}
		at = end
	}
	return out.String()
}

var smartStringPattern = regexp.MustCompile(`^.((?:\\.|[^\\“”"])*)[“”"]`)

var (
	// A header is what stands before a block, with no brace open or closed at its end.
	headerOfBlock = regexp.MustCompile(
		`^(?i)\s*(on\s+\w+\s+)*((class|struct|enum)\s+\pL|(func|if|for)\b|(}\s*)?else\b)`)
	headerOfOn  = regexp.MustCompile(`^(?i)\s*on\s+\w+$`)
	elsePattern = regexp.MustCompile(`^\s*else\b`)
)

// awaitsBrace reports whether a clean line must be followed by a block.
func awaitsBrace(line string) bool {
	return headerOfBlock.MatchString(line) &&
		scan(line, "{", "}", func(int, int) {}) == 0 && !strings.HasSuffix(strings.TrimRight(line, "; "), "}")
}

// rejoin moves a brace to where Go's grammar wants it: a { up to its header, and a } down to its else.
func rejoin(above, line string) (newAbove, newLine string) {
	_, header := cutPrompt(above)
	body, opens := strings.CutPrefix(strings.TrimSpace(line), "{")
	switch {
	case opens && (awaitsBrace(header) || headerOfOn.MatchString(header)):
		return above + " {", body
	case elsePattern.MatchString(line) && strings.HasSuffix(above, "}"):
		return strings.TrimSuffix(above, "}"), "} " + strings.TrimSpace(line)
	}
	return above, line
}

// Incomplete reports whether input awaits more lines: a { is open, or its last line needs one.
func Incomplete(input string) bool {
	if pack(input).open {
		return true
	}
	clean := Clean(input)
	_, last := cutPrompt(clean[strings.LastIndex(clean, "\n")+1:])
	return Unclosed(clean) || awaitsBrace(last) && !strings.Contains(last, "{")
}

// Unclosed reports whether clean text has a { that is still open.
func Unclosed(clean string) bool { return scan(clean, "{", "}", func(int, int) {}) > 0 }
