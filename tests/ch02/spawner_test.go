// These tests pass as they are. To make them an exercise: replrepl exercise start 2
package ch02

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// startLevel plays a map that holds one spawner.
func startLevel(t *testing.T, mode sim.Mode, clients int) *play.Game {
	classes := play.Classes(t, ue.Register[ACrate], ue.Register[ACrateSpawner])
	level := []ue.PlacedActor{{Class: ue.StaticClass[ACrateSpawner](classes), Name: "spawner"}}
	return play.StartWith(t, sim.Config{Classes: classes, Mode: mode, Clients: clients, Game: ue.Game{Map: level}})
}

func countCrates(world *ue.UWorld) (n int) {
	for _, actor := range world.Actors() {
		if ue.Cast[ACrate](actor) != nil {
			n++
		}
	}
	return n
}

func TestEveryMachineHasOneCrate(t *testing.T) {
	defer blank.Catch(t)
	g := startLevel(t, sim.Dedicated, 2)
	assert.Equal(t, 1, countCrates(g.Server.World), "the server spawns the crate that everybody shares")
	assert.Equal(t, 1, countCrates(g.Clients[0].World),
		"a client runs the map's BeginPlay too, and is sent the server's crate as well")
}

func TestEveryKindOfServerSpawnsIt(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, 1, countCrates(startLevel(t, sim.Listen, 1).Server.World),
		"a listen server holds the originals too")
	assert.Equal(t, 1, countCrates(startLevel(t, sim.Standalone, 0).Server.World),
		"a standalone game is a server that nobody can join")
}

func TestEveryMachineHums(t *testing.T) {
	defer blank.Catch(t)
	for _, machine := range startLevel(t, sim.Listen, 1).Machines() {
		spawner := ue.Cast[ACrateSpawner](machine.World.FindPlacedActor("spawner"))
		assert.True(t, spawner.Humming, "Humming does not replicate, so %s must start it for itself", machine.Name)
	}
}
