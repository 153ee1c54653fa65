package hook

// The classes that have hooks.
const (
	Object                 Class = "Object"
	Actor                  Class = "Actor"
	ActorComponent         Class = "ActorComponent"
	Pawn                   Class = "Pawn"
	Controller             Class = "Controller"
	PlayerController       Class = "PlayerController"
	PlayerState            Class = "PlayerState"
	GameModeBase           Class = "GameModeBase"
	GameStateBase          Class = "GameStateBase"
	GameMode               Class = "GameMode"
	GameState              Class = "GameState"
	OnlineBeaconClient     Class = "OnlineBeaconClient"
	OnlineBeaconHostObject Class = "OnlineBeaconHostObject"
	FastArrayItem          Class = "FastArraySerializerItem"
)

// The types that are not a reference to an object of some Class.
const (
	Bool      Type = "bool"
	Float     Type = "float"
	String    Type = "string"
	Vector    Type = "FVector"
	Name      Type = "FName"
	Objects   Type = "[]Object"
	Actors    Type = "[]Actor"
	PawnClass Type = "TSubclassOf<Pawn>"
	Condition Type = "ELifetimeCondition"
	Flags     Type = "FReplicationFlags"
	Item      Type = "Item" // the struct that the fast array holds
)

func on(classes ...Class) []Class { return classes }

var (
	viewer     = Param{"viewer", Type(Actor)}
	target     = Param{"target", Type(Actor)}
	viewPos    = Param{"viewPos", Vector}
	player     = Param{"player", Type(PlayerController)}
	controller = Param{"controller", Type(Controller)}
	client     = Param{"client", Type(Actor)}
	url        = Param{"url", String}
	item       = Param{"item", Item}
)

// An object's life.
var (
	PostInitializeComponents = add(Hook{
		Name: "PostInitializeComponents", On: on(Actor), Yields: true, Runs: Everywhere,
		When: "before BeginPlay, and on a client before any property arrives", Caller: "AActor::PostActorConstruction",
	})
	BeginPlay = add(Hook{
		Name: "BeginPlay", On: on(Actor, ActorComponent), Runs: Everywhere,
		When: "once both the actor and its world are ready", Caller: "AActor::DispatchBeginPlay",
	})
	Tick = add(Hook{
		Name: "Tick", On: on(Actor, ActorComponent), Params: []Param{{"dt", Float}}, Runs: Everywhere,
		When: "in every frame after BeginPlay", Caller: "AActor::TickActor",
	})
	EndPlay = add(Hook{
		Name: "EndPlay", On: on(Actor, ActorComponent), Runs: Everywhere,
		When: "when a copy that has begun play is destroyed", Caller: "AActor::RouteEndPlay",
	})
	Destroyed = add(Hook{
		Name: "Destroyed", On: on(Actor), Yields: true, Runs: Everywhere,
		When: "when a copy is destroyed, after its EndPlay", Caller: "UWorld::DestroyActor",
	})
	LifeSpanExpired = add(Hook{
		Name: "LifeSpanExpired", On: on(Actor), Mode: Instead, Yields: true, Runs: Authority,
		When: "to destroy the actor when its life span runs out", Caller: "FTimerManager::Tick",
	})
)

