package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A server knows that a client has a subobject by having a replicator for it. Ending the clients' copies while the
// server's lives on is a matter of what becomes of those replicators.

// DestroyReplicatedSubObjectOnRemotePeers takes an object off the actor's list, and has each client that was sent it
// destroy its copy at the actor's next update. The server's own is untouched.
func (a *AActor) DestroyReplicatedSubObjectOnRemotePeers(subobject Object) {
	a.list().destroyOnPeers(object.Base(subobject))
}

// TearOffReplicatedSubObjectOnRemotePeers takes an object off the actor's list, and forgets that clients have it.
// They get no last update, and their copies outlive the server's.
func (a *AActor) TearOffReplicatedSubObjectOnRemotePeers(subobject Object) {
	a.list().tearOffOnPeers(object.Base(subobject))
}

// DestroyReplicatedSubObjectOnRemotePeers is the actor's, for the component's own list.
func (c *UActorComponent) DestroyReplicatedSubObjectOnRemotePeers(subobject Object) {
	c.list().destroyOnPeers(object.Base(subobject))
}

// TearOffReplicatedSubObjectOnRemotePeers is the actor's, for the component's own list.
func (c *UActorComponent) TearOffReplicatedSubObjectOnRemotePeers(subobject Object) {
	c.list().tearOffOnPeers(object.Base(subobject))
}

func (l subObjectList) destroyOnPeers(o *UObject) {
	for _, c := range l.letGo(o, trace.RegistryDestroyedOnPeers) {
		if replicator := c.subobjectReplicator(o); replicator != nil {
			replicator.deleteOnPeer = true
		}
	}
}

func (l subObjectList) tearOffOnPeers(o *UObject) {
	for _, c := range l.letGo(o, trace.RegistryTornOffOnPeers) {
		if replicator := c.subobjectReplicator(o); replicator != nil && !replicator.deleteOnPeer {
			c.dropReplicator(replicator)
		}
	}
}

// letGo takes an object off the list, and returns the connections that may have it.
func (l subObjectList) letGo(o *UObject, change trace.RegistryChange) (connections []*UNetConnection) {
	actor := outerActor(l.owner)
	switch {
	case o == nil || actor == nil || outerActor(o) != actor || o == &actor.UObject:
		Warn(l.owner, "nothing was done on remote peers: that is not one of this actor's subobjects")
		return nil
	case !actor.HasAuthority():
		Warn(l.owner, "nothing was done on remote peers: this machine does not have authority over the actor")
		return nil
	case actor.world == nil:
		return nil
	}
	l.remove(o)
	l.trace(o, change)
	actor.world.endOnStreams(o, change == trace.RegistryDestroyedOnPeers)
	for _, driver := range actor.world.netDrivers {
		connections = append(connections, driver.ClientConnections...)
	}
	return connections
}

// subobjectReplicator returns the connection's replicator for a subobject, awake or asleep, or nil.
func (c *UNetConnection) subobjectReplicator(o *UObject) *FObjectReplicator {
	actor := outerActor(o)
	if ch := c.ActorChannels[actor]; ch != nil {
		return ch.FindReplicator(o)
	}
	asleep := c.DormantReplicatorMap[actor]
	if i := slices.IndexFunc(asleep, func(r *FObjectReplicator) bool { return r.Object == o }); i >= 0 {
		return asleep[i]
	}
	return nil
}

// dropReplicator makes new lists, since game code can get here while the channel is walking the old.
func (c *UNetConnection) dropReplicator(r *FObjectReplicator) {
	actor, without := outerActor(r.Object), func(list []*FObjectReplicator) []*FObjectReplicator {
		return slices.DeleteFunc(slices.Clone(list), func(other *FObjectReplicator) bool { return other == r })
	}
	if ch := c.ActorChannels[actor]; ch != nil {
		ch.replicators = without(ch.replicators)
		delete(ch.ReplicationMap, r.Object)
	}
	if asleep, ok := c.DormantReplicatorMap[actor]; ok {
		c.DormantReplicatorMap[actor] = without(asleep)
	}
}

// isEnded reports whether the client's copy of a subobject is to be destroyed, or has been.
func (r *FObjectReplicator) isEnded() bool { return r.deleteOnPeer || r.Object.IsPendingKill() }

// hasNothingInFlight is all that can be asked of a subobject that its actor's turns pass over. What it has lost
// stays marked, for when it is next written.
func (r *FObjectReplicator) hasNothingInFlight() bool {
	acked, state := r.Connection.OutAckPacketId, &r.RepState
	for i := range r.fastArrays {
		if sends := r.fastArrays[i].unacked; len(sends) > 0 && sends[len(sends)-1].packets.Last > acked {
			return false
		}
	}
	return state.HistoryStart == state.HistoryEnd || state.At(state.HistoryEnd-1).OutPacketIdRange.Last <= acked
}
