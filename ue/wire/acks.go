package wire

import (
	"errors"

	"github.com/replbook/replbook/ue/core"
)

// PacketIds are a connection's packet counters. They never wrap.
type PacketIds struct {
	OutPacketId    int // of the packet being filled; the connection advances it after each flush
	OutAckPacketId int // the newest of ours whose fate is known; Acks advances it
	InPacketId     int // the newest of theirs that was accepted; Acks advances it
}

// InitSequence returns the counters of a new connection, given each direction's first packet id.
func InitSequence(incoming, outgoing int) PacketIds {
	return PacketIds{OutPacketId: outgoing, OutAckPacketId: outgoing - 1, InPacketId: incoming - 1}
}

// outstanding returns how many packets have been sent whose fate is unknown.
func (ids *PacketIds) outstanding() int { return ids.OutPacketId - 1 - ids.OutAckPacketId }

// A Connection is what an ack scheme needs of its owner. Any of these methods may flush.
type Connection interface {
	// ReceivedAck and ReceivedNak report a packet as delivered or as lost. Between them they report
	// each packet once, oldest first. A packet reported lost may have arrived after all.
	ReceivedAck(packetId int)
	ReceivedNak(packetId int)
	// MakeRoom returns the send buffer, having flushed it if numBits more would not fit.
	MakeRoom(numBits int) *core.FArchive
}

// Acks is an ack scheme: how packets are numbered, and how each end learns which of its own arrived.
//
// To send, a connection gathers records in its send buffer, calling BeginBunch before each bunch.
// A packet is then WriteHeader, that buffer, and WriteStopBit.
//
// To receive, it calls StripStopBit and ReadHeader, reads a bunch for as long as NextBunch says
// there is one, checks the reader for an error, and calls EndPacket.
type Acks interface {
	// WriteHeader starts packet OutPacketId, which must then be sent. Its only error is
	// ErrOutOfPacketIds.
	WriteHeader(ar *core.FArchive, now float64) error
	// BeginBunch writes whatever announces a bunch.
	BeginBunch(ar *core.FArchive)
	// HasUnsentAcks reports whether a packet is worth sending even if it holds no bunch.
	HasUnsentAcks() bool
	// IsSequenceWindowFull reports whether so many packets await an answer that the connection
	// should send only keep-alives. Those must go on, since they are how a mended link is noticed.
	IsSequenceWindowFull() bool

	// ReadHeader reads a packet's header and decides whether the rest is to be read.
	ReadHeader(r *core.FBitReader) Arrival
	// NextBunch reads up to the next bunch header, and reports whether there is one.
	NextBunch(r *core.FBitReader) bool
	// EndPacket acks the packet just read or, with skipAck, lets its sender believe it lost.
	EndPacket(skipAck bool)
}

// NewAcks returns the profile's ack scheme for one end of a connection. The counters must already
// hold their first values.
func (p Profile) NewAcks(conn Connection, ids *PacketIds, isServer bool) Acks {
	l := ledger{PacketIds: ids, conn: conn, isServer: isServer}
	if p.usesPacketNotify() {
		return &FNetPacketNotify{ledger: l, inAckSeq: ids.InPacketId, inAckSeqAck: ids.InPacketId, infoTime: -1}
	}
	return &ackRecords{ledger: l}
}

// An Arrival is what a packet's header came to.
type Arrival struct {
	Verdict  Verdict
	PacketId int
	Missed   int // how many ids were skipped just before it, if it was accepted
}

// A Verdict says what to do with a packet.
type Verdict uint8

// The verdicts. Anything but Accepted leaves the connection as it was.
const (
	Accepted   Verdict = iota
	OutOfOrder         // drop it: a duplicate, or overtaken by a later packet
	InvalidAck         // drop it: its header acks a packet never sent, or takes an ack back
	Malformed          // the reader has the error
	Wrapped            // drop it: its id is so far ahead that it must be from an earlier lap
)

// ErrOutOfPacketIds ends a connection that has sent half of all packet ids with no answer. Beyond
// that, an ack could be taken for the wrong packet.
var ErrOutOfPacketIds = errors.New("8191 packets in a row went unanswered, and ids would be ambiguous")

// A ledger is the bookkeeping that the two schemes share.
type ledger struct {
	*PacketIds
	conn     Connection
	isServer bool
}

func (l *ledger) checkOutstanding() error {
	if l.outstanding() >= MAX_PACKETID/2-1 {
		return ErrOutOfPacketIds
	}
	return nil
}

// judge decides on a packet by its id alone. A late packet is dropped rather than put back in
// order, because what it carries is already stale, or will be sent again.
func (l *ledger) judge(sentId int) Arrival {
	id := MakeRelative(sentId, l.InPacketId, MAX_PACKETID)
	if id <= l.InPacketId {
		return Arrival{Verdict: OutOfOrder, PacketId: id}
	}
	return Arrival{Verdict: Accepted, PacketId: id, Missed: id - l.InPacketId - 1}
}

// settleNext reports the fate of the oldest outstanding packet.
func (l *ledger) settleNext(delivered bool) {
	l.OutAckPacketId++
	if delivered {
		l.conn.ReceivedAck(l.OutAckPacketId)
	} else {
		l.conn.ReceivedNak(l.OutAckPacketId)
	}
}

// frameTime is how long the server's last frame took. From a client the flag alone is sent, as a
// request. We read it, and neither ask for it nor send it.
type frameTime struct {
	present      bool
	milliseconds uint8
}

func (f *frameTime) serialize(ar *core.FArchive, fromServer bool) {
	ar.SerializeBool("bHasServerFrameTime", &f.present)
	if f.present && fromServer {
		ar.SerializeByte("FrameTimeByte", &f.milliseconds)
	}
}
