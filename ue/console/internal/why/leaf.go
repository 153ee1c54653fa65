package why

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const (
	compareProperties = "FRepLayout.CompareProperties"
	receivedNak       = "FRepLayout.ReceivedNak"
)

// The findings about a value that is on its way, or ought to be.
var (
	LeftOut = cause("FRepLayout.InitFromProperty_r", chStructs, "{leaf} is marked NotReplicated, so its struct "+
		"travels without it.").promising(Never)
	NotCompared = remark(" The server has not seen the change: a write sends nothing by itself, and is found only " +
		"when the actor is compared.")
	NotMarkedDirty = cause(compareProperties, chPushModel,
		"{property} is push-based and has not been marked dirty, so the server does not compare it, and will never "+
			"see the change. Call MarkPropertyDirty({name}.{property}), Unreal's MARK_PROPERTY_DIRTY, with every "+
			"write.").promising(Never)
	WrittenIn   = remark(" The last write was in frame {wrote}{doer}.")
	ChangeFound = remark(" The server found the change in frame {changed} (changelist {changelist}).")

	ArrayMarked   = remark(" The array has been marked, and the server has not looked at it for {client} since.")
	ItemNotMarked = cause("FObjectReplicator.ReplicateProperties", chStructs, "{property} is a fast array. The server "+
		"never compares its items: it sends those that were marked, and no mark covers this change. Call {mark}.").
		promising(Never)

	NakWillMark = cause("", chChangelists, receivedNak+" then marks {leaf}, and its current value is sent.").
			promising(Comes)
	NakMayMark = cause("", chChangelists, receivedNak+" then marks {leaf}, to go with the next update that may carry "+
		"it.")
	NakMarked = remark(" " + receivedNak + " has marked {leaf}, and its current value goes with the next update.").
			promising(Comes)
	NakMarkedOnly = remark(" " + receivedNak + " has marked {leaf}, to go with the next update that may carry it.")
	NakTooLate    = remark(" {actor}'s channel has closed since, and with it went the record of what to send again.")
	NakIgnored    = cause(receivedNak, chChangelists, "But book.MarkNaks is off, so the loss marks nothing. {leaf} "+
		"will not be sent until it changes again.")
)

// leaf follows one differing leaf from the server's memory to the client's, and stops where it is stuck.
func (q *inquiry) leaf(p pair) {
	parts := q.differingParts(p)
	switch sent := q.sent(p.Path); {
	case p.LeftOut || len(parts) > 0 && !slices.ContainsFunc(parts, func(part pair) bool { return !part.LeftOut }):
		q.find(LeftOut, word("leaf", append(parts, p)[0].Path), unless(p.isMissing() || !q.isAtRest() && !p.LeftOut))
	case q.wasLostAtFlush(p):
		q.find(LostAtFlush, word("leaf", p.Path))
	case journal.IsFastArray(q.Property) && q.isPending(p):
		q.unsentItem(p)
	case q.isPending(p):
		q.unsent(p)
	case sent.Delivery != nil && sent.Missing() != nil:
		q.undelivered(sent)
	default:
		q.settledLeaf(p)
	}
}

// isPending reports whether the server holds a value that it has not sent to the client.
func (q *inquiry) isPending(p pair) bool {
	sent := q.sent(p.Path)
	if journal.IsFastArray(q.Property) {
		if sent.Delivery == nil { // then an item that only the client has is its own
			return p.Value.Format != journal.Removed || q.starting(p.Path).Format != ""
		}
		return !q.stillReads(sent.Value, p.Value)
	}
	if !q.stillReads(q.shadow(p.Path), p.Value) {
		return true
	}
	changed := q.j.Facts(q.Object).Changed[p.Path]
	return changed.Happened() && (sent.Delivery == nil || sent.Seq < changed.Seq || !q.stillReads(sent.Value, p.Value))
}

