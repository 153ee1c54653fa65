package iris

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// The stream is a row of batches. A batch is all that one actor has to say, and is applied whole or not at all.
//
//	batch:     | handle | size | token ... | object | subobject ... | call ... |
//	subobject: | handle | size | object |
//	object:    | bEnd | reason |   or   | bEnd | bCreate | [header] | state ... |
//
// A bit before each entry of a list says that there is one. An end has no subobjects or calls, and a client's batch
// has no object or subobjects. A handle of 0 begins a part of a huge object.

// A batch is one that is being written. Writing changes nothing in the writer, so one that does not fit is dropped.
type batch struct {
	root      *objectInfo
	body      core.FBitWriter // from the object on
	part      core.FBitWriter // whatever is waiting to be given its size
	bits      core.FBitWriter // the whole
	tokens    []seam.Token    // for the references in it
	exported  []seam.Token    // those of them that it carries
	header    seam.Quantized
	record    replicationRecord
	items     []trace.Item
	holdsCall bool
}

func (w *FReplicationWriter) beginBatch(root *objectInfo) *batch {
	b := &w.system.batch
	b.body.Reset()
	b.record.reset()
	b.root, b.tokens, b.items, b.holdsCall = root, b.tokens[:0], nil, false
	return b
}

func (b *batch) note(item trace.Item) {
	if b.body.Labels != nil {
		b.items = append(b.items, item)
	}
}

func flag(ar *ue.FArchive, name string, value bool) bool {
	ar.SerializeBool(name, &value)
	return value
}

func packed(ar *ue.FArchive, name string, value int) int {
	v := uint32(value)
	ar.SerializeIntPacked(name, &v)
	return int(min(v, 1<<31-1))
}

func writeHandle(ar *ue.FArchive, o *replicatedObject) {
	packed(ar, "FNetRefHandle", int(o.handle))
	if ar.Labels != nil {
		ar.Describe(fmt.Sprintf("%d (%s)", o.handle, o.object.GetName()))
	}
}

// serializeBatch writes a root, its subobjects and its calls.
func (w *FReplicationWriter) serializeBatch(root *objectInfo, room int) *batch {
	b := w.beginBatch(root)
	if w.isServer {
		r := w.relationOf(root)
		w.serializeObject(b, &b.body, root, r)
		for _, info := range root.subobjects {
			w.serializeSubobject(b, info, r)
		}
		flag(&b.body.FArchive, "bHasSubobject", false)
	}
	b.serializeCalls(room)
	return b
}

func (w *FReplicationWriter) serializeSubobject(b *batch, info *objectInfo, r relation) {
	b.part.Reset()
	switch {
	case info.end != notEnding && !info.endSent:
		b.serializeEnd(&b.part.FArchive, info)
		if info.end == endDestroyed {
			b.note(trace.Item{Kind: trace.ItemDeleteSubobject, Object: info.object.object})
		}
	case !b.root.oversized && w.maySend(info, r) && (info.state != created || info.lacks(r)):
		w.serializeObject(b, &b.part, info, r)
	default:
		return
	}
	ar := &b.body.FArchive
	flag(ar, "bHasSubobject", true)
	ar.BeginGroup("subobject")
	writeHandle(ar, info.object)
	packed(ar, "size", b.part.GetNumBits())
	b.body.Append(&b.part)
	ar.EndGroup(info.object.object.GetName())
	ar.SetError(b.part.Err())
}

func (b *batch) serializeEnd(ar *ue.FArchive, info *objectInfo) {
	flag(ar, "bEnd", true)
	core.SerializeBits(ar, "reason", &info.end, 2)
	b.record.add(event{kind: sentEnd, info: info})
}

// serializeObject writes what the connection lacks of each state. Until its creation is acked, that is everything.
func (w *FReplicationWriter) serializeObject(b *batch, out *core.FBitWriter, info *objectInfo, r relation) {
	o := info.object
	flag(&out.FArchive, "bEnd", false)
	creating := flag(&out.FArchive, "bCreate", info.state != created)
	r &^= isInitial
	if creating {
		r |= isInitial
		w.serializeHeader(b, out, info)
	}
	for i := range o.fragments {
		f, mask := &o.fragments[i], *info.mask(i)
		if creating {
			mask = f.changed
		}
		mask &= f.allowed(r)
		if !flag(&out.FArchive, "bHasState", mask != 0 && !b.root.oversized) {
			continue
		}
		b.record.changes = append(b.record.changes, changeRecord{info, mask, i})
		switch {
		case f.descriptor.kind != plainState:
			b.serializeElements(out, o, f, mask)
		case i == 0 && info.root == nil:
			b.serializeMembers(out, o, f, mask, r, w.serializeBaseline(b, &out.FArchive, mask, r))
		default:
			b.serializeMembers(out, o, f, mask, r, nil)
		}
	}
}

func (w *FReplicationWriter) serializeHeader(b *batch, out *core.FBitWriter, info *objectInfo) {
	o, header := info.object, info.object.header
	if header == nil {
		header = &b.header
		w.system.engine.QuantizeHeader(header, o.object)
	}
	out.BeginGroup("creation header")
	b.serializeQuantized(out, header, nil)
	out.EndGroup(o.object.GetName())
	b.record.add(event{kind: sentCreation, info: info})
	if info.root == nil {
		b.note(trace.Item{Kind: trace.ItemSpawn, Object: o.object, Bits: header.GetNumBits()})
	} else {
		b.note(trace.Item{Kind: trace.ItemSubobject, Object: o.object, Bits: header.GetNumBits()})
	}
}

