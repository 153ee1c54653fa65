package journal

import (
	"strings"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Stats counts what all machines have done since the last reset.
type Stats struct {
	SinceFrame int
	SinceTime  float64

	Comparisons, ComparisonsSkipped int // of properties

	Payload
	// ByClient is the part of Payload that went to or came from each client.
	ByClient map[string]Payload
	// Updates counts the turns on which each actor sent something, over all connections.
	Updates map[*object.UObject]int
}

// Payload is what was sent, resends included. A property or an RPC is keyed as Class.Name.
type Payload struct{ Classes, Properties, Calls map[string]Tally }

func newPayload() Payload { return Payload{map[string]Tally{}, map[string]Tally{}, map[string]Tally{}} }

// A Tally is how often something was sent, and how many bits that took.
type Tally struct{ Count, Bits int }

// Traffic counts one end of a connection since the last reset.
type Traffic struct {
	PacketsOut, BytesOut, PacketsIn, BytesIn int
	Acked, Lost                              int // of the packets sent
	SaturatedFrames                          int

	pings   int
	pingSum float64
}

// Ping returns the mean seconds from sending a packet to hearing its ack, or 0.
func (t Traffic) Ping() float64 { return t.pingSum / float64(max(t.pings, 1)) }

// ResetStats starts every count again.
func (j *Journal) ResetStats() {
	j.Stats = Stats{
		SinceFrame: j.now.Frame, SinceTime: j.now.Time,
		Payload: newPayload(), ByClient: map[string]Payload{},
		Updates: map[*object.UObject]int{},
	}
	if j.now.Happened() { // until then the session may have no world to ask
		j.Stats.SinceFrame, j.Stats.SinceTime = j.Now()
	}
	for _, m := range j.machines {
		for _, peer := range m.peers {
			peer.Traffic = Traffic{}
		}
	}
}

func (s *Stats) count(bunch trace.Bunch, p *Packet) {
	if Base(bunch.Actor) == nil && (len(bunch.Items) == 0 || Base(bunch.Items[0].Object) == nil) {
		return
	}
	client := p.To
	if client == Server {
		client = p.From
	}
	if _, known := s.ByClient[client]; !known {
		s.ByClient[client] = newPayload()
	}
	s.Payload.add(bunch, p)
	s.ByClient[client].add(bunch, p)
}

func (s Payload) add(bunch trace.Bunch, p *Packet) {
	if actor := Base(bunch.Actor); actor != nil {
		add(s.Classes, actor.GetClass().GetName(), 1, bunch.Bits)
	} else {
		s.addBatches(bunch, p)
	}
	if bunch.Piece > 1 {
		return
	}
	previous := ""
	for _, item := range bunch.Items {
		o := Base(item.Object)
		if o == nil {
			continue
		}
		key := o.GetClass().GetName() + "." + PropertyOf(item.Name)
		switch {
		case item.Kind == trace.ItemCall:
			add(s.Calls, key, 1, item.Bits)
		case item.Kind == trace.ItemProperty && key == previous: // another leaf of it
			add(s.Properties, key, 0, item.Bits)
		case item.Kind == trace.ItemProperty:
			add(s.Properties, key, 1, item.Bits)
		}
		previous = key
	}
}

// addBatches shares out the one bunch that Iris has in a packet. Its labels give each batch's actor and size.
func (s Payload) addBatches(bunch trace.Bunch, p *Packet) {
	classes := map[string]string{}
	for _, item := range bunch.Items {
		if actor := ActorOf(Base(item.Object)); actor != nil {
			classes[actor.GetName()] = actor.GetClass().GetName()
		}
	}
	for _, label := range p.Labels {
		class := classes[label.Value]
		if label.Group && class != "" && (label.Name == "batch" || label.Name == "part of a huge object") {
			add(s.Classes, class, 1, label.Width)
		}
	}
}

func add(tallies map[string]Tally, key string, count, bits int) {
	tallies[key] = Tally{tallies[key].Count + count, tallies[key].Bits + bits}
}

// PropertyOf returns the property that a leaf belongs to: Items for Items[3].Count.
func PropertyOf(path string) string {
	if i := strings.IndexAny(path, ".["); i >= 0 {
		return path[:i]
	}
	return path
}

// Within reports whether a path is outer, or leads into it. Case does not matter.
func Within(path, outer string) bool {
	if len(path) < len(outer) || !strings.EqualFold(path[:len(outer)], outer) {
		return false
	}
	return len(path) == len(outer) || path[len(outer)] == '.' || path[len(outer)] == '['
}
