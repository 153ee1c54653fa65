package ue

import "github.com/replbook/replbook/ue/wire"

// Forge sends a bunch that the engine would never write, as a modified program might. The channel need
// not exist.
func (c *UNetConnection) Forge(index int, write func(*FOutBunch)) {
	bunch := c.newBunch()
	c.growChannels(index)
	c.OutReliable[index]++
	bunch.ChIndex, bunch.ChType = index, wire.CHTYPE_Actor
	bunch.BReliable, bunch.ChSequence = true, c.OutReliable[index]
	write(bunch)
	c.SendRawBunch(bunch)
}
