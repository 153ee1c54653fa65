package site

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/replbook/replbook/cmd/bookgen/internal/highlight"
	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

// recording runs a page's lesson, and reports once if it failed or has gone stale. After a
// failure the recorded text stands in, so that other mistakes can still be found.
func (b *builder) recording(p *page) *record.Recording {
	recording, err := p.record()
	if err == nil {
		err = p.lesson.Compare(recording.Live)
	} else {
		recording = &record.Recording{Live: p.lesson}
	}
	if err != nil && !p.reported {
		p.reported = true
		b.problems = append(b.problems, problem{file: p.source, err: err})
	}
	p.played = recording
	return recording
}

// A playedBlock is a block of a lesson, as it ran.
type playedBlock struct {
	*walkthroughs.Block
	owner  *page
	run    record.Run
	yields map[int]record.Yield

	promptFirst bool // its classes are shown as they were typed, with their C++ a click away
}

// block finds the block that a directive names, in the lesson that it links to.
func (b *builder) block(d *directive) (playedBlock, error) {
	file, anchor := d.page.locate(d.destination)
	owner, name := b.bySource[file], d.subjects[0]
	switch {
	case owner == nil:
		return playedBlock{}, fmt.Errorf("there is no walkthrough %s", file)
	case owner.lesson == nil:
		_, err := walkthroughs.Parse(file, owner.text)
		return playedBlock{}, errors.Join(fmt.Errorf("%s has no usable REPL blocks", file), err)
	case len(d.subjects) > 1:
		return playedBlock{}, errors.New("this directive shows one block")
	case anchor != "" && anchor != name:
		return playedBlock{}, fmt.Errorf("the text names the block %s, but the link names %s", name, anchor)
	case owner.lesson.Block(name) == nil:
		var names []string
		for _, block := range owner.lesson.Blocks {
			names = append(names, block.Name)
		}
		return playedBlock{}, fmt.Errorf("%s has no block %s; it has: %s",
			file, name, strings.Join(strings.Fields(strings.Join(names, " ")), " "))
	}
	recording := b.recording(owner)
	return playedBlock{recording.Live.Block(name), owner, recording.Runs[name], recording.Yields, false}, nil
}

// A terminalLine is one line of a transcript. A paragraph is one, however long.
type terminalLine struct {
	prompt, text string
	typed        bool
	checks       bool          // it is typed, and tests an expectation
	cpp          trusted       // its text, highlighted, if it is typed and is C++
	shown        output.Line   // if it is not typed
	cells        []output.Text // if it is a row of a table
	entry        int           // the line of the lesson where its entry starts
}

var typedCpp = regexp.MustCompile(`^(load "[^"]+\.(h|cpp)" <<|U(CLASS|STRUCT|ENUM)\(|(\w+ )?[AUF]\w+::\w+\()`)

func (block playedBlock) lines() []terminalLine {
	var lines []terminalLine
	for _, entry := range block.Entries {
		yield, ran := block.yields[entry.Line]
		if !ran && entry.Output != "" {
			recorded := output.Text{{Text: strings.TrimSuffix(entry.Output, "\n")}}
			yield.Blocks = []output.Block{{Kind: output.Code, Rows: [][]output.Text{{recorded}}}}
		}
		typed := terminalLine{prompt: entry.Prompt, typed: true, checks: yield.Had(output.Checked), entry: entry.Line}
		var marked []string
		if typedCpp.MatchString(entry.Input) {
			marked = highlight.Lines("cpp", entry.Input, nil)
		}
		for _, typed.text = range strings.Split(entry.Input, "\n") {
			if len(marked) > 0 {
				typed.cpp, marked = trusted(marked[0]), marked[1:]
			}
			lines, typed.prompt = append(lines, typed), ""
		}
		for _, b := range yield.Blocks {
			shown := b.Lines()
			for i, line := range shown {
				printed := terminalLine{text: line.Text.String(), shown: line, entry: entry.Line}
				if (b.Kind == output.Table || b.Kind == output.Tree) && len(shown) == len(b.Rows) {
					printed.cells = b.Rows[i]
				}
				lines = append(lines, printed)
			}
		}
	}
	return lines
}

// selectLines applies from, to and until. A command named by "to" keeps its output.
func (d *directive) selectLines(block playedBlock) ([]terminalLine, error) {
	lines := block.lines()
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.prompt + line.text
	}
	start, end, err := d.span(texts)
	if err != nil {
		return nil, err
	}
	if d.has("to") && lines[end-1].typed {
		for end < len(lines) && lines[end].prompt == "" {
			end++
		}
	}
	var selected []terminalLine
	for _, line := range lines[start:end] {
		if line.typed || !d.has("commands") {
			selected = append(selected, line)
		}
	}
	return selected, nil
}

