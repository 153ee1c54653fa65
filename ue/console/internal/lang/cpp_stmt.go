package lang

import (
	"go/ast"
	"go/token"

	"github.com/replbook/replbook/ue/console/internal/decl"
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
