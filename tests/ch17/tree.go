// Package ch17 holds the tests of chapter 17, and the class of its last exercise.
package ch17

import "github.com/replbook/replbook/ue"

// FullWood is what a tree has in the map.
const FullWood = 10

// ATree is one of thousands in the map. Only the server calls Chop, Grow and Carve.
type ATree struct {
	ue.AActor
	Wood     int32  `ue:"Replicated"`
	Initials string `ue:"Replicated"`
}

// Construct has it asleep from the start.
func (t *ATree) Construct() {
	t.AActor.Construct()
	t.BReplicates = true
	t.NetDormancy, t.Wood = ue.DORM_Initial, FullWood
}

// GetLifetimeReplicatedProps lists what replicates.
func (t *ATree) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	t.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &t.Wood)
	ue.DOREPLIFETIME(out, &t.Initials)
}

// Chop takes some wood, or all that there is. The amount is never negative.
func (t *ATree) Chop(amount int32) {
	if amount == 0 {
		return
	}
	t.SetNetDormancy(ue.DORM_Awake)
	t.Wood = max(t.Wood-amount, 0)
}

// Grow adds one unit of wood. The game calls it now and then, for as long as the tree is not full.
func (t *ATree) Grow() {
	t.Wood++
	if t.Wood == FullWood {
		t.SetNetDormancy(ue.DORM_DormantAll)
	}
}

// Carve replaces the initials in the bark.
func (t *ATree) Carve(initials string) {
	if initials != t.Initials {
		t.FlushNetDormancy()
		t.Initials = initials
	}
}
