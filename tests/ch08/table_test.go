// These tests pass as they are. To make them an exercise: replrepl exercise start 8.4
package ch08

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// layTable starts a game, and has some players press Join in the same frame.
func layTable(t *testing.T, names ...string) (*play.Game, *ACardTable) {
	classes := play.Classes(t, ue.Register[ACardTable])
	g := play.StartWith(t, sim.Config{Classes: classes, Game: ue.Game{GameMode: ue.StaticClass[ACardTable](classes)}})
	for _, name := range names {
		_, err := g.Join(sim.JoinOptions{Options: "?Name=" + name})
		require.NoError(t, err)
	}
	g.Settle()
	return g, ue.Cast[ACardTable](g.Server.World.GetAuthGameMode())
}

// admits is a player who gets as far as PreLogin, and never finishes loading.
func admits(table *ACardTable, name string) bool { return table.PreLogin("?Name="+name) == "" }

func TestARushFillsTheSeatsAndNoMore(t *testing.T) {
	defer blank.Catch(t)
	g, table := layTable(t, "Ada", "Bob", "Cy", "Di", "Ed")
	require.EqualValues(t, Seats, table.GetNumPlayers(), "a player who is loading is not counted, yet needs a seat")
	assert.NotNil(t, g.Pawn(1), "the parent's PostLogin is what gives a player a pawn")
}

func TestAPlayerTakesOneSeatAndGivesItBack(t *testing.T) {
	defer blank.Catch(t)
	g, table := layTable(t, "Ada", "Bob")
	require.True(t, admits(table, "Cy"), "once a player has a controller, the kept seat must not count as well")
	require.False(t, admits(table, "Di"), "two players and a kept seat fill the table")
	g.Leave(g.Clients[0])
	g.Settle()
	assert.True(t, admits(table, "Ed"), "a player who leaves frees a seat, and one who was refused holds none")
}

func TestASeatIsKeptOnlySoLong(t *testing.T) {
	defer blank.Catch(t)
	g, table := layTable(t, "Ada", "Bob")
	g.Server.World.TimeSeconds = 100
	require.True(t, admits(table, "Cy"), "the third seat is free")
	g.Server.World.TimeSeconds = 100 + Patience - 0.01
	require.False(t, admits(table, "Di"), "a map may take nearly all of Patience to load")
	g.Server.World.TimeSeconds = 100 + Patience
	assert.True(t, admits(table, "Di"), "no hook runs for one who gives up while loading: only time frees the seat")
}

func TestTryingAgainKeepsTheSameSeat(t *testing.T) {
	defer blank.Catch(t)
	g, table := layTable(t, "Ada", "Bob")
	g.Server.World.TimeSeconds = 100
	require.True(t, admits(table, "Cy"), "the third seat is free")
	g.Server.World.TimeSeconds = 105
	require.True(t, admits(table, "Cy"), "a player must not be shut out by the seat that is being kept for them")
	g.Server.World.TimeSeconds = 100 + Patience + 1
	assert.False(t, admits(table, "Di"), "the second try has a whole map to load, so its time starts again")
}