// serializeMembers writes a change mask, and then the quantized value of each member in it.
func (b *batch) serializeMembers(
	out *core.FBitWriter, o *replicatedObject, f *FReplicationFragment, mask uint64, r relation, baseline []uint64,
) {
	ar, members := &out.FArchive, f.descriptor.members
	core.SerializeBits(ar, "change mask", &mask, len(members))
	describeMask(ar, members, mask)
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask)
		m, word, start := &members[i], f.wordFor(i, r), ar.Pos()
		switch {
		case m.serializer == nil:
			b.serializeQuantized(out, &f.dynamic[m.dynamic], nil)
			continue
		case baseline != nil:
			m.serializer.SerializeDelta(ar, m.Name, &word, baseline[i])
		default:
			m.serializer.Serialize(ar, m.Name, &word)
		}
		b.noteWord(ar, o, m, word, start)
	}
}

// serializeQuantized copies a value, after its size unless a serializer fixes that.
func (b *batch) serializeQuantized(out *core.FBitWriter, value *seam.Quantized, fixed *FNetSerializer) {
	if fixed == nil {
		packed(&out.FArchive, "size", value.GetNumBits())
	}
	out.Append(&value.FBitWriter)
	out.SetError(value.Err())
	b.tokens, b.items = append(b.tokens, value.Tokens...), append(b.items, value.Items...)
}

// serializeElements writes an array's length, and the elements whose bits are in the mask. A fast array's elements
// are its slots.
//
//	| length | bHasElement | bIsNext | [index] | [id | [key]] | value | bHasElement | ...
func (b *batch) serializeElements(out *core.FBitWriter, o *replicatedObject, f *FReplicationFragment, mask uint64) {
	ar, m, length := &out.FArchive, &f.descriptor.members[0], len(f.dynamic)
	if length > object.MaxArrayLength {
		ar.SetError(fmt.Errorf("an array of %d elements is too long to send", length))
	}
	ar.BeginGroup(m.Name)
	packed(ar, "ArrayNum", length)
	b.noteLength(o, f)
	for i, last := 0, -1; i < length; i++ {
		if mask&elementBit(i) == 0 {
			continue
		}
		flag(ar, "bHasElement", true)
		if !flag(ar, "bIsNext", i == last+1) {
			packed(ar, "index", i)
		}
		last = i
		if f.items == nil || b.serializeSlot(ar, o, m, f.items.slots[i]) {
			b.serializeQuantized(out, &f.dynamic[i], m.serializer)
		}
	}
	flag(ar, "bHasElement", false)
	ar.EndGroup("")
}

func (b *batch) serializeSlot(ar *ue.FArchive, o *replicatedObject, m *member, slot itemSlot) (filled bool) {
	packed(ar, "ReplicationID", int(slot.id))
	if slot.id == 0 {
		b.noteRemoved(o, m, slot.lastID)
		return false
	}
	packed(ar, "ReplicationKey", int(slot.key))
	return true
}

// wrap puts the handle, the size and the tokens in front of the body. A token goes along until a packet that held it
// is acked, but once in a packet is enough, unless the batch is to travel apart.
func (w *FReplicationWriter) wrap(b *batch, inThisPacket bool) {
	b.part.Reset()
	b.exported = b.exported[:0]
	for _, token := range b.tokens {
		known := w.engine.IsAcked(token.GUID) || inThisPacket && w.exportedIn[token.GUID] == w.record.number
		if w.isServer && !known && !b.exports(token.GUID) {
			b.exported = append(b.exported, token)
			flag(&b.part.FArchive, "bHasToken", true)
			serializeToken(&b.part.FArchive, &token)
		}
	}
	b.bits.Reset()
	b.bits.BeginGroup("batch")
	b.writeTo(&b.bits)
	b.bits.EndGroup(b.root.object.object.GetName())
}

// writeTo writes the whole batch, with the tokens that are in part.
func (b *batch) writeTo(out *core.FBitWriter) {
	writeHandle(&out.FArchive, b.root.object)
	packed(&out.FArchive, "size", b.part.GetNumBits()+1+b.body.GetNumBits())
	out.Append(&b.part)
	flag(&out.FArchive, "bHasToken", false)
	out.Append(&b.body)
}

// exports looks among the latest tokens alone, so that a long array of references costs no more than its length.
func (b *batch) exports(guid uint32) bool {
	latest := b.exported[max(0, len(b.exported)-64):]
	return slices.ContainsFunc(latest, func(token seam.Token) bool { return token.GUID == guid })
}

func serializeToken(ar *ue.FArchive, token *seam.Token) {
	ar.BeginGroup("token")
	ar.SerializeIntPacked("FNetRefHandle", &token.GUID)
	ar.SerializeIntPacked("outer", &token.Outer)
	ar.SerializeString("ObjectName", &token.Name)
	ar.EndGroup(token.Name)
}
