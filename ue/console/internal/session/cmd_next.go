package session

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/explain"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/sim"
)

var nextCommand = &command{
	name:    "next",
	usage:   "next [N]",
	summary: "Runs one phase of one machine, naming the functions it goes through",
	details: `
A frame has three phases on each machine: receive, tick, and send. The server goes first, which makes
no difference, since nothing sent in a frame arrives before the next. ´step´ finishes a frame that
´next´ has begun.

The functions come from the real call stack, at each event that the engine reported, and each stands after or
under its caller. One that ran without leading to any event is not seen. ´source´ shows any of them.`,
	example: `
spawn Weapon gun
next 3`,
	effect: changes,
	run:    next,
}

func next(c *call) (err error) {
	const mostPhases = 1000
	count := 1
	if err = c.want(0, 1, ""); err == nil && len(c.words) == 1 {
		count, err = number("N", c.words[0], 1, mostPhases)
	}
	for ran := 0; err == nil && ran < count; ran++ {
		if ran > 0 && c.ctx.Err() != nil {
			c.text = fmt.Sprint("next ", ran)
			return stopped{interrupted(c.ctx, "stopped after %s", text.Count(ran, "phase"))}
		}
		c.world.MarkChanged()
		c.runPhase()
		err = c.world.TakeFailure()
	}
	return err
}

func (s *Session) runPhase() {
	var calls explain.Calls
	s.world.Witness = calls.Witness
	defer func() { s.world.Witness = nil }()
	m, phase := s.world.Sim.Next()
	heading := text.Bold(fmt.Sprintf("frame %d, %s %s", s.world.Frame(), m.Name, phaseVerb(m, phase)))
	tree := calls.Block()
	if len(tree.Rows) == 0 {
		heading = append(heading, text.Dim(": nothing to report")...)
	}
	s.emit(text.Remark(heading), tree)
	s.emit(s.world.Views.NarratePhase()...)
}

func phaseVerb(m *sim.Machine, phase sim.Phase) string {
	switch driver := m.World.GetNetDriver(); {
	case phase == sim.Tick:
		return "ticks"
	case driver == nil:
		return "has no UNetDriver to " + []string{sim.Receive: "receive", sim.Send: "send"}[phase] + " with"
	case phase == sim.Receive:
		return "receives"
	case driver.IsServer():
		return "replicates and sends"
	}
	return "sends"
}
