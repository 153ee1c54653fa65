package lang

import (
	"go/ast"
	"go/token"
	"reflect"
	"strconv"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

func (f *frame) eval(e ast.Expr) value { return f.evalFor(e, nil) }

// evalFor evaluates e on its way to something of type want, which may be nil. That settles what a name
// or bare braces mean; converting the result is left to the caller.
func (f *frame) evalFor(e ast.Expr, want *object.UProperty) value {
	f.in.spend(1)
	if f.isCpp() {
		return f.evalCpp(e, want)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.evalFor(e.X, want)
	case *ast.BasicLit:
		return literal(e)
	case *ast.Ident:
		return f.evalName(e.Name, want)
	case *ast.CompositeLit:
		return f.composite(e, want)
	case *ast.SelectorExpr:
		return f.in.asItems(f.evalSelector(e), want)
	case *ast.IndexExpr:
		return f.evalIndex(e)
	case *ast.SliceExpr:
		return f.evalSlice(e)
	case *ast.UnaryExpr:
		return f.unary(e.Op, f.copy(f.eval(e.X)))
	case *ast.BinaryExpr:
		return f.evalBinary(e)
	case *ast.CallExpr:
		v := f.call(e)
		if !v.IsValid() {
			fail("%s has no result to use", f.code.Text(e))
		}
		return v
	}
	fail("%s is not a value", f.code.Text(e))
	return value{}
}

// evalAs evaluates e and converts it to t. what names the destination, for an error.
func (f *frame) evalAs(e ast.Expr, t *object.UProperty, what string) value {
	return f.convert(f.evalFor(e, t), t, what)
}

func literal(e *ast.BasicLit) (v value) {
	switch e.Kind {
	case token.STRING:
		return makeString(must(strconv.Unquote(e.Value)))
	case token.INT:
		if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
			v = makeInt(int64Type, n)
		}
	case token.FLOAT:
		if x, err := strconv.ParseFloat(e.Value, 64); err == nil {
			v = makeFloat(doubleType, x)
		}
	case token.CHAR:
		r, _, _, _ := strconv.UnquoteChar(e.Value[1:], '\'') // the scanner has checked it
		v = makeInt(int64Type, int64(r))
	}
	if !v.IsValid() {
		fail("the number %s is out of range", decl.Shorten(e.Value))
	}
	v.constant = true
	return v
}

func (f *frame) evalBinary(e *ast.BinaryExpr) value {
	switch e.Op {
	case token.LAND:
		return makeBool(f.condition(e.X) && f.condition(e.Y))
	case token.LOR:
		return makeBool(f.condition(e.X) || f.condition(e.Y))
	}
	a, b := f.operands(e)
	return f.binary(e.Op, a, b)
}

func (f *frame) operands(e *ast.BinaryExpr) (a, b value) {
	a = f.copy(f.eval(e.X))
	want := a.t
	if a.class() != nil {
		want = classType
	}
	return a, f.copy(f.evalFor(e.Y, want))
}

func (f *frame) condition(e ast.Expr) bool {
	v := f.eval(e)
	if f.in.needKnown(v); f.isCpp() {
		v = f.coerce(v, boolType)
	}
	if v.kind() == object.KindObject {
		fail("%s is a reference, and not true or false; write %[1]s != nil", f.code.Text(e))
	} else if v.kind() != object.KindBool {
		fail("%s is %s, and not true or false; compare it with something", f.code.Text(e), f.describe(v))
	}
	return v.Bool()
}

func (f *frame) integer(e ast.Expr, what string) int {
	return int(f.evalAs(e, intType, what).Int())
}

func (f *frame) evalList(e ast.Expr) (list value, isText bool) {
	list = f.eval(e)
	if !list.isList() && !list.isText() {
		fail("%s is %s, and not an array", f.code.Text(e), f.describe(list))
	}
	return list, list.isText()
}

func (f *frame) evalIndex(e *ast.IndexExpr) value {
	list, isText := f.evalList(e.X)
	i := f.integer(e.Index, "an index")
	if i < 0 || i >= list.Len() {
		fail("index %d is out of range: the length of %s is %d", i, f.code.Text(e.X), list.Len())
	}
	if isText {
		return makeInt(byteType, int64(list.String()[i]))
	}
	return f.in.element(list, i)
}

func (f *frame) evalSlice(e *ast.SliceExpr) value {
	list, isText := f.evalList(e.X)
	var low, high int
	if e.Low != nil {
		low = f.integer(e.Low, "an index")
	}
	if e.High != nil {
		high = f.integer(e.High, "an index")
	} else {
		high = list.Len()
	}
	switch {
	case e.Slice3:
		fail("an array has no capacity to set here; leave out the third index")
	case low < 0 || low > high || high > list.Len():
		fail("[%d:%d] is out of range: the length of %s is %d", low, high, f.code.Text(e.X), list.Len())
	case isText:
		return makeString(list.String()[low:high])
	case list.t == nil:
		return f.in.fromGo(list.Slice(low, high))
	}
	part := zero(must(object.ArrayOf(elementOf(list.t))))
	part.Set(list.Slice(low, high))
	part.global = list.global
	return part
}

func (f *frame) composite(e *ast.CompositeLit, want *object.UProperty) value {
	t := want
	if name, ok := e.Type.(*ast.Ident); e.Type != nil && (!ok || name.Name != inferredType) {
		t = f.in.resolveType(e.Type)
	}
	switch kindOf(t) {
	case object.KindStruct:
		return f.structLiteral(e, t)
	case object.KindArray:
		return f.arrayLiteral(e, t)
	case object.KindObject:
		fail("%s is a class; make one with SpawnActor(%[1]s) or NewObject(%[1]s)", typeName(t))
	case 0:
		fail("put the type before the braces, as in FVector{1, 2, 3}")
	}
	fail("braces make a struct or an array, and %s is neither", typeName(t))
	return value{}
}

func (f *frame) structLiteral(e *ast.CompositeLit, t *object.UProperty) value {
	f.in.spend(int(t.Type.Size()) / bytesPerStep)
	out, members := fresh(t), t.Struct.PropertyLink
	for i, element := range e.Elts {
		var member value
		var name string
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			name, element = f.code.Text(pair.Key), pair.Value
			member = f.structMember(out, name)
		} else if len(e.Elts) == len(members) {
			name, member = members[i].Name, out.member(members[i])
		} else {
			fail("%s has %d members; give them all, or name those that you give, as in %[1]s{%[3]s: …}",
				typeName(t), len(members), append(propertyNames(members), "Name")[0])
		}
		member.Set(f.evalAs(element, member.t, typeName(t)+"."+name).Value)
	}
	return out
}

func (f *frame) arrayLiteral(e *ast.CompositeLit, t *object.UProperty) value {
	out := fresh(t)
	if t.Type.Kind() == reflect.Slice {
		out = f.makeArray(t, len(e.Elts))
	} else if f.in.spend(int(t.Type.Size()) / bytesPerStep); len(e.Elts) > t.ArrayDim {
		fail("%s has no room for %d elements", typeName(t), len(e.Elts))
	}
	for i, element := range e.Elts {
		out.Index(i).Set(f.evalAs(element, elementOf(t), "an element").Value)
	}
	return out
}
