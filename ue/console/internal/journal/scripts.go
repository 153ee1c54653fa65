package journal

import (
	"slices"
	"strconv"

	"github.com/replbook/replbook/ue/trace"
)

// Nodes is what a Blueprint's nodes last did to one property of one copy.
type Nodes struct {
	Set, InPlace Fact[trace.NodeRan]
}

func (j *Journal) nodeRan(m *machine, e trace.NodeRan) {
	facts := j.touch(m, e.Object)
	nodes := facts.Nodes[e.Property]
	if e.Node == trace.SetNode {
		nodes.Set = fact(j, e, nil)
	} else {
		nodes.InPlace = fact(j, e, nil)
	}
	put(&facts.Nodes, e.Property, nodes)
}

// structRead keeps a reading for the value that it is part of, unless one just like it is kept already.
func (m *machine) structRead(e trace.StructRead) {
	isSame := func(other trace.StructRead) bool {
		return other.Struct == e.Struct && slices.Equal(other.Members, e.Members)
	}
	if !slices.ContainsFunc(m.readings, isSame) {
		m.readings = append(m.readings, e)
	}
}

// takeReadings returns those of the value or the call that has just been read.
func (m *machine) takeReadings() []trace.StructRead {
	readings := m.readings
	m.readings = nil
	return readings
}

// HowRead says how a struct's own NetSerialize set a member in this arrival; its Name is empty if that did not.
// It is not known if the value holds no such struct, or several that were read in different ways.
func (a Arrival) HowRead(structName, member string) (how trace.MemberRead, known bool) {
	for _, reading := range a.Readings {
		if reading.Struct != structName {
			continue
		}
		var this trace.MemberRead
		if i := slices.IndexFunc(reading.Members, func(m trace.MemberRead) bool { return m.Name == member }); i >= 0 {
			this = reading.Members[i]
		}
		if known && this != how {
			return trace.MemberRead{}, false
		}
		how, known = this, true
	}
	return how, known
}

// Exceeds reports whether a leaf is a whole number, an enum or a bool that lies outside 0 to highest.
func (l Leaf) Exceeds(highest uint64) bool {
	switch {
	case !l.at.IsValid():
		return false
	case l.at.CanInt():
		return l.at.Int() < 0 || uint64(l.at.Int()) > highest
	case l.at.CanUint():
		return l.at.Uint() > highest
	}
	return highest == 0 && l.Value.Format == strconv.FormatBool(true)
}
