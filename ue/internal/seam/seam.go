// Package seam is what passes between package ue and package iris, beyond ue.ReplicationSystem. No game needs it.
//
// Iris decides what is sent, and lays out the bits. The engine lends it what must not differ between replication
// systems: how values are compared and written, how objects are named and spawned, and how game code is called.
package seam

import (
	"reflect"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/mem"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A User is a replication system that has data streams in place of actor channels.
type User interface {
	// Join is called once, on a server or a client, before InitForNetDriver.
	Join(Engine) System
}

// A System hears what a ReplicationSystem is not told.
type System interface {
	// OpenStream is called as a connection opens.
	OpenStream(address string, c Connection) UDataStream
	// ObjectDestroyed is called on a server, while the actor or the subobject still has its NetGUID.
	ObjectDestroyed(o *object.UObject)
	// EndSubobject ends the clients' copies of a subobject that lives on here.
	EndSubobject(o *object.UObject, destroy bool)
	// MapLeft is called in a seamless travel, when the old map's actors have gone.
	MapLeft()
}

// UDataStream fills packets, and is told what became of each.
type UDataStream interface {
	// BeginWrite and EndWrite bracket a frame's writing.
	BeginWrite()
	EndWrite()
	// WriteData writes as much as fits, and reports whether more is waiting.
	WriteData(out *Packet) (more bool)
	// ProcessPacketDeliveryStatus gives the fate of the oldest WriteData that wrote anything, and has not had one.
	ProcessPacketDeliveryStatus(packetId int, delivered bool)
	// ReadData reads what one WriteData wrote. It leaves any error in the reader.
	ReadData(in *core.FBitReader, packetId int)

	// Backlog names something unfinished, if there is anything.
	Backlog() (what string, o *object.UObject, runsGameCode bool)
	// Ending yields each actor whose end is not acked yet.
	Ending(yield func(actor *object.UObject) bool)
	// CallsAreAcked reports whether the other end has the actor, and every reliable call that has been made on it.
	CallsAreAcked(actor *object.UObject) bool
}

// A Packet is the stream's share of one.
type Packet struct {
	*core.FBitWriter
	Room    int // the most bits that fit
	MaxRoom int // what Room is in an empty packet
	Budget  int // once it holds more bits than this, the connection is saturated

	Items     []trace.Item // what it carries, if tracing
	HoldsCall bool         // one that a world at rest would not be sending
}

// Engine is one net driver's side.
type Engine interface {
	// Properties describes what a class replicates, in order of RepIndex.
	Properties(class *object.UClass) []Property
	// Source returns the means to poll an object.
	Source(o *object.UObject) Source
	// Subobjects appends what an actor's registered lists hold, and its components that replicate.
	Subobjects(list []Subobject, actor *object.UObject) []Subobject

	// QuantizeName gives the tokens by which the other end finds an object, if it is stably named.
	QuantizeName(out *Quantized, o *object.UObject)
	// QuantizeHeader adds to those what the other end needs in order to make the object.
	QuantizeHeader(out *Quantized, o *object.UObject)
	QuantizeCall(out *Quantized, target *object.UObject, fn *object.UFunction, args []reflect.Value) trace.Text
	// TraceOwners comes before an event that an actor's owning connection decided.
	TraceOwners(actor *object.UObject)
}

// Quantized is a value in the form that every connection is sent.
type Quantized struct {
	core.FBitWriter
	Tokens []Token      // for its references; each comes after its outer's
	Items  []trace.Item // what it holds, if tracing
}

// A Token is one step of the path that a NetGUID stands for.
type Token struct {
	GUID, Outer uint32
	Name        string
	Object      *object.UObject // on the sender
}

// A Property is one entry of ClassReps that GetLifetimeReplicatedProps listed.
type Property struct {
	object.FDoRepLifetimeParams
	RepIndex int
	Name     string
	Property *object.UProperty
	// Offset is in the object, and ShadowOffset in its Source's Shadow.
	Offset, ShadowOffset, Size uintptr
	IsRemoteRole               bool
}

// A Subobject is one that an actor lists.
type Subobject struct {
	Object    *object.UObject
	Condition object.ELifetimeCondition
	// Component, if it is on a component's list, must be allowed too.
	Component          *object.UObject
	ComponentCondition object.ELifetimeCondition
}

// A Source is one object on the server.
type Source interface {
	// Shadow is a copy of its replicated values, as of the latest Refresh. It starts as what a client starts with.
	Shadow() mem.Addr
	// BeginPoll and EndPoll bracket the calls of Refresh.
	BeginPoll() Poll
	EndPoll()
	// Refresh compares a property with the shadow, and updates that. For a dynamic array, it also returns the
	// indices that changed, which last until the next call.
	Refresh(repIndex int) (changed bool, elements []int)
	// Condition returns what a property is held to now.
	Condition(repIndex int) (condition object.ELifetimeCondition, active bool)

	// Quantize writes a property, or with an index from 0 up, one element of a dynamic or a fast array.
	Quantize(out *Quantized, repIndex, index int)
	// Text writes out the shadow's value, for the trace.
	Text(repIndex int) trace.Text
}

// A Poll is what is known of an object before it is compared.
type Poll struct {
	Marks    object.DirtyBits // push model's; all are set if they cannot be trusted
	Unknown  bool             // the shadow says nothing of what clients have
	Revision int              // advances whenever a Condition may have changed
}

// Connection is one connection's side.
type Connection interface {
	// Holds reports whether a seamless travel keeps an actor's updates back. For nil, whether it keeps any.
	Holds(actor *object.UObject) bool
	// TakeNotices returns the destroyed actors that the client has from its map, and forgets them.
	TakeNotices() []Notice
	NoteSaturated()
	Close(cause trace.CloseCause, reason string)

	// IsAcked and Ack keep track of the tokens that the other end has.
	IsAcked(guid uint32) bool
	Ack(guid uint32)
	Import(Token)

	// Instantiate finds or spawns an actor. It returns nil if this machine cannot have it.
	Instantiate(guid uint32, header *core.FBitReader, packetId int) Replica
	// Receiver returns a Replica through which a server takes calls.
	Receiver(actor *object.UObject) Replica
	// Destroy ends a client's actor or subobject, if it has it.
	Destroy(guid uint32)
}

// A Notice says that a placed actor has been destroyed.
type Notice struct {
	GUID   uint32
	Actor  *object.UObject
	Tokens []Token
}

// A Replica is one object on the receiving end. A method that takes bits leaves any error in them.
type Replica interface {
	Object() *object.UObject

	// These are for an actor's Replica.

	InstantiateSubobject(guid uint32, header *core.FBitReader) Replica
	// Accepts reports whether the actor is still here to be updated.
	Accepts(packetId int) bool
	// Call runs what QuantizeCall wrote.
	Call(bits *core.FBitReader, packetId int)
	// End is called when nothing more will come.
	End()

	// BeginApply returns where a property of one word is to be written, and EndApply follows the writing.
	BeginApply(repIndex int) mem.Addr
	EndApply(repIndex, packetId int)
	// Apply reads what Source.Quantize wrote for a property, or for an element of a dynamic array.
	Apply(bits *core.FBitReader, repIndex, index, packetId int)
	Resize(repIndex, length, packetId int) error
	// ApplyItems changes a fast array. If whole is set, the items are all that it is to have.
	ApplyItems(repIndex int, removed []int32, items []Item, whole bool, packetId int) error

	// CallRepNotifies follows the applying, and Start follows that for the whole batch.
	CallRepNotifies()
	Start()
}

// An Item is one of a fast array's.
type Item struct {
	ID   int32
	Bits core.FBitReader
}
