// These tests pass as they are. To make them an exercise: replrepl exercise start 9.2
package ch09

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// compare runs one comparison of the server's soldier, and names the leaves that it found changed.
func compare(g *play.Game, joe *ASoldier) []string {
	driver := g.Connection(g.Clients[0]).Driver
	mgr := driver.GetReplicationChangeListMgr(&joe.UObject)
	return mgr.RepLayout.Paths(mgr.RepLayout.CompareProperties(driver, mgr))
}

func TestOnlyChangedLeavesAreFound(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	joe.Ammo[1], joe.Shield.Max, joe.Health = 6, 50, 100
	joe.Thinking, joe.Kills, joe.Shield.Shown = 1, 1, 1 // none of these replicates
	assert.Equal(t, []string{"Shield.Max", "Ammo[1]"}, compare(g, joe),
		"a leaf has changed if it differs from its shadow")
}

func TestAChangeIsFoundOnce(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	joe.Health = 80
	assert.Equal(t, []string{"Health"}, compare(g, joe), "the shadow started as the class's default, 100")
	assert.Empty(t, compare(g, joe), "finding a change must also bring the shadow up to date")
	assert.EqualValues(t, 80, joe.Health, "the copy goes from the object to the shadow")
}

func TestAnArrayIsComparedByElement(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	joe.Medals = []int32{7, 0}
	assert.Equal(t, []string{"Medals[0]", "Medals[1]"}, compare(g, joe),
		"an array is left to compareElements, and a new element counts even if it is zero")
}

func TestTheShadowIsNotRounded(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	joe.Aim.X = 0.1
	assert.Equal(t, []string{"Aim"}, compare(g, joe),
		"values are compared as they are in memory, not as they would be sent")
}

func TestANaNIsSentOnlyOnce(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	joe.Luck = float32(math.NaN())
	assert.Equal(t, []string{"Luck"}, compare(g, joe), "0 has become NaN")
	assert.Empty(t, compare(g, joe), "floats are compared as bits, since a NaN does not equal itself")
}

func TestComparingAnUnchangedActorAllocatesNothing(t *testing.T) {
	defer blank.Catch(t)
	s, err := sim.New(sim.Config{Classes: play.Classes(t, ue.Register[ASoldier]), Clients: 1}) // with no trace to feed
	require.NoError(t, err)
	joe := ue.SpawnActor[ASoldier](s.Server.World)
	joe.Medals, joe.Aim.X, joe.Armour.Worn = []int32{1, 2, 3}, 5, true
	require.Nil(t, s.Settle(), "once every change has been found and sent, the game comes to rest")

	driver := s.Connection(s.Clients[0]).Driver
	mgr := driver.GetReplicationChangeListMgr(&joe.UObject)
	allocations := testing.AllocsPerRun(100, func() { mgr.RepLayout.CompareProperties(driver, mgr) })
	assert.Zero(t, allocations, "most comparisons find nothing, so those must cost the least")
}
