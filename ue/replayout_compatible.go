package ue

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
)

// A replay must outlive the build that recorded it. So its handles stand for names, which are in the file, and each
// value has a length, by which a build that has no such property steps over it.
//
//	| checksum mode = 0 | handle | length | value | handle | length | value | ... | handle = 0 |
//	          1           packed   packed
//
// A dynamic array's value is its length, and then for each changed element its index plus one and a list, and then 0.
// An RPC's arguments are such a list too.

// A compatibleWriter writes one object's properties, or one call's arguments.
type compatibleWriter struct {
	layout     *FRepLayout
	names      *fieldGroup
	connection *UNetConnection
	replicator *FObjectReplicator // nil for a call
}

// SendProperties_BackwardsCompatible is SendProperties for a replay.
func (l *FRepLayout) SendProperties_BackwardsCompatible(out *FOutBunch, r *FObjectReplicator, changed Changelist) {
	compatibleWriter{l, r.Connection.namesOf(r.Object, l), r.Connection, r}.sendList(out, changed, r.valueToSend)
}

// sendArgumentsCompatibly is SendPropertiesForRPC for a replay.
func (l *FRepLayout) sendArgumentsCompatibly(out *FOutBunch, c *UNetConnection, o *UObject, args []reflect.Value) {
	parms := l.parametersOf(args)
	valueOf := func(cmd *FRepLayoutCmd) mem.Addr { return parms.Add(cmd.Offset) }
	compatibleWriter{l, c.namesOf(o, l), c, nil}.sendList(out, l.everyLeaf(l.handleToCmdIndex, parms, 0), valueOf)
}

// everyLeaf lists all the leaves of an object or an element as changed, with handles that follow on from last.
func (l *FRepLayout) everyLeaf(table []int, base mem.Addr, last int) (changed Changelist) {
	for i, at := range table {
		cmd, change := l.Cmds[at], Change{Handle: last + i + 1}
		for n := 0; cmd.Type == REPCMD_DynamicArray && n < base.Add(cmd.Offset).Len(); n++ {
			inner, element := cmd.handleToCmdIndex, base.Add(cmd.Offset).Index(n, cmd.ElementSize)
			change.Elements = append(change.Elements, l.everyLeaf(inner, element, n*len(inner))...)
		}
		changed = append(changed, change)
	}
	return changed
}

func (w compatibleWriter) sendList(out *FOutBunch, changed Changelist, valueOf func(*FRepLayoutCmd) mem.Addr) {
	checksum := false
	out.SerializeBool("bEnablePropertyChecksum", &checksum)
	for _, change := range changed {
		cmd := w.layout.cmdOf(change.Handle)
		w.sendLeaf(out, w.layout.handleToCmdIndex[change.Handle-1], cmd.Name, change, valueOf(cmd))
	}
	writeHandle(out, 0, "end")
}

// sendLeaf writes the value apart first, since its length has to go in front of it.
func (w compatibleWriter) sendLeaf(out *FOutBunch, cmdIndex int, path string, change Change, at mem.Addr) {
	d, cmd := w.connection.Driver, w.layout.Cmds[cmdIndex]
	value := w.connection.newBunch()
	value.references.subject, value.references.function = out.references.subject, out.references.function
	if cmd.Type == REPCMD_DynamicArray {
		w.sendElements(value, cmd, path, change.Elements, at)
	} else {
		cmd.serialize(&value.FArchive, path, at)
		w.traceSent(value, cmd, path, at)
	}
	d.replay.fields.announce(w.names, cmdIndex)
	writeHandle(out, cmdIndex+1, path)
	writePacked(out, "NumBits", value.GetNumBits())
	out.absorb(value)
	d.releaseBunch(value)
}

func (w compatibleWriter) sendElements(
	out *FOutBunch, cmd *FRepLayoutCmd, path string, changed Changelist, array mem.Addr,
) {
	if array.Len() > math.MaxUint16 {
		out.SetError(fmt.Errorf("an array of %d elements is too long to send", array.Len()))
	}
	writePacked(out, "ArrayNum", array.Len())
	if w.replicator != nil {
		w.replicator.traceSentLength(out, path, array.Len())
	}
	open := -1 // the element whose list is being written
	for _, change := range changed {
		index, leaf := w.layout.elementCmd(cmd, change.Handle)
		if index >= array.Len() {
			break
		}
		if index != open && open >= 0 {
			writeHandle(out, 0, "end")
		}
		if index != open {
			writePacked(out, "index + 1", index+1)
			open = index
		}
		cmdIndex := cmd.handleToCmdIndex[(change.Handle-1)%len(cmd.handleToCmdIndex)]
		leafPath := element{path, index}.pathIf(out.Labels != nil, leaf)
		w.sendLeaf(out, cmdIndex, leafPath, change, array.Index(index, cmd.ElementSize).Add(leaf.Offset))
	}
	if open >= 0 {
		writeHandle(out, 0, "end")
	}
	writePacked(out, "index + 1", 0)
}

