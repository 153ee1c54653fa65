package journal

import (
	"slices"

	"github.com/replbook/replbook/ue/trace"
)

// A Journey is one machine's latest travel, or the load that went with its login.
type Journey struct {
	Started Fact[trace.TravelStarted]
	Left    Fact[trace.MapLeft] // the latest, which may be a transition map
	Loading Fact[trace.MapLoading]
	Loaded  Fact[trace.MapLoaded] // never a transition map
	// Before is the travel that led to Loaded. It is Started, until the next one begins.
	Before Fact[trace.TravelStarted]
}

// IsUnderway reports whether the machine has set off, and has no map yet.
func (t Journey) IsUnderway() bool { return t.Started.Seq > t.Loaded.Seq }

// IsLoading reports whether it is in the middle of a load.
func (t Journey) IsLoading() bool { return t.Loading.Seq > max(t.Loaded.Seq, t.Left.Seq) }

// Journey returns a machine's.
func (j *Journal) Journey(machine string) Journey { return j.machine(machine).journey }

func (j *Journal) recordTravel(m *machine, event trace.Event) {
	switch e := event.(type) {
	case trace.TravelStarted:
		m.journey.Started = fact(j, e, nil)
		for _, peer := range m.peers {
			peer.Arrived = Fact[trace.ClientArrived]{}
		}
	case trace.MapLeft:
		m.journey.Left = fact(j, trace.MapLeft{Map: e.Map}, nil)
		m.loaded = nil
	case trace.MapLoading:
		m.journey.Loading = fact(j, e, nil)
	case trace.MapLoaded:
		if !e.Transition {
			m.journey.Loaded, m.journey.Before = fact(j, e, nil), m.journey.Started
		}
	case trace.ClientArrived:
		j.peer(m, e.Conn).Arrived = fact(j, e, nil)
	case trace.MessageReceived:
		if e.Name == "NMT_Login" {
			j.peer(m, e.Conn).Welcomed = j.now
		}
	case trace.Replaced:
		j.touch(m, e.New).Replaces = fact(j, e, nil)
	case trace.HandshakeSent:
		if e.Step == trace.HandshakeInitial && !e.Restart && j.peer(m, e.Conn).Closed.Happened() {
			j.beginAgain(m, j.peer(m, e.Conn))
		}
	}
}

// beginAgain forgets both ends of a client's last connection, and all that was sent on it.
func (j *Journal) beginAgain(m *machine, old *Peer) {
	delete(m.byConn, old.Conn)
	m.peers = slices.DeleteFunc(m.peers, func(p *Peer) bool { return p == old })
	if m.journey.Left.Seq < old.Closed.Seq && !m.journey.IsUnderway() {
		return // a beacon's
	}
	server := j.machine(Server)
	server.peers = slices.DeleteFunc(server.peers, func(p *Peer) bool {
		gone := p.superseded && !p.IsOpen()
		if gone {
			delete(server.byConn, p.Conn)
		}
		p.superseded = p.superseded || p.Name == m.name
		return gone
	})
	for _, facts := range j.facts {
		delete(facts.links, m.name)
	}
}
