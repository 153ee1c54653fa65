// These tests pass as they are. To make them an exercise: replrepl exercise start 15.3
package ch15

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// minefield returns a mine at X=1000. c1 is its friend and c2 its enemy, and both stand at a distance from it.
func minefield(t *testing.T, distance float32) (*play.Game, *AMine) {
	g := play.Start(t, 2, ue.Register[AMine])
	mine := ue.SpawnActor[AMine](g.Server.World)
	mine.Location = ue.FVector{X: 1000}
	mine.Friends = []*ue.AActor{&g.Controller(g.Clients[0]).AActor}
	g.Pawn(1).Location, g.Pawn(2).Location = ue.FVector{X: 1000, Y: distance}, ue.FVector{X: 1000, Z: distance}
	return g, mine
}

func TestWhoKnowsOfAMine(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct {
		distance                       float32
		spotted, hidden, friend, enemy bool
		idea                           string
	}{
		{distance: 499, friend: true, enemy: true, idea: "anybody senses a mine that is nearer than SenseDistance"},
		{distance: 500, friend: true, idea: "from SenseDistance on, only a friend knows of it"},
		{distance: 14999, spotted: true, friend: true, enemy: true, idea: "a spotted mine is an ordinary actor"},
		{distance: 15000, spotted: true, idea: "an override replaces the cull distance, unless it asks its parent"},
		{distance: 100, hidden: true, idea: "your rule may only narrow the parent's, which leaves out what is hidden"},
	} {
		g, mine := minefield(t, c.distance)
		mine.Spotted, mine.BHidden = c.spotted, c.hidden
		g.Run(3)
		assert.Equal(t, c.friend, play.On(g, 1, mine) != nil, "%s (the friend)", c.idea)
		assert.Equal(t, c.enemy, play.On(g, 2, mine) != nil, "%s (the enemy)", c.idea)
	}
}

// minesOn returns where client n has mines.
func minesOn(g *play.Game, n int, old, fresh *AMine) (places []ue.FVector) {
	for mine := range map[*AMine]bool{old: true, fresh: true} {
		if copied := play.On(g, n, mine); ue.IsValid(copied) {
			places = append(places, copied.Location)
		}
	}
	return places
}

func TestAReplantedMineIsASecretAgain(t *testing.T) {
	defer blank.Catch(t)
	g, mine := minefield(t, 2000)
	mine.Spotted = true
	g.Run(3)
	at := ue.FVector{X: 5000}
	fresh := mine.Replant(at)
	require.NotNil(t, fresh, "Replant returns the mine")
	g.Run(3)
	assert.Empty(t, minesOn(g, 2, mine, fresh),
		"an actor that stops being relevant is updated for seconds more, so the enemy would see where it went")
	assert.Equal(t, []ue.FVector{at}, minesOn(g, 1, mine, fresh), "a friend has one mine, in the new place")
}
