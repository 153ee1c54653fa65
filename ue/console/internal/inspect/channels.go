package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/wire"
)

// Channels draws one end of a connection: its packet ids, and each channel's reliable state.
func (in Inspector) Channels(c *ue.UNetConnection) text.Blocks {
	var t text.Table
	t.Header("index", "channel", "state", "OutReliable", "InReliable", "waiting")
	open := slices.DeleteFunc(slices.Clone(c.Channels), func(ch *ue.UChannel) bool { return ch == nil })
	for _, ch := range open[:min(len(open), listedRows)] {
		cells := text.Cells(text.Plain, fmt.Sprint(ch.ChIndex), in.channelName(ch), channelState(ch),
			sequence(c.OutReliable[ch.ChIndex]), sequence(c.InReliable[ch.ChIndex]))
		t.Styled(append(cells, text.Alert(waiting(ch)))...)
	}
	heading := text.Say("%s's end of its connection to %s", in.MachineOf(c.Driver.World).Name, in.Peer(c))
	ids := note(text.Plain(fmt.Sprintf("OutPacketId %d, OutAckPacketId %d, InPacketId %d",
		journal.WireId(c.OutPacketId), journal.WireId(c.OutAckPacketId), journal.WireId(c.InPacketId))))
	notes := slices.Concat(more(len(open), "channel"), in.sleepers(c), visibleLevels(c))
	if in.Setup.UsesIris() {
		notes = append(notes, note(text.Plain("Under Iris no actor has a channel: the data stream carries them all. "+
			"Net.Iris.PrintRelevantObjects lists them."))...)
	}
	return slices.Concat(text.Blocks{heading}, ids, text.Blocks{t.Block()}, notes)
}

func (in Inspector) channelName(ch *ue.UChannel) string {
	switch actorChannel := ch.ActorChannel(); {
	case actorChannel != nil && actorChannel.Actor != nil:
		return in.Name(&actorChannel.Actor.UObject)
	case actorChannel != nil:
		return "(no actor)"
	case ch.ChType == wire.CHTYPE_Control:
		return "(control)"
	case ch.ChType == wire.CHTYPE_DataStream:
		return "(data stream)"
	}
	return "(raw)"
}

func channelState(ch *ue.UChannel) string {
	switch {
	case ch.Closing:
		return "closing"
	case !ch.OpenAcked:
		return "opening"
	}
	return "open"
}

// sequence writes a reliable sequence as the wire carries it.
func sequence(n int) string { return fmt.Sprint(n % wire.MAX_CHSEQUENCE) }

// waiting lists the sequences in a channel's two queues.
func waiting(ch *ue.UChannel) string {
	var out, in []int
	for _, bunch := range ch.OutRec {
		out = append(out, bunch.ChSequence)
	}
	for _, bunch := range ch.InRec {
		in = append(in, bunch.ChSequence)
	}
	return strings.TrimSpace(queue("OutRec", out) + " " + queue("InRec", in))
}

func queue(name string, sequences []int) string {
	const mostListed = 4
	var listed []string
	for _, n := range sequences {
		listed = append(listed, sequence(n))
	}
	switch n := len(listed); {
	case n == 0:
		return ""
	case n > mostListed:
		return fmt.Sprintf("%s [%s … %s] (%d)", name, listed[0], listed[n-1], n)
	}
	return fmt.Sprintf("%s %v", name, listed)
}

func (in Inspector) sleepers(c *ue.UNetConnection) text.Blocks {
	var names []string
	for _, actor := range c.Driver.World.Actors() {
		if c.DormantReplicatorMap[actor] != nil {
			names = append(names, in.Name(&actor.UObject))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return note(text.Plain("Dormant, with no channel: " + text.Clip(strings.Join(names, ", "), 70)))
}
