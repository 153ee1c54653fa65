package contrast

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
)

// headings give each subject its title, and the answer of a run that has no such fact.
var headings = [subjects]struct{ title, otherwise string }{
	expectations: {"Expectations", "holds"},
	connections:  {"Connections", "not connected"},
	presence:     {"Who has it", "nobody"},
	values:       {"Values", noCopy},
	callbacks:    {"Times run", "0"},
	warnings:     {"Warnings", "no"},
}

const (
	noCopy        = "·"
	listedRows    = 12 // of one subject
	questionWidth = 40
)

// A difference is a question, and each run's answer.
type difference struct {
	question string
	answers  []string
}

// Show returns a table of what the runs do not agree on, and of the bytes that each sent.
func Show(runs []*Run) text.Blocks {
	var sections []section
	for s := range subjects {
		if sections = append(sections, section{headings[s].title, differences(runs, s)}); s == callbacks {
			sections = append(sections, section{"Order", reorderings(runs)})
		}
	}
	r := report{runs: runs, width: answerWidth(sections, len(runs))}
	r.table.Header(r.row("", func(run *Run) string { return run.title })...)
	for _, s := range sections {
		r.section(s.title, s.rows)
	}
	agree := r.table.Len() == 1
	r.table.Header("Bytes sent")
	r.table.Row(r.row("  by the server", func(run *Run) string { return text.Number(run.bytes.server) })...)
	r.table.Row(r.row("  by the clients", func(run *Run) string { return text.Number(run.bytes.clients) })...)
	blocks := append(text.Blocks{r.table.Block()}, r.notes...)
	for _, run := range runs {
		if run.stopped != nil {
			agree = false
			blocks = append(blocks, text.Paragraph(text.Alert(fmt.Sprintf("%s stops at %v", run.title, run.stopped))))
		}
	}
	if agree {
		blocks = append(blocks, text.Say("The runs end with the same actors, values, callbacks and warnings."))
	}
	return blocks
}

type section struct {
	title string
	rows  []difference
}

// answerWidth shares out what the questions leave of a line.
func answerWidth(sections []section, runs int) int {
	const margin, gap = 4, 3
	longest := text.Width("by the clients")
	for _, s := range sections {
		for _, d := range s.rows[:min(len(s.rows), listedRows)] {
			longest = max(longest, min(text.Width(d.question), questionWidth))
		}
	}
	return (text.Columns-margin-longest)/runs - gap
}

type report struct {
	runs  []*Run
	width int // of an answer
	table text.Table
	notes text.Blocks // what is too long for a cell
}

func (r *report) row(question string, answer func(*Run) string) []string {
	cells := []string{question}
	for _, run := range r.runs {
		cells = append(cells, r.fit(answer(run), r.width))
	}
	return cells
}

// fit returns words for a cell. If they are too long, they go in full below the table.
func (r *report) fit(words string, width int) string {
	if text.Width(words) <= width {
		return words
	}
	mark := fmt.Sprintf("[%d]", len(r.notes)+1)
	r.notes = append(r.notes, text.Indent(2, text.Say("%s %s", mark, words)))
	return text.Clip(words, width-len(mark)-1) + " " + mark
}

func (r *report) section(title string, rows []difference) {
	if len(rows) == 0 {
		return
	}
	r.table.Header(title)
	for _, d := range rows[:min(len(rows), listedRows)] {
		cells := []string{"  " + r.fit(d.question, questionWidth)}
		for _, answer := range d.answers {
			cells = append(cells, r.fit(answer, r.width))
		}
		r.table.Row(cells...)
	}
	if len(rows) > listedRows {
		r.table.Row("  … and " + text.Number(len(rows)-listedRows) + " more")
	}
}

func differences(runs []*Run, s subject) (found []difference) {
	asked := map[string]bool{}
	for _, run := range runs {
		for _, question := range run.facts[s].questions {
			if asked[question] {
				continue
			}
			asked[question] = true
			d, distinct := difference{question: question}, map[string]bool{}
			for _, other := range runs {
				answer := cmp.Or(other.facts[s].answers[question], headings[s].otherwise)
				d.answers, distinct[answer] = append(d.answers, answer), true
			}
			delete(distinct, noCopy) // a missing actor is told once, and not for each of its values
			if len(distinct) > 1 {
				found = append(found, d)
			}
		}
	}
	return found
}

// reorderings finds, for each machine, the first place at which the runs called different things. The engine's
// callbacks often differ first, so it then looks among the RPCs and OnReps alone.
func reorderings(runs []*Run) (found []difference) {
	for _, machine := range slices.Sorted(maps.Keys(runs[0].order)) {
		first := reordering(runs, machine, func(run *Run) []string { return run.order[machine] })
		message := reordering(runs, machine, func(run *Run) []string { return run.messages[machine] })
		if first.answers != nil {
			found = append(found, first)
		}
		if message.answers != nil && !slices.Equal(message.answers, first.answers) {
			message.question = strings.Replace(message.question, "first on", "first RPC or OnRep on", 1)
			found = append(found, message)
		}
	}
	return found
}

// reordering looks only at what each run called equally often, since the rest has been told already.
func reordering(runs []*Run, machine string, orderOf func(*Run) []string) difference {
	unequal := func(name string) bool {
		times := func(run *Run) string { return run.facts[callbacks].answers[name+" on "+machine] }
		return slices.ContainsFunc(runs, func(run *Run) bool { return times(run) != times(runs[0]) })
	}
	var orders [][]string
	length := orderedCalls
	for _, run := range runs {
		order := slices.DeleteFunc(slices.Clone(orderOf(run)), unequal)
		orders, length = append(orders, order), min(length, len(order))
	}
	for at := range length {
		d := difference{question: "first on " + machine}
		if at > 0 {
			d.question = fmt.Sprintf("on %s, after %s", machine, orders[0][at-1])
		}
		for _, order := range orders {
			d.answers = append(d.answers, order[at])
		}
		if slices.Min(d.answers) != slices.Max(d.answers) {
			return d
		}
	}
	return difference{}
}