func (w compatibleWriter) traceSent(value *FOutBunch, cmd *FRepLayoutCmd, path string, at mem.Addr) {
	if w.replicator != nil {
		w.replicator.traceSent(value, cmd, path, at, 0)
	}
}

func writePacked(out *FOutBunch, name string, n int) {
	value := uint32(n)
	out.SerializeIntPacked(name, &value)
}

func readPacked(in *core.FBitReader, name string) int {
	var value uint32
	in.SerializeIntPacked(name, &value)
	return int(min(value, 1<<30))
}

// A compatibleReader reads one object's properties, or one call's arguments.
type compatibleReader struct {
	layout   *FRepLayout
	names    *fieldGroup
	receiver propertyReceiver
	isCall   bool
}

// ReceiveProperties_BackwardsCompatible is ReceiveProperties for a replay.
func (l *FRepLayout) ReceiveProperties_BackwardsCompatible(r *FObjectReplicator, in *core.FBitReader, packetId int) {
	names := r.Connection.namesOf(r.Object, l)
	compatibleReader{l, names, propertyReceiver{r, in, packetId}, false}.receive(in, mem.Of(r.Object))
}

// receiveArgumentsCompatibly is ReceivePropertiesForRPC for a replay. A parameter that the file lacks is zero.
func (l *FRepLayout) receiveArgumentsCompatibly(r *FObjectReplicator, in *core.FBitReader) []reflect.Value {
	parms, names := l.newParameters(), r.Connection.namesOf(r.Object, l)
	compatibleReader{l, names, propertyReceiver{FObjectReplicator: r}, true}.receive(in, parms)
	return l.argumentsIn(parms)
}

func (r compatibleReader) receive(in *core.FBitReader, base mem.Addr) {
	var checksum bool
	in.SerializeBool("bEnablePropertyChecksum", &checksum)
	if checksum {
		in.SetError(errors.New("property checksums are not supported"))
	}
	r.receiveList(in, base, element{}, nil)
}

// receiveList reads the leaves of an object, or of the array element that steps lead to.
func (r compatibleReader) receiveList(in *core.FBitReader, base mem.Addr, within element, steps []arrayStep) {
	for handle := readPacked(in, "handle"); handle != 0; handle = readPacked(in, "handle") {
		value := in.Sub(readPacked(in, "NumBits"))
		cmd := r.findLeaf(in, handle, steps)
		if cmd == nil {
			continue // this build has no such property, and its bits have been stepped over
		}
		r.receiveLeaf(&value, cmd, within.path(cmd), base, steps)
		if !value.AtEnd() {
			value.SetError(fmt.Errorf("%d bits are left over after %s", value.GetBitsLeft(), within.path(cmd)))
		}
		in.SetError(value.Err())
	}
}

// findLeaf returns this build's leaf of the name and type that the file gives a handle, or nil.
func (r compatibleReader) findLeaf(in *core.FBitReader, handle int, steps []arrayStep) *FRepLayoutCmd {
	names := r.names
	index, found := r.receiver.findField(in, names, handle-1)
	if !found {
		return nil
	}
	var array *FRepLayoutCmd
	if len(steps) > 0 {
		array = steps[len(steps)-1].array
	}
	if names.fields[index].array != array || r.layout.Cmds[index].Type == REPCMD_Return {
		in.SetError(fmt.Errorf("%s is in the wrong array", names.fields[index].name))
		return nil
	}
	return r.layout.Cmds[index]
}

func (r compatibleReader) receiveLeaf(
	value *core.FBitReader, cmd *FRepLayoutCmd, path string, base mem.Addr, steps []arrayStep,
) {
	if !r.isCall && len(steps) == 0 {
		cmd = r.layout.swapRoles(cmd)
		path = cmd.Name
		r.layout.queueRepNotify(r.receiver.FObjectReplicator, &r.layout.Parents[cmd.ParentIndex])
	}
	switch at := base.Add(cmd.Offset); {
	case cmd.Type == REPCMD_DynamicArray:
		r.receiveElements(value, cmd, path, at, steps)
	case r.isCall:
		cmd.serialize(&value.FArchive, path, at)
	default:
		r.receiver.in = value
		r.receiver.receiveLeaf(cmd, path, at, steps)
	}
}

func (r compatibleReader) receiveElements(
	in *core.FBitReader, cmd *FRepLayoutCmd, path string, array mem.Addr, steps []arrayStep,
) {
	length := readPacked(in, "ArrayNum")
	if length > math.MaxUint16 {
		in.SetError(fmt.Errorf("%s cannot have %d elements", path, length))
		return
	}
	r.receiver.in = in
	if r.isCall {
		resizeReceived(&in.FArchive, array, cmd.Property, length)
	} else {
		r.receiver.resize(cmd, path, array, length)
	}
	for number := readPacked(in, "index + 1"); number != 0; number = readPacked(in, "index + 1") {
		if number > array.Len() {
			in.SetError(fmt.Errorf("%s has no element %d", path, number-1))
			return
		}
		index := number - 1
		at := array.Index(index, cmd.ElementSize)
		r.receiveList(in, at, element{path, index}, append(steps, arrayStep{cmd, index}))
	}
}
