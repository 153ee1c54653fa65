package iris

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// These report what the rest of the package decides. With no listener, each costs one test.

func (s *UReplicationSystem) traceScheduled(index objectIndex, period int) {
	if s.trace == nil {
		return
	}
	root := &s.bridge.roots[index]
	actor, asleep := &root.actor.UObject, !s.bridge.awake.Get(index)
	switch seconds := float64(period) / float64(s.driver.World.Settings.NetServerMaxTickRate); {
	case root.sleepsInMap():
		s.trace(trace.Decision{Actor: actor, Gate: trace.GateDormantInitial})
	case asleep && !root.actor.BTearOff:
		s.trace(trace.Decision{Actor: actor, Gate: trace.GateDormant})
	case period > 1 && !asleep:
		s.trace(trace.TurnScheduled{Actor: actor, Seconds: seconds, Frequency: root.actor.NetUpdateFrequency})
	}
}

func (w *FReplicationWriter) traceGate(actor *ue.AActor, gate trace.Gate) {
	if w.system.trace != nil && w.isServer {
		w.system.trace(trace.Decision{Actor: &actor.UObject, Conn: w.name(), Gate: gate})
	}
}

// traceVisit reports what a poll has come to on this connection.
func (w *FReplicationWriter) traceVisit(root *objectInfo) {
	if w.system.trace != nil {
		w.reportVisit(root)
	}
}

func (w *FReplicationWriter) reportVisit(root *objectInfo) {
	r, emit := w.relationOf(root), w.system.trace
	w.traceWithheld(root, r)
	emit(trace.RegistryWalked{Conn: w.name(), Owner: root.object.object})
	for _, inner := range root.object.object.Subobjects() {
		if component := ue.Cast[ue.UActorComponent](inner); component != nil && !component.BReplicates {
			emit(trace.SubobjectListed{Conn: w.name(), Object: inner, Listing: trace.ListingUnreplicated})
		} else if component != nil {
			emit(trace.RegistryWalked{Conn: w.name(), Owner: inner})
		}
	}
	for _, info := range root.subobjects {
		switch l := info.object.listing; {
		case l.Object == nil || !w.judge(l.Component, l.ComponentCondition, r):
		case !w.judge(l.Object, l.Condition, r):
			w.traceBarred(root, l)
		default:
			emit(trace.SubobjectListed{Conn: w.name(), Object: l.Object, Listing: trace.ListingWritten})
			w.traceWithheld(info, r)
		}
	}
	if !root.waiting {
		w.traceGate(root.object.actor, trace.GateUnchanged)
		w.traceAsleep(root)
	}
}

func (w *FReplicationWriter) traceAsleep(root *objectInfo) {
	b, o := &w.system.bridge, root.object
	if root.end == notEnding && b.roots[o.index].info != nil && !b.awake.Get(o.index) && !o.tornOff {
		w.traceGate(o.actor, trace.GateDormant)
	}
}

func (w *FReplicationWriter) traceBarred(root *objectInfo, l seam.Subobject) {
	event := trace.SubobjectBarred{Conn: w.name(), Object: l.Object, Condition: l.Condition.String()}
	for _, group := range ue.GetSubObjectNetConditionGroups(l.Object) {
		event.Groups = append(event.Groups, string(group))
	}
	w.system.engine.TraceOwners(root.object.object)
	w.system.trace(event)
}

// traceWithheld reports each change that a condition keeps back, and each that it has stopped keeping back.
func (w *FReplicationWriter) traceWithheld(info *objectInfo, r relation) {
	o := info.object
	if info.withheld == nil {
		info.withheld = make([]uint64, len(o.fragments))
	}
	r &^= isInitial
	if info.state < waitOnCreateConfirmation {
		r |= isInitial
	}
	for i := range o.fragments {
		f := &o.fragments[i]
		withheld := *info.mask(i) &^ f.allowed(r)
		if released := info.withheld[i] &^ withheld; released != 0 {
			w.traceMarked(info, i, released, trace.ResendCondition, 0)
		}
		fresh := withheld & (f.dirty | ^info.withheld[i])
		info.withheld[i] = withheld
		for _, m := range f.descriptor.members {
			if fresh&m.bits == 0 {
				continue
			}
			condition, active := o.source.Condition(m.RepIndex)
			w.system.engine.TraceOwners(o.object)
			w.system.trace(trace.PropertyFiltered{
				Conn: w.name(), Object: o.object, Property: m.Property.Property.Name, Condition: condition.String(),
				Dynamic: m.Condition == ue.COND_Dynamic, Inactive: !active,
				Initial: r&isInitial != 0, Owner: r&isOwner != 0, Simulated: r&isSimulated != 0,
			})
		}
	}
}

func namesIn(members []member, mask uint64) (names []string) {
	for i := range members {
		if mask&members[i].bits != 0 {
			names = append(names, members[i].Name)
		}
	}
	return names
}

func (w *FReplicationWriter) traceMarked(
	info *objectInfo, state int, mask uint64, cause trace.ResendCause, packet int,
) {
	if w.system.trace != nil {
		w.system.trace(trace.PropertiesMarked{
			Conn: w.name(), Object: info.object.object, Cause: cause, PacketId: packet,
			Paths: namesIn(info.object.fragments[state].descriptor.members, mask),
		})
	}
}

