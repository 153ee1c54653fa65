package trace

// Iris has no actor channels, so these stand for the events about those. Its one bunch in a packet has no Actor, and
// the Items of every batch. An object's handle is its NetGUID.

// A ReplicationBegun reports that an actor's creation has first been written for a connection, or has been read.
type ReplicationBegun struct {
	Conn     Conn
	Actor    Object
	Locally  bool // this is the server
	PacketId int  // on a client
}

// A ReplicationEnded reports that an actor's end has been written for a connection, perhaps again, or has been read.
type ReplicationEnded struct {
	Conn     Conn
	Actor    Object
	Reason   string // Destroyed, Relevancy or TearOff, which a temporary has too
	Locally  bool   // this is the server
	PacketId int    // on a client
}

// An AttachmentMade follows a CallMade, and numbers the call. A server says what becomes of it only when the frame's
// filters have run, by which time there may have been others.
type AttachmentMade struct {
	Object   Object
	Function string
	Serial   int // from 1
}

// An AttachmentLost reports that a reliable call was in a lost packet, and will be written again.
type AttachmentLost struct {
	Conn     Conn
	Object   Object
	Function string
	Args     Text
	PacketId int
}

// An AttachmentHeld reports a call that has arrived ahead of a reliable one on the same actor, and waits for that.
type AttachmentHeld struct {
	Conn                 Conn
	Actor                Object
	PacketId             int
	Reliable             bool
	Sequence, WaitingFor int
}

// A HugeObject reports a batch that is too big for a packet: when it is cut up, and again when every part is Acked.
type HugeObject struct {
	Conn        Conn
	Actor       Object
	Bits, Parts int
	Items       []Item // these are also in each packet that has the last part
	Acked       bool
}

func (ReplicationBegun) event() {}
func (ReplicationEnded) event() {}
func (AttachmentMade) event()   {}
func (AttachmentLost) event()   {}
func (AttachmentHeld) event()   {}
func (HugeObject) event()       {}
