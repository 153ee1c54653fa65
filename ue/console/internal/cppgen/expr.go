package cppgen

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// A value is an expression of C++.
type value struct {
	typ
	text     string
	binding  int // how loosely its outermost operator binds
	constant bool
	literal  bool // it is a number, or TEXT("…")

	// If it lies in a property of an object:
	holder   *value
	property *object.UProperty
	whole    bool
}

// How loosely C++'s operators bind.
const (
	postfix = iota
	prefix
	product
	sum
	shift
	relational
	equality
	bitAnd
	bitXor
	bitOr
	and
	or
	conditional
)

var bindings = map[token.Token]int{
	token.MUL: product, token.QUO: product, token.REM: product, token.ADD: sum, token.SUB: sum, token.SHL: shift,
	token.SHR: shift, token.LSS: relational, token.LEQ: relational, token.GTR: relational, token.GEQ: relational,
	token.EQL: equality, token.NEQ: equality, token.AND: bitAnd, token.XOR: bitXor, token.OR: bitOr, token.LAND: and,
	token.LOR: or,
}

func operand(text string, t typ) value { return value{typ: t, text: text} }

// within returns the text, in brackets unless it binds more tightly than some operator.
func (v value) within(binding int) string {
	if v.binding >= max(binding, prefix) {
		return "(" + v.text + ")"
	}
	return v.text
}

// arrow is what stands before the name of one of v's members.
func (v value) arrow() string {
	switch {
	case v.text == "this":
		return ""
	case v.kind == isObject || v.kind == isNative || v.kind == isUnknown:
		return v.within(prefix) + "->"
	}
	return v.within(prefix) + "."
}

// part returns a member or an element of v.
func (v value) part(text string, t typ) value {
	return value{typ: t, text: text, holder: v.holder, property: v.property}
}

// items returns the TArray of a fast array, and anything else as it is.
func items(v value) value {
	if v.kind == isFast {
		return v.part(v.text+".Items", arrayOf(v.element()))
	}
	return v
}

func length(v value) value {
	switch v = items(v); {
	case v.kind == isFixed:
		return operand(itoa(v.length), intType)
	case v.isText():
		return operand(asString(v).arrow()+"Len()", intType)
	}
	return operand(v.within(prefix)+".Num()", intType)
}

func asString(v value) value {
	switch {
	case v.literal:
		return operand("FString("+v.text+")", stringType)
	case v.kind == isName:
		return operand(v.arrow()+"ToString()", stringType)
	}
	return v
}

// as writes an expression where a type is wanted.
func (b *body) as(e ast.Expr, want typ) value { return b.convert(b.expr(e, want), want) }

func (b *body) convert(v value, to typ) value {
	switch {
	case to.kind == isArray:
		return items(v)
	case v.kind == isObject && to.kind == isObject && !v.class.IsChildOf(to.class):
		return operand("Cast<"+b.use(to)+">("+v.text+")", to)
	case v.kind == isName && to.kind == isString && !v.literal:
		return asString(v)
	case v.kind == isString && to.kind == isName && !v.literal:
		return operand("FName(*"+v.within(prefix)+")", to)
	}
	return v
}

func (b *body) list(list []ast.Expr, of typ) string {
	var texts []string
	for _, e := range list {
		texts = append(texts, b.as(e, of).text)
	}
	return strings.Join(texts, ", ")
}

// The engine's fields that C++ reads through a function.
var getters = map[string]string{
	"Actor.Location": "GetActorLocation", "Actor.Rotation": "GetActorRotation", "Actor.Velocity": "GetVelocity",
	"Actor.Role": "GetLocalRole", "Actor.RemoteRole": "GetRemoteRole", "Actor.Owner": "GetOwner",
	"Actor.Instigator": "GetInstigator", "Actor.BTearOff": "GetTearOff", "Actor.BReplicates": "GetIsReplicated",
	"Pawn.Controller": "GetController", "Pawn.PlayerState": "GetPlayerState", "Controller.Pawn": "GetPawn",
	"PlayerState.PlayerName": "GetPlayerName", "PlayerState.Score": "GetScore", "PlayerState.PlayerId": "GetPlayerId",
	"Character.CharacterMovement": "GetCharacterMovement", "GameMode.MatchState": "GetMatchState",
}

func getterOf(v value) string {
	if v.property == nil || !v.whole || !v.property.Owner.IsNative() {
		return ""
	}
	return getters[v.property.Owner.GetName()+"."+v.property.Name]
}

func (b *body) expr(e ast.Expr, want typ) value {
	v := b.placeFor(e, want)
	if getter := getterOf(v); getter != "" {
		return operand(v.holder.arrow()+getter+"()", v.typ)
	}
	return v
}

// place writes an expression that is to be assigned to.
func (b *body) place(e ast.Expr) value {
	if part, ok := e.(*ast.SelectorExpr); ok {
		var outer value
		if b.aside(func() { outer = b.place(part.X) }); outer.kind == isStruct {
			v, _ := b.member(b.place(part.X), part.Sel.Name)
			return v
		}
	}
	v := b.placeFor(e, typ{})
	if getterOf(v) == "GetVelocity" && v.holder.isA("Character") {
		b.includes["GameFramework/CharacterMovementComponent.h"] = true
		v.text = v.holder.arrow() + "GetCharacterMovement()->Velocity"
	}
	return v
}

