package cppgen

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

func (b *body) declareAll(d *ast.GenDecl) {
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		for i, name := range spec.Names {
			if t := b.resolve(spec.Type); i < len(spec.Values) {
				b.define(name.Name, spec.Values[i], t)
			} else {
				b.bind(name.Name, b.variable(name.Name, t))
			}
		}
	}
}

func (b *body) define(name string, e ast.Expr, t typ) {
	if call, ok := e.(*ast.CallExpr); ok && decl.NameOf(call.Fun) == "make" {
		b.bind(name, b.make(name, call))
		return
	}
	v := items(b.as(e, t))
	if t.kind != isUnknown {
		v.typ = t
	}
	if name == "_" {
		b.effect(v)
		return
	}
	if !b.isConst || v.kind != isObject {
		b.bind(name, b.store(name, v))
		return
	}
	spelt := b.fresh(name)
	b.line("const %s %s = %s;", b.spell(v.typ), spelt, v.text)
	b.bind(name, operand(spelt, v.typ))
}

func (b *body) assignAll(s *ast.AssignStmt) {
	values := slices.Clone(s.Rhs[:min(len(s.Lhs), len(s.Rhs))])
	for i, e := range values { // the prompt works out every value before it assigns any
		if slices.ContainsFunc(s.Lhs[:i], func(target ast.Expr) bool { return mentions(e, rootOf(target)) }) {
			hidden := "value " + itoa(i)
			b.bind(hidden, b.store("Next", b.expr(e, typ{})))
			values[i] = ast.NewIdent(hidden)
		}
	}
	for i, target := range s.Lhs[:len(values)] {
		if name := decl.NameOf(target); s.Tok == token.DEFINE || name == "_" {
			b.define(name, values[i], typ{})
		} else {
			b.assign(target, s.Tok, values[i])
		}
	}
}

// The engine's fields that C++ cannot assign to.
var setters = map[string]string{
	"Location": "SetActorLocation", "Rotation": "SetActorRotation", "Owner": "SetOwner", "Instigator": "SetInstigator",
	"bHidden": "SetHidden", "bReplicateMovement": "SetReplicatingMovement",
	"NetUpdateFrequency":    "SetNetUpdateFrequency",
	"MinNetUpdateFrequency": "SetMinNetUpdateFrequency", "NetCullDistanceSquared": "SetNetCullDistanceSquared",
	"PlayerName": "SetPlayerName", "Score": "SetScore",
}

// setter returns the call, up to its bracket, that sets one of the engine's fields, or "".
func (b *body) setter(v value) string {
	if v.property == nil || !v.whole || !v.property.Owner.IsNative() {
		return ""
	}
	name := spelling(v.property.Name, true)
	switch ofComponent := name == "bReplicates" && v.holder.isA("ActorComponent"); {
	case ofComponent && v.holder.text == "this" && b.constructs:
		return "SetIsReplicatedByDefault"
	case ofComponent:
		return v.holder.arrow() + "SetIsReplicated"
	case setters[name] != "" && v.holder.isA("Actor"):
		return v.holder.arrow() + setters[name]
	}
	return ""
}

// assign writes target = e, target += e, or with no e target++.
func (b *body) assign(target ast.Expr, op token.Token, e ast.Expr) {
	if b.assignThroughSetter(target, op, e) {
		return
	}
	v := b.place(target)
	if b.isConst && v.property != nil && v.holder.text == "this" {
		b.mutable[v.property.Name] = true
	}
	if v.property == nil || !v.property.Replicated || b.constructs ||
		!b.self.class.IsBlueprint() && !v.property.Owner.IsBlueprint() {
		b.write(v, target, op, e)
		return
	}
	call, _ := e.(*ast.CallExpr)
	isSetNode := v.whole && (call == nil || !b.editsInPlace(target, call))
	if isSetNode && v.holder.isA("Actor") {
		b.line("%sFlushNetDormancy();", v.holder.arrow())
	}
	b.write(v, target, op, e)
	owner := b.ofClass(v.property.Owner).d
	if owner != nil && has(owner.Variable(v.property.Name).Specifiers, "PushModel") {
		b.effect(b.markDirty(v))
	}
	if isSetNode && v.property.Owner.IsBlueprint() && v.property.RepNotifyFunc != "" {
		b.line("%s%s();", v.holder.arrow(), v.property.RepNotifyFunc)
	}
}

var binaryOf = map[token.Token]token.Token{
	token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB, token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO,
	token.INC: token.ADD, token.DEC: token.SUB, token.AND_NOT_ASSIGN: token.AND_NOT,
}

