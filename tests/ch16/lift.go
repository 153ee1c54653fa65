package ch16

import "github.com/replbook/replbook/ue"

// ALift is parked for most of a match. To send it somewhere, the server sets Target.
type ALift struct {
	ue.AActor
	Height int32 `ue:"Replicated"`
	Target int32

	Turns  int // that the server has given it
	parked float32
}

// Construct makes it replicate, once a second.
func (l *ALift) Construct() {
	l.AActor.Construct()
	l.BReplicates = true
	l.NetUpdateFrequency = 1
}

// GetLifetimeReplicatedProps lists what replicates.
func (l *ALift) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	l.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &l.Height)
}

// PreReplication counts the turns.
func (l *ALift) PreReplication(tracker *ue.FRepChangedPropertyTracker) {
	l.AActor.PreReplication(tracker)
	l.Turns++
}

// Tick runs in every frame, on every machine.
func (l *ALift) Tick(dt float32) {
	if !l.HasAuthority() {
		return
	}
	l.parked += dt
	if l.move() {
		l.parked, l.NetUpdateFrequency = 0, 30
		l.ForceNetUpdate()
	} else if l.parked > 0.5 {
		l.NetUpdateFrequency = 1
	}
}

// move takes the lift one unit towards its target, and reports whether it had anywhere to go.
func (l *ALift) move() bool {
	step := min(max(l.Target-l.Height, -1), 1)
	l.Height += step
	return step != 0
}
