package journal

import (
	"cmp"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A Delivery follows one bunch through all its pieces and resends.
type Delivery struct {
	Stamp          // when its first piece left
	Nth      int   // its place among all bunches
	Most     Cargo // what it mostly carries, if any one thing
	Reliable bool
	Opens    bool // it opens its channel
	ChIndex  int
	Pieces   []*Piece

	Unsent int // of a huge object: how many of its parts have yet to leave

	calls []*Leg
	actor *object.UObject // of a batch of Iris's
}

// A Piece is a whole bunch, or one part of a partial one.
type Piece struct {
	Delivery      *Delivery
	First, Latest *Packet // they differ once it has been sent again
	Tries         int
	sequence      int
	Fate          Fact[trace.BunchReceived] // the latest, duplicates aside
	Waited        Stamp                     // when it arrived, if it then had to wait for an earlier bunch
}

type pieceId struct{ chIndex, chSequence int }

// Arrived reports whether the receiver has the piece, and has not thrown it away.
func (p *Piece) Arrived() bool {
	if !p.Latest.Simulated {
		return p.Latest.Acked.Happened()
	}
	return p.Fate.Happened() && p.Fate.Event.Fate != trace.BunchDiscarded
}

// Missing returns the first piece that keeps the bunch from being acted on, or nil if none does.
func (d *Delivery) Missing() *Piece {
	for _, piece := range d.Pieces {
		if !piece.Arrived() || piece.Fate.Event.Fate == trace.BunchWaiting {
			return piece
		}
	}
	if d.Unsent > 0 {
		return d.Last()
	}
	return nil
}

// Brought returns the packet in which the bunch's last piece came, or without that knowledge, last went.
func (d *Delivery) Brought() *Packet { return cmp.Or(d.Last().Fate.Packet, d.Last().Latest) }

// Awaited returns the piece that one which came early is waiting for, or nil if that is not known.
func (p *Piece) Awaited() (first *Piece) {
	for id, other := range p.Latest.sender.reliable {
		earlier := id.chIndex == p.Delivery.ChIndex && other.sequence < p.sequence && !other.Arrived()
		if earlier && (first == nil || other.sequence < first.sequence) {
			first = other
		}
	}
	return first
}

// Last returns the bunch's final piece.
func (d *Delivery) Last() *Piece { return d.Pieces[len(d.Pieces)-1] }

func (j *Journal) bunchSent(m *machine, p *Packet, bunch trace.Bunch) *Piece {
	peer, id := p.sender, pieceId{bunch.ChIndex, bunch.ChSequence}
	j.Stats.count(bunch, p)
	if piece := peer.reliable[id]; bunch.Resend && piece != nil {
		piece.Latest = p
		piece.Tries++
		return piece
	}
	d := peer.partial
	if bunch.Piece <= 1 || d == nil {
		j.bunches++
		d = &Delivery{Stamp: j.now, Nth: j.bunches, Reliable: bunch.Reliable, Opens: bunch.Open, ChIndex: bunch.ChIndex}
		d.Most = mostOf(bunch.Items)
		if Base(bunch.Actor) != nil {
			j.link(m, bunch.Actor, p.Conn).Latest = d
		}
		if j.isStream(bunch) {
			j.streamSent(m, p, bunch.Items)
			if huge := peer.huge.delivery; huge != nil && d.Most == (Cargo{Object: huge.actor}) { // its parts, mostly
				d.Most = huge.Most
			}
		} else {
			for i := range bunch.Items {
				j.itemSent(m, p.Conn, d, &bunch.Items[i])
			}
		}
	}
	piece := &Piece{Delivery: d, First: p, Latest: p, Tries: 1, sequence: bunch.ChSequence}
	d.Pieces, peer.partial = append(d.Pieces, piece), d
	if bunch.Reliable {
		put(&peer.reliable, id, piece)
	}
	return piece
}

func (j *Journal) itemSent(m *machine, conn trace.Conn, d *Delivery, item *trace.Item) {
	if Base(item.Object) == nil {
		return
	}
	link := j.link(m, item.Object, conn)
	switch item.Kind {
	case trace.ItemSpawn:
		// The same header also finds a copy that the client has already, so name it for what it does.
		link.Spawn, item.Name = d, "spawn"
		if link.wakes || Base(item.Object).IsFullNameStableForNetworking() {
			item.Name = "open"
		} else {
			link.Born = link.Opened.Stamp
		}
	case trace.ItemSubobject:
		link.Spawn = d
	case trace.ItemClose, trace.ItemDeleteSubobject:
		link.Close = d
	case trace.ItemProperty:
		forgetRemoved(link.Sent, func(s Sent) string { return s.Value.Format })
		put(&link.Sent, item.Name, Sent{d, item.Name, item.Value})
	case trace.ItemCall:
		if legs := link.written[item.Name]; len(legs) > 0 {
			legs[0].Delivery, d.calls = d, append(d.calls, legs[0])
			link.written[item.Name] = legs[1:]
		}
	}
}

func (j *Journal) bunchReceived(m *machine, e trace.BunchReceived) *Packet {
	p := j.peer(m, e.Conn).incoming[WireId(e.PacketId)]
	m.applying, m.lost = nil, nil
	if p == nil || e.Fate == trace.BunchDuplicate {
		return p
	}
	for i, bunch := range p.Bunches {
		// Unreliable bunches have no sequence of their own, and are read in order.
		piece := p.pieces[i]
		same := e.Reliable && WireSequence(bunch.ChSequence) == WireSequence(e.ChSequence) ||
			!e.Reliable && !piece.Fate.Happened()
		if bunch.ChIndex == e.ChIndex && bunch.Reliable == e.Reliable && same {
			if piece.Fate = fact(j, e, p); e.Fate == trace.BunchWaiting {
				piece.Waited = j.now
			}
			if m.applying = piece.Delivery; j.isStream(bunch) {
				p.streamReceived(piece.Fate)
			}
			break
		}
	}
	return p
}

// WireSequence returns a reliable bunch's sequence as the wire carries it.
func WireSequence(sequence int) int { return sequence & (1<<10 - 1) }
