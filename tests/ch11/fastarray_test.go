// These tests pass as they are. To make them an exercise: replrepl exercise start 11.2
package ch11

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// fill returns a game whose one client has a chest with items of kinds 1 to n, and an empty log.
func fill(t *testing.T, n int32) (*play.Game, *AChest) {
	g := play.Start(t, 1, ue.Register[AChest])
	chest := ue.SpawnActor[AChest](g.Server.World)
	for kind := int32(1); kind <= n; kind++ {
		chest.Loot.Add(kind, 10*kind)
	}
	g.Settle()
	g.Forget()
	play.On(g, 1, chest).Log = nil
	return g, chest
}

func kinds(chest *AChest) (found []int32) {
	for _, item := range chest.Loot.Items {
		found = append(found, item.Kind)
	}
	return found
}

func TestEachItemHearsWhatBecameOfIt(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 3)
	chest.Loot.SetCount(1, 19)
	chest.Loot.Add(4, 40)
	chest.Loot.Remove(0)
	g.Settle()
	assert.Equal(t, []string{"remove 1×10", "change 2×19", "add 4×40", "OnRep"}, play.On(g, 1, chest).Log,
		"one callback for each id that went, has a new key, or is new; none for an item that only moved")
	assert.Empty(t, chest.Log, "the callbacks run only on clients")
}

func TestTheClientsOrderIsItsOwn(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 4)
	chest.Loot.Remove(0)
	g.Settle()
	assert.Equal(t, []int32{4, 2, 3}, kinds(play.On(g, 1, chest)), "the client fills a gap with its last item")
}

func TestAnUnmarkedEditIsNotSent(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 2)
	chest.Loot.Items[0].Count = 9
	chest.Loot.SetCount(1, 19)
	g.Settle()
	assert.Equal(t, []string{"change 2×19", "OnRep"}, play.On(g, 1, chest).Log,
		"keys are compared, and contents never are")

	_, err := g.Join(sim.JoinOptions{})
	require.NoError(t, err)
	g.Settle()
	assert.Equal(t, []string{"add 1×9", "add 2×19", "OnRep"}, play.On(g, 2, chest).Log,
		"a late joiner gets every item as it is now")
}

func TestACopiedItemGetsAnIdOfItsOwn(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 1)
	chest.Loot.Items = append(chest.Loot.Items, chest.Loot.Items[0], FLoot{Kind: 2})
	chest.Loot.MarkArrayDirty()
	g.Settle()
	assert.Equal(t, []int32{1, 1, 2}, kinds(play.On(g, 1, chest)),
		"two items with one id would be one item on the client")
	assert.NotZero(t, chest.Loot.Items[2].ReplicationID, "0 is no id: an item that was never marked needs one")
}

func TestALostRemovalIsSentAgain(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 2)
	g.DropNext("c1", "Loot")
	chest.Loot.Remove(0)
	g.Settle()
	assert.Equal(t, []string{"remove 1×10", "OnRep"}, play.On(g, 1, chest).Log,
		"an id that the client may still have must be deleted again")
}

func TestALossCanMergeOrRepeatCallbacks(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 0)
	g.DropNext("c1", "Loot")
	chest.Loot.Add(1, 10)
	g.Step()
	chest.Loot.SetCount(0, 9)
	g.Settle()
	assert.Equal(t, []string{"add 1×9", "OnRep", "change 1×9", "OnRep"}, play.On(g, 1, chest).Log,
		"the edit adds the item, since the client lacks its id; then the nak sends it once more")
}

func TestANewItemIsReportedAsAbsentBefore(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 0)
	chest.Loot.Add(1, 10)
	g.Settle()
	received := play.Events[trace.PropertyReceived](g, 1)
	require.Len(t, received, 1, "one item has arrived")
	assert.Equal(t, "absent", received[0].Old.Format, "the client never had an item of zeroes")
}

func TestAnItemThatWasNeverSentIsNewWhateverItsKey(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 1)
	loaded := FLoot{Kind: 2}
	loaded.ReplicationID = 9
	chest.Loot.Items = append(chest.Loot.Items, loaded)
	chest.Loot.MarkArrayDirty()
	g.Settle()
	assert.Equal(t, []int32{1, 2}, kinds(play.On(g, 1, chest)), "a missing id reads as key 0, which an item may have")
}

func TestAnUnmarkedArrayIsNotLookedAt(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 2)
	chest.Loot.SetCount(0, 9)
	g.Step()
	chest.Loot.Items = chest.Loot.Items[:1]
	g.Settle()
	assert.Equal(t, []int32{1, 2}, kinds(play.On(g, 1, chest)),
		"with arrayKey and current up to date, an array that nobody has marked costs nothing")
}

func TestRemovalsGoInTheOrderOfTheirIds(t *testing.T) {
	defer blank.Catch(t)
	g, chest := fill(t, 20)
	var want []string
	for _, item := range chest.Loot.Items {
		want = append(want, fmt.Sprintf("remove %d×%d", item.Kind, item.Count))
	}
	chest.Loot.Items = nil
	chest.Loot.MarkArrayDirty()
	g.Settle()
	assert.Equal(t, append(want, "OnRep"), play.On(g, 1, chest).Log, "a map has no order, so sort the ids to delete")
}
