package ue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// A streamReplica is a seam.Replica. Values reach the object through a replicator, so that OnReps, references and
// calls behave as they do on a channel.
type streamReplica struct {
	*FObjectReplicator
	old trace.Text // between BeginApply and EndApply, if tracing
}

func (r *streamReplica) Object() *UObject { return r.FObjectReplicator.Object }

func (r *streamReplica) InstantiateSubobject(handle uint32, header *core.FBitReader) seam.Replica {
	ch, guid, stablyNamed := r.channel, FNetworkGUID(handle), false
	references := r.Connection.PackageMap.continueReading(&header.FArchive, nil)
	o := references.cache.GetObjectFromNetGUID(guid)
	header.SerializeBool("bStablyNamed", &stablyNamed)
	switch {
	case o != nil && (outerActor(o) != ch.Actor || o == &ch.Actor.UObject):
		header.SetError(errors.New("a subobject is not inside its batch's actor"))
	case o == nil && stablyNamed:
		Warn(ch.Actor,
			"an update for "+references.cache.pathOf(guid)+" was ignored: this machine has no such subobject")
	case o == nil:
		o = r.newSubobject(guid, references, &header.FArchive)
	}
	if o == nil || header.Err() != nil {
		return nil
	}
	return &streamReplica{FObjectReplicator: ch.findOrCreateReplicator(o)}
}

func (r *streamReplica) newSubobject(guid FNetworkGUID, references *referenceReader, ar *FArchive) *UObject {
	classObject, classGUID := references.InternalLoadObject(ar, "subobject class")
	class := Cast[UClass](classObject)
	if class == nil || isA[AActor](class) || isA[UClass](class) || !guid.IsDynamic() {
		ar.SetError(fmt.Errorf("a subobject cannot be made from %s", references.cache.pathOf(classGUID)))
		return nil
	}
	o := class.NewSubobject(r.Object(), "")
	references.cache.RegisterNetGUID_Client(guid, o)
	r.channel.Actor.world.traceCreated(o, true)
	return o
}

func (r *streamReplica) Accepts(packetId int) bool {
	actor := r.channel.Actor
	if actor.sublevel != nil {
		bunch := FInBunch{PacketId: packetId}
		bunch.ChIndex = dataStreamChannelIndex
		if r.Connection.isForUnloadedLevel(&bunch, actor.sublevel) {
			return false
		}
	}
	return !actor.IsPendingKill() && r.Connection.State == USOCK_Open
}

func (r *streamReplica) Call(bits *core.FBitReader, packetId int) {
	ch, target, isActor := r.channel, r.Object(), false
	bits.SerializeBool("bIsActor", &isActor)
	if !isActor {
		target, _ = r.Connection.PackageMap.continueReading(&bits.FArchive, nil).InternalLoadObject(&bits.FArchive, "")
	}
	var index uint32
	bits.SerializeIntPacked("function", &index)
	if live(target) == nil || bits.Err() != nil {
		return
	}
	field, _ := target.GetClass().NetField(int(min(index, 1<<20)))
	switch {
	case outerActor(target) != ch.Actor:
		bits.SetError(errors.New("a call is on an object that is not inside its batch's actor"))
	case field.Function == nil:
		bits.SetError(fmt.Errorf("class %s has no function %d", target.GetClass().GetName(), index))
	default:
		bits.SetError(ch.receiverFor(target).ReceivedRPC(incomingCall{field.Function, *bits, packetId}))
	}
}

func (r *streamReplica) End() {
	ch := r.channel
	ch.runDelayedCalls(true)
	if !ch.Actor.IsPendingKill() && !ch.Actor.HasAuthority() {
		r.Connection.DormantReplicatorMap[ch.Actor] = ch.replicators
	}
}

// receive readies the object for a new value of a property, and returns that.
func (r *streamReplica) receive(repIndex int) *FRepParentCmd {
	parent := &r.RepLayout.Parents[repIndex]
	r.beginReceiving()
	r.RepLayout.queueRepNotify(r.FObjectReplicator, parent)
	return parent
}

func (r *streamReplica) wordCmd(repIndex int) *FRepLayoutCmd {
	l := r.RepLayout
	return l.swapRoles(l.Cmds[l.Parents[repIndex].CmdStart])
}

func (r *streamReplica) BeginApply(repIndex int) mem.Addr {
	cmd := r.wordCmd(repIndex)
	r.receive(cmd.ParentIndex)
	at := mem.Of(r.Object()).Add(cmd.Offset)
	if r.Connection.Driver.trace != nil {
		r.old = cmd.text(at)
	}
	return at
}

