package ue

// A getter of a reference returns nil for what has been destroyed.

// GetController returns the Controller.
func (p *APawn) GetController() *AController { return Cast[AController](ActorOf(p.Controller)) }

// GetPlayerState returns the PlayerState.
func (p *APawn) GetPlayerState() *APlayerState { return Cast[APlayerState](ActorOf(p.PlayerState)) }

// IsPlayerControlled reports whether the pawn has a person's player state. That holds on every machine.
func (p *APawn) IsPlayerControlled() bool {
	return IsValid(p.PlayerState) && !p.PlayerState.IsABot()
}

// IsBotControlled reports whether it has a bot's.
func (p *APawn) IsBotControlled() bool { return IsValid(p.PlayerState) && p.PlayerState.IsABot() }

// GetPawn returns the Pawn.
func (c *AController) GetPawn() *APawn { return Cast[APawn](ActorOf(c.Pawn)) }

// GetPlayerState returns the PlayerState.
func (c *AController) GetPlayerState() *APlayerState {
	return Cast[APlayerState](ActorOf(c.PlayerState))
}

// IsPlayerController reports whether the controller is a person's.
func (c *AController) IsPlayerController() bool { return Cast[APlayerController](c) != nil }

// IsLocalPlayerController reports whether that person is at this machine.
func (c *AController) IsLocalPlayerController() bool {
	return c.IsPlayerController() && c.IsLocalController()
}

// GetScore returns the Score.
func (ps *APlayerState) GetScore() float32 { return ps.Score }

// SetScore sets it. Clients hear at the player state's next turn, which may be a second away.
func (ps *APlayerState) SetScore(score float32) { ps.Score = score }

// GetPlayerName returns the PlayerName.
func (ps *APlayerState) GetPlayerName() string { return ps.PlayerName }

// SetPlayerName sets it.
func (ps *APlayerState) SetPlayerName(name string) { ps.PlayerName = name }

// GetPlayerId returns the PlayerId.
func (ps *APlayerState) GetPlayerId() int32 { return ps.PlayerId }

// GetPingInMilliseconds returns the Ping, which is good to 4 ms.
func (ps *APlayerState) GetPingInMilliseconds() float32 { return float32(ps.Ping) * 4 }

// IsABot reports whether the player is an AAIController.
func (ps *APlayerState) IsABot() bool { return ps.PlayerId >= firstBotId }

// GetPlayerController returns the player's controller, which only the server and that player have.
func (ps *APlayerState) GetPlayerController() *APlayerController {
	return Cast[APlayerController](ps.GetOwner())
}

// GetPawn returns the pawn that has this player state, if this machine has it.
func (ps *APlayerState) GetPawn() *APawn {
	for _, actor := range ps.world.actors {
		if pawn := Cast[APawn](actor.alive()); pawn != nil && pawn.PlayerState == ps {
			return pawn
		}
	}
	return nil
}

// GetTimeSeconds returns how long this machine's world has run. No two machines agree on it.
func (w *UWorld) GetTimeSeconds() float64 { return w.TimeSeconds }
