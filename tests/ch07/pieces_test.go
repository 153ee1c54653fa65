// These tests pass as they are. To make them an exercise: replrepl exercise start 7.3
package ch07

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue/trace"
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
