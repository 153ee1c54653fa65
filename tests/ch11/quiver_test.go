// These tests pass as they are. To make them an exercise: replrepl exercise start 11.3
package ch11

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// fillQuiver returns a quiver that c1 has, with bundles of 5, 7, 6 and 4 arrows. The 7 are of kind 2, the rest of 1.
func fillQuiver(t *testing.T) (*play.Game, *AQuiver) {
	g := play.Start(t, 1, ue.Register[AQuiver])
	quiver := ue.SpawnActor[AQuiver](g.Server.World)
	quiver.Bundles.Items = []FBundle{{Kind: 1, Count: 5}, {Kind: 2, Count: 7}, {Kind: 1, Count: 6}, {Kind: 1, Count: 4}}
	quiver.Bundles.MarkArrayDirty()
	g.Settle()
	return g, quiver
}

func arrowCounts(quiver *AQuiver) (counts []int32) {
	for _, bundle := range quiver.Bundles.Items {
		counts = append(counts, bundle.Count)
	}
	return counts
}

func TestArrowsAreTakenFromTheFirstBundles(t *testing.T) {
	leftAfter := map[int][]int32{0: {5, 7, 6, 4}, 1: {4, 7, 6, 4}, 5: {7, 6, 4}, 6: {7, 5, 4}, 12: {7, 3}, 16: {7}}
	for count, left := range leftAfter {
		t.Run(strconv.Itoa(count), func(t *testing.T) {
			defer blank.Catch(t)
			g, quiver := fillQuiver(t)
			quiver.Bundles.Take(1, int32(count))
			g.Settle()
			require.Equal(t, left, arrowCounts(quiver), "take from the first bundles of the kind, and drop the emptied")
			assert.ElementsMatch(t, left, arrowCounts(play.On(g, 1, quiver)),
				"a fast array is never compared: an edit needs its item marked, and a removal the array")
		})
	}
}

func TestAnUntouchedBundleIsNotSent(t *testing.T) {
	defer blank.Catch(t)
	_, quiver := fillQuiver(t)
	before := slices.Clone(quiver.Bundles.Items)
	quiver.Bundles.Take(1, 1)
	assert.Equal(t, before[1:], quiver.Bundles.Items[1:], "a marked item is sent whole, whether or not it has changed")
}

func TestTheTotalFollowsTheBundles(t *testing.T) {
	defer blank.Catch(t)
	g, quiver := fillQuiver(t)
	seen := play.On(g, 1, quiver)
	require.EqualValues(t, 22, seen.Total, "the items that come with the spawn are added like any others")
	g.DropNext("c1", "Bundles")
	for range 2 {
		quiver.Bundles.Take(1, 1)
		g.Step()
	}
	g.Settle()
	require.EqualValues(t, 20, seen.Total, "a callback is given no old value, and may run again with no change")
	quiver.Bundles.Take(1, 4)
	g.Settle()
	assert.EqualValues(t, 16, seen.Total, "a removed item leaves with the last values that this client had")
}

func TestABundleCountsOnlyItself(t *testing.T) {
	defer blank.Catch(t)
	g, quiver := fillQuiver(t)
	seen := play.On(g, 1, quiver)
	seen.Total = 1000
	quiver.Bundles.Take(1, 6)
	g.Settle()
	assert.EqualValues(t, 994, seen.Total, "the callbacks say which items changed, so none need add them all up")
}

func TestOnlyTheKindAskedForIsTaken(t *testing.T) {
	defer blank.Catch(t)
	_, quiver := fillQuiver(t)
	quiver.Bundles.Take(2, 3)
	assert.Equal(t, []int32{5, 4, 6, 4}, arrowCounts(quiver), "bundles of other kinds are left alone")
}
