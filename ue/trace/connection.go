package trace

// A ConnectionOpened reports that the handshake is over, and that packets can flow.
type ConnectionOpened struct {
	Conn              Conn
	OutFirst, InFirst int // the first packet id each way
}

// A CloseCause is the kind of reason for which a connection closed.
type CloseCause uint8

// The causes of a close.
const (
	ClosedLocally       CloseCause = iota // this machine's game asked for it
	ClosedByPeer                          // the other end closed the control channel
	TimedOut                              // nothing arrived for too long
	Refused                               // the login was turned down, by this end or by the other
	VersionMismatch                       // the two builds differ
	BadData                               // the other end sent what the protocol does not allow
	ReliableOverflow                      // too many reliable bunches were unacked on one channel
	FailedValidation                      // an RPC's _Validate returned false
	NoEncryptionKey                       // this end has no usable key for the Hello's token
	MissingLevelPackage                   // the other end named a map or a sublevel that this one lacks
	Travelled                             // this machine has begun a hard travel
)

// A ConnectionClosed reports the end of a connection, as this machine saw it.
type ConnectionClosed struct {
	Conn   Conn
	Cause  CloseCause
	Reason string // a sentence fragment, with the numbers
}

// A MessageReceived reports a control message.
type MessageReceived struct {
	Conn Conn
	Name string // such as NMT_Hello
}

// A PlayerJoined reports that a login has ended in a controller. On a client, it is emitted when
// that controller arrives.
type PlayerJoined struct {
	Conn       Conn // empty for the host of a listen server or a standalone game
	Controller Object
}

// A ChannelOpened reports a new channel, on either end. For a client, the actor is not known yet.
type ChannelOpened struct {
	Conn    Conn
	ChIndex int
	Actor   Object // nil off actor channels
}

// A ChannelClosed reports that this machine has sent a channel's closing bunch, or received it.
type ChannelClosed struct {
	Conn    Conn
	ChIndex int
	Actor   Object
	Reason  string // Destroyed, Dormancy, Relevancy or TearOff; a 4.21 receiver sees only the first two
	Locally bool
}

// A ChannelFreed reports that a closed channel's index can be used again.
type ChannelFreed struct {
	Conn    Conn
	ChIndex int
}

// A Saturated reports a frame in which a connection ran out of bandwidth.
type Saturated struct {
	Conn       Conn
	QueuedBits int // its debt
	NetSpeed   int // bytes a second
	Unanswered int // if not 0, the cause is not bandwidth: so many packets await an answer that no more may go
}

func (ConnectionOpened) event() {}
func (ConnectionClosed) event() {}
func (MessageReceived) event()  {}
func (PlayerJoined) event()     {}
func (ChannelOpened) event()    {}
func (ChannelClosed) event()    {}
func (ChannelFreed) event()     {}
func (Saturated) event()        {}
