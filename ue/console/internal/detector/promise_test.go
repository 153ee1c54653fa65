package detector

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A promise is one of an answer's, with what is needed to judge it later.
type promise struct {
	why.Promise
	finding  why.Finding
	answer   why.Answer
	question string
	entries  int // of the script, when it was made
	frame    int
	copy     *ue.UObject // the goal's machine's, then
	serial   string      // of the call
}

func (g *game) promisesOf(question string, answers []why.Answer) (promises []promise) {
	for _, a := range answers {
		for _, f := range a.Findings {
			if p := f.Promise; p.Outcome != why.NoPromise {
				promises = append(promises, promise{
					p, f, a, question, len(g.script), g.record.frame(), g.copyOn(p.Machine, p.Object),
					g.record.lastArgs[call{p.Object, p.Path}],
				})
			}
		}
	}
	return promises
}

func (g *game) checkPromise(p promise) string {
	kept := false
	switch p.Outcome {
	case why.GetsTurn:
		kept = g.hadTurn(p) || p.finding.Object.IsPendingKill() // as when its player's goodbye was in flight
	case why.Comes:
		kept = g.reached(p)
	case why.Never:
		kept = !g.reached(p)
	}
	if kept {
		return ""
	}
	return fmt.Sprintf("on a healed link this did not hold: %s", p.finding)
}

// happened reports whether an event of one type passes a test, of those on a machine since the link was healed.
func happened[E trace.Event](g *game, machine string, test func(e E, frame int) bool) bool {
	return slices.ContainsFunc(g.record.since, func(e event) bool {
		typed, ok := e.Event.(E)
		return ok && e.machine == machine && test(typed, e.frame)
	})
}

func (g *game) hadTurn(p promise) bool {
	actor, rate := journal.ActorOf(p.finding.Object), float64(g.session.World().TickRate())
	inTime := func(frame int) bool { // a turn is taken in the first frame that is not before its time
		return p.Within == 0 || float64(frame-1-p.frame)/rate+why.ClockSlack < p.Within
	}
	isPolled := func(o trace.Object, frame int) bool { return journal.Base(o) == actor && inTime(frame) }
	if happened(g, journal.Server, func(e trace.Scoped, frame int) bool { return isPolled(e.Actor, frame) }) ||
		happened(g, journal.Server, func(e trace.Prioritized, frame int) bool { return isPolled(e.Actor, frame) }) {
		return true
	}
	return happened(g, journal.Server, func(d trace.Decision, frame int) bool {
		isAbout := (journal.Base(d.Actor) == actor || d.Gate == trace.GateConnectionNotReady) &&
			d.Gate != trace.GateNotDue
		return isAbout && inTime(frame) && (d.Conn == "" || socket.Host(string(d.Conn)) == p.Machine)
	})
}

// reached reports whether the promise's goal has been reached since.
func (g *game) reached(p promise) bool {
	sim := g.session.World().Sim
	isOurs := func(o trace.Object) bool { return sim.Original(journal.Base(o)) == sim.Original(p.Object) }
	switch p.Kind {
	case why.ACopy:
		return g.copyOn(p.Machine, p.Object) != nil ||
			happened(g, p.Machine, func(e trace.ObjectCreated, _ int) bool {
				bringsIt := p.Object.IsNameStableForNetworking() &&
					sim.Original(journal.Base(e.Object)) == p.Object.GetOuter()
				return isOurs(e.Object) || bringsIt
			})
	case why.NoCopy:
		return p.copy == nil || p.copy.IsPendingKill()
	case why.TheCall:
		return happened(g, p.Machine, func(e trace.CallReceived, _ int) bool {
			// An ignored call's arguments are not read, so all that can tell it from another is its sender.
			sender := g.session.World().MachineOf(ue.WorldOf(p.Object)).Name
			mayBeIt := e.Args.Format == "" && socket.Host(string(e.Conn)) == sender
			return e.Function == p.Path && (mayBeIt || serialOf(e.Args) == p.serial) && isOurs(e.Object)
		})
	}
	return g.hasValue(p)
}

// hasValue reports whether the client has come to hold the server's value, as nearly as its type allows.
func (g *game) hasValue(p promise) bool {
	property := p.Object.GetClass().FindProperty(journal.PropertyOf(p.Path))
	leafIn := func(o *ue.UObject) string {
		for _, leaf := range journal.Leaves(o, property) {
			if leaf.Path == p.Path {
				return journal.Shape(leaf.Value)
			}
		}
		return journal.Removed
	}
	isLossy := journal.Contains(property, func(p *object.UProperty) bool {
		return p.NotReplicated || p.Kind == object.KindStruct && p.Struct.NetSerialize
	})
	arrived := happened(g, p.Machine, func(e trace.PropertyReceived, _ int) bool {
		isRight := journal.Shape(e.New) == leafIn(p.Object) || isLossy && p.Outcome == why.Comes
		return journal.Base(e.Object) == p.copy && e.Path == p.Path && !e.Late && isRight
	})
	if p.Outcome == why.Never {
		return arrived && g.isSameIn(p.copy, p.Object, property, p.Path)
	}
	return arrived || p.copy != nil && leafIn(p.copy) == leafIn(p.Object)
}

// isSameIn compares one leaf of two copies, references included.
func (g *game) isSameIn(a, b *ue.UObject, property *object.UProperty, path string) bool {
	spell := func(o *ue.UObject) (value string) {
		for _, leaf := range journal.Leaves(o, property) {
			if leaf.Path == path {
				value = leaf.Value.Spell(func(target trace.Object) string {
					return fmt.Sprintf("%p", g.session.World().Sim.Original(journal.Base(target)))
				})
			}
		}
		return value
	}
	return spell(a) == spell(b)
}
