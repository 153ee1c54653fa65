package script

import (
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/inifile"
	"github.com/replbook/replbook/ue/console/internal/logline"
)

// An Excerpt is pasted lines of an Unreal log or ini file. Their braces, quotes and semicolons are not the prompt's,
// so like a Source it is packed into one line before anything is cleaned.
type Excerpt struct {
	IsLog bool
	Text  string
}

const logMark, iniMark = "<<log ", "<<ini "

// Packed returns the excerpt as an entry.
func (e Excerpt) Packed() string {
	if e.IsLog {
		return logMark + strconv.Quote(e.Text)
	}
	return iniMark + strconv.Quote(e.Text)
}

// CutExcerpt is the reverse of Packed.
func CutExcerpt(entry string) (e Excerpt, ok bool) {
	if e.IsLog = strings.HasPrefix(entry, logMark); !e.IsLog && !strings.HasPrefix(entry, iniMark) {
		return e, false
	}
	text, err := strconv.Unquote(entry[len(logMark):])
	e.Text = text
	return e, err == nil
}

// packExcerptAt returns the line after the excerpt that begins at a line, or that line if none does.
func (p *packer) packExcerptAt(first int) (end int) {
	machine, _ := cutPrompt(p.lines[first])
	bare := func(i int) string {
		_, line := cutPrompt(strings.TrimPrefix(p.lines[i], "\uFEFF"))
		return line
	}
	if strings.TrimSpace(bare(first)) == "" {
		return first
	}
	e := Excerpt{IsLog: logline.Is(bare(first))}
	belongs := func(line string) bool { return inifile.IsSection(line) || inifile.KeyOf(line) != "" }
	const longestComment = 50 // lines, above the first heading
	heading := first
	for last := min(first+longestComment, len(p.lines)-1); heading < last && inifile.IsComment(bare(heading)); {
		heading++
	}
	switch {
	case e.IsLog:
		belongs = logline.Is
	case !inifile.IsSection(bare(heading)):
		return first
	}
	var lines []string
	inFile := false // between a log's first line and its last, a message may have any shape
	for i := first; i < len(p.lines); i++ {
		if belongs(bare(i)) {
			end = i + 1
			inFile = e.IsLog && logline.InFile(inFile, bare(i))
		} else if !inFile && !inifile.IsComment(bare(i)) && !isBlank(bare(i)) && !strings.HasPrefix(bare(i), "#") {
			break
		}
		lines = append(lines, bare(i))
	}
	e.Text = strings.Join(lines[:end-first], "\n")
	p.take(first, end, machine, e.Packed())
	return end
}
