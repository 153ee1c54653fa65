// These tests pass as they are. To make them an exercise: replrepl exercise start 16.2
package ch16

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

func TestAConnectionKeepsToItsRate(t *testing.T) {
	defer blank.Catch(t)
	const rate, udpOverhead = 3000, 28
	g := start(t)
	swarm(g, 100, 1)
	link(g).SetNetSpeed(rate)
	g.Run(second)
	g.Forget()
	g.Run(10 * second)
	spent := 0
	for _, packet := range play.Events[trace.PacketSent](g, 0) {
		spent += len(packet.Data) + udpOverhead
	}
	assert.InEpsilon(t, 10*rate, spent, 0.02, "ask IsNetReady before each actor, and not just before the first")
}

func TestAnActorThatIsPassedOverKeepsItsTurn(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drone := swarm(g, 1, 1)[0]
	drone.NetUpdateFrequency = 0.1
	g.Run(5) // its next turn is now ten seconds off

	link(g).QueuedBits = 8 * link(g).CurrentNetSpeed // a debt of one second
	drone.ForceNetUpdate()
	require.Equal(t, []int{0}, updates(g, second/2, drone), "nothing is updated while the connection is in debt")
	assert.Equal(t, []int{1}, updates(g, second, drone),
		"BPendingNetUpdate has it tried in every frame, until it gets through")
}

func TestATurnFallsOnAFrame(t *testing.T) {
	defer blank.Catch(t)
	for frequency, want := range map[float32]int{1: 1, 10: 10, 20: 15, 30: 30, 100: 30} {
		g := start(t)
		drone := swarm(g, 1, 1)[0]
		drone.NetUpdateFrequency = frequency
		g.Run(second)
		assert.Equal(t, []int{want}, updates(g, second, drone),
			"NetUpdateFrequency %v: the interval is rounded up to whole frames", frequency)
	}
}

func TestForceNetUpdateGivesATurnAndNoMore(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drone := swarm(g, 1, 1)[0]
	drone.NetUpdateFrequency, drone.Parked = 0.1, true
	g.Run(5)
	drone.Step++
	require.Equal(t, []int{0}, updates(g, second, drone), "an actor whose turn has not come is not updated")
	drone.ForceNetUpdate()
	assert.Equal(t, []int{1}, updates(g, 2, drone), "ForceNetUpdate brings the turn forward")

	g.Forget()
	drone.ForceNetUpdate()
	g.Run(2)
	for _, decision := range play.Events[trace.Decision](g, 0) {
		if decision.Actor == &drone.UObject {
			assert.Zero(t, decision.Bits, "what has not changed is not sent again")
		}
	}
}

func TestAnIdleActorIsAskedLessOften(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.Server.World.Settings.UseAdaptiveNetUpdateFrequency = true
	drone := swarm(g, 1, 1)[0]
	turnsInASecond := func() int {
		drone.Turns = 0
		g.Run(second)
		return drone.Turns
	}
	drone.Parked = true
	assert.Equal(t, second, turnsInASecond(), "a short pause changes nothing")
	g.Run(7 * second)
	assert.Equal(t, 2, turnsInASecond(), "a long one slows it to MinNetUpdateFrequency")
	drone.Parked = false
	g.Run(10 * second)
	assert.Equal(t, 10, turnsInASecond(),
		"an actor with things to say speeds up, until 0.7 of its gap rounds up to the same three frames")
}

func TestAConnectionInDebtOpensNoChannel(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	link(g).QueuedBits = 8 * link(g).CurrentNetSpeed
	drone := ue.SpawnActor[ADrone](g.Server.World)
	g.Run(2)
	assert.Nil(t, link(g).FindActorChannel(drone), "ask the connection's IsNetReady before replicateActorTo is called")
	assert.NotEmpty(t, play.Events[trace.Saturated](g, 0),
		"only noteSaturated tells the engine that an actor was left out")
}

func TestTheListAlsoEndsActors(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drones := swarm(g, 2, 1)
	sleeper, leaver := play.On(g, 1, drones[0]), play.On(g, 1, drones[1])
	drones[0].Parked, drones[1].Location.X = true, 50_000
	drones[0].SetNetDormancy(ue.DORM_DormantAll)
	g.Run(6 * second)
	assert.False(t, ue.IsValid(leaver), "a channel whose actor is not recently relevant must be closed")
	drones[0].Destroy()
	g.Run(2)
	assert.False(t, ue.IsValid(sleeper), "a sleeper has no channel to close, so it needs SendDestructionInfos")
}

func TestAConnectionInDebtStillLetsGo(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drones := swarm(g, 2, 1)
	near, far := play.On(g, 1, drones[0]), play.On(g, 1, drones[1])
	drones[1].Location.X = 50_000
	link(g).QueuedBits = 10 * 8 * link(g).CurrentNetSpeed // a debt of ten seconds
	g.Run(7 * second)
	assert.True(t, ue.IsValid(near), "an actor that is left out must still be retested, or it will seem irrelevant")
	assert.False(t, ue.IsValid(far), "only updates wait for bandwidth: an irrelevant actor's channel still closes")
}

func TestAnActorMayGoWhileTheListIsWorked(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	killer, last := swarm(g, 1, 100)[0], swarm(g, 1, 0.01)[0]
	killer.Victim = ue.SpawnActor[ADrone](g.Server.World)
	killer.Victim.NetPriority = 0.1
	g.Step()
	assert.Nil(t, link(g).FindActorChannel(killer.Victim), "a claim that has been removed must not get a channel")
	g.Step()
	assert.Equal(t, last.Step-1, play.On(g, 1, last).Step, "a claim that has been removed does not end the list")
}
