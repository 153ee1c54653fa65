package why

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// This file finds what there is to explain: where two copies of a property differ.

// A pair is one leaf, as the server has it and as the client does.
type pair struct {
	journal.Leaf              // the server's; its Value is journal.Removed for an item that only the client has
	theirs       journal.Leaf // has no Path if the client's array has no such element
}

func (p pair) isMissing() bool { return p.theirs.Path == "" }

// leaves returns the leaves of a copy that the subject's path names. A path into a leaf, such as a member of a
// NetSerialize struct, names that leaf.
func (q *inquiry) leaves(o *object.UObject) []journal.Leaf {
	return slices.DeleteFunc(journal.Leaves(o, q.Property), func(leaf journal.Leaf) bool {
		isInside := leaf.Property.Kind == object.KindStruct && journal.Within(q.Path, leaf.Path)
		return !isInside && !journal.Within(leaf.Path, q.Path)
	})
}

// differences returns the leaves that the client has otherwise than the server.
func (q *inquiry) differences() (pairs []pair) {
	twin := q.twin()
	if twin == nil || !twin.IsA(q.Object.GetClass()) {
		return nil
	}
	theirs, unpaired := q.leaves(twin), map[string]journal.Leaf{}
	for _, leaf := range theirs {
		unpaired[leaf.Path] = leaf
	}
	for _, leaf := range q.leaves(q.Object) {
		if p := (pair{leaf, unpaired[leaf.Path]}); q.differs(p) {
			pairs = append(pairs, p)
		}
		delete(unpaired, leaf.Path)
	}
	for _, leaf := range theirs { // a fast array has no length to show that an item has gone
		if _, extra := unpaired[leaf.Path]; extra && journal.IsFastArray(q.Property) {
			gone := journal.Leaf{Path: leaf.Path, Property: leaf.Property, Value: trace.Text{Format: journal.Removed}}
			pairs = append(pairs, pair{gone, leaf})
		}
	}
	return pairs
}

func (q *inquiry) differs(p pair) bool {
	if p.isMissing() || !q.isSameNow(p.Value, p.theirs.Value) {
		return true
	}
	isAbridged := p.Property.Kind == object.KindStruct && strings.Contains(p.Value.Format, "…")
	return isAbridged && len(q.differingParts(p)) > 0
}

// isSameNow compares what two copies hold. An object that one has and the other has lost is a difference.
func (q *inquiry) isSameNow(a, b trace.Text) bool {
	return a.Format == b.Format && slices.EqualFunc(a.Objects, b.Objects, func(x, y trace.Object) bool {
		return q.j.Original(journal.Base(x)) == q.j.Original(journal.Base(y))
	})
}

// stillReads reports whether a value from an event is what a leaf of the same machine holds now.
func (q *inquiry) stillReads(then, now trace.Text) bool {
	if len(then.Objects) == 0 {
		return then.Format == now.Format
	}
	return q.j.Identity(then) == q.j.Identity(now)
}

// differingParts looks inside a leaf that travels whole.
func (q *inquiry) differingParts(p pair) (parts []pair) {
	if p.isMissing() || p.Value.Format == journal.Removed {
		return nil
	}
	theirs := map[string]journal.Leaf{}
	for _, part := range p.theirs.Parts() {
		theirs[part.Path] = part
	}
	for _, part := range p.Parts() {
		if other := theirs[part.Path]; other.Path == "" || !q.isSameNow(part.Value, other.Value) {
			parts = append(parts, pair{part, other})
		}
	}
	return parts
}

// current cites the subject's value in one copy.
func (q *inquiry) current(claim Claim, o *object.UObject) detail {
	const longest = 60
	c := Citation{Claim: claim, Machine: q.j.Facts(journal.ActorOf(o)).Machine, Object: o, Path: q.Path}
	if strings.EqualFold(q.Path, q.Property.Name) {
		value := journal.Value(o, q.Property)
		c.Value = journal.Shape(value)
		return cite(c, text.ClipList(q.spell(value), longest))
	}
	var parts []string
	for _, leaf := range q.leaves(o) {
		parts = append(parts, q.spell(leaf.Value))
	}
	switch len(parts) {
	case 0:
		return cite(c, "no such element")
	case 1:
		return cite(c, text.Clip(parts[0], longest))
	}
	return cite(c, text.Clip("{"+strings.Join(parts, ", ")+"}", longest))
}
