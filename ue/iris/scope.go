package iris

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// An objectIndex is an object's place in every table and bit array of one system. 0 is no object.
type objectIndex = uint32

// A connIndex is a connection's place in every table of one system. 0 is no connection.
type connIndex = int

// scoping decides which root objects each connection has, which is its scope, and which of them go first.
//
// Each kind of filter keeps its verdicts in a bit array, and a scope is those arrays combined. They all last from
// frame to frame. Whoever changes a bit marks its word as stale, and only stale words are combined again: so a frame
// costs what has changed in it, however many objects there are.
type scoping struct {
	trace       trace.Listener
	frame       int
	objects     []scopedObject     // by objectIndex
	locations   []worldLocation    // by objectIndex
	connections []*connectionScope // by connIndex, with nil for a free one

	live          FNetBitArray // the objects that have been added
	ownerFiltered FNetBitArray // those for their owner alone
	dynamic       FNetBitArray // those with a dynamic filter
	stale         FNetBitArray // a bit for each word that every connection must combine again

	connectionFilters map[objectIndex]*connectionFilter
	groups            groupTable
	dependencies      dependencyTable
	filters           definitions[UNetObjectFilter]
	prioritizers      definitions[UNetObjectPrioritizer]
	parallelFor       ParallelFor // nil unless the game has given one
	classes           classRules
	indexOfActor      func(*ue.AActor) objectIndex // 0 for one that does not replicate
}

// A scopedObject is what filters and prioritizers know of a root object.
type scopedObject struct {
	actor          *ue.AActor
	staticPriority float32 // used if it has no prioritizer
	owner          uint16  // a connIndex
	seenBy         uint16  // how many scopes it is in
	filter         FNetObjectFilterHandle
	prioritizer    FNetObjectPrioritizerHandle
	hysteresis     uint8     // how many frames it stays after its dynamic filter drops it
	relevance      relevance // what its actor's flags last asked for
}

// A connectionScope holds one connection's bit arrays, by objectIndex.
type connectionScope struct {
	id         connIndex
	connection *ue.UNetConnection
	view       ue.FNetViewer // the latest; its InViewer is nil until the login ends

	owned     FNetBitArray // it is their owning connection
	denied    FNetBitArray // by a connection filter
	excluded  FNetBitArray // by an exclusion group
	allowed   FNetBitArray // by their dynamic filter
	lingering FNetBitArray // by hysteresis
	included  FNetBitArray // by an inclusion group

	scope         FNetBitArray
	stale         FNetBitArray  // a bit for each word of scope that may be out of date
	entered, left []objectIndex // in the latest update

	flipped    []objectIndex // each change of a bit of allowed, while the filters run
	departures []departure   // one for each bit of lingering
	filtering  FNetObjectFilteringParams
	schedule   schedule
	reported   []trace.Scoped // by objectIndex, and only while somebody listens
}

func newScoping(listener trace.Listener, indexOfActor func(*ue.AActor) objectIndex) *scoping {
	s := &scoping{trace: listener, indexOfActor: indexOfActor, connectionFilters: map[objectIndex]*connectionFilter{}}
	s.defineStock()
	return s
}

func (s *scoping) addConnection(id connIndex, connection *ue.UNetConnection) {
	c := &connectionScope{id: id, connection: connection}
	c.filtering = FNetObjectFilteringParams{ConnectionId: id, View: &c.view, scoping: s, connection: c}
	*at(&s.connections, id) = c
	for w := range s.live {
		c.stale.Set(uint32(w))
	}
	for i, filter := range s.connectionFilters {
		c.denied.SetTo(i, filter.denies(id))
	}
	for i := range s.groups.of {
		s.regroup(c, i)
	}
	for _, filter := range s.filters.all {
		filter.AddConnection(id)
	}
	for _, prioritizer := range s.prioritizers.all {
		prioritizer.AddConnection(id)
	}
}

// removeConnection leaves nothing for the next connection with that index to inherit.
func (s *scoping) removeConnection(id connIndex) {
	c := s.connections[id]
	s.connections[id] = nil
	for i := range c.scope.All() {
		s.objects[i].seenBy--
	}
	for i := range c.owned.All() {
		s.objects[i].owner = 0
	}
	for _, filter := range s.connectionFilters {
		filter.listed.Clear(uint32(id))
	}
	for _, g := range s.groups.all {
		g.allowed.Clear(uint32(id))
	}
	for _, filter := range s.filters.all {
		filter.RemoveConnection(id)
	}
	for _, prioritizer := range s.prioritizers.all {
		prioritizer.RemoveConnection(id)
	}
}

