// These tests pass as they are. To make them an exercise: replrepl exercise start 30
package ch30

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
)

// AProp stands for a soldier, a mine, or anything in the tower.
type AProp struct{ ue.AActor }

func (p *AProp) Construct() {
	p.AActor.Construct()
	p.BReplicates = true
}

var near, far = ue.FVector{X: 100}, ue.FVector{X: 90_000}

// A match has three players, who stand at the origin.
type match struct {
	*play.Game
	t      *testing.T
	system *iris.UReplicationSystem
}

func start(t *testing.T) match {
	g := play.StartWith(t, sim.Config{
		Classes: play.Classes(t, ue.Register[AProp]), Clients: 3, ReplicationSystem: iris.New,
	})
	m := match{g, t, iris.GetReplicationSystem(g.Server.World)}
	for player := range m.Clients {
		m.pawn(player).Location = ue.FVector{}
	}
	return m
}

func (m match) pawn(player int) *ue.APawn { return m.Controller(m.Clients[player]).Pawn }

func (m match) spawn(at ue.FVector) *AProp {
	prop := ue.Cast[AProp](m.Server.World.SpawnActorDeferred(ue.StaticClass[AProp](m.Server.World.Classes())))
	prop.Location = at
	prop.FinishSpawning()
	return prop
}

// whoHas returns the players that have a copy, once hysteresis is over.
func (m match) whoHas(prop *AProp) []int {
	m.Run(10)
	players := []int{}
	for player, client := range m.Clients {
		if sim.Copy(m.Sim, client, prop) != nil {
			players = append(players, player)
		}
	}
	return players
}

// A battle has player 0 on team 0, player 1 on team 1, and player 2 on neither.
type battle struct {
	match
	teams *Teams
}

func startBattle(t *testing.T) battle {
	b := battle{match: start(t)}
	b.teams = &Teams{System: b.system}
	require.NoError(t, b.teams.Start(), "each group needs a name of its own, and one kind")
	b.join(0, 0)
	b.join(1, 1)
	return b
}

func (b battle) join(player, team int) {
	id := b.system.GetConnectionId(b.Connection(b.Clients[player]))
	require.NoError(b.t, b.teams.Join(id, team), "a group must be created, and made a filter, before it has a status")
}

func (b battle) add(add func(iris.FNetRefHandle, int) error, team int, at ue.FVector) *AProp {
	prop := b.spawn(at)
	require.NoError(b.t, add(b.system.GetReplicatedRefHandle(prop), team), "only a created group has members")
	return prop
}

func TestFriendsAreSeenAnywhereAndEnemiesNearby(t *testing.T) {
	defer blank.Catch(t)
	b := startBattle(t)
	for team := range 2 {
		assert.Equal(t, []int{team}, b.whoHas(b.add(b.teams.AddSoldier, team, far)),
			"a far soldier needs a group that overrules the grid, for that soldier's team alone")
		assert.Equal(t, []int{0, 1, 2}, b.whoHas(b.add(b.teams.AddSoldier, team, near)),
			"a soldier's group must take nothing away from what the grid allows")
	}
}

func TestAMineIsSeenOnlyByFriendsNearby(t *testing.T) {
	defer blank.Catch(t)
	b := startBattle(t)
	for team := range 2 {
		assert.Equal(t, []int{team}, b.whoHas(b.add(b.teams.AddMine, team, near)),
			"a near mine needs a group that hides it from all but its own team")
		assert.Empty(t, b.whoHas(b.add(b.teams.AddMine, team, far)), "a mine's group must not overrule the grid")
	}
}

func TestATurncoatChangesBothViews(t *testing.T) {
	defer blank.Catch(t)
	b := startBattle(t)
	soldier, mine := b.add(b.teams.AddSoldier, 0, far), b.add(b.teams.AddMine, 0, near)
	b.Run(10)
	b.join(0, 1)
	b.join(1, 0)
	assert.Equal(t, []int{1}, b.whoHas(soldier), "a status lasts: the old team's soldiers must be disallowed again")
	assert.Equal(t, []int{1}, b.whoHas(mine), "a status lasts: the old team's mines must be disallowed again")
}

// startTower puts each player on the floor of that number.
func startTower(t *testing.T) match {
	m := start(t)
	require.NoError(t, m.system.DefineFilter("Floors", NewFloorFilter()))
	require.NoError(t, m.system.AddFilterConfig(
		iris.FObjectReplicationBridgeFilterConfig{ClassName: "Prop", DynamicFilterName: "Floors"},
	))
	for player := range m.Clients {
		m.pawn(player).Location.Z = float32(400 * player)
	}
	return m
}

func TestEachPlayerHasTheirOwnFloor(t *testing.T) {
	defer blank.Catch(t)
	m := startTower(t)
	for floor := range 3 {
		assert.Equal(t, []int{floor}, m.whoHas(m.spawn(ue.FVector{X: 90_000, Z: float32(400*floor + 399)})),
			"each connection gets its own verdict, from its own floor, and distance does not count")
	}
}

func TestTheStairsChangeWhatIsSeen(t *testing.T) {
	defer blank.Catch(t)
	m := startTower(t)
	prop := m.spawn(near)
	m.Run(10)
	prop.Location.Z = 400
	assert.Equal(t, []int{1}, m.whoHas(prop), "a verdict stands until it is changed, so the old floor needs a no")
	m.pawn(1).Location.Z, m.pawn(2).Location.Z = 0, 400
	assert.Equal(t, []int{2}, m.whoHas(prop), "the viewer's floor must be read again in every frame")
}

func TestAnActorThatLeavesTheFilterIsLeftAlone(t *testing.T) {
	defer blank.Catch(t)
	m := startTower(t)
	grid := m.system.GetFilterHandle(iris.SpatialFilter)
	props := []*AProp{m.spawn(near), m.spawn(near), m.spawn(near)}
	m.Run(10)
	for _, prop := range props[:2] {
		require.NoError(t, m.system.SetFilter(m.system.GetReplicatedRefHandle(prop), grid))
		assert.Equal(t, []int{0, 1, 2}, m.whoHas(prop), "a removed index may be another filter's, so say no more of it")
	}
	props[2].Location.Z = 400
	assert.Equal(t, []int{1}, m.whoHas(props[2]), "removing one actor must leave the filter's others in it")
}
