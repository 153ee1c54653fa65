package journal

import (
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

type machine struct {
	name    string
	peers   []*Peer // in order of first contact
	byConn  map[trace.Conn]*Peer
	byGUID  map[uint32]*object.UObject // the latest object to have had each
	loaded  []*object.UObject          // with the server's map, until play begins
	levels  map[string]*Level
	reading *Packet // the packet that it accepted last
	from    *Peer   // and where that came from

	// What the events that come next will be about.
	applying *Delivery             // the bunch that it acted on last, if that is known
	lost     []trace.ReferenceLost // from the value that is being read
	readings []trace.StructRead    // likewise
	owners   trace.OwnersWalked

	activity Activity
	journey  Journey
	playing  bool

	irisMachine
}

// A Peer is one machine's view of one of its connections.
type Peer struct {
	Name string // of the machine at the other end
	Conn trace.Conn

	Handshake Fact[trace.HandshakeSent]
	Opened    Stamp
	Message   Fact[trace.MessageReceived]
	Welcomed  Stamp // on the server, when NMT_Login came
	Joined    Stamp
	Beacon    Stamp // when a beacon's handshake ended, in place of a login
	Closed    Fact[trace.ConnectionClosed]
	Overflow  Overflow
	Arrived   Fact[trace.ClientArrived] // at the end of the server's latest seamless travel
	Ignored   Fact[trace.PacketIgnored]
	Heard     Stamp // when it last accepted a packet
	Spoke     Stamp // when it last sent one
	Ping      float64

	NotReady   Fact[trace.Decision]
	Served     Stamp // when an actor last had its turn
	Saturated  Fact[trace.Saturated]
	UnderGraph bool
	Levels     map[string]Fact[trace.LevelReported] // on a server, by sublevel

	// Priorities is the sorted list of the latest frame that had one, in order of deciding.
	Priorities      []trace.Decision
	PrioritiesFrame int
	// Claims are the actors that Iris prioritized, in the latest frame that had any.
	Claims []Fact[trace.Prioritized]

	Traffic Traffic

	superseded bool // the client has begun another connection since

	outgoing, incoming map[int]*Packet    // by wire id
	handshake          *Packet            // the latest that the link delivered
	arriving           []*Packet          // delivered by the link, and not read yet
	reliable           map[pieceId]*Piece // those that may yet be sent again
	channels           map[int]*Link      // by index, until they are freed
	partial            *Delivery          // a bunch of which more pieces will follow
	huge               hugeTransfer
}

func (j *Journal) machine(name string) *machine {
	if j.machines[name] == nil {
		j.machines[name] = &machine{name: name, byConn: map[trace.Conn]*Peer{}, byGUID: map[uint32]*object.UObject{}}
	}
	return j.machines[name]
}

func (j *Journal) peer(m *machine, conn trace.Conn) *Peer {
	peer := m.byConn[conn]
	if peer == nil {
		m.forgetStranger()
		peer = &Peer{Name: j.Machine(conn), Conn: conn}
		m.byConn[conn], m.peers = peer, append(m.peers, peer)
	}
	return peer
}

// forgetStranger keeps a flood of handshakes from filling the journal.
func (m *machine) forgetStranger() {
	if len(m.peers) < keptStrangers {
		return
	}
	if i := slices.IndexFunc(m.peers, func(p *Peer) bool { return !p.IsOpen() }); i >= 0 {
		delete(m.byConn, m.peers[i].Conn)
		m.peers = slices.Delete(m.peers, i, i+1)
	}
}

// followPeer keeps what is known of a connection that has moved to a new address.
func (j *Journal) followPeer(m *machine, conn trace.Conn) {
	stranger, known := j.peer(m, conn), j.Peer(m.name, j.Machine(conn))
	if known != stranger {
		delete(m.byConn, known.Conn)
		known.Conn, known.Handshake, m.byConn[conn] = conn, stranger.Handshake, known
		m.peers = slices.DeleteFunc(m.peers, func(p *Peer) bool { return p == stranger })
	}
}

// IsOpen reports whether the connection has opened, and has not closed.
func (p *Peer) IsOpen() bool { return p.Opened.Happened() && !p.Closed.Happened() }

// Peers returns a machine's connections, open or not, in order of first contact.
func (j *Journal) Peers(machine string) []*Peer { return j.machine(machine).peers }

// Peer returns one machine's view of its connection to another, which may hold nothing. Of several,
// such as a game's and a beacon's, it is the one that a player joined on, or else the latest.
func (j *Journal) Peer(machine, other string) *Peer {
	best := &Peer{Name: other}
	for _, peer := range j.Peers(machine) {
		if peer.Name == other && !peer.superseded && peer.Joined.Seq >= best.Joined.Seq {
			best = peer
		}
	}
	return best
}

func (p *Peer) rank(frame int, e trace.Decision) {
	if e.Rank == 0 {
		return
	}
	if frame != p.PrioritiesFrame {
		p.Priorities, p.PrioritiesFrame = p.Priorities[:0], frame
	}
	p.Priorities = append(p.Priorities, e)
}

// saturated counts a saturated frame, and reports whether it begins a run of them.
func (j *Journal) saturated(p *Peer, e trace.Saturated) bool {
	before := p.Saturated
	p.Saturated = fact(j, e, nil)
	if !before.Happened() || before.Frame != j.now.Frame {
		p.Traffic.SaturatedFrames++
	}
	return !before.Happened() || j.now.Time-before.Time > 1
}

// broughtBy returns the packet that a value came in.
func (m *machine) broughtBy(e trace.PropertyReceived) *Packet {
	if e.Late || m.from == nil {
		return nil
	}
	return m.from.incoming[WireId(e.PacketId)]
}
