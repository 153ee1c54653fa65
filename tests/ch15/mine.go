// Package ch15 holds the tests of chapter 15, and the class of its last exercise.
package ch15

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// SenseDistance is how near an enemy must be to know of a mine that has not been spotted.
const SenseDistance = 500

// AMine is a secret from all but its friends. Only the server's fields are set.
type AMine struct {
	ue.AActor
	Friends []*ue.AActor // player controllers
	Spotted bool
}

// Construct makes it replicate, with its movement.
func (m *AMine) Construct() {
	m.AActor.Construct()
	m.BReplicates, m.BReplicateMovement = true, true
}

// IsNetRelevantFor decides who is sent the mine.
func (m *AMine) IsNetRelevantFor(viewer *ue.FNetViewer) bool {
	known := m.Spotted || slices.Contains(m.Friends, viewer.InViewer)
	sensed := m.GetActorLocation().Sub(viewer.ViewLocation).Size() < SenseDistance
	return (known || sensed) && m.AActor.IsNetRelevantFor(viewer)
}

// Replant buries the mine somewhere else, and returns it.
func (m *AMine) Replant(at ue.FVector) *AMine {
	fresh := ue.SpawnActor[AMine](m.GetWorld())
	fresh.Location, fresh.Friends = at, m.Friends
	m.Destroy()
	return fresh
}
