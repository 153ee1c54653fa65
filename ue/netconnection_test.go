package ue_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

func TestAMessageThatOnlyInformsKeepsTheConnection(t *testing.T) {
	for _, message := range []wire.ControlMessage{
		&wire.NMT_DebugText{Text: "hello"}, &wire.NMT_GameSpecific{}, &wire.NMT_PCSwap{},
		&wire.NMT_ActorChannelFailure{},
	} {
		log := standardError(t, func() {
			h := newHeist(t, false)
			h.client.SendControlMessage(message)
			h.server.SendControlMessage(message)
			h.Run(4)
			assert.True(t, h.Connected(h.Clients[0]), wire.MessageName(message))
		})
		assert.Contains(t, log, "c1 sent "+wire.MessageName(message))
		assert.Contains(t, log, "server sent "+wire.MessageName(message))
	}
}

// staleGame holds back one of the server's packets, and sends the given number more.
func staleGame(t *testing.T, profile ue.Profile, packets int) (s *sim.Sim, stale *socket.Datagram, ignored *[]string) {
	settings, ignored := ue.DefaultNetSettings(), new([]string)
	settings.Profile = profile
	listen := func(_ *sim.Machine, e trace.Event) {
		if e, ok := e.(trace.PacketIgnored); ok {
			*ignored = append(*ignored, e.Reason)
		}
	}
	s, err := sim.New(sim.Config{Classes: ue.NewClasses(), Clients: 1, Settings: &settings, Trace: listen})
	require.NoError(t, err)
	s.Network.Intercept = func(d *socket.Datagram) {
		if stale == nil && d.From == "server" {
			stale = d
			s.Network.Hold(d, 0)
		}
	}
	for sent := 0; sent < packets; sent += 50 {
		for range 50 {
			s.Connection(s.Clients[0]).FlushNet()
		}
		s.Step()
	}
	return s, stale, ignored
}

func TestAPacketFromAnEarlierLapIsDropped(t *testing.T) {
	for profile, reason := range map[ue.Profile]string{wire.UE421: "has wrapped", wire.UE50: "never sent"} {
		s, stale, ignored := staleGame(t, profile, 10_000)
		s.Network.Release(stale)
		s.Run(10)
		assert.True(t, s.Connected(s.Clients[0]), profile)
		assert.Nil(t, s.Settle(), "later packets are still accepted")
		require.Len(t, *ignored, 1, profile)
		assert.Contains(t, (*ignored)[0], reason)
	}
}

func TestALongRunOfLossesIsNotTakenForAWrapForLong(t *testing.T) {
	s := newPlainSim(t, 1, func(*ue.NetSettings) {})
	server, client := s.Connection(s.Clients[0]), s.Clients[0].ServerConnection()
	s.Network.SetCut("c1", true)
	for range 1000 {
		server.FlushNet()
	}
	s.Network.SetCut("c1", false)
	afterLosses := server.OutPacketId
	s.Run(45)
	assert.GreaterOrEqual(t, client.InPacketId, afterLosses)
	assert.True(t, s.Connected(s.Clients[0]))
}