// shadow returns a leaf as the server last saw it.
func (q *inquiry) shadow(path string) trace.Text {
	changed, lost := q.j.Facts(q.Object).Changed[path], q.j.Facts(q.Object).Lost[path]
	if lost.Seq > changed.Seq {
		return lost.Event.Value
	}
	if changed.Happened() {
		return changed.Event.New
	}
	return q.starting(path)
}

// starting returns a leaf as every copy began with it. It is empty for an element that none had.
func (q *inquiry) starting(path string) trace.Text {
	for _, leaf := range q.j.StartingLeaves(q.Object, q.Property) {
		if leaf.Path == path {
			return leaf.Value
		}
	}
	return trace.Text{}
}

// sent returns the last sending of a leaf that was meant for the client's latest copy.
func (q *inquiry) sent(path string) journal.Sent {
	if sent := q.link().Sent[path]; sent.Delivery != nil && sent.Seq > q.channel().Born.Seq {
		return sent
	}
	return journal.Sent{}
}

// lastSent returns the latest sending of any part of the subject.
func (q *inquiry) lastSent() (last journal.Sent) {
	for path := range q.link().Sent {
		sent := q.sent(path)
		if sent.Delivery == nil || !q.concerns(path) {
			continue
		}
		if last.Delivery == nil || sent.Nth > last.Nth || sent.Nth == last.Nth && path < last.Path {
			last = sent
		}
	}
	return last
}

// lastArrival returns the latest arrival of any part of the subject in a client's copy.
func (q *inquiry) lastArrival(twin *object.UObject) (last journal.Arrival) {
	for path, arrival := range q.j.Facts(twin).Received {
		if q.concerns(path) && arrival.Seq > last.Seq {
			last = arrival
		}
	}
	return last
}

func (q *inquiry) concerns(path string) bool {
	return journal.Within(path, q.Path) || journal.Within(q.Path, path)
}

// unsent explains a value of a compared property that has not left the server.
func (q *inquiry) unsent(p pair) {
	if !q.stillReads(q.shadow(p.Path), p.Value) {
		q.notCompared()
		return
	}
	changed, sent := q.j.Facts(q.Object).Changed[p.Path], q.sent(p.Path)
	q.find(ChangeFound, q.when(Changed, q.Object, p.Path, changed.Stamp),
		word("changelist", fmt.Sprint(changed.Event.Changelist)))
	turn := q.lastTurn()
	switch {
	case q.filtered(sent) || q.inSendBuffer():
	case turn.Seq > changed.Seq && q.channel().Refused == nil && q.isClear() && !q.isMarkedAgain(p.Path, turn) &&
		!q.isHeldUp():
		q.unknown("why its update in that frame or since left the change out")
	default:
		q.onceFound(q.objectsNextUpdate)
	}
}

// lastTurn returns when the subject, an actor or a subobject, was last written for the client.
func (q *inquiry) lastTurn() journal.Stamp {
	if q.Object == q.actor() {
		return q.link().Turn
	}
	return q.link().Written
}

// isMarkedAgain reports whether a leaf has been marked to be sent again. An array's length goes with any element.
func (q *inquiry) isMarkedAgain(path string, since journal.Stamp) bool {
	for other, marked := range q.link().Marked {
		if marked.Seq > since.Seq && (other == q.Property.Name || journal.Within(other, path)) {
			return true
		}
	}
	return false
}

// objectsNextUpdate is nextUpdate for an actor or a subobject.
func (q *inquiry) objectsNextUpdate() {
	if !q.leftOut() {
		q.about(q.actor(), q.nextUpdate)
	}
}

func (q *inquiry) notCompared() {
	facts := q.j.Facts(q.Object)
	compared, write := facts.Compared, facts.Wrote[q.Property.Name]
	skipped := slices.Contains(compared.Event.Skipped, q.Property.Name)
	switch {
	case skipped && !journal.IsMarked(q.Object, q.Property):
		q.find(NotMarkedDirty, unless(!q.isAtRest()))
		q.writtenIn(write)
	case !skipped && compared.Frame == q.frame() && q.j.Activity(server).Any.Seq < compared.Seq && q.isDeclared():
		q.unknown("why the comparison found no change")
	default:
		q.find(NotCompared)
		if !q.filtered(q.lastSent()) {
			q.objectsNextUpdate()
		}
	}
}

