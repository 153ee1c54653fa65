package lang

import (
	"math"
	"reflect"

	"github.com/replbook/replbook/ue/object"
)

// truth is what a value means as a condition.
func (f *frame) truth(v value) (holds bool, u *unknown) {
	if v.address && v.unknown == nil {
		return true, nil
	} else if u = f.in.unknownIn(v); u != nil {
		return false, u
	}
	switch {
	case v.kind() == object.KindBool:
		return v.Bool(), nil
	case v.isNumber():
		return v.float() != 0, nil
	case v.kind() == object.KindObject:
		return v.live() != nil, nil
	case asIterator(v) != nil:
		return asIterator(v).at < asIterator(v).list.Len(), nil
	case v.Kind() == reflect.Pointer:
		return !v.IsNil(), nil
	}
	return false, &unknown{why: "it is not modelled whether that value is true"}
}

// promoted is a small integer as C++ does arithmetic on it.
func promoted(v value) value {
	switch {
	case v.kind() == object.KindBool && v.Bool():
		return makeInt(intType, 1)
	case v.kind() == object.KindBool:
		return makeInt(intType, 0)
	case v.isInteger() && v.Type().Size() < intType.Type.Size():
		return makeInt(intType, v.int())
	}
	return v
}

// coerced returns a copy of v as type t, by C++'s rules, or an unknown value.
func (f *frame) coerced(v value, t *object.UProperty) value {
	out := f.lenient(func() value { return f.coerce(v, t) })
	if out.unknown != nil {
		return out.unknown.as(t)
	}
	return out
}

func (f *frame) coerce(v value, t *object.UProperty) value {
	kind := kindOf(t)
	if kind == object.KindBool {
		holds, u := f.truth(v)
		if u != nil {
			f.in.needKnown(u.as(nil))
		}
		return makeBool(holds)
	}
	if f.in.needKnown(v); !v.IsValid() {
		fail("that function gives no result here")
	}
	v = f.copy(v)
	if v.kind() == object.KindBool {
		v = promoted(v)
	}
	switch {
	case (kind == object.KindInt || kind == object.KindEnum) && v.isInteger():
		return makeInt(t, v.int())
	case (kind == object.KindInt || kind == object.KindEnum) && v.isNumber() && math.Abs(v.float()) < 1<<62:
		return makeInt(t, int64(v.float()))
	case kind == object.KindStruct && v.kind() == kind && !f.suits(v, t) && f.in.descends(v.t, t):
		out := zero(t)
		for i, p := range t.Struct.PropertyLink {
			out.member(p).Set(v.member(v.t.Struct.PropertyLink[i]).Value)
		}
		return out
	}
	out, ok := f.tryConvert(v, t)
	if !ok {
		fail("making a %s of %s is not modelled", typeName(t), f.describe(v))
	}
	return out
}

// descends reports whether one struct of C++ is a child of another.
func (in *Interp) descends(child, parent *object.UProperty) bool {
	for _, s := range in.cpp.ofStruct[child.Struct].withParents() {
		if s.t.Struct == parent.Struct {
			return true
		}
	}
	return false
}

// suits reports whether v is of type t, or as good as.
func (f *frame) suits(v value, t *object.UProperty) bool {
	return v.t != nil && (sameType(v.t, t) || isVector(v.t) && isVector(t))
}
