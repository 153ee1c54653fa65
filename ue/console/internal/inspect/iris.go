package inspect

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/internal/irisview"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// protocol is Layout under Iris.
func (in Inspector) protocol(class *ue.UClass, states []irisview.State, all bool) text.Blocks {
	var t text.Table
	t.Header("state", "bit", "member", "quantized to", "")
	members, folded := 0, 0
	for i, state := range states {
		for bit, m := range state.Members {
			if members++; !all && !world.IsEngineClass(class) && world.IsEngineClass(m.Property.Owner) {
				folded++
				continue
			}
			parent := ue.FRepParentCmd{Property: m.Property, IsLifetime: true}
			parent.Condition, parent.RepNotifyCondition = m.Condition, m.RepNotifyCondition
			parent.BIsPushBased = m.BIsPushBased
			t.Row(fmt.Sprint(i), bitName(state, bit), m.Name, quantizedForm(state, m), parentNotes(parent))
		}
	}
	out := text.Blocks{text.Say("%s's protocol: %s, %s", class.GetName(), text.Count(len(states), "state"),
		text.Count(members, "member"))}
	if folded > 0 {
		hint := fmt.Sprintf("%d members are the engine's: `layout %s all` shows them.", folded, class.GetName())
		out = append(out, note(text.Dim(hint))...)
	}
	if t.Len() > 1 {
		out = append(out, t.Block())
	}
	return append(out, in.netFields(class)...)
}

func bitName(state irisview.State, bit int) string {
	if state.Array {
		return "i%64"
	}
	return fmt.Sprint(bit)
}

func quantizedForm(state irisview.State, m irisview.Member) string {
	form := "a run of bits"
	if m.Width > 0 {
		form = text.Count(m.Width, "bit")
	}
	if state.Array {
		return form + " for each element"
	}
	return form
}

// quantizedState is RepState under Iris.
func (in Inspector) quantizedState(o *ue.UObject, connections []*ue.UNetConnection) text.Blocks {
	view := irisview.Of(in.Iris()).Object(o)
	if view.States == nil {
		return text.Blocks{text.Say("Iris has never polled %s, and so has no quantized state of it.", in.Name(o))}
	}
	var t text.Table
	t.Header("state", "bit", "member", "quantized", "as last polled")
	for i, state := range view.States {
		for bit, m := range state.Members {
			if m.Changed {
				value := text.Clip(in.Journal.Spell(m.Value), 32)
				t.Row(fmt.Sprint(i), bitName(state, bit), m.Name, quantizedValue(state, m), value)
			}
		}
	}
	out := text.Blocks{text.Remark(text.Bold("Quantized state"),
		text.Plain(" of "+in.Name(o)+", shared by all connections"))}
	if t.Len() > 1 {
		out = append(out, t.Block())
	}
	out = append(out, note(text.Dim("A member that no poll has found changed is not quantized, and is never sent."))...)
	for _, c := range connections {
		of := fmt.Sprintf(" of %s for %s", in.Name(o), in.Peer(c))
		info := irisview.Of(in.Iris()).Info(o, c)
		if info == nil {
			out = append(out,
				text.Remark(text.Bold("Change mask"), text.Plain(of+": none, since it is not sent there")))
			continue
		}
		table := in.changeMasks(view, info, c)
		out = append(out, text.Remark(text.Bold("Change mask"), text.Plain(of)), table.Block())
	}
	return out
}

func quantizedValue(state irisview.State, m irisview.Member) string {
	size := 0
	for _, value := range m.Quantized {
		size += value.GetBitsLeft()
	}
	switch {
	case state.Array:
		return text.Count(len(m.Quantized), "element") + ", " + text.Count(size, "bit")
	case m.Width == 0:
		return text.Count(size, "bit")
	}
	return fmt.Sprintf("%#0*x", (m.Width+3)/4, m.Word)
}

