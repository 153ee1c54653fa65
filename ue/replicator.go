package ue

import "github.com/replbook/replbook/ue/trace"

// FObjectReplicator is one object on one connection. On a server it knows what that client still lacks;
// on a client it applies what arrives, and owes the OnReps.
type FObjectReplicator struct {
	Object     *UObject
	Connection *UNetConnection
	RepLayout  *FRepLayout
	// changelistMgr is a server's. Each update reads it first, so it lies beside the fields above.
	changelistMgr *FReplicationChangelistMgr
	RepState      FRepState

	channel *UActorChannel // the latest; while the actor sleeps it is closed, or on a server nil

	// The server's side.
	guid            FNetworkGUID     // kept for the record that deletes it, by when the cache has let go
	introduced      bool             // a reliable bunch has told the client of the object
	introducing     bool             // the update being written does so
	passedOver      bool             // a subobject that its actor's latest turn did not write
	deleteOnPeer    bool             // the next update destroys the client's copy, though the object may live on here
	fastArrays      []fastArrayState // one for each of the layout's
	remoteFunctions []remoteCall     // unreliable multicasts, queued for the next update
	refused         *oversizedUpdate // nil unless the latest update was too big to send

	// The client's side.
	receiving bool // PreNetReceive has been called, and PostNetReceive has not
	listed    bool // it is among the driver's referencers
	// owesRepNotifies says that a replay's jump has put its OnReps off.
	owesRepNotifies bool
	// references holds the received values that name objects. Once they are many, referenceAt finds one by its
	// path, and one that is replaced stays behind with no targets until the next sweep.
	references  []guidReference
	referenceAt map[string]int
}

func (r *FObjectReplicator) init(c *UNetConnection, o *UObject) *FObjectReplicator {
	d := c.Driver
	*r = FObjectReplicator{Object: o, Connection: c, RepLayout: d.GetObjectClassRepLayout(o.GetClass())}
	if d.IsServer() {
		r.changelistMgr, r.guid = d.GetReplicationChangeListMgr(o), d.GuidCache.GetOrAssignNetGUID(o)
		r.introduced = Cast[AActor](o) != nil // the bunch that opens the channel sees to that
		r.RepState.savedRole = ROLE_Authority
		r.fastArrays = make([]fastArrayState, len(r.RepLayout.fastArrays))
	}
	return r
}

// ReplicateProperties adds the object's content block to an update, if it has anything to say: changed
// properties, then fast arrays, then queued multicasts.
func (r *FObjectReplicator) ReplicateProperties(bunch *FOutBunch, flags FReplicationFlags) {
	r.changelistMgr.Update(r.Connection.Driver)
	changed := r.RepLayout.BuildChangelist(r, flags)
	if len(changed) == 0 && r.introduced && len(r.fastArrays) == 0 && len(r.remoteFunctions) == 0 {
		return
	}
	body := r.Connection.newBunch()
	body.references.subject = r.Object
	oversized := r.oversizedProperties(changed)
	if oversized != nil {
		body.absorb(oversized)
	} else if len(changed) > 0 {
		r.writeProperties(body, changed)
	}
	for i := range r.fastArrays {
		r.writeFastArray(body, i)
	}
	r.writeQueuedCalls(body)

	// A new subobject goes reliably, even with nothing to say, since the client may have to create it.
	if !r.introduced && !r.introducing {
		bunch.BReliable, r.introducing = true, true
		bunch.note(trace.Item{Kind: trace.ItemSubobject, Object: r.Object})
	}
	if body.GetNumBits() > 0 || r.introducing {
		r.channel.writeContentBlock(bunch, r.Object, len(changed) > 0, body)
	}
	r.Connection.Driver.releaseBunch(body)
}

// writeProperties serializes a changelist. Most connections need the very same one, so the first of them
// keeps its bits, and the rest copy those.
func (r *FObjectReplicator) writeProperties(body *FOutBunch, changed Changelist) {
	shared := &r.changelistMgr.shared
	if shared.changed == nil && r.canShare(changed) {
		r.RepLayout.SendProperties(shared.begin(r.Connection.Driver, changed), r, changed)
	}
	if shared.changed.is(changed) {
		body.absorb(&shared.bits)
	} else {
		r.sendProperties(body, changed)
	}
}

// sendProperties writes a changelist in the connection's form.
func (r *FObjectReplicator) sendProperties(out *FOutBunch, changed Changelist) {
	if r.Connection.IsReplay() {
		r.RepLayout.SendProperties_BackwardsCompatible(out, r, changed)
	} else {
		r.RepLayout.SendProperties(out, r, changed)
	}
}

