package inspect

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/internal/irisview"
)

// Layout draws a class's FRepLayout, each Parent beside its Cmds, and then its RPCs. Unless all is
// wanted, what a game's class inherits from the engine is folded into one line.
func (in Inspector) Layout(class *ue.UClass, all bool) text.Blocks {
	if system := in.Iris(); system != nil {
		return in.protocol(class, irisview.Of(system).Protocol(class), all)
	}
	var layout ue.FRepLayout
	layout.InitFromObjectClass(class)
	var t text.Table
	t.Header("RepIndex", "Parent", "handle", "Cmd", "type", "")
	folded := 0
	for i, parent := range layout.Parents {
		if !all && !world.IsEngineClass(class) && world.IsEngineClass(parent.Property.Owner) {
			folded++
			continue
		}
		parentRows(&t, i, parent, layout.Cmds[parent.CmdStart:parent.CmdEnd])
	}
	out := text.Blocks{text.Say("%s: %s, %s",
		class.GetName(), text.Count(len(layout.Parents), "Parent"), text.Count(len(layout.Cmds), "Cmd"))}
	if folded > 0 {
		hint := fmt.Sprintf("The first %d Parents are the engine's: `layout %s all` shows them.", folded,
			class.GetName())
		out = append(out, note(text.Dim(hint))...)
	}
	if t.Len() > 1 {
		tree := t.Block()
		tree.Kind = output.Tree
		out = append(out, tree)
	}
	return append(out, in.netFields(class)...)
}

func parentRows(t *text.Table, repIndex int, parent ue.FRepParentCmd, cmds []*ue.FRepLayoutCmd) {
	index, name, notes := fmt.Sprint(repIndex), parent.Name, parentNotes(parent)
	if len(cmds) == 0 {
		t.Row(index, name, "", "", "(fast array)", notes)
	}
	depth := 0
	for _, cmd := range cmds {
		indent, handle, leaf := strings.Repeat("  ", depth), fmt.Sprint(cmd.RelativeHandle), cmd.Name
		if depth > 0 {
			leaf = "[i]" + leaf
		}
		switch cmd.Type {
		case ue.REPCMD_DynamicArray:
			depth++
		case ue.REPCMD_Return:
			depth, handle, leaf = depth-1, "", ""
		}
		t.Row(index, name, indent+handle, indent+leaf, strings.TrimPrefix(cmd.Type.String(), "REPCMD_"), notes)
		index, name, notes = "", "", ""
	}
}

func parentNotes(parent ue.FRepParentCmd) string {
	if !parent.IsLifetime {
		return "not listed: never sent"
	}
	var notes []string
	if parent.Condition != ue.COND_None {
		notes = append(notes, parent.Condition.String())
	}
	if parent.Property.RepNotifyFunc != "" {
		notes = append(notes, "OnRep")
	}
	if parent.RepNotifyCondition == ue.REPNOTIFY_Always {
		notes = append(notes, "always")
	}
	if parent.BIsPushBased {
		notes = append(notes, "push")
	}
	return strings.Join(notes, " ")
}

// netFields lists the RPCs, with the numbers that stand for them on the wire.
func (in Inspector) netFields(class *ue.UClass) text.Blocks {
	var t text.Table
	t.Header("field", "RPC", "")
	for i, field := range class.NetFields {
		if fn := field.Function; fn != nil {
			var params []string
			for _, p := range fn.PropertyLink {
				params = append(params, p.Name)
			}
			t.Row(fmt.Sprint(i), fn.GetName()+"("+strings.Join(params, ", ")+")", lang.Specifiers(fn))
		}
	}
	if t.Len() == 1 {
		return nil
	}
	return text.Blocks{text.Remark(), t.Block()}
}
