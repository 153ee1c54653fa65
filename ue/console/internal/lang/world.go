package lang

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

const maxOuters = 32 // objects inside one another

func worldOf(o *object.UObject) *ue.UWorld { return ue.WorldOf(o) }

// isGameObject is false of classes, default objects and assets, which every machine shares.
func isGameObject(o *object.UObject) bool { return worldOf(o) != nil }

func isA[T any](class *object.UClass) bool { return object.Cast[T](class.GetDefaultObject()) != nil }

// isEngineOnly reports whether a Go method is one that the engine calls at a moment of its choosing.
// Called at any other, it would leave an object in a state that no game could reach.
func isEngineOnly(method string) bool {
	if h := findHook(method); h != nil {
		return h.Mode != hook.Instead
	}
	return slices.Contains([]string{
		"Construct", "Self", "MarkPendingKill", "FinishSpawning", "TickComponent", "CallPreReplication",
		"SendClientAdjustment", "PostNetReceiveLocationAndRotation", "GetReplicationChangeListMgr",
		"HandleSeamlessTravelPlayer", "InitSeamlessTravelPlayer", "ProcessClientTravel", "ProcessServerTravel",
	}, method)
}

func (f *frame) classArgument(e ast.Expr) *object.UClass {
	v := f.evalFor(e, classType)
	if v.class() == nil {
		fail("%s is %s, and not a class such as Weapon", f.code.Text(e), f.describe(v))
	}
	return v.class()
}

func (f *frame) actorClassArgument(e ast.Expr) *object.UClass {
	class := f.classArgument(e)
	if !isA[ue.AActor](class) {
		fail("%s is not an actor's class; NewObject makes components and other objects", class.GetName())
	}
	return class
}

func (f *frame) spendOnObject(class *object.UClass) {
	f.change()
	f.in.spend(spawnSteps + ObjectSize(class.GetDefaultObject())/bytesPerStep)
}

// ObjectSize counts the bytes in the properties of o and of its subobjects.
func ObjectSize(o *object.UObject) (size int) {
	for _, p := range o.GetClass().PropertyLink {
		size += int(p.Type.Size()) + heapSize(p.ValueIn(o))
	}
	for _, inner := range o.Subobjects() {
		size += int(inner.GetClass().Type.Size()) + ObjectSize(inner)
	}
	return size
}

func spawnActor(f *frame, e *ast.CallExpr) value {
	class, location := f.actorClassArgument(e.Args[0]), value{}
	if len(e.Args) > 1 {
		location = f.evalAs(e.Args[1], vectorType, "the place to spawn at")
	}
	actor := f.beginSpawning(class, func(actor *ue.AActor) {
		if location.IsValid() {
			actor.Location = location.Interface().(ue.FVector)
		}
	})
	f.engine("SpawnActor", actor.FinishSpawning)
	return makeObject(&actor.UObject)
}

// beginSpawning returns an actor that has been prepared, and awaits FinishSpawning.
func (f *frame) beginSpawning(class *object.UClass, prepare func(*ue.AActor)) *ue.AActor {
	f.spendOnObject(class)
	if len(f.world.Actors()) >= limits.Actors {
		f.in.halted = true
		fail("a machine may have %d actors at most", limits.Actors)
	}
	var actor *ue.AActor
	f.engine("SpawnActor", func() { actor = f.world.SpawnActorDeferred(class) })
	prepare(actor)
	return actor
}

func newObject(f *frame, e *ast.CallExpr) value {
	class, outer := f.classArgument(e.Args[0]), f.self
	if len(e.Args) > 1 {
		outer = f.evalAs(e.Args[1], objectType, "the outer").live()
	}
	switch {
	case isA[ue.AActor](class):
		fail("%s is an actor's class; use SpawnActor(%[1]s)", class.GetName())
	case isA[object.UClass](class) || isA[object.UStruct](class):
		fail("a new class is made by declaring it; see `help declarations`")
	case outer == nil || outer.IsPendingKill() || !isGameObject(outer):
		fail("an object needs a live actor on this machine to be inside; name one, as in NewObject(%s, pawn1)",
			class.GetName())
	case strings.Count(outer.GetPathName(), ".") > maxOuters:
		fail("objects may nest %d deep at most; make it inside the actor", maxOuters)
	}
	var name ue.FName
	if len(e.Args) > 2 {
		name = f.subobjectName(e.Args[2], outer)
	}
	f.spendOnObject(class)
	var o *object.UObject
	f.engine("NewObject", func() { o = ue.NewObjectOfClass(outer, class, name) })
	return makeObject(o)
}

func (f *frame) subobjectName(e ast.Expr, outer *object.UObject) ue.FName {
	name := f.evalAs(e, stringType, "the object's name").String()
	if !token.IsIdentifier(name) || len(name) > 200 {
		fail(`%q cannot name an object; use up to 200 letters, digits and underscores, as in "FrontWheel"`,
			decl.Shorten(name))
	}
	if other := object.StaticFindObjectFast(outer, ue.FName(name)); other != nil {
		fail("its outer already has an object named %s; choose another name", other.GetName())
	}
	return ue.FName(name)
}

func destroyObject(f *frame, e *ast.CallExpr) value {
	o := f.evalAs(e.Args[0], objectType, "DestroyObject's argument").live()
	if o == nil || !isGameObject(o) || isA[ue.AActor](o.GetClass()) {
		fail("DestroyObject takes a live object that NewObject made; an actor has Destroy()")
	}
	f.change()
	f.engine("DestroyObject", func() { ue.DestroySubobject(o) })
	return value{}
}

func allActors(f *frame, e *ast.CallExpr) value {
	class, actors := f.actorClassArgument(e.Args[0]), f.world.Actors()
	f.in.spend(len(actors) / 4)
	return f.in.fromGo(reflect.ValueOf(slices.DeleteFunc(actors, func(a *ue.AActor) bool { return !a.IsA(class) })))
}

func countActors(f *frame, e *ast.CallExpr) value {
	return makeInt(intType, int64(allActors(f, e).Len()))
}

func setActive(f *frame, e *ast.CallExpr) value {
	v, active := f.replicatedProperty(e.Args[0]), f.condition(e.Args[1])
	f.change()
	f.engine("SetActive", func() { ue.SetActiveOverride(v.owner, v.property, active) })
	return value{}
}
