package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// A group is a set of objects that is switched on and off for a connection as one.
type group struct {
	handle  FNetObjectGroupHandle
	name    ue.FName
	kind    groupKind
	members indexList
	allowed FNetBitArray // by connIndex
}

type groupKind uint8

const (
	plainGroup     groupKind = iota // it filters nothing yet
	exclusionGroup                  // it hides its members wherever it is not allowed
	inclusionGroup                  // it overrules their dynamic filters wherever it is allowed
	levelGroup                      // an exclusion group, named after a sublevel and allowed where that is visible
)

// FNetObjectGroupHandle names a group. The zero value names none, and no handle is used twice.
type FNetObjectGroupHandle uint32

type groupTable struct {
	all    []*group // oldest first, so in order of handle
	of     map[objectIndex][]*group
	issued FNetObjectGroupHandle
}

func (s *scoping) createGroup(name ue.FName, kind groupKind) *group {
	s.groups.issued++
	g := &group{handle: s.groups.issued, name: name, kind: kind}
	s.groups.all = append(s.groups.all, g)
	return g
}

func (s *scoping) destroyGroup(g *group) {
	for len(g.members) > 0 {
		s.removeFromGroup(g, g.members[len(g.members)-1])
	}
	s.groups.all = slices.DeleteFunc(s.groups.all, func(other *group) bool { return other == g })
}

func (s *scoping) addToGroup(g *group, i objectIndex) {
	if !slices.Contains(s.groups.of[i], g) {
		g.members = g.members.with(i)
		put(&s.groups.of, i, append(s.groups.of[i], g))
		s.regroupEverywhere(i)
	}
}

func (s *scoping) removeFromGroup(g *group, i objectIndex) {
	if place := slices.Index(s.groups.of[i], g); place >= 0 {
		g.members = g.members.without(i)
		s.groups.of[i] = slices.Delete(s.groups.of[i], place, place+1)
		if len(s.groups.of[i]) == 0 {
			delete(s.groups.of, i)
		}
		s.regroupEverywhere(i)
	}
}

func (s *scoping) leaveGroups(i objectIndex) {
	for len(s.groups.of[i]) > 0 {
		g := s.groups.of[i][0]
		s.removeFromGroup(g, i)
		if g.kind == levelGroup && len(g.members) == 0 {
			s.destroyGroup(g)
		}
	}
}

func (s *scoping) setGroupKind(g *group, kind groupKind) {
	g.kind = kind
	for _, i := range g.members {
		s.regroupEverywhere(i)
	}
}

func (s *scoping) setGroupStatus(g *group, c *connectionScope, allowed bool) {
	if g.allowed.Get(uint32(c.id)) != allowed {
		g.allowed.SetTo(uint32(c.id), allowed)
		for _, i := range g.members {
			s.regroup(c, i)
		}
	}
}

func (s *scoping) regroupEverywhere(i objectIndex) {
	for c := range s.eachConnection {
		s.regroup(c, i)
	}
}

// regroup works out what an object's groups say for a connection. One is enough, either way.
func (s *scoping) regroup(c *connectionScope, i objectIndex) {
	c.excluded.SetTo(i, slices.ContainsFunc(s.groups.of[i], c.isExcludedBy))
	c.included.SetTo(i, slices.ContainsFunc(s.groups.of[i], c.isIncludedBy))
	s.markStale(&c.stale, i)
}

func (c *connectionScope) isExcludedBy(g *group) bool {
	return (g.kind == exclusionGroup || g.kind == levelGroup) && !g.allowed.Get(uint32(c.id))
}

func (c *connectionScope) isIncludedBy(g *group) bool {
	return g.kind == inclusionGroup && g.allowed.Get(uint32(c.id))
}

// levelGroup returns the group of a sublevel's actors, which lasts as long as it has any.
func (s *scoping) levelGroup(packageName ue.FName) *group {
	for _, g := range s.groups.all {
		if g.kind == levelGroup && g.name == packageName {
			return g
		}
	}
	return s.createGroup(packageName, levelGroup)
}

func (s *scoping) updateLevelGroups() {
	for _, g := range s.groups.all {
		if g.kind != levelGroup {
			continue
		}
		for c := range s.eachConnection {
			s.setGroupStatus(g, c, c.connection.ClientVisibleLevelNames[g.name])
		}
	}
}
