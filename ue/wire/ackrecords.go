package wire

import (
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue/core"
)

// A 4.21 packet is an id, and then records until the bits run out. A record is an ack or a bunch.
//
//	| PacketId | record | record | ...
//	     14
//
//	| IsAck=1 | AckPacketId | has frame time | [frame time] | KB/s received |
//	     1          14               1               8          8 or more
//
//	| IsAck=0 | bunch header | payload |

func serializePacketId(ar *core.FArchive, id *int) {
	core.SerializeBits(ar, "PacketId", id, packetIdBits)
}

func serializeIsAck(ar *core.FArchive, isAck bool) bool {
	ar.SerializeBool("IsAck", &isAck)
	return isAck
}

// An ackRecord says that one packet arrived.
type ackRecord struct {
	packetId          int
	frameTime         frameTime
	inKBytesPerSecond uint32
}

// ackRecordBits is the size of the records that we write.
const ackRecordBits = 1 + packetIdBits + 1 + 8

func (a *ackRecord) serialize(ar *core.FArchive, fromServer bool) {
	ar.BeginGroup("ack")
	serializeIsAck(ar, true)
	core.SerializeBits(ar, "AckPacketId", &a.packetId, packetIdBits)
	a.frameTime.serialize(ar, fromServer)
	ar.SerializeIntPacked("InKBytesPerSecond", &a.inKBytesPerSecond)
	if ar.Labels != nil {
		ar.EndGroup("packet " + strconv.Itoa(Wrap(a.packetId, MAX_PACKETID)))
	}
}

// ackRecords is the 4.21 ack scheme: one record for each packet that arrives, and none for a loss.
// Acks travel in order, so a gap in them is a loss. There is no timer.
type ackRecords struct {
	ledger
	queuedAcks []int // written once, in the packet being filled
	resendAcks []int // sent once, and due to be written again

	now        float64 // as of the latest packet sent, which keep-alives keep recent
	acceptedAt float64 // what now was when a packet was last accepted
}

func (a *ackRecords) WriteHeader(ar *core.FArchive, now float64) error {
	a.now = now
	if err := a.checkOutstanding(); err != nil {
		return err
	}
	serializePacketId(ar, &a.OutPacketId)
	a.resendAcks = append(a.resendAcks, a.queuedAcks...)
	a.queuedAcks = a.queuedAcks[:0]
	return nil
}

func (a *ackRecords) BeginBunch(ar *core.FArchive) { serializeIsAck(ar, false) }

func (a *ackRecords) HasUnsentAcks() bool { return len(a.queuedAcks) > 0 }

// IsSequenceWindowFull is our own precaution, as this scheme has no history to overflow. It leaves
// half of the usable ids for keep-alives, which is enough for a cut of thirteen minutes.
func (a *ackRecords) IsSequenceWindowFull() bool { return a.outstanding() >= MAX_PACKETID/4 }

func (a *ackRecords) ReadHeader(r *core.FBitReader) Arrival {
	var sentId int
	serializePacketId(&r.FArchive, &sentId)
	if r.Err() != nil {
		return Arrival{Verdict: Malformed}
	}
	arrival := a.judge(sentId)
	if arrival.Verdict != Accepted {
		return arrival
	}
	if a.looksWrapped(arrival) {
		return Arrival{Verdict: Wrapped, PacketId: arrival.PacketId}
	}
	a.InPacketId, a.acceptedAt = arrival.PacketId, a.now
	return arrival
}

// looksWrapped is our own precaution. A packet that is more than half a lap late seems to be far ahead, and to
// accept it would make all that follow seem late. So a long jump is believed only after a silence. If the jump was
// real, dropping its packets makes that silence.
func (a *ackRecords) looksWrapped(arrival Arrival) bool {
	const longJump, silenceSeconds = 256, 1
	return arrival.Missed >= longJump && a.now > 0 && a.now-a.acceptedAt < silenceSeconds
}

func (a *ackRecords) NextBunch(r *core.FBitReader) bool {
	for r.PeekBit() {
		var ack ackRecord
		ack.serialize(&r.FArchive, !a.isServer)
		if r.Err() == nil {
			r.SetError(a.receivedAck(ack.packetId))
		}
	}
	return !r.AtEnd() && !serializeIsAck(&r.FArchive, false)
}

// receivedAck settles the acked packet, and as lost every earlier one that is still outstanding.
// The second copy of an ack finds nothing left to settle.
func (a *ackRecords) receivedAck(sentId int) error {
	acked := MakeRelative(sentId, a.OutAckPacketId, MAX_PACKETID)
	if acked >= a.OutPacketId {
		return fmt.Errorf("an ack for packet %d, which was never sent, or so long ago that its id has wrapped", sentId)
	}
	for a.OutAckPacketId < acked {
		delivered := a.OutAckPacketId+1 == acked
		a.settleNext(delivered)
	}
	return nil
}

// EndPacket first repeats the acks of the previous packet. Otherwise the loss of that packet would
// leave a gap, and make the other end resend things that had arrived.
func (a *ackRecords) EndPacket(skipAck bool) {
	if skipAck {
		return
	}
	for _, id := range a.resendAcks {
		a.sendAck(id)
	}
	a.resendAcks = a.resendAcks[:0]
	a.sendAck(a.InPacketId)
	a.queuedAcks = append(a.queuedAcks, a.InPacketId)
}

func (a *ackRecords) sendAck(packetId int) {
	ack := ackRecord{packetId: packetId}
	ack.serialize(a.conn.MakeRoom(ackRecordBits), a.isServer)
}
