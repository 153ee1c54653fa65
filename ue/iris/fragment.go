package iris

import (
	"math/bits"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/internal/seam"
)

// FReplicationFragment is one state of one object, quantized. There is one for all connections.
type FReplicationFragment struct {
	dirty uint64 // the change mask: what this frame's poll found
	// changed is all that polls have ever found. The rest is as a client starts out with it, and is never sent.
	changed    uint64
	active     uint64          // the members that no active override has turned off
	conditions *conditionMasks // the descriptor's, unless the object has changed a dynamic condition
	descriptor *FReplicationStateDescriptor

	words   []uint64         // the members that have a serializer, each at its own position
	dynamic []seam.Quantized // the other members, or an array's elements, or a fast array's slots
	items   *itemTable       // a fast array's
}

func newFragment(state *FReplicationStateDescriptor) FReplicationFragment {
	f := FReplicationFragment{descriptor: state, conditions: &state.conditions}
	if state.kind == plainState {
		f.words = make([]uint64, len(state.members))
	}
	return f
}

// allowed returns the members that a connection may be sent.
func (f *FReplicationFragment) allowed(r relation) uint64 {
	return f.conditions[r%relationCount] & f.active
}

// pollMembers compares the state with its shadow, and quantizes each member that differs. It returns their
// bits. The engine is never told of an assignment: this is the only way in which it learns of one.
func (f *FReplicationFragment) pollMembers(o *replicatedObject, poll seam.Poll) (found uint64) {
	state := f.descriptor
	suspects := state.probes.suspects(mem.Of(o.object), o.source.Shadow())
	if poll.Unknown {
		suspects = 1<<len(state.members) - 1
	}
	if poll.Marks != 0 {
		suspects |= state.pushBased
	}
	for ; suspects != 0; suspects &= suspects - 1 {
		i := bits.TrailingZeros64(suspects)
		m := &state.members[i]
		if m.BIsPushBased && !poll.Marks.Has(m.RepIndex) {
			continue
		}
		changed, _ := o.source.Refresh(m.RepIndex)
		if changed {
			f.quantize(o, i)
			found |= m.bits
		}
	}
	return found
}

func (f *FReplicationFragment) quantize(o *replicatedObject, position int) {
	m := &f.descriptor.members[position]
	if m.serializer != nil {
		f.words[position] = m.serializer.quantize(mem.Of(o.object).Add(m.Offset))
		return
	}
	if f.dynamic == nil {
		f.dynamic = make([]seam.Quantized, f.descriptor.dynamics)
	}
	o.source.Quantize(&f.dynamic[m.dynamic], m.RepIndex, -1)
}

// wordFor returns a member as one connection is to see it. Only the owner may have an autonomous proxy.
func (f *FReplicationFragment) wordFor(position int, r relation) uint64 {
	word := f.words[position]
	if f.descriptor.remoteRole == 1<<position && word == uint64(ue.ROLE_AutonomousProxy) && r&isOwner == 0 {
		return uint64(ue.ROLE_SimulatedProxy)
	}
	return word
}
