// Package ch14 holds the tests of chapter 14, and the class of its last exercise.
package ch14

import "github.com/replbook/replbook/ue"

// ACeremony presents each round's prize, which may be an actor that has only just been spawned.
type ACeremony struct {
	ue.AActor
	Round   int32             `ue:"ReplicatedUsing=OnRep_Result"`
	Prize   *ue.AActor        `ue:"ReplicatedUsing=OnRep_Result"`
	Fanfare func(round int32) `ue:"NetMulticast,Reliable"`

	Presented []*ue.AActor // on this machine
	owed      int32
}

// Construct makes it replicate.
func (c *ACeremony) Construct() {
	c.AActor.Construct()
	c.BReplicates = true
}

// GetLifetimeReplicatedProps lists what replicates.
func (c *ACeremony) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	c.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &c.Round)
	ue.DOREPLIFETIME(out, &c.Prize)
}

// Award ends a round, on the server. The first is round 1.
func (c *ACeremony) Award(prize *ue.AActor) {
	c.Round++
	c.Prize = prize
	c.Fanfare(c.Round)
}

// Fanfare_Implementation runs on each machine that is there when a round ends.
func (c *ACeremony) Fanfare_Implementation(round int32) {
	c.owed = round
	c.OnRep_Result()
}

// OnRep_Result runs when Round or Prize changes on a client.
func (c *ACeremony) OnRep_Result() {
	if c.owed == c.Round && c.Prize != nil {
		c.owed = 0
		c.present()
	}
}

func (c *ACeremony) present() { c.Presented = append(c.Presented, c.Prize) }
