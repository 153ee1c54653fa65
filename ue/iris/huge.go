package iris

import (
	"errors"
	"fmt"
	"math"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// A batch that no packet can hold is serialized once, and sent in parts that are repeated until they are acked.
//
//	| 0 | sequence | size of the whole | index | bits |
const (
	partBits     = 1792 // so that four fill a packet
	maxParts     = 4096
	maxBatchBits = partBits * maxParts
)

// A hugeObject is the one such batch that a connection may have on its way. Its root is sent nothing else meanwhile.
type hugeObject struct {
	root           *objectInfo // nil if there is none
	sequence       int
	bits           core.FBitWriter
	record         replicationRecord // counts as delivered when every part is
	items          []trace.Item
	holdsCall      bool
	unsent         []int
	unacked        int
	partsThisFrame int
}

func partCount(bits int) int { return (bits + partBits - 1) / partBits }

func (w *FReplicationWriter) beginHugeObject(b *batch) {
	h := &w.huge
	w.wrap(b, false)
	if b.bits.GetNumBits() > maxBatchBits || b.body.Err() != nil {
		b.root.oversized = true
		w.traceRefused(b)
		return
	}
	b.root.wantsHuge = h.root != nil
	if b.root.wantsHuge {
		return
	}
	h.root, h.items, h.holdsCall, h.bits.Labels = b.root, b.items, b.holdsCall, nil
	h.sequence++
	if b.bits.Labels != nil {
		h.bits.Labels = new(core.Labels)
	}
	h.bits.Append(&b.bits)
	h.unacked = partCount(h.bits.GetNumBits())
	for part := range h.unacked {
		h.unsent = append(h.unsent, part)
	}
	h.record.number = math.MaxInt
	w.traceHuge(false)
	w.commit(b, &h.record)
}

// writeHugeParts writes parts until the frame has had a number of them.
func (w *FReplicationWriter) writeHugeParts(out *seam.Packet, limit int) (full bool) {
	const headerBits = 8 + 40 + 32 + 16
	for h := &w.huge; len(h.unsent) > 0 && h.partsThisFrame < limit; h.partsThisFrame++ {
		index, size := h.unsent[0], h.bits.GetNumBits()
		length := min(partBits, size-index*partBits)
		if !fits(out, headerBits+length) {
			return true
		}
		ar := &out.FArchive
		ar.BeginGroup("part of a huge object")
		packed(ar, "FNetRefHandle", 0)
		packed(ar, "sequence", h.sequence)
		packed(ar, "size of the whole", size)
		packed(ar, "index", index)
		out.AppendRange(&h.bits, index*partBits, length)
		ar.EndGroup(h.root.object.object.GetName())
		w.notePart(out, index, length)
		w.record.add(event{kind: sentPart, number: h.sequence*maxParts + index})
		h.unsent, out.HoldsCall = h.unsent[1:], out.HoldsCall || h.holdsCall
	}
	return false
}

func (w *FReplicationWriter) settlePart(number int, delivered bool) {
	h := &w.huge
	switch {
	case h.root == nil || number/maxParts != h.sequence:
	case !delivered:
		h.unsent = append(h.unsent, number%maxParts)
	case h.unacked > 1:
		h.unacked--
	default:
		root, record := h.root, h.record
		w.traceHuge(true)
		root.lastRecord = w.lastSettled
		h.drop()
		w.wait(root)
		w.handleDelivered(&record)
	}
}

func (h *hugeObject) drop() { *h = hugeObject{sequence: h.sequence} }

// An assembler puts a huge object together again.
type assembler struct {
	sequence, size, missing int
	parts                   map[int]core.FBitReader
}

// readPart takes in one part, and returns the whole batch if that was the last to come.
func (a *assembler) readPart(in *core.FBitReader) (whole core.FBitReader, complete bool) {
	ar := &in.FArchive
	sequence, size, index := packed(ar, "sequence", 0), packed(ar, "size of the whole", 0), packed(ar, "index", 0)
	if size > maxBatchBits || index >= partCount(size) {
		ar.SetError(fmt.Errorf("a huge object of %d bits cannot have a part %d", size, index))
		return whole, false
	}
	part := in.Sub(min(partBits, size-index*partBits))
	if sequence > a.sequence {
		*a = assembler{sequence, size, partCount(size), map[int]core.FBitReader{}}
	}
	if _, had := a.parts[index]; had || sequence < a.sequence || a.missing == 0 || in.Err() != nil {
		return whole, false
	}
	if size != a.size {
		ar.SetError(errors.New("the parts of a huge object disagree about its size"))
		return whole, false
	}
	a.parts[index] = part.Clone()
	a.missing--
	if a.missing > 0 {
		return whole, false
	}
	var joined core.FBitWriter
	for i := range len(a.parts) {
		part := a.parts[i]
		joined.AppendUnread(&part)
	}
	a.parts = nil
	return joined.Reader(), true
}
