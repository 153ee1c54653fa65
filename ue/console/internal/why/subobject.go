package why

import (
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/trace"
)

const replicateSubobjects = "AActor.ReplicateSubobjects"

// Listings holds the reasons for which an update leaves out a subobject that it came to. Blanks: decided.
var Listings = map[trace.Listing]*Cause{
	trace.ListingUnreplicated: cause(replicateSubobjects, chActorChannel, "{name} does not replicate. A component "+
		"needs bReplicates of its own, as well as its actor's: give its class that, or call "+
		"{name}.SetIsReplicated(true).").promising(Never),
	trace.ListingUnsupported: cause("FNetGUIDCache.SupportsObject", chReferences, "{actor} lists {name}, but it "+
		"cannot have a NetGUID, so it is left out. A plain object replicates only if its IsSupportedForNetworking "+
		"returns true.").promising(Never),
	trace.ListingOutsider: cause("UActorChannel.ReplicateSubobject", chActorChannel, "{name} was made inside {actor}, "+
		"and another actor lists it, which can write only what is inside itself. Make it with that actor as its "+
		"outer.").promising(Never),
}

// The findings about a subobject that its actor does not come to.
var (
	NeverListed = cause(replicateSubobjects, chInventories, "{actor} had its turn in frame {decided}, and has not "+
		"listed {name}. An object replicates only while its actor's ReplicateSubobjects writes it, and a reference to "+
		"it is not enough.").promising(Never)
	NoLongerListed = cause(replicateSubobjects, chInventories, "{actor} no longer lists {name}: its turn in frame "+
		"{decided} left it out. An object replicates only while its actor's ReplicateSubobjects writes it. A client "+
		"keeps the copy that it has, as it was, until the server destroys the object.").promising(Never)
	HowToList = remark(" At the prompt, keep it in a variable that is marked Subobjects.")
)

// subobject explains how the subject, a live subobject, stands with the client.
func (q *inquiry) subobject() {
	spawn := q.link().Spawn
	introduced := spawn != nil && spawn.Seq > q.channel().Born.Seq
	if deletion := q.link().Close; introduced && deletion != nil && deletion.Seq >= spawn.Seq {
		introduced = false
	}
	switch {
	case q.endingOnPeers():
	case introduced && q.opening():
	case q.leftOut():
	case introduced && !q.has() && q.Object.IsNameStableForNetworking() && q.lives(q.j.On(q.actor(), q.client)):
		q.find(NotMadeThere)
	default:
		q.find(TravelsWithActor)
		switch {
		case introduced || q.has():
			q.about(q.actor(), q.gate)
		case q.link().Written.Happened() && q.isHeldUp(): // a poll has listed it, and no batch has followed
			q.onceFound(func() { q.about(q.actor(), q.nextUpdate) })
		default:
			q.about(q.actor(), q.nextUpdate)
		}
	}
}

// leftOut explains a subobject that its actor's last turn did not write.
func (q *inquiry) leftOut() bool {
	link, turn := q.link(), q.channel().Turn
	if q.Object == q.actor() || turn.Seq < q.birth().Seq || link.Written.Frame >= turn.Frame {
		return false
	}
	// Whatever game code decides the listing may have changed since.
	changed := q.j.Activity(server).Any.Seq > turn.Seq
	details := all(q.onLink(Decided, q.actor(), turn), unless(changed || !q.isDrained()))
	switch {
	case link.Listed.Frame >= turn.Frame:
		q.find(Listings[link.Listed.Event.Listing], details)
	case q.leftOffList(turn, details):
	case link.Written.Happened():
		q.find(NoLongerListed, details)
	default:
		q.find(NeverListed, details)
		if !q.actor().GetClass().IsNative() && !is(q.Object, hook.ActorComponent) {
			q.find(HowToList)
		}
	}
	if q.mayBeRelisted() {
		q.find(BeforeChange)
	}
	return true
}

// mayBeRelisted reports whether game code has touched the subject, or what it is inside, since the last turn.
func (q *inquiry) mayBeRelisted() bool {
	turn := q.channel().Turn
	for o := q.Object.GetOuter(); o != nil; o = o.GetOuter() {
		for _, write := range q.j.Facts(o).Wrote {
			if write.Seq > turn.Seq {
				return true
			}
		}
	}
	return q.j.Activity(server).Steering.Seq > turn.Seq
}
