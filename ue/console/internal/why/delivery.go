package why

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/trace"
)

const wasSent = " {it} {sending}, which "

// The findings about a bunch that has not been acted on. The blank "it" is what the bunch is called.
var (
	InFlight   = cause("", chPackets, wasSent+"is still in flight.").promising(Comes)
	NotAcked   = cause("", chPackets, wasSent+"has not been acked yet.")
	BeingHeld  = cause("", chPackets, wasSent+"is being held; `release` lets it go.")
	PacketLost = cause("", chPackets, wasSent+"was lost{how}.")
	Unusable   = cause("", chPackets, wasSent+"arrived, but {receiver} could not use the bunch and withheld its ack: "+
		"{how}.")
	Discarded = cause("", chPackets, wasSent+"arrived, but {receiver} could not use the bunch, and acked it all the "+
		"same.")
	Ignored    = cause("", chPackets, wasSent+"{receiver} ignored on arrival: {how}.")
	Misread    = cause("", chPackets, wasSent+"had a bit flipped on the way, and was misread.")
	Unread     = cause("", chPackets, wasSent+"has reached {receiver}, and has not been read.")
	CameEarly  = remark(wasSent + "has arrived.")
	WaitsInRec = cause("UChannel.ReceivedRawBunch", chChannels, "But an earlier reliable bunch of channel {channel} "+
		"is missing, and a channel delivers those in order, so this one waits in InRec until that has "+
		"come.").promising(Comes)
	WaitsFor = remark(" That one holds {cargo}, and last went in packet {carried}.")

	LossKnown   = remark("{sender} learned of the loss in frame {learned}.")
	LossUnknown = remark("{sender} does not know yet: it learns of a loss when a later packet is acked.")
	WillResend  = cause("", chChannels, "The bunch is reliable, so UChannel.ReceivedNak then sends it again.").
			promising(Comes)
	NoResend = cause("UChannel.ReceivedNak", chChannels, "But book.ResendReliable is off, so it is never sent again.").
			promising(Never)
)

// A holdup is what keeps a bunch from its channel.
type holdup uint8

const (
	noHoldup    holdup = iota
	underway           // it may arrive by itself
	lostUnknown        // it will not, and the sender has yet to find out
	lostKnown
	lostForGood // and the sender never will
)

func isUnderway(piece *journal.Piece) bool {
	status := piece.Latest.Status()
	return status == "in flight" || status == "held" && !piece.Latest.Lost.Happened()
}

// delivery continues the last paragraph with why a bunch has not been acted on, if it has not.
func (q *inquiry) delivery(it string, c parcel, d *journal.Delivery) holdup {
	piece := d.Missing()
	if piece == nil {
		return noHoldup
	}
	if d.Unsent > 0 && piece.Arrived() {
		q.find(PartsToGo, word("it", it), word("parts", fmt.Sprint(len(d.Pieces)+d.Unsent)),
			word("count", fmt.Sprint(d.Unsent)))
		return underway
	}
	if q.isIris() && len(d.Pieces)+d.Unsent > 1 {
		it = fmt.Sprintf("%s is in a huge object, too big for a packet. That was cut into %d parts, and one", it,
			len(d.Pieces)+d.Unsent)
	} else if d.Pieces[0].First != d.Last().First {
		it = fmt.Sprintf("%s was cut into %d pieces, and one", it, len(d.Pieces))
	}
	p, resends := piece.Latest, q.j.Settings().ResendReliable
	sending := func(claim Claim) detail {
		return all(word("it", it), word("receiver", the(p.To)), c.sending(claim, piece))
	}
	_, corrupted := p.Fault(trace.Corrupted)
	switch status := p.Status(); {
	case piece.Fate.Event.Fate == trace.BunchWaiting:
		q.waiting(word("it", it), c, piece)
		return underway
	case status == "in flight":
		q.find(InFlight, sending(Flying), unless(!d.Reliable || !resends))
		return underway
	case status == "sent":
		q.find(NotAcked, sending(Carried))
		return underway
	case status == "held":
		q.find(BeingHeld, sending(Held))
		if !p.Lost.Happened() {
			return underway
		}
	case status != "delivered":
		q.find(PacketLost, sending(Lost), word("how", howLost(p)))
	case p.Withheld != "":
		q.find(Unusable, sending(Brought), word("how", p.Withheld))
	case piece.Fate.Event.Fate == trace.BunchDiscarded:
		q.find(Discarded, sending(Brought))
		return lostForGood
	case p.Ignored != "" && !p.Accepted:
		q.find(Ignored, sending(Brought), word("how", p.Ignored))
	case corrupted:
		q.find(Misread, sending(Brought))
		if p.Accepted && !p.Lost.Happened() {
			return lostForGood
		}
	case !p.Accepted:
		q.find(Unread, sending(Brought))
		return underway
	default:
		q.unknown(fmt.Sprintf("what %s did with the bunch", the(p.To)))
		return lostForGood
	}
	return q.loss(p, d.Reliable)
}

// sending cites the packet that a piece last went in, and the first if that is another.
func (c parcel) sending(claim Claim, piece *journal.Piece) detail {
	p := piece.Latest
	last := all(c.in(claim, p), ofPacket(Sent, p, p.Frame))
	if piece.Tries == 1 {
		return all(last, word("sending", fmt.Sprintf("was sent in packet %d (frame %d)", p.Number, p.Frame)))
	}
	words := fmt.Sprintf("was lost in packet %d, and sent again in packet %d (frame %d)", piece.First.Number, p.Number,
		p.Frame)
	return all(last, c.in(Missed, piece.First), word("sending", words))
}

func (q *inquiry) waiting(it detail, c parcel, piece *journal.Piece) {
	p := piece.Fate.Packet
	sending := word("sending", fmt.Sprintf("was sent in packet %d (frame %d)", p.Number, p.Frame))
	q.find(CameEarly, it, sending, c.in(Brought, p), ofPacket(Sent, p, p.Frame))
	q.find(WaitsInRec, word("channel", fmt.Sprint(piece.Delivery.ChIndex)), unless(!q.j.Settings().ResendReliable))
	if awaited := piece.Awaited(); awaited != nil && awaited.Delivery.Most.Object != nil {
		most := awaited.Delivery.Most
		q.find(WaitsFor, word("cargo", q.cargo(most)),
			parcel{object: most.Object, path: most.Name}.in(Carried, awaited.Latest))
	}
}

func (q *inquiry) loss(p *journal.Packet, reliable bool) holdup {
	sender, known := word("sender", the(p.From)), p.Lost.Happened()
	if known {
		q.find(LossKnown, sender, ofPacket(Learned, p, p.Lost.Frame))
	} else {
		q.find(LossUnknown, sender)
	}
	switch {
	case reliable && !q.j.Settings().ResendReliable && (!q.isIris() || q.IsRPC()):
		q.find(NoResend, unless(q.goal.Kind == AValue))
		return lostForGood
	case known:
		return lostKnown
	case reliable:
		q.find(WillResend)
	}
	return lostUnknown
}

// howLost ends "was lost".
func howLost(p *journal.Packet) string {
	switch drop, _ := p.Fault(trace.Dropped); drop.Cause {
	case trace.ByCut:
		return ": the link was cut"
	case trace.NoReceiver:
		return ": nothing was listening there"
	}
	return ""
}
