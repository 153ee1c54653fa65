package ue

import (
	"strings"

	"github.com/replbook/replbook/ue/trace"
)

// An update that is too big is refused, and tried again at every turn until the game makes it smaller. Naming each
// of its bits for the trace, each time, would cost far more than writing them. So after a refusal a part is first
// written without labels, and if it is too big by itself, those bits stand for it.

// oversizedUpdate is a replicator's record of a refusal, from then until one of its updates is sent.
type oversizedUpdate struct {
	// bits is changed, as it was written when the shared history ended at historyEnd. It is nil if that fitted.
	bits       *FOutBunch
	changed    Changelist
	historyEnd int
}

// oversizedProperties returns the bits of a changelist that is sure to be refused again, and otherwise nil.
func (r *FObjectReplicator) oversizedProperties(changed Changelist) *FOutBunch {
	known, historyEnd := r.refused, r.changelistMgr.State.HistoryEnd
	if known == nil {
		return nil
	}
	if !known.changed.is(changed) || known.historyEnd != historyEnd {
		known.changed, known.historyEnd = changed, historyEnd
		known.bits = r.writeIfOversized(func(out *FOutBunch) { r.sendProperties(out, changed) })
		for i, change := range changed {
			parent := r.RepLayout.parentOf(change)
			if known.bits != nil && (i == 0 || parent.Property != r.RepLayout.parentOf(changed[i-1]).Property) {
				r.noteOversized(known.bits, parent)
			}
		}
	}
	return known.bits
}

// writeIfOversized returns what write writes, without labels, if that follows a refusal and is too big again.
func (r *FObjectReplicator) writeIfOversized(write func(out *FOutBunch)) *FOutBunch {
	if r.refused == nil {
		return nil
	}
	out := new(FOutBunch)
	out.references = referenceWriter{UPackageMapClient: r.Connection.PackageMap, subject: r.Object}
	out.PackageMap = &out.references
	write(out)
	if !out.isTooBig() {
		return nil
	}
	return out
}

func (r *FObjectReplicator) noteOversized(out *FOutBunch, parent *FRepParentCmd) {
	if p := parent.Property; r.Connection.Driver.trace != nil {
		item := trace.Item{
			Kind: trace.ItemProperty, Object: r.Object, Name: p.Name, Value: textOf(p, p.ValueIn(r.Object)),
		}
		out.trace.Items = append(out.trace.Items, item)
	}
}

// firstOfEachProperty shortens what a refused bunch is said to carry, since a listener may keep every refusal. The
// first leaf of a property stands for the bits of them all.
func firstOfEachProperty(items []trace.Item) (firsts []trace.Item) {
	property := func(item trace.Item) string {
		name, _, _ := strings.Cut(item.Name, "[")
		return name
	}
	for _, item := range items {
		last := len(firsts) - 1
		if last >= 0 && item.Kind == trace.ItemProperty && firsts[last].Object == item.Object &&
			property(firsts[last]) == property(item) {
			firsts[last].Bits += item.Bits
		} else {
			firsts = append(firsts, item)
		}
	}
	return firsts
}
