package ue

import (
	"cmp"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// maxSilence is how many seconds a client may go unheard before the server stops spending on it.
const maxSilence = 1.5

// ServerReplicateActors_PrepConnections is stage 1. It returns a viewer for each connection that is
// ready to be replicated to, having let its pawn answer its latest move.
func (d *UNetDriver) ServerReplicateActors_PrepConnections() []FNetViewer {
	viewers := make([]FNetViewer, 0, len(d.ClientConnections))
	for _, c := range d.ClientConnections {
		silence := d.World.TimeSeconds - c.LastReceiveTime
		if !c.isPlaying() || silence > maxSilence {
			d.traceGate(nil, c, trace.Decision{Gate: trace.GateConnectionNotReady, Seconds: silence})
			continue
		}
		if c.PlayerController != nil {
			c.PlayerController.SendClientAdjustment()
		}
		viewers = append(viewers, NewNetViewer(c))
	}
	return viewers
}

// ServerReplicateActors_BuildConsiderList is stage 2. It finds the actors whose turn has come, once for
// all connections, and calls PreReplication on each.
func (d *UNetDriver) ServerReplicateActors_BuildConsiderList(dt float64) []*FNetworkObjectInfo {
	d.pruneActiveList()
	list := &d.networkObjects
	list.considered = list.considered[:0]
	for _, info := range list.active {
		if info.removed {
			continue // an earlier actor's PreReplication destroyed it
		}
		if d.World.reached(info.NextUpdateTime) {
			d.scheduleNextUpdate(info, dt)
		} else if !info.BPendingNetUpdate {
			d.traceNotDue(info)
			continue
		}
		info.BPendingNetUpdate = false
		list.considered = append(list.considered, info)
		info.CallPreReplication()
	}
	return list.considered
}

// FActorPriority is one actor's claim on one connection's bandwidth, this frame.
type FActorPriority struct {
	Priority float32
	Info     *FNetworkObjectInfo
	Channel  *UActorChannel // nil if it had none when stage 3 ran

	// The rest is for the trace.
	waited    float64
	relevancy trace.Relevancy // of an actor with no channel, which stage 3 has just tested
	gate      trace.Gate      // where its turn ended in stage 4
	bits      int             // how many that turn sent
}

// ServerReplicateActors_PrioritizeActors is stage 3. It drops the actors that this connection has no
// use for, and sorts the rest, most urgent first.
func (d *UNetDriver) ServerReplicateActors_PrioritizeActors(
	viewer *FNetViewer, considered []*FNetworkObjectInfo,
) []FActorPriority {
	list := d.networkObjects.priorities[:0] // empty, in the last list's memory
	for _, info := range considered {
		channel := viewer.Connection.ActorChannels[info.Actor]
		admitted := d.admit(viewer, info, channel)
		if !admitted {
			continue
		}
		claim := FActorPriority{Info: info, Channel: channel, relevancy: viewer.why}
		claim.waited = d.settings.SpawnPrioritySeconds
		if channel != nil {
			claim.waited = d.World.TimeSeconds - channel.LastUpdateTime
		}
		claim.Priority = info.Actor.callGetNetPriority(viewer, float32(claim.waited))
		list = append(list, claim)
	}
	slices.SortStableFunc(list, highestPriorityFirst)
	d.networkObjects.priorities = list
	return list
}

func highestPriorityFirst(a, b FActorPriority) int { return cmp.Compare(b.Priority, a.Priority) }

// admit holds stage 3's gates, and reports whether the actor gets a place in the connection's list. An owner-only actor
// that has changed hands gets none, so this is also where its old owner's channel is closed.
func (d *UNetDriver) admit(viewer *FNetViewer, info *FNetworkObjectInfo, channel *UActorChannel) bool {
	c, actor := viewer.Connection, info.Actor
	if info.removed {
		return false
	}
	if slices.Contains(info.DormantConnections, c) {
		d.traceGate(actor, c, trace.Decision{Gate: trace.GateDormant})
		return false
	}
	if gate, barred := c.bars(actor, channel); barred {
		d.traceGate(actor, c, trace.Decision{Gate: gate})
		return false
	}
	if actor.BTearOff {
		return true // whoever has it must hear so, near or far
	}
	if channel == nil && !viewer.isRelevant(actor) {
		d.traceIrrelevant(viewer, actor)
		return false
	}
	if actor.BOnlyRelevantToOwner && actor.virtual.GetNetConnection() != c && !actor.concerns(viewer) {
		viewer.answer(false, trace.RuleOnlyOwner)
		if channel != nil && !channel.isRecentlyRelevant() {
			channel.CloseForRelevancy()
		}
		d.traceIrrelevant(viewer, actor)
		return false
	}
	return true
}

// ServerReplicateActors_ProcessPrioritizedActors is stage 4. It works down the list until the
// connection's bandwidth is spent. Those left over get another turn in the next frame.
func (d *UNetDriver) ServerReplicateActors_ProcessPrioritizedActors(viewer *FNetViewer, list []FActorPriority) {
	c := viewer.Connection
	c.SendDestructionInfos(nil)
	for i := range list {
		claim := &list[i]
		if claim.Info.removed {
			continue // game code has destroyed it since it was listed
		}
		if claim.Channel != nil {
			claim.Channel.retestRelevancy(viewer)
		}
		switch {
		case claim.Channel != nil && !claim.Channel.isRecentlyRelevant():
			claim.Channel.CloseForRelevancy()
			claim.gate = trace.GateIrrelevant
		case !c.IsNetReady():
			claim.Info.BPendingNetUpdate = true
			c.noteSaturated()
			claim.gate = trace.GateSaturated
		default:
			claim.gate = d.replicateActorTo(viewer, claim)
		}
		d.traceTurn(c, list, i)
	}
}

// replicateActorTo gives an actor that has passed every gate its update, on a new channel if need be. It returns the
// gate at which the turn ended.
func (d *UNetDriver) replicateActorTo(viewer *FNetViewer, claim *FActorPriority) trace.Gate {
	actor, channel := claim.Info.Actor, claim.Channel
	if channel == nil {
		channel = viewer.Connection.OpenActorChannel(actor)
	}
	if channel == nil || !channel.IsNetReady() {
		claim.Info.BPendingNetUpdate = true
		return trace.GateReliableBufferFull
	}
	if claim.Channel == nil {
		channel.relevancy = claim.relevancy
	}
	claim.bits = channel.ReplicateActor()
	if claim.bits > 0 {
		d.adaptToSend(claim.Info)
	}
	fellAsleep := channel.UpdateDormancy(viewer)
	switch {
	case fellAsleep:
		return trace.GateDormant
	case channel.failedItsLastTest() && !actor.BTearOff:
		return trace.GateLingering
	case claim.bits > 0:
		return trace.GateSent
	}
	return trace.GateUnchanged
}

// bars reports whether something other than relevancy and dormancy keeps an actor from the connection
// for now, and if so what. The channel is the actor's on this connection, or nil.
func (c *UNetConnection) bars(actor *AActor, channel *UActorChannel) (trace.Gate, bool) {
	switch {
	case c.travelling && actor != c.OwningActor:
		return trace.GateClientTravelling, true
	case c.Driver.IsServer() && !c.ClientHasInitializedLevelFor(actor):
		return trace.GateLevelNotVisible, true
	case actor.BNetTemporary && c.SentTemporaries[actor]:
		return trace.GateTemporarySent, true
	case channel != nil && channel.Closing:
		return trace.GateChannelClosing, true
	case actor.BTearOff && channel == nil && c.DormantReplicatorMap[actor] == nil:
		return trace.GateTornOff, true
	}
	return 0, false
}

func (d *UNetDriver) traceIrrelevant(viewer *FNetViewer, actor *AActor) {
	d.traceGate(actor, viewer.Connection, trace.Decision{Gate: trace.GateIrrelevant, Relevancy: viewer.why})
}

// traceTurn reports what became of the claim at one place in a connection's list.
func (d *UNetDriver) traceTurn(c *UNetConnection, list []FActorPriority, place int) {
	if d.trace == nil {
		return
	}
	claim := &list[place]
	decision := trace.Decision{
		Gate: claim.gate, Bits: claim.bits, Relevancy: claim.relevancy,
		Priority: float64(claim.Priority), Rank: place + 1, Of: len(list),
	}
	if claim.Channel != nil {
		decision.Relevancy = claim.Channel.relevancy
	}
	switch {
	case claim.gate == trace.GateIrrelevant && claim.Info.Actor.IsNetStartupActor():
		decision.Gate = trace.GateStale // its channel could not be closed
	case claim.gate == trace.GateSaturated:
		decision.Seconds = claim.waited
	case claim.gate != trace.GateIrrelevant && claim.Channel != nil:
		decision.Seconds = claim.Channel.RelevantTime + d.settings.RelevantTimeout - d.World.TimeSeconds
	}
	d.traceGate(claim.Info.Actor, c, decision)
}
