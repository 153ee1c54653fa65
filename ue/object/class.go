package object

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/internal/released"
)

// UClass describes a class. It does not change once registered, so worlds may share it.
type UClass struct {
	UStruct
	Super *UClass

	// ClassReps lists the properties tagged as replicated, with an entry for each element of a fixed
	// array. A position in it is a RepIndex.
	ClassReps []FRepRecord
	// Lifetime is what GetLifetimeReplicatedProps listed, in order of RepIndex. Only these replicate.
	Lifetime []FLifetimeProperty
	// NetFields numbers the replicated properties and the RPCs together, for the wire.
	NetFields []NetField
	// LaterFunctions are the RPCs that the engine's classes have gained since their release. NetField numbers them.
	LaterFunctions []*UFunction

	classes       *Classes
	native        reflect.Type // the Go type of Self; a scripted class's Type wraps it
	methods       map[string]reflect.Method
	functions     map[string]*UFunction // by lower-case name, inherited ones included
	overrides     overrides
	defaultObject *UObject
	script        *ScriptClass // nil for a class written in Go
	initialized   []*UProperty // those of its own whose structs have defaults
}

// FRepRecord is one element of a replicated property.
type FRepRecord struct {
	Property *UProperty
	Index    int
}

// A NetField is a replicated property or an RPC. Exactly one of the two is set.
type NetField struct {
	Property *UProperty
	Function *UFunction
}

// Name returns the property's or the function's name.
func (f NetField) Name() string {
	if f.Function != nil {
		return f.Function.GetName()
	}
	return f.Property.Name
}

// IsChildOf reports whether c is parent or descends from it.
func (c *UClass) IsChildOf(parent *UClass) bool {
	for ; c != nil; c = c.Super {
		if c == parent {
			return true
		}
	}
	return false
}

// embeds reports whether an object of this class begins with a value of Go type t.
func (c *UClass) embeds(t reflect.Type) bool {
	for ; c != nil; c = c.Super {
		if c.native == t {
			return true
		}
	}
	return false
}

// IsNative reports whether the class is written in Go, as opposed to scripted.
func (c *UClass) IsNative() bool { return c.script == nil }

// Classes returns the registry that the class belongs to.
func (c *UClass) Classes() *Classes { return c.classes }

// GetDefaultObject returns the class default object: one instance that has been constructed and
// nothing more. It must not be changed.
func (c *UClass) GetDefaultObject() *UObject { return c.defaultObject }

// FindFunction returns the function of the given name, in any case, or nil.
func (c *UClass) FindFunction(name string) *UFunction { return c.functions[strings.ToLower(name)] }

// Functions returns the class's functions, inherited ones included, in order of name.
func (c *UClass) Functions() []*UFunction {
	return slices.SortedFunc(maps.Values(c.functions), func(a, b *UFunction) int {
		return strings.Compare(a.GetName(), b.GetName())
	})
}

// NewObject makes an object of the class inside outer, and constructs it. Construct runs anew each
// time: a copy of the default object would share its slices and call its RPCs on the original.
func (c *UClass) NewObject(outer *UObject, name core.FName) *UObject {
	at := mem.New(c.Type)
	o := mem.As[UObject](at)
	o.self = at.Value(c.native).Addr().Interface().(Object)
	o.class, o.outer, o.name = c, outer, name
	o.bindThunks()
	o.self.Construct()
	c.constructScript(o)
	return o
}

func (c *UClass) constructScript(o *UObject) {
	if c.script != nil {
		c.Super.constructScript(o)
		for _, p := range c.initialized {
			p.InitializeValue(p.ValueIn(o))
		}
		if c.script.Construct != nil {
			c.script.Construct(o)
		}
	}
}

// inherit starts c off with everything that its parent has.
func (c *UClass) inherit(parent *UClass) {
	c.functions = map[string]*UFunction{}
	if parent == nil {
		return
	}
	c.Super = parent
	c.PropertyLink = slices.Clone(parent.PropertyLink)
	c.ClassReps = slices.Clone(parent.ClassReps)
	c.NetFields = slices.Clone(parent.NetFields)
	c.LaterFunctions = slices.Clone(parent.LaterFunctions)
	for name, fn := range parent.functions {
		c.functions[name] = fn
	}
}

