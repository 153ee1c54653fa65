package lang

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

func (r *reader) declaration() *decl.Declaration {
	r.subject = ""
	first := r.peek()
	d := &decl.Declaration{Kind: decl.Kind(strings.ToLower(first.text)), Pos: decl.Pos{Line: first.line}}
	if !r.acceptName("class") && !r.acceptName("struct") && !r.acceptName("enum") {
		r.expected("class, struct or enum")
	}
	if d.Kind == decl.Enum {
		r.acceptName("class") // C++'s enum class
	}
	if d.Name = r.name("a name for the " + string(d.Kind)); d.Kind == decl.Class && prefixedName.MatchString(d.Name) {
		d.Name = d.Name[1:]
	}
	subject := string(d.Kind) + " " + d.Name + ": "
	r.subject = subject
	r.header(d)
	for r.skipSeparators(); r.peek().tok != token.RBRACE; r.skipSeparators() {
		switch d.Kind {
		case decl.Class:
			r.classMember(d)
		case decl.Struct:
			if r.accept(token.FUNC) {
				d.Functions = append(d.Functions, r.function())
				break
			}
			r.acceptName("var")
			d.Variables = append(d.Variables, r.variables("a member, such as Count int")...)
		default:
			d.EnumValues = append(d.EnumValues, r.name("the name of a value (they are numbered from 0)"))
			r.accept(token.COMMA)
		}
		r.subject = subject
	}
	d.Source = r.src[first.start:r.next().end]
	return d
}

func (r *reader) header(d *decl.Declaration) {
	if d.Kind == decl.Class {
		r.expect(token.COLON, "a colon and the parent, as in class "+d.Name+" : Actor")
		r.acceptName("public")
		d.Parent = r.name("the parent class, such as Actor")
	}
	d.Settings = r.settings(true)
	r.skipSeparators()
	r.expect(token.LBRACE, "the members, between { and }")
}

func (r *reader) settings(beforeBlock bool) (list []decl.Setting) {
	for r.peek().tok == token.IDENT {
		list = append(list, r.setting(beforeBlock))
		r.accept(token.COMMA)
	}
	return list
}

func (r *reader) classMember(d *decl.Declaration) {
	switch {
	case r.acceptName("var"):
		d.Variables = append(d.Variables, r.variables("the variable's name")...)
	case r.acceptName("component"):
		v := &decl.Variable{Pos: decl.Pos{Line: r.peek().line}, Component: true}
		v.Name = r.memberName("the component's name")
		v.Type = ast.NewIdent(r.name("the component's class, as in component Lock LockComponent"))
		v.Specifiers = r.settings(false)
		r.endMember()
		d.Variables = append(d.Variables, v)
	case r.acceptName("func"):
		d.Functions = append(d.Functions, r.function())
	default:
		r.expected("a member that begins with var, func or component")
	}
}

func (r *reader) memberName(what string) string {
	name := r.name(what)
	if r.subject += name + ": "; isReserved(name) || name == "_" {
		r.fail("that is a word of the language; choose another name")
	}
	return name
}

func (r *reader) endMember() {
	if !r.atEnd() {
		r.expected("a new line or ; before the next member")
	}
}

// variables reads `Name Type [= value] [specifiers]`, where several names may share the rest.
func (r *reader) variables(what string) (list []*decl.Variable) {
	shared := decl.Variable{Pos: decl.Pos{Line: r.peek().line}}
	names := []string{r.memberName(what)}
	for r.accept(token.COMMA) {
		names = append(names, r.memberName(what))
	}
	shared.Type = r.typ(0)
	if r.accept(token.ASSIGN) {
		shared.Initial = r.expression(false)
	}
	shared.Specifiers = r.settings(false)
	r.endMember()
	for _, name := range names {
		v := shared
		v.Name = name
		list = append(list, &v)
	}
	return list
}

func (r *reader) function() *decl.Function {
	fn := &decl.Function{Pos: decl.Pos{Line: r.peek().line}}
	fn.Name = r.memberName("the function's name")
	r.expect(token.LPAREN, "( after the function's name")
	for untyped := 0; !r.accept(token.RPAREN); {
		fn.Params = append(fn.Params,
			&decl.Variable{Pos: decl.Pos{Line: r.peek().line}, Name: r.name("a parameter's name")})
		if r.accept(token.COMMA) && r.peek().tok != token.RPAREN {
			continue
		}
		for t := r.typ(0); untyped < len(fn.Params); untyped++ {
			fn.Params[untyped].Type = t
		}
		if r.peek().tok != token.RPAREN {
			r.expect(token.COMMA, "a comma or )")
		}
	}
	if w := r.peek(); w.tok != token.LBRACE && !r.atEnd() && !isFunctionSpecifier(w.text) {
		fn.Result = r.typ(0)
	}
	fn.Specifiers = r.settings(true)
	open := r.expect(token.LBRACE, "the body, between { and }, on the same line")
	r.at = open.closer
	fn.Code = r.parse(r.src[open.end:r.next().start], open.line, false)
	return fn
}

func (r *reader) typ(depth int) ast.Expr {
	if depth > 8 {
		r.fail("its type nests too deeply; use a struct")
	}
	switch {
	case r.accept(token.LBRACK):
		t := &ast.ArrayType{}
		if r.peek().tok == token.INT {
			t.Len = &ast.BasicLit{Kind: token.INT, Value: r.next().text}
		}
		r.expect(token.RBRACK, "[] or a length, as in [4]int")
		t.Elt = r.typ(depth + 1)
		return t
	case r.peek().tok == token.MAP || r.acceptName("TMap") || r.acceptName("TSet"):
		r.fail("a map or a set cannot replicate, in Unreal either; use an array of structs")
	case r.acceptName("TArray"):
		r.fail("write TArray<T> as []T")
	case r.accept(token.MUL):
		r.fail("a class's name already means a reference; leave out the *")
	case r.acceptName(subclassOf):
		return &ast.IndexExpr{X: ast.NewIdent(subclassOf), Index: r.typeArgument()}
	}
	return ast.NewIdent(r.name("a type after the name, such as int"))
}

// typeArgument reads C++'s <Actor> or Go's [Actor].
func (r *reader) typeArgument() ast.Expr {
	const example = "a class, as in " + subclassOf + "<Actor>"
	if r.accept(token.LBRACK) {
		class := ast.NewIdent(r.name(example))
		r.expect(token.RBRACK, "]")
		return class
	}
	r.expect(token.LSS, example)
	class := ast.NewIdent(r.name(example))
	if closer := r.expect(token.GTR, "> and then a space"); r.peek().line > closer.line {
		r.at-- // Go takes > for an operator, and so puts no semicolon at the end of its line
		r.words[r.at].tok = token.SEMICOLON
	}
	return class
}
