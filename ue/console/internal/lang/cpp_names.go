package lang

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// theEngine is GEngine, of which all that is modelled is that it is there, and can print.
type theEngine struct{}

func (f *frame) cppName(name string, want *object.UProperty) value {
	if local := findVariable(f.locals, name, exactly); local != nil {
		return local.value
	}
	switch name {
	case "true", "false":
		return makeBool(name == "true")
	case "nullptr", "NULL":
		return makeObject(nil)
	case "this":
		return f.thisPointer()
	case "GEngine":
		return value{Value: reflect.ValueOf(&theEngine{})}
	case "ForceInit", "ForceInitToZero":
		return makeInt(intType, 0)
	case "PrimaryActorTick", "PrimaryComponentTick": // their bCanEverTick is the object's
		return f.thisPointer()
	}
	qualifier, last := decl.CutName(name)
	if v, ok := f.memberOfThis(name); ok {
		return v
	}
	if v, ok := f.enumConstant(qualifier, last, want); ok {
		return v
	}
	for _, s := range f.visible(qualifier) {
		if variables := s.variables[last]; variables != nil {
			i := slices.IndexFunc(variables, func(v *decl.Variable) bool { return v.File == f.code.File })
			return f.constantOf(s, variables[max(i, 0)])
		}
	}
	if f.world != nil && qualifier == "" && slices.Contains(f.labelsLike(name), name) {
		o, _ := f.in.host.Label(f.world, name)
		return makeObject(o)
	}
	return unknownBecause("%s is not modelled", name)
}

// labelsLike spares the listing of all labels for each name that is not one.
func (f *frame) labelsLike(name string) []string {
	if _, isLabel := f.in.host.Label(f.world, name); !isLabel {
		return nil
	} else if name == strings.ToLower(name) {
		return []string{name} // it may be one that is awaited
	}
	return f.in.host.Labels()
}

func (f *frame) thisPointer() value {
	if f.this.IsValid() {
		this := f.this
		this.address = true
		return this
	} else if f.self == nil {
		return unknownBecause("the function has no object here")
	}
	return makeObject(f.self)
}

func (f *frame) memberOfThis(name string) (value, bool) {
	switch {
	case f.self != nil:
		return f.objectMember(f.self, f.routine.class, name)
	case f.this.kind() == object.KindStruct:
		if a := f.archive; a != nil && a.self.t.Struct == f.this.t.Struct &&
			a.self.UnsafeAddr() == f.this.UnsafeAddr() {
			if v, ok := a.member(name); ok && v.t.Name == name {
				return v, true
			}
		}
		return f.cppStructMember(f.this, name)
	}
	return value{}, false
}

func (f *frame) enumConstant(qualifier, name string, want *object.UProperty) (value, bool) {
	candidates := []*object.UProperty{want}
	if t := f.in.namedType(qualifier); qualifier != "" && kindOf(t) == object.KindEnum {
		candidates = []*object.UProperty{t}
	} else if s := f.in.cpp.scopes[decl.Unqualified(qualifier)]; qualifier != "" && s == nil {
		return value{}, false
	} else if constants, _ := f.in.constants.get(name); len(constants) == 1 {
		candidates = append(candidates, constants[0].t)
	}
	for _, t := range candidates {
		if kindOf(t) == object.KindEnum && slices.Contains(t.Enum.Names, name) {
			return makeInt(t, int64(slices.Index(t.Enum.Names, name))), true
		}
	}
	return value{}, false
}

// constantOf works out a variable that belongs to no object. One that can change would need a copy on each machine.
func (f *frame) constantOf(s *scope, v *decl.Variable) value {
	if !v.Cpp.Const || v.Initial == nil || s.Kind != decl.Namespace && !v.Cpp.Static {
		return unknownBecause("%s is a global or static variable, and those are not modelled", v.Name)
	}
	inner := f.callee(routine{s, nil}, value{}, v.Initial)
	var result value
	inner.nested(func() { result = inner.bound(v.Type, v.Initial.Value()) })
	return result
}

func (f *frame) cppSelector(e *ast.SelectorExpr) value {
	return f.cppMember(f.eval(e.X), e.Sel.Name, e.X)
}