// canShare reports whether another connection could use the bits of a changelist.
func (r *FObjectReplicator) canShare(changed Changelist) bool {
	d := r.Connection.Driver
	return d.settings.ShareSerializedData && len(d.ClientConnections) > 1 && r.RepLayout.sameForEveryone(changed)
}

// PostSendBunch records which packets took what ReplicateProperties wrote. A bunch that was refused has
// noPackets, and counts as lost.
func (r *FObjectReplicator) PostSendBunch(packets FPacketIdRange, reliable bool) {
	if r.introducing {
		r.introducing, r.introduced = false, packets != noPackets
	}
	if packets != noPackets {
		r.refused = nil
	} else if r.refused == nil {
		r.refused = new(oversizedUpdate)
	}
	send := sendRecord{packets, reliable, !r.channel.SpawnAcked}
	r.RepState.recordSend(send)
	for i := range r.fastArrays {
		r.fastArrays[i].recordSend(send)
	}
}

// A sendRecord says how an update went out.
type sendRecord struct {
	packets  FPacketIdRange
	reliable bool
	mayRace  bool // an earlier reliable update was still unacked
}

// ReceivedNak marks whatever of the object's was in a lost packet.
func (r *FObjectReplicator) ReceivedNak(packetId int) {
	r.RepLayout.ReceivedNak(r, packetId)
	for i := range r.fastArrays {
		lostItems := r.fastArrays[i].receivedNak(packetId)
		if lostItems {
			r.traceMarked([]string{r.RepLayout.fastArrays[i].Name}, trace.ResendNak, packetId)
		}
	}
}

// ForceRefreshUnreliableProperties marks what was sent while a reliable update was unacked, and with
// unacked set, also whatever has not been acked yet.
func (r *FObjectReplicator) ForceRefreshUnreliableProperties(unacked bool) {
	state, enabled := &r.RepState, r.Connection.Driver.settings.RefreshAfterAck
	if enabled {
		r.mark(state.PreOpenAckHistory, trace.ResendRefresh)
	}
	state.PreOpenAckHistory = nil
	if unacked {
		r.RepLayout.UpdateChangelistHistory(r)
		r.mark(state.drainHistory(), trace.ResendRefresh)
	}
	for i := range r.fastArrays {
		r.fastArrays[i].refresh(enabled, unacked)
	}
}

// mark adds properties to the next update, whether or not they have changed again.
func (r *FObjectReplicator) mark(changed Changelist, cause trace.ResendCause) {
	if len(changed) == 0 {
		return
	}
	r.RepState.marked = MergeChangelists(r.RepState.marked, changed)
	if r.Connection.Driver.trace != nil {
		r.traceMarked(r.RepLayout.Paths(changed), cause, 0)
	}
}

func (r *FObjectReplicator) isUpToDate() bool {
	if r.passedOver {
		return r.hasNothingInFlight()
	}
	acked := r.Connection.OutAckPacketId
	for i := range r.fastArrays {
		if !r.fastArrays[i].isUpToDate(acked) {
			return false
		}
	}
	return len(r.remoteFunctions) == 0 && r.RepState.isUpToDate(acked)
}

// QueueRemoteFunctionBunch keeps an unreliable multicast for the object's next update. The limit is what
// stops an effect that is fired every frame from piling up on an actor that updates once a second.
func (r *FObjectReplicator) QueueRemoteFunctionBunch(call remoteCall) {
	c, d := r.Connection, r.Connection.Driver
	queued := 0
	for _, other := range r.remoteFunctions {
		if other.fn == call.fn {
			queued++
		}
	}
	if limit := d.settings.MaxRPCPerNetUpdate; queued >= limit {
		d.finishCall(c, call, trace.CallSent{Outcome: trace.CallOverLimit, Limit: limit})
		return
	}
	r.remoteFunctions = append(r.remoteFunctions, call)
	d.traceCall(c, &call, trace.CallSent{Outcome: trace.CallQueued})
}

func (r *FObjectReplicator) writeQueuedCalls(body *FOutBunch) {
	for _, call := range r.remoteFunctions {
		body.absorb(call.field)
		r.Connection.Driver.finishCall(r.Connection, call, trace.CallSent{Outcome: trace.CallWritten})
	}
	r.remoteFunctions = r.remoteFunctions[:0]
}

func (r *FObjectReplicator) traceMarked(paths []string, cause trace.ResendCause, packetId int) {
	if c := r.Connection; c.Driver.trace != nil {
		c.Driver.trace(trace.PropertiesMarked{
			Conn: c.name(), Object: r.Object, Paths: paths, Cause: cause, PacketId: packetId,
		})
	}
}
