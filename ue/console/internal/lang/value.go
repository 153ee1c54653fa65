package lang

import (
	"fmt"
	"math"
	"reflect"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
)

// A value is what an expression stands for. One that was read from a variable or a property still is
// that memory, so it can be assigned to; copy makes it independent.
type value struct {
	reflect.Value                   // addressable; invalid for the result of a function that has none
	t             *object.UProperty // nil for a Go value that no property could hold, such as a connection
	constant      bool              // a literal number, which takes the type of what it meets
	place

	// Of C++.
	unknown *unknown // if set, there is no Value
	address bool     // it stands for a pointer to this place, which is not an object
}

// A place says where a value lives. Members and elements inherit it.
type place struct {
	settable bool
	global   bool // in a prompt variable, so its objects may be those of another machine
	owner    *object.UObject
	property *object.UProperty // of owner
	fast     *fastArray        // the fast array that it is, or is part of
	whole    bool              // it is all of the property, and not a part
	cell     *cell             // of the local variable of C++ that it is, or is part of
	array    span              // the outermost dynamic array that it is inside

	follow func() (value, bool) // of a fast array callback's parameter: finds the item
}

// part returns the place of a member or an element.
func (p place) part() place {
	p.whole = false
	return p
}

func zero(t *object.UProperty) value { return value{Value: reflect.New(t.Type).Elem(), t: t} }

func makeBool(b bool) value {
	v := zero(boolType)
	v.SetBool(b)
	return v
}

func makeString(s string) value {
	if len(s) > maxString {
		fail("a string may be %d KB long at most", maxString>>10)
	}
	v := zero(stringType)
	v.SetString(s)
	return v
}

// makeInt wraps n around if it does not fit.
func makeInt(t *object.UProperty, n int64) value {
	v := zero(t)
	if v.CanInt() {
		v.SetInt(n)
	} else {
		v.SetUint(uint64(n))
	}
	return v
}

func makeFloat(t *object.UProperty, x float64) value {
	if math.IsNaN(x) {
		x = math.NaN() // processors differ in which NaN they make, and its bits may be sent
	}
	v := zero(t)
	v.SetFloat(x)
	return v
}

// makeReference returns a reference of type t, which must accept o.
func makeReference(t *object.UProperty, o *object.UObject) value {
	v := zero(t)
	*mem.As[*object.UObject](mem.OfValue(v.Value)) = o
	return v
}

func makeObject(o *object.UObject) value { return makeReference(objectType, o) }

// kind is KindArray for a fixed array too, and 0 for what has no type.
func (v value) kind() object.Kind { return kindOf(v.t) }

