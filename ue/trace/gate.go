package trace

// A Gate is one of the tests that stand between an actor and a client.
type Gate uint8

// The gates, in the order that an actor meets them. Each comment names the fields of Decision that
// the gate fills in.
const (
	// These decide for every connection at once, and have no Conn.

	GateNotReplicated  Gate = iota // it began life with RemoteRole None, or has stopped replicating
	GateNotDue                     // its NetUpdateFrequency: Seconds until its turn
	GateDormantInitial             // placed in DORM_Initial, and never flushed

	// These decide for one connection.

	GateConnectionNotReady // no Actor: not logged in, or silent for Seconds
	GateChannelClosing     // its previous channel's close is not acked yet
	GateDormant            // asleep on this connection; Iris also says so with no Conn, at its last poll
	GateTemporarySent      // bNetTemporary, and sent once already
	GateTornOff            // torn off, so no new channel opens
	GateIrrelevant         // Relevancy says why; there is no channel
	GateLingering          // irrelevant, but still updated: its channel closes in Seconds
	GateStale              // irrelevant, but placed in the map: the channel stays, and updates stop
	GateSaturated          // relevant, but the bandwidth went to others: Priority, Rank, Of, Seconds waited
	GateReliableBufferFull // its channel has too many unacked reliable bunches, or awaits a big one's ack
	GateUnchanged          // it passed every gate, and had nothing to send
	GateSent               // it passed every gate, and a bunch went out: Bits

	// These are the replication graph's.

	GateNotRouted   // no node took it when it was added, and none returns it for this connection
	GateNotGathered // no node returned it for this connection
	GateCulled      // gathered by Node, but beyond its cull distance: Relevancy has the numbers
	GateNotItsFrame // gathered by Node, but not due for Seconds
	GateFastShared  // sent by the FastShared path alone
	GateDiedFarAway // destroyed with no channel, and the notice waits for the viewer: Relevancy has the numbers

	GateCount // how many there were in the first release; those below came later

	GateLevelNotVisible  Gate = iota - 1 // the client has not reported its sublevel as visible; this precedes relevancy
	GateClientTravelling                 // in a seamless travel, the client or the server has not arrived
	GateEnding                           // under Iris: the end of its last time in scope is not acked yet
	GateHugeObject                       // under Iris: a huge object is on its way, its own or one that it must follow
)

// A Decision reports what became of one actor's turn at replication. A state that lasts, such as
// GateDormant, may be reported only when it begins: the latest Decision is the one in force.
type Decision struct {
	Actor     Object
	Conn      Conn
	Gate      Gate
	Relevancy Relevancy // the latest test, if one was ever run
	Seconds   float64
	Priority  float64
	Rank, Of  int // its place in this frame's sorted list, from 1
	Bits      int
	Node      string // under a replication graph, the node that gathered it
	Partial   bool   // GateDormant: the actor is DORM_DormantPartial
}

// A Rule is the line of IsNetRelevantFor that decided.
type Rule uint8

// The rules of relevancy.
const (
	RuleUntested       Rule = iota
	RuleOverridden          // the class's own IsNetRelevantFor answered
	RuleAlwaysRelevant      // yes
	RuleOwned               // yes: owned or controlled by the viewer, or owned by its view target
	RuleViewTarget          // yes: it is the view target, or was instigated by it
	RuleOnlyOwner           // no: bOnlyRelevantToOwner, or someone else's controller
	RuleHidden              // no: hidden, and without collision
	RuleNoDistanceTest      // yes: bUseDistanceBasedRelevancy is off
	RuleDistance            // Distance against CullDistance

	RuleCount // how many there are
)

// Relevancy is the outcome of one relevancy test.
type Relevancy struct {
	Relevant               bool
	Rule                   Rule
	Via                    Object // the owner or attach parent that answered for it, if one did
	Distance, CullDistance float64
}

func (Decision) event() {}
