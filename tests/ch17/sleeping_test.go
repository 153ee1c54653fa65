// These tests pass as they are. To make them an exercise: replrepl exercise start 17
package ch17

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

func TestWhichStatesSleep(t *testing.T) {
	for dormancy, sleeps := range map[ue.ENetDormancy]bool{
		ue.DORM_Never: false, ue.DORM_Awake: false, ue.DORM_DormantAll: true,
		ue.DORM_Initial: true, // on a spawned actor, it is as DORM_DormantAll
	} {
		t.Run(dormancy.String(), func(t *testing.T) {
			defer blank.Catch(t)
			g := start(t, 1)
			chest := g.chest(dormancy)
			assert.EqualValues(t, 50, g.on(1, chest).Gold, "a spawned actor is sent once before it sleeps")
			assert.Equal(t, !sleeps, g.hasChannel(1, chest), "a sleeper has no channel")
			chest.Gold, chest.Turns = 7, 0
			g.Run(second)
			assert.Equal(t, sleeps, chest.Turns == 0, "asleep on every connection, it gets no turns")
			assert.Equal(t, sleeps, g.on(1, chest).Gold == 50,
				"nobody notices a write to a sleeper, and only to a sleeper")
		})
	}
}

func TestPartialDormancyIsForEachViewer(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 2)
	g.Pawn(2).Location = ue.FVector{X: 9000}
	chest := g.chest(ue.DORM_DormantPartial)
	g.Pawn(2).Location = ue.FVector{}
	chest.Gold = 7
	g.Run(second)
	assert.EqualValues(t, 7, g.on(1, chest).Gold, "GetNetDormancy kept it awake for c1")
	assert.EqualValues(t, 50, g.on(2, chest).Gold, "an actor that has fallen asleep for c2 is not asked again")
	chest.FlushNetDormancy()
	g.Run(second)
	assert.EqualValues(t, 7, g.on(2, chest).Gold, "a flush reaches each connection on which the actor sleeps")
	assert.True(t, g.hasChannel(2, chest), "after a flush it is asked again")
}

func TestItDoesNotSleepOnAnUnackedChange(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_Awake)
	g.DropNext("c1", "Gold")
	g.DropNext("c1", "Gold")
	chest.Gold = 7
	chest.SetNetDormancy(ue.DORM_DormantAll)
	g.Run(second)
	assert.EqualValues(t, 7, g.on(1, chest).Gold,
		"a closed channel could not mend a loss, so it must wait for the acks")
	assert.False(t, g.hasChannel(1, chest), "once its changes are acked, the actor sleeps")
}

func TestHysteresisKeepsTheChannelAWhile(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	g.Server.World.Settings.DormancyHysteresis = 2
	chest := g.chest(ue.DORM_DormantAll)
	chest.Gold = 7
	g.Run(3 * second / 2)
	assert.True(t, g.hasChannel(1, chest), "a change starts the wait again")
	g.Run(second)
	assert.False(t, g.hasChannel(1, chest), "after two quiet seconds it sleeps")
}

func TestASleeperIsNotTestedForRelevancy(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_DormantAll)
	g.Pawn(1).Location = far
	g.Run(10 * second)
	chest.FlushNetDormancy()
	chest.Gold = 7
	g.Run(10 * second)
	assert.EqualValues(t, 50, g.on(1, chest).Gold,
		"walking away does not destroy it, and a flush does not get past relevancy")
	g.Pawn(1).Location = ue.FVector{}
	g.Run(2)
	assert.EqualValues(t, 7, g.on(1, chest).Gold, "the flush has waited")
}

func TestALateJoinerIsSentASleeperOnce(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_DormantAll)
	late := g.Latecomer()
	assert.EqualValues(t, 50, g.on(late, chest).Gold, "dormancy is for each connection, and a new one starts awake")
	assert.False(t, g.hasChannel(late, chest))
}

func TestDestroyingASleeper(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_DormantAll)
	copied, buried := g.on(1, chest), g.on(1, g.buried)
	g.Pawn(1).Location = far
	g.DropNextIf("c1", func(item trace.Item) bool { return item.Kind == trace.ItemClose })
	chest.Destroy()
	g.buried.Destroy()
	g.Settle()
	assert.False(t, ue.IsValid(copied), "the server must remember who holds a sleeper, to send them a destruction info")
	assert.False(t, ue.IsValid(buried), "everybody holds one from the map")
}

func TestCallsOnASleeper(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest := g.chest(ue.DORM_Awake)
	chest.SetOwner(g.Pawn(1))
	chest.SetNetDormancy(ue.DORM_DormantAll)
	g.Settle()
	g.on(1, chest).ServerOpen()
	g.Settle()
	assert.Zero(t, chest.Calls, "a client cannot open a channel, so even its reliable call is dropped")

	for _, sleeper := range []*AChest{chest, g.buried} {
		sleeper.Rattle()
		g.Run(second)
		assert.Equal(t, 1, play.On(g.Game, 1, sleeper).Calls, "the server opens a channel for its call")
		assert.False(t, g.hasChannel(1, sleeper), "after a call, the actor goes back to sleep")
	}
}

func TestAChannelSaysWhenItFallsAsleep(t *testing.T) {
	defer blank.Catch(t)
	g := start(t, 1)
	chest, c := g.chest(ue.DORM_Awake), g.Connection(g.Clients[0])
	ch, viewer := c.FindActorChannel(chest), ue.NewNetViewer(c)
	assert.False(t, ch.UpdateDormancy(&viewer), "report false for an actor that does not want to sleep")
	chest.NetDormancy, g.Server.World.Settings.DormancyHysteresis = ue.DORM_DormantAll, 1
	assert.False(t, ch.UpdateDormancy(&viewer), "report false while the wait goes on")
	g.Server.World.Settings.DormancyHysteresis = 0
	assert.True(t, ch.UpdateDormancy(&viewer), "report true when the channel has just fallen asleep")
	assert.False(t, ch.UpdateDormancy(&viewer), "a channel that is closing cannot fall asleep again")
}
