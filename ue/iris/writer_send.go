package iris

import (
	"slices"

	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// beginWrite starts a frame's packets.
func (w *FReplicationWriter) beginWrite() {
	if !w.isScheduled {
		w.schedule()
	}
	w.isScheduled, w.nextScheduled, w.nextEnding, w.huge.partsThisFrame = false, 0, 0, 0
}

// schedule puts what is waiting in order.
func (w *FReplicationWriter) schedule() {
	w.scheduled, w.isScheduled = w.scheduled[:0], true
	if !w.ready {
		return
	}
	if w.waitingIsStale {
		w.sweepWaiting()
	}
	slices.Sort(w.waiting)
	w.waiting = slices.Compact(w.waiting)
	if !w.isServer {
		for _, index := range w.waiting {
			w.scheduled = append(w.scheduled, scheduled{index: index, priority: 1})
		}
		return
	}
	w.scheduled = w.system.scope.prioritize(w.id, w.waiting)
}

// write fills one packet: ends first, and then batches in order of priority. A huge object is sure of one part a
// frame, and has whatever room the others leave.
func (w *FReplicationWriter) write(out *seam.Packet) (more bool) {
	if !w.ready {
		return false
	}
	w.beginRecord()
	more = w.writeEndings(out) || w.writeHugeParts(out, 1) || w.writeObjects(out) || w.writeHugeParts(out, maxParts)
	if out.GetNumBits() > 0 {
		w.keepRecord()
	}
	return more
}

func (w *FReplicationWriter) writeObjects(out *seam.Packet) (full bool) {
	for ; w.nextScheduled < len(w.scheduled); w.nextScheduled++ {
		if index := w.scheduled[w.nextScheduled].index; w.owesShared.Get(index) {
			full = w.writeShared(out, index)
		} else if root := w.infos.get(index); root != nil && !w.isHeld(root) {
			full = w.writeRoot(out, root)
		}
		if full {
			return true
		}
	}
	return false
}

// isHeld reports whether a root must wait, whatever its priority.
func (w *FReplicationWriter) isHeld(root *objectInfo) bool {
	gate := trace.GateClientTravelling
	switch {
	case w.huge.root == root:
		gate = trace.GateHugeObject
	case w.awaitsEnd(root):
		gate = trace.GateEnding
	case !w.engine.Holds(root.object.object):
		return false
	}
	w.traceGate(root.object.actor, gate)
	return true
}

// writeRoot writes all that a root has to say. That is one batch, unless it has a great many calls.
func (w *FReplicationWriter) writeRoot(out *seam.Packet, root *objectInfo) (full bool) {
	if root.wantsHuge && w.huge.root != nil {
		w.traceGate(root.object.actor, trace.GateHugeObject)
		return false
	}
	for w.hasNews(root) {
		full = w.send(out, w.serializeBatch(root, out.MaxRoom))
		if full || w.huge.root == root || root.wantsHuge {
			return full
		}
	}
	root.waiting = false
	if w.isServer && root.state == created && root.end == notEnding && !root.oversized && !root.wantsHuge {
		w.upToDate.Set(root.index)
	}
	return false
}

func (w *FReplicationWriter) hasNews(root *objectInfo) bool {
	if root.oversized {
		return root.state == created && root.calls.hasUnsent()
	}
	return w.hasChanges(root) || root.calls.hasUnsent()
}

// send adds a batch to the packet if it fits. If no packet could hold it, it becomes a huge object.
func (w *FReplicationWriter) send(out *seam.Packet, b *batch) (full bool) {
	w.wrap(b, true)
	switch size := b.bits.GetNumBits(); {
	case size > out.MaxRoom || b.body.Err() != nil:
		w.beginHugeObject(b)
	case !fits(out, size):
		return true
	default:
		out.Append(&b.bits)
		out.Items, out.HoldsCall = append(out.Items, b.items...), out.HoldsCall || b.holdsCall
		w.commit(b, w.record)
	}
	return false
}

func fits(out *seam.Packet, bits int) bool {
	return out.GetNumBits() <= out.Budget && out.GetNumBits()+bits <= out.Room
}

// endWrite keeps what is still waiting. Whatever the bandwidth did not reach keeps its priority too.
func (w *FReplicationWriter) endWrite() {
	unsent := w.scheduled[w.nextScheduled:]
	if w.isServer && w.ready {
		if len(unsent) > 0 {
			w.engine.NoteSaturated()
		}
		w.system.scope.carryOver(w.id, unsent)
	}
	w.sweepWaiting()
	for _, root := range w.temporaries {
		w.connection.SentTemporaries[root.object.actor] = true
		w.beginEnding(root, endTornOff)
	}
	w.temporaries = w.temporaries[:0]
}

func (w *FReplicationWriter) sweepWaiting() {
	w.waiting = slices.DeleteFunc(w.waiting, func(index objectIndex) bool {
		if w.owesShared.Get(index) {
			w.fallBehind(w.infos.get(index))
		}
		if w.upToDate.Get(index) {
			return true
		}
		root := w.infos.get(index)
		return root == nil || !root.waiting
	})
	w.waitingIsStale = false
}