func (b *body) placeFor(e ast.Expr, want typ) value {
	switch e := e.(type) {
	case *ast.BasicLit:
		return literal(e, want)
	case *ast.Ident:
		return b.identifier(e.Name, want)
	case *ast.ParenExpr:
		return b.expr(e.X, want)
	case *ast.SelectorExpr:
		return b.selector(e)
	case *ast.IndexExpr:
		list := items(b.expr(e.X, typ{}))
		element := list.part(list.within(prefix)+"["+b.as(e.Index, intType).text+"]", typ{})
		if list.isList() {
			element.typ = list.element()
		}
		return element
	case *ast.SliceExpr:
		var from value
		if b.aside(func() { from = b.expr(e.X, typ{}) }); !from.isList() {
			break
		}
		part := b.variable("Part", arrayOf(from.element()))
		b.addSlice(part, e)
		return part
	case *ast.UnaryExpr:
		x := b.expr(e.X, want)
		text := strings.Replace(e.Op.String(), "^", "~", 1) + x.within(prefix)
		return value{typ: x.typ, text: text, binding: prefix, constant: x.constant, literal: x.literal}
	case *ast.BinaryExpr:
		return b.binary(e, want)
	case *ast.CompositeLit:
		return b.composite(e, want)
	case *ast.CallExpr:
		return b.call(e, want)
	}
	return operand(b.code.Text(e), typ{})
}

func literal(e *ast.BasicLit, want typ) value {
	digits := strings.ReplaceAll(strings.Replace(e.Value, "0o", "0", 1), "_", "'")
	v := value{typ: intType, text: digits, constant: true, literal: true}
	switch {
	case e.Kind == token.STRING:
		text, _ := strconv.Unquote(e.Value)
		v.typ, v.text = stringType, "TEXT("+strconv.Quote(text)+")"
	case want.kind == isFloat:
		v.typ, v.text = want, floatLiteral(v.text, want)
	case e.Kind == token.FLOAT:
		v.typ, v.text = floatType, floatLiteral(v.text, floatType)
	}
	return v
}

func (b *body) binary(e *ast.BinaryExpr, want typ) value {
	if e.Op == token.AND_NOT {
		return b.binary(&ast.BinaryExpr{X: e.X, Op: token.AND, Y: &ast.UnaryExpr{Op: token.XOR, X: e.Y}}, want)
	}
	binding, op := bindings[e.Op], e.Op.String()
	x, y := b.expr(e.X, typ{}), value{}
	if binding >= and {
		y = b.inPlace(e.Y, boolType)
	} else {
		y = b.expr(e.Y, x.typ)
	}
	if x.constant && !y.constant {
		x = b.expr(e.X, y.typ)
	}
	if binding == equality {
		if test, ok := emptiness(x, y); ok && (e.Op == token.EQL) == (x.kind == isObject) {
			return value{typ: boolType, text: "!" + test, binding: prefix}
		} else if ok {
			return operand(test, boolType)
		}
	}
	if x.isText() && (e.Op == token.ADD || x.kind != y.kind && !y.literal) {
		if x.kind == isName || y.literal {
			x = asString(x)
		}
		y = b.convert(y, stringType)
	}
	v := value{typ: x.typ, binding: binding, constant: x.constant && y.constant}
	switch {
	case binding == relational || binding == equality || binding >= and:
		v.typ = boolType
	case x.isNumber() && (y.isVector() || y.kind == isFloat && x.kind == isInt || x.constant && y.isNumber()):
		v.typ = y.typ
	}
	loosest := binding + 1
	if binding == or || binding >= bitAnd && binding <= bitOr { // compilers warn of these without brackets
		loosest = pick(binding == or, and, product)
	}
	left := x.within(loosest)
	if x.binding == binding {
		left = x.text
	}
	v.text = left + " " + op + " " + y.within(min(loosest, binding))
	return v
}

// emptiness returns the function that stands for a comparison with nil or "". To the prompt, a destroyed actor is nil.
func emptiness(x, y value) (test string, ok bool) {
	switch {
	case x.kind == isObject && y.text == "nullptr":
		return "IsValid(" + x.text + ")", true
	case x.kind == isString && y.text == `TEXT("")`, x.isList() && y.text == "{}":
		return items(x).arrow() + "IsEmpty()", true
	}
	return "", false
}

func (b *body) composite(e *ast.CompositeLit, want typ) value {
	t := b.resolve(e.Type)
	if t.kind == isUnknown {
		t = want
	}
	if t.kind == isFast {
		t = arrayOf(t.element())
	}
	if t.isList() {
		return operand(b.spell(t)+"{"+b.list(e.Elts, t.element())+"}", t)
	}
	fields := b.fieldsOf(t)
	given, last := make([]string, len(fields)), -1
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			i = slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, decl.NameOf(pair.Key)) })
			element = pair.Value
		}
		if i < 0 || i >= len(fields) {
			return operand(b.code.Text(e), t)
		}
		given[i], last = b.as(element, fields[i].typ).text, max(last, i)
	}
	if last < 0 {
		return operand(b.empty(t), t)
	}
	return operand(b.construct(t, fields, given, last), t)
}

// construct makes a struct from some of its members: with braces if it is an aggregate, or else with its constructor.
func (b *body) construct(t typ, fields []field, given []string, last int) string {
	if t.d == nil || b.isItem(t) {
		for i, f := range fields {
			if given[i] == "" && t.d != nil && t.d.Variables[i].Initial != nil {
				given[i] = b.newBody(nil, &writer{}).initializer(t.d.Variables[i].Initial, f.typ)
			} else if given[i] == "" {
				given[i] = b.empty(f.typ)
			}
		}
		return b.spell(t) + "(" + strings.Join(given, ", ") + ")"
	}
	var parts []string
	for i, f := range fields[:last+1] {
		if given[i] != "" && slices.Contains(given, "") {
			parts = append(parts, "."+f.name+" = "+given[i])
		} else if given[i] != "" {
			parts = append(parts, given[i])
		}
	}
	return b.spell(t) + "{" + strings.Join(parts, ", ") + "}"
}
