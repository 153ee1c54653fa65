package ue

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/object"
)

// NewClasses returns a registry that holds the engine's classes. Every machine of a game needs the
// same classes, and those in one process may share the registry.
func NewClasses() *Classes {
	c := object.NewClasses()
	err := errors.Join(
		Register[UActorComponent](c), Register[APawn](c), Register[APlayerController](c),
		Register[APlayerState](c), Register[AGameStateBase](c), Register[AGameModeBase](c),
		Register[AGameNetworkManager](c), Register[AGameState](c), Register[AGameMode](c),
		Register[AAIController](c), Register[APlayerStart](c),
	)
	if err != nil {
		panic(err)
	}
	return c
}

// Register adds the class T, and its parents. A mistake in its declaration is an error that names
// the class, the member and the remedy.
func Register[T any](classes *Classes) error {
	class, err := classes.Register(reflect.TypeFor[T]())
	if err != nil {
		return err
	}
	if actor := Cast[AActor](class.GetDefaultObject()); actor != nil && !actor.constructed {
		return fmt.Errorf("class %s: Construct: it must begin by calling the parent's Construct", class.Type.Name())
	}
	return nil
}

// StaticClass returns the class of T. It panics if T was never registered.
func StaticClass[T any](classes *Classes) *UClass {
	t := reflect.TypeFor[T]()
	class := classes.ByType(t)
	if class == nil {
		panic(fmt.Sprintf("class %v is not registered; call ue.Register[%[1]v](classes) first", t))
	}
	return class
}

// Cast returns o as a T, or nil if o is nil or is not a T.
func Cast[T any](o Object) *T { return object.Cast[T](o) }

// IsValid reports whether o is an object that has not been destroyed.
func IsValid(o Object) bool { return live(object.Base(o)) != nil }

// live reduces a destroyed object to nil, as Unreal's garbage collector would.
func live(o *UObject) *UObject {
	if o == nil || o.IsPendingKill() {
		return nil
	}
	return o
}

// CreateDefaultSubobject makes a component or other subobject from inside outer's Construct. Every
// machine makes its own, so only its changes need to travel.
func CreateDefaultSubobject[T any](outer Object, name FName) *T {
	return Cast[T](object.CreateDefaultSubobject(object.Base(outer), reflect.TypeFor[T](), name))
}

// NewObject makes a component or other subobject of outer, on this machine only. If it replicates,
// each client is told to make one too.
func NewObject[T any](outer Object) *T { return NewNamedObject[T](outer, "") }

// NewNamedObject is NewObject with a name of the caller's choice, as SetNetAddressable needs: a made-up
// name depends on what else this machine has made. The name must be new inside outer.
func NewNamedObject[T any](outer Object, name FName) *T {
	return Cast[T](NewObjectOfClass(outer, StaticClass[T](object.Base(outer).GetClass().Classes()), name))
}

// NewObjectOfClass is NewNamedObject for a class chosen at run time, which must not be an actor's. An
// empty name is replaced by a fresh one.
func NewObjectOfClass(outer Object, class *UClass, name FName) *UObject {
	inside := object.Base(outer)
	if name != "" && object.StaticFindObjectFast(inside, name) != nil {
		panic(fmt.Sprintf("%s already has a subobject named %s; choose another name", inside.GetName(), name))
	}
	o := class.NewSubobject(inside, name)
	if world := WorldOf(o); world != nil {
		world.traceCreated(o, false)
		for _, driver := range world.netDrivers {
			driver.GuidCache.revision++ // a reference may be waiting for this very name
		}
	}
	if component := Cast[UActorComponent](o); component != nil {
		component.dispatchBeginPlay()
	}
	return o
}

// outerActor returns the actor that o is, or is inside, or nil.
func outerActor(o *UObject) *AActor {
	for ; o != nil; o = o.GetOuter() {
		if actor, ok := o.Self().(Actor); ok {
			return actor.actor()
		}
	}
	return nil
}

// WorldOf returns the world of the actor that o is, or is inside. Classes and assets have none.
func WorldOf(o Object) *UWorld {
	if actor := outerActor(object.Base(o)); actor != nil {
		return actor.world
	}
	return nil
}