// traceSent reports a batch that is being committed.
func (w *FReplicationWriter) traceSent(b *batch) {
	if w.system.trace == nil || !w.isServer {
		return
	}
	for _, token := range b.exported {
		w.system.trace(trace.GUIDExported{Conn: w.name(), Object: token.Object, GUID: token.GUID})
	}
	root, o := b.root, b.root.object
	if e := b.record.events; len(e) > 0 && e[0].kind == sentEnd && e[0].info == root {
		w.system.trace(trace.ReplicationEnded{
			Conn: w.name(), Actor: o.object, Reason: root.end.String(), Locally: true,
		})
		return
	}
	if root.state == neverSent {
		w.system.trace(trace.ReplicationBegun{Conn: w.name(), Actor: o.object, Locally: true})
	}
	decision := trace.Decision{Actor: o.object, Conn: w.name(), Gate: trace.GateSent, Bits: b.bits.GetNumBits()}
	if root.end == notEnding {
		decision.Priority = float64(w.scheduled[w.nextScheduled].priority)
		decision.Rank, decision.Of = w.nextScheduled+1, len(w.scheduled)
	}
	w.system.trace(decision)
	w.traceAsleep(root)
}

func (r *FReplicationReader) traceBegun(o *receivedObject) {
	if r.system.trace != nil && o.replica != nil {
		r.system.trace(trace.ReplicationBegun{Conn: r.name(), Actor: o.replica.Object(), PacketId: r.packetId})
	}
}

func (r *FReplicationReader) traceEnded(b *receivedBatch, o *receivedObject) {
	if r.system.trace != nil && o != nil && o.replica != nil {
		r.system.trace(trace.ReplicationEnded{
			Conn: r.name(), Actor: o.replica.Object(), Reason: b.end.String(), PacketId: r.packetId,
		})
	}
}

func (s *UReplicationSystem) traceMade(call *quantizedCall) {
	if s.trace != nil {
		s.serial++
		call.serial = s.serial
		s.trace(trace.AttachmentMade{Object: call.target, Function: call.fn.GetName(), Serial: call.serial})
	}
}

func (w *FReplicationWriter) traceCall(call *quantizedCall, outcome trace.CallOutcome) {
	if w.system.trace == nil {
		return
	}
	event := trace.CallSent{
		Conn: w.name(), Object: call.target, Function: call.fn.GetName(), Args: call.args, Outcome: outcome,
		Serial: call.serial,
	}
	if outcome == trace.CallTooBig {
		event.Limit = maxCallBits / 8
	}
	w.system.trace(event)
}

func (w *FReplicationWriter) traceCallLost(call *quantizedCall, packetId int) {
	if w.system.trace != nil {
		w.system.trace(trace.AttachmentLost{
			Conn: w.name(), Object: call.target, Function: call.fn.GetName(), Args: call.args, PacketId: packetId,
		})
	}
}

func (w *FReplicationWriter) traceHuge(acked bool) {
	if h := &w.huge; w.system.trace != nil {
		w.system.trace(trace.HugeObject{
			Conn: w.name(), Actor: h.root.object.object, Bits: h.bits.GetNumBits(),
			Parts: partCount(h.bits.GetNumBits()), Items: h.items, Acked: acked,
		})
	}
}

func (w *FReplicationWriter) notePart(out *seam.Packet, index, length int) {
	h := &w.huge
	if w.system.trace == nil {
		return
	}
	parts := partCount(h.bits.GetNumBits())
	out.Items = append(out.Items, trace.Item{
		Kind: trace.ItemHugePart, Object: h.root.object.object, Name: fmt.Sprintf("%d of %d", index+1, parts),
		Bits: length,
	})
	if index == parts-1 {
		out.Items = append(out.Items, h.items...)
	}
}

func (w *FReplicationWriter) traceRefused(b *batch) {
	o := b.root.object.object
	ue.Warn(o, fmt.Sprintf("it is too big even for a huge object: no update is sent while it is over %d KB, "+
		"or has an array of more than 65,535 elements", maxBatchBits/8/1024))
	if w.system.trace == nil {
		return
	}
	event := trace.BunchRefused{Conn: w.name(), Bytes: (b.bits.GetNumBits() + 7) / 8, Limit: maxBatchBits / 8}
	event.Bunch = trace.Bunch{Actor: o, Bits: b.bits.GetNumBits(), Items: b.items[:min(len(b.items), 64)]}
	if err := b.body.Err(); err != nil {
		event.Reason = err.Error()
	}
	w.system.trace(event)
}

func describeMask(ar *ue.FArchive, members []member, mask uint64) {
	if ar.Labels != nil {
		ar.Describe(strings.Join(namesIn(members, mask), ", "))
	}
}

// noteWord labels a member that has a serializer with its value, where the label had the quantized word.
func (b *batch) noteWord(ar *ue.FArchive, o *replicatedObject, m *member, word uint64, start int) {
	if ar.Labels == nil {
		return
	}
	text := o.source.Text(m.RepIndex)
	if m.IsRemoteRole {
		text = trace.Text{Format: ue.ENetRole(word).String()}
	}
	ar.Describe(text.String())
	b.note(trace.Item{Kind: trace.ItemProperty, Object: o.object, Name: m.Name, Value: text, Bits: ar.Pos() - start})
}

func (b *batch) noteLength(o *replicatedObject, f *FReplicationFragment) {
	if b.body.Labels != nil && f.items == nil {
		text := trace.Text{Format: fmt.Sprint("length ", len(f.dynamic))}
		b.note(trace.Item{Kind: trace.ItemProperty, Object: o.object, Name: f.descriptor.members[0].Name, Value: text})
	}
}

func (b *batch) noteRemoved(o *replicatedObject, m *member, id int32) {
	if b.body.Labels != nil {
		name := fmt.Sprintf("%s[id %d]", m.Name, id)
		b.note(trace.Item{Kind: trace.ItemProperty, Object: o.object, Name: name, Value: trace.Text{Format: "removed"}})
	}
}
