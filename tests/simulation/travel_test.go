package simulation

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

// An APassport counts its player's seamless travels.
type APassport struct {
	ue.APlayerState
	Stamps int32 `ue:"Replicated"`
}

func (p *APassport) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	p.APlayerState.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &p.Stamps)
}

func (p *APassport) CopyProperties(to *ue.APlayerState) {
	p.APlayerState.CopyProperties(to)
	ue.Cast[APassport](to).Stamps = p.Stamps + 1
}

// Each of these game modes takes along the things whose Flag is set. The first replaces every controller, and the
// second keeps them.
type (
	AFerry  struct{ ue.AGameModeBase }
	ACruise struct{ ue.AGameMode }
)

func (f *AFerry) GetSeamlessTravelActorList(toTransition bool) []*ue.AActor {
	return append(f.AGameModeBase.GetSeamlessTravelActorList(toTransition), luggage(f.GetWorld())...)
}

func (c *ACruise) GetSeamlessTravelActorList(toTransition bool) []*ue.AActor {
	return append(c.AGameMode.GetSeamlessTravelActorList(toTransition), luggage(c.GetWorld())...)
}

func luggage(w *ue.UWorld) []*ue.AActor {
	return slices.DeleteFunc(w.Actors(), func(a *ue.AActor) bool {
		thing := ue.Cast[AThing](a)
		return thing == nil || !thing.Flag || a.IsNetStartupActor() || a.BNetTemporary || a.BTearOff
	})
}

var tourMaps = []ue.FName{ue.FirstMap, "Arena", "Harbour"}

func newTour(t testing.TB, seed uint64, more ...func(*sim.Config)) *game {
	g := &game{t: t, random: rand.New(rand.NewPCG(seed, 2))}
	classes := ue.NewClasses()
	require.NoError(t, errors.Join(ue.Register[AThing](classes), ue.Register[APassport](classes),
		ue.Register[AFerry](classes), ue.Register[ACruise](classes)))
	settings := g.randomSettings(seed)
	settings.DelayUnmappedRPCs = g.chance(30)
	config := sim.Config{
		Classes: classes, Clients: 3, Seed: seed, Settings: &settings, Mode: sim.Mode(g.random.IntN(2)),
		ReplicationDriver: drivers[seed/2%uint64(len(drivers))],
	}
	config.Game = ue.Game{GameMode: ue.StaticClass[AFerry](classes), PlayerState: ue.StaticClass[APassport](classes)}
	if g.chance(50) {
		config.Game.TransitionMap = "Harbour"
	}
	for _, name := range tourMaps { // the names repeat, so that a late bunch could find the wrong map's actor
		for i, dormancy := range []ue.ENetDormancy{ue.DORM_Awake, ue.DORM_Awake, ue.DORM_Initial, ue.DORM_Awake} {
			config.Game.Map = append(config.Game.Map, ue.PlacedActor{
				Class: ue.StaticClass[AThing](classes), Name: ue.FName(fmt.Sprint("placed", i)), Map: name,
				Edit: func(a *ue.AActor) { a.NetDormancy, ue.Cast[AThing](a).Tag = dormancy, name },
			})
		}
		config.Game.Map[len(config.Game.Map)-1].Sublevel = name + "Cellar"
	}
	if seed%3 == 0 {
		config.Trace = g.watch
	}
	if *onlyIris {
		underIris(&config)
	}
	for _, change := range more {
		change(&config)
	}
	var err error
	g.Sim, err = sim.New(config)
	require.NoError(t, err)
	return g
}

// TestRandomTravel takes the same flags as TestRandomGames.
func TestRandomTravel(t *testing.T) {
	seed, last, end := uint64(1), uint64(16), time.Now()
	if *onlySeed != 0 {
		seed, last = *onlySeed, *onlySeed
	} else if *search > 0 {
		seed, last, end = *from, 0, end.Add(*search)
	}
	for failures := 0; failures < 5 && (seed <= last || time.Now().Before(end)); seed++ {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { newTour(t, seed).tour() }) {
			failures++
		}
	}
	t.Logf("played up to seed %d", seed-1)
}

// tour travels at random over a bad link. Half the tours are seamless throughout, and may lose no connection.
func (g *game) tour() {
	seamlessOnly := g.chance(50)
	for range 3 {
		for range 12 * g.TickRate() {
			g.wander(seamlessOnly)
			g.Step()
		}
		g.Network.SetEmulation("", socket.FPacketSimulationSettings{})
		g.gather(seamlessOnly)
		g.checkArrival()
	}
}

