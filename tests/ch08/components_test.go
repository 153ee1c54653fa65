// These tests pass as they are. To make them an exercise: replrepl exercise start 8.3
package ch08

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/handler"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

func startWith(t *testing.T, edit func(*ue.NetSettings)) *play.Game {
	settings := ue.DefaultNetSettings()
	edit(&settings)
	return play.StartWith(t, sim.Config{Classes: play.Classes(t), Settings: &settings})
}

func withChecksum(s *ue.NetSettings) {
	s.HandlerComponents = func() []handler.HandlerComponent { return []handler.HandlerComponent{Checksum{}} }
}

func withEncryption(s *ue.NetSettings) {
	s.EncryptionKey = func(token string) []byte {
		return map[string][]byte{"ticket": bytes.Repeat([]byte{7}, 32)}[token]
	}
}

// connect returns a game that c1 has joined.
func connect(t *testing.T, edit func(*ue.NetSettings)) *play.Game {
	g := startWith(t, edit)
	m := join(t, g, sim.JoinOptions{Options: "?EncryptionToken=ticket"})
	g.Run(40)
	require.True(t, g.Connected(m), "Incoming must accept what Outgoing wrote, and leave exactly the packet unread")
	return g
}

// flipEachBit sends "gold" once for each of the first bits of its datagram, with that bit flipped.
func flipEachBit(t *testing.T, g *play.Game, bits int) {
	for bit := range bits {
		g.Forget()
		g.Send(g.Raw(), "gold", 0, true)
		g.Raw().Connection.FlushNet()
		inFlight := g.Network.InFlight()
		g.Network.Corrupt(inFlight[len(inFlight)-1], bit, trace.ByHand)
		g.Run(10)
		require.True(t, g.Connected(g.Clients[0]), "bit %d: a damaged packet must not reach the connection", bit)
		require.Equal(t, []string{"gold"}, g.Delivered(1),
			"bit %d: a damaged packet must be dropped, so that its bunch is sent again", bit)
	}
}

func TestAChecksumTurnsDamageIntoLoss(t *testing.T) {
	defer blank.Catch(t)
	flipEachBit(t, connect(t, withChecksum), 120)
}

func TestAChecksumSaysWhyItDropsAPacket(t *testing.T) {
	defer blank.Catch(t)
	damaged := core.NewBitReader([]byte("not a checksum"), 100)
	assert.ErrorIs(t, Checksum{}.Incoming(&damaged), errChecksum, "the error is the reason that the REPL will give")
}

func TestAComponentReservesWhatItAdds(t *testing.T) {
	defer blank.Catch(t)
	g := connect(t, withChecksum)
	assert.NoError(t, g.Raw().Send("big", make([]byte, 5000), true))
	g.Run(3)
	assert.Len(t, g.Delivered(1), 1, "the connection fills a packet to the brim, less the bits that were reserved")
	assert.Equal(t, 32, Checksum{}.GetReservedPacketBits(), "reserve exactly as many bits as Outgoing adds")
}

func TestEncryptionTurnsTamperingIntoLoss(t *testing.T) {
	defer blank.Catch(t)
	flipEachBit(t, connect(t, withEncryption), 320)
}

func TestEncryptionCoversTheLoginAndNeverRepeatsANonce(t *testing.T) {
	defer blank.Catch(t)
	g := connect(t, withEncryption)
	var clear []string
	seen := map[string]bool{}
	for _, packet := range slices.Concat(play.Events[trace.PacketSent](g, 1), play.Events[trace.PacketSent](g, 0)) {
		sealed := false
		for _, label := range packet.Labels {
			if label.Name == "nonce" {
				assert.False(t, seen[label.Value], "a nonce was used twice")
				seen[label.Value], sealed = true, true
			}
		}
		if !sealed && !packet.Handshake {
			clear = append(clear, packet.Bunches[0].Items[0].Name)
		}
	}
	assert.Equal(t, []string{"NMT_Hello", "NMT_EncryptionAck"}, clear)
}

func TestEncryptionSurvivesTheLossOfItsAck(t *testing.T) {
	defer blank.Catch(t)
	g := startWith(t, withEncryption)
	g.DropNext("c1", "NMT_EncryptionAck")
	m := join(t, g, sim.JoinOptions{Options: "?EncryptionToken=ticket"})
	g.Settle()
	assert.NotEmpty(t, play.Events[trace.BunchResent](g, 0))
	assert.True(t, g.Connected(m))
}

func TestAnUnknownTokenIsRefused(t *testing.T) {
	defer blank.Catch(t)
	g := startWith(t, withEncryption)
	m := join(t, g, sim.JoinOptions{Options: "?EncryptionToken=guess", Settings: func(s *ue.NetSettings) {
		s.EncryptionKey = func(string) []byte { return make([]byte, 32) }
	}})
	g.Settle()
	assert.False(t, g.Connected(m))
	if closed := play.Events[trace.ConnectionClosed](g, 0); assert.Len(t, closed, 1) {
		assert.Equal(t, trace.NoEncryptionKey, closed[0].Cause)
	}
}
