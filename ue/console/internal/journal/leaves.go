package journal

import (
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A Leaf is one part of a property that travels by itself, under the path that events give it.
type Leaf struct {
	Path     string
	Property *object.UProperty // describes the leaf; of KindArray for an array's length
	Value    trace.Text
	LeftOut  bool // it is, or is inside, a member marked NotReplicated

	at reflect.Value
}

// Leaves returns the current value of a property, leaf by leaf.
func Leaves(o *object.UObject, p *object.UProperty) []Leaf {
	return appendLeaves(nil, Leaf{Path: p.Name, Property: p}, p.ValueIn(o))
}

func appendLeaves(leaves []Leaf, leaf Leaf, v reflect.Value) []Leaf {
	p := leaf.Property
	switch {
	case v.Kind() == reflect.Array:
		return appendElements(leaves, leaf, v)
	case p.Kind == object.KindArray:
		leaf.Value.Format = fmt.Sprint(LengthPrefix, v.Len())
		return appendElements(append(leaves, leaf),
			Leaf{Path: leaf.Path, Property: p.Array.Inner, LeftOut: leaf.LeftOut}, v)
	case IsFastArray(p):
		return appendItems(leaves, leaf, v)
	case p.Kind == object.KindStruct && !p.Struct.NetSerialize:
		return appendMembers(leaves, leaf, v)
	}
	leaf.Value, leaf.at = Text(p, v), v
	return append(leaves, leaf)
}

func appendElements(leaves []Leaf, array Leaf, v reflect.Value) []Leaf {
	for i := range v.Len() {
		element := array
		element.Path = fmt.Sprintf("%s[%d]", array.Path, i)
		leaves = appendLeaves(leaves, element, v.Index(i))
	}
	return leaves
}

// Text writes a value out as events do.
func Text(p *object.UProperty, v reflect.Value) trace.Text {
	var text trace.Text
	text.Format = p.Format(v, func(o *object.UObject) string {
		text.Objects = append(text.Objects, o)
		return trace.ObjectMark
	})
	return text
}

// StartingLeaves returns a property as it was on every machine before any change: as in the map for
// a placed object, and otherwise as in its archetype. o is the server's copy.
func (j *Journal) StartingLeaves(o *object.UObject, p *object.UProperty) []Leaf {
	if value, placed := j.Facts(o).mapValues[p]; placed {
		return appendLeaves(nil, Leaf{Path: p.Name, Property: p}, value)
	}
	return Leaves(o.GetArchetype(), p)
}

// noteMapValues remembers the values that the map gave a placed object, just before play begins.
func (j *Journal) noteMapValues(m *machine, o *object.UObject) {
	if !o.IsFullNameStableForNetworking() {
		return
	}
	for _, rep := range o.GetClass().ClassReps {
		p := rep.Property
		if value := p.ValueIn(o); !reflect.DeepEqual(value.Interface(), p.ValueIn(o.GetArchetype()).Interface()) {
			put(&j.touch(m, o).mapValues, p, p.Copy(value))
		}
	}
	for _, inner := range o.Subobjects() {
		j.noteMapValues(m, inner)
	}
}
