// Package ch10 holds the tests of chapter 10, and a cannon whose flashes must add up.
package ch10

import "github.com/replbook/replbook/ue"

// ACannon tells clients of its shots by counting them.
type ACannon struct {
	ue.AActor
	Shots   int32 `ue:"ReplicatedUsing=OnRep_Shots"` // on the server it only ever rises
	Flashes int   // how many this machine has drawn

	sight *USight
	noted int32
}

// A USight is a subobject, so the update that fits one goes reliably.
type USight struct{ ue.UObject }

// IsSupportedForNetworking lets a sight be sent.
func (*USight) IsSupportedForNetworking() bool { return true }

// Construct makes the cannon replicate.
func (c *ACannon) Construct() {
	c.AActor.Construct()
	c.BReplicates = true
}

// GetLifetimeReplicatedProps lists Shots.
func (c *ACannon) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	c.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &c.Shots)
}

// ReplicateSubobjects sends the sight, if there is one.
func (c *ACannon) ReplicateSubobjects(channel *ue.UActorChannel) {
	c.AActor.ReplicateSubobjects(channel)
	channel.ReplicateSubobject(c.sight)
}

// OnRep_Shots runs on a client.
func (c *ACannon) OnRep_Shots(old int32) {
	if c.HasActorBegunPlay() {
		for range c.Shots - c.noted {
			c.flash()
		}
	}
	c.noted = max(c.noted, c.Shots)
}

func (c *ACannon) flash() { c.Flashes++ }
