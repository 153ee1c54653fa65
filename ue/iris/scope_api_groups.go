package iris

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue"
)

// CreateGroup returns an empty group, which filters nothing until it is made an exclusion or an inclusion group.
func (s *UReplicationSystem) CreateGroup(name ue.FName) (FNetObjectGroupHandle, error) {
	if s.scope == nil {
		return 0, errNotServer
	}
	if s.FindGroup(name) != 0 {
		return 0, fmt.Errorf("there is already a group called %q", name)
	}
	return s.scope.createGroup(name, plainGroup).handle, nil
}

// FindGroup returns the group that was created with a name, or 0.
func (s *UReplicationSystem) FindGroup(name ue.FName) FNetObjectGroupHandle {
	if s.scope == nil {
		return 0
	}
	for _, g := range s.scope.groups.all {
		if g.name == name && g.kind != levelGroup {
			return g.handle
		}
	}
	return 0
}

func (s *UReplicationSystem) groupOf(handle FNetObjectGroupHandle) (*group, error) {
	if s.scope == nil {
		return nil, errNotServer
	}
	all := s.scope.groups.all
	place, found := slices.BinarySearchFunc(all, handle, func(g *group, h FNetObjectGroupHandle) int {
		return cmp.Compare(g.handle, h)
	})
	if !found || all[place].kind == levelGroup {
		return nil, fmt.Errorf("there is no group %d: CreateGroup makes one", handle)
	}
	return all[place], nil
}

// DestroyGroup leaves the group's members to their other filters.
func (s *UReplicationSystem) DestroyGroup(handle FNetObjectGroupHandle) error {
	g, err := s.groupOf(handle)
	if err == nil {
		s.scope.destroyGroup(g)
	}
	return err
}

// AddToGroup puts an object in a group. It may be in several.
func (s *UReplicationSystem) AddToGroup(handle FNetObjectGroupHandle, object FNetRefHandle) error {
	return s.changeMember(handle, object, (*scoping).addToGroup)
}

// RemoveFromGroup undoes AddToGroup.
func (s *UReplicationSystem) RemoveFromGroup(handle FNetObjectGroupHandle, object FNetRefHandle) error {
	return s.changeMember(handle, object, (*scoping).removeFromGroup)
}

func (s *UReplicationSystem) changeMember(
	handle FNetObjectGroupHandle, object FNetRefHandle, change func(*scoping, *group, objectIndex),
) error {
	g, groupErr := s.groupOf(handle)
	i, objectErr := s.rootOf(object)
	if err := cmp.Or(groupErr, objectErr); err != nil {
		return err
	}
	change(s.scope, g, i)
	return nil
}

// AddExclusionFilterGroup hides a group's members from every connection for which it has not been allowed.
func (s *UReplicationSystem) AddExclusionFilterGroup(handle FNetObjectGroupHandle) error {
	return s.addFilterGroup(handle, exclusionGroup)
}

// AddInclusionFilterGroup shows a group's members to every connection for which it has been allowed, whatever their
// dynamic filters say.
func (s *UReplicationSystem) AddInclusionFilterGroup(handle FNetObjectGroupHandle) error {
	return s.addFilterGroup(handle, inclusionGroup)
}

func (s *UReplicationSystem) addFilterGroup(handle FNetObjectGroupHandle, kind groupKind) error {
	g, err := s.groupOf(handle)
	if err != nil {
		return err
	}
	if g.kind != plainGroup && g.kind != kind {
		return fmt.Errorf("group %q cannot be both an exclusion and an inclusion group", g.name)
	}
	s.scope.setGroupKind(g, kind)
	return nil
}

// SetGroupFilterStatus allows or disallows a group for one connection. Every group starts as disallowed.
func (s *UReplicationSystem) SetGroupFilterStatus(
	handle FNetObjectGroupHandle, connectionId int, status ENetFilterStatus,
) error {
	g, groupErr := s.groupOf(handle)
	c, connectionErr := s.scopeOfConnection(connectionId)
	if err := cmp.Or(groupErr, connectionErr); err != nil {
		return err
	}
	if g.kind == plainGroup {
		return fmt.Errorf("group %q filters nothing: call AddExclusionFilterGroup or AddInclusionFilterGroup first",
			g.name)
	}
	s.scope.setGroupStatus(g, c, status == ENetFilterStatus_Allow)
	return nil
}
