// These tests pass as they are. To make them an exercise: replrepl exercise start 18
package ch18

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
)

// halfASecond is time enough for a channel to open, or to time out.
const halfASecond = 15

// start returns a game of two players under a graph.
func start(t *testing.T, graph ue.UReplicationDriver) *play.Game {
	return play.StartWith(t, sim.Config{
		Classes: play.Classes(t, shooter.Register), Clients: 2,
		ReplicationDriver: func() ue.UReplicationDriver { return graph },
	})
}

func dropGun(g *play.Game, at ue.FVector) *shooter.AWeapon {
	gun := ue.SpawnActor[shooter.AWeapon](g.Server.World)
	gun.Location = at
	return gun
}

func TestEachPlayerGetsTheirOwnRoom(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, new(IndoorGraph))
	g.Pawn(1).Location = ue.FVector{X: 900}
	g.Pawn(2).Location = ue.FVector{X: 1900}
	gun := dropGun(g, ue.FVector{X: 1100})
	g.Run(halfASecond)

	assert.NotNil(t, play.On(g, 2, gun), "a node must offer the list of the room that this viewer is in")
	assert.Nil(t, play.On(g, 1, gun),
		"c1 is nearer, but behind a wall: whatever a node offers within the cull distance is sent")
}

func TestAnActorIsCarriedNextDoor(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, new(IndoorGraph))
	g.Pawn(1).Location = ue.FVector{X: 500}
	g.Pawn(2).Location = ue.FVector{X: 1500}
	gun := dropGun(g, ue.FVector{X: 600})
	g.Run(halfASecond)
	gun.Location = ue.FVector{X: 1600}
	g.Run(halfASecond)

	assert.NotNil(t, play.On(g, 2, gun), "nobody tells a node that an actor has moved: it must look, once a frame")
	assert.Nil(t, play.On(g, 1, gun),
		"a channel closes only when no node lists the actor, so the old room must forget it")
}

func TestARoomForgetsEverybodyWhoLeaves(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, new(IndoorGraph))
	g.Pawn(1).Location, g.Pawn(2).Location = ue.FVector{X: 500}, ue.FVector{X: 600}
	g.Run(halfASecond)
	g.Pawn(1).Location = ue.FVector{X: 1500}
	g.Run(halfASecond)
	assert.Nil(t, play.On(g, 2, g.Pawn(1)), "each frame's lists start empty, so the first in a room can leave it too")
}
