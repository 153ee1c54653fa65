package iris

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/object"
)

// FReplicationProtocol lists the states of a class. Both ends build the same, so a member is named by its position.
type FReplicationProtocol struct {
	Class *ue.UClass
	// ReplicationStateDescriptors has the plain members first, 64 to a state, and then a state for each array.
	ReplicationStateDescriptors []*FReplicationStateDescriptor
}

// FReplicationStateDescriptor describes as much of an object as one word of change mask can speak for.
type FReplicationStateDescriptor struct {
	kind        stateKind
	members     []member
	conditions  conditionMasks // for as long as no object changes a dynamic condition
	probes      probes
	pushBased   uint64 // the bits of the members that are compared only when marked
	initialOnly uint64 // the bits of the members that are COND_InitialOnly
	remoteRole  uint64 // the bit of RemoteRole, if it is here
	dynamics    int    // how many members have no serializer
}

type stateKind uint8

const (
	plainState     stateKind = iota // a bit for each member
	arrayState                      // one dynamic array: element i has bit i%64
	fastArrayState                  // one fast array: the item in slot i has bit i%64
)

// A member is one property, or one element of a fixed array. A struct is one member, and so arrives whole.
type member struct {
	seam.Property
	bits uint64 // its share of the change mask
	// serializer is nil if the value does not fit a word. In an array's state, it is the elements'.
	serializer *FNetSerializer
	dynamic    int // with no serializer: where its fragment keeps it
}

func (b *replicationBridge) protocolOf(class *ue.UClass) *FReplicationProtocol {
	protocol := b.protocols[class]
	if protocol == nil {
		protocol = buildProtocol(class, b.system.engine.Properties(class))
		b.protocols[class] = protocol
	}
	return protocol
}

// buildProtocol is all the reflection that a class will need.
func buildProtocol(class *ue.UClass, properties []seam.Property) *FReplicationProtocol {
	plain := []*FReplicationStateDescriptor{{kind: plainState}}
	var arrays []*FReplicationStateDescriptor
	for _, p := range properties {
		state := plain[len(plain)-1]
		switch kind := kindOf(p.Property); {
		case kind != plainState:
			state = &FReplicationStateDescriptor{kind: kind}
			arrays = append(arrays, state)
		case len(state.members) == 64:
			state = &FReplicationStateDescriptor{kind: plainState}
			plain = append(plain, state)
		}
		state.addMember(p)
	}
	return &FReplicationProtocol{class, append(plain, arrays...)}
}

func kindOf(p *ue.UProperty) stateKind {
	switch {
	case p.Kind == object.KindArray:
		return arrayState
	case p.Kind == object.KindStruct && p.Struct.FastArrayItems != nil:
		return fastArrayState
	}
	return plainState
}

func (d *FReplicationStateDescriptor) addMember(p seam.Property) {
	m := member{Property: p, bits: ^uint64(0)}
	switch d.kind {
	case arrayState:
		m.serializer = serializerFor(p.Property.Array.Inner)
	case plainState:
		m.bits, m.serializer, m.dynamic = 1<<len(d.members), serializerFor(p.Property), d.dynamics
		if p.BIsPushBased {
			d.pushBased |= m.bits
		} else {
			d.probes.add(&m)
		}
		if m.serializer == nil {
			d.dynamics++
		}
	}
	if p.Condition == ue.COND_InitialOnly {
		d.initialOnly |= m.bits
	}
	if p.IsRemoteRole {
		d.remoteRole = m.bits
	}
	d.conditions.add(m.bits, p.Condition)
	d.members = append(d.members, m)
}
