package ue

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
)

// A channel's first bunch begins by saying which actor it is for. For one from the map, the NetGUID is
// enough. For a spawned one the client needs to know what to make, and where:
//
//	| NetGUID | archetype | level | [location] | [rotation] | [scale] | [velocity] | the class's own |
//
// Each field in brackets is a flag, and the value only if it is not the default.

// spawnInfo is the bracketed part. There is no scale in this engine, so it is read and dropped.
type spawnInfo struct {
	location, velocity FVector
	rotation           FRotator
}

func (s *spawnInfo) serialize(ar *FArchive) {
	serializeSpawnVector(ar, "bSerializeLocation", "Location", &s.location)
	rotated := s.rotation != FRotator{}
	ar.SerializeBool("bSerializeRotation", &rotated)
	if rotated {
		ar.BeginGroup("Rotation")
		s.rotation.SerializeCompressedShort(ar)
		ar.EndGroup("")
	}
	serializeSpawnVector(ar, "bSerializeScale", "Scale", new(FVector))
	serializeSpawnVector(ar, "bSerializeVelocity", "Velocity", &s.velocity)
}

func serializeSpawnVector(ar *FArchive, flag, name string, v *FVector) {
	present := !v.IsZero()
	ar.SerializeBool(flag, &present)
	if present {
		ar.BeginGroup(name)
		core.SerializePackedVector(ar, v, 10, 24)
		ar.EndGroup("")
	}
}

// SerializeNewActor writes the header.
func (w *referenceWriter) SerializeNewActor(bunch *FOutBunch, actor *AActor) {
	ar := &bunch.FArchive
	ar.BeginGroup("new actor")
	w.SerializeObject(ar, "actor", &actor.UObject)
	if !actor.IsNetStartupActor() {
		w.SerializeObject(ar, "archetype", actor.GetArchetype())
		w.SerializeObject(ar, "level", actor.GetOuter())
		info := spawnInfo{actor.GetActorLocation(), actor.Velocity, actor.Rotation}
		info.serialize(ar)
	}
	actor.virtual.OnSerializeNewActor(ar)
	ar.EndGroup(actor.GetName())
	bunch.note(trace.Item{Kind: trace.ItemSpawn, Object: &actor.UObject, Bits: bunch.GetNumBits()})
}

// SerializeNewActor reads the header, and finds or spawns the actor. It returns nil if the channel has no
// actor to go on with, as when the bunch is only a notice of its destruction.
func (r *referenceReader) SerializeNewActor(bunch *FInBunch) *AActor {
	o, guid := r.InternalLoadObject(&bunch.FArchive, "actor")
	actor, world := Cast[AActor](o), r.Connection.Driver.World
	switch {
	case bunch.Err() != nil:
		return nil
	case guid == 0 || o != nil && (actor == nil || actor.world != world):
		bunch.SetError(errors.New("it opens for something that is not an actor in this world"))
		return nil
	case bunch.BClose && bunch.AtEnd():
		if actor != nil {
			actor.destroy()
		}
		return nil
	case guid.IsDynamic():
		return r.readSpawn(bunch, guid, actor)
	case actor == nil && guid < r.cache.mapGUID: // it was sent for a map that has been left since
	case actor == nil && !r.Connection.isForUnloadedLevel(bunch, r.cache.sublevelOf(guid)):
		world.warn(nil, "SerializeNewActor failed to find/spawn actor. Actor: "+r.cache.pathOf(guid)+
			" is not in this machine's map, so its updates are ignored")
	}
	return actor
}

// readSpawn spawns a dynamic actor, unless the client has kept it through dormancy.
func (r *referenceReader) readSpawn(bunch *FInBunch, guid FNetworkGUID, existing *AActor) *AActor {
	ar, d := &bunch.FArchive, r.Connection.Driver
	archetype, archetypeGUID := r.InternalLoadObject(ar, "archetype")
	outer, _ := r.InternalLoadObject(ar, "level")
	level := cmp.Or(d.World.levelOf(outer), d.World.level)
	var info spawnInfo
	info.serialize(ar)
	if Cast[AActor](archetype) == nil || archetype != archetype.GetClass().GetDefaultObject() {
		ar.SetError(fmt.Errorf("cannot spawn %s: this build has no such actor class", r.cache.pathOf(archetypeGUID)))
	}
	if ar.Err() != nil || r.Connection.isForUnloadedLevel(bunch, level.streaming) {
		return nil
	}
	if existing != nil {
		return existing
	}
	actor := d.World.addActor(level, archetype.GetClass(), "", trace.SpawnedByServer)
	actor.Location, actor.Rotation, actor.Velocity = info.location, info.rotation, info.velocity
	actor.Role, actor.RemoteRole, actor.NetDriverName = ROLE_SimulatedProxy, ROLE_Authority, d.NetDriverName
	r.cache.RegisterNetGUID_Client(guid, &actor.UObject)
	actor.callPostInitializeComponents()
	return actor
}
