package ue

import (
	"fmt"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// Properties go as pairs of a handle and a value, in order of handle. A value has no type and no length,
// so both ends must have the same layout.
//
//	| checksum mode = 0 | handle | value | handle | value | ... | handle = 0 |
//	          1           packed
//
// A dynamic array's value is its new length, and then a list of the same form for its elements.

// SendProperties writes the current value of each leaf in a changelist.
func (l *FRepLayout) SendProperties(out *FOutBunch, r *FObjectReplicator, changed Changelist) {
	checksum := false
	out.BeginGroup("properties")
	out.SerializeBool("bEnablePropertyChecksum", &checksum)
	for _, change := range changed {
		cmd := l.cmdOf(change.Handle)
		r.sendLeaf(out, cmd, cmd.Name, change, r.valueToSend(cmd))
	}
	writeHandle(out, 0, "end")
	out.EndGroup("")
}

// valueToSend finds a leaf in the shadow, unless it is a role, of which each connection has its own.
func (r *FObjectReplicator) valueToSend(cmd *FRepLayoutCmd) mem.Addr {
	if r.RepLayout.Parents[cmd.ParentIndex].isRole {
		saved, _ := r.RepState.role(cmd)
		return mem.Of(saved)
	}
	return r.changelistMgr.State.StaticBuffer.Add(cmd.ShadowOffset)
}

func (r *FObjectReplicator) sendLeaf(out *FOutBunch, cmd *FRepLayoutCmd, path string, change Change, at mem.Addr) {
	start := out.GetNumBits()
	writeHandle(out, change.Handle, path)
	if cmd.Type == REPCMD_DynamicArray {
		r.sendElements(out, cmd, path, change.Elements, at)
		return
	}
	cmd.serialize(&out.FArchive, path, at)
	r.traceSent(out, cmd, path, at, start)
}

// sendElements leaves out changes to elements that have since been removed.
func (r *FObjectReplicator) sendElements(
	out *FOutBunch, cmd *FRepLayoutCmd, path string, changed Changelist, array mem.Addr,
) {
	out.BeginGroup(path)
	serializeArrayLength(&out.FArchive, array.Len())
	r.traceSentLength(out, path, array.Len())
	for _, change := range changed {
		index, leaf := r.RepLayout.elementCmd(cmd, change.Handle)
		if index >= array.Len() {
			break
		}
		leafPath := element{path, index}.pathIf(out.Labels != nil, leaf)
		r.sendLeaf(out, leaf, leafPath, change, array.Index(index, cmd.ElementSize).Add(leaf.Offset))
	}
	writeHandle(out, 0, "end")
	out.EndGroup("")
}

func (r *FObjectReplicator) traceSent(out *FOutBunch, cmd *FRepLayoutCmd, path string, at mem.Addr, start int) {
	if out.Labels != nil {
		bits := out.GetNumBits() - start
		out.note(trace.Item{Kind: trace.ItemProperty, Object: r.Object, Name: path, Value: cmd.text(at), Bits: bits})
	}
}

func (r *FObjectReplicator) traceSentLength(out *FOutBunch, path string, n int) {
	if out.Labels != nil {
		const bits = 8 + 16 + 8 // the array's handle, its length and its end
		out.note(trace.Item{Kind: trace.ItemProperty, Object: r.Object, Name: path, Value: textOfLength(n), Bits: bits})
	}
}

func writeHandle(out *FOutBunch, handle int, meaning string) {
	value := uint32(handle)
	out.SerializeIntPacked("handle", &value)
	if out.Labels != nil {
		out.Describe(fmt.Sprintf("%d (%s)", handle, meaning))
	}
}

// sameForEveryone reports whether a changelist gives the same bits on every connection. A role may not, and
// a reference may need an export on one connection and not on another.
func (l *FRepLayout) sameForEveryone(changed Changelist) bool {
	for _, change := range changed {
		if l.cmdOf(change.Handle).hasReferences || l.parentOf(change).isRole {
			return false
		}
	}
	return true
}
