package lang

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

const noSuperLifetime = "NoSuperLifetime"

var (
	conditions = object.COND_None.EnumNames()
	// The rest have a meaning only after one of the first two.
	variableSpecifiers = slices.Concat([]string{
		"Replicated", "ReplicatedUsing=", "Subobjects", "FastArray", "PushModel", "NoLifetime", "REPNOTIFY_Always", "REPNOTIFY_OnChanged",
	}, strings.Fields(strings.Join(conditions, " ")))
)

// A classBuilder turns one declaration into an object.ScriptClass.
type classBuilder struct {
	in *Interp
	d  *Declaration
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
	setting
	known value
}

func (in *Interp) defineClass(d *Declaration) {
	in.nativeParent(d) // it refuses a circle of parents
	if other := in.waiting.Find(d.parent); other != nil && other != d {
		in.define(other)
	}
	b := &classBuilder{in: in, d: d}
	b.Name, b.Parent, b.Construct = d.Name, in.existingParent(d), b.construct
	for _, v := range d.variables {
		within(v.name, v.line, func() { b.addVariable(v) })
	}
	for _, s := range d.settings {
		if strings.EqualFold(s.path[0], noSuperLifetime) && s.value == nil {
			b.NoSuperLifetime = true
		} else {
			b.defaults = append(b.defaults, &defaultValue{setting: s})
		}
	}
	b.addFunctions()
	if _, err := in.classes.Define(b.ScriptClass); err != nil {
		failAt(b.lineOf(err.Error()), "%v", err)
	}
}

// lineOf returns the line of the member that an error from package object names.
func (b *classBuilder) lineOf(message string) int {
	member, _, _ := strings.Cut(strings.TrimPrefix(message, "class "+b.Name+": "), ":")
	if i := slices.IndexFunc(b.d.variables, func(v *varDecl) bool { return v.name == member }); i >= 0 {
		return b.d.variables[i].line
	}
	if fn := b.declaredFunction(member); fn != nil {
		return fn.line
	}
	return b.d.line
}

func (b *classBuilder) addVariable(v *varDecl) {
	if b.Parent.FindFunction(v.name) != nil || b.declaredFunction(v.name) != nil {
		fail("a function has that name too; rename one")
	}
	p := object.ScriptProperty{UProperty: b.in.resolveType(v.typ).Named(v.name)}
	if v.component {
		b.addComponent(v)
	} else {
		b.applySpecifiers(&p, readSpecifiers(v.specifiers, variableSpecifiers...))
	}
	if v.initial != nil {
		b.defaults = append(b.defaults, &defaultValue{setting: setting{[]string{v.name}, v.initial, v.line}})
	}
	b.properties, b.Properties = appendMember(b.properties, p.UProperty), append(b.Properties, p)
}

func (b *classBuilder) addComponent(v *varDecl) {
	name := v.typ.(*ast.Ident).Name
	class := b.in.findClass(name)
	switch {
	case !isA[ue.AActor](b.Parent):
		fail("only an actor can have components; move it to the actor's class")
	case class == nil || !isA[ue.UActorComponent](class):
		fail("%s is not a component's class; declare one, as in class LockComponent : ActorComponent bReplicates { }", name)
	}
	b.components = append(b.components, component{v.name, class})
	for _, s := range v.specifiers {
		b.defaults = append(b.defaults, &defaultValue{setting: setting{slices.Concat([]string{v.name}, s.path), s.value, s.line}})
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
		fail("Subobjects replicates the objects that a variable refers to; give it a type such as Item or []Item, where Item is a class")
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
			within(strings.Join(d.path, "."), d.line, func() { d.known = f.settingValue(d.setting, f.settingTarget(o, d.setting).t) })
		}
		target := f.settingTarget(o, d.setting)
		target.Set(target.t.Copy(d.known.Value))
	}
}
