package lang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

func (f *frame) isCpp() bool { return f.code != nil && f.code.Cpp }

func hasGosRules(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.BlockStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// execCpp runs the statements whose rules are not Go's.
func (f *frame) execCpp(s ast.Stmt) flow {
	switch s := s.(type) {
	case *ast.ExprStmt:
		f.statement = s.X
		if v := f.eval(s.X); v.unknown != nil {
			f.skip(v.unknown)
		}
	case *ast.DeclStmt:
		d := s.Decl.(*ast.GenDecl)
		for _, spec := range d.Specs {
			f.declareCpp(spec.(*ast.ValueSpec), d.Tok == token.CONST)
		}
	case *ast.IfStmt:
		return f.block(func() flow { return f.execCppIf(s) })
	case *ast.SwitchStmt:
		return f.block(func() flow { return f.execCppSwitch(s) })
	case *ast.ForStmt:
		return f.block(func() flow { return f.execCppLoop(s, true) })
	case *ast.LabeledStmt:
		return f.block(func() flow { return f.execCppLoop(s.Stmt.(*ast.ForStmt), false) })
	case *ast.RangeStmt:
		return f.execCppRange(s)
	case *ast.ReturnStmt:
		if len(s.Results) > 0 {
			f.result = f.bound(f.routine.result(), s.Results[0])
		}
		return returned
	case *ast.BadStmt:
		f.stop("this is C++ that cannot be read here")
	}
	return finished
}

func (f *frame) declareCpp(spec *ast.ValueSpec, constant bool) {
	var initial ast.Expr
	if len(spec.Values) > 0 {
		initial = spec.Values[0]
	}
	name, v := spec.Names[0].Name, value{}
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
	f.locals = append(f.locals, variable{name: name, value: v, isConst: constant, rebinds: rebinds, born: f.in.cpp.doubt})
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

func (f *frame) execCppIf(s *ast.IfStmt) flow {
	f.exec(s.Init)
	f.pos = s.Pos()
	holds, u := f.truth(f.eval(s.Cond))
	switch {
	case u != nil:
		f.doubtStatement(u, func() flow { return f.exec(s.Body) }, func() flow { return f.exec(s.Else) })
		return finished
	case holds:
		return f.exec(s.Body)
	}
	return f.exec(s.Else)
}

// doubtStatement is doubting for a whole statement, which has been skipped if no way stops.
func (f *frame) doubtStatement(u *unknown, ways ...func() flow) {
	f.doubting(u, ways...)
	f.skip(u.as(nil).unknown)
}

func (f *frame) execCppSwitch(s *ast.SwitchStmt) flow {
	f.exec(s.Init)
	f.pos = s.Pos()
	from := func(first int) flow {
		for _, clause := range s.Body.List[first:] {
			if how := f.execAll(clause.(*ast.CaseClause).Body); how == broke {
				break
			} else if how != finished {
				return how
			}
		}
		return finished
	}
	tag, chosen := f.eval(s.Tag), len(s.Body.List)
	for i, clause := range s.Body.List {
		labels := clause.(*ast.CaseClause).List
		if labels == nil {
			chosen = i
			continue
		}
		matches, u := f.truth(f.operate(token.EQL, tag, f.evalFor(labels[0], tag.t)))
		if matches {
			return from(i)
		} else if u != nil {
			var ways []func() flow
			for i := range s.Body.List {
				ways = append(ways, func() flow { return from(i) })
			}
			f.doubtStatement(u, ways...)
			return finished
		}
	}
	return from(chosen)
}

func (f *frame) execCppLoop(s *ast.ForStmt, testsFirst bool) flow {
	f.exec(s.Init)
	turn := func() flow {
		how := f.exec(s.Body)
		if how == finished || how == continued {
			return f.exec(s.Post)
		}
		return how
	}
	for lasting := f.lasting; ; testsFirst = true {
		holds, u := true, (*unknown)(nil)
		if f.pos = s.Pos(); s.Cond != nil && testsFirst {
			holds, u = f.truth(f.eval(s.Cond))
		}
		if f.lasting != lasting { // it may have been left already
			u = f.lasting.unknown
		}
		if u != nil {
			f.doubtLoop(u, turn)
			return finished
		} else if !holds {
			return finished
		}
		if how := turn(); how == broke {
			return finished
		} else if how == returned {
			return returned
		}
	}
}

// doubtLoop takes two turns, so that what the first makes unknown is unknown in the second.
func (f *frame) doubtLoop(u *unknown, turn func() flow) {
	way := func() flow {
		if turn() == returned {
			return returned
		}
		return finished
	}
	f.doubtStatement(u, way, way)
}

func (f *frame) execCppRange(s *ast.RangeStmt) flow {
	over := f.eval(s.X)
	turn := func(element value) flow {
		return f.block(func() flow {
			f.addLocal(decl.NameOf(s.Value), s.Key, f.bound(s.Key, evaluatedAs(s.Value, element)), false)
			return f.exec(s.Body)
		})
	}
	u := f.in.unknownIn(over)
	if u == nil && !over.isList() {
		u = unknownBecause("%s is not an array", f.code.Text(s.X)).unknown
	}
	if u != nil {
		f.doubtLoop(u, func() flow { return turn(u.as(nil)) })
		return finished
	}
	for i := 0; i < over.Len(); i++ {
		if how := turn(f.in.element(over, i)); how == broke {
			break
		} else if how == returned {
			return returned
		}
	}
	return finished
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
