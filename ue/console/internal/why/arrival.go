package why

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const forceRefresh = "FObjectReplicator.ForceRefreshUnreliableProperties"

// The findings about a value that differs although the server has sent all that it had to.
var (
	Overwritten = cause(forceRefresh, chChangelists, " It arrived in packet {brought}. Then an older, reliable "+
		"update, which had been held up, was applied as it was, in frame {arrived}, and {effect}.")
	WillRefresh = remark("When that update is acked, the server sends {leaf} once more.").promising(Comes)
	MayRefresh  = remark("When that update is acked, the server marks {leaf}, to go with the next update that may " +
		"carry it.")
	NoRefresh = remark("book.RefreshAfterAck is off, so {leaf} will not be sent until it changes again.")

	WroteAfterArrival = remark(" {client} received {value} in frame {arrived}, and has changed its own copy since.")
	WroteUnprompted   = remark(" The server has never had to send it, and {client} has changed its own copy.")
	ClientsWrite      = remark(" It last did so in frame {wrote}{doer}.")
	WriteSticks       = cause(compareProperties, chProperties, "The server sends only what differs from its own "+
		"shadow, and never sees a client's copy, so a client's write stays until the server next changes that same "+
		"value. Ask for a change with a Server RPC.").promising(Never)
	RemovedComeBack = remark(" In an array only the changed elements are sent, so those that the client removed come " +
		"back as zeroes.")

	Corrupted = cause("", chConnecting, " It came in packet {brought}, in which bit {bit} was flipped on the way. "+
		"Without encryption, nothing above UDP checks a packet.")
	AsItArrived = remark(" That is what arrived in packet {brought} (frame {landed}).")
	Quantized   = cause("", chBits, "{leaf} is quantized: its type, {type}, rounds it, clamps it or leaves parts out "+
		"to save bits, and the server keeps its own exact value. `packet {brought}` shows what was "+
		"written.").promising(Never)
)

// settledLeaf explains a leaf whose present value has been sent and read, or has never had to be.
func (q *inquiry) settledLeaf(p pair) {
	sent, arrival := q.sent(p.Path), q.j.Facts(q.twin()).Received[p.Path]
	switch {
	case q.clientsOwnWrite(p, arrival):
	case q.overwritten(sent, arrival):
	case q.corrupted(sent):
	case q.ownFormat(p, sent, arrival):
	case q.lostReference(p, arrival):
	case q.quantized(p, sent, arrival):
	default:
		q.unknown("the difference in " + p.Path)
	}
}

// clientsOwnWrite explains a value that the engine did not put there.
func (q *inquiry) clientsOwnWrite(p pair, arrival journal.Arrival) bool {
	twin, holds := q.twin(), p.theirs.Value
	write, given := q.j.Facts(twin).Wrote[q.Property.Name], arrival.Event.New
	if !arrival.Happened() {
		given = q.starting(p.Path)
	}
	if p.isMissing() {
		holds.Format = journal.Removed
	}
	switch {
	case q.isDeclared() && write.Seq <= arrival.Seq:
		return false
	case arrival.Cut && write.Seq < arrival.Seq, q.stillReads(given, holds):
		return false
	case !arrival.Happened() && q.sent(p.Path).Delivery != nil && !write.Happened():
		return false
	case arrival.Happened() && !arrival.Cut:
		q.find(WroteAfterArrival, word("value", q.value(given)), q.when(Arrived, twin, p.Path, arrival.Stamp))
	case q.sent(p.Path).Delivery == nil:
		q.find(WroteUnprompted)
	default:
		q.find(WhoWrote, word("writer", q.client), q.when(Wrote, twin, q.Property.Name, write.Stamp), q.doer(write, ""))
		write.In = nil
	}
	if write.In != nil {
		q.find(ClientsWrite, q.when(Wrote, twin, q.Property.Name, write.Stamp), q.doer(write, ""))
	}
	// A reference is read again whenever its object comes or goes.
	q.find(WriteSticks, unless(!q.isAtRest() || journal.Contains(q.Property, isReference)))
	if q.Property.Kind == object.KindArray {
		q.find(RemovedComeBack)
	}
	return true
}

// overwritten explains a value on which an older one has landed.
func (q *inquiry) overwritten(sent journal.Sent, arrival journal.Arrival) bool {
	if q.isIris() || sent.Delivery == nil || arrival.From == nil || arrival.From.Nth >= sent.Nth ||
		arrival.Read.Seq < sent.Last().Fate.Seq {
		return false
	}
	effect, leaf := "put "+q.value(arrival.Event.New)+" on top", word("leaf", sent.Path)
	if arrival.Cut {
		effect = "cut the array short"
	}
	q.find(Overwritten, q.parcelOf(sent).in(Brought, sent.Brought()), word("effect", effect),
		q.when(Arrived, q.twin(), arrival.Event.Path, arrival.Read))
	switch l, _ := lifetime(q.Object.GetClass(), q.Property); {
	case !q.j.Settings().RefreshAfterAck:
		q.find(NoRefresh, leaf)
	case !q.lives(q.Object):
	case q.isClear() && l.Condition == object.COND_None:
		q.find(WillRefresh, leaf)
	default:
		q.find(MayRefresh, leaf)
		q.obstacle(sent)
	}
	return true
}

func (q *inquiry) corrupted(sent journal.Sent) bool {
	return sent.Delivery != nil && q.corruptedIn(sent.Delivery, q.parcelOf(sent))
}

func (q *inquiry) corruptedIn(d *journal.Delivery, c parcel) bool {
	for _, piece := range d.Pieces {
		if p := piece.Fate.Packet; p != nil {
			if fault, flipped := p.Fault(trace.Corrupted); flipped {
				q.find(Corrupted, c.in(Brought, p), word("bit", fmt.Sprint(fault.Bit)))
				return true
			}
		}
	}
	return false
}

func hasOwnFormat(p *object.UProperty) bool {
	return p.Kind == object.KindStruct && p.Struct.NetSerialize
}

// quantized explains a value that one bunch was given in one form, and gave out in another.
func (q *inquiry) quantized(p pair, sent journal.Sent, arrival journal.Arrival) bool {
	if sent.Delivery == nil || arrival.From != sent.Delivery ||
		journal.Shape(sent.Value) == journal.Shape(arrival.Event.New) {
		return false
	}
	parts := slices.DeleteFunc(q.differingParts(p), func(part pair) bool {
		return part.LeftOut || isReference(part.Property)
	})
	if len(parts) == 0 {
		return false
	}
	path, format := serializerOf(p.Leaf, parts[0].Path)
	if format == nil {
		return false
	}
	packet := sent.Brought()
	brought := q.parcelOf(sent).in(Brought, packet)
	q.find(AsItArrived, brought, ofPacket(Landed, packet, packet.Arrived))
	q.find(Quantized, brought, word("leaf", path), word("type", format.GetName()), unless(!q.isAtRest()))
	return true
}

// serializerOf finds the first struct with a format of its own, on the way from a leaf to one of its parts.
func serializerOf(leaf journal.Leaf, part string) (path string, format *object.UScriptStruct) {
	if hasOwnFormat(leaf.Property) {
		return leaf.Path, leaf.Property.Struct
	}
	for _, member := range leaf.Members() {
		if journal.Within(part, member.Path) {
			return serializerOf(member, part)
		}
	}
	return "", nil
}
