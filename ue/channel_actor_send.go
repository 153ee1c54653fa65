package ue

import (
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// ReplicateActor writes whatever this connection lacks of the actor and its subobjects into one bunch,
// and sends it. It returns the bunch's size in bits, which is 0 if there was nothing to say.
func (ch *UActorChannel) ReplicateActor() int {
	if ch.Closing || ch.update != nil { // game code can call this from inside it
		return 0
	}
	actor, d := ch.Actor, ch.Connection.Driver
	ch.LastUpdateTime = d.World.TimeSeconds
	ch.flags = ch.replicationFlags()
	ch.refreshIfDue()

	bunch := ch.newBunch()
	ch.update = bunch
	if ch.flags.BNetInitial {
		bunch.references.SerializeNewActor(bunch, actor)
	}
	ch.replicators[0].ReplicateProperties(bunch, ch.flags)
	ch.DoSubObjectReplication()
	ch.writeDeletions(bunch)
	ch.update = nil

	if actor.BTearOff || actor.BNetTemporary {
		ch.markAsLast(bunch)
	} else if bunch.GetNumBits() == 0 {
		d.releaseBunch(bunch)
		return 0
	}
	return ch.sendUpdate(bunch)
}

// replicationFlags describes the actor as this connection is to see it. Only the owning connection may
// have an autonomous proxy, so for every other the role is lowered while the bunch is written.
func (ch *UActorChannel) replicationFlags() FReplicationFlags {
	actor := ch.Actor
	flags := FReplicationFlags{
		BNetInitial: !ch.isOpen(),
		BNetOwner:   actor.virtual.GetNetConnection() == ch.Connection,
		BRepPhysics: actor.ReplicatedMovement.BRepPhysics,
		BReplay:     ch.Connection.IsReplay(),
		Role:        actor.Role,
		RemoteRole:  actor.RemoteRole,
	}
	if flags.RemoteRole == ROLE_AutonomousProxy && !flags.BNetOwner {
		flags.RemoteRole = ROLE_SimulatedProxy
	}
	flags.BNetSimulated = flags.RemoteRole == ROLE_SimulatedProxy
	return flags
}

// refreshIfDue marks again what went unreliably while a reliable update was unacked. That update may
// have been resent and arrived last, and so have put its older values on top. A last update before a
// tear-off takes along everything unacked, since there will be no other.
func (ch *UActorChannel) refreshIfDue() {
	acked := !ch.SpawnAcked && ch.isOpen() && ch.reliableUpdateAcked()
	if !acked && !ch.Actor.BTearOff {
		return
	}
	ch.SpawnAcked = true
	ch.pausedUntilAcked = false
	for _, replicator := range ch.replicators {
		replicator.ForceRefreshUnreliableProperties(ch.Actor.BTearOff)
	}
}

// markAsLast makes an update also close the channel, without destroying the client's copy.
func (ch *UActorChannel) markAsLast(bunch *FOutBunch) {
	bunch.BClose = true
	if ch.Actor.BTearOff {
		bunch.CloseReason = wire.EChannelCloseReason_TearOff
		bunch.note(trace.Item{Kind: trace.ItemClose, Object: &ch.Actor.UObject, Value: trace.Text{Format: "TearOff"}})
	} else {
		ch.Connection.SentTemporaries[ch.Actor] = true
	}
}

// sendUpdate sends the bunch, and tells each replicator that wrote to it which packets to watch.
func (ch *UActorChannel) sendUpdate(bunch *FOutBunch) int {
	c := ch.Connection
	bits, meantReliable, lastSequence := bunch.GetNumBits(), bunch.BReliable || !ch.isOpen(), c.OutReliable[ch.ChIndex]
	packets, sent := ch.SendBunch(bunch)
	reliable := c.OutReliable[ch.ChIndex] != lastSequence
	for _, replicator := range ch.replicators {
		replicator.PostSendBunch(packets, reliable)
	}
	if !sent {
		return 0
	}
	if reliable {
		ch.SpawnAcked, ch.pausedUntilAcked, ch.lastReliableSend = false, !meantReliable, c.OutReliable[ch.ChIndex]
	}
	if len(ch.replicators) > 1 {
		ch.dropDeadReplicators()
	}
	return bits
}

// ReplicateSubobject adds one of the actor's subobjects to the update being written. Call it from
// ReplicateSubobjects. An object that cannot be given a NetGUID is left out.
func (ch *UActorChannel) ReplicateSubobject(subobject Object) {
	o := live(object.Base(subobject))
	if ch.update == nil || o == nil || o == &ch.Actor.UObject {
		return
	}
	if outerActor(o) != ch.Actor || !ch.Connection.Driver.GuidCache.SupportsObject(o) {
		ch.traceLeftOut(o)
		ch.Actor.world.warn(o, "it is not replicated as a subobject: it must be inside the channel's actor, "+
			"and IsSupportedForNetworking must be true")
		return
	}
	ch.traceListing(o, trace.ListingWritten)
	replicator := ch.findOrCreateReplicator(o)
	replicator.passedOver = false
	if !replicator.deleteOnPeer { // that copy goes first, and a later turn makes a new one
		replicator.ReplicateProperties(ch.update, ch.flags)
	}
}

// replicateScriptedSubobjects is the override of ReplicateSubobjects that a scripted class cannot write:
// it lists its subobjects, and the engine adds them.
func (ch *UActorChannel) replicateScriptedSubobjects(owner *UObject) {
	for _, subobject := range scriptedSubobjects(owner, ch.flags) {
		ch.ReplicateSubobject(subobject)
	}
}

// writeDeletions tells the client of each subobject that it was sent and that it is no longer to have.
func (ch *UActorChannel) writeDeletions(bunch *FOutBunch) {
	for _, replicator := range ch.replicators[1:] {
		if replicator.isEnded() {
			bunch.BReliable = true
			ch.writeDeletionBlock(bunch, replicator)
		}
	}
}
