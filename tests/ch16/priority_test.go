// These tests pass as they are. To make them an exercise: replrepl exercise start 16
package ch16

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue"
)

func TestPriorityMeansNothingWhileThereIsRoom(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drones := slices.Concat(swarm(g, 1, 0.01), swarm(g, 1, 100))
	assert.Equal(t, []int{second, second}, updates(g, second, drones...), "everything that is due is sent")
}

func TestTwiceThePriorityGetsTwiceTheUpdates(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drones := slices.Concat(swarm(g, 60, 1), swarm(g, 60, 2))
	link(g).SetNetSpeed(3000)
	g.Run(second)
	counts := updates(g, 20*second, drones...)
	low, high := float64(sum(counts[:60])), float64(sum(counts[60:]))
	assert.InEpsilon(t, 2*low, high, 0.1, "an actor of priority 2 reaches the front after half the wait")
}

func TestNoActorStarves(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	drones := slices.Concat(swarm(g, 60, 10), swarm(g, 10, 1))
	link(g).SetNetSpeed(3000)
	g.Run(second)
	for range 4 {
		counts := updates(g, 6*second, drones...)
		assert.Less(t, slices.Max(counts), 6*second/2,
			"on a full link actors take turns: go down the list from its top, where the longest waits have put them")
		assert.Positive(t, slices.Min(counts), "priority grows with the wait, so even the least actor gets a turn")
	}
}

func TestOnlyRatiosCount(t *testing.T) {
	defer blank.Catch(t)
	shares := func(scale float32) []float64 {
		g := start(t)
		drones := slices.Concat(swarm(g, 30, scale), swarm(g, 30, 2*scale))
		link(g).SetNetSpeed(3000)
		counts := updates(g, 5*second, drones...)
		return []float64{float64(sum(counts[:30])), float64(sum(counts[30:]))}
	}
	assert.InEpsilonSlice(t, shares(1), shares(64), 0.01,
		"raising every drone's priority leaves their shares as they were")
}

func TestWhatThePlayerWouldNoticeComesFirst(t *testing.T) {
	defer blank.Catch(t)
	g := start(t)
	viewer, drone := ue.NewNetViewer(link(g)), swarm(g, 1, 3)[0]
	for _, c := range []struct {
		where  string
		at     ue.FVector
		factor float32
	}{
		{"straight ahead", ue.FVector{X: 7999}, 2},
		{"just within 45° of the view", ue.FVector{X: 1000, Y: 999}, 2},
		{"just outside 45°", ue.FVector{X: 1000, Y: 1001}, 1},
		{"ahead, but too far to make out", ue.FVector{X: 8000}, 0.4},
		{"to the side, and far", ue.FVector{X: 1, Y: 3163}, 0.4},
		{"behind, and within reach", ue.FVector{X: -500}, 1},
		{"behind", ue.FVector{X: -2000}, 0.4},
		{"far behind", ue.FVector{X: -2001}, 0.2},
		{"level with the viewer, and near", ue.FVector{Y: 501}, 1},
		{"level with the viewer, and not quite far", ue.FVector{Y: 3162}, 1},
		{"level with the viewer, and far", ue.FVector{Y: 3163}, 0.4},
		{"barely behind, and within reach", ue.FVector{X: -0.5}, 1},
		{"barely behind", ue.FVector{X: -0.5, Y: 501}, 0.4},
		{"barely behind, and far", ue.FVector{X: -0.5, Y: 2001}, 0.2},
	} {
		drone.Location = c.at
		assert.InDelta(t, 3*0.5*c.factor, drone.GetNetPriority(&viewer, 0.5), 1e-6,
			"an actor that is %s has a factor of %v", c.where, c.factor)
	}
	drone.BHidden = true
	assert.EqualValues(t, 3, drone.GetNetPriority(&viewer, 1), "where a hidden actor is makes no difference")
	drone.Instigator = ue.Cast[ue.APawn](viewer.ViewTarget)
	assert.EqualValues(t, 3*4, drone.GetNetPriority(&viewer, 1), "what the player caused counts fourfold")

	owner := swarm(g, 1, 7)[0]
	drone.BNetUseOwnerRelevancy = true
	assert.EqualValues(t, 3*4, drone.GetNetPriority(&viewer, 1), "with no owner to borrow from, an actor has its own")
	drone.SetOwner(owner)
	drone.BNetUseOwnerRelevancy = false
	assert.EqualValues(t, 3*4, drone.GetNetPriority(&viewer, 1), "having an owner is not enough to borrow its priority")
	drone.BNetUseOwnerRelevancy = true
	assert.EqualValues(t, 7, drone.GetNetPriority(&viewer, 1),
		"an actor that borrows its owner's relevancy borrows its priority")
}
