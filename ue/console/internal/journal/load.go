package journal

import (
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A Cargo is what accounts for some traffic: a property, a call, or with no Name an actor's opening or close.
type Cargo struct {
	Object *object.UObject // nil off actor channels
	Name   string
	IsCall bool
}

func cargoOf(item trace.Item) Cargo {
	switch item.Kind {
	case trace.ItemProperty, trace.ItemCall:
		return Cargo{Base(item.Object), PropertyOf(item.Name), item.Kind == trace.ItemCall}
	}
	return Cargo{Object: Base(item.Object)}
}

// A load weighs cargoes against one another.
type load struct {
	order  []Cargo // of first appearance, which settles a tie
	weight map[Cargo]int
	total  int
}

func (l *load) add(c Cargo, weight int) {
	if _, seen := l.weight[c]; !seen {
		l.order = append(l.order, c)
	}
	put(&l.weight, c, l.weight[c]+weight)
	l.total += weight
}

func (l *load) addItems(items []trace.Item) {
	for _, item := range items {
		l.add(cargoOf(item), item.Bits)
	}
}

// most returns the cargo that makes up over half of the load, if one does.
func (l *load) most() Cargo {
	for _, c := range l.order {
		if 2*l.weight[c] > l.total {
			return c
		}
	}
	return Cargo{}
}

func mostOf(items []trace.Item) Cargo {
	if len(items) == 1 {
		return cargoOf(items[0])
	}
	var l load
	l.addItems(items)
	return l.most()
}

// Unacked returns what most of a channel's unacked reliable bunches carry.
func (p *Peer) Unacked(chIndex int) Cargo { return p.unacked(chIndex).most() }

// AwaitsAcks reports whether a channel has any such bunch.
func (p *Peer) AwaitsAcks(chIndex int) bool { return p.unacked(chIndex).total > 0 }

func (p *Peer) unacked(chIndex int) *load {
	var l load
	for id, piece := range p.reliable {
		if id.chIndex == chIndex {
			l.add(piece.Delivery.Most, 1)
		}
	}
	return &l
}

// Spending returns what most of the bits were for that one machine has sent another in the last second.
func (j *Journal) Spending(from, to string) Cargo {
	var l load
	_, now := j.Now()
	for _, p := range slices.Backward(j.packets) {
		if now-p.Time > 1 {
			break
		}
		for i := 0; p.From == from && p.To == to && i < len(p.pieces); i++ {
			l.add(p.pieces[i].Delivery.Most, p.Bunches[i].Bits)
		}
	}
	return l.most()
}

// An Overflow is a channel whose reliable buffer has ended its connection.
type Overflow struct {
	Fact[trace.ChannelOverflowed]
	Most Cargo
}

func (j *Journal) overflowed(m *machine, e trace.ChannelOverflowed) {
	peer := j.peer(m, e.Conn)
	l := peer.unacked(e.ChIndex)
	j.eachLink(Base(e.Actor), peer.Name, func(o *object.UObject, link *Link) {
		for _, queue := range []map[string][]*Leg{link.waiting, link.written} { // not in a packet yet
			for _, function := range slices.Sorted(maps.Keys(queue)) {
				l.add(Cargo{o, function, true}, len(queue[function]))
			}
		}
	})
	peer.Overflow = Overflow{fact(j, e, nil), l.most()}
}

// A Refusal is an update that was not sent. It keeps none of the bunch, which is refused for being huge.
type Refusal struct {
	Stamp
	Bytes, Limit int
	Reason       string // unless it was the size
	Most         Cargo
}

// refused files a refusal, and reports whether it begins a run of them.
func (j *Journal) refused(m *machine, e trace.BunchRefused) bool {
	refusal := &Refusal{Stamp: j.now, Bytes: e.Bytes, Limit: e.Limit, Reason: e.Reason}
	if Base(e.Bunch.Actor) == nil || len(e.Bunch.Items) == 1 && e.Bunch.Items[0].Kind == trace.ItemCall {
		return true // the call's own event has said so
	}
	for _, item := range e.Bunch.Items {
		if item.Kind != trace.ItemCall {
			continue
		}
		link := j.link(m, item.Object, e.Conn)
		if legs := link.written[item.Name]; len(legs) > 0 {
			legs[len(legs)-1].Refused, link.written[item.Name] = refusal, legs[:len(legs)-1]
		}
	}
	link := j.link(m, e.Bunch.Actor, e.Conn)
	begins := link.Refused == nil
	var l load
	l.addItems(e.Bunch.Items)
	if most := l.most(); 2*l.weight[most] > 8*e.Bytes {
		refusal.Most = most
	} else if !begins && slices.Contains(l.order, link.Refused.Most) {
		refusal.Most = link.Refused.Most // a retry does not weigh what is still too big
	}
	link.Refused = refusal
	return begins
}
