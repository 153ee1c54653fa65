package lang

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// likeTypes behave as one of ours does, though they may travel otherwise.
var likeTypes = map[string]string{
	"FText": "FString", "FStringView": "FString", "FGameplayTag": "FName", "FVector3f": "FVector",
	"FVector3d": "FVector", "FRotator3f": "FRotator", "TCHAR": "uint16", "SIZE_T": "uint64",
	"FNetObjectGroupHandle": "FName", "FNetObjectFilterHandle": "FName", "FNetObjectPrioritizerHandle": "FName",
	"ENetFilterStatus": "bool",
}

var (
	pointerTemplates = []string{"TObjectPtr", "TWeakObjectPtr", "TSoftObjectPtr", "TStrongObjectPtr"}
	arrayTemplates   = []string{"TArray", "TArrayView", "TConstArrayView"}
)

// cppType returns the type that C++ means, or nil if that is not modelled. A reference is what it refers to.
func (in *Interp) cppType(e ast.Expr) *object.UProperty {
	t, known := in.cpp.types[e]
	if !known {
		t = in.composeType(e, in.cppType)
	}
	if !known && (t != nil || len(in.defining) == 0) { // what is half defined will be modelled soon
		in.cpp.types[e] = t
	}
	return t
}

// composeType is cppType, with inner for the types inside e.
func (in *Interp) composeType(e ast.Expr, inner func(ast.Expr) *object.UProperty) (t *object.UProperty) {
	switch e := e.(type) {
	case *ast.Ident:
		return in.namedType(e.Name)
	case *ast.UnaryExpr:
		return inner(e.X)
	case *ast.StarExpr:
		return in.pointerTo(e.X)
	case *ast.ArrayType:
		element, n := inner(e.Elt), in.arrayLength(e.Len)
		if element != nil && n <= object.MaxArrayLength && n*int(element.Type.Size()) <= maxTypeSize {
			t, _ = object.FixedArrayOf(element, n)
		}
	case *ast.IndexListExpr:
		switch name, argument := decl.NameOf(e), e.Indices[0]; {
		case name == "TEnumAsByte":
			return inner(argument)
		case name == "TStaticArray" && len(e.Indices) == 2:
			return in.composeType(&ast.ArrayType{Elt: argument, Len: e.Indices[1]}, inner)
		case slices.Contains(pointerTemplates, name):
			return in.pointerTo(argument)
		case name == subclassOf && in.pointerTo(argument) != nil:
			t = classType.Named("")
			t.PropertyClass = in.pointerTo(argument).PropertyClass
		case slices.Contains(arrayTemplates, name):
			if element := inner(argument); element != nil {
				t, _ = object.ArrayOf(element)
			}
		}
	}
	return t
}

func (in *Interp) arrayLength(e ast.Expr) int {
	if e == nil {
		return 0
	}
	f := in.cppFrame(routine{in.innermostScope(), nil}, &decl.Code{Cpp: true}, nil)
	if n := f.coerced(f.eval(e), intType); n.unknown == nil {
		return int(n.Int())
	}
	return 0
}

// innermostScope is that of the declaration which is being defined, or else the library's.
func (in *Interp) innermostScope() *scope {
	if last := len(in.defining) - 1; last >= 0 && in.defining[last].Cpp != nil {
		return in.cpp.scopes[in.defining[last].Cpp.Name]
	}
	return in.cpp.library["::"]
}

func (in *Interp) namedType(name string) *object.UProperty {
	name = decl.Unqualified(strings.TrimSuffix(name, "::Type"))
	s := in.cpp.scopes[name]
	if s != nil && s.Kind != decl.Class && in.canDefine(s.Declaration) {
		in.define(s.Declaration)
	}
	if s != nil {
		return s.t
	}
	if like, ok := likeTypes[name]; ok {
		name = like
	}
	if d := in.waiting[strings.ToLower(name)]; d != nil && d.Kind != decl.Class && in.canDefine(d) {
		in.define(d)
	}
	if t, ok := in.types.get(name); ok && (kindOf(t) != object.KindStruct || typeName(t) == name) {
		return t
	}
	if s := in.cpp.library[name]; s != nil && isTypeName(name) && len(s.Variables) > 0 && s.t == nil {
		in.defineCppStruct(s)
	}
	if s := in.cpp.library[name]; s != nil {
		return s.t
	}
	return nil
}

// canDefine reports whether d could be defined now, without meeting itself or an ancestor half defined.
func (in *Interp) canDefine(d *decl.Declaration) bool {
	for range maxNesting {
		if d == nil {
			return len(in.defining) < maxNesting
		} else if slices.Contains(in.defining, d) {
			return false
		}
		d = in.waiting.Find(d.Parent)
	}
	return false
}

