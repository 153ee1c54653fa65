package lang

import (
	"math"
	"reflect"

	"github.com/replbook/replbook/ue/object"
)

// convert returns a copy of v as type t. what names the destination, for an error.
func (f *frame) convert(v value, t *object.UProperty, what string) value {
	if f.isCpp() {
		return f.coerce(v, t)
	}
	out, ok := f.tryConvert(f.copy(v), t)
	if ok {
		return out
	}
	remedy := ""
	switch {
	case kindOf(t) == object.KindEnum:
		remedy = "; use one of " + enumValues(t)
	case kindOf(t) == object.KindInt && v.isInteger():
		remedy = ", which is out of its range"
	case kindOf(t) == object.KindInt && v.isNumber():
		remedy = "; " + typeName(t) + "(x) drops the fraction"
	case kindOf(t) == object.KindString:
		remedy = "; string(x) makes text of anything"
	}
	fail("%s is of type %s, and cannot take %s%s", what, typeName(t), f.describe(v), remedy)
	return value{}
}

// tryConvert makes the conversions that need no asking. Its result may share v's memory.
func (f *frame) tryConvert(v value, t *object.UProperty) (value, bool) {
	switch kind := kindOf(t); {
	case v.t == nil:
	case kind == object.KindInt || kind == object.KindEnum:
		return convertInteger(v, t)
	case kind == object.KindFloat && v.isNumber():
		return makeFloat(t, v.float()), true
	case kind == object.KindObject && v.kind() == kind:
		if o := v.pointer(); o == nil || t.Accepts(o) {
			return makeReference(t, o), true
		}
		return zero(t), v.live() == nil
	case kind == object.KindArray:
		return f.convertArray(v, t)
	case kind == object.KindBool && v.kind() == kind, zero(t).isText() && v.isText(),
		kind == object.KindStruct && (v.Type() == t.Type || isVector(v.t) && isVector(t)):
		out := zero(t)
		out.Set(v.Convert(t.Type))
		return out, true
	}
	return value{}, false
}

func convertInteger(v value, t *object.UProperty) (value, bool) {
	if v.constant && v.CanFloat() && v.Float() == math.Trunc(v.Float()) && math.Abs(v.Float()) < 1<<62 {
		v = makeInt(int64Type, int64(v.Float())) // as in Go, 1e3 is a whole number
	}
	if !v.isInteger() || differentEnums(v.t, t) {
		return value{}, false
	}
	return makeInt(t, v.int()), fits(v.int(), t) || v.Type() == t.Type && t.Enum == nil
}

func differentEnums(a, b *object.UProperty) bool {
	return a.Enum != nil && b.Enum != nil && a.Enum.Name != b.Enum.Name
}

func fits(n int64, t *object.UProperty) bool {
	switch {
	case t.Enum != nil:
		return n >= 0 && n < int64(len(t.Enum.Names))
	case reflect.Zero(t.Type).CanInt():
		return !t.Type.OverflowInt(n)
	}
	return n >= 0 && !t.Type.OverflowUint(uint64(n))
}

func (f *frame) convertArray(v value, t *object.UProperty) (value, bool) {
	out, fixed := zero(t), t.Type.Kind() == reflect.Array
	switch {
	case v.kind() == object.KindObject:
		return out, !fixed && v.pointer() == nil
	case v.kind() != object.KindArray || fixed && v.Len() != t.ArrayDim:
		return value{}, false
	case v.Type() == t.Type && typeName(v.t) == typeName(t):
		return value{Value: v.Value, t: t}, true
	case !fixed:
		out = f.makeArray(t, v.Len())
	}
	f.in.spend(v.Len())
	for i := range v.Len() {
		element, ok := f.tryConvert(f.in.element(v, i), elementOf(t))
		if !ok {
			return value{}, false
		}
		out.Index(i).Set(element.Value)
	}
	return out, true
}

func (f *frame) makeArray(t *object.UProperty, n int) value {
	size := int64(n) * int64(t.Type.Elem().Size())
	if size > maxValueSize {
		failTooLarge()
	}
	f.in.spend(int(size / bytesPerStep))
	out := zero(t)
	out.Set(reflect.MakeSlice(t.Type, n, n))
	return out
}

// cast is T(x), which also does what convert refuses because something would be lost.
func (f *frame) cast(v value, t *object.UProperty) value {
	v = f.copy(v)
	if out, ok := f.tryConvert(v, t); ok {
		return out
	}
	switch kind := kindOf(t); {
	case kind == object.KindObject && v.kind() == kind:
		return zero(t)
	case kind == object.KindString || kind == object.KindName:
		return f.convert(makeString(f.plain(v)), t, "the result")
	case kind == object.KindInt && v.isInteger():
		return makeInt(t, v.int())
	case kind == object.KindInt && v.isNumber():
		if math.Abs(v.float()) < 1<<62 && fits(int64(v.float()), t) {
			return makeInt(t, int64(v.float()))
		}
		fail("%s is out of the range of %s", f.show(v), typeName(t))
	case kind == object.KindInt && v.kind() == object.KindBool:
		if v.Bool() {
			return makeInt(t, 1)
		}
		return zero(t)
	}
	return f.convert(v, t, "the result")
}

// settle gives a value the type that a variable made from it has.
func (f *frame) settle(v value) value {
	v = f.copy(v)
	switch {
	case v.kind() == object.KindObject:
		return makeObject(v.pointer()) // members are found at run time, so one type serves all
	case !v.constant:
		return v
	case v.CanFloat():
		return makeFloat(floatType, v.Float())
	case fits(v.Int(), intType):
		return makeInt(intType, v.Int())
	}
	return makeInt(int64Type, v.Int())
}
