package ue_test

import (
	"crypto/rand"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

type AHoard struct {
	ue.AActor
	Gold int32 `ue:"Replicated"`

	goldAtBeginPlay, ends, deaths int32
}

func (h *AHoard) Construct() {
	h.AActor.Construct()
	h.BReplicates, h.BAlwaysRelevant = true, true
}

func (h *AHoard) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	h.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &h.Gold)
}

func (h *AHoard) BeginPlay() {
	h.goldAtBeginPlay = h.Gold
	if h.HasAuthority() {
		h.Gold++
	}
}

func (h *AHoard) EndPlay()   { h.ends++ }
func (h *AHoard) Destroyed() { h.deaths++ }

func caveGame(t *testing.T) (*ue.Classes, ue.Game) {
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AHoard](classes))
	return classes, ue.Game{Map: []ue.PlacedActor{{
		Class: ue.StaticClass[AHoard](classes), Name: "hoard", Sublevel: "Cave",
		Edit: func(a *ue.AActor) { ue.Cast[AHoard](a).Gold = 5 },
	}}}
}

func startCave(t *testing.T, driver func() ue.UReplicationDriver) (s *sim.Sim, server, client *ue.UWorld) {
	classes, game := caveGame(t)
	s, err := sim.New(sim.Config{Classes: classes, Game: game, Clients: 1, ReplicationDriver: driver})
	require.NoError(t, err)
	return s, s.Server.World, s.Clients[0].World
}

func hoardOf(w *ue.UWorld) *AHoard { return ue.Cast[AHoard](w.FindPlacedActor("hoard")) }

func basicGraph() ue.UReplicationDriver { return new(ue.UBasicReplicationGraph) }

func TestALevelThatTheServerLoadsAgainStartsAfresh(t *testing.T) {
	s, server, client := startCave(t, nil)
	require.NoError(t, server.LoadStreamLevel("Cave"))
	first := hoardOf(server)
	first.Gold = 99
	require.Nil(t, s.Settle())
	copied := hoardOf(client)
	assert.Equal(t, []int32{5, 99}, []int32{copied.goldAtBeginPlay, copied.Gold})

	require.NoError(t, server.UnloadStreamLevel("Cave"))
	require.NoError(t, server.LoadStreamLevel("Cave"))
	require.Nil(t, s.Settle())
	assert.Equal(t, []int32{1, 0}, []int32{first.ends, first.deaths}, "it left the world, and was not destroyed")
	assert.EqualValues(t, 6, hoardOf(client).Gold, "what the server's BeginPlay wrote is not taken for the map's")

	late, err := s.Join(sim.JoinOptions{})
	require.NoError(t, err)
	require.Nil(t, s.Settle())
	assert.EqualValues(t, 6, hoardOf(late.World).Gold, "a joiner is told what the others were")
}

func TestLevelsLoadedBeforeTheLoginEndsAreReportedWithIt(t *testing.T) {
	s, _, _ := startCave(t, nil)
	late, err := s.Join(sim.JoinOptions{})
	require.NoError(t, err)
	require.NoError(t, late.World.LoadStreamLevel("Cave"))
	require.Nil(t, s.Settle())
	assert.EqualValues(t, 6, hoardOf(late.World).Gold)
}

func TestAnInstanceNeedsOneNameOnBothMachines(t *testing.T) {
	s, server, client := startCave(t, nil)
	for _, w := range []*ue.UWorld{server, client} {
		_, err := w.LoadLevelInstance("Cave", ue.FVector{X: 500}, "East")
		require.NoError(t, err)
	}
	require.Nil(t, s.Settle())
	east := ue.Cast[AHoard](client.FindPlacedActor("East_hoard"))
	assert.Equal(t, []float32{6, 500}, []float32{float32(east.Gold), east.Location.X})

	_, err := client.LoadLevelInstance("Cave", ue.FVector{}, "East")
	require.ErrorContains(t, err, "there is a level called East already")
	far := s.Connection(s.Clients[0])
	_, err = client.LoadLevelInstance("Cave", ue.FVector{}, "")
	require.NoError(t, err)
	s.Run(3)
	assert.Equal(t, trace.MissingLevelPackage, far.CloseCause)
	assert.Contains(t, far.CloseReason, "/Game/Maps/Cave_LevelInstance_1")
}

