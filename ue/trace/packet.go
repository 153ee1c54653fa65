package trace

import "github.com/replbook/replbook/ue/core"

// A PacketSent is emitted just before a datagram is handed to the socket. Its slices belong to the
// listener.
type PacketSent struct {
	Conn      Conn
	Handshake bool // it was made by the PacketHandler, and has no id, acks or bunches
	PacketId  int  // unwrapped; the wire carries it modulo 16384
	KeepAlive bool // it was sent only because the connection had been silent
	Acks      []int
	Bunches   []Bunch
	Data      []byte
	Labels    []core.Label // every bit of Data
}

// A Bunch describes one bunch, or one piece of a partial bunch.
type Bunch struct {
	ChIndex    int
	ChSequence int    // if Reliable; unwrapped
	Actor      Object // nil off actor channels
	Bits       int    // of payload

	Open, Close, Reliable bool
	Exports               bool // this piece holds NetGUID exports
	Resend                bool
	Piece, Pieces         int    // from 1; both are 0 unless it is partial
	Items                 []Item // what the whole bunch carries; every piece has the same list
}

// An ItemKind says what part of a bunch an Item is.
type ItemKind uint8

// The kinds of item.
const (
	ItemMessage         ItemKind = iota // Name is the control message's
	ItemRaw                             // bytes on a raw channel; Name is the sender's word for them
	ItemSpawn                           // the header that creates or finds the actor
	ItemProperty                        // Name is a path such as Ammo, Pos.X or Items[2].Count
	ItemCall                            // Name is the function's, Value its arguments
	ItemSubobject                       // a subobject's first content block
	ItemDeleteSubobject                 // the record that deletes one
	ItemClose                           // Value is the reason: Destroyed, Dormancy, Relevancy or TearOff
	ItemHugePart                        // under Iris, a part of a huge object; Name is such as "2 of 7"
)

// An Item is one thing that a bunch carries.
type Item struct {
	Kind   ItemKind
	Object Object // the actor or subobject; nil for messages and raw bytes
	Name   string
	Value  Text
	Bits   int
}

// A PacketReceived is emitted when a connection accepts a packet, before its contents are read.
type PacketReceived struct {
	Conn     Conn
	PacketId int
	Size     int // in bytes
	Skipped  int // how many ids before it never arrived
}

// A PacketIgnored reports a datagram that was dropped on arrival: a duplicate, one that was
// overtaken, one that failed decryption, one from a stranger.
type PacketIgnored struct {
	Conn   Conn
	Reason string
}

// A PacketAcked reports that one of this machine's packets is known to have arrived.
type PacketAcked struct {
	Conn     Conn
	PacketId int
	Ping     float64 // seconds since it was sent; 0 if too long ago to remember
}

// A PacketLost reports that one of this machine's packets is known to be lost, or to have had its
// ack withheld. What is done about it follows: BunchResent, PropertiesNaked.
type PacketLost struct {
	Conn     Conn
	PacketId int
}

// An AckWithheld reports that a received packet will not be acked, so that its sender counts it lost.
type AckWithheld struct {
	Conn     Conn
	PacketId int
	ChIndex  int
	Reason   string
}

// A BunchFate is what a receiver did with a bunch.
type BunchFate uint8

// The fates of a received bunch.
const (
	BunchDelivered  BunchFate = iota // passed up to its channel, whole
	BunchWaiting                     // reliable and early: held in InRec until WaitingFor arrives
	BunchDuplicate                   // reliable and seen before
	BunchAssembling                  // a piece, added to the bunch being put together
	BunchDiscarded                   // unreliable, and of no use; see the AckWithheld
)

// A BunchReceived reports the fate of one received bunch.
type BunchReceived struct {
	Conn       Conn
	PacketId   int // the packet that brought it, which for a bunch that waited is an earlier one
	ChIndex    int
	ChSequence int
	Reliable   bool
	Actor      Object // nil off actor channels, and until the actor is spawned
	Fate       BunchFate
	WaitingFor int // BunchWaiting: the missing sequence
}

// A BunchResent reports that a reliable bunch from a lost packet has been written again.
type BunchResent struct {
	Conn   Conn
	LostIn int // the id of the lost packet
	Bunch  Bunch
}

// A BunchRefused reports a bunch that was too big to send. The connection lives on.
type BunchRefused struct {
	Conn         Conn
	Bunch        Bunch
	Bytes, Limit int
	Reason       string // why it could not be written, if not for its size
}

// A RawReceived reports bytes delivered by a raw channel.
type RawReceived struct {
	Conn     Conn
	ChIndex  int
	Reliable bool
	Data     []byte
}

func (PacketSent) event()     {}
func (PacketReceived) event() {}
func (PacketIgnored) event()  {}
func (PacketAcked) event()    {}
func (PacketLost) event()     {}
func (AckWithheld) event()    {}
func (BunchReceived) event()  {}
func (BunchResent) event()    {}
func (BunchRefused) event()   {}
func (RawReceived) event()    {}
