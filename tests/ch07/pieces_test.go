// These tests pass as they are. To make them an exercise: replrepl exercise start 7.3
package ch07

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// sendLosing sends a bunch of three pieces, and loses the one at an index.
func sendLosing(g *play.Game, name string, isReliable bool, piece int) {
	before := len(g.Network.InFlight())
	g.Send(g.Raw(), name, 2500, isReliable)
	g.Raw().Connection.FlushNet()
	g.Network.Drop(g.Network.InFlight()[before+piece], trace.ByHand)
}

func TestABigBunchArrivesWhole(t *testing.T) {
	defer blank.Catch(t)
	for _, isReliable := range []bool{reliable, unreliable} {
		g := start(t)
		data := make([]byte, 2500)
		for i := range data {
			data[i] = byte(i % 251)
		}
		assert.NoError(t, g.Raw().Send("big", data, isReliable))
		g.Run(3)
		if got := play.Events[trace.RawReceived](g, 1); assert.Len(t, got, 1,
			"pieces that follow one another make one bunch") {
			assert.Equal(t, data, got[0].Data)
		}
		assert.Equal(t, 8*1013, play.Events[trace.PacketSent](g, 0)[0].Bunches[0].Bits,
			"a piece is as many whole bytes as a packet has room for")
	}
}

func TestALostReliablePieceIsSentAgainAlone(t *testing.T) {
	defer blank.Catch(t)
	for piece := range 3 {
		g := start(t)
		sendLosing(g, "map", reliable, piece)
		g.Run(30)
		assert.Equal(t, []string{"map"}, g.Delivered(1),
			"reliable pieces follow one another by sequence, whichever packets they come in")
		assert.Len(t, play.Events[trace.BunchResent](g, 0), 1)
	}
}

func TestALostUnreliablePieceLosesTheWhole(t *testing.T) {
	defer blank.Catch(t)
	for piece := range 3 {
		g := start(t)
		sendLosing(g, "torn", unreliable, piece)
		g.Send(g.Raw(), "next", 2500, unreliable)
		g.Run(30)
		assert.Equal(t, []string{"next"}, g.Delivered(1),
			"a gap in the packet ids is the only sign that piece %d is missing", piece+1)
	}
}

func TestAPieceThatIsDiscardedIsNotAcked(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	sendLosing(g, "torn", unreliable, 0)
	g.Run(30)
	assert.Len(t, play.Events[trace.PacketLost](g, 0), 3,
		"return what ReceivedNextBunch said: a packet whose bunch was discarded must not be acked")
}

// An honest sender never makes most of these, so they are handed straight to the channel.
func TestWhichPieceMayFollowWhich(t *testing.T) {
	defer blank.Catch(t)
	const first = 100 // both the sequence and the packet of the first piece
	for _, c := range []struct {
		firstReliable, nextReliable bool
		sequence, packet            int
		follows                     bool
		because                     string
	}{
		{unreliable, unreliable, 0, first, true, "two small pieces may share a packet"},
		{unreliable, unreliable, 0, first + 1, true, "an unreliable piece may be in the next packet"},
		{unreliable, unreliable, 0, first + 2, false, "a gap in the packets may hide a lost piece"},
		{reliable, reliable, first + 1, first + 9, true, "a reliable piece goes by its sequence alone"},
		{reliable, reliable, first + 2, first + 1, false, "a reliable piece must have the very next sequence"},
		{reliable, unreliable, 0, first + 1, false, "an unreliable piece is no part of a reliable bunch"},
		{unreliable, reliable, first + 1, first + 1, false, "a reliable piece is no part of an unreliable bunch"},
	} {
		connection := start(t).Clients[0].ServerConnection()
		ch := connection.RawChannel(1)
		piece := ue.FInBunch{PacketId: first, BunchHeader: wire.BunchHeader{
			ChIndex: ch.ChIndex, ChSequence: first, BReliable: c.firstReliable, BPartial: true, BPartialInitial: true,
		}}
		ch.ReceivedNextBunch(&piece)
		piece.BPartialInitial, piece.BReliable = false, c.nextReliable
		piece.ChSequence, piece.PacketId = c.sequence, c.packet
		assert.Equal(t, c.follows, ch.ReceivedNextBunch(&piece) && connection.State == ue.USOCK_Open, c.because)
	}
}
