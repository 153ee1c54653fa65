package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// The hooks here came after Actor and GameMode were released, and an interface cannot grow. So each is looked for
// by an interface of its own.

// overriderOf returns o as its most derived Go type, or base if that type uses the method's name for something else.
func overriderOf[I any](o *UObject, base I) I {
	if self, ok := o.Self().(I); ok {
		return self
	}
	return base
}

// callInstead is callHook for a hook whose scripted override takes the Go method's place.
func (a *AActor) callInstead(h *hook.Hook, method func(), args ...any) {
	values := valuesOf(args...)
	a.world.traceCallback(&a.UObject, h.Name, values)
	if fn := object.Override(&a.UObject, h); fn != nil {
		callScript(&a.UObject, fn, values...)
	} else {
		method()
	}
}

// ask is callInstead for a hook with a result. A question is not reported.
func ask[Result any](a *AActor, h *hook.Hook, method func() Result, args ...any) Result {
	if fn := object.Override(&a.UObject, h); fn != nil {
		return callScript(&a.UObject, fn, valuesOf(args...)...).Interface().(Result)
	}
	return method()
}

// callOnRep runs a property's OnRep by hand, with any override. It takes no old value.
func (a *AActor) callOnRep(property string) {
	class := a.GetClass()
	fn := class.FindFunction(class.FindProperty(property).RepNotifyFunc)
	a.world.traceCallback(&a.UObject, fn.GetName(), nil)
	fn.Func(&a.UObject, nil)
}

// callPostInitializeComponents is for declared classes. A class in Go has Construct and BeginPlay for that work.
func (a *AActor) callPostInitializeComponents() {
	if object.Override(&a.UObject, hook.PostInitializeComponents) != nil {
		a.callInstead(hook.PostInitializeComponents, nil)
	}
}

func (a *AActor) callDestroyed() {
	self := overriderOf[interface{ Destroyed() }](&a.UObject, a)
	a.world.callHook(&a.UObject, hook.Destroyed, self.Destroyed)
}

func (a *AActor) callLifeSpanExpired() {
	self := overriderOf[interface{ LifeSpanExpired() }](&a.UObject, a)
	a.callInstead(hook.LifeSpanExpired, self.LifeSpanExpired)
}

func (pc *APlayerController) callPawnLeavingGame() {
	self := overriderOf[interface{ PawnLeavingGame() }](&pc.UObject, pc)
	pc.callInstead(hook.PawnLeavingGame, self.PawnLeavingGame)
}

func (ps *APlayerState) callCopyProperties(to *APlayerState) {
	self := overriderOf[interface{ CopyProperties(*APlayerState) }](&ps.UObject, ps)
	ps.world.callHook(&ps.UObject, hook.CopyProperties, func() { self.CopyProperties(to) }, reflect.ValueOf(to))
}

func (ps *APlayerState) callOverrideWith(fresh *APlayerState) {
	self := overriderOf[interface{ OverrideWith(*APlayerState) }](&ps.UObject, ps)
	ps.world.callHook(&ps.UObject, hook.OverrideWith, func() { self.OverrideWith(fresh) }, reflect.ValueOf(fresh))
}

func (gm *AGameModeBase) callPreLogin(options string) string {
	refusal := gm.Self().(GameMode).PreLogin(options)
	if fn := object.Override(&gm.UObject, hook.PreLogin); fn != nil && refusal == "" {
		refusal = callScript(&gm.UObject, fn, reflect.ValueOf(options)).String()
	}
	return refusal
}

func (gm *AGameModeBase) callPostLogin(player *APlayerController) {
	self := gm.Self().(GameMode)
	gm.world.callHook(&gm.UObject, hook.PostLogin, func() { self.PostLogin(player) }, reflect.ValueOf(player))
}

func (gm *AGameModeBase) callLogout(player *APlayerController) {
	self := gm.Self().(GameMode)
	gm.world.callHook(&gm.UObject, hook.Logout, func() { self.Logout(player) }, reflect.ValueOf(player))
}

func (gm *AGameModeBase) callHandleStartingNewPlayer(player *APlayerController) {
	self := overriderOf[interface{ HandleStartingNewPlayer(*APlayerController) }](&gm.UObject, gm)
	gm.callInstead(hook.HandleStartingNewPlayer, func() { self.HandleStartingNewPlayer(player) }, player)
}

func (gm *AGameModeBase) callPlayerCanRestart(player *APlayerController) bool {
	self := overriderOf[interface{ PlayerCanRestart(*APlayerController) bool }](&gm.UObject, gm)
	return ask(&gm.AActor, hook.PlayerCanRestart, func() bool { return self.PlayerCanRestart(player) }, player)
}

func (gm *AGameModeBase) callChoosePlayerStart(c *AController) *AActor {
	self := overriderOf[interface{ ChoosePlayerStart(*AController) *AActor }](&gm.UObject, gm)
	return ask(&gm.AActor, hook.ChoosePlayerStart, func() *AActor { return self.ChoosePlayerStart(c) }, c)
}

func (gm *AGameModeBase) callGetDefaultPawnClassForController(c *AController) *UClass {
	self := overriderOf[interface{ GetDefaultPawnClassForController(*AController) *UClass }](&gm.UObject, gm)
	method := func() *UClass { return self.GetDefaultPawnClassForController(c) }
	return ask(&gm.AActor, hook.GetDefaultPawnClassForController, method, c)
}

func (gm *AGameModeBase) callSpawnDefaultPawnFor(c *AController, start *AActor) *APawn {
	type spawner interface {
		SpawnDefaultPawnFor(*AController, *AActor) *APawn
	}
	method := func() *APawn { return overriderOf[spawner](&gm.UObject, gm).SpawnDefaultPawnFor(c, start) }
	return ask(&gm.AActor, hook.SpawnDefaultPawnFor, method, c, start)
}

// A matchRules is any descendant of AGameMode, and a matchHandler that or one of AGameState.
type (
	matchRules interface {
		ReadyToStartMatch() bool
		ReadyToEndMatch() bool
		HandleMatchAborted()
	}
	matchHandler interface {
		HandleMatchIsWaitingToStart()
		HandleMatchHasStarted()
		HandleMatchHasEnded()
		HandleLeavingMap()
	}
)

func (gm *AGameMode) callReadyToStartMatch() bool {
	return ask(&gm.AActor, hook.ReadyToStartMatch, gm.Self().(matchRules).ReadyToStartMatch)
}

func (gm *AGameMode) callReadyToEndMatch() bool {
	return ask(&gm.AActor, hook.ReadyToEndMatch, gm.Self().(matchRules).ReadyToEndMatch)
}

// callMatchHandler runs a game mode's or a game state's handler for a state. A game's own states have none.
func callMatchHandler(a *AActor, state FName) {
	w, o, self := a.world, &a.UObject, a.Self().(matchHandler)
	switch state {
	case MatchState_WaitingToStart:
		w.callHook(o, hook.HandleMatchIsWaitingToStart, self.HandleMatchIsWaitingToStart)
	case MatchState_InProgress:
		w.callHook(o, hook.HandleMatchHasStarted, self.HandleMatchHasStarted)
	case MatchState_WaitingPostMatch:
		w.callHook(o, hook.HandleMatchHasEnded, self.HandleMatchHasEnded)
	case MatchState_LeavingMap:
		w.callHook(o, hook.HandleLeavingMap, self.HandleLeavingMap)
	case MatchState_Aborted:
		if rules, ok := self.(matchRules); ok {
			w.callHook(o, hook.HandleMatchAborted, rules.HandleMatchAborted)
		}
	}
}
