package cpp

import (
	"go/ast"
	"go/token"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

func (p *parser) block() *ast.BlockStmt {
	block := &ast.BlockStmt{Lbrace: position(p.expect("{").offset)}
	for !p.atCloser() {
		block.List = append(block.List, p.statement())
	}
	block.Rbrace = position(p.next().offset)
	return block
}

// statement always returns one: what cannot be read is a BadStmt.
func (p *parser) statement() (s ast.Stmt) {
	defer p.restoreDepth(p.depth)
	p.deepen()
	from := p.pos()
	if p.attempt(func() { s = p.knownStatement() }) {
		return s
	}
	p.doubt()
	p.skipItem()
	return &ast.BadStmt{From: from, To: p.lastPos() + 1}
}

// body reads the statement after an if or a loop.
func (p *parser) body() *ast.BlockStmt {
	s := p.statement()
	if block, ok := s.(*ast.BlockStmt); ok {
		return block
	}
	return &ast.BlockStmt{Lbrace: s.Pos(), List: []ast.Stmt{s}, Rbrace: p.lastPos()}
}

func (p *parser) knownStatement() (s ast.Stmt) {
	p.skipAttributes()
	at := p.pos()
	switch {
	case p.is("{"):
		return p.block()
	case p.accept("if"):
		return p.ifStatement(at)
	case p.accept("for"):
		return p.forStatement(at)
	case p.accept("while"):
		init, condition := p.condition()
		need(init == nil)
		return &ast.ForStmt{For: at, Cond: condition, Body: p.body()}
	case p.accept("do"):
		return p.doStatement(at)
	case p.accept("switch"):
		return p.switchStatement(at)
	case p.is(";") || p.is("using") || p.is("typedef") || p.is("static_assert"):
		p.skipItem()
		return &ast.EmptyStmt{Semicolon: at}
	case p.accept("break"):
		s = &ast.BranchStmt{TokPos: at, Tok: token.BREAK}
	case p.accept("continue"):
		s = &ast.BranchStmt{TokPos: at, Tok: token.CONTINUE}
	case p.accept("return"):
		result := &ast.ReturnStmt{Return: at}
		if s = result; !p.is(";") {
			result.Results = []ast.Expr{p.expression()}
		}
	case isMacro(p.peek().text) && p.ahead(1).text == "(" || p.is("check") || p.is("checkf"):
		return p.macroStatement()
	default:
		s = p.simpleStatement()
	}
	p.expect(";")
	return s
}

func (p *parser) skipAttributes() {
	for {
		isPragma := isMacro(p.peek().text) && p.ahead(1).line > p.peek().line && p.ahead(1).text != "("
		if !isPragma && (!p.is("[") || p.ahead(1).text != "[") {
			return
		}
		p.skip()
	}
}

// macroStatement needs no semicolon, and takes arguments that are not expressions.
func (p *parser) macroStatement() ast.Stmt {
	call := &ast.CallExpr{Fun: p.name(), Lparen: p.pos()}
	need(p.is("("))
	if !p.attempt(func() { call.Args = p.list() }) {
		p.skip()
	}
	call.Rparen = p.lastPos()
	x := p.postfix(call)
	need(p.accept(";") || p.peek().kind != punctuation || p.is("}") || p.is("{") || p.peek().line > p.previous().line)
	return &ast.ExprStmt{X: x}
}

func (p *parser) simpleStatement() ast.Stmt {
	if s := p.localVariables(); s != nil {
		return s
	}
	x := p.expression()
	for p.is(",") {
		p.deepen()
		x = &ast.BinaryExpr{X: x, OpPos: position(p.next().offset), Op: token.COMMA, Y: p.expression()}
	}
	return &ast.ExprStmt{X: x}
}

// localVariables reads a declaration if one is next, which it is if a name follows a type.
func (p *parser) localVariables() ast.Stmt {
	start, d := p.at, &ast.GenDecl{TokPos: p.pos(), Tok: token.VAR}
	var m decl.CppMember
	base := p.baseType(&m, 0)
	for more := true; more; more = p.accept(",") {
		t := p.indirections(base, &m)
		isOperand := t != base && p.ahead(1).text == "(" // as in bReady && Check()
		if t == nil || p.peek().kind != identifier || !declaratorEnds[p.ahead(1).text] || isOperand {
			need(len(d.Specs) == 0)
			p.at = start
			return nil
		}
		spec := &ast.ValueSpec{Names: []*ast.Ident{{NamePos: p.pos(), Name: p.next().text}}}
		spec.Type = p.dimensions(t)
		if value := p.initializer(); value != nil {
			spec.Values = []ast.Expr{value}
		}
		if m.Static && !m.Const { // it would outlive the call
			spec.Type = &ast.BadExpr{From: d.TokPos, To: spec.Names[0].End()}
		}
		d.Specs = append(d.Specs, spec)
	}
	if m.Const {
		d.Tok = token.CONST
	}
	return &ast.DeclStmt{Decl: d}
}

var declaratorEnds = set("= ; , ( { [ :")

// initializer reads = value, {values} or (values). The last two are a CompositeLit with no type.
func (p *parser) initializer() ast.Expr {
	switch {
	case p.accept("="):
		return p.expression()
	case p.is("{") || p.is("("):
		return p.braces(nil)
	}
	return nil
}

// condition reads (x), (init; x), or (T x = y), whose condition is x.
func (p *parser) condition() (init ast.Stmt, condition ast.Expr) {
	p.expect("(")
	init = p.simpleStatement()
	if p.accept(";") {
		condition = p.expression()
	} else if s, ok := init.(*ast.ExprStmt); ok {
		init, condition = nil, s.X
	} else {
		condition = init.(*ast.DeclStmt).Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Names[0]
	}
	p.expect(")")
	return init, condition
}

func (p *parser) ifStatement(at token.Pos) ast.Stmt {
	p.accept("constexpr")
	s := &ast.IfStmt{If: at}
	s.Init, s.Cond = p.condition()
	s.Body = p.body()
	if p.accept("else") {
		s.Else = p.statement()
	}
	return s
}

func (p *parser) forStatement(at token.Pos) ast.Stmt {
	p.expect("(")
	s := &ast.ForStmt{For: at}
	if !p.is(";") {
		s.Init = p.simpleStatement()
	}
	if d, ok := s.Init.(*ast.DeclStmt); ok && p.accept(":") {
		spec := d.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
		over := p.expression()
		p.expect(")")
		return &ast.RangeStmt{For: at, Key: spec.Type, Value: spec.Names[0], X: over, Body: p.body()}
	}
	if p.expect(";"); !p.is(";") {
		s.Cond = p.expression()
	}
	if p.expect(";"); !p.is(")") {
		s.Post = p.simpleStatement()
	}
	p.expect(")")
	s.Body = p.body()
	return s
}

// doStatement does not give up once it has read its body, which would then be read again and again.
func (p *parser) doStatement(at token.Pos) ast.Stmt {
	s := &ast.ForStmt{For: at, Body: p.body()}
	if !p.attempt(func() { p.expect("while"); _, s.Cond = p.condition() }) {
		return &ast.BadStmt{From: at, To: p.lastPos() + 1}
	}
	p.accept(";")
	return &ast.LabeledStmt{Label: &ast.Ident{NamePos: at, Name: "do"}, Stmt: s}
}

func (p *parser) switchStatement(at token.Pos) ast.Stmt {
	s := &ast.SwitchStmt{Switch: at}
	s.Init, s.Tag = p.condition()
	s.Body = &ast.BlockStmt{Lbrace: position(p.expect("{").offset)}
	for !p.atCloser() {
		clause := &ast.CaseClause{Case: p.pos()}
		if !p.accept("default") {
			p.expect("case")
			clause.List = []ast.Expr{p.expression()}
		}
		for p.expect(":"); !p.atCloser() && !p.is("case") && !p.is("default"); {
			clause.Body = append(clause.Body, p.statement())
		}
		s.Body.List = append(s.Body.List, clause)
	}
	s.Body.Rbrace = position(p.next().offset)
	return s
}
