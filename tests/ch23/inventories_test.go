// These tests pass as they are. To make them an exercise: replrepl exercise start 23
package ch23

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

const red, blue = 0, 1

func player(g *play.Game, n int) *ue.APlayerController { return g.Controller(g.Clients[n-1]) }

// plansOn returns the text of every plan in client n's memory, whether or not anything points to it.
func plansOn(g *play.Game, n int, room *AWarRoom) (texts []string) {
	for _, o := range play.On(g, n, room).Subobjects() {
		if plan := ue.Cast[UPlan](o); plan != nil {
			texts = append(texts, plan.Text)
		}
	}
	return texts
}

// openWarRoom has clients 1 and 2 in the red team, and client 3 in the blue.
func openWarRoom(t *testing.T) (*play.Game, *AWarRoom) {
	g := play.Start(t, 3, ue.Register[UPlan], ue.Register[AWarRoom])
	room := ue.SpawnActor[AWarRoom](g.Server.World)
	for i, team := range []int{red, red, blue} {
		room.Enlist(player(g, i+1), team)
	}
	g.Settle()
	room.Write(red, "north")
	room.Write(blue, "south")
	g.Settle()
	return g, room
}

func TestEachTeamHasOnlyItsOwnPlan(t *testing.T) {
	defer blank.Catch(t)
	g, room := openWarRoom(t)
	room.Write(red, "east")
	g.Settle()
	require.Contains(t, plansOn(g, 1, room), "east", "a plan must be on the list and in a group, and its actor awake")
	assert.Len(t, plansOn(g, 1, room), 1, "an object goes to whoever its own condition allows")
	assert.Equal(t, []string{"south"}, plansOn(g, 3, room), "an object goes to whoever its own condition allows")
}

func TestATurncoatLosesTheOldPlan(t *testing.T) {
	defer blank.Catch(t)
	g, room := openWarRoom(t)
	room.Enlist(player(g, 2), blue)
	g.Settle()
	assert.Contains(t, plansOn(g, 2, room), "south", "joining a group wakes no dormant actor")
	assert.NotContains(t, plansOn(g, 2, room), "north",
		"the player must leave the old group, and that only stops updates: it destroys no copy")
	kept := play.On(g, 1, room).Plans[red]
	require.NotNil(t, kept, "destroying on remote peers takes the copy from everybody, the loyal too")
	assert.Equal(t, "north", kept.Text, "the team that is left keeps its plan")

	room.Write(red, "east")
	g.Settle()
	assert.Equal(t, []string{"east"}, plansOn(g, 1, room), "the team that is left still gets updates")
	assert.Equal(t, []string{"south"}, plansOn(g, 2, room), "a player is in one team at a time")

	room.Enlist(player(g, 3), red)
	g.Settle()
	assert.Equal(t, []string{"east"}, plansOn(g, 3, room), "a player may change sides in either direction")
	assert.Equal(t, []string{"south"}, plansOn(g, 2, room), "whichever team is left keeps its own plan")
}

func TestPlayersMayEnlistAtAnyTime(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 2, ue.Register[UPlan], ue.Register[AWarRoom])
	room := ue.SpawnActor[AWarRoom](g.Server.World)
	room.Enlist(player(g, 1), blue)
	assert.NotPanics(t, func() { room.Enlist(player(g, 1), red) }, "the team that a player leaves may have no plan yet")
	room.Write(red, "north")
	g.Settle()
	room.Enlist(player(g, 2), red)
	g.Settle()
	assert.Equal(t, []string{"north"}, plansOn(g, 2, room), "joining a group wakes no dormant actor")
}

// openShop returns the server's shopper and its owner's.
func openShop(t *testing.T) (g *play.Game, server, client *AShopper) {
	g = play.Start(t, 1, ue.Register[AShopper])
	server = ue.SpawnActor[AShopper](g.Server.World)
	server.SetOwner(&player(g, 1).AActor)
	g.Settle()
	return g, server, play.On(g, 1, server)
}

type goods struct{ Gold, Potions, Health int32 }

func goodsIn(p FPack) goods { return goods{p.Gold, p.Potions, p.Health} }

func TestTheScreenNeverWavers(t *testing.T) {
	defer blank.Catch(t)
	g, server, client := openShop(t)
	g.DropNext("c1", "Pack")
	for _, step := range []struct {
		action int32
		want   goods
	}{{Buy, goods{20, 1, 50}}, {Buy, goods{10, 2, 50}}, {Drink, goods{10, 1, 75}}} {
		client.Act(step.action)
		require.Equal(t, step.want, goodsIn(client.Shown()), "an action shows at once, and counts once")
		g.Run(1)
	}
	for range 30 {
		g.Run(1)
		require.Equal(t, goods{10, 1, 75}, goodsIn(client.Shown()),
			"one update may answer several keys, and must leave the later guesses standing")
	}
	assert.Equal(t, goods{10, 1, 75}, goodsIn(server.Pack), "the server applies each action")
}

func TestARefusalUndoesWhatWasBuiltOnIt(t *testing.T) {
	defer blank.Catch(t)
	g, server, client := openShop(t)
	server.ShopIsShut = true
	client.Act(Buy)
	g.Run(2)
	client.Act(Drink)
	require.Equal(t, goods{20, 0, 75}, goodsIn(client.Shown()), "the client does not know that the shop is shut")
	g.Run(1)
	require.EqualValues(t, 1, client.Pack.Answered, "a refusal must change something, or nothing is sent")
	assert.Equal(t, goods{30, 0, 50}, goodsIn(client.Shown()),
		"the drink is still unanswered, but there is no longer a potion for it: judge each guess again")
	g.Settle()

	server.Pack.Potions = 1
	g.Settle()
	client.Act(Drink)
	g.Settle()
	assert.Equal(t, goods{30, 0, 75}, goodsIn(client.Shown()), "a shut shop stops buying, and not drinking")
}

func TestAListIsJudgedForEachConnection(t *testing.T) {
	defer blank.Catch(t)
	g := play.Start(t, 3, ue.Register[UPlan], ue.Register[AWarRoom])
	room := ue.SpawnActor[AWarRoom](g.Server.World)
	room.SetOwner(&player(g, 1).AActor)
	player(g, 2).IncludeInNetConditionGroup("Blue")
	add := func(text string, condition ue.ELifetimeCondition, groups ...ue.FName) {
		plan := ue.NewObject[UPlan](room)
		plan.Text = text
		room.AddReplicatedSubObject(plan, condition)
		for _, group := range groups {
			ue.RegisterSubObjectInGroup(plan, group)
		}
	}
	add("all", ue.COND_None, "Red")
	add("owner", ue.COND_OwnerOnly, "Blue")
	add("either", ue.COND_NetGroup, "Red", "Blue")
	add("no group", ue.COND_NetGroup)
	g.Settle()
	assert.NotContains(t, plansOn(g, 3, room), "no group", "an object in no group goes to nobody")
	assert.Equal(t, []string{"all", "owner"}, plansOn(g, 1, room), "groups count only under COND_NetGroup")
	assert.Equal(t, []string{"all", "either"}, plansOn(g, 2, room), "one shared group is enough")
	assert.Equal(t, []string{"all"}, plansOn(g, 3, room), "a player in no group gets nothing that needs one")
	barred := map[string]bool{}
	for _, event := range play.Events[trace.SubobjectBarred](g, 0) {
		if event.Conn == "c1" {
			barred[event.Condition] = true
		}
	}
	assert.Equal(t, map[string]bool{"COND_NetGroup": true}, barred, "report each refusal, and nothing that is allowed")
}
