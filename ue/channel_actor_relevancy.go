package ue

import (
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// retestRelevancy tests an actor that has a channel, unless it passed less than a second ago.
func (ch *UActorChannel) retestRelevancy(viewer *FNetViewer) {
	const retestSeconds = 1
	world := ch.Actor.world
	if ch.Actor.BTearOff || !world.reached(ch.RelevantTime+retestSeconds) {
		return
	}
	if viewer.isRelevant(ch.Actor) {
		ch.RelevantTime = world.TimeSeconds + world.jitter(0.5)
	}
	ch.relevancy = viewer.why
	ch.traceRetest()
}

// isRecentlyRelevant reports whether the actor is still to be updated. The delay keeps one that hovers at the
// boundary from being spawned over and over.
func (ch *UActorChannel) isRecentlyRelevant() bool {
	world := ch.Actor.world
	return ch.Actor.BTearOff || !world.reached(ch.RelevantTime+world.Settings.RelevantTimeout)
}

// failedItsLastTest is false for a channel that an RPC opened, until its actor has been tested.
func (ch *UActorChannel) failedItsLastTest() bool {
	return ch.relevancy.Rule != trace.RuleUntested && !ch.relevancy.Relevant
}

// CloseForRelevancy closes the channel, which destroys the client's copy. It refuses for an actor from
// the map, whose copy could never be made again, and reports whether it closed.
func (ch *UActorChannel) CloseForRelevancy() bool {
	if ch.Actor.IsNetStartupActor() {
		return false
	}
	ch.Close(wire.EChannelCloseReason_Relevancy)
	return true
}
