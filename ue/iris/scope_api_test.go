package iris_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
)

// An airfield has two players, and one drone beside them.
type airfield struct {
	*sim.Sim
	system *iris.UReplicationSystem
	drone  *ADrone
	handle iris.FNetRefHandle
}

func newAirfield(t *testing.T) airfield {
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[ADrone](classes))
	s, err := sim.New(sim.Config{Classes: classes, Clients: 2, ReplicationSystem: iris.New})
	require.NoError(t, err)
	system, drone := iris.GetReplicationSystem(s.Server.World), ue.SpawnActor[ADrone](s.Server.World)
	return airfield{s, system, drone, system.GetReplicatedRefHandle(drone)}
}

func (a airfield) whoHasItAfter(frames int) (names []string) {
	a.Run(frames)
	for _, client := range a.Clients {
		if sim.Copy(a.Sim, client, a.drone) != nil {
			names = append(names, client.Name)
		}
	}
	return names
}

func TestAConnectionFilterAndAFilterReplaceEachOther(t *testing.T) {
	a := newAirfield(t)
	a.drone.Location.X = 90_000
	var second iris.FNetBitArray
	second.Set(uint32(a.system.GetConnectionId(a.Connection(a.Clients[1]))))
	require.NoError(t, a.system.SetConnectionFilter(a.handle, second, iris.ENetFilterStatus_Allow))
	assert.Equal(t, []string{"c2"}, a.whoHasItAfter(4))
	require.NoError(t, a.system.SetConnectionFilter(a.handle, second, iris.ENetFilterStatus_Disallow))
	assert.Equal(t, []string{"c1"}, a.whoHasItAfter(4))
	require.NoError(t, a.system.SetFilter(a.handle, iris.InvalidNetObjectFilterHandle))
	assert.Equal(t, []string{"c1", "c2"}, a.whoHasItAfter(4))
}

func TestAProfileLengthensHysteresis(t *testing.T) {
	a := newAirfield(t)
	require.NoError(t, a.system.AddHysteresisProfile(
		iris.FObjectScopeHysteresisProfile{FilterProfileName: "Long", HysteresisFrameCount: 30},
	))
	require.NoError(t, a.system.AddFilterConfig(iris.FObjectReplicationBridgeFilterConfig{
		ClassName: "adrone", DynamicFilterName: iris.SpatialFilter, FilterProfile: "Long",
	}))
	a.Run(4)
	a.drone.Location.X = 90_000
	assert.Len(t, a.whoHasItAfter(31), 2)
	assert.Empty(t, a.whoHasItAfter(1))
}

func TestOnlyAForcedConfigCoversAnAlwaysRelevantActor(t *testing.T) {
	a := newAirfield(t)
	a.drone.BAlwaysRelevant = true
	config := iris.FObjectReplicationBridgeFilterConfig{ClassName: "Drone", DynamicFilterName: iris.NotRoutedFilter}
	require.NoError(t, a.system.AddFilterConfig(config))
	assert.Len(t, a.whoHasItAfter(4), 2)
	config.BForceEnableOnAllInstances = true
	require.NoError(t, a.system.AddFilterConfig(config))
	assert.Empty(t, a.whoHasItAfter(4))
}

func TestPlayerStatesTakeThePrioritizerOfTheirName(t *testing.T) {
	a := newAirfield(t)
	require.NoError(t, a.system.DefinePrioritizer("PlayerState", iris.BaseNetObjectPrioritizer{}))
	state := a.Controller(a.Clients[0]).PlayerState
	state.Score++
	state.ForceNetUpdate()
	a.Run(4)
	assert.Zero(t, sim.Copy(a.Sim, a.Clients[1], state).Score)
	require.NoError(t, a.system.SetStaticPriority(a.system.GetReplicatedRefHandle(state), 1))
	a.Run(2)
	assert.Equal(t, state.Score, sim.Copy(a.Sim, a.Clients[1], state).Score)
}

func TestMistakenCallsAreNamed(t *testing.T) {
	a := newAirfield(t)
	s, allow := a.system, iris.ENetFilterStatus_Allow
	plain, _ := s.CreateGroup("Plain")
	hiding, _ := s.CreateGroup("Hiding")
	require.NoError(t, s.AddExclusionFilterGroup(hiding))
	_, twice := s.CreateGroup("Plain")
	filterFor := func(class, filter, profile ue.FName) error {
		return s.AddFilterConfig(iris.FObjectReplicationBridgeFilterConfig{
			ClassName: class, DynamicFilterName: filter, FilterProfile: profile,
		})
	}
	for want, err := range map[string]error{
		"only a server":            iris.GetReplicationSystem(a.Clients[0].World).SetStaticPriority(a.handle, 1),
		"names no object":          s.SetStaticPriority(0, 1),
		"must be 0 or more":        s.SetStaticPriority(a.handle, float32(math.NaN())),
		"no filter 9":              s.SetFilter(a.handle, 9),
		"no prioritizer 9":         s.SetPrioritizer(a.handle, 9),
		"depend on itself":         s.AddDependentObject(a.handle, a.handle, 0),
		"already a group":          twice,
		"no group 99":              s.AddToGroup(99, a.handle),
		"cannot be both":           s.AddInclusionFilterGroup(hiding),
		"filters nothing":          s.SetGroupFilterStatus(plain, 1, allow),
		"no connection 7":          s.SetGroupFilterStatus(hiding, 7, allow),
		"is taken":                 s.DefineFilter(iris.SpatialFilter, iris.BaseNetObjectFilter{}),
		`no class "Blimp"`:         filterFor("Blimp", iris.NameNone, ""),
		"from [Spatial NotRouted]": filterFor("Drone", "Grid", ""),
		"no hysteresis profile":    filterFor("Drone", iris.SpatialFilter, "Short"),
	} {
		assert.ErrorContains(t, err, want)
	}
}
