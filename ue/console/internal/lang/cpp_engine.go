package lang

import (
	"go/ast"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
)

// The engine's functions and macros whose shape in C++ is not that of a Go method.
func init() {
	addCppBuiltin("GetWorld UObject.GetWorld", currentWorld)
	addCppBuiltin("UObject.CreateDefaultSubobject UObject.CreateOptionalDefaultSubobject", createDefaultSubobject)
	addCppBuiltin("UObject.FindComponentByClass UObject.GetComponentByClass", findComponent)
	addCppBuiltin("UObject.IsA", func(f *frame, c *cppCall) value {
		return makeBool(c.receiver.pointer().IsA(f.classOfCall(c, 0).class()))
	})
	addCppBuiltin("UObject.GetTypedOuter", typedOuter)
	addCppBuiltin("UObject.Implements", func(f *frame, c *cppCall) value {
		class := c.receiver.pointer().GetClass()
		return makeBool(f.in.implements(class, "I"+strings.TrimPrefix(decl.NameOf(c.template), "U")))
	})
	addCppBuiltin("UWorld.ServerTravel", promptsOwn("ServerTravel", 0))
	addCppBuiltin("UGameplayStatics::ParseOption", promptsOwn("ParseOption", 0))
	addCppBuiltin("NewObject", newObjectCpp)
	addCppBuiltin("UObject.MarkAsGarbage UObject.MarkPendingKill", func(f *frame, c *cppCall) value {
		return f.strict("the call of "+c.name, func() value {
			return destroyObject(f, &ast.CallExpr{Args: evaluatedAll([]value{c.receiver})})
		})
	})
	addCppBuiltin("UWorld.SpawnActor UWorld.SpawnActorDeferred", spawnActorCpp)
	addCppBuiltin("UObject.FinishSpawning", finishSpawning)
	addCppBuiltin("UGameplayStatics::GetAllActorsOfClass", func(f *frame, c *cppCall) value {
		all := f.lenient(func() value { return allActors(f, &ast.CallExpr{Args: f.arguments(c)[1:]}) })
		return f.write(f.argument(c, 2), all)
	})
	addCppBuiltin("subobjectChannel.ReplicateSubobject subobjectChannel.ReplicateSubobjectList", replicateSubobject)
	addCppBuiltin(`MARK_PROPERTY_DIRTY_FROM_NAME MARK_PROPERTY_DIRTY_FROM_NAME_STATIC_ARRAY
		MARK_PROPERTY_DIRTY_FROM_NAME_STATIC_ARRAY_INDEX COMPARE_ASSIGN_AND_MARK_PROPERTY_DIRTY`, markDirtyCpp)
	addCppBuiltin(`DOREPLIFETIME_ACTIVE_OVERRIDE DOREPLIFETIME_ACTIVE_OVERRIDE_FAST
		DOREPCUSTOMCONDITION_SETACTIVE_FAST DOREPCUSTOMCONDITION_ACTIVE_FAST`, promptsOwn("SetActive", 1))
	addCppBuiltin("DOREPDYNAMICCONDITION_SETCONDITION_FAST DOREPDYNAMICCONDITION_INITCONDITION_FAST",
		promptsOwn("SetDynamicCondition", 1))
	for _, name := range []string{"RegisterSubObjectInGroup", "UnregisterSubObjectFromGroup"} {
		addCppBuiltin("FNetConditionGroupManager::"+name, promptsOwn(name, 0))
	}
}

// promptsOwn calls one of the prompt's built-in functions, without the first few arguments.
func promptsOwn(name string, skipped int) func(*frame, *cppCall) value {
	return func(f *frame, c *cppCall) value {
		return f.strict("the call of "+c.name, func() value {
			b, _ := builtins.get(name)
			return b.call(f, name, &ast.CallExpr{Fun: c.callee, Args: c.args[skipped:]})
		})
	}
}

func currentWorld(f *frame, _ *cppCall) value {
	if f.world == nil {
		return makeObject(nil)
	}
	return f.in.fromGo(reflect.ValueOf(f.world))
}

// classOfCall returns the class that a call gives as an argument or, if it gives none, between < and >.
func (f *frame) classOfCall(c *cppCall, i int) value {
	if i < len(c.args) {
		v := f.argument(c, i)
		if f.in.needKnown(v); v.class() != nil || v.kind() == object.KindObject && v.pointer() == nil {
			return v
		}
	}
	class := f.classNamed(decl.NameOf(c.template))
	f.in.needKnown(class)
	return class
}

// templated gives the result of a call the type between < and >, if there is one.
func (f *frame) templated(c *cppCall, o *object.UObject) value {
	if c.template == nil {
		return makeObject(o)
	}
	return f.castTo(makeObject(o), c.template)
}

