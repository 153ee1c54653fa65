package cpp

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

func (p *parser) variableOrFunction(in scope, member decl.CppMember) {
	first := p.peek()
	base := p.baseType(&member, 0)
	need(base != nil)
	if name, ok := base.(*ast.Ident); ok && p.is("(") {
		qualifier, own := decl.CutName(name.Name)
		need(decl.Unqualified(qualifier) == own || in.owner != nil && in.owner.Cpp.Name == own)
		member.Constructor = true
		p.function(in, qualifier, &decl.Function{Pos: p.place(first), Name: own, Cpp: member})
		return
	}
	for more := true; more; more = p.accept(",") {
		t := p.indirections(base, &member)
		p.modifiers(&member)
		at := p.place(p.peek())
		qualifier, name := decl.CutName(p.memberName())
		need(t != nil)
		if p.is("(") && !p.beginsArguments() {
			fn := &decl.Function{Pos: at, Name: name, Cpp: member}
			if decl.NameOf(t) != "void" {
				fn.Result = t
			}
			p.function(in, qualifier, fn)
			return
		}
		p.addVariable(in, qualifier, p.variable(&decl.Variable{Pos: at, Name: name, Type: t, Cpp: member}))
	}
	p.accept(";")
}

// memberName reads a name, which may be an operator's: FKey::operator==.
func (p *parser) memberName() string {
	name := decl.NameOf(p.nameOrNil())
	if p.is("::") && p.ahead(1).text == "operator" {
		name += p.next().text
	}
	if p.is("operator") {
		name += p.next().text
		for length := 0; length < 3 && !p.is("(") && !p.atCloser() && p.peek().closer == 0; length++ {
			name += p.next().text
		}
	}
	need(name != "")
	return name
}

func (p *parser) nameOrNil() ast.Expr {
	if name := p.name(); name != nil {
		return name
	}
	return nil
}

// beginsArguments tells FName Socket(TEXT("Hand")) from a function.
func (p *parser) beginsArguments() bool {
	first := p.ahead(1)
	return first.kind == number || first.kind == quoted || first.text == "TEXT" || first.text == "-"
}

// variable reads what follows a variable's name.
func (p *parser) variable(v *decl.Variable) *decl.Variable {
	v.Type = p.dimensions(v.Type)
	if p.accept(":") {
		if p.next().text == "1" {
			v.Type = &ast.Ident{NamePos: v.Type.Pos(), Name: "bool"}
		}
	}
	if p.accept("=") {
		v.Initial = p.value(",;", p.expression)
	} else if p.is("{") || p.is("(") {
		v.Initial = p.value(",;", p.initializer)
	}
	need(p.is(",") || p.is(";") || p.atCloser())
	return v
}

func (p *parser) addVariable(in scope, qualifier string, v *decl.Variable) {
	if in.owner != nil {
		in.owner.Variables = append(in.owner.Variables, v)
	} else {
		p.file.variables = append(p.file.variables, scoped[*decl.Variable]{qualify(in.namespace, qualifier), v})
	}
}

func integer(n int64) ast.Expr {
	return &ast.BasicLit{Kind: token.INT, Value: strconv.FormatInt(n, 10)}
}

// function reads from the parameters on.
func (p *parser) function(in scope, qualifier string, fn *decl.Function) {
	fn.Params, fn.Cpp.Const = p.parameters(), false
	for !p.is("{") && !p.is(":") && !p.is(";") && !p.atCloser() && !marks[p.peek().text] {
		fn.Cpp.Const, fn.Cpp.Override = fn.Cpp.Const || p.is("const"), fn.Cpp.Override || p.is("override")
		if p.is("default") {
			fn.Code = p.code(p.peek(), p.peek())
		} else if p.is("(") && !isMacro(p.previous().text) { // the next declaration has begun
			p.doubt()
		}
		p.skip()
	}
	if first := p.peek(); p.is("{") || p.is(":") {
		list := append(p.memberInitializers(), p.block().List...)
		fn.Code = p.code(first, p.previous(), list...)
	} else if !p.is(";") {
		p.doubts = append(p.doubts, p.previous())
	}
	if in.owner != nil {
		in.owner.Functions = append(in.owner.Functions, fn)
	} else if fn.Code != nil {
		p.file.functions = append(p.file.functions, scoped[*decl.Function]{qualify(in.namespace, qualifier), fn})
	}
}

// memberInitializers turns a constructor's : Ammo(30) into this->Ammo = {30}.
func (p *parser) memberInitializers() (list []ast.Stmt) {
	for p.accept(":") || p.accept(",") {
		at := p.pos()
		name := &ast.Ident{NamePos: at, Name: decl.NameOf(p.baseType(new(decl.CppMember), 0))}
		need(p.is("(") || p.is("{"))
		var value ast.Expr = &ast.BadExpr{From: p.pos(), To: p.pos()}
		if !p.attempt(func() { value = p.initializer() }) {
			p.skip()
		}
		if name.Name != "Super" && !strings.Contains(name.Name, "::") {
			member := &ast.SelectorExpr{X: &ast.Ident{NamePos: at, Name: "this"}, Sel: name}
			list = append(list, &ast.ExprStmt{X: &ast.BinaryExpr{X: member, Op: token.ASSIGN, Y: value}})
		}
	}
	return list
}

func (p *parser) parameters() (params []*decl.Variable) {
	end := int(p.next().closer)
	for p.at < end && (!p.is("void") || p.at+1 < end) {
		start, v := p.at, &decl.Variable{Pos: p.place(p.peek()), Name: "_"}
		if !p.attempt(func() { p.parameter(v) }) {
			v.Type = &ast.BadExpr{From: p.pos(), To: p.pos()}
			p.doubt()
		}
		p.skipTo(",")
		p.at = max(p.at+1, start+1)
		params = append(params, v)
	}
	p.at = end + 1
	return params
}

func (p *parser) parameter(v *decl.Variable) {
	v.Type = p.typ(&v.Cpp, 0)
	need(v.Type != nil)
	if p.peek().kind == identifier {
		v.Name = p.next().text
	}
	p.variable(v)
}