func (g *game) wander(seamlessOnly bool) {
	server, client := g.Server.World, pick(g, g.Clients)
	thing := pick(g, actorsOf[AThing](g.Server))
	switch n := g.random.IntN(300); {
	case n < 5 && !server.IsTravelling():
		how := "?SeamlessTravel"
		if !seamlessOnly && g.chance(40) {
			how = "?NoSeamlessTravel"
		}
		mode := pick(g, []string{"Ferry", "Cruise"})
		url := fmt.Sprint(pick(g, tourMaps), "?listen?game=", mode, how, "?Serial=", g.next())
		require.NoError(g.t, server.ServerTravel(url, true))
	case n < 10:
		pick(g, g.Machines()).World.LoadSeconds = pick(g, []float64{0, 0, 0.1, 0.5, 3})
	case n < 15:
		g.Network.SetEmulation(client.Name, socket.FPacketSimulationSettings{
			PktLoss: g.random.IntN(40), PktLag: g.random.IntN(200), PktLagVariance: g.random.IntN(60), PktDup: 5,
		})
	case n < 16 && !seamlessOnly:
		require.NoError(g.t, pick(g, []func() error{client.World.Reconnect, client.World.Disconnect})())
	case n < 17 && len(g.Clients) < 5:
		late, err := g.Join(sim.JoinOptions{})
		require.NoError(g.t, err)
		late.World.LoadSeconds = 2
	case n < 30:
		for _, level := range client.World.GetStreamingLevels() {
			stream := pick(g, []func(ue.FName) error{client.World.LoadStreamLevel, client.World.UnloadStreamLevel})
			require.NoError(g.t, stream(level.PackageName))
		}
	case n < 45:
		g.pack(ue.Cast[AThing](server.SpawnActorDeferred(ue.StaticClass[AThing](server.Classes()))))
	case thing == nil:
	case n < 52:
		thing.Destroy()
	case n < 55 && thing.Big != 0 && thing.NetDormancy == ue.DORM_Awake:
		thing.Ratio = g.mapSerial()
		thing.TearOff()
	case n < 150:
		thing.FlushNetDormancy()
		thing.Count, thing.Friend = g.next(), pick(g, actorsOf[AThing](g.Server))
		thing.Announce("", 0, nil)
	}
}

// mapSerial rises with each map that the server loads.
func (g *game) mapSerial() float32 {
	mode := g.Server.World.GetAuthGameMode()
	if mode == nil {
		return math.MaxFloat32 // what is spawned during a load belongs to the map that is loading
	}
	serial, _ := strconv.Atoi(ue.ParseOption(mode.OptionsString, "Serial")) // the first map has none
	return float32(serial)
}

func (g *game) pack(thing *AThing) {
	thing.Flag, thing.BNetTemporary, thing.Big = g.chance(40), g.chance(10), int64(g.next())
	thing.Tag, thing.Ratio = g.Server.World.GetMapName(), g.mapSerial()
	if g.chance(30) {
		thing.NetDormancy = ue.DORM_DormantAll
	}
	thing.FinishSpawning()
}

// gather waits until everybody is in. A client that a hard travel has left behind connects again, as a player would.
func (g *game) gather(seamlessOnly bool) {
	for range 12 {
		busy := g.Settle()
		isIn := busy == nil
		for _, m := range g.Clients {
			c := m.ServerConnection()
			if c == nil || c.State == ue.USOCK_Closed {
				require.False(g.t, seamlessOnly, "%s was dropped: %v", m.Name, c)
			}
			isTrying := m.World.IsTravelling() || c != nil && c.State == ue.USOCK_Pending
			if !g.Connected(m) && !isTrying && !seamlessOnly {
				require.NoError(g.t, m.World.Reconnect())
			}
			isIn = isIn && g.Connected(m)
		}
		if isIn {
			g.Run(2 * g.TickRate()) // a graph comes round to the player states
			return
		}
	}
	g.t.Fatalf("not everybody has arrived: %+v", g.Settle())
}

