package lang

import (
	"fmt"
	"go/ast"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
)

// A type is described by a UProperty with no name, as the engine describes it.
var (
	boolType    = typeFor[bool]()
	byteType    = typeFor[uint8]()
	intType     = typeFor[int32]()
	int64Type   = typeFor[int64]()
	floatType   = typeFor[float32]()
	doubleType  = typeFor[float64]()
	stringType  = typeFor[string]()
	vectorType  = typeFor[core.FVector]()
	objectType  = typeFor[*object.UObject]()
	classType   = typeFor[*object.UClass]()
	objectsType = typeFor[[]*object.UObject]()
)

// The first name of a type is the one that messages use.
var builtinTypes = []struct {
	names string
	t     *object.UProperty
}{
	{"bool", boolType}, {"byte uint8", byteType}, {"int int32", intType}, {"float float32", floatType},
	{"string FString", stringType}, {"FName", typeFor[core.FName]()}, {"double float64", doubleType},
	{"int8", typeFor[int8]()}, {"int16", typeFor[int16]()}, {"int64", int64Type},
	{"uint16", typeFor[uint16]()}, {"uint32", typeFor[uint32]()}, {"uint64", typeFor[uint64]()},
	{"FVector", vectorType}, {"FRotator", typeFor[core.FRotator]()},
	{"FVector_NetQuantize", typeFor[core.FVector_NetQuantize]()},
	{"FVector_NetQuantize10", typeFor[core.FVector_NetQuantize10]()},
	{"FVector_NetQuantize100", typeFor[core.FVector_NetQuantize100]()},
	{"FVector_NetQuantizeNormal", typeFor[core.FVector_NetQuantizeNormal]()},
}

const (
	subclassOf   = "TSubclassOf"
	inferredType = "_" // stands before braces whose type is known from where they go
)

func typeFor[T any]() *object.UProperty { return must(object.NewProperty(reflect.TypeFor[T]())) }

func kindOf(t *object.UProperty) object.Kind {
	switch {
	case t == nil:
		return 0
	case t.Type.Kind() == reflect.Array:
		return object.KindArray
	}
	return t.Kind
}

func elementOf(t *object.UProperty) *object.UProperty {
	if t.Type.Kind() == reflect.Slice {
		return t.Array.Inner
	}
	element := t.Named("")
	element.Type, element.ArrayDim = t.Type.Elem(), 1
	return element
}

// contains reports whether a value of type t is, or has somewhere inside it, one of the given kind.
func contains(t *object.UProperty, kind object.Kind) bool {
	switch t.Kind {
	case kind:
		return true
	case object.KindArray:
		return contains(t.Array.Inner, kind)
	case object.KindStruct:
		return slices.ContainsFunc(t.Struct.PropertyLink, func(p *object.UProperty) bool { return contains(p, kind) })
	}
	return false
}

func isVector(t *object.UProperty) bool {
	return kindOf(t) == object.KindStruct && t.Type.ConvertibleTo(vectorType.Type)
}

func isClassReference(t *object.UProperty) bool { return t != nil && t.Type == classType.Type }

func typeName(t *object.UProperty) string {
	switch kindOf(t) {
	case object.KindArray:
		if t.Type.Kind() == reflect.Array {
			return fmt.Sprintf("[%d]%s", t.ArrayDim, typeName(elementOf(t)))
		}
		return "[]" + typeName(t.Array.Inner)
	case object.KindStruct:
		return t.Struct.GetName()
	case object.KindEnum:
		return t.Enum.Name
	case object.KindObject:
		if t.PropertyClass == "" {
			return t.Type.Elem().Name()
		} else if isClassReference(t) {
			return subclassOf + "<" + t.PropertyClass + ">"
		}
		return t.PropertyClass
	}
	for _, builtin := range builtinTypes {
		if builtin.t.Type == t.Type {
			return strings.Fields(builtin.names)[0]
		}
	}
	return goTypeName(t.Type)
}

func goTypeName(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Name() == "" {
		return t.Kind().String()
	}
	return t.Name()
}

// learnNativeTypes makes a name of every struct, enum and enum value that the Go classes use.
func (in *Interp) learnNativeTypes() {
	for _, builtin := range builtinTypes {
		for name := range strings.FieldsSeq(builtin.names) {
			in.types.set(name, builtin.t)
		}
	}
	for _, class := range in.classes.All() {
		for _, p := range class.PropertyLink {
			in.learnType(p)
		}
		for _, field := range class.NetFields {
			if field.Function != nil {
				for _, p := range field.Function.PropertyLink {
					in.learnType(p)
				}
			}
		}
	}
	in.learnType(typeFor[ue.ENetMode]())
	in.learnType(typeFor[object.ELifetimeCondition]())
}

