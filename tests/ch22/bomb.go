// Package ch22 holds the tests and exercises of chapter 22, on a match.
package ch22

import "github.com/replbook/replbook/ue"

// ABomb has a fuse, which stops burning for as long as somebody holds it. Every machine can show what is left.
type ABomb struct {
	ue.AActor
	Burning  bool    `ue:"Replicated"`
	Seconds  float32 `ue:"Replicated"` // its meaning is up to Light, Hold and SecondsLeft
	Exploded bool    `ue:"Replicated"`

	fuse ue.FTimerHandle
}

// Construct gives the bomb ten seconds of fuse.
func (b *ABomb) Construct() {
	b.AActor.Construct()
	b.BReplicates, b.Seconds = true, 10
}

// GetLifetimeReplicatedProps lists the three properties.
func (b *ABomb) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.Burning)
	ue.DOREPLIFETIME(out, &b.Seconds)
	ue.DOREPLIFETIME(out, &b.Exploded)
}

// Light sets the fuse burning, from where it had stopped.
func (b *ABomb) Light() {
	if b.Burning {
		return
	}
	b.GetWorldTimerManager().SetTimer(&b.fuse, b, b.explode, b.Seconds, false)
	b.Burning, b.Seconds = true, b.Seconds+b.GetWorld().GetGameState().GetServerWorldTimeSeconds()
}

// Hold stops the fuse.
func (b *ABomb) Hold() {
	// With nothing left it is too late: the timer is about to fire, and Light could not set another for 0 seconds.
	if left := b.SecondsLeft(); left > 0 {
		b.GetWorldTimerManager().ClearTimer(&b.fuse)
		b.Burning, b.Seconds = false, left
	}
}

// SecondsLeft is what the bomb's display shows.
func (b *ABomb) SecondsLeft() float32 {
	if !b.Burning {
		return b.Seconds
	}
	return max(b.Seconds-b.GetWorld().GetGameState().GetServerWorldTimeSeconds(), 0)
}

func (b *ABomb) explode() { b.Exploded = true }
