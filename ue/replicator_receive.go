package ue

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

var errClientWrote = errors.New("a client may not write a property")

// ReceivedBunch reads the body of the object's content block: its properties, and then its fields.
func (r *FObjectReplicator) ReceivedBunch(block *contentBlock, bunch *FInBunch) error {
	body, class, onServer := &r.Connection.incomingBody, r.Object.GetClass(), r.Connection.Driver.IsServer()
	*body = block.body
	if block.hasProperties {
		if onServer {
			return errClientWrote
		}
		r.beginReceiving()
		r.receiveProperties(body, bunch.PacketId)
	}
	for !body.AtEnd() && !r.Object.IsPendingKill() && r.Connection.State == USOCK_Open {
		field, payload := r.readField(body)
		switch {
		case body.Err() != nil, field == object.NetField{}:
		case field.Function != nil && r.skipsCall(field.Function):
		case field.Function != nil:
			body.SetError(r.ReceivedRPC(incomingCall{field.Function, payload, bunch.PacketId}))
		case onServer:
			return errClientWrote
		default:
			r.beginReceiving()
			body.SetError(r.receiveFastArray(field.Property, payload, bunch.PacketId))
		}
	}
	if err := body.Err(); err != nil {
		return fmt.Errorf("%s: %w", class.GetName(), err)
	}
	return nil
}

// receiveProperties reads properties in the connection's form.
func (r *FObjectReplicator) receiveProperties(body *core.FBitReader, packetId int) {
	if r.Connection.IsReplay() {
		r.RepLayout.ReceiveProperties_BackwardsCompatible(r, body, packetId)
	} else {
		r.RepLayout.ReceiveProperties(r, body, packetId)
	}
}

// readField returns the zero field for a replay's that this build lacks.
func (r *FObjectReplicator) readField(body *core.FBitReader) (field object.NetField, payload core.FBitReader) {
	var index, length uint32
	if r.Connection.IsReplay() {
		field = r.readNamedFieldHeader(body, &length)
	} else {
		field = serializeFieldHeader(&body.FArchive, r.Object.GetClass(), &index, &length)
	}
	return field, body.Sub(int(min(length, 1<<30)))
}

func (r *FObjectReplicator) beginReceiving() {
	if !r.receiving {
		r.receiving = true
		r.Connection.Driver.World.callHook(r.Object, hook.PreNetReceive, r.Object.Self().PreNetReceive)
	}
}

// PostReceivedBunch runs the callbacks that follow an update.
func (r *FObjectReplicator) PostReceivedBunch() {
	if !r.receiving || r.Object.IsPendingKill() {
		return
	}
	r.receiving = false
	world, self := r.Connection.Driver.World, r.Object.Self()
	world.callHook(r.Object, hook.PostNetReceive, self.PostNetReceive)
	if r.putsOffRepNotifies() {
		return
	}
	r.RepLayout.CallRepNotifies(r)
	world.callHook(r.Object, hook.PostRepNotifies, self.PostRepNotifies)
}

// An incomingCall is an RPC whose arguments have not been read.
type incomingCall struct {
	fn       *UFunction
	payload  core.FBitReader
	packetId int
}

// ReceivedRPC runs a call that has arrived. The sender's checks prove nothing, since a client can be
// modified, so a server makes them all again.
func (r *FObjectReplicator) ReceivedRPC(call incomingCall) error {
	c, ch, onServer := r.Connection, r.channel, r.Connection.Driver.IsServer()
	eitherWay := call.fn.HasAnyFunctionFlags(object.FuncRemote)
	switch {
	case call.fn.HasAnyFunctionFlags(object.FUNC_NetServer) != onServer && !eitherWay:
		r.traceReceivedCall(call, nil, trace.CallWrongDirection)
		return nil
	case onServer && ch.Actor.virtual.GetNetConnection() != c:
		// An honest client can do this too, when ownership changes while its call is in flight.
		r.traceReceivedCall(call, nil, trace.CallNotOwner)
		return nil
	}
	mayDelay := !onServer && c.Driver.settings.DelayUnmappedRPCs && call.fn.HasAnyFunctionFlags(object.FUNC_NetReliable)
	if mayDelay && call.fn.GetName() == "ClientTravelInternal" {
		ch.runDelayedCalls(true) // they wait for actors of a map that has ended
	}
	args, unmapped, err := r.readArguments(call, !mayDelay)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", call.fn.GetName(), err)
	case mayDelay && (unmapped || len(ch.delayedCalls) > 0):
		r.traceReceivedCall(call, args, trace.CallDelayed)
		ch.delayCall(r, call)
	default:
		r.runCall(call, args)
	}
	return nil
}

// readArguments also reports whether any of them names an object that is not here yet.
func (r *FObjectReplicator) readArguments(
	call incomingCall, report bool,
) (args []reflect.Value, unmapped bool, err error) {
	payload := &call.payload
	references := r.Connection.PackageMap.beginReading(&payload.FArchive)
	if report {
		references.subject, references.function = r.Object, call.fn.GetName()
	}
	if layout := r.Connection.Driver.GetFunctionRepLayout(call.fn); r.Connection.IsReplay() {
		args = layout.receiveArgumentsCompatibly(r, payload)
	} else {
		args = layout.ReceivePropertiesForRPC(&payload.FArchive)
	}
	if !payload.AtEnd() {
		payload.SetError(fmt.Errorf("%d bits are left over after its arguments", payload.GetBitsLeft()))
	}
	return args, references.anyUnmapped(), payload.Err()
}

func (r *FObjectReplicator) runCall(call incomingCall, args []reflect.Value) {
	fn, world := call.fn, r.Connection.Driver.World
	if fn.HasAnyFunctionFlags(object.FUNC_NetValidate) && !fn.Validate(r.Object, args) {
		r.traceReceivedCall(call, args, trace.CallFailedValidation)
		r.Connection.close(trace.FailedValidation, fn.GetName()+"_Validate returned false")
		return
	}
	r.traceReceivedCall(call, args, trace.CallRan)
	world.receivedCall = fn
	r.Object.ProcessEvent(fn, args...)
	world.receivedCall = nil
}

func (r *FObjectReplicator) traceReceivedCall(call incomingCall, args []reflect.Value, outcome trace.CallOutcome) {
	c := r.Connection
	if c.Driver.trace == nil {
		return
	}
	if outcome == trace.CallNotOwner {
		r.channel.Actor.traceOwners()
	}
	event := trace.CallReceived{
		Conn: c.name(), Object: r.Object, Function: call.fn.GetName(), Outcome: outcome, PacketId: call.packetId,
	}
	if args != nil {
		event.Args = textOfArgs(call.fn.PropertyLink, args)
	}
	c.Driver.trace(event)
}
