package site

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/cmd/bookgen/internal/highlight"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

// A lessonLine is where an entry starts.
type lessonLine struct {
	lesson *page
	line   int
}

// declarationAt returns the entry that lines begin with, if it is a declaration and they hold all of it.
func (block playedBlock) declarationAt(lines []terminalLine) (walkthroughs.Entry, bool) {
	i := slices.IndexFunc(block.Entries, func(e walkthroughs.Entry) bool { return e.Line == lines[0].entry })
	entry := block.Entries[i]
	isWhole := lines[0].prompt != "" && strings.Count(entry.Input, "\n") < len(lines)
	return entry, isWhole && block.yields[entry.Line].Declared() != nil
}

const (
	asCpp        = `<span class="as-cpp">`
	phoneColumns = 40
)

// inBothSyntaxes writes a declaration as C++ and as it was typed. The style sheet shows one of them.
func (block playedBlock) inBothSyntaxes(entry walkthroughs.Entry) string {
	typed, line := "", terminalLine{prompt: entry.Prompt}
	for line.text = range strings.SplitSeq(entry.Input, "\n") {
		typed, line.prompt = typed+typedLine(line), ""
	}
	cpp := block.yields[entry.Line].Cpp
	if cpp == "" {
		return typed
	}
	cpp = strings.ReplaceAll(cpp, "\t", "    ")
	marked := highlight.Lines("cpp", cpp, nil)
	for i, text := range strings.Split(cpp, "\n") {
		indent := len(text) - len(strings.TrimLeft(text, " "))
		marked[i] = terminalRow(output.Line{Wraps: len(text) > phoneColumns, Hang: indent + 8}, marked[i])
	}
	return asCpp + strings.Join(marked, "") + `<!--/cpp--></span><span class="as-typed">` + typed + "</span>"
}

// syntaxSwitch is the checkbox that chooses between them, if some markup has both.
func (block playedBlock) syntaxSwitch(markup string) trusted {
	if !strings.Contains(markup, asCpp) {
		return ""
	}
	checked := trusted("")
	if block.promptFirst {
		checked = " checked"
	}
	return trusted(sprintf(`<label class="syntax"><input type="checkbox"%s> Prompt’s syntax</label>`, checked))
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// unseenClasses folds away the declarations that some lines need, and that their page has not shown.
func (block playedBlock) unseenClasses(p *page, lines []terminalLine) trusted {
	if len(lines) == 0 || block.owner == p {
		return ""
	}
	inForce, needed := block.declarationsUpTo(lines[len(lines)-1].entry), map[int]walkthroughs.Entry{}
	var need func(name string)
	need = func(name string) {
		entry, ok := inForce[name]
		if _, isKnown := needed[entry.Line]; ok && !isKnown {
			needed[entry.Line] = entry
			for _, name := range identifier.FindAllString(entry.Input, -1) {
				need(name)
			}
		}
	}
	for _, line := range lines {
		for _, word := range identifier.FindAllString(line.text, -1) {
			if need(block.run.Classes[word]); line.typed {
				need(word)
			}
		}
	}
	var names []string
	var code strings.Builder
	again := trusted(" again") // on paper, a fold is open, and once is enough
	for _, line := range slices.Sorted(maps.Keys(needed)) {
		if at := (lessonLine{block.owner, line}); !p.declared[at] {
			if !p.folded[at] {
				p.folded[at], again = true, ""
			}
			names = append(names, block.yields[line].Declared()...)
			code.WriteString(block.inBothSyntaxes(needed[line]))
		}
	}
	if names == nil {
		return ""
	}
	return trusted(sprintf(`<details class="classes%s"><summary>Declared earlier: %s</summary>%s`+
		`<pre><code>%s</code></pre></details>`,
		again, strings.Join(names, ", "), block.syntaxSwitch(code.String()), trusted(code.String())))
}

// declarationsUpTo returns the lesson's latest declaration of each name, as far as some line.
func (block playedBlock) declarationsUpTo(last int) map[string]walkthroughs.Entry {
	latest := map[string]walkthroughs.Entry{}
	for _, earlier := range block.owner.lesson.Blocks {
		for _, entry := range earlier.Entries {
			for _, name := range block.yields[entry.Line].Declared() {
				if entry.Line <= last {
					latest[name] = entry
				}
			}
		}
	}
	return latest
}
