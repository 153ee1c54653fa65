package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/trace"
)

// FFastSharedPathConstants limit the FastShared path.
type FFastSharedPathConstants struct {
	// DistanceRequirementPct is the part of its squared cull distance that an actor must be within.
	DistanceRequirementPct float32
	// MaxBitsPerFrame is the path's own budget on each connection.
	MaxBitsPerFrame int
}

// A fastSharedBunch is one actor's multicast, serialized once for every connection.
type fastSharedBunch struct {
	frame int
	call  remoteCall // its field is nil if the actor had nothing to send in that frame
}

// A fastSharedCapture diverts a multicast into an actor's fastSharedBunch.
type fastSharedCapture struct {
	info       *FGlobalActorReplicationInfo
	connection *UNetConnection // any will do, since the call names no object
}

// ReplicateActorListsForConnection_FastShared fills the gaps between an actor's real updates with a message
// that needs no comparing, no history and no ack. If it is lost, the next makes up for it.
func (g *UReplicationGraph) ReplicateActorListsForConnection_FastShared(params *FConnectionGatherActorListParameters) {
	budget := g.FastSharedPathConstants.MaxBitsPerFrame
	for i := range params.fastSharedLists {
		list := &params.fastSharedLists[i]
		for j := range list.actors {
			// Starting somewhere else each frame shares out a budget that is too small.
			info := list.actors[(j+params.ReplicationFrameNum)%len(list.actors)]
			if budget > 0 && g.wantsFastShared(params, info) {
				budget -= g.sendFastShared(params, info, list)
			}
		}
	}
}

// sendFastShared sends an actor's shared call, if it makes one, and returns the bits spent.
func (g *UReplicationGraph) sendFastShared(
	params *FConnectionGatherActorListParameters, info *FGlobalActorReplicationInfo, list *gatheredList,
) int {
	c := params.Viewer.Connection
	call := g.buildFastShared(info, c)
	if call == nil || info.removed {
		return 0
	}
	on := params.ConnectionManager.Find(info)
	on.fastPathFrame = int32(params.ReplicationFrameNum) + info.Settings.FastPath_ReplicationPeriodFrame
	bits := on.Channel.sendSharedCall(call)
	c.QueuedBits -= bits // the path has its own budget, and takes nothing from the connection's
	g.report(params, on, list, trace.Decision{Gate: trace.GateFastShared, Bits: bits})
	return bits
}

// wantsFastShared picks the actors whose gaps would show: those close by, and in front of the viewer.
func (g *UReplicationGraph) wantsFastShared(
	params *FConnectionGatherActorListParameters, info *FGlobalActorReplicationInfo,
) bool {
	if info.Settings.FastSharedReplicationFunc == nil || info.removed {
		return false
	}
	on, frame := params.ConnectionManager.Find(info), params.ReplicationFrameNum
	switch {
	case on == nil || on.Channel == nil || !on.Channel.OpenAcked || on.Channel.Closing:
		return false
	case on.LastRepFrameNum == frame || frame < int(on.fastPathFrame):
		return false
	case on.Channel.Connection.acks.IsSequenceWindowFull():
		return false
	}
	info.locate(frame)
	return info.isWithin(params.distanceSquaredTo(info)/g.FastSharedPathConstants.DistanceRequirementPct) &&
		info.WorldLocation.Sub(params.Viewer.ViewLocation).Dot(params.Viewer.ViewDir) >= 0
}

// buildFastShared runs the class's function, once a frame, and returns the call that it made or nil.
func (g *UReplicationGraph) buildFastShared(info *FGlobalActorReplicationInfo, c *UNetConnection) *remoteCall {
	if info.fastShared == nil {
		info.fastShared = new(fastSharedBunch)
	}
	shared := info.fastShared
	if shared.frame != g.ReplicationGraphFrame {
		shared.discard(g.NetDriver)
		shared.frame = g.ReplicationGraphFrame
		g.capture = &fastSharedCapture{info, c} // while this is set, the multicast lands in shared.call
		wanted := info.Settings.FastSharedReplicationFunc(info.Actor)
		g.capture = nil
		if !wanted {
			shared.discard(g.NetDriver)
		}
	}
	if shared.call.field == nil {
		return nil
	}
	return &shared.call
}

func (b *fastSharedBunch) discard(d *UNetDriver) {
	if b.call.field != nil {
		d.releaseBunch(b.call.field)
		b.call = remoteCall{}
	}
}

// ProcessRemoteFunction keeps the first unreliable multicast that a FastSharedReplicationFunc calls on its
// actor. Every other call is left to the net driver.
func (g *UReplicationGraph) ProcessRemoteFunction(
	actor *AActor, target *UObject, fn *UFunction, args []reflect.Value,
) bool {
	capture, call := g.capture, remoteCall{target: target, fn: fn}
	if capture == nil || target != &capture.info.Actor.UObject || !call.multicast() || call.reliable() {
		return false
	}
	if g.NetDriver.GetFunctionRepLayout(fn).hasReferences() {
		actor.world.warn(actor, fn.GetName()+" goes as an ordinary multicast: "+
			"a FastShared call cannot name an object, since those bits differ between connections")
		return false
	}
	if g.NetDriver.trace != nil {
		call.args = textOfArgs(fn.PropertyLink, args)
	}
	call.field = capture.connection.writeCall(&call, args)
	call.field.holdsCall = false // it repeats for ever, so nothing should wait for it
	capture.info.fastShared.call, g.capture = call, nil
	return true
}

// sendSharedCall sends a copy of a serialized call in a bunch of its own, and returns the bunch's size.
func (ch *UActorChannel) sendSharedCall(call *remoteCall) int {
	bunch := ch.newBunch()
	ch.writeContentBlock(bunch, call.target, false, call.field)
	bits := bunch.GetNumBits()
	ch.Connection.Driver.traceCall(ch.Connection, call, trace.CallSent{Outcome: trace.CallWritten})
	ch.SendBunch(bunch)
	return bits
}
