package cppgen

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
)

func (b *body) statements(list []ast.Stmt) {
	for _, s := range list {
		b.statement(s)
	}
}

func (b *body) braces(list []ast.Stmt) {
	b.scoped(func() { b.block("", func() { b.statements(list) }) })
}

func (b *body) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.ExprStmt:
		b.effect(b.expr(s.X, typ{}))
	case *ast.IncDecStmt:
		b.assign(s.X, s.Tok, nil)
	case *ast.AssignStmt:
		b.assignAll(s)
	case *ast.DeclStmt:
		b.declareAll(s.Decl.(*ast.GenDecl))
	case *ast.BlockStmt:
		b.braces(s.List)
	case *ast.IfStmt:
		b.withInit(s.Init, func() { b.ifStatement("if", s, b.as(s.Cond, boolType)) })
	case *ast.SwitchStmt:
		b.withInit(s.Init, func() { b.switchStatement(s) })
	case *ast.ForStmt:
		b.scoped(func() { b.forStatement(s) })
	case *ast.RangeStmt:
		b.rangeStatement(s)
	case *ast.BranchStmt:
		b.line("%s;", s.Tok)
	case *ast.ReturnStmt:
		b.returnStatement(s)
	}
}

// effect writes an expression as a statement, unless it has been reduced to a name.
func (b *body) effect(v value) {
	if strings.HasSuffix(v.text, ")") {
		b.line("%s;", v.text)
	}
}

func (b *body) withInit(init ast.Stmt, rest func()) {
	if init == nil {
		rest()
		return
	}
	b.scoped(func() { b.block("", func() { b.statement(init); rest() }) })
}

func (b *body) ifStatement(word string, s *ast.IfStmt, condition value) {
	b.line("%s (%s)", word, condition.text)
	b.braces(s.Body.List)
	switch other := s.Else.(type) {
	case *ast.BlockStmt:
		b.line("else")
		b.braces(other.List)
	case *ast.IfStmt:
		if other.Init == nil {
			b.ifStatement("else if", other, b.inPlace(other.Cond, boolType))
		} else {
			b.line("else")
			b.statement(other)
		}
	}
}

func (b *body) switchStatement(s *ast.SwitchStmt) {
	var tag value
	if s.Tag != nil {
		tag = b.expr(s.Tag, typ{})
	}
	varies := func(e ast.Expr) bool { return !b.inPlace(e, tag.typ).constant }
	isPlain := (tag.kind == isInt || tag.kind == isEnum) && !slices.ContainsFunc(s.Body.List, func(c ast.Stmt) bool {
		return slices.ContainsFunc(c.(*ast.CaseClause).List, varies)
	})
	if !isPlain {
		b.switchAsIfs(s, tag)
		return
	}
	b.line("switch (%s)", tag.text)
	b.block("", func() {
		for _, c := range s.Body.List {
			clause := c.(*ast.CaseClause)
			if clause.List == nil {
				b.line("default:")
			}
			for _, e := range clause.List {
				b.line("case %s:", b.as(e, tag.typ).text)
			}
			b.braces(withBreak(clause.Body))
		}
	})
}

func withBreak(list []ast.Stmt) []ast.Stmt {
	if len(list) > 0 {
		switch list[len(list)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return list
		}
	}
	return append(slices.Clone(list), &ast.BranchStmt{Tok: token.BREAK})
}

// switchAsIfs serves the switches that C++ lacks: on text, on conditions, and with cases that are not constants.
func (b *body) switchAsIfs(s *ast.SwitchStmt, tag value) {
	const hidden = "switch" // no variable has this name
	if s.Tag != nil {
		b.bind(hidden, b.store("Tag", tag))
	}
	var chain ast.Stmt
	for _, c := range s.Body.List {
		if clause := c.(*ast.CaseClause); clause.List == nil {
			chain = &ast.BlockStmt{List: clause.Body}
		}
	}
	for _, c := range slices.Backward(s.Body.List) {
		var either ast.Expr
		for _, e := range c.(*ast.CaseClause).List {
			if s.Tag != nil {
				e = &ast.BinaryExpr{X: ast.NewIdent(hidden), Op: token.EQL, Y: e}
			}
			if either != nil {
				e = &ast.BinaryExpr{X: either, Op: token.LOR, Y: e}
			}
			either = e
		}
		if either != nil {
			chain = &ast.IfStmt{Cond: either, Body: &ast.BlockStmt{List: c.(*ast.CaseClause).Body}, Else: chain}
		}
	}
	for n := range ast.Preorder(s.Body) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.BREAK {
			b.line("switch (0)") // for break to leave
			b.block("", func() { b.line("default:"); b.statement(chain) })
			return
		}
	}
	b.statement(chain)
}

