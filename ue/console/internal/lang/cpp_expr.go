package lang

import (
	"cmp"
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// An evaluated node stands for an argument that has been worked out already, in order to choose an overload.
type evaluated struct {
	ast.BadExpr
	value value
}

func evaluatedAs(e ast.Expr, v value) ast.Expr {
	return &evaluated{ast.BadExpr{From: e.Pos(), To: e.End()}, v}
}

func evaluatedAll(values []value) (args []ast.Expr) {
	for _, v := range values {
		args = append(args, &evaluated{value: v})
	}
	return args
}

// valueOf returns an evaluated argument. Braces are not evaluated until their type is known, and give no value.
func valueOf(arg ast.Expr) value {
	if e, ok := arg.(*evaluated); ok {
		return e.value
	}
	return value{}
}

// evalCpp never fails: what cannot be worked out is unknown.
func (f *frame) evalCpp(e ast.Expr, want *object.UProperty) value {
	return f.lenient(func() value {
		switch e := e.(type) {
		case *evaluated:
			return e.value
		case *ast.ParenExpr:
			return f.evalFor(e.X, want)
		case *ast.BasicLit:
			return cppLiteral(e)
		case *ast.Ident:
			return f.cppName(e.Name, want)
		case *ast.SelectorExpr:
			return f.cppSelector(e)
		case *ast.IndexExpr:
			return f.cppIndex(e)
		case *ast.StarExpr:
			v := f.dereferenced(f.eval(e.X))
			v.address = false
			return v
		case *ast.UnaryExpr:
			return f.cppUnary(e)
		case *ast.BinaryExpr:
			return f.cppBinary(e)
		case *ast.CallExpr:
			return f.callCpp(e, want)
		case *ast.CompositeLit:
			return f.cppBraces(e, want)
		case *ast.FuncLit:
			return f.closureOf(e)
		}
		return unknownBecause("`%s` is not modelled", f.code.Text(e))
	})
}

func cppLiteral(e *ast.BasicLit) value {
	if digits, single := strings.CutSuffix(e.Value, "f"); e.Kind == token.FLOAT && single {
		return makeFloat(floatType, must(strconv.ParseFloat(digits, 32)))
	}
	v := literal(e)
	if v.constant = false; v.CanInt() && fits(v.Int(), intType) {
		return makeInt(intType, v.Int())
	}
	return v
}

func (f *frame) cppBraces(e *ast.CompositeLit, want *object.UProperty) value {
	bare := &ast.CompositeLit{Lbrace: e.Lbrace, Elts: e.Elts, Rbrace: e.Rbrace}
	if e.Type == nil {
		return f.construct(want, bare)
	}
	return f.bound(e.Type, bare)
}

func (f *frame) cppIndex(e *ast.IndexExpr) value {
	list, index := f.eval(e.X), f.coerced(f.eval(e.Index), intType)
	u := cmp.Or(f.in.unknownIn(list), index.unknown)
	switch {
	case u != nil && list.isList(): // a write to the element is one to the array
		element := u.as(nil)
		element.place, element.array = list.place, list.span()
		return element
	case u != nil:
		return u.as(nil)
	case !list.isList():
		return unknownBecause("[] on %s is not modelled", f.code.Text(e.X))
	case index.Int() < 0 || int(index.Int()) >= list.Len():
		f.stop("index %d is out of range, for the length is %d, and Unreal would crash", index.Int(), list.Len())
	}
	return f.in.element(list, int(index.Int()))
}

func (f *frame) cppUnary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		if method, ok := f.methodPointer(e.X); ok {
			return method
		}
	}
	v := f.eval(e.X)
	switch e.Op {
	case token.AND:
		v.address = true
		return v
	case token.INC:
		return f.increment(v, 1)
	case token.DEC:
		return f.increment(v, -1)
	case token.NOT:
		holds, u := f.truth(v)
		if u != nil {
			return u.as(nil)
		}
		return makeBool(!holds)
	}
	return f.unary(e.Op, promoted(f.copy(v)))
}

func (f *frame) increment(v value, by int) value {
	if it := asIterator(v); it != nil {
		f.advance(it, by)
		return v
	}
	return f.write(v, f.operate(token.ADD, v, makeInt(intType, int64(by))))
}

func (f *frame) cppBinary(e *ast.BinaryExpr) value {
	switch e.Op {
	case token.LAND, token.LOR:
		return f.cppLogic(e)
	case token.COMMA:
		f.eval(e.X)
		return f.eval(e.Y)
	case token.ASSIGN:
		return f.cppAssign(e)
	}
	a := f.eval(e.X)
	if e.Op >= token.ADD_ASSIGN && e.Op <= token.SHR_ASSIGN {
		return f.write(a, f.operate(e.Op-token.ADD_ASSIGN+token.ADD, a, f.eval(e.Y)))
	}
	if e.Op == token.SHL && a.IsValid() && f.isArchive(a) {
		f.serialize("Serialize", evaluatedAs(e.Y, f.eval(e.Y)))
		return a
	}
	return f.operate(e.Op, a, f.evalFor(e.Y, a.t))
}

