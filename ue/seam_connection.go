package ue

import (
	"errors"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// A streamConnection is the seam.Connection of a connection.
type streamConnection struct{ *UNetConnection }

func (c streamConnection) Holds(actor *UObject) bool {
	return c.travelling && (c.OwningActor == nil || actor != &c.OwningActor.UObject)
}

func (c streamConnection) TakeNotices() (notices []seam.Notice) {
	if c.travelling {
		return nil // the client has yet to load the actors that it is to destroy
	}
	for _, death := range c.DestroyedStartupOrDormantActors {
		actor := &death.actor.UObject
		tokens := c.Driver.GuidCache.appendTokens(nil, export{death.NetGUID, actor})
		notices = append(notices, seam.Notice{GUID: uint32(death.NetGUID), Actor: actor, Tokens: tokens})
	}
	c.DestroyedStartupOrDormantActors = nil
	return notices
}

func (c streamConnection) NoteSaturated()                              { c.noteSaturated() }
func (c streamConnection) Close(cause trace.CloseCause, reason string) { c.close(cause, reason) }
func (c streamConnection) IsAcked(guid uint32) bool                    { return c.PackageMap.acked[FNetworkGUID(guid)] }

// Ack forgets a path into a spawned actor, as the client will once that has gone.
func (c streamConnection) Ack(guid uint32) {
	if FNetworkGUID(guid).IsStatic() {
		c.PackageMap.acked[FNetworkGUID(guid)] = true
	}
}

func (c streamConnection) Import(t seam.Token) {
	c.Driver.GuidCache.RegisterNetGUIDFromPath_Client(FNetworkGUID(t.GUID), FNetworkGUID(t.Outer), FName(t.Name))
}

func (c streamConnection) Instantiate(handle uint32, header *core.FBitReader, packetId int) seam.Replica {
	bunch := &FInBunch{FBitReader: *header, PacketId: packetId}
	bunch.ChIndex = dataStreamChannelIndex
	actor := c.findOrSpawn(FNetworkGUID(handle), bunch)
	header.SetError(bunch.Err())
	if actor == nil {
		return nil
	}
	bunch.SerializeBool("bNetTemporary", &actor.BNetTemporary)
	if player := Cast[APlayerController](actor); player != nil {
		player.claimConnection(c.UNetConnection)
	}
	return c.Receiver(&actor.UObject)
}

func (c streamConnection) findOrSpawn(guid FNetworkGUID, header *FInBunch) *AActor {
	cache, world := c.Driver.GuidCache, c.Driver.World
	o := cache.GetObjectFromNetGUID(guid)
	actor := Cast[AActor](o)
	switch {
	case o != nil && (actor == nil || actor.world != world):
		header.SetError(errors.New("it creates something that is not an actor in this world"))
		return nil
	case guid.IsDynamic():
		references := c.PackageMap.continueReading(&header.FArchive, nil)
		spawn := payload.NewActor[*UObject]{Actor: payload.Reference[*UObject]{GUID: uint32(guid)}}
		spawn.Archetype = references.resolver.ReadReference(&header.FArchive, "archetype")
		spawn.Level = references.resolver.ReadReference(&header.FArchive, "level")
		spawn.Serialize(&header.FArchive)
		return references.readSpawn(header, &spawn, actor)
	case actor == nil && guid > cache.mapGUID && !c.isForUnloadedLevel(header, cache.sublevelOf(guid)):
		world.warn(nil, "the bridge failed to find the actor "+cache.pathOf(guid)+" in this machine's map; "+
			"its updates are ignored")
	}
	return actor
}

// Receiver gives the actor a channel that is in no connection's list, to hold its replicators and its delayed calls.
func (c streamConnection) Receiver(actor *UObject) seam.Replica {
	holder := &UActorChannel{Actor: outerActor(actor)}
	holder.Connection, holder.ChIndex = c.UNetConnection, dataStreamChannelIndex
	holder.OpenedLocally = c.Driver.IsServer()
	if !c.Driver.IsServer() { // a placed actor that comes back into scope still has its references
		holder.replicators = c.DormantReplicatorMap[holder.Actor]
		delete(c.DormantReplicatorMap, holder.Actor)
	}
	for _, replicator := range holder.replicators {
		holder.adopt(replicator)
	}
	return &streamReplica{FObjectReplicator: holder.receiverFor(actor)}
}

func (c streamConnection) Destroy(guid uint32) {
	o := c.Driver.GuidCache.GetObjectFromNetGUID(FNetworkGUID(guid))
	switch actor := outerActor(o); {
	case actor == nil || actor.world != c.Driver.World:
	case o == &actor.UObject:
		actor.destroy()
	default:
		DestroySubobject(o)
	}
}

// endOnStreams tells each system with data streams that the clients' copies of a subobject are to end.
func (w *UWorld) endOnStreams(o *UObject, destroy bool) {
	for _, d := range slices.Clone(w.netDrivers) {
		if d.streams != nil && d.IsServer() {
			d.streams.EndSubobject(o, destroy)
		}
	}
}
