package lang

import (
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// viewerHooks gives an actor's own answers to the three questions about a viewer the shape of the hooks
// that replace them, so that Super can ask.
var viewerHooks = map[*hook.Hook]func(self ue.Actor, args []reflect.Value) reflect.Value{
	hook.IsNetRelevantFor: func(self ue.Actor, args []reflect.Value) reflect.Value {
		viewer := ue.FNetViewer{InViewer: asActor(args[0]), ViewTarget: asActor(args[1])}
		viewer.ViewLocation = asVector(args[2])
		return reflect.ValueOf(self.IsNetRelevantFor(&viewer))
	},
	hook.GetNetPriority: func(self ue.Actor, args []reflect.Value) reflect.Value {
		viewer := ue.FNetViewer{ViewLocation: asVector(args[0]), ViewDir: asVector(args[1])}
		viewer.InViewer, viewer.ViewTarget = asActor(args[2]), asActor(args[3])
		return reflect.ValueOf(self.GetNetPriority(&viewer, float32(args[4].Float())))
	},
	hook.GetNetDormancy: func(self ue.Actor, args []reflect.Value) reflect.Value {
		viewer := ue.FNetViewer{ViewLocation: asVector(args[0])}
		viewer.InViewer, viewer.ViewTarget = asActor(args[1]), asActor(args[1])
		return reflect.ValueOf(self.GetNetDormancy(&viewer))
	},
}

func asActor(arg reflect.Value) *ue.AActor  { return arg.Interface().(*ue.AActor) }
func asVector(arg reflect.Value) ue.FVector { return arg.Interface().(ue.FVector) }

// findFunction is UClass.FindFunction, with the viewerHooks and restartPlayer.
func findFunction(class *object.UClass, name string) *object.UFunction {
	if fn := class.FindFunction(name); fn != nil {
		return fn
	}
	if strings.EqualFold(name, restartPlayer.GetName()) && object.Descends(class, hook.GameModeBase) {
		return restartPlayer
	}
	h := findHook(name)
	answer := viewerHooks[h]
	if answer == nil || !hasHook(class, h) {
		return nil
	}
	s := signatureOf(h)
	fn := object.NewFunction(h.Name, s.params)
	fn.Return = s.result
	fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value { return answer(o.Self().(ue.Actor), args) }
	return fn
}

// hasParentRun reports whether the engine runs the parent's function of that name itself, before o's own.
func hasParentRun(o *object.UObject, name string) bool {
	h := hook.Find(name)
	if h != nil && !h.OfItem() && (!h.Yields || object.Override(o, h) != nil) {
		return h.Mode != hook.Instead
	}
	return isCallback(name)
}

// restartPlayer is RestartPlayer with Unreal's parameter, which may be a bot's controller. Go's takes a player's.
var restartPlayer = func() *object.UFunction {
	fn := object.NewFunction("RestartPlayer", []*object.UProperty{typeFor[*ue.AController]().Named("controller")})
	fn.Func = func(o *object.UObject, args []reflect.Value) (none reflect.Value) {
		mode, controller := ue.Cast[ue.AGameModeBase](o), args[0].Interface().(*ue.AController)
		if player := ue.Cast[ue.APlayerController](controller); player != nil || !ue.IsValid(controller) {
			o.Self().(interface{ RestartPlayer(*ue.APlayerController) }).RestartPlayer(player)
		} else {
			mode.RestartPlayerAtPlayerStart(controller, mode.FindPlayerStart(controller))
		}
		return none
	}
	return fn
}()