func createDefaultSubobject(f *frame, c *cppCall) value {
	outer, class := c.receiver.pointer(), f.classOfCall(c, len(c.args)).class()
	name := core.FName(f.coerce(f.argument(c, 0), stringType).String())
	if f.world != nil || isA[ue.AActor](class) || outer.FindSubobject(name) != nil {
		f.stop("a default subobject is made in a constructor, is no actor, and has a name of its own")
	}
	f.in.needCertainty()
	f.in.spend(spawnSteps)
	inner := class.NewSubobject(outer, name)
	inner.SetNetAddressable()
	return makeObject(inner)
}

func findComponent(f *frame, c *cppCall) value {
	class := f.classOfCall(c, 0).class()
	return makeObject(firstOf(c.receiver.pointer().Subobjects(), func(o *object.UObject) bool { return o.IsA(class) }))
}

func typedOuter(f *frame, c *cppCall) value {
	outer, class := c.receiver.pointer().GetOuter(), f.classOfCall(c, 0).class()
	for outer != nil && !outer.IsA(class) {
		outer = outer.GetOuter()
	}
	return makeObject(outer)
}

func newObjectCpp(f *frame, c *cppCall) value {
	class := f.classOfCall(c, 1)
	return f.strict("NewObject", func() value {
		f.needWorld("NewObject")
		args := []value{class, f.argument(c, 0)}
		for _, arg := range f.arguments(c)[1:] {
			if name := f.eval(arg); name.unknown == nil && name.isText() && name.String() != "" {
				args = append(args, name)
			}
		}
		return newObject(f, &ast.CallExpr{Args: evaluatedAll(args)})
	})
}

// spawnActorCpp tells the many forms of SpawnActor apart by the types of their arguments.
func spawnActorCpp(f *frame, c *cppCall) value {
	class := f.lenient(func() value { return f.classOfCall(c, 0) })
	if class.unknown != nil && c.template != nil && f.in.pointerTo(c.template) == nil {
		return f.callUnknown(c, class.unknown.why)
	}
	return f.strict("the actor to spawn", func() value {
		if f.in.needKnown(class); class.class() == nil {
			f.log("LogSpawn: Warning: SpawnActor failed because no class was specified")
			return makeObject(nil)
		}
		for _, arg := range f.arguments(c) { // so that nothing is left half spawned
			if v := f.eval(arg); !strings.HasPrefix(f.code.Text(arg), "ESpawnActor") && !isBraces(arg) {
				f.in.needKnown(v)
			}
		}
		actor := f.beginSpawning(f.actorClassArgument(&evaluated{value: class}), func(actor *ue.AActor) {
			references := []string{"Owner", "Instigator"}
			for _, arg := range f.arguments(c) {
				if v := f.eval(arg); v.kind() == object.KindObject && v.class() == nil && len(references) > 0 {
					f.write(f.cppMember(makeObject(&actor.UObject), references[0], nil), v)
					references = references[1:]
				} else {
					f.place(actor, v)
				}
			}
		})
		if c.name == "SpawnActor" {
			f.engine(c.name, actor.FinishSpawning)
		}
		return f.templated(c, &actor.UObject)
	})
}

// place gives an actor that is being spawned a location, a rotation, a transform or its spawn parameters.
func (f *frame) place(actor *ue.AActor, v value) {
	if r, found := findRoutine(f.in.scopesOf(v), "ApplyTo", nil); found && r.isLibrary {
		f.callRoutine(r, v, &cppCall{args: evaluatedAll([]value{makeObject(&actor.UObject)}), isEvaluated: true})
	}
}

func finishSpawning(f *frame, c *cppCall) value {
	return f.strict(c.name, func() value {
		actor := object.Cast[ue.AActor](c.receiver.pointer())
		f.in.needKnown(f.argument(c, 0))
		f.change()
		f.place(actor, f.argument(c, 0))
		f.engine(c.name, actor.FinishSpawning)
		return value{}
	})
}

func replicateSubobject(f *frame, c *cppCall) value {
	return f.strict("the subobject", func() value {
		channel := c.receiver.Interface().(*subobjectChannel)
		f.in.eachReference(f.copy(f.argument(c, 0)), func(ref value) {
			channel.sent = append(channel.sent, ref.live())
		})
		return makeBool(true)
	})
}

// markDirtyCpp serves the macros whose arguments are a class, a property, perhaps a value or an index, and an object.
func markDirtyCpp(f *frame, c *cppCall) value {
	return f.strict("the mark", func() value {
		holder := c.args[len(c.args)-1]
		member := f.cppMember(f.eval(holder), decl.NameOf(c.args[1]), holder)
		if f.in.needKnown(member); strings.HasPrefix(c.name, "COMPARE") {
			v := f.coerced(f.evalFor(c.args[2], member.t), member.t)
			if v.unknown == nil && f.equal(member, v) {
				return value{}
			}
			f.write(member, v)
		}
		if f.change(); member.property.Replicated {
			member.property.MarkDirty(member.owner)
		}
		return value{}
	})
}