func (c *UClass) addProperty(p *UProperty) error {
	c.dropHiddenProperty(p.Name)
	if old := c.FindProperty(p.Name); old != nil && (c.script != nil || old.Replicated || p.Replicated) {
		return fmt.Errorf("%s: %s already has a property of that name; choose another", p.Name, old.Owner.GetName())
	}
	p.Owner = c
	c.PropertyLink = append(c.PropertyLink, p)
	if !p.Replicated {
		return nil
	}
	if err := checkReplicable(p, true); err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	p.RepIndex = len(c.ClassReps)
	for i := range p.ArrayDim {
		c.ClassReps = append(c.ClassReps, FRepRecord{p, i})
	}
	c.NetFields = append(c.NetFields, NetField{Property: p})
	return nil
}

// dropHiddenProperty makes way for a game's own property, where the engine has since taken its name. No such
// property of the engine's replicates, or the wire would have changed.
func (c *UClass) dropHiddenProperty(name string) {
	old := c.FindProperty(name)
	if old == nil || !old.Owner.IsNative() || old.Replicated || !released.MayHide(c.Super.native, name) {
		return
	}
	// A parent that has given it a default was written knowing of it.
	inherited, original := old.ValueIn(c.Super.defaultObject), old.ValueIn(old.Owner.defaultObject)
	if reflect.DeepEqual(inherited.Interface(), original.Interface()) {
		c.PropertyLink = slices.DeleteFunc(c.PropertyLink, func(p *UProperty) bool { return p == old })
	}
}

// addFunction declares fn, or overrides the parent's function of its name. An overriding RPC keeps
// its parent's number on the wire.
func (c *UClass) addFunction(fn *UFunction) error {
	fn.Super = c.FindFunction(fn.GetName())
	if err := checkFunction(fn); err != nil {
		return fmt.Errorf("%s: %w", fn.GetName(), err)
	}
	c.functions[strings.ToLower(fn.GetName())] = fn
	if !fn.HasAnyFunctionFlags(FUNC_Net) {
		return nil
	}
	if fn.Super == nil {
		c.NetFields = append(c.NetFields, NetField{Function: fn})
	} else {
		c.NetFields[slices.Index(c.NetFields, NetField{Function: fn.Super})].Function = fn
	}
	return nil
}

// link finishes a class whose members have all been added.
func (c *UClass) link() error {
	inherited := 0
	if c.Super != nil {
		inherited = len(c.Super.NetFields)
	}
	slices.SortFunc(c.NetFields[inherited:], func(a, b NetField) int { return strings.Compare(a.Name(), b.Name()) })
	if err := c.checkRepNotifies(); err != nil {
		return err
	}
	err := c.makeDefaultObject()
	if err != nil {
		return err
	}
	out := LifetimeProps{defaultObject: c.defaultObject, listed: map[*UProperty]FDoRepLifetimeParams{}}
	c.defaultObject.self.GetLifetimeReplicatedProps(&out)
	c.listScriptProps(&out)
	c.Lifetime = out.inOrder(c.ClassReps)
	return out.err
}

func (c *UClass) makeDefaultObject() (err error) {
	defer func() {
		r := recover()
		if failure, ok := r.(constructError); ok {
			err = failure.error
		} else if r != nil {
			panic(r)
		}
	}()
	c.defaultObject = c.NewObject(c.outer, "Default__"+c.name)
	c.defaultObject.nameStable = true
	return nil
}

// A constructError carries a mistake out of a Construct method, which cannot return one.
type constructError struct{ error }

// CreateDefaultSubobject makes a subobject of Go type t from inside outer's Construct. Every
// machine runs that code, so the subobject's name is stable.
func CreateDefaultSubobject(outer *UObject, t reflect.Type, name core.FName) *UObject {
	class, err := outer.class.classes.Register(t)
	if err == nil && (class.defaultObject == nil || outer.FindSubobject(name) != nil) {
		err = fmt.Errorf("default subobject %s: it repeats a name, or contains its own class; "+
			"give it another name or class", name)
	}
	if err != nil {
		panic(constructError{err})
	}
	o := class.NewSubobject(outer, name)
	o.nameStable = true
	return o
}
