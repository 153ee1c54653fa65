// These tests pass as they are. To make them an exercise: replrepl exercise start 27
package ch27

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// A game is a listen server and two clients, with a second map called Arena.
type game struct {
	*sim.Sim
	*testing.T
	server *ue.UWorld
	c1, c2 *sim.Machine
	hooks  []string // that the server has called on its game mode, controllers and player states
}

func start[Mode any](t *testing.T) *game {
	classes := ue.NewClasses()
	require.NoError(t, errors.Join(ue.Register[AStanding](classes), ue.Register[APet](classes),
		ue.Register[AKeeper](classes), ue.Register[Mode](classes)))
	g := &game{T: t}
	var err error
	g.Sim, err = sim.New(sim.Config{Classes: classes, Mode: sim.Listen, Clients: 2, Trace: g.hear, Game: ue.Game{
		GameMode: ue.StaticClass[Mode](classes), PlayerState: ue.StaticClass[AStanding](classes),
		Map: []ue.PlacedActor{{Class: ue.StaticClass[APet](classes), Name: "lion", Map: "Arena"}},
	}})
	require.NoError(t, err)
	g.server, g.c1, g.c2, g.hooks = g.Server.World, g.Clients[0], g.Clients[1], nil
	return g
}

func (g *game) hear(m *sim.Machine, event trace.Event) {
	if e, ok := event.(trace.Callback); ok && m.Number == 0 {
		class, _, _ := strings.Cut(e.Object.GetName(), "_")
		g.hooks = append(g.hooks, class+"."+e.Name)
	}
}

func (g *game) seconds(n float64) { g.Sim.Run(int(n * float64(g.TickRate()))) }

func (g *game) travel(url string, seconds float64) {
	require.NoError(g, g.server.ServerTravel(url, false))
	g.seconds(seconds)
}

func (g *game) standing(m *sim.Machine) *AStanding {
	require.NotNil(g, g.Controller(m), "%s has no controller: did the host stop listening?", m.Name)
	return ue.Cast[AStanding](g.Controller(m).PlayerState)
}

func (g *game) tournament() *ATournament { return ue.Cast[ATournament](g.server.GetAuthGameMode()) }

func (g *game) hasPawn(m *sim.Machine) bool {
	return g.Controller(m) != nil && g.Controller(m).GetPawn() != nil
}

func TestATournamentAddsUp(t *testing.T) {
	defer blank.Catch(t)
	g := start[ATournament](t)
	connection, name := g.Connection(g.c1), g.standing(g.c1).PlayerName
	g.standing(g.c1).Team = 2
	for _, mapName := range []string{"Arena", "Floor"} {
		g.standing(g.c1).Score, g.standing(g.c1).HasFlag = 5, true
		require.NoError(t, g.tournament().NextRound(mapName), "a round may be followed by any map")
		g.seconds(7)
		require.Equal(t, ue.NM_ListenServer, g.server.GetNetMode(), "an absolute URL loses the option ?listen")
		require.Same(t, connection, g.Connection(g.c1), "a hard travel ends the connection, and keeps no player state")
		assert.EqualValues(t, mapName, g.c1.World.GetMapName(), "everybody goes to the map that was named")
	}
	seen := sim.Copy(g.Sim, g.c2, g.standing(g.c1))
	assert.EqualValues(t, 10, seen.Total, "the old state's Score is reset before CopyProperties runs")
	assert.EqualValues(t, 2, seen.Team, "the new state has only what CopyProperties gives it")
	assert.Equal(t, name, seen.PlayerName, "it is the parent's CopyProperties that copies the name")
	assert.False(t, seen.HasFlag, "the flag belongs to the last round")
	assert.Zero(t, seen.Score)
	assert.Equal(t, 2, g.tournament().Round(), "each map has a new game mode, which knows only its URL")
}

func TestARoundEndsOnce(t *testing.T) {
	defer blank.Catch(t)
	g := start[ATournament](t)
	g.standing(g.c1).Score = 5
	assert.Error(t, g.tournament().NextRound("Nowhere"), "pass on ServerTravel's refusal")
	require.NoError(t, g.tournament().NextRound("Arena"))
	assert.Error(t, g.tournament().NextRound("Arena"), "pass on ServerTravel's refusal")
	g.seconds(7)
	assert.EqualValues(t, 5, g.standing(g.c1).Total, "a travel that is refused must not count the round")
}

