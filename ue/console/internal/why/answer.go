// Package why answers questions about a run, from its journal alone.
//
// An Answer is a list of findings, and becomes sentences only when it is shown. A finding has a Cause, the
// packets, frames and values that it cites, and perhaps a Promise; package detector checks all three.
//
// Three rules keep an answer true. A cause needs an event that supports it, and where none does the finding is
// Unknown: no switch ends in a guess. Nothing that the engine decided is worked out again, which is why this
// package cannot import the engine. And an event is history, so before one is told as the present state,
// the diagnosis asks whether anything has ended it.
package why

import (
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/object"
)

// An Answer is about one subject on one machine.
type Answer struct {
	Subject  journal.Subject // zero for a connection
	Machine  string          // empty if it is about them all
	Findings []Finding       // from what is seen, back to the rule behind it
}

// Has reports whether a cause is among the findings.
func (a Answer) Has(cause *Cause) bool {
	return slices.ContainsFunc(a.Findings, func(f Finding) bool { return f.Cause == cause })
}

// A Finding is one step of an answer.
type Finding struct {
	Cause     *Cause
	Object    *object.UObject // which may be another than the subject: its actor, or what it refers to
	Citations []Citation
	Promise   Promise

	blanks    map[string]string
	chapter   int  // if not the cause's
	underIris bool // it is told in Iris's terms
}

// A Cause is one thing that can be found. Causes are compared by address.
type Cause struct {
	// Words has {blanks}, and continues the paragraph before it if it begins with a space. Every finding fills
	// in name, actor, path, property and client. A blank that is named after a Claim is a citation.
	Words   string
	Brief   string // for narration, if the cause stands for a value of one of package trace's enums
	By      string // the function that decides it
	Chapter int
	Outcome Outcome // what the words lead a reader to expect
}

// Causes lists every cause.
var Causes []*Cause

func cause(by string, chapter int, words string) *Cause {
	c := &Cause{Words: words, By: by, Chapter: chapter}
	Causes = append(Causes, c)
	return c
}

// remark is a cause that leaves the deciding function and the chapter to the others of its answer.
func remark(words string) *Cause { return cause("", 0, words) }

func (c *Cause) promising(o Outcome) *Cause {
	c.Outcome = o
	return c
}

func (c *Cause) briefly(brief string) *Cause {
	c.Brief = brief
	return c
}

// Unknown ends an answer that the events do not settle.
var Unknown = remark("I do not know why: nothing that the engine reported explains {gap}. If you have changed " +
	"the engine, `trace all` shows what it does report.")

// A Promise says what will happen if the game changes nothing more, and the link is sound from now on.
type Promise struct {
	Outcome Outcome
	Goal
	Within float64 // GetsTurn: seconds, if the words give a time
}

// An Outcome is the kind of a promise.
type Outcome uint8

// The outcomes.
const (
	NoPromise Outcome = iota
	Comes             // the goal is reached
	Never             // it is not
	GetsTurn          // the server decides about the goal's actor again
)

// A Goal is what the asker is waiting for.
type Goal struct {
	Kind    GoalKind
	Machine string
	Object  *object.UObject // the server's copy, or the caller's
	Path    string          // of the leaf or the function
}

// A GoalKind says what the machine is to have.
type GoalKind uint8

// The kinds of goal.
const (
	NoGoal  GoalKind = iota
	ACopy            // a copy of the object
	NoCopy           // its copy destroyed
	AValue           // the server's value of a leaf
	TheCall          // the last call of an RPC
)

// A Citation is a fact that a finding's words rest on. Fields that its Claim has no use for are zero.
type Citation struct {
	Claim   Claim
	Machine string          // where it happened, or who sent the packet
	Peer    string          // the machine at the other end
	Object  *object.UObject // Machine's copy
	Path    string          // of a leaf, a property, a function or a message
	Value   string          // as journal.Shape writes it
	Frame   int
	Packet  int
}

// A Claim is what a citation asserts, and the name of the blank that it fills.
type Claim string

// These fill their blank with a frame.
const (
	Created   Claim = "created"
	Destroyed Claim = "destroyed"
	Started   Claim = "started" // to replicate
	Stopped   Claim = "stopped"
	Decided   Claim = "decided" // the server decided about the actor
	Lulled    Claim = "lulled"  // its dormancy was set
	Compared  Claim = "compared"
	Changed   Claim = "changed" // a comparison found a change
	Withheld  Claim = "withheld"
	Refused   Claim = "refused"
	Shut      Claim = "shut" // its channel closed
	Arrived   Claim = "arrived"
	Notified  Claim = "notified"
	Wrote     Claim = "wrote"
	Called    Claim = "called"
	Reached   Claim = "reached"   // a call reached the other machine
	Ran       Claim = "ran"       // a hook or another function
	Timed     Claim = "timed"     // a timer was set or cleared
	Restarted Claim = "restarted" // the game mode decided about a new pawn
	Returned  Claim = "returned"  // a player state was given back
	Dropped   Claim = "dropped"   // a packet was ignored on arrival
	Moved     Claim = "moved"     // a character's move was checked or corrected
	Published Claim = "published" // the server read its clock
	Heard     Claim = "heard"     // a client got that reading
	Greeted   Claim = "greeted"   // a step of a handshake or a login
	Joined    Claim = "joined"
	Closed    Claim = "closed"
	Sent      Claim = "sent"    // the Packet left
	Landed    Claim = "landed"  // the Packet reached the other machine
	Learned   Claim = "learned" // its sender counted the Packet as lost
)

// These fill their blank with a packet that carried the Object, and its Path and Value if those are given.
const (
	Carried Claim = "carried"
	Flying  Claim = "flying"
	Held    Claim = "held"
	Lost    Claim = "lost"
	Missed  Claim = "missed" // its sender counts it as lost, whatever became of it
	Brought Claim = "brought"
)

// These fill their blank with the value that the Object holds now.
const (
	Theirs Claim = "theirs" // on the machine asked about
	Ours   Claim = "ours"   // on the server
)
