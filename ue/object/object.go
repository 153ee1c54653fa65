// Package object is the reflection system that replication is built on: objects, and the classes,
// properties and functions that describe them.
//
// Unreal's header tool generates these descriptions from macros. Here they are read from struct
// tags, once, when a class is registered. Game code uses them through package ue.
package object

import (
	"reflect"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
)

// Object is a pointer to any struct that descends from UObject. Its exported methods are the ones
// that a class may override.
//
// Go's embedding is not inheritance: a call through a *UObject would skip the override. So the
// engine makes these calls through Self, and an override calls the embedded type's method where C++
// would write Super::.
type Object interface {
	// Construct is the C++ constructor: it sets defaults and creates default subobjects.
	Construct()
	// GetLifetimeReplicatedProps lists the properties that replicate. It runs once a class.
	GetLifetimeReplicatedProps(out *LifetimeProps)
	// IsSupportedForNetworking reports whether the object may be given a NetGUID.
	IsSupportedForNetworking() bool
	// PreNetReceive runs on a client before replicated properties are written to the object.
	PreNetReceive()
	// PostNetReceive runs after they are written, and before their OnReps.
	PostNetReceive()
	// PostRepNotifies runs after the OnReps.
	PostRepNotifies()
	// GetFunctionCallspace decides where a call runs.
	GetFunctionCallspace(fn *UFunction) FunctionCallspace
	// CallRemoteFunction sends a call to the other machine.
	CallRemoteFunction(fn *UFunction, args []reflect.Value)

	base() *UObject
}

// UObject is the first field of every game object, directly or through its parent class.
type UObject struct {
	// LastNetGUID is the object's name on the network, if it has had one. It outlasts the object, so that a
	// debugger can still match it with its copies.
	LastNetGUID uint32

	self        Object // the outermost value, through which overrides are reached
	class       *UClass
	dirty       uint64 // push model: a bit for each RepIndex, with the last bit shared by the rest
	pendingKill bool
	removed     bool // it was destroyed by itself, and not along with its outer
	nameStable  bool // every machine makes an object of this name inside the same Outer
	outer       *UObject
	name        core.FName
	inners      *subobjects // nil until it has had one; an actor is not its level's subobject
}

func (o *UObject) base() *UObject { return o }

// Base reduces any object to its UObject, and a nil pointer of any class to nil. Two references are
// to the same object when their bases are equal.
func Base(o Object) *UObject {
	if o == nil || reflect.ValueOf(o).IsNil() {
		return nil
	}
	return o.base()
}

// Cast returns o as a T, or nil if o is nil or its class does not descend from T.
func Cast[T any](o Object) *T {
	base := Base(o)
	if base == nil || !base.class.embeds(reflect.TypeFor[T]()) {
		return nil
	}
	return mem.As[T](mem.Of(base))
}

// Self returns the object as its most derived Go type.
func (o *UObject) Self() Object { return o.self }

// GetClass returns the object's class.
func (o *UObject) GetClass() *UClass { return o.class }

// IsA reports whether the object's class is class or descends from it.
func (o *UObject) IsA(class *UClass) bool { return o.class.IsChildOf(class) }

// GetName returns the object's name, which is unique inside its Outer on this machine.
func (o *UObject) GetName() string { return string(o.name) }

// GetOuter returns the object that contains this one. A package has none.
func (o *UObject) GetOuter() *UObject { return o.outer }

// GetPathName returns the names of the object's outers and its own, outermost first.
func (o *UObject) GetPathName() string {
	if o.outer == nil {
		return o.GetName()
	}
	return o.outer.GetPathName() + "." + o.GetName()
}

// GetArchetype returns the object that this one started out equal to, on every machine: its twin
// inside its Outer's archetype if it has one, and otherwise its class's default object.
func (o *UObject) GetArchetype() *UObject {
	if o.nameStable && o.outer != nil && o.outer.class.defaultObject != nil {
		if twin := o.outer.GetArchetype().FindSubobject(o.name); twin != nil && twin.class == o.class {
			return twin
		}
	}
	return o.class.defaultObject
}

// IsPendingKill reports whether the object has been destroyed. Go frees it only when the last
// pointer to it goes, and until then the engine treats such pointers as nil.
func (o *UObject) IsPendingKill() bool { return o.pendingKill }

// MarkPendingKill destroys the object and its subobjects. Actors have Destroy, and components
// DestroyComponent, which call it.
func (o *UObject) MarkPendingKill() {
	o.markPendingKill()
	if o.outer != nil && o.outer.inners != nil {
		o.outer.inners.remove(o)
	}
}

func (o *UObject) markPendingKill() {
	o.pendingKill = true
	for _, inner := range o.Subobjects() {
		inner.markPendingKill()
	}
}

// SetNetAddressable promises that every machine creates this object, under the same name and
// inside the same Outer, so that it can be referred to by name and need not be created remotely.
func (o *UObject) SetNetAddressable() { o.nameStable = true }

// IsNameStableForNetworking reports whether the object's name identifies it inside its Outer on
// every machine.
func (o *UObject) IsNameStableForNetworking() bool { return o.nameStable }

// IsFullNameStableForNetworking reports whether its whole path does.
func (o *UObject) IsFullNameStableForNetworking() bool {
	return o.nameStable && (o.outer == nil || o.outer.IsFullNameStableForNetworking())
}

// Construct does nothing.
func (o *UObject) Construct() {}

// GetLifetimeReplicatedProps lists nothing.
func (o *UObject) GetLifetimeReplicatedProps(*LifetimeProps) {}

// IsSupportedForNetworking is true only of an object that the other end can find by its path.
func (o *UObject) IsSupportedForNetworking() bool { return o.IsFullNameStableForNetworking() }

// PreNetReceive does nothing.
func (o *UObject) PreNetReceive() {}

// PostNetReceive does nothing.
func (o *UObject) PostNetReceive() {}

// PostRepNotifies does nothing.
func (o *UObject) PostRepNotifies() {}

// GetFunctionCallspace runs everything locally: a plain object has no channel to send on.
func (o *UObject) GetFunctionCallspace(*UFunction) FunctionCallspace { return FunctionCallspace_Local }

// CallRemoteFunction does nothing.
func (o *UObject) CallRemoteFunction(*UFunction, []reflect.Value) {}

// SetOuter moves an actor, which is no subobject, to another level.
func SetOuter(o, outer *UObject) { o.outer = outer }
