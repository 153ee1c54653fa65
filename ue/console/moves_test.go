package console_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/core"
)

func TestASnapshotHasWhatItTakesToDrawCharacters(t *testing.T) {
	r := newRig(t)
	for _, entry := range []string{
		"new pawn=Character", "spawn BlockingVolume wall Location={0, 900, 0}", "pawn1.Location.Y = 90", "run 2",
	} {
		r.run(entry)
	}
	actors := map[string]console.Actor{}
	for _, actor := range r.Snapshot().Actors {
		actors[actor.Label] = actor
	}
	pawn, wall := actors["pawn1"], actors["wall"]
	assert.True(t, pawn.Character && pawn.Spatial)
	assert.InDelta(t, 90, pawn.Copies[2].Location.Y, 0.1)
	assert.InDelta(t, 30, pawn.Copies[2].Drawn.Y, 0.1)
	assert.False(t, wall.Character || wall.Copies[1].Exists)
	assert.Equal(t, core.FVector{X: 100, Y: 100, Z: 100}, wall.Extent)
}
