// These tests pass as they are. To make them an exercise: replrepl exercise start 6.2
package ch06

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

// An end is as little of a connection as an ack scheme needs. Its packets are numbered from 1.
type end struct {
	wire.PacketIds
	acks        wire.Acks
	buffer      core.FBitWriter
	acked, lost []int
}

func newEnd(isServer bool) *end {
	e := &end{PacketIds: wire.InitSequence(1, 1)}
	e.acks = wire.UE421.NewAcks(e, &e.PacketIds, isServer)
	return e
}

func (e *end) ReceivedAck(id int)          { e.acked = append(e.acked, id) }
func (e *end) ReceivedNak(id int)          { e.lost = append(e.lost, id) }
func (e *end) MakeRoom(int) *core.FArchive { return &e.buffer.FArchive }

// flush returns the next packet. To lose it, give it to nobody.
func (e *end) flush() core.FBitReader {
	var packet core.FBitWriter
	packet.SetError(e.acks.WriteHeader(&packet.FArchive, 0))
	packet.Append(&e.buffer)
	e.buffer.Reset()
	e.OutPacketId++
	return packet.Reader()
}

func (e *end) receive(packet core.FBitReader) error {
	if e.acks.ReadHeader(&packet).Verdict == wire.Accepted {
		e.acks.NextBunch(&packet)
		e.acks.EndPacket(false)
	}
	return packet.Err()
}

func deliver(t *testing.T, from, to *end) {
	t.Helper()
	assert.NoError(t, to.receive(from.flush()), "an honest packet, with acks only for what was sent, is no error")
}

func TestAGapInTheAcksMeansLoss(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	deliver(t, server, client)
	server.flush()
	server.flush()
	deliver(t, server, client)
	server.flush()

	deliver(t, client, server)
	assert.Equal(t, []int{1, 4}, server.acked, "only a packet that was acked is known to have arrived")
	assert.Equal(t, []int{2, 3}, server.lost, "every id that an ack skips is lost, and nothing is known yet of 5")
}

func TestEachPacketIsSettledOnce(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	for range 3 {
		deliver(t, server, client)
		deliver(t, client, server)
	}
	assert.Equal(t, []int{1, 2, 3}, server.acked, "the second copy of an ack is no news")
	assert.Empty(t, server.lost)
}

func TestAnAckForAPacketNeverSentIsAnError(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	deliver(t, newEnd(true), client)
	assert.Error(t, server.receive(client.flush()), "OutPacketId has not been sent yet, so nobody can have it")
	assert.Empty(t, server.acked)
}

// loseAcks delivers four packets, and loses the client's answers to the first n.
func loseAcks(t *testing.T, n int) (server *end) {
	server, client := newEnd(true), newEnd(false)
	for i := range 4 {
		deliver(t, server, client)
		if answer := client.flush(); i >= n {
			assert.NoError(t, server.receive(answer), "an ack for a packet that was sent is no error")
		}
	}
	return server
}

func TestOneLostAckDoesNoHarm(t *testing.T) {
	defer blank.Catch(t)
	server := loseAcks(t, 1)
	assert.Empty(t, server.lost, "an ack is repeated in the next packet, ahead of the new one, so that there is no gap")
	assert.Equal(t, []int{1, 2, 3, 4}, server.acked, "each packet that is read is acked by its own id")
}

func TestTwoLostAcksLookLikeALostPacket(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, []int{1}, loseAcks(t, 2).lost,
		"an ack goes out twice and no more, or every packet would be longer than the last")
}

func TestAWithheldAckLooksLikeALostPacket(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	packet := server.flush()
	client.acks.ReadHeader(&packet)
	client.acks.EndPacket(true)
	deliver(t, server, client)
	deliver(t, client, server)
	assert.Equal(t, []int{1}, server.lost, "with skipAck, the packet's sender must come to count it lost")
}
