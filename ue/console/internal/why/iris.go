package why

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Under Iris an actor meets the filters, then a poll, then its priority. In this file the subject is an actor, unless
// a function says otherwise.

// isIris reports whether the question is about what Iris does. A replay beside it uses the classic system.
func (q *inquiry) isIris() bool { return q.j.Iris && q.client != journal.Demo }

// asActor asks something of the subject's actor.
func (q *inquiry) asActor(test func(*inquiry) bool) (holds bool) {
	q.about(q.actor(), func() { holds = test(q) })
	return holds
}

func (q *inquiry) isOutOfScope() bool {
	scoped := q.link().Scoped
	return scoped.Happened() && !scoped.Event.Rule.InScope()
}

func (q *inquiry) isAsleep() bool {
	facts := q.j.Facts(q.Object)
	return facts.Gate.Event.Gate == trace.GateDormant && facts.Gate.Seq > later(facts.Woken, facts.Started.Stamp).Seq
}

func (q *inquiry) isTornOff() bool { return q.j.Facts(q.actor()).Changed["BTearOff"].Happened() }

// isBeingSent reports whether whatever the writer has for the client is sure to go, if the game changes nothing.
func (q *inquiry) isBeingSent() bool {
	link := q.link()
	gains := !link.Claim.Happened() || link.Claim.Event.Gain > 0
	return link.Scoped.Event.Rule.InScope() && link.Scoped.Event.Rule != trace.ScopeHysteresis && gains &&
		!q.isScopeInDoubt() && link.Closed.Seq <= link.Opened.Seq && !q.isTornOff() && link.Refused == nil
}

// isScopeInDoubt reports whether the filters may yet learn of a change, of the subject or of what it depends on.
func (q *inquiry) isScopeInDoubt() bool {
	steered := q.j.Activity(server).Steering
	switch rule := q.link().Scoped.Event.Rule; {
	case !q.hasUpdatedSince(steered):
		return true
	case (rule == trace.ScopeUnfiltered || rule == trace.ScopeNear) && q.hasBeenPolledSince(steered):
		return false
	}
	const hysteresis = 5 // frames, for a parent that is on its way out
	return q.left(steered, q.j.LongestPollPeriod()+hysteresis/float64(q.j.Settings().NetServerMaxTickRate)) >= 0
}

// hasUpdatedSince reports whether the server's filters have run since a moment.
func (q *inquiry) hasUpdatedSince(moment journal.Stamp) bool {
	for _, peer := range q.j.Peers(server) {
		if peer.Served.Seq > moment.Seq {
			return true
		}
	}
	return false
}

// hasBeenPolledSince is for an actor that is awake. One that is polled in every frame has no turn scheduled.
func (q *inquiry) hasBeenPolledSince(moment journal.Stamp) bool {
	scheduled := q.j.Facts(q.Object).Scheduled
	return q.hasUpdatedSince(moment) &&
		(scheduled.Seq > moment.Seq || q.left(scheduled.Stamp, scheduled.Event.Seconds) < 0)
}

// isHeldUp reports whether Iris may have something of the subject's actor to send. The subject may be a subobject.
func (q *inquiry) isHeldUp() bool {
	huge := q.channel().Huge
	return q.isIris() && (q.channel().IsOwed() || huge.Happened() && !huge.Event.Acked)
}

// isUnsettled is isHeldUp, and also true of an actor that has left scope and has not had its last words.
func (q *inquiry) isUnsettled() bool {
	link := q.channel()
	isOpen := link.Opened.Seq > link.Closed.Seq
	if q.asActor((*inquiry).isOutOfScope) {
		return isOpen
	}
	return q.isHeldUp() || isOpen && q.isTornOff()
}

