package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/seam"
)

// FNetRefHandle names a replicated object: an actor, a component or any other. Zero is none. Here it has the same
// number as the object's NetGUID.
type FNetRefHandle uint32

// IsStatic reports whether the object is one that every machine has already.
func (h FNetRefHandle) IsStatic() bool { return ue.FNetworkGUID(h).IsStatic() }

// A replicationBridge stands between the game's objects and the numbers that the rest of Iris works on.
type replicationBridge struct {
	system *UReplicationSystem

	roots   []root // by index; 0 is never used
	indices map[*ue.UObject]objectIndex
	free    []objectIndex // for the next actors
	freed   []objectIndex // which join those after the filters have run
	awake   FNetBitArray  // the roots that are polled

	subobjects map[*ue.UObject]*replicatedObject
	listed     []seam.Subobject // kept for its buffer
	protocols  map[*ue.UClass]*FReplicationProtocol

	deltaClasses []*ue.UClass
	deltaObjects int // how many roots are delta-compressed
}

// A root is an actor's entry in the bridge. It is all that an actor costs until some client has it in scope.
type root struct {
	actor    *ue.AActor
	info     *ue.FNetworkObjectInfo // nil while the actor has stopped replicating
	object   *replicatedObject      // nil until its first poll
	nextPoll int                    // the frame in which it is due; 0 is at once
	polledAt int                    // the latest frame in which it was
	owner    connIndex
	current  bool // object is as of that frame, since somebody had it in scope
	delta    bool // it is delta-compressed
}

// A replicatedObject is an actor or a subobject, as all connections are to have it.
type replicatedObject struct {
	fragments []FReplicationFragment // one for each state of the protocol
	standing                         // a root's
	// subobjects are a root's, oldest first. One that its actor has stopped listing stays.
	subobjects []*replicatedObject

	handle   FNetRefHandle
	index    objectIndex // its root's
	object   *ue.UObject
	actor    *ue.AActor
	protocol *FReplicationProtocol
	source   seam.Source
	revision int             // of its conditions, when they were last read
	header   *seam.Quantized // its creation header, if it was destroyed while some client still lacked that

	listing seam.Subobject // a subobject's, as of the latest poll; its Object is nil if it was not listed
	serial  int            // a subobject's number among its root's; on the root, the highest so far
	end     endReason

	firstFragment [1]FReplicationFragment // spares most objects an allocation, and a cache miss
}

func (b *replicationBridge) init(s *UReplicationSystem) {
	*b = replicationBridge{
		system: s, roots: make([]root, 1), indices: map[*ue.UObject]objectIndex{},
		subobjects: map[*ue.UObject]*replicatedObject{}, protocols: map[*ue.UClass]*FReplicationProtocol{},
	}
}

// GetReplicatedRefHandle returns the handle of an actor that the server replicates, or of something inside one. For
// any other object it returns 0.
func (s *UReplicationSystem) GetReplicatedRefHandle(o ue.Object) FNetRefHandle {
	base := ue.Cast[ue.UObject](o)
	if s.bridge.indexOf(base) == 0 {
		return 0
	}
	return FNetRefHandle(s.driver.GuidCache.GetOrAssignNetGUID(base))
}

func (s *UReplicationSystem) indexOf(h FNetRefHandle) objectIndex {
	return s.bridge.indexOf(s.driver.GuidCache.ObjectLookup[ue.FNetworkGUID(h)].Object)
}

// indexOf returns the index of the actor that o is, or is inside, or 0.
func (b *replicationBridge) indexOf(o *ue.UObject) objectIndex {
	for ; o != nil; o = o.GetOuter() {
		if index := b.indices[o]; index != 0 {
			return index
		}
	}
	return 0
}

func (b *replicationBridge) allocateIndex() objectIndex {
	if last := len(b.free) - 1; last >= 0 {
		index := b.free[last]
		b.free = b.free[:last]
		return index
	}
	b.roots = append(b.roots, root{})
	return objectIndex(len(b.roots) - 1)
}

func (b *replicationBridge) recycleIndices() {
	b.free, b.freed = append(b.free, b.freed...), b.freed[:0]
}

// AddNetworkActor is for the engine. It begins an actor's replication, or resumes it.
func (s *UReplicationSystem) AddNetworkActor(actor *ue.AActor) {
	b := &s.bridge
	index, resumed := b.indices[&actor.UObject]
	if !resumed {
		index = b.allocateIndex()
		b.indices[&actor.UObject], b.roots[index] = index, root{actor: actor}
		s.scope.addObject(index, actor)
		b.setDelta(index, slices.ContainsFunc(b.deltaClasses, actor.IsA))
	}
	b.roots[index].info = s.driver.FindNetworkObjectInfo(actor)
	b.wake(index)
	if resumed {
		s.offer(index)
	}
}

// RemoveNetworkActor is for the engine. Clients keep their copies as they are, until the actor is destroyed.
func (s *UReplicationSystem) RemoveNetworkActor(actor *ue.AActor) {
	index := s.bridge.indices[&actor.UObject]
	s.bridge.roots[index].info = nil
	s.bridge.awake.Clear(index)
}

// offer has each writer see again whether it should be replicating a root, although its scope has not changed.
func (s *UReplicationSystem) offer(index objectIndex) {
	for w := range s.writers {
		w.offered = append(w.offered, index)
	}
}

