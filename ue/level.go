package ue

import (
	"strings"

	"github.com/replbook/replbook/ue/trace"
)

// mapsFolder and a level's name make the name of its package.
const mapsFolder = "/Game/Maps/"

// A level is the outer of its actors, and finds the placed ones by name. A world has a persistent one, and one more
// for each ULevelStreaming.
type level struct {
	name         FName
	pack, object *UObject
	placed       map[string]*AActor // by lower-case name; a destroyed one stays
	streaming    *ULevelStreaming   // nil for the persistent level
}

func newLevel(classes *Classes, name FName) *level {
	plain := StaticClass[UObject](classes)
	pack := plain.NewObject(nil, mapsFolder+name)
	l := &level{name: name, pack: pack, placed: map[string]*AActor{}}
	l.object = plain.NewSubobject(pack, "PersistentLevel")
	l.pack.SetNetAddressable()
	l.object.SetNetAddressable()
	return l
}

func (l *level) find(name FName) *AActor { return l.placed[foldName(name)] }

func foldName(name FName) string { return strings.ToLower(string(name)) }

// loadLevel makes a level's actors, as every machine does for itself.
func (w *UWorld) loadLevel(l *level, contents []PlacedActor) {
	var loaded []*AActor
	for _, placed := range contents {
		actor := w.addActor(l, placed.Class, placed.Name, trace.LoadedWithMap)
		l.placed[foldName(placed.Name)] = actor
		loaded = append(loaded, actor)
	}
	for i, placed := range contents {
		if placed.Edit != nil {
			placed.Edit(loaded[i])
		}
	}
	for _, actor := range loaded {
		w.startPlacedActor(actor)
	}
}

// startPlacedActor decides what a placed actor is to this machine. One that clients load too has the
// same name everywhere, so it never has to be spawned over the network.
func (w *UWorld) startPlacedActor(actor *AActor) {
	if actor.BNetLoadOnClient {
		actor.SetNetAddressable()
	}
	switch {
	case w.netMode != NM_Client:
		actor.FinishSpawning()
		for driver := range actor.replicatingDrivers() {
			if actor.BNetLoadOnClient {
				driver.takeMapValuesAsKnown(&actor.UObject)
			}
		}
	case actor.BNetLoadOnClient:
		actor.Role, actor.RemoteRole, actor.stage = ROLE_None, ROLE_Authority, stageReady
		if actor.BReplicates {
			actor.Role = ROLE_SimulatedProxy
		}
		actor.callPostInitializeComponents()
	default:
		actor.destroy()
	}
}

// FindPlacedActor returns this machine's copy of the map's actor of that name, or nil. One in a sublevel is there only
// while this machine shows that level.
func (w *UWorld) FindPlacedActor(name FName) *AActor {
	if sublevel := w.streaming.byActor[foldName(name)]; sublevel != nil {
		return sublevel.level.find(name).alive()
	}
	return w.level.find(name).alive()
}

// levelOf returns the level whose object o is, or nil.
func (w *UWorld) levelOf(o *UObject) *level {
	if o == w.level.object {
		return w.level
	}
	if o == nil || o.GetOuter() == nil {
		return nil
	}
	if sublevel := w.streaming.find(FName(o.GetOuter().GetName())); sublevel != nil && sublevel.level.object == o {
		return sublevel.level
	}
	return nil
}

// findObject looks one name of a path up. It only ever finds: nothing is loaded or made for the asking.
func (w *UWorld) findObject(outer *UObject, name FName) *UObject {
	switch l := w.levelOf(outer); {
	case outer == nil && name.IsEqual(mapsFolder+w.level.name):
		return w.level.pack
	case outer == nil && w.streaming.find(name) != nil:
		return w.streaming.find(name).level.pack
	case l != nil:
		if actor := l.find(name).alive(); actor != nil && actor.IsNetStartupActor() {
			return &actor.UObject
		}
		return nil
	case outer != nil && outer.FindSubobject(name) != nil:
		return outer.FindSubobject(name)
	}
	return w.Classes().FindObject(outer, name)
}