func (in Inspector) changeMasks(view irisview.Object, info *irisview.Info, c *ue.UNetConnection) (t text.Table) {
	open, barred := slices.Clone(info.ChangeMasks), slices.Clone(info.ChangeMasks)
	for i, allowed := range info.Allowed {
		open[i] &= allowed
		barred[i] &^= allowed
	}
	optional := func(name, value string) {
		if value != "" {
			t.Row(name, value)
		}
	}
	t.Row("creation", info.Creation)
	t.Row("to send", cmp.Or(maskedNames(view.States, open), "nothing"))
	optional("kept back by a condition", maskedNames(view.States, barred))
	packets := in.streamPackets(c)
	for _, record := range info.InFlight[:min(len(info.InFlight), listedRows)] {
		where := "an old packet"
		if record.Back < len(packets) {
			where = fmt.Sprint("packet ", packets[record.Back].Number)
		}
		t.Row("in "+where+", unacked", maskedNames(view.States, record.ChangeMasks))
	}
	optional("calls to send", text.Some(info.Unsent, 4))
	optional("calls unacked", text.Some(info.Unacked, 4))
	if view.Delta {
		t.Row("baseline", map[bool]string{true: "acked", false: "none yet"}[info.HasBaseline])
	}
	return t
}

// streamPackets returns the packets that a connection's writer has written to, latest first.
func (in Inspector) streamPackets(c *ue.UNetConnection) (packets []*journal.Packet) {
	inStream := func(b trace.Bunch) bool {
		return c.Channels[b.ChIndex] != nil && c.Channels[b.ChIndex].ChType == wire.CHTYPE_DataStream
	}
	for _, p := range slices.Backward(in.Journal.Packets()) {
		if p.From == journal.Server && string(p.Conn) == c.Address && slices.ContainsFunc(p.Bunches, inStream) {
			packets = append(packets, p)
		}
	}
	return packets
}

func maskedNames(states []irisview.State, masks []uint64) string {
	var names []string
	for i, mask := range masks {
		if members := states[i].Members; states[i].Array && mask != 0 {
			names = append(names, members[0].Name)
			continue
		}
		for ; mask != 0; mask &= mask - 1 {
			names = append(names, states[i].Members[bits.TrailingZeros64(mask)].Name)
		}
	}
	return text.Clip(strings.Join(names, ", "), 60)
}

// roots returns the actors that Iris knows, the user's first.
func (in Inspector) roots() (views []irisview.Object) {
	for _, actor := range in.World.Actors() {
		if view := irisview.Of(in.Iris()).Object(actor); view.Index != 0 {
			views = append(views, view)
		}
	}
	return views
}

// ReplicatedObjects lists each actor with what decides when it is sent.
func (in Inspector) ReplicatedObjects() text.Blocks {
	var t text.Table
	t.Header("index", "handle", "actor", "filter", "priority", "polled")
	roots := in.roots()
	for _, view := range roots[:min(len(roots), listedRows)] {
		handle, polled := absent, fmt.Sprintf("every %d frames", view.PollPeriod)
		if view.Handle != 0 {
			handle = fmt.Sprint(view.Handle)
		}
		switch view.PollPeriod {
		case 0:
			polled = "no"
		case 1:
			polled = "every frame"
		}
		t.Row(fmt.Sprint(view.Index), handle, in.Name(view.Object), view.Filter, view.Prioritizer, polled)
	}
	return append(text.Blocks{t.Block()}, more(len(roots), "actor")...)
}

// RelevantObjects says of each actor whether it is in each connection's scope, and by which rule.
func (in Inspector) RelevantObjects() text.Blocks {
	const mostClients = 4
	connections := in.Sim.Server.World.GetNetDriver().ClientConnections
	if len(connections) == 0 {
		return text.Blocks{text.Say("No client is connected, so there is no scope.")}
	}
	heading := []string{"actor"}
	for _, c := range connections[:min(len(connections), mostClients)] {
		heading = append(heading, in.Peer(c))
	}
	var t text.Table
	t.Header(heading...)
	roots := in.roots()
	for _, view := range roots[:min(len(roots), listedRows)] {
		cells := text.Cells(text.Plain, in.Name(view.Object))
		for _, client := range heading[1:] {
			switch scoped := in.Journal.Facts(view.Object).To(client).Scoped; {
			case !scoped.Happened():
				cells = append(cells, text.Dim("not filtered yet"))
			case scoped.Event.Rule.InScope():
				cells = append(cells, text.Plain("in: "+why.ScopeBrief(in.Journal, scoped.Event)))
			default:
				cells = append(cells, text.Dim("out: "+why.ScopeBrief(in.Journal, scoped.Event)))
			}
		}
		t.Styled(cells...)
	}
	out := append(text.Blocks{t.Block()}, more(len(roots), "actor")...)
	if len(connections) > mostClients {
		out = append(out, note(text.Plain("For the other clients, ask `why ACTOR CLIENT`."))...)
	}
	return out
}
