// Package ch21 holds the tests of chapter 21, and the class of its last exercise.
package ch21

import "github.com/replbook/replbook/ue"

// ATrigger sends its owner's presses to the server, with one unreliable call in each frame.
type ATrigger struct {
	ue.AActor
	ServerInput func(frame uint8, history uint32) `ue:"Server"`

	Fired []uint8 // on the server: the frames of the presses

	// Each machine has its own of these.
	frame   uint8
	history uint32
}

// Construct makes it replicate.
func (t *ATrigger) Construct() {
	t.AActor.Construct()
	t.BReplicates = true
}

// Sample is called once in each of the owner's frames. The first is frame 1, and frame 0 follows 255.
func (t *ATrigger) Sample(pressed bool) {
	t.frame++
	t.history <<= 1
	if pressed {
		t.history |= 1
	}
	t.ServerInput(t.frame, t.history)
}

// ServerInput_Implementation runs for each call that is not lost.
func (t *ATrigger) ServerInput_Implementation(frame uint8, history uint32) {
	for t.frame != frame {
		t.frame++
		if history>>(frame-t.frame)&1 == 1 {
			t.fire(t.frame)
		}
	}
}

func (t *ATrigger) fire(frame uint8) { t.Fired = append(t.Fired, frame) }
