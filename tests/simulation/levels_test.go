package simulation

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

var sublevels = []ue.FName{"Cave", "Tower"}

// playStreaming is play, while every machine loads and unloads levels as it likes.
func playStreaming(t testing.TB, seed uint64, more ...func(*sim.Config)) {
	g := newGame(t, seed, nil, drivers[seed/2%uint64(len(drivers))], append(more, addSublevels)...)
	for range 12 * g.TickRate() {
		g.things = actorsOf[AThing](g.Server)
		for range g.random.IntN(4) {
			g.act()
		}
		if g.chance(20) {
			g.stream()
		}
		g.Step()
	}
	g.mend()
	g.rest()
	g.checkLevels()
	for _, m := range append(g.players(), g.Server) {
		for _, name := range sublevels {
			require.NoError(t, m.World.LoadStreamLevel(name))
		}
	}
	g.rest()
	g.checkLevels()
	g.remintCoins()
	g.checkConverged()
	g.checkCalls()
	g.checkNothingLeaks()
}

func addSublevels(config *sim.Config) {
	dormancies := []ue.ENetDormancy{ue.DORM_Awake, ue.DORM_DormantAll, ue.DORM_Initial, ue.DORM_DormantAll}
	for _, level := range sublevels {
		for i, dormancy := range dormancies {
			config.Game.Map = append(config.Game.Map, ue.PlacedActor{
				Class: ue.StaticClass[AThing](config.Classes), Name: ue.FName(fmt.Sprint(level, i)), Sublevel: level,
				Edit: func(a *ue.AActor) {
					a.NetDormancy, a.BNetLoadOnClient, ue.Cast[AThing](a).Count = dormancy, i < 3, 3
				},
			})
		}
	}
}

// stream has one machine load a level, or unload it, or both at once.
func (g *game) stream() {
	m, name := pick(g, g.Clients), pick(g, sublevels)
	if g.chance(12) {
		m = g.Server
	}
	m.World.LoadSeconds = pick(g, []float64{0, 0, 0.1, 1})
	roll := g.random.IntN(100)
	if roll < 40 {
		require.NoError(g.t, m.World.UnloadStreamLevel(name))
	}
	if roll > 25 {
		require.NoError(g.t, m.World.LoadStreamLevel(name))
	}
}

// remintCoins marks the items whose target has gone. Nothing compares an item, so a client would keep its path, and
// find there whatever the server has loaded in that target's place.
func (g *game) remintCoins() {
	for _, thing := range actorsOf[AThing](g.Server) {
		for i, coin := range thing.Purse.Coins {
			if coin.Mint != nil && !ue.IsValid(coin.Mint) {
				thing.FlushNetDormancy()
				thing.Purse.MarkItemDirty(&thing.Purse.Coins[i].FFastArraySerializerItem)
			}
		}
	}
}

// checkLevels checks that the server knows what each client shows, and that neither keeps anything of the rest.
func (g *game) checkLevels() {
	for _, m := range g.players() {
		c := g.Connection(m)
		for _, l := range m.World.GetStreamingLevels() {
			require.False(g.t, l.IsStreamingStatePending(), "%s on %s", l.GetName(), m.Name)
			require.Equal(g.t, l.IsLevelVisible(), c.ClientVisibleLevelNames[l.PackageName],
				"%s on %s", l.GetName(), m.Name)
		}
		for _, actor := range m.World.Actors() {
			l := actor.GetStreamingLevel()
			require.True(g.t, l == nil || l.IsLevelVisible(), "%s still has %s", m.Name, actor.GetName())
		}
		for actor := range c.ActorChannels {
			require.True(g.t, c.ClientHasInitializedLevelFor(actor), "%s has a channel for %s", m.Name, actor.GetName())
		}
		for actor := range c.DormantReplicatorMap {
			require.True(g.t, c.ClientHasInitializedLevelFor(actor), "%s is asleep on %s", actor.GetName(), m.Name)
		}
	}
}
