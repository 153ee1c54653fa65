package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
)

const (
	filterChangeList = "FRepLayout.FilterChangeList"

	notOwner   = "in frame {withheld} that was not {client}'s.{owners}"
	autonomous = "{client}'s copy is the autonomous proxy"
)

func condition(words string) *Cause {
	return cause(filterChangeList, chProperties, "{property} is {condition}: "+words).promising(Never)
}

// Conditions holds, for each that can be false, whom it is for and why the client was not among them.
var Conditions = map[string]*Cause{
	"COND_InitialOnly": condition("it is sent in a channel's first bunch, and no later change follows."),
	"COND_OwnerOnly":   condition("it goes to the owning connection alone, and " + notOwner),
	"COND_SkipOwner": condition("it goes to everyone but the owning connection, which is expected to know it " +
		"already. In frame {withheld} that was {client}'s.{owners}"),
	"COND_SimulatedOnly": condition("it goes to simulated proxies alone, and " + autonomous + "."),
	"COND_AutonomousOnly": condition("it goes to the autonomous proxy alone, and {client}'s copy is a simulated one. " +
		"Owning an actor does not make it autonomous."),
	"COND_SimulatedOrPhysics": condition("it goes to simulated proxies, or to everyone while the actor replicates " +
		"physics, and " + autonomous + ", which is expected to move itself."),
	"COND_InitialOrOwner": condition("after a channel's first bunch it goes to the owning connection alone, and " +
		notOwner),
	"COND_ReplayOrOwner": condition("it goes to replays and to the owning connection, and " + notOwner),
	"COND_ReplayOnly":    condition("it goes to replay recordings alone, and {client} is a live player."),
	"COND_SimulatedOnlyNoReplay": condition("it goes to simulated proxies alone, replays excepted, " +
		"and " + autonomous + "."),
	"COND_SimulatedOrPhysicsNoReplay": condition("it goes to simulated proxies or with physics, replays excepted, " +
		"and " +
		autonomous + "."),
	"COND_Never": condition("it is sent to nobody."),
}

// Inactive is for a property that its actor has switched off.
var Inactive = cause(filterChangeList, chProperties, "{property} is switched off by DOREPLIFETIME_ACTIVE_OVERRIDE "+
	"(SetActive, at the prompt), which holds for every client at once. The change is remembered, and sent when "+
	"PreReplication switches it on.").promising(Never)

// filtered explains a condition that has kept the property back since it was last sent, and has not let it go.
func (q *inquiry) filtered(sent journal.Sent) bool {
	f, turn := q.link().Filtered[q.Property.Name], q.lastTurn()
	born := q.channel().Born.Seq
	if q.isIris() { // which judges conditions as an actor comes into scope, before it writes the creation
		born = min(born, q.channel().Entered.Seq)
	}
	switch {
	case f.Seq < born || !f.Happened():
		return false
	case sent.Delivery != nil && sent.Seq > f.Seq && sent.Frame > f.Frame:
		return false
	}
	for path, marked := range q.link().Marked {
		if journal.PropertyOf(path) == q.Property.Name && marked.Seq > f.Seq {
			return false
		}
	}
	// Ownership and overrides are judged at a turn, and a new channel's first bunch is judged afresh.
	activity, inactive := q.j.Activity(server), f.Event.Inactive
	overtaken := activity.Steering.Seq > turn.Seq &&
		(inactive || f.Event.Dynamic || f.Event.Condition != "COND_InitialOnly")
	inDoubt := overtaken || !q.isAtRest() || !q.isClear()
	details := all(q.when(Withheld, q.Object, q.Property.Name, f.Stamp), unless(inDoubt))
	if inactive {
		q.find(Inactive, details)
	} else {
		q.find(Conditions[f.Event.Condition], details, word("condition", f.Event.Condition),
			word("owners", q.owners(f.Owners)))
	}
	if f.Event.Dynamic && !inactive {
		q.find(DynamicCondition)
	}
	if overtaken {
		q.find(BeforeChange)
	}
	return true
}
