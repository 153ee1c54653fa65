package character_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

func TestAMinuteOfRandomInputUnderLagNeedsNoCorrection(t *testing.T) {
	for _, rate := range []int{30, 120} {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) {
			g := newGame(t, sim.Config{TickRate: rate})
			g.buildYard()
			g.link(200, 0)
			modes := g.play(1, 60)
			g.run(3)

			assert.Zero(t, g.corrections)
			assert.Equal(t, g.server.Location, g.owner.Location, "not near, but the same bits")
			assert.Len(t, modes, 3, "it walked, fell and swam")
			assert.Equal(t, rate == 120, g.calls["ServerMoveDual"] > 0, "only a fast client holds moves back")
			assert.Less(t, g.calls["ServerMove"], 2*64*61, "and it sends no more than 60 a second")
			g.assertAgreement(t)
		})
	}
}

func TestEverybodyAgreesAfterRandomInputUnderLoss(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := newGame(t, sim.Config{Seed: seed, TickRate: []int{30, 120}[seed/7]})
			g.buildYard()
			g.link(200, 10)
			g.play(seed, 30)
			g.run(5)

			assert.NotZero(t, g.corrections, "the loss did some harm")
			g.assertAgreement(t)
		})
	}
}

func TestWindingTheClockBackCausesNoCorrection(t *testing.T) {
	for _, rate := range []int{30, 120} {
		g := newGame(t, sim.Config{TickRate: rate})
		client := g.owner.CharacterMovement.GetPredictionData_Client_Character()
		for _, now := range []float32{100, 200, 238} { // the server would refuse a single leap
			client.CurrentTimeStamp = now
			g.run(0.3)
		}
		g.link(100, 0)
		g.owner.HeldInput = east
		g.play(3, 4)

		assert.Less(t, client.CurrentTimeStamp, float32(3))
		assert.Less(t, g.server.CharacterMovement.GetPredictionData_Server_Character().CurrentClientTimeStamp,
			float32(3))
		assert.Zero(t, g.corrections)
	}
}

func TestTheServersWallWins(t *testing.T) {
	g := newGame(t, sim.Config{})
	wall := addBox(g.Server, ue.FVector{X: 700}, ue.FVector{X: 50, Y: 500, Z: 500})
	g.link(100, 0)
	g.owner.HeldInput = east
	g.run(2)
	assert.Greater(t, g.owner.Location.X, g.server.Location.X, "the owner keeps walking in")

	g.owner.HeldInput = ue.FVector{}
	g.run(1)
	assert.InDelta(t, 700-50-34, g.server.Location.X, 0.01)
	g.assertAgreement(t)

	wall.Destroy()
	g.owner.HeldInput = east
	g.run(1)
	assert.Greater(t, g.server.Location.X, float32(800))
}

func TestALostJumpIsSentAgain(t *testing.T) {
	g := newGame(t, sim.Config{})
	g.run(0.5)
	g.owner.Jump()
	g.Step()
	for _, datagram := range g.Network.InFlight() {
		g.Network.Drop(datagram, trace.ByRule)
	}
	g.run(0.3)

	assert.Equal(t, character.MOVE_Falling, g.server.CharacterMovement.MovementMode)
	assert.Zero(t, g.corrections)
}

func TestUnansweredMovesAreBounded(t *testing.T) {
	g := newGame(t, sim.Config{})
	g.Network.SetCut("c1", true)
	g.owner.HeldInput = east
	for range 200 {
		g.Step()
		require.LessOrEqual(t, len(g.owner.CharacterMovement.GetPredictionData_Client_Character().SavedMoves),
			character.MaxSavedMoveCount)
	}
	g.Network.SetCut("c1", false)
	g.owner.HeldInput = ue.FVector{}
	g.run(2)
	g.assertAgreement(t)
}

func TestWithoutPredictionTheOwnerWaitsARoundTrip(t *testing.T) {
	g := newGame(t, sim.Config{})
	g.Clients[0].World.Settings.PredictMoves = false
	g.link(200, 0)
	start := g.owner.Location
	g.owner.HeldInput = east
	g.run(0.4)
	assert.Equal(t, start, g.owner.Location)
	g.run(0.2)
	assert.Greater(t, g.owner.Location.X, start.X)

	g.owner.HeldInput = ue.FVector{}
	g.run(2)
	g.assertAgreement(t)
}

func TestWithoutReplayOneCorrectionNeverEnds(t *testing.T) {
	for _, replay := range []bool{true, false} {
		g := newGame(t, sim.Config{})
		g.Clients[0].World.Settings.ReplayMoves = replay
		g.link(100, 0)
		g.owner.HeldInput = east
		g.run(1)
		g.server.Location.Y += 50
		g.run(1)
		g.corrections = 0
		g.run(1)
		assert.Equal(t, replay, g.corrections == 0)
	}
}

func TestAnotherPlayerCanTakeOver(t *testing.T) {
	g := newGame(t, sim.Config{})
	g.run(5)
	g.Controller(g.Clients[1]).Possess(g.server)
	g.run(1)
	g.owner, g.proxy = g.proxy, g.owner
	g.owner.HeldInput, g.proxy.HeldInput = east, east.Scale(-1)
	g.run(1)
	g.owner.HeldInput = ue.FVector{}
	g.run(1)

	assert.Greater(t, g.server.Location.X, float32(600))
	g.assertAgreement(t)
}

func TestAHostMovesWithoutAsking(t *testing.T) {
	g := newGame(t, sim.Config{Mode: sim.Listen})
	host := ue.Cast[character.ACharacter](g.Controller(g.Server).Pawn)
	host.HeldInput = east
	g.run(1)

	assert.Greater(t, host.Location.X, float32(500))
	assert.Empty(t, host.CharacterMovement.GetPredictionData_Client_Character().SavedMoves)
	assert.InDelta(t, host.Location.X, sim.Copy(g.Sim, g.Clients[0], host).Location.X, 0.1)
}
