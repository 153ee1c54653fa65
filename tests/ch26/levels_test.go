// These tests pass as they are. To make them an exercise: replrepl exercise start 26
package ch26

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// ALamp is an ordinary actor, which remembers nothing.
type ALamp struct {
	ue.AActor
	Oil int32 `ue:"Replicated"`
}

func (l *ALamp) Construct() {
	l.AActor.Construct()
	l.BReplicates = true
}

func (l *ALamp) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	l.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &l.Oil)
}

type cave struct {
	*play.Game
	t *testing.T
}

// enter starts a game whose one client shows the sublevel Cave, in which these are placed.
func enter(t *testing.T, classes *ue.Classes, placed ...ue.PlacedActor) cave {
	for i := range placed {
		if placed[i].Sublevel == "" {
			placed[i].Sublevel = "Cave"
		}
	}
	c := cave{play.StartWith(t, sim.Config{Classes: classes, Clients: 1, Game: ue.Game{Map: placed}}), t}
	c.stream(c.Clients[0].World.LoadStreamLevel)
	return c
}

func (c cave) stream(call func(ue.FName) error) {
	require.NoError(c.t, call("Cave"))
	c.Run(c.TickRate())
}

// revisit has a machine unload the cave, and load it again.
func (c cave) revisit(m *sim.Machine) {
	c.stream(m.World.UnloadStreamLevel)
	c.stream(m.World.LoadStreamLevel)
}

func find[T any](m *sim.Machine) *T { return ue.Cast[T](m.World.FindPlacedActor("It")) }

func withLamp(t *testing.T) (c cave, client *sim.Machine, lamp *ALamp) {
	classes := play.Classes(t, ue.Register[ALamp])
	c = enter(t, classes, ue.PlacedActor{Class: ue.StaticClass[ALamp](classes), Name: "It"})
	return c, c.Clients[0], find[ALamp](c.Server)
}

func TestAReportLetsALevelThroughOrStopsIt(t *testing.T) {
	defer blank.Catch(t)
	c, client, lamp := withLamp(t)
	lamp.Oil = 3
	c.Run(5)
	require.EqualValues(t, 3, find[ALamp](client).Oil, "the server must note the level's name on the connection")

	c.stream(client.World.UnloadStreamLevel)
	assert.False(t, c.Connection(client).ClientHasInitializedLevelFor(&lamp.AActor), "the name must go again")
	require.Nil(t, c.Connection(client).FindActorChannel(lamp),
		"a channel remembers what a copy has, and that has gone")
	closes := play.Events[trace.ChannelClosed](c.Game, 0)
	assert.Equal(t, "LevelUnloaded", closes[len(closes)-1].Reason, "the close must give its reason")
	c.stream(client.World.LoadStreamLevel)
	assert.EqualValues(t, 3, find[ALamp](client).Oil, "a new channel sends all that differs from the map")
}

func TestASleeperCatchesUp(t *testing.T) {
	defer blank.Catch(t)
	c, client, lamp := withLamp(t)
	lamp.Oil = 3
	lamp.SetNetDormancy(ue.DORM_DormantAll)
	c.Run(15)
	c.revisit(client)
	assert.EqualValues(t, 3, find[ALamp](client).Oil,
		"a sleeper has no channel to close, and the server still believes that the client is up to date")
}

func TestATemporaryIsSentOnceForEachLoading(t *testing.T) {
	defer blank.Catch(t)
	classes := play.Classes(t, ue.Register[ALamp])
	c := enter(t, classes, ue.PlacedActor{
		Class: ue.StaticClass[ALamp](classes), Name: "It", Edit: func(a *ue.AActor) { a.BNetTemporary = true },
	})
	find[ALamp](c.Server).Oil = 3
	c.revisit(c.Clients[0])
	assert.EqualValues(t, 3, find[ALamp](c.Clients[0]).Oil,
		"SentTemporaries says that the client has had its one update, and that went with the old copy")
}