func (in *Interp) learnType(t *object.UProperty) {
	switch kindOf(t) {
	case object.KindArray:
		in.learnType(elementOf(t))
	case object.KindEnum:
		if !in.types.has(t.Enum.Name) {
			in.addEnum(t.Named(""))
		}
	case object.KindStruct:
		if !in.types.has(t.Struct.GetName()) {
			in.types.set(t.Struct.GetName(), t.Named(""))
			for _, member := range t.Struct.PropertyLink {
				in.learnType(member)
			}
		}
	}
}

func (in *Interp) addEnum(t *object.UProperty) {
	in.types.set(t.Enum.Name, t)
	for i, name := range t.Enum.Names {
		if others, _ := in.constants.get(name); name != "" {
			if newerNames.has(name) {
				others = slices.DeleteFunc(others, func(v value) bool { return v.t.Type == conditionType.Type })
			}
			in.constants.set(name, append(others, makeInt(t, int64(i))))
		}
	}
}

// findType returns the type of the given name, or nil. A class stands for a reference to one.
func (in *Interp) findType(name string) *object.UProperty {
	if d := in.waiting.Find(name); d != nil && d.Kind == decl.Class {
		// A reference needs only the class's name and native parent, so classes may refer to each other.
		return referenceTo(in.nativeParent(d), d.Name)
	} else if d != nil {
		in.define(d)
	}
	if t, ok := in.types.get(name); ok {
		return t
	}
	if class := in.classes.FindClass(name); class != nil {
		return referenceTo(class, class.GetName())
	}
	if strings.EqualFold(name, flagsType.Struct.GetName()) { // last, since a script may have used the name
		return flagsType
	}
	for _, prefixed := range []string{"F" + name, "E" + name} {
		if d := in.Declaration(prefixed); d != nil && d.Cpp != nil && d.Kind != decl.Class {
			return in.findType(prefixed)
		}
	}
	return nil
}

func referenceTo(class *object.UClass, name string) *object.UProperty {
	t := &object.UProperty{Kind: object.KindObject, Type: reflect.TypeOf(class.GetDefaultObject().Self()), ArrayDim: 1}
	if !isClassReference(t) {
		t.PropertyClass = name
	}
	return t
}

func (in *Interp) resolveType(e ast.Expr) *object.UProperty {
	switch e := e.(type) {
	case *ast.Ident:
		t := in.findType(e.Name)
		if t == nil {
			hint := suggest.Hint(e.Name, in.typeNames())
			if hint == "" {
				hint = "; declare it first, or see `help declarations` for the types"
			}
			fail("there is no type %s%s", e.Name, hint)
		}
		return t
	case *ast.ArrayType:
		return in.resolveArrayType(e)
	case *ast.IndexExpr:
		if name, ok := e.X.(*ast.Ident); ok && strings.EqualFold(name.Name, subclassOf) {
			base := in.resolveType(e.Index)
			if kindOf(base) != object.KindObject || isClassReference(base) {
				fail("%s takes a class, such as Actor, and not %s", subclassOf, typeName(base))
			}
			t := classType.Named("")
			t.PropertyClass = base.PropertyClass
			return t
		}
	}
	fail("a type is expected here, such as int, []int or Actor")
	return nil
}

func (in *Interp) resolveArrayType(e *ast.ArrayType) *object.UProperty {
	element := in.resolveType(e.Elt)
	if e.Len == nil {
		return must(object.ArrayOf(element))
	}
	var n int
	err := strconv.ErrSyntax
	if literal, ok := e.Len.(*ast.BasicLit); ok {
		n, err = strconv.Atoi(literal.Value)
	}
	if err != nil {
		fail("the length of a fixed array is a plain number, as in [4]int")
	}
	if n <= object.MaxArrayLength && n*int(element.Type.Size()) > maxTypeSize {
		fail("a fixed array may take %d KB at most; use a dynamic one", maxTypeSize>>10)
	}
	return must(object.FixedArrayOf(element, n))
}

func (in *Interp) typeNames() []string {
	names := slices.Concat(in.types.names, in.classNames())
	for _, key := range slices.Sorted(maps.Keys(in.waiting)) {
		names = append(names, in.waiting[key].Name)
	}
	return names
}

func (in *Interp) classNames() (names []string) {
	for _, class := range in.classes.All() {
		names = append(names, class.GetName())
	}
	return names
}
