// These tests pass as they are. To make them an exercise: replrepl exercise start 17.2
package ch17

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

func TestAFlushBuysOneUpdate(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 2)
	chest := g.chest(ue.DORM_DormantAll)
	copied := g.on(1, chest)
	chest.FlushNetDormancy()
	chest.Gold = 7
	g.Run(second)
	assert.EqualValues(t, 7, copied.Gold,
		"a flush must undo both ways of ignoring a sleeper: DormantConnections, and the replication system's lists")
	assert.EqualValues(t, 7, g.on(2, chest).Gold, "a flush reaches every connection")
	assert.Equal(t, ue.DORM_DormantAll, chest.NetDormancy, "a flush leaves the state alone")
	assert.False(t, g.hasChannel(1, chest), "after a flush, the actor goes back to sleep")
}

func TestAFlushLeavesAnAwakeActorAwake(t *testing.T) {
	defer blank.Catch(t)
	chest := start(t, 1).chest(ue.DORM_Awake)
	chest.FlushNetDormancy()
	assert.Equal(t, ue.DORM_Awake, chest.NetDormancy, "a setter flushes without asking whether the actor sleeps")
}

func TestAValueThatReturnsToItsDefaultArrives(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_DormantAll)
	chest.FlushNetDormancy()
	chest.Gold = 0
	g.Settle()
	assert.Zero(t, g.on(1, chest).Gold, "the channel is new, but the copy is not, and does not hold the defaults")
}

func TestWakingLasts(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	for _, chest := range []*AChest{g.chest(ue.DORM_DormantAll), g.buried} {
		chest.SetNetDormancy(ue.DORM_Awake)
		g.Run(second)
		chest.Gold = 7
		g.Run(2)
		assert.EqualValues(t, 7, g.on(1, chest).Gold, "an actor that has been woken needs no flush")
	}
}

func TestForceNetUpdateFlushes(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_DormantAll)
	chest.ForceNetUpdate()
	chest.Gold = 7
	g.Run(2)
	assert.EqualValues(t, 7, g.on(1, chest).Gold)
}

func TestAnActorAsleepInTheMapIsNeverSent(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	g.buried.Gold = 7
	late := g.Latecomer()
	assert.Zero(t, g.buried.Turns, "DORM_Initial costs nothing, even when a player joins")
	assert.EqualValues(t, 50, g.on(late, g.buried).Gold, "clients have the map's values")
}

func TestAFlushEndsInitialDormancyForGood(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	g.buried.FlushNetDormancy()
	g.buried.Gold = 0
	g.Settle()
	assert.Equal(t, ue.DORM_DormantAll, g.buried.NetDormancy,
		"the map no longer describes an actor that has been flushed")
	assert.Zero(t, g.on(1, g.buried).Gold, "the class's default is a change, when the map says otherwise")
	assert.Zero(t, g.on(g.Latecomer(), g.buried).Gold, "a late joiner must be told of whatever differs from the map")
}

func TestLeavingInitialDormancyForDormantAllSendsItOnce(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	g.buried.SetNetDormancy(ue.DORM_DormantAll)
	g.buried.Gold = 7
	g.Settle()
	assert.EqualValues(t, 7, g.on(1, g.buried).Gold, "no connection has had it yet")
}

// The second change meets the channel at each stage: opening, open, closing, and gone.
func TestNoFlushOrWakingIsLost(t *testing.T) {
	losses := map[string]func(trace.Item) bool{
		"nothing":    func(trace.Item) bool { return false },
		"the update": func(item trace.Item) bool { return item.Name == "Gold" },
		"the close":  func(item trace.Item) bool { return item.Kind == trace.ItemClose },
	}
	rousings := map[string]func(*AChest){
		"flushed": func(c *AChest) { c.FlushNetDormancy() },
		"woken":   func(c *AChest) { c.SetNetDormancy(ue.DORM_Awake) },
	}
	for lost, match := range losses {
		for how, rouse := range rousings {
			t.Run(fmt.Sprintf("%s, losing %s", how, lost), func(t *testing.T) {
				defer blank.Catch(t)
				for gap := 1; gap <= 12; gap++ {
					g := start(t, 1)
					chest := g.chest(ue.DORM_DormantAll)
					g.DropNextIf("c1", match)
					chest.FlushNetDormancy()
					chest.Gold = 7
					g.Run(gap)
					rouse(chest)
					chest.Gold = 0
					g.Settle()
					assert.Zero(t, g.on(1, chest).Gold, "%s again after %d frames", how, gap)
				}
			})
		}
	}
}

func TestAFlushIsOnlyForWhatThisMachineReplicates(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	copied := g.on(1, g.buried)
	copied.FlushNetDormancy()
	assert.Equal(t, ue.DORM_Initial, copied.NetDormancy, "a client replicates nothing, so there a flush does nothing")
	stranger := ue.SpawnActor[ue.AActor](g.Server.World)
	assert.NotPanics(t, func() { g.Server.World.GetNetDriver().FlushActorDormancy(stranger) },
		"a driver has no record of an actor that it does not replicate")
}
