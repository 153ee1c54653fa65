package ue

// AGameState is the game state of an AGameMode: the part of the match that clients can see.
//
// A class may override each method whose name begins with Handle. They run on every machine.
type AGameState struct {
	AGameStateBase
	MatchState FName `ue:"ReplicatedUsing=OnRep_MatchState"`
	// PreviousMatchState is the last one that this machine saw, which may not be the last that there was.
	PreviousMatchState FName
	// ElapsedTime is the whole seconds spent in progress. It is sent once, and then each machine counts.
	ElapsedTime int32 `ue:"ReplicatedUsing=OnRep_ElapsedTime"`

	secondHand FTimerHandle
}

// Construct sets Unreal's defaults.
func (gs *AGameState) Construct() {
	gs.AGameStateBase.Construct()
	gs.MatchState, gs.PreviousMatchState = MatchState_EnteringMap, MatchState_EnteringMap
}

// GetLifetimeReplicatedProps adds the match's properties.
func (gs *AGameState) GetLifetimeReplicatedProps(out *LifetimeProps) {
	gs.AGameStateBase.GetLifetimeReplicatedProps(out)
	DOREPLIFETIME(out, &gs.MatchState)
	DOREPLIFETIME_CONDITION(out, &gs.ElapsedTime, COND_InitialOnly)
}

// BeginPlay starts this machine's count of the seconds.
func (gs *AGameState) BeginPlay() {
	gs.GetWorldTimerManager().SetTimer(&gs.secondHand, gs, gs.DefaultTimer, 1, true)
}

// DefaultTimer counts a second.
func (gs *AGameState) DefaultTimer() {
	if !gs.IsMatchInProgress() {
		return
	}
	gs.ElapsedTime++
	if gs.GetNetMode() != NM_DedicatedServer {
		gs.callOnRep("ElapsedTime")
	}
}

// SetMatchState is for the game mode to call. A server gets no OnReps, so it runs this one by hand.
func (gs *AGameState) SetMatchState(state FName) {
	if !gs.HasAuthority() {
		gs.world.warn(gs, "SetMatchState did nothing: only the server's game mode can move the match on")
		return
	}
	if gs.MatchState != state {
		gs.MatchState = state
		gs.callOnRep("MatchState")
	}
}

// OnRep_MatchState runs the handler of the state that the match is in now. Of those that this machine has missed,
// only the first is made up for.
func (gs *AGameState) OnRep_MatchState() {
	isFirstNews := gs.PreviousMatchState == MatchState_EnteringMap
	if isFirstNews && gs.MatchState != MatchState_WaitingToStart {
		callMatchHandler(&gs.AActor, MatchState_WaitingToStart)
	}
	callMatchHandler(&gs.AActor, gs.MatchState)
	gs.PreviousMatchState = gs.MatchState
}

// OnRep_ElapsedTime does nothing.
func (gs *AGameState) OnRep_ElapsedTime() {}

// GetMatchState returns MatchState.
func (gs *AGameState) GetMatchState() FName { return gs.MatchState }

// HasMatchStarted is true from InProgress on.
func (gs *AGameState) HasMatchStarted() bool { return hasStarted(gs.MatchState) }

// IsMatchInProgress is true in InProgress alone.
func (gs *AGameState) IsMatchInProgress() bool { return gs.MatchState == MatchState_InProgress }

// HasMatchEnded is true in WaitingPostMatch and LeavingMap.
func (gs *AGameState) HasMatchEnded() bool { return hasEnded(gs.MatchState) }

// HandleMatchIsWaitingToStart does nothing.
func (gs *AGameState) HandleMatchIsWaitingToStart() {}

// HandleMatchHasStarted does nothing.
func (gs *AGameState) HandleMatchHasStarted() {}

// HandleMatchHasEnded does nothing.
func (gs *AGameState) HandleMatchHasEnded() {}

// HandleLeavingMap does nothing.
func (gs *AGameState) HandleLeavingMap() {}