func (f *frame) cppAssign(e *ast.BinaryExpr) value {
	if local := findVariable(f.locals, decl.NameOf(e.X), exactly); local != nil && local.rebinds {
		v := f.bound(nil, e.Y)
		if local = findVariable(f.locals, local.name, exactly); local.born != f.in.cpp.doubt {
			v = f.in.cpp.doubted.as(nil)
		}
		local.value = v
		return v
	}
	if isBraces(e.Y) {
		target := f.eval(e.X)
		return f.write(target, f.evalFor(e.Y, target.t))
	}
	v := f.eval(e.Y) // C++ works out the right side first
	if member, ok := e.X.(*ast.SelectorExpr); ok {
		holder := f.eval(member.X)
		f.checkUnknownHolder(holder, member.Sel.Name, func(class *object.UClass) bool {
			p := class.FindProperty(member.Sel.Name)
			return p != nil && p.Replicated
		})
		return f.write(f.cppSelector(&ast.SelectorExpr{X: evaluatedAs(member.X, holder), Sel: member.Sel}), v)
	}
	return f.write(f.eval(e.X), v)
}

// checkUnknownHolder stops if a statement would change what replicates in an object, and it is not known in which.
func (f *frame) checkUnknownHolder(holder value, member string, matters func(*object.UClass) bool) {
	if u := f.in.unknownIn(holder); u != nil && kindOf(u.t) == object.KindObject {
		if class := f.in.classes.FindClass(u.t.PropertyClass); class != nil && matters(class) {
			f.stop("it is unknown whose %s is meant, since %s", member, u.why)
		}
	}
}

// cppLogic knows that x && false is false, whatever x is.
func (f *frame) cppLogic(e *ast.BinaryExpr) value {
	decisive := e.Op == token.LOR
	left, doubt := f.truth(f.eval(e.X))
	if doubt == nil && left == decisive {
		return makeBool(left)
	}
	var right bool
	var u *unknown
	way := func() flow { right, u = f.truth(f.eval(e.Y)); return finished }
	if doubt == nil {
		way()
	} else {
		f.doubting(doubt, way)
	}
	if u == nil && (right == decisive || doubt == nil) {
		return makeBool(right)
	}
	return cmp.Or(doubt, u).as(nil)
}

func (f *frame) conditional(e *ast.CallExpr, want *object.UProperty) value {
	holds, u := f.truth(f.eval(e.Args[0]))
	switch {
	case u != nil:
		f.doubting(u, func() flow { f.eval(e.Args[1]); f.eval(e.Args[2]); return finished })
		return u.as(want)
	case holds:
		return f.evalFor(e.Args[1], want)
	}
	return f.evalFor(e.Args[2], want)
}

// operate applies a binary operator that does not assign.
func (f *frame) operate(op token.Token, a, b value) value {
	return f.lenient(func() value {
		if (a.address || b.address) && a.unknown == nil && b.unknown == nil && (op == token.EQL || op == token.NEQ) {
			same := a.address && b.address && a.UnsafeAddr() == b.UnsafeAddr()
			return makeBool(same == (op == token.EQL))
		}
		f.in.needKnown(a)
		f.in.needKnown(b)
		if result, ok := f.overloadedOperator(op, a, b); ok {
			return result
		}
		if f.in.isOpaque(a.t) {
			return unknownBecause("%s is not modelled", typeName(a.t))
		}
		a, b = promoted(f.copy(a)), promoted(f.copy(b))
		switch {
		case a.isInteger() && b.isInteger() && b.int() == 0 && (op == token.QUO || op == token.REM):
			f.stop("it divides by zero, and Unreal would crash")
		case a.isInteger() && b.CanUint() && a.Type().Size() == b.Type().Size() && op != token.SHL && op != token.SHR:
			a = makeInt(b.t, a.int())
		case a.isText() && b.isText() && isComparison(op): // FString ignores case
			a, b = makeString(strings.ToLower(a.String())), makeString(strings.ToLower(b.String()))
		}
		return f.binary(op, a, b)
	})
}

func (f *frame) overloadedOperator(op token.Token, a, b value) (value, bool) {
	if a.kind() != object.KindStruct {
		return value{}, false
	}
	c := &cppCall{name: "operator" + op.String(), args: evaluatedAll([]value{b}), isEvaluated: true}
	if r, found := findRoutine(f.in.scopesOf(a), c.name, f.fitness(c)); found && r.Code != nil &&
		len(r.Code.Body.List) > 0 {
		return f.callRoutine(r, a, c), true
	}
	if op == token.NEQ {
		if same, ok := f.overloadedOperator(token.EQL, a, b); ok {
			return f.operate(token.EQL, same, makeBool(false)), true
		}
	}
	return value{}, false
}
