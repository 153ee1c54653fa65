package iris

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// An RPC is attached to its actor, and travels at the end of that actor's batch. So it runs after the batch's
// properties, and calls on different actors arrive in order of priority.
//
//	| bOrdered | [bReliable | sequence] | size | call |
//
// An unreliable call that is not a multicast keeps its place among the reliable ones: it has the next one's sequence.
const (
	sequenceBits    = 10
	sendWindow      = 256  // how far a reliable call may run ahead of the oldest unacked one
	maxQueuedCalls  = 4096 // reliable ones, for one actor on one connection
	maxUnsentOthers = 64   // beyond which the oldest unreliable one is dropped
)

// A quantizedCall is one call, serialized once for every connection.
type quantizedCall struct {
	seam.Quantized
	target                          *ue.UObject
	fn                              *ue.UFunction
	args                            trace.Text
	serial                          int // for the trace
	reliable, multicast, background bool
}

// A queuedCall waits for the end of the frame, when the filters have said who has its actor.
type queuedCall struct {
	*quantizedCall
	index objectIndex
	to    *ue.UNetConnection // nil for a multicast
}

// An attachment is a call on one connection.
type attachment struct {
	*quantizedCall
	sequence    int
	sent, acked bool
}

// An attachmentQueue holds one actor's calls that are unsent, or reliable and unacked. A nil one is empty.
type attachmentQueue struct {
	list         []*attachment // in order of calling
	nextSequence int
	unreliable   int // how many of list are
}

// ProcessRemoteFunction is for the engine. It quantizes the call at once, with the arguments as they are now.
func (s *UReplicationSystem) ProcessRemoteFunction(
	actor *ue.AActor, target *ue.UObject, fn *ue.UFunction, args []reflect.Value,
) bool {
	call := &quantizedCall{
		target: target, fn: fn, reliable: fn.HasAnyFunctionFlags(object.FUNC_NetReliable),
		multicast:  fn.HasAnyFunctionFlags(object.FUNC_NetMulticast),
		background: fn.HasAnyFunctionFlags(object.FuncBackground),
	}
	var to *ue.UNetConnection
	if !call.multicast {
		to = actor.Self().(ue.Actor).GetNetConnection()
		if s.GetConnectionId(to) == 0 || to.State != ue.USOCK_Open {
			return false // the driver reports that there is no owning connection
		}
	} else if len(s.driver.ClientConnections) == 0 {
		return true
	}
	s.traceMade(call)
	queued := queuedCall{call, s.bridge.indices[&actor.UObject], to}
	if !s.driver.GuidCache.SupportsObject(target) {
		s.refuse(queued, trace.CallUnsupported)
		return true
	}
	call.args = s.engine.QuantizeCall(&call.Quantized, target, fn, args)
	s.queue(queued, actor)
	return true
}

func (s *UReplicationSystem) queue(call queuedCall, actor *ue.AActor) {
	switch {
	case call.Err() != nil || call.GetNumBits() > maxCallBits:
		s.refuse(call, trace.CallTooBig)
		ue.Warn(call.target, call.fn.GetName()+" was not sent: its arguments are too big for a huge object")
	case !s.driver.IsServer():
		s.streams[s.GetConnectionId(call.to)].queueForServer(call.quantizedCall, actor)
	case s.bridge.roots[call.index].info == nil:
		s.refuse(call, trace.CallNoChannel)
	default:
		if s.bridge.roots[call.index].sleepsInMap() {
			actor.FlushNetDormancy()
		}
		o := s.bridge.subobjects[call.target]
		if call.target != &actor.UObject && (o == nil || o.listing.Object == nil) {
			s.bridge.wake(call.index) // the subobject may be new, and a poll will find it
		}
		s.calls = append(s.calls, call)
	}
}

// maxCallBits leaves a huge object room for more than the call.
const maxCallBits = maxBatchBits / 2

// recipients yields the writers that a call is for.
func (s *UReplicationSystem) recipients(call queuedCall) func(func(*FReplicationWriter) bool) {
	return func(yield func(*FReplicationWriter) bool) {
		for w := range s.writers {
			playing := w.connection.State == ue.USOCK_Open && w.connection.OwningActor != nil
			if (w.connection == call.to || call.to == nil && playing) && !yield(w) {
				return
			}
		}
	}
}

func (s *UReplicationSystem) refuse(call queuedCall, outcome trace.CallOutcome) {
	for w := range s.recipients(call) {
		w.traceCall(call.quantizedCall, outcome)
	}
}

// queueAttachments hands the frame's calls to the writers.
func (s *UReplicationSystem) queueAttachments() {
	for _, call := range s.calls {
		s.attach(call)
	}
	clear(s.calls)
	s.calls = s.calls[:0]
}

// queueLastAttachments does that at once for an actor that is being destroyed.
func (s *UReplicationSystem) queueLastAttachments(index objectIndex) {
	s.calls = slices.DeleteFunc(s.calls, func(call queuedCall) bool {
		if call.index == index {
			s.attach(call)
		}
		return call.index == index
	})
}

