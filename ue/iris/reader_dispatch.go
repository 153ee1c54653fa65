package iris

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// dispatch runs one batch. Every value is written, then come the OnReps, then a new actor begins play. The calls are
// last, so each sees the properties that came with it.
func (r *FReplicationReader) dispatch(b *receivedBatch) error {
	if b.end != notEnding {
		r.endRoot(b)
		return nil
	}
	if b.root == nil || b.root.replica == nil || !b.root.replica.Accepts(r.packetId) {
		return nil
	}
	updates := r.updates[b.updates.from:b.updates.to]
	if len(updates) > 0 && ue.Cast[ue.AActor](b.root.replica.Object()).HasAuthority() {
		updates = nil // it has been torn off
	}
	for _, u := range updates {
		err := r.apply(u)
		if err != nil {
			return fmt.Errorf("%s: %w", u.object.protocol.Class.GetName(), err)
		}
	}
	eachLiving(updates, seam.Replica.CallRepNotifies)
	eachLiving(updates, seam.Replica.Start)
	err := r.dispatchCalls(b.root, r.calls[b.calls.from:b.calls.to])
	r.endSubobjects(b.root, updates)
	return err
}

func (u update) isLiving() bool {
	return u.end == notEnding && !u.object.replica.Object().IsPendingKill()
}

func eachLiving(updates []update, do func(seam.Replica)) {
	for _, u := range updates {
		if u.isLiving() {
			do(u.object.replica)
		}
	}
}

// apply dequantizes an object's values into it.
func (r *FReplicationReader) apply(u update) (err error) {
	replica, values := u.object.replica, r.values[u.values.from:u.values.to]
	for i := 0; i < len(values) && err == nil && u.isLiving(); i++ {
		switch v, m := &values[i], values[i].member; {
		case v.kind == fastArrayState:
			count := 1
			for i+count < len(values) && values[i+count].member == m {
				count++
			}
			err = r.applyItems(u.object, m, values[i+1:i+count])
			i += count - 1
		case v.kind == arrayState && v.index < 0:
			err = replica.Resize(m.RepIndex, int(v.word), r.packetId)
		case v.kind == plainState && m.serializer != nil:
			m.serializer.dequantize(replica.BeginApply(m.RepIndex), v.word)
			replica.EndApply(m.RepIndex, r.packetId)
		default:
			replica.Apply(&v.bits, m.RepIndex, v.index, r.packetId)
			err = v.bits.Err()
		}
	}
	return err
}

// receivedItems is a client's copy of a fast array's itemTable.
type receivedItems struct {
	slots  map[int]itemSlot
	slotOf map[int32]int
}

// applyItems compares slots with what they held, to find what has been removed, added or changed.
func (r *FReplicationReader) applyItems(o *receivedObject, m *member, slots []value) error {
	table, known := o.fastArrays[m]
	if !known {
		table = &receivedItems{map[int]itemSlot{}, map[int32]int{}}
		if o.fastArrays == nil {
			o.fastArrays = map[*member]*receivedItems{}
		}
		o.fastArrays[m] = table
	}
	var items []seam.Item
	for _, v := range slots {
		if v.item.id != 0 && v.item != table.slots[v.index] {
			table.slotOf[v.item.id] = v.index
			items = append(items, seam.Item{ID: v.item.id, Bits: v.bits})
		}
	}
	var removed []int32
	for _, v := range slots {
		old := table.slots[v.index].id
		if at, here := table.slotOf[old]; here && at == v.index && old != v.item.id {
			removed = append(removed, old)
			delete(table.slotOf, old)
		}
		table.slots[v.index] = v.item
	}
	if known && len(items)+len(removed) == 0 {
		return nil
	}
	slices.Sort(removed)
	slices.SortFunc(items, func(a, b seam.Item) int { return cmp.Compare(a.ID, b.ID) })
	return o.replica.ApplyItems(m.RepIndex, removed, items, !known, r.packetId)
}

