package released

// members lists what each class had, beyond its parent, when it was first released: its properties, and then its
// methods. A row never changes. A class gets one when it is released.
var members = map[string]string{
	"object.UObject": `
		CallRemoteFunction Construct FindSubobject GetArchetype GetClass GetFunctionCallspace
		GetLifetimeReplicatedProps GetName GetOuter GetPathName IsA IsFullNameStableForNetworking
		IsNameStableForNetworking IsPendingKill IsSupportedForNetworking MarkPendingKill PostNetReceive
		PostRepNotifies PreNetReceive ProcessEvent Self SetNetAddressable Subobjects`,
	"object.UStruct": `FindProperty`,
	"object.UClass": `
		Classes FindFunction Functions GetDefaultObject IsChildOf IsNative NewObject NewSubobject`,
	"ue.UActorComponent": `
		BReplicates BeginPlay DestroyComponent EndPlay GetOwner GetOwnerRole PreReplication ReplicateSubobjects
		SetIsReplicated TickComponent`,
	"ue.AActor": `
		BHidden BReplicateMovement BTearOff RemoteRole ReplicatedMovement AttachmentReplication Owner Role
		Instigator Location Rotation Velocity BCanEverTick BActorEnableCollision BReplicates BNetLoadOnClient
		BNetTemporary BAlwaysRelevant BOnlyRelevantToOwner BNetUseOwnerRelevancy NetCullDistanceSquared NetPriority
		NetUpdateFrequency MinNetUpdateFrequency NetDormancy NetDriverName AttachToActor BeginPlay CallHook
		CallPreReplication Destroy DetachFromActor EndPlay FinishSpawning FlushNetDormancy ForceNetUpdate
		GatherCurrentMovement GetActorLocation GetAttachParentActor GetNetConnection GetNetDormancy GetNetDriver
		GetNetMode GetNetOwner GetNetPriority GetOwner GetWorld HasActorBegunPlay HasAuthority IsNetRelevantFor
		IsNetStartupActor IsOwnedBy IsWithinNetRelevancyDistance OnActorChannelOpen OnRep_AttachmentReplication
		OnRep_Owner OnRep_ReplicatedMovement OnSerializeNewActor PostNetInit PostNetReceiveLocationAndRotation
		PreReplication ReplicateSubobjects SetAutonomousProxy SetNetDormancy SetOwner SetReplicates TearOff Tick
		TornOff`,
	"ue.APawn": `
		PlayerState Controller IsLocallyControlled OnRep_Controller OnRep_PlayerState PawnClientRestart PossessedBy
		SendClientAdjustment UnPossessed`,
	"ue.AController": `
		PlayerState Pawn IsLocalController OnRep_Pawn OnRep_PlayerState Possess UnPossess`,
	"ue.APlayerController": `
		AcknowledgedPawn ClientRestart_Implementation ClientRetryClientRestart_Implementation GetViewTarget
		SendClientAdjustment ServerAcknowledgePossession_Implementation`,
	"ue.AInfo":        ``,
	"ue.APlayerState": `Score PlayerId Ping PlayerName OnRep_PlayerName OnRep_Score`,
	"ue.AGameStateBase": `
		GameModeClass BReplicatedHasBegunPlay ReplicatedWorldTimeSeconds PlayerArray GetServerWorldTimeSeconds
		OnRep_ReplicatedHasBegunPlay OnRep_ReplicatedWorldTimeSeconds`,
	"ue.AGameModeBase": `
		GameStateClass PlayerControllerClass PlayerStateClass DefaultPawnClass Logout PostLogin PreLogin
		RestartPlayer SpawnPlayActor`,
	"ue.AGameNetworkManager": `
		BUseDistanceBasedRelevancy MAXPOSITIONERRORSQUARED MaxMoveDeltaTime MAXCLIENTUPDATEINTERVAL
		ClientNetSendMoveDeltaTime MovementTimeDiscrepancyMaxTimeMargin`,
	"character.UCharacterMovementComponent": `
		MovementMode CustomMovementMode MaxWalkSpeed MaxSwimSpeed MaxFlySpeed JumpZVelocity MaxAcceleration
		BrakingDeceleration GravityZ GroundFriction AirControl NetworkSmoothingMode
		NetworkSimulatedSmoothLocationTime NetworkMaxSmoothUpdateDistance NetworkNoSmoothUpdateDistance Acceleration
		ApplyNetworkMovementMode CalcVelocity CallServerMove ClientAdjustPosition
		ClientUpdatePositionAfterServerUpdate ForcePositionUpdate GetCharacterOwner GetCompressedFlags GetMaxSpeed
		GetPredictionData_Client_Character GetPredictionData_Server_Character MoveAutonomous MoveSmooth
		PackNetworkMovementMode PerformMovement PhysCustom PhysFalling PhysFlying PhysSwimming PhysWalking
		ReplicateMoveToServer SendClientAdjustment ServerMoveHandleClientError ServerMove_PerformMovement
		SetMovementMode SimulateMovement SmoothClientPosition SmoothCorrection UpdateFromCompressedFlags`,
	"character.ACharacter": `
		CharacterMovement HeldInput BPressedJump ReplicatedMovementMode ReplicatedServerLastTransformUpdateTimeStamp
		AddMovementInput ClientAckGoodMove_Implementation ClientAdjustPosition_Implementation
		ConsumeMovementInputVector CreateMovementComponent GetMeshLocation Jump OnRep_ReplicatedMovementMode
		ServerMoveDual_Implementation ServerMoveOld_Implementation ServerMove_Implementation`,
	"character.AVolume":         `Extent`,
	"character.ABlockingVolume": ``,
	"character.APhysicsVolume":  `BWaterVolume`,
	"shooter.AWeapon": `
		Ammo Spare OnRep_Ammo ServerFire_Implementation ServerFire_Validate`,
	"shooter.UShooterCharacterMovement": `MaxSprintSpeed BWantsToSprint`,
	"shooter.AShooterCharacter":         `Sprint`,
	"beacon.AOnlineBeacon":              `BeaconConnectionInitialTimeout BeaconConnectionTimeout`,
	"beacon.AOnlineBeaconHost": `
		DestroyBeacon GetHost InitHost PauseBeaconRequests RegisterHost UnregisterHost`,
	"beacon.AOnlineBeaconHostObject": `
		ClientBeaconActorClass ClientActors DisconnectClient GetBeaconType NotifyClientDisconnected
		OnClientConnected`,
	"beacon.AOnlineBeaconClient": `
		FailureReason ClientOnConnected_Implementation DestroyBeacon GetBeaconOwner GetBeaconType InitClient
		IsConnected OnConnected OnFailure`,
	"beacon.AMatchQuery": `
		Answered Players MatchSeconds ClientAnswer_Implementation ServerAsk_Implementation`,
}
