package ue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// ReceiveProperties writes each value that arrives straight into the object, and notes which OnReps are due.
func (l *FRepLayout) ReceiveProperties(r *FObjectReplicator, in *core.FBitReader, packetId int) {
	var checksum bool
	in.SerializeBool("bEnablePropertyChecksum", &checksum)
	if checksum {
		in.SetError(errors.New("property checksums are not supported"))
	}
	receiver := propertyReceiver{r, in, packetId}
	highest := len(l.handleToCmdIndex)
	for handle := readHandle(in, 0, highest); handle != 0; handle = readHandle(in, handle, highest) {
		cmd := l.swapRoles(l.cmdOf(handle))
		l.queueRepNotify(r, &l.Parents[cmd.ParentIndex])
		receiver.receiveLeaf(cmd, cmd.Name, mem.Of(r.Object).Add(cmd.Offset), nil)
	}
}

// swapRoles stores each role in the other's place: what is remote to the server is local here.
func (l *FRepLayout) swapRoles(cmd *FRepLayoutCmd) *FRepLayoutCmd {
	switch parent := &l.Parents[cmd.ParentIndex]; {
	case !parent.isRole:
		return cmd
	case parent == l.roles[0]:
		return l.Cmds[l.roles[1].CmdStart]
	default:
		return l.Cmds[l.roles[0].CmdStart]
	}
}

// readHandle returns the next handle, which must be above the last and within the limit, or 0 at the end.
func readHandle(in *core.FBitReader, last, limit int) int {
	var handle uint32
	in.SerializeIntPacked("handle", &handle)
	switch {
	case int64(handle) > int64(limit):
		in.SetError(fmt.Errorf("property handle %d cannot be right: the highest is %d", handle, limit))
	case handle != 0 && int(handle) <= last:
		in.SetError(fmt.Errorf("property handle %d cannot follow %d", handle, last))
	}
	if in.Err() != nil {
		return 0
	}
	return int(handle)
}

// A propertyReceiver is one run of ReceiveProperties.
type propertyReceiver struct {
	*FObjectReplicator
	in       *core.FBitReader
	packetId int
}

// An arrayStep is one element on the way from an object down to a leaf.
type arrayStep struct {
	array *FRepLayoutCmd
	index int
}

func (p propertyReceiver) receiveLeaf(cmd *FRepLayoutCmd, path string, at mem.Addr, steps []arrayStep) {
	if cmd.Type == REPCMD_DynamicArray {
		p.ReceiveProperties_DynamicArray_r(cmd, path, at, steps)
		return
	}
	leaf := receivedLeaf{parent: &p.RepLayout.Parents[cmd.ParentIndex], cmd: cmd, path: path}
	if !cmd.hasReferences {
		p.readLeaf(p.in, leaf, at, p.packetId)
		return
	}
	start := *p.in
	targets := p.readLeaf(p.in, leaf, at, p.packetId)
	if p.in.Err() == nil {
		p.trackReferences(guidReference{
			leaf: leaf, bits: start.Sub(p.in.Pos() - start.Pos()), targets: targets,
			locate: locator(p.Object, slices.Clone(steps), cmd),
		})
	}
}

// ReceiveProperties_DynamicArray_r sets an array's length, and then reads the elements that changed. The
// others keep whatever this machine had in them.
func (p propertyReceiver) ReceiveProperties_DynamicArray_r(
	cmd *FRepLayoutCmd, path string, array mem.Addr, steps []arrayStep,
) {
	d := p.Connection.Driver
	p.resize(cmd, path, array, serializeArrayLength(&p.in.FArchive, 0))
	highest := array.Len() * len(cmd.handleToCmdIndex)
	for handle := readHandle(p.in, 0, highest); handle != 0; handle = readHandle(p.in, handle, highest) {
		index, leaf := p.RepLayout.elementCmd(cmd, handle)
		// A reference is remembered by its path.
		leafPath := element{path, index}.pathIf(d.trace != nil || leaf.hasReferences, leaf)
		at := array.Index(index, cmd.ElementSize).Add(leaf.Offset)
		p.receiveLeaf(leaf, leafPath, at, append(steps, arrayStep{cmd, index}))
	}
}

func (p propertyReceiver) resize(cmd *FRepLayoutCmd, path string, array mem.Addr, length int) {
	oldLength := array.Len()
	resizeReceived(&p.in.FArchive, array, cmd.Property, length)
	if p.Connection.Driver.trace != nil && array.Len() != oldLength {
		p.traceReceived(path, textOfLength(oldLength), textOfLength(array.Len()), p.packetId)
	}
	if array.Len() < oldLength {
		p.dropLostReferences()
	}
}

// locator returns a function that finds a leaf again. Its address will not do, since arrays move as they grow.
func locator(o *UObject, steps []arrayStep, leaf *FRepLayoutCmd) func() (mem.Addr, bool) {
	return func() (mem.Addr, bool) {
		at := mem.Of(o)
		for _, step := range steps {
			array := at.Add(step.array.Offset)
			if step.index >= array.Len() {
				return at, false
			}
			at = array.Index(step.index, step.array.ElementSize)
		}
		return at.Add(leaf.Offset), true
	}
}

// A receivedLeaf is a value that is read as one: a leaf, or an item of a fast array.
type receivedLeaf struct {
	parent *FRepParentCmd
	cmd    *FRepLayoutCmd
	path   string // no other value of the object has the same, if it holds references
	isNew  bool   // an item that this machine did not have, and so has no old value
}

// lateReading stands for the packet id of a value that is being read a second time.
const lateReading = -1

// readLeaf reads one value into place. It returns the NetGUIDs that were in it, valid until the next read.
func (r *FObjectReplicator) readLeaf(in *core.FBitReader, leaf receivedLeaf, at mem.Addr, packetId int) []loadedGUID {
	references := r.Connection.PackageMap.continueReading(&in.FArchive, r.Object)
	if r.Connection.Driver.trace == nil {
		leaf.cmd.serialize(&in.FArchive, leaf.path, at)
		return references.loaded
	}
	old := leaf.cmd.text(at)
	if leaf.isNew {
		old = trace.Text{Format: "absent"}
	}
	leaf.cmd.serialize(&in.FArchive, leaf.path, at)
	if in.Err() == nil {
		r.traceReceived(leaf.path, old, leaf.cmd.text(at), packetId)
	}
	return references.loaded
}

func (r *FObjectReplicator) traceReceived(path string, old, value trace.Text, packetId int) {
	r.Connection.Driver.trace(trace.PropertyReceived{
		Object: r.Object, Path: path, Old: old, New: value, PacketId: packetId, Late: packetId == lateReading,
	})
}
