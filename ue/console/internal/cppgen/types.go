package cppgen

import (
	"cmp"
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

type kind uint8

const (
	isUnknown kind = iota
	isBool
	isInt
	isFloat
	isString
	isName
	isEnum
	isStruct
	isObject
	isClass // a TSubclassOf
	isArray
	isFixed
	isFast   // a fast array's struct
	isNative // a pointer to something of the engine's that is no UObject here
)

// A typ is a type of C++.
type typ struct {
	kind   kind
	name   string            // AActor for an object or a class; "" for a TArray or a fixed array
	d      *decl.Declaration // nil if it is the engine's
	class  *object.UClass
	native *object.UProperty // of the engine's struct or enum
	goType reflect.Type      // where its methods are
	elem   *typ
	length int
}

var (
	boolType   = typ{kind: isBool, name: "bool"}
	intType    = typ{kind: isInt, name: "int32"}
	floatType  = typ{kind: isFloat, name: "float"}
	stringType = typ{kind: isString, name: "FString"}
	nameType   = typ{kind: isName, name: "FName"}
)

var plainTypes = map[string]typ{
	"bool": boolType, "int": intType, "float": floatType, "float32": floatType, "string": stringType,
	"fstring": stringType, "fname": nameType, "byte": {kind: isInt, name: "uint8"},
	"double": {kind: isFloat, name: "double"}, "float64": {kind: isFloat, name: "double"},
}

func arrayOf(elem typ) typ { return typ{kind: isArray, elem: &elem} }

func (t typ) isNumber() bool { return t.kind == isInt || t.kind == isFloat }
func (t typ) isText() bool   { return t.kind == isString || t.kind == isName }
func (t typ) isList() bool   { return t.elem != nil }
func (t typ) isVector() bool { return t.kind == isStruct && strings.HasPrefix(t.name, "FVector") }

// element is unknown if t is no list, as in code that would fail when it ran.
func (t typ) element() typ { return *cmp.Or(t.elem, &typ{}) }

func (t typ) isA(class string) bool {
	for c := t.class; c != nil; c = c.Super {
		if c.IsNative() && c.GetName() == class {
			return true
		}
	}
	return false
}

func (p *Printer) learnNatives() {
	var learn func(property *object.UProperty)
	learn = func(property *object.UProperty) {
		if property.Array != nil {
			learn(property.Array.Inner)
		} else if property.Enum != nil || property.Struct != nil {
			t := p.ofElement(property)
			p.natives[strings.ToLower(t.name)] = t
		}
	}
	for _, class := range p.classes.All() {
		for _, property := range class.PropertyLink {
			if class.IsNative() && property.Owner == class {
				learn(property)
			}
		}
	}
	for _, t := range []reflect.Type{
		reflect.TypeFor[ue.ENetMode](), reflect.TypeFor[object.ELifetimeCondition](),
		reflect.TypeFor[ue.FReplicationFlags](),
	} {
		p.natives[strings.ToLower(t.Name())] = p.ofGo(t)
	}
}

// prefixed gives a struct's or an enum's name the letter that Unreal demands.
func prefixed(letter byte, name string) string {
	if len(name) > 1 && name[0] == letter && unicode.IsUpper(rune(name[1])) {
		return name
	}
	return string(letter) + capital(name)
}

func capital(name string) string {
	letters := []rune(name)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// named returns the type that the prompt knows by a name.
func (p *Printer) named(name string) typ {
	lower := strings.ToLower(name)
	if d := p.index.Find(name); d != nil && d.Kind != decl.Class {
		t := typ{kind: isStruct, name: prefixed('F', d.Name), d: d}
		if d.Kind == decl.Enum {
			t.kind, t.name = isEnum, prefixed('E', d.Name)
		}
		if d.Cpp != nil {
			t.name = d.Cpp.Name
		}
		return t
	} else if d != nil {
		return p.ofClass(p.classes.FindClass(d.Name))
	}
	switch _, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(lower, "u"), "int")); {
	case plainTypes[lower].kind != isUnknown:
		return plainTypes[lower]
	case err == nil && strings.Contains(lower, "int"):
		return typ{kind: isInt, name: lower}
	case p.natives[lower].kind != isUnknown:
		return p.natives[lower]
	case strings.HasPrefix(lower, "fvector_netquantize"):
		t := p.natives["fvector"]
		t.name = "FVector_NetQuantize" + strings.Replace(lower[len("fvector_netquantize"):], "n", "N", 1)
		return t
	}
	return p.ofClass(p.classes.FindClass(name))
}

