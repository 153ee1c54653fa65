package ue

import (
	"cmp"
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// ServerReplicateActors is the graph's frame. What all connections share is done once, by the nodes.
func (g *UReplicationGraph) ServerReplicateActors(float64) {
	g.ReplicationGraphFrame++
	viewers := g.NetDriver.ServerReplicateActors_PrepConnections()
	for _, node := range g.GlobalGraphNodes {
		node.PrepareForReplication()
	}
	g.newActors = nil // the nodes have now seen them
	for _, viewer := range viewers {
		params := g.gather(viewer)
		g.ReplicateActorListsForConnection_Default(params)
		g.ReplicateActorListsForConnection_FastShared(params)
		params.ConnectionManager.closeTimedOutChannels(g.ReplicationGraphFrame)
		g.sendNearDestructionInfos(&params.Viewer)
		g.traceLeftOut(params)
	}
}

// gather asks each node for its lists. It collects the lists themselves, and looks at no actor in them.
func (g *UReplicationGraph) gather(viewer FNetViewer) *FConnectionGatherActorListParameters {
	params := &g.params
	params.reset(g, viewer)
	for _, node := range g.GlobalGraphNodes {
		params.GatherFrom(node)
	}
	for _, node := range params.ConnectionManager.ConnectionGraphNodes {
		params.GatherFrom(node)
	}
	return params
}

// A candidate is a gathered actor that is within its cull distance.
type candidate struct {
	info            *FGlobalActorReplicationInfo
	list            *gatheredList // where it came from
	distanceSquared float32
}

// A prioritizedActor is a candidate that is due.
type prioritizedActor struct {
	on       *FConnectionReplicationActorInfo
	list     *gatheredList // where it came from
	priority float32       // lower goes first
}

func lowestFirst(a, b prioritizedActor) int { return cmp.Compare(a.priority, b.priority) }

// ReplicateActorListsForConnection_Default culls the gathered actors, and gives those that are due their
// update, most urgent first, until the connection's bandwidth is spent.
func (g *UReplicationGraph) ReplicateActorListsForConnection_Default(params *FConnectionGatherActorListParameters) {
	g.prioritized = g.prioritized[:0]
	for _, actor := range g.cull(params) {
		g.consider(params, actor)
	}
	slices.SortStableFunc(g.prioritized, lowestFirst)
	for rank, actor := range g.prioritized {
		if actor.on.global.removed {
			continue // game code has destroyed it since it was listed
		}
		gate, bits := g.ReplicateSingleActor(params, actor.on)
		g.traceTurn(params, rank, gate, bits)
	}
}

// cull returns the gathered actors that are in range. A node only has to be roughly right.
func (g *UReplicationGraph) cull(params *FConnectionGatherActorListParameters) []candidate {
	g.inRange = g.inRange[:0]
	for i := range params.lists {
		list := &params.lists[i]
		for _, info := range list.actors {
			info.locate(params.ReplicationFrameNum)
			distanceSquared := params.distanceSquaredTo(info)
			if list.unculled || info.isWithin(distanceSquared) {
				g.inRange = append(g.inRange, candidate{info, list, distanceSquared})
			}
		}
	}
	return g.inRange
}

// consider takes an actor that is in range. It keeps the channel open, and if the actor is due gives it a
// place in the frame's list. Its dependents count as being where it is.
func (g *UReplicationGraph) consider(params *FConnectionGatherActorListParameters, actor candidate) {
	info, frame := actor.info, params.ReplicationFrameNum
	on := params.ConnectionManager.findOrAdd(info)
	if on.gatheredFrame == frame || info.removed {
		return // another node has listed it too, or it has just been destroyed
	}
	on.gatheredFrame = frame
	on.keepOpen(frame)
	asleep := on.BDormantOnConnection || info.asleepInMap
	if !asleep && on.isDue(frame) {
		priority := params.priorityOf(on, actor.distanceSquared)
		g.prioritized = append(g.prioritized, prioritizedActor{on, actor.list, priority})
	} else if !asleep {
		g.traceNotDue(params, on, actor.list)
	}
	for _, dependent := range info.DependentActorList {
		g.consider(params, candidate{dependent, &dependents, actor.distanceSquared})
	}
}

// The distance and the wait beyond which an actor's priority changes no further.
const (
	MaxDistanceScaling    = 3000 * 3000
	MaxFramesSinceLastRep = 20
)

// priorityOf is a sum, where GetNetPriority is a product, and the lowest goes first.
func (params *FConnectionGatherActorListParameters) priorityOf(
	on *FConnectionReplicationActorInfo, distanceSquared float32,
) float32 {
	info, waited := on.global, float32(params.ReplicationFrameNum-on.LastRepFrameNum)
	priority := info.Settings.AccumulatedNetPriorityBias
	priority += float32(atMostOne(distanceSquared/MaxDistanceScaling) * info.Settings.DistancePriorityScale)
	priority += 1 - atMostOne(waited*info.Settings.StarvationPriorityScale/MaxFramesSinceLastRep)
	if info.BWantsToBeDormant && on.LastRepFrameNum > 0 {
		priority -= 1.5 // the sooner it sleeps, the sooner it costs nothing
	}
	if info.ForceNetUpdateFrame > on.LastRepFrameNum {
		priority--
	}
	if info.Actor == params.Viewer.InViewer || info.Actor == params.Viewer.ViewTarget {
		priority -= 10
	}
	return priority
}

func atMostOne(x float32) float32 {
	if x < 1 {
		return x
	}
	return 1
}

// ReplicateSingleActor gives an actor its turn, on a new channel if need be. It returns the gate at which the
// turn ended, and the bits sent. An actor that is held up stays due.
func (g *UReplicationGraph) ReplicateSingleActor(
	params *FConnectionGatherActorListParameters, on *FConnectionReplicationActorInfo,
) (trace.Gate, int) {
	c, info, frame := params.Viewer.Connection, on.global, params.ReplicationFrameNum
	if !c.IsNetReady() {
		c.noteSaturated()
		return trace.GateSaturated, 0
	}
	if info.LastPreReplicationFrame != frame {
		info.LastPreReplicationFrame = frame
		info.network.CallPreReplication()
	}
	if info.removed {
		return trace.GateNotReplicated, 0 // its PreReplication destroyed it
	}
	if gate, barred := c.bars(info.Actor, on.Channel); barred {
		return gate, 0
	}
	channel := on.Channel
	if channel == nil {
		channel = c.OpenActorChannel(info.Actor)
	}
	if channel == nil || !channel.IsNetReady() {
		return trace.GateReliableBufferFull, 0
	}

	bits := channel.ReplicateActor()
	on.LastRepFrameNum = frame
	on.NextReplicationFrameNum = frame + int(info.Settings.ReplicationPeriodFrame)

	fellAsleep := channel.UpdateDormancy(&params.Viewer)
	switch {
	case fellAsleep:
		params.ConnectionManager.setDormant(on, true)
		return trace.GateDormant, bits
	case bits == 0:
		return trace.GateUnchanged, 0
	}
	return trace.GateSent, bits
}

// sendNearDestructionInfos leaves the far ones for later. A player who never goes there never pays for them.
func (g *UReplicationGraph) sendNearDestructionInfos(viewer *FNetViewer) {
	viewer.Connection.SendDestructionInfos(func(info *FActorDestructionInfo) bool {
		distanceSquared := info.DestroyedPosition.Sub(viewer.ViewLocation).SizeSquared()
		near := info.everywhere || distanceSquared < g.DestructInfoMaxDistanceSquared
		if !near {
			g.traceFarDeath(viewer, info.actor, distanceSquared)
		}
		return near
	})
}
