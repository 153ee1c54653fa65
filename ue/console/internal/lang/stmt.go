package lang

import (
	"go/ast"
	"go/token"

	"github.com/replbook/replbook/ue/object"
)

// A flow is how a statement ended.
type flow uint8

const (
	finished flow = iota
	broke
	continued
	returned
)

func (f *frame) execPrompt(list []ast.Stmt) {
	for _, s := range list {
		bare, ok := s.(*ast.ExprStmt)
		if !ok {
			if f.exec(s) == returned {
				return
			}
			continue
		}
		f.pos = s.Pos()
		if v := f.evalStatement(bare.X); v.IsValid() {
			f.in.host.Echo(f.in.format(f.copy(v)))
		}
	}
}

func (f *frame) evalStatement(e ast.Expr) value {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		return f.call(call)
	}
	return f.eval(e)
}

func (f *frame) execAll(list []ast.Stmt) flow {
	for _, s := range list {
		if how := f.exec(s); how != finished {
			return how
		}
	}
	return finished
}

// block runs do in a scope of its own.
func (f *frame) block(do func() flow) flow {
	outer := f.scope
	f.scope = len(f.locals)
	f.blocks++
	how := do()
	f.blocks--
	f.locals, f.scope = f.locals[:f.scope], outer
	return how
}

func (f *frame) exec(s ast.Stmt) flow {
	if s == nil {
		return finished
	}
	if _, isBlock := s.(*ast.BlockStmt); !isBlock { // a message should quote the loop, and not its brace
		f.pos = s.Pos()
	}
	f.in.spend(1)
	if f.isCpp() && !hasGosRules(s) {
		return f.execCpp(s)
	}
	switch s := s.(type) {
	case *ast.ExprStmt:
		f.evalStatement(s.X)
	case *ast.AssignStmt:
		f.execAssign(s)
	case *ast.IncDecStmt:
		f.execIncDec(s)
	case *ast.DeclStmt:
		f.execVar(s.Decl.(*ast.GenDecl))
	case *ast.BlockStmt:
		return f.block(func() flow { return f.execAll(s.List) })
	case *ast.IfStmt:
		return f.block(func() flow { return f.execIf(s) })
	case *ast.SwitchStmt:
		return f.block(func() flow { return f.execSwitch(s) })
	case *ast.ForStmt:
		return f.block(func() flow { return f.execFor(s) })
	case *ast.RangeStmt:
		return f.block(func() flow { return f.execRange(s) })
	case *ast.ReturnStmt:
		if len(s.Results) > 0 { // checkBody has seen to it that the function has a result
			f.result = f.evalAs(s.Results[0], f.body.result, "the result")
		}
		return returned
	case *ast.BranchStmt:
		if s.Tok == token.BREAK {
			return broke
		}
		return continued
	}
	return finished
}

func (f *frame) execIf(s *ast.IfStmt) flow {
	f.exec(s.Init)
	if f.condition(s.Cond) {
		return f.exec(s.Body)
	}
	return f.exec(s.Else)
}

func (f *frame) execSwitch(s *ast.SwitchStmt) flow {
	f.exec(s.Init)
	tag := makeBool(true)
	if s.Tag != nil {
		tag = f.copy(f.eval(s.Tag))
	}
	if how := f.execAll(f.chooseCase(s, tag)); how != broke {
		return how
	}
	return finished
}

func (f *frame) chooseCase(s *ast.SwitchStmt, tag value) (byDefault []ast.Stmt) {
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			byDefault = clause.Body
		}
		for _, e := range clause.List {
			if f.pos = e.Pos(); f.equal(tag, f.copy(f.evalFor(e, tag.t))) {
				return clause.Body
			}
		}
	}
	return byDefault
}

func (f *frame) execFor(s *ast.ForStmt) flow {
	for f.exec(s.Init); ; f.exec(s.Post) {
		if f.pos = s.Pos(); s.Cond != nil && !f.condition(s.Cond) {
			return finished
		}
		if how := f.exec(s.Body); how == broke {
			return finished
		} else if how == returned {
			return returned
		}
	}
}

// execRange goes through a copy, so the body may change the array.
func (f *frame) execRange(s *ast.RangeStmt) flow {
	over := f.copy(f.eval(s.X))
	var n int
	switch {
	case over.isList():
		n = over.Len()
	case over.kind() == object.KindInt && s.Value == nil:
		n = int(f.convert(over, intType, "the count").Int())
	default:
		fail("range takes an array, or a whole number and one variable, and not %s", f.describe(over))
	}
	for i := range n {
		f.pos = s.Pos()
		if s.Key != nil {
			f.bind(s.Tok, s.Key, makeInt(intType, int64(i)))
		}
		if s.Value != nil {
			f.bind(s.Tok, s.Value, f.in.element(over, i))
		}
		if how := f.exec(s.Body); how == broke {
			break
		} else if how == returned {
			return returned
		}
	}
	return finished
}
