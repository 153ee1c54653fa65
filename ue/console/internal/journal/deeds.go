package journal

import (
	"reflect"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// The engine cannot say what game code does, so the interpreter does: which function is running, and what it
// writes. Code in Go leaves no such record.

// A Run is one run of a declared function, or of a Go method that a statement called.
type Run struct {
	Deed     // its start, and its caller
	Object   *object.UObject
	Function string
	ByTimer  bool
	Warning  trace.Warning // the last that the engine raised during it, if any
}

// A Deed says when and on whose behalf something was done.
type Deed struct {
	Stamp
	Machine  string
	In       *Run              // the innermost function that was running, or nil
	AtPrompt bool              // a statement at the prompt began it all
	Rule     trace.Consequence // if the engine did it unasked
}

// HasDoer reports whether anything is known of who did it.
func (d Deed) HasDoer() bool { return d.In != nil || d.AtPrompt || d.Rule.Occasion != 0 }

// A Write is an assignment to a property, or to a part of one.
type Write = Deed

// Activity says when game code last did anything on a machine that might overturn a decision.
type Activity struct {
	Any Stamp
	// Steering is for what the engine's gates read: the engine's own properties and methods, and settings.
	Steering Stamp
}

// Activity returns a machine's.
func (j *Journal) Activity(machine string) Activity { return j.machine(machine).activity }

func (j *Journal) deed(m *machine) Deed {
	return Deed{Stamp: j.now, Machine: m.name, In: j.running, AtPrompt: j.atPrompt}
}

// deedTo is deed for something done to an actor, which may follow from a rule that was just reported.
func (j *Journal) deedTo(m *machine, facts *Facts) Deed {
	d := j.deed(m)
	if facts.consequence.Frame == j.now.Frame {
		d.Rule = facts.consequence.Event
	}
	facts.consequence = Fact[trace.Consequence]{}
	return d
}

// AtPrompt runs statements that the user typed.
func (j *Journal) AtPrompt(run func()) {
	defer func(was bool) { j.atPrompt = was }(j.atPrompt)
	j.atPrompt = true
	run()
}

// Enter records that a function begins to run. Leave must follow.
func (j *Journal) Enter(machine string, o *object.UObject, function string) {
	j.tick()
	m := j.machine(machine)
	j.running = &Run{Deed: j.deed(m), Object: o, Function: function}
	facts := j.touch(m, o)
	timer := facts.Timers[function]
	j.running.ByTimer = timer.Event.Action == trace.TimerFired && timer.Seq == j.now.Seq-1
	put(&facts.Runs, function, j.running)
	if o.GetClass().FindFunction(function) == nil && !reportsItself[function] {
		j.Steered(machine)
	}
}

// reportsItself lists the methods whose whole effect on the gates comes as events.
var reportsItself = map[string]bool{
	"FlushNetDormancy": true, "ForceNetUpdate": true, "SetNetDormancy": true, "SetLifeSpan": true,
}

// Leave records that the innermost function has ended.
func (j *Journal) Leave() { j.running = j.running.In }

// Warned returns the last run of a function, on any object, that drew a warning, or nil.
func (j *Journal) Warned(function string) *Run { return j.warned[function] }

// Wrote records an assignment.
func (j *Journal) Wrote(machine string, o *object.UObject, p *object.UProperty, inBody bool) {
	j.Acted(machine)
	m := j.machine(machine)
	write := j.deed(m)
	write.AtPrompt = write.AtPrompt || !inBody
	put(&j.touch(m, o).Wrote, p.Name, write)
	if steers(p) {
		m.activity.Steering = j.now
	}
}

func steers(p *object.UProperty) bool {
	if p.Owner == nil || !p.Owner.IsNative() {
		return false
	}
	return p.Owner.Type.PkgPath() == enginePackage && p.Owner.Type != reflect.TypeFor[ue.APlayerState]()
}

var enginePackage = reflect.TypeFor[ue.AActor]().PkgPath()

// Acted records that game code has changed something on a machine.
func (j *Journal) Acted(machine string) {
	j.tick()
	j.machine(machine).activity.Any = j.now
}

// Steered records that something which the engine's gates read may have been changed.
func (j *Journal) Steered(machine string) {
	j.Acted(machine)
	j.machine(machine).activity.Steering = j.now
}
