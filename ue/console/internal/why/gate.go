package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

// In this file the subject is an actor.

type decision = journal.Fact[trace.Decision]

// standing returns the decision in force for the client, and since when. It has not Happened if there has been
// none, or if something has ended the last.
func (q *inquiry) standing() (d decision, since journal.Stamp) {
	facts, link := q.j.Facts(q.Object), q.link()
	d, since = link.Decision, link.Since
	if facts.Gate.Seq > d.Seq {
		d, since = facts.Gate, facts.Gate.Stamp
	}
	ended := facts.Started.Stamp
	switch d.Event.Gate {
	case trace.GateDormant, trace.GateDormantInitial:
		ended = later(ended, later(facts.Woken, link.Opened.Stamp))
	case trace.GateClientTravelling:
		ended = later(ended, q.travelEnded())
	case trace.GateChannelClosing:
		ended = later(ended, link.Freed)
	case trace.GateEnding, trace.GateHugeObject, trace.GateSaturated:
		if q.isIris() && d.Frame < q.frame() { // it repeats these in each frame for which they hold
			ended = later(ended, q.j.Peer(server, q.client).Served)
		}
	case trace.GateIrrelevant:
		ended = later(ended, link.Opened.Stamp) // by a call
	}
	if facts.Stopped.Seq > facts.Started.Seq {
		return facts.Gate, facts.Stopped.Stamp
	}
	if ended.Seq > d.Seq {
		return decision{}, journal.Stamp{}
	}
	return d, since
}

func stops(d decision) bool {
	return d.Happened() && !journal.Passed(d.Event.Gate) && d.Event.Gate != trace.GateLingering
}

// isOvertaken reports whether something that a decision depends on may have been changed since it was made.
func (q *inquiry) isOvertaken(d decision) bool {
	activity := q.j.Activity(server)
	switch d.Event.Gate {
	case trace.GateNotReplicated, trace.GateDormant, trace.GateDormantInitial, trace.GateTemporarySent,
		trace.GateTornOff, trace.GateSaturated, trace.GateReliableBufferFull, trace.GateChannelClosing:
		return false // what ends these is an event
	case trace.GateNotGathered, trace.GateNotRouted:
		return activity.Steering.Happened() && !q.hasBeenRound(activity.Steering) // these are not repeated
	}
	return activity.Steering.Seq > d.Seq || d.Event.Relevancy.Rule == trace.RuleOverridden && activity.Any.Seq > d.Seq
}

// hasBeenRound reports whether a graph has had time to gather an actor since some moment. A node with buckets
// lists it only every few frames.
func (q *inquiry) hasBeenRound(since journal.Stamp) bool {
	const frames = 6
	return q.j.Peer(server, q.client).Served.Frame >= since.Frame+frames
}

// gate explains the decision in force.
func (q *inquiry) gate() {
	if q.blocked() {
		return
	}
	if q.isIris() {
		q.inScope()
		return
	}
	d, since := q.standing()
	if !d.Happened() {
		q.awaitingTurn()
		return
	}
	if d.Event.Gate == trace.GateNotItsFrame {
		q.awaitingTurn()
		return
	}
	if q.goal.Kind == ACopy && q.goal.Object == q.Object && q.isHere(q.client) && d.Event.Gate != trace.GateLingering {
		q.lackDespiteGate()
		return
	}
	q.find(Gates[d.Event.Gate], q.decision(d, since))
	if d.Event.Node == "" && d.Event.Rank > 0 && q.hasOwnPriority() &&
		!q.j.Peer(server, q.client).Saturated.Happened() {
		q.find(PriorityIdle)
	}
	if tested := q.link().Tested; d.Event.Node == "" && tested.Happened() && q.mayHaveMoved(d, tested) {
		q.find(TestedEarlier, q.onLink(Decided, q.Object, tested))
	}
}

// lackDespiteGate explains a client's lack of an actor that nothing keeps from it.
func (q *inquiry) lackDespiteGate() {
	if q.lastClose() != "" {
		q.awaitingTurn()
		return
	}
	q.unknown("what became of " + q.client + "'s copy")
}

// mayHaveMoved reports whether game code has changed what a test of relevancy went by, since that test.
func (q *inquiry) mayHaveMoved(d decision, tested journal.Stamp) bool {
	rule := d.Event.Relevancy.Rule
	return rule != trace.RuleUntested && rule != trace.RuleAlwaysRelevant &&
		q.j.Activity(server).Steering.Seq > tested.Seq
}

