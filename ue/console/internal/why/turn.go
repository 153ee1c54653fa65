package why

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

// In this file the subject is an actor, or has one, and the question is when it is next sent.

func (q *inquiry) frame() int {
	frame, _ := q.j.Now()
	return frame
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
	switch {
	case q.blocked() || q.opening():
	case q.isIris() && q.isFound:
		q.awaitingBatch()
	default:
		q.awaitingTurn()
	}
}

// onceFound carries on with something that the server has no need to look for.
func (q *inquiry) onceFound(step func()) {
	defer func(was bool) { q.isFound = was }(q.isFound)
	q.isFound = true
	step()
}

// wait returns the seconds until the turn that the classic loop has scheduled, if that still holds.
func (q *inquiry) wait() float64 {
	facts := q.j.Facts(q.Object)
	if q.isIris() && later(facts.Woken, facts.Dormancy.Stamp).Seq > facts.Scheduled.Seq {
		return 0
	}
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

// ClockSlack is how early, in seconds, the engine takes a time to have come.
const ClockSlack = 1e-6

// awaitingTurn says when an actor that nothing blocks is next looked at.
func (q *inquiry) awaitingTurn() {
	frame := 1 / float64(q.j.Settings().NetServerMaxTickRate)
	facts := q.j.Facts(q.Object)
	d, since := q.standing()
	switch wait, scheduled := q.wait(), facts.Scheduled.Event; {
	case wait > frame+ClockSlack:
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
	if channel.Opened.Seq <= q.j.Peer(server, q.client).Spoke.Seq || channel.Refused != nil || q.isIris() {
		return false
	}
	q.find(WrittenByCall)
	return true
}

// isDrained reports whether the fate of all that has been sent on the subject's channel is known.
func (q *inquiry) isDrained() bool {
	channel, peer := q.channel(), q.j.Peer(server, q.client)
	if q.isIris() && q.isUnsettled() {
		return false
	}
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
		clear = clear && (!q.isIris() || aside.isBeingSent())
	})
	return clear
}