// Sending.
var (
	PreReplication = add(Hook{
		Name: "PreReplication", On: on(Actor, ActorComponent), Runs: Replicating,
		When: "before the actor is compared", Caller: "AActor::CallPreReplication",
	})
	ReplicateSubobjects = add(Hook{
		Name: "ReplicateSubobjects", On: on(Actor, ActorComponent), Params: []Param{{"flags", Flags}},
		Result: Objects, Mode: Adds, Runs: Replicating,
		When:   "as each client's update is written, unless the registered list is used",
		Caller: "UActorChannel::DoSubObjectReplication",
	})
	AllowActorComponentToReplicate = add(Hook{
		Name: "AllowActorComponentToReplicate", On: on(Actor), Params: []Param{{"component", Type(ActorComponent)}},
		Result: Condition, Mode: Instead, Yields: true, Runs: Everywhere,
		When: "once for each replicated component, if the actor uses the registered list", Caller: "AActor::BeginPlay",
	})
	GetReplicationCondition = add(Hook{
		Name: "GetReplicationCondition", On: on(ActorComponent), Result: Condition,
		Mode: Instead, Yields: true, Runs: Everywhere,
		When: "when its actor chooses its condition", Caller: "AActor::AllowActorComponentToReplicate",
	})
	ReadyForReplication = add(Hook{
		Name: "ReadyForReplication", On: on(ActorComponent), Yields: true, Runs: Everywhere,
		When: "once, before a replicated component begins play", Caller: "AActor::BeginPlay",
	})
	IsSupportedForNetworking = add(Hook{
		Name: "IsSupportedForNetworking", On: on(Object), Result: Bool, Mode: Instead, Runs: Everywhere,
		When: "before an object without a NetGUID is named in a bunch", Caller: "FNetGUIDCache::SupportsObject",
	})
	IsNetRelevantFor = add(Hook{
		Name: "IsNetRelevantFor", On: on(Actor), Params: []Param{viewer, target, {"from", Vector}}, Result: Bool,
		Mode: Instead, Runs: Replicating,
		When: "to decide whether a client should have the actor, unless a graph decides", Caller: prioritizeActors,
	})
	GetNetPriority = add(Hook{
		Name: "GetNetPriority", On: on(Actor), Result: Float, Mode: Instead, Runs: Replicating,
		Params: []Param{viewPos, {"viewDir", Vector}, viewer, target, {"time", Float}},
		When:   "to rank the actor for a client, unless a graph ranks it", Caller: prioritizeActors,
	})
	GetNetDormancy = add(Hook{
		Name: "GetNetDormancy", On: on(Actor), Params: []Param{viewPos, viewer}, Result: Bool,
		Mode: Instead, Runs: Replicating,
		When: "to ask whether a DORM_DormantPartial actor may sleep for a client", Caller: prioritizeActors,
	})
)

const prioritizeActors = "UNetDriver::ServerReplicateActors_PrioritizeActors"

// Receiving.
var (
	PreNetReceive = add(Hook{
		Name: "PreNetReceive", On: on(Object), Runs: Clients,
		When: "before an update's properties are written", Caller: "FObjectReplicator::ReceivedBunch",
	})
	PostNetReceive = add(Hook{
		Name: "PostNetReceive", On: on(Object), Runs: Clients,
		When: "after an update's properties are written", Caller: "FObjectReplicator::PostReceivedBunch",
	})
	PostRepNotifies = add(Hook{
		Name: "PostRepNotifies", On: on(Object), Runs: Clients,
		When: "after an update's OnReps", Caller: "FObjectReplicator::CallRepNotifies",
	})
	PostNetInit = add(Hook{
		Name: "PostNetInit", On: on(Actor), Runs: Clients,
		When: "when a spawned actor has its first properties", Caller: "UActorChannel::ProcessBunch",
	})
	TornOff = add(Hook{
		Name: "TornOff", On: on(Actor), Runs: Clients,
		When: "when a torn-off actor's channel closes", Caller: "UActorChannel::CleanUp",
	})
	PostReplicatedAdd = add(Hook{
		Name: "PostReplicatedAdd", On: on(FastArrayItem), Params: []Param{item}, Runs: Clients,
		When: "when an item arrives", Caller: fastArrayDeltaSerialize,
	})
	PostReplicatedChange = add(Hook{
		Name: "PostReplicatedChange", On: on(FastArrayItem), Params: []Param{item}, Runs: Clients,
		When: "when an item changes", Caller: fastArrayDeltaSerialize,
	})
	PreReplicatedRemove = add(Hook{
		Name: "PreReplicatedRemove", On: on(FastArrayItem), Params: []Param{item}, Runs: Clients,
		When: "before an item is removed", Caller: fastArrayDeltaSerialize,
	})
)

const fastArrayDeltaSerialize = "FFastArraySerializer::FastArrayDeltaSerialize"

