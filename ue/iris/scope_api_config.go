package iris

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue"
)

// These do what lines of DefaultEngine.ini do in Unreal. A config covers the actors that are already replicating too.

// DefineFilter gives a dynamic filter a name, by which GetFilterHandle and a class's config find it.
func (s *UReplicationSystem) DefineFilter(name ue.FName, filter UNetObjectFilter) error {
	if s.scope == nil {
		return errNotServer
	}
	if err := s.scope.filters.mayDefine(name); err != nil {
		return err
	}
	s.scope.filters.add(name, filter)
	for c := range s.scope.eachConnection {
		filter.AddConnection(c.id)
	}
	return nil
}

// DefinePrioritizer gives a prioritizer a name, by which GetPrioritizerHandle and a class's config find it. Player
// states take the one called PlayerState without a config.
func (s *UReplicationSystem) DefinePrioritizer(name ue.FName, prioritizer UNetObjectPrioritizer) error {
	if s.scope == nil {
		return errNotServer
	}
	if err := s.scope.prioritizers.mayDefine(name); err != nil {
		return err
	}
	s.scope.prioritizers.add(name, prioritizer)
	for c := range s.scope.eachConnection {
		prioritizer.AddConnection(c.id)
	}
	if name == playerStatePrioritizer {
		s.scope.eachOfClass("PlayerState", s.scope.applyPrioritizerRule)
	}
	return nil
}

func (d *definitions[T]) mayDefine(name ue.FName) error {
	switch {
	case name == "" || name == NameNone || d.find(name) != 0:
		return fmt.Errorf("the name %q is taken", name)
	case len(d.all)+1 == int(ToOwnerFilterHandle):
		return errors.New("a system has room for 254 filters and 254 prioritizers")
	}
	return nil
}

// handleOf is find for a name that a game gave.
func (d *definitions[T]) handleOf(name ue.FName) (uint8, error) {
	if handle := d.find(name); handle != 0 || name == NameNone {
		return handle, nil
	}
	return 0, fmt.Errorf("%q is not defined: choose from %v, or None", name, d.names)
}

// GetFilterHandle returns the dynamic filter of a name, or InvalidNetObjectFilterHandle.
func (s *UReplicationSystem) GetFilterHandle(name ue.FName) FNetObjectFilterHandle {
	if s.scope == nil {
		return InvalidNetObjectFilterHandle
	}
	return FNetObjectFilterHandle(s.scope.filters.find(name))
}

// GetPrioritizerHandle returns the prioritizer of a name, or InvalidNetObjectPrioritizerHandle.
func (s *UReplicationSystem) GetPrioritizerHandle(name ue.FName) FNetObjectPrioritizerHandle {
	if s.scope == nil {
		return InvalidNetObjectPrioritizerHandle
	}
	return FNetObjectPrioritizerHandle(s.scope.prioritizers.find(name))
}

// AddHysteresisProfile defines a profile for the filter configs that follow.
func (s *UReplicationSystem) AddHysteresisProfile(profile FObjectScopeHysteresisProfile) error {
	if s.scope == nil {
		return errNotServer
	}
	put(&s.scope.classes.profiles, profile.FilterProfileName, profile.HysteresisFrameCount)
	return nil
}

// AddFilterConfig is one line of FilterConfigs.
func (s *UReplicationSystem) AddFilterConfig(config FObjectReplicationBridgeFilterConfig) error {
	class, err := s.classToConfigure(config.ClassName)
	if err != nil {
		return err
	}
	handle, err := s.scope.filters.handleOf(config.DynamicFilterName)
	if err != nil {
		return fmt.Errorf("the filter %w", err)
	}
	frames, found := s.scope.classes.profiles[config.FilterProfile]
	if !found && config.FilterProfile != "" {
		return fmt.Errorf("there is no hysteresis profile %q", config.FilterProfile)
	} else if !found {
		frames = defaultHysteresisFrameCount
	}
	filter := classFilter{FNetObjectFilterHandle(handle), frames}
	put(&s.scope.classes.filters, class, classRule[classFilter]{filter, config.BForceEnableOnAllInstances})
	s.scope.eachOfClass(class, s.scope.applyFilterRule)
	return nil
}

// AddPrioritizerConfig is one line of PrioritizerConfigs.
func (s *UReplicationSystem) AddPrioritizerConfig(config FObjectReplicationBridgePrioritizerConfig) error {
	class, err := s.classToConfigure(config.ClassName)
	if err != nil {
		return err
	}
	handle, err := s.scope.prioritizers.handleOf(config.PrioritizerName)
	if err != nil {
		return fmt.Errorf("the prioritizer %w", err)
	}
	prioritizer := FNetObjectPrioritizerHandle(handle)
	rule := classRule[FNetObjectPrioritizerHandle]{prioritizer, config.BForceEnableOnAllInstances}
	put(&s.scope.classes.prioritizers, class, rule)
	s.scope.eachOfClass(class, s.scope.applyPrioritizerRule)
	return nil
}

// classToConfigure returns a class's own spelling of its name.
func (s *UReplicationSystem) classToConfigure(name ue.FName) (ue.FName, error) {
	if s.scope == nil {
		return "", errNotServer
	}
	class := s.driver.World.Classes().FindClass(string(name))
	if class == nil {
		return "", fmt.Errorf("there is no class %q; give its name without a path, as in Pawn", name)
	}
	return ue.FName(class.GetName()), nil
}

func (s *scoping) eachOfClass(name ue.FName, do func(objectIndex)) {
	only := map[ue.FName]bool{name: true}
	for i := range s.live.All() {
		if _, isOne := nearest(only, s.objects[i].actor.GetClass()); isOne {
			do(i)
		}
	}
}
