package simulation

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
)

// playTwins plays one game twice: under the classic loop, and under a graph. Everything is relevant in both, so the
// two may differ only in when things are sent, and every machine must end in the same state.
func playTwins(t testing.TB, seed uint64) {
	classic := playTwin(t, seed, nil)
	graph := playTwin(t, seed, func() ue.UReplicationDriver { return new(everythingGraph) })
	require.Equal(t, classic, graph, "the classic loop is expected, and the graph actual")
}

// founders is how many clients a game starts with.
const founders = 2

func playTwin(
	t testing.TB, seed uint64, driver func() ue.UReplicationDriver, more ...func(*sim.Config),
) map[string][]string {
	g := newGame(t, seed, nil, driver, more...)
	g.filterNothing()
	g.isTwin = true
	world := g.Server.World
	world.GetGameNetworkManager().BUseDistanceBasedRelevancy = false
	signs := []*ASign{ue.SpawnActor[ASign](world), &ue.SpawnActor[ASlowSign](world).ASign}

	// The twins lose different packets, so an action that looks at a client may draw more numbers in one than in the
	// other. Each gets a generator of its own, and the next is not thrown off.
	script := rand.New(rand.NewPCG(seed, 2))
	for range 10 * g.TickRate() {
		for range script.IntN(4) {
			g.random = rand.New(rand.NewPCG(script.Uint64(), 3))
			g.act()
		}
		if script.IntN(30) == 0 {
			signs[script.IntN(len(signs))].text++
		}
		g.Step()
	}
	g.mend()
	require.Nil(t, g.Settle())
	g.flushPassengers()
	g.destroyStrays()
	require.Nil(t, g.Settle())

	// No property changes with this, and nothing but Settle gives it time to arrive.
	for _, sign := range signs {
		sign.wantsLamp = true
	}
	require.Nil(t, g.Settle())
	return g.state()
}

// state describes each machine's things and signs, by the names that they have on the server.
func (g *game) state() map[string][]string {
	state := map[string][]string{}
	for _, m := range append(g.players(), g.Server) {
		original := func(o ue.Object) *ue.UObject { return g.CopyOf(g.Server, liveOnly(o)) }
		nameOf := func(o ue.Object) string {
			require.NotNil(g.t, original(o), "%s has an actor that the server lacks", m.Name)
			return original(o).GetName() + " on " + m.Name
		}
		for _, thing := range actorsOf[AThing](m) {
			state[nameOf(thing)] = append(g.describe(thing, true, original), g.conditionalValues(thing))
		}
		for _, sign := range actorsOf[ASign](m) {
			state[nameOf(sign)] = []string{fmt.Sprint("text ", sign.Text, ", lamps ", len(sign.Subobjects()))}
		}
	}
	return state
}

// conditionalValues leaves out what a machine is not being sent, since it keeps whatever it had when that stopped.
func (g *game) conditionalValues(thing *AThing) string {
	values := fmt.Sprint("pose ", thing.Pose)
	if thing.GetNetConnection() != nil {
		values = thing.Secret
	}
	if sim.Copy(g.Sim, g.Server, thing).gate {
		values += fmt.Sprint(", gated ", thing.Gated)
	}
	return values
}

// everythingGraph offers every actor to everybody, except that a controller is for its own player.
type everythingGraph struct{ ue.UBasicReplicationGraph }

func (g *everythingGraph) RouteAddNetworkActorToNodes(info *ue.FGlobalActorReplicationInfo) bool {
	if info.Actor.BOnlyRelevantToOwner {
		return g.UBasicReplicationGraph.RouteAddNetworkActorToNodes(info)
	}
	info.Settings.CullDistanceSquared = 0
	g.AlwaysRelevantNode.NotifyAddNetworkActor(info)
	return true
}

// ASign does its work in the hooks of its turn, so it goes wrong under a driver that leaves one out. It has no
// component and no fast array, which makes it look as if it had nothing to say.
type ASign struct {
	ue.AActor
	Text int32 `ue:"Replicated"`

	text      int32
	wantsLamp bool
}

func (s *ASign) Construct() {
	s.AActor.Construct()
	s.BReplicates = true
}

func (s *ASign) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Text)
}

func (s *ASign) PreReplication(tracker *ue.FRepChangedPropertyTracker) {
	s.AActor.PreReplication(tracker)
	s.Text = s.text
	if iris.GetReplicationSystem(s.GetWorld()) != nil {
		s.hangLamp() // Iris does not call ReplicateSubobjects
	}
}

func (s *ASign) hangLamp() {
	if s.wantsLamp && len(s.Subobjects()) == 0 {
		ue.NewObject[UPart](s)
	}
}

func (s *ASign) ReplicateSubobjects(channel *ue.UActorChannel) {
	s.hangLamp()
	s.AActor.ReplicateSubobjects(channel)
}

// ASlowSign has a turn every four seconds.
type ASlowSign struct{ ASign }

func (s *ASlowSign) Construct() {
	s.ASign.Construct()
	s.NetUpdateFrequency, s.MinNetUpdateFrequency = 0.25, 0.25
}
