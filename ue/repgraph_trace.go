package ue

import (
	"maps"
	"math"

	"github.com/replbook/replbook/ue/trace"
)

// The graph is fast because it never looks at most actors, so most have no decision to report. Only when
// somebody is listening does it go through them all, to say which were left out.

// traceTurn reports what became of one entry of the frame's list.
func (g *UReplicationGraph) traceTurn(
	params *FConnectionGatherActorListParameters, rank int, gate trace.Gate, bits int,
) {
	if g.NetDriver.trace != nil {
		g.reportTurn(params, rank, gate, bits)
	}
}

func (g *UReplicationGraph) reportTurn(
	params *FConnectionGatherActorListParameters, rank int, gate trace.Gate, bits int,
) {
	claim := &g.prioritized[rank]
	decision := trace.Decision{Gate: gate, Bits: bits, Priority: float64(claim.priority)}
	decision.Rank, decision.Of = rank+1, len(g.prioritized)
	if gate == trace.GateSaturated {
		decision.Seconds = g.seconds(params.ReplicationFrameNum - claim.on.LastRepFrameNum)
	}
	g.report(params, claim.on, claim.list, decision)
}

func (g *UReplicationGraph) traceNotDue(
	params *FConnectionGatherActorListParameters, on *FConnectionReplicationActorInfo, list *gatheredList,
) {
	if g.NetDriver.trace != nil && on.reported != trace.GateNotItsFrame {
		left := g.seconds(on.NextReplicationFrameNum - params.ReplicationFrameNum)
		g.report(params, on, list, trace.Decision{Gate: trace.GateNotItsFrame, Seconds: left})
	}
}

func (g *UReplicationGraph) traceFarDeath(viewer *FNetViewer, actor *AActor, distanceSquared float32) {
	if g.NetDriver.trace != nil {
		relevancy := trace.Relevancy{
			Rule: trace.RuleDistance, Distance: math.Sqrt(float64(distanceSquared)),
			CullDistance: math.Sqrt(float64(g.DestructInfoMaxDistanceSquared)),
		}
		decision := trace.Decision{Gate: trace.GateDiedFarAway, Relevancy: relevancy}
		g.NetDriver.traceGate(actor, viewer.Connection, decision)
	}
}

// traceLeftOut reports the actors that were culled, and once each those that nothing gathers.
func (g *UReplicationGraph) traceLeftOut(params *FConnectionGatherActorListParameters) {
	if g.NetDriver.trace == nil {
		return
	}
	m, frame := params.ConnectionManager, params.ReplicationFrameNum
	culled := m.culledFrame
	maps.DeleteFunc(culled, func(info *FGlobalActorReplicationInfo, _ int) bool { return info.removed })
	for i := range params.lists {
		for _, info := range params.lists[i].actors {
			on := m.findOrAdd(info)
			if on.gatheredFrame != frame && !info.removed && !m.IsAsleep(info) && !info.Actor.BTearOff {
				culled[info] = frame
				g.report(params, on, &params.lists[i], trace.Decision{Gate: trace.GateCulled})
			}
		}
	}
	for _, info := range g.GlobalActorReplicationInfoMap.all {
		on := m.findOrAdd(info)
		if gate, leftOut := m.whyLeftOut(on, frame); leftOut && gate != on.reported {
			g.report(params, on, nil, trace.Decision{Gate: gate})
		}
	}
}

// whyLeftOut allows for nodes that list an actor only now and then: it has not been dropped until its
// channel would time out.
func (m *UNetReplicationGraphConnection) whyLeftOut(on *FConnectionReplicationActorInfo, frame int) (trace.Gate, bool) {
	info, lastSeen := on.global, max(on.gatheredFrame, m.culledFrame[on.global])
	gate, barred := m.NetConnection.bars(info.Actor, on.Channel)
	switch timeout := int(info.Settings.ActorChannelFrameTimeout); {
	case info.asleepInMap:
		return trace.GateDormantInitial, true
	case on.BDormantOnConnection:
		return trace.GateDormant, true
	case barred && gate != trace.GateChannelClosing:
		return gate, true
	case lastSeen > 0 && (timeout == 0 || frame-lastSeen <= timeout):
		return 0, false
	case !info.routed:
		return trace.GateNotRouted, true
	}
	return trace.GateNotGathered, true
}

func (g *UReplicationGraph) report(
	params *FConnectionGatherActorListParameters, on *FConnectionReplicationActorInfo, list *gatheredList,
	decision trace.Decision,
) {
	if g.NetDriver.trace == nil {
		return
	}
	if list != nil {
		decision.Node = list.node.Name
		decision.Relevancy.Relevant = true
		if !list.unculled {
			decision.Relevancy = on.global.relevancyAt(params.distanceSquaredTo(on.global))
		}
	}
	if decision.Gate == trace.GateNotGathered && on.global.inGrid {
		decision.Relevancy = on.global.relevancyAt(params.distanceSquaredTo(on.global))
	}
	on.reported = decision.Gate
	g.NetDriver.traceGate(on.global.Actor, params.Viewer.Connection, decision)
}

// dependents stands for a node in the reports on an actor's dependents.
var dependents = gatheredList{node: &UReplicationGraphNode{Name: "DependentActorList"}, unculled: true}

func (g *UReplicationGraph) seconds(frames int) float64 {
	return float64(frames) / float64(g.NetDriver.settings.NetServerMaxTickRate)
}
