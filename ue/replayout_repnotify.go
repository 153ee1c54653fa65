package ue

import (
	"iter"
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// queueRepNotify is called before any of a property's leaves is written. It keeps the old value, which is
// this machine's own, and not necessarily one that the server ever had.
func (l *FRepLayout) queueRepNotify(r *FObjectReplicator, parent *FRepParentCmd) {
	state := &r.RepState
	parent = &l.Parents[parent.Property.RepIndex] // the elements of a fixed array share the first one's OnRep
	if parent.repNotify == nil || slices.Contains(state.RepNotifies, parent) {
		return
	}
	state.RepNotifies = append(state.RepNotifies, parent)
	old := l.oldValues(state)
	for cmd := range l.leavesOfProperty(parent) {
		cmd.copy(old.Add(cmd.ShadowOffset), mem.Of(r.Object).Add(cmd.Offset))
	}
}

// oldValues returns a client's buffer in the shape of the shadow, which only an object with an OnRep needs.
func (l *FRepLayout) oldValues(state *FRepState) mem.Addr {
	if state.StaticBuffer == (mem.Addr{}) {
		state.StaticBuffer = mem.New(l.shadowType)
	}
	return state.StaticBuffer
}

// leavesOfProperty yields the leaves of a property, given its first Parent. A fast array counts as one.
func (l *FRepLayout) leavesOfProperty(first *FRepParentCmd) iter.Seq[*FRepLayoutCmd] {
	return func(yield func(*FRepLayoutCmd) bool) {
		if first.fastArray != nil {
			yield(first.fastArray)
			return
		}
		last := &l.Parents[first.Property.RepIndex+first.Property.ArrayDim-1]
		l.leaves(first.CmdStart, last.CmdEnd)(yield)
	}
}

// CallRepNotifies runs the OnRep of each property that the update changed. One that arrived with the value
// that the client already had gets no call, unless it is REPNOTIFY_Always.
func (l *FRepLayout) CallRepNotifies(r *FObjectReplicator) {
	state := &r.RepState
	// Decide them all first: an OnRep that writes to a later property must not change the answer for it.
	due := state.RepNotifies[:0]
	for _, parent := range state.RepNotifies {
		if parent.RepNotifyCondition == REPNOTIFY_Always || parent.fastArray != nil || l.differsFromOld(r, parent) {
			due = append(due, parent)
		} else {
			r.traceRepNotify(parent, nil, true)
		}
	}
	state.RepNotifies = due
	for _, parent := range due {
		var args []reflect.Value
		if p := parent.Property; len(parent.repNotify.PropertyLink) == 1 {
			args = append(args, p.Copy(state.StaticBuffer.Add(parent.shadowOffset).Value(p.Type)))
		}
		if !r.Object.IsPendingKill() {
			r.traceRepNotify(parent, args, false)
			r.Object.ProcessEvent(parent.repNotify, args...)
		}
	}
	state.RepNotifies = state.RepNotifies[:0]
}

func (l *FRepLayout) differsFromOld(r *FObjectReplicator, parent *FRepParentCmd) bool {
	data, old := mem.Of(r.Object), r.RepState.StaticBuffer
	for cmd := range l.leavesOfProperty(parent) {
		if !PropertiesAreIdentical(cmd, data.Add(cmd.Offset), old.Add(cmd.ShadowOffset)) {
			return true
		}
	}
	return false
}

func (r *FObjectReplicator) traceRepNotify(parent *FRepParentCmd, args []reflect.Value, skipped bool) {
	d := r.Connection.Driver
	if d.trace == nil {
		return
	}
	event := trace.RepNotify{
		Object: r.Object, Property: parent.Property.Name, Function: parent.repNotify.GetName(), Skipped: skipped,
	}
	if len(args) > 0 {
		event.Args = textOf(parent.Property, args[0])
	}
	d.trace(event)
}