// blockedByIris is blocked, once travel and levels have been ruled out.
func (q *inquiry) blockedByIris(d decision, since journal.Stamp) bool {
	gate, link := d.Event.Gate, q.link()
	isCurrent := stops(d) && (d.Seq > link.ScopeSince.Seq || d.Event.Conn == "")
	switch {
	case stops(d) && gate == trace.GateNotReplicated && !(q.isFound && link.IsOwed()):
		q.notReplicated()
	case q.isOutOfScope():
		q.outOfScope()
	case q.lastClose() == "TearOff" && !q.isTornOff():
		q.find(Gates[trace.GateTemporarySent], unless(!q.isDrained()))
	case q.isTornOff() && (!q.isFound || q.lastClose() != ""):
		q.find(Gates[trace.GateTornOff], unless(!q.isDrained()))
	case q.isAsleep() && !q.isFound && (q.has() || q.goal.Kind != ACopy):
		asleep := q.j.Facts(q.Object).Gate
		q.stopped(asleep, asleep.Stamp)
	case isCurrent &&
		(gate == trace.GateDormantInitial || gate == trace.GateTornOff || gate == trace.GateTemporarySent):
		q.find(Gates[gate], q.decision(d, since), unless(!q.isDrained()))
	case q.notReady():
	case link.Refused != nil:
		q.refused(link.Refused)
	case isCurrent && (gate == trace.GateEnding || gate == trace.GateHugeObject):
		q.find(Gates[gate])
	case isCurrent && gate == trace.GateSaturated:
		q.find(Gates[gate], q.decision(d, since))
		q.saturation()
		q.ignoredPriority()
	default:
		return false
	}
	return true
}

func (q *inquiry) outOfScope() {
	link := q.link()
	scoped := link.Scoped
	q.find(OutOfScope, word("rule", q.scopeRule(scoped.Event)), q.onLink(Decided, q.Object, link.ScopeSince),
		unless(q.isScopeInDoubt() || !q.isDrained()))
	switch {
	case scoped.Event.Rule == trace.ScopeNotOwner && is(q.Object, hook.PlayerController):
		q.find(ControllersArePrivate)
	case q.isPlaced() && q.has():
		q.find(KeepsPlacedCopy)
	}
	q.ignoredOverride(hook.IsNetRelevantFor, RelevancyNotAsked)
	if steered := q.j.Activity(server).Steering; !q.hasUpdatedSince(steered) {
		q.find(BeforeChange)
	} else if scoped.Event.Rule == trace.ScopeTooFar && !q.hasBeenPolledSince(steered) {
		q.find(PlaceIsOld)
	}
	if q.lastClose() == "Relevancy" && q.has() && !q.isPlaced() && q.lives(q.Object) {
		q.closing()
	}
}

func (q *inquiry) scopeRule(e trace.Scoped) string {
	words := scopeRules[e.Rule]
	if e.Rule == trace.ScopeHysteresis && e.CullDistance > 0 {
		words += " ({distance})"
	}
	return fill(words, map[string]string{
		"client": q.client, "group": e.Name, "via": q.name(e.Via), "frames": text.Count(e.Frames, "frame"),
		"distance": distance("it", trace.Relevancy{Distance: e.Distance, CullDistance: e.CullDistance}),
	})
}

// inScope explains an actor that nothing keeps from the client.
func (q *inquiry) inScope() {
	link := q.link()
	if link.Scoped.Happened() {
		q.find(InScope, word("rule", q.scopeRule(link.Scoped.Event)), q.onLink(Decided, q.Object, link.ScopeSince))
		q.ignoredOverride(hook.IsNetRelevantFor, RelevancyNotAsked)
		q.ignoredOverride(hook.GetNetDormancy, DormancyNotAsked)
	}
	lacks := q.goal.Kind == ACopy && q.goal.Object == q.Object && q.isHere(q.client)
	switch {
	case !link.Scoped.Happened():
		q.awaitingTurn()
	case link.IsOwed():
		q.awaitingBatch()
	case lacks && link.Opened.Seq > link.Closed.Seq && link.Spawn != nil:
		q.unknown("what became of " + q.client + "'s copy")
	case lacks:
		q.awaitingTurn()
	case !q.hasUpdatedSince(q.j.Activity(server).Steering):
		q.find(BeforeChange)
	}
}

