// These tests pass as they are. To make them an exercise: replrepl exercise start 11
package ch11

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// arrived settles the game, and names what the client was sent meanwhile.
func arrived(t *testing.T, g *play.Game) (paths []string) {
	g.Forget()
	require.Nil(t, g.Sim.Settle(), "the shadow must end up like the array, in length too, or it differs in every frame")
	for _, received := range play.Events[trace.PropertyReceived](g, 1) {
		paths = append(paths, received.Path)
	}
	return paths
}

func TestOnlyAChangedLeafOfAnArrayIsSent(t *testing.T) {
	defer blank.Catch(t)
	g, guard := post(t, 4)
	guard.Items[2].Count = 29
	assert.Equal(t, []string{"Items[2].Count"}, arrived(t, g),
		"handles run on from element to element, and the shadow keeps the rest from being sent")
	assert.Equal(t, guard.Items, play.On(g, 1, guard).Items, "the other elements stay as they were")
	changes := play.Events[trace.PropertyChanged](g, 0)
	require.Len(t, changes, 1, "one leaf has changed")
	assert.Equal(t, "Items[2].Count", changes[0].Path, "element.index is how a comparison knows where it is")
}

func TestRemovingTheFirstElementSendsAllTheRest(t *testing.T) {
	defer blank.Catch(t)
	g, guard := post(t, 3)
	guard.Items = guard.Items[1:]
	assert.Equal(t, []string{"Items", "Items[0].Kind", "Items[0].Count", "Items[1].Kind", "Items[1].Count"},
		arrived(t, g), "the length has changed, and so has what is at each position")
	assert.Equal(t, guard.Items, play.On(g, 1, guard).Items, "the shadow must shrink with the array")
}

func TestAnElementThatComesBackAsZeroIsSent(t *testing.T) {
	defer blank.Catch(t)
	g, guard := post(t, 2)
	g.DropNext("c1", "Items")
	guard.Items = guard.Items[:1]
	g.Step()
	guard.Items = append(guard.Items, FItem{})
	g.Settle()
	assert.Equal(t, []FItem{{1, 10}, {}}, play.On(g, 1, guard).Items,
		"a client that missed the shrink still has the old element there, so every leaf of a new one counts as changed")
}

func TestALostAppendLeavesAHoleForAWhile(t *testing.T) {
	defer blank.Catch(t)
	g, guard := post(t, 0)
	g.DropNext("c1", "Items")
	guard.Items = append(guard.Items, FItem{1, 10})
	g.Step()
	guard.Items = append(guard.Items, FItem{2, 20})
	g.Run(2)
	assert.Equal(t, []FItem{{}, {2, 20}}, play.On(g, 1, guard).Items,
		"the length comes with every update, and the elements do not")
	g.Settle()
	assert.Equal(t, guard.Items, play.On(g, 1, guard).Items, "the nak fills the hole")
}

// These are the figures in the chapter's table.
func TestWhatEachKindOfArrayCosts(t *testing.T) {
	defer blank.Catch(t)
	g, guard := post(t, 50)
	guard.Items[7].Count++
	assert.Equal(t, 91, bitsSent(g, &guard.AActor), "editing one member")
	guard.Items = append(guard.Items, FItem{51, 510})
	assert.Equal(t, 131, bitsSent(g, &guard.AActor), "appending")
	guard.Items = guard.Items[:50]
	assert.Equal(t, 51, bitsSent(g, &guard.AActor), "removing the last")
	guard.Items = guard.Items[1:]
	assert.Equal(t, 3979, bitsSent(g, &guard.AActor), "removing the first")
	guard.Items[0], guard.Items = guard.Items[48], guard.Items[:48]
	assert.Equal(t, 131, bitsSent(g, &guard.AActor), "moving the last into the first one's place")

	g, chest := fill(t, 50)
	chest.Loot.SetCount(7, 1)
	assert.Equal(t, 262, bitsSent(g, &chest.AActor), "editing an item of a fast array")
	chest.Loot.Add(51, 510)
	assert.Equal(t, 262, bitsSent(g, &chest.AActor), "adding one")
	for _, i := range []int{50, 0} {
		chest.Loot.Remove(i)
		assert.Equal(t, 198, bitsSent(g, &chest.AActor), "removing one, from anywhere")
	}
}

// AAbacus has elements of two sizes.
type AAbacus struct {
	AChest
	Beads []uint8 `ue:"Replicated"`
	Sums  []int64 `ue:"Replicated"`
}

func (a *AAbacus) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	a.AChest.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &a.Beads)
	ue.DOREPLIFETIME(out, &a.Sums)
}

func TestElementsMayHaveAnySize(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 1, ue.Register[AAbacus])
	abacus := ue.SpawnActor[AAbacus](g.Server.World)
	abacus.Beads, abacus.Sums = make([]uint8, 2, 64), make([]int64, 2)
	g.Settle()
	abacus.Beads[1], abacus.Sums[1] = 1, 1
	assert.Equal(t, []string{"Beads[1]", "Sums[1]"}, arrived(t, g), "elements lie the array's own ElementSize apart")
}
