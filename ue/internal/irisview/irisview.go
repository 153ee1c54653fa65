// Package irisview describes Iris's private structures, for the console to draw.
package irisview

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// An Inspector looks into a server's system.
type Inspector interface {
	Protocol(class *object.UClass) []State
	// Object's Index is 0 if the object is nothing to Iris.
	Object(o *object.UObject) Object
	// Info returns nil if the connection's writer has nothing on the object.
	Info(o *object.UObject, c *ue.UNetConnection) *Info
}

// Of returns the Inspector of one of Iris's systems. Package iris sets it, and so need export none of this.
var Of func(ue.ReplicationSystem) Inspector

// A State is one descriptor of a protocol, or one fragment of an object.
type State struct {
	Array   bool // its one member is an array, whose elements share the bits
	Members []Member
}

// A Member is one property of a state.
type Member struct {
	object.FDoRepLifetimeParams
	Name     string
	Property *object.UProperty
	Width    int // of its word, or its elements', if it has a serializer

	// The rest are an object's. A member that no poll has found changed is not quantized.
	Quantized []core.FBitReader // one, or one for each element
	Word      uint64            // instead, if it has a Width and is no array
	Changed   bool
	Value     trace.Text
}

// An Object is one object as the server has it.
type Object struct {
	Object              *object.UObject
	Handle              uint32 // 0 until it has been given one
	Index               int    // its root's
	Filter, Prioritizer string // its root's
	PollPeriod          int    // in frames; 0 if it is not polled
	Delta               bool
	States              []State // nil until its first poll
}

// An Info is one object on one connection.
type Info struct {
	Creation    string
	ChangeMasks []uint64 // one for each state
	Allowed     []uint64 // what the conditions let through
	InFlight    []Record // oldest first
	Unsent      []string // its root's calls
	Unacked     []string
	HasBaseline bool
}

// A Record is what one unacked packet took from an object's change masks.
type Record struct {
	Back        int // how many later packets the writer has written to
	ChangeMasks []uint64
}
