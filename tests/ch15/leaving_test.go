// These tests pass as they are. To make them an exercise: replrepl exercise start 15.2
package ch15

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// seenCrate spawns a crate beside the players, and returns it with c1's copy.
func seenCrate(t *testing.T, g game) (original, copied *ACrate) {
	original = g.crate(near)
	g.Settle()
	copied = play.On(g.Game, 1, original)
	require.NotNil(t, copied, "a crate nearby is relevant")
	return original, copied
}

func TestASpawnedActorLingersAndThenGoes(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	crate, copied := seenCrate(t, g)
	g.Pawn(1).Location = far
	g.Run(3 * second)
	crate.Loot = 7
	g.Run(2)
	require.True(t, ue.IsValid(copied), "a channel outlasts relevancy by some seconds")
	assert.EqualValues(t, 7, copied.Loot, "until its channel closes, an irrelevant actor is still updated")

	g.Run(2*second + 2)
	assert.Equal(t, []string{"c2"}, g.holders(&crate.AActor),
		"after RelevantTimeout the channel closes, for that client alone")

	g.Pawn(1).Location = near
	g.Run(2)
	again := play.On(g.Game, 1, crate)
	require.NotNil(t, again, "coming into range takes no time")
	assert.NotSame(t, copied, again, "an actor that comes back is a new copy")
	assert.EqualValues(t, 7, again.Loot)
}

func TestHoveringAtTheEdgeSpawnsItOnce(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	_, copied := seenCrate(t, g)
	for range 5 {
		g.Pawn(1).Location = far
		g.Run(3 * second)
		g.Pawn(1).Location = near
		g.Run(1)
	}
	assert.True(t, ue.IsValid(copied), "each test that it passes starts the timeout again")
}

func TestAPlacedActorGoesStale(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	depot := ue.Cast[ACrate](g.Server.World.FindPlacedActor("Depot"))
	copied := play.On(g.Game, 1, depot)
	g.Pawn(1).Location = far
	g.Run(6 * second)
	depot.Loot = 7
	g.Run(second)
	require.True(t, ue.IsValid(copied), "a copy from the map could not be made again, so it is never destroyed")
	assert.Zero(t, copied.Loot, "a placed actor that has long been irrelevant is not updated")

	g.Pawn(1).Location = near
	g.Run(2)
	assert.EqualValues(t, 7, copied.Loot, "a placed actor that is relevant again catches up")
}

// ACounted counts how often it is asked.
type ACounted struct {
	ACrate
	Asked int
}

func (c *ACounted) IsNetRelevantFor(viewer *ue.FNetViewer) bool {
	c.Asked++
	return c.ACrate.IsNetRelevantFor(viewer)
}

func TestARelevantActorIsAskedOnceASecond(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	here, there := ue.SpawnActor[ACounted](g.Server.World), ue.SpawnActor[ACounted](g.Server.World)
	there.Location = far
	g.Run(10 * second)
	assert.Equal(t, 2*10, here.Asked, "a yes is good for a second, for each of two clients")
	assert.Equal(t, 2*10*second, there.Asked, "a no is good for one turn")
}

func TestASilentClientIsSentNoActors(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	counted := ue.SpawnActor[ACounted](g.Server.World)
	counted.Location = far
	for range 2 * second { // only the server runs, so it hears from nobody
		g.Server.World.Tick(1.0 / second)
	}
	assert.InDelta(t, 2*1.5*second, counted.Asked, 6, "after 1.5 s of silence, a connection is left out in stage 1")
}

func TestTheTimeoutIsASetting(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	g.Server.World.Settings.RelevantTimeout = 2
	_, copied := seenCrate(t, g)
	g.Pawn(1).Location = far
	g.Run(3 * second)
	assert.False(t, ue.IsValid(copied), "an actor lingers for Settings.RelevantTimeout, whatever that is")
}

func TestATornOffActorGetsItsLastUpdate(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	crate, copied := seenCrate(t, g)
	crate.NetUpdateFrequency = 0.1 // so that it has no turn until the timeout has passed
	g.Run(2)
	g.Pawn(1).Location = far
	g.Run(6 * second)
	crate.Loot = 7
	crate.TearOff()
	g.Run(5 * second)
	assert.EqualValues(t, 7, copied.Loot, "a torn-off actor counts as recently relevant, however long ago that was")
}
