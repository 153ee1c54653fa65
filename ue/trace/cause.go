package trace

// These events say what led to others, or what has ended a state that another reported.

// An Occasion is something on which the engine acts by a rule of its own.
type Occasion uint8

// The occasions. Each comment says what the engine does, and what Consequence.Of is.
const (
	OfPlayerLeaving    Occasion = iota + 1 // it destroys the player's controller; the same
	OfPawnLeavingGame                      // it destroys that player's pawn; the controller
	OfControllerEnding                     // it destroys the player state; the controller
	OfPawnEnding                           // it destroys a bot's controller; the pawn
	OfPlayerReturning                      // it destroys a fresh player state; the one that was kept
	OfLifeSpan                             // it destroys the actor; the same
	OfPossession                           // it makes the pawn replicate; the player's controller
	OfLevelUnloading                       // it takes the actor out of the world, undestroyed; the sublevel's package
	OfTravel                               // it ends the actor along with its map; nil
	OfReplacement                          // it destroys a controller or player state that has travelled; its successor
)

// A Consequence comes just before the engine destroys an actor, or starts its replication, unasked.
type Consequence struct {
	Actor    Object
	Occasion Occasion
	Of       Object
}

// A Rousing is a reason for a server to look at an actor that it was passing over.
type Rousing uint8

// The rousings.
const (
	ReplicationStarted Rousing = iota // no earlier Decision holds
	DormancyEnded                     // GateDormant and GateDormantInitial no longer hold
	UpdateForced                      // its TurnScheduled no longer holds
)

// A Roused reports that an actor is due for a new Decision.
type Roused struct {
	Actor Object
	By    Rousing
}

// A TurnScheduled reports, as an actor takes its turn, that the next is more than a frame away.
type TurnScheduled struct {
	Actor     Object
	Seconds   float64
	Frequency float32 // its NetUpdateFrequency
	Slowed    bool    // adaptive frequency has made the wait longer than that asks for
}

// A RelevancyRetested reports that the next Decision about an actor with a channel has a fresh Relevancy.
type RelevancyRetested struct {
	Conn  Conn
	Actor Object
}

// An OwnersWalked comes just before an event that an actor's owning connection decided.
type OwnersWalked struct {
	Actor   Object
	Owners  []Object // its Owner, then that one's, and so on
	Endless bool     // the chain is longer than the engine follows, so it counts as no Owner
}

// A Listing is what an actor's update did about one of its subobjects.
type Listing uint8

// The listings.
const (
	ListingWritten      Listing = iota // it had its turn, with or without anything to send
	ListingUnreplicated                // a component whose bReplicates is off
	ListingUnsupported                 // it is not IsSupportedForNetworking
	ListingOutsider                    // it is not inside the channel's actor
)

// A SubobjectListed is part of an actor's turn on one connection. A subobject that the actor does not
// list has none.
type SubobjectListed struct {
	Conn    Conn
	Object  Object
	Listing Listing
}

// A NoticeQueued reports that a client will be told of the death of an actor that has no channel to it.
type NoticeQueued struct {
	Conn  Conn
	Actor Object
}

// A ChannelOverflowed comes just before the ConnectionClosed that it causes.
type ChannelOverflowed struct {
	Conn    Conn
	ChIndex int
	Actor   Object // nil off actor channels
}

func (Consequence) event()       {}
func (Roused) event()            {}
func (TurnScheduled) event()     {}
func (RelevancyRetested) event() {}
func (OwnersWalked) event()      {}
func (SubobjectListed) event()   {}
func (NoticeQueued) event()      {}
func (ChannelOverflowed) event() {}
