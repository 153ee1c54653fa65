package handler

import (
	"cmp"
	"errors"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

const (
	reliableSequenceBits = 16
	reliableModulus      = 1 << reliableSequenceBits
	resendInterval       = 0.2 // seconds
	resendBurst          = 64  // the most packets that are resent together
	maxUnacked           = 8192
	maxEarly             = 256
)

var (
	errBacklog        = errors.New("ReliabilityHandlerComponent has 8192 packets unacked")
	errAckNeverSent   = errors.New("ReliabilityHandlerComponent got an ack for a packet that it never sent")
	errTooFarInFuture = errors.New("too far ahead of a missing packet to be kept")
)

// ReliabilityHandlerComponent makes whole packets arrive once and in order, as TCP does with bytes.
// Its zero value is ready. The framing is our own.
//
//	| HandlerAck | bHasPacket | [HandlerSequence | packet] |
//	      16           1              16
//
// It suits a component that must exchange a few packets, such as keys. It is wrong for gameplay:
// one loss holds up everything behind it, and what is resent is the old value, where the channels
// would have sent the current one, or nothing.
type ReliabilityHandlerComponent struct {
	port     *Port
	outAcked int // how many of our packets the other end has
	unacked  []unackedPacket
	inNext   int // how many of theirs we have handed up
	early    map[int]core.FBitReader
	ackDue   bool
}

type unackedPacket struct {
	bits     core.FBitWriter
	sentTime float64
}

type reliabilityHeader struct {
	ack       int // the next sequence wanted, which acks all before it
	hasPacket bool
	sequence  int
}

func (h *reliabilityHeader) serialize(ar *core.FArchive) {
	core.SerializeBits(ar, "HandlerAck", &h.ack, reliableSequenceBits)
	ar.SerializeBool("bHasPacket", &h.hasPacket)
	if h.hasPacket {
		core.SerializeBits(ar, "HandlerSequence", &h.sequence, reliableSequenceBits)
	}
}

// Initialize implements ActiveComponent.
func (c *ReliabilityHandlerComponent) Initialize(port *Port) {
	c.port, c.early = port, map[int]core.FBitReader{}
}

// GetReservedPacketBits implements HandlerComponent.
func (*ReliabilityHandlerComponent) GetReservedPacketBits() int { return 2*reliableSequenceBits + 1 }

// Outgoing numbers the packet, and keeps a copy until it is acked.
func (c *ReliabilityHandlerComponent) Outgoing(out, packet *core.FBitWriter) error {
	if len(c.unacked) == maxUnacked {
		return errBacklog
	}
	var kept unackedPacket
	if packet.Labels != nil {
		kept.bits.Labels = new(core.Labels)
	}
	kept.bits.Append(packet)
	c.unacked = append(c.unacked, kept)
	c.write(out, len(c.unacked)-1)
	return nil
}

func (c *ReliabilityHandlerComponent) write(out *core.FBitWriter, i int) {
	header := reliabilityHeader{ack: c.inNext, hasPacket: true, sequence: c.outAcked + i}
	header.serialize(&out.FArchive)
	out.Append(&c.unacked[i].bits)
	c.unacked[i].sentTime, c.ackDue = c.port.Now(), false
}

// Tick resends what has waited too long, and sends an ack that no packet has carried. A send that
// fails here counts as a loss: the connection meets the same error when it next sends.
func (c *ReliabilityHandlerComponent) Tick(now float64) {
	for i := range min(len(c.unacked), resendBurst) {
		if now-c.unacked[i].sentTime < resendInterval {
			continue
		}
		if listener := c.port.handler.endpoint.Trace; listener != nil {
			listener(trace.HandlerResent{Conn: c.port.conn(), Sequence: c.outAcked + i})
		}
		packet := c.port.NewPacket()
		c.write(packet, i)
		_ = c.port.Send(packet)
	}
	if c.ackDue {
		packet, header := c.port.NewPacket(), reliabilityHeader{ack: c.inNext}
		header.serialize(&packet.FArchive)
		c.ackDue = false
		_ = c.port.Send(packet)
	}
}

// Incoming hands up every packet that is now in order, which may be none or several.
func (c *ReliabilityHandlerComponent) Incoming(packet *core.FBitReader) error {
	var header reliabilityHeader
	header.serialize(&packet.FArchive)
	if err := packet.Err(); err != nil {
		return err
	}
	err := c.receivedAck(header.ack)
	if err != nil || !header.hasPacket {
		return cmp.Or(err, ErrConsumed)
	}
	c.ackDue = true
	sequence := wire.MakeRelative(header.sequence, c.inNext, reliableModulus)
	if sequence >= c.inNext+maxEarly {
		return errTooFarInFuture
	}
	if sequence >= c.inNext {
		c.early[sequence] = packet.Clone()
	}
	return cmp.Or(c.release(), ErrConsumed)
}

func (c *ReliabilityHandlerComponent) receivedAck(ack int) error {
	count := wire.BestSignedDifference(ack, c.outAcked, reliableModulus)
	if count > len(c.unacked) {
		return errAckNeverSent
	}
	if count > 0 {
		c.unacked = slices.Delete(c.unacked, 0, count)
		c.outAcked += count
	}
	return nil
}

func (c *ReliabilityHandlerComponent) release() (err error) {
	for {
		packet, ok := c.early[c.inNext]
		if !ok {
			return err
		}
		delete(c.early, c.inNext)
		c.inNext++
		err = cmp.Or(err, c.port.Receive(&packet))
	}
}
