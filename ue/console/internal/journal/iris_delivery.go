package journal

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Iris has one unreliable bunch in a packet, and decides for each thing in it whether that goes again. So each has a
// Delivery of its own, whose pieces ride in the bunch and share its fate. A creation, an end, a reliable call and a
// huge object count as Reliable.

// A hugeTransfer is the huge object that a connection has on its way.
type hugeTransfer struct {
	event    trace.HugeObject
	delivery *Delivery // nil until its first part has left
}

func (j *Journal) hugeObject(m *machine, e trace.HugeObject) {
	link := j.link(m, e.Actor, e.Conn)
	if !e.Acked {
		j.peer(m, e.Conn).huge = hugeTransfer{event: e}
	}
	e.Items = nil
	link.Huge = fact(j, e, nil)
}

// isStream reports whether a bunch is a data stream's.
func (j *Journal) isStream(bunch trace.Bunch) bool {
	return j.Iris && Base(bunch.Actor) == nil && len(bunch.Items) > 0 && Base(bunch.Items[0].Object) != nil
}

func (j *Journal) newDelivery(reliable bool) *Delivery {
	j.bunches++
	return &Delivery{Stamp: j.now, Nth: j.bunches, Reliable: reliable}
}

// ride puts a delivery's only piece in a packet, for the first time or again.
func (d *Delivery) ride(p *Packet) *Delivery {
	if d.Pieces == nil {
		d.Pieces = []*Piece{{Delivery: d}}
	}
	d.Pieces[0].ride(p)
	return d
}

func (piece *Piece) ride(p *Packet) {
	switch last := piece.Latest; {
	case last != nil && last.Lost.Happened():
		piece.Latest = p
		piece.Tries++
	case last == nil || last.Status() == "dropped": // a creation is repeated without waiting to hear of a loss
		piece.First, piece.Latest, piece.Tries = p, p, 1
	}
	p.riders = append(p.riders, piece)
}

func (j *Journal) streamSent(m *machine, p *Packet, items []trace.Item) {
	var batch *Delivery
	for i := 0; i < len(items); i++ {
		item, actor := &items[i], ActorOf(Base(items[i].Object))
		if item.Kind == trace.ItemHugePart {
			i += j.partSent(m, p, item)
			continue
		}
		if batch == nil || batch.actor != actor {
			batch = j.newDelivery(false).ride(p)
			batch.actor, j.link(m, actor, p.Conn).Latest = actor, batch
			p.batches = append(p.batches, batch)
		}
		batch.Opens = batch.Opens || item.Kind == trace.ItemSpawn
		j.itemSent(m, p.Conn, j.deliveryOfItem(m, p, item, batch), item)
	}
}

// deliveryOfItem returns the batch, unless the item is one that is repeated until it is acked.
func (j *Journal) deliveryOfItem(m *machine, p *Packet, item *trace.Item, batch *Delivery) *Delivery {
	link, root := j.link(m, item.Object, p.Conn), j.link(m, batch.actor, p.Conn)
	var earlier *Delivery
	switch item.Kind {
	case trace.ItemSpawn, trace.ItemSubobject:
		if link.Spawn != nil && link.Spawn.Seq > root.Opened.Seq &&
			(link.Close == nil || link.Close.Nth < link.Spawn.Nth) {
			earlier = link.Spawn
		}
	case trace.ItemClose, trace.ItemDeleteSubobject:
		if link.Close != nil && link.Close.Seq > root.Closed.Seq &&
			(link.Spawn == nil || link.Close.Nth > link.Spawn.Nth) {
			earlier = link.Close
		}
	case trace.ItemCall:
		legs := link.written[item.Name]
		if len(legs) == 0 {
			return batch
		}
		if earlier, p.calls = legs[0].Delivery, append(p.calls, legs[0]); earlier == nil {
			return j.newDelivery(legs[0].reliable).ride(p)
		}
	default:
		return batch
	}
	if earlier == nil || len(earlier.Pieces) > 1 {
		earlier = j.newDelivery(true)
	}
	return earlier.ride(p)
}

// partSent files a part of a huge object, and returns how many of the items that follow it are that object's.
func (j *Journal) partSent(m *machine, p *Packet, item *trace.Item) (items int) {
	huge := &p.sender.huge
	var part, parts int
	if _, err := fmt.Sscanf(item.Name, "%d of %d", &part, &parts); err != nil || parts != huge.event.Parts {
		return 0
	}
	if huge.delivery == nil {
		d := j.newDelivery(true)
		d.actor, d.Unsent, d.Most, huge.delivery = Base(item.Object), parts, mostOf(huge.event.Items), d
		j.link(m, d.actor, p.Conn).Latest = d
		for i := range huge.event.Items {
			j.itemSent(m, p.Conn, d, &huge.event.Items[i])
		}
	}
	d := huge.delivery
	if part > len(d.Pieces) {
		d.Pieces, d.Unsent = append(d.Pieces, &Piece{Delivery: d}), d.Unsent-1
	}
	d.Pieces[min(part, len(d.Pieces))-1].ride(p)
	p.batches, p.calls = append(p.batches, d), append(p.calls, d.calls...)
	if part < parts {
		return 0
	}
	return len(huge.event.Items)
}

// streamReceived gives each thing in a packet the fate of its bunch, the first time that it arrives.
func (p *Packet) streamReceived(fate Fact[trace.BunchReceived]) {
	for _, piece := range p.riders {
		if !piece.Fate.Happened() {
			piece.Fate = fate
		}
	}
}

// batchBeingRead returns the delivery that brings a client's object its values, or nil.
func (j *Journal) batchBeingRead(m *machine, o *object.UObject) *Delivery {
	if m.reading == nil {
		return nil
	}
	actor := j.Original(ActorOf(o))
	if i := slices.IndexFunc(m.reading.batches, func(d *Delivery) bool { return d.actor == actor }); i >= 0 {
		return m.reading.batches[i]
	}
	return nil
}