// awaitingBatch says when what the server has found is sent.
func (q *inquiry) awaitingBatch() {
	link := q.link()
	held, claim := link.HeldBack, link.Claim.Event
	if held.Seq < link.Claim.Seq || !held.Happened() || !link.IsOwed() {
		q.find(AwaitsBatch)
		return
	}
	source := "its static priority"
	switch {
	case claim.Distance > 0:
		source = fmt.Sprintf("the prioritizer %s, at %s units from the viewer", claim.Prioritizer,
			text.Rounded(claim.Distance))
	case claim.Prioritizer != "":
		source = "the prioritizer " + claim.Prioritizer
	}
	q.find(BelowThreshold, q.onLink(Decided, q.Object, held.Stamp), word("sum", text.Priority(held.Event.Priority)),
		word("gain", text.Priority(claim.Gain)), word("source", source))
	q.ignoredPriority()
}

func (q *inquiry) ignoredPriority() {
	if !q.ignoredOverride(hook.GetNetPriority, PriorityNotAsked) && q.hasOwnPriority() {
		q.find(NetPriorityIgnored)
	}
}

// ignoredOverride points out a hook that the subject's class declares, and that Iris never calls.
func (q *inquiry) ignoredOverride(h *hook.Hook, cause *Cause) bool {
	if object.Override(q.Object, h) == nil {
		return false
	}
	q.find(cause, word("class", q.Object.GetClass().GetName()))
	return true
}

// endUnderway explains a destroyed actor that the client has been sent, and whose end has not been written.
func (q *inquiry) endUnderway() bool {
	if link := q.link(); link.Opened.Seq <= link.Closed.Seq || q.isTornOff() {
		return false
	}
	q.find(EndAwaited, unless(q.isPlaced() && q.isOutOfScope()))
	q.notReady()
	return true
}

func (q *inquiry) tornOrTemporary() string {
	if q.isIris() && !q.isTornOff() {
		return "the actor is bNetTemporary"
	}
	return "the actor had been torn off"
}

// attached explains a call that waits for its actor's next batch.
func (w journey) attached() {
	if w.connectionGone() {
		if w.Delivery == nil && w.j.Peer(w.caller, w.callee()).Closed.Happened() {
			w.find(ClosedUnwritten)
		}
		return
	}
	w.find(Outcomes[trace.CallAttached], w.parties())
	if w.caller == server && w.lives(w.actor()) && !w.asActor((*inquiry).isOutOfScope) {
		w.towards(NoGoal, "", func() { w.onceFound(func() { w.about(w.actor(), w.nextUpdate) }) })
	}
}

// outOfScope says what kept a call's object from its connection, if that still holds.
func (w journey) outOfScope() {
	link := w.channel()
	if w.caller != server || link.ScopeSince.Seq > w.Sent.Seq {
		return
	}
	w.towards(NoGoal, "", func() {
		switch {
		case !w.lives(w.actor()):
			w.about(w.actor(), w.destroyed)
		case w.asActor((*inquiry).isOutOfScope):
			w.about(w.actor(), w.inquiry.outOfScope)
		case !w.leftOut():
			w.about(w.actor(), func() { w.blocked() })
		}
	})
}

// isSureUnderIris reports whether the call's actor stays with both ends, and its priority lets a repeat out.
func (w journey) isSureUnderIris() bool { return w.asActor((*inquiry).isBeingSent) }

// notRun explains a call whose packet has been read.
func (w journey) notRun() bool {
	link, read := w.channel(), w.Delivery.Last().Fate
	switch {
	case link.Closed.Seq > link.Opened.Seq || link.Opened.Seq > read.Seq:
		w.find(CrossedEnd, w.parties(), w.parcel().in(Brought, w.Delivery.Brought()))
	case w.Held.Happened():
		w.find(HeldForEarlier, w.parties(), w.parcel().in(Brought, w.Delivery.Brought()))
	default:
		return false
	}
	return true
}
