package ue

import "slices"

// Much of a server's frame is spent in waiting for memory. So a channel and what each of its updates needs are
// allocated as one piece, and are fetched together.

type storedChannel struct {
	channel UActorChannel
	storage replicatorStorage
}

// replicatorStorage is room for the actor's own replicator, and for the history of one short round trip.
type replicatorStorage struct {
	list       [1]*FObjectReplicator
	history    [2]FRepChangedHistory
	replicator FObjectReplicator
}

func newServerChannel(actor *AActor) *UActorChannel {
	both := new(storedChannel)
	both.channel.Actor, both.channel.storage = actor, &both.storage
	return &both.channel
}

// newReplicators returns a list that holds the actor's replicator. A client has no storage, and passes nil.
func (s *replicatorStorage) newReplicators(c *UNetConnection, actor *UObject) []*FObjectReplicator {
	if s == nil {
		return []*FObjectReplicator{new(FObjectReplicator).init(c, actor)}
	}
	s.replicator.init(c, actor).RepState.ChangeHistory = s.history[:]
	return append(s.list[:0], &s.replicator)
}

// releaseStorage moves a sleeper's replicator out, so that it does not keep a dead channel in memory.
func (ch *UActorChannel) releaseStorage() {
	c := ch.Connection
	kept := c.DormantReplicatorMap[ch.Actor]
	if ch.storage == nil || kept == nil {
		return
	}
	if kept[0] == &ch.storage.replicator {
		moved := *kept[0]
		moved.RepState.ChangeHistory, moved.RepState.HistoryStart = nil, moved.RepState.HistoryEnd // all is acked
		kept = slices.Concat([]*FObjectReplicator{&moved}, kept[1:])
	}
	for _, replicator := range kept {
		replicator.channel = nil
	}
	c.DormantReplicatorMap[ch.Actor] = kept
}
