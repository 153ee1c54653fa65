package lang

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// findHook returns the hook that keeps a name for itself in every class, or nil. An item's go by longer names.
func findHook(name string) *hook.Hook {
	if h := hook.Find(name); h != nil && !h.OfItem() && !h.Yields {
		return h
	}
	return nil
}

// HookNames lists what a declared function may be named, for the engine to call it.
func HookNames() (names []string) {
	for _, h := range hook.All() {
		if !h.OfItem() {
			names = append(names, h.Name)
		}
	}
	return names
}

// hookTypes has each type that the table names, but for a fast array's item.
var hookTypes = map[hook.Type]*object.UProperty{
	hook.Bool: boolType, hook.Float: floatType, hook.String: stringType,
	hook.Vector: vectorType, hook.Objects: objectsType,
	hook.Condition: conditionType, hook.Flags: flagsType,
	hook.Type(hook.ActorComponent): typeFor[*ue.UActorComponent](),
	hook.Name:                      typeFor[ue.FName](), hook.Actors: typeFor[[]*ue.AActor](),
	hook.Type(hook.Actor):            typeFor[*ue.AActor](),
	hook.PawnClass:                   classType,
	hook.Type(hook.Pawn):             typeFor[*ue.APawn](),
	hook.Type(hook.PlayerState):      typeFor[*ue.APlayerState](),
	hook.Type(hook.Controller):       typeFor[*ue.AController](),
	hook.Type(hook.PlayerController): typeFor[*ue.APlayerController](),
}

// A signature is what the callers of a function pass, and what they get.
type signature struct {
	params []*object.UProperty
	result *object.UProperty // nil if they get nothing
}

func signatureOf(h *hook.Hook) signature {
	s := signature{result: hookTypes[h.Result]}
	for _, p := range h.Params {
		s.params = append(s.params, hookTypes[p.Type].Named(p.Name))
	}
	return s
}

// isCallback reports whether a function's name says that the engine calls it.
func isCallback(name string) bool {
	_, ofItem := hook.FindForItem(name)
	return findHook(name) != nil || hasPrefixFold(name, "OnRep_") || ofItem != nil
}

// hasHook reports whether the engine would call the hook on an object of class.
func hasHook(class *object.UClass, h *hook.Hook) bool { return object.Descends(class, h.On...) }

// signature returns that of a declared function, and whether the parent's function of that name runs
// first. A callback may declare only the first few parameters.
func (b *classBuilder) signature(d *decl.Function, declared *body) (s signature, afterParent bool) {
	inherited, notified := b.Parent.FindFunction(d.Name), b.notifiedBy(d.Name)
	h := cmp.Or(findHook(d.Name), b.yieldingHook(d, declared))
	array, ofItem := hook.FindForItem(d.Name)
	switch {
	case h != nil:
		b.requireHook(h)
		s = signatureOf(h)
	case ofItem != nil:
		p := b.property(array)
		if p == nil || !isDeclaredFastArray(p) {
			fail("%s is not a fast array; add FastArray to it, or rename the function", array)
		}
		s.params = []*object.UProperty{p.Struct.FastArrayItems.Array.Inner.Named(ofItem.Params[0].Name)}
	case inherited != nil && inherited.FunctionFlags == 0 && (notified != nil || isCallback(d.Name)):
		s.params = inherited.PropertyLink
	case notified != nil:
		if !isDeclaredFastArray(notified) && len(declared.params) > 0 {
			s.params = []*object.UProperty{notified.Named("old")}
		}
	default:
		b.checkFunctionName(d.Name, inherited)
		return signature{declared.params, declared.result}, isCallback(d.Name)
	}
	s.check(d.Name, declared)
	return s, h == nil || h.Mode == hook.After
}

// notifiedBy returns a property that names the function as its OnRep, or nil.
func (b *classBuilder) notifiedBy(function string) *object.UProperty {
	for _, p := range slices.Concat(b.Parent.PropertyLink, b.properties) {
		if strings.EqualFold(p.RepNotifyFunc, function) {
			return p
		}
	}
	return nil
}

