package cpp

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A scope is where a member stands.
type scope struct {
	namespace string
	owner     *decl.Declaration // nil outside any class
}

// A mark is the UCLASS, UPROPERTY or the like before a member.
type mark struct {
	lexeme     // its text is "" if there is none
	specifiers []decl.Setting
}

var marks = set("UCLASS USTRUCT UENUM UINTERFACE UPROPERTY UFUNCTION")

// members reads up to the token at end.
func (p *parser) members(in scope, end int) {
	for p.at < end {
		m := p.mark()
		mayBeStatement := p.excerpt && in.owner == nil && m.text == ""
		if p.at >= end || mayBeStatement && p.looseStatement() || p.attempt(func() { p.member(in, m) }) {
			continue
		}
		p.doubt()
		start := p.at
		if p.skipItem(); p.at == start {
			p.next()
		}
		if m.text != "" {
			p.note(m.lexeme, "This %s could not be read, and is left out.", m.text)
		}
	}
	p.at = end
}

func (p *parser) mark() (m mark) {
	if !marks[p.peek().text] || p.ahead(1).text != "(" {
		return m
	}
	m.lexeme = p.next()
	for p.next(); !p.atCloser(); p.accept(",") {
		s := decl.Setting{Pos: p.place(p.peek()), Path: []string{p.peek().text}}
		if p.skip(); p.accept("=") && !p.atCloser() {
			first := p.peek()
			p.skipTo(",")
			s.Value = p.code(first, p.previous(), &ast.ExprStmt{X: ast.NewIdent(first.text)})
			s.Value.Src = strings.Trim(s.Value.Src, `"`)
		}
		p.skipTo(",")
		m.specifiers = append(m.specifiers, s)
	}
	p.next()
	return m
}

func (p *parser) member(in scope, m mark) {
	switch t := p.peek(); {
	case p.accept(";"):
	case p.ahead(1).text == ":" && slices.Contains([]string{"public", "protected", "private"}, t.text):
		p.at += 2
	case p.is("namespace"):
		p.namespace(in, m)
	case p.is("using") || p.is("typedef") || p.is("friend") || p.is("static_assert"):
		p.skipItem()
	case (p.is("class") || p.is("struct")) && p.ahead(2).text == ";":
		p.skipItem()
	case p.is("template"):
		p.template(in)
	case p.beginsType():
		p.typeDefinition(in, m)
	case isMacro(t.text) && !modifiers[t.text] && p.isMacroUse(in):
		p.macroMember(in)
		if m.text != "" {
			p.member(in, m)
		}
	default:
		p.variableOrFunction(in, decl.CppMember{Reflected: m.text != "", Specifiers: m.specifiers})
	}
}

func (p *parser) isMacroUse(in scope) bool {
	t, after := p.peek(), p.ahead(1)
	isConstructor := in.owner != nil && in.owner.Cpp.Name == t.text
	return !isConstructor && (after.text == "(" || after.line > t.line && !strings.HasSuffix(t.text, "_API"))
}

// macroMember steps over a macro, such as a delegate's. A gameplay tag becomes a constant that holds its name.
func (p *parser) macroMember(in scope) {
	macro, name, tag := p.next(), p.ahead(1), 3
	if !p.is("(") {
		return
	}
	end := int(p.peek().closer)
	if strings.HasPrefix(macro.text, "UE_DEFINE_GAMEPLAY_TAG") && p.at+tag < end {
		p.at += tag
		v := &decl.Variable{Pos: p.place(name), Name: name.text, Type: ast.NewIdent("FGameplayTag")}
		v.Initial, v.Cpp.Const = p.value(",", p.expression), true
		p.addVariable(in, "", v)
	}
	p.at = end + 1
}

func (p *parser) namespace(in scope, m mark) {
	p.next()
	name := p.name()
	need(p.is("{"))
	if name != nil {
		in.namespace = qualify(in.namespace, name.Name)
	}
	before := len(p.file.types)
	p.members(in, int(p.next().closer))
	p.next()
	// The old way to scope an enum: namespace EColour { enum Type { … }; }
	for _, d := range p.file.types[before:] {
		if d.Kind == decl.Enum && d.Name == "Type" && name != nil {
			d.Name, d.Cpp.Name, d.Cpp.Reflected = name.Name, name.Name, m.text != ""
		}
	}
}

func qualify(scope, name string) string {
	if scope == "" || name == "" {
		return scope + name
	}
	return scope + "::" + name
}

