package ue

import (
	"strings"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/internal/profile"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// removePlayer ends a player whose connection has closed. In Unreal these are the steps of the controller's
// Destroyed. The pawn goes first, so by Logout there is none.
func (gm *AGameModeBase) removePlayer(player *APlayerController) {
	player.connection = nil
	if gm.logsOutFirst(player) {
		gm.removePlayerLogoutFirst(player)
		return
	}
	player.callPawnLeavingGame()
	gm.callLogout(player)
	player.traceConsequence(trace.OfPlayerLeaving, player)
	player.Destroy()
}

// PawnLeavingGame destroys the pawn, whatever it is and whoever else is using it.
func (pc *APlayerController) PawnLeavingGame() {
	if pawn := pc.GetPawn(); pawn != nil {
		pawn.traceConsequence(trace.OfPawnLeavingGame, pc)
		pawn.Destroy()
	}
}

// keepsFirstRules reports whether the game mode could have been written for our first release, which differed from
// Unreal in two ways that such a game may rely on: see logsOutFirst and needsNewPawn.
func (gm *AGameModeBase) keepsFirstRules() bool {
	return Cast[AGameMode](gm) == nil && !profile.LogoutAndRestart[gm.world.Settings.Profile]
}

// logsOutFirst reports whether the game may have a Logout that expects to find the pawn.
func (gm *AGameModeBase) logsOutFirst(player *APlayerController) bool {
	_, isOurs := gm.Self().(*AGameModeBase)
	mayOverrideLogout := !isOurs || object.Override(&gm.UObject, hook.Logout) != nil
	knowsTheOrder := object.Override(&player.UObject, hook.PawnLeavingGame) != nil
	return gm.keepsFirstRules() && mayOverrideLogout && !knowsTheOrder
}

func (gm *AGameModeBase) removePlayerLogoutFirst(player *APlayerController) {
	pawn := player.GetPawn()
	gm.callLogout(player)
	if IsValid(pawn) && player.GetPawn() != pawn {
		gm.world.warn(pawn, "Logout has saved this pawn, but in Unreal it is destroyed before Logout runs; "+
			"let go of it in the controller's PawnLeavingGame")
	}
	player.callPawnLeavingGame()
	player.traceConsequence(trace.OfPlayerLeaving, player)
	player.Destroy()
}

// Logout keeps the player's state, in case the player comes back.
func (gm *AGameMode) Logout(player *APlayerController) {
	if player != nil {
		gm.countArrival(&player.AController)
	}
	gm.NumPlayers--
	gm.AddInactivePlayer(player.GetPlayerState())
}

// AddInactivePlayer keeps a copy of a player state, since the state itself dies with its controller.
func (gm *AGameMode) AddInactivePlayer(state *APlayerState) {
	if state == nil {
		return
	}
	kept := state.Duplicate()
	kept.SetLifeSpan(gm.InactivePlayerStateLifeSpan)
	gm.traceKept(state, kept)
	earlier := gm.takeInactivePlayer(kept.PlayerName)
	if earlier != nil {
		earlier.Destroy()
	}
	gm.InactivePlayerArray = append(gm.InactivePlayerArray, kept)
	if len(gm.InactivePlayerArray) > int(gm.MaxInactivePlayers) {
		oldest := gm.InactivePlayerArray[0]
		gm.InactivePlayerArray = gm.InactivePlayerArray[1:]
		oldest.Destroy()
	}
}

// Duplicate spawns a player state of the same class, which does not replicate and is on no scoreboard. It starts
// with the class's defaults, and has only what CopyProperties gives it.
func (ps *APlayerState) Duplicate() *APlayerState {
	duplicate := Cast[APlayerState](ps.world.SpawnActorDeferred(ps.GetClass()))
	duplicate.BReplicates = false
	duplicate.FinishSpawning()
	duplicate.leavePlayerArray()
	ps.callCopyProperties(duplicate)
	return duplicate
}

// CopyProperties copies the engine's own fields. A class must override it to copy any that it adds.
func (ps *APlayerState) CopyProperties(to *APlayerState) {
	if to != nil {
		to.Score, to.Ping, to.PlayerId, to.PlayerName = ps.Score, ps.Ping, ps.PlayerId, ps.PlayerName
	}
}

// PostLogin looks for the player among those who have left, before anything reads the player's state.
func (gm *AGameMode) PostLogin(player *APlayerController) {
	gm.NumPlayers++
	gm.FindInactivePlayer(player)
	gm.AGameModeBase.PostLogin(player)
}

// FindInactivePlayer swaps a new player's fresh state for the one kept under that name, and reports whether
// there was one.
func (gm *AGameMode) FindInactivePlayer(player *APlayerController) bool {
	if !IsValid(player) || !IsValid(player.PlayerState) {
		return false
	}
	fresh := player.PlayerState
	kept := gm.takeInactivePlayer(fresh.PlayerName)
	if kept == nil {
		return false
	}
	gm.traceReturned(player, kept)
	player.PlayerState = kept
	kept.SetOwner(player)
	kept.SetLifeSpan(0)
	kept.SetReplicates(true)
	kept.joinPlayerArray()
	kept.callOverrideWith(fresh)
	fresh.traceConsequence(trace.OfPlayerReturning, kept)
	fresh.Destroy()
	return true
}

// OverrideWith takes from a returning player's fresh state what the new login knows better.
func (ps *APlayerState) OverrideWith(fresh *APlayerState) {
	if fresh != nil {
		ps.PlayerName = fresh.PlayerName
	}
}

// takeInactivePlayer removes and returns the state kept under a name, or nil. It forgets those that have expired.
func (gm *AGameMode) takeInactivePlayer(name string) (taken *APlayerState) {
	var rest []*APlayerState
	for _, state := range gm.InactivePlayerArray {
		switch {
		case !IsValid(state):
		case taken == nil && strings.EqualFold(state.PlayerName, name):
			taken = state
		default:
			rest = append(rest, state)
		}
	}
	gm.InactivePlayerArray = rest
	return taken
}

func (gm *AGameMode) traceKept(original, kept *APlayerState) {
	if emit := gm.world.trace; emit != nil {
		emit(trace.PlayerStateKept{Original: &original.UObject, Copy: &kept.UObject, PlayerName: kept.PlayerName})
	}
}

func (gm *AGameMode) traceReturned(player *APlayerController, kept *APlayerState) {
	if emit := gm.world.trace; emit != nil {
		emit(trace.PlayerReturned{Controller: &player.UObject, Fresh: &player.PlayerState.UObject, Copy: &kept.UObject})
	}
}
