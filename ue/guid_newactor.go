package ue

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/trace"
)

// A channel's first bunch begins by saying which actor it is for. For one from the map, the NetGUID is
// enough. For a spawned one the client needs to know what to make, and where:
//
//	| NetGUID | archetype | level | [location] | [rotation] | [scale] | [velocity] | the class's own |
//
// Each field in brackets is a flag, and the value only if it is not the default.

// SerializeNewActor writes the header.
func (w *referenceWriter) SerializeNewActor(bunch *FOutBunch, actor *AActor) {
	ar := &bunch.FArchive
	ar.BeginGroup("new actor")
	w.SerializeObject(ar, "actor", &actor.UObject)
	if !actor.IsNetStartupActor() {
		w.SerializeObject(ar, "archetype", actor.GetArchetype())
		w.SerializeObject(ar, "level", actor.GetOuter())
		info := payload.SpawnInfo{Location: actor.GetActorLocation()}
		info.Rotation, info.Velocity = actor.Rotation, actor.Velocity
		info.Serialize(ar)
	}
	actor.virtual.OnSerializeNewActor(ar)
	ar.EndGroup(actor.GetName())
	bunch.note(trace.Item{Kind: trace.ItemSpawn, Object: &actor.UObject, Bits: bunch.GetNumBits()})
}

// SerializeNewActor reads the header, and finds or spawns the actor. It returns nil if the channel has no
// actor to go on with, as when the bunch is only a notice of its destruction.
func (r *referenceReader) SerializeNewActor(bunch *FInBunch) *AActor {
	header := r.resolver.ReadNewActor(&bunch.FBitReader, bunch.BClose)
	o, guid := header.Actor.Object, FNetworkGUID(header.Actor.GUID)
	actor, world := Cast[AActor](o), r.Connection.Driver.World
	switch {
	case bunch.Err() != nil:
		return nil
	case guid == 0 || o != nil && (actor == nil || actor.world != world):
		bunch.SetError(errors.New("it opens for something that is not an actor in this world"))
		return nil
	case header.Destroyed:
		if actor != nil {
			actor.destroy()
		}
		return nil
	case guid.IsDynamic():
		return r.readSpawn(bunch, &header, actor)
	case actor == nil && guid < r.cache.mapGUID: // it was sent for a map that has been left since
	case actor == nil && !r.Connection.isForUnloadedLevel(bunch, r.cache.sublevelOf(guid)):
		world.warn(nil, "SerializeNewActor failed to find/spawn actor. Actor: "+r.cache.pathOf(guid)+
			" is not in this machine's map, so its updates are ignored")
	}
	return actor
}

// readSpawn spawns a dynamic actor, unless the client has kept it through dormancy.
func (r *referenceReader) readSpawn(bunch *FInBunch, header *payload.NewActor[*UObject], existing *AActor) *AActor {
	d, archetype := r.Connection.Driver, header.Archetype.Object
	level := cmp.Or(d.World.levelOf(header.Level.Object), d.World.level)
	if archetype == nil && r.Connection.IsReplay() {
		r.Connection.warnOfMissingClass(FNetworkGUID(header.Archetype.GUID))
		return nil
	}
	if Cast[AActor](archetype) == nil || archetype != archetype.GetClass().GetDefaultObject() {
		path := r.cache.pathOf(FNetworkGUID(header.Archetype.GUID))
		bunch.SetError(fmt.Errorf("cannot spawn %s: this build has no such actor class", path))
	}
	if bunch.Err() != nil || r.Connection.isForUnloadedLevel(bunch, level.streaming) {
		return nil
	}
	if existing != nil {
		return existing
	}
	actor := d.World.addActor(level, archetype.GetClass(), "", trace.SpawnedByServer)
	actor.Location, actor.Rotation, actor.Velocity = header.Location, header.Rotation, header.Velocity
	actor.Role, actor.RemoteRole, actor.NetDriverName = ROLE_SimulatedProxy, ROLE_Authority, d.NetDriverName
	r.cache.RegisterNetGUID_Client(FNetworkGUID(header.Actor.GUID), &actor.UObject)
	actor.callPostInitializeComponents()
	return actor
}
