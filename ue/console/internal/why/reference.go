package why

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const getObject = "FNetGUIDCache.GetObjectFromNetGUID"

// References holds the ways in which a reference is lost. Blanks: leaf, target, guid, where, receiver.
var References = map[trace.ReferenceState]*Cause{
	trace.RefUnsupported: cause("FNetGUIDCache.SupportsObject", chReferences,
		"{leaf} went as nil, because {target} could not be named over the network: it neither replicated nor had "+
			"a name that is the same on every machine. Waiting will not help.",
	).promising(Never).briefly("its target cannot be named over the network"),
	trace.RefUnmapped: cause(getObject, chReferences,
		"{leaf} arrived as NetGUID {guid}, and {receiver} had no object with that NetGUID, so it is unmapped, and "+
			"reads as nil.",
	).briefly("its target is not here"),
	trace.RefNotFound: cause(getObject, chReferences,
		"{leaf} arrived as the path {where}, and {receiver} has nothing there, so it reads as nil. A stable name "+
			"is only looked up, never created: {receiver} must load or make that object itself.",
	).briefly("nothing is at its path"),
	trace.RefWrongClass: cause(getObject, chReferences,
		"{leaf} arrived as {target}, which on {receiver} is not of the declared class, so it reads as nil for "+
			"good.",
	).briefly("its target is of the wrong class"),
}

// The findings that go with those.
var (
	MakeItReplicate = remark(" Make it replicate (a plain object through its actor's ReplicateSubobjects) before the " +
		"reference is sent, or place it in the map.")
	TargetLeft = cause(getObject, chReferences, "{leaf} reads as nil while {client} has no copy of {target}.")
	WillMap    = remark(" {client} remembers the NetGUID: if {target} arrives, UpdateUnmappedObjects fills the " +
		"reference in and runs its OnRep, with no resend.")
	TargetOutlived = cause("", chReferences, "{leaf} reads as nil on the server because {target} has been destroyed "+
		"there, and {client} still has its copy.")
	OwnReferences = cause("", chReferences, "{client} has authority over its torn-off copy, so it no longer fills in "+
		"references.")
)

// lostReference explains the first reference in a leaf that the two machines resolve differently.
func (q *inquiry) lostReference(p pair, arrival journal.Arrival) bool {
	for _, part := range q.differingParts(p) {
		if !isReference(part.Property) || part.LeftOut || part.isMissing() {
			continue
		}
		ours, theirs := targetOf(part.Value), targetOf(part.theirs.Value)
		switch {
		case ours != nil && theirs == nil:
			return q.missingTarget(part.Path, ours, q.sent(p.Path), arrival)
		case ours == nil && !q.lives(q.j.Original(theirs)):
			target := q.j.Original(theirs)
			q.find(TargetOutlived, word("leaf", part.Path), word("target", q.name(target)))
			q.about(target, q.death)
			return true
		}
	}
	return false
}

func targetOf(reference trace.Text) *object.UObject {
	if len(reference.Objects) == 0 {
		return nil
	}
	return journal.Base(reference.Objects[0])
}

// missingTarget explains a reference that is nil on the client alone.
func (q *inquiry) missingTarget(path string, target *object.UObject, sent journal.Sent, arrival journal.Arrival) bool {
	facts, there := q.j.Facts(target), q.j.On(target, q.client)
	i := slices.IndexFunc(arrival.Lost, func(lost trace.ReferenceLost) bool { return lost.GUID == facts.GUID })
	wasThere := slices.Contains(arrival.Event.New.Objects, trace.Object(there)) || sent.Delivery == nil
	unsupported := facts.UnsupportedTo(q.client)
	switch {
	case i >= 0 && (arrival.Lost[i].State == trace.RefWrongClass || !q.has()):
		q.reference(arrival.Lost[i], path, q.client)
		return true
	case i >= 0 && q.lives(there) && q.j.Facts(q.twin()).Callbacks[hook.TornOff.Name].Happened():
		q.reference(arrival.Lost[i], path, q.client)
		q.find(OwnReferences)
		return true
	case i >= 0 && there == nil:
		q.reference(arrival.Lost[i], path, q.client)
	case (i >= 0 || wasThere) && !q.lives(there):
		q.find(TargetLeft, word("leaf", path), word("target", q.name(target)))
	case i < 0 && unsupported.Happened() && sent.Delivery != nil:
		q.reference(unsupported.Event, path, q.client, unless(!q.isAtRest()))
		return true
	default:
		return false
	}
	if i < 0 || arrival.Lost[i].State == trace.RefUnmapped || q.j.SublevelOf(target) != "" {
		q.find(WillMap, word("target", q.name(target)))
	}
	q.about(target, func() {
		q.presence()
		q.whyPresent()
	})
	return true
}

func (q *inquiry) reference(e trace.ReferenceLost, leaf, receiver string, more ...detail) {
	q.find(References[e.State], word("leaf", leaf), word("target", q.name(e.Target)), word("guid", fmt.Sprint(e.GUID)),
		word("where", e.Path), word("receiver", the(receiver)), all(more...))
	switch target := journal.Base(e.Target); {
	case e.State != trace.RefUnsupported:
	case is(target, hook.GameModeBase):
		q.find(GameModeIsServers, unless(true))
	default:
		q.find(MakeItReplicate)
	}
}
