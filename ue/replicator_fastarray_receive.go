package ue

import (
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A pointer to a fast array's item may have any of these methods. A client calls them as items arrive,
// with the object that holds the array.
type (
	addedItem   interface{ PostReplicatedAdd(owner *UObject) }
	changedItem interface{ PostReplicatedChange(owner *UObject) }
	removedItem interface{ PreReplicatedRemove(owner *UObject) }
)

// receiveFastArray applies a difference. Items are matched by id, and a new one goes at the end, so the
// client's order need not be the server's.
func (r *FObjectReplicator) receiveFastArray(property *UProperty, payload core.FBitReader, packetId int) error {
	parent := &r.RepLayout.Parents[property.RepIndex]
	if parent.fastArray == nil {
		return fmt.Errorf("%s is not a fast array", property.Name)
	}
	var header fastArrayHeader
	header.serialize(&payload.FArchive)
	idBits := 32 * (int64(header.deleted) + int64(header.changed))
	if header.deleted < 0 || header.changed < 0 || idBits > int64(payload.GetBitsLeft()) {
		return fmt.Errorf("%s: its counts, %d and %d, do not fit its length",
			property.Name, header.deleted, header.changed)
	}
	r.RepLayout.queueRepNotify(r, parent)
	array := parent.fastArrayIn(r.Object)
	if header.deleted+header.changed > fewEntries {
		array.positions = map[int32]int{}
	}
	for range header.deleted {
		var id int32
		payload.SerializeInt32("deleted id", &id)
		r.removeItem(array, id, packetId)
	}
	for i := int32(0); i < header.changed && payload.Err() == nil; i++ {
		var id int32
		payload.SerializeInt32("changed id", &id)
		r.receiveItem(array, id, &payload, packetId)
	}
	r.dropLostReferences()
	return payload.Err()
}

// find returns the position of the item with an id.
func (a fastArray) find(id int32) (index int, ok bool) {
	if a.positions != nil {
		// A callback may have added, removed or moved items, and then the positions are out of date.
		index, ok = a.positions[id]
		if len(a.positions) != a.slice.Len() || ok && !a.has(index, id) {
			a.notePositions()
			index, ok = a.positions[id]
		}
		return index, ok
	}
	for i := range a.slice.Len() {
		if a.has(i, id) {
			return i, true
		}
	}
	return 0, false
}

func (a fastArray) has(index int, id int32) bool {
	return index < a.slice.Len() && a.item(index).ReplicationID == id
}

func (a fastArray) notePositions() {
	clear(a.positions)
	for i := a.slice.Len() - 1; i >= 0; i-- {
		a.positions[a.item(i).ReplicationID] = i
	}
}

// add appends an item that has its defaults, and returns its position.
func (a fastArray) add(id int32) int {
	index := a.slice.Len()
	a.resize(index + 1)
	initializeElements(a.slice, a.itemProperty(), index)
	a.item(index).ReplicationID = id
	if a.positions != nil {
		a.positions[id] = index
	}
	return index
}

// locator returns a function that finds an item again. It looks first where the item was last.
func (a fastArray) locator(id int32, index int) func() (mem.Addr, bool) {
	a.positions = nil
	return func() (mem.Addr, bool) {
		if !a.has(index, id) {
			moved, ok := a.find(id)
			if !ok {
				return mem.Addr{}, false
			}
			index = moved
		}
		return a.at(index), true
	}
}

func (a fastArray) resize(n int) { a.slice.Resize(a.Property.Struct.FastArrayItems.Type, n) }

// removeItem fills the gap with the last item, which moves one where keeping the order would move many.
func (r *FObjectReplicator) removeItem(array fastArray, id int32, packetId int) {
	index, ok := array.find(id)
	if !ok {
		return
	}
	r.traceRemoved(array, index, packetId)
	r.callItem(array, array.at(index), hook.PreReplicatedRemove)
	index, ok = array.find(id) // the callback may have moved it
	if ok {
		last := array.slice.Len() - 1
		array.move(last, index)
		array.resize(last)
	}
}

// move puts one item in the place of another.
func (a fastArray) move(from, to int) {
	if a.positions != nil {
		a.positions[a.item(from).ReplicationID] = to
		delete(a.positions, a.item(to).ReplicationID)
	}
	itemType := a.itemProperty().Type
	a.at(to).Value(itemType).Set(a.at(from).Value(itemType))
}

func (r *FObjectReplicator) traceRemoved(array fastArray, index, packetId int) {
	if r.Connection.Driver.trace != nil {
		path := array.itemPath(array.item(index).ReplicationID)
		r.traceReceived(path, array.itemCmd.text(array.at(index)), trace.Text{Format: "removed"}, packetId)
	}
}

func (r *FObjectReplicator) receiveItem(array fastArray, id int32, payload *core.FBitReader, packetId int) {
	index, known := array.find(id)
	callback := hook.PostReplicatedChange
	if !known {
		if array.slice.Len() == object.MaxArrayLength {
			payload.SetError(fmt.Errorf("%s has more than %d items", array.Name, object.MaxArrayLength))
			return
		}
		index, callback = array.add(id), hook.PostReplicatedAdd
	}
	leaf := receivedLeaf{parent: array.FRepParentCmd, cmd: array.itemCmd, path: array.itemPath(id), isNew: !known}
	start := *payload
	targets := r.readLeaf(payload, leaf, array.at(index), packetId)
	leaf.isNew = false
	if payload.Err() != nil {
		return
	}
	if leaf.cmd.hasReferences {
		r.trackReferences(guidReference{
			leaf: leaf, bits: start.Sub(payload.Pos() - start.Pos()), targets: targets,
			locate:  array.locator(id, index),
			changed: func(at mem.Addr) { r.callItem(array, at, hook.PostReplicatedChange) },
		})
	}
	r.callItem(array, array.at(index), callback)
}

// callItem runs one of an item's callbacks. A scripted struct has no methods, so for it the callback is
// a function of the array's owner, named after both.
func (r *FObjectReplicator) callItem(array fastArray, at mem.Addr, callback *hook.Hook) {
	item := at.Value(array.itemProperty().Type)
	if d := r.Connection.Driver; d.trace != nil {
		d.trace(trace.Callback{Object: r.Object, Name: array.Name + "_" + callback.Name, Args: array.itemCmd.text(at)})
	}
	if added, ok := reflect.TypeAssert[addedItem](item.Addr()); ok && callback == hook.PostReplicatedAdd {
		added.PostReplicatedAdd(r.Object)
	}
	if changed, ok := reflect.TypeAssert[changedItem](item.Addr()); ok && callback == hook.PostReplicatedChange {
		changed.PostReplicatedChange(r.Object)
	}
	if removed, ok := reflect.TypeAssert[removedItem](item.Addr()); ok && callback == hook.PreReplicatedRemove {
		removed.PreReplicatedRemove(r.Object)
	}
	if fn := object.ItemOverride(r.Object, array.Property, callback); fn != nil {
		callScript(r.Object, fn, item)
	}
}