// attach drops a call for each connection that does not have its object in scope, however reliable the call is.
func (s *UReplicationSystem) attach(call queuedCall) {
	actor, subobject := s.bridge.roots[call.index].actor, s.bridge.subobjects[call.target]
	for w := range s.recipients(call) {
		root := w.infos.get(call.index)
		if root == nil && actor.BTearOff {
			root = w.findTornOff(actor)
		}
		switch {
		case !w.connection.ClientHasInitializedLevelFor(actor):
			w.traceCall(call.quantizedCall, trace.CallLevelNotVisible)
		case root == nil:
			w.traceCall(call.quantizedCall, trace.CallOutOfScope)
		case root.state == neverSent && w.engine.Holds(&actor.UObject):
			w.traceCall(call.quantizedCall, trace.CallNoChannel) // it may be of a map that the client will never be in
		case subobject != nil && subobject.listing.Object != nil && !w.allowsSubobject(subobject, w.relationOf(root)):
			w.traceCall(call.quantizedCall, trace.CallOutOfScope)
		default:
			w.enqueue(root, call.quantizedCall)
		}
	}
}

// findTornOff returns the info of an actor whose last update has yet to be written, or nil.
func (w *FReplicationWriter) findTornOff(actor *ue.AActor) *objectInfo {
	for _, root := range w.ending {
		if root.object.actor == actor && root.end == endTornOff && w.hasChanges(root) {
			return root
		}
	}
	return nil
}

// queueForServer gives a client's actor an index and an info, when it first makes a call.
func (d *replicationDataStream) queueForServer(call *quantizedCall, actor *ue.AActor) {
	w, handle := &d.writer, FNetRefHandle(d.system.driver.GuidCache.NetGUIDLookup[&actor.UObject])
	received := d.reader.objects[handle]
	if received == nil {
		w.traceCall(call, trace.CallNoChannel)
		return
	}
	if received.caller == nil {
		index := d.system.bridge.allocateIndex()
		o := &replicatedObject{handle: handle, index: index, object: &actor.UObject, actor: actor}
		received.caller = &objectInfo{object: o, index: o.index, state: created}
		w.infos.set(o.index, received.caller)
	}
	w.enqueue(received.caller, call)
}

// stopCalling drops a client's calls on an actor that the server has ended.
func (w *FReplicationWriter) stopCalling(root *objectInfo) {
	w.dropCalls(root)
	root.calls, root.end = nil, endDestroyed
	w.infos.set(root.object.index, nil)
	w.system.bridge.free = append(w.system.bridge.free, root.object.index)
	if w.huge.root == root {
		w.huge.drop()
	}
}

func (w *FReplicationWriter) dropCalls(root *objectInfo) {
	for call := range root.calls.all {
		if !call.sent {
			w.traceCall(call.quantizedCall, trace.CallOutOfScope)
		}
	}
}

func (w *FReplicationWriter) enqueue(root *objectInfo, call *quantizedCall) {
	if root.calls == nil {
		root.calls = new(attachmentQueue)
	}
	q := root.calls
	q.list = append(q.list, &attachment{quantizedCall: call, sequence: q.nextSequence})
	w.traceCall(call, trace.CallAttached)
	w.wait(root)
	if call.reliable {
		q.nextSequence++
	} else {
		q.unreliable++
	}
	if q.unreliable > maxUnsentOthers {
		oldest := q.list[slices.IndexFunc(q.list, func(a *attachment) bool { return !a.reliable })]
		w.traceCall(oldest.quantizedCall, trace.CallSaturated)
		oldest.sent = true
		q.sweep()
	}
	if len(q.list)-q.unreliable > maxQueuedCalls {
		w.engine.Close(trace.ReliableOverflow, fmt.Sprintf(
			"%s has more than %d reliable calls that are unsent or unacked",
			root.object.actor.GetName(), maxQueuedCalls))
	}
}

func (q *attachmentQueue) all(yield func(*attachment) bool) {
	for i := 0; q != nil && i < len(q.list) && yield(q.list[i]); i++ {
	}
}

// unsent yields the calls that may be written now.
func (q *attachmentQueue) unsent(yield func(*attachment) bool) {
	for call := range q.all {
		if call.sequence >= q.list[0].sequence+sendWindow || !call.sent && !yield(call) {
			return
		}
	}
}

func (q *attachmentQueue) hasUnsent() bool {
	if q != nil {
		for range q.unsent {
			return true
		}
	}
	return false
}

func (q *attachmentQueue) holdsReliable() bool { return q != nil && len(q.list) > q.unreliable }

func (q *attachmentQueue) holdsForeground() bool {
	return q != nil && slices.ContainsFunc(q.list, func(call *attachment) bool { return !call.background })
}

// sweep lets go of the calls that need no more attention.
func (q *attachmentQueue) sweep() {
	if q == nil {
		return
	}
	q.list = slices.DeleteFunc(q.list, func(call *attachment) bool {
		if call.sent && !call.reliable {
			q.unreliable--
		}
		return call.acked || call.sent && !call.reliable
	})
}

// serializeCalls writes at least one call, and as many more as leave the batch small enough for a packet.
func (b *batch) serializeCalls(room int) {
	const margin = 128 // for the batch's own header, and a call's
	ar, first := &b.body.FArchive, true
	for call := range b.root.calls.unsent {
		if !first && b.body.GetNumBits()+call.GetNumBits()+margin > room {
			break
		}
		flag(ar, "bHasCall", true)
		ar.BeginGroup("call")
		if flag(ar, "bOrdered", call.reliable || !call.multicast) {
			flag(ar, "bReliable", call.reliable)
			core.SerializeBits(ar, "sequence", &call.sequence, sequenceBits)
		}
		b.serializeQuantized(&b.body, &call.Quantized, nil)
		ar.EndGroup(call.fn.GetName())
		b.record.add(event{kind: sentCall, info: b.root, call: call})
		first, b.holdsCall = false, b.holdsCall || !call.background
	}
	flag(ar, "bHasCall", false)
}
