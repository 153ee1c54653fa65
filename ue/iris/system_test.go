package iris_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

func TestALossSendsAgainOnlyWhatIsNotInFlight(t *testing.T) {
	g := newGame(t, true)
	g.chest.Gold, g.chest.Big = 1, 1
	g.stepLosing()
	g.chest.Gold = 2
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"Gold=1", "Big=1", "Gold=2", "Big=1"}, g.sent())
	assert.Empty(t, g.Connection(g.Clients[0]).ActorChannels)
}

func TestAStructArrivesWhole(t *testing.T) {
	g := newGame(t, false)
	g.chest.Pair.A = 1
	g.stepLosing()
	g.chest.Pair.B = 1
	g.Run(2)
	assert.Equal(t, FPair{1, 1}, g.copy.Pair)
}

func TestMembersBeyondTheFirstWordHaveBitsOfTheirOwn(t *testing.T) {
	g := newGame(t, true)
	g.chest.Many[99] = -7
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"Many[99]=-7"}, g.sent())
	assert.Equal(t, g.chest.Many, g.copy.Many)
}

func TestACallRunsAfterTheOnRepsOfItsBatch(t *testing.T) {
	g := newGame(t, false)
	g.chest.ClientSay(1)
	g.chest.Gold = 5
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"gold 5", "say 1"}, g.copy.log)
}

func TestCallsOnOneActorKeepTheirOrder(t *testing.T) {
	g := newGame(t, false)
	g.chest.ClientSay(1)
	g.chest.ClientHint(2)
	g.stepLosing()
	g.chest.ClientHint(3)
	g.chest.ClientSay(4)
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"say 1", "hint 3", "say 4"}, g.copy.log)
}

func TestReliableCallsQueueBeyondTheWindow(t *testing.T) {
	g := newGame(t, false)
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 20, PktLag: 30})
	var want []string
	for n := range int32(3000) {
		g.chest.ClientSay(n)
		want = append(want, fmt.Sprint("say ", n))
	}
	g.Run(300)
	assert.Equal(t, want, g.copy.log)

	for n := range int32(5000) {
		g.chest.ClientSay(n)
	}
	c := g.Connection(g.Clients[0])
	g.Step()
	assert.Equal(t, trace.ReliableOverflow, c.CloseCause)
}

func TestADyingActorsReliableCallsArriveFirst(t *testing.T) {
	g := newGame(t, false)
	g.chest.MulticastSay(1)
	g.chest.Destroy()
	g.stepLosing()
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"all 1"}, g.copy.log)
	assert.False(t, ue.IsValid(g.copy))
}

func TestACallOutOfScopeIsDropped(t *testing.T) {
	g := newGame(t, true)
	far := ue.SpawnActor[AChest](g.Server.World)
	far.Location.X = 90_000
	far.MulticastSay(1)
	require.Nil(t, g.Settle())
	assert.Equal(t, trace.CallOutOfScope, eventsOf[trace.CallSent](g)[0].Outcome)
	far.Location.X = 0
	require.Nil(t, g.Settle())
	assert.Empty(t, sim.Copy(g.Sim, g.Clients[0], far).log)
}

func TestATearOffTakesAlongWhatIsUnacked(t *testing.T) {
	g := newGame(t, false)
	g.chest.Gold = 9
	g.stepLosing()
	g.chest.TearOff()
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"gold 9", "torn 9"}, g.copy.log)
	g.chest.Destroy()
	require.Nil(t, g.Settle())
	assert.True(t, ue.IsValid(g.copy) && g.copy.HasAuthority())
}

func TestARepeatedCreationDoesNotChangeWhatIsInitialOnly(t *testing.T) {
	g := newGame(t, false)
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLag: 100})
	chest := ue.SpawnActor[AChest](g.Server.World)
	chest.Seed = 1
	g.Step()
	chest.Seed, chest.Gold = 2, 2
	require.Nil(t, g.Settle())
	copied := sim.Copy(g.Sim, g.Clients[0], chest)
	assert.Equal(t, []int32{1, 2}, []int32{copied.Seed, copied.Gold})
}

