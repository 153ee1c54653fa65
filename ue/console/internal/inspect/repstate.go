package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

// recentChangelists is how many of the shared history's entries are listed, besides its oldest.
const recentChangelists = 6

// RepState draws what the server keeps about one of its objects: the part that all connections share,
// and then each given connection's own.
func (in Inspector) RepState(o *ue.UObject, connections []*ue.UNetConnection) text.Blocks {
	if in.Iris() != nil {
		return in.quantizedState(o, connections)
	}
	mgr := connections[0].Driver.ReplicationChangeListMap[o]
	if mgr == nil {
		return text.Blocks{text.Say("The server has never replicated %s, and so keeps nothing about it.", in.Name(o))}
	}
	out := in.sharedHistory(o, mgr)
	for _, c := range connections {
		heading := func(rest string) output.Block {
			return text.Remark(text.Bold("FRepState"),
				text.Plain(fmt.Sprintf(" of %s for %s%s", in.Name(o), in.Peer(c), rest)))
		}
		switch r, asleep := replicatorOf(o, c); {
		case r == nil:
			out = append(out, heading(": none, since no channel to it carries the object"))
		case asleep:
			out = append(out, heading(", kept while it is dormant"), in.connectionState(r, &mgr.State))
		default:
			out = append(out, heading(""), in.connectionState(r, &mgr.State))
		}
	}
	return out
}

func replicatorOf(o *ue.UObject, c *ue.UNetConnection) (r *ue.FObjectReplicator, asleep bool) {
	actor := ue.Cast[ue.AActor](journal.ActorOf(o))
	for _, r := range c.DormantReplicatorMap[actor] {
		if r.Object == o {
			return r, true
		}
	}
	if ch := c.FindActorChannel(actor); ch != nil {
		return ch.FindReplicator(o), false
	}
	return nil, false
}

// sharedHistory numbers changelists from 1, as narration does.
func (in Inspector) sharedHistory(o *ue.UObject, mgr *ue.FReplicationChangelistMgr) text.Blocks {
	state := &mgr.State
	var t text.Table
	t.Row("HistoryStart, End", fmt.Sprintf("%d, %d", state.HistoryStart, state.HistoryEnd))
	for n := state.HistoryStart; n < state.HistoryEnd; n++ {
		if n == state.HistoryStart || n >= state.HistoryEnd-recentChangelists {
			t.Row(fmt.Sprint("changelist ", n+1), leaves(mgr.RepLayout, state.At(n)))
		} else if n == state.HistoryStart+1 {
			t.Row("…")
		}
	}
	heading := text.Remark(text.Bold("FRepChangelistState"),
		text.Plain(" of "+in.Name(o)+", shared by all connections"))
	return text.Blocks{heading, t.Block()}
}

func (in Inspector) connectionState(r *ue.FObjectReplicator, shared *ue.FRepChangelistState) output.Block {
	state := &r.RepState
	progress := "has dealt with every changelist"
	if behind := shared.HistoryEnd - state.LastChangelistIndex; behind > 0 {
		progress = text.Count(behind, "changelist") + " behind"
	}
	var t text.Table
	t.Row("LastChangelistIndex", fmt.Sprintf("%d: %s", state.LastChangelistIndex, progress))
	t.Row("HistoryStart, End", fmt.Sprintf("%d, %d", state.HistoryStart, state.HistoryEnd))
	for n := state.HistoryStart; n < state.HistoryEnd; n++ {
		t.Styled(text.Plain(fmt.Sprint("update ", n+1)), in.update(r, state.At(n)))
	}
	t.Row("NumNaks", fmt.Sprint(state.NumNaks))
	optional := func(name, value string) {
		if value != "" {
			t.Row(name, value)
		}
	}
	optional("marked to send", leaves(r.RepLayout, state.Marked()))
	optional("PreOpenAckHistory", leaves(r.RepLayout, state.PreOpenAckHistory))
	optional("InactiveChangelist", leaves(r.RepLayout, state.InactiveChangelist))
	optional("ConditionMap allows", conditions(r, true))
	optional("ConditionMap bars", conditions(r, false))
	return t.Block()
}

func (in Inspector) update(r *ue.FObjectReplicator, entry *ue.FRepChangedHistory) output.Text {
	ids, fate := entry.OutPacketIdRange, text.Plain("unacked")
	if entry.Resend {
		fate = text.Alert("lost: Resend is set")
	} else if ids.Last <= r.Connection.OutAckPacketId {
		fate = text.Plain("acked")
	}
	where := in.packet(r.Connection, ids.First)
	if ids.Last != ids.First {
		where += " to " + in.packet(r.Connection, ids.Last)
	}
	return append(text.Plain(fmt.Sprintf("%s in %s, ", leaves(r.RepLayout, entry.Changed), where)), fate...)
}

// packet names one of a connection's own packets both by its number in the world and by its wire id.
func (in Inspector) packet(c *ue.UNetConnection, id int) string {
	from, to := in.MachineOf(c.Driver.World).Name, in.Peer(c)
	for _, p := range slices.Backward(in.Journal.Packets()) {
		if p.PacketId == id && !p.Handshake && p.From == from && p.To == to {
			return fmt.Sprintf("packet %d (id %d)", p.Number, journal.WireId(id))
		}
	}
	return fmt.Sprint("the packet with id ", journal.WireId(id))
}

func leaves(layout *ue.FRepLayout, changed ue.Changelist) string {
	return text.Clip(strings.Join(layout.Paths(changed), ", "), 70)
}

// conditions lists those that the object's class uses and that hold, or do not, for this connection.
func conditions(r *ue.FObjectReplicator, holding bool) string {
	var names []string
	for _, parent := range r.RepLayout.Parents {
		c := r.ConditionOf(&parent)
		if c != ue.COND_None && r.RepState.ConditionMap[c] == holding && !slices.Contains(names, c.String()) {
			names = append(names, c.String())
		}
	}
	return strings.Join(names, ", ")
}