func TestTheDeadStayDead(t *testing.T) {
	defer blank.Catch(t)
	c, client, lamp := withLamp(t)
	lamp.Destroy()
	c.Run(15)
	c.revisit(client)
	assert.Nil(t, find[ALamp](client), "the level's file still has it, so each loading needs a notice of its own")
}

func TestEachLevelIsItsOwn(t *testing.T) {
	defer blank.Catch(t)
	classes := play.Classes(t, ue.Register[ALamp])
	lamp := ue.StaticClass[ALamp](classes)
	c := enter(t, classes,
		ue.PlacedActor{Class: lamp, Name: "It"}, ue.PlacedActor{Class: lamp, Name: "Davy", Sublevel: "Mine"})
	client := c.Clients[0]
	find[ALamp](c.Server).Destroy()
	c.Server.World.FindPlacedActor("Davy").Destroy()
	c.Run(15)
	c.Forget()
	caveAlone := maps.Clone(c.Connection(client).ClientVisibleLevelNames)
	require.NoError(t, client.World.LoadStreamLevel("Mine"))
	c.Run(c.TickRate())
	assert.Nil(t, client.World.FindPlacedActor("Davy"), "a client that loads a level is told of that level's dead")
	notices := 0
	for _, packet := range play.Events[trace.PacketSent](c.Game, 0) {
		for _, bunch := range packet.Bunches {
			if bunch.Close {
				notices++
			}
		}
	}
	assert.Equal(t, 1, notices, "the dead of other levels are no news to a client that loads this one")

	require.NoError(t, client.World.UnloadStreamLevel("Mine"))
	c.Run(c.TickRate())
	assert.Equal(t, caveAlone, c.Connection(client).ClientVisibleLevelNames,
		"a report takes away the level that it names, and no other")
}

func withStash(t *testing.T) (c cave, client *sim.Machine) {
	classes := play.Classes(t, ue.Register[AStash])
	c = enter(t, classes, ue.PlacedActor{
		Class: ue.StaticClass[AStash](classes), Name: "It", Edit: func(a *ue.AActor) { ue.Cast[AStash](a).Gold = 50 },
	}, ue.PlacedActor{Class: ue.StaticClass[AStash](classes), Name: "Empty"})
	return c, c.Clients[0]
}

func TestWhatWasTakenStaysTaken(t *testing.T) {
	defer blank.Catch(t)
	c, client := withStash(t)
	for _, left := range []int32{25, 0} {
		find[AStash](c.Server).Take(25)
		c.revisit(c.Server)
		require.NotNil(t, find[AStash](c.Server), "leaving with a level is not being destroyed")
		require.Equal(t, left, find[AStash](c.Server).Gold, "a level comes back as its file has it, whatever was left")
		require.Equal(t, left, find[AStash](client).Gold,
			"the client has loaded the same file, and DORM_Initial tells the server that the file is right")
	}
}

func TestWhatWasSmashedStaysSmashed(t *testing.T) {
	defer blank.Catch(t)
	c, client := withStash(t)
	find[AStash](c.Server).Destroy()
	c.revisit(c.Server)
	c.revisit(c.Server)
	assert.Nil(t, find[AStash](c.Server), "the server forgets a level's dead when it unloads it")
	assert.Nil(t, find[AStash](client), "the client must be told again")
}

func TestAnUntouchedStashSleepsOn(t *testing.T) {
	defer blank.Catch(t)
	c, _ := withStash(t)
	c.revisit(c.Server)
	assert.Equal(t, ue.DORM_Initial, find[AStash](c.Server).NetDormancy, "the file is still right about this one")
	assert.Equal(t, ue.DORM_Initial, c.Server.World.FindPlacedActor("Empty").NetDormancy,
		"a stash is untouched if it has what the file gave it, however much that is")
}

func TestAClientBelievesOnlyTheServer(t *testing.T) {
	defer blank.Catch(t)
	c, client := withStash(t)
	find[AStash](client).Gold = 1
	c.revisit(client)
	assert.EqualValues(t, 50, find[AStash](client).Gold,
		"these hooks run on clients too, whose memories count for nothing")
}