// endRoot destroys an actor, unless it is the client's to keep. A placed one loses the subobjects that it was sent,
// since nobody will say what becomes of them.
func (r *FReplicationReader) endRoot(b *receivedBatch) {
	o := r.objects[b.handle]
	r.forget(b.handle)
	r.traceEnded(b, o)
	if o != nil && o.replica != nil {
		o.replica.End()
	}
	if o != nil && o.caller != nil {
		r.writer.stopCalling(o.caller)
	}
	switch {
	case b.end == endDestroyed || b.end == endLeftScope && !b.handle.IsStatic():
		r.engine.Destroy(uint32(b.handle))
	case b.end == endLeftScope && o != nil:
		for _, handle := range slices.Sorted(maps.Keys(o.subobjects)) {
			replica := o.subobjects[handle].replica
			if replica != nil && !replica.Object().IsNameStableForNetworking() {
				r.engine.Destroy(uint32(handle))
			}
		}
	}
}

func (r *FReplicationReader) endSubobjects(root *receivedObject, updates []update) {
	for _, u := range updates {
		if u.end != notEnding {
			delete(root.subobjects, u.object.handle)
		}
		if u.end == endDestroyed && u.object.replica != nil {
			r.engine.Destroy(uint32(u.object.handle))
		}
	}
}

type receivedCall struct {
	ordered, reliable bool
	sequence          int
	packetId          int
	bits              core.FBitReader
}

// place is where a call stands in its actor's order: an unreliable one just before the reliable one of its sequence.
func (c *receivedCall) place() int {
	if c.reliable {
		return 2*c.sequence + 1
	}
	return 2 * c.sequence
}

// cost is what holding the call takes, in bits.
func (c *receivedCall) cost() int { return c.bits.GetBitsLeft() + 1024 }

// maxHeldBits bounds what one connection can have this machine keep.
const maxHeldBits = 8 * maxBatchBits

// dispatchCalls runs each call whose turn has come, and then any that were waiting for it.
func (r *FReplicationReader) dispatchCalls(root *receivedObject, calls []receivedCall) (err error) {
	for i := 0; i < len(calls) && err == nil; i++ {
		call := &calls[i]
		call.sequence = wire.MakeRelative(call.sequence, root.nextSequence, 1<<sequenceBits)
		if call.ordered && call.sequence > root.nextSequence {
			err = r.hold(root, *call)
			continue
		}
		err = r.run(root, call)
		for err == nil && len(root.held) > 0 && root.held[0].sequence <= root.nextSequence {
			next := root.held[0]
			root.held, r.heldBits = root.held[1:], r.heldBits-next.cost()
			err = r.run(root, &next)
		}
	}
	return err
}

func (r *FReplicationReader) hold(root *receivedObject, call receivedCall) error {
	at, _ := slices.BinarySearchFunc(root.held, call.place()+1, func(other receivedCall, place int) int {
		return other.place() - place
	})
	repeated := call.reliable && at > 0 && root.held[at-1].place() == call.place()
	if repeated || !call.reliable && len(root.held) >= 2*sendWindow {
		return nil
	}
	call.bits = call.bits.Clone()
	root.held, r.heldBits = slices.Insert(root.held, at, call), r.heldBits+call.cost()
	if r.system.trace != nil {
		r.system.trace(trace.AttachmentHeld{
			Conn: r.name(), Actor: root.replica.Object(), PacketId: call.packetId, Reliable: call.reliable,
			Sequence: call.sequence, WaitingFor: root.nextSequence,
		})
	}
	if r.heldBits > maxHeldBits {
		return fmt.Errorf("the calls that are out of order take more than %d bytes", maxHeldBits/8)
	}
	return nil
}

func (r *FReplicationReader) run(root *receivedObject, call *receivedCall) error {
	if call.reliable && call.sequence < root.nextSequence {
		return nil // its packet was reported lost, and had arrived
	}
	if call.reliable {
		root.nextSequence++
	}
	if root.replica.Accepts(r.packetId) {
		root.replica.Call(&call.bits, call.packetId)
	}
	return call.bits.Err()
}
