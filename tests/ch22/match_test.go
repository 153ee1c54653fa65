// These tests pass as they are. To make them an exercise: replrepl exercise start 22
package ch22

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

func run(g *play.Game, seconds float64) { g.Run(int(seconds * float64(g.TickRate()))) }

// join logs a player in, which takes half a second.
func join(t *testing.T, g *play.Game, name string) (*sim.Machine, *ue.APlayerController) {
	machine, err := g.Join(sim.JoinOptions{Options: "?Name=" + name})
	require.NoError(t, err)
	run(g, 0.5)
	return machine, g.Controller(machine)
}

func plantBomb(t *testing.T) (*play.Game, *ABomb) {
	g := play.Start(t, 1, ue.Register[ABomb])
	g.Server.World.GetGameState().ServerWorldTimeSecondsUpdateFrequency = 0.1
	run(g, 20)
	return g, ue.SpawnActor[ABomb](g.Server.World)
}

func TestALateJoinerReadsTheFuse(t *testing.T) {
	defer blank.Catch(t)
	g, bomb := plantBomb(t)
	bomb.Light()
	run(g, 3)
	join(t, g, "Late")
	run(g, 0.5)
	assert.InDelta(t, 6, bomb.SecondsLeft(), 0.05, "four of the ten seconds have burnt")
	assert.InDelta(t, 6, play.On(g, 2, bomb).SecondsLeft(), 0.25,
		"a client has neither the server's timer nor its clock, only the game state's estimate of that")
}

func TestABurningFuseSendsNothing(t *testing.T) {
	defer blank.Catch(t)
	g, bomb := plantBomb(t)
	bomb.Light()
	run(g, 1)
	g.Forget()
	run(g, 5)
	for _, change := range play.Events[trace.PropertyChanged](g, 0) {
		require.NotEqual(t, "Seconds", change.Path, "send something that stays the same while the fuse burns")
	}
	assert.InDelta(t, 4, play.On(g, 1, bomb).SecondsLeft(), 0.25, "each machine counts down for itself")
}

func TestAHeldFuseWaits(t *testing.T) {
	defer blank.Catch(t)
	g, bomb := plantBomb(t)
	bomb.Light()
	run(g, 4)
	bomb.Hold()
	bomb.Hold()
	run(g, 20)
	assert.False(t, bomb.Exploded, "a timer runs on until it is cleared")
	assert.InDelta(t, 6, play.On(g, 1, bomb).SecondsLeft(), 0.05, "the clock runs on, and the display must not")

	bomb.Light()
	run(g, 3)
	bomb.Light()
	run(g, 2.9)
	assert.False(t, bomb.Exploded, "six seconds were left")
	run(g, 1)
	assert.True(t, play.On(g, 1, bomb).Exploded, "the fuse goes on from where it stopped, however often it is lit")
	assert.Zero(t, play.On(g, 1, bomb).SecondsLeft(), "the display stops at 0")
	bomb.Exploded = false
	run(g, 7)
	assert.False(t, bomb.Exploded, "a bomb goes off once, so its timer must not loop")
}

func TestAFuseCannotBeHeldAtItsEnd(t *testing.T) {
	defer blank.Catch(t)
	for _, burnt := range []float32{9.5, 10} {
		g, bomb := plantBomb(t)
		// This timer is set first, so at 10 it runs in the fuse's last frame, just before the fuse's own.
		bomb.GetWorldTimerManager().SetTimer(new(ue.FTimerHandle), bomb, bomb.Hold, burnt, false)
		bomb.Light()
		run(g, 11)
		if burnt < 10 {
			require.False(t, bomb.Exploded, "half a second is time enough to hold the fuse")
		}
		bomb.Light()
		run(g, 1)
		assert.True(t, bomb.Exploded, "a fuse may be held with nothing left, and a timer set for 0 seconds never fires")
	}
}

func startLastStand(t *testing.T) (*play.Game, *ALastStand) {
	classes := play.Classes(t, ue.Register[ARecord], ue.Register[ALastStand])
	g := play.StartWith(t, sim.Config{Classes: classes, Game: ue.Game{GameMode: ue.StaticClass[ALastStand](classes)}})
	return g, ue.Cast[ALastStand](g.Server.World.GetAuthGameMode())
}

// rejoin has Ada leave, and be back a second later.
func rejoin(t *testing.T, g *play.Game, old *sim.Machine) (*sim.Machine, *ue.APlayerController) {
	g.Leave(old)
	run(g, 0.5)
	return join(t, g, "Ada")
}

