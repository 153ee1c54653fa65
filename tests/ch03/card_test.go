// These tests pass as they are. To make them an exercise: replrepl exercise start 3
package ch03

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// deal puts a queen on the table, face down.
func deal(t *testing.T) (*play.Game, *ACard) {
	g := play.Start(t, 2, ue.Register[ACard])
	card := ue.SpawnActor[ACard](g.Server.World)
	card.Rank = 12
	g.Settle()
	return g, card
}

func TestTheRankWaitsUntilTheCardIsTurned(t *testing.T) {
	defer blank.Catch(t)
	g, card := deal(t)
	assert.Zero(t, play.On(g, 1, card).Rank, "COND_Custom is on until an override turns it off")
	card.FaceUp = true
	g.Settle()
	for client := 1; client <= 2; client++ {
		assert.EqualValues(t, 12, play.On(g, client, card).Rank,
			"an override lasts until it is set again; then what it kept back goes to everybody")
	}
}

func TestTurningItDownTakesNothingBack(t *testing.T) {
	defer blank.Catch(t)
	g, card := deal(t)
	card.FaceUp = true
	g.Settle()
	card.FaceUp, card.Rank = false, 3
	g.Settle()
	assert.EqualValues(t, 12, play.On(g, 1, card).Rank, "a client keeps what it last heard, and hears no more")
}

func TestTheCardStillMoves(t *testing.T) {
	defer blank.Catch(t)
	g, card := deal(t)
	card.Location.X = 50
	g.Settle()
	assert.EqualValues(t, 50, play.On(g, 1, card).Location.X,
		"the parent's PreReplication is what gathers the actor's movement")
}