// blocked explains what keeps the actor from being updated.
func (q *inquiry) blocked() bool {
	d, since := q.standing()
	passing := d.Event.Gate == trace.GateSaturated || d.Event.Gate == trace.GateReliableBufferFull ||
		d.Event.Gate == trace.GateChannelClosing
	switch {
	case q.awaitsTravel(d), q.levelApart():
	case q.isIris():
		return q.blockedByIris(d, since)
	case (!stops(d) || passing) && q.notReady():
	case stops(d):
		q.stopped(d, since)
	case q.link().Refused != nil:
		q.refused(q.link().Refused)
	case q.link().Turn.Frame < q.frame() && q.wait() <= 0:
		return q.saturation()
	default:
		return false
	}
	return true
}

// stopped explains a decision that keeps the actor from the client.
func (q *inquiry) stopped(d decision, since journal.Stamp) {
	gate, overtaken := d.Event.Gate, q.isOvertaken(d)
	switch {
	case gate == trace.GateNotReplicated:
		q.notReplicated()
		return
	case gate == trace.GateNotGathered && d.Event.Relevancy.Relevant && !q.hasBeenRound(since):
		q.find(NotGatheredYet)
		return
	case gate == trace.GateSaturated && q.j.Peer(server, q.client).Saturated.Event.Unanswered > 0 && q.saturation():
		return // priority has no part in that
	}
	q.find(Gates[gate], q.decision(d, since), unless(overtaken || !q.isDrained()))
	if d.Event.Relevancy.Rule == trace.RuleOnlyOwner && is(q.Object, hook.PlayerController) {
		q.find(ControllersArePrivate)
	}
	switch gate {
	case trace.GateSaturated:
		q.saturation()
	case trace.GateDormant:
		q.lulled()
	case trace.GateReliableBufferFull:
		if most := q.j.Peer(server, q.client).Unacked(q.link().Opened.Event.ChIndex); most.Object != nil {
			q.find(ChannelHolds, word("cargo", q.cargo(most)))
		}
	case trace.GateNotGathered, trace.GateCulled, trace.GateNotRouted:
		q.ignoredByGraph("NetCullDistanceSquared", "BAlwaysRelevant")
	}
	if overtaken {
		q.find(BeforeChange)
	}
	if q.lastClose() == "Relevancy" && q.has() {
		q.closing()
	}
}

// lulled names the function that let the actor sleep, if one did.
func (q *inquiry) lulled() {
	const method = "SetNetDormancy"
	if run := q.j.Facts(q.Object).Runs[method]; run != nil && run.In != nil {
		q.find(LulledIn, q.when(Ran, q.Object, method, run.Stamp), q.doer(run.Deed, ""))
	}
}

// ignoredByGraph points out a setting that was given to the actor alone.
func (q *inquiry) ignoredByGraph(settings ...string) {
	facts := q.j.Facts(q.Object)
	for _, setting := range settings {
		var ignoredFrom journal.Stamp
		if setting == "BAlwaysRelevant" { // a graph may read that of the actor itself, once, to route it
			ignoredFrom = facts.Started.Stamp
		}
		if write := facts.Wrote[setting]; write.Seq > ignoredFrom.Seq {
			q.find(GraphGoesByClass, word("setting", setting), q.when(Wrote, q.Object, setting, write.Stamp))
		}
	}
}

func (q *inquiry) notReplicated() {
	facts, doubt := q.j.Facts(q.Object), unless(!q.isDrained())
	switch {
	case is(q.Object, hook.GameModeBase):
		q.find(GameModeIsServers, doubt)
	case is(q.Object, hook.Controller) && !is(q.Object, hook.PlayerController):
		q.find(BotIsServers, doubt)
	case facts.Started.Happened():
		stopped := q.when(Stopped, q.Object, "", facts.Stopped.Stamp)
		q.find(StoppedReplicating, stopped, q.doer(facts.Stopped, "SetReplicates"), doubt)
	default:
		q.find(Gates[trace.GateNotReplicated], doubt)
	}
	if write := facts.Wrote["BReplicates"]; write.Seq > facts.Stopped.Seq {
		q.find(OnlyAssigned, q.when(Wrote, q.Object, "BReplicates", write.Stamp))
	}
}

// startedLate says what made an actor replicate that once did not.
func (q *inquiry) startedLate() {
	facts := q.j.Facts(q.Object)
	if started := facts.Started; facts.Stopped.Happened() && started.Seq > facts.Stopped.Seq && started.HasDoer() {
		q.find(StartedLate, q.when(Started, q.Object, "", started.Stamp), q.doer(started, "SetReplicates"))
		q.occasion(started)
	}
}

// hasOwnPriority reports whether the user has given the actor, or its declared class, a NetPriority.
func (q *inquiry) hasOwnPriority() bool {
	const priority = "NetPriority"
	native := q.Object.GetClass()
	for !native.IsNative() {
		native = native.Super
	}
	declared := journal.ClassDefault(q.Object.GetClass(), priority).Format != journal.ClassDefault(native,
		priority).Format
	return declared || q.j.Facts(q.Object).Wrote[priority].Happened()
}
