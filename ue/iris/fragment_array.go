package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/internal/seam"
)

// An array has one word of change mask however long it is, so each bit stands for every 64th element. A change to one
// sends them all, which costs bits and loses nothing.
func elementBit(index int) uint64 { return 1 << (index % 64) }

// pollArray quantizes the elements of a dynamic array that have changed.
func (f *FReplicationFragment) pollArray(o *replicatedObject, poll seam.Poll) (found uint64) {
	m := &f.descriptor.members[0]
	if m.BIsPushBased && !poll.Marks.Has(m.RepIndex) {
		return 0
	}
	changed, elements := o.source.Refresh(m.RepIndex)
	if !changed {
		return 0
	}
	length, quantized := mem.Of(o.object).Add(m.Offset).Len(), len(f.dynamic)
	f.dynamic = slices.Grow(f.dynamic, max(0, length-quantized))[:length]
	for i := quantized; i < length; i++ {
		o.source.Quantize(&f.dynamic[i], m.RepIndex, i) // even if unchanged, it may share a bit with one that is not
	}
	for _, i := range elements {
		if i < quantized {
			o.source.Quantize(&f.dynamic[i], m.RepIndex, i)
		}
		found |= elementBit(i)
	}
	if found == 0 {
		found = elementBit(length) // it has only shrunk, and any bit brings the length
	}
	return found
}

// An itemTable gives each item of a fast array a slot, which it keeps however the array is shuffled. So a removal
// changes one slot, and the loss of one update spoils no other.
type itemTable struct {
	slots    []itemSlot
	slotOf   map[int32]int // by ReplicationID
	empty    []int
	arrayKey int32
	round    int // counts the polls that have walked the array
}

type itemSlot struct {
	id, key int32 // both 0 if it is empty
	lastID  int32 // for the trace
	seen    int   // the latest round that found its item
}

// pollFastArray compares ids and keys, never contents, and not even those while the array's own key stands still.
func (f *FReplicationFragment) pollFastArray(o *replicatedObject) (found uint64) {
	m := &f.descriptor.members[0]
	at, items := mem.Of(o.object).Add(m.Offset), m.Property.Property.Struct.FastArrayItems
	serializer, array := mem.As[ue.FFastArraySerializer](at), at.Add(items.Offset)
	if f.items == nil {
		f.items = &itemTable{slotOf: map[int32]int{}}
	} else if f.items.arrayKey == serializer.ArrayReplicationKey {
		return 0
	}
	table := f.items
	table.round++
	for i := range array.Len() {
		item := mem.As[ue.FFastArraySerializerItem](array.Index(i, items.Array.Inner.Type.Size()))
		slot, changed := table.place(item, serializer)
		if changed {
			f.dynamic = slices.Grow(f.dynamic, len(table.slots)-len(f.dynamic))[:len(table.slots)]
			o.source.Quantize(&f.dynamic[slot], m.RepIndex, i)
			found |= elementBit(slot)
		}
	}
	table.arrayKey = serializer.ArrayReplicationKey
	return found | table.emptyUnseen()
}

// place finds an item its slot, and reports whether it is new or has been marked.
func (t *itemTable) place(item *ue.FFastArraySerializerItem, array *ue.FFastArraySerializer) (at int, changed bool) {
	at, known := t.slotOf[item.ReplicationID]
	if item.ReplicationID == 0 || known && t.slots[at].seen == t.round {
		item.ReplicationID, known = 0, false // a new item, or a copy of another: it needs an identity of its own
		array.MarkItemDirty(item)
	}
	if !known {
		at = t.takeSlot()
		t.slotOf[item.ReplicationID] = at
	}
	changed = !known || t.slots[at].key != item.ReplicationKey
	t.slots[at] = itemSlot{item.ReplicationID, item.ReplicationKey, item.ReplicationID, t.round}
	return at, changed
}

func (t *itemTable) takeSlot() (at int) {
	if last := len(t.empty) - 1; last >= 0 {
		at, t.empty = t.empty[last], t.empty[:last]
		return at
	}
	t.slots = append(t.slots, itemSlot{})
	return len(t.slots) - 1
}

// emptyUnseen frees the slots whose items have gone, and returns their bits.
func (t *itemTable) emptyUnseen() (found uint64) {
	for at := range t.slots {
		if slot := &t.slots[at]; slot.id != 0 && slot.seen != t.round {
			delete(t.slotOf, slot.id)
			slot.id, slot.key, t.empty = 0, 0, append(t.empty, at)
			found |= elementBit(at)
		}
	}
	return found
}