// isDeclared reports whether the property was declared at the prompt, so that every write to it is on record.
func (q *inquiry) isDeclared() bool { return q.Property.Owner != nil && !q.Property.Owner.IsNative() }

// writtenIn names the function that made a write of the server's, if one did.
func (q *inquiry) writtenIn(write journal.Write) {
	if write.In != nil {
		q.find(WrittenIn, q.when(Wrote, q.Object, q.Property.Name, write.Stamp), q.doer(write, ""))
	}
}

// unsentItem explains an item of a fast array that the server holds otherwise than it last sent it.
func (q *inquiry) unsentItem(p pair) {
	sent := q.sent(p.Path)
	switch {
	case q.filtered(q.lastSent()) || q.inSendBuffer():
	case q.j.MarkedSince(q.Object, q.Property, q.lastTurn()):
		q.find(ArrayMarked)
		q.objectsNextUpdate()
	case q.leftOut():
	case q.isHeldUp() || q.isIris() && !q.asActor((*inquiry).isBeingSent):
		q.onceFound(q.objectsNextUpdate) // a poll may have found a mark, and no batch has followed
	case q.channel().Refused != nil:
		q.refused(q.channel().Refused)
	case sent.Delivery != nil && sent.Missing() != nil && !sent.Reliable && !isUnderway(sent.Missing()):
		q.undelivered(sent) // what is sent again is the item as it is by then
	default:
		mark := fmt.Sprintf("MarkItemDirty(%s.%s[i]) after adding or editing an item", q.name(q.Object),
			q.Property.Name)
		if p.Value.Format == journal.Removed {
			mark = fmt.Sprintf("MarkArrayDirty(%s.%s) after removing an item", q.name(q.Object), q.Property.Name)
		}
		// Another client's update may yet give a new item its id, which counts as a mark.
		q.find(ItemNotMarked, word("mark", mark), unless(!q.isAtRest() || sent.Delivery == nil))
		q.writtenIn(q.j.Facts(q.Object).Wrote[q.Property.Name])
	}
}

// undelivered explains a value that was sent, and has not been applied.
func (q *inquiry) undelivered(sent journal.Sent) {
	defer func(was bool) { q.isFound = was }(q.isFound)
	q.isFound = true
	holdup := q.delivery("It", q.parcelOf(sent), sent.Delivery)
	if sent.Reliable || holdup != lostUnknown && holdup != lostKnown {
		return
	}
	leaf := word("leaf", sent.Path)
	if journal.IsFastArray(q.Property) {
		leaf = word("leaf", q.Property.Name)
	}
	l, _ := lifetime(q.Object.GetClass(), q.Property)
	marked, sure := q.isMarkedAgain(sent.Path, sent.Stamp), q.isClear() && l.Condition == object.COND_None
	switch {
	case q.channel().Closed.Seq > sent.Seq && (!marked || q.isIris()):
		q.find(NakTooLate)
		q.about(q.actor(), q.gate)
	case !marked && !q.j.Settings().MarkNaks:
		q.find(NakIgnored, leaf)
	case !marked && holdup == lostKnown:
		q.unknown("why the loss marked nothing")
	case !marked && sure:
		q.find(NakWillMark, leaf)
	case !marked:
		q.find(NakMayMark, leaf)
		q.obstacle(sent)
	case sure:
		q.find(NakMarked, leaf)
		q.objectsNextUpdate()
	default:
		q.find(NakMarkedOnly, leaf)
		if !q.filtered(sent) {
			q.objectsNextUpdate()
		}
	}
}

// obstacle explains whatever is known to keep the subject from the client's next update.
func (q *inquiry) obstacle(sent journal.Sent) {
	if !q.filtered(sent) && !q.leftOut() {
		q.about(q.actor(), func() { q.blocked() })
	}
}
