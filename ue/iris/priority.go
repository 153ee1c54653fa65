package iris

import (
	"cmp"
	"math"
	"slices"
)

const (
	// sendThreshold is the priority below which an object is not considered, however much room there is.
	sendThreshold = 1
	// viewTargetPriority puts a connection's controller, and what it looks through, before all else.
	viewTargetPriority = 1e7
)

// A scheduled is an object that has something to send to a connection, and the priority that it has built up.
type scheduled struct {
	index    objectIndex
	priority float32
	initial  bool // it has not been sent since it came into scope; known only where that matters
}

// A schedule is one connection's order of sending. Separate connections share nothing that it writes.
type schedule struct {
	// carried holds what was not sent in an earlier frame. An object that is not here starts from 0.
	carried map[objectIndex]scheduled
	list    []scheduled
	batches []FNetObjectPrioritizationParams // one for each prioritizer
}

// prioritize returns the objects to send now, first to last, out of those that have something to send. The writer
// hands back what it has no room for, and the rest start again from 0.
func (s *scoping) prioritize(id connIndex, waiting []objectIndex) []scheduled {
	c := s.connections[id]
	list := s.priorities(c, waiting)
	s.tracePriorities(c, list)
	c.schedule.accumulate(list)
	s.raiseDependents(list)
	if !isReadyToSend(list) {
		list = s.holdBack(c, list)
		slices.SortFunc(list, byPriority)
	}
	c.schedule.list = list
	return list
}

// isReadyToSend spares the sort for a list that is in order already, with nothing to hold back.
func isReadyToSend(list []scheduled) bool {
	least := float32(sendThreshold)
	for i := len(list) - 1; i >= 0; i-- {
		if list[i].priority < least {
			return false
		}
		least = list[i].priority
	}
	return true
}

func byPriority(a, b scheduled) int {
	if a.priority == b.priority {
		return cmp.Compare(a.index, b.index)
	}
	return cmp.Compare(b.priority, a.priority)
}

// priorities returns this frame's priority for each waiting object. Each prioritizer is asked once, for all of its own.
func (s *scoping) priorities(c *connectionScope, waiting []objectIndex) []scheduled {
	list := slices.Grow(c.schedule.list[:0], len(waiting))[:len(waiting)]
	c.schedule.list = list
	for place, i := range waiting {
		o := &s.objects[i]
		list[place] = scheduled{index: i, priority: o.staticPriority}
		switch {
		case o.actor == c.view.InViewer || o.actor == c.view.ViewTarget:
			list[place].priority = viewTargetPriority
		case o.prioritizer != InvalidNetObjectPrioritizerHandle:
			at(&c.schedule.batches, int(o.prioritizer)-1).add(i, place)
		}
	}
	for p := range c.schedule.batches {
		c.schedule.batches[p].run(s, c, s.prioritizers.all[p])
	}
	return list
}

// accumulate adds what each object has carried over from earlier frames.
func (q *schedule) accumulate(list []scheduled) {
	if len(q.carried) == 0 {
		return
	}
	for place := range list {
		claim := &list[place]
		if earlier, found := q.carried[claim.index]; found {
			claim.priority, claim.initial = claim.priority+earlier.priority, earlier.initial
			delete(q.carried, claim.index)
		}
	}
}

// holdBack leaves out what is below the threshold. That keeps its priority, and so gets its turn in the end.
func (s *scoping) holdBack(c *connectionScope, list []scheduled) []scheduled {
	return slices.DeleteFunc(list, func(claim scheduled) bool {
		held := claim.priority < sendThreshold
		if held {
			put(&c.schedule.carried, claim.index, claim)
			s.traceHeldBack(c, claim)
		}
		return held
	})
}

// carryOver keeps the priorities of the end of a connection's list, for which there was no room.
func (s *scoping) carryOver(id connIndex, unsent []scheduled) {
	c := s.connections[id]
	for _, claim := range unsent {
		put(&c.schedule.carried, claim.index, claim)
	}
	s.traceNoRoom(c, unsent)
}

// giveHeadStart lets an object that has just come into scope be sent at once, however low its priority.
func (s *scoping) giveHeadStart(c *connectionScope, i objectIndex) {
	o := &s.objects[i]
	mayWait := o.prioritizer != InvalidNetObjectPrioritizerHandle || o.staticPriority < sendThreshold
	if mayWait || s.dependencies.isChild.Get(i) {
		put(&c.schedule.carried, i, scheduled{index: i, priority: sendThreshold, initial: true})
	}
}

// raiseDependents has children sent along with their parents. The list is still in order of index.
func (s *scoping) raiseDependents(list []scheduled) {
	if len(s.dependencies.children) == 0 {
		return
	}
	for place := range list {
		if list[place].priority >= sendThreshold {
			s.raiseDependentsOf(list, list[place])
		}
	}
}

func (s *scoping) raiseDependentsOf(list []scheduled, parent scheduled) {
	for _, d := range s.dependentsOf(parent.index) {
		place, waits := slices.BinarySearchFunc(list, d.index, func(claim scheduled, i objectIndex) int {
			return cmp.Compare(claim.index, i)
		})
		if !waits {
			continue
		}
		child, least := &list[place], parent.priority
		if d.hint == EDependentObjectSchedulingHint_ScheduleBeforeParent ||
			d.hint == EDependentObjectSchedulingHint_ScheduleBeforeParentIfInitialState && child.initial {
			least = math.Nextafter32(least, math.MaxFloat32)
		}
		if child.priority < least {
			child.priority = least
			s.raiseDependentsOf(list, *child)
		}
	}
}
