package why

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const chBlueprints = 24

// The findings about what a Blueprint's nodes did, and did not do.
var (
	SetNodeNotified = cause("", chBlueprints, "{function} ran on {client} in frame {wrote}, called by the Set "+
		"node that wrote {property}. For a variable that a Blueprint declares, the node calls the RepNotify itself, "+
		"on whichever machine runs it, even if the value is the same.")
	NoSetNode = cause("", chBlueprints, "No Set node has written {property} on the server, and there only a Set node "+
		"calls {function}. A default, or a value given at spawning, calls nothing.")
	DeclaredInCpp = cause("", chBlueprints, "A Set node wrote {property} in frame {wrote}, and did not call "+
		"{function}: it does that only for a variable that a Blueprint declares, and {class}, which declares this "+
		"one, is not a Blueprint.")
	EditedInPlace = cause("", chBlueprints, "In frame {wrote} {client} changed {property} in place, as Add or "+
		"Set Members does. That is not a Set node, and calls no RepNotify there. Set {property} to itself afterwards.")
	EditDidNotFlush = cause("", chBlueprints, "A Set node would have flushed {actor}, but in frame {wrote} {property} "+
		"was changed in place, as Add or Set Members does, and that does not.")
)

// lastNotified returns when a property of a copy last called its OnRep, or might have.
func lastNotified(facts *journal.Facts, property string) journal.Stamp {
	nodes := facts.Nodes[property]
	return later(facts.Notified[property].Stamp, later(nodes.Set.Stamp, nodes.InPlace.Stamp))
}

// notifiedByNode tells of a Set node's call of the RepNotify, if no arrival has called it since.
func (q *inquiry) notifiedByNode(function detail) bool {
	twin := q.twin()
	facts := q.j.Facts(twin)
	set, arrival := facts.Nodes[q.Path].Set, facts.Notified[q.Path]
	if set.Event.RepNotify == "" || set.Seq < arrival.Seq && !arrival.Event.Skipped {
		return false
	}
	q.find(SetNodeNotified, function, q.when(Wrote, twin, q.Path, set.Stamp))
	return set.Seq > arrival.Seq
}

// serversRepNotify explains the RepNotify of a Blueprint's variable, on the server.
func (q *inquiry) serversRepNotify(function detail) bool {
	if !q.Property.HasLocalRepNotify() {
		return false
	}
	if !q.notifiedByNode(function) {
		q.find(NoSetNode, function)
	}
	if nodes := q.j.Facts(q.Object).Nodes[q.Path]; nodes.InPlace.Seq > nodes.Set.Seq {
		q.find(EditedInPlace, q.when(Wrote, q.Object, q.Path, nodes.InPlace.Stamp))
	}
	return true
}

// inheritedVariable points out a Set node that wrote a variable of C++'s.
func (q *inquiry) inheritedVariable(function detail, of *object.UObject) {
	if set := q.j.Facts(of).Nodes[q.Path].Set; set.Happened() {
		q.find(DeclaredInCpp, function, word("class", q.Property.Owner.GetName()), q.when(Wrote, of, q.Path, set.Stamp))
	}
}

// unflushedEdit follows a finding that the actor sleeps, which a Blueprint's author has been told not to expect.
func (q *inquiry) unflushedEdit() {
	nodes := q.j.Facts(q.Object).Nodes[q.Property.Name]
	asleep := q.hasFound(Gates[trace.GateDormant], Gates[trace.GateDormantInitial])
	if asleep && q.Object == q.actor() && nodes.InPlace.Seq > nodes.Set.Seq {
		q.find(EditDidNotFlush, q.when(Wrote, q.Object, q.Property.Name, nodes.InPlace.Stamp))
	}
}
