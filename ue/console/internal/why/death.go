package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

const notifyDestroyed = "UNetDriver.NotifyActorDestroyed"

// The findings about an object that the server has destroyed.
var (
	ServerDestroyed = cause(notifyDestroyed, chLastWords, "The server destroyed {name} in frame {destroyed}{doer}.")
	DeathTold       = remark(" Packet {brought} told {client} so.")
	DeathWritten    = remark(" The news leaves at the end of the frame.").promising(Comes)
	DeathQueued     = remark(" {client} has no channel for it, so a notice is queued, and has not left yet.")
	DeathAwaitsTurn = remark(" The news goes with {actor}'s next update.")
	NeverSent       = remark(" It had never been sent to {client}, so there is nothing to tell.")
	DeathUntold     = remark(" {client} is not told, and its copy is its own: {reason}.").promising(Never)
)

// destroyed says when the server destroyed the subject, and why.
func (q *inquiry) destroyed() {
	if q.wentWithLevel() {
		return
	}
	end := q.j.End(q.Object)
	if end.Rule.Occasion == trace.OfTravel {
		q.leftBehind()
		return
	}
	q.find(ServerDestroyed, q.ended(q.Object), q.doer(end, "Destroy"))
	q.occasion(end)
	if root := origin(end); root != nil {
		q.timerBehind(root)
	}
	if end.Rule.Occasion == trace.OfLifeSpan {
		q.lifeSpan()
	}
}

// death is destroyed, and how far the news has come.
func (q *inquiry) death() {
	q.destroyed()
	q.newsOfDeath()
}

func (q *inquiry) newsOfDeath() {
	if q.goesWithMap() {
		return
	}
	kind := NoGoal
	if q.has() {
		kind = NoCopy
	}
	q.towards(kind, "", func() {
		switch outer := q.Object.GetOuter(); {
		case q.Object == q.actor():
			q.actorsDeath()
		case q.told():
		case q.endingOnPeers():
		case !q.lives(q.actor()) && q.has():
			q.about(q.actor(), q.actorsDeath)
		case q.link().Spawn == nil && !q.has():
			q.find(NeverSent)
		case !q.has() && q.link().Spawn.Missing() == nil || !q.lives(q.actor()):
		case q.isTornOffOnPeer():
			q.find(DeathUntold, word("reason", "it had been torn off on remote peers"), unless(!q.lives(outer)))
		case q.link().Spawn == nil || q.link().Spawn.Seq < q.channel().Born.Seq:
			q.find(DeathUntold, word("reason", "it was never replicated there"), unless(!q.lives(outer)))
		default:
			q.newsAwaitsTurn()
		}
	})
}

func (q *inquiry) newsAwaitsTurn() {
	q.find(DeathAwaitsTurn)
	q.onceFound(func() { q.about(q.actor(), q.nextUpdate) })
}

// told follows the bunch that tells of the subject's death, if that has been sent.
func (q *inquiry) told() bool {
	closing := q.link().Close
	if closing == nil || closing.Seq < q.j.End(q.Object).Seq {
		return false
	}
	if news := (parcel{object: q.Object}); q.delivery("The news", news, closing) == noHoldup {
		q.find(DeathTold, news.in(Brought, closing.Brought()))
	}
	return true
}

func (q *inquiry) actorsDeath() {
	facts, link, end := q.j.Facts(q.Object), q.link(), q.j.End(q.Object)
	reason := q.lastClose()
	switch gate := link.Decision.Event.Gate; {
	case reason == "TearOff" && q.has(), q.j.Facts(q.twin()).Callbacks[hook.TornOff.Name].Happened() && q.has():
		q.find(DeathUntold, word("reason", q.tornOrTemporary()))
	case q.told():
	case q.isIris() && q.endUnderway():
	case link.Closed.Seq > end.Seq:
		q.find(DeathWritten)
	case gate == trace.GateDiedFarAway:
		q.find(Gates[gate], q.decision(link.Decision, link.Since))
	case link.Notice.Happened():
		q.find(DeathQueued)
	case link.Spawn == nil && q.twin() == nil:
		q.find(NeverSent)
	case q.isHere(q.client) && !q.has():
	case reason == "Relevancy":
		q.closing()
	case reason == "Destroyed":
		q.find(DeathUntold, word("reason", "the actor is bNetTemporary"))
	case facts.Stopped.Seq > facts.Started.Seq:
		q.find(DeathUntold, word("reason", "the actor did not replicate"))
	case gate == trace.GateTornOff:
		q.find(DeathUntold, word("reason", "the actor had been torn off"))
	default:
		q.unknown("why " + q.client + " was not told")
	}
}

// lastClose returns the reason for which the subject's channel was closed while it lived, if it is closed.
func (q *inquiry) lastClose() string {
	closed, end := q.channel().Closed, q.j.End(q.actor())
	if closed.Seq < q.channel().Opened.Seq || end.Happened() && closed.Seq > end.Seq {
		return ""
	}
	return closed.Event.Reason
}

// The findings about a copy that goes because its actor is not relevant.
var (
	ClosingCopy  = remark("Its channel was closed for that in frame {shut}, which destroys {client}'s copy.")
	ClosingEarly = remark("It had already ceased to be relevant, and its channel was closed in frame {shut}.")
)

// closing follows the close, for lack of relevancy, of a channel whose copy the client still has.
func (q *inquiry) closing() {
	link := q.link()
	cause := ClosingCopy
	if !q.lives(q.Object) {
		cause = ClosingEarly
	}
	q.find(cause, q.onLink(Shut, q.Object, link.Closed.Stamp))
	if link.Close != nil && link.Close.Seq > link.Closed.Seq {
		q.towards(NoCopy, "", func() { q.delivery("The news", parcel{object: q.Object}, link.Close) })
	}
}

// DiedFirst is for a value that went down with its actor.
var DiedFirst = cause(notifyDestroyed, chLastWords, " That value had not reached {client}. Destroying an object "+
	"ends its replication at once, with no last comparison and no resend. Send last words in a reliable RPC, or use "+
	"TearOff.")

// destroyedFirst explains a leaf that differs, of an object that the server has destroyed.
func (q *inquiry) destroyedFirst(p pair) {
	sent := q.sent(p.Path)
	isSent := sent.Delivery != nil && journal.Shape(sent.Value) == journal.Shape(p.Value)
	switch {
	case !q.isPending(p) && (!isSent || sent.Missing() == nil):
		q.settledLeaf(p) // it would differ anyway
		q.destroyed()
	case isSent && sent.Missing() != nil && q.has() && (sent.Reliable || isUnderway(sent.Missing())):
		q.delivery("It", q.parcelOf(sent), sent.Delivery)
		q.destroyed()
	default:
		if isSent && sent.Missing() != nil {
			q.find(SentInVain, q.parcelOf(sent).in(Carried, sent.Missing().Latest))
		}
		q.destroyed()
		q.find(DiedFirst)
	}
}

// SentInVain is for the last sending of such a value.
var SentInVain = remark(" It was sent in packet {carried}, which did not get it there.")