func (b *classBuilder) requireHook(h *hook.Hook) {
	// Where the class is not in this build, the name is free.
	if !hasHook(b.Parent, h) && b.in.classes.FindClass(string(h.On[0])) != nil {
		fail("the engine calls it only on a class that descends from %s; move it to one, or rename it", h.On[0])
	}
}

func (b *classBuilder) checkFunctionName(name string, inherited *object.UFunction) {
	if rpc, ok := decl.CutSuffixFold(name, "_Implementation"); ok {
		fail("here an RPC's own body is its implementation; name the function %s", rpc)
	}
	if mayHide(b.Parent, name) {
		return
	}
	if b.Parent.FindProperty(name) != nil {
		fail("%s has a property of that name; rename the function", b.Parent.GetName())
	}
	for method := range reflect.TypeOf(b.Parent.GetDefaultObject().Self()).Methods() {
		if inherited == nil && strings.EqualFold(method.Name, name) {
			fail("%s has a Go method of that name, which the engine would go on calling; "+
				"rename the function, or use a hook (see `help hooks`)", b.Parent.GetName())
		}
	}
}

// accepts reports whether a function so declared can be called with the signature.
func (s signature) accepts(declared *body) bool {
	suits := func(p, passed *object.UProperty) bool {
		return sameType(p, passed) || kindOf(p) == object.KindObject && kindOf(passed) == object.KindObject
	}
	n := len(declared.params)
	return n <= len(s.params) && slices.EqualFunc(declared.params, s.params[:n], suits) &&
		sameType(declared.result, s.result)
}

func (s signature) check(name string, declared *body) {
	if s.accepts(declared) {
		return
	}
	tail := ""
	if s.result != nil {
		tail = " " + typeName(s.result)
	}
	if len(s.params) > 0 {
		tail += ", or with fewer parameters"
	}
	fail("the engine calls it; declare it as func %s(%s)%s", name, strings.Join(parameterList(s.params), ", "), tail)
}

// addNetworkingHooks writes the two overrides that a replicated subobject needs in C++.
func (b *classBuilder) addNetworkingHooks() {
	isPlain := b.Parent.Super == nil
	if isPlain && b.function(hook.IsSupportedForNetworking.Name) == nil {
		yes := func(*object.UObject, []reflect.Value) reflect.Value { return reflect.ValueOf(true) }
		b.synthesize(hook.IsSupportedForNetworking).Func = yes
	}
	fn := b.function(hook.ReplicateSubobjects.Name)
	if fn == nil && len(b.subobjects) == 0 {
		return
	} else if fn == nil {
		fn = b.synthesize(hook.ReplicateSubobjects)
	}
	declared := fn.Func
	fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value {
		var all []*object.UObject
		if fn.Super != nil {
			all = fn.Super.Func(o, args).Interface().([]*object.UObject)
		}
		for _, name := range b.subobjects {
			listed := propertyOf(o, o.GetClass().FindProperty(name))
			b.in.eachReference(listed, func(ref value) { all = append(all, ref.live()) })
		}
		if declared != nil {
			all = append(all, declared(o, args).Interface().([]*object.UObject)...)
		}
		return reflect.ValueOf(distinctSubobjects(all))
	}
}

func (b *classBuilder) synthesize(h *hook.Hook) *object.UFunction {
	fn := object.NewFunction(h.Name, signatureOf(h).params)
	fn.Return = hookTypes[h.Result]
	b.Functions = append(b.Functions, fn)
	return fn
}

// distinctSubobjects drops repeats, and what cannot travel on an actor's channel.
func distinctSubobjects(all []*object.UObject) []*object.UObject {
	seen := map[*object.UObject]bool{}
	return slices.DeleteFunc(all, func(o *object.UObject) bool {
		repeated := seen[o]
		seen[o] = true
		return repeated || o == nil || o.IsPendingKill() || !isGameObject(o) || isA[ue.AActor](o.GetClass())
	})
}