// template steps over a class template, but for the traits of a struct. A function's is read as a function.
func (p *parser) template(in scope) {
	p.next()
	for open := 0; !p.atCloser() && !p.is(";"); {
		open += int(truth(p.is("<")) - truth(p.is(">")))
		if p.skip(); open == 0 {
			break
		}
	}
	if !p.is("struct") && !p.is("class") {
		p.variableOrFunction(in, decl.CppMember{Template: true})
		return
	}
	isTraits, name := p.ahead(1).text == "TStructOpsTypeTraits", p.ahead(3).text
	p.skipTo("{;")
	for i := p.at; isTraits && i < int(p.peek().closer); i++ {
		if p.tokens[i].text == "=" && (p.tokens[i+1].text == "true" || p.tokens[i+1].text == "1") {
			p.file.traits[name] = append(p.file.traits[name], p.tokens[i-1].text)
		}
	}
	p.skipItem()
}

// beginsType reports whether a class, a struct or an enum is defined here, and not just named.
func (p *parser) beginsType() bool {
	if !p.is("class") && !p.is("struct") && !p.is("enum") {
		return false
	}
	defer func(start int) { p.at = start }(p.at)
	p.typeName()
	return p.is("{") || p.is(":")
}

// typeName reads from class, struct or enum up to the parents, and returns the name.
func (p *parser) typeName() (name string) {
	for p.next(); p.peek().kind == identifier; {
		word := p.next().text
		if p.is("(") && (isMacro(word) || word == "alignas") {
			p.skip()
		} else if word != "final" {
			name = word
		}
	}
	return name
}

func (p *parser) typeDefinition(in scope, m mark) {
	first := p.peek()
	name := p.typeName()
	d := &decl.Declaration{Pos: p.place(first), Kind: decl.Struct, Name: name}
	d.Cpp = &decl.CppType{Name: name, Reflected: m.text != "", Specifiers: m.specifiers}
	if p.accept(":") && first.text != "enum" {
		d.Parent = p.parents(d)
	}
	p.skipTo("{;")
	if !p.is("{") {
		return
	}
	end := int(p.next().closer)
	d.Source = p.text(first, p.tokens[end])
	if m.text != "" {
		d.Source = p.text(m.lexeme, p.tokens[end])
	}
	if first.text == "enum" {
		d.Kind = decl.Enum
		p.enumValues(in, d)
	} else {
		p.members(scope{in.namespace, d}, end)
	}
	if p.at = end; p.ahead(1).text != ";" {
		p.doubt()
	}
	p.next()
	if m.text == "UCLASS" {
		d.Kind = decl.Class
	}
	if name != "" && m.text != "UINTERFACE" && (d.Kind != decl.Enum || d.EnumValues != nil) {
		p.file.types = append(p.file.types, d)
	}
}

// parents returns the first, and keeps the rest as interfaces.
func (p *parser) parents(d *decl.Declaration) (first string) {
	for more := true; more; more = p.accept(",") {
		for p.is("public") || p.is("protected") || p.is("private") {
			p.next()
		}
		name := decl.NameOf(p.baseType(new(decl.CppMember), 0))
		if first == "" {
			first = name
		} else {
			d.Cpp.Interfaces = append(d.Cpp.Interfaces, name)
		}
	}
	return first
}

// enumValues numbers an enum's values. Those of one that does not fit a byte, or has no name, are plain constants.
func (p *parser) enumValues(in scope, d *decl.Declaration) {
	var names []lexeme
	numbers, next, fits := map[string]int64{}, int64(0), d.Name != ""
	for ; p.peek().kind == identifier; p.accept(",") {
		name, known := p.next(), true
		if p.accept("=") {
			next, known = constant(p.value(",", p.expression).Value(), func(e ast.Expr) (int64, bool) {
				n, ok := numbers[decl.Unqualified(decl.NameOf(e))]
				return n, ok
			})
		}
		if !known {
			p.note(name, "The value of %s could not be worked out, so the enum %s is left out.", name.text, d.Name)
			return
		}
		names, numbers[name.text], fits = append(names, name), next, fits && next >= 0 && next <= 255
		next++
		p.skipTo(",")
	}
	for _, name := range names {
		n := numbers[name.text]
		if fits && int(n) >= len(d.EnumValues) {
			d.EnumValues = append(d.EnumValues, make([]string, int(n)+1-len(d.EnumValues))...)
		}
		if fits && d.EnumValues[n] == "" {
			d.EnumValues[n] = name.text
			continue
		}
		v := &decl.Variable{Pos: p.place(name), Name: name.text, Type: ast.NewIdent("int32")}
		v.Initial, v.Cpp.Const, v.Cpp.Static = p.code(name, name, &ast.ExprStmt{X: integer(n)}), true, true
		if d.Name != "" {
			in = scope{}
		}
		p.addVariable(in, d.Name, v)
	}
}
