package trace

// An Origin says how an object came to exist on a machine.
type Origin uint8

// The origins.
const (
	SpawnedLocally Origin = iota
	LoadedWithMap
	SpawnedByServer // from a bunch
)

// An ObjectCreated reports a new actor, or a subobject made after its actor was constructed.
type ObjectCreated struct {
	Object   Object
	Origin   Origin
	Sublevel string // of an actor that is not in the persistent level
}

// An ObjectDestroyed reports the end of an actor or a subobject on this machine.
type ObjectDestroyed struct {
	Object Object
}

// A Callback is emitted just before the engine calls one of an object's hooks: BeginPlay, EndPlay,
// PreNetReceive, PostNetReceive, PostRepNotifies, PostNetInit, TornOff, PossessedBy, PostLogin, a
// fast array's callbacks. OnReps have RepNotify, and RPCs CallReceived.
type Callback struct {
	Object Object
	Name   string
	Args   Text
}

// A GUIDAssigned reports an object's NetGUID: on the server when it is first needed, on a client
// when the object is spawned or found.
type GUIDAssigned struct {
	Object Object
	GUID   uint32
}

// A GUIDExported reports that a path has been put in front of a bunch, because the other end has
// not acked one for that NetGUID yet.
type GUIDExported struct {
	Conn   Conn
	Object Object
	GUID   uint32
}

// A DormancyChanged reports SetNetDormancy or FlushNetDormancy on the server.
type DormancyChanged struct {
	Actor    Object
	Dormancy string // the state afterwards, such as DORM_DormantAll
	Flushed  bool
}

func (ObjectCreated) event()   {}
func (ObjectDestroyed) event() {}
func (Callback) event()        {}
func (GUIDAssigned) event()    {}
func (GUIDExported) event()    {}
func (DormancyChanged) event() {}