// spelledOut returns the value that an assignment such as += gives.
func spelledOut(target ast.Expr, op token.Token, e ast.Expr) ast.Expr {
	if e == nil {
		e = &ast.BasicLit{Kind: token.INT, Value: "1"}
	}
	if op == token.ASSIGN {
		return e
	}
	return &ast.BinaryExpr{X: target, Op: binaryOf[op], Y: e}
}

func (b *body) assignThroughSetter(target ast.Expr, op token.Token, e ast.Expr) bool {
	var v, outer value
	part, isPart := target.(*ast.SelectorExpr)
	b.aside(func() {
		if v = b.place(target); isPart {
			outer = b.place(part.X)
		}
	})
	switch {
	case b.setter(v) != "":
		b.line("%s(%s);", b.setter(v), b.as(spelledOut(target, op, e), v.typ).text)
	case b.setter(outer) != "" && outer.kind == isStruct:
		copied := b.store("New"+outer.property.Name, b.expr(part.X, typ{}))
		member, _ := b.member(copied, part.Sel.Name)
		b.write(member, target, op, e)
		b.line("%s(%s);", b.setter(outer), copied.text)
	default:
		return false
	}
	return true
}

// editsInPlace reports whether target = call is the prompt's way to add to an array, or to remove from it.
func (b *body) editsInPlace(target ast.Expr, call *ast.CallExpr) bool {
	name := decl.NameOf(call.Fun)
	return (name == "append" || name == "remove") && b.code.Text(call.Args[0]) == b.code.Text(target)
}

func (b *body) write(v value, target ast.Expr, op token.Token, e ast.Expr) {
	v = items(v)
	call, _ := e.(*ast.CallExpr)
	switch {
	case e == nil:
		b.line("%s%s;", op, v.text)
	case call != nil && target.Pos().IsValid() && b.editsInPlace(target, call):
		b.edit(v, call)
	case v.kind == isArray && decl.NameOf(e) == "nil":
		b.line("%s.Empty();", v.text)
	case call != nil && decl.NameOf(call.Fun) == "make":
		b.line("%s.Init(%s, %s);", v.text, b.empty(v.element()), b.as(call.Args[1], intType).text)
	case v.kind == isFixed && v.property != nil:
		from, index := b.store("From", b.as(e, v.typ)), b.fresh("Index")
		b.line("for (int32 %s = 0; %[1]s < %d; ++%[1]s)", index, v.length)
		b.block("", func() { b.line("%s[%s] = %s[%[2]s];", v.text, index, from.text) })
	case op == token.AND_NOT_ASSIGN || v.kind == isName && op != token.ASSIGN:
		b.line("%s = %s;", v.text, b.as(spelledOut(target, op, e), v.typ).text)
	case op == token.ASSIGN || !v.isVector():
		b.line("%s %s %s;", v.text, op, b.as(e, v.typ).text)
	default:
		b.line("%s %s %s;", v.text, op, b.expr(e, typ{}).text)
	}
}

// edit does to an array what a call of append or remove does to its first argument.
func (b *body) edit(array value, call *ast.CallExpr) {
	switch {
	case strings.EqualFold(decl.NameOf(call.Fun), "remove"):
		b.line("%s.RemoveAt(%s);", array.text, b.as(call.Args[1], intType).text)
	case call.Ellipsis.IsValid():
		if part, ok := call.Args[1].(*ast.SliceExpr); ok && rootOf(part.X) != rootOf(call.Args[0]) {
			b.addSlice(array, part)
		} else {
			b.line("%s.Append(%s);", array.text, b.as(call.Args[1], array.typ).text)
		}
	default:
		for _, e := range call.Args[1:] {
			b.line("%s.Add(%s);", array.text, b.as(e, array.element()).text)
		}
	}
}

func (b *body) addSlice(to value, e *ast.SliceExpr) {
	from := items(b.expr(e.X, typ{}))
	low, high := operand("0", intType), length(from)
	if e.Low != nil {
		low = b.as(e.Low, intType)
	}
	if e.High != nil {
		high = b.as(e.High, intType)
	}
	b.scoped(func() {
		index := b.fresh("Index")
		b.line("for (int32 %s = %s; %[1]s < %[3]s; ++%[1]s)", index, low.text, high.within(relational))
		b.block("", func() { b.line("%s.Add(%s[%s]);", to.text, from.text, index) })
	})
}

func (b *body) make(name string, call *ast.CallExpr) value {
	count := b.as(call.Args[1], intType)
	array := b.variable(name, b.resolve(call.Args[0]))
	b.line("%s.Init(%s, %s);", array.text, b.empty(array.element()), count.text)
	return array
}

// empty is the value that a variable of some type starts with.
func (u *unit) empty(t typ) string {
	if zero := u.zero(t); zero != "" {
		return zero
	}
	return u.spell(t) + "()"
}
