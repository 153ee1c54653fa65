package iris

import (
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
)

// Most batches are plain updates, and most connections that have an object need the very same one. So a poll that
// finds a change serializes it there and then. A writer that was up to date need only copy those bits: it touches
// neither the object nor its own info, which would cost more in fetching from memory than all the rest of its work.

// sharedUpdates are this frame's.
type sharedUpdates struct {
	has     FNetBitArray
	byIndex []sharedUpdate
	listed  []objectIndex // the bits of has
	bits    core.FBitWriter
	// anybody writes them. It owns nothing, and has acked nothing but the creation that info pretends to.
	anybody FReplicationWriter
	info    objectInfo
}

// A sharedUpdate is a root's batch for any connection but its owner's, if that was up to date before this frame.
type sharedUpdate struct {
	changeMask uint64
	from, size uint32 // where in bits the batch is
}

// A sharedRecord names its root by index, since finding the info costs more than writing the update.
type sharedRecord struct {
	index      objectIndex
	changeMask uint64
}

const (
	nobody connIndex = -1
	// maxSharedBits is half a packet, so a shared update is never a huge object.
	maxSharedBits = 4096
)

func (u *sharedUpdates) reset() {
	for _, index := range u.listed {
		u.has.Clear(index)
	}
	u.listed = u.listed[:0]
	u.bits.Reset()
}

// share serializes the values that a poll has just found changed, if they are all that its batches depend on. A trace
// wants each batch described, so it gets the long way, to the same bits.
func (s *UReplicationSystem) share(o *replicatedObject) {
	u, f := &s.shared, &o.fragments[0]
	plain := len(o.fragments) == 1 && o.serial == 0 && !o.delta && !o.tornOff
	if !plain || f.dirty == 0 || f.dirty&^f.allowed(o.relationTo(nobody)) != 0 || s.trace != nil {
		return
	}
	u.info.object, u.info.changeMask = o, f.dirty
	b := u.anybody.serializeBatch(&u.info, 0)
	if len(b.tokens) > 0 || b.body.Err() != nil || b.body.GetNumBits() > maxSharedBits {
		return
	}
	from := u.bits.GetNumBits()
	b.part.Reset() // it has no tokens
	b.writeTo(&u.bits)
	*at(&u.byIndex, int(o.index)) = sharedUpdate{f.dirty, uint32(from), uint32(u.bits.GetNumBits() - from)}
	u.has.Set(o.index)
	u.listed = append(u.listed, o.index)
}

// takeShared returns those of 64 dirty roots for which the shared update will do, and lists them as waiting.
func (w *FReplicationWriter) takeShared(word int, dirty uint64) uint64 {
	s := w.system
	taken := dirty & s.shared.has.Word(word) & w.upToDate.Word(word) &^ s.scope.ownedBy(w.id).Word(word)
	if taken != 0 {
		w.owesShared.setWord(word, taken)
		w.waiting = appendBits(w.waiting, word, taken)
	}
	return taken
}

// writeShared is where a server spends its frame: one copy of a few words, and one line of the record.
func (w *FReplicationWriter) writeShared(out *seam.Packet, index objectIndex) (full bool) {
	shared := &w.system.shared
	update := shared.byIndex[index]
	if !fits(out, int(update.size)) {
		return true
	}
	out.AppendRange(&shared.bits, int(update.from), int(update.size))
	w.record.shared = append(w.record.shared, sharedRecord{index, update.changeMask})
	w.owesShared.Clear(index)
	return false
}

// spellOutShared turns the shared updates in flight into ordinary changes. An info whose creation is unacked came
// after those packets, so the update was for an earlier holder of its index, which has ended with no more to say.
func (w *FReplicationWriter) spellOutShared() {
	for _, record := range w.records {
		for _, sent := range record.shared {
			if root := w.infos.get(sent.index); root != nil && root.state == created {
				record.changes = append(record.changes, changeRecord{root, sent.changeMask, 0})
			}
		}
		record.shared = record.shared[:0]
	}
}

// fallBehind takes a root off the short cut. A shared update that has not gone yet goes into its change mask after all.
func (w *FReplicationWriter) fallBehind(root *objectInfo) {
	w.upToDate.Clear(root.index)
	if w.owesShared.Get(root.index) {
		w.owesShared.Clear(root.index)
		root.changeMask |= w.system.shared.byIndex[root.index].changeMask
		root.waiting = true
	}
}
