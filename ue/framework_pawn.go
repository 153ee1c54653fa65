package ue

import "github.com/replbook/replbook/ue/trace"

// Pawn is a pointer to any struct that descends from APawn, with the methods that it may override.
type Pawn interface {
	Actor
	// PossessedBy runs on the server when a controller takes the pawn.
	PossessedBy(controller *AController)
	// UnPossessed runs on the server when the controller lets go.
	UnPossessed()
	// PawnClientRestart runs on the machine of a player who has been given the pawn.
	PawnClientRestart()
	// SendClientAdjustment runs on the server each frame, before actors replicate to the pawn's player.
	SendClientAdjustment()
}

// APawn is a body that a controller can possess.
type APawn struct {
	AActor
	PlayerState *APlayerState `ue:"ReplicatedUsing=OnRep_PlayerState"`
	// Controller is nil on every client but its player's, since no other has that controller.
	Controller *AController `ue:"ReplicatedUsing=OnRep_Controller"`

	AIControllerClass *UClass // what SpawnDefaultController spawns; nil means AAIController
}

// Construct sets Unreal's defaults for a pawn.
func (p *APawn) Construct() {
	p.AActor.Construct()
	p.BReplicates, p.BReplicateMovement, p.BActorEnableCollision = true, true, true
	p.NetPriority = 3
	p.ReplicatedMovement.LocationQuantizationLevel = RoundTwoDecimals
}

// GetLifetimeReplicatedProps adds the pawn's properties.
func (p *APawn) GetLifetimeReplicatedProps(out *LifetimeProps) {
	p.AActor.GetLifetimeReplicatedProps(out)
	DOREPLIFETIME(out, &p.PlayerState)
	DOREPLIFETIME(out, &p.Controller)
}

// PossessedBy makes the controller the pawn's owner. If it is a player's, that gives the pawn an owning
// connection, and the copy at the far end of it becomes autonomous.
func (p *APawn) PossessedBy(controller *AController) {
	p.SetOwner(controller)
	p.Controller, p.PlayerState = controller, controller.PlayerState
	if Cast[APlayerController](controller) != nil && p.GetNetMode() != NM_Standalone {
		p.traceConsequence(trace.OfPossession, controller)
		p.SetReplicates(true)
		p.SetAutonomousProxy(true)
	}
	p.ForceNetUpdate()
}

// UnPossessed undoes PossessedBy.
func (p *APawn) UnPossessed() {
	p.SetOwner(nil)
	p.Controller, p.PlayerState = nil, nil
	p.SetAutonomousProxy(false)
	p.ForceNetUpdate()
}

// PawnClientRestart does nothing.
func (p *APawn) PawnClientRestart() {}

// SendClientAdjustment does nothing: a plain pawn's movement is not predicted.
func (p *APawn) SendClientAdjustment() {}

// EndPlay frees the pawn's controller.
func (p *APawn) EndPlay() { p.DetachFromControllerPendingDestroy() }

// IsLocallyControlled reports whether the pawn's controller makes its decisions on this machine.
func (p *APawn) IsLocallyControlled() bool {
	return IsValid(p.Controller) && p.Controller.IsLocalController()
}

// GetNetConnection asks the pawn's player before its Owner.
func (p *APawn) GetNetConnection() *UNetConnection {
	if player := Cast[APlayerController](p.Controller); player != nil {
		return player.GetNetConnection()
	}
	return p.AActor.GetNetConnection()
}

// IsNetRelevantFor differs from an actor's in that a pawn never takes its owner's answer, and that
// collision outweighs BOnlyRelevantToOwner.
func (p *APawn) IsNetRelevantFor(viewer *FNetViewer) bool {
	switch {
	case p.BAlwaysRelevant:
		return viewer.answer(true, trace.RuleAlwaysRelevant)
	case p.concerns(viewer):
		return viewer.answer(true, trace.RuleViewTarget)
	case p.isOwnedBy(viewer.ViewTarget), p.isOwnedBy(viewer.InViewer), ActorOf(p.Controller) == viewer.InViewer:
		return viewer.answer(true, trace.RuleOwned)
	case p.BOnlyRelevantToOwner && !p.BActorEnableCollision:
		return viewer.answer(false, trace.RuleOnlyOwner)
	case p.BHidden && !p.BActorEnableCollision:
		return viewer.answer(false, trace.RuleHidden)
	case p.GetAttachParentActor() != nil:
		return viewer.askInstead(p.GetAttachParentActor())
	}
	return p.IsWithinNetRelevancyDistance(viewer)
}

// OnRep_PlayerState does nothing.
func (p *APawn) OnRep_PlayerState() {}

// OnRep_Controller does nothing.
func (p *APawn) OnRep_Controller() {}
