package lang

import (
	"errors"
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// A project must load whole, so a member of C++ that cannot be defined is left out with a note, and is no error.

func (in *Interp) defineCpp(d *decl.Declaration) {
	s := in.cpp.scopes[d.Cpp.Name]
	if err := catch(func() { in.checkName(d) }); err != nil && in.cpp.library[d.Name] == nil {
		in.note(d.Pos, "The engine has a %s already, so this one is left out.", d.Cpp.Name)
		delete(in.cpp.scopes, d.Cpp.Name)
		return
	}
	switch d.Kind {
	case decl.Enum:
		s.t = object.EnumProperty(&object.UEnum{Name: d.Name, Names: d.EnumValues})
		in.addEnum(s.t)
	case decl.Struct:
		in.defineCppStruct(s)
		in.types.set(d.Name, s.t)
		in.orLeaveOut(d.Pos, "The defaults of "+d.Name, func() { in.setCppDefaults(s) })
		if s.t.Struct.NetSerialize {
			in.addCppSerializer(s)
		}
	default:
		in.defineCppClass(s)
	}
}

// orLeaveOut runs add, and turns its failure into a note.
func (in *Interp) orLeaveOut(at decl.Pos, name string, add func()) {
	if err := catch(add); err != nil && (in.halted || err.cause != nil) {
		panic(err)
	} else if err != nil {
		in.note(at, "%s is left out: %s.", name, err.Message)
	}
}

func isMap(t ast.Expr) bool { return decl.NameOf(t) == "TMap" || decl.NameOf(t) == "TSet" }

func (in *Interp) defineCppStruct(s *scope) {
	var members []*object.UProperty
	if parent := in.namedType(s.Parent); kindOf(parent) == object.KindStruct {
		s.parent = in.cpp.ofStruct[parent.Struct]
		members = slices.Clone(parent.Struct.PropertyLink)
	}
	for _, v := range s.Variables {
		if v.Cpp.Static {
			continue
		}
		travels := decl.Find(v.Specifiers, "NotReplicated") == nil && !isMap(v.Type) || s.isLibrary
		t := in.cppType(v.Type)
		travels = travels || t != nil && decl.Find(s.Settings, netSerialize) != nil // its function decides
		if travels && t == nil {
			t = in.standInType(v.Type)
		}
		if t != nil {
			member := t.Named(v.Name)
			member.NotReplicated = !travels
			in.orLeaveOut(v.Pos, v.Name, func() { members = appendMember(members, member) })
		}
	}
	if !slices.ContainsFunc(members, func(p *object.UProperty) bool { return !p.NotReplicated }) {
		members = append(members, intType.Named(standInMember))
	}
	s.t = object.StructProperty(in.layOutCppStruct(s, members))
	in.cpp.ofStruct[s.t.Struct] = s
	if s.isLibrary {
		in.offerType(s.Name, s.t)
	}
}

// setCppDefaults works out what a value of a struct starts as, wherever it is made.
func (in *Interp) setCppDefaults(s *scope) {
	f := in.cppFrame(routine{s, nil}, &decl.Code{Pos: s.Pos, Cpp: true}, nil)
	f.untilStop(func() {
		if v := f.construct(s.t, nil); !v.IsZero() && heapSize(v.Value) <= maxDefaults {
			s.t.Struct.Defaults = v.Value
		}
	})
}

func (in *Interp) layOutCppStruct(s *scope, members []*object.UProperty) *object.UScriptStruct {
	if s.Parent == "FFastArraySerializer" && !slices.Contains(s.Cpp.Traits, "WithNetDeltaSerializer") {
		in.note(s.Pos, "The traits of %s lack WithNetDeltaSerializer, so it travels as an ordinary struct.", s.Name)
	} else if s.Parent == "FFastArraySerializer" {
		items := slices.IndexFunc(members, func(p *object.UProperty) bool {
			return !p.NotReplicated && p.Array != nil && itemIdentity(zero(p.Array.Inner)) != nil
		})
		for i, p := range members { // NetDeltaSerialize sends the items alone
			p.NotReplicated = p.NotReplicated || items >= 0 && i != items
		}
		if fast, err := object.NewScriptFastArray(s.Name, members); err == nil {
			return fast
		}
	}
	return object.NewScriptStruct(s.Name, members, decl.Find(s.Settings, "NetSerialize") != nil)
}

// cppParent returns the parent of a class whose ancestors are all defined, or what stands in for it.
func (in *Interp) cppParent(d *decl.Declaration) (parent *object.UClass, isStandIn bool) {
	if parent := in.cppClass(d.Parent); parent != nil && !isA[object.UStruct](parent) {
		return parent, false
	}
	return in.standInClass(d.Parent), true
}

// A cppBuilder turns one class of C++ into an object.ScriptClass.
type cppBuilder struct {
	classBuilder
	scope *scope
}

func (in *Interp) defineCppClass(s *scope) {
	in.nativeParent(s.Declaration) // it refuses a circle of parents
	b := &cppBuilder{classBuilder{in: in, d: s.Declaration}, s}
	b.Name, b.Construct, b.NoSuperLifetime = s.Name, b.construct, decl.Find(s.Settings, noSuperLifetime) != nil
	if b.Parent, s.standIn = in.cppParent(s.Declaration); s.standIn {
		in.noteStandIn(s.Pos, s.Parent, b.Parent.GetName())
	}
	for _, v := range s.Variables {
		in.orLeaveOut(v.Pos, v.Name, func() { b.addVariable(v) })
	}
	if b.Parent.IsNative() && isA[ue.UActorComponent](b.Parent) && b.property(canEverTick) == nil {
		b.Properties = append(b.Properties, object.ScriptProperty{UProperty: boolType.Named(canEverTick)})
	}
	for _, setting := range s.Settings {
		in.orLeaveOut(setting.Pos, "This line", func() { b.resetInherited(setting) })
	}
	b.addFunctions()
	for {
		class, err := in.classes.Define(b.ScriptClass)
		if s.class = class; err == nil {
			return
		}
		b.leaveOutCulprit(err)
	}
}

func (b *cppBuilder) resetInherited(s decl.Setting) {
	if len(s.Path) == 2 && (b.property(s.Path[0]) == nil || !b.resetCondition(s)) {
		fail("%s has no replicated property %s here", b.Parent.GetName(), s.Path[0])
	}
}

const canEverTick = "bCanEverTick"

// leaveOutCulprit takes out the member that an error from package object names.
func (b *cppBuilder) leaveOutCulprit(err error) {
	member, why, _ := strings.Cut(strings.TrimPrefix(err.Error(), "class "+b.Name+": "), ": ")
	before := len(b.Properties) + len(b.Functions)
	b.Properties = slices.DeleteFunc(b.Properties, func(p object.ScriptProperty) bool { return p.Name == member })
	b.Functions = slices.DeleteFunc(b.Functions, func(fn *object.UFunction) bool { return fn.GetName() == member })
	if len(b.Properties)+len(b.Functions) == before {
		fail("%v", err)
	}
	b.in.note(decl.Pos{File: b.d.File, Line: b.lineOf(err.Error())}, "%s is left out: %s.", member, why)
}

func (b *cppBuilder) addVariable(v *decl.Variable) {
	t := b.in.cppType(v.Type)
	switch replicates := len(v.Specifiers) > 0; {
	case replicates && isMap(v.Type):
		fail("a map or a set cannot replicate, in Unreal either")
	case replicates:
		t = b.in.travellingType(v)
	case t == nil || v.Cpp.Static:
		return
	}
	p := object.ScriptProperty{UProperty: t.Named(v.Name)}
	if b.property(v.Name) != nil && !mayHide(b.Parent, v.Name) {
		p.Name = b.rename(v.Pos, v.Name)
	}
	b.applySpecifiers(&p, readSpecifiers(v.Specifiers, variableSpecifiers...))
	if fn := p.RepNotifyFunc; fn != "" && b.scope.functions[fn] == nil && b.Parent.FindFunction(fn) == nil {
		b.in.note(v.Pos, "%s has no function %s, so %s replicates without an OnRep.", b.d.Cpp.Name, fn, v.Name)
		p.RepNotifyFunc = ""
	}
	b.properties, b.Properties = appendMember(b.properties, p.UProperty), append(b.Properties, p)
}

func (b *cppBuilder) rename(at decl.Pos, name string) string {
	b.scope.renamed[name] = b.Name + "_" + name
	b.in.note(at, "The name %s is taken here, so at the prompt this one is %s.", name, b.scope.nameOf(name))
	return b.scope.nameOf(name)
}

// construct gives the members their initial values, and runs the constructor.
func (b *cppBuilder) construct(o *object.UObject) {
	in := b.in
	if actor := object.Cast[ue.AActor](o); actor != nil && b.Parent.IsNative() && ticksOnlyIfAsked(b.Parent) {
		actor.BCanEverTick = false
	}
	doubt := in.cpp.doubt
	in.cpp.building, in.cpp.doubt = append(in.cpp.building, o), nil
	defer func() { in.cpp.building, in.cpp.doubt = in.cpp.building[:len(in.cpp.building)-1], doubt }()
	f := in.cppFrame(routine{b.scope, nil}, &decl.Code{Pos: b.d.Pos, Cpp: true}, o)
	f.world = nil
	err := in.run(f, func() {
		f.initializeMembers(b.scope)
		if constructors := b.scope.functions[b.d.Cpp.Name]; len(constructors) > 0 {
			f.runConstructor(slices.MinFunc(constructors, func(a, b *decl.Function) int {
				return len(a.Params) - len(b.Params)
			}))
		}
	})
	if failure, ok := errors.AsType[*Error](err); ok && o.GetClass().GetDefaultObject() == nil {
		panic(failure) // the default object is the first, so no other can fail
	}
}

// ticksOnlyIfAsked reports whether a child of one of the engine's classes needs bCanEverTick, as in Unreal.
func ticksOnlyIfAsked(parent *object.UClass) bool {
	return slices.Contains([]string{"Actor", "Info"}, parent.GetName())
}

// runConstructor goes on after a stop, since most of a constructor's statements have nothing to do with each other.
func (f *frame) runConstructor(fn *decl.Function) {
	if fn.Code == nil {
		f.in.note(fn.Pos, "No file defines the constructor of %s.", fn.Name)
		return
	}
	f.code, f.body.title = fn.Code, fn.Name+"::"+fn.Name
	for _, s := range fn.Code.Body.List {
		how := finished
		if f.untilStop(func() { how = f.exec(s) }); how != finished {
			return
		}
	}
}

// untilStop reports whether do ran to its end. If it stopped, that has been said.
func (f *frame) untilStop(do func()) bool {
	doubt, depth := f.in.cpp.doubt, f.in.depth
	err := catch(do)
	if err == nil {
		return true
	}
	s, stopped := errors.AsType[*stop](err)
	if !stopped || doubt != nil && f.world != nil {
		panic(err)
	}
	f.in.cpp.doubt, f.in.depth, f.lasting = nil, depth, nil
	f.tellStop(s)
	return false
}

// initializeMembers runs the initializers that a class or a struct gives its own members.
func (f *frame) initializeMembers(s *scope) {
	for _, v := range s.Variables {
		member, exists := f.ownMember(s, v)
		if !exists || member.unknown != nil || f.in.isOpaque(member.t) {
			continue
		}
		set := func() { f.initialize(member, nil) }
		if v.Initial != nil {
			f.code, f.pos = v.Initial, v.Initial.Base
			set = func() { f.initialize(member, v.Initial.Value()) }
		} else if f.in.isSetInEditor(v, member.t) {
			set = func() { f.write(member, unknownBecause("%s is set in the editor", v.Name)) }
		}
		if f.self != nil {
			f.untilStop(set)
		} else {
			set()
		}
	}
}

// isSetInEditor reports whether a member is a reference to an asset or a widget, which C++ leaves null.
func (in *Interp) isSetInEditor(v *decl.Variable, t *object.UProperty) bool {
	if kindOf(t) != object.KindObject || len(v.Specifiers) > 0 || t.Type != objectType.Type {
		return false
	}
	return slices.ContainsFunc(v.Cpp.Specifiers, func(s decl.Setting) bool { return hasPrefixFold(s.Path[0], "Edit") })
}