// Players.
var (
	PossessedBy = add(Hook{
		Name: "PossessedBy", On: on(Pawn), Params: []Param{controller}, Runs: Server,
		When: "when a controller takes the pawn", Caller: "AController::Possess",
	})
	UnPossessed = add(Hook{
		Name: "UnPossessed", On: on(Pawn), Runs: Server,
		When: "when its controller lets go", Caller: "AController::UnPossess",
	})
	PawnClientRestart = add(Hook{
		Name: "PawnClientRestart", On: on(Pawn), Runs: OwnMachine,
		When: "when a player takes up the pawn", Caller: "APlayerController::ClientRestart",
	})
	PreLogin = add(Hook{
		Name: "PreLogin", On: on(GameModeBase), Params: []Param{{"options", String}}, Result: String, Runs: Server,
		When: "when a client asks to join, and any text refuses it", Caller: "UWorld::NotifyControlMessage",
	})
	PostLogin = add(Hook{
		Name: "PostLogin", On: on(GameModeBase), Params: []Param{player}, Runs: Server,
		When: "once a player has a controller", Caller: "UWorld::SpawnPlayActor",
	})
	Logout = add(Hook{
		Name: "Logout", On: on(GameModeBase), Params: []Param{player}, Runs: Server,
		When: "when a player has left", Caller: "AController::Destroyed",
	})
	PawnLeavingGame = add(Hook{
		Name: "PawnLeavingGame", On: on(PlayerController), Mode: Instead, Yields: true, Runs: Server,
		When: "to destroy the pawn of a player who has left", Caller: "APlayerController::Destroyed",
	})
	CopyProperties = add(Hook{
		Name: "CopyProperties", On: on(PlayerState), Params: []Param{{"to", Type(PlayerState)}},
		Yields: true, Runs: Server,
		When:   "to fill in the next map's player state, or the copy that a GameMode keeps of a player who has left",
		Caller: "APlayerState::SeamlessTravelTo, APlayerState::Duplicate",
	})
	OverrideWith = add(Hook{
		Name: "OverrideWith", On: on(PlayerState), Params: []Param{{"fresh", Type(PlayerState)}},
		Yields: true, Runs: Server,
		When: "on that copy, when its player returns", Caller: "AGameMode::OverridePlayerState",
	})
)

// Giving a player a pawn.
var (
	HandleStartingNewPlayer = add(Hook{
		Name: "HandleStartingNewPlayer", On: on(GameModeBase), Params: []Param{player},
		Mode: Instead, Yields: true, Runs: Server,
		When: "to give a pawn to a player who has logged in, or travelled", Caller: "AGameModeBase::PostLogin",
	})
	PlayerCanRestart = add(Hook{
		Name: "PlayerCanRestart", On: on(GameModeBase), Params: []Param{player}, Result: Bool,
		Mode: Instead, Yields: true, Runs: Server,
		When: "before a player is given a first pawn", Caller: "AGameModeBase::HandleStartingNewPlayer",
	})
	ChoosePlayerStart = add(Hook{
		Name: "ChoosePlayerStart", On: on(GameModeBase), Params: []Param{controller}, Result: Type(Actor),
		Mode: Instead, Yields: true, Runs: Server,
		When: "to choose where a pawn is spawned", Caller: "AGameModeBase::FindPlayerStart",
	})
	GetDefaultPawnClassForController = add(Hook{
		Name: "GetDefaultPawnClassForController", On: on(GameModeBase), Params: []Param{controller}, Result: PawnClass,
		Mode: Instead, Yields: true, Runs: Server,
		When: "to choose the pawn's class", Caller: restartPlayerAtPlayerStart,
	})
	SpawnDefaultPawnFor = add(Hook{
		Name: "SpawnDefaultPawnFor", On: on(GameModeBase), Params: []Param{controller, {"start", Type(Actor)}},
		Result: Type(Pawn), Mode: Instead, Yields: true, Runs: Server,
		When: "to spawn the pawn", Caller: restartPlayerAtPlayerStart,
	})
)

const restartPlayerAtPlayerStart = "AGameModeBase::RestartPlayerAtPlayerStart"

// A match.
var (
	ReadyToStartMatch = add(Hook{
		Name: "ReadyToStartMatch", On: on(GameMode), Result: Bool, Mode: Instead, Yields: true, Runs: Server,
		When: "in every frame of WaitingToStart", Caller: "AGameMode::Tick",
	})
	ReadyToEndMatch = add(Hook{
		Name: "ReadyToEndMatch", On: on(GameMode), Result: Bool, Mode: Instead, Yields: true, Runs: Server,
		When: "in every frame of InProgress", Caller: "AGameMode::Tick",
	})
	HandleMatchIsWaitingToStart = add(Hook{
		Name: "HandleMatchIsWaitingToStart", On: on(GameMode, GameState), Yields: true, Runs: Everywhere,
		When: "on entering WaitingToStart, and on a client that joins after that", Caller: matchStateSet,
	})
	HandleMatchHasStarted = add(Hook{
		Name: "HandleMatchHasStarted", On: on(GameMode, GameState), Yields: true, Runs: Everywhere,
		When: "on entering InProgress", Caller: matchStateSet,
	})
	HandleMatchHasEnded = add(Hook{
		Name: "HandleMatchHasEnded", On: on(GameMode, GameState), Yields: true, Runs: Everywhere,
		When: "on entering WaitingPostMatch", Caller: matchStateSet,
	})
	HandleLeavingMap = add(Hook{
		Name: "HandleLeavingMap", On: on(GameMode, GameState), Yields: true, Runs: Everywhere,
		When: "on entering LeavingMap", Caller: matchStateSet,
	})
	HandleMatchAborted = add(Hook{
		Name: "HandleMatchAborted", On: on(GameMode), Yields: true, Runs: Server,
		When: "on entering Aborted", Caller: "AGameMode::OnMatchStateSet",
	})
)

