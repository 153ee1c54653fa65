package object

import (
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/trace"
)

// UStruct is anything that has properties: a class, a struct, or the parameters of a function.
type UStruct struct {
	UObject
	Type reflect.Type // the Go struct that the properties' offsets are into
	// PropertyLink lists every property, inherited ones first, each in order of declaration.
	PropertyLink []*UProperty
}

// FindProperty returns the property of the given name, in any case, or nil.
func (s *UStruct) FindProperty(name string) *UProperty {
	for _, p := range s.PropertyLink {
		if strings.EqualFold(p.Name, name) {
			return p
		}
	}
	return nil
}

// UScriptStruct describes a struct type.
type UScriptStruct struct {
	UStruct
	// NetSerialize is set for a struct that travels as one unit, and not member by member.
	NetSerialize bool
	// FastArrayItems is the array member of a struct that embeds FFastArraySerializer.
	FastArrayItems *UProperty

	// A struct from NewScriptStruct has no methods. These stand for them, and are set before it is used.

	// Defaults is what a new value starts as. It is the zero Value if that is all zeros.
	Defaults reflect.Value
	// Serializer is its own NetSerialize, and needs that flag too. When loading, it says which members it set.
	Serializer func(ar *core.FArchive, value reflect.Value) []trace.MemberRead
}

// HasDefaults reports whether a new value of the property's type is anything but zero.
func (p *UProperty) HasDefaults() bool { return p.Kind == KindStruct && p.Struct.Defaults.IsValid() }

// InitializeValue gives v, a new and addressable value of the property's type, its struct's defaults.
func (p *UProperty) InitializeValue(v reflect.Value) {
	if !p.HasDefaults() {
		return
	}
	at, t := mem.OfValue(v), p.ElementType()
	for i := range p.ArrayDim {
		at.Add(uintptr(i) * t.Size()).Value(t).Set(p.Struct.Defaults)
	}
	p.unshare(at)
}

// NetSerializer is implemented by a pointer to a struct that has its own wire format. The one
// method both saves and loads, and reports bad input through the archive's SetError.
type NetSerializer interface {
	NetSerialize(ar *core.FArchive)
}