func (p *Printer) ofClass(class *object.UClass) typ {
	if class == nil {
		return typ{}
	}
	t := typ{kind: isObject, class: class, goType: reflect.TypeOf(class.GetDefaultObject().Self())}
	if t.name = "U" + class.GetName(); t.isA("Actor") {
		t.name = "A" + class.GetName()
	}
	if !class.IsNative() {
		t.d = p.index.Find(class.GetName())
	}
	return t
}

func (p *Printer) resolve(e ast.Expr) typ {
	switch e := e.(type) {
	case *ast.Ident:
		return p.named(e.Name)
	case *ast.ArrayType:
		t := arrayOf(p.resolve(e.Elt))
		if length, ok := e.Len.(*ast.BasicLit); ok {
			t.length, _ = strconv.Atoi(length.Value)
			t.kind = isFixed
		}
		return t
	case *ast.IndexExpr:
		t := p.resolve(e.Index)
		t.kind = isClass
		return t
	}
	return typ{}
}

// ofVariable is the type of a member of d.
func (p *Printer) ofVariable(d *decl.Declaration, v *decl.Variable) typ {
	t := p.resolve(v.Type)
	if has(v.Specifiers, "FastArray") {
		t.kind, t.name = isFast, "F"+d.Name+capital(v.Name)
	}
	return t
}

func (p *Printer) ofProperty(property *object.UProperty) typ {
	if owner := property.Owner; owner != nil && !owner.IsNative() {
		if d := p.index.Find(owner.GetName()); d != nil && d.Cpp == nil && d.Variable(property.Name) != nil {
			return p.ofVariable(d, d.Variable(property.Name))
		}
	}
	t := p.ofElement(property)
	if property.Type.Kind() == reflect.Array {
		return typ{kind: isFixed, elem: &t, length: property.ArrayDim}
	}
	return t
}

func (p *Printer) ofElement(property *object.UProperty) typ {
	switch goType := property.ElementType(); {
	case property.Array != nil:
		return arrayOf(p.ofProperty(property.Array.Inner))
	case property.Enum != nil:
		return typ{kind: isEnum, name: property.Enum.Name, native: property, d: p.index.Find(property.Enum.Name)}
	case property.Struct != nil && property.Struct.FastArrayItems != nil:
		elem := p.ofProperty(property.Struct.FastArrayItems.Array.Inner)
		return typ{kind: isFast, name: property.Struct.GetName(), elem: &elem}
	case property.Struct != nil:
		return typ{kind: isStruct, name: property.Struct.GetName(), native: property, goType: reflect.PointerTo(goType)}
	case goType == reflect.TypeFor[*object.UClass]():
		t := p.named(cmp.Or(property.PropertyClass, "Object"))
		t.kind = isClass
		return t
	case property.Kind == object.KindObject && property.PropertyClass != "":
		return p.named(property.PropertyClass)
	case property.Kind == object.KindObject:
		return p.named(goType.Elem().Name()[1:])
	case goType.Name() == "FName":
		return nameType
	default:
		return p.named(goType.Kind().String())
	}
}

func (p *Printer) ofGo(t reflect.Type) typ {
	if t.Kind() == reflect.Int {
		return intType
	}
	if property, err := object.NewProperty(t); err == nil {
		if known := p.ofProperty(property); known.kind != isUnknown {
			return known
		}
	}
	if t.Kind() == reflect.Pointer {
		return typ{kind: isNative, name: t.Elem().Name(), goType: t}
	}
	return typ{}
}

// A field is a member of a struct.
type field struct {
	name string
	typ
}

