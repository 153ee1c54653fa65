// Package inspect looks at the engine's own structures as they are now, and draws them. What has
// happened in the past is package explain's business.
package inspect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/sim"
)

// An Inspector draws one world.
type Inspector struct{ *world.World }

// A Row is one property of an object, on every machine.
type Row struct {
	Name       string
	Replicated bool
	Values     []Value

	property *ue.UProperty
	original *ue.UObject // the server's copy, or nil
	// expected says that it is the framework's reference to a controller, which most clients never have.
	expected bool
}

// A Value is a property on one machine.
type Value struct {
	Text    string // empty where the machine has no copy
	Differs bool   // from the server's
}

// All returns the machines that have a column, which a playback has too.
func (in Inspector) All() []*sim.Machine { return in.Shown() }

// Machines returns their names.
func (in Inspector) Machines() (names []string) {
	for _, m := range in.All() {
		names = append(names, m.Name)
	}
	return names
}

// Copies returns each machine's live copy of an object, or nil.
func (in Inspector) Copies(o *ue.UObject) []*ue.UObject {
	var copies []*ue.UObject
	for _, m := range in.All() {
		copies = append(copies, in.CopyOf(m, o))
	}
	return copies
}

// Compare returns the properties of an object and of its subobjects. Unless all are wanted, it keeps
// to the role, the game's own properties, and those of the engine's that some copy has changed.
func (in Inspector) Compare(o *ue.UObject, all bool) []Row { return in.compare("", o, all) }

func (in Inspector) compare(prefix string, o *ue.UObject, all bool) []Row {
	var rows []Row
	copies := in.Copies(o)
	for _, p := range o.GetClass().PropertyLink {
		row, changed := in.row(p, copies)
		row.Name = prefix + row.Name
		switch {
		case p.Name == "Role":
			rows = slices.Insert(rows, 0, row)
		case !all && isDefaultSubobject(p, o): // it has rows of its own
		case !all && p.Name == "BReplicateUsingRegisteredSubObjectList" && in.Setup.UsesIris(): // it sets them all
		case all, !world.IsEngineClass(p.Owner), changed && !slices.Contains(plumbing, p.Name):
			rows = append(rows, row)
		}
	}
	for _, inner := range in.subobjects(copies) {
		rows = append(rows, in.compare(prefix+inner.GetName()+".", inner, all)...)
	}
	return rows
}

// plumbing lists the engine's properties that only repeat what others say.
var plumbing = []string{
	"RemoteRole", "ReplicatedMovement", "AttachmentReplication", "ReplicatedWorldTimeSeconds",
	"ReplicatedMovementMode", "ReplicatedServerLastTransformUpdateTimeStamp",
}

// row also reports whether any copy differs from the class's default.
func (in Inspector) row(p *ue.UProperty, copies []*ue.UObject) (row Row, changed bool) {
	row = Row{Name: p.Name, Replicated: p.Replicated, Values: make([]Value, len(copies))}
	row.property, row.original = p, copies[0]
	row.expected = world.IsEngineClass(p.Owner) && ue.Cast[ue.AController](referent(p, copies[0])) != nil
	for i, o := range copies {
		if o == nil {
			continue
		}
		value := p.Format(p.ValueIn(o), in.Name)
		changed = changed || value != p.Format(p.ValueIn(o.GetArchetype()), in.Name)
		row.Values[i].Text = value
		if p.Name == "Role" || p.Name == "RemoteRole" {
			row.Values[i].Text = strings.TrimPrefix(value, "ROLE_") // these are meant to differ
		} else if copies[0] != nil {
			row.Values[i].Differs = value != row.Values[0].Text || !in.alike(p, p.ValueIn(o), p.ValueIn(copies[0]))
		}
	}
	return row, changed
}

// referent returns what a property of o points to, or nil if it is not a reference.
func referent(p *ue.UProperty, o *ue.UObject) *ue.UObject {
	if o == nil || p.Type.Kind() != reflect.Pointer {
		return nil
	}
	target, _ := p.ValueIn(o).Interface().(ue.Object)
	return object.Base(target)
}

func isDefaultSubobject(p *ue.UProperty, o *ue.UObject) bool {
	target := referent(p, o)
	return !p.Replicated && target != nil && target.GetOuter() == o && target.IsNameStableForNetworking()
}

// subobjects returns one copy of each subobject that any of the copies has.
func (in Inspector) subobjects(copies []*ue.UObject) []*ue.UObject {
	var found, seen []*ue.UObject
	for _, o := range copies {
		if o == nil {
			continue
		}
		for _, inner := range o.Subobjects() {
			if !slices.Contains(seen, inner) {
				found, seen = append(found, inner), append(seen, in.Copies(inner)...)
			}
		}
	}
	return found
}

// alike compares the elements of two arrays, of which Format writes only the first few.
func (in Inspector) alike(p *ue.UProperty, a, b reflect.Value) bool {
	switch {
	case a.Kind() == reflect.Array, a.Kind() == reflect.Slice:
		if a.Kind() == reflect.Slice {
			p = p.Array.Inner
		}
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = in.alike(p, a.Index(i), b.Index(i))
		}
		return same
	case p.Struct != nil && p.Struct.FastArrayItems != nil:
		items := p.Struct.FastArrayItems
		return in.alike(items, items.MemberOf(a), items.MemberOf(b))
	}
	return p.Format(a, in.Name) == p.Format(b, in.Name)
}
