package ch22

import "github.com/replbook/replbook/ue"

// RespawnDelay is how many seconds a dead player waits.
const RespawnDelay = 10

// ARecord is a player's standing in a match of limited lives.
type ARecord struct {
	ue.APlayerState
	Lives     int32
	RespawnAt float64 // by the server's clock
}

// Construct gives a player two lives.
func (r *ARecord) Construct() {
	r.APlayerState.Construct()
	r.Lives = 2
}

// CopyProperties fills in the copy that is kept when the player leaves.
func (r *ARecord) CopyProperties(to *ue.APlayerState) {
	r.APlayerState.CopyProperties(to)
	kept := ue.Cast[ARecord](to)
	kept.Lives, kept.RespawnAt = r.Lives, r.RespawnAt
}

// ALastStand is a match in which each death costs a life, and a wait.
type ALastStand struct{ ue.AGameMode }

// Construct chooses the player state.
func (m *ALastStand) Construct() {
	m.AGameMode.Construct()
	m.PlayerStateClass = ue.StaticClass[ARecord](m.GetClass().Classes())
}

// Kill takes a player's pawn and a life, and if there is another, starts the wait.
func (m *ALastStand) Kill(player *ue.APlayerController) {
	record := ue.Cast[ARecord](player.PlayerState)
	player.Pawn.Destroy()
	record.Lives--
	record.RespawnAt = m.GetWorld().TimeSeconds + RespawnDelay
	if record.Lives > 0 {
		m.restartIn(player, RespawnDelay)
	}
}

func (m *ALastStand) restartIn(player *ue.APlayerController, seconds float64) {
	restart := func() { m.RestartPlayer(player) }
	m.GetWorldTimerManager().SetTimer(new(ue.FTimerHandle), player, restart, float32(seconds), false)
}

// HandleStartingNewPlayer decides when a player who has just logged in gets a pawn.
func (m *ALastStand) HandleStartingNewPlayer(player *ue.APlayerController) {
	record := ue.Cast[ARecord](player.PlayerState)
	switch wait := record.RespawnAt - m.GetWorld().TimeSeconds; {
	case record.Lives == 0:
	case wait > 0:
		m.restartIn(player, wait)
	default:
		m.AGameMode.HandleStartingNewPlayer(player)
	}
}