func TestALivingPlayerComesStraightBack(t *testing.T) {
	defer blank.Catch(t)
	g, mode := startLastStand(t)
	mode.BDelayedStart = true
	machine, ada := join(t, g, "Ada")
	assert.Nil(t, ada.Pawn, "nobody has a pawn before the match starts, which the parent knows")
	mode.StartMatch()
	ada.PlayerState.Score = 3
	_, ada = rejoin(t, g, machine)
	assert.NotNil(t, ada.Pawn, "a timer with no time left is never set, so it will not do for one who need not wait")
	assert.EqualValues(t, 3, ada.PlayerState.Score, "the parent's CopyProperties copies the name and the score")
}

func TestRejoiningDoesNotChangeTheWait(t *testing.T) {
	defer blank.Catch(t)
	g, mode := startLastStand(t)
	machine, ada := join(t, g, "Ada")
	require.NotNil(t, ada.Pawn, "the first player starts the match, by way of the parent")
	mode.Kill(ada)
	run(g, 3)
	_, ada = rejoin(t, g, machine)
	run(g, 5.5)
	assert.Nil(t, ada.Pawn, "the wait has to outlive the controller")
	run(g, 1)
	assert.NotNil(t, ada.Pawn, "the old controller's timer died with it; the new one needs one for what was left")
}

func TestAWaitMayBeAllButOver(t *testing.T) {
	defer blank.Catch(t)
	g, mode := startLastStand(t)
	_, ada := join(t, g, "Ada")
	for _, left := range []float64{-0.5, 0, 0.5} {
		require.NotNil(t, ada.Pawn, "a player whose wait is over has a pawn")
		ada.Pawn.Destroy()
		ue.Cast[ARecord](ada.PlayerState).RespawnAt = g.Server.World.TimeSeconds + left
		mode.HandleStartingNewPlayer(ada)
		assert.Equal(t, left > 0, ada.Pawn == nil, "a player waits if any time is left, and only then: %v s", left)
		run(g, 1)
	}
}

func TestRejoiningGivesNoLivesBack(t *testing.T) {
	defer blank.Catch(t)
	g, mode := startLastStand(t)
	machine, ada := join(t, g, "Ada")
	require.NotNil(t, ada.Pawn, "the first player starts the match, by way of the parent")
	mode.Kill(ada)
	run(g, RespawnDelay+1)
	mode.Kill(ada)
	_, ada = rejoin(t, g, machine)
	run(g, RespawnDelay+1)
	assert.Nil(t, ada.Pawn, "the kept player state starts from the class's defaults, and those have two lives")
}

func TestALoopingTimerKeepsTime(t *testing.T) {
	defer blank.Catch(t)
	world := play.Start(t, 0).Server.World
	var all, capped ue.FTimerHandle
	calls, cappedCalls := 0, 0
	timers := world.GetTimerManager()
	timers.SetTimer(&all, nil, func() { calls++ }, 0.25, true)
	for range 100 {
		world.Tick(0.1)
	}
	assert.Equal(t, 40, calls, "count the next call from when this one was due, or each frame's lateness adds up")

	timers.SetTimerWithParameters(&capped, nil, func() { cappedCalls++ }, 0.25,
		ue.FTimerManagerTimerParameters{BLoop: true, BMaxOncePerFrame: true})
	world.Tick(2)
	assert.Equal(t, 48, calls, "a long frame makes every call that fits in it")
	assert.Equal(t, 1, cappedCalls, "a BMaxOncePerFrame timer makes one call, however long the frame")
	world.Tick(0.1)
	assert.Equal(t, 1, cappedCalls, "the calls that a timer has missed are not owed")

	calls = 0
	timers.SetTimer(&all, nil, func() { calls++ }, 0.0001, true)
	world.Tick(1)
	assert.Equal(t, 1000, calls, "no timer makes more than maxCallsPerFrame")
	world.Tick(0.01)
	assert.InDelta(t, 1100, calls, 2, "after calls are forgotten, the next is counted from the present time")

	timers.ClearTimer(&all)
	cappedCalls = 0
	for range 100 {
		world.Tick(0.1)
	}
	assert.Equal(t, 40, cappedCalls, "a BMaxOncePerFrame timer that has missed no call must not drift either")
}

func TestATimerEndsWhenItShould(t *testing.T) {
	defer blank.Catch(t)
	world := play.Start(t, 0).Server.World
	var once, orphan ue.FTimerHandle
	var active []bool
	timers, actor, calls := world.GetTimerManager(), ue.SpawnActor[ue.AActor](world), 0
	timers.SetTimer(&once, nil, func() { active = append(active, timers.IsTimerActive(once)) }, 0.25, false)
	timers.SetTimer(&orphan, actor, func() { calls++; actor.Destroy() }, 0.25, true)
	world.Tick(1)
	assert.Equal(t, []bool{false}, active, "a timer that does not loop has ended by the time of its one call")
	assert.Equal(t, 1, calls, "a call can destroy the timer's object, so ask again before the next")
}
