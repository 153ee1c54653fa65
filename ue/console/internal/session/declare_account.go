package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// account says what will run of the C++ that has just been read, and what will not.
func (c *call) account(sources []script.Source, declared decl.List, linkNotes []decl.Note) {
	a := c.checker.Account(declared)
	c.say("%s", whatWasRead(sources, declared, a))
	if a.Whole < a.Bodies {
		c.say("%s", whatWillRun(a))
	}
	if len(a.StandIns) > 0 {
		c.say("Stand-ins: %s.", listStandIns(a.StandIns))
	}
	if len(a.Uncalled) > 0 {
		c.say("Unreal would call %s. The engine here does not, but you can.", firstFew(a.Uncalled, 4))
	}
	isNew := func(note decl.Note) bool {
		return slices.ContainsFunc(sources, func(s script.Source) bool {
			return s.Name == note.File && s.Line <= note.Line
		})
	}
	c.listNotes(append(slices.DeleteFunc(linkNotes, func(note decl.Note) bool { return !isNew(note) }), a.Notes...))
	var kept []string
	for _, d := range declared {
		if c.world.Lang.IsDefined(d) {
			kept = append(kept, d.Name)
		}
	}
	if len(kept) > 0 {
		c.say("This world keeps the old %s. The new C++ applies from the next `new` or `rerun`.", firstFew(kept, 4))
	}
}

func whatWasRead(sources []script.Source, declared decl.List, a lang.Account) string {
	names := map[decl.Kind][]string{}
	for _, d := range declared {
		names[d.Kind] = append(names[d.Kind], d.Name)
	}
	var parts []string
	for _, kind := range []struct {
		decl.Kind
		plural string
	}{{decl.Class, "classes"}, {decl.Struct, "structs"}, {decl.Enum, "enums"}} {
		switch of := names[kind.Kind]; {
		case len(of) == 1:
			parts = append(parts, fmt.Sprintf("the %s %s", kind.Kind, of[0]))
		case len(of) > 3:
			parts = append(parts, text.Number(len(of))+" "+kind.plural)
		case len(of) > 1:
			parts = append(parts, "the "+kind.plural+" "+firstFew(of, len(of)))
		}
	}
	read := "the C++"
	if sources[0].Line == 0 {
		read = text.Count(len(sources), "file")
	}
	if len(parts) == 0 {
		return "Read " + read + ": no class, struct or enum is new or has changed."
	}
	properties := text.Number(a.Listed) + " listed properties"
	if a.Listed == 1 {
		properties = "1 listed property"
	}
	return fmt.Sprintf("Read %s: %s; %s and %s.", read, strings.Join(parts, ", "), properties,
		text.Count(a.RPCs, "RPC"))
}

func whatWillRun(a lang.Account) string {
	such := ""
	if len(a.Unmodelled) > 0 {
		such = " (" + firstFew(a.Unmodelled, 4) + ")"
	}
	return fmt.Sprintf("What is not modelled%s comes up in %s of %s. A statement that touches only that is skipped, "+
		"and a function stops where it needs a value from it. The narration says when.",
		such, text.Number(a.Bodies-a.Whole), text.Count(a.Bodies, "function"))
}

func listStandIns(standIns []lang.StandIn) string {
	replaced := map[string][]string{}
	for _, s := range standIns {
		replaced[s.Is] = append(replaced[s.Is], s.For)
	}
	var parts []string
	for _, is := range slices.Sorted(maps.Keys(replaced)) {
		parts = append(parts, is+" for "+text.List(replaced[is], "and"))
	}
	return strings.Join(parts, "; ")
}

func (c *call) listNotes(notes []decl.Note) {
	const most = 20
	slices.SortStableFunc(notes, func(a, b decl.Note) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	for _, note := range notes[:min(len(notes), most)] {
		c.emit(text.Indent(2, text.Say("%v: %s", note.Pos, note.Text)))
	}
	if len(notes) > most {
		c.say("There are %d more such notes. To see them, load fewer files.", len(notes)-most)
	}
}

// firstFew writes "A, B and C", or "A, B and 7 more".
func firstFew(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
	}
	return text.List(names, "and")
}

// pointToCpp follows an answer of `why` with the lines of the reader's own files that bear on it.
func (c *call) pointToCpp(subject string) {
	for i, line := range c.world.Whereabouts(subject) {
		if i == 0 {
			c.say("In your code:")
		}
		c.emit(text.Indent(2, text.Say("%v: %s.", line.Pos, line.What)))
	}
}
