package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// writeCall serializes a call as a field.
func (c *UNetConnection) writeCall(call *remoteCall, args []reflect.Value) *FOutBunch {
	class, payload, field := call.target.GetClass(), c.newBunch(), c.newBunch()
	payload.references.subject, payload.references.function = call.target, call.fn.GetName()
	if layout := c.Driver.GetFunctionRepLayout(call.fn); c.IsReplay() {
		layout.sendArgumentsCompatibly(payload, c, call.target, args)
	} else {
		layout.SendPropertiesForRPC(&payload.FArchive, args)
	}
	c.Driver.writeField(field, class, class.NetFieldIndex(call.fn), payload)
	field.holdsCall = !call.fn.HasAnyFunctionFlags(object.FuncBackground)
	field.note(trace.Item{
		Kind: trace.ItemCall, Object: call.target, Name: call.fn.GetName(), Value: call.args, Bits: field.GetNumBits(),
	})
	return field
}

// ProcessRemoteFunctionForChannel sends a call in a bunch of its own, at once. That puts it ahead of any
// property that changed this frame. Only an unreliable multicast waits, and follows the properties.
func (ch *UActorChannel) ProcessRemoteFunctionForChannel(call remoteCall) {
	c, d := ch.Connection, ch.Connection.Driver
	const limit = wire.NetMaxConstructedPartialBunchSizeBytes
	if call.field.Err() != nil || call.field.GetNumBits() > 8*limit {
		d.finishCall(c, call, trace.CallSent{Outcome: trace.CallTooBig, Limit: limit})
		d.World.warn(call.target,
			"Attempted to send bunch exceeding max allowed size: "+call.fn.GetName()+" was not sent")
		return
	}
	if ch.OpenedLocally {
		// Even a call can be what creates a subobject on the client, which must then hear of its end.
		replicator := ch.findOrCreateReplicator(call.target)
		if call.multicast() && !call.reliable() {
			replicator.QueueRemoteFunctionBunch(call)
			return
		}
	}
	bunch := ch.newBunch()
	bunch.BReliable = call.reliable()
	ch.writeContentBlock(bunch, call.target, false, call.field)
	outcome := trace.CallSent{Outcome: trace.CallWritten}
	if bunch.GetNumBits() > 8*limit {
		outcome = trace.CallSent{Outcome: trace.CallTooBig, Limit: limit}
	}
	d.finishCall(c, call, outcome)
	ch.SendBunch(bunch)
}

// A delayedCall is a reliable call that names an object which has not arrived yet.
type delayedCall struct {
	replicator *FObjectReplicator
	incomingCall
}

// delayCall holds a call back, behind any that are waiting, since reliable calls run in order.
func (ch *UActorChannel) delayCall(replicator *FObjectReplicator, call incomingCall) {
	call.payload = call.payload.Clone()
	ch.delayedCalls = append(ch.delayedCalls, delayedCall{replicator, call})
	if len(ch.delayedCalls) >= ch.Connection.profile.ReliableBuffer() {
		ch.runDelayedCalls(true)
	} else if len(ch.delayedCalls) == 1 {
		d := ch.Connection.Driver
		d.referencers.delaying = append(d.referencers.delaying, ch)
	}
}

// runDelayedCalls runs waiting calls, oldest first, until one still lacks an object. With force, such a
// call runs with nil.
func (ch *UActorChannel) runDelayedCalls(force bool) {
	for len(ch.delayedCalls) > 0 {
		call := ch.delayedCalls[0]
		args, unmapped, _ := call.replicator.readArguments(call.incomingCall, force) // it was checked on arrival
		if unmapped && !force {
			return
		}
		ch.delayedCalls = ch.delayedCalls[1:]
		if !call.replicator.Object.IsPendingKill() {
			call.replicator.runCall(call.incomingCall, args)
		}
	}
}
