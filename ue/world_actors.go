package ue

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// SpawnActor makes an actor of class T, which must be registered, and starts it.
func SpawnActor[T any](w *UWorld) *T {
	actor := w.SpawnActorDeferred(StaticClass[T](w.Classes()))
	actor.FinishSpawning()
	return Cast[T](actor)
}

// SpawnActorDeferred constructs an actor, and leaves it to the caller to set its fields and then call
// FinishSpawning. It panics if the class is not an actor's.
func (w *UWorld) SpawnActorDeferred(class *UClass) *AActor {
	return w.addActor(w.level, class, "", trace.SpawnedLocally)
}

func (w *UWorld) addActor(l *level, class *UClass, name FName, origin trace.Origin) *AActor {
	if !isA[AActor](class) {
		panic(fmt.Sprintf("%s is not an actor class; make such an object with NewObject", class.GetName()))
	}
	if name == "" {
		name = FName(fmt.Sprint(class.GetName(), "_", w.spawned[class]))
		w.spawned[class]++
	}
	actor := Cast[AActor](class.NewObject(l.object, name))
	actor.world = w
	actor.requireRegisteredLists()
	w.actors = append(w.actors, actor)
	event := trace.ObjectCreated{Object: &actor.UObject, Origin: origin}
	if l.streaming != nil {
		l.streaming.add(actor)
		event.Sublevel = string(l.name)
	}
	if state := Cast[AGameStateBase](actor); state != nil && w.GetGameState() == nil {
		w.gameState = state
	}
	if Cast[APlayerStart](actor) != nil {
		w.playerStarts = append(w.playerStarts, actor)
	}
	if w.trace != nil {
		w.trace(event)
	}
	return actor
}

// isA reports whether objects of the class are a T.
func isA[T any](class *UClass) bool { return Cast[T](class.GetDefaultObject()) != nil }

// Actors returns the live actors, oldest first, in a slice of the caller's own.
func (w *UWorld) Actors() []*AActor {
	return slices.DeleteFunc(slices.Clone(w.actors), (*AActor).IsPendingKill)
}

func (w *UWorld) removeActor(actor *AActor) {
	w.notifyDestroyed(&actor.UObject)
	w.destroyed++
	// Sweeping only when half are dead keeps the cost of one removal constant.
	if w.destroyed > len(w.actors)/2 {
		w.actors, w.destroyed = w.Actors(), 0
	}
}

// notifyDestroyed tells the drivers of an actor or a subobject that has just been marked as dead.
func (w *UWorld) notifyDestroyed(o *UObject) {
	if w.trace != nil {
		w.trace(trace.ObjectDestroyed{Object: o})
	}
	for _, driver := range w.netDrivers {
		if actor := Cast[AActor](o); actor != nil && driver.IsServer() {
			driver.NotifyActorDestroyed(actor)
		}
		if driver.streams != nil && driver.IsServer() {
			driver.streams.ObjectDestroyed(o)
		}
		driver.forget(o)
	}
}

func (w *UWorld) traceCreated(subobject *UObject, byServer bool) {
	if w.trace == nil {
		return
	}
	event := trace.ObjectCreated{Object: subobject}
	if byServer {
		event.Origin = trace.SpawnedByServer
	}
	w.trace(event)
}

func (w *UWorld) beginPlay() {
	w.begunPlay = true
	for _, actor := range w.Actors() {
		actor.dispatchBeginPlay()
	}
}
