package why

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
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
	if d.Event.Node == "" && d.Event.Rank > 0 && q.hasOwnPriority() && !q.j.Peer(server, q.client).Saturated.Happened() {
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
	return rule != trace.RuleUntested && rule != trace.RuleAlwaysRelevant && q.j.Activity(server).Steering.Seq > tested.Seq
}

// blocked explains what keeps the actor from being updated.
func (q *inquiry) blocked() bool {
	d, since := q.standing()
	passing := d.Event.Gate == trace.GateSaturated || d.Event.Gate == trace.GateReliableBufferFull ||
		d.Event.Gate == trace.GateChannelClosing
	switch {
	case q.awaitsTravel(d), q.levelApart():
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

func (q *inquiry) frame() int {
	frame, _ := q.j.Now()
	return frame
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

func (q *inquiry) refused(r *journal.Refusal) {
	changed := q.j.Activity(server).Any.Seq > r.Seq
	details := all(q.onLink(Refused, q.actor(), r.Stamp), word("name", q.name(q.actor())),
		unless(changed || !q.isDrained()))
	if r.Reason != "" {
		q.find(Unwritable, details, word("reason", r.Reason))
	} else {
		q.find(TooBig, details, word("bytes", text.Number(r.Bytes)), word("limit", text.Number(r.Limit)))
	}
	if r.Most.Name != "" {
		q.find(MostlyOf, word("cargo", q.cargo(r.Most)))
	}
	if changed && q.link().Refused == r {
		q.find(BeforeChange)
	}
}

// nextUpdate explains what keeps the actor's next update from the client, or else when that is.
func (q *inquiry) nextUpdate() {
	if !q.blocked() && !q.opening() {
		q.awaitingTurn()
	}
}

// wait returns the seconds until the turn that the classic loop has scheduled, if that still holds.
func (q *inquiry) wait() float64 {
	facts := q.j.Facts(q.Object)
	if scheduled := facts.Scheduled; scheduled.Seq > later(facts.Forced, facts.Started.Stamp).Seq {
		return q.left(scheduled.Stamp, scheduled.Event.Seconds)
	}
	return 0
}

// left returns what remains of a time that began at a stamp.
func (q *inquiry) left(began journal.Stamp, seconds float64) float64 {
	_, now := q.j.Now()
	return seconds - (now - began.Time)
}

// awaitingTurn says when an actor that nothing blocks is next looked at.
func (q *inquiry) awaitingTurn() {
	frame := 1.001 / float64(q.j.Settings().NetServerMaxTickRate)
	facts := q.j.Facts(q.Object)
	d, since := q.standing()
	switch wait, scheduled := q.wait(), facts.Scheduled.Event; {
	case wait > frame:
		slowed := ""
		if scheduled.Slowed {
			slowed = ", and net.UseAdaptiveNetUpdateFrequency has slowed it further for being idle"
		}
		q.find(Gates[trace.GateNotDue], word("left", text.Seconds(wait)), within(wait), word("slowed", slowed),
			word("frequency", fmt.Sprint(scheduled.Frequency)))
	case d.Event.Gate == trace.GateNotItsFrame && q.left(d.Stamp, d.Event.Seconds) > 0 && facts.Forced.Seq < d.Seq:
		q.find(Gates[d.Event.Gate], q.decision(d, since))
		q.ignoredByGraph("NetUpdateFrequency")
	case d.Event.Gate == trace.GateFastShared:
		q.find(Gates[d.Event.Gate], q.decision(d, since))
	case q.j.Peer(server, q.client).UnderGraph:
		q.find(TurnWhenGathered)
	default:
		q.find(TurnNextFrame, within(frame))
	}
}

// inSendBuffer explains an update that a call has forced out between two frames.
func (q *inquiry) inSendBuffer() bool {
	channel := q.channel()
	if channel.Opened.Seq <= q.j.Peer(server, q.client).Spoke.Seq || channel.Refused != nil {
		return false
	}
	q.find(WrittenByCall)
	return true
}

// decision fills in the blanks of a gate's cause.
func (q *inquiry) decision(f decision, since journal.Stamp) detail {
	d := f.Event
	peer := q.client
	if d.Conn == "" {
		peer = ""
	}
	blanks := map[string]string{
		"seconds": text.Seconds(d.Seconds), "left": text.Seconds(q.left(f.Stamp, d.Seconds)),
		"bytes": text.Count((d.Bits+7)/8, "byte"), "node": cmp.Or(d.Node, "A node"),
		"relevancy": q.gathering(d), "distance": distance("it", d.Relevancy), "copy": q.fateOfCopy(),
		"away": text.Rounded(d.Relevancy.Distance), "limit": text.Rounded(d.Relevancy.CullDistance),
		"since": strconv.Itoa(since.Frame), "then": "the channel closes", "place": "", "apart": "", "partial": "",
		"initial": "was placed in DORM_Initial and has never been flushed",
	}
	details := []detail{between(Decided, server, peer, q.Object, since), between(Decided, server, peer, q.Object, f.Stamp)}
	if set := q.j.Facts(q.Object).Dormancy; set.Happened() && d.Gate == trace.GateDormantInitial {
		details = append(details, q.when(Lulled, q.Object, "", set.Stamp))
		blanks["initial"] = fmt.Sprintf("was set to DORM_Initial in frame %d, which declares it to be still as the "+
			"map has it", set.Frame)
	}
	if q.isPlaced() {
		blanks["then"] = "its updates stop"
	}
	if r := d.Relevancy; r.Rule == trace.RuleDistance && !r.Relevant {
		blanks["apart"] = fmt.Sprintf(" In frame %d the graph had it %s units away, and its class's cull distance is %s.",
			f.Frame, blanks["away"], blanks["limit"])
	}
	if d.Partial {
		blanks["partial"] = " Nor does it ask GetNetDormancy again: that can put an actor to sleep, but not wake it."
	}
	if d.Rank > 0 {
		blanks["place"] = fmt.Sprintf(" With priority %s it stood at %d of %d.", text.Priority(d.Priority), d.Rank, d.Of)
	}
	for blank, words := range blanks {
		details = append(details, word(blank, words))
	}
	if d.Node != "" && Gates[d.Gate].Chapter == chRelevancy {
		details = append(details, func(f *Finding) { f.chapter = chGraph })
	}
	return all(details...)
}

// gathering is relevancy, with the node that gathered the actor if one did.
func (q *inquiry) gathering(d trace.Decision) string {
	switch {
	case d.Node == "":
		return q.relevancy(d.Relevancy)
	case d.Relevancy.Rule == trace.RuleUntested:
		return d.Node + " gathers it"
	}
	return d.Node + " gathers it, and " + q.relevancy(d.Relevancy)
}

// fateOfCopy says what being irrelevant has done to a copy that the client once had, if anything.
func (q *inquiry) fateOfCopy() string {
	switch q.lastClose() {
	case "Dormancy":
		return fmt.Sprintf(" %s keeps the copy that it had when the actor fell asleep, which will catch up when it is "+
			"relevant again.", q.client)
	case "Relevancy":
		return fmt.Sprintf(" A spawned actor's copy is destroyed after %s of that, and a new one is spawned when it is "+
			"relevant again.", text.Seconds(q.j.Settings().RelevantTimeout))
	}
	return ""
}

// relevancy returns the clause for a test of relevancy.
func (q *inquiry) relevancy(r trace.Relevancy) string {
	it, prefix := "it", ""
	if journal.Base(r.Via) != nil {
		it = q.name(r.Via)
		prefix = fmt.Sprintf("it takes the answer of %s, its owner or attach parent, and ", it)
	}
	blanks := map[string]string{"it": it, "client": q.client, "yes": fmt.Sprint(r.Relevant), "distance": distance(it, r)}
	return prefix + fill(rules[r.Rule], blanks)
}

func distance(it string, r trace.Relevancy) string {
	away, limit := text.Rounded(r.Distance), text.Rounded(r.CullDistance)
	return fmt.Sprintf("%s is %s units away, and the cull distance is %s", it, away, limit)
}

// hasOwnPriority reports whether the user has given the actor, or its declared class, a NetPriority.
func (q *inquiry) hasOwnPriority() bool {
	const priority = "NetPriority"
	native := q.Object.GetClass()
	for !native.IsNative() {
		native = native.Super
	}
	declared := journal.ClassDefault(q.Object.GetClass(), priority).Format != journal.ClassDefault(native, priority).Format
	return declared || q.j.Facts(q.Object).Wrote[priority].Happened()
}

// isDrained reports whether the fate of all that has been sent on the subject's channel is known.
func (q *inquiry) isDrained() bool {
	channel, peer := q.channel(), q.j.Peer(server, q.client)
	if channel.Latest == nil || channel.Opened.Seq > peer.Spoke.Seq {
		return channel.Opened.Seq <= peer.Spoke.Seq
	}
	last := channel.Latest.Last().Latest
	return (last.Acked.Happened() || last.Lost.Happened()) && !peer.AwaitsAcks(channel.Latest.ChIndex)
}

// isAtRest reports whether the client will be sent nothing more of the subject's actor until the game acts.
func (q *inquiry) isAtRest() bool {
	channel := q.channel()
	if !q.isDrained() || q.j.Activity(server).Any.Seq > channel.Turn.Seq {
		return false
	}
	return channel.Latest == nil || channel.Turn.Seq > channel.Latest.Last().Latest.Acked.Seq &&
		!channel.Latest.Last().Latest.Lost.Happened()
}

// isClear reports whether nothing stands in the way of the subject's next update, as far as the engine has said.
func (q *inquiry) isClear() (clear bool) {
	aside := q.aside()
	if aside.leftOut() || q.j.Activity(server).Any.Seq > q.channel().Turn.Seq {
		return false
	}
	aside.about(q.actor(), func() {
		d, _ := aside.standing()
		clear = d.Happened() && journal.Passed(d.Event.Gate) && !aside.isOvertaken(d) && aside.link().Refused == nil
	})
	return clear
}
