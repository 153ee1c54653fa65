package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A remoteCall is a call that is on its way out through one connection.
type remoteCall struct {
	target *UObject // the actor, or one of its subobjects
	fn     *UFunction
	args   trace.Text
	// field holds the call as it will stand in a content block. It is written at the time of the call,
	// so that the arguments are the ones that the caller passed.
	field *FOutBunch
}

func (call *remoteCall) reliable() bool { return call.fn.HasAnyFunctionFlags(object.FUNC_NetReliable) }

func (call *remoteCall) multicast() bool {
	return call.fn.HasAnyFunctionFlags(object.FUNC_NetMulticast)
}

// processRemoteFunction hands a call on the actor, or on one of its subobjects, to the drivers. A multicast goes
// through each one that replicates the actor. Any other call goes through the one that has the owning connection.
func (a *AActor) processRemoteFunction(target *UObject, fn *UFunction, args []reflect.Value) {
	driver := a.GetNetDriver()
	if fn.HasAnyFunctionFlags(object.FUNC_NetMulticast) {
		for other := range a.replicatingDrivers() {
			if other != driver {
				other.ProcessRemoteFunction(a, target, fn, args)
			}
		}
	} else if c := a.virtual.GetNetConnection(); c != nil && c.Driver.FindNetworkObjectInfo(a) != nil {
		driver = c.Driver
	}
	if driver != nil { // a standalone game that is being recorded has none
		driver.ProcessRemoteFunction(a, target, fn, args)
	}
}

// ProcessRemoteFunction sends a call on target, which is the actor or one of its subobjects, to
// whichever connections should have it.
func (d *UNetDriver) ProcessRemoteFunction(actor *AActor, target *UObject, fn *UFunction, args []reflect.Value) {
	taken := d.replication().ProcessRemoteFunction(actor, target, fn, args)
	if taken {
		return
	}
	call := remoteCall{target: target, fn: fn}
	if d.trace != nil {
		call.args = textOfArgs(fn.PropertyLink, args)
	}
	if call.multicast() {
		for _, c := range d.ClientConnections {
			if c.isPlaying() && d.wantsMulticast(c, actor, &call) {
				c.processRemoteFunction(actor, call, args)
			}
		}
		return
	}
	if c := actor.virtual.GetNetConnection(); c != nil && c.Driver == d && c.State == USOCK_Open {
		c.processRemoteFunction(actor, call, args)
		return
	}
	actor.traceOwners()
	d.traceCall(nil, &call, trace.CallSent{Outcome: trace.CallNoOwningConnection})
	d.World.warn(target, "UNetDriver::ProcessRemoteFunction: No owning connection for actor "+actor.GetName()+
		". Function "+fn.GetName()+" will not be processed.")
}

// wantsMulticast asks the replication system about one connection, and reports a refusal.
func (d *UNetDriver) wantsMulticast(c *UNetConnection, actor *AActor, call *remoteCall) bool {
	viewer := NewNetViewer(c)
	wanted := d.replication().WantsMulticast(actor, call.fn, &viewer)
	if !wanted {
		d.traceCall(c, call, trace.CallSent{Outcome: trace.CallIrrelevant, Relevancy: viewer.why})
	}
	return wanted
}

// processRemoteFunction serializes a call for this connection, unless it can be dropped first.
func (c *UNetConnection) processRemoteFunction(actor *AActor, call remoteCall, args []reflect.Value) {
	d := c.Driver
	switch {
	case !call.reliable() && !call.multicast() && !c.IsNetReady():
		d.traceCall(c, &call, trace.CallSent{Outcome: trace.CallSaturated, Unanswered: c.unanswered()})
	case !d.GuidCache.SupportsObject(call.target):
		d.traceCall(c, &call, trace.CallSent{Outcome: trace.CallUnsupported})
	default:
		call.field = c.writeCall(&call, args)
		c.dispatchCall(actor, call)
	}
}

// dispatchCall finds a serialized call its channel. A server opens one if it must, and sends the actor
// first, since a call means nothing without it.
func (c *UNetConnection) dispatchCall(actor *AActor, call remoteCall) {
	d, channel := c.Driver, c.ActorChannels[actor]
	gate, barred := c.bars(actor, channel)
	if barred && gate == trace.GateLevelNotVisible {
		d.finishCall(c, call, trace.CallSent{Outcome: trace.CallLevelNotVisible})
		return
	}
	if d.IsServer() && barred && gate == trace.GateChannelClosing {
		channel.holdUntilFreed(call)
		return
	}
	if channel == nil && d.FindNetworkObjectInfo(actor) != nil && !barred && !actor.BTearOff {
		channel = c.replicateNow(actor)
	}
	if channel == nil || channel.Closing || !channel.isOpen() {
		d.finishCall(c, call, trace.CallSent{Outcome: trace.CallNoChannel})
		return
	}
	channel.ProcessRemoteFunctionForChannel(call)
}

// replicateNow opens a channel and sends the actor, without waiting for the end of the frame.
func (c *UNetConnection) replicateNow(actor *AActor) *UActorChannel {
	c.Driver.ReplicationFrame++
	info := c.Driver.FindNetworkObjectInfo(actor)
	info.CallPreReplication()
	if info.removed {
		return nil
	}
	if actor.NetDormancy == DORM_Initial {
		actor.FlushNetDormancy() // or it would get no turn, in which to send a queued call and close again
	}
	channel := c.OpenActorChannel(actor)
	if channel != nil {
		channel.ReplicateActor()
	}
	return channel
}

// holdUntilFreed keeps a call until the client has answered the channel's close, and a new one can open.
func (ch *UActorChannel) holdUntilFreed(call remoteCall) {
	c := ch.Connection
	ch.heldCalls = append(ch.heldCalls, call)
	c.Driver.traceCall(c, &call, trace.CallSent{Outcome: trace.CallAwaitingChannel})
	if len(ch.heldCalls) >= c.profile.ReliableBuffer() {
		ch.overflow(len(ch.heldCalls))
	}
}

func (d *UNetDriver) finishCall(c *UNetConnection, call remoteCall, event trace.CallSent) {
	d.traceCall(c, &call, event)
	d.releaseBunch(call.field)
}

func (d *UNetDriver) traceCall(c *UNetConnection, call *remoteCall, event trace.CallSent) {
	if d.trace == nil {
		return
	}
	event.Object, event.Function, event.Args = call.target, call.fn.GetName(), call.args
	if c != nil {
		event.Conn = c.name()
	}
	d.trace(event)
}
