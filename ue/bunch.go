package ue

import (
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// FOutBunch is a message for one channel, being written or waiting for its ack.
type FOutBunch struct {
	core.FBitWriter
	wire.BunchHeader
	PacketId    int  // of the packet that it last went in
	ReceivedAck bool // it stays in OutRec until all before it are acked too

	references referenceWriter // what the archive's PackageMap points to
	holdsCall  bool            // it carries an RPC that a world at rest would not be sending
	trace      trace.Bunch     // what it carries, if tracing
}

// FInBunch is a bunch being read. Unless it has been cloned, it is a view of its packet, and lasts only
// as long as that does.
type FInBunch struct {
	core.FBitReader
	wire.BunchHeader
	PacketId int // of the packet that brought it, or its last piece
}

func (b *FInBunch) clone() *FInBunch { return &FInBunch{b.Clone(), b.BunchHeader, b.PacketId} }

// FPacketIdRange is the packets that a bunch went out in: one, unless it had to be cut into pieces.
type FPacketIdRange struct{ First, Last int }

var noPackets = FPacketIdRange{-1, -1}

// InRange reports whether the packet is one of the range.
func (r FPacketIdRange) InRange(packetId int) bool { return r.First <= packetId && packetId <= r.Last }

// newBunch returns an empty bunch for the connection. Bunches are reused, for their buffers.
func (c *UNetConnection) newBunch() *FOutBunch {
	d := c.Driver
	var b *FOutBunch
	if last := len(d.spareBunches) - 1; last >= 0 {
		b, d.spareBunches = d.spareBunches[last], d.spareBunches[:last]
	} else {
		b = new(FOutBunch)
		b.Labels, b.PackageMap = d.newLabels(), &b.references
	}
	b.references.UPackageMapClient = c.PackageMap
	return b
}

func (d *UNetDriver) releaseBunch(b *FOutBunch) {
	const maxSpare = 1024
	if len(d.spareBunches) == maxSpare {
		return
	}
	if b.Labels != nil {
		b.trace = trace.Bunch{}
	}
	b.Reset()
	b.BunchHeader, b.ReceivedAck, b.holdsCall = wire.BunchHeader{}, false, false
	b.references.exports, b.references.subject, b.references.function = b.references.exports[:0], nil, ""
	d.spareBunches = append(d.spareBunches, b)
}

// absorb appends a part that was written separately, with all that is known about it.
func (b *FOutBunch) absorb(part *FOutBunch) {
	b.Append(&part.FBitWriter)
	b.holdsCall = b.holdsCall || part.holdsCall
	b.SetError(part.Err())
	for _, export := range part.references.exports {
		b.references.addExport(export)
	}
	if b.Labels != nil {
		b.trace.Items = append(b.trace.Items, part.trace.Items...)
	}
}

// note records something that the bunch carries, if tracing.
func (b *FOutBunch) note(item trace.Item) {
	if b.Labels != nil {
		b.trace.Items = append(b.trace.Items, item)
	}
}

func (b *FOutBunch) describe() trace.Bunch {
	t := b.trace
	t.ChIndex, t.ChSequence, t.Bits = b.ChIndex, b.ChSequence, b.GetNumBits()
	t.Open, t.Close, t.Reliable, t.Exports = b.BOpen, b.BClose, b.BReliable, b.BHasPackageMapExports
	return t
}
