package iris

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
)

// probes are the quick test of a poll: a flat list of places at which to compare an object's bytes with its shadow's.
// They cover the members that are not push-based.
type probes struct {
	long, short, single []probe // of eight bytes, four, and one
	references          []probe // the bytes may be the same, and the object at the other end have died
	opaque              uint64  // the members that lie partly elsewhere, of which bytes say nothing
}

type probe struct {
	offset, shadowOffset uint32
	bits                 uint64 // its member's
}

// suspects returns the members that may have changed. The others have not.
func (p *probes) suspects(data, shadow mem.Addr) uint64 {
	found := p.opaque | differing[uint64](p.long, data, shadow) |
		differing[uint32](p.short, data, shadow) | differing[uint8](p.single, data, shadow)
	for _, at := range p.references {
		if o := *mem.As[*ue.UObject](data.Add(uintptr(at.offset))); o != nil && o.IsPendingKill() {
			found |= at.bits
		}
	}
	return found
}

func differing[T uint8 | uint32 | uint64](probes []probe, data, shadow mem.Addr) (found uint64) {
	for _, at := range probes {
		if *mem.As[T](data.Add(uintptr(at.offset))) != *mem.As[T](shadow.Add(uintptr(at.shadowOffset))) {
			found |= at.bits
		}
	}
	return found
}

// add covers a member with the widest probes that its size and alignment allow.
func (p *probes) add(m *member) {
	at := probe{uint32(m.Offset), uint32(m.ShadowOffset), m.bits}
	p.addInner(m.Property.Property, at)
	for left := uint32(m.Size); left > 0; {
		list, width := &p.single, uint32(1)
		switch aligned := (at.offset|at.shadowOffset)%4 == 0; {
		case aligned && left >= 8:
			list, width = &p.long, 8
		case aligned && left >= 4:
			list, width = &p.short, 4
		}
		*list = append(*list, at)
		at.offset, at.shadowOffset, left = at.offset+width, at.shadowOffset+width, left-width
	}
}

// addInner notes the references and the arrays in a value.
func (p *probes) addInner(property *ue.UProperty, at probe) {
	switch property.Kind {
	case object.KindArray:
		p.opaque |= at.bits
	case object.KindObject:
		p.references = append(p.references, at)
	case object.KindStruct:
		for _, inner := range property.Struct.PropertyLink {
			for i := range uintptr(inner.ArrayDim) {
				offset := uint32(inner.Offset + i*inner.ElementType().Size())
				p.addInner(inner, probe{offset: at.offset + offset, bits: at.bits})
			}
		}
	}
}
