package ue

import "github.com/replbook/replbook/ue/object"

// These functions stand for the macros of Unreal's UnrealNetwork.h. A macro takes a class and the
// name of a property; each of these takes the property's address.

// DOREPLIFETIME lists a property in GetLifetimeReplicatedProps.
func DOREPLIFETIME[T any](out *LifetimeProps, property *T) {
	DOREPLIFETIME_WITH_PARAMS(out, property, FDoRepLifetimeParams{})
}

// DOREPLIFETIME_CONDITION lists a property that only some connections are sent.
func DOREPLIFETIME_CONDITION[T any](out *LifetimeProps, property *T, condition ELifetimeCondition) {
	DOREPLIFETIME_WITH_PARAMS(out, property, FDoRepLifetimeParams{Condition: condition})
}

// DOREPLIFETIME_WITH_PARAMS lists a property with any of the options, push model among them.
func DOREPLIFETIME_WITH_PARAMS[T any](out *LifetimeProps, property *T, params FDoRepLifetimeParams) {
	object.AddLifetime(out, property, params)
}

// RESET_REPLIFETIME_CONDITION changes the condition of an inherited property, for this class and its children.
// It follows the call of the parent's GetLifetimeReplicatedProps.
func RESET_REPLIFETIME_CONDITION[T any](out *LifetimeProps, property *T, condition ELifetimeCondition) {
	object.ResetLifetimeCondition(out, property, condition)
}

// DISABLE_REPLICATED_PROPERTY has an inherited property sent to nobody.
func DISABLE_REPLICATED_PROPERTY[T any](out *LifetimeProps, property *T) {
	RESET_REPLIFETIME_CONDITION(out, property, COND_Never)
}

// DOREPDYNAMICCONDITION_SETCONDITION_FAST chooses the condition of a COND_Dynamic property, for this one object.
// It panics if the property is not listed so, or the condition is not one that a property can have.
func DOREPDYNAMICCONDITION_SETCONDITION_FAST[T any](o Object, property *T, condition ELifetimeCondition) {
	err := SetDynamicCondition(o, mustBeReplicated(object.Base(o), property), condition)
	if err != nil {
		panic(err)
	}
}

// DOREPLIFETIME_ACTIVE_OVERRIDE turns a property's replication off or on, for every connection at
// once. Call it from PreReplication. It panics if the property is not one that replicates.
func DOREPLIFETIME_ACTIVE_OVERRIDE[T any](tracker *FRepChangedPropertyTracker, property *T, active bool) {
	tracker.SetCustomIsActiveOverride(mustBeReplicated(tracker.object, property), active)
}

// MARK_PROPERTY_DIRTY says that a push-based property of o may have changed, so that it is compared.
// It panics if the property is not one that replicates.
func MARK_PROPERTY_DIRTY[T any](o Object, property *T) {
	base := object.Base(o)
	mustBeReplicated(base, property).MarkDirty(base)
}

func mustBeReplicated[T any](o *UObject, property *T) *UProperty {
	p, err := object.ReplicatedProperty(o, property)
	if err != nil {
		panic(err)
	}
	return p
}

// SetActiveOverride is DOREPLIFETIME_ACTIVE_OVERRIDE for a scripted class, which has no tracker at
// hand. It does nothing where o is not being replicated.
func SetActiveOverride(o Object, property *UProperty, active bool) {
	base := object.Base(o)
	actor := outerActor(base)
	if actor == nil || !property.Replicated {
		return
	}
	for driver := range actor.replicatingDrivers() {
		driver.GetReplicationChangeListMgr(base).Tracker.SetCustomIsActiveOverride(property, active)
	}
}