func (r *streamReplica) EndApply(repIndex, packetId int) {
	if r.Connection.Driver.trace != nil {
		cmd := r.wordCmd(repIndex)
		r.traceReceived(cmd.Name, r.old, cmd.text(mem.Of(r.Object()).Add(cmd.Offset)), packetId)
	}
}

func (r *streamReplica) Apply(bits *core.FBitReader, repIndex, index, packetId int) {
	l, parent, data := r.RepLayout, r.receive(repIndex), mem.Of(r.Object())
	if index < 0 {
		for cmd := range l.leaves(parent.CmdStart, parent.CmdEnd) {
			r.applyLeaf(bits, receivedLeaf{parent: parent, cmd: cmd, path: cmd.Name}, data, nil, packetId)
		}
		return
	}
	array := l.Cmds[parent.CmdStart]
	at, named := data.Add(array.Offset).Index(index, array.ElementSize), r.Connection.Driver.trace != nil
	for _, i := range array.handleToCmdIndex {
		cmd := l.Cmds[i]
		path := element{array.Name, index}.pathIf(named || cmd.hasReferences, cmd)
		r.applyLeaf(bits, receivedLeaf{parent: parent, cmd: cmd, path: path}, at, []arrayStep{{array, index}}, packetId)
	}
}

func (r *streamReplica) applyLeaf(
	in *core.FBitReader, leaf receivedLeaf, base mem.Addr, steps []arrayStep, packet int,
) {
	start := *in
	targets := r.readLeaf(in, leaf, base.Add(leaf.cmd.Offset), packet)
	if leaf.cmd.hasReferences && in.Err() == nil {
		r.trackReferences(guidReference{
			leaf: leaf, bits: start.Sub(in.Pos() - start.Pos()), targets: targets,
			locate: locator(r.Object(), slices.Clone(steps), leaf.cmd),
		})
	}
}

func (r *streamReplica) Resize(repIndex, length, packetId int) error {
	parent := r.receive(repIndex)
	array := mem.Of(r.Object()).Add(parent.offset)
	old, ar := array.Len(), FArchive{PackageMap: &r.Connection.PackageMap.reader}
	resizeReceived(&ar, array, parent.Property, length)
	if r.Connection.Driver.trace != nil && array.Len() != old {
		r.traceReceived(parent.Name, textOfLength(old), textOfLength(array.Len()), packetId)
	}
	if array.Len() < old {
		r.dropLostReferences()
	}
	return ar.Err()
}

func (r *streamReplica) ApplyItems(repIndex int, removed []int32, items []seam.Item, whole bool, packetId int) error {
	array := r.receive(repIndex).fastArrayIn(r.Object())
	if whole {
		removed = array.idsBeyond(items)
	}
	if len(removed)+len(items) > fewEntries {
		array.positions = map[int32]int{}
	}
	for _, id := range removed {
		r.removeItem(array, id, packetId)
	}
	for i := range items {
		r.receiveItem(array, items[i].ID, &items[i].Bits, packetId)
		if err := items[i].Bits.Err(); err != nil {
			return err
		}
	}
	r.dropLostReferences()
	return nil
}

// idsBeyond returns the ids that the array has and the list lacks, such as a placed actor keeps while out of scope.
func (a fastArray) idsBeyond(items []seam.Item) (ids []int32) {
	if a.slice.Len() == 0 {
		return nil
	}
	listed := map[int32]bool{0: true}
	for _, item := range items {
		listed[item.ID] = true
	}
	for i := range a.slice.Len() {
		if id := a.item(i).ReplicationID; !listed[id] {
			ids = append(ids, id)
		}
	}
	return ids
}

// CallRepNotifies goes in order of declaration, whichever states the properties came in.
func (r *streamReplica) CallRepNotifies() {
	slices.SortFunc(r.RepState.RepNotifies, func(a, b *FRepParentCmd) int {
		return cmp.Compare(a.Property.RepIndex, b.Property.RepIndex)
	})
	r.PostReceivedBunch()
}

func (r *streamReplica) Start() {
	actor := r.channel.Actor
	if r.FObjectReplicator != r.channel.replicators[0] {
		if component := Cast[UActorComponent](r.Object()); component != nil {
			component.dispatchBeginPlay()
		}
		return
	}
	if len(r.channel.replicators) > 1 {
		r.channel.dropDeadReplicators()
	}
	if actor.stage == stageSpawning && !actor.IsPendingKill() {
		actor.finishNetInit()
	}
	if actor.BTearOff && !actor.HasAuthority() && !actor.IsPendingKill() {
		actor.Role, actor.RemoteRole = ROLE_Authority, ROLE_None
		actor.callTornOff()
	}
}
