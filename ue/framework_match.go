package ue

// The states of a match, in their usual order. They are names, so that a game can add its own.
const (
	MatchState_EnteringMap      FName = "EnteringMap"
	MatchState_WaitingToStart   FName = "WaitingToStart" // actors tick, and players have no pawns
	MatchState_InProgress       FName = "InProgress"
	MatchState_WaitingPostMatch FName = "WaitingPostMatch"
	MatchState_LeavingMap       FName = "LeavingMap"
	MatchState_Aborted          FName = "Aborted"
)

// AGameMode is a game mode that runs a match, and remembers the players who leave it. It needs an AGameState.
//
// A class may override ReadyToStartMatch, ReadyToEndMatch, and each method whose name begins with Handle.
type AGameMode struct {
	AGameModeBase
	MatchState    FName // change it with SetMatchState, which tells the game state
	BDelayedStart bool  // the match waits for StartMatch, and not just for its first player
	NumPlayers    int32 // those who have had PostLogin and not Logout
	// NumTravellingPlayers have yet to arrive, after a seamless travel. Until then they are not in NumPlayers.
	NumTravellingPlayers int32

	// InactivePlayerArray holds copies of departed players' states, oldest first. They do not replicate.
	InactivePlayerArray         []*APlayerState
	InactivePlayerStateLifeSpan float32 // in seconds; 0 keeps them for good
	MaxInactivePlayers          int32
}

// Construct sets Unreal's defaults.
func (gm *AGameMode) Construct() {
	gm.AGameModeBase.Construct()
	gm.GameStateClass = StaticClass[AGameState](gm.GetClass().Classes())
	gm.MatchState = MatchState_EnteringMap
	gm.InactivePlayerStateLifeSpan, gm.MaxInactivePlayers = 300, 16
}

// Tick asks whether the match should move on.
func (gm *AGameMode) Tick(dt float32) {
	gm.AGameModeBase.Tick(dt)
	if gm.MatchState == MatchState_WaitingToStart && gm.callReadyToStartMatch() {
		gm.StartMatch()
	}
	if gm.IsMatchInProgress() && gm.callReadyToEndMatch() {
		gm.EndMatch()
	}
}

// ReadyToStartMatch is true as soon as there is a player, unless BDelayedStart is set.
func (gm *AGameMode) ReadyToStartMatch() bool {
	return !gm.BDelayedStart && gm.MatchState == MatchState_WaitingToStart && gm.NumPlayers > 0
}

// ReadyToEndMatch is never true.
func (gm *AGameMode) ReadyToEndMatch() bool { return false }

// StartMatch starts a match that has not started.
func (gm *AGameMode) StartMatch() {
	if !gm.HasMatchStarted() {
		gm.SetMatchState(MatchState_InProgress)
	}
}

// EndMatch ends a match that is in progress. Nobody's pawn is taken away.
func (gm *AGameMode) EndMatch() {
	if gm.IsMatchInProgress() {
		gm.SetMatchState(MatchState_WaitingPostMatch)
	}
}

// AbortMatch gives the match up.
func (gm *AGameMode) AbortMatch() { gm.SetMatchState(MatchState_Aborted) }

// SetMatchState runs the game mode's handler for a new state, and then has the game state publish it.
func (gm *AGameMode) SetMatchState(state FName) {
	if gm.MatchState.IsEqual(state) {
		return
	}
	gm.MatchState = canonicalMatchState(state)
	callMatchHandler(&gm.AActor, gm.MatchState)
	if published := Cast[AGameState](gm.world.GetGameState()); published != nil {
		published.SetMatchState(gm.MatchState)
	}
}

// GetMatchState returns MatchState.
func (gm *AGameMode) GetMatchState() FName { return gm.MatchState }

// HasMatchStarted is true from InProgress on.
func (gm *AGameMode) HasMatchStarted() bool { return hasStarted(gm.MatchState) }

// IsMatchInProgress is true in InProgress alone.
func (gm *AGameMode) IsMatchInProgress() bool { return gm.MatchState == MatchState_InProgress }

// HasMatchEnded is true in WaitingPostMatch and LeavingMap.
func (gm *AGameMode) HasMatchEnded() bool { return hasEnded(gm.MatchState) }

func hasStarted(state FName) bool {
	return state != MatchState_EnteringMap && state != MatchState_WaitingToStart
}

func hasEnded(state FName) bool {
	return state == MatchState_WaitingPostMatch || state == MatchState_LeavingMap
}

// canonicalMatchState respells one of the engine's states, since names ignore case and Go's == does not.
func canonicalMatchState(state FName) FName {
	for _, known := range []FName{
		MatchState_EnteringMap, MatchState_WaitingToStart, MatchState_InProgress,
		MatchState_WaitingPostMatch, MatchState_LeavingMap, MatchState_Aborted,
	} {
		if known.IsEqual(state) {
			return known
		}
	}
	return state
}

// HandleMatchIsWaitingToStart does nothing.
func (gm *AGameMode) HandleMatchIsWaitingToStart() {}

// HandleMatchHasStarted gives a pawn to each player who has been waiting for one.
func (gm *AGameMode) HandleMatchHasStarted() {
	for _, actor := range gm.world.Actors() {
		if player := Cast[APlayerController](actor); player != nil && player.hasPlayer() && player.GetPawn() == nil {
			gm.AGameModeBase.HandleStartingNewPlayer(player)
		}
	}
}

// HandleMatchHasEnded does nothing.
func (gm *AGameMode) HandleMatchHasEnded() {}

// HandleLeavingMap does nothing.
func (gm *AGameMode) HandleLeavingMap() {}

// HandleMatchAborted does nothing.
func (gm *AGameMode) HandleMatchAborted() {}

// HandleStartingNewPlayer starts the match, if this is the player that it was waiting for.
func (gm *AGameMode) HandleStartingNewPlayer(player *APlayerController) {
	if gm.MatchState == MatchState_WaitingToStart && gm.callReadyToStartMatch() {
		gm.StartMatch()
	} else {
		gm.AGameModeBase.HandleStartingNewPlayer(player)
	}
}

// PlayerCanRestart is false unless the match is in progress.
func (gm *AGameMode) PlayerCanRestart(player *APlayerController) bool {
	return gm.IsMatchInProgress() && gm.AGameModeBase.PlayerCanRestart(player)
}