const matchStateSet = "AGameMode::OnMatchStateSet, AGameState::OnRep_MatchState"

// Travel.
var (
	CanServerTravel = add(Hook{
		Name: "CanServerTravel", On: on(GameModeBase), Params: []Param{url}, Result: Bool,
		Mode: Instead, Yields: true, Runs: Server,
		When: "before a ServerTravel, which false refuses", Caller: "UWorld::ServerTravel",
	})
	PreClientTravel = add(Hook{
		Name: "PreClientTravel", On: on(PlayerController), Params: []Param{url}, Yields: true, Runs: OwnMachine,
		When: "when the player is told to travel", Caller: "APlayerController::ClientTravelInternal",
	})
	GetSeamlessTravelActorList = add(Hook{
		Name: "GetSeamlessTravelActorList", On: on(GameModeBase, PlayerController), Result: Actors,
		Params: []Param{{"toTransition", Bool}}, Mode: Adds, Yields: true, Runs: Everywhere,
		When: "before each leg of a seamless travel, to name more actors to keep", Caller: seamlessTick,
	})
	NotifyLoadedWorld = add(Hook{
		Name: "NotifyLoadedWorld", On: on(PlayerController), Params: []Param{{"world", Name}, {"final", Bool}},
		Yields: true, Runs: OwnMachine, When: "after each leg of a seamless travel", Caller: seamlessTick,
	})
	PostSeamlessTravel = add(Hook{
		Name: "PostSeamlessTravel", On: on(GameModeBase, PlayerController), Yields: true, Runs: Server,
		When:   "when the server has arrived, and on a controller when its player has too",
		Caller: seamlessTick + ", AGameModeBase::InitSeamlessTravelPlayer",
	})
	HandleSeamlessTravelPlayer = add(Hook{
		Name: "HandleSeamlessTravelPlayer", On: on(GameModeBase), Params: []Param{controller},
		Yields: true, Runs: Server,
		When:   "in place of a login, for each player who has travelled",
		Caller: "AGameModeBase::PostSeamlessTravel, APlayerController::ServerNotifyLoadedWorld",
	})
	SeamlessTravelTo = add(Hook{
		Name: "SeamlessTravelTo", On: on(PlayerController), Params: []Param{{"fresh", Type(PlayerController)}},
		Yields: true, Runs: Server, When: "on a controller that is about to be replaced", Caller: handleTraveller,
	})
	SeamlessTravelFrom = add(Hook{
		Name: "SeamlessTravelFrom", On: on(PlayerController), Params: []Param{{"old", Type(PlayerController)}},
		Yields: true, Runs: Server, When: "on the controller that replaces it", Caller: handleTraveller,
	})
)

const (
	seamlessTick    = "FSeamlessTravelHandler::Tick"
	handleTraveller = "AGameModeBase::HandleSeamlessTravelPlayer"
)

// Beacons.
var (
	OnConnected = add(Hook{
		Name: "OnConnected", On: on(OnlineBeaconClient), Runs: Clients,
		When: "as soon as the beacon's Server RPCs work", Caller: "AOnlineBeaconClient::ClientOnConnected",
	})
	OnFailure = add(Hook{
		Name: "OnFailure", On: on(OnlineBeaconClient), Runs: Clients,
		When: "when the beacon cannot connect, or is cut off", Caller: "AOnlineBeacon::HandleNetworkFailure",
	})
	OnClientConnected = add(Hook{
		Name: "OnClientConnected", On: on(OnlineBeaconHostObject), Params: []Param{client}, Runs: Server,
		When: "as soon as a beacon's Client RPCs work", Caller: "AOnlineBeaconHost::NotifyControlMessage",
	})
	NotifyClientDisconnected = add(Hook{
		Name: "NotifyClientDisconnected", On: on(OnlineBeaconHostObject), Params: []Param{client}, Runs: Server,
		When: "when a beacon's client has gone", Caller: "AOnlineBeaconClient::OnNetCleanup",
	})
)