func (b *builder) transcript(d *directive) (string, error) {
	block, err := b.block(d)
	if err != nil {
		return "", err
	}
	lines, err := d.selectLines(block)
	if err != nil {
		return "", err
	}
	origin := sprintf(`<a href="%s#%s">in the walkthrough</a>`, d.page.to(block.owner.url), block.Name)
	if block.owner == d.page {
		origin = ""
	}
	block.promptFirst = d.has("prompt")
	return b.terminal(d.page, block, "", origin, lines), nil
}

// ownTranscript renders a block in the lesson that holds it.
func (b *builder) ownTranscript(p *page, node *ast.FencedCodeBlock) error {
	if p.lesson == nil {
		return errors.New("this REPL block cannot run: a chapter shows a walkthrough's with [Transcript: NAME](...)")
	}
	recording := b.recording(p)
	blocks := recording.Live.Blocks
	for i := range blocks {
		if block := &blocks[i]; block.Line == p.lineOf(node) {
			id := ""
			if block.Name != "" {
				id = sprintf(` id="%s"`, block.Name)
			}
			played := playedBlock{Block: block, owner: p, yields: recording.Yields}
			replace(node, b.terminal(p, played, id, "", played.lines()), "")
			return nil
		}
	}
	return errors.New("this REPL block did not run: open it at the start of a line")
}

// terminal's data attributes tell a live REPL where to start: the lesson's file, and the lines
// there of the first and last entries shown.
func (b *builder) terminal(p *page, block playedBlock, id, origin string, lines []terminalLine) string {
	var text strings.Builder
	for rest := lines; len(rest) > 0; {
		line, used := rest[0], 1
		if entry, ok := block.declarationAt(rest); ok {
			p.declared[lessonLine{block.owner, entry.Line}] = true
			text.WriteString(block.inBothSyntaxes(entry))
			used += strings.Count(entry.Input, "\n")
		} else if line.typed {
			text.WriteString(typedLine(line))
		} else {
			text.WriteString(terminalRow(line.shown, b.spans(p, line.shown.Text)))
		}
		rest = rest[used:]
	}
	unseen := block.unseenClasses(p, lines)
	first, last := block.Line, block.Line
	if len(lines) > 0 {
		first, last = lines[0].entry, lines[len(lines)-1].entry
	}
	return sprintf(`<div class="code transcript"%s data-walkthrough="%s" data-first="%d" data-last="%d">`+
		`<header><span>REPL</span>%s%s</header><pre><samp>%s</samp></pre>%s</div>`+"\n",
		trusted(id), block.owner.source, first, last, trusted(origin), block.syntaxSwitch(text.String()),
		trusted(text.String()), unseen)
}

// terminalRow is a line of a transcript. marked is its text as HTML.
func terminalRow(line output.Line, marked string) string {
	if !line.Wraps {
		return marked + "\n"
	}
	return sprintf("<span class=\"wraps\" style=\"--hang:%dch\">%s\n</span>", line.Hang, trusted(marked))
}

func typedLine(line terminalLine) string {
	class, indent := trusted(""), len(line.text)-len(strings.TrimLeft(line.text, " "))
	if line.checks {
		class = ` class="check"`
	}
	text := trusted(html.EscapeString(line.text))
	if line.cpp != "" {
		class, text = ` class="cpp"`, line.cpp
	}
	marked := sprintf(`<span class="prompt">%s</span><kbd%s>%s</kbd>`, line.prompt, class, text)
	return terminalRow(output.Line{Wraps: true, Hang: cmp.Or(len(line.prompt), indent+4)}, marked)
}

var styleClasses = map[output.Style]string{
	output.Bold: "bold", output.Dim: "c", output.Alert: "alarm", output.Literal: "t",
}

// spans gives each style its class, and links a call stack's lines to the source.
func (b *builder) spans(p *page, text output.Text) string {
	var marked strings.Builder
	for _, span := range text {
		switch {
		case slices.Contains(b.symbols.Files, span.File):
			marked.WriteString(sprintf(`<a href="%s">%s</a>`, p.to(lineURL(span.File, span.Line)), span.Text))
		case span.Style != "":
			marked.WriteString(sprintf(`<span class="%s">%s</span>`, styleClasses[span.Style], span.Text))
		default:
			marked.WriteString(html.EscapeString(span.Text))
		}
	}
	return marked.String()
}

// dataRows returns the rows that a lesson's own code printed, each from its first | on. If it printed none,
// they are those of the console's tables.
func dataRows(lines []terminalLine) [][]string {
	var printed, tabled [][]string
	for _, line := range lines {
		var cells []string
		if _, row, ok := strings.Cut(line.text, "|"); ok && !line.typed {
			for cell := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(row), "|"), "|") {
				cells = append(cells, strings.TrimSpace(cell))
			}
			printed = append(printed, cells)
		} else if len(line.cells) > 1 {
			for _, cell := range line.cells {
				cells = append(cells, strings.TrimSpace(cell.String()))
			}
			tabled = append(tabled, cells)
		}
	}
	if printed != nil {
		return printed
	}
	return tabled
}
