package cppgen

import (
	"go/ast"
	"go/token"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
)

// A body writes the statements of one function. An expression that C++ has no form for is worked out by statements
// of its own, which go before the one that holds it.
type body struct {
	*unit
	*writer
	code   *decl.Code
	self   typ
	result typ
	locals []local
	taken  []string // the names that C++ has in scope

	hook            *hook.Hook
	super           string // the call of the hook's parent
	isConst         bool
	returns         string // the statement that a plain return becomes
	archive         string // in NetSerialize: the prompt's name for Ar
	sendsSubobjects bool
	constructs      bool
}

type local struct {
	name string // at the prompt
	value
}

func (u *unit) newBody(fn *decl.Function, w *writer) *body {
	b := &body{unit: u, writer: w, self: u.named(u.d.Name), returns: "return;", constructs: fn == nil}
	if fn != nil {
		b.code, b.result = fn.Code, u.resolve(fn.Result)
	}
	return b
}

func (b *body) bind(name string, v value) {
	b.locals, b.taken = append(b.locals, local{name, v}), append(b.taken, v.text)
}

// scoped forgets the locals that do declares.
func (b *body) scoped(do func()) {
	locals, taken := len(b.locals), len(b.taken)
	do()
	b.locals, b.taken = b.locals[:locals], b.taken[:taken]
}

func (b *body) isTaken(name string) bool {
	_, isMember := b.member(operand("this", b.self), name)
	_, isFunction := b.method(b.self, name)
	return slices.Contains(b.taken, name) || isMember || isFunction
}

// unique returns the first of some names that hides nothing, or the last with a number.
func (b *body) unique(names ...string) string {
	for n := 2; b.isTaken(names[0]); n++ {
		if len(names) > 1 {
			names, n = names[1:], 1
		} else if numbered := names[0] + itoa(n); !b.isTaken(numbered) {
			names[0] = numbered
		}
	}
	b.taken = append(b.taken, names[0])
	return names[0]
}

// unrealName has the capital, and for a bool the b, of Epic's standard.
func unrealName(name string, t typ) string {
	if name == "_" {
		name = "Unused"
	}
	if isPrefixed := len(name) > 1 && name[0] == 'b' && name[1] < 'a'; t.kind == isBool && isPrefixed {
		return name
	} else if t.kind == isBool {
		return "b" + capital(name)
	}
	return capital(name)
}

func (b *body) fresh(name string) string { return b.freshLocal(name, typ{}) }

func (b *body) freshLocal(name string, t typ) string {
	return b.unique(unrealName(name, t), unrealName("The"+capital(name), t))
}

func (b *body) freshParameter(name string, t typ) string {
	return b.unique(unrealName(name, t), unrealName("In"+capital(name), t))
}

// changes reports whether code assigns to a name, or to a part of what it holds.
func (b *body) changes(code ast.Node, name string) bool {
	for n := range ast.Preorder(code) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		}
		if slices.ContainsFunc(targets, func(e ast.Expr) bool { return strings.EqualFold(rootOf(e), name) }) {
			return true
		}
	}
	return false
}

func rootOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return rootOf(e.X)
	case *ast.IndexExpr:
		return rootOf(e.X)
	}
	return decl.NameOf(e)
}

func mentions(n ast.Node, name string) bool {
	for n := range ast.Preorder(n) {
		if ident, ok := n.(*ast.Ident); ok && strings.EqualFold(ident.Name, name) {
			return true
		}
	}
	return false
}

// aside returns the statements that do writes, and keeps them out of the function.
func (b *body) aside(do func()) []string {
	outer := b.writer
	b.writer = &writer{}
	do()
	lines := b.lines
	b.writer = outer
	return lines
}

// inPlace is for an expression that runs again and again, or not always, so that nothing can go before it.
func (b *body) inPlace(e ast.Expr, want typ) (v value) {
	before := b.aside(func() { b.scoped(func() { v = b.as(e, want) }) })
	if len(before) == 0 {
		return v
	}
	statements := strings.Join(strings.Fields(strings.Join(before, " ")), " ")
	return operand("[&] { "+statements+" return "+v.text+"; }()", v.typ)
}

// initializer returns a variable's first value, or "" if that takes statements.
func (b *body) initializer(code *decl.Code, t typ) (text string) {
	b.code = code
	if before := b.aside(func() { text = b.as(code.Value(), t).text }); len(before) > 0 {
		return ""
	}
	if literal, ok := code.Value().(*ast.CompositeLit); ok && t.isList() {
		return "{" + b.list(literal.Elts, t.element()) + "}"
	}
	return text
}

// setting writes a line of the constructor.
func (b *body) setting(path []string, code *decl.Code) {
	var target, to ast.Expr = ast.NewIdent(path[0]), ast.NewIdent("true")
	for _, name := range path[1:] {
		target = &ast.SelectorExpr{X: target, Sel: ast.NewIdent(name)}
	}
	if b.code = code; code != nil {
		to = code.Value()
	}
	b.assign(target, token.ASSIGN, to)
}

// store makes a local of a value.
func (b *body) store(name string, v value) value {
	name = b.freshLocal(name, v.typ)
	b.line("%s %s = %s;", b.spell(v.typ), name, v.text)
	return operand(name, v.typ)
}

// variable declares a local that starts empty.
func (b *body) variable(name string, t typ) value {
	if zero := b.zero(t); zero != "" {
		return b.store(name, operand(zero, t))
	}
	name = b.fresh(name)
	b.line("%s %s;", b.spell(t), name)
	return operand(name, t)
}

func itoa(n int) string { return strconv.Itoa(n) }

func bitsFor(n int) int { return bits.Len(uint(n)) }

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
