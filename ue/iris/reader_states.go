package iris

import (
	"fmt"
	"math/bits"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
)

// readStates reads values. If the object was here before, those that are for its creation alone are dropped: they
// can come again, and changed, for as long as the creation is unacked.
func (r *FReplicationReader) readStates(in *core.FBitReader, o *receivedObject, isRoot, existed bool) {
	for i, state := range o.protocol.ReplicationStateDescriptors {
		if !flag(&in.FArchive, "bHasState", false) {
			continue
		}
		var unwanted uint64
		if existed {
			unwanted = state.initialOnly
		}
		if from := len(r.values); state.kind != plainState {
			r.readElements(in, state)
			if unwanted != 0 {
				r.values = r.values[:from]
			}
			continue
		}
		var baseline, next []uint64
		if i == 0 && isRoot {
			baseline, next = o.readBaseline(&in.FArchive, len(state.members))
		}
		r.readMembers(in, state, unwanted, baseline, next)
	}
}

// readBaseline returns the baseline that the members were written against, and the one that they are to go into.
func (o *receivedObject) readBaseline(ar *ue.FArchive, length int) (baseline, next []uint64) {
	if !flag(ar, "bDeltaCompressed", false) {
		return nil, nil
	}
	var at int
	core.SerializeBits(ar, "baseline", &at, 2)
	if at < noBaseline {
		baseline = o.baselines[at]
	}
	if baseline == nil && at != noBaseline {
		ar.SetError(fmt.Errorf("it is written against baseline %d, which never arrived", at))
	}
	if flag(ar, "bIsNewBaseline", false) {
		next = copyBaseline(&o.baselines[successor(at)], baseline, length)
	}
	return baseline, next
}

func (r *FReplicationReader) readMembers(
	in *core.FBitReader, state *FReplicationStateDescriptor, unwanted uint64, baseline, next []uint64,
) {
	var mask uint64
	core.SerializeBits(&in.FArchive, "change mask", &mask, len(state.members))
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask)
		m := &state.members[i]
		v := value{member: m, index: -1}
		switch {
		case m.serializer == nil:
			v.bits = sized(in)
		case baseline != nil:
			m.serializer.SerializeDelta(&in.FArchive, m.Name, &v.word, baseline[i])
		default:
			m.serializer.Serialize(&in.FArchive, m.Name, &v.word)
		}
		if next != nil {
			next[i] = v.word
		}
		if unwanted&m.bits == 0 {
			r.values = append(r.values, v)
		}
	}
}

func (r *FReplicationReader) readElements(in *core.FBitReader, state *FReplicationStateDescriptor) {
	ar, m := &in.FArchive, &state.members[0]
	length := packed(ar, "ArrayNum", 0)
	if length > object.MaxArrayLength {
		ar.SetError(fmt.Errorf("%s cannot have %d elements", m.Name, length))
	}
	r.values = append(r.values, value{member: m, kind: state.kind, index: -1, word: uint64(length)})
	for last := -1; flag(ar, "bHasElement", false); {
		v := value{member: m, kind: state.kind, index: last + 1}
		if !flag(ar, "bIsNext", false) {
			v.index = packed(ar, "index", 0)
		}
		if v.index <= last || v.index >= length {
			ar.SetError(fmt.Errorf("%s: element %d cannot follow %d, of %d", m.Name, v.index, last, length))
		}
		readElement(in, &v)
		r.values, last = append(r.values, v), v.index
	}
}

func readElement(in *core.FBitReader, v *value) {
	if v.kind == fastArrayState {
		v.item.id = packedInt32(&in.FArchive, "ReplicationID")
		if v.item.id == 0 {
			return
		}
		v.item.key = packedInt32(&in.FArchive, "ReplicationKey")
	}
	if fixed := v.member.serializer; fixed != nil {
		v.bits = in.Sub(fixed.width)
	} else {
		v.bits = sized(in)
	}
}

func packedInt32(ar *ue.FArchive, name string) int32 {
	var v uint32
	ar.SerializeIntPacked(name, &v)
	return int32(v)
}
