package lang

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/internal/released"
	"github.com/replbook/replbook/ue/object"
)

// Define adds declarations to the interpreter's classes, each after those that it depends on. One
// whose name is already defined is skipped, since objects of the old one may exist.
func (in *Interp) Define(ds ...*decl.Declaration) error {
	ds = slices.DeleteFunc(slices.Clone(ds), func(d *decl.Declaration) bool { return in.defined.has(d.Name) })
	in.addScopes(ds)
	ds = slices.DeleteFunc(ds, func(d *decl.Declaration) bool { return d.Kind == decl.Namespace })
	in.waiting = decl.Index{}
	for _, d := range ds {
		in.waiting[d.Key()] = d
		in.noteCalls(d)
	}
	defer func() { in.waiting, in.defining = nil, nil }()
	// Enums go first: their values are used without naming them.
	enums := slices.DeleteFunc(slices.Clone(ds), func(d *decl.Declaration) bool { return d.Kind != decl.Enum })
	order := slices.Concat(enums, ds)
	return in.run(&frame{in: in}, func() {
		for _, d := range order {
			in.steps = 0
			in.define(d)
		}
	})
}

func (in *Interp) define(d *decl.Declaration) {
	if in.waiting[d.Key()] != d {
		return
	}
	if slices.Contains(in.defining, d) {
		fail("%s would contain itself; refer to an object, or use an index into an array", d.Name)
	}
	in.defining = append(in.defining, d)
	subject := string(d.Kind) + " " + d.Name
	if d.Cpp != nil {
		subject = d.Pos.String() + ": " + subject
	}
	within(subject, d.Line, func() {
		if d.Cpp != nil {
			in.defineCpp(d)
			return
		}
		in.checkName(d)
		switch d.Kind {
		case decl.Enum:
			in.defineEnum(d)
		case decl.Struct:
			in.defineStruct(d)
		default:
			in.defineClass(d)
		}
	})
	in.defining = in.defining[:len(in.defining)-1]
	delete(in.waiting, d.Key())
	in.defined.set(d.Name, d)
}

// within runs do, and puts subject in front of its failure, and line on it if it has none.
func within(subject string, line int, do func()) {
	err := catch(do)
	if err == nil {
		return
	}
	if !err.located {
		err.Line, err.located = line, true
	}
	if !strings.HasPrefix(err.Message, subject+": ") { // package object names the class too
		err.Message = subject + ": " + err.Message
	}
	panic(err)
}

func (in *Interp) checkName(d *decl.Declaration) {
	class := in.classes.FindClass(d.Name)
	isEngine := class != nil && strings.EqualFold(class.GetName(), d.Name) &&
		slices.Contains([]string{"/Script/Engine", "/Script/CoreUObject"}, class.GetOuter().GetName()) &&
		!released.IsNewClass(class.Type)
	if isEngine || in.types.has(d.Name) || isReserved(d.Name) || d.Name == inferredType ||
		strings.EqualFold(d.Name, subclassOf) {
		fail("the engine or the language uses that name; choose another")
	}
}

func (in *Interp) defineEnum(d *decl.Declaration) {
	if len(d.Settings) > 0 {
		fail("%s: an enum takes no specifiers; remove it", d.Settings[0].Path[0])
	}
	if len(d.EnumValues) == 0 || len(d.EnumValues) > 256 {
		fail("an enum has from 1 to 256 values, as in enum Phase { Warmup; Playing }")
	}
	var seen table[bool]
	for _, name := range d.EnumValues {
		if seen.has(name) || isReserved(name) {
			fail("%s: that name is taken; choose another", name)
		}
		seen.set(name, true)
	}
	in.addEnum(object.EnumProperty(&object.UEnum{Name: d.Name, Names: d.EnumValues}))
}

// appendMember adds to a list that is to be laid out as a struct.
func appendMember(members []*object.UProperty, p *object.UProperty) []*object.UProperty {
	size, spelling := p.Type.Size(), len(p.Type.String())
	for _, other := range members {
		if strings.EqualFold(other.Name, p.Name) {
			fail("that name is used twice (case makes no difference); rename one")
		}
		size, spelling = size+other.Type.Size(), spelling+len(other.Type.String())
	}
	// A Go type's spelling holds those of all its members, so it measures how many it has in all.
	if size > maxTypeSize || spelling > maxTypeSize/4 {
		fail("with it the members take over %d KB, or are too many; use fewer, or a dynamic array", maxTypeSize>>10)
	}
	return append(members, p)
}

// readSpecifiers checks each of list against known, where one that takes a name ends in =. It returns
// those that were given, without the =, and their names.
func readSpecifiers(list []decl.Setting, known ...string) *table[string] {
	given := &table[string]{}
	for _, s := range list {
		name, argument := strings.Join(s.Path, "."), ""
		i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(strings.TrimSuffix(k, "="), name) })
		switch {
		case i < 0:
			failSpecifier(name, known)
		case strings.HasSuffix(known[i], "=") && s.Value == nil:
			fail("%s needs a name, as in %sOnRep_Name", name, known[i])
		case s.Value != nil && !strings.HasSuffix(known[i], "="):
			fail("%s takes no value; write it alone", name)
		case s.Value != nil:
			argument = s.Value.Src
		}
		given.set(strings.TrimSuffix(known[i], "="), argument)
	}
	return given
}

func failSpecifier(name string, known []string) {
	hint := suggest.Hint(name, known)
	if hint == "" {
		hint = "; here you can write " + strings.Join(slices.DeleteFunc(slices.Clone(known), func(k string) bool {
			return strings.HasPrefix(k, "COND_") && k != "COND_OwnerOnly"
		}), ", ")
	}
	fail("there is no specifier %s%s", name, hint)
}

// findClass returns a class by name, or nil. It defines one that is waiting.
func (in *Interp) findClass(name string) *object.UClass {
	if d := in.waiting.Find(name); d != nil && d.Kind == decl.Class {
		in.define(d)
	}
	return in.classes.FindClass(name)
}

// nativeParent returns a class with the same Go type as d's objects will have, defining nothing.
func (in *Interp) nativeParent(d *decl.Declaration) *object.UClass {
	for range len(in.waiting) + 1 {
		next := in.waiting.Find(d.Parent)
		if next == nil || next == d || next.Kind != decl.Class {
			return in.existingParent(d)
		}
		d = next
	}
	fail("%s descends from itself; give it another parent", d.Name)
	return nil
}

func (in *Interp) existingParent(d *decl.Declaration) *object.UClass {
	if d.Cpp != nil {
		parent, _ := in.cppParent(d)
		return parent
	}
	parent := in.classes.FindClass(d.Parent)
	if parent == nil {
		others := slices.DeleteFunc(in.classNames(), func(name string) bool { return name == d.Name })
		hint := suggest.Hint(d.Parent, others)
		if hint == "" {
			hint = "; use Actor, Pawn, ActorComponent, Object or a class of your own"
		}
		fail("there is no class %s to be the parent%s", d.Parent, hint)
	}
	if isA[object.UStruct](parent) {
		fail("%s describes classes, and cannot be a parent; use Actor, ActorComponent or Object", d.Parent)
	}
	return parent
}
