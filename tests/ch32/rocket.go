// Package ch32 holds the tests of chapter 32, and the class of its exercise.
package ch32

import "github.com/replbook/replbook/ue"

// The stages of a rocket.
const (
	Flying uint8 = iota
	Exploding
	Smoking
)

// ARocket has no RPCs.
type ARocket struct {
	ue.AActor
	Stage uint8 `ue:"ReplicatedUsing=OnRep_Stage"`

	Bangs int // that this machine has played
	timer ue.FTimerHandle
}

// Construct makes it replicate.
func (r *ARocket) Construct() {
	r.AActor.Construct()
	r.BReplicates = true
}

// GetLifetimeReplicatedProps lists what replicates.
func (r *ARocket) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	r.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &r.Stage)
}

// Explode is called on the server, for each thing that the rocket touches.
func (r *ARocket) Explode() {
	if r.Stage != Flying {
		return
	}
	r.Stage = Exploding
	r.OnRep_Stage()
	r.GetWorldTimerManager().SetTimer(&r.timer, r, func() { r.Stage = Smoking }, 1, false)
	r.SetLifeSpan(3)
}

// OnRep_Stage runs when a new stage arrives.
func (r *ARocket) OnRep_Stage() {
	if r.Stage == Exploding {
		r.bang()
	}
}

func (r *ARocket) bang() { r.Bangs++ }
