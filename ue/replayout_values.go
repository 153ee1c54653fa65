package ue

import (
	"fmt"
	"math"
	"reflect"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Replication does three things with a value: it compares it, copies it and serializes it. Each is a switch on
// the Cmd's type.

// A valueShape is what those three need to know beyond the type, worked out once.
type valueShape struct {
	size          uintptr
	kind          reflect.Kind // tells the widths and signs of numbers apart
	hasReferences bool         // its bits may hold a NetGUID
	hasOwnFormat  bool         // a struct with a NetSerialize method
	// parts describes what is inside a value that is handled whole: a struct's members, or an array's one element.
	parts []*FRepLayoutCmd
}

var cmdTypes = map[object.Kind]ERepLayoutCmdType{
	object.KindArray:  REPCMD_DynamicArray,
	object.KindStruct: REPCMD_Property,
	object.KindBool:   REPCMD_PropertyBool,
	object.KindInt:    REPCMD_PropertyInt,
	object.KindFloat:  REPCMD_PropertyFloat,
	object.KindEnum:   REPCMD_PropertyByte,
	object.KindString: REPCMD_PropertyString,
	object.KindName:   REPCMD_PropertyName,
	object.KindObject: REPCMD_PropertyObject,
}

// newCmd describes a value of a property's type, or one element of it if it is a fixed array.
func newCmd(p *UProperty, name string, offset uintptr) *FRepLayoutCmd {
	t := p.ElementType()
	cmd := &FRepLayoutCmd{Type: cmdTypes[p.Kind], Name: name, Property: p, Offset: offset}
	cmd.size, cmd.kind = t.Size(), t.Kind()
	switch cmd.Type {
	case REPCMD_PropertyObject:
		cmd.hasReferences = true
	case REPCMD_DynamicArray:
		cmd.ElementSize = p.Array.Inner.Type.Size()
		cmd.parts = []*FRepLayoutCmd{newCmd(p.Array.Inner, "element", 0)}
	case REPCMD_Property:
		cmd.hasOwnFormat = reflect.PointerTo(t).Implements(reflect.TypeFor[object.NetSerializer]())
		for _, m := range replicatedMembers(p.Struct) {
			cmd.parts = append(cmd.parts, newCmd(m.property, m.name, m.offset))
		}
	}
	for _, part := range cmd.parts {
		cmd.hasReferences = cmd.hasReferences || part.hasReferences
	}
	return cmd
}

// A member is one value inside a struct: a property, or one element of a fixed array.
type member struct {
	name     string
	offset   uintptr
	property *UProperty
}

func replicatedMembers(s *object.UScriptStruct) (members []member) {
	for _, p := range s.PropertyLink {
		for i := 0; i < p.ArrayDim && !p.NotReplicated; i++ {
			members = append(members, member{elementName(p, i), p.Offset + uintptr(i)*p.ElementType().Size(), p})
		}
	}
	return members
}

// PropertiesAreIdentical reports whether a leaf has the value that its shadow has.
func PropertiesAreIdentical(cmd *FRepLayoutCmd, value, shadow mem.Addr) bool {
	switch cmd.Type {
	case REPCMD_PropertyBool, REPCMD_PropertyByte, REPCMD_PropertyInt, REPCMD_PropertyFloat:
		return value.SameBytes(shadow, cmd.size)
	case REPCMD_PropertyString:
		return *mem.As[string](value) == *mem.As[string](shadow)
	case REPCMD_PropertyName:
		return mem.As[FName](value).IsEqual(*mem.As[FName](shadow))
	case REPCMD_PropertyObject:
		// A reference to an object that has been destroyed has changed, to nil.
		return live(*mem.As[*UObject](value)) == *mem.As[*UObject](shadow)
	case REPCMD_DynamicArray:
		return cmd.sameElements(value, shadow)
	default:
		return cmd.sameMembers(value, shadow)
	}
}

// Equal bytes prove a value unchanged, unless it holds a reference, whose object may have been destroyed.

func (cmd *FRepLayoutCmd) sameMembers(a, b mem.Addr) bool {
	if !cmd.hasReferences && a.SameBytes(b, cmd.size) {
		return true
	}
	for _, m := range cmd.parts {
		if !PropertiesAreIdentical(m, a.Add(m.Offset), b.Add(m.Offset)) {
			return false
		}
	}
	return true
}

func (cmd *FRepLayoutCmd) sameElements(a, b mem.Addr) bool {
	n, size := a.Len(), cmd.ElementSize
	if n != b.Len() {
		return false
	}
	if n == 0 || !cmd.hasReferences && a.Index(0, size).SameBytes(b.Index(0, size), uintptr(n)*size) {
		return true
	}
	for i := range n {
		if !PropertiesAreIdentical(cmd.parts[0], a.Index(i, size), b.Index(i, size)) {
			return false
		}
	}
	return true
}

// copy leaves dst sharing no array with src.
func (cmd *FRepLayoutCmd) copy(dst, src mem.Addr) {
	switch cmd.Type {
	case REPCMD_PropertyBool, REPCMD_PropertyByte, REPCMD_PropertyInt, REPCMD_PropertyFloat:
		dst.CopyBytes(src, cmd.size)
	case REPCMD_PropertyString, REPCMD_PropertyName:
		*mem.As[string](dst) = *mem.As[string](src)
	case REPCMD_PropertyObject:
		// Any reference can be seen as a *UObject, since an object has one address whatever its class.
		*mem.As[*UObject](dst) = live(*mem.As[*UObject](src))
	case REPCMD_DynamicArray:
		dst.Resize(cmd.Property.ElementType(), src.Len())
		for i := range src.Len() {
			cmd.parts[0].copy(dst.Index(i, cmd.ElementSize), src.Index(i, cmd.ElementSize))
		}
	default:
		for _, m := range cmd.parts {
			m.copy(dst.Add(m.Offset), src.Add(m.Offset))
		}
	}
}

// serialize writes the value at an address, or reads one into it. The name labels its bits.
func (cmd *FRepLayoutCmd) serialize(ar *FArchive, name string, at mem.Addr) {
	switch cmd.Type {
	case REPCMD_PropertyBool:
		ar.SerializeBool(name, mem.As[bool](at))
	case REPCMD_PropertyByte:
		serializeEnum(ar, name, mem.As[uint8](at), cmd.Property.Enum)
	case REPCMD_PropertyInt, REPCMD_PropertyFloat:
		serializeNumber(ar, name, at, cmd.kind)
	case REPCMD_PropertyString:
		ar.SerializeString(name, mem.As[string](at))
	case REPCMD_PropertyName:
		ar.SerializeName(name, mem.As[FName](at))
	case REPCMD_PropertyObject:
		serializeReference(ar, name, mem.As[*UObject](at), cmd.Property.Accepts)
	case REPCMD_DynamicArray:
		cmd.serializeWholeArray(ar, name, at)
	default:
		cmd.serializeStruct(ar, name, at)
	}
}

// text writes out the value at an address, for the trace.
func (cmd *FRepLayoutCmd) text(at mem.Addr) trace.Text {
	return textOf(cmd.Property, at.Value(cmd.Property.ElementType()))
}

func serializeEnum(ar *FArchive, name string, v *uint8, enum *object.UEnum) {
	core.SerializeBits(ar, name, v, enum.Width())
	if ar.Labels != nil {
		ar.Describe(object.EnumName(enum.Names, *v))
	}
}

// serializeNumber moves a number at its full width.
func serializeNumber(ar *FArchive, name string, at mem.Addr, kind reflect.Kind) {
	switch kind {
	case reflect.Int8:
		core.SerializeBits(ar, name, mem.As[int8](at), 8)
	case reflect.Int16:
		core.SerializeBits(ar, name, mem.As[int16](at), 16)
	case reflect.Int32:
		core.SerializeBits(ar, name, mem.As[int32](at), 32)
	case reflect.Int64:
		core.SerializeBits(ar, name, mem.As[int64](at), 64)
	case reflect.Uint8:
		core.SerializeBits(ar, name, mem.As[uint8](at), 8)
	case reflect.Uint16:
		core.SerializeBits(ar, name, mem.As[uint16](at), 16)
	case reflect.Uint32:
		core.SerializeBits(ar, name, mem.As[uint32](at), 32)
	case reflect.Uint64:
		core.SerializeBits(ar, name, mem.As[uint64](at), 64)
	case reflect.Float32:
		ar.SerializeFloat(name, mem.As[float32](at))
	default:
		ar.SerializeDouble(name, mem.As[float64](at))
	}
}

// serializeStruct moves a struct as one value. Without a NetSerialize of its own, its members go back to back.
func (cmd *FRepLayoutCmd) serializeStruct(ar *FArchive, name string, at mem.Addr) {
	ar.BeginGroup(name)
	if cmd.hasOwnFormat {
		at.Value(cmd.Property.Struct.Type).Addr().Interface().(object.NetSerializer).NetSerialize(ar)
	} else if cmd.Property.Struct.Serializer != nil {
		callSerializer(ar, cmd.Property.Struct, at)
	} else {
		for _, m := range cmd.parts {
			m.serialize(ar, m.Name, at.Add(m.Offset))
		}
	}
	ar.EndGroup("")
}

// serializeWholeArray moves a count, and then every element. That is how a dynamic array goes in an RPC or a
// NetSerialize struct. As a property it is sent by changed element instead.
func (cmd *FRepLayoutCmd) serializeWholeArray(ar *FArchive, name string, at mem.Addr) {
	ar.BeginGroup(name)
	n := serializeArrayLength(ar, at.Len())
	if ar.IsLoading() {
		ar.Require(n) // every element takes at least a bit
		resizeReceived(ar, at, cmd.Property, n)
	}
	for i := 0; i < n && ar.Err() == nil; i++ {
		cmd.parts[0].serialize(ar, "element", at.Index(i, cmd.ElementSize))
	}
	ar.EndGroup("")
}

func serializeArrayLength(ar *FArchive, n int) int {
	if ar.IsSaving() && n > math.MaxUint16 {
		ar.SetError(fmt.Errorf("an array of %d elements is too long to send", n))
	}
	length := uint16(n)
	core.SerializeBits(ar, "ArrayNum", &length, 16)
	return int(length)
}

// resizeReceived sets an array to a length that came from the network. A few bits can ask for a long
// array, and nested ones for many, so each bunch has a limit on the memory that it may claim.
func resizeReceived(ar *FArchive, at mem.Addr, array *UProperty, n int) {
	const limit = 64 << 20
	sliceType, oldLength := array.ElementType(), at.Len()
	if references, ok := ar.PackageMap.(*referenceReader); ok {
		references.claimed += max(0, n-oldLength) * int(sliceType.Elem().Size())
		if references.claimed > limit {
			ar.SetError(fmt.Errorf("its arrays would take more than %d MB", limit>>20))
		}
	}
	if ar.Err() == nil {
		at.Resize(sliceType, n)
		initializeElements(at, array.Array.Inner, oldLength)
	}
}
