package ue

import "github.com/replbook/replbook/ue/internal/hook"

// FinishSpawning completes an actor from SpawnActorDeferred: it starts to replicate, and begins play.
func (a *AActor) FinishSpawning() {
	if a.stage != stageSpawning || a.IsPendingKill() {
		return
	}
	a.stage = stageReady
	a.SetReplicates(a.BReplicates)
	a.callPostInitializeComponents()
	a.dispatchBeginPlay()
}

// PostNetInit does nothing. BeginPlay follows it.
func (a *AActor) PostNetInit() {}

// finishNetInit is a client's FinishSpawning. It comes after the first OnReps, so that BeginPlay sees
// the server's values.
func (a *AActor) finishNetInit() {
	a.world.callHook(&a.UObject, hook.PostNetInit, a.virtual.PostNetInit)
	a.stage = stageReady
	a.dispatchBeginPlay()
}

func (a *AActor) dispatchBeginPlay() {
	if a.stage != stageReady || !a.world.begunPlay || a.IsPendingKill() {
		return
	}
	if a.sublevel != nil && !a.sublevel.visible {
		return // the rest of its level is still being made
	}
	a.stage = stagePlaying
	if a.BCanEverTick {
		a.world.ticking = append(a.world.ticking, a)
	}
	if a.InitialLifeSpan > 0 && a.HasAuthority() {
		a.startLifeSpan()
	}
	for component := range a.components() {
		component.dispatchBeginPlay()
	}
	a.world.callHook(&a.UObject, hook.BeginPlay, a.virtual.BeginPlay)
}

// HasActorBegunPlay reports whether BeginPlay has been called.
func (a *AActor) HasActorBegunPlay() bool { return a.stage == stagePlaying }

// BeginPlay does nothing.
func (a *AActor) BeginPlay() {}

// Tick carries the actor along at its Velocity. On a simulated proxy that is all the prediction there
// is: the copy keeps going as it last heard, until the next update puts it right.
func (a *AActor) Tick(dt float32) {
	if !a.Velocity.IsZero() {
		a.Location = a.Location.Add(a.Velocity.Scale(dt))
	}
}

func (a *AActor) dispatchTick(dt float32) {
	for component := range a.components() {
		component.dispatchTick(dt)
	}
	a.virtual.Tick(dt)
	callScriptedTick(&a.UObject, dt)
}

// EndPlay does nothing.
func (a *AActor) EndPlay() {}

// Destroyed does nothing. It follows EndPlay, and runs even on an actor that never began play.
func (a *AActor) Destroyed() {}

// Destroy ends the actor, here and then on every client that has it. It reports whether it could:
// a client may not destroy what the server has authority over.
func (a *AActor) Destroy() bool {
	if a.RemoteRole == ROLE_Authority && a.Role != ROLE_None && !a.BNetTemporary {
		a.world.warn(a, "Destroy did nothing: this machine does not have authority over the actor")
		return false
	}
	a.destroy()
	return true
}

func (a *AActor) destroy() { a.end(true) }

// leaveWorld ends an actor that goes with its level. It gets EndPlay, and not Destroyed.
func (a *AActor) leaveWorld() { a.end(false) }

func (a *AActor) end(destroyed bool) {
	if a.beingDestroyed {
		return
	}
	a.beingDestroyed = true
	a.routeEndPlay()
	if destroyed {
		a.callDestroyed()
	}
	a.remove()
}

func (a *AActor) routeEndPlay() {
	if a.stage == stagePlaying {
		a.world.callHook(&a.UObject, hook.EndPlay, a.virtual.EndPlay)
	}
	for component := range a.components() {
		component.dispatchEndPlay()
	}
}

func (a *AActor) remove() {
	a.detachAll()
	a.MarkPendingKill()
	a.world.removeActor(a)
}

// TearOff stops replicating the actor for good. Clients that have it get one last update, and then
// authority over their copies. The server's own copy is untouched.
func (a *AActor) TearOff() {
	if a.BTearOff || !a.isReplicating() {
		return
	}
	a.BTearOff = true
	a.ForceNetUpdate()
	for driver := range a.replicatingDrivers() {
		driver.replication().NotifyActorTearOff(a)
	}
}

// TornOff does nothing.
func (a *AActor) TornOff() {}
