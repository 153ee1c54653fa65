package site

import (
	"regexp"
	"strings"
)

// prose matches a highlighted line that is all comment, and is not a list, a drawing or code.
var prose = regexp.MustCompile(`^(\t*)<span class="c">// ([^\s+|-].*)</span>$`)

// wrappable marks up highlighted Go so that it wraps to any column: a long line under its own
// indentation, and a comment a paragraph at a time.
func wrappable(lines []string) string {
	const filled = 60 // a shorter comment line was ended on purpose
	var out strings.Builder
	for i := 0; i < len(lines); i++ {
		m := prose.FindStringSubmatch(lines[i])
		if m == nil {
			out.WriteString(sprintf("<span%s>%s\n</span>", trusted(indentStyle(lines[i])), trusted(lines[i])))
			continue
		}
		paragraph := m[2]
		for i+1 < len(lines) && len(m[2]) > filled {
			next := prose.FindStringSubmatch(lines[i+1])
			if next == nil || next[1] != m[1] || strings.Contains(next[2], "  ") {
				break
			}
			paragraph, m, i = paragraph+" "+next[2], next, i+1
		}
		out.WriteString(sprintf("<span class=\"c prose\"%s>%s// %s\n</span>",
			trusted(indentStyle(m[1])), m[1], trusted(paragraph)))
	}
	return out.String()
}

// indentStyle tells the style sheet how many tabs a line starts with.
func indentStyle(line string) string {
	if tabs := len(line) - len(strings.TrimLeft(line, "\t")); tabs > 0 {
		return sprintf(` style="--in:%d"`, tabs)
	}
	return ""
}

var (
	longName = regexp.MustCompile(`(<pre[^>]*>)?<(code|header><span)>[^<]{30,}`)
	joint    = regexp.MustCompile(`(\.|::|_|\()([A-Za-z])`)
)

// withBreaks lets a name that is too long for a phone, in prose or above a listing, wrap at its joints.
func withBreaks(markup string) string {
	return longName.ReplaceAllStringFunc(markup, func(name string) string {
		if strings.HasPrefix(name, "<pre") {
			return name
		}
		return joint.ReplaceAllString(name, "$1<wbr>$2")
	})
}
