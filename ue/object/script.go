package object

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/core"
)

// A ScriptClass declares a class at run time, as a Blueprint does: a parent, and a block of extra
// properties after it in the same allocation. From then on nothing tells the two kinds of property
// apart, and they go through the same FRepLayout.
type ScriptClass struct {
	Name       string
	Parent     *UClass
	Properties []ScriptProperty
	Functions  []*UFunction
	// Construct, if set, runs after the parent's. It runs once during Define, for the default object.
	Construct func(o *UObject)
	// NoSuperLifetime leaves everything that the parent lists out of GetLifetimeReplicatedProps, as
	// forgetting to call Super:: does.
	NoSuperLifetime bool
	// Blueprint makes the class's own variables push-based, so each write must mark them, as ue.RunSetNode does.
	Blueprint bool
	Resets    []ConditionReset
}

// A ConditionReset is RESET_REPLIFETIME_CONDITION, for a replicated property that a scripted class inherits.
type ConditionReset struct {
	Property  *UProperty
	Condition ELifetimeCondition
}

// A ScriptProperty is a property together with its line in GetLifetimeReplicatedProps.
type ScriptProperty struct {
	*UProperty
	Lifetime *FDoRepLifetimeParams // nil leaves it out of the list
}

// Define adds a scripted class. On an error, which names the member and the remedy, nothing is added.
func (c *Classes) Define(script ScriptClass) (*UClass, error) {
	class := c.newClass("/Game/Classes", script.Name, script.Parent)
	class.script, class.native, class.methods = &script, script.Parent.native, script.Parent.methods
	err := class.readScript()
	if err != nil {
		return nil, fmt.Errorf("class %s: %w", script.Name, err)
	}
	c.add(class)
	return class, nil
}

func (c *UClass) readScript() error {
	if c.classes.FindObject(c.outer, c.name) != nil {
		return errors.New("it is already defined")
	}
	var declared []*UProperty
	for _, p := range c.script.Properties {
		declared = append(declared, p.UProperty)
	}
	c.Type, declared = layOut(&reflect.StructField{Name: "Parent", Type: c.Super.Type}, declared)
	for _, p := range declared {
		err := c.addProperty(p)
		if err != nil {
			return err
		}
		if p.HasDefaults() {
			c.initialized = append(c.initialized, p)
		}
	}
	for _, fn := range c.script.Functions {
		err := c.addFunction(fn)
		if err != nil {
			return err
		}
	}
	c.bindOverrides()
	return c.link()
}

func (c *UClass) listScriptProps(out *LifetimeProps) {
	if c.script == nil {
		return
	}
	if c.script.NoSuperLifetime {
		clear(out.listed)
	} else {
		c.Super.listScriptProps(out)
	}
	for _, p := range c.script.Properties {
		if p.Replicated && p.Lifetime != nil {
			params := *p.Lifetime
			params.BIsPushBased = params.BIsPushBased || c.IsBlueprint()
			out.add(c.FindProperty(p.Name), params)
		}
	}
	for _, reset := range c.script.Resets {
		out.reset(reset.Property, reset.Condition)
	}
}

// layOut builds a Go struct of an optional header and the given members. It returns the type, and
// copies of the members with their offsets in it.
func layOut(header *reflect.StructField, members []*UProperty) (reflect.Type, []*UProperty) {
	var fields []reflect.StructField
	if header != nil {
		fields = append(fields, *header)
	}
	first := len(fields)
	for i, member := range members {
		// A member's own name need not be an exported Go identifier.
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("Member", i), Type: member.Type})
	}
	t := reflect.StructOf(fields)
	placed := make([]*UProperty, len(members))
	for i, member := range members {
		p := *member
		p.Offset = t.Field(first + i).Offset
		placed[i] = &p
	}
	return t, placed
}

// NewScriptStruct declares a struct at run time. With netSerialize it travels as one unit, its
// members back to back. Each has room for an item's identity, so that any can go in a fast array.
func NewScriptStruct(name string, members []*UProperty, netSerialize bool) *UScriptStruct {
	s := &UScriptStruct{NetSerialize: netSerialize}
	s.name = core.FName(name)
	// The tag makes structs of the same shape distinct Go types.
	header := reflect.StructField{
		Name: "Item", Type: reflect.TypeFor[FFastArraySerializerItem](), Tag: reflect.StructTag(name),
	}
	s.Type, s.PropertyLink = layOut(&header, members)
	return s
}

// Named returns a property of p's type under the given name, and with none of p's other settings.
func (p *UProperty) Named(name string) *UProperty {
	return &UProperty{
		Name: name, Kind: p.Kind, Type: p.Type, ArrayDim: p.ArrayDim,
		Struct: p.Struct, Array: p.Array, Enum: p.Enum, PropertyClass: p.PropertyClass,
	}
}

// StructProperty describes a value of struct s.
func StructProperty(s *UScriptStruct) *UProperty {
	return &UProperty{Kind: KindStruct, Type: s.Type, ArrayDim: 1, Struct: s}
}

// EnumProperty describes a value of enum e, held in a uint8.
func EnumProperty(e *UEnum) *UProperty {
	return &UProperty{Kind: KindEnum, Type: reflect.TypeFor[uint8](), ArrayDim: 1, Enum: e}
}

var errNestedFixedArray = errors.New("a fixed array cannot be the element of another array; wrap it in a struct")

// ArrayOf describes a dynamic array.
func ArrayOf(inner *UProperty) (*UProperty, error) {
	if inner.Type.Kind() == reflect.Array {
		return nil, errNestedFixedArray
	}
	return &UProperty{
		Kind: KindArray, Type: reflect.SliceOf(inner.Type), ArrayDim: 1, Array: &UArrayProperty{inner},
	}, nil
}

// MaxArrayLength is the most elements that an array may have and still replicate.
const MaxArrayLength = 65535

// FixedArrayOf describes an array of exactly n elements.
func FixedArrayOf(inner *UProperty, n int) (*UProperty, error) {
	if inner.Type.Kind() == reflect.Array {
		return nil, errNestedFixedArray
	}
	if n < 1 || n > MaxArrayLength {
		return nil, fmt.Errorf("a fixed array has from 1 to %d elements, not %d", MaxArrayLength, n)
	}
	p := inner.Named(inner.Name)
	p.Type, p.ArrayDim = reflect.ArrayOf(n, inner.Type), n
	return p, nil
}

// FastArrayOf describes a fast array of a struct from NewScriptStruct: an FFastArraySerializer, and
// then the slice, which is its Struct.FastArrayItems.
func FastArrayOf(item *UScriptStruct) (*UProperty, error) {
	items, err := ArrayOf(StructProperty(item))
	if err != nil {
		return nil, err
	}
	s, err := NewScriptFastArray("[]"+item.GetName(), []*UProperty{items.Named("Items")})
	return StructProperty(s), err
}

// NewScriptFastArray declares a child of FFastArraySerializer. Its one replicated member is the array of items.
func NewScriptFastArray(name string, members []*UProperty) (*UScriptStruct, error) {
	s := &UScriptStruct{}
	s.name = core.FName(name)
	header := reflect.StructField{Name: "Serializer", Type: reflect.TypeFor[FFastArraySerializer]()}
	s.Type, s.PropertyLink = layOut(&header, members)
	return s, s.findFastArrayItems()
}