// eachConnection is the sequence of the connections in use.
func (s *scoping) eachConnection(yield func(*connectionScope) bool) {
	for _, c := range s.connections {
		if c != nil && !yield(c) {
			return
		}
	}
}

// update runs the filters, and brings every scope up to date.
func (s *scoping) update() {
	s.frame++
	s.findOwnersToFollow()
	s.updateLevelGroups()
	for _, filter := range s.filters.all {
		filter.PreFilter()
	}
	for c := range s.eachConnection {
		if c.connection.OwningActor != nil {
			c.view = ue.NewNetViewer(c.connection)
		}
	}
	s.forEachConnection(s.updateConnection)
	for c := range s.eachConnection {
		s.noteChanges(c)
	}
	for _, filter := range s.filters.all {
		filter.PostFilter()
	}
	s.stale.Reset()
	for _, prioritizer := range s.prioritizers.all {
		prioritizer.PrePrioritize()
	}
}

func (s *scoping) updateConnection(c *connectionScope) {
	for w, word := range s.stale {
		if word != 0 {
			c.stale.setWord(w, c.stale.Word(w)|word)
		}
	}
	if c.view.InViewer == nil {
		return
	}
	s.runFilters(c)
	s.endHysteresis(c)
	s.updateScope(c)
}

// updateScope combines the stale words again, and notes who has come and gone.
func (s *scoping) updateScope(c *connectionScope) {
	c.entered, c.left = c.entered[:0], c.left[:0]
	for stale := range c.stale.All() {
		w := int(stale)
		before, after := c.scope.Word(w), s.combine(c, w)
		if before != after {
			c.scope.setWord(w, after)
			c.entered = appendBits(c.entered, w, after&^before)
			c.left = appendBits(c.left, w, before&^after)
		}
	}
	c.stale.Reset()
}

func (s *scoping) noteChanges(c *connectionScope) {
	for _, i := range c.entered {
		s.objects[i].seenBy++
		s.giveHeadStart(c, i)
	}
	for _, i := range c.left {
		s.objects[i].seenBy--
		delete(c.schedule.carried, i)
	}
	s.traceScope(c)
}

// combine works out word w of a connection's scope: 64 objects at once.
func (s *scoping) combine(c *connectionScope, w int) uint64 {
	permitted, wanted := s.permitted(c, w), s.wanted(c, w)
	return permitted & (wanted | s.heldByParents(c, w, permitted&^wanted))
}

// permitted applies the owner, connection and exclusion filters. Nothing overrides them.
func (s *scoping) permitted(c *connectionScope, w int) uint64 {
	forOthers := s.ownerFiltered.Word(w) &^ c.owned.Word(w)
	return s.live.Word(w) &^ forOthers &^ c.denied.Word(w) &^ c.excluded.Word(w)
}

// wanted applies the dynamic filters, and what may overrule them. An object with none is always wanted.
func (s *scoping) wanted(c *connectionScope, w int) uint64 {
	return ^s.dynamic.Word(w) | c.allowed.Word(w) | c.lingering.Word(w) | c.included.Word(w)
}

// markStale has an object's word combined again, and those of the objects that depend on it.
func (s *scoping) markStale(words *FNetBitArray, i objectIndex) {
	words.Set(i / wordBits)
	for _, child := range s.dependentsOf(i) {
		s.markStale(words, child.index)
	}
}

// scopeOf returns a connection's scope, which the next update may move.
func (s *scoping) scopeOf(id connIndex) FNetBitArray { return s.connections[id].scope }

func (s *scoping) ownedBy(id connIndex) FNetBitArray { return s.connections[id].owned }

// changes returns what the latest update did to a connection's scope, in ascending order.
func (s *scoping) changes(id connIndex) (entered, left []objectIndex) {
	return s.connections[id].entered, s.connections[id].left
}

func (s *scoping) seenByAnybody(i objectIndex) bool { return s.objects[i].seenBy > 0 }
