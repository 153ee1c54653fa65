package lang

import (
	"go/ast"
	"go/token"
	"reflect"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

func (f *frame) execAssign(s *ast.AssignStmt) {
	if len(s.Lhs) != len(s.Rhs) || len(s.Lhs) > 1 && s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		fail("%s needs one value on its right for each name on its left", s.Tok)
	}
	switch s.Tok {
	case token.DEFINE:
		values := make([]value, len(s.Rhs))
		for i, e := range s.Rhs {
			values[i] = f.copy(f.eval(e))
		}
		for i, e := range s.Lhs {
			f.bind(s.Tok, e, values[i])
		}
	case token.ASSIGN:
		if !f.appendInPlace(s) {
			f.assignAll(s.Lhs, s.Rhs)
		}
	default: // token lists += and its fellows in the order of + and its own
		target := f.target(s.Lhs[0])
		f.update(target, s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, f.copy(f.eval(s.Rhs[0])))
	}
}

func (f *frame) execIncDec(s *ast.IncDecStmt) {
	op := token.ADD
	if s.Tok == token.DEC {
		op = token.SUB
	}
	f.update(f.target(s.X), s.X, op, literal(&ast.BasicLit{Kind: token.INT, Value: "1"}))
}

func (f *frame) update(target value, e ast.Expr, op token.Token, operand value) {
	f.store(target, f.convert(f.binary(op, f.copy(target), operand), target.t, f.code.Text(e)))
}

// assignAll works out every value before it stores any, so that a, b = b, a swaps.
func (f *frame) assignAll(lhs, rhs []ast.Expr) {
	var targets, values []value
	for i, e := range lhs {
		if isBlank(e) {
			f.eval(rhs[i])
			continue
		}
		target := f.target(e)
		target.whole = target.whole && !f.isRemoval(e, rhs[i])
		targets, values = append(targets, target), append(values, f.evalAs(rhs[i], target.t, f.code.Text(e)))
	}
	for _, target := range targets {
		defer f.guardIdentities(target)()
	}
	for i, target := range targets {
		f.store(target, values[i])
	}
}

func isBlank(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "_"
}

// bind gives v to a new variable if tok is :=, and otherwise to whatever e is.
func (f *frame) bind(tok token.Token, e ast.Expr, v value) {
	name, isName := e.(*ast.Ident)
	switch {
	case isBlank(e):
	case tok != token.DEFINE:
		target := f.target(e)
		defer f.guardIdentities(target)()
		f.store(target, f.convert(v, target.t, f.code.Text(e)))
	case isName:
		f.declare(name.Name, f.settle(v))
	default:
		fail(":= makes a new variable; to change %s, write =", f.code.Text(e))
	}
}

func (f *frame) execVar(d *ast.GenDecl) {
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) != len(spec.Names) && (len(spec.Values) > 0 || spec.Type == nil) {
			fail("var needs a type, or one value for each name")
		}
		for i, name := range spec.Names {
			switch {
			case spec.Type == nil:
				f.declare(name.Name, f.settle(f.eval(spec.Values[i])))
			case len(spec.Values) == 0:
				f.declare(name.Name, f.copy(fresh(f.in.resolveType(spec.Type))))
			default:
				f.declare(name.Name, f.evalAs(spec.Values[i], f.in.resolveType(spec.Type), name.Name))
			}
		}
	}
}

// target evaluates the left of an assignment.
func (f *frame) target(e ast.Expr) value {
	text := f.code.Text(e)
	if name, ok := e.(*ast.Ident); ok && !isReserved(name.Name) {
		if _, found := f.lookUp(name.Name); !found {
			fail("nothing is named %s%s", text, f.hintOr(text, "; to make a variable, write := in place of ="))
		}
	}
	v := f.eval(e)
	if !v.settable || v.t == nil {
		fail("%s can be read, but not assigned to", text)
	}
	return v
}

// store writes v, which is of target's type and shares no memory with anything.
func (f *frame) store(target, v value) {
	if target.owner != nil || target.global {
		f.change()
	}
	if target.follow != nil && target.fast != nil && target.fast.isItem(target) {
		*itemIdentity(v) = *itemIdentity(target) // it is still the item that the callback is about
	}
	f.archive.noteStore(target, trace.MemberRead{})
	write := func() {
		f.set(target, v)
		if target.owner != nil {
			f.in.host.Wrote(target.owner, target.property, f.body != nil)
		}
	}
	if f.isNode(target) {
		f.runNode(target, write)
	} else {
		write()
	}
}

// set overwrites target, and accounts for the memory that a live object gains by it.
func (f *frame) set(target, v value) {
	gained := heapSize(v.Value) - heapSize(target.Value)
	target.Set(v.Value)
	f.in.learn(target)
	f.claim(target, gained)
}

func (f *frame) claim(target value, gained int) {
	if gained <= 0 || target.owner == nil || !isGameObject(target.owner) {
		return
	}
	if err := f.in.host.Claim(gained); err != nil {
		f.in.halted = true
		fail("%v", err)
	}
}

// appendInPlace runs `a = append(a, x)` without copying a, so that a loop of them takes linear time.
// It reports whether s has that form.
func (f *frame) appendInPlace(s *ast.AssignStmt) bool {
	call, ok := s.Rhs[0].(*ast.CallExpr)
	if !ok || len(s.Lhs) != 1 || len(call.Args) < 2 || f.code.Text(call.Fun) != "append" ||
		!samePath(s.Lhs[0], call.Args[0]) {
		return false
	}
	target := f.target(s.Lhs[0])
	if target.Kind() != reflect.Slice || target.global && contains(target.t, object.KindObject) {
		return false
	}
	extra := f.appended(target.t, call)
	if target.fast != nil && target.fast.isItems(target) {
		for i := range extra.Len() {
			forgetIdentity(f.in.element(extra, i))
		}
	}
	if !target.Type().Elem().Comparable() {
		f.in.spend(target.Len() / 8) // checkSize must go through them
	}
	if checkSize(target)+checkSize(extra) > maxValueSize {
		failTooLarge()
	}
	target.place = target.part() // to a Blueprint, this is the node Add
	f.store(target, value{Value: reflect.AppendSlice(target.Value, extra.Value)})
	return true
}

// samePath reports whether a and b are the same names joined by dots.
func samePath(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && a.Name == b.Name
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && samePath(a.X, b.X)
	}
	return false
}
