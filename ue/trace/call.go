package trace

// A Route is the rule of GetFunctionCallspace that decided where a call runs.
type Route uint8

// The routes.
const (
	RouteDying          Route = iota // local: a destroyed actor sends nothing
	RouteStandalone                  // local: there is no network
	RouteMulticast                   // local and remote: a multicast on the server
	RouteMulticastLocal              // local: a multicast on a client, or on an actor that does not replicate
	RouteAlreadyThere                // local: a Server RPC on the server, or a Client RPC on a client
	RouteHostOrUnowned               // local: a Client RPC on an actor that no remote player owns
	RoutePlayerGone                  // absorbed: its owner's player has left
	RouteNotReplicated               // absorbed: the actor has no counterpart
	RouteRemote                      // remote

	RouteCount // how many there are
)

// A CallMade is the first event of every call to an RPC.
type CallMade struct {
	Object   Object
	Function string
	Kind     string // Server, Client, NetMulticast or Remote
	Reliable bool
	Route    Route
}

// A CallOutcome is what happened to a call on one connection.
type CallOutcome uint8

// The outcomes of sending a call, and then of receiving one.
const (
	CallWritten            CallOutcome = iota // into a bunch, at once or after waiting
	CallQueued                                // an unreliable multicast, until the actor's next update
	CallAwaitingChannel                       // until the close of the actor's last channel is acked
	CallNoOwningConnection                    // dropped; Conn is empty
	CallNoChannel                             // dropped: a client cannot open one, nor a server for this actor
	CallIrrelevant                            // a multicast, not sent to this connection: see Relevancy
	CallSaturated                             // unreliable, and dropped for lack of bandwidth
	CallOverLimit                             // dropped by net.MaxRPCPerNetUpdate, which is Limit
	CallTooBig                                // refused: over Limit bytes, or holding an array that is too long
	CallUnsupported                           // dropped: its subobject can have no NetGUID

	CallRan              // its _Implementation is about to run
	CallDelayed          // waiting for a reference, under net.DelayUnmappedRPCs
	CallNotOwner         // ignored: the sender does not own the actor
	CallWrongDirection   // ignored: such a function does not travel that way
	CallFailedValidation // its connection is closed

	CallOutcomeCount // how many there were in the first release; those below came later

	CallLevelNotVisible CallOutcome = iota - 1 // dropped: the client has not reported the actor's sublevel as visible
	CallAttached                               // under Iris: queued, until its actor's next batch
	CallOutOfScope                             // dropped under Iris: the connection does not have its object in scope
)

// A CallSent reports the sender's handling of a call for one connection. For CallWritten, the next
// PacketSent on Conn with an ItemCall of that name is the one that carries it.
type CallSent struct {
	Conn       Conn
	Object     Object
	Function   string
	Args       Text
	Outcome    CallOutcome
	Limit      int
	Relevancy  Relevancy
	Unanswered int // CallSaturated: as in Saturated
	Serial     int // under Iris: that of its AttachmentMade
}

// A CallReceived reports the receiver's handling of a call.
type CallReceived struct {
	Conn     Conn
	Object   Object
	Function string
	Args     Text
	Outcome  CallOutcome
	PacketId int
}

func (CallMade) event()     {}
func (CallSent) event()     {}
func (CallReceived) event() {}
