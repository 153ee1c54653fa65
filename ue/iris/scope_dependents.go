package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// EDependentObjectSchedulingHint says where a dependent object goes in the order of sending.
type EDependentObjectSchedulingHint uint8

// The hints.
const (
	EDependentObjectSchedulingHint_Default EDependentObjectSchedulingHint = iota
	EDependentObjectSchedulingHint_ScheduleBeforeParent
	EDependentObjectSchedulingHint_ScheduleBeforeParentIfInitialState
)

// A dependent is a child that no dynamic filter can drop while its parent stays, and that is sent when its parent is.
type dependent struct {
	index objectIndex
	hint  EDependentObjectSchedulingHint
}

// A dependencyTable has no cycle. Few objects are in it, so the bit arrays spare most of them a look in the maps.
type dependencyTable struct {
	isParent, isChild FNetBitArray
	children          map[objectIndex][]dependent
	parents           map[objectIndex]indexList

	// An actor with bNetUseOwnerRelevancy is a dependent of its owner.
	followers map[objectIndex]follower
	seeking   indexList // the followers whose owner has yet to be found among the objects
}

type follower struct {
	owner *ue.AActor
	index objectIndex // the owner's, or 0
}

func (s *scoping) dependentsOf(i objectIndex) []dependent {
	if !s.dependencies.isParent.Get(i) {
		return nil
	}
	return s.dependencies.children[i]
}

// addDependent reports false, and does nothing, if the parent itself depends on the child.
func (s *scoping) addDependent(parent, child objectIndex, hint EDependentObjectSchedulingHint) bool {
	if s.dependsOn(parent, child) {
		return false
	}
	s.removeDependent(parent, child)
	d := &s.dependencies
	put(&d.children, parent, append(d.children[parent], dependent{child, hint}))
	put(&d.parents, child, d.parents[child].with(parent))
	d.isParent.Set(parent)
	d.isChild.Set(child)
	s.markStale(&s.stale, child)
	return true
}

func (s *scoping) dependsOn(child, ancestor objectIndex) bool {
	return child == ancestor || slices.ContainsFunc(s.dependencies.parents[child], func(parent objectIndex) bool {
		return s.dependsOn(parent, ancestor)
	})
}

func (s *scoping) removeDependent(parent, child objectIndex) {
	d := &s.dependencies
	if !slices.Contains(d.parents[child], parent) {
		return
	}
	d.children[parent] = slices.DeleteFunc(d.children[parent], func(c dependent) bool { return c.index == child })
	if len(d.children[parent]) == 0 {
		delete(d.children, parent)
		d.isParent.Clear(parent)
	}
	d.parents[child] = d.parents[child].without(parent)
	if len(d.parents[child]) == 0 {
		delete(d.parents, child)
		d.isChild.Clear(child)
	}
	s.markStale(&s.stale, child)
}

func (s *scoping) removeDependencies(i objectIndex) {
	d := &s.dependencies
	for _, child := range slices.Clone(d.children[i]) {
		s.removeDependent(i, child.index)
		if f := d.followers[child.index]; f.index == i {
			d.followers[child.index], d.seeking = follower{owner: f.owner}, d.seeking.with(child.index)
		}
	}
	for _, parent := range slices.Clone(d.parents[i]) {
		s.removeDependent(parent, i)
	}
	delete(d.followers, i)
	d.seeking = d.seeking.without(i)
}

// heldByParents returns those of the candidates, in word w, that have a parent in the connection's scope.
func (s *scoping) heldByParents(c *connectionScope, w int, candidates uint64) (held uint64) {
	for rest := candidates & s.dependencies.isChild.Word(w); rest != 0; rest &= rest - 1 {
		if s.parentInScope(c, lowestIn(w, rest)) != 0 {
			held |= rest & -rest
		}
	}
	return held
}

// parentInScope asks the filters, since the parent's word of the scope may be stale too.
func (s *scoping) parentInScope(c *connectionScope, child objectIndex) objectIndex {
	for _, parent := range s.dependencies.parents[child] {
		w, bit := int(parent/wordBits), uint64(1)<<(parent%wordBits)
		if s.permitted(c, w)&bit != 0 && (s.wanted(c, w)&bit != 0 || s.parentInScope(c, parent) != 0) {
			return parent
		}
	}
	return 0
}

// followOwner lets go of the owner that an object has been following, and looks for the one that it should.
func (s *scoping) followOwner(i objectIndex) {
	d, o := &s.dependencies, &s.objects[i]
	s.removeDependent(d.followers[i].index, i)
	delete(d.followers, i)
	d.seeking = d.seeking.without(i)
	if o.relevance == withOwner {
		put(&d.followers, i, follower{owner: o.actor.GetOwner()})
		d.seeking = d.seeking.with(i)
	}
}

func (s *scoping) followsItsOwner(i objectIndex) bool {
	return s.dependencies.followers[i].owner == s.objects[i].actor.GetOwner()
}

// findOwnersToFollow waits for the update, since an owner may start to replicate after what it owns. Until one is
// found, the follower goes by its own distance.
func (s *scoping) findOwnersToFollow() {
	d := &s.dependencies
	d.seeking = slices.DeleteFunc(d.seeking, func(i objectIndex) bool {
		owner := d.followers[i].owner
		parent := s.indexOfActor(owner)
		found := parent != 0 && s.addDependent(parent, i, EDependentObjectSchedulingHint_Default)
		if found {
			d.followers[i] = follower{owner, parent}
		}
		switch o := &s.objects[i]; {
		case found && o.filter == gridFilter:
			s.setFilter(i, s.filterFor(o).handle)
		case !found && o.filter == notRoutedFilter:
			s.setFilter(i, gridFilter)
		}
		return found
	})
}

// put stores in a map that may not have been made yet.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
