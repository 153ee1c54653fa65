package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// UActorChannel carries one actor, with its subobjects, over one connection. Opening it spawns the
// client's copy, and closing it normally destroys that copy.
type UActorChannel struct {
	UChannel
	Actor *AActor // on a client, nil until the opening bunch has been read

	// ReplicationMap holds a replicator for each subobject that has been sent or received.
	// replicators has the actor's own, and then the same in order.
	ReplicationMap map[*UObject]*FObjectReplicator
	replicators    []*FObjectReplicator

	// SpawnAcked is false while the opening bunch, or a later reliable update, may still be on its way.
	SpawnAcked       bool
	lastReliableSend int  // the sequence of that update's last piece
	pausedUntilAcked bool // the update was so big that no other may follow it yet

	LastUpdateTime float64 // when the actor last had its turn here, whether or not it sent anything
	RelevantTime   float64 // when it was last found relevant
	relevancy      trace.Relevancy

	wantsDormancy bool
	readySince    float64 // when it could first have fallen asleep, or 0

	update       *FOutBunch        // the bunch that ReplicateActor is filling
	flags        FReplicationFlags // for that bunch
	ackedExports map[FNetworkGUID]bool
	heldCalls    []remoteCall  // server: made while the channel was closing
	delayedCalls []delayedCall // client: waiting for their references
	broken       bool          // client: its actor could not be found, so its bunches are ignored

	storage *replicatorStorage // server: allocated with the channel
}

// SetChannelActor ties the channel to its actor. One that has slept on this connection gets its old
// replicators back, and so is sent only what has changed since.
func (ch *UActorChannel) SetChannelActor(actor *AActor) {
	c := ch.Connection
	ch.Actor, c.ActorChannels[actor] = actor, ch
	ch.RelevantTime = c.Driver.World.TimeSeconds
	ch.LastUpdateTime = ch.RelevantTime - c.Driver.settings.SpawnPrioritySeconds
	ch.replicators = c.DormantReplicatorMap[actor]
	delete(c.DormantReplicatorMap, actor)
	c.Driver.forgetDormantConnection(actor, c)
	for _, replicator := range ch.replicators {
		ch.adopt(replicator)
	}
	if len(ch.replicators) == 0 {
		ch.replicators = ch.storage.newReplicators(c, &actor.UObject)
		ch.adopt(ch.replicators[0])
	}
}

// adopt makes a replicator the channel's. The actor's own is found by its place, which spares most
// channels a map.
func (ch *UActorChannel) adopt(replicator *FObjectReplicator) {
	replicator.channel = ch
	if replicator.Object == &ch.Actor.UObject {
		return
	}
	if ch.ReplicationMap == nil {
		ch.ReplicationMap = map[*UObject]*FObjectReplicator{}
	}
	ch.ReplicationMap[replicator.Object] = replicator
}

// FindReplicator returns the replicator of the actor or of one of its subobjects, or nil.
func (ch *UActorChannel) FindReplicator(o *UObject) *FObjectReplicator {
	if len(ch.replicators) > 0 && ch.replicators[0].Object == o {
		return ch.replicators[0]
	}
	return ch.ReplicationMap[o]
}

func (ch *UActorChannel) findOrCreateReplicator(o *UObject) *FObjectReplicator {
	replicator := ch.FindReplicator(o)
	if replicator == nil {
		replicator = new(FObjectReplicator).init(ch.Connection, o)
		ch.replicators = append(ch.replicators, replicator)
		ch.adopt(replicator)
	}
	return replicator
}

// dropDeadReplicators forgets the subobjects that have been destroyed, here or on the client.
func (ch *UActorChannel) dropDeadReplicators() {
	ch.replicators = slices.DeleteFunc(ch.replicators, func(r *FObjectReplicator) bool {
		dead := r.isEnded() && r.Object != &ch.Actor.UObject
		if dead {
			delete(ch.ReplicationMap, r.Object)
		}
		return dead
	})
}

// IsNetReady also waits for the ack of an update that was made reliable for its size.
func (ch *UActorChannel) IsNetReady() bool {
	return ch.UChannel.IsNetReady() && (!ch.pausedUntilAcked || ch.reliableUpdateAcked())
}

func (ch *UActorChannel) reliableUpdateAcked() bool {
	return len(ch.OutRec) == 0 || ch.OutRec[0].ChSequence > ch.lastReliableSend
}

// isUpToDate reports whether the client is known to have everything that has been sent or queued.
func (ch *UActorChannel) isUpToDate() bool {
	for _, replicator := range ch.replicators {
		if !replicator.isUpToDate() {
			return false
		}
	}
	return ch.SpawnAcked && len(ch.OutRec) == 0
}

func (ch *UActorChannel) lostPacket(packetId int) {
	if ch.OpenedLocally && !ch.Closing && ch.Connection.Driver.settings.MarkNaks {
		for _, replicator := range ch.replicators {
			replicator.ReceivedNak(packetId)
		}
	}
}

// closedByPeer decides what becomes of a client's copy. The 4.21 wire says only whether the close is
// for dormancy, so the other reasons to keep the copy are read from the actor itself.
func (ch *UActorChannel) closedByPeer(bunch *FInBunch) {
	c, actor := ch.Connection, ch.Actor.alive()
	if actor == nil {
		return
	}
	ch.runDelayedCalls(true)
	switch {
	case actor.BTearOff:
		actor.Role, actor.RemoteRole = ROLE_Authority, ROLE_None
		actor.callTornOff()
	case bunch.CloseReason == wire.EChannelCloseReason_Dormancy:
		c.DormantReplicatorMap[actor] = ch.replicators
	case bunch.BOpen:
		actor.BNetTemporary = true
	default:
		actor.destroy()
	}
}

func (ch *UActorChannel) freed() {
	c := ch.Connection
	if c.ActorChannels[ch.Actor] != ch {
		return
	}
	delete(c.ActorChannels, ch.Actor)
	ch.releaseStorage()
	if c.Driver.IsServer() {
		c.Driver.replication().NotifyActorChannelFreed(ch)
	}
	for _, call := range ch.heldCalls {
		c.dispatchCall(ch.Actor, call)
	}
}
