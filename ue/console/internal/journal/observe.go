package journal

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// The engine is never told of an assignment, so no event can say what game code has put in an object: its
// values, and the marks that go with them. These functions, and Leaves, look. They say what there is to
// explain, and nothing of what the engine has made of it.

// Value returns a whole property as it is now.
func Value(o *object.UObject, p *object.UProperty) trace.Text { return Text(p, p.ValueIn(o)) }

// IsMarked reports whether a push-based property has been marked dirty since it was last compared.
func IsMarked(o *object.UObject, p *object.UProperty) bool { return p.IsDirty(o) }

// Members returns the leaves that a struct which travels whole would have otherwise, and nil for any other leaf.
func (l Leaf) Members() []Leaf {
	if l.Property.Kind != object.KindStruct || !l.at.IsValid() {
		return nil
	}
	return appendMembers(nil, l, l.at)
}

// Parts breaks a leaf down to what has no members.
func (l Leaf) Parts() (parts []Leaf) {
	members := l.Members()
	if members == nil {
		return []Leaf{l}
	}
	for _, member := range members {
		parts = append(parts, member.Parts()...)
	}
	return parts
}

// Identity writes a value out so that two copies' read the same if they refer to the same objects, whatever
// those are called. A destroyed object reads as nil, as it does in the game.
func (j *Journal) Identity(t trace.Text) string {
	return t.Spell(func(o trace.Object) string {
		if j.End(Base(o)).Happened() {
			return "nil"
		}
		return fmt.Sprintf("%p", j.Original(Base(o)))
	})
}

// Shape writes a value out without its references.
func Shape(t trace.Text) string { return strings.ReplaceAll(t.Format, trace.ObjectMark, "nil") }

// Contains reports whether a type, or any inside it, passes a test.
func Contains(p *object.UProperty, test func(*object.UProperty) bool) bool {
	switch {
	case test(p):
		return true
	case p.Kind == object.KindArray:
		return Contains(p.Array.Inner, test)
	case p.Kind == object.KindStruct:
		return slices.ContainsFunc(p.Struct.PropertyLink, func(m *object.UProperty) bool { return Contains(m, test) })
	}
	return false
}

// A Placing is how one copy's place stands to the properties that carry it.
type Placing struct {
	Replicates bool            // bReplicateMovement
	Parent     *object.UObject // what it is attached to, or nil
	Carried    bool            // the carrying property holds its present place
	OwnParent  bool            // Parent is not the one that AttachmentReplication names
	Moving     bool
}

// PlacingOf looks at an actor.
func PlacingOf(actor *object.UObject) Placing {
	a := ue.Cast[ue.AActor](actor)
	m, attachment := a.ReplicatedMovement, a.AttachmentReplication
	placing := Placing{Replicates: a.BReplicateMovement, Moving: !a.Velocity.IsZero()}
	placing.Carried = m.Location == a.Location && m.Rotation == a.Rotation && m.LinearVelocity == a.Velocity
	if parent := a.GetAttachParentActor(); parent != nil {
		placing.Parent, placing.OwnParent = &parent.UObject, parent != attachment.AttachParent
		placing.Carried = !placing.OwnParent && ue.FVector(attachment.LocationOffset) == a.Location
	}
	return placing
}

// ClassDefault returns what a class's objects start with in one of its properties.
func ClassDefault(class *object.UClass, property string) trace.Text {
	return Value(class.GetDefaultObject(), class.FindProperty(property))
}

func appendMembers(leaves []Leaf, leaf Leaf, v reflect.Value) []Leaf {
	for _, member := range leaf.Property.Struct.PropertyLink {
		inner := Leaf{Path: leaf.Path + "." + member.Name, Property: member}
		inner.LeftOut = leaf.LeftOut || member.NotReplicated
		leaves = appendLeaves(leaves, inner, member.MemberOf(v))
	}
	return leaves
}
