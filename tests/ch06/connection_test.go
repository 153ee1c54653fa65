// These tests watch whole connections. For the chapter's exercises: replrepl exercise start 6
package ch06

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

const second = 30 // frames

func TestAPacketLeavesAtTheEndOfTheFrameOrWhenFull(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1)
	g.Forget()
	g.Send(g.Raw(), "a", 400, false)
	g.Send(g.Raw(), "b", 400, false)
	assert.Empty(t, play.Events[trace.PacketSent](g, 0), "sending only fills a buffer")

	g.Send(g.Raw(), "c", 400, false)
	assert.Len(t, play.Events[trace.PacketSent](g, 0), 1, "a third would not fit in 1,024 bytes")
	g.Step()
	assert.Len(t, play.Events[trace.PacketSent](g, 0), 2)
}

func TestLateAndRepeatedPacketsAreDropped(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1)
	send := func(name string) *socket.Datagram {
		g.Send(g.Raw(), name, 0, false)
		g.Raw().Connection.FlushNet()
		inFlight := g.Network.InFlight()
		return inFlight[len(inFlight)-1]
	}
	late := send("late")
	g.Network.Hold(late, trace.ByHand)
	g.Network.Duplicate(send("twice"), trace.ByHand)
	g.Step()
	g.Network.Release(late)
	g.Run(3)
	assert.Equal(t, []string{"twice"}, g.Delivered(1), "only an id above the last is accepted")
	assert.Len(t, play.Events[trace.PacketLost](g, 0), 1, "to its sender, a late packet is a lost one")
}

func TestAKeepAliveRevealsTheLossOfTheLastPacket(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1)
	g.Network.SetCut("c1", true)
	g.Send(g.Raw(), "last", 0, false)
	g.Step()
	g.Network.SetCut("c1", false)
	g.Forget()
	g.Run(4)
	assert.Empty(t, play.Events[trace.PacketLost](g, 0), "there is no timer for loss")

	g.Run(4)
	assert.NotEmpty(t, play.Events[trace.PacketLost](g, 0))
}

func TestASilentConnectionSendsFiveKeepAlivesASecond(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1)
	g.Network.SetCut("c1", true)
	g.Forget()
	g.Run(second)
	sent := play.Events[trace.PacketSent](g, 0)
	assert.Len(t, sent, 5)
	for _, packet := range sent {
		assert.True(t, packet.KeepAlive)
		assert.Len(t, packet.Data, 3, "a keep-alive is one flag, an id and two stop bits")
	}
}

func TestOnlyAMinuteOfSilenceEndsAConnection(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2)
	c1, c2 := g.Clients[0], g.Clients[1]
	g.Network.SetCut("c1", true)
	g.Network.SetCut("c2", true)
	g.Run(59 * second)
	g.Network.SetCut("c1", false)
	g.Run(2 * second)
	assert.True(t, g.Connected(c1), "a link that comes back in time carries on")
	assert.Nil(t, g.Connection(c2))
	assert.Equal(t, trace.TimedOut, c2.ServerConnection().CloseCause, "each end gives up by itself")
}

func TestPingIncludesTheWaitForAFrame(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1)
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLag: 50})
	g.Run(20 * second)
	assert.InDelta(t, 4.0/second, g.Raw().Connection.AvgLag, 0.001, "50 ms each way is rounded up to two frames")
}

func TestAConnectionOutlivesItsIds(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1)
	c := g.Raw().Connection
	for c.OutPacketId < wire.MAX_PACKETID+100 {
		require.Equal(t, ue.USOCK_Open, c.State, "a connection must outlast its ids: %s", c.CloseReason)
		for range 50 {
			c.FlushNet()
		}
		g.Step()
	}
	g.Send(g.Raw(), "still here", 0, false)
	g.Run(3)
	assert.Equal(t, []string{"still here"}, g.Delivered(1))
	assert.Empty(t, play.Events[trace.PacketLost](g, 0), "the wrap is not a gap")
}

func TestGarbageHarmsOnlyItsOwnConnection(t *testing.T) {
	defer blank.Catch(t)
	closed := 0
	for seed := range uint64(20) {
		g, random := play.Start(t, 2), rand.New(rand.NewPCG(seed, 0))
		victim := g.Connection(g.Clients[1])
		for range 50 {
			datagram := make([]byte, random.IntN(1<<random.IntN(12)))
			for i := range datagram {
				datagram[i] = byte(random.Uint32())
			}
			victim.ReceivedRawPacket(datagram)
		}
		if victim.State == ue.USOCK_Closed {
			closed++
			assert.Equal(t, trace.BadData, victim.CloseCause)
			assert.NotEmpty(t, victim.CloseReason)
		}
		g.Send(g.Raw(), "fine", 0, true)
		g.Run(3)
		require.Equal(t, []string{"fine"}, g.Delivered(1), "seed %d", seed)
	}
	assert.Positive(t, closed, "some of the garbage should get far enough to matter")
}
