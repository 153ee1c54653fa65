package lang

import (
	"cmp"
	"go/token"
	"math"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
)

func isComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

// binary applies any operator but && and ||, to copies.
func (f *frame) binary(op token.Token, a, b value) value {
	var out value
	switch {
	case op == token.EQL || op == token.NEQ:
		return makeBool(f.equal(a, b) == (op == token.EQL))
	case a.isNumber() && b.isNumber() && isComparison(op):
		order, ok := f.compareNumbers(a, b)
		out = makeBool(ok && holds(op, order))
	case a.isNumber() && b.isNumber():
		out = arithmetic(op, a, b)
	case a.isText() && b.isText() && isComparison(op):
		out = makeBool(holds(op, strings.Compare(a.String(), b.String())))
	case a.isText() && b.isText() && op == token.ADD:
		f.in.spend((a.Len() + b.Len()) / bytesPerStep)
		out = makeString(a.String() + b.String())
	case isVector(a.t) || isVector(b.t):
		out = vectorArithmetic(op, a, b)
	}
	if !out.IsValid() {
		remedy := ""
		if op == token.ADD && a.isText() != b.isText() {
			remedy = "; string(x) makes text of anything"
		}
		fail("%s does not apply to %s and %s%s", op, f.describe(a), f.describe(b), remedy)
	}
	return out
}

func holds(op token.Token, order int) bool {
	switch op {
	case token.LSS:
		return order < 0
	case token.LEQ:
		return order <= 0
	case token.GTR:
		return order > 0
	}
	return order >= 0
}

// compareNumbers orders two numbers, unless one is NaN.
func (f *frame) compareNumbers(a, b value) (order int, ok bool) {
	if differentEnums(a.t, b.t) {
		fail("%s and %s are of different enums, and cannot be compared", f.describe(a), f.describe(b))
	}
	t := resultType(a, b)
	if t.Kind == object.KindInt {
		return cmp.Compare(a.int(), b.int()), true
	}
	// Both are rounded alike, so that a float which was set to 0.1 equals 0.1.
	x, y := makeFloat(t, a.float()).Float(), makeFloat(t, b.float()).Float()
	return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y)
}

func (f *frame) equal(a, b value) bool {
	f.in.spend(1)
	switch {
	case a.isNumber() && b.isNumber():
		order, ok := f.compareNumbers(a, b)
		return ok && order == 0
	case a.isText() && b.isText():
		f.in.spend(a.Len() / bytesPerStep)
		isName := a.kind() == object.KindName || b.kind() == object.KindName
		return a.String() == b.String() || isName && strings.EqualFold(a.String(), b.String())
	case a.kind() == object.KindBool && b.kind() == object.KindBool:
		return a.Bool() == b.Bool()
	case a.kind() == object.KindObject && b.kind() == object.KindObject:
		return a.live() == b.live()
	case a.isList() && b.isList():
		return f.equalElements(a, b)
	case a.kind() == object.KindStruct && b.kind() == object.KindStruct &&
		(a.Type() == b.Type() || isVector(a.t) && isVector(b.t)):
		return f.equalMembers(a, b)
	case a.Kind() == reflect.Slice && isNil(b):
		return a.Len() == 0
	case b.Kind() == reflect.Slice && isNil(a):
		return b.Len() == 0
	case a.Kind() == reflect.Pointer && b.Kind() == reflect.Pointer:
		return a.Pointer() == b.Pointer()
	}
	fail("%s and %s are of different types, and cannot be compared", f.describe(a), f.describe(b))
	return false
}

func (f *frame) equalElements(a, b value) bool {
	same := a.Len() == b.Len()
	for i := 0; same && i < a.Len(); i++ {
		same = f.equal(f.in.element(a, i), f.in.element(b, i))
	}
	return same
}

