package ue

import "errors"

// ReceivedBunch reads one of the actor's bunches.
func (ch *UActorChannel) ReceivedBunch(bunch *FInBunch) error {
	switch {
	case bunch.BClose && ch.OpenedLocally && !ch.Closing:
		return errors.New("a client may not close an actor's channel")
	case bunch.BHasMustBeMappedGUIDs:
		return errors.New("must-be-mapped GUIDs are for asynchronous loading, which is not supported")
	case ch.Actor != nil && ch.Connection.isForUnloadedLevel(bunch, ch.Actor.sublevel):
		return nil
	case ch.broken || ch.Actor != nil && ch.Actor.IsPendingKill():
		return nil
	}
	ch.ProcessBunch(bunch)
	if !ch.OpenedLocally && len(ch.replicators) > 1 {
		ch.dropDeadReplicators()
	}
	return bunch.Err()
}

// ProcessBunch applies a bunch in three passes. First every property is written and every RPC run, in
// stream order. Then come the OnReps, which therefore see the whole update. Last, a new actor begins play.
func (ch *UActorChannel) ProcessBunch(bunch *FInBunch) {
	references := ch.Connection.PackageMap.beginReading(&bunch.FArchive)
	if ch.Actor == nil {
		opened := ch.openActor(bunch, references)
		if !opened {
			return
		}
	}
	var received []*FObjectReplicator
	for !bunch.AtEnd() && !ch.Actor.IsPendingKill() && ch.Connection.State == USOCK_Open {
		block := ch.readContentBlock(bunch, references)
		if block.object == nil || bunch.Err() != nil {
			continue
		}
		replicator := ch.receiverFor(block.object)
		err := replicator.ReceivedBunch(&block, bunch)
		bunch.SetError(err) // if there is one
		received = append(received, replicator)
	}
	if bunch.Err() != nil {
		return
	}
	for _, replicator := range received {
		replicator.PostReceivedBunch()
	}
	if ch.Actor.stage == stageSpawning && !ch.Actor.IsPendingKill() {
		ch.Actor.finishNetInit()
	}
	for _, replicator := range received {
		if component := Cast[UActorComponent](replicator.Object); component != nil {
			component.dispatchBeginPlay()
		}
	}
}

// receiverFor returns the replicator that reads an object's blocks. A server receives only calls, which
// need no state, and must not be led to think that it has sent an object.
func (ch *UActorChannel) receiverFor(o *UObject) *FObjectReplicator {
	if !ch.OpenedLocally {
		return ch.findOrCreateReplicator(o)
	}
	if replicator := ch.FindReplicator(o); replicator != nil && replicator.channel == ch {
		return replicator
	}
	return &FObjectReplicator{Object: o, Connection: ch.Connection, channel: ch}
}

// openActor reads the header of an opening bunch, and reports whether content blocks may follow.
func (ch *UActorChannel) openActor(bunch *FInBunch, references *referenceReader) bool {
	c := ch.Connection
	actor := references.SerializeNewActor(bunch)
	switch other := c.ActorChannels[actor]; {
	case actor == nil:
		ch.broken = true
		return false
	case other != nil && !other.peerClosed:
		bunch.SetError(errors.New("its actor has another channel already"))
		return false
	}
	ch.SetChannelActor(actor)
	actor.virtual.OnActorChannelOpen(&bunch.FArchive, c)
	return true
}