func TestAPetFollowsItsPlayer(t *testing.T) {
	defer blank.Catch(t)
	g := start[ASafari](t)
	pet, stray := ue.SpawnActor[APet](g.server), ue.SpawnActor[APet](g.server)
	ue.Cast[AKeeper](g.Controller(g.c1)).Adopt(pet)
	g.standing(g.c1).Team = 2
	g.seconds(1)
	copied := sim.Copy(g.Sim, g.c1, pet)
	for _, mapName := range []string{"Arena", "Floor"} {
		g.travel(mapName, 2)
		require.True(t, ue.IsValid(pet), "the list is asked for each leg, and an actor must be on it both times")
		assert.Same(t, pet, ue.Cast[AKeeper](g.Controller(g.c1)).Pet, "the player has a new controller")
		require.Same(t, &g.Controller(g.c1).AActor, pet.GetOwner(),
			"a Server RPC needs an Owner, and the old controller has been destroyed")
		copied.ServerTrain()
		g.seconds(1)
	}
	assert.EqualValues(t, 2, copied.Tricks, "the client must keep its copy of the pet, and be able to call it")
	assert.False(t, ue.IsValid(stray), "a pet that is nobody's stays behind")
	assert.EqualValues(t, 2, g.standing(g.c1).Team, "it is the parent's list that keeps the player states")
}

func TestWithNoPetsTheListIsTheParents(t *testing.T) {
	defer blank.Catch(t)
	safari := ue.Cast[ASafari](start[ASafari](t).server.GetAuthGameMode())
	names := func(actors []*ue.AActor) (names []string) {
		for _, actor := range actors {
			names = append(names, actor.GetName())
		}
		return names
	}
	for _, toTransition := range []bool{true, false} {
		assert.ElementsMatch(t, names(safari.AGameModeBase.GetSeamlessTravelActorList(toTransition)),
			names(safari.GetSeamlessTravelActorList(toTransition)),
			"the parent's list differs from one leg to the next, and only pets are added to it")
	}
}

func TestAReportFromAPlayerWhoIsNotTravellingIsIgnored(t *testing.T) {
	defer blank.Catch(t)
	g := start[ASafari](t)
	for _, m := range []*sim.Machine{g.Server, g.c1} {
		assert.NotPanics(t, func() { g.Controller(m).ServerNotifyLoadedWorld_Implementation("Arena", 0) },
			"the host has no connection")
	}
	assert.Empty(t, g.hooks, "any client can send this call at any time, and must not get a new start by it")
}

func TestAnArrivalForgetsTheOldMapsLevels(t *testing.T) {
	defer blank.Catch(t)
	g := start[ASafari](t)
	g.c1.World.LoadSeconds = 1
	g.travel("Arena", 0.5)
	g.Connection(g.c1).ClientVisibleLevelNames["Cave"] = true // a report that was still on its way
	g.seconds(2)
	assert.Empty(t, g.Connection(g.c1).ClientVisibleLevelNames,
		"a client in a new map has none of the old one's levels")
}

func TestAPlayerStartsWhenBothHaveArrived(t *testing.T) {
	defer blank.Catch(t)
	g := start[ASafari](t)
	g.server.LoadSeconds, g.c2.World.LoadSeconds = 1, 2
	g.travel("Arena", 0.5)
	assert.NotContains(t, g.hooks, "Safari.HandleSeamlessTravelPlayer",
		"an early client must wait for the new game mode")
	g.seconds(1)
	assert.True(t, g.hasPawn(g.c1), "PostSeamlessTravel finds an early client by its ClientWorldPackageName")
	assert.False(t, g.hasPawn(g.c2))
	g.seconds(1)
	assert.True(t, g.hasPawn(g.c2), "nobody else will start a client that arrives after the server")
}

func TestAReportOfAnEarlierTravelIsIgnored(t *testing.T) {
	defer blank.Catch(t)
	g := start[ASafari](t)
	g.c1.World.LoadSeconds = 1
	g.travel("Floor", 0.5)
	g.Network.SetCut("c1", true)
	g.seconds(1) // it arrives, and its report is lost for now
	g.travel("Floor", 0.2)
	g.Network.SetCut("c1", false)
	g.seconds(0.8)
	assert.False(t, g.hasPawn(g.c1), "c1 has reported the first load of this map, and is still on the second")
	g.seconds(2)
	assert.True(t, g.hasPawn(g.c1), "the report of the latest travel starts the player")
}

