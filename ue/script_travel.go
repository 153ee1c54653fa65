package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// The hooks of travel. They are looked for as those of script_framework.go are.

func (gm *AGameModeBase) callCanServerTravel(url string) bool {
	self := overriderOf[interface{ CanServerTravel(string) bool }](&gm.UObject, gm)
	return ask(&gm.AActor, hook.CanServerTravel, func() bool { return self.CanServerTravel(url) }, url)
}

func (pc *APlayerController) callPreClientTravel(url string) {
	self := overriderOf[interface{ PreClientTravel(string) }](&pc.UObject, pc)
	pc.world.callHook(&pc.UObject, hook.PreClientTravel, func() { self.PreClientTravel(url) }, reflect.ValueOf(url))
}

type travelLister interface{ GetSeamlessTravelActorList(bool) []*AActor }

func (gm *AGameModeBase) callGetSeamlessTravelActorList(toTransition bool) []*AActor {
	return listForTravel(&gm.AActor, gm, toTransition)
}

func (pc *APlayerController) callGetSeamlessTravelActorList(toTransition bool) []*AActor {
	return listForTravel(&pc.AActor, pc, toTransition)
}

// listForTravel joins the Go method's list and that of each scripted class.
func listForTravel(a *AActor, base travelLister, toTransition bool) []*AActor {
	h, arg := hook.GetSeamlessTravelActorList, reflect.ValueOf(toTransition)
	a.world.traceCallback(&a.UObject, h.Name, []reflect.Value{arg})
	listed := overriderOf(&a.UObject, base).GetSeamlessTravelActorList(toTransition)
	for fn := object.Override(&a.UObject, h); fn != nil; fn = fn.Super {
		listed = append(listed, callScript(&a.UObject, fn, arg).Interface().([]*AActor)...)
	}
	return listed
}

func (pc *APlayerController) callNotifyLoadedWorld(final bool) {
	self := overriderOf[interface{ NotifyLoadedWorld(FName, bool) }](&pc.UObject, pc)
	name := mapPackage(pc.world.GetMapName())
	method := func() { self.NotifyLoadedWorld(name, final) }
	pc.world.callHook(&pc.UObject, hook.NotifyLoadedWorld, method, valuesOf(name, final)...)
}

type traveller interface{ PostSeamlessTravel() }

func (gm *AGameModeBase) callPostSeamlessTravel() {
	gm.world.callHook(&gm.UObject, hook.PostSeamlessTravel, overriderOf[traveller](&gm.UObject, gm).PostSeamlessTravel)
}

func (pc *APlayerController) callPostSeamlessTravel() {
	pc.world.callHook(&pc.UObject, hook.PostSeamlessTravel, overriderOf[traveller](&pc.UObject, pc).PostSeamlessTravel)
}

// callHandleSeamlessTravelPlayer gives a scripted override the controller that the player has ended up with.
func (gm *AGameModeBase) callHandleSeamlessTravelPlayer(controller *AController) {
	type handler interface {
		HandleSeamlessTravelPlayer(*AController) *AController
	}
	h := hook.HandleSeamlessTravelPlayer
	gm.world.traceCallback(&gm.UObject, h.Name, valuesOf(controller))
	controller = overriderOf[handler](&gm.UObject, gm).HandleSeamlessTravelPlayer(controller)
	callOverride(&gm.UObject, h, reflect.ValueOf(controller))
}

func (pc *APlayerController) callSeamlessTravelTo(fresh *APlayerController) {
	self := overriderOf[interface{ SeamlessTravelTo(*APlayerController) }](&pc.UObject, pc)
	method := func() { self.SeamlessTravelTo(fresh) }
	pc.world.callHook(&pc.UObject, hook.SeamlessTravelTo, method, reflect.ValueOf(fresh))
}

func (pc *APlayerController) callSeamlessTravelFrom(old *APlayerController) {
	self := overriderOf[interface{ SeamlessTravelFrom(*APlayerController) }](&pc.UObject, pc)
	method := func() { self.SeamlessTravelFrom(old) }
	pc.world.callHook(&pc.UObject, hook.SeamlessTravelFrom, method, reflect.ValueOf(old))
}
