package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// ENetFilterStatus is what a filter says of an object or a group, for one connection.
type ENetFilterStatus uint8

// The statuses.
const (
	ENetFilterStatus_Disallow ENetFilterStatus = iota
	ENetFilterStatus_Allow
)

// FNetObjectFilterHandle names an object's filter. It has at most one.
type FNetObjectFilterHandle uint8

// The handles that name no dynamic filter.
const (
	InvalidNetObjectFilterHandle FNetObjectFilterHandle = 0   // no filter: every connection has it
	ToOwnerFilterHandle          FNetObjectFilterHandle = 255 // only its owning connection has it
)

// A UNetObjectFilter is a dynamic filter: it is asked in every frame, for every connection, about all its objects at
// once. Objects are known by their indices, and an index is used again once its object has been removed.
//
// An implementation embeds BaseNetObjectFilter, so that it still compiles when this interface grows.
type UNetObjectFilter interface {
	AddConnection(connectionId int)
	RemoveConnection(connectionId int)
	AddObject(index uint32, actor *ue.AActor)
	RemoveObject(index uint32)
	// UpdateObject says that a poll has found the actor in a new place, or with a new cull distance.
	UpdateObject(index uint32)

	// PreFilter and PostFilter bracket a frame's calls of Filter, which overlap if the game has called SetParallelFor.
	PreFilter()
	Filter(params *FNetObjectFilteringParams)
	PostFilter()

	isNetObjectFilter()
}

// BaseNetObjectFilter is a filter that allows nothing. Embed it, and override what you need.
type BaseNetObjectFilter struct{}

func (BaseNetObjectFilter) AddConnection(int)                 {}
func (BaseNetObjectFilter) RemoveConnection(int)              {}
func (BaseNetObjectFilter) AddObject(uint32, *ue.AActor)      {}
func (BaseNetObjectFilter) RemoveObject(uint32)               {}
func (BaseNetObjectFilter) UpdateObject(uint32)               {}
func (BaseNetObjectFilter) PreFilter()                        {}
func (BaseNetObjectFilter) Filter(*FNetObjectFilteringParams) {}
func (BaseNetObjectFilter) PostFilter()                       {}
func (BaseNetObjectFilter) isNetObjectFilter()                {}

// FNetObjectFilteringParams are one connection's turn at a dynamic filter.
type FNetObjectFilteringParams struct {
	ConnectionId int
	View         *ue.FNetViewer

	scoping    *scoping
	connection *connectionScope
}

// SetAllowed gives the verdict on one of the filter's own objects. It stands until it is changed, and starts as false.
func (p *FNetObjectFilteringParams) SetAllowed(index uint32, allowed bool) {
	if c := p.connection; c.allowed.Get(index) != allowed {
		c.allowed.SetTo(index, allowed)
		c.flipped = append(c.flipped, index)
	}
}

// runFilters acts only on the verdicts that end up changed: a filter may change its mind within a frame.
func (s *scoping) runFilters(c *connectionScope) {
	for _, filter := range s.filters.all {
		filter.Filter(&c.filtering)
	}
	slices.Sort(c.flipped)
	for rest := c.flipped; len(rest) > 0; rest = rest[1:] {
		if len(rest) > 1 && rest[0] == rest[1] {
			rest = rest[1:]
		} else {
			s.verdictChanged(c, rest[0])
		}
	}
	c.flipped = c.flipped[:0]
}

func (s *scoping) verdictChanged(c *connectionScope, i objectIndex) {
	if !s.dynamic.Get(i) {
		c.allowed.Clear(i)
		return
	}
	c.stopLingering(i)
	if frames := int(s.objects[i].hysteresis); frames > 0 && !c.allowed.Get(i) && c.scope.Get(i) {
		c.lingering.Set(i)
		c.departures = append(c.departures, departure{i, s.frame + frames})
	}
	s.markStale(&c.stale, i)
}

// A departure is the frame in which an object stops lingering. Without the delay, one that walked along the edge of
// its cull distance would be destroyed and sent again at every step.
type departure struct {
	index objectIndex
	frame int
}

// endHysteresis lets go of the objects whose time is up.
func (s *scoping) endHysteresis(c *connectionScope) {
	c.departures = slices.DeleteFunc(c.departures, func(d departure) bool {
		if d.frame > s.frame {
			return false
		}
		c.lingering.Clear(d.index)
		s.markStale(&c.stale, d.index)
		return true
	})
}

func (c *connectionScope) stopLingering(i objectIndex) {
	if c.lingering.Get(i) {
		c.lingering.Clear(i)
		c.departures = slices.DeleteFunc(c.departures, func(d departure) bool { return d.index == i })
	}
}

// setFilter moves an object from one filter to another, which starts with no verdicts.
func (s *scoping) setFilter(i objectIndex, handle FNetObjectFilterHandle) {
	o := &s.objects[i]
	if handle == o.filter {
		return
	}
	if s.dynamic.Get(i) {
		s.filters.get(uint8(o.filter)).RemoveObject(i)
		for c := range s.eachConnection {
			c.allowed.Clear(i)
			c.stopLingering(i)
		}
	}
	o.filter = handle
	s.ownerFiltered.SetTo(i, handle == ToOwnerFilterHandle)
	s.dynamic.SetTo(i, handle != ToOwnerFilterHandle && handle != InvalidNetObjectFilterHandle)
	if s.dynamic.Get(i) {
		s.filters.get(uint8(handle)).AddObject(i, o.actor)
	}
	s.markStale(&s.stale, i)
}
