package sim

import (
	"errors"

	"github.com/replbook/replbook/ue/demo"
)

// PlayReplay plays a recording on one more machine, which is then Demo, in place of any that was. That machine ticks
// last in each frame. It is not among Machines: it is not in the game, and nothing waits for it to settle.
//
// A recording numbers its objects by itself, so of its actors only the placed ones are known as copies of the server's.
func (s *Sim) PlayReplay(file []byte) (*demo.UDemoNetDriver, error) {
	if s.config.Outside != nil {
		return nil, errors.New("a machine on a real network has no second world to play a recording in")
	}
	m, err := s.newMachine("demo", demoNumber, s.Server.World.Settings)
	if err != nil {
		return nil, err
	}
	before := s.Demo
	s.Demo = m // game code runs as the first frame is read
	playback, err := demo.PlayReplay(m.World, file)
	if err != nil {
		s.Demo = before
	}
	return playback, err
}

// demoNumber is the Number of the machine that plays a recording.
const demoNumber = -1

// StopReplay removes that machine.
func (s *Sim) StopReplay() {
	s.Demo = nil
	s.phase %= s.phasesPerFrame()
}

func (s *Sim) phasesPerFrame() int {
	machines := 1 + len(s.Clients)
	if s.Demo != nil {
		machines++
	}
	return phasesPerMachine * machines
}

// isDemo reports whether m is the machine that plays a recording.
func (s *Sim) isDemo(m *Machine) bool { return m != nil && m == s.Demo }
