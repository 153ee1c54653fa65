package iris

import "github.com/replbook/replbook/ue"

// A worldLocation is the copy of an actor's place that filters and prioritizers read, so that they never touch
// the actor. It is as old as the actor's latest poll.
type worldLocation struct {
	at          ue.FVector
	cullSquared float32
}

// A relevance is what an actor's flags ask for.
type relevance uint8

const (
	byDistance relevance = iota
	toEverybody
	toOwnerOnly
	withOwner // wherever the actor that owns it is
)

func relevanceOf(actor *ue.AActor) relevance {
	switch {
	case actor.BAlwaysRelevant:
		return toEverybody
	case actor.BNetUseOwnerRelevancy && actor.GetOwner() != nil:
		return withOwner
	case actor.BOnlyRelevantToOwner:
		return toOwnerOnly
	}
	return byDistance
}

func locationOf(actor *ue.AActor) worldLocation {
	return worldLocation{actor.GetActorLocation(), actor.NetCullDistanceSquared}
}

// addObject starts to filter a root object. It is in no scope until the next update.
func (s *scoping) addObject(i objectIndex, actor *ue.AActor) {
	*at(&s.objects, int(i)) = scopedObject{actor: actor, staticPriority: 1}
	*at(&s.locations, int(i)) = locationOf(actor)
	s.live.Set(i)
	s.markStale(&s.stale, i)
	s.applyRules(i)
	if level := actor.GetStreamingLevel(); level != nil {
		s.addToGroup(s.levelGroup(level.PackageName), i)
	}
}

// removeObject takes an object out of every scope at once, and no update reports it as having left.
func (s *scoping) removeObject(i objectIndex) {
	s.setFilter(i, InvalidNetObjectFilterHandle)
	s.setPrioritizer(i, InvalidNetObjectPrioritizerHandle)
	s.setOwner(i, 0)
	s.setConnectionFilter(i, nil)
	s.leaveGroups(i)
	s.removeDependencies(i)
	for c := range s.eachConnection {
		c.scope.Clear(i)
		delete(c.schedule.carried, i)
	}
	s.live.Clear(i)
	s.objects[i] = scopedObject{}
}

// refresh copies an actor's place, and tells its filter if that has changed.
func (s *scoping) refresh(i objectIndex) {
	o := &s.objects[i]
	if now := locationOf(o.actor); now != s.locations[i] {
		s.locations[i] = now
		if s.dynamic.Get(i) {
			s.filters.get(uint8(o.filter)).UpdateObject(i)
		}
	}
	if now := relevanceOf(o.actor); now != o.relevance || now == withOwner && !s.followsItsOwner(i) {
		s.applyRules(i)
	}
}

// setOwner records an object's owning connection.
func (s *scoping) setOwner(i objectIndex, id connIndex) {
	o := &s.objects[i]
	if id == connIndex(o.owner) {
		return
	}
	if o.owner != 0 {
		s.connections[o.owner].owned.Clear(i)
	}
	if id != 0 {
		s.connections[id].owned.Set(i)
	}
	o.owner = uint16(id)
	s.markStale(&s.stale, i)
}

// A connectionFilter lists the connections that may have an object, or else those that may not.
type connectionFilter struct {
	listed FNetBitArray // by connIndex
	status ENetFilterStatus
}

func (f *connectionFilter) denies(id connIndex) bool {
	return f != nil && f.listed.Get(uint32(id)) != (f.status == ENetFilterStatus_Allow)
}

// setConnectionFilter replaces an object's connection filter, which may be nil.
func (s *scoping) setConnectionFilter(i objectIndex, filter *connectionFilter) {
	if filter == s.connectionFilters[i] {
		return
	}
	delete(s.connectionFilters, i)
	if filter != nil {
		s.connectionFilters[i] = filter
	}
	for c := range s.eachConnection {
		c.denied.SetTo(i, filter.denies(c.id))
	}
	s.markStale(&s.stale, i)
}
