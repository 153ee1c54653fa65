// These tests pass as they are. To make them an exercise: replrepl exercise start 21
package ch21

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

func start(t *testing.T, profile ue.Profile, clients int) *play.Game {
	settings := ue.DefaultNetSettings()
	settings.Profile = profile
	return play.StartWith(t, sim.Config{Classes: play.Classes(t), Clients: clients, Settings: &settings})
}

func TestEveryoneIsHeardInTheSameFrame(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, ue.UE421, 3)
	for _, m := range g.Clients {
		require.True(t, g.Connected(m),
			"a datagram from an unknown address may be a handshake, and one from a known address is its connection's")
	}
	g.Forget()
	for _, m := range g.Clients {
		m.ServerConnection().FlushNet()
	}
	g.Step()
	heard := map[trace.Conn]bool{}
	for _, packet := range play.Events[trace.PacketReceived](g, 0) {
		heard[packet.Conn] = true
	}
	assert.Len(t, heard, 3,
		"read until the socket is empty: what is left in it is a frame late, and the delay only grows")
}

// fates sends a packet a frame to c1, losing those marked x, and meanwhile loses all that c1 sends back. It
// returns what the server concludes once the link is mended, in the same notation.
func fates(t *testing.T, profile ue.Profile, pattern string) string {
	g := start(t, profile, 1)
	c := g.Connection(g.Clients[0])
	require.NotNil(t, c, "the login needs working acks")
	var ids []int
	lose := false
	g.Network.Intercept = func(d *socket.Datagram) {
		if lose || d.From == "c1" {
			g.Network.Drop(d, trace.ByRule)
		}
	}
	for _, mark := range pattern {
		lose, ids = mark == 'x', append(ids, c.OutPacketId)
		c.FlushNet()
		lose = false
		g.Step()
	}
	g.Network.Intercept = nil
	g.Run(30)

	verdicts := map[int]string{}
	for _, acked := range play.Events[trace.PacketAcked](g, 0) {
		verdicts[acked.PacketId] += "."
	}
	for _, lost := range play.Events[trace.PacketLost](g, 0) {
		verdicts[lost.PacketId] += "x"
	}
	concluded := ""
	for _, id := range ids {
		concluded += verdicts[id]
	}
	return concluded
}

func TestOneHeaderTellsEveryRecentFate(t *testing.T) {
	defer blank.Catch(t)
	for _, pattern := range []string{"..x...", ".xxx..x.", "x.................................xx.."} {
		assert.Equal(t, pattern, fates(t, ue.UE50, pattern),
			"bit i is the fate of packet AckedSeq − i, with a 0 pushed for each packet that was missed")
	}
}

func TestLostAckRecordsLookLikeLostPackets(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, "xxxxx.", fates(t, ue.UE421, "......"), "only the last ack's second copy is still to come")
}

func TestALongerHeaderLeavesSmallerPieces(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, ue.UE50, 1)
	g.Forget()
	g.Send(g.Raw(), "big", 2500, true)
	assert.Equal(t, 8*953, play.Events[trace.PacketSent](g, 0)[0].Bunches[0].Bits, "4.21's pieces have 1,013 bytes")
}

func TestAConnectionFollowsItsClient(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, ue.UE50, 2)
	driver := g.Server.World.GetNetDriver()
	stayer, mover := driver.ClientConnections[0], driver.ClientConnections[1]
	address, err := g.Roam(g.Clients[1])
	require.NoError(t, err)
	g.Run(g.TickRate())

	assert.Equal(t, "c1", stayer.Address, "only the cookie says which connection has moved")
	assert.True(t, driver.FindConnection(address) == mover,
		"datagrams from the new address must reach the old connection")
	assert.Equal(t, address, mover.Address, "the server must send to the new address")
	assert.True(t, driver.FindConnection("c2") == nil, "the old address may be given to someone else")
	assert.Len(t, play.Events[trace.HandshakeCompleted](g, 2), 2,
		"the client repeats its response until the server acks it")

	address, err = g.Roam(g.Clients[0])
	require.NoError(t, err)
	g.Run(g.TickRate())
	assert.Equal(t, address, stayer.Address, "any connection may move, to wherever its own pass says")
	assert.True(t, driver.FindConnection("c1") == nil, "each move frees the address that its own connection had")
}

// A flooded socket has some empty datagrams from a stranger, and counts how often it is read.
type flooded struct {
	socket.Socket
	waiting, reads int
}

func (s *flooded) RecvFrom() (data []byte, from string, ok bool) {
	s.reads++
	return nil, "stranger", s.reads <= s.waiting
}

func TestReadingStopsAtAnEmptySocketOrAtTheLimit(t *testing.T) {
	defer blank.Catch(t)
	s, err := sim.New(sim.Config{Classes: play.Classes(t)}) // with no trace to feed
	require.NoError(t, err)
	ip := s.Server.World.GetNetDriver().Transport.(*ue.UIpNetDriver)
	trickle, flood := &flooded{Socket: ip.Socket, waiting: 2}, &flooded{Socket: ip.Socket, waiting: 70_000}
	for _, ip.Socket = range []socket.Socket{trickle, flood} {
		ip.TickDispatch()
	}
	assert.Equal(t, 3, trickle.reads, "read until the socket first says that it is empty, and no further")
	assert.Equal(t, 1<<16, flood.reads, "a flood must not hold the frame up for more than maxDatagramsPerFrame")
}

func TestTheHandshakeKeepsTime(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, ue.UE421, 0)
	g.Forget()
	for range 25 {
		g.Server.World.Tick(1)
	}
	assert.NotEmpty(t, play.Events[trace.SecretRotated](g, 0),
		"without tickHandshake, the cookies' secret never changes")
}
