package ue

import (
	"iter"
	"reflect"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// Component is a pointer to any struct that descends from UActorComponent. Its exported methods are
// those that a component class may override, and do what an Actor's of those names do. It may also override
// ReadyForReplication and GetReplicationCondition.
type Component interface {
	Object
	BeginPlay()
	TickComponent(dt float32)
	EndPlay()
	PreReplication(tracker *FRepChangedPropertyTracker)
	ReplicateSubobjects(channel *UActorChannel)

	component() *UActorComponent
}

// UActorComponent is a part of an actor. It has no channel of its own: it travels in its actor's
// bunches, and so shares its role, relevancy, priority and dormancy.
type UActorComponent struct {
	UObject
	BReplicates bool // its actor must replicate too

	// BReplicateUsingRegisteredSubObjectList is an actor's, for the component's own subobjects.
	BReplicateUsingRegisteredSubObjectList bool
	registry                               *subObjectRegistry

	playing      bool
	ready        bool               // ReadyForReplication is past
	netCondition ELifetimeCondition // counts only if its actor uses the registered list
}

func (c *UActorComponent) component() *UActorComponent { return c }

func (c *UActorComponent) virtual() Component { return c.Self().(Component) }

// components yields the actor's live components, in order of creation.
func (a *AActor) components() iter.Seq[*UActorComponent] {
	return func(yield func(*UActorComponent) bool) {
		for _, inner := range a.Subobjects() {
			if c, ok := inner.Self().(Component); ok && !inner.IsPendingKill() && !yield(c.component()) {
				return
			}
		}
	}
}

// GetOwner returns the actor that the component is part of.
func (c *UActorComponent) GetOwner() *AActor { return outerActor(c.GetOuter()) }

// GetOwnerRole returns its actor's Role.
func (c *UActorComponent) GetOwnerRole() ENetRole { return c.GetOwner().Role }

// SetIsReplicated starts or stops the component's replication.
func (c *UActorComponent) SetIsReplicated(replicates bool) { c.BReplicates = replicates }

// DestroyComponent ends the component, here and then on every client that was sent it.
func (c *UActorComponent) DestroyComponent() { DestroySubobject(c) }

// DestroySubobject is DestroyComponent for any object inside an actor. It does nothing to an actor.
func DestroySubobject(subobject Object) {
	o := live(object.Base(subobject))
	if o == nil || outerActor(o.GetOuter()) == nil {
		return
	}
	if c := Cast[UActorComponent](o); c != nil {
		c.dispatchEndPlay()
	}
	outerActor(o).forgetRules(o)
	o.MarkPendingKill()
	if world := WorldOf(o); world != nil {
		world.notifyDestroyed(o)
	}
}

// IsSupportedForNetworking is true of a component that a client has or will be sent.
func (c *UActorComponent) IsSupportedForNetworking() bool {
	return c.BReplicates || c.IsNameStableForNetworking()
}

// GetFunctionCallspace gives its actor's answer.
func (c *UActorComponent) GetFunctionCallspace(fn *UFunction) FunctionCallspace {
	if owner := c.GetOwner(); owner != nil && !c.IsPendingKill() {
		return owner.callspaceFor(&c.UObject, fn)
	}
	return local
}

// CallRemoteFunction sends a call on its actor's channel.
func (c *UActorComponent) CallRemoteFunction(fn *UFunction, args []reflect.Value) {
	c.GetOwner().processRemoteFunction(&c.UObject, fn, args)
}

// BeginPlay does nothing.
func (c *UActorComponent) BeginPlay() {}

// TickComponent does nothing.
func (c *UActorComponent) TickComponent(float32) {}

// EndPlay does nothing.
func (c *UActorComponent) EndPlay() {}

// PreReplication does nothing.
func (c *UActorComponent) PreReplication(*FRepChangedPropertyTracker) {}

// ReplicateSubobjects writes nothing.
func (c *UActorComponent) ReplicateSubobjects(*UActorChannel) {}

func (c *UActorComponent) dispatchBeginPlay() {
	if owner := c.GetOwner(); owner != nil && owner.HasActorBegunPlay() && !c.playing && !c.IsPendingKill() {
		c.playing = true
		c.prepareForReplication()
		owner.world.callHook(&c.UObject, hook.BeginPlay, c.virtual().BeginPlay)
	}
}

func (c *UActorComponent) dispatchTick(dt float32) {
	c.virtual().TickComponent(dt)
	callScriptedTick(&c.UObject, dt)
}

func (c *UActorComponent) dispatchEndPlay() {
	if c.playing {
		c.playing = false
		c.GetOwner().world.callHook(&c.UObject, hook.EndPlay, c.virtual().EndPlay)
	}
}

func (c *UActorComponent) callPreReplication(driver *UNetDriver) {
	c.prepareForReplication()
	c.virtual().PreReplication(&driver.GetReplicationChangeListMgr(&c.UObject).Tracker)
	callOverride(&c.UObject, hook.PreReplication)
}
