package ue

import "slices"

// A Changelist says which leaves changed, in order of handle. It holds no values: whoever sends it reads
// the current ones. A changelist is never modified once made, so histories can share it.
type Changelist []Change

// A Change is one changed leaf. For a dynamic array it stands for the length too, and lists the changed
// leaves of its elements.
type Change struct {
	Handle   int
	Elements Changelist
}

// is reports whether the two are one and the same list, and not merely equal.
func (c Changelist) is(other Changelist) bool {
	return len(c) == len(other) && len(c) > 0 && &c[0] == &other[0]
}

func (c Changelist) equal(other Changelist) bool {
	return slices.EqualFunc(c, other, func(a, b Change) bool {
		return a.Handle == b.Handle && a.Elements.equal(b.Elements)
	})
}

// covers reports whether c has every leaf that other has. It usually does, and then merging need not
// allocate.
func (c Changelist) covers(other Changelist) bool {
	for _, change := range other {
		for len(c) > 0 && c[0].Handle < change.Handle {
			c = c[1:]
		}
		if len(c) == 0 || c[0].Handle != change.Handle || !c[0].Elements.covers(change.Elements) {
			return false
		}
	}
	return true
}

// MergeChangelists returns the leaves that are in either list. Merging is what lets a history have a
// fixed size and forget nothing: however often a leaf changes, it is one entry.
func MergeChangelists(a, b Changelist) Changelist {
	if b.covers(a) {
		return b
	}
	if a.covers(b) {
		return a
	}
	merged := make(Changelist, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].Handle < b[0].Handle:
			merged = append(merged, a[0])
			a = a[1:]
		case a[0].Handle > b[0].Handle:
			merged = append(merged, b[0])
			b = b[1:]
		default:
			merged = append(merged, Change{a[0].Handle, MergeChangelists(a[0].Elements, b[0].Elements)})
			a, b = a[1:], b[1:]
		}
	}
	merged = append(merged, a...) // one of the two has run out
	return append(merged, b...)
}

// A changelistPool remembers a class's latest few changelists. Objects of one class tend to change in the
// same few ways, so a comparison seldom has to allocate its result.
type changelistPool struct {
	scratch Changelist // empty, with the room of the last list built
	lists   [8]Changelist
	next    int // which of them to replace
}

// newChangelist returns an empty list to append to. It must be finished before the next is begun.
func (l *FRepLayout) newChangelist() Changelist { return l.recent.scratch }

// finishChangelist returns a lasting list with the same changes.
func (l *FRepLayout) finishChangelist(list Changelist) Changelist {
	p := &l.recent
	p.scratch = list[:0]
	if len(list) == 0 {
		return nil
	}
	for _, known := range p.lists {
		if known.equal(list) {
			return known
		}
	}
	list = slices.Clone(list)
	p.lists[p.next], p.next = list, (p.next+1)%len(p.lists)
	return list
}

// Paths names the leaves of a changelist, such as Ammo and Items[2].Count.
func (l *FRepLayout) Paths(changed Changelist) (paths []string) {
	for _, change := range changed {
		cmd := l.cmdOf(change.Handle)
		paths = l.appendPaths(paths, cmd, cmd.Name, change)
	}
	return paths
}

func (l *FRepLayout) appendPaths(paths []string, cmd *FRepLayoutCmd, path string, change Change) []string {
	if len(change.Elements) == 0 {
		return append(paths, path)
	}
	for _, inner := range change.Elements {
		index, leaf := l.elementCmd(cmd, inner.Handle)
		paths = l.appendPaths(paths, leaf, element{path, index}.path(leaf), inner)
	}
	return paths
}