func TestAGraphKeepsAListForEachLevel(t *testing.T) {
	s, server, client := startCave(t, basicGraph)
	node := &server.GetNetDriver().ReplicationDriver.(*ue.UBasicReplicationGraph).AlwaysRelevantNode
	require.Len(t, node.StreamingLevelCollection.StreamingLevelLists, 1)
	info := node.StreamingLevelCollection.GetAll_Debug()[0]
	assert.Zero(t, info.LastPreReplicationFrame, "no connection has gathered it")

	require.NoError(t, client.LoadStreamLevel("Cave"))
	require.Nil(t, s.Settle())
	assert.EqualValues(t, 6, hoardOf(client).Gold)
	require.NoError(t, server.UnloadStreamLevel("Cave"))
	require.Nil(t, s.Settle())
	assert.Empty(t, node.StreamingLevelCollection.StreamingLevelLists)
}

func TestStreamingKeepsMemoryFlat(t *testing.T) {
	for name, driver := range map[string]func() ue.UReplicationDriver{"classic": nil, "graph": basicGraph} {
		s, server, client := startCave(t, driver)
		heapAfter := func(trips int) uint64 {
			for range trips {
				require.NoError(t, server.UnloadStreamLevel("Cave"))
				require.NoError(t, server.LoadStreamLevel("Cave"))
				s.Run(12)
				require.EqualValues(t, 6, hoardOf(client).Gold)
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return stats.HeapAlloc
		}
		before, guids := heapAfter(100), len(client.GetNetDriver().GuidCache.ObjectLookup)
		const trips, bytesATrip = 1000, 100 // an actor alone is several hundred
		assert.Less(t, heapAfter(trips), before+trips*bytesATrip, name)
		assert.Len(t, client.GetNetDriver().GuidCache.ObjectLookup, guids, name)
	}
}

func TestLevelsStreamOverUDP(t *testing.T) {
	classes, game := caveGame(t)
	var worlds [2]*ue.UWorld
	for i := range worlds {
		w, err := ue.NewWorld(ue.WorldConfig{Classes: classes, Game: game, Random: rand.Reader, Log: io.Discard})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, w.Shutdown()) })
		worlds[i] = w
	}
	server, client := worlds[0], worlds[1]
	address, err := server.ListenUDP("127.0.0.1:0", ue.NM_DedicatedServer)
	require.NoError(t, err)
	require.NoError(t, client.ConnectUDP(address, ""))
	await := func(gold int32) {
		for frame := 0; hoardOf(client) == nil || hoardOf(client).Gold != gold; frame++ {
			require.Less(t, frame, 5000, "the client never had %d", gold)
			server.Tick(0.002)
			client.Tick(0.002)
			time.Sleep(time.Millisecond)
		}
	}
	require.NoError(t, server.LoadStreamLevel("Cave"))
	await(6)
	require.NoError(t, client.UnloadStreamLevel("Cave"))
	require.NoError(t, client.LoadStreamLevel("Cave"))
	hoardOf(server).Gold = 7
	await(7)
}

func TestBadLevelsAreRefused(t *testing.T) {
	classes, game := caveGame(t)
	require.EqualError(t, standalone(t, classes, game).LoadStreamLevel("Caev"),
		`the map Floor has no sublevel called "Caev"`)
	for name, want := range map[ue.FName]string{"floor": "both a map and a sublevel", "a/b": "cannot name a level"} {
		game.Map[0].Sublevel = name
		_, err := ue.NewWorld(ue.WorldConfig{Classes: classes, Game: game, Random: rand.Reader})
		assert.ErrorContains(t, err, want)
	}
}

// AOldController was written before the engine's controller had an RPC of this name.
type AOldController struct {
	ue.APlayerController
	ServerUpdateLevelVisibility func(floor int32) `ue:"Server,Reliable"`

	floor int32
}

func (c *AOldController) ServerUpdateLevelVisibility_Implementation(floor int32) { c.floor = floor }

func TestAGamesOwnRPCAndTheEnginesOfTheSameNameBothWork(t *testing.T) {
	classes, game := caveGame(t)
	require.NoError(t, ue.Register[AOldController](classes))
	game.PlayerController = ue.StaticClass[AOldController](classes)
	s, err := sim.New(sim.Config{Classes: classes, Game: game, Clients: 1})
	require.NoError(t, err)
	client := s.Clients[0].World
	ue.Cast[AOldController](client.GetFirstPlayerController()).ServerUpdateLevelVisibility(3)
	require.NoError(t, client.LoadStreamLevel("Cave"))
	require.Nil(t, s.Settle())
	assert.EqualValues(t, 3, ue.Cast[AOldController](s.Controller(s.Clients[0])).floor)
	assert.EqualValues(t, 6, hoardOf(client).Gold)
}
