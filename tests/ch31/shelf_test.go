// These tests pass as they are. To make them an exercise: replrepl exercise start 31.1
package ch31

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// shop returns two sleeping shelves, with the prices 3, 9, 4 and 5.
func shop(t *testing.T) (g *play.Game, left, right *AShelf) {
	settings := ue.DefaultNetSettings()
	settings.LoseWritesBeforeFlush = true
	g = play.StartWith(t, sim.Config{Classes: play.Classes(t, ue.Register[AShelf]), Clients: 1, Settings: &settings})
	left, right = ue.SpawnActor[AShelf](g.Server.World), ue.SpawnActor[AShelf](g.Server.World)
	left.Prices, left.Dearest, right.Prices, right.Dearest = []int32{3, 9, 4}, 9, []int32{5}, 5
	g.Settle()
	g.Forget()
	return g, left, right
}

func assertShelf(t *testing.T, g *play.Game, shelf *AShelf, dearest int32, prices ...int32) {
	t.Helper()
	copied := play.On(g, 1, shelf)
	assert.Equal(t, prices, append([]int32(nil), copied.Prices...),
		"each shelf needs its own flush before the write, and its own mark")
	assert.Equal(t, dearest, copied.Dearest, "a mark covers one property, and not those worked out from it")
}

func TestAMoveReachesTheClient(t *testing.T) {
	defer blank.Catch(t)
	g, left, right := shop(t)
	left.Move(1, right)
	g.Settle()
	assertShelf(t, g, left, 4, 3, 4)
	assertShelf(t, g, right, 9, 5, 9)
	left.SetPrices(nil)
	right.SetPrices([]int32{9, 6})
	g.Settle()
	assertShelf(t, g, left, 0)
	assertShelf(t, g, right, 9, 9, 6)
	assert.Equal(t, ue.DORM_DormantAll, left.NetDormancy, "a flush is enough: leave the shelf dormant")
}

func TestOnlyWhatChangedIsCompared(t *testing.T) {
	defer blank.Catch(t)
	g, left, right := shop(t)
	left.Move(0, right)
	g.Step()
	var skipped []string
	for _, compared := range play.Events[trace.Compared](g, 0) {
		skipped = append(skipped, compared.Skipped...)
	}
	assert.Equal(t, []string{"Dearest", "Dearest"}, skipped, "each shelf's Prices needs a mark, and neither's Dearest")
}

func TestAnUnchangedShelfSleepsOn(t *testing.T) {
	defer blank.Catch(t)
	g, left, _ := shop(t)
	left.SetPrices([]int32{3, 9, 4})
	g.Settle()
	assert.Empty(t, play.Events[trace.ChannelOpened](g, 0), "a flush costs a channel, even if nothing has changed")
}
