package lang

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/object"
)

func (f *frame) evalSelector(e *ast.SelectorExpr) value {
	name := e.Sel.Name
	if t := f.enumNamed(e.X); t != nil {
		v, ok := enumValue(t, name)
		if !ok {
			failNoEnumValue(t, name)
		}
		return v
	}
	if holder, ok := e.X.(*ast.SelectorExpr); ok { // not as its items, if it is a fast array
		return f.selectMember(f.evalSelector(holder), f.code.Text(e.X), name)
	}
	return f.selectMember(f.eval(e.X), f.code.Text(e.X), name)
}

// enumNamed returns the enum that e names, as in Phase.Playing, or nil. A property may well have its
// enum's name, and hides nothing, since a byte has no members.
func (f *frame) enumNamed(e ast.Expr) *object.UProperty {
	if name, ok := e.(*ast.Ident); ok {
		if t, _ := f.in.types.get(name.Name); kindOf(t) == object.KindEnum {
			if v, found := f.lookUp(name.Name); !found || v.isInteger() {
				return t
			}
		}
	}
	return nil
}

// selectMember returns a member of v, which was written as text.
func (f *frame) selectMember(v value, text, name string) value {
	switch v.kind() {
	case object.KindObject:
		o := f.receiver(v, text, name)
		if member, ok := f.in.findMember(o, name); ok {
			return member
		}
		if f.in.hasFunction(o.GetClass(), name) {
			fail("%s is a function; call it, as in %s.%[1]s()", name, text)
		}
		f.failNoMember(o, text, name)
	case object.KindStruct:
		return f.structMember(v, name)
	case 0:
		if isNil(v) {
			fail("%s is nil, so it has no %s", text, name)
		}
		if field, ok := f.in.goField(v.Value, name); ok {
			return field
		}
	}
	fail("%s is %s, which has no member %s%s", text, f.describe(v), name, suggest.Hint(name, f.membersOf(v)))
	return value{}
}

// receiver returns the object whose member is wanted. A function may still read one that has just
// been destroyed, as C++ may until it is collected.
func (f *frame) receiver(v value, text, member string) *object.UObject {
	o := f.object(v)
	if o == nil {
		fail("%s is nil on this machine, so it has no %s", text, member)
	} else if o.IsPendingKill() && f.body == nil {
		fail("%s has been destroyed, so it has no %s", text, member)
	}
	return o
}

func (f *frame) failNoMember(o *object.UObject, text, name string) {
	if class := object.Cast[object.UClass](o); class != nil && class.FindProperty(name) != nil {
		fail("%s is a class, and only its objects have %s; spawn one and use its label", text, name)
	}
	class := o.GetClass()
	if _, exists := reflect.TypeOf(o.Self()).MethodByName(name); exists {
		fail("%s.%s is for the engine to call, and not the game", class.GetName(), name)
	}
	fail("%s has no member %s%s", class.GetName(), name, suggest.Hint(name, f.in.memberNames(class)))
}

// findMember returns a property of o, or an exported Go field that is not one, which is read-only.
func (in *Interp) findMember(o *object.UObject, name string) (value, bool) {
	if p := o.GetClass().FindProperty(name); p != nil {
		return propertyOf(o, p), true
	}
	return in.goField(reflect.ValueOf(o.Self()), name)
}

// propertyOf returns a property of o. A declared fast array appears as its items alone.
func propertyOf(o *object.UObject, p *object.UProperty) value {
	v := value{Value: p.ValueIn(o), t: p, place: place{settable: isGameObject(o), owner: o, property: p}}
	if isDeclaredFastArray(p) {
		v = v.member(p.Struct.FastArrayItems)
	}
	v.whole = true
	return v
}

func (f *frame) structMember(v value, name string) value {
	if p := v.t.Struct.FindProperty(name); p != nil {
		return v.member(p)
	}
	if item := itemIdentity(v); item != nil {
		if field, ok := f.in.goField(reflect.ValueOf(item), name); ok {
			return field
		}
	}
	fail("%s has no member %s%s", typeName(v.t), name, suggest.Hint(name, f.membersOf(v)))
	return value{}
}

// membersOf lists what may follow v and a dot.
func (f *frame) membersOf(v value) []string {
	switch v.kind() {
	case object.KindObject:
		if o := f.object(v); o != nil {
			return f.in.memberNames(o.GetClass())
		}
	case object.KindStruct:
		return slices.Concat(propertyNames(v.t.Struct.PropertyLink), f.in.goType(v.Addr().Type()).methods.names)
	case 0:
		t := f.in.goType(v.Type())
		getters := slices.DeleteFunc(slices.Clone(t.methods.names), func(name string) bool { return !isGetter(name) })
		return slices.Concat(t.fields.names, getters)
	}
	return nil
}

func (in *Interp) memberNames(class *object.UClass) []string {
	native := in.nativeType(class)
	names := slices.Concat(propertyNames(class.PropertyLink), native.fields.names, native.methods.names,
		timerFunctions.names)
	for _, fn := range class.Functions() {
		names = append(names, fn.GetName())
	}
	return names
}

func (in *Interp) hasFunction(class *object.UClass, name string) bool {
	return findFunction(class, name) != nil || in.nativeType(class).methods.has(name) || timerFunctions.has(name) ||
		class.FindLaterFunction(name) != nil
}

func propertyNames(properties []*object.UProperty) (names []string) {
	for _, p := range properties {
		names = append(names, p.Name)
	}
	return names
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