// cppMember returns a member of v, which was written as x.
func (f *frame) cppMember(v value, name string, x ast.Expr) value {
	member, found := value{}, false
	v = f.dereferenced(v)
	switch {
	case v.unknown != nil:
		member = v.unknown.as(nil)
		member.place = v.place
		return member
	case v.kind() == object.KindObject:
		f.in.needKnown(v)
		o := f.pointee(v, x)
		member, found = f.objectMember(o, o.GetClass(), name)
	case v.kind() == object.KindStruct:
		member, found = f.cppStructMember(v, name)
		if !found && f.in.isOpaque(v.t) { // a write to it is one to the stand-in
			member = unknownBecause("%s is not modelled", typeName(v.t))
			member.place = v.place
			return member
		}
	case v.IsValid() && !isNil(v):
		member, found = f.in.goField(v.Value, name)
	}
	if !found {
		return unknownBecause("%s is not modelled", name)
	}
	return member
}

// pointee returns what a pointer, which was written as x, points at.
func (f *frame) pointee(v value, x ast.Expr) *object.UObject {
	if v.pointer() == nil {
		f.stop("%s is null here, and Unreal would crash unless a Blueprint or the engine sets it", f.code.Text(x))
	}
	return v.pointer()
}

// objectMember looks from class upwards, since a child's member does not hide its parent's from the parent.
func (f *frame) objectMember(o *object.UObject, class *object.UClass, name string) (value, bool) {
	if class == nil { // it is being defined, or is the library's
		class = o.GetClass()
	}
	for _, s := range f.in.classScopes(class) {
		if variables := s.variables[name]; variables != nil {
			inner := *f
			inner.self, inner.this = o, value{}
			if v, ok := inner.ownMember(s, variables[0]); ok {
				return v, true
			}
			return f.constantOf(s, variables[0]), true
		}
	}
	p := class.FindProperty(name)
	if p != nil && (p.Name == name || strings.EqualFold(p.Name[:1], "b") && p.Name[1:] == name[1:]) {
		return f.cppProperty(o, p), true
	}
	if name == "Velocity" && class.IsChildOf(f.in.classes.FindClass("CharacterMovementComponent")) {
		// Here the velocity is the actor's.
		return f.objectMember(o.GetOuter(), o.GetOuter().GetClass(), name)
	}
	return value{}, false
}

func (f *frame) cppProperty(o *object.UObject, p *object.UProperty) value {
	v := propertyOf(o, p)
	v.settable = v.settable || slices.ContainsFunc(f.in.cpp.building, func(built *object.UObject) bool {
		return built == o || built == o.GetOuter()
	})
	return v
}

// ownMember returns the frame's object's or struct's copy of a variable that s declares, unless that is static.
func (f *frame) ownMember(s *scope, v *decl.Variable) (value, bool) {
	if v.Cpp.Static {
		return value{}, false
	}
	if f.self != nil {
		p := f.self.GetClass().FindProperty(s.nameOf(v.Name))
		if p != nil && p.Name == s.nameOf(v.Name) && p.Owner.GetName() == s.Name {
			return f.cppProperty(f.self, p), true
		}
	} else if p := f.this.t.Struct.FindProperty(v.Name); p != nil {
		return f.this.member(p), true
	}
	return unknownBecause("%s is a %s, which is not modelled", v.Name, decl.TypeText(v.Type)), true
}

func (f *frame) cppStructMember(v value, name string) (value, bool) {
	if p := v.t.Struct.FindProperty(name); p != nil && strings.EqualFold(p.Name[:1], name[:1]) &&
		p.Name[1:] == name[1:] {
		return v.member(p), true
	}
	for _, s := range f.in.scopesOf(v) {
		if variables := s.variables[name]; variables != nil && !variables[0].Cpp.Static {
			return unknownBecause("%s is a %s, which is not modelled", name, decl.TypeText(variables[0].Type)), true
		}
	}
	if item := itemIdentity(v); item != nil && strings.HasPrefix(name, "Replication") {
		return f.in.goField(reflect.ValueOf(item), name)
	}
	return value{}, false
}
