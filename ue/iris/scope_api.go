package iris

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// These are the calls that take the place of IsNetRelevantFor and GetNetPriority. Only a server filters. A subobject's
// handle stands for its root's. What they change takes effect in the next frame's update.

var errNotServer = errors.New("only a server filters and prioritizes")

// rootOf is the check that every call with a handle starts with.
func (s *UReplicationSystem) rootOf(handle FNetRefHandle) (objectIndex, error) {
	if s.scope == nil {
		return 0, errNotServer
	}
	if i := s.indexOf(handle); s.scope.live.Get(i) {
		return i, nil
	}
	return 0, errors.New("the handle names no object that is replicating")
}

func (s *UReplicationSystem) scopeOfConnection(id int) (*connectionScope, error) {
	if s.scope == nil {
		return nil, errNotServer
	}
	if id < 0 || id >= len(s.scope.connections) || s.scope.connections[id] == nil {
		return nil, fmt.Errorf("there is no connection %d", id)
	}
	return s.scope.connections[id], nil
}

// IsInScope reports whether the latest update's filters let an object through to a connection.
func (s *UReplicationSystem) IsInScope(handle FNetRefHandle, connectionId int) bool {
	c, err := s.scopeOfConnection(connectionId)
	return err == nil && c.scope.Get(s.indexOf(handle))
}

// SetFilter replaces an object's filter: with a dynamic one, ToOwnerFilterHandle, or InvalidNetObjectFilterHandle.
func (s *UReplicationSystem) SetFilter(handle FNetRefHandle, filter FNetObjectFilterHandle) error {
	i, err := s.rootOf(handle)
	if err != nil {
		return err
	}
	if filter != ToOwnerFilterHandle && int(filter) > len(s.scope.filters.all) {
		return fmt.Errorf("there is no filter %d", filter)
	}
	s.scope.setConnectionFilter(i, nil)
	s.scope.setFilter(i, filter)
	return nil
}

// SetConnectionFilter gives the connections whose bits are set a status for an object, and all others the opposite.
// It replaces the object's filter, so distance no longer counts.
func (s *UReplicationSystem) SetConnectionFilter(
	handle FNetRefHandle, connections FNetBitArray, status ENetFilterStatus,
) error {
	i, err := s.rootOf(handle)
	if err == nil {
		s.scope.setFilter(i, InvalidNetObjectFilterHandle)
		s.scope.setConnectionFilter(i, &connectionFilter{slices.Clone(connections), status})
	}
	return err
}

// SetStaticPriority has an object gain the same priority in every frame, for every connection.
func (s *UReplicationSystem) SetStaticPriority(handle FNetRefHandle, priority float32) error {
	i, err := s.rootOf(handle)
	if err != nil {
		return err
	}
	if priority != usablePriority(priority) {
		return fmt.Errorf("a priority must be 0 or more, not %v", priority)
	}
	s.scope.setStaticPriority(i, priority)
	return nil
}

// SetPrioritizer has a prioritizer decide what an object gains.
func (s *UReplicationSystem) SetPrioritizer(handle FNetRefHandle, prioritizer FNetObjectPrioritizerHandle) error {
	i, err := s.rootOf(handle)
	if err != nil {
		return err
	}
	if prioritizer == InvalidNetObjectPrioritizerHandle || int(prioritizer) > len(s.scope.prioritizers.all) {
		return fmt.Errorf("there is no prioritizer %d; to take one away, call SetStaticPriority", prioritizer)
	}
	s.scope.setPrioritizer(i, prioritizer)
	return nil
}

// AddDependentObject keeps a child in scope wherever its parent is, unless an owner, connection or exclusion filter
// forbids it, and sends its changes whenever the parent's are sent. The two may still be in different packets.
func (s *UReplicationSystem) AddDependentObject(
	parent, child FNetRefHandle, hint EDependentObjectSchedulingHint,
) error {
	p, parentErr := s.rootOf(parent)
	c, childErr := s.rootOf(child)
	if err := cmp.Or(parentErr, childErr); err != nil {
		return err
	}
	if !s.scope.addDependent(p, c, hint) {
		return errors.New("an object cannot depend on itself, or on what depends on it")
	}
	return nil
}

// RemoveDependentObject undoes AddDependentObject.
func (s *UReplicationSystem) RemoveDependentObject(parent, child FNetRefHandle) error {
	p, parentErr := s.rootOf(parent)
	c, childErr := s.rootOf(child)
	if err := cmp.Or(parentErr, childErr); err != nil {
		return err
	}
	s.scope.removeDependent(p, c)
	return nil
}