func TestAnObjectMayNameOneThatComesLaterInThePacket(t *testing.T) {
	g := newGame(t, true)
	first, second := ue.SpawnActor[AChest](g.Server.World), ue.SpawnActor[AChest](g.Server.World)
	first.Other = second
	require.Nil(t, g.Settle())
	assert.Same(t, sim.Copy(g.Sim, g.Clients[0], second), sim.Copy(g.Sim, g.Clients[0], first).Other)
	assert.Empty(t, eventsOf[trace.ReferenceLost](g))
}

func TestAFastArrayReportsOnlyTheItemsThatChanged(t *testing.T) {
	g := newGame(t, false)
	gems := &g.chest.Gems
	for worth := range int32(200) {
		gems.Items = append(gems.Items, FGem{Worth: worth})
	}
	gems.MarkArrayDirty()
	require.Nil(t, g.Settle())
	g.copy.log = nil

	gems.Items = gems.Items[1:]
	gems.MarkArrayDirty()
	g.stepLosing()
	gems.Items[69].Worth = -1
	gems.MarkItemDirty(&gems.Items[69].FFastArraySerializerItem)
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"change -1", "remove 0"}, g.copy.log)
}

func TestAHugeObjectIsAppliedWhole(t *testing.T) {
	g := newGame(t, true)
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 30})
	g.chest.Gold, g.chest.List = 1, slices.Repeat([]int64{7}, 3000)
	g.copy.ServerLoad(g.chest.List)
	for frame := 0; g.copy.Gold == 0 || g.chest.log == nil; frame++ {
		require.Less(t, frame, 300)
		g.Step()
		require.Len(t, g.copy.List, 3000*int(g.copy.Gold))
	}
	assert.Equal(t, g.chest.List, g.copy.List)
	assert.Equal(t, []string{"load 3000"}, g.chest.log)
	assert.NotEmpty(t, eventsOf[trace.HugeObject](g))
}

func TestAnObjectThatIsTooBigWaitsUntilItShrinks(t *testing.T) {
	g := newGame(t, false)
	g.chest.Gold, g.chest.List = 1, make([]int64, 70_000)
	g.chest.ClientSay(1)
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"say 1"}, g.copy.log)
	g.chest.List = g.chest.List[:2]
	require.Nil(t, g.Settle())
	assert.Equal(t, []string{"say 1", "gold 1"}, g.copy.log)
	assert.Len(t, g.copy.List, 2)
}

func (g *game) countBytes() *int {
	total := new(int)
	g.Network.Intercept = func(d *socket.Datagram) {
		if d.From == g.Server.Name {
			*total += len(d.Data)
		}
	}
	return total
}

func (g *game) compress() {
	s := iris.GetReplicationSystem(g.Server.World)
	s.SetDeltaCompressionStatus(s.GetReplicatedRefHandle(g.chest), true)
}

func TestDeltaCompressionSavesBitsOnSmallSteps(t *testing.T) {
	bytes := map[bool]int{}
	for _, compressed := range []bool{false, true} {
		g := newGame(t, false)
		if compressed {
			g.compress()
		}
		total := g.countBytes()
		for step := range int64(100) {
			g.chest.Big = 1<<50 - step
			g.Step()
		}
		g.Step()
		assert.Equal(t, g.chest.Big, g.copy.Big)
		bytes[compressed] = *total
	}
	assert.Less(t, bytes[true], bytes[false]-2*100*5, "each of 100 updates to two clients should save 5 bytes")
}

func TestDeltaCompressionIsExactOverABadLink(t *testing.T) {
	g, random := newGame(t, false), rand.New(rand.NewPCG(1, 1))
	g.compress()
	iris.GetReplicationSystem(g.Server.World).MinimumNumberOfFramesBetweenBaselines = 2
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 40, PktLag: 60, PktLagVariance: 40})
	held := map[[2]int64]bool{{0, 0}: true, {1, 0}: true}
	for range 1000 {
		g.chest.Big = []int64{math.MinInt64, math.MaxInt64, -1, g.chest.Big + 1, random.Int64()}[random.IntN(5)]
		g.chest.Many[0] = int16(random.Int())
		held[[2]int64{0, g.chest.Big}], held[[2]int64{1, int64(g.chest.Many[0])}] = true, true
		g.Step()
		require.True(t, held[[2]int64{0, g.copy.Big}] && held[[2]int64{1, int64(g.copy.Many[0])}],
			"the client has a value that the server never had")
	}
	require.Nil(t, g.Settle())
	assert.Equal(t, g.chest.Big, g.copy.Big)
}

