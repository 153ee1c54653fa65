package session

import (
	"fmt"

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
´next´ has begun. ´source´ shows any of the functions.`,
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
	for ; err == nil && count > 0; count-- {
		c.world.MarkChanged()
		m, phase := c.world.Sim.Next()
		verb, path := describePhase(m, phase)
		c.emit(text.Remark(text.Bold(fmt.Sprintf("frame %d, %s %s", c.world.Frame(), m.Name, verb))))
		c.emit(text.Indent(2, text.Paragraph(text.Dim(path))))
		c.emit(c.world.Views.NarratePhase()...)
		err = c.world.TakeFailure()
	}
	return err
}

// describePhase returns what a phase does, and the way that it takes through the engine.
func describePhase(m *sim.Machine, phase sim.Phase) (verb, path string) {
	const flush = "UNetConnection.Tick → FlushNet"
	switch driver := m.World.GetNetDriver(); {
	case phase == sim.Tick:
		return "ticks", "UWorld.TickActors → AActor.Tick"
	case driver == nil:
		return []string{sim.Receive: "receives", sim.Send: "sends"}[phase] + " nothing", "It has no UNetDriver."
	case phase == sim.Receive:
		return "receives", "UNetDriver.TickDispatch → UNetConnection.ReceivedPacket → UChannel.ReceivedRawBunch"
	case driver.IsServer():
		return "replicates and sends", "UNetDriver.TickFlush → ServerReplicateActors → ReplicateActor; " + flush
	}
	return "sends", "UNetDriver.TickFlush → " + flush
}
