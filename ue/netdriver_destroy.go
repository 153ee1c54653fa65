package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// FActorDestructionInfo is a death notice, for clients that have an actor and no channel to close:
// those that loaded it with the map, and those on which it sleeps.
type FActorDestructionInfo struct {
	NetGUID           FNetworkGUID
	DestroyedPosition FVector
	// StreamingLevelName is the package of its sublevel, if it was in one. Only a client that shows that is told.
	StreamingLevelName FName

	actor      *AActor // for its path
	everywhere bool    // clients had it at any distance, so its position is no reason to wait
}

// NotifyActorDestroyed sees to it that every client that has the actor will destroy it.
func (d *UNetDriver) NotifyActorDestroyed(actor *AActor) {
	record := d.FindNetworkObjectInfo(actor)
	if record == nil && !d.carries(actor) {
		return
	}
	inMap := actor.IsNetStartupActor() && actor.RemoteRole != ROLE_None && !actor.BTearOff
	if inMap {
		d.GuidCache.GetOrAssignNetGUID(&actor.UObject)
	}
	d.removeNetworkActor(actor)
	guid := d.GuidCache.NetGUIDLookup[&actor.UObject]
	if guid == 0 {
		return // no client has ever heard of it
	}
	info := &FActorDestructionInfo{
		NetGUID: guid, DestroyedPosition: actor.GetActorLocation(), StreamingLevelName: levelNameOf(actor),
		actor: actor, everywhere: record != nil && record.unculled,
	}
	if inMap {
		d.DestroyedStartupActors = append(d.DestroyedStartupActors, info)
	}
	for _, c := range d.ClientConnections {
		_, asleep := c.DormantReplicatorMap[actor]
		delete(c.DormantReplicatorMap, actor)
		delete(c.SentTemporaries, actor)
		closed := false
		if ch := c.ActorChannels[actor]; ch != nil && !ch.Closing {
			closed = ch.Close(wire.EChannelCloseReason_Destroyed)
		}
		if !closed && (inMap || asleep) && c.isToldOf(info) {
			c.DestroyedStartupOrDormantActors = append(c.DestroyedStartupOrDormantActors, info)
			c.traceNotice(actor)
		}
	}
}

// isToldOf is false of a death in a sublevel that the client does not show. Its report will bring the notice.
func (c *UNetConnection) isToldOf(death *FActorDestructionInfo) bool {
	return death.StreamingLevelName == "" || c.ClientVisibleLevelNames[death.StreamingLevelName]
}

// SendDestructionInfos sends the connection's pending notices, as far as its bandwidth goes. With a
// non-nil wanted, those that it refuses wait for another time.
func (c *UNetConnection) SendDestructionInfos(wanted func(*FActorDestructionInfo) bool) {
	send := func(info *FActorDestructionInfo) (sent bool) {
		// While the actor's last channel is closing, a notice could overtake the very bunch that spawns it.
		if !c.IsNetReady() || c.ActorChannels[info.actor] != nil || wanted != nil && !wanted(info) {
			return false
		}
		if c.travelling && info.NetGUID.IsStatic() {
			return false // the client has yet to load the actor that it is to destroy
		}
		return c.sendDestructionInfo(info)
	}
	c.DestroyedStartupOrDormantActors = slices.DeleteFunc(c.DestroyedStartupOrDormantActors, send)
}

// sendDestructionInfo sends one reliable bunch that opens a channel, names the actor and closes again.
func (c *UNetConnection) sendDestructionInfo(info *FActorDestructionInfo) bool {
	ch := c.createActorChannel(info.actor)
	if ch == nil {
		return false
	}
	bunch := ch.newBunch()
	bunch.references.writeGUID(&bunch.FArchive, "actor", info.NetGUID, &info.actor.UObject)
	bunch.BClose = true
	reason := trace.Text{Format: "Destroyed"}
	bunch.note(trace.Item{Kind: trace.ItemClose, Object: &info.actor.UObject, Value: reason})
	ch.SendBunch(bunch)
	return true
}
