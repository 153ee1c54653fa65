package ue_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/wire"
)

func TestReliableBunchesArriveOnceAndInOrder(t *testing.T) {
	for seed := range uint64(4) {
		profile := ue.Profile(seed % 2)
		t.Run(fmt.Sprint(profile, "/", seed), func(t *testing.T) {
			t.Parallel()
			settings := ue.DefaultNetSettings()
			settings.Profile, settings.ConfiguredInternetSpeed, settings.MaxClientRate = profile, 1e6, 1e6
			s, err := sim.New(sim.Config{Classes: ue.NewClasses(), Clients: 1, Seed: seed, Settings: &settings})
			require.NoError(t, err)
			server, client := s.Connection(s.Clients[0]), s.Clients[0].ServerConnection()
			random := rand.New(rand.NewPCG(seed, 0))
			streams := []*stream{newStream(t, server, client), newStream(t, client, server)}

			s.Network.SetEmulation("", socket.FPacketSimulationSettings{
				PktLoss: 25, PktDup: 15, PktOrder: 1, PktLag: 40, PktLagVariance: 30,
			})
			for first := server.OutPacketId; server.OutPacketId < first+wire.MAX_PACKETID ||
				streams[0].sent < 2*wire.MAX_CHSEQUENCE; s.Step() {
				require.True(t, s.Connected(s.Clients[0]), server.CloseReason+client.CloseReason)
				for _, stream := range streams {
					stream.sendSome(t, random)
				}
			}
			s.Network.SetEmulation("", socket.FPacketSimulationSettings{})
			require.Nil(t, s.Settle())
			for _, stream := range streams {
				require.Equal(t, stream.sent, stream.received)
				require.Greater(t, stream.sent, uint32(wire.MAX_CHSEQUENCE))
			}
		})
	}
}

// A stream numbers the bunches that go one way on a raw channel.
type stream struct {
	channel        *ue.RawChannel
	sent, received uint32 // reliable ones
}

func newStream(t *testing.T, from, to *ue.UNetConnection) *stream {
	s := &stream{channel: from.RawChannel(1)}
	to.RawChannel(1).OnReceive = func(data []byte, reliable bool) {
		number := binary.LittleEndian.Uint32(data)
		if len(data) != int(binary.LittleEndian.Uint32(data[len(data)-4:])) {
			t.Fatalf("bunch %d was put together wrongly", number)
		}
		if reliable {
			s.received++
		}
		// An unreliable bunch may overtake a reliable one, but never follows a later one.
		if reliable && number != s.received || number < s.received {
			t.Fatalf("bunch %d arrived after %d reliable ones", number, s.received)
		}
	}
	return s
}

func (s *stream) sendSome(t *testing.T, random *rand.Rand) {
	for i := random.IntN(4); i > 0 && len(s.channel.OutRec) < wire.RELIABLE_BUFFER-10; i-- {
		data, reliable := make([]byte, []int{8, 60, 900, 2500}[random.IntN(4)]), random.IntN(3) > 0
		if reliable {
			s.sent++
		}
		binary.LittleEndian.PutUint32(data, s.sent)
		binary.LittleEndian.PutUint32(data[len(data)-4:], uint32(len(data)))
		require.NoError(t, s.channel.Send("", data, reliable))
	}
}