// A trace turns off the sharing of batches between connections, which must not show.
func TestSharedBatchesAreTheSameBits(t *testing.T) {
	var sent [2][][]byte
	for i := range sent {
		g := newGame(t, i == 1)
		g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 20})
		g.Network.Intercept = func(d *socket.Datagram) { sent[i] = append(sent[i], slices.Clone(d.Data)) }
		ball := ue.SpawnActor[ABall](g.Server.World)
		ball.SetAutonomousProxy(true)
		for frame := range int32(200) {
			ball.X, ball.Pin = frame/2, frame/3
			ball.SetOwner(g.Controller(g.Clients[frame/20%2]))
			g.Step()
		}
	}
	assert.Equal(t, sent[0], sent[1])
}

func TestARoleFollowsTheOwner(t *testing.T) {
	g := newGame(t, false)
	g.chest.SetAutonomousProxy(true)
	g.chest.Pin = 4
	other := sim.Copy(g.Sim, g.Clients[1], g.chest)
	require.Nil(t, g.Settle())
	assert.Equal(t, ue.ROLE_AutonomousProxy, g.copy.Role)
	assert.Equal(t, ue.ROLE_SimulatedProxy, other.Role)
	assert.Zero(t, other.Pin)
	g.chest.SetOwner(g.Controller(g.Clients[1]))
	require.Nil(t, g.Settle())
	assert.Equal(t, ue.ROLE_SimulatedProxy, g.copy.Role)
	assert.Equal(t, ue.ROLE_AutonomousProxy, other.Role)
	assert.EqualValues(t, 4, other.Pin)
}

func TestAnObjectIsPolledOnceForAllAndOnlyWhenAwakeAndSeen(t *testing.T) {
	g := newGame(t, true)
	polls := func() (n int) {
		g.events = nil
		g.Run(30)
		for _, e := range eventsOf[trace.Compared](g) {
			if e.Object == &g.chest.UObject {
				n++
			}
		}
		return n
	}
	assert.Equal(t, 30, polls())
	g.chest.NetUpdateFrequency = 10
	assert.Equal(t, 10, polls())
	g.chest.SetNetDormancy(ue.DORM_DormantAll)
	assert.Equal(t, 1, polls())
	g.chest.FlushNetDormancy()
	assert.Equal(t, 1, polls())
	g.chest.SetNetDormancy(ue.DORM_Awake)
	g.chest.SetOwner(nil)
	g.chest.Location.X = 90_000
	polls()
	assert.Zero(t, polls())
}

func TestAClientWithoutIrisIsToldWhy(t *testing.T) {
	g := newGame(t, false)
	settings := ue.NetSettingsFor(ue.UE55)
	world, err := ue.NewWorld(ue.WorldConfig{
		Classes: g.Server.World.Classes(), Settings: &settings, Random: rand.NewChaCha8([32]byte{}),
	})
	require.NoError(t, err)
	sock, err := g.Network.Listen("stranger")
	require.NoError(t, err)
	require.NoError(t, world.Connect(sock, "server", ""))
	for range 20 {
		world.Tick(1.0 / 30)
		g.Step()
	}
	assert.Contains(t, world.GetNetDriver().ServerConnection.CloseReason, "one end replicates with Iris")
}

func TestASteadyFrameAllocatesNothingForEachUpdate(t *testing.T) {
	allocations := func(balls int) float64 {
		g := newGame(t, false)
		var all []*ABall
		for range balls {
			all = append(all, ue.SpawnActor[ABall](g.Server.World))
		}
		frame := func() {
			for _, ball := range all {
				ball.X++
			}
			g.Step()
		}
		for range 20 {
			frame()
		}
		return testing.AllocsPerRun(20, frame)
	}
	assert.InDelta(t, allocations(1), allocations(60), 1)
}
