// These tests pass as they are. To make them an exercise: replrepl exercise start 10.3
package ch10

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

func mountCannon(t *testing.T) (*play.Game, *ACannon) {
	g := play.Start(t, 1, ue.Register[ACannon], ue.Register[USight])
	cannon := ue.SpawnActor[ACannon](g.Server.World)
	g.Settle()
	return g, cannon
}

func TestMergedShotsEachGetAFlash(t *testing.T) {
	defer blank.Catch(t)
	g, cannon := mountCannon(t)
	g.DropNext("c1", "Shots")
	for range 3 {
		cannon.Shots++
		g.Step()
	}
	g.Settle()
	assert.Equal(t, 3, play.On(g, 1, cannon).Flashes, "one update can stand for several changes")
}

func TestOldNewsDrawsNoFlash(t *testing.T) {
	defer blank.Catch(t)
	g, cannon := mountCannon(t)
	g.DropNext("c1", "Shots")
	cannon.sight = ue.NewObject[USight](cannon)
	cannon.Shots = 1
	g.Step()
	cannon.Shots = 3
	var values []int32
	for range 10 {
		g.Step()
		values = append(values, play.On(g, 1, cannon).Shots)
	}
	require.Equal(t, []int32{0, 3, 1, 3}, slices.Compact(values), "the engine resends a reliable update, and refreshes")
	assert.Equal(t, 3, play.On(g, 1, cannon).Flashes,
		"a resent reliable update takes a client's value back, and the refresh brings the same shots again")
	cannon.Shots++
	g.Settle()
	assert.Equal(t, 4, play.On(g, 1, cannon).Flashes, "old news must not use up the next shot's flash")
}

func TestALateJoinerSeesOnlyNewShots(t *testing.T) {
	defer blank.Catch(t)
	g, cannon := mountCannon(t)
	cannon.Shots = 5
	late := play.On(g, g.Latecomer(), cannon)
	require.Zero(t, late.Flashes, "a late joiner's first update is the whole history, merged")
	cannon.Shots++
	g.Settle()
	assert.Equal(t, 1, late.Flashes, "the shots that were not drawn must still be remembered as dealt with")
}
