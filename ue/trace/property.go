package trace

// In these events a Path names one leaf of a property: Ammo, Pos.X, Slots[2], Items[3].Count. A
// dynamic array's own path stands for its length. A struct with NetSerialize is one leaf.

// A PropertyChanged reports a difference that the server found between an object and its shadow.
type PropertyChanged struct {
	Object     Object
	Path       string
	Old, New   Text
	Changelist int // the number of the changelist that records it, from 1
}

// A Compared reports one comparison of an object with its shadow, made for all connections.
type Compared struct {
	Object  Object
	Count   int      // how many properties were compared
	Skipped []string // push-based properties that were not, because nobody had marked them
}

// A PropertyFiltered reports a change that a condition keeps from one connection. It is remembered,
// and sent if the condition turns true.
type PropertyFiltered struct {
	Conn      Conn
	Object    Object
	Property  string // the whole property: conditions do not apply to leaves
	Condition string // such as COND_OwnerOnly
	Inactive  bool   // the active override is what stopped it

	Initial, Owner, Simulated bool // what the condition was judged on
	Dynamic                   bool // Condition is what the object has chosen for a COND_Dynamic property
}

// A ResendCause says why properties that were already sent will be sent again.
type ResendCause uint8

// The causes of a resend.
const (
	ResendNak       ResendCause = iota // the packet that held them was lost
	ResendRefresh                      // they went unreliably while a reliable update was unacked
	ResendOverflow                     // the connection's history was full
	ResendCondition                    // their condition has turned true
)

// A PropertiesMarked reports properties whose current values will go out in the object's next update.
type PropertiesMarked struct {
	Conn     Conn
	Object   Object
	Paths    []string
	Cause    ResendCause
	PacketId int // ResendNak: the lost packet
}

// A HistoryMerged reports that an object's shared history was full, and its two oldest changelists
// became one.
type HistoryMerged struct {
	Object Object
}

// A PropertyReceived reports a value written on a client.
type PropertyReceived struct {
	Object   Object
	Path     string
	Old, New Text
	PacketId int
	Late     bool // no packet brought it now: a reference was resolved, or its object went away
}

// A RepNotify reports a client's decision about an OnRep, and is emitted just before the call.
type RepNotify struct {
	Object   Object
	Property string
	Function string
	Args     Text // the old value, if the function takes it
	Skipped  bool // what arrived equals what the client had
}

// A ReferenceState is why a reference is nil on the receiving side.
type ReferenceState uint8

// The states of a reference.
const (
	RefUnsupported ReferenceState = iota // sender: Target can have no NetGUID, so nil was sent
	RefUnmapped                          // receiver: no object has that NetGUID yet
	RefNotFound                          // receiver: nothing is at the exported Path
	RefWrongClass                        // receiver: Target is not of the property's class
)

// A ReferenceLost reports a reference that could not be carried across, for now or for good.
type ReferenceLost struct {
	Conn     Conn
	Object   Object // whose property or call it is part of
	Name     string // the leaf or parameter
	State    ReferenceState
	Target   Object
	GUID     uint32
	Path     string
	Function string // the RPC, if Name is one of its parameters or inside one
}

func (PropertyChanged) event()  {}
func (Compared) event()         {}
func (PropertyFiltered) event() {}
func (PropertiesMarked) event() {}
func (HistoryMerged) event()    {}
func (PropertyReceived) event() {}
func (RepNotify) event()        {}
func (ReferenceLost) event()    {}
