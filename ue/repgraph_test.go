package ue_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

type AGraphed struct {
	ue.AActor
	Value  int32 `ue:"Replicated"`
	Secret int32 `ue:"Replicated"`
	Heard  int

	MulticastPing func() `ue:"NetMulticast"`
}

func (a *AGraphed) Construct() { a.AActor.Construct(); a.BReplicates = true }

func (a *AGraphed) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	a.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &a.Value)
	ue.DOREPLIFETIME_CONDITION(out, &a.Secret, ue.COND_OwnerOnly)
}

func (a *AGraphed) MulticastPing_Implementation() { a.Heard++ }

// oneNodeGraph puts every actor in one node, by UReplicationGraph's own routing.
type oneNodeGraph struct {
	ue.UReplicationGraph
	only ue.ReplicationGraphNode
}

func (g *oneNodeGraph) InitGlobalGraphNodes() { g.AddGlobalGraphNode(g.only) }

func startGraph(t testing.TB, graph ue.UReplicationDriver, clients int) *sim.Sim {
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AGraphed](classes))
	newDriver := func() ue.UReplicationDriver { return graph }
	s, err := sim.New(sim.Config{Classes: classes, Clients: clients, ReplicationDriver: newDriver})
	require.NoError(t, err)
	return s
}

func startWithList(t testing.TB, clients int) *sim.Sim {
	return startGraph(t, &oneNodeGraph{only: new(ue.UReplicationGraphNode_ActorList)}, clients)
}

func TestAnUnchangedActorStillSendsEveryOtherKindOfNews(t *testing.T) {
	s := startWithList(t, 1)
	c1, holder, actor := s.Clients[0], ue.SpawnActor[AGraphed](s.Server.World), ue.SpawnActor[AGraphed](s.Server.World)
	actor.Secret = 7
	actor.SetOwner(holder)
	s.Run(10)
	copied := sim.Copy(s, c1, actor)

	actor.MulticastPing()
	s.Run(10)
	assert.Equal(t, 1, copied.Heard, "a queued call")

	holder.SetOwner(s.Controller(c1))
	s.Run(10)
	assert.EqualValues(t, 7, copied.Secret, "a new owning connection, with no property changed")

	actor.Value = 1
	s.Network.SetCut(c1.Name, true)
	s.Run(3)
	s.Network.SetCut(c1.Name, false)
	s.Run(10)
	assert.EqualValues(t, 1, copied.Value, "a loss")
}

func TestUnderSaturationTheNearGoFirstAndNobodyStarves(t *testing.T) {
	s := startWithList(t, 1)
	c1 := s.Clients[0]
	var crowd []*AGraphed
	for i := range 60 {
		crowd = append(crowd, ue.SpawnActor[AGraphed](s.Server.World))
		crowd[i].Location.X = float32(200 + 45*(59-i))
	}
	s.Run(10)
	s.Connection(c1).SetNetSpeed(5000)
	updates, seen := make([]int, len(crowd)), make([]int32, len(crowd))
	for range 150 {
		for i, actor := range crowd {
			actor.Value++
			if value := sim.Copy(s, c1, actor).Value; value != seen[i] {
				updates[i], seen[i] = updates[i]+1, value
			}
		}
		s.Step()
	}
	assert.Greater(t, updates[59], 2*updates[0])
	assert.Greater(t, updates[0], 4)
}

func TestADormancyNodeWorksOutsideAGrid(t *testing.T) {
	s := startGraph(t, &oneNodeGraph{only: new(ue.UReplicationGraphNode_DormancyNode)}, 1)
	actor := ue.SpawnActor[AGraphed](s.Server.World)
	actor.SetNetDormancy(ue.DORM_DormantAll)
	s.Run(10)
	actor.Value = 1
	s.Run(10)
	assert.Zero(t, sim.Copy(s, s.Clients[0], actor).Value)
	actor.FlushNetDormancy()
	s.Run(10)
	assert.EqualValues(t, 1, sim.Copy(s, s.Clients[0], actor).Value)
}

func TestAlwaysRelevantCollectsItsClasses(t *testing.T) {
	graph := new(ue.UBasicReplicationGraph)
	s := startGraph(t, graph, 1)
	graph.AlwaysRelevantNode.AddAlwaysRelevantClass(ue.StaticClass[AGraphed](s.Server.World.Classes()))
	actor := ue.SpawnActor[AGraphed](s.Server.World)
	actor.Location.X = 500_000
	s.Run(10)
	assert.NotNil(t, sim.Copy(s, s.Clients[0], actor))
}

func TestASilentConnectionKeepsItsChannels(t *testing.T) {
	s := startGraph(t, new(ue.UBasicReplicationGraph), 1)
	c1, actor := s.Clients[0], ue.SpawnActor[AGraphed](s.Server.World)
	for range 2 { // one for each bucket
		ue.SpawnActor[AGraphed](s.Server.World)
	}
	s.Run(10)
	copies := c1.World.Actors()
	s.Network.SetCut(c1.Name, true)
	s.Run(90)
	s.Network.SetCut(c1.Name, false)
	s.Run(30)
	require.NotNil(t, sim.Copy(s, c1, actor))
	assert.False(t, slices.ContainsFunc(copies, (*ue.AActor).IsPendingKill), "no copy was destroyed and spawned again")
}

func BenchmarkCompareProperties(b *testing.B) {
	s := startWithList(b, 1)
	actor, driver := ue.SpawnActor[AGraphed](s.Server.World), s.Server.World.GetNetDriver()
	mgr := driver.GetReplicationChangeListMgr(&actor.UObject)
	for b.Loop() {
		actor.Value++
		mgr.RepLayout.CompareProperties(driver, mgr)
	}
}

// BenchmarkReplicateActor reports the cost of one update to one of 16 clients, its share of the frame included.
func BenchmarkReplicateActor(b *testing.B) {
	const clients, actors = 16, 100
	s := startWithList(b, clients)
	var crowd []*AGraphed
	for range actors {
		crowd = append(crowd, ue.SpawnActor[AGraphed](s.Server.World))
	}
	s.Run(10)
	for b.Loop() {
		for _, actor := range crowd {
			actor.Value++
		}
		for range 3 { // the server's phases
			s.Next()
		}
		b.StopTimer()
		s.Step()
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*clients*actors), "ns/update")
}

func BenchmarkGridPrepareForReplication(b *testing.B) {
	graph := new(ue.UBasicReplicationGraph)
	s := startGraph(b, graph, 1)
	var crowd []*AGraphed
	for i := range 2000 {
		crowd = append(crowd, ue.SpawnActor[AGraphed](s.Server.World))
		crowd[i].Location = ue.FVector{X: float32(i % 50 * 6100), Y: float32(i / 50 * 6100)}
	}
	for frame := 0; b.Loop(); frame++ {
		for _, actor := range crowd {
			actor.Location.X += float32(20 - frame/500%2*40)
		}
		graph.GridNode.PrepareForReplication()
	}
}