// checkArrival compares each client with the server, and looks for anything of an earlier map's.
func (g *game) checkArrival() {
	server := g.Server.World
	for _, m := range g.Clients {
		require.Equal(g.t, server.GetMapName(), m.World.GetMapName(), m.Name)
		player := m.World.GetFirstPlayerController()
		require.Same(g.t, sim.Copy(g.Sim, m, g.Controller(m)), player, m.Name)
		require.NotNil(g.t, player.GetPawn(), m.Name)
		require.Same(g.t, sim.Copy(g.Sim, m, g.Controller(m).Pawn), player.AcknowledgedPawn, m.Name)
		state := m.World.GetGameState()
		require.Same(g.t, sim.Copy(g.Sim, m, server.GetGameState()), state, m.Name)
		require.ElementsMatch(g.t, stamps(server.GetGameState()), stamps(state), m.Name)
		require.Equal(g.t, g.census(g.Server, m), g.census(m, m), m.Name)
	}
	if match := ue.Cast[ue.AGameMode](server.GetAuthGameMode()); match != nil {
		require.Zero(g.t, match.NumTravellingPlayers)
		require.Equal(g.t, match.GetNumPlayers(), match.NumPlayers)
	}
}

func stamps(state *ue.AGameStateBase) (all []string) {
	for _, player := range state.PlayerArray {
		all = append(all, fmt.Sprint(player.PlayerId, " ", ue.Cast[APassport](player).Stamps))
	}
	return all
}

// census describes the actors on one machine that a client should have.
func (g *game) census(on, client *sim.Machine) (lines []string) {
	isShown := func(a *ue.AActor) bool {
		level := a.GetStreamingLevel()
		return level == nil || client.World.GetStreamingLevel(level.PackageName).IsLevelVisible()
	}
	isTold := func(t *AThing) bool { return !t.BNetTemporary && !t.BTearOff && isShown(&t.AActor) }
	for _, actor := range on.World.Actors() {
		line, thing := actor.GetClass().GetName(), ue.Cast[AThing](actor)
		isOthers := ue.Cast[ue.AController](actor) != nil && actor != ue.ActorOf(g.Controller(client))
		switch {
		case on == g.Server && (actor.RemoteRole == ue.ROLE_None || isOthers || !isShown(actor)):
			continue
		case thing != nil && (actor.BNetTemporary || actor.BTearOff):
			require.GreaterOrEqual(g.t, thing.Ratio, g.mapSerial(), "%s has a stray from an earlier map", on.Name)
			continue
		case thing != nil:
			line = fmt.Sprint(line, " ", thing.Tag, " ", thing.Big, " ", thing.Count)
			if friend := thing.Friend; ue.IsValid(friend) && isTold(friend) {
				line += fmt.Sprint(" knows ", friend.Tag, " ", friend.Big, " ", friend.Count)
			}
		}
		require.True(g.t, actor.HasActorBegunPlay(), "%s on %s", actor.GetName(), on.Name)
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func TestMemoryIsFlatOverAHundredTrips(t *testing.T) {
	const seamless, hard = "SeamlessTravel", "NoSeamlessTravel"
	for seed, how := range map[uint64]string{1: seamless, 2: seamless, 4: hard, 7: hard} {
		g := newTour(t, seed)
		g.Server.World.Settings.ServerTravelPause = 0.2
		var early []weak.Pointer[ue.AActor]
		var before uint64
		for trip := range 110 {
			ue.SpawnActor[AThing](g.Server.World).SetLifeSpan(1000)
			url := fmt.Sprint(tourMaps[trip%3], "?game=", []string{"Ferry", "Cruise", "Cruise"}[trip/2%3], "?", how)
			require.NoError(t, g.Server.World.ServerTravel(url, false))
			require.Nil(t, g.Settle())
			if trip == 9 {
				for _, m := range g.Machines() {
					for _, actor := range m.World.Actors() {
						early = append(early, weak.Make(actor))
					}
				}
				before = liveBytes()
			}
		}
		g.checkArrival()
		grown := int64(liveBytes() - before)
		t.Logf("%s, seed %d: %d bytes, and %+d after 100 trips more", how, seed, before, grown)
		assert.Less(t, grown, int64(100_000), how)
		for _, pointer := range early {
			if actor := pointer.Value(); actor != nil {
				assert.Fail(t, "an actor of the tenth map is still in memory", "%s: %s", how, actor.GetName())
			}
		}
		runtime.KeepAlive(g)
	}
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// In these tours an actor's last bunch is resent across a travel.
func TestALastUpdateLeavesNoStray(t *testing.T) {
	for _, seed := range []uint64{1013, 1085, 1106} {
		newTour(t, seed).tour()
	}
}
