// These tests pass as they are. To make them an exercise: replrepl exercise start 21.2
package ch21

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

// An end is as little of a connection as the 5.0 acks need.
type end struct {
	wire.PacketIds
	wire.Acks
	lost []int
}

const firstId = 1000

func newEnd(isServer bool) *end {
	e := &end{PacketIds: wire.InitSequence(firstId, firstId)}
	e.Acks = wire.UE50.NewAcks(e, &e.PacketIds, isServer)
	return e
}

func (e *end) ReceivedAck(int)             {}
func (e *end) ReceivedNak(id int)          { e.lost = append(e.lost, id) }
func (e *end) MakeRoom(int) *core.FArchive { return nil }

// flush returns the next packet, which is all header. To lose it, give it to nobody.
func (e *end) flush() core.FBitReader {
	var packet core.FBitWriter
	packet.SetError(e.WriteHeader(&packet.FArchive, 0))
	e.OutPacketId++
	return packet.Reader()
}

// words loses a packet, and returns how many words of history it had.
func (e *end) words() int {
	packet := e.flush()
	return packet.GetBitsLeft()/32 - 1 // the ids fill one word, and the rest less than another
}

func (e *end) receive(packet core.FBitReader, skipAck bool) {
	e.ReadHeader(&packet)
	e.EndPacket(skipAck)
}

func TestAWithheldAckIsAZeroInTheHistory(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	client.receive(server.flush(), true)
	client.receive(server.flush(), false)
	assert.True(t, client.HasUnsentAcks(), "without dirtyAcks, a quiet end would wait for its keep-alive to answer")
	server.receive(client.flush(), false)
	assert.Equal(t, []int{firstId}, server.lost, "with skipAck, the packet's sender must come to count it lost")
}

func TestAHeaderRepeatsOnlyWhatMayNotHaveBeenSeen(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	for range 3 {
		for range 32 {
			client.receive(server.flush(), false)
		}
		assert.Equal(t, 1, client.words(),
			"inAckSeqAck says how much history the other end has seen, which need not go again")
		client.receive(server.flush(), false)
		assert.Equal(t, 2, client.words(), "the other end has seen only what the packet that it acked carried")
		server.receive(client.flush(), false)
	}
}

func TestAnAckMayOutliveItsRecord(t *testing.T) {
	defer blank.Catch(t)
	server, client := newEnd(true), newEnd(false)
	slow := client.flush()
	for range 40 {
		client.receive(server.flush(), false)
	}
	for range wire.MaxSequenceHistoryLength {
		client.flush()
	}
	server.receive(slow, false)
	client.receive(server.flush(), false)
	assert.Equal(t, 2, client.words(), "`sent` is a ring, so check that the record is still that of the acked packet")
}
