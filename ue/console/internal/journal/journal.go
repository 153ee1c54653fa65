// Package journal remembers what the engine said during a run: the recent events in order, the
// recent packets, and the latest fact about each live object and connection.
//
// It only joins events to one another, such as a property to the packet that carried it, and that
// packet to its ack. Package explain turns them into words.
package journal

import (
	"reflect"
	"runtime"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// What is kept, so that a long run does not grow without bound. Facts about live things are outside
// these limits.
const (
	keptEntries    = 20_000
	keptUnread     = 500_000 // entries that nobody has asked for yet
	keptCallbacks  = 4_000
	KeptPackets    = 2_000
	keptDestroyed  = 4_000 // objects
	keptInners     = 16    // destroyed subobjects of one object, that can still be named
	keptStrangers  = 1_000 // addresses without an open connection
	stacksPerFrame = 100   // for each kind of event
)

// A Session is what the journal needs to know about the world that it listens to.
type Session interface {
	// Now returns the current frame and the simulated time.
	Now() (frame int, seconds float64)
	// Machines returns the machines in this process, the server first.
	Machines() []string
	// Machine returns the name of the machine at the other end of a connection.
	Machine(trace.Conn) string
	// Label returns the user's name for any machine's copy of an actor, or "".
	Label(*object.UObject) string
	// Find returns the server's copy, or else any, of the object of a label or a variable, destroyed or not.
	// It is nil, with no error, for a label that has no object yet.
	Find(label string) (*object.UObject, error)
	// Copy returns a machine's live copy of an actor, or nil.
	Copy(o *object.UObject, machine string) *object.UObject
	// Watched reports whether the user made an actor, has touched it, or gave it its class.
	Watched(actor *object.UObject) bool
	// Settings returns the user's console variables, which are the same on every machine.
	Settings() *ue.NetSettings
}

// A Stamp says when something happened. The zero Stamp is earlier than any other, and means never.
type Stamp struct {
	Seq   int // its place among all events, from 1
	Frame int
	Time  float64
}

// Happened reports whether the stamp is of a real event.
func (s Stamp) Happened() bool { return s.Seq > 0 }

// An Entry is one event, or one line of a user's print.
type Entry struct {
	Stamp
	Machine string
	Event   trace.Event // nil for a print
	Text    string      // what was printed
	Packet  *Packet     // the packet that the event is about, if it is still known
	Stack   []uintptr   // the callers, innermost first; nil past stacksPerFrame
}

// A Journal listens to every machine of one world.
type Journal struct {
	Session
	Stats Stats
	Iris  bool // the game replicates with Iris; a replay never does

	now       Stamp
	entries   []*Entry
	read      int // how many of entries Unread has returned
	callbacks []*Entry
	stacks    map[reflect.Type]int // captured in this frame

	packets   []*Packet // in order of number
	unclaimed *Packet   // sent, and not yet seen by the link

	machines  map[string]*machine
	facts     map[*object.UObject]*Facts
	destroyed []*object.UObject // oldest first

	tape     *Tape     // the latest recording
	playback *Playback // nil unless there is a demo machine

	running  *Run // the innermost
	atPrompt bool
	warned   map[string]*Run // by function
	hasHost  bool
	bunches  int // how many deliveries have begun
}

// New returns an empty journal.
func New(s Session) *Journal {
	j := &Journal{Session: s, machines: map[string]*machine{}, facts: map[*object.UObject]*Facts{}}
	j.ResetStats()
	return j
}

// Listener returns the listener for one machine's events.
func (j *Journal) Listener(name string) trace.Listener {
	m := j.machine(name)
	return func(event trace.Event) {
		j.tick()
		if packet, worthKeeping := j.record(m, event); worthKeeping {
			j.keep(&Entry{Machine: name, Event: slim(event), Packet: packet})
		}
	}
}

// slim returns an event without its bulk. What a packet held is in its Packet, for as long as that is recent.
func slim(event trace.Event) trace.Event {
	switch e := event.(type) {
	case trace.PacketSent:
		return trace.PacketSent{Conn: e.Conn, PacketId: e.PacketId}
	case trace.BunchRefused:
		e.Bunch.Items = nil
		return e
	case trace.HugeObject:
		e.Items = nil
		return e
	case trace.BunchResent:
		e.Bunch.Items = slices.Clone(e.Bunch.Items[:min(len(e.Bunch.Items), 1)])
		return e
	}
	return event
}

// Link returns the listener for the simulated link.
func (j *Journal) Link() trace.Listener {
	return func(event trace.Event) {
		if d, ok := event.(trace.Datagram); ok {
			j.tick()
			if p := j.datagram(d); p != nil && d.Fate != trace.InFlight && d.Fate != trace.Delivered {
				j.keep(&Entry{Machine: p.From, Event: event, Packet: p})
			}
		}
	}
}

// Print records a line of the user's own, so that it keeps its place among the events.
func (j *Journal) Print(machine, text string) {
	j.tick()
	j.keep(&Entry{Machine: machine, Text: text})
}

func (j *Journal) tick() {
	frame, seconds := j.Now()
	if frame != j.now.Frame {
		clear(j.stacks)
	}
	j.now = Stamp{j.now.Seq + 1, frame, seconds}
}

func (j *Journal) keep(e *Entry) {
	e.Stamp = j.now
	if kind := reflect.TypeOf(e.Event); j.stacks[kind] < stacksPerFrame {
		put(&j.stacks, kind, j.stacks[kind]+1)
		var callers [64]uintptr
		e.Stack = slices.Clone(callers[:runtime.Callers(2, callers[:])])
	}
	if j.entries = append(j.entries, e); len(j.entries) > keptUnread {
		j.forgetEntries(keptUnread / 2)
	}
	if isCallback(e.Event) {
		j.callbacks = Last(append(j.callbacks, e), keptCallbacks)
	}
}

// isCallback reports whether an event belongs to the story of what game code saw.
func isCallback(event trace.Event) bool {
	switch e := event.(type) {
	case nil, trace.Callback, trace.RepNotify, trace.ObjectCreated, trace.ObjectDestroyed:
		return true
	case trace.CallMade:
		return !IsBackground(e.Object, e.Function)
	case trace.CallReceived:
		return !IsBackground(e.Object, e.Function)
	}
	return false
}

// IsBackground reports whether an RPC is one that is sent all the time, as moves are.
func IsBackground(o trace.Object, function string) bool {
	if base := Base(o); base != nil {
		fn := base.GetClass().FindFunction(function)
		return fn != nil && fn.HasAnyFunctionFlags(object.FuncBackground)
	}
	return false
}

// Unread returns the entries made since the last call.
func (j *Journal) Unread() []*Entry {
	unread := slices.Clone(j.entries[j.read:])
	j.read = len(j.entries)
	j.forgetEntries(keptEntries)
	return unread
}

func (j *Journal) forgetEntries(keep int) {
	j.read = max(0, j.read-max(0, len(j.entries)-keep))
	j.entries = Last(j.entries, keep)
}

// Entries returns the recent entries, oldest first.
func (j *Journal) Entries() []*Entry { return j.entries }

// Callbacks returns the recent prints, calls, callbacks, births and deaths, oldest first. They are
// kept apart so that keep-alives cannot crowd them out.
func (j *Journal) Callbacks() []*Entry { return j.callbacks }

// Last returns the last n elements of s, and lets go of the others.
func Last[T any](s []T, n int) []T {
	extra := max(0, len(s)-n)
	clear(s[:extra])
	return s[extra:]
}

// Base returns the object that an event is about, or nil.
func Base(o trace.Object) *object.UObject {
	base, _ := o.(*object.UObject)
	return base
}
