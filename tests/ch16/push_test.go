// These tests pass as they are. To make them an exercise: replrepl exercise start 16.3
package ch16

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

func newPurse(g *play.Game) (original, copied *APurse) {
	original = ue.SpawnActor[APurse](g.Server.World)
	original.Gold = 50
	g.Settle()
	return original, play.On(g, 1, original)
}

func TestAnUnmarkedWriteIsNeverSeen(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	purse, copied := newPurse(g)
	assert.EqualValues(t, 50, copied.Gold, "the first comparison needs no marks")
	purse.Gold = 7
	g.Settle()
	assert.EqualValues(t, 50, copied.Gold, "later comparisons skip what is not marked")
	g.Server.World.Settings.IsPushModelEnabled = false
	g.Settle()
	assert.EqualValues(t, 7, copied.Gold, "with push model off, marks are not needed")
}

func TestSpendingReachesTheClient(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	purse, copied := newPurse(g)
	g.DropNext("c1", "Gold") // a repair needs no second mark
	purse.Spend(20)
	g.Settle()
	assert.EqualValues(t, 30, copied.Gold, "a push-based property is compared only when it is marked")
	assert.Equal(t, []int32{20}, copied.Receipts, "each property needs a mark of its own, and appending is a write")
}

func TestARefusalCostsNoComparison(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	purse, _ := newPurse(g)
	g.Forget()
	purse.Spend(99)
	g.Run(1)
	var skipped []string
	for _, compared := range play.Events[trace.Compared](g, 0) {
		skipped = append(skipped, compared.Skipped...)
	}
	assert.Equal(t, []string{"Gold", "Receipts"}, skipped, "mark only what you wrote")
}

func TestAPurseCanBeEmptiedButNoMore(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	purse, copied := newPurse(g)
	for _, price := range []int32{20, 31, 30} {
		purse.Spend(price)
	}
	g.Settle()
	assert.Equal(t, []int32{20, 30}, copied.Receipts, "Spend still pays any price up to what is left, and no other")
}
