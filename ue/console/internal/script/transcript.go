package script

import (
	"slices"
	"strings"
)

// Paste cleans text that may be a transcript, and if it is, empties the lines that are its output. It returns
// the first of those that could have been an entry, if any: the user may have meant it as one.
//
// A script may have prompts on some lines and not on others. So only something that follows a prompt, and that
// isEntry refuses, shows that the lines without one are output.
func Paste(input string, isEntry func(text string) bool) (clean string, doubtful *Entry) {
	input = pack(input).text()
	clean = Clean(input)
	entries := Entries(clean)
	first := slices.IndexFunc(entries, func(e Entry) bool { return e.Machine != "" })
	isOutput := func(e Entry) bool { return e.Machine == "" && !isEntry(e.Text) }
	if first < 0 || !slices.ContainsFunc(entries[first:], isOutput) {
		return clean, nil
	}
	lines, kept := strings.Split(newlines.Replace(input), "\n"), make([]string, strings.Count(clean, "\n")+1)
	for _, e := range entries[:first] {
		if isEntry(e.Text) { // and not a banner
			copy(kept[e.Line-1:], strings.Split(e.Text, "\n"))
		}
	}
	// Output need not balance its braces, so only those of a prompted entry are counted.
	depth, above := 0, ""
	for i := entries[first].Line - 1; i < len(lines); i++ {
		machine, line := cleanLine(lines[i])
		if _, joined := rejoin(above, line); machine != "" || depth > 0 || joined != line {
			kept[i], above, depth = lines[i], line, scanFrom(depth, line, "{", "}", func(int, int) {})
		} else if doubtful == nil && line != "" && line[0] != ' ' && isEntry(line) {
			doubtful = &Entry{Text: line, Line: i + 1}
		}
	}
	return Clean(strings.Join(kept, "\n")), doubtful
}
