// These tests pass as they are. To make them an exercise: replrepl exercise start 19
package ch19

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

const second = 30 // frames

// running starts a game in which c1 has been running east for a second, over a link of 100 ms each
// way. It returns the server's copy of the character, and c1's.
func running(t *testing.T) (g *play.Game, server, owner *shooter.AShooterCharacter) {
	classes := play.Classes(t, shooter.Register)
	g = play.StartWith(t, sim.Config{
		Classes: classes, Clients: 1, Game: ue.Game{Pawn: ue.StaticClass[shooter.AShooterCharacter](classes)},
	})
	server = ue.Cast[shooter.AShooterCharacter](g.Pawn(1))
	owner = play.On(g, 1, server)
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLag: 100})
	owner.HeldInput = ue.FVector{X: 1}
	g.Run(second)
	g.Forget()
	return g, server, owner
}

// wrongMoves counts the moves that the server has disagreed with.
func wrongMoves(g *play.Game) (count int) {
	for _, check := range play.Events[trace.MoveChecked](g, 0) {
		if !check.Good {
			count++
		}
	}
	return count
}

func TestACorrectionCostsTheOwnerNoGround(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)
	start := owner.Location.X

	server.Location.Y += 100
	g.Run(second)

	assert.InDelta(t, 100, owner.Location.Y, 0.1, "the owner takes the server's position")
	assert.InDelta(t, start+600, owner.Location.X, 0.1,
		"a correction is a round trip old: each later move must be made again, once")
	g.Forget()
	g.Run(second)
	assert.Zero(t, wrongMoves(g), "after a replay, the owner predicts correctly again")
}

func TestAReplayKeepsTheKeysThatAreDownNow(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)

	server.Location.Y += 100
	g.Run(3) // the correction arrives in the next frame
	owner.Jump()
	g.Step()

	assert.InDelta(t, 100, owner.Location.Y, 0.1, "the owner takes the server's position")
	assert.Equal(t, character.MOVE_Falling, owner.CharacterMovement.MovementMode,
		"replaying old flags must not swallow a jump that has just been pressed")
}

func TestTheServerAgreesWithAnHonestClient(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)

	owner.Jump()
	g.Run(2 * second)

	assert.Greater(t, server.Location.X, float32(1500), "the server moves the character when a move arrives")
	assert.Zero(t, wrongMoves(g),
		"each move is run once, for the time between its timestamp and the last, though spare copies of it arrive")
}

func TestOneMoveCannotLastLong(t *testing.T) {
	defer blank.Catch(t)
	g, _, owner := running(t)

	owner.CharacterMovement.GetPredictionData_Client_Character().CurrentTimeStamp += 5
	g.Run(second)

	for _, e := range play.Events[trace.MoveSimulated](g, 0) {
		assert.LessOrEqual(t, e.Move.DeltaTime, float32(0.125),
			"a move lasts MaxMoveDeltaTime at most, whatever its timestamp says")
	}
}

func TestAFastClockIsNoFaster(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)
	start := server.Location.X

	for range 10 * second {
		owner.CharacterMovement.GetPredictionData_Client_Character().CurrentTimeStamp += 0.05
		g.Step()
	}

	assert.InDelta(t, 6000, server.Location.X-start, 350,
		"moves cannot add up to more time than the server has seen pass, beyond the margin")
}

func TestNaNIsNotATime(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)

	owner.ServerMoveOld(float32(math.NaN()), ue.FVector_NetQuantize10{X: 2048}, 0)
	g.Run(second)

	assert.False(t, server.Location.ContainsNaN(), "a move with a bad timestamp must not be run")
	assert.Zero(t, wrongMoves(g), "a move with a bad timestamp must leave no trace")
}

func TestASprintSurvivesALostPacket(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)

	g.DropNext("server", "ServerMove")
	owner.Sprint(true)
	g.Run(second)
	assert.InDelta(t, 1200, server.Velocity.X, 0.1, "the server learns of the key from the move's flags")

	owner.Sprint(false)
	g.Run(second)
	assert.InDelta(t, 600, server.Velocity.X, 0.1, "a flag that is clear must be unpacked too")
	assert.Zero(t, wrongMoves(g), "both machines change speed at the same move")
}

func TestASprinterCanStillJump(t *testing.T) {
	defer blank.Catch(t)
	g, server, owner := running(t)

	owner.Sprint(true)
	owner.Jump()
	g.Run(second / 3)

	assert.Greater(t, server.Location.Z, float32(0), "the parent's flags must be packed and unpacked too")
}

func TestEitherSwitchTurnsTheReplayOff(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct{ replay, predict bool }{{true, true}, {false, true}, {true, false}} {
		g, server, _ := running(t)
		settings := &g.Clients[0].World.Settings
		settings.ReplayMoves, settings.PredictMoves = c.replay, c.predict
		server.Location.Y += 100
		g.Run(5)
		corrections := play.Events[trace.MoveCorrected](g, 1)
		require.Len(t, corrections, 1, "each correction is reported once, with traceCorrected")
		assert.Equal(t, c.replay && c.predict, corrections[0].Replayed > 0,
			"moves are made again only if both ReplayMoves and PredictMoves are on: %+v", c)
	}
}

func TestTheServerLimitsEachMove(t *testing.T) {
	defer blank.Catch(t)
	g, server, _ := running(t)
	m, manager := server.CharacterMovement, g.Server.World.GetGameNetworkManager()
	manager.MaxMoveDeltaTime, manager.MovementTimeDiscrepancyMaxTimeMargin = 0.5, 2
	data, east := m.GetPredictionData_Server_Character(), ue.FVector{X: 2048}
	for _, c := range []struct {
		ahead, lasts float32
		tooEarly     bool
		because      string
	}{
		{0, 0.5, false, "a move lasts no longer than the manager's MaxMoveDeltaTime"},
		{1.75, 0.25, true, "a move may use up what is left of the manager's margin, and no more"},
		{2.5, 0, true, "past the margin a move takes no time, and never a negative one"},
	} {
		g.Forget()
		data.TimeDiscrepancy = c.ahead
		require.True(t, m.ServerMove_PerformMovement(data.CurrentClientTimeStamp+1, east, character.FLAG_Custom_0),
			"a move that is cut short is still new")
		assert.InDelta(t, c.ahead+c.lasts, data.TimeDiscrepancy, 1e-4, c.because)
		moves := play.Events[trace.MoveSimulated](g, 0)
		require.Len(t, moves, 1, "each move that is run is reported, with traceSimulated")
		assert.InDelta(t, 1, moves[0].Claimed, 1e-4, "`claimed` is the length that the client asked for")
		assert.Equal(t, c.tooEarly, moves[0].TooEarly, "tooEarly says that it was the margin that cut the move")
		assert.EqualValues(t, character.FLAG_Custom_0, moves[0].Move.Flags, "the report has the move's own flags")
	}
	assert.False(t, m.ServerMove_PerformMovement(data.CurrentClientTimeStamp, east, 0), "a spare copy is not new")
	east.Y = float32(math.NaN())
	assert.False(t, m.ServerMove_PerformMovement(data.CurrentClientTimeStamp+1, east, 0),
		"an acceleration with a NaN in it would spread to the location")
}
