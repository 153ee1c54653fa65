// Package ch09 holds the tests of chapter 9, and a buoy to quieten.
package ch09

import "github.com/replbook/replbook/ue"

// Slack is how far, in centimetres, a client's buoy may be from the server's.
const Slack = 1

// ABuoy floats on water that the server simulates, and that is never quite still.
type ABuoy struct {
	ue.AActor
	Height float32 // on the server: exactly where it is
	Shown  float32 `ue:"Replicated"` // where clients draw it
}

// Construct makes the buoy replicate.
func (b *ABuoy) Construct() {
	b.AActor.Construct()
	b.BReplicates = true
}

// GetLifetimeReplicatedProps lists Shown.
func (b *ABuoy) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.Shown)
}

// Float runs on the server in every frame, with the height of the water.
func (b *ABuoy) Float(height float32) {
	b.Height = height
	if height > b.Shown+Slack || height < b.Shown-Slack {
		b.Shown = height
	}
}
