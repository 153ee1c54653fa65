package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

const (
	absent     = "·"
	listedRows = 40 // of a list that could run to thousands
)

// Show draws rows of one object, with a column for each machine. If that would be too wide, it gives
// each distinct value a line.
func (in Inspector) Show(o *ue.UObject, rows []Row) text.Blocks {
	var t text.Table
	t.Header(in.header("")...)
	for _, row := range rows {
		cells := text.Cells(text.Plain, row.Name)
		for _, value := range row.Values {
			cells = append(cells, in.cell(value))
		}
		t.Styled(cells...)
	}
	table := t.Block()
	if tooWide(table) {
		table = in.showTall(rows)
	}
	return append(text.Blocks{table}, in.missing(o)...)
}

func (in Inspector) showTall(rows []Row) output.Block {
	var t text.Table
	names := in.Machines()
	for _, row := range rows {
		for first, last := 0, 0; first < len(names); first = last + 1 {
			for last = first; last+1 < len(names) && row.Values[last+1] == row.Values[first]; {
				last++
			}
			machines := names[first]
			if first == 0 && last == len(names)-1 {
				machines = "all"
			} else if last > first {
				machines += " to " + names[last]
			}
			t.Styled(text.Plain(row.Name), text.Plain(machines), in.cell(row.Values[first]))
			row.Name = ""
		}
	}
	return t.Block()
}

func tooWide(table output.Block) bool {
	return slices.ContainsFunc(table.Lines(), func(l output.Line) bool {
		return text.Width(l.Text.String()) > text.Columns
	})
}

func (in Inspector) header(first ...string) []string { return append(first, in.Machines()...) }

// note is a line under a table.
func note(words output.Text) text.Blocks { return text.Blocks{text.Indent(2, text.Paragraph(words))} }

func (in Inspector) cell(value Value) output.Text {
	switch {
	case value.Text == "":
		return text.Dim(absent)
	case value.Differs:
		return text.Alert(value.Text + " ≠")
	}
	return text.Plain(value.Text)
}

// missing says which machines have no copy.
func (in Inspector) missing(o *ue.UObject) text.Blocks {
	var without []string
	for i, twin := range in.Copies(o) {
		if twin == nil {
			without = append(without, in.All()[i].Name)
		}
	}
	if len(without) == 0 {
		return nil
	}
	hint := fmt.Sprintf("%s no copy on %s: `why %s %s`", absent, text.List(without, "or"), in.Name(o), without[0])
	return note(text.Dim(hint))
}

// Actors lists actors, with the role of each machine's copy and the replicated properties that differ.
func (in Inspector) Actors(actors []*ue.UObject) text.Blocks {
	table, differs := in.actorTable(actors, strings.NewReplacer())
	if tooWide(table) {
		table, _ = in.actorTable(actors, shortRoles)
	}
	out := append(text.Blocks{table}, more(len(actors), "actor")...)
	if differs {
		out = append(out, note(text.Dim("≠ a replicated property differs from the server's; `show` says which"))...)
	}
	return out
}

var shortRoles = strings.NewReplacer("Authority", "Auth", "AutonomousProxy", "Auto", "SimulatedProxy", "Sim")

func (in Inspector) actorTable(actors []*ue.UObject, roles *strings.Replacer) (_ output.Block, differs bool) {
	var t text.Table
	t.Header(in.header("", "class")...)
	for _, o := range actors[:min(len(actors), listedRows)] {
		cells, rows := text.Cells(text.Plain, in.Name(o), o.GetClass().GetName()), in.Compare(o, false)
		for i, role := range rows[0].Values {
			role.Differs = slices.ContainsFunc(rows, func(r Row) bool {
				return r.Replicated && !r.expected && r.Values[i].Differs
			})
			role.Text = roles.Replace(role.Text)
			cells, differs = append(cells, in.cell(role)), differs || role.Differs
		}
		t.Styled(cells...)
	}
	return t.Block(), differs
}

// more accounts for what a list of total things has left out.
func more(total int, noun string) text.Blocks {
	if total <= listedRows {
		return nil
	}
	return note(text.Plain("… and " + text.Count(total-listedRows, "more "+noun)))
}
