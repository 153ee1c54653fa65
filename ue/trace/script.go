package trace

// A Node is the way in which a Blueprint writes a variable.
type Node uint8

// The nodes.
const (
	SetNode     Node = iota // the whole variable
	InPlaceNode             // a part of it: an array's Add, Remove or Set Array Elem, or Set Members
)

// A NodeRan reports a Blueprint's write to a replicated property, just before any RepNotify that it calls.
type NodeRan struct {
	Object    Object
	Property  string
	Node      Node
	RepNotify string // the function that the node is about to call, if any
}

// A StructRead reports that the NetSerialize of a declared struct has read a value. It comes before the
// PropertyReceived or the CallReceived that the value is part of.
type StructRead struct {
	Struct  string
	Members []MemberRead // those that it set; the rest are as they were
}

// A MemberRead says how a NetSerialize last set one member.
type MemberRead struct {
	Name string
	// If it was read straight from a narrow field, Call is how, such as SerializeBits(Flags, 7), and the field
	// holds from 0 to Highest.
	Call    string
	Highest uint64
}

func (NodeRan) event()    {}
func (StructRead) event() {}
