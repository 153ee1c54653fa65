package cpp

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

const maxTemplateDepth = 12

var (
	keywords = set(`break case catch continue default delete do else false for goto if namespace new nullptr operator
		private protected public return sizeof switch template this throw true try typedef using while`)
	modifiers = set(`const constexpr consteval constinit static virtual inline explicit extern mutable volatile typename
		class struct enum thread_local FORCEINLINE FORCENOINLINE FORCEINLINE_DEBUGGABLE UE_NODISCARD UE_REWRITE OUT IN`)
	integerWords = set("unsigned signed long short int char")
)

// modifiers reads the words around a type into m.
func (p *parser) modifiers(m *decl.CppMember) {
	for {
		switch word := p.peek().text; {
		case modifiers[word] || strings.HasSuffix(word, "_API"):
			m.Const = m.Const || word == "const" || word == "constexpr"
			m.Static, m.Virtual = m.Static || word == "static", m.Virtual || word == "virtual"
		case (word == "UPARAM" || word == "alignas" || word == "UE_DEPRECATED") && p.ahead(1).text == "(":
			p.next()
		case word != "[" || p.ahead(1).text != "[":
			return
		}
		p.skip()
	}
}

// baseType reads a type up to its stars. If there is none it returns nil, and the caller goes back.
func (p *parser) baseType(m *decl.CppMember, depth int) ast.Expr {
	p.modifiers(m)
	var t ast.Expr
	if integerWords[p.peek().text] {
		t = p.integerType()
	} else if name := p.name(); name == nil {
		return nil
	} else if t = name; p.is("<") {
		t = p.templateArguments(name, depth)
	}
	if t != nil && p.is("::") && p.ahead(1).kind == identifier { // TArray<T>::SizeType
		t = p.name()
	}
	for p.accept("const") {
		m.Const = true
	}
	return t
}

func (p *parser) integerType() ast.Expr {
	t, sign, bits := &ast.Ident{NamePos: p.pos()}, "", "32"
	for integerWords[p.peek().text] {
		switch p.next().text {
		case "unsigned":
			sign = "u"
		case "char":
			bits = "8"
		case "short":
			bits = "16"
		case "long":
			bits = "64"
		}
	}
	t.Name = sign + "int" + bits
	return t
}

// indirections reads the stars and ampersands after a type.
func (p *parser) indirections(t ast.Expr, m *decl.CppMember) ast.Expr {
	for levels := 0; t != nil && levels < maxTemplateDepth; levels++ {
		switch {
		case p.accept("*"):
			t, m.Const = &ast.StarExpr{Star: t.Pos(), X: t}, false
		case p.accept("&") || p.accept("&&"):
			t = &ast.UnaryExpr{OpPos: t.Pos(), Op: token.AND, X: t}
		case p.accept("const"):
			m.Const = true
		default:
			return t
		}
	}
	return nil
}

func (p *parser) typ(m *decl.CppMember, depth int) ast.Expr {
	return p.indirections(p.baseType(m, depth), m)
}

// name reads A::B::C, or returns nil.
func (p *parser) name() *ast.Ident {
	isName := func(t lexeme) bool { return t.kind == identifier && !keywords[t.text] }
	if p.is("::") && isName(p.ahead(1)) {
		p.next()
	}
	if !isName(p.peek()) {
		return nil
	}
	name, parts := &ast.Ident{NamePos: p.pos()}, []string{p.next().text}
	for p.is("::") && isName(p.ahead(1)) {
		p.next()
		parts = append(parts, p.next().text)
	}
	name.Name = strings.Join(parts, "::")
	return name
}

// templateArguments reads <A, B> after x. If that is not what follows, it reads nothing and returns nil.
func (p *parser) templateArguments(x ast.Expr, depth int) ast.Expr {
	start, t := p.at, &ast.IndexListExpr{X: x, Lbrack: p.pos()}
	for p.next(); depth < maxTemplateDepth; {
		var argument ast.Expr
		if p.peek().kind == number || p.is("true") || p.is("false") {
			argument = p.primary()
		} else if argument = p.typ(new(decl.CppMember), depth+1); argument == nil {
			break
		}
		if p.is("(") { // TFunction<void(int32)>
			p.skip()
		}
		t.Indices = append(t.Indices, argument)
		if p.accept(">") {
			t.Rbrack = p.lastPos()
			return t
		} else if !p.accept(",") {
			break
		}
	}
	p.at = start
	return nil
}

// dimensions reads the [4] after a variable's name.
func (p *parser) dimensions(t ast.Expr) ast.Expr {
	if !p.is("[") {
		return t
	}
	defer p.restoreDepth(p.depth)
	p.deepen()
	array := &ast.ArrayType{Lbrack: t.Pos()}
	if p.next(); !p.is("]") {
		array.Len = p.expression()
	}
	p.expect("]")
	array.Elt = p.dimensions(t)
	return array
}
