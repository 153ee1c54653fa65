// These tests pass as they are. To make them an exercise: replrepl exercise start 7
package ch07

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

const reliable, unreliable = true, false

// sendAlone sends a bunch to c1 in a packet of its own.
func sendAlone(g *play.Game, ch *ue.RawChannel, name string, isReliable bool) {
	g.Send(ch, name, 0, isReliable)
	ch.Connection.FlushNet()
}

// start returns a game whose one client is certain to have logged in.
func start(t *testing.T) *play.Game {
	g := play.Start(t, 1)
	require.True(t, g.Connected(g.Clients[0]),
		"the login must get through: its reliable bunches, and their pieces, follow one another by sequence")
	g.Forget()
	return g
}

func TestEarlyBunchesWaitForTheMissingOne(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.DropNext("c1", "A")
	for _, name := range []string{"A", "B", "C"} {
		sendAlone(g, g.Raw(), name, reliable)
	}
	g.Step()
	assert.Empty(t, g.Delivered(1), "B and C have come, but it is not their turn")

	g.Run(2)
	assert.Equal(t, []string{"A", "B", "C"}, g.Delivered(1),
		"filling the gap lets out every bunch that waited behind it")
	assert.Len(t, play.Events[trace.BunchResent](g, 0), 1,
		"a bunch that waits in InRec is acked, and only the lost one goes again")
}

func TestASecondGapStillHoldsTheRest(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.DropNext("c1", "A")
	g.DropNext("c1", "C")
	for _, name := range []string{"A", "B", "C", "D"} {
		sendAlone(g, g.Raw(), name, reliable)
	}
	g.Run(30)
	assert.Equal(t, []string{"A", "B", "C", "D"}, g.Delivered(1),
		"InRec is emptied only as far as its sequences run on without a gap")
}

func TestAnUnreliableBunchNeitherWaitsNorReturns(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.DropNext("c1", "A")
	g.DropNext("c1", "gone")
	sendAlone(g, g.Raw(), "A", reliable)
	sendAlone(g, g.Raw(), "gone", unreliable)
	sendAlone(g, g.Raw(), "quick", unreliable)
	g.Run(30)
	assert.Equal(t, []string{"quick", "A"}, g.Delivered(1),
		"an unreliable bunch has no sequence, and so no turn to wait for")
}

func TestALossHoldsUpOnlyItsOwnChannel(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	other, err := g.Raw().Connection.OpenRawChannel()
	require.NoError(t, err)
	g.DropNext("c1", "A")
	sendAlone(g, g.Raw(), "A", reliable)
	sendAlone(g, other, "B", reliable)
	g.Settle()
	assert.Equal(t, []string{"B", "A"}, g.Delivered(1))
}

func TestABunchIsSentAgainUntilItArrives(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	for range 3 {
		g.DropNext("c1", "A")
	}
	sendAlone(g, g.Raw(), "A", reliable)
	sendAlone(g, g.Raw(), "B", reliable)
	g.Run(60)
	assert.Equal(t, []string{"A", "B"}, g.Delivered(1), "a resend keeps its sequence, and may itself be lost")
	assert.Empty(t, g.Raw().OutRec, "once everything is acked, nothing is kept")
}

func TestAFalseAlarmIsNotDeliveredTwice(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	sendAlone(g, g.Raw(), "A", reliable)
	g.Network.Intercept = func(d *socket.Datagram) {
		if d.From == "c1" {
			g.Network.Drop(d, trace.ByRule)
		}
	}
	g.Run(15)
	g.Network.Intercept = nil
	g.Settle()
	assert.NotEmpty(t, play.Events[trace.BunchResent](g, 0), "with both copies of its ack lost, A looks lost")
	assert.Equal(t, []string{"A"}, g.Delivered(1))
}

func TestReliableBunchesArriveOnceAndInOrderAcrossBothWraps(t *testing.T) {
	defer blank.Catch(t)
	for seed := range uint64(2) {
		settings := ue.DefaultNetSettings()
		settings.Profile = []ue.Profile{ue.UE421, ue.UE50}[seed]
		g := play.StartWith(t, sim.Config{Classes: play.Classes(t), Clients: 1, Seed: seed, Settings: &settings})
		ch, c := g.Raw(), g.Raw().Connection
		for c.OutPacketId < wire.MAX_PACKETID-500 { // skip the dull part of the lap
			for range 100 {
				c.FlushNet()
			}
			g.Step()
			g.Forget()
		}
		g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 20, PktDup: 10, PktOrder: 1, PktLag: 30})
		var sent []string
		for len(sent) < wire.MAX_CHSEQUENCE+100 || c.OutPacketId < wire.MAX_PACKETID+100 {
			require.Equal(t, ue.USOCK_Open, c.State, "seed %d: %s", seed, c.CloseReason)
			for range min(2, 100-len(ch.OutRec)) {
				name, size := fmt.Sprint(len(sent)), 0
				if len(sent)%100 == 0 {
					size = 2500 // three pieces
				}
				g.Send(ch, name, size, reliable)
				sent = append(sent, name)
			}
			g.Step()
		}
		g.Network.SetEmulation("", socket.FPacketSimulationSettings{})
		g.Settle()
		require.Equal(t, sent, g.Delivered(1), "seed %d", seed)
	}
}

func TestALostPropertyIsLeftToItsChannel(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.DropNext("c1", "BHidden")
	g.Pawn(1).BHidden = true
	g.Run(2)
	require.False(t, play.On(g, 1, g.Pawn(1)).BHidden, "the update was lost")
	g.Run(30)
	assert.True(t, play.On(g, 1, g.Pawn(1)).BHidden,
		"OutRec has no unreliable bunch, so the channel's kind must hear which packet was lost")
}

func TestResendingCanBeTurnedOff(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.Server.World.Settings.ResendReliable = false
	g.DropNext("c1", "A")
	g.Pawn(1).BHidden = true
	g.Send(g.Raw(), "A", 0, reliable)
	g.Run(30)
	assert.Empty(t, g.Delivered(1), "with ResendReliable off, a lost bunch stays lost")
	assert.True(t, play.On(g, 1, g.Pawn(1)).BHidden, "the channel's kind hears of a loss whatever ResendReliable says")
}
