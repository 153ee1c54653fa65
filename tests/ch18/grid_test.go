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

func TestTheSquareFollowsTheCullDistanceAndTheCellSize(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct {
		radius, cellSize float32
		across           int
		because          string
	}{
		{4000, 10_000, 1, "a circle that stays inside its cell needs no other"},
		{26_000, 10_000, 7, "each class has a cull distance of its own, and the setting holds its square"},
		{320_000, 10_000, 65, "a circle that is exactly 64 cells wide still goes in the grid"},
		{161_000, 5000, 0, "a circle that is wider than 64 of this grid's cells goes in everywhere alone"},
	} {
		graph := new(ue.UBasicReplicationGraph)
		g, grid, info := start(t, graph), &graph.GridNode, ue.NewClassReplicationInfo()
		grid.CellSize, info.CullDistanceSquared = c.cellSize, c.radius*c.radius
		class := ue.StaticClass[shooter.AWeapon](g.Server.World.Classes())
		graph.GlobalActorReplicationInfoMap.SetClassInfo(class, info)
		gun := dropGun(g, ue.FVector{X: 5000, Y: 1_005_000})
		g.Step()
		across := 0
		for i := -40; i <= 40; i++ {
			if grid.Cell(grid.CellAt(gun.Location.Add(ue.FVector{X: float32(i) * c.cellSize}))) != nil {
				across++
			}
		}
		assert.Equal(t, c.across, across, c.because)
	}
}
