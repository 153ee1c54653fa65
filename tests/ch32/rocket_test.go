// These tests pass as they are. To make them an exercise: replrepl exercise start 32.1
package ch32

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

const second = 30 // frames

func launch(t *testing.T) (*play.Game, *ARocket) {
	g := play.Start(t, 1, ue.Register[ARocket])
	return g, ue.SpawnActor[ARocket](g.Server.World)
}

func TestEverybodyHearsOneBang(t *testing.T) {
	defer blank.Catch(t)
	g, rocket := launch(t)
	g.Settle()
	copied := play.On(g, 1, rocket)
	g.DropNext("c1", "Stage")
	for range 4 {
		rocket.Explode()
		g.Run(second * 2 / 3)
	}
	assert.NotZero(t, copied.Bangs, "the rocket must outlive a lost update")
	assert.Less(t, copied.Bangs, 2, "a rocket explodes only once, and its OnRep runs for the change to Smoking too")
	assert.Equal(t, 1, rocket.Bangs, "the server gets no OnRep, and a rocket that lingers can be touched again")
}

func TestAPointBlankRocketIsHeard(t *testing.T) {
	defer blank.Catch(t)
	g, rocket := launch(t)
	rocket.Explode()
	g.Run(2)
	copied := play.On(g, 1, rocket)
	require.NotNil(t, copied, "an actor that is destroyed, hidden or torn off before its first turn is never sent")
	assert.Equal(t, 1, copied.Bangs, "this explosion came with the spawn, and is still news")
}

func TestOnlyAFreshExplosionIsHeard(t *testing.T) {
	defer blank.Catch(t)
	for frames, bangs := range map[int]int{second - 2: 1, second + 1: 0} {
		g, rocket := launch(t)
		g.Pawn(1).Location = ue.FVector{X: 40000}
		rocket.Explode()
		g.Run(frames)
		g.Pawn(1).Location = ue.FVector{}
		g.Run(3)
		copied := play.On(g, 1, rocket)
		require.NotNil(t, copied, "a player who comes near gets the wreck")
		assert.Equal(t, bangs, copied.Bangs,
			"a newcomer's OnRep runs too, so the state must say whether it is a second old (after %d frames)", frames)
	}
}

func TestTheWreckLastsThreeSeconds(t *testing.T) {
	defer blank.Catch(t)
	g, rocket := launch(t)
	rocket.Explode()
	g.Run(3*second - 2)
	rocket.Explode()
	copied := play.On(g, 1, rocket)
	require.True(t, ue.IsValid(copied), "the wreck stays for three seconds")
	assert.Equal(t, Smoking, copied.Stage, "after its first second, it is Smoking")
	g.Run(4)
	assert.False(t, ue.IsValid(copied), "it goes three seconds after the first touch")
}