func (p *Printer) fieldsOf(t typ) (fields []field) {
	if t.native != nil && t.native.Struct != nil {
		for _, property := range t.native.Struct.PropertyLink {
			fields = append(fields, field{spelling(property.Name, t.d == nil), p.ofProperty(property)})
		}
	} else if t.kind == isStruct && t.d != nil {
		for _, v := range t.d.Variables {
			fields = append(fields, field{v.Name, p.resolve(v.Type)})
		}
	}
	return fields
}

// spelling undoes the capital that Go gives to the engine's bReplicates.
func spelling(name string, isGo bool) string {
	if isGo && len(name) > 2 && name[0] == 'B' && unicode.IsUpper(rune(name[1])) {
		return "b" + name[1:]
	}
	return name
}

func valuesOf(enum typ) []string {
	if enum.d != nil {
		return enum.d.EnumValues
	} else if enum.kind == isEnum {
		return enum.native.Enum.Names
	}
	return nil
}

// isItem reports whether some fast array holds a struct.
func (p *Printer) isItem(t typ) bool {
	return t.d != nil && slices.ContainsFunc(p.all, func(d *decl.Declaration) bool {
		return slices.ContainsFunc(d.Variables, func(v *decl.Variable) bool {
			return has(v.Specifiers, "FastArray") && p.resolve(v.Type).elem.d == t.d
		})
	})
}

// use returns a type's name, and has the unit declare or include it.
func (u *unit) use(t typ) string {
	if t.kind == isClass {
		t.kind = isObject
	}
	u.uses[t.name] = t
	return t.name
}

// spell writes a type for a local, a parameter or a result.
func (u *unit) spell(t typ) string {
	switch t.kind {
	case isUnknown:
		return "auto"
	case isObject:
		return u.use(t) + "*"
	case isNative:
		return t.name + "*"
	case isClass:
		return "TSubclassOf<" + u.use(t) + ">"
	case isArray:
		return "TArray<" + u.spell(t.element()) + ">"
	case isFixed:
		return fmt.Sprintf("TStaticArray<%s, %d>", u.spell(t.element()), t.length)
	}
	return u.use(t)
}

// spellMember writes a type as a UPROPERTY has it.
func (u *unit) spellMember(t typ) string {
	switch t.kind {
	case isObject:
		return "TObjectPtr<" + u.use(t) + ">"
	case isArray:
		return "TArray<" + u.spellMember(t.element()) + ">"
	case isEnum:
		if t.d == nil {
			return "TEnumAsByte<" + t.name + ">"
		}
	}
	return u.spell(t)
}

// spellParameter passes what is large by const reference, unless the function changes it.
func (u *unit) spellParameter(t typ, changes bool) string {
	if !changes && (t.kind == isString || t.kind == isStruct || t.isList()) {
		return "const " + u.spell(t) + "&"
	}
	return u.spell(t)
}

// zero is the initializer that a type needs in order to start as the prompt's does, or "".
func (u *unit) zero(t typ) string {
	switch t.kind {
	case isBool:
		return "false"
	case isInt:
		return "0"
	case isFloat:
		return floatLiteral("0", t)
	case isEnum:
		return u.enumValue(t, valuesOf(t)[0])
	case isObject:
		return "nullptr"
	case isStruct:
		if t.isVector() {
			return "FVector::ZeroVector"
		} else if t.name == "FRotator" {
			return "FRotator::ZeroRotator"
		}
	}
	return ""
}

func (u *unit) enumValue(enum typ, name string) string {
	if enum.d == nil {
		return name
	}
	return u.use(enum) + "::" + name
}

func floatLiteral(digits string, t typ) string {
	if n, err := strconv.ParseInt(digits, 0, 64); err == nil {
		digits = fmt.Sprint(n, ".")
	}
	if t.name != "double" {
		return digits + "f"
	} else if strings.HasSuffix(digits, ".") {
		return digits + "0"
	}
	return digits
}

func has(settings []decl.Setting, name string) bool { return decl.Find(settings, name) != nil }

func hasWord(text, word string) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	return slices.Contains(strings.FieldsFunc(text, isSeparator), word)
}
