package character_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/sim"
)

var (
	nan      = float32(math.NaN())
	infinity = float32(math.Inf(1))
)

func TestALiarGetsNoFurther(t *testing.T) {
	const seconds = 10
	lies := map[string]func(g *game){
		"position":     func(g *game) { g.owner.Location.X += 100 },
		"speed":        func(g *game) { g.owner.CharacterMovement.MaxWalkSpeed = 6000 },
		"acceleration": func(g *game) { g.owner.CharacterMovement.MaxAcceleration = 1e6 },
		"mode":         func(g *game) { g.owner.CharacterMovement.SetMovementMode(character.MOVE_Flying) },
		"NaN position": func(g *game) { g.owner.Location.X = nan },
	}
	run := func(lie func(*game)) *game {
		g := newGame(t, sim.Config{})
		g.owner.HeldInput = east
		for range seconds * g.TickRate() {
			lie(g)
			g.Step()
		}
		return g
	}
	honest := run(func(*game) {}).server.Location
	for name, lie := range lies {
		g := run(lie)
		assert.InDelta(t, honest.X, g.server.Location.X, 0.01, name)
		assert.Equal(t, character.MOVE_Walking, g.server.CharacterMovement.MovementMode, name)
		assert.NotZero(t, g.corrections, name)
	}

	clocks := map[string]func(g *game){
		"fast clock": func(g *game) {
			g.owner.CharacterMovement.GetPredictionData_Client_Character().CurrentTimeStamp += 0.09
		},
		"extra moves": func(g *game) { g.owner.CharacterMovement.TickComponent(0.1) },
	}
	for name, lie := range clocks {
		g := run(lie)
		assert.Less(t, g.server.Location.X-honest.X, float32(600*0.55),
			"%s: the margin either side, once, and no more", name)
		lead := g.server.Location.X
		for range seconds * g.TickRate() {
			lie(g)
			g.Step()
		}
		assert.InEpsilon(t, 600*seconds, g.server.Location.X-lead, 0.003, "%s: then only the speed limit", name)
	}
}

func TestNonsenseTimeStampsAreDiscarded(t *testing.T) {
	g := newGame(t, sim.Config{})
	g.run(1)
	start := g.server.Location
	for _, timeStamp := range []float32{nan, infinity, -infinity, -1, 0, 0.5, 200, 1e30} {
		g.owner.ServerMove(timeStamp, ue.FVector_NetQuantize10{X: 2048}, ue.FVector_NetQuantize100{}, 0xff,
			ue.FRotator{}, 0xff)
		g.owner.ServerMoveOld(timeStamp, ue.FVector_NetQuantize10{X: nan}, 0xff)
		g.run(0.1)
	}
	assert.Equal(t, start, g.server.Location)

	g.owner.HeldInput = ue.FVector{X: nan}
	g.run(0.2)
	g.owner.HeldInput = east
	g.run(1)
	assert.Greater(t, g.server.Location.X, start.X+400, "honest moves still work")
	assert.Zero(t, g.corrections)
}

func TestSilenceDoesNotStopAFall(t *testing.T) {
	g := newGame(t, sim.Config{})
	g.owner.Jump()
	g.run(0.3)
	assert.Greater(t, g.server.Location.Z, float32(50))

	g.Network.SetCut("c1", true)
	g.run(1)
	assert.Zero(t, g.server.Location.Z)
}
