package sim

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// A Phase is a third of one machine's frame.
type Phase uint8

// The phases, in order.
const (
	Receive Phase = iota // UWorld.TickDispatch
	Tick                 // UWorld.TickActors
	Send                 // UWorld.TickFlush

	phasesPerMachine = 3
)

// TickRate returns how many frames make a second.
func (s *Sim) TickRate() int { return s.config.TickRate }

// MidFrame reports whether Next has begun a frame and not yet finished it.
func (s *Sim) MidFrame() bool { return s.phase > 0 }

// Upcoming returns what Next will run.
func (s *Sim) Upcoming() (*Machine, Phase) {
	machine := s.Server
	if number := s.phase / phasesPerMachine; number > len(s.Clients) {
		machine = s.Demo
	} else if number > 0 {
		machine = s.Clients[number-1]
	}
	return machine, Phase(s.phase % phasesPerMachine)
}

// Next runs one phase of one machine, and returns which. The server goes first. The order makes no
// difference to the game, since nothing sent in a frame arrives before the next.
func (s *Sim) Next() (*Machine, Phase) {
	dt := 1 / float64(s.config.TickRate)
	if s.phase == 0 {
		s.Frame++
		s.Network.Advance(dt)
	}
	machine, phase := s.Upcoming()
	switch phase {
	case Receive:
		machine.World.TickDispatch(dt)
	case Tick:
		machine.World.TickActors(dt)
	case Send:
		machine.World.TickFlush(dt)
	}
	s.phase = (s.phase + 1) % s.phasesPerFrame()
	return machine, phase
}

// Step runs a frame, or what is left of one.
func (s *Sim) Step() {
	s.Next()
	for s.MidFrame() {
		s.Next()
	}
}

// Run runs some frames.
func (s *Sim) Run(frames int) {
	for range frames {
		s.Step()
	}
}

// SettleSeconds is how much simulated time Settle gives a world before it gives up.
const SettleSeconds = 10

// Settle runs until logins are done, every awake actor has had its turn, nothing is unacked, and no call is
// queued or in flight. It returns nil, or if that has not happened in SettleSeconds, what is still busy.
func (s *Sim) Settle() *Busy {
	settler := s.NewSettler()
	for !settler.Step() {
	}
	return settler.Busy
}

// Busy is something that keeps a simulation from being settled.
type Busy struct {
	Machine *Machine
	ue.Backlog
}

// A Settler is Settle, a frame at a time.
type Settler struct {
	// Busy is what was unfinished after the latest frame, or nil.
	Busy *Busy

	sim        *Sim
	framesLeft int
	impatient  bool // it is the first settling of a crowd
	restless   int  // for how many frames in a row there has been traffic, since the last login
	travelled  bool // the server has, since settling began
	marks      map[*ue.UNetDriver]ue.Mark
}

// crowd is the most clients for which a new game that never rests, as when its pawns change in every frame, is given
// the whole of SettleSeconds. The cost of that wait grows with the square of their number.
const crowd = 8

// NewSettler starts settling from now. Before the first frame of a game of more than eight clients, it will give
// up after a second of unbroken traffic.
func (s *Sim) NewSettler() *Settler {
	t := &Settler{sim: s, framesLeft: SettleSeconds * s.config.TickRate, marks: map[*ue.UNetDriver]ue.Mark{}}
	t.impatient = s.Frame == 0 && len(s.Clients) > crowd
	t.mark()
	return t
}

func (t *Settler) mark() {
	for _, m := range t.sim.Machines() {
		for _, driver := range m.World.NetDrivers() {
			t.marks[driver] = driver.Mark()
		}
	}
}

// Step runs one frame, and reports whether it was the last: either all is settled, or time is up.
func (t *Settler) Step() (done bool) {
	t.travelled = t.travelled || t.sim.Server.World.IsTravelling()
	t.sim.Step()
	t.framesLeft--
	t.Busy = t.findBusy()
	if t.Busy != nil && t.Busy.RunsGameCode {
		t.mark() // an actor that has had its turn may change again, and so needs another
	}
	t.restless++
	if !t.impatient || !t.Busy.isTraffic() || slices.ContainsFunc(t.sim.Clients, t.sim.isLoggingIn) {
		t.restless = 0
	}
	return t.Busy == nil || t.framesLeft == 0 || t.restless == t.sim.config.TickRate
}

// isTraffic reports whether an update or a call is in flight. A wait for a turn, or for bandwidth, is neither.
func (b *Busy) isTraffic() bool {
	return b != nil && b.Conn != nil && (b.Object != nil || b.RunsGameCode)
}

func (s *Sim) isLoggingIn(m *Machine) bool {
	c := m.ServerConnection()
	return c != nil && c.State != ue.USOCK_Closed && !s.Connected(m)
}

func (t *Settler) findBusy() (busy *Busy) {
	for _, m := range t.sim.Machines() {
		if m.World.IsTravelling() {
			return &Busy{m, ue.Backlog{What: "a map has yet to load", RunsGameCode: true}}
		}
		if t.travelled && m != t.sim.Server && t.sim.isLoggingIn(m) {
			return &Busy{m, ue.Backlog{What: "it is not in the game that the server has now", RunsGameCode: true}}
		}
		for _, driver := range m.World.NetDrivers() {
			backlog := driver.Backlog(t.marks[driver])
			if backlog.RunsGameCode {
				return &Busy{m, backlog}
			} else if backlog.What != "" && busy == nil {
				busy = &Busy{m, backlog}
			}
		}
	}
	return busy
}
