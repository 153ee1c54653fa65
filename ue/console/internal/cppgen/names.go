package cppgen

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// identifier looks for a name in the order that the prompt does: exactly as it is spelt, and then in any case.
func (b *body) identifier(name string, want typ) value {
	switch lower := strings.ToLower(name); lower {
	case "true", "false":
		return value{typ: boolType, text: lower, constant: true}
	case "nil":
		return operand(pick(want.isList(), "{}", "nullptr"), typ{})
	case "self":
		return operand("this", b.self)
	}
	member, isMember := b.member(operand("this", b.self), name)
	isExact := isMember && (member.property == nil || member.property.Name == name)
	for _, l := range slices.Backward(b.locals) {
		if l.name == name || !isExact && strings.EqualFold(l.name, name) {
			return l.value
		}
	}
	if v, ok := b.constantOf(want, name); ok && member.kind != isEnum {
		return v
	}
	t := b.named(name)
	switch {
	case t.kind == isObject &&
		(want.kind == isClass && member.kind != isClass || !isMember && t.class.GetName() == name):
		t.kind = isClass
		return operand(b.use(t)+"::StaticClass()", t)
	case !isExact && (name == "gamestate" || name == "gamemode"):
		return b.framework(name, typ{})
	case isMember:
		return member
	}
	for _, enum := range b.enums() {
		if v, ok := b.constantOf(enum, name); ok {
			return v
		}
	}
	if strings.HasPrefix(name, "NetGroup") {
		return operand("UE::Net::"+name, nameType)
	}
	return operand(name, b.named("Actor")) // a label, which only the prompt has
}

// framework writes the label gamestate or gamemode, as a class of the game's own if that is not unknown.
func (b *body) framework(label string, as typ) value {
	getter, base := "GetGameState", "GameStateBase"
	if label == "gamemode" {
		getter, base = "GetAuthGameMode", "GameModeBase"
	}
	if as.kind == isUnknown {
		return operand("GetWorld()->"+getter+"()", b.named(base))
	}
	return operand("GetWorld()->"+getter+"<"+b.use(as)+">()", as)
}

func (p *Printer) enums() (enums []typ) {
	for _, d := range p.all {
		if d.Kind == decl.Enum {
			enums = append(enums, p.named(d.Name))
		}
	}
	for _, t := range p.natives {
		enums = append(enums, t)
	}
	return enums
}

func (b *body) constantOf(enum typ, name string) (value, bool) {
	for _, known := range valuesOf(enum) {
		if strings.EqualFold(known, name) {
			return value{typ: enum, text: b.enumValue(enum, known), constant: true}, true
		}
	}
	return value{}, false
}

func (b *body) selector(e *ast.SelectorExpr) value {
	if v, ok := b.constantOf(b.resolve(e.X), e.Sel.Name); ok {
		return v
	}
	of := b.narrow(b.expr(e.X, typ{}), func(t typ) bool {
		_, ok := b.member(operand("", t), e.Sel.Name)
		return ok
	})
	v, _ := b.member(of, e.Sel.Name)
	return v
}

// narrow casts an object to the first class that has what is asked of it, since the prompt needs no such cast.
func (b *body) narrow(v value, suits func(typ) bool) value {
	if v.kind != isObject || suits(v.typ) {
		return v
	}
	classes := slices.Clone(b.classes.All())
	rank := func(c *object.UClass) int { // a class of the sample game is the least likely
		if !c.IsNative() {
			return 1
		} else if strings.Contains(c.Type.PkgPath(), "shooter") {
			return 2
		}
		return 0
	}
	slices.SortStableFunc(classes, func(x, y *object.UClass) int { return rank(x) - rank(y) })
	for _, class := range classes {
		if t := b.ofClass(class); class.IsChildOf(v.class) && suits(t) {
			for _, label := range []string{"gamestate", "gamemode"} {
				if v.text == b.framework(label, typ{}).text {
					return b.framework(label, t)
				}
			}
			return b.convert(v, t)
		}
	}
	return v
}

// member returns a variable of an object or a struct. If there is none it returns the name as it was written.
func (b *body) member(of value, name string) (value, bool) {
	if of.kind == isObject && of.class.FindProperty(name) != nil {
		property := of.class.FindProperty(name)
		if of.text != "this" && of.text != "" {
			b.use(of.typ)
		}
		text := of.arrow() + spelling(property.Name, property.Owner.IsNative())
		return value{typ: b.ofProperty(property), text: text, holder: &of, property: property, whole: true}, true
	}
	for _, f := range b.fieldsOf(of.typ) {
		if strings.EqualFold(f.name, name) {
			return of.part(of.arrow()+f.name, f.typ), true
		}
	}
	if of.kind == isNative && of.goType.Kind() == reflect.Pointer {
		if f, ok := of.goType.Elem().FieldByNameFunc(func(n string) bool { return strings.EqualFold(n, name) }); ok {
			return operand(of.arrow()+spelling(f.Name, true), b.ofGo(f.Type)), true
		}
	}
	return operand(of.arrow()+name, typ{}), false
}
