package lang

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/object"
)

type variable struct {
	name string
	value

	// Of C++.
	isConst bool
	rebinds bool  // it is a pointer to something other than an object, so = gives it another place
	born    *stop // the doubt under which it was declared
}

var literalNames = []string{"true", "false", "nil"}

func exactly(a, b string) bool { return a == b }

func findVariable(variables []variable, name string, same func(a, b string) bool) *variable {
	for i := len(variables) - 1; i >= 0; i-- {
		if same(variables[i].name, name) {
			return &variables[i]
		}
	}
	return nil
}

// declare makes a variable that holds v. Outside any block at the prompt, it outlives the entry.
func (f *frame) declare(name string, v value) {
	if name == "_" {
		return
	}
	if isReserved(name) {
		fail("%s is a word of the language; choose another name", name)
	}
	v.constant, v.place = false, place{settable: true}
	if f.body != nil || f.blocks > 0 {
		if old := findVariable(f.locals[f.scope:], name, exactly); old != nil {
			old.value = v
		} else {
			f.locals = append(f.locals, variable{name: name, value: v})
		}
		return
	}
	if _, isLabel := f.in.host.Label(f.world, name); isLabel {
		fail("%s is a label; choose another name for the variable", name)
	}
	f.change()
	v.global = true
	f.in.globals = slices.DeleteFunc(f.in.globals, func(old variable) bool { return strings.EqualFold(old.name, name) })
	f.in.globals = append(f.in.globals, variable{name: name, value: v})
}

func isReserved(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(literalNames, name) || name == "self" || name == "super"
}

// lookUp finds a variable, a member of self or a label. Case is ignored only when nothing is spelt
// exactly so, which keeps `Ammo = ammo` and `Gun = gun` meaning what they seem to.
func (f *frame) lookUp(name string) (value, bool) {
	if v := findVariable(f.locals, name, exactly); v != nil {
		return v.current(), true
	}
	if member, ok := f.archive.member(name); ok {
		return member, true
	}
	if f.self != nil {
		member := f.self.GetClass().FindProperty(name)
		if member != nil && member.Name == name && !(member.Owner.IsNative() && f.hidesMember(name)) {
			return propertyOf(f.self, member), true
		}
	}
	if f.world == nil {
		return value{}, false
	}
	if v := findVariable(f.in.globals, name, exactly); v != nil {
		return v.value, true
	}
	if v := findVariable(f.locals, name, strings.EqualFold); v != nil {
		return v.current(), true
	}
	if o, ok := f.in.host.Label(f.world, name); ok {
		return makeObject(o), true
	}
	if f.self != nil {
		if v, ok := f.in.findMember(f.self, name); ok && !f.hidesMember(name) {
			return v, true
		}
	}
	if v := findVariable(f.in.globals, name, strings.EqualFold); v != nil {
		return v.value, true
	}
	return value{}, false
}

// evalName returns what a name stands for. Where a class or an enum's value is wanted, one of that
// name comes before a variable or a label that is something else: count(Door) is not about door.
func (f *frame) evalName(name string, want *object.UProperty) value {
	switch lower := strings.ToLower(name); {
	case lower == "true" || lower == "false":
		return makeBool(lower == "true")
	case lower == "nil":
		return makeObject(nil)
	case lower == "self" && f.self != nil:
		return makeObject(f.self)
	}
	v, found := f.lookUp(name)
	if kindOf(want) == object.KindEnum && v.kind() != object.KindEnum {
		if constant, ok := enumValue(want, name); ok {
			return constant
		}
	}
	if found && (!isClassReference(want) || isClassReference(v.t) || v.class() != nil) {
		return v
	}
	if constants, ok := f.in.constants.get(name); ok && !isClassReference(want) {
		if len(constants) > 1 {
			fail("several enums have a value %s; say which, as in %s.%[1]s", name, typeName(constants[0].t))
		}
		return constants[0]
	}
	if class := f.in.findClass(name); class != nil {
		return makeReference(classType, &class.UObject)
	}
	if !found {
		f.failUnknown(name, want)
	}
	return v
}

func enumValue(t *object.UProperty, name string) (value, bool) {
	i := slices.IndexFunc(t.Enum.Names, func(n string) bool { return strings.EqualFold(n, name) })
	return makeInt(t, int64(i)), i >= 0
}

func (f *frame) failUnknown(name string, want *object.UProperty) {
	switch lower := strings.ToLower(name); {
	case lower == "nullptr" || lower == "null":
		fail("there is no %s; write nil", name)
	case lower == "this":
		fail("there is no %s; in a class's function, write self", name)
	case lower == "self" || lower == "super":
		fail("%s has a meaning only in a class's function", name)
	case f.isFunction(name):
		fail("%s is a function; call it, as in %[1]s()", name)
	case f.in.types.has(name):
		fail("%s is a type, and not a value", name)
	case isClassReference(want):
		fail("there is no class %s%s", name, suggest.Hint(name, f.in.classNames()))
	case kindOf(want) == object.KindEnum:
		failNoEnumValue(want, name)
	}
	hint := suggest.Hint(name, f.names())
	if hint == "" && (kindOf(want) == object.KindString || kindOf(want) == object.KindName) {
		hint = "; text goes in double quotes"
	} else if f.world == nil {
		hint = ", and a label cannot be used before any world exists (set the value in BeginPlay)" + hint
	}
	fail("nothing is named %s%s", name, hint)
}

func failNoEnumValue(t *object.UProperty, name string) {
	hint := suggest.Hint(name, t.Enum.Names)
	if hint == "" {
		hint = "; its values are " + enumValues(t)
	}
	fail("%s has no value %s%s", t.Enum.Name, name, hint)
}

func enumValues(t *object.UProperty) string {
	return strings.Join(strings.Fields(strings.Join(t.Enum.Names, " ")), ", ") // without the unused numbers
}

// names lists what a bare name could be in this frame, the nearest first.
func (f *frame) names() (names []string) {
	for _, v := range slices.Concat(f.locals, f.in.globals) {
		names = append(names, v.name)
	}
	if f.self != nil {
		names = append(names, f.in.memberNames(f.self.GetClass())...)
	}
	if f.archive != nil {
		names = append(names, propertyNames(f.archive.self.t.Struct.PropertyLink)...)
	}
	if f.world != nil {
		names = append(names, f.in.host.Labels()...)
	}
	return slices.Concat(names, builtins.names, f.in.constants.names, f.in.typeNames(), literalNames)
}

// Names lists the variables, labels, functions, enum values and types that the prompt knows.
func (in *Interp) Names() []string { return in.promptFrame().names() }

// Knows reports whether a statement could begin with name.
func (in *Interp) Knows(name string) bool {
	f := in.promptFrame()
	_, found := f.lookUp(name)
	return found || token.IsKeyword(name) || isReserved(name) || f.isFunction(name) ||
		in.constants.has(name) || in.findType(name) != nil
}

// hintOr suggests a name like the given one, or else the remedy.
func (f *frame) hintOr(name, remedy string) string {
	return cmp.Or(suggest.Hint(name, f.names()), remedy)
}
