package wire

import (
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
)

// A peer is the least connection that can drive an ack scheme.
type peer struct {
	PacketIds
	t      *testing.T
	p      Profile
	acks   Acks
	buffer core.FBitWriter
	sent   []sentPacket // and not yet taken by the link
	first  int
	fates  []bool       // of our packets, from the first
	acked  map[int]bool // those of ours that the other end took and acked
}

type sentPacket struct {
	id   int
	bits *core.FBitWriter
}

func newPeers(t *testing.T, p Profile, serverFirst, clientFirst int) (server, client *peer) {
	newPeer := func(in, out int, isServer bool) *peer {
		c := &peer{PacketIds: InitSequence(in, out), t: t, p: p, first: out, acked: map[int]bool{}}
		c.acks = p.NewAcks(c, &c.PacketIds, isServer)
		return c
	}
	return newPeer(clientFirst, serverFirst, true), newPeer(serverFirst, clientFirst, false)
}

func (c *peer) ReceivedAck(id int) { c.settled(id, true) }
func (c *peer) ReceivedNak(id int) { c.settled(id, false) }

func (c *peer) settled(id int, delivered bool) {
	if id != c.first+len(c.fates) || id >= c.OutPacketId || delivered && !c.acked[id] {
		c.t.Fatalf("packet %d reported (delivered: %v), after %d from %d", id, delivered, len(c.fates), c.first)
	}
	c.fates = append(c.fates, delivered)
}

func (c *peer) MakeRoom(numBits int) *core.FArchive {
	if c.buffer.GetNumBits()+numBits > c.p.MaxSendBufferBits(2) {
		c.flush()
	}
	return &c.buffer.FArchive
}

func (c *peer) flush() {
	packet := new(core.FBitWriter)
	if err := c.acks.WriteHeader(&packet.FArchive, 0); err != nil {
		c.t.Fatal(err)
	}
	packet.Append(&c.buffer)
	c.buffer.Reset()
	c.sent = append(c.sent, sentPacket{c.OutPacketId, packet})
	c.OutPacketId++
}

func (c *peer) take(flushes int) []sentPacket {
	for range flushes {
		c.flush()
	}
	sent := c.sent
	c.sent = nil
	return sent
}

func (c *peer) receive(from *peer, packet sentPacket, skipAck bool) Arrival {
	r := packet.bits.Reader()
	arrival := c.acks.ReadHeader(&r)
	if arrival.Verdict == Accepted {
		if c.acks.NextBunch(&r) || r.Err() != nil || arrival.PacketId != packet.id {
			c.t.Fatalf("packet %d read as %d, error %v", packet.id, arrival.PacketId, r.Err())
		}
		from.acked[packet.id] = !skipAck
		c.acks.EndPacket(skipAck)
	}
	return arrival
}

func (c *peer) sendTo(to *peer, packets int) {
	for _, packet := range c.take(packets) {
		to.receive(c, packet, false)
	}
}

func eachProfile(t *testing.T, test func(*testing.T, Profile)) {
	for _, p := range profiles {
		t.Run(p.String(), func(t *testing.T) { test(t, p) })
	}
}

func TestLossIsReadFromWhatIsNotAcked(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		server, client := newPeers(t, p, MAX_PACKETID-2, 0)
		sent := server.take(5)
		require.False(t, client.acks.HasUnsentAcks())
		client.receive(server, sent[0], false)
		require.Equal(t, Arrival{Accepted, MAX_PACKETID, 1}, client.receive(server, sent[2], false))
		require.Equal(t, OutOfOrder, client.receive(server, sent[1], false).Verdict)
		require.Equal(t, OutOfOrder, client.receive(server, sent[2], false).Verdict)
		client.receive(server, sent[3], true)
		client.receive(server, sent[4], false)
		require.True(t, client.acks.HasUnsentAcks())
		client.sendTo(server, 1)
		require.False(t, client.acks.HasUnsentAcks())
		require.Equal(t, []bool{true, false, true, false, true}, server.fates)
	})
}

func TestOneLostAckCostsNothing(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		server, client := newPeers(t, p, 10, 20)
		server.sendTo(client, 200)
		client.take(1)
		server.sendTo(client, 1)
		client.sendTo(server, 1)
		require.Equal(t, slices.Repeat([]bool{true}, 201), server.fates)
	})
}

func TestAPacketBeingReadIsNotYetAcked(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		server, client := newPeers(t, p, 10, 20)
		server.sendTo(client, 1)
		r := server.take(1)[0].bits.Reader()
		client.acks.ReadHeader(&r)
		client.sendTo(server, 1) // as a reply to one of its bunches might
		require.Equal(t, []bool{true}, server.fates)
	})
}

func TestAnAckForAPacketNeverSent(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		server, client := newPeers(t, p, 10, 20)
		server.sendTo(client, 3)
		server, _ = newPeers(t, p, 10, 20)
		r := client.take(1)[0].bits.Reader()
		if arrival := server.acks.ReadHeader(&r); p == UE50 {
			require.Equal(t, InvalidAck, arrival.Verdict)
			require.Equal(t, InitSequence(20, 10), server.PacketIds)
		} else {
			require.False(t, server.acks.NextBunch(&r))
			require.EqualError(t, r.Err(),
				"an ack for packet 10, which was never sent, or so long ago that its id has wrapped")
		}
		require.Empty(t, server.fates)
	})
}

