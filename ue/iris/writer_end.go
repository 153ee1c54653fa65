package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// An endReason says why an object's replication is over, and so what becomes of the client's copy.
type endReason uint8

const (
	notEnding    endReason = iota
	endDestroyed           // it is destroyed
	endLeftScope           // likewise, unless the client has it from its map
	endTornOff             // it is the client's own from now on
)

func (r endReason) String() string {
	return [...]string{"None", "Destroyed", "Relevancy", "TearOff"}[r]
}

// beginEnding takes a root out of the table. Its end is sent once the client has its last words.
func (w *FReplicationWriter) beginEnding(root *objectInfo, reason endReason) {
	w.fallBehind(root)
	if root.calls != nil || reason == endTornOff { // it may have one more batch, which must make up for any loss
		w.spellOutShared()
	}
	w.infos.set(root.object.index, nil)
	w.waitingIsStale = w.waitingIsStale || root.waiting
	if root.state == neverSent && (reason == endTornOff || !root.calls.holdsReliable()) {
		w.dropCalls(root)
		w.release(root)
		return
	}
	if reason == endTornOff && root.object.tornOff {
		w.takeBackInFlight(root) // no update can follow the one that gives the client authority
	}
	root.end, w.ending = reason, append(w.ending, root)
	w.endingHandles[root.object.handle]++
}

// takeNotices ends the placed actors that were destroyed while the client had no more of them than its map.
func (w *FReplicationWriter) takeNotices() {
	if len(w.connection.DestroyedStartupOrDormantActors) == 0 || !w.ready {
		return
	}
	covered := map[FNetRefHandle]bool{}
	for _, info := range w.ending {
		covered[info.object.handle] = info.end == endDestroyed && info.state == created && !info.endSent
	}
	for _, notice := range w.engine.TakeNotices() {
		if handle := FNetRefHandle(notice.GUID); !covered[handle] {
			info := w.newInfo(&replicatedObject{
				handle: handle, object: notice.Actor, actor: ue.Cast[ue.AActor](notice.Actor),
				header: &seam.Quantized{Tokens: notice.Tokens},
			})
			info.end, w.ending = endDestroyed, append(w.ending, info)
			w.endingHandles[handle]++
		}
	}
}

// writeEndings comes first in a frame, since an end frees the most.
func (w *FReplicationWriter) writeEndings(out *seam.Packet) (full bool) {
	for ; w.nextEnding < len(w.ending); w.nextEnding++ {
		root := w.ending[w.nextEnding]
		owesState := root.end == endTornOff && !root.oversized
		switch {
		case root.endSent || w.huge.root == root || w.followsAnotherEnd(w.nextEnding):
		case owesState && w.engine.Holds(root.object.object):
		case root.calls.hasUnsent() || owesState && w.hasChanges(root):
			full = w.writeRoot(out, root)
		case !root.calls.holdsReliable() && (!owesState || root.lastRecord <= w.lastSettled):
			full = w.writeEnd(out, root)
		}
		if full {
			return true
		}
	}
	return false
}

// followsAnotherEnd reports whether an earlier time in scope of the same object is still to be ended.
func (w *FReplicationWriter) followsAnotherEnd(place int) bool {
	handle := w.ending[place].object.handle
	return w.endingHandles[handle] > 1 &&
		slices.ContainsFunc(w.ending[:place], func(earlier *objectInfo) bool { return earlier.object.handle == handle })
}

func (w *FReplicationWriter) writeEnd(out *seam.Packet, root *objectInfo) (full bool) {
	b, o := w.beginBatch(root), root.object
	if o.header != nil && o.handle.IsStatic() && root.end == endDestroyed {
		b.tokens = append(b.tokens, o.header.Tokens...)
	}
	b.serializeEnd(&b.body.FArchive, root)
	b.note(trace.Item{Kind: trace.ItemClose, Object: o.object, Value: trace.Text{Format: root.end.String()}})
	return w.send(out, b)
}

// ended forgets an object whose end the client has acked. sweepEnded must follow.
func (w *FReplicationWriter) ended(info *objectInfo) {
	w.uncount(info.object.handle)
	if info.root == nil {
		w.reader.forget(info.object.handle)
	}
	info.object = nil
}

func (w *FReplicationWriter) uncount(handle FNetRefHandle) {
	w.endingHandles[handle]--
	if w.endingHandles[handle] == 0 {
		delete(w.endingHandles, handle)
	}
}

// sweepEnded takes the ended infos out of a list.
func (w *FReplicationWriter) sweepEnded(list *[]*objectInfo) {
	*list = slices.DeleteFunc(*list, func(info *objectInfo) bool {
		over := info.object == nil
		if over {
			w.release(info)
		}
		return over
	})
}

// release keeps an info for reuse, with those of its subobjects. No record may still name them.
func (w *FReplicationWriter) release(info *objectInfo) {
	for _, subobject := range info.subobjects {
		if subobject.end != notEnding {
			w.uncount(subobject.object.handle)
		}
		w.release(subobject)
	}
	*info = objectInfo{}
	w.spare = append(w.spare, info)
}
