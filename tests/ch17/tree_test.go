// These tests pass as they are. To make them an exercise: replrepl exercise start 17.3
package ch17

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

func forest(t *testing.T) (*play.Game, *ATree) {
	classes := play.Classes(t, ue.Register[ATree])
	oak := ue.PlacedActor{Class: ue.StaticClass[ATree](classes), Name: "Oak"}
	settings := ue.DefaultNetSettings()
	settings.LoseWritesBeforeFlush = true
	g := play.StartWith(t, sim.Config{
		Classes: classes, Clients: 1, Settings: &settings, Game: ue.Game{Map: []ue.PlacedActor{oak}},
	})
	g.Forget()
	return g, ue.Cast[ATree](g.Server.World.FindPlacedActor("Oak"))
}

func channelsOpened(g *play.Game) int { return len(play.Events[trace.ChannelOpened](g, 0)) }

func hasChannel(g *play.Game, tree *ATree) bool {
	return g.Connection(g.Clients[0]).ActorChannels[&tree.AActor] != nil
}

func TestATreeIsAwakeWhileItGrows(t *testing.T) {
	defer blank.Catch(t)
	g, tree := forest(t)
	for _, amount := range []int32{1, 3, 99} {
		g.Forget()
		tree.Chop(amount)
		g.Run(10)
		for wood := max(FullWood-amount, 0); wood < FullWood; wood++ {
			require.Equal(t, wood, tree.Wood, "Chop stops at 0, and Grow adds 1")
			require.Equal(t, wood, play.On(g, 1, tree).Wood, "wake a sleeper first, and then write")
			tree.Carve(string('A' + wood))
			g.Run(10)
			tree.Grow()
			g.Run(10)
		}
		assert.EqualValues(t, FullWood, play.On(g, 1, tree).Wood,
			"DORM_DormantAll waits for the last change to be acked; DORM_Initial says that there never was one")
		assert.Equal(t, 1, channelsOpened(g), "each flush opens a channel again: keep a busy actor awake")
		assert.False(t, hasChannel(g, tree), "a full tree goes back to sleep")
	}
}

func TestCarvingBuysOneUpdate(t *testing.T) {
	defer blank.Catch(t)
	g, tree := forest(t)
	for _, initials := range []string{"AB", "CD"} {
		tree.Carve(initials)
		g.Settle()
		assert.Equal(t, initials, play.On(g, 1, tree).Initials, "flush a sleeper first, and then write")
		assert.False(t, hasChannel(g, tree), "one change needs a flush, and no waking")
	}
	assert.Equal(t, "CD", play.On(g, g.Latecomer(), tree).Initials, "a changed tree is never DORM_Initial again")
}

func TestAnUnchangedTreeSleepsOn(t *testing.T) {
	defer blank.Catch(t)
	g, tree := forest(t)
	tree.Chop(0)
	tree.Carve("")
	g.Settle()
	assert.Zero(t, channelsOpened(g), "a flush costs a channel on every connection, even if nothing has changed")
	tree.Carve("AB")
	g.Settle()
	g.Forget()
	tree.Carve("AB")
	g.Settle()
	assert.Zero(t, channelsOpened(g), "carving the same initials again changes nothing")
}

func TestChopsAddUp(t *testing.T) {
	defer blank.Catch(t)
	g, tree := forest(t)
	tree.Chop(2)
	tree.Chop(3)
	g.Settle()
	assert.EqualValues(t, FullWood-5, play.On(g, 1, tree).Wood, "a chop takes from what is left")
}
