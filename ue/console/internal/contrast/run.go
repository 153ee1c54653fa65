// Package contrast notes how each of several runs of one experiment ended, and shows where they differ.
package contrast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/inspect"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

// A subject is a kind of fact.
type subject uint8

const (
	expectations subject = iota
	connections
	presence
	values
	callbacks
	warnings
	subjects // how many there are
)

// orderedCalls bounds how many of a machine's callbacks have their order kept. All are counted.
const orderedCalls = 20_000

// A Run is what one run did, and how it ended.
type Run struct {
	title    string
	stopped  error
	facts    [subjects]facts
	order    map[string][]string // by machine, the callbacks of the user's actors
	messages map[string][]string // those of them that are RPCs and OnReps
	// bytes is what the server, and what all the clients, have sent since the login.
	bytes struct{ server, clients int }

	// Objects are named at the end, since a label is given only after its actor's first callbacks.
	heard    []call // each distinct one, in order
	counts   map[call]int
	sequence map[string][]call
}

// facts are answers by question, in the order that they were first asked.
type facts struct {
	questions []string
	answers   map[string]string
}

func (f *facts) set(question, answer string) {
	if f.answers == nil {
		f.answers = map[string]string{}
	}
	if _, asked := f.answers[question]; !asked {
		f.questions = append(f.questions, question)
	}
	f.answers[question] = answer
}

// A call is a callback or a warning, on one machine.
type call struct {
	subject       subject
	machine, name string
	object        trace.Object
}

// NewRun returns the record of a run. One that adds no options to its world needs no title.
func NewRun(title string) *Run {
	return &Run{
		title: cmp.Or(title, "as it is"),
		order: map[string][]string{}, messages: map[string][]string{},
		counts: map[call]int{}, sequence: map[string][]call{},
	}
}

// Hear takes in an event.
func (r *Run) Hear(machine string, event trace.Event) {
	switch e := event.(type) {
	case trace.PacketSent:
		if machine == "server" {
			r.bytes.server += len(e.Data)
		} else {
			r.bytes.clients += len(e.Data)
		}
	case trace.Callback:
		if !isRoutine(e) {
			r.note(call{callbacks, machine, e.Name, e.Object})
		}
	case trace.RepNotify:
		if !e.Skipped {
			r.note(call{callbacks, machine, e.Function, e.Object})
		}
	case trace.CallReceived:
		if e.Outcome == trace.CallRan {
			r.note(call{callbacks, machine, e.Function, e.Object})
		}
	case trace.Warning:
		r.note(call{warnings, machine, e.Text, e.Object})
	}
}

// isRoutine reports whether a callback comes with every update, and the object's class does nothing in it.
func isRoutine(e trace.Callback) bool {
	routine := e.Name == hook.PreNetReceive.Name || e.Name == hook.PostNetReceive.Name ||
		e.Name == hook.PostRepNotifies.Name
	return routine && journal.Base(e.Object).GetClass().FindFunction(e.Name) == nil
}

func (r *Run) note(c call) {
	if r.counts[c]++; r.counts[c] == 1 {
		r.heard = append(r.heard, c)
	}
	if c.subject == callbacks && len(r.sequence[c.machine]) < orderedCalls {
		r.sequence[c.machine] = append(r.sequence[c.machine], c)
	}
}

// LoggedIn starts the count of bytes.
func (r *Run) LoggedIn() { r.bytes.server, r.bytes.clients = 0, 0 }

// Unmet notes an entry whose expectation did not hold.
func (r *Run) Unmet(entry string) { r.facts[expectations].set(entry, "fails") }

// Stop notes what kept the run from going on.
func (r *Run) Stop(err error) { r.stopped = err }

// End takes down how the world stands.
func (r *Run) End(w *world.World) {
	for _, m := range w.All()[1:] {
		if w.IsConnected(m) {
			r.facts[connections].set(m.Name, "connected")
		}
	}
	r.endActors(inspect.Inspector{World: w})
	r.endCalls(w)
}

func (r *Run) endActors(in inspect.Inspector) {
	machines := in.Machines()
	for _, actor := range in.World.Actors() {
		var holders []string
		for i, twin := range in.Copies(actor) {
			if twin != nil {
				holders = append(holders, machines[i])
			}
		}
		r.facts[presence].set(in.Name(actor), strings.Join(holders, " "))
		for _, row := range in.Compare(actor, true) {
			for i, value := range row.Values {
				if value.Text != "" && !isBookkeeping(row.Name) {
					r.facts[values].set(fmt.Sprintf("%s.%s on %s", in.Name(actor), row.Name, machines[i]), value.Text)
				}
			}
		}
	}
}

// clocks are the engine's properties that differ whenever a login takes a frame longer.
var clocks = []string{"ReplicatedWorldTimeSeconds", "ReplicatedServerLastTransformUpdateTimeStamp", "StartTime"}

// isBookkeeping also leaves out the flag that Iris sets on every actor and component.
func isBookkeeping(property string) bool {
	return slices.Contains(clocks, property) || strings.HasSuffix(property, "BReplicateUsingRegisteredSubObjectList")
}

func (r *Run) endCalls(w *world.World) {
	isUsers := func(c call) bool {
		actor := journal.ActorOf(journal.Base(c.object))
		return actor != nil && w.Watched(actor)
	}
	totals := map[string]int{} // an actor that comes back into range is another object of the same name
	for _, c := range r.heard {
		switch {
		case c.subject == warnings && c.object == nil:
			r.facts[warnings].set(fmt.Sprintf("on %s: %s", c.machine, c.name), "yes")
		case c.subject == warnings:
			r.facts[warnings].set(fmt.Sprintf("%s on %s: %s", w.Journal.Name(c.object), c.machine, c.name), "yes")
		case isUsers(c):
			question := fmt.Sprintf("%s.%s on %s", w.Journal.Name(c.object), c.name, c.machine)
			totals[question] += r.counts[c]
			r.facts[callbacks].set(question, fmt.Sprint(totals[question]))
		}
	}
	for machine, sequence := range r.sequence {
		for _, c := range sequence {
			if !isUsers(c) {
				continue
			}
			name := w.Journal.Name(c.object) + "." + c.name
			if r.order[machine] = append(r.order[machine], name); hook.Find(c.name) == nil {
				r.messages[machine] = append(r.messages[machine], name)
			}
		}
	}
}
