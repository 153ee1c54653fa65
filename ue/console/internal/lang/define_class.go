package lang

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

const noSuperLifetime = "NoSuperLifetime"

var (
	conditions = object.COND_None.EnumNames()
	// The rest have a meaning only after one of the first two.
	variableSpecifiers = slices.Concat([]string{
		"Replicated", "ReplicatedUsing=", "Subobjects", "FastArray", "PushModel", "NoLifetime", "REPNOTIFY_Always",
		"REPNOTIFY_OnChanged",
	}, strings.Fields(strings.Join(conditions, " ")))
)

// A classBuilder turns one declaration into an object.ScriptClass.
type classBuilder struct {
	in *Interp
	d  *decl.Declaration
	object.ScriptClass

	properties []*object.UProperty
	components []component
	defaults   []*defaultValue
	subobjects []string // the properties that ReplicateSubobjects goes through
}

type component struct {
	name  string
	class *object.UClass
}

// A defaultValue is worked out once, for the default object, so that every object starts the same.
type defaultValue struct {
	decl.Setting
	known value
}

func (in *Interp) defineClass(d *decl.Declaration) {
	in.nativeParent(d) // it refuses a circle of parents
	if other := in.waiting.Find(d.Parent); other != nil && other != d {
		in.define(other)
	}
	b := &classBuilder{in: in, d: d}
	b.Name, b.Parent, b.Construct = d.Name, in.existingParent(d), b.construct
	for _, v := range d.Variables {
		within(v.Name, v.Line, func() { b.addVariable(v) })
	}
	for _, s := range d.Settings {
		if strings.EqualFold(s.Path[0], noSuperLifetime) && s.Value == nil {
			b.NoSuperLifetime = true
		} else if !saysBlueprint(d, b.Parent, s) && !b.resetCondition(s) {
			b.defaults = append(b.defaults, &defaultValue{Setting: s})
		}
	}
	b.Blueprint = isBlueprint(d, b.Parent)
	if b.Blueprint {
		b.checkBlueprint()
	}
	b.addFunctions()
	if _, err := in.classes.Define(b.ScriptClass); err != nil {
		failAt(b.lineOf(err.Error()), "%v", err)
	}
}

// lineOf returns the line of the member that an error from package object names.
func (b *classBuilder) lineOf(message string) int {
	member, _, _ := strings.Cut(strings.TrimPrefix(message, "class "+b.Name+": "), ":")
	if i := slices.IndexFunc(b.d.Variables, func(v *decl.Variable) bool { return v.Name == member }); i >= 0 {
		return b.d.Variables[i].Line
	}
	if fn := b.declaredFunction(member); fn != nil {
		return fn.Line
	}
	return b.d.Line
}

func (b *classBuilder) addVariable(v *decl.Variable) {
	if b.Parent.FindFunction(v.Name) != nil || b.declaredFunction(v.Name) != nil {
		fail("a function has that name too; rename one")
	}
	p := object.ScriptProperty{UProperty: b.in.resolveType(v.Type).Named(v.Name)}
	if v.Component {
		b.addComponent(v)
	} else {
		b.applySpecifiers(&p, readSpecifiers(v.Specifiers, variableSpecifiers...))
	}
	if v.Initial != nil {
		b.defaults = append(b.defaults,
			&defaultValue{Setting: decl.Setting{Pos: v.Pos, Path: []string{v.Name}, Value: v.Initial}})
	}
	b.properties, b.Properties = appendMember(b.properties, p.UProperty), append(b.Properties, p)
}

func (b *classBuilder) addComponent(v *decl.Variable) {
	name := v.Type.(*ast.Ident).Name
	class := b.in.findClass(name)
	switch {
	case !isA[ue.AActor](b.Parent):
		fail("only an actor can have components; move it to the actor's class")
	case class == nil || !isA[ue.UActorComponent](class):
		fail("%s is not a component's class; declare one, as in class LockComponent : ActorComponent bReplicates { }",
			name)
	}
	b.components = append(b.components, component{v.Name, class})
	for _, s := range v.Specifiers {
		s.Path = slices.Concat([]string{v.Name}, s.Path)
		b.defaults = append(b.defaults, &defaultValue{Setting: s})
	}
}

func (b *classBuilder) applySpecifiers(p *object.ScriptProperty, given *table[string]) {
	if given.has("FastArray") {
		if kindOf(p.UProperty) != object.KindArray || p.Array == nil || p.ArrayDim > 1 ||
			p.Array.Inner.Struct == nil || p.Array.Inner.Type.Name() != "" {
			fail("a fast array holds a struct that you declared; make its type []Item, after struct Item { … }")
		}
		p.UProperty = must(object.FastArrayOf(p.Array.Inner.Struct)).Named(p.Name)
	}
	if given.has("Subobjects") {
		b.addSubobjects(p.UProperty)
	}
	p.RepNotifyFunc, _ = given.get("ReplicatedUsing")
	p.Replicated = given.has("Replicated") || given.has("ReplicatedUsing")
	for _, name := range given.names {
		if !p.Replicated && name != "Subobjects" {
			fail("%s means nothing unless the variable replicates; add Replicated", name)
		}
	}
	if params := lifetimeParams(given); p.Replicated && !given.has("NoLifetime") {
		p.Lifetime = &params
	}
}

func lifetimeParams(given *table[string]) (params object.FDoRepLifetimeParams) {
	for _, name := range given.names {
		if i := slices.Index(conditions, name); i >= 0 && params.Condition != object.COND_None {
			fail("a property has one condition; choose between %v and %s", params.Condition, name)
		} else if i >= 0 {
			params.Condition = object.ELifetimeCondition(i)
		}
	}
	if given.has("REPNOTIFY_Always") {
		if !given.has("ReplicatedUsing") {
			fail("REPNOTIFY_Always says when an OnRep runs; name one with ReplicatedUsing=")
		}
		params.RepNotifyCondition = object.REPNOTIFY_Always
	}
	params.BIsPushBased = given.has("PushModel")
	return params
}

func (b *classBuilder) addSubobjects(p *object.UProperty) {
	if !contains(p, object.KindObject) {
		fail("Subobjects replicates the objects that a variable refers to; " +
			"give it a type such as Item or []Item, where Item is a class")
	}
	if !hasHook(b.Parent, hook.ReplicateSubobjects) {
		fail("only an actor or a component can replicate subobjects; move the variable to one")
	}
	b.subobjects = append(b.subobjects, p.Name)
}

// construct is the class's constructor. Its first run, for the default object, is the only one that
// can fail, and does so through Classes.Define before the class is added.
func (b *classBuilder) construct(o *object.UObject) {
	for _, c := range b.components {
		inner := c.class.NewSubobject(o, core.FName(c.name))
		inner.SetNetAddressable()
		p := o.GetClass().FindProperty(c.name)
		p.ValueIn(o).Set(makeReference(p, inner).Value)
	}
	if actor := object.Cast[ue.AActor](o); actor != nil && b.function("Tick") != nil {
		actor.BCanEverTick = true // even if the parent, such as a PlayerState, has no need to
	}
	f := &frame{in: b.in}
	for _, d := range b.defaults {
		if !d.known.IsValid() {
			within(strings.Join(d.Path, "."), d.Line, func() {
				d.known = f.settingValue(d.Setting, f.settingTarget(o, d.Setting).t)
			})
		}
		target := f.settingTarget(o, d.Setting)
		target.Set(target.t.Copy(d.known.Value))
	}
}
