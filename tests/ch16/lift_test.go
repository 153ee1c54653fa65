// These tests pass as they are. To make them an exercise: replrepl exercise start 16.4
package ch16

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// newLift returns a lift that has been parked for a while, and is between two turns.
func newLift(t *testing.T) (g *play.Game, original, copied *ALift) {
	g = play.Start(t, 1, ue.Register[ALift])
	original = ue.SpawnActor[ALift](g.Server.World)
	g.Run(2*second + 5)
	return g, original, play.On(g, 1, original)
}

func TestEachStepOfTheLiftIsSent(t *testing.T) {
	defer blank.Catch(t)
	g, lift, copied := newLift(t)
	lift.Target = 5
	var heights []int32
	for range 8 {
		g.Step()
		heights = append(heights, copied.Height)
	}
	assert.Equal(t, []int32{0, 1, 2, 3, 4, 5, 5, 5}, heights,
		"only the server moves it, and a new frequency does not bring forward a turn that is already scheduled")
}

func TestTheLiftsLastStepIsRepairedPromptly(t *testing.T) {
	defer blank.Catch(t)
	g, lift, copied := newLift(t)
	lift.Target = 5
	g.Run(4)
	for range 2 {
		g.DropNext("c1", "Height")
	}
	g.Run(second / 2)
	assert.EqualValues(t, 5, copied.Height, "a lost update is sent again only at a turn, so do not slow down at once")
}

func TestAParkedLiftIsCheap(t *testing.T) {
	defer blank.Catch(t)
	g, lift, _ := newLift(t)
	for _, target := range []int32{5, 0} {
		lift.Target = target
		g.Run(5 + second)
		require.Equal(t, target, lift.Height, "the server's lift moves one unit in each frame")
		lift.Turns = 0
		g.Run(3 * second)
		assert.Equal(t, 3, lift.Turns, "a second after it stops, it should be back to one turn a second")
	}
}
