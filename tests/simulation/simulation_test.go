// Package simulation plays random games over bad links, and checks the promises that replication makes.
//
// Each game is also played under the classic loop and under a graph, which must agree on how it ends; and
// once more, while the machines load and unload levels. With -iris, Iris takes the place of the graph, and of the rest.
//
// A seed decides everything, so a failure repeats:
//
//	go test ./tests/simulation -seed 1234
//
// To search for new failures:
//
//	go test ./tests/simulation -timeout 0 -search 30m
package simulation

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
)

var (
	onlySeed = flag.Uint64("seed", 0, "play only this seed")
	search   = flag.Duration("search", 0, "play new seeds for this long")
	from     = flag.Uint64("from", 1000, "the first seed of a search")
	onlyIris = flag.Bool("iris", false, "play under Iris")
)

// rareSeeds reach what few games do.
var rareSeeds = []uint64{
	1979, // a sleeper is carried off the map, and destroyed there
}

func TestRandomGames(t *testing.T) {
	switch {
	case *onlySeed != 0:
		playEveryWay(t, *onlySeed)
	case *search > 0:
		seed, failures := *from, 0
		for end := time.Now().Add(*search); time.Now().Before(end) && failures < 10; seed++ {
			if !t.Run(fmt.Sprint(seed), func(t *testing.T) { playEveryWay(t, seed) }) {
				failures++
			}
		}
		t.Logf("played seeds %d to %d", *from, seed-1)
	default:
		seeds := slices.Clone(rareSeeds)
		for seed := range uint64(16) {
			seeds = append(seeds, seed+1)
		}
		for _, seed := range seeds {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				playEveryWay(t, seed)
			})
		}
	}
}

// A game is one seed's run.
type game struct {
	*sim.Sim
	t      testing.TB
	random *rand.Rand

	things []*AThing // the server's, destroyed ones too
	left   map[*sim.Machine]bool
	serial int32            // rises with every use, so that no value repeats
	calls  map[string]int32 // how many calls each log has been sent
	owed   []debt
	// isTwin keeps the server's state from depending on when packets arrive: only founders own any, and nobody leaves.
	isTwin bool
}

func playEveryWay(t testing.TB, seed uint64) {
	if *onlyIris {
		playUnderIris(t, seed)
		return
	}
	play(t, seed, nil)
	playTwins(t, seed)
	playVaults(t, seed)
	playStreaming(t, seed)
}

func play(t testing.TB, seed uint64, edit func(*ue.NetSettings), more ...func(*sim.Config)) {
	g := newGame(t, seed, edit, drivers[seed/2%uint64(len(drivers))], more...)
	g.play()
	g.checkConverged()
	g.checkCalls()
	g.checkNothingLeaks()
}

func newGame(
	t testing.TB, seed uint64, edit func(*ue.NetSettings), driver func() ue.UReplicationDriver,
	more ...func(*sim.Config),
) *game {
	g := &game{t: t, random: rand.New(rand.NewPCG(seed, 1)), left: map[*sim.Machine]bool{}, calls: map[string]int32{}}
	classes := ue.NewClasses()
	require.NoError(t, errors.Join(
		ue.Register[ALandmark](classes), ue.Register[AHero](classes), ue.Register[ALogbook](classes),
		ue.Register[ASign](classes), ue.Register[ASlowSign](classes),
		ue.Register[AVault](classes), ue.Register[URelic](classes),
	))
	settings := g.randomSettings(seed)
	if edit != nil {
		edit(&settings)
	}
	config := sim.Config{
		Classes: classes, Clients: founders, Seed: seed, Settings: &settings, Mode: sim.Mode(g.random.IntN(2)),
		Game:              ue.Game{Pawn: ue.StaticClass[AHero](classes), GameState: ue.StaticClass[ALogbook](classes)},
		ReplicationDriver: driver,
	}
	for i, dormancy := range []ue.ENetDormancy{ue.DORM_Awake, ue.DORM_Awake, ue.DORM_Initial} {
		config.Game.Map = append(config.Game.Map, ue.PlacedActor{
			Class: ue.StaticClass[AThing](classes), Name: ue.FName(fmt.Sprint("placed", i)),
			Edit: func(a *ue.AActor) { a.NetDormancy, ue.Cast[AThing](a).Count = dormancy, 3 },
		})
	}
	if seed%3 == 0 { // the engine must behave the same when nobody listens
		config.Trace = g.watch
	}
	for _, change := range more {
		change(&config)
	}
	var err error
	g.Sim, err = sim.New(config)
	require.NoError(t, err)
	g.things = actorsOf[AThing](g.Server)
	g.compressSome()
	return g
}

var drivers = []func() ue.UReplicationDriver{
	nil,
	func() ue.UReplicationDriver { return new(ue.UBasicReplicationGraph) },
	nil,
	func() ue.UReplicationDriver { return new(shooter.UShooterReplicationGraph) },
}

func (g *game) randomSettings(seed uint64) ue.NetSettings {
	s := ue.NetSettingsFor([]ue.Profile{ue.UE421, ue.UE50, ue.UE421, ue.UE55}[seed%2+seed/8%2*2])
	s.Jitter, s.UseAdaptiveNetUpdateFrequency, s.ShareSerializedData = g.chance(50), g.chance(30), g.chance(80)
	s.PartialBunchReliableThreshold = g.random.IntN(3)
	s.ConnectionTimeout, s.InitialConnectTimeout = 40, 60
	return s
}

// play misbehaves for twenty seconds, and then mends the link and waits for quiet.
func (g *game) play() {
	for range 20 * g.TickRate() {
		for range g.random.IntN(4) {
			g.act()
		}
		g.Step()
	}
	g.mend()
	g.rest()
}

// rest runs until every connection that is going to close has closed, and every lingering channel too.
func (g *game) rest() {
	for frames := 0; frames < 10*g.TickRate() || g.anyoneUndecided(); frames++ {
		require.Less(g.t, frames, 70*g.TickRate(), "a client is neither in the game nor out of it")
		g.Step()
	}
	require.Nil(g.t, g.Settle())
}

func (g *game) anyoneUndecided() bool {
	for _, m := range g.Clients {
		if g.left[m] && g.Connection(m) != nil || !g.left[m] && !g.Connected(m) {
			reason := m.ServerConnection().CloseReason
			require.True(g.t, g.left[m] || reason == "", "%s was disconnected: %s", m.Name, reason)
			return true
		}
	}
	return false
}

// players returns the clients that are in the game.
func (g *game) players() (players []*sim.Machine) {
	for _, m := range g.Clients {
		if g.Connected(m) {
			players = append(players, m)
		}
	}
	return players
}

// owners returns the clients that may be given a thing.
func (g *game) owners() []*sim.Machine {
	if g.isTwin {
		return g.Clients[:founders]
	}
	return g.players()
}

func actorsOf[T any](m *sim.Machine) (found []*T) {
	for _, actor := range m.World.Actors() {
		if match := ue.Cast[T](actor); match != nil {
			found = append(found, match)
		}
	}
	return found
}

func (g *game) chance(percent int) bool { return g.random.IntN(100) < percent }

func (g *game) next() int32 {
	g.serial++
	return g.serial
}

// pick returns a random element, or the zero value if there is none.
func pick[T any](g *game, from []T) (picked T) {
	if len(from) > 0 {
		picked = from[g.random.IntN(len(from))]
	}
	return picked
}
