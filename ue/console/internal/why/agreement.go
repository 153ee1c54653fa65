package why

import (
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
)

// The findings about two copies that hold the same value.
var (
	ArrivedIn  = cause("", chProperties, " It arrived in packet {brought}, in frame {arrived}.")
	ArrivedAt  = cause("", chProperties, " It arrived in frame {arrived}.")
	MappedLate = cause("", chProperties, " It was set in frame {arrived} without a packet, when the object that it "+
		"refers to came or went; until an object arrives, a reference to it is nil.")
	TargetGone = cause("", chProperties, " What arrived in frame {arrived} referred to {target}, which has been "+
		"destroyed, and so reads as nil.")
	MapValue = cause("", chProperties, " That is its value in the map, which {client} loads for itself, so it has "+
		"never had to be sent.")
	ClassDefault = cause("", chProperties, " That is its class's default, which every copy starts with, so it has "+
		"never had to be sent.")
	AsItBegan = cause("", chProperties, " {client}'s copy began with that value, and none has arrived since.")
	SetItself = cause("", chProperties, " {client} set its own copy to that, in frame {wrote}{doer}.")
	SetByCode = cause("", chProperties, " No value has arrived on {client}, so its own code has set its copy to the "+
		"same.")
	AfterBegin = remark("BeginPlay had already run on {client}, in frame {ran}, so it did not see this value.")
	LateTarget = remark(" Actors arrive in no promised order. Act on a reference in its OnRep.")
	LateValue  = remark(" It came after the bunch that made this copy. Act on it in an OnRep.")

	ArrayShifted = cause("", chStructs, "That update carried {leaves}. An array is compared position by position, so "+
		"removing or inserting an element changes all that follow it. A fast array goes by each item's identity "+
		"instead.")
	LastCompared = remark("The server last compared it in frame {compared}. A value that is overwritten, or changed " +
		"back, between two comparisons is never sent.")
)

// agreement tells how two copies came to hold the same value.
func (q *inquiry) agreement() {
	twin := q.twin()
	arrival, sent := q.lastArrival(twin), q.lastSent()
	q.source(arrival, sent)
	if began := q.beganPlay(twin); began.Happened() && arrival.Seq > began.Seq && q.isFirstNews(arrival) {
		q.find(AfterBegin, q.when(Ran, twin, "BeginPlay", began))
		switch {
		case q.isPlaced():
			q.find(PlacedDoesNotWait)
		case arrival.Event.Late:
			q.find(LateTarget)
		default:
			q.find(LateValue)
		}
	}
	if q.othersWrites() || q.filtered(sent) || q.arrayShifted(sent) || arrival.Event.Late {
		return
	}
	compared := q.j.Facts(q.Object).Compared
	if compared.Happened() && !journal.IsFastArray(q.Property) &&
		!slices.Contains(compared.Event.Skipped, q.Property.Name) {
		q.find(LastCompared, q.when(Compared, q.Object, "", compared.Stamp))
	}
}

// source says where the client's value came from.
func (q *inquiry) source(arrival journal.Arrival, sent journal.Sent) {
	twin := q.twin()
	write, arrived := q.j.Facts(twin).Wrote[q.Property.Name], q.when(Arrived, twin, arrival.Event.Path, arrival.Stamp)
	asItStarted := !slices.ContainsFunc(q.leaves(twin), q.differsFromStart())
	switch gone := targetOf(arrival.Event.New); {
	case write.Seq > arrival.Seq && (arrival.Happened() || !asItStarted):
		q.find(SetItself, q.when(Wrote, twin, q.Property.Name, write.Stamp), q.doer(write, ""))
	case isReference(q.Property) && gone != nil && !q.lives(gone) && q.has():
		q.find(TargetGone, arrived, word("target", q.name(gone)))
	case arrival.Event.Late:
		q.find(MappedLate, arrived)
	case arrival.Packet != nil:
		q.find(ArrivedIn, arrived, parcel{object: q.Object, path: arrival.Event.Path}.in(Brought, arrival.Packet))
	case arrival.Happened():
		q.find(ArrivedAt, arrived)
	case !asItStarted && q.isDeclared():
		q.unknown("how " + q.client + " came by it")
	case !asItStarted:
		q.find(SetByCode)
	case sent.Delivery != nil || q.hasEverChanged():
		q.find(AsItBegan)
	case q.isPlaced() && q.Object.IsFullNameStableForNetworking():
		q.find(MapValue)
	default:
		q.find(ClassDefault)
	}
}

func (q *inquiry) differsFromStart() func(journal.Leaf) bool {
	start := map[string]string{}
	for _, leaf := range q.j.StartingLeaves(q.Object, q.Property) {
		start[leaf.Path] = journal.Shape(leaf.Value)
	}
	return func(leaf journal.Leaf) bool { return start[leaf.Path] != journal.Shape(leaf.Value) }
}

func (q *inquiry) hasEverChanged() bool {
	for path := range q.j.Facts(q.Object).Changed {
		if q.concerns(path) {
			return true
		}
	}
	return false
}

// isFirstNews reports whether an arrival was part of getting the actor, and not a later change.
func (q *inquiry) isFirstNews(arrival journal.Arrival) bool {
	spawn := q.channel().Spawn
	if spawn == nil || arrival.From == nil || arrival.From.Frame != spawn.Frame {
		return false
	}
	if arrival.Event.Late {
		return len(arrival.Event.Old.Objects) < len(arrival.Event.New.Objects)
	}
	return !q.isSameNow(arrival.Event.Old, arrival.Event.New)
}

// arrayShifted points out an update that changed much of a plain array, along with its length.
func (q *inquiry) arrayShifted(last journal.Sent) bool {
	if q.Property.Kind != object.KindArray || last.Delivery == nil || last.Opens {
		return false
	}
	var paths []string
	for _, leaf := range journal.Leaves(q.Object, q.Property)[1:] {
		if q.sent(leaf.Path).Delivery == last.Delivery {
			paths = append(paths, leaf.Path)
		}
	}
	if len(paths) < 2 || q.lastArrival(q.twin()).From != last.Delivery {
		return false
	}
	q.find(ArrayShifted, word("leaves", text.Some(paths, 3)))
	return true
}
