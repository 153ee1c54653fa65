package why

import (
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// received explains what the other machine did with a call.
func (w journey) received() {
	e, there := w.Received.Event, journal.Base(w.Received.Event.Object)
	if e.Outcome == trace.CallDelayed && !w.lives(there) {
		w.find(DidNotRun, w.parties())
		w.find(NoReceiver, w.parties(), w.parcel().in(Brought, w.Delivery.Brought()))
		return
	}
	w.find(Outcomes[e.Outcome], w.parties(), w.when(Reached, there, w.Path, w.Received.Stamp),
		word("owners", w.owners(w.Owners)))
	if e.Outcome == trace.CallRan {
		w.lateness()
		w.arguments()
		if !w.isIris() { // whose calls follow the properties
			w.overtakenProperties()
		}
	}
}

// lateness says what held up a call that has arrived.
func (w journey) lateness() {
	piece, packet := w.Delivery.Last(), w.Delivery.Brought()
	switch brought := w.parcel().in(Brought, packet); {
	case w.isIris() && w.Held.Happened():
		w.find(CameAndWaited, ofPacket(Landed, packet, packet.Arrived))
	case w.isIris() && (len(w.Delivery.Pieces) > 1 || packet == piece.First):
		w.find(CameIn, w.parcel().in(Brought, packet))
		return
	case packet != piece.First:
		w.find(CameResent, w.parcel().in(Missed, piece.First), brought)
	case piece.Waited.Happened():
		w.find(CameAndWaited, ofPacket(Landed, packet, packet.Arrived))
	default:
		w.find(CameIn, brought)
		return
	}
	w.find(OrderIsLocal)
}

// arguments explains those that did not survive the journey.
func (w journey) arguments() {
	given, got := w.Sent.Event.Args, w.Received.Event.Args
	if w.isSameNow(given, got) {
		return
	}
	w.find(ArgumentsDiffer, sides(w.value(given), w.value(got)))
	isLossy := func(p *object.UProperty) bool { return hasOwnFormat(p) || p.NotReplicated }
	unsupported := w.unsupportedArgument()
	switch {
	case len(w.Lost) > 0:
		w.reference(w.Lost[0], "The argument `"+w.Lost[0].Name+"`", w.callee())
		if w.Lost[0].State == trace.RefUnmapped {
			w.find(RunsOnlyOnce)
		}
		if w.Lost[0].State == trace.RefUnmapped && w.callee() != server && !w.j.Settings().DelayUnmappedRPCs {
			w.find(DelayIt)
		}
	case unsupported.Happened() && len(given.Objects) > len(got.Objects):
		w.reference(unsupported.Event, "The argument `"+unsupported.Event.Name+"`", w.callee(), unless(true))
	case w.corruptedOnTheWay():
	case journal.Shape(given) != journal.Shape(got) && slices.ContainsFunc(w.Function.PropertyLink,
		func(p *object.UProperty) bool { return journal.Contains(p, isLossy) }):
		w.find(ArgumentRounded)
	default:
		w.unknown("the difference")
	}
}

func (w journey) corruptedOnTheWay() bool { return w.corruptedIn(w.Delivery, w.parcel()) }

// unsupportedArgument finds an object among the arguments that has been sent as nil since the call.
func (w journey) unsupportedArgument() (lost journal.Fact[trace.ReferenceLost]) {
	for _, target := range w.Sent.Event.Args.Objects {
		if lost = w.j.Facts(journal.Base(target)).UnsupportedTo(w.callee()); lost.Seq > w.call.Made.Seq {
			return lost
		}
	}
	return journal.Fact[trace.ReferenceLost]{}
}

// overtakenProperties points out changes of the call's own frame that had not arrived when it ran.
func (w journey) overtakenProperties() {
	facts, arrivals := w.j.Facts(w.copy), w.j.Facts(journal.Base(w.Received.Event.Object)).Received
	var late []string
	for _, path := range slices.Sorted(maps.Keys(facts.Changed)) {
		changed, sent := facts.Changed[path], facts.To(w.To).Sent[path]
		sameFrame := changed.Seq > w.call.Made.Seq && changed.Frame <= w.Delivery.Frame
		if !sameFrame || sent.Delivery == nil || sent.Nth <= w.Delivery.Nth || path == "ReplicatedMovement" {
			continue
		}
		// A second sending hides when the first arrived.
		arrival := arrivals[path]
		if sent.Frame == changed.Frame && (arrival.From != sent.Delivery || arrival.Read.Seq > w.Received.Seq) {
			late = append(late, path)
		}
	}
	if len(late) > 0 {
		w.find(SawOldValue, w.parties(), word("leaves", text.Some(late, 3)))
	}
}
