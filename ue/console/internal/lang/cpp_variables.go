package lang

import (
	"go/ast"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

func (f *frame) declareCpp(spec *ast.ValueSpec, constant bool) {
	var initial ast.Expr
	if len(spec.Values) > 0 {
		initial = spec.Values[0]
	}
	name := spec.Names[0].Name
	var v value
	if _, isStatic := spec.Type.(*ast.BadExpr); isStatic {
		v = unknownBecause("%s is static, and such variables are not modelled", name)
	} else {
		v = f.bound(spec.Type, initial)
	}
	if u := f.in.unknownIn(v); u != nil && initial != nil {
		f.skip(u)
	}
	f.addLocal(name, spec.Type, v, constant)
}

func (f *frame) addLocal(name string, t ast.Expr, v value, constant bool) {
	_, isReference := t.(*ast.UnaryExpr)
	rebinds := !isReference && (v.address || v.t == nil || isPointer(t) && f.in.cppType(t) == nil)
	f.locals = append(f.locals,
		variable{name: name, value: v, isConst: constant, rebinds: rebinds, born: f.in.cpp.doubt})
}

func isPointer(t ast.Expr) bool {
	_, is := t.(*ast.StarExpr)
	return is
}

// referent returns the T of T&.
func referent(t ast.Expr) ast.Expr {
	if reference, ok := t.(*ast.UnaryExpr); ok {
		return reference.X
	}
	return t
}

func newVariable(t *object.UProperty, doubt *stop) value {
	v := zero(t)
	v.place = place{settable: true, cell: &cell{born: doubt}}
	return v
}

// bound returns what a variable, a parameter or a result of some type is, given its initializer, which may be nil.
// A reference or a pointer is the very place that it was given.
func (f *frame) bound(written, initial ast.Expr) value {
	t := f.in.cppType(written)
	_, isReference := written.(*ast.UnaryExpr)
	if braces, ok := initial.(*ast.CompositeLit); ok && braces.Type == nil && len(braces.Elts) == 1 {
		if isDeduced(written) || isReference && t == nil {
			initial = braces.Elts[0]
		}
	}
	if instance, ok := written.(*ast.IndexListExpr); ok && decl.NameOf(written) == "TActorIterator" {
		return f.lenient(func() value { return f.iterate(f.actorsOf(instance.Indices[0])) })
	}
	if t == nil && (initial == nil || isBraces(initial)) {
		f.lenient(func() value { return f.construct(nil, initial) })
		return unknownBecause("%s is not modelled", decl.TypeText(referent(written)))
	}
	if initial != nil && !isBraces(initial) {
		v := f.evalFor(initial, t)
		switch {
		case isReference && (t == nil || sameType(t, v.t)), t == nil && (v.t == nil || v.address):
			return v
		case t == nil && v.kind() == object.KindObject:
			t = objectType
		case t == nil:
			t = v.t
		}
		initial = evaluatedAs(initial, v)
	}
	f.in.spend(int(t.Type.Size()) / bytesPerStep)
	v := newVariable(t, f.in.cpp.doubt)
	f.initialize(v, initial)
	return v
}

// isDeduced reports whether a type is auto, or a pointer, for which {x} means x.
func isDeduced(t ast.Expr) bool {
	return t == nil || isPointer(t) || decl.NameOf(referent(t)) == "auto"
}

func isBraces(e ast.Expr) bool {
	braces, ok := e.(*ast.CompositeLit)
	return ok && braces.Type == nil
}

// initialize gives a new variable or member its first value. initial may be nil.
func (f *frame) initialize(v value, initial ast.Expr) {
	braces, _ := initial.(*ast.CompositeLit)
	switch {
	case initial != nil && !isBraces(initial):
		f.write(v, f.evalFor(initial, v.t))
	case v.kind() == object.KindStruct && braces != nil:
		f.initializeStruct(v, &cppCall{args: braces.Elts})
	case v.kind() == object.KindStruct:
		f.initializeStruct(v, &cppCall{})
	case v.kind() == object.KindArray:
		f.initializeArray(v, braces)
	case braces != nil && len(braces.Elts) == 1:
		f.initialize(v, braces.Elts[0])
	case braces != nil && len(braces.Elts) > 1:
		f.write(v, unknownBecause("that way to make a %s is not modelled", typeName(v.t)))
	}
}

func (f *frame) initializeArray(v value, braces *ast.CompositeLit) {
	var elements []ast.Expr
	if braces != nil {
		elements = f.arguments(&cppCall{args: braces.Elts})
	}
	if len(elements) == 1 && valueOf(elements[0]).kind() == object.KindArray {
		f.write(v, valueOf(elements[0]))
		return
	}
	if v.t.Array != nil && v.t.ArrayDim == 1 && len(elements) > 0 {
		f.write(v, f.makeArray(v.t, len(elements)))
	}
	elements = append(elements, make([]ast.Expr, max(v.Len()-len(elements), 0))...)
	for i := range v.Len() {
		f.in.spend(1)
		f.initialize(f.in.element(v, i), elements[i])
	}
}

func (f *frame) initializeStruct(v value, c *cppCall) {
	args := f.arguments(c)
	if len(args) == 1 && f.suits(valueOf(args[0]), v.t) && valueOf(args[0]).unknown == nil {
		f.write(v, valueOf(args[0]))
		return
	}
	scopes := f.in.scopesOf(v)
	for _, s := range slices.Backward(scopes) {
		inner := f.callee(routine{s, nil}, v, f.code)
		inner.initializeMembers(s)
		constructorCall := &cppCall{isEvaluated: true}
		if s == scopes[0] {
			constructorCall = c
		}
		r, found := findRoutine([]*scope{s}, s.Cpp.Name, f.fitness(constructorCall))
		if found && r.Code != nil {
			f.callRoutine(r, v, constructorCall)
		}
		if found && constructorCall == c {
			return
		}
	}
	members := v.t.Struct.PropertyLink
	for i, arg := range args {
		switch pair, named := arg.(*ast.KeyValueExpr); {
		case named:
			f.write(f.cppMember(v, decl.NameOf(pair.Key), nil), f.eval(pair.Value))
		case len(args) <= len(members) && !f.in.isOpaque(v.t):
			f.initialize(v.member(members[i]), arg)
		default:
			f.write(v, unknownBecause("that way to make a %s is not modelled", typeName(v.t)))
		}
	}
}

// construct makes a temporary. If its type is not known, the values in its braces are still worked out.
func (f *frame) construct(t *object.UProperty, initial ast.Expr) value {
	if t == nil {
		if braces, ok := initial.(*ast.CompositeLit); ok {
			f.arguments(&cppCall{args: braces.Elts})
		}
		return unknownBecause("the type of what the braces make is not modelled")
	}
	f.in.spend(int(t.Type.Size()) / bytesPerStep)
	v := newVariable(t, f.in.cpp.doubt)
	f.initialize(v, initial)
	return v
}
