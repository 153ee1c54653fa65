package ue

import (
	"fmt"

	"github.com/replbook/replbook/ue/object"
)

// objectRules is what game code has said, as it ran, about who may be sent one object. Few objects have any, so
// their actor keeps them aside. They hold for every driver, and from before the first.
type objectRules struct {
	groups     []FName
	conditions map[*UProperty]ELifetimeCondition // of its COND_Dynamic properties
}

// rulesOf returns an actor's or a subobject's rules, or nil.
func rulesOf(o *UObject) *objectRules {
	if actor := outerActor(o); actor != nil {
		return actor.rules[o]
	}
	return nil
}

// rulesFor is rulesOf for a caller that will change them.
func (a *AActor) rulesFor(o *UObject) *objectRules {
	if a.rules == nil {
		a.rules = map[*UObject]*objectRules{}
	}
	if a.rules[o] == nil {
		a.rules[o] = &objectRules{conditions: map[*UProperty]ELifetimeCondition{}}
	}
	return a.rules[o]
}

// forgetRules lets go of a subobject that is being destroyed, and of those inside it.
func (a *AActor) forgetRules(o *UObject) {
	delete(a.rules, o)
	for _, inner := range o.Subobjects() {
		a.forgetRules(inner)
	}
}

// SetDynamicCondition is DOREPDYNAMICCONDITION_SETCONDITION_FAST for a scripted class. It wakes no dormant actor.
func SetDynamicCondition(o Object, property *UProperty, condition ELifetimeCondition) error {
	base := object.Base(o)
	actor := outerActor(base)
	switch {
	case actor == nil:
		return fmt.Errorf("%s is in no actor, so nothing replicates it", property.Name)
	case !isDynamic(base.GetClass(), property):
		return fmt.Errorf("the condition of %s is fixed; list it as COND_Dynamic", property.Name)
	case condition >= object.COND_Max || condition == COND_Dynamic:
		return fmt.Errorf("a dynamic condition cannot be %v; use one such as COND_OwnerOnly", condition)
	}
	actor.rulesFor(base).conditions[property] = condition
	if actor.world != nil {
		for _, driver := range actor.world.netDrivers {
			if mgr := driver.ReplicationChangeListMap[base]; mgr != nil {
				mgr.Tracker.revision++ // each connection then looks again at what it has kept back
			}
		}
	}
	return nil
}

func isDynamic(class *UClass, property *UProperty) bool {
	for _, listed := range class.Lifetime {
		if class.ClassReps[listed.RepIndex].Property == property {
			return listed.Condition == COND_Dynamic
		}
	}
	return false
}

// ConditionOf returns the condition that a property of the object is held to now. A dynamic one starts as COND_None.
func (r *FObjectReplicator) ConditionOf(parent *FRepParentCmd) ELifetimeCondition {
	if parent.Condition != COND_Dynamic {
		return parent.Condition
	}
	if rules := rulesOf(r.Object); rules != nil {
		return rules.conditions[parent.Property]
	}
	return COND_None
}
