package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/trace"

	"github.com/replbook/replbook/ue/internal/hook"
)

// AController is the will behind a pawn. Any but a player's lives on the server alone.
type AController struct {
	AActor
	PlayerState *APlayerState `ue:"ReplicatedUsing=OnRep_PlayerState"`
	Pawn        *APawn        `ue:"ReplicatedUsing=OnRep_Pawn"`

	travelled bool // it came from the last map, and the new game mode has yet to take it on
}

// Construct sets Unreal's defaults for a controller.
func (c *AController) Construct() {
	c.AActor.Construct()
	c.BHidden, c.BOnlyRelevantToOwner = true, true
}

// GetLifetimeReplicatedProps adds the controller's properties.
func (c *AController) GetLifetimeReplicatedProps(out *LifetimeProps) {
	c.AActor.GetLifetimeReplicatedProps(out)
	DOREPLIFETIME(out, &c.PlayerState)
	DOREPLIFETIME(out, &c.Pawn)
}

// Possess takes control of a pawn, from whoever had it, and lets go of the previous one.
func (c *AController) Possess(target Actor) {
	pawn := Cast[APawn](ActorOf(target))
	switch {
	case !c.HasAuthority():
		c.world.warn(c, "Possess did nothing: it may only be called on the server")
		return
	case pawn == nil:
		c.world.warn(c, "Possess did nothing: it needs a pawn")
		return
	}
	c.UnPossess()
	if IsValid(pawn.Controller) {
		pawn.Controller.UnPossess()
	}
	c.Pawn = pawn
	possessedBy := func() { pawn.Self().(Pawn).PossessedBy(c) }
	c.world.callHook(&pawn.UObject, hook.PossessedBy, possessedBy, reflect.ValueOf(c))
	if player := Cast[APlayerController](c); player != nil {
		player.AcknowledgedPawn = nil
		player.ClientRestart(pawn)
	}
}

// UnPossess lets go of the pawn. The controller stays where the pawn was, and views from there.
func (c *AController) UnPossess() {
	if pawn := c.Pawn; pawn != nil && c.HasAuthority() {
		c.Pawn, c.Location = nil, pawn.GetActorLocation()
		c.world.callHook(&pawn.UObject, hook.UnPossessed, pawn.Self().(Pawn).UnPossessed)
	}
}

// IsLocalController reports whether the controller makes its decisions on this machine.
func (c *AController) IsLocalController() bool {
	if player := Cast[APlayerController](c); player != nil {
		return player.isLocal
	}
	return c.HasAuthority()
}

// EndPlay lets go of the pawn, and takes the player state with it.
func (c *AController) EndPlay() {
	c.UnPossess()
	if c.HasAuthority() && IsValid(c.PlayerState) {
		c.PlayerState.traceConsequence(trace.OfControllerEnding, c)
		c.PlayerState.Destroy()
	}
}

// OnRep_PlayerState does nothing.
func (c *AController) OnRep_PlayerState() {}

// OnRep_Pawn does nothing.
func (c *AController) OnRep_Pawn() {}
