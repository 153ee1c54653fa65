package hook

import (
	"slices"
	"strings"
)

// An Uncalled is a group of virtual functions that Unreal calls and this engine does not. A class may
// declare a function of such a name, but its author probably expects it to run.
type Uncalled struct {
	On      Class
	Names   []string
	Instead *Hook // the nearest thing that does run, or nil
}

// A name leaves this list when it gets a row in the table.
var uncalled = []Uncalled{
	{Object, []string{"PreDestroyFromReplication", "GetReplicatedCustomConditionState"}, nil},
	{Actor, []string{"OnNetCleanup"}, Destroyed},
	{Actor, []string{"OnConstruction", "PreInitializeComponents"}, BeginPlay},
	{Actor, []string{"PostNetReceiveRole", "PostNetReceiveVelocity", "PostNetReceivePhysicState"}, PostNetReceive},
	{Actor, []string{"OnRep_Instigator", "OnRep_ReplicateMovement"}, PostNetReceive},
	{Actor, []string{"IsRelevancyOwnerFor"}, IsNetRelevantFor},
	{Actor, []string{
		"IsReplicationPausedForConnection", "OnReplicationPausedChanged", "HasNetOwner", "GetNetOwningPlayer",
		"OnSubobjectCreatedFromReplication", "OnSubobjectDestroyFromReplication",
		"BeginReplication", "EndReplication",
		"PreReplicationForReplay", "IsReplayRelevantFor", "GetReplayPriority", "RewindForReplay",
	}, nil},
	{ActorComponent, []string{"InitializeComponent"}, BeginPlay},
	{ActorComponent, []string{"OnComponentDestroyed"}, EndPlay},
	{Pawn, []string{"Restart", "SetupPlayerInputComponent"}, PawnClientRestart},
	{Pawn, []string{"NotifyControllerChanged", "OnPlayerStateChanged"}, nil},
	{Controller, []string{"OnPossess"}, PossessedBy},
	{Controller, []string{"OnUnPossess"}, UnPossessed},
	{PlayerController, []string{"AcknowledgePossession"}, PawnClientRestart},
	{PlayerController, []string{"ReceivedPlayer", "GetPlayerViewPoint"}, nil},
	{PlayerState, []string{"ClientInitialize"}, nil},
	{PlayerState, []string{"SeamlessTravelTo"}, CopyProperties},
	{PlayerState, []string{"OnDeactivated"}, CopyProperties},
	{PlayerState, []string{"OnReactivated"}, OverrideWith},
	{GameStateBase, []string{"AddPlayerState", "RemovePlayerState", "HandleBeginPlay"}, nil},
	{GameModeBase, []string{"InitGame", "InitGameState", "StartPlay"}, BeginPlay},
	{GameModeBase, []string{"Login", "InitNewPlayer", "OnPostLogin"}, PostLogin},
	{GameModeBase, []string{"FindPlayerStart"}, ChoosePlayerStart},
	{GameModeBase, []string{"InitStartSpot", "FinishRestartPlayer", "SetPlayerDefaults"}, PossessedBy},
	{GameModeBase, []string{"InitSeamlessTravelPlayer", "SwapPlayerControllers"}, HandleSeamlessTravelPlayer},
	{GameModeBase, []string{"GenericPlayerInitialization"}, HandleStartingNewPlayer},
	{GameModeBase, []string{"ProcessServerTravel"}, CanServerTravel},
}

// FindUncalled returns the groups that hold the name, in any case. Each is of another class.
func FindUncalled(name string) (groups []Uncalled) {
	for _, group := range uncalled {
		if slices.ContainsFunc(group.Names, func(other string) bool { return strings.EqualFold(other, name) }) {
			groups = append(groups, group)
		}
	}
	return groups
}