// equalMembers leaves out an item's identity in a fast array, which is not a member.
func (f *frame) equalMembers(a, b value) bool {
	for _, p := range a.t.Struct.PropertyLink {
		if !f.equal(a.member(p), b.member(p)) {
			return false
		}
	}
	return true
}

// resultType is the type that two numbers are worked in: the wider, with a literal taking the other's.
func resultType(a, b value) *object.UProperty {
	if a.constant || !b.constant && !a.CanFloat() && (b.CanFloat() || b.Type().Size() > a.Type().Size()) {
		a, b = b, a
	}
	switch {
	case a.CanFloat() || b.CanFloat():
		if a.constant || a.Kind() == reflect.Float64 || !b.constant && b.Kind() == reflect.Float64 {
			return doubleType
		}
		return floatType
	case a.kind() == object.KindEnum:
		return resultType(makeInt(intType, 0), b)
	case b.constant && !fits(b.int(), a.t):
		return int64Type
	}
	return a.t
}

// arithmetic returns no value if op does not apply. Each result is rounded and stored before the next
// operator sees it, so no processor can fuse a product with a sum.
func arithmetic(op token.Token, a, b value) (out value) {
	if t := resultType(a, b); t.Kind == object.KindInt {
		out = makeInt(t, integerArithmetic(op, a.int(), b.int()))
	} else if x, ok := floatArithmetic(op, makeFloat(t, a.float()).Float(), makeFloat(t, b.float()).Float()); ok {
		out = makeFloat(t, x)
	}
	out.constant = a.constant && b.constant
	return out
}

func floatArithmetic(op token.Token, x, y float64) (float64, bool) {
	switch op {
	case token.ADD:
		return x + y, true
	case token.SUB:
		return x - y, true
	case token.MUL:
		return x * y, true
	case token.QUO:
		return x / y, true
	}
	return 0, false
}

func integerArithmetic(op token.Token, x, y int64) int64 {
	if y == 0 && (op == token.QUO || op == token.REM) {
		fail("division by zero")
	} else if y < 0 && (op == token.SHL || op == token.SHR) {
		fail("a shift cannot be negative")
	}
	switch op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	case token.QUO:
		return x / y
	case token.REM:
		return x % y
	case token.AND:
		return x & y
	case token.OR:
		return x | y
	case token.XOR:
		return x ^ y
	case token.AND_NOT:
		return x &^ y
	case token.SHL:
		return x << y
	}
	return x >> y
}

// vectorArithmetic is what C++ overloads: a sum or a difference of vectors, or one times or over a number.
func vectorArithmetic(op token.Token, a, b value) value {
	if op == token.MUL && a.isNumber() {
		a, b = b, a
	}
	sum := (op == token.ADD || op == token.SUB) && isVector(b.t)
	scaled := (op == token.MUL || op == token.QUO) && b.isNumber()
	if !isVector(a.t) || !sum && !scaled {
		return value{}
	}
	out := zero(vectorType)
	for i := range reflect.TypeFor[core.FVector]().NumField() {
		operand := b
		if sum {
			operand = makeFloat(floatType, b.Field(i).Float())
		}
		out.Field(i).SetFloat(arithmetic(op, makeFloat(floatType, a.Field(i).Float()), operand).Float())
	}
	return out
}

func (f *frame) unary(op token.Token, v value) value {
	minusOne := makeInt(int64Type, -1)
	minusOne.constant = true
	switch {
	case op == token.NOT && v.kind() == object.KindBool:
		return makeBool(!v.Bool())
	case op == token.NOT && v.kind() == object.KindObject:
		fail("! does not apply to a reference; write == nil")
	case op == token.ADD && v.isNumber():
		return v
	case op == token.SUB && (v.isNumber() || isVector(v.t)):
		return f.binary(token.MUL, v, minusOne)
	case op == token.XOR && v.kind() == object.KindInt:
		out := makeInt(v.t, ^v.int())
		out.constant = v.constant
		return out
	}
	fail("%s does not apply to %s", op, f.describe(v))
	return value{}
}
