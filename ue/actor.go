package ue

// Actor is a pointer to any struct that descends from AActor. Its exported methods are those that
// an actor class may override; the engine calls them only through this interface. It may also override
// Destroyed, LifeSpanExpired and AllowActorComponentToReplicate.
type Actor interface {
	Object

	// BeginPlay runs once, when both the actor and its world are ready.
	BeginPlay()
	// Tick runs every frame after BeginPlay, between receiving and sending.
	Tick(dt float32)
	// EndPlay runs when an actor that has begun play is destroyed.
	EndPlay()

	// PreReplication runs on the server before the actor is compared: once, not once a connection.
	PreReplication(tracker *FRepChangedPropertyTracker)
	// ReplicateSubobjects writes the actor's components and other subobjects to a channel.
	ReplicateSubobjects(channel *UActorChannel)
	// IsNetRelevantFor reports whether a viewer's client should have the actor.
	IsNetRelevantFor(viewer *FNetViewer) bool
	// GetNetPriority ranks the actor for a viewer that has waited the given seconds for an update.
	GetNetPriority(viewer *FNetViewer, waited float32) float32
	// GetNetDormancy reports whether a DORM_DormantPartial actor should sleep for a viewer.
	GetNetDormancy(viewer *FNetViewer) bool
	// GetNetConnection returns the owning connection, or nil.
	GetNetConnection() *UNetConnection

	// OnSerializeNewActor adds to the header that spawns the actor, and OnActorChannelOpen reads it.
	OnSerializeNewActor(ar *FArchive)
	OnActorChannelOpen(ar *FArchive, connection *UNetConnection)
	// PostNetInit runs on a client when a spawned actor has its first properties.
	PostNetInit()
	// PostNetReceiveLocationAndRotation moves a client's copy to its ReplicatedMovement.
	PostNetReceiveLocationAndRotation()
	// TornOff runs on a client that has been given authority over its copy.
	TornOff()

	actor() *AActor
}

// AActor is anything that can be put in a world. It is the unit of replication: an actor gets a
// channel on each connection, and everything else travels inside some actor's bunches.
type AActor struct {
	UObject

	BHidden               bool           `ue:"Replicated"`
	BReplicateMovement    bool           `ue:"Replicated"`
	BTearOff              bool           `ue:"Replicated"`
	RemoteRole            ENetRole       `ue:"Replicated"` // what the other end's Role is
	ReplicatedMovement    FRepMovement   `ue:"ReplicatedUsing=OnRep_ReplicatedMovement"`
	AttachmentReplication FRepAttachment `ue:"ReplicatedUsing=OnRep_AttachmentReplication"`
	Owner                 *AActor        `ue:"ReplicatedUsing=OnRep_Owner"`
	Role                  ENetRole       `ue:"Replicated"`
	Instigator            *APawn         `ue:"Replicated"` // who caused it, as a shooter does a rocket

	// Location is relative to the attach parent, if there is one. None of these three replicates:
	// they are copied through ReplicatedMovement, when BReplicateMovement is set.
	Location FVector
	Rotation FRotator
	Velocity FVector

	BCanEverTick          bool    // read when the actor begins play
	BActorEnableCollision bool    // a hidden actor stays relevant if it collides
	InitialLifeSpan       float32 // read when the actor begins play; later, call SetLifeSpan

	BReplicates      bool // read when the actor is spawned; later, call SetReplicates
	BNetLoadOnClient bool // a placed actor is in the clients' map too
	BNetTemporary    bool // sent once, and never updated

	BRelevantForNetworkReplays bool // read when a recording first meets the actor

	BAlwaysRelevant        bool
	BOnlyRelevantToOwner   bool
	BNetUseOwnerRelevancy  bool
	NetCullDistanceSquared float32
	NetPriority            float32
	NetUpdateFrequency     float32      // turns a second, at most
	MinNetUpdateFrequency  float32      // what adaptive frequency slows to
	NetDormancy            ENetDormancy // read when the actor is spawned; later, call SetNetDormancy
	NetDriverName          FName        // which driver carries it, if not the game's

	// BReplicateUsingRegisteredSubObjectList has the engine walk a list, and no longer call ReplicateSubobjects.
	BReplicateUsingRegisteredSubObjectList bool
	registry                               *subObjectRegistry
	rules                                  map[*UObject]*objectRules // its own and its subobjects'

	virtual        Actor // Self, as an Actor
	world          *UWorld
	sublevel       *ULevelStreaming // nil in the persistent level
	attachedTo     *AActor          // what Location is relative to
	attached       []*AActor        // those whose attachedTo this is
	lifeSpan       FTimerHandle     // active only where the actor has authority
	stage          lifeStage        // it only moves forward
	constructed    bool             // AActor.Construct has run, so no override forgot to call it
	beingDestroyed bool             // set before EndPlay and Destroyed run, and IsPendingKill only after
}

