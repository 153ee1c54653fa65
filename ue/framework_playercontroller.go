package ue

import (
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

// APlayerController is a player's presence in the game. It exists on the server and on that player's
// own machine, and is what ties a chain of owners to a connection.
type APlayerController struct {
	AController
	// AcknowledgedPawn is the pawn that the player's machine is known to have taken up.
	AcknowledgedPawn *APawn

	ClientRestart               func(newPawn *APawn) `ue:"Client,Reliable,Params=NewPawn"`
	ClientRetryClientRestart    func(newPawn *APawn) `ue:"Client,Reliable,Params=NewPawn"`
	ServerAcknowledgePossession func(pawn *APawn)    `ue:"Server,Reliable,Params=Pawn"`

	// These came after the first release, and are numbered in this order: add another at the end.
	ServerUpdateLevelVisibility func(FUpdateLevelVisibilityLevelInfo) `ue:"Server,Reliable,WithValidation,Params=Level"`

	ServerUpdateMultipleLevelsVisibility func([]FUpdateLevelVisibilityLevelInfo) `ue:"Server,Reliable,Params=Levels"`

	ClientUpdateLevelStreamingStatus func(FName, bool, bool) `ue:"Client,Reliable,Params=PackageName bLoaded bVisible"`
	ClientAckUpdateLevelVisibility   func(FName)             `ue:"Client,Reliable,Params=PackageName"`

	ClientTravelInternal func(string, ETravelType, bool, uint32) `ue:"Client,Reliable,Params=URL Type Seamless Map"`

	ServerNotifyLoadedWorld func(FName, uint32) `ue:"Server,Reliable,Params=WorldPackageName Map"`

	connection *UNetConnection // nil for a host, and once the player has left
	isLocal    bool            // its player sits at this machine

	netConditionGroups []FName
}

// Construct sets Unreal's defaults for a player controller.
func (pc *APlayerController) Construct() {
	pc.AController.Construct()
	pc.BReplicates, pc.NetPriority = true, 3
}

// GetNetConnection returns the player's connection: the end of every search for an owning one.
func (pc *APlayerController) GetNetConnection() *UNetConnection { return pc.connection }

// hasPlayer is false once the player has left, and of a controller that the game spawned for nobody.
func (pc *APlayerController) hasPlayer() bool { return pc.connection != nil || pc.isLocal }

// GetViewTarget returns the actor that the player sees the world from.
func (pc *APlayerController) GetViewTarget() *AActor {
	if pawn := ActorOf(pc.Pawn); pawn != nil {
		return pawn
	}
	return &pc.AActor
}

// IsNetRelevantFor is true for the controller's own player alone.
func (pc *APlayerController) IsNetRelevantFor(viewer *FNetViewer) bool {
	if &pc.AActor == viewer.InViewer {
		return viewer.answer(true, trace.RuleOwned)
	}
	return viewer.answer(false, trace.RuleOnlyOwner)
}

// GetNetPriority favours the controller as much as a view target.
func (pc *APlayerController) GetNetPriority(_ *FNetViewer, waited float32) float32 {
	return pc.NetPriority * waited * 4
}

// OnSerializeNewActor says which of the client's players this is. Without split screen, the first.
func (pc *APlayerController) OnSerializeNewActor(ar *FArchive) {
	var index uint8
	ar.SerializeByte("NetPlayerIndex", &index)
}

// OnActorChannelOpen is where a client's login ends: the controller becomes its connection's owner.
// After a seamless travel, a new one takes the place of the old.
func (pc *APlayerController) OnActorChannelOpen(ar *FArchive, connection *UNetConnection) {
	pc.OnSerializeNewActor(ar)
	pc.claimConnection(connection)
}

func (pc *APlayerController) claimConnection(connection *UNetConnection) {
	switch old := connection.PlayerController; {
	case old == nil:
		pc.setPlayer(connection, true)
	case connection.expectsController && old != pc:
		connection.expectsController = false
		pc.takePlayerFrom(old)
	}
}

// setPlayer ties the controller to its player. A host has no connection.
func (pc *APlayerController) setPlayer(connection *UNetConnection, isLocal bool) {
	pc.bindPlayer(connection, isLocal)
	event := trace.PlayerJoined{Controller: &pc.UObject}
	if connection != nil {
		event.Conn = connection.name()
	}
	pc.world.report(event)
}

func (pc *APlayerController) bindPlayer(connection *UNetConnection, isLocal bool) {
	pc.connection, pc.isLocal = connection, isLocal
	if connection != nil {
		connection.PlayerController, connection.OwningActor = pc, &pc.AActor
	}
	if isLocal {
		pc.world.localPlayer = pc
	}
}

// Tick keeps the player's ping current, and repeats a ClientRestart that came before its pawn.
func (pc *APlayerController) Tick(dt float32) {
	pc.AController.Tick(dt)
	if !pc.HasAuthority() || pc.connection == nil || pc.connection.State != USOCK_Open {
		return
	}
	if IsValid(pc.PlayerState) {
		pc.PlayerState.Ping = uint8(min(pc.connection.AvgLag*1000/4, 255))
	}
	// Waiting for the last try's ack paces the tries, and keeps them from filling the reliable buffer.
	if pc.awaitsAcknowledgement() && pc.connection.callsAreAcked(&pc.AActor) {
		pc.ClientRetryClientRestart(pc.Pawn)
	}
}

func (pc *APlayerController) awaitsAcknowledgement() bool {
	return IsValid(pc.Pawn) && pc.Pawn != pc.AcknowledgedPawn && pc.Pawn.RemoteRole != ROLE_None && !pc.Pawn.BTearOff
}

// ClientRestart_Implementation takes up a pawn. A call is written at once and a spawn at the end of the
// frame, so the first try usually names a pawn that is not here yet, and gets nil.
func (pc *APlayerController) ClientRestart_Implementation(newPawn *APawn) {
	if newPawn == nil {
		return
	}
	pc.AcknowledgedPawn = newPawn
	pc.world.callHook(&newPawn.UObject, hook.PawnClientRestart, newPawn.Self().(Pawn).PawnClientRestart)
	if !pc.HasAuthority() {
		pc.ServerAcknowledgePossession(newPawn)
	}
}

// ClientRetryClientRestart_Implementation takes up a pawn, unless that is done already.
func (pc *APlayerController) ClientRetryClientRestart_Implementation(newPawn *APawn) {
	if newPawn != pc.AcknowledgedPawn {
		pc.ClientRestart_Implementation(newPawn)
	}
}

// ServerAcknowledgePossession_Implementation ends the retries.
func (pc *APlayerController) ServerAcknowledgePossession_Implementation(pawn *APawn) {
	pc.AcknowledgedPawn = pawn
}

// SendClientAdjustment lets the pawn correct or confirm its player's latest move.
func (pc *APlayerController) SendClientAdjustment() {
	if IsValid(pc.Pawn) && pc.Pawn == pc.AcknowledgedPawn {
		pc.Pawn.Self().(Pawn).SendClientAdjustment()
	}
}
