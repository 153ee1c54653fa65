// These tests pass as they are. To make them an exercise: replrepl exercise start 3
package ch03

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// shutChest starts a listen server with one client, and spawns a chest.
func shutChest(t *testing.T) (*play.Game, *AChest) {
	g := play.StartWith(t, sim.Config{Classes: play.Classes(t, ue.Register[AChest]), Mode: sim.Listen, Clients: 1})
	chest := ue.SpawnActor[AChest](g.Server.World)
	g.Settle()
	return g, chest
}

func TestThoseWhoWatchHearOneFanfare(t *testing.T) {
	defer blank.Catch(t)
	g, chest := shutChest(t)
	for range 2 {
		chest.SetOpen(true)
		g.Settle()
	}
	assert.True(t, play.On(g, 1, chest).LidUp, "a client draws what its OnRep tells it to")
	assert.Equal(t, 1, play.On(g, 1, chest).Fanfares, "the chest opened once")
	assert.True(t, chest.LidUp, "nothing calls the host's OnRep unless you do")
	assert.Equal(t, 1, chest.Fanfares,
		"a client gets no OnRep for a value that has not changed, and nor should the host")
}

func TestALateJoinerHearsNothing(t *testing.T) {
	defer blank.Catch(t)
	g, chest := shutChest(t)
	chest.SetOpen(true)
	late := play.On(g, g.Latecomer(), chest)
	assert.True(t, late.LidUp, "the first OnRep comes before BeginPlay, and the lid must follow it all the same")
	assert.Zero(t, late.Fanfares, "an OnRep before BeginPlay is a first sight, not a change")
}

func TestShuttingIsQuiet(t *testing.T) {
	defer blank.Catch(t)
	g, chest := shutChest(t)
	for _, open := range []bool{true, false} {
		chest.SetOpen(open)
		g.Settle()
	}
	assert.False(t, play.On(g, 1, chest).LidUp, "the lid follows the value, in both directions")
	assert.Equal(t, 1, play.On(g, 1, chest).Fanfares,
		"an OnRep runs for every change, not only the one that you had in mind")
}
