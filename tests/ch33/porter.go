// Package ch33 holds the tests of chapter 33, and the classes of its exercise.
package ch33

import "github.com/replbook/replbook/ue"

// HandHeight is how far above its porter a lamp is carried.
const HandHeight = 120

// ALamp sleeps while it lies on the ground.
type ALamp struct {
	ue.AActor
	ServerFlash func() `ue:"Server,Reliable"`
	Flashes     int
}

// Construct makes it replicate, with its movement, and sleep.
func (l *ALamp) Construct() {
	l.AActor.Construct()
	l.BReplicates, l.BReplicateMovement, l.NetDormancy = true, true, ue.DORM_DormantAll
}

// ServerFlash_Implementation counts.
func (l *ALamp) ServerFlash_Implementation() { l.Flashes++ }

// APorter carries one lamp at a time. Only the server calls Take and Drop.
type APorter struct {
	ue.APawn
	Held *ALamp // on the server
}

// Take picks a lamp up.
func (p *APorter) Take(lamp *ALamp) {
	if lamp.GetOwner() != nil {
		return
	}
	p.Drop()
	p.Held = lamp
	lamp.SetNetDormancy(ue.DORM_Awake)
	lamp.SetOwner(p)
	lamp.AttachToActor(p)
	lamp.Location = ue.FVector{Z: HandHeight}
}

// Drop puts down whatever is held.
func (p *APorter) Drop() {
	lamp := p.Held
	if lamp == nil {
		return
	}
	p.Held = nil
	lamp.DetachFromActor()
	lamp.Location = p.GetActorLocation()
	lamp.SetOwner(nil)
	lamp.SetNetDormancy(ue.DORM_DormantAll)
}
