// These tests pass as they are. To make them an exercise: replrepl exercise start 18.2
package ch18

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/shooter"
)

func TestAnActorIsSeenFromEverySide(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, new(ue.UBasicReplicationGraph))
	gun := dropGun(g, ue.FVector{X: 5000, Y: 5000})
	for _, offset := range []ue.FVector{{X: 14_000}, {X: -14_000}, {Y: 14_000}, {Y: -14_000}} {
		g.Pawn(1).Location = gun.Location.Add(offset)
		g.Run(halfASecond)
		assert.NotNil(t, play.On(g, 1, gun),
			"a viewer reads only its own cell, so the actor must be in every cell that it can be seen from")
	}
}

func TestFarCellsNeverHearOfIt(t *testing.T) {
	defer blank.Catch(t)
	graph := new(ue.UBasicReplicationGraph)
	g := start(t, graph)
	gun := dropGun(g, ue.FVector{X: 505_000})
	g.Run(1)

	grid := &graph.GridNode
	assert.NotNil(t, grid.Cell(grid.CellAt(gun.Location)),
		"an actor with a cull distance belongs in the cells around it")
	assert.Nil(t, grid.Cell(grid.CellAt(gun.Location.Add(ue.FVector{X: 30_000}))),
		"the square is as wide as the cull circle, and no wider")
}

func TestNoCullDistanceMeansEverywhere(t *testing.T) {
	defer blank.Catch(t)
	graph := new(ue.UBasicReplicationGraph)
	g := start(t, graph)
	class := ue.StaticClass[shooter.AWeapon](g.Server.World.Classes())
	graph.GlobalActorReplicationInfoMap.SetClassInfo(class, ue.NewClassReplicationInfo())
	gun := dropGun(g, ue.FVector{X: 500_000})
	g.Run(halfASecond)

	assert.NotNil(t, play.On(g, 1, gun), "a cull distance of 0 is no limit, and not a square of no size")
}