func TestHistoryForgetsBeyond256(t *testing.T) {
	server, client := newPeers(t, UE50, 0, 0)
	server.sendTo(client, 253)
	require.False(t, server.acks.IsSequenceWindowFull())
	server.sendTo(client, 47)
	require.True(t, server.acks.IsSequenceWindowFull())
	client.sendTo(server, 1)
	require.Equal(t, append(make([]bool, 44), slices.Repeat([]bool{true}, 256)...), server.fates)

	server.sendTo(client, 1)
	require.Less(t, client.take(1)[0].bits.GetNumBits(), 96, "a history that has been seen shrinks to one word")
}

func TestRecoveryFromALongCut(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		for _, oneWay := range []bool{false, true} {
			server, client := newPeers(t, p, 12000, 3)
			for range 60 * 120 {
				if oneWay {
					server.sendTo(client, 1)
				} else {
					server.take(1)
				}
				client.take(1)
			}
			require.True(t, server.acks.IsSequenceWindowFull())
			requireRecovery(t, server, client)
		}
	})
}

func requireRecovery(t *testing.T, server, client *peer) {
	for range 3 {
		server.sendTo(client, 1)
		client.sendTo(server, 1)
	}
	for _, c := range []*peer{server, client} {
		require.LessOrEqual(t, c.outstanding(), 1)
		require.True(t, c.fates[len(c.fates)-1])
		require.False(t, c.acks.IsSequenceWindowFull())
	}
}

func TestIdsNeverBecomeAmbiguous(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		server, client := newPeers(t, p, 0, 0)
		last := server.take(8191)[8190]
		require.ErrorIs(t, server.acks.WriteHeader(new(core.FArchive), 0), ErrOutOfPacketIds)
		client.receive(server, last, false)
		client.sendTo(server, 1)
		require.Equal(t, append(make([]bool, 8190), true), server.fates)
	})
}

// The peers check each report as it is made: once, in order, and delivered only if it was.
func TestFatesAreTrueOnABadLinkAcrossWrapAround(t *testing.T) {
	eachProfile(t, func(t *testing.T, p Profile) {
		for seed := range uint64(4) {
			random := rand.New(rand.NewPCG(seed, 0))
			server, client := newPeers(t, p, random.IntN(MAX_PACKETID), random.IntN(MAX_PACKETID))
			peers, links := [2]*peer{server, client}, [2][]sentPacket{}
			for server.OutPacketId < server.first+2*MAX_PACKETID {
				side, burst := random.IntN(2), 1+400*bit(random.IntN(500) == 0)
				from, to := peers[side], peers[1-side]
				link := append(links[side], from.take(burst)...)
				for len(link) > random.IntN(4) {
					i := random.IntN(min(len(link), 2))
					if random.IntN(4) > 0 {
						to.receive(from, link[i], random.IntN(10) == 0)
					}
					if random.IntN(10) > 0 { // else it stays, as a duplicate
						link = slices.Delete(link, i, i+1)
					}
				}
				links[side] = link
			}
			requireRecovery(t, server, client)
			require.Contains(t, server.fates, false)
		}
	})
}

// Given the recorded peer's traffic in the same order, we make the same acks as it did.
func TestAcksMatchTheRecordedClient(t *testing.T) {
	clients := map[Profile]*peer{}
	compared := 0
	eachRecording(t, func(p Profile, datagram []byte, rec recording) {
		var decoded struct {
			Handshake int
			Records   []struct{ Ack *int }
			AckedSeq  int `json:"acked_seq"`
			History   []uint32
		}
		require.NoError(t, json.Unmarshal(rec.Decoded, &decoded))
		if decoded.Handshake == 1 || rec.Dropped || rec.Step == "" {
			return
		}
		if clients[p] == nil {
			_, clients[p] = newPeers(t, p, 7319, 8998)
		}
		client := clients[p]
		if rec.Dir == "s2c" {
			r, _ := Unterminate(datagram)
			r.Sub(1)
			require.NoError(t, StripStopBit(&r))
			require.NoError(t, readPacket(client.acks, p, &r))
			return
		}
		client.acked[client.OutPacketId] = true
		r := client.take(1)[0].bits.Reader()
		compared++
		if p == UE50 {
			var h notifyHeader
			h.serialize(&r.FArchive, false)
			require.Equal(t, decoded.AckedSeq, h.ackedSeq, rec.Step)
			require.Equal(t, decoded.History, h.history[:h.words], rec.Step)
			return
		}
		r.Sub(packetIdBits)
		for _, record := range decoded.Records {
			if record.Ack != nil {
				var a ackRecord
				a.serialize(&r.FArchive, false)
				require.Equal(t, *record.Ack, a.packetId, rec.Step)
			}
		}
		require.True(t, r.AtEnd(), rec.Step)
	})
	require.Greater(t, compared, 20)
}

func readPacket(acks Acks, p Profile, r *core.FBitReader) error {
	if acks.ReadHeader(r).Verdict != Accepted {
		return r.Err()
	}
	for acks.NextBunch(r) {
		var h BunchHeader
		h.Serialize(&r.FArchive, p)
		r.Sub(h.NumBits)
	}
	acks.EndPacket(false)
	return r.Err()
}

func FuzzAcks(f *testing.F) {
	for _, sample := range sampleDatagrams {
		datagram, _ := hex.DecodeString(sample)
		f.Add(datagram, datagram[1:])
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		for _, p := range profiles {
			server, _ := newPeers(t, p, MAX_PACKETID-10, 0)
			for _, sent := range server.take(40) {
				server.acked[sent.id] = true
			}
			for _, data := range [][]byte{first, second} {
				r := core.NewBitReader(data, 8*len(data))
				_ = readPacket(server.acks, p, &r)
				server.flush()
				server.acked[server.OutPacketId-1] = true
				require.GreaterOrEqual(t, server.outstanding(), 1)
			}
		}
	})
}