// cppClass returns the class that C++ names, or nil.
func (in *Interp) cppClass(name string) *object.UClass {
	name = decl.Unqualified(name)
	if s := in.cpp.scopes[name]; s != nil {
		if s.Kind == decl.Class && in.canDefine(s.Declaration) {
			in.define(s.Declaration)
		}
		return s.class
	}
	if len(name) < 2 || name[0] != 'A' && name[0] != 'U' {
		return nil
	}
	if d := in.waiting.Find(name); d != nil && !in.canDefine(d) {
		return nil
	}
	class := in.findClass(name[1:])
	if class == nil || class.GetName() != name[1:] || isA[ue.AActor](class) != (name[0] == 'A') {
		return nil
	}
	return class
}

// pointerTo needs only a class's name and native parent, so classes may refer to each other.
func (in *Interp) pointerTo(e ast.Expr) *object.UProperty {
	name := decl.Unqualified(decl.NameOf(e))
	if s := in.cpp.scopes[name]; s != nil && s.Kind == decl.Class && s.class == nil {
		return referenceTo(in.nativeParent(s.Declaration), s.Name)
	}
	if d := in.waiting.Find(name); d != nil && d.Kind == decl.Class && d.Cpp == nil {
		return in.findType(name)
	}
	if class := in.cppClass(name); class != nil {
		return referenceTo(class, class.GetName())
	}
	return nil
}

// nearestClasses are what stand in for a class that is not modelled, by a word in its name.
var nearestClasses = []string{
	"PlayerController", "AIController", "Controller", "PlayerState", "GameStateBase", "GameState", "GameModeBase",
	"GameMode", "Character", "Pawn",
}

func (in *Interp) standInClass(name string) *object.UClass {
	nearest := "Object"
	if strings.HasPrefix(name, "A") {
		nearest = "Actor"
		if i := slices.IndexFunc(nearestClasses, func(c string) bool { return strings.HasSuffix(name, c) }); i >= 0 {
			nearest = nearestClasses[i]
		}
	} else if strings.HasSuffix(name, "Component") {
		nearest = "ActorComponent"
	}
	for _, class := range in.classes.All() { // a script's class may hide the name
		if class.GetName() == nearest {
			return class
		}
	}
	return in.classes.FindClass("Actor")
}

// standInType is cppType for what must have some type, because it travels.
func (in *Interp) standInType(e ast.Expr) *object.UProperty {
	if t := in.cppType(e); t != nil {
		return t
	}
	if t := in.composeType(e, in.standInType); t != nil {
		return t
	}
	name := decl.NameOf(e)
	_, isPointer := e.(*ast.StarExpr)
	switch {
	case name == subclassOf || name == "TSoftClassPtr":
		return classType
	case isPointer || name == "TScriptInterface" || slices.Contains(pointerTemplates, name):
		return objectType
	case strings.HasPrefix(name, "E"):
		return byteType
	}
	name = decl.TypeText(e)
	key := "stand-in for " + name
	if in.cpp.library[key] == nil {
		s := newScope(&decl.Declaration{Name: name, Cpp: &decl.CppType{Name: name}})
		s.t = object.StructProperty(object.NewScriptStruct(name, []*object.UProperty{intType.Named(standInMember)},
			false))
		s.opaque, in.cpp.library[key], in.cpp.ofStruct[s.t.Struct] = true, s, s
		in.offerType(name, s.t)
	}
	return in.cpp.library[key].t
}

const standInMember = "StandIn"

// offerType lets the prompt name a type, unless the name means something already.
func (in *Interp) offerType(name string, t *object.UProperty) {
	if !in.types.has(name) && in.waiting.Find(name) == nil && in.classes.FindClass(name) == nil {
		in.types.set(name, t)
	}
}

// travellingType is standInType, and says so if that is not the very type that C++ names.
func (in *Interp) travellingType(v *decl.Variable) *object.UProperty {
	t, written := in.standInType(v.Type), strings.TrimSuffix(decl.TypeText(v.Type), "&")
	s := in.cpp.ofStruct[t.Struct]
	switch {
	case s != nil && s.opaque:
		in.noteStandIn(v.Pos, written, "a struct with one int, "+standInMember)
	case s != nil && s.isLibrary:
		in.noteStandIn(v.Pos, written, "a plain struct")
	case in.cppType(v.Type) == nil && t == objectType:
		in.noteStandIn(v.Pos, written, "a reference to any object")
	case in.cppType(v.Type) == nil || likeTypes[written] != "":
		in.noteStandIn(v.Pos, written, typeName(t))
	}
	in.noteStandInsInside(t)
	return t
}

func (in *Interp) noteStandInsInside(t *object.UProperty) {
	for kindOf(t) == object.KindArray {
		t = elementOf(t)
	}
	for _, s := range in.cpp.ofStruct[t.Struct].withParents() {
		if s.travels || s.isLibrary {
			return
		}
		s.travels = true
		for _, member := range s.Variables {
			if p := t.Struct.FindProperty(member.Name); p != nil && !p.NotReplicated && !member.Cpp.Static {
				in.travellingType(member)
			}
		}
	}
}

// isOpaque reports whether nothing can be known of a value of type t.
func (in *Interp) isOpaque(t *object.UProperty) bool {
	return kindOf(t) == object.KindStruct && in.cpp.ofStruct[t.Struct] != nil && in.cpp.ofStruct[t.Struct].opaque
}