func (b *body) forStatement(s *ast.ForStmt) {
	init, condition := b.aside(func() { b.statement(s.Init) }), "true"
	if s.Cond != nil {
		condition = b.inPlace(s.Cond, boolType).text
	}
	post := strings.Join(b.aside(func() { b.statement(s.Post) }), " ")
	if post = strings.TrimSuffix(post, ";"); strings.Contains(post, ";") {
		post = "[&] { " + post + "; }()"
	}
	loop := func() {
		if len(init) == 0 && post == "" {
			b.line("while (%s)", condition)
		} else {
			b.line("for (%s; %s; %s)", strings.TrimSuffix(strings.Join(init, ""), ";"), condition, post)
		}
		b.braces(s.Body.List)
	}
	if len(init) <= 1 {
		loop()
		return
	}
	b.block("", func() {
		for ; len(init) > 0; init = init[1:] {
			b.line("%s", init[0])
		}
		loop()
	})
}

func (b *body) rangeStatement(s *ast.RangeStmt) {
	over := items(b.expr(s.X, typ{}))
	key, element := strings.Trim(decl.NameOf(s.Key), "_"), strings.Trim(decl.NameOf(s.Value), "_")
	// The prompt goes through a copy. C++ needs one only if the loop changes what it goes through.
	if root := rootOf(s.X); root == "" && !over.constant && over.isList() || root != "" && b.changes(s.Body, root) &&
		(element != "" || over.kind != isFixed && !changesOnlyElements(s.Body, root)) {
		over = b.store("Each", over)
	}
	b.scoped(func() {
		if key == "" && element != "" {
			name := b.freshLocal(element, over.element())
			b.line("for (%s %s : %s)", b.spellParameter(over.element(), b.changes(s.Body, element)), name, over.text)
			b.bind(element, operand(name, over.element()))
			b.braces(s.Body.List)
			return
		}
		count, index := over, ""
		if over.isList() {
			count = length(over)
		}
		if index = b.fresh(strings.Repeat("Index", 1-min(len(key), 1)) + key); key != "" {
			b.bind(key, operand(index, intType))
		}
		b.line("for (int32 %s = 0; %[1]s < %s; ++%[1]s)", index, count.within(relational))
		b.block("", func() {
			if element != "" {
				b.bind(element, b.store(element, operand(over.text+"["+index+"]", over.element())))
			}
			b.statements(s.Body.List)
		})
	})
}

func changesOnlyElements(code ast.Node, array string) bool {
	for n := range ast.Preorder(code) {
		if s, ok := n.(*ast.AssignStmt); ok {
			if slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool {
				_, isElement := e.(*ast.IndexExpr)
				return !isElement && rootOf(e) == array
			}) {
				return false
			}
		}
	}
	return true
}

func (b *body) returnStatement(s *ast.ReturnStmt) {
	if len(s.Results) == 0 {
		b.line("%s", b.returns)
		return
	}
	result := s.Results[0]
	literal, isLiteral := result.(*ast.CompositeLit)
	switch isNil := decl.NameOf(result) == "nil"; {
	case b.hook == hook.PreLogin:
		b.line("ErrorMessage = %s;", b.as(result, stringType).text)
	case !b.sendsSubobjects && (b.hook == nil || b.hook.Mode != hook.Adds):
		b.line("return %s;", b.as(result, b.result).text)
		return
	case isNil:
	case !b.sendsSubobjects:
		b.line("ActorList.Append(%s);", b.as(result, b.result).text)
	case isLiteral:
		for _, e := range literal.Elts {
			b.sendSubobjects(b.expr(e, typ{}))
		}
	default:
		b.sendSubobjects(b.expr(result, b.result))
	}
	if list := b.code.Body.List; b.sendsSubobjects || s != list[len(list)-1] {
		b.line("%s", b.returns)
	}
}
