package ue

import (
	"fmt"
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// A fast array is a field, and is sent as its difference from what the connection has.
//
//	| array key | base key | deleted count | changed count | deleted id ... | changed id, item ... |
//	     32          32            32              32              32              32

// A fastArrayState is what one connection has of one fast array.
type fastArrayState struct {
	arrayKey int32           // the ArrayReplicationKey when it was last sent
	items    map[int32]int32 // the ReplicationKey of each ReplicationID that the client may have
	current  bool            // items describes the array as of arrayKey, so an unchanged key means no work

	highestSent int32 // no item with a higher id has ever left for the client

	written []int32         // the ids in the update being written
	unacked []fastArraySend // oldest first
	racing  []int32         // ids sent while a reliable update was unacked

	withheld fastArrayVersion // the latest that the trace has reported as kept back by a condition
}

// A fastArrayVersion tells one state of an array from another. Items from a constructor may never have been marked.
type fastArrayVersion struct {
	key      int32
	hasItems bool
}

type fastArraySend struct {
	packets FPacketIdRange
	ids     []int32
}

// unknownKey stands for an item that the client may have in any version, or not at all. It matches no
// real key, so the item is sent again if it still exists, and deleted again if not.
const unknownKey = -1

func (s *fastArrayState) doubt(ids []int32) {
	for _, id := range ids {
		s.items[id] = unknownKey
		s.current = false
	}
}

func (s *fastArrayState) recordSend(send sendRecord) {
	if s.written == nil {
		return
	}
	if send.packets == noPackets {
		s.recordRefusal()
		return
	}
	s.highestSent = max(s.highestSent, slices.Max(s.written))
	if !send.reliable {
		s.unacked = append(s.unacked, fastArraySend{send.packets, s.written})
		if send.mayRace {
			s.racing = append(s.racing, s.written...)
		}
	}
	s.written = nil
}

// recordRefusal takes back an update that was too big. An item that the client cannot have is forgotten, since
// the ids to delete them all might be too big as well.
func (s *fastArrayState) recordRefusal() {
	s.doubt(s.written)
	for _, id := range s.written {
		if id > s.highestSent {
			delete(s.items, id)
		}
	}
	s.written = nil
}

func (s *fastArrayState) receivedNak(packetId int) (affected bool) {
	for _, send := range s.unacked {
		if send.packets.InRange(packetId) {
			s.doubt(send.ids)
			affected = true
		}
	}
	return affected
}

func (s *fastArrayState) refresh(racing, unacked bool) {
	if racing {
		s.doubt(s.racing)
	}
	s.racing = nil
	for i := 0; unacked && i < len(s.unacked); i++ {
		s.doubt(s.unacked[i].ids)
	}
}

func (s *fastArrayState) isUpToDate(ackedPacketId int) bool {
	last := len(s.unacked) - 1
	settled := last < 0 || s.unacked[last].packets.Last <= ackedPacketId
	return settled && (s.current || s.items == nil) && len(s.racing) == 0
}

// A fastArray is one object's fast array, in place.
type fastArray struct {
	*FRepParentCmd
	serializer *FFastArraySerializer
	slice      mem.Addr
	itemCmd    *FRepLayoutCmd
	positions  map[int32]int // by id, while a client applies a long difference; otherwise nil
}

func (p *FRepParentCmd) fastArrayIn(o *UObject) fastArray {
	at := mem.Of(o).Add(p.offset)
	items := p.fastArray.parts[0]
	return fastArray{p, mem.As[FFastArraySerializer](at), at.Add(items.Offset), items.parts[0], nil}
}

func (a fastArray) itemProperty() *UProperty { return a.itemCmd.Property }

func (a fastArray) at(i int) mem.Addr { return a.slice.Index(i, a.itemCmd.size) }

func (a fastArray) item(i int) *FFastArraySerializerItem {
	return mem.As[FFastArraySerializerItem](a.at(i))
}

// diff compares ids and keys, never contents, with what the connection has, and brings that up to date.
// It returns the positions of the items to send, and the ids to delete.
func (s *fastArrayState) diff(array fastArray) (changed []int, deleted []int32) {
	old := s.items
	s.items = make(map[int32]int32, array.slice.Len())
	for i := range array.slice.Len() {
		item := array.item(i)
		_, copied := s.items[item.ReplicationID]
		if copied || item.ReplicationID == 0 {
			item.ReplicationID = 0 // a new item, or a copy of another: it needs an identity of its own
			array.serializer.MarkItemDirty(item)
		}
		key, sent := old[item.ReplicationID]
		if !sent || key != item.ReplicationKey {
			changed = append(changed, i)
		}
		s.items[item.ReplicationID] = item.ReplicationKey
		delete(old, item.ReplicationID)
	}
	s.arrayKey = array.serializer.ArrayReplicationKey
	s.current = true
	return changed, slices.Sorted(maps.Keys(old))
}

// writeFastArray adds the object's i-th fast array to its content block, if the connection is behind.
func (r *FObjectReplicator) writeFastArray(body *FOutBunch, i int) {
	state, array := &r.fastArrays[i], r.RepLayout.fastArrays[i].fastArrayIn(r.Object)
	state.unacked = slices.DeleteFunc(state.unacked, func(send fastArraySend) bool {
		return send.packets.Last <= r.Connection.OutAckPacketId
	})
	if state.current && state.arrayKey == array.serializer.ArrayReplicationKey {
		return
	}
	if !r.allows(array.FRepParentCmd) {
		r.traceWithheld(state, array)
		return
	}
	r.traceReleased(state, array)
	baseKey := state.arrayKey
	changed, deleted := state.diff(array)
	if len(changed)+len(deleted) == 0 {
		return
	}
	for _, index := range changed {
		state.written = append(state.written, array.item(index).ReplicationID)
	}
	state.written = append(state.written, deleted...)

	header := fastArrayHeader{state.arrayKey, baseKey, int32(len(deleted)), int32(len(changed))}
	write := func(out *FOutBunch) { array.writeDifference(out, header, changed, deleted) }
	payload := r.Connection.newBunch()
	payload.references.subject = r.Object
	oversized := r.writeIfOversized(write)
	if oversized != nil {
		r.noteOversized(oversized, array.FRepParentCmd)
		payload.absorb(oversized)
	} else {
		array.writeDifference(payload, header, changed, deleted)
	}
	r.Connection.Driver.writeField(body, r.Object.GetClass(), array.fieldIndex, payload)
}

func (a fastArray) writeDifference(out *FOutBunch, header fastArrayHeader, changed []int, deleted []int32) {
	header.serialize(&out.FArchive)
	for _, id := range deleted {
		out.SerializeInt32("deleted id", &id)
		a.noteDeleted(out, out.references.subject, id)
	}
	for _, index := range changed {
		start := out.GetNumBits()
		out.SerializeInt32("changed id", &a.item(index).ReplicationID)
		a.itemCmd.serialize(&out.FArchive, "item", a.at(index))
		a.noteChanged(out, out.references.subject, index, start)
	}
}

// traceWithheld reports a change that a condition keeps back: once, as it would an ordinary property's.
func (r *FObjectReplicator) traceWithheld(state *fastArrayState, array fastArray) {
	now := fastArrayVersion{array.serializer.ArrayReplicationKey, array.slice.Len() > 0}
	if now != state.withheld {
		state.withheld = now
		r.traceFiltered(array.FRepParentCmd)
	}
}

// traceReleased reports the end of that.
func (r *FObjectReplicator) traceReleased(state *fastArrayState, array fastArray) {
	if state.withheld != (fastArrayVersion{}) {
		state.withheld = fastArrayVersion{}
		r.traceMarked([]string{array.Name}, trace.ResendCondition, 0)
	}
}

func (a fastArray) itemPath(id int32) string { return fmt.Sprintf("%s[id %d]", a.Name, id) }

type fastArrayHeader struct{ arrayKey, baseKey, deleted, changed int32 }

func (h *fastArrayHeader) serialize(ar *core.FArchive) {
	ar.SerializeInt32("ArrayReplicationKey", &h.arrayKey)
	ar.SerializeInt32("BaseReplicationKey", &h.baseKey)
	ar.SerializeInt32("NumDeletes", &h.deleted)
	ar.SerializeInt32("NumChanged", &h.changed)
}

func (a fastArray) noteDeleted(payload *FOutBunch, o *UObject, id int32) {
	if payload.Labels != nil {
		payload.note(trace.Item{
			Kind: trace.ItemProperty, Object: o, Name: a.itemPath(id), Value: trace.Text{Format: "removed"}, Bits: 32,
		})
	}
}

func (a fastArray) noteChanged(payload *FOutBunch, o *UObject, index, start int) {
	if payload.Labels != nil {
		payload.note(trace.Item{
			Kind: trace.ItemProperty, Object: o, Name: a.itemPath(a.item(index).ReplicationID),
			Value: a.itemCmd.text(a.at(index)), Bits: payload.GetNumBits() - start,
		})
	}
}