func (b *replicationBridge) newObject(o *ue.UObject, index objectIndex) *replicatedObject {
	s := b.system
	r := &replicatedObject{
		handle: FNetRefHandle(s.driver.GuidCache.GetOrAssignNetGUID(o)), index: index, object: o,
		actor: b.roots[index].actor, protocol: b.protocolOf(o.GetClass()), source: s.engine.Source(o), revision: -1,
	}
	r.fragments = r.firstFragment[:0]
	for _, state := range r.protocol.ReplicationStateDescriptors {
		r.fragments = append(r.fragments, newFragment(state))
	}
	return r
}

// listSubobjects brings a root's subobjects into line with its registered lists.
func (b *replicationBridge) listSubobjects(root *replicatedObject) (changed bool) {
	b.listed = b.system.engine.Subobjects(b.listed[:0], root.object)
	root.subobjects = slices.DeleteFunc(root.subobjects, func(o *replicatedObject) bool { return o.end != notEnding })
	for _, o := range root.subobjects {
		changed = changed || o.listing.Object == nil || o.isConditional()
		o.listing = seam.Subobject{}
	}
	for _, listing := range b.listed {
		o := b.subobjects[listing.Object]
		if o == nil || o.end != notEnding {
			root.serial++
			o, changed = b.newSubobject(listing.Object, root.index), true
			o.serial, root.subobjects, b.subobjects[listing.Object] = root.serial, append(root.subobjects, o), o
		}
		o.listing = listing
	}
	return changed
}

// newSubobject begins a subobject's replication. One that was ended on its clients alone takes up where it left off.
func (b *replicationBridge) newSubobject(o *ue.UObject, index objectIndex) *replicatedObject {
	fresh := b.newObject(o, index)
	if old := b.subobjects[o]; old != nil {
		copy(fresh.fragments, old.fragments)
	}
	return fresh
}

// isConditional reports whether a subobject may be for some connections alone.
func (o *replicatedObject) isConditional() bool {
	return o.listing.Condition != ue.COND_None || o.listing.ComponentCondition != ue.COND_None
}

// ObjectDestroyed ends the clients' copies of an actor or a subobject.
func (b *replicationBridge) ObjectDestroyed(o *ue.UObject) {
	if index := b.indices[o]; index != 0 {
		b.endRoot(index)
	}
	b.EndSubobject(o, true)
	delete(b.subobjects, o)
	for _, inner := range o.Subobjects() {
		b.ObjectDestroyed(inner)
	}
}

// EndSubobject takes a subobject out of its root's batches.
func (b *replicationBridge) EndSubobject(subobject *ue.UObject, destroy bool) {
	if o := b.subobjects[subobject]; o != nil && o.end == notEnding && b.roots[o.index].actor == o.actor {
		o.end, o.listing = endTornOff, seam.Subobject{}
		if destroy {
			o.end = endDestroyed
		}
		b.system.touch(o.index)
	}
}

func (b *replicationBridge) endRoot(index objectIndex) {
	s, actor, o := b.system, b.roots[index].actor, b.roots[index].object
	s.queueLastAttachments(index)
	for w := range s.writers {
		delete(w.connection.SentTemporaries, actor)
		if info := w.infos.get(index); info != nil {
			w.beginEnding(info, endDestroyed)
		}
	}
	if o != nil {
		b.keepHeaders(o)
	}
	b.setDelta(index, false)
	s.scope.removeObject(index)
	b.awake.Clear(index)
	delete(b.indices, &actor.UObject)
	b.roots[index], b.freed = root{}, append(b.freed, index)
	if len(s.driver.ClientConnections) == 0 && len(b.freed) >= 1024 { // with no client, no frame will do it
		s.scope.update()
		b.recycleIndices()
	}
}

// keepHeaders quantizes the creation headers of a dying actor, if some client is still to be sent its last words.
func (b *replicationBridge) keepHeaders(root *replicatedObject) {
	needed := false
	for w := range b.system.writers {
		needed = needed || w.endingHandles[root.handle] > 0
	}
	for i := -1; needed && i < len(root.subobjects); i++ {
		o := root
		if i >= 0 {
			o = root.subobjects[i]
		}
		if o.end == notEnding {
			o.header = new(seam.Quantized)
			b.system.engine.QuantizeHeader(o.header, o.object)
		}
	}
}

// MapLeft changes the ends that are still to arrive, perhaps in the next map. A client drops the old map's own actors
// by itself, but nobody would ever destroy a torn-off or a temporary one there. The sleepers that travel are polled
// again, since their quantized state may name what has been left behind.
func (b *replicationBridge) MapLeft() {
	for index := range b.roots {
		b.wake(objectIndex(index))
	}
	for w := range b.system.writers {
		for _, info := range w.ending {
			if info.object.handle.IsStatic() {
				info.end, info.calls = endLeftScope, nil
			} else if info.object.actor.IsPendingKill() {
				info.end = endDestroyed
			}
		}
	}
}

// FlushDormancyForConnection is for the engine. The client has unloaded the actor's level, so it starts afresh.
func (s *UReplicationSystem) FlushDormancyForConnection(actor *ue.AActor, c *ue.UNetConnection) {
	id, index := s.GetConnectionId(c), s.bridge.indices[&actor.UObject]
	if id == 0 {
		return
	}
	w := &s.streams[id].writer
	if info := w.infos.get(index); info != nil {
		info.calls = nil
		w.beginEnding(info, endLeftScope)
	}
	w.offered = append(w.offered, index)
}
