package object

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/replbook/replbook/ue/core"
)

// NewProperty describes a value of Go type t, as a property with no name yet.
func NewProperty(t reflect.Type) (*UProperty, error) { return describe(t, nil) }

// describe is NewProperty inside the given types, which t must not contain again.
func describe(t reflect.Type, enclosing []reflect.Type) (*UProperty, error) {
	if slices.Contains(enclosing, t) {
		return nil, fmt.Errorf("%v contains itself, so it cannot be flattened; use indices into one array", t)
	}
	enclosing = append(enclosing, t)
	p := &UProperty{Type: t, ArrayDim: 1}
	switch t.Kind() {
	case reflect.Bool:
		p.Kind = KindBool
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32,
		reflect.Uint64:
		p.Kind = KindInt
		if enum, ok := reflect.Zero(t).Interface().(Enum); ok && t.Kind() == reflect.Uint8 {
			p.Kind, p.Enum = KindEnum, &UEnum{t.Name(), enum.EnumNames()}
		}
	case reflect.Float32, reflect.Float64:
		p.Kind = KindFloat
	case reflect.String:
		p.Kind = KindString
		if t == reflect.TypeFor[core.FName]() {
			p.Kind = KindName
		}
	case reflect.Pointer:
		if !isObjectType(t.Elem()) {
			return nil, fmt.Errorf("%v does not point to an actor or an object; hold the value itself", t)
		}
		p.Kind = KindObject
	case reflect.Struct:
		s, err := describeStruct(t, enclosing)
		if err != nil {
			return nil, err
		}
		return StructProperty(s), nil
	case reflect.Slice, reflect.Array:
		return describeArray(t, enclosing)
	case reflect.Int, reflect.Uint:
		return nil, fmt.Errorf("the size of %v depends on the machine; use int32 or int64", t)
	case reflect.Map:
		return nil, errors.New("a map cannot replicate, in Unreal either; use a slice of structs")
	default:
		return nil, fmt.Errorf("%v cannot replicate; use a number, bool, string, struct, slice, "+
			"or a pointer such as *ue.AActor", t)
	}
	return p, nil
}

func describeArray(t reflect.Type, enclosing []reflect.Type) (*UProperty, error) {
	p, err := describe(t.Elem(), enclosing)
	if err != nil {
		return nil, err
	}
	if t.Kind() == reflect.Slice {
		p, err = ArrayOf(p)
	} else {
		p, err = FixedArrayOf(p, t.Len())
	}
	if err != nil {
		return nil, err
	}
	p.Type = t // it may be a named type
	return p, nil
}

func describeStruct(t reflect.Type, enclosing []reflect.Type) (*UScriptStruct, error) {
	if isObjectType(t) {
		return nil, fmt.Errorf("%v is an object; hold a pointer to it", t)
	}
	s := &UScriptStruct{NetSerialize: reflect.PointerTo(t).Implements(reflect.TypeFor[NetSerializer]())}
	s.name, s.Type = core.FName(t.Name()), t
	for field := range t.Fields() {
		// What NetSerialize sends is its own business, so all its members are compared.
		if isFastArrayHeader(field.Type) || !field.IsExported() && !s.NetSerialize {
			continue
		}
		tag, err := parseTag(field)
		if err == nil && (tag.replicated || tag.flags != 0) {
			err = errors.New("a struct's members replicate with it; remove the tag, or make it NotReplicated")
		}
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", t.Name(), field.Name, err)
		}
		member, err := describe(field.Type, enclosing)
		if err != nil && !tag.notReplicated {
			return nil, fmt.Errorf("%s.%s: %w", t.Name(), field.Name, err)
		} else if err == nil {
			member.Name, member.Offset, member.NotReplicated = field.Name, field.Offset, tag.notReplicated
			s.PropertyLink = append(s.PropertyLink, member)
		}
	}
	if startsWith[FFastArraySerializer](t) {
		return s, s.findFastArrayItems()
	}
	return s, nil
}

func isFastArrayHeader(t reflect.Type) bool {
	return t == reflect.TypeFor[FFastArraySerializer]() || t == reflect.TypeFor[FFastArraySerializerItem]()
}

func startsWith[T any](t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[T]()
}

func (s *UScriptStruct) findFastArrayItems() error {
	members := slices.DeleteFunc(slices.Clone(s.PropertyLink), func(p *UProperty) bool { return p.NotReplicated })
	if len(members) != 1 || members[0].Type.Kind() != reflect.Slice ||
		!startsWith[FFastArraySerializerItem](members[0].Type.Elem()) {
		return fmt.Errorf("%s is a fast array; give it one replicated member, "+
			"a slice of structs that begin with FFastArraySerializerItem", s.name)
	}
	s.FastArrayItems = members[0]
	return nil
}
