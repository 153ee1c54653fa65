package journal

import (
	"slices"

	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A Packet is one datagram, with all that became of it. Once it is no longer among the recent ones
// it loses its bytes and bunches, and keeps its fate for the facts that refer to it.
type Packet struct {
	trace.PacketSent
	Stamp    // when it was sent
	Number   int
	From, To string // machines
	Size     int    // in bytes
	Step     string // of the handshake, if it is one of its packets
	Acking   []int  // the numbers of the packets that it acks

	// What the simulated link did. Over real UDP, Simulated is false and the rest stays empty.
	Simulated bool
	Faults    []trace.Datagram // each drop, hold, release, duplication and corruption
	Arrived   int              // the frame in which it first reached the other machine, or 0

	// What the receiver did.
	Accepted bool
	Ignored  string    // why it, or a second copy of it, was dropped on arrival
	Withheld string    // why it was not acked
	Exposed  []*Packet // the receiver's own packets, which this one showed to be lost

	// What the sender learned.
	Acked, Lost Stamp

	copies           int // in flight or held
	held             bool
	pieces           []*Piece // one for each of Bunches
	sender, receiver *Peer

	// What Iris put in it.
	riders  []*Piece
	batches []*Delivery
	calls   []*Leg
}

// WireId returns a packet id as the wire carries it.
func WireId(id int) int { return id & (1<<14 - 1) }

// Status says where the packet is: in flight, held, delivered or dropped. Without a simulated link
// only its sender's knowledge is to be had: sent, delivered or lost.
func (p *Packet) Status() string {
	switch {
	case p.Arrived > 0 || !p.Simulated && p.Acked.Happened():
		return "delivered"
	case !p.Simulated && p.Lost.Happened():
		return "lost"
	case !p.Simulated:
		return "sent"
	case p.copies <= 0:
		return "dropped"
	case p.held:
		return "held"
	}
	return "in flight"
}

// Fault returns the latest thing of one kind that the link did to the packet.
func (p *Packet) Fault(fate trace.Fate) (trace.Datagram, bool) {
	for _, fault := range slices.Backward(p.Faults) {
		if fault.Fate == fate {
			return fault, true
		}
	}
	return trace.Datagram{}, false
}

// Packets returns the recent packets, in order of number.
func (j *Journal) Packets() []*Packet { return j.packets }

// Packet returns the packet of a given number, or nil if it is too old or has not been sent.
func (j *Journal) Packet(number int) *Packet {
	i, found := slices.BinarySearchFunc(j.packets, number, func(p *Packet, n int) int { return p.Number - n })
	if !found {
		return nil
	}
	return j.packets[i]
}

func (j *Journal) addPacket(p *Packet) {
	p.Stamp, p.Number = j.now, 1
	if n := len(j.packets); n > 0 {
		p.Number = j.packets[n-1].Number + 1
	}
	// Old packets go a batch at a time. One that is still on its way stays, however long it is held.
	if j.packets = append(j.packets, p); p.Number%(KeptPackets/4) == 0 && len(j.packets) > KeptPackets {
		j.packets = slices.DeleteFunc(j.packets, func(old *Packet) bool {
			return old.Number <= p.Number-KeptPackets && old.retire()
		})
	}
}

func (p *Packet) retire() bool {
	if p.copies > 0 {
		return false
	}
	id := WireId(p.PacketId)
	if p.sender != nil && p.sender.outgoing[id] == p {
		delete(p.sender.outgoing, id)
	}
	if p.receiver != nil && p.receiver.incoming[id] == p {
		delete(p.receiver.incoming, id)
	}
	p.Data, p.Labels, p.Bunches, p.Exposed, p.pieces = nil, nil, nil, nil, nil
	p.riders, p.batches, p.calls = nil, nil, nil
	return true
}

func (j *Journal) sent(m *machine, e trace.PacketSent) *Packet {
	peer := j.peer(m, e.Conn)
	p := &Packet{PacketSent: e, From: m.name, To: peer.Name, Size: len(e.Data), sender: peer}
	j.addPacket(p)
	j.unclaimed = p
	if e.Handshake && peer.Handshake.Seq == j.now.Seq-1 {
		p.Step = peer.Handshake.Event.Step.String()
	} else if !e.Handshake {
		put(&peer.outgoing, WireId(e.PacketId), p)
	}
	for _, id := range e.Acks {
		if acked := peer.incoming[WireId(id)]; acked != nil {
			p.Acking = append(p.Acking, acked.Number)
		}
	}
	peer.Spoke = j.now
	peer.Traffic.PacketsOut++
	peer.Traffic.BytesOut += p.Size
	for _, bunch := range e.Bunches {
		p.pieces = append(p.pieces, j.bunchSent(m, p, bunch))
	}
	return p
}

// claim joins the link's first report of a datagram to the packet just sent.
func (j *Journal) claim(d trace.Datagram) *Packet {
	p := j.unclaimed
	if j.unclaimed = nil; p == nil {
		p = &Packet{From: j.Machine(trace.Conn(d.From)), To: j.Machine(trace.Conn(d.To)), Size: d.Size}
		j.addPacket(p)
	}
	p.Number, p.Simulated, p.copies = d.Number, true, 1
	return p
}

func (j *Journal) datagram(d trace.Datagram) *Packet {
	if d.Fate == trace.InFlight {
		return j.claim(d)
	}
	p := j.Packet(d.Number)
	if p == nil {
		return nil
	}
	switch d.Fate {
	case trace.Delivered:
		j.delivered(p, d)
		return p
	case trace.Dropped:
		p.copies--
	case trace.Duplicated:
		p.copies++
	case trace.Held, trace.Released:
		p.held = d.Fate == trace.Held
	}
	p.Faults = append(p.Faults, d)
	return p
}

func (j *Journal) delivered(p *Packet, d trace.Datagram) {
	if p.copies--; p.Arrived == 0 {
		p.Arrived = j.now.Frame
	}
	receiver := j.peer(j.machine(socket.Host(d.To)), trace.Conn(d.From))
	if p.Handshake {
		receiver.handshake = p
		return
	}
	p.receiver = receiver
	put(&p.receiver.incoming, WireId(p.PacketId), p)
	p.receiver.arriving = Last(append(p.receiver.arriving, p), KeptPackets)
}

func (j *Journal) received(m *machine, e trace.PacketReceived) *Packet {
	peer := j.peer(m, e.Conn)
	peer.Heard = j.now
	peer.Traffic.PacketsIn++
	peer.Traffic.BytesIn += e.Size
	p := peer.incoming[WireId(e.PacketId)]
	if p != nil {
		p.Accepted = true
		peer.arriving = peer.arriving[slices.Index(peer.arriving, p)+1:]
	}
	m.reading, m.from = p, peer
	return p
}

// ignored finds the packet that was dropped on arrival. Its id may be unreadable, but sockets are
// read in order, so it is the first that has been delivered and not yet accounted for.
func (j *Journal) ignored(m *machine, e trace.PacketIgnored) *Packet {
	peer := j.peer(m, e.Conn)
	if len(peer.arriving) == 0 {
		if p := peer.handshake; p != nil && p.Arrived == j.now.Frame {
			p.Ignored = e.Reason
			return p
		}
		return nil
	}
	p := peer.arriving[0]
	p.Ignored, peer.arriving = e.Reason, peer.arriving[1:]
	return p
}

func (j *Journal) acked(peer *Peer, e trace.PacketAcked) *Packet {
	peer.Traffic.Acked++
	if e.Ping > 0 {
		peer.Ping = e.Ping
		peer.Traffic.pings++
		peer.Traffic.pingSum += e.Ping
	}
	p := peer.outgoing[WireId(e.PacketId)]
	if p != nil && !p.Acked.Happened() {
		p.Acked = j.now
		for _, bunch := range p.Bunches {
			if bunch.Reliable {
				delete(peer.reliable, pieceId{bunch.ChIndex, bunch.ChSequence})
			}
		}
	}
	return p
}

func (j *Journal) lost(m *machine, e trace.PacketLost) *Packet {
	peer := j.peer(m, e.Conn)
	peer.Traffic.Lost++
	p := peer.outgoing[WireId(e.PacketId)]
	if p != nil {
		if p.Lost = j.now; m.reading != nil {
			m.reading.Exposed = append(m.reading.Exposed, p)
		}
	}
	return p
}