func TestTheOrderOfASeamlessTravel(t *testing.T) {
	defer blank.Catch(t)
	g := start[ASafari](t)
	g.Leave(g.c2)
	g.seconds(1)
	g.hooks, g.c1.World.LoadSeconds = nil, 1
	g.travel("Arena", 2)
	player := []string{
		"Safari.HandleSeamlessTravelPlayer", "Keeper.SeamlessTravelTo", "Keeper.SeamlessTravelFrom",
		"Standing.CopyProperties", "Keeper.PostSeamlessTravel", "Safari.HandleStartingNewPlayer",
	}
	leg := []string{"Safari.GetSeamlessTravelActorList", "Keeper.GetSeamlessTravelActorList"}
	want := slices.Concat([]string{"Keeper.PreClientTravel"}, leg, []string{"Keeper.NotifyLoadedWorld"}, leg,
		[]string{"Safari.EndPlay", "Keeper.NotifyLoadedWorld", "Safari.PostSeamlessTravel"}, player,
		[]string{"Safari.BeginPlay"}, player)
	assert.Equal(t, want, slices.DeleteFunc(g.hooks, func(name string) bool {
		return !slices.Contains(want, name) && !strings.Contains(name, ".PostLogin") && !strings.Contains(name,
			".Logout")
	}))
}

func TestAHardTravelIsANewLogin(t *testing.T) {
	defer blank.Catch(t)
	g := start[ATournament](t)
	driver, pet := g.server.GetNetDriver(), ue.SpawnActor[APet](g.server)
	g.standing(g.c1).Team = 2
	g.travel("Arena", 3.9)
	assert.Same(t, driver, g.server.GetNetDriver(), "the server waits for ServerTravelPause")
	assert.Empty(t, driver.ClientConnections, "the clients have left, and cannot come back yet")
	g.seconds(2)
	assert.NotSame(t, driver, g.server.GetNetDriver())
	assert.False(t, ue.IsValid(pet))
	assert.Contains(t, g.hooks, "Pet.EndPlay")
	assert.NotContains(t, g.hooks, "Pet.Destroyed")
	assert.Contains(t, g.hooks, "Tournament.PostLogin")
	assert.Zero(t, g.standing(g.c1).Team)
	assert.NotNil(t, g.c1.World.FindPlacedActor("lion"))
}

func TestASlowLoadTimesOutUnlessItIsSeamless(t *testing.T) {
	defer blank.Catch(t)
	for _, c := range []struct {
		url     string
		timeout float64
		stays   bool
	}{{"Arena", 60, false}, {"Arena", 90, true}, {"Arena?SeamlessTravel", 60, true}} {
		g := start[ATournament](t)
		g.c1.World.LoadSeconds = 70
		for _, m := range g.Machines() {
			m.World.Settings.InitialConnectTimeout = c.timeout
		}
		g.travel(c.url, 80)
		assert.Equal(t, c.stays, g.Connected(g.c1), "%+v", c)
		assert.True(t, g.Connected(g.c2), "%+v", c)
	}
}

func TestOpenLevelTakesOneMachine(t *testing.T) {
	defer blank.Catch(t)
	g := start[ATournament](t)
	require.NoError(t, g.server.OpenLevel("Arena"))
	g.seconds(1)
	assert.Equal(t, ue.NM_Standalone, g.server.GetNetMode())
	require.NoError(t, g.server.OpenLevel("/Game/Maps/arena?listen"))
	require.NoError(t, g.c1.World.Reconnect())
	g.seconds(2)
	assert.True(t, g.Connected(g.c1))
	assert.False(t, g.Connected(g.c2), "nobody told it to follow")
	require.NoError(t, g.c1.World.Disconnect())
	g.seconds(1)
	assert.Nil(t, g.Connection(g.c1))
	assert.NotNil(t, g.c1.World.GetAuthGameMode(), "it has a game of its own")
}

func TestABadURLIsRefusedBeforeAnythingEnds(t *testing.T) {
	defer blank.Catch(t)
	g := start[ATournament](t)
	for url, cause := range map[string]string{
		"Nowhere": "there is no map called", "10.0.0.1:7777": "CanServerTravel", "Arena?game=Pet": "does not descend",
		"Arena?game=Nothing": "names no class", "Arena?" + strings.Repeat("x", 2000): "1024 bytes",
	} {
		assert.ErrorContains(t, g.server.ServerTravel(url, false), cause)
	}
	assert.ErrorContains(t, g.c1.World.ServerTravel("Arena", false), "only the server")
	assert.ErrorContains(t, g.server.Reconnect(), "never connected")
	g.seconds(5)
	assert.Empty(t, g.hooks)
}
