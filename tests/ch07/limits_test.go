// These tests pin the chapter's limits. For its exercises: replrepl exercise start 7
package ch07

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

func open(t *testing.T, g *play.Game) *ue.RawChannel {
	ch, err := g.Raw().Connection.OpenRawChannel()
	require.NoError(t, err)
	return ch
}

func TestThe256thUnackedBunchClosesTheConnection(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	first, second, c := g.Raw(), open(t, g), g.Raw().Connection
	for range 255 {
		g.Send(first, "x", 0, reliable)
		g.Send(second, "x", 0, reliable)
	}
	g.Send(first, "x", 0, unreliable)
	second.Close(wire.EChannelCloseReason_Destroyed)
	assert.Equal(t, ue.USOCK_Open, c.State,
		"the limit is for each channel, counts only reliable bunches, and keeps a place for a close")

	assert.Error(t, first.Send("x", []byte{0}, reliable))
	assert.Equal(t, trace.ReliableOverflow, c.CloseCause)
}

func TestABunchMayHold64KB(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	assert.Error(t, g.Raw().Send("too big", make([]byte, 65537), reliable))
	g.Send(g.Raw(), "biggest", 65536, reliable)
	assert.Len(t, g.Raw().OutRec, 65, "each piece takes a place")
	g.Settle()
	assert.Equal(t, []string{"biggest"}, g.Delivered(1), "refusing a bunch does not harm the connection")
}

func TestABunchWithNoChannelIsNotAcked(t *testing.T) {
	defer blank.Catch(t)
	for withhold, wantLost := range map[bool]int{true: 2, false: 1} {
		g := start(t)
		g.Clients[0].World.Settings.WithholdAcks = withhold
		ch := open(t, g)
		g.DropNext("c1", "spawn")
		sendAlone(g, ch, "spawn", reliable)
		sendAlone(g, ch, "update", unreliable)
		g.Settle()
		assert.Equal(t, []string{"spawn"}, g.Delivered(1))
		assert.Len(t, play.Events[trace.PacketLost](g, 0), wantLost,
			"only a withheld ack tells the sender that the update was wasted")
	}
}

func TestAnIndexIsReusedOnlyAfterItsClose(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	old, c := open(t, g), g.Raw().Connection
	index := old.ChIndex
	g.DropNext("c1", "old")
	sendAlone(g, old, "old", reliable)
	old.Close(wire.EChannelCloseReason_Destroyed)
	assert.NotEqual(t, index, open(t, g).ChIndex, "a closing channel keeps its index")

	g.Settle()
	sequence, reused := c.OutReliable[index], open(t, g)
	sendAlone(g, reused, "new", reliable)
	g.Settle()
	assert.Equal(t, index, reused.ChIndex)
	assert.Equal(t, sequence+1, c.OutReliable[index], "sequences belong to the index, and carry on")
	assert.Equal(t, []string{"old", "new"}, g.Delivered(1), "a close waits its turn behind what was sent before it")
}