// A lifeStage is how far an actor has come towards being in play.
type lifeStage uint8

const (
	stageSpawning lifeStage = iota // it awaits FinishSpawning, or on a client PostNetInit
	stageReady                     // it awaits its world
	stagePlaying
)

func (a *AActor) actor() *AActor { return a }

// ActorOf reduces any actor to its AActor, and a nil or destroyed one to nil.
func ActorOf(a Actor) *AActor {
	if !IsValid(a) {
		return nil
	}
	return a.actor()
}

// alive reduces a destroyed actor to nil. It may be called on nil.
func (a *AActor) alive() *AActor {
	if a == nil || a.IsPendingKill() {
		return nil
	}
	return a
}

// Construct sets Unreal's defaults.
func (a *AActor) Construct() {
	a.virtual, a.constructed = a.Self().(Actor), true
	a.Role = ROLE_Authority
	a.BCanEverTick, a.BNetLoadOnClient, a.BRelevantForNetworkReplays = true, true, true
	a.NetCullDistanceSquared = 15_000 * 15_000
	a.NetPriority, a.NetUpdateFrequency, a.MinNetUpdateFrequency = 1, 100, 2
	a.NetDormancy = DORM_Awake
}

// GetLifetimeReplicatedProps lists what every actor replicates. An override must call it.
func (a *AActor) GetLifetimeReplicatedProps(out *LifetimeProps) {
	DOREPLIFETIME(out, &a.BHidden)
	DOREPLIFETIME(out, &a.BReplicateMovement)
	DOREPLIFETIME(out, &a.BTearOff)
	DOREPLIFETIME(out, &a.RemoteRole)
	DOREPLIFETIME_WITH_PARAMS(out, &a.ReplicatedMovement,
		FDoRepLifetimeParams{Condition: COND_SimulatedOrPhysics, RepNotifyCondition: REPNOTIFY_Always})
	DOREPLIFETIME_CONDITION(out, &a.AttachmentReplication, COND_Custom)
	DOREPLIFETIME(out, &a.Owner)
	DOREPLIFETIME(out, &a.Role)
	DOREPLIFETIME(out, &a.Instigator)
}

// GetWorld returns the world that the actor is in. A class default object has none.
func (a *AActor) GetWorld() *UWorld { return a.world }

// GetNetDriver returns the driver that would carry the actor, or nil if its world has none.
func (a *AActor) GetNetDriver() *UNetDriver {
	if a.world == nil {
		return nil
	}
	return a.world.FindNamedNetDriver(a.NetDriverName)
}

// GetNetMode returns what kind of machine this copy of the actor is on.
func (a *AActor) GetNetMode() ENetMode {
	driver := a.GetNetDriver()
	switch {
	case driver == nil:
		return NM_Standalone
	case !driver.IsServer():
		return NM_Client
	case a.world.netMode == NM_DedicatedServer:
		return NM_DedicatedServer
	}
	return NM_ListenServer
}

// HasAuthority reports whether this copy is the one that decides. That is not the same as being on
// the server: a client has authority over what it spawns itself.
func (a *AActor) HasAuthority() bool { return a.Role == ROLE_Authority }

// IsNetStartupActor reports whether every machine loaded the actor with its map.
func (a *AActor) IsNetStartupActor() bool { return a.IsNameStableForNetworking() }

// IsSupportedForNetworking is true of an actor that a client has or could be sent.
func (a *AActor) IsSupportedForNetworking() bool {
	return a.RemoteRole != ROLE_None || a.IsFullNameStableForNetworking()
}
