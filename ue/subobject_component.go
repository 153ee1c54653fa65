package ue

import (
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// A component of an actor that uses the registered list has a condition, as any subobject on that list has.

// AllowActorComponentToReplicate gives a component its first condition. It is asked once, just before the component
// begins play, and only if the actor has BReplicateUsingRegisteredSubObjectList.
func (a *AActor) AllowActorComponentToReplicate(component *UActorComponent) ELifetimeCondition {
	type conditional interface{ GetReplicationCondition() ELifetimeCondition }
	if fn := object.Override(&component.UObject, hook.GetReplicationCondition); fn != nil {
		return callScript(&component.UObject, fn).Interface().(ELifetimeCondition)
	}
	return overriderOf[conditional](&component.UObject, component).GetReplicationCondition()
}

// GetReplicationCondition is the condition that the component asks its actor for.
func (c *UActorComponent) GetReplicationCondition() ELifetimeCondition { return COND_None }

// ReadyForReplication does nothing. It is where a component registers the subobjects that it already has.
func (c *UActorComponent) ReadyForReplication() {}

// IsReadyForReplication reports whether ReadyForReplication is past.
func (c *UActorComponent) IsReadyForReplication() bool { return c.ready }

// SetReplicatedComponentNetCondition changes a component's condition, from BeginPlay on. A client that it now
// excludes keeps the copy that it has.
func (a *AActor) SetReplicatedComponentNetCondition(component *UActorComponent, condition ELifetimeCondition) {
	const refused = "SetReplicatedComponentNetCondition did nothing: "
	switch {
	case !IsValid(component) || component.GetOwner() != a:
		Warn(a, refused+"that is not one of this actor's components")
	case !a.BReplicateUsingRegisteredSubObjectList:
		Warn(a, refused+"the actor does not set bReplicateUsingRegisteredSubObjectList")
	case !component.BReplicates:
		Warn(a, refused+component.GetName()+" does not replicate")
	case !a.HasActorBegunPlay() && !component.ready:
		Warn(a, refused+"before BeginPlay, override AllowActorComponentToReplicate")
	default:
		component.prepareForReplication()
		component.setNetCondition(condition)
	}
}

// prepareForReplication runs once for a component that replicates: before its BeginPlay, or before its first
// update if that is sooner.
func (c *UActorComponent) prepareForReplication() {
	if c.ready || !c.BReplicates {
		return
	}
	c.ready = true
	actor := c.GetOwner()
	actor.requireRegisteredLists()
	if actor.BReplicateUsingRegisteredSubObjectList {
		c.setNetCondition(actor.callAllowActorComponentToReplicate(c))
	}
	// A Go class that sets neither flag may be older than the hook, and mean something else by its name.
	if actor.BReplicateUsingRegisteredSubObjectList || c.BReplicateUsingRegisteredSubObjectList {
		overriderOf[interface{ ReadyForReplication() }](&c.UObject, c).ReadyForReplication()
	}
	if fn := object.Override(&c.UObject, hook.ReadyForReplication); fn != nil {
		actor.world.traceCallback(&c.UObject, hook.ReadyForReplication.Name, nil)
		callScript(&c.UObject, fn)
	}
}

func (c *UActorComponent) setNetCondition(condition ELifetimeCondition) {
	if !suitsSubobjects(condition) {
		Warn(c, fmt.Sprintf("%v is not a condition for a component, so it is sent to nobody", condition))
		condition = COND_Never
	}
	c.netCondition = condition
}

func (a *AActor) callAllowActorComponentToReplicate(c *UActorComponent) ELifetimeCondition {
	type judge interface {
		AllowActorComponentToReplicate(*UActorComponent) ELifetimeCondition
	}
	if fn := object.Override(&a.UObject, hook.AllowActorComponentToReplicate); fn != nil {
		return callScript(&a.UObject, fn, reflect.ValueOf(c)).Interface().(ELifetimeCondition)
	}
	return overriderOf[judge](&a.UObject, a).AllowActorComponentToReplicate(c)
}

// requireRegisteredLists stands for net.SubObjects.DefaultUseSubObjectReplicationList=1, which Iris needs.
func (a *AActor) requireRegisteredLists() {
	if a.world == nil || !a.world.usesDataStreams() {
		return
	}
	a.BReplicateUsingRegisteredSubObjectList = true
	for component := range a.components() {
		component.BReplicateUsingRegisteredSubObjectList = true
	}
}
