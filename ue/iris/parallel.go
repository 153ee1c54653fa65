package iris

// A ParallelFor calls do once with each number from 0 up to n, perhaps several at a time, and returns when all the
// calls have.
type ParallelFor func(n int, do func(i int))

// SetParallelFor lets a server do the work of separate connections on several cores: filtering, handing out change
// masks, and prioritizing. The packets are still filled one by one, and hold the same bytes. A game's own filters and
// prioritizers must then bear being asked about several connections at once.
//
// The engine starts no goroutine of its own. With nil, or while there is a trace, connections take turns.
func (s *UReplicationSystem) SetParallelFor(parallelFor ParallelFor) {
	if s.scope != nil && s.trace == nil {
		s.scope.parallelFor = parallelFor
	}
}

// forEachConnection runs a step that writes to nothing but what belongs to the connection that it is given.
func (s *scoping) forEachConnection(step func(*connectionScope)) {
	if s.parallelFor == nil {
		for c := range s.eachConnection {
			step(c)
		}
		return
	}
	s.parallelFor(len(s.connections), func(id connIndex) {
		if c := s.connections[id]; c != nil {
			step(c)
		}
	})
}

// scheduleEarly has the writers put their objects in order now, if they can do that together. Otherwise each waits
// until it writes, when the order is still in the processor's cache.
func (s *UReplicationSystem) scheduleEarly() {
	if s.scope.parallelFor != nil {
		s.scope.forEachConnection(func(c *connectionScope) { s.streams[c.id].writer.schedule() })
	}
}
