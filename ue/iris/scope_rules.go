package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// The names that a class's config may give without defining them.
const (
	NameNone           ue.FName = "None"               // no dynamic filter, or a static priority of 1
	SpatialFilter      ue.FName = "Spatial"            // the grid
	NotRoutedFilter    ue.FName = "NotRouted"          // it allows nothing: only a group or a parent can
	DefaultPrioritizer ue.FName = "DefaultPrioritizer" // the sphere

	playerStatePrioritizer ue.FName = "PlayerState" // player states take it, if a game has defined it
)

// defaultHysteresisFrameCount is our own choice.
const defaultHysteresisFrameCount = 4

// FObjectReplicationBridgeFilterConfig gives a class, and its subclasses, a dynamic filter.
type FObjectReplicationBridgeFilterConfig struct {
	ClassName         ue.FName
	DynamicFilterName ue.FName
	FilterProfile     ue.FName // an FObjectScopeHysteresisProfile, if not the default
	// BForceEnableOnAllInstances covers the actors with bAlwaysRelevant or bOnlyRelevantToOwner too.
	BForceEnableOnAllInstances bool
}

// FObjectScopeHysteresisProfile says for how many frames an object stays after a dynamic filter has dropped it.
type FObjectScopeHysteresisProfile struct {
	FilterProfileName    ue.FName
	HysteresisFrameCount uint8
}

// FObjectReplicationBridgePrioritizerConfig gives a class, and its subclasses, a prioritizer.
type FObjectReplicationBridgePrioritizerConfig struct {
	ClassName       ue.FName
	PrioritizerName ue.FName
	// BForceEnableOnAllInstances covers the actors with bAlwaysRelevant or bOnlyRelevantToOwner too.
	BForceEnableOnAllInstances bool
}

// classRules hold the configs by the name of their class. What they name has been defined.
type classRules struct {
	filters      map[ue.FName]classRule[classFilter]
	prioritizers map[ue.FName]classRule[FNetObjectPrioritizerHandle]
	profiles     map[ue.FName]uint8 // by their own name
}

type classRule[T any] struct {
	gives  T
	forced bool
}

type classFilter struct {
	handle     FNetObjectFilterHandle
	hysteresis uint8
}

// nearest finds the entry of a class, or of its nearest ancestor that has one.
func nearest[T any](byClass map[ue.FName]T, class *ue.UClass) (entry T, found bool) {
	for ; class != nil && !found && len(byClass) > 0; class = class.Super {
		entry, found = byClass[ue.FName(class.GetName())]
	}
	return entry, found
}

// ruleFor returns what an object's class is given, unless its actor's flags say otherwise.
func ruleFor[T any](o *scopedObject, rules map[ue.FName]classRule[T]) (T, bool) {
	rule, found := nearest(rules, o.actor.GetClass())
	return rule.gives, found && (rule.forced || o.relevance != toEverybody && o.relevance != toOwnerOnly)
}

// definitions are the filters or the prioritizers of a system. A handle is a place in all, plus one.
type definitions[T any] struct {
	all   []T
	names []ue.FName
}

func (d *definitions[T]) add(name ue.FName, definition T) {
	d.all, d.names = append(d.all, definition), append(d.names, name)
}

func (d *definitions[T]) find(name ue.FName) uint8 { return uint8(slices.Index(d.names, name) + 1) }
func (d *definitions[T]) get(handle uint8) T       { return d.all[handle-1] }

// The handles of what defineStock defines.
const (
	gridFilter      FNetObjectFilterHandle = 1
	notRoutedFilter FNetObjectFilterHandle = 2

	DefaultSpatialNetObjectPrioritizerHandle FNetObjectPrioritizerHandle = 1
)

func (s *scoping) defineStock() {
	s.filters.add(SpatialFilter, newGridFilter(&s.locations))
	s.filters.add(NotRoutedFilter, BaseNetObjectFilter{})
	s.prioritizers.add(DefaultPrioritizer, NewSphereNetObjectPrioritizer())
}

// applyRules gives an object the filter and the prioritizer that its actor's flags and class ask for.
func (s *scoping) applyRules(i objectIndex) {
	s.objects[i].relevance = relevanceOf(s.objects[i].actor)
	s.applyFilterRule(i)
	s.applyPrioritizerRule(i)
	s.followOwner(i)
}

func (s *scoping) applyFilterRule(i objectIndex) {
	filter := s.filterFor(&s.objects[i])
	s.objects[i].hysteresis = filter.hysteresis
	s.setFilter(i, filter.handle)
}

func (s *scoping) applyPrioritizerRule(i objectIndex) {
	s.setPrioritizer(i, s.prioritizerFor(&s.objects[i]))
}

func (s *scoping) filterFor(o *scopedObject) classFilter {
	configured, found := ruleFor(o, s.classes.filters)
	switch {
	case found:
		return configured
	case o.relevance == toOwnerOnly:
		return classFilter{ToOwnerFilterHandle, defaultHysteresisFrameCount}
	case o.relevance == toEverybody:
		return classFilter{InvalidNetObjectFilterHandle, defaultHysteresisFrameCount}
	case o.relevance == withOwner:
		return classFilter{notRoutedFilter, defaultHysteresisFrameCount}
	}
	return classFilter{gridFilter, defaultHysteresisFrameCount}
}

func (s *scoping) prioritizerFor(o *scopedObject) FNetObjectPrioritizerHandle {
	configured, found := ruleFor(o, s.classes.prioritizers)
	switch {
	case found:
		return configured
	case ue.Cast[ue.APlayerState](o.actor) != nil:
		return FNetObjectPrioritizerHandle(s.prioritizers.find(playerStatePrioritizer))
	case o.relevance == byDistance:
		return DefaultSpatialNetObjectPrioritizerHandle
	}
	return InvalidNetObjectPrioritizerHandle
}
