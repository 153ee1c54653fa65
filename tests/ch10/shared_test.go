// These tests pass as they are. To make them an exercise: replrepl exercise start 10
package ch10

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

func TestOneComparisonAFrameServesEveryConnection(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 5)
	drive(g, tank, 3)
	comparisons := 0
	for _, compared := range play.Events[trace.Compared](g, 0) {
		if compared.Object == &tank.UObject {
			comparisons++
		}
	}
	assert.Equal(t, 3, comparisons, "three frames are three comparisons, however many clients there are")
	g.Step()
	for n := 1; n <= 5; n++ {
		assert.EqualValues(t, 497, play.On(g, n, tank).Fuel, "c%d must be sent what another connection's turn found", n)
	}
}

func TestMergingKeepsEachHandleOnceAndInOrder(t *testing.T) {
	defer blank.Catch(t)
	a := ue.Changelist{{Handle: 2}, {Handle: 5, Elements: ue.Changelist{{Handle: 3}}}}
	b := ue.Changelist{{Handle: 1}, {Handle: 2}, {Handle: 5, Elements: ue.Changelist{{Handle: 1}}}, {Handle: 9}}
	want := ue.Changelist{
		{Handle: 1}, {Handle: 2}, {Handle: 5, Elements: ue.Changelist{{Handle: 1}, {Handle: 3}}}, {Handle: 9},
	}
	assert.Equal(t, want, ue.MergeChangelists(a, b), "a merge is a union, inside arrays too")
}

func TestTheSharedHistoryHolds64(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	history := sharedHistory(g, tank)
	drive(g, tank, 64)
	assert.Equal(t, [2]int{0, 64}, [2]int{history.HistoryStart, history.HistoryEnd},
		"64 changelists fit with no merging")
	assert.Empty(t, play.Events[trace.HistoryMerged](g, 0), "`add` reports true only when it has made room")
	drive(g, tank, 1)
	assert.Equal(t, [2]int{1, 65}, [2]int{history.HistoryStart, history.HistoryEnd},
		"the 65th needs room, and the numbers only rise")
	assert.Len(t, play.Events[trace.HistoryMerged](g, 0), 1, "`add` must report that it made room")
	assert.Len(t, history.ChangeHistory, 64, "a ring reuses its places, and stops growing")
}

func TestALateJoinerHearsOfEveryChange(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	tank.Shells = 9
	g.Step()
	tank.Armour = 3
	g.Step()
	drive(g, tank, 200)

	_, err := g.Join(sim.JoinOptions{})
	require.NoError(t, err)
	g.Settle()
	late := play.On(g, 2, tank)
	require.NotNil(t, late, "the new client must get a tank")
	assert.Equal(t, []int32{9, 3, 300}, []int32{late.Shells, late.Armour, late.Fuel},
		"a full ring may forget when a leaf changed, but never that it did")
}

func TestAClientThatFallsBehindTheRingMissesNothing(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 2)
	g.Network.SetCut("c1", true)
	drive(g, tank, 60) // by now the server has stopped sending to so silent a client
	tank.Shells = 9
	drive(g, tank, 70)
	require.Less(t, repState(g, tank).LastChangelistIndex, sharedHistory(g, tank).HistoryStart,
		"c1's place has left the ring")

	g.Network.SetCut("c1", false)
	g.Settle()
	assert.EqualValues(t, 9, play.On(g, 1, tank).Shells, "the oldest entry stands for everything before it")
}

func TestAWithheldChangeIsSentWhenItsConditionTurnsTrue(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 2)
	tank.Code = 1234
	g.Settle()
	assert.Zero(t, play.On(g, 1, tank).Code, "nobody owns the tank yet")
	tank.SetOwner(g.Controller(g.Clients[0]))
	g.Settle()
	assert.EqualValues(t, 1234, play.On(g, 1, tank).Code,
		"Code has not changed again, so the connection had to remember it")
	assert.Zero(t, play.On(g, 2, tank).Code, "each connection has its own condition map")
}

func TestAnUpdateHoldsOnlyWhatIsNew(t *testing.T) {
	defer blank.Catch(t)
	g, tank := deploy(t, 1)
	tank.Shells = 9
	g.Step()
	drive(g, tank, 1)
	g.Settle()
	assert.Equal(t, []string{"9"}, arrivals(g, 1, "Shells"),
		"changelist number first is the earliest that the connection lacks: send it, and none before it")
	assert.Equal(t, []string{"499"}, arrivals(g, 1, "Fuel"), "the latest changelist is the one before HistoryEnd")
}
