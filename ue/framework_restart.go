package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// An APlayerStart marks a place where pawns are spawned. It does not replicate.
type APlayerStart struct{ AActor }

// Construct keeps it from ticking.
func (s *APlayerStart) Construct() {
	s.AActor.Construct()
	s.BCanEverTick = false
}

// HandleStartingNewPlayer gives a player who has just logged in a pawn.
func (gm *AGameModeBase) HandleStartingNewPlayer(player *APlayerController) {
	if gm.callPlayerCanRestart(player) {
		gm.RestartPlayer(player)
	} else if player != nil {
		gm.traceRestart(&player.AController, trace.RestartRefused)
	}
}

// PlayerCanRestart is true of anybody who is still here, and has this map.
func (gm *AGameModeBase) PlayerCanRestart(player *APlayerController) bool {
	return IsValid(player) && player.HasClientLoadedCurrentWorld()
}

// RestartPlayer gives a player a new pawn. Nothing calls it when a pawn dies: that is for the game to do.
func (gm *AGameModeBase) RestartPlayer(player *APlayerController) {
	if IsValid(player) {
		gm.RestartPlayerAtPlayerStart(&player.AController, gm.FindPlayerStart(&player.AController))
	}
}

// FindPlayerStart returns where the controller's next pawn should be, or nil if the map does not say.
func (gm *AGameModeBase) FindPlayerStart(controller *AController) *AActor {
	return gm.callChoosePlayerStart(controller).alive()
}

// ChoosePlayerStart takes the world's APlayerStarts in turn.
func (gm *AGameModeBase) ChoosePlayerStart(*AController) *AActor {
	starts := slices.DeleteFunc(slices.Clone(gm.world.playerStarts), (*AActor).IsPendingKill)
	if len(starts) == 0 {
		return nil
	}
	return starts[gm.pawnsSpawned%len(starts)]
}

// RestartPlayerAtPlayerStart is RestartPlayer for any controller, a bot's too, and at a start of the caller's choice.
func (gm *AGameModeBase) RestartPlayerAtPlayerStart(controller *AController, start *AActor) {
	if !IsValid(controller) {
		return
	}
	pawn := controller.GetPawn()
	if gm.needsNewPawn(controller) {
		pawn = gm.callSpawnDefaultPawnFor(controller, start)
	}
	if IsValid(pawn) {
		controller.Possess(pawn)
	}
}

// needsNewPawn is false of a controller that still has one, alive or dead: the engine cannot tell which.
func (gm *AGameModeBase) needsNewPawn(controller *AController) bool {
	const rule = "spawns no pawn for a controller that still has one; destroy that, or call UnPossess, first"
	switch {
	case controller.GetPawn() == nil:
		return true
	case gm.keepsFirstRules():
		gm.world.warn(controller, "RestartPlayer is spawning a second pawn, but in Unreal it "+rule)
		return true
	}
	gm.traceRestart(controller, trace.RestartHasPawn)
	gm.world.warn(controller, "RestartPlayer "+rule)
	return false
}

// GetDefaultPawnClassForController returns DefaultPawnClass.
func (gm *AGameModeBase) GetDefaultPawnClassForController(*AController) *UClass {
	return gm.DefaultPawnClass
}

// SpawnDefaultPawnFor spawns the controller's class of pawn at start, or without one near the origin.
func (gm *AGameModeBase) SpawnDefaultPawnFor(controller *AController, start *AActor) *APawn {
	class := gm.callGetDefaultPawnClassForController(controller)
	if class != nil && !isA[APawn](class) {
		gm.world.warn(gm, "no pawn is spawned: "+class.GetName()+" does not descend from Pawn")
		class = nil
	}
	if class == nil {
		gm.traceRestart(controller, trace.RestartNoClass)
		return nil
	}
	gm.traceRestart(controller, trace.RestartSpawning)
	gm.pawnsSpawned++
	pawn := gm.world.SpawnActorDeferred(class)
	if IsValid(start) {
		pawn.Location, pawn.Rotation = start.GetActorLocation(), start.Rotation
	} else if controller != nil && controller.PlayerState != nil {
		id := controller.PlayerState.PlayerId
		pawn.Location = FVector{X: float32(id % 4 * 200), Y: float32(id / 4 % 4 * 200)}
	}
	pawn.FinishSpawning()
	return Cast[APawn](pawn)
}

func (gm *AGameModeBase) traceRestart(controller *AController, outcome trace.RestartOutcome) {
	if gm.world.trace == nil || controller == nil {
		return
	}
	event := trace.PlayerRestart{Controller: &controller.UObject, Outcome: outcome}
	if match := Cast[AGameMode](gm); match != nil {
		event.MatchState = string(match.MatchState)
	}
	gm.world.trace(event)
}