func (v value) isInteger() bool { return v.kind() == object.KindInt || v.kind() == object.KindEnum }
func (v value) isNumber() bool  { return v.isInteger() || v.kind() == object.KindFloat }
func (v value) isText() bool    { return v.kind() == object.KindString || v.kind() == object.KindName }
func (v value) isList() bool    { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func (v value) int() int64 {
	if v.CanInt() {
		return v.Int()
	}
	return int64(v.Uint())
}

func (v value) float() float64 {
	if v.CanFloat() {
		return v.Float()
	}
	return float64(v.int())
}

// pointer returns what a reference holds, even if that has been destroyed.
func (v value) pointer() *object.UObject { return *mem.As[*object.UObject](mem.OfValue(v.Value)) }

// live returns what a reference points at, or nil if that has been destroyed.
func (v value) live() *object.UObject {
	if o := v.pointer(); o != nil && !o.IsPendingKill() {
		return o
	}
	return nil
}

// class returns the class that a reference points at, or nil if it is anything else.
func (v value) class() *object.UClass {
	if v.kind() != object.KindObject {
		return nil
	}
	return object.Cast[object.UClass](v.pointer())
}

// member returns a member of a struct.
func (v value) member(p *object.UProperty) value {
	m := value{Value: p.MemberOf(v.Value), t: p, place: v.part()}
	if p == v.t.Struct.FastArrayItems {
		m.fast = newFastArray(v)
	}
	return m
}

// element returns an element of an array. The index must be in range.
func (in *Interp) element(v value, i int) value {
	if v.t == nil {
		return in.fromGo(v.Index(i))
	}
	if v.Kind() == reflect.Slice && v.CanAddr() {
		v.array = v.span()
	}
	return value{Value: v.Index(i), t: elementOf(v.t), place: v.part()}
}

// copy returns a value that shares no memory with v, and whose objects are this machine's.
func (f *frame) copy(v value) value {
	f.in.needKnown(v)
	if v.t == nil {
		return f.in.fromGo(v.Value)
	}
	f.in.spend(checkSize(v) / bytesPerStep)
	out := value{Value: v.t.Copy(v.Value), t: v.t, constant: v.constant}
	if v.global {
		f.in.eachReference(out, func(ref value) { ref.Set(makeReference(ref.t, f.copyHere(ref.pointer())).Value) })
	}
	return out
}

// object returns what a reference holds on this machine.
func (f *frame) object(v value) *object.UObject {
	if v.global {
		return f.copyHere(v.pointer())
	}
	return v.pointer()
}

func (f *frame) copyHere(o *object.UObject) *object.UObject {
	if o == nil || worldOf(o) == nil || worldOf(o) == f.world {
		return o
	}
	return f.in.host.CopyOn(f.world, o)
}

func (in *Interp) eachReference(v value, visit func(value)) {
	switch {
	case !contains(v.t, object.KindObject):
	case v.kind() == object.KindObject:
		visit(v)
	case v.kind() == object.KindArray:
		for i := range v.Len() {
			in.eachReference(in.element(v, i), visit)
		}
	default:
		for _, p := range v.t.Struct.PropertyLink {
			in.eachReference(v.member(p), visit)
		}
	}
}

// checkSize returns how many bytes v takes, and fails if that is too many.
func checkSize(v value) int {
	size := int(v.t.Type.Size()) + heapSize(v.Value)
	if size > maxValueSize {
		failTooLarge()
	}
	return size
}

func failTooLarge() { fail("an array may take %d MB at most", maxValueSize>>20) }

// heapSize counts the bytes in the dynamic arrays inside v, and in the strings that are not their elements.
func heapSize(v reflect.Value) (size int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Struct:
		for i := range v.NumField() {
			size += heapSize(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		element := v.Type().Elem()
		if v.Kind() == reflect.Slice {
			size = v.Len() * int(element.Size())
		}
		for i := 0; !element.Comparable() && i < v.Len(); i++ { // only a slice inside makes it incomparable
			size += heapSize(v.Index(i))
		}
	}
	return size
}

// format writes a value as the prompt shows it. Its objects must be this machine's.
func (in *Interp) format(v value) string {
	switch {
	case v.t != nil:
		return v.t.Format(v.Value, in.nameOf)
	case isNil(v):
		return "nil"
	case v.isList():
		return fmt.Sprintf("[%d of %s]", v.Len(), goTypeName(v.Type().Elem()))
	}
	if text, ok := v.Interface().(fmt.Stringer); ok {
		return text.String()
	}
	return "(" + goTypeName(v.Type()) + ")" // its fields could print an address, which differs between runs
}

func (in *Interp) nameOf(o *object.UObject) string {
	if worldOf(o) == nil {
		return o.GetName()
	}
	return in.host.Name(o)
}

// show writes a value for a message.
func (f *frame) show(v value) string { return decl.Shorten(f.in.format(f.copy(v))) }

// plain is format without the quotes around text.
func (f *frame) plain(v value) string {
	if v.isText() {
		return v.String()
	}
	return f.in.format(f.copy(v))
}

// describe writes a value and its type for a message: `"ten" (string)`.
func (f *frame) describe(v value) string {
	switch {
	case v.t == nil || v.constant:
		return f.show(v)
	case v.kind() != object.KindObject:
		return fmt.Sprintf("%s (%s)", f.show(v), typeName(v.t))
	case f.object(v) == nil || f.object(v).IsPendingKill():
		return "nil"
	case v.class() != nil:
		return "the class " + f.show(v)
	}
	return fmt.Sprintf("%s (%s)", f.show(v), f.object(v).GetClass().GetName())
}

func isNil(v value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Map:
		return v.IsNil()
	}
	return false
}
