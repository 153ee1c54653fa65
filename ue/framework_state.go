package ue

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// AInfo is the parent of actors that have no place in the world, and only hold data.
type AInfo struct{ AActor }

// Construct sets Unreal's defaults for an info.
func (i *AInfo) Construct() {
	i.AActor.Construct()
	i.BHidden, i.NetUpdateFrequency = true, 10
}

// APlayerState is what everybody may know about one player. It updates only once a second.
type APlayerState struct {
	AInfo
	Score      float32 `ue:"ReplicatedUsing=OnRep_Score"`
	PlayerId   int32   `ue:"Replicated"`
	Ping       uint8   `ue:"Replicated"` // in units of 4 ms
	PlayerName string  `ue:"ReplicatedUsing=OnRep_PlayerName"`
}

// Construct sets Unreal's defaults for a player state.
func (ps *APlayerState) Construct() {
	ps.AInfo.Construct()
	ps.BReplicates, ps.BAlwaysRelevant, ps.NetUpdateFrequency = true, true, 1
}

// GetLifetimeReplicatedProps adds the player state's properties.
func (ps *APlayerState) GetLifetimeReplicatedProps(out *LifetimeProps) {
	ps.AInfo.GetLifetimeReplicatedProps(out)
	DOREPLIFETIME(out, &ps.Score)
	DOREPLIFETIME(out, &ps.PlayerId)
	DOREPLIFETIME(out, &ps.Ping)
	DOREPLIFETIME(out, &ps.PlayerName)
}

// BeginPlay joins this machine's PlayerArray. Play begins only once there is a game state.
func (ps *APlayerState) BeginPlay() { ps.joinPlayerArray() }

func (ps *APlayerState) joinPlayerArray() {
	if state := ps.world.GetGameState(); state != nil {
		state.PlayerArray = append(state.PlayerArray, ps)
	}
}

// EndPlay leaves it.
func (ps *APlayerState) EndPlay() { ps.leavePlayerArray() }

func (ps *APlayerState) leavePlayerArray() {
	if state := ps.world.GetGameState(); state != nil {
		isThis := func(other *APlayerState) bool { return other == ps }
		state.PlayerArray = slices.DeleteFunc(state.PlayerArray, isThis)
	}
}

// OnRep_Score does nothing.
func (ps *APlayerState) OnRep_Score() {}

// OnRep_PlayerName does nothing.
func (ps *APlayerState) OnRep_PlayerName() {}

// AGameStateBase is what everybody may know about the match.
type AGameStateBase struct {
	AInfo
	GameModeClass              *UClass `ue:"Replicated"`
	BReplicatedHasBegunPlay    bool    `ue:"ReplicatedUsing=OnRep_ReplicatedHasBegunPlay"`
	ReplicatedWorldTimeSeconds float32 `ue:"ReplicatedUsing=OnRep_ReplicatedWorldTimeSeconds"`
	// PlayerArray is not replicated: each machine's player states add themselves to it.
	PlayerArray []*APlayerState
	// ServerWorldTimeSecondsUpdateFrequency is, despite its name, the seconds between updates of the server's
	// clock. With 0 there are none.
	ServerWorldTimeSecondsUpdateFrequency float32

	serverTimeDelta float64 // how far the server's clock was ahead of this machine's, when last heard
}

// Construct sets Unreal's defaults for a game state.
func (gs *AGameStateBase) Construct() {
	gs.AInfo.Construct()
	gs.BReplicates, gs.BAlwaysRelevant = true, true
	gs.ServerWorldTimeSecondsUpdateFrequency = 5
}

// GetLifetimeReplicatedProps adds the game state's properties.
func (gs *AGameStateBase) GetLifetimeReplicatedProps(out *LifetimeProps) {
	gs.AInfo.GetLifetimeReplicatedProps(out)
	DOREPLIFETIME_CONDITION(out, &gs.GameModeClass, COND_InitialOnly)
	DOREPLIFETIME(out, &gs.BReplicatedHasBegunPlay)
	DOREPLIFETIME(out, &gs.ReplicatedWorldTimeSeconds)
}

// Tick publishes the server's clock now and then.
func (gs *AGameStateBase) Tick(dt float32) {
	gs.AInfo.Tick(dt)
	now, interval := float32(gs.world.TimeSeconds), gs.ServerWorldTimeSecondsUpdateFrequency
	if gs.HasAuthority() && interval > 0 && now-gs.ReplicatedWorldTimeSeconds >= interval {
		gs.ReplicatedWorldTimeSeconds = now
		gs.traceClock()
	}
}

// GetServerWorldTimeSeconds estimates the server's clock. On a client it runs behind, by the age of
// the last update when it arrived.
func (gs *AGameStateBase) GetServerWorldTimeSeconds() float32 {
	return float32(gs.world.TimeSeconds + gs.serverTimeDelta)
}

// OnRep_ReplicatedHasBegunPlay starts play on a client. Until then no actor there has had BeginPlay.
func (gs *AGameStateBase) OnRep_ReplicatedHasBegunPlay() {
	if !gs.BReplicatedHasBegunPlay {
		return
	}
	if known := gs.world.GetGameState(); known == nil || known.LastNetGUID <= gs.LastNetGUID {
		gs.adopt() // the last map's may still be here
	}
	gs.world.beginPlay()
}

// OnRep_ReplicatedWorldTimeSeconds notes how far the two clocks are apart.
func (gs *AGameStateBase) OnRep_ReplicatedWorldTimeSeconds() {
	gs.serverTimeDelta = float64(gs.ReplicatedWorldTimeSeconds) - gs.world.TimeSeconds
	gs.traceClock()
}

func (gs *AGameStateBase) traceClock() {
	if emit := gs.world.trace; emit != nil {
		emit(trace.ServerClock{GameState: &gs.UObject, Seconds: gs.ReplicatedWorldTimeSeconds})
	}
}
