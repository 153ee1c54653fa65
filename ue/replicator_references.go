package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
)

// A guidReference remembers a received value that names other objects. The server sends a reference
// once, whether or not its object has arrived. So the client keeps the bits, and reads them again
// whenever one of those objects comes or goes.
type guidReference struct {
	leaf    receivedLeaf
	locate  func() (mem.Addr, bool) // where the value is now; false if its array element has gone
	bits    core.FBitReader
	targets []loadedGUID // as they stood when the bits were last read
	// changed, if set, follows a second reading. It is how a fast array's item hears of one.
	changed func(at mem.Addr)
}

// fewEntries is the longest list that is searched from end to end, in preference to keeping a map of it.
const fewEntries = 16

// trackReferences replaces what is remembered for one leaf, which has just been read from bits.
func (r *FObjectReplicator) trackReferences(ref guidReference) {
	r.forgetReferences(ref.leaf.path)
	if len(ref.targets) == 0 {
		return
	}
	ref.bits, ref.targets = ref.bits.Clone(), slices.Clone(ref.targets)
	r.references = append(r.references, ref)
	if r.referenceAt != nil {
		r.referenceAt[ref.leaf.path] = len(r.references) - 1
	}
	if len(r.references) > fewEntries+2*len(r.referenceAt) {
		r.dropLostReferences()
	}
	if all := &r.Connection.Driver.referencers; !r.listed {
		r.listed, all.replicators = true, append(all.replicators, r)
	}
}

func (r *FObjectReplicator) forgetReferences(path string) {
	if r.referenceAt == nil {
		r.references = slices.DeleteFunc(r.references, func(ref guidReference) bool { return ref.leaf.path == path })
	} else if at, ok := r.referenceAt[path]; ok {
		r.references[at].targets = nil
		delete(r.referenceAt, path)
	}
}

// dropLostReferences sweeps out the references that have been replaced, or whose array elements no longer exist.
func (r *FObjectReplicator) dropLostReferences() {
	r.references = slices.DeleteFunc(r.references, func(ref guidReference) bool {
		_, exists := ref.locate()
		return !exists || len(ref.targets) == 0
	})
	r.referenceAt = nil
	if len(r.references) > fewEntries {
		r.referenceAt = make(map[string]int, len(r.references))
		for at, ref := range r.references {
			r.referenceAt[ref.leaf.path] = at
		}
	}
}

// referencers lists what on a client is waiting for, or pointing at, an object.
type referencers struct {
	replicators []*FObjectReplicator
	delaying    []*UActorChannel
	revision    int // of the NetGUID cache, when they were last looked at
}

// UpdateUnmappedObjects runs on a client after each frame's packets. If any object has come or gone,
// it brings references up to date, and runs the calls that were waiting.
func (d *UNetDriver) UpdateUnmappedObjects() {
	all := &d.referencers
	if all.revision != d.GuidCache.revision {
		all.revision = d.GuidCache.revision
		all.replicators = slices.DeleteFunc(all.replicators, func(r *FObjectReplicator) bool {
			// A torn-off actor's properties are this machine's own.
			r.listed = len(r.references) > 0 && !r.Object.IsPendingKill() && !r.channel.Actor.HasAuthority()
			return !r.listed
		})
		for _, replicator := range all.replicators {
			replicator.UpdateUnmappedObjects()
		}
	}
	for _, channel := range all.delaying {
		channel.runDelayedCalls(false)
	}
	all.delaying = slices.DeleteFunc(all.delaying, func(ch *UActorChannel) bool { return len(ch.delayedCalls) == 0 })
	d.GuidCache.CleanReferences()
}

// UpdateUnmappedObjects reads again each value whose objects have changed. An object's arrival counts
// as an update, with its OnRep. Its departure is silent, as it is when Unreal's garbage collector
// clears a pointer.
func (r *FObjectReplicator) UpdateUnmappedObjects() {
	cache := r.Connection.Driver.GuidCache
	for i := range r.references {
		ref := &r.references[i]
		arrived, left := cache.changesTo(ref.targets)
		if !arrived && !left || r.Object.IsPendingKill() {
			continue
		}
		if arrived {
			r.beginReceiving()
		}
		at, exists := ref.locate()
		if !exists {
			continue
		}
		if arrived {
			r.RepLayout.queueRepNotify(r, ref.leaf.parent)
		}
		bits := ref.bits // reading uses a reader up, so read a copy
		ref.targets = slices.Clone(r.readLeaf(&bits, ref.leaf, at, lateReading))
		if arrived && ref.changed != nil {
			ref.changed(at)
		}
	}
	r.PostReceivedBunch()
}
