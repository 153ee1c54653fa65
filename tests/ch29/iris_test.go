// These tests pass as they are. To make them an exercise: replrepl exercise start 29
package ch29

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

type UGauge struct {
	ue.UActorComponent
	Fuel int32 `ue:"Replicated"`
}

func (g *UGauge) Construct() { g.BReplicates = true }

func (g *UGauge) GetLifetimeReplicatedProps(out *ue.LifetimeProps) { ue.DOREPLIFETIME(out, &g.Fuel) }

type ACart struct {
	ue.AActor
	X     int32   `ue:"Replicated"`
	Y     int32   `ue:"Replicated"`
	Z     int32   `ue:"Replicated"`
	Cargo []int32 `ue:"Replicated"`
	Gauge *UGauge
}

func (c *ACart) Construct() {
	c.AActor.Construct()
	c.BReplicates, c.Gauge = true, ue.CreateDefaultSubobject[UGauge](c, "Gauge")
}

func (c *ACart) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	c.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &c.X)
	ue.DOREPLIFETIME(out, &c.Y)
	ue.DOREPLIFETIME(out, &c.Z)
	ue.DOREPLIFETIME(out, &c.Cargo)
}

type game struct {
	*sim.Sim
	sent []string // each property that the server has sent
}

func newGame(t *testing.T, system func() ue.ReplicationSystem) *game {
	g, settings := new(game), ue.NetSettingsFor(ue.UE55)
	config := sim.Config{Classes: ue.NewClasses(), Clients: 1, Settings: &settings, ReplicationSystem: system}
	require.NoError(t, errors.Join(ue.Register[AScoreboard](config.Classes), ue.Register[ACart](config.Classes)))
	config.Trace = func(_ *sim.Machine, e trace.Event) {
		packet, _ := e.(trace.PacketSent)
		for _, bunch := range packet.Bunches {
			for _, item := range bunch.Items {
				if item.Kind == trace.ItemProperty && item.Name != "Ping" {
					g.sent = append(g.sent, item.Name+"="+item.Value.String())
				}
			}
		}
	}
	var err error
	g.Sim, err = sim.New(config)
	require.NoError(t, err)
	return g
}

// loseAFrame runs one frame, and loses what the server sends in it.
func (g *game) loseAFrame() {
	g.Network.Intercept = func(d *socket.Datagram) {
		if d.From == g.Server.Name {
			g.Network.Drop(d, 0)
		}
	}
	g.Step()
	g.Network.Intercept = nil
}

func TestEveryBannerIsRightUnderBothSystems(t *testing.T) {
	defer blank.Catch(t)
	for _, system := range []struct {
		make  func() ue.ReplicationSystem
		order string
	}{
		{nil, "under the classic system a reliable call runs before that frame's properties arrive"},
		{iris.New, "under Iris a call runs after the properties of its batch"},
	} {
		g := newGame(t, system.make)
		board := ue.SpawnActor[AScoreboard](g.Server.World)
		g.Run(5)
		copied := sim.Copy(g.Sim, g.Clients[0], board)

		board.Award(3)
		g.Run(5)
		require.EqualValues(t, 3, board.Score, "an award adds its points to Score")
		require.Equal(t, []string{"0 to 3"}, copied.Banners,
			"the banner must not depend on Score's timing: "+system.order)

		board.Award(1)
		board.Award(2)
		g.loseAFrame()
		board.Award(4)
		g.Run(5)
		want := []string{"0 to 3", "3 to 4", "4 to 6", "6 to 10"}
		require.Equal(t, want, copied.Banners,
			"a property skips values and calls do not, so a client's Score says nothing of any one award")
		require.Equal(t, want, board.Banners, "the server shows each banner too, once")
		require.EqualValues(t, 10, copied.Score, "Score still replicates, and the calls must leave it alone")

		late, err := g.Join(sim.JoinOptions{})
		require.NoError(t, err)
		g.Run(30)
		board.Award(5)
		g.Run(5)
		require.Equal(t, []string{"10 to 15"}, sim.Copy(g.Sim, late, board).Banners,
			"a late joiner has heard no earlier call, so it cannot keep a count of its own")
	}
}

func newCarts(t *testing.T) (g *game, first, second *ACart) {
	g = newGame(t, iris.New)
	first, second = ue.SpawnActor[ACart](g.Server.World), ue.SpawnActor[ACart](g.Server.World)
	g.Run(5)
	g.sent = nil
	return g, first, second
}

func TestALostChangeIsSentAgain(t *testing.T) {
	defer blank.Catch(t)
	g, first, second := newCarts(t)
	first.X, first.Cargo, second.Gauge.Fuel = 1, []int32{2}, 3
	first.SetNetDormancy(ue.DORM_DormantAll) // so that no later poll can come to the rescue
	second.SetNetDormancy(ue.DORM_DormantAll)
	g.loseAFrame()
	g.Run(6)
	copied := sim.Copy(g.Sim, g.Clients[0], first)
	assert.EqualValues(t, 1, copied.X,
		"a lost bit goes back in the change mask, and its root must then be listed as waiting")
	assert.Equal(t, []int32{2}, copied.Cargo, "an array is a state of its own, so its bits go back in its own mask")
	assert.EqualValues(t, 3, sim.Copy(g.Sim, g.Clients[0], second).Gauge.Fuel,
		"a subobject has no turn of its own: it is its root that must wait")
}

func TestWhatIsInFlightAgainIsNotSentAgain(t *testing.T) {
	defer blank.Catch(t)
	g, first, second := newCarts(t)
	g.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLag: 50})
	first.X, first.Y, second.X = 1, 1, 1
	g.loseAFrame()
	first.X = 2
	g.Run(12)
	assert.Equal(t, []string{"X=1", "Y=1", "X=1", "X=2", "Y=1", "X=1"}, g.sent,
		"only the lost bits go back, and of those only the ones that no later packet took for the same object")
}

func TestALossKeepsWhatWasWaiting(t *testing.T) {
	defer blank.Catch(t)
	g, cart, _ := newCarts(t)
	system := iris.GetReplicationSystem(g.Server.World)
	cart.X = 1
	g.loseAFrame()
	require.NoError(t, system.SetStaticPriority(system.GetReplicatedRefHandle(cart), 0.1))
	cart.Z = 1
	g.Run(20)
	copied := sim.Copy(g.Sim, g.Clients[0], cart)
	assert.Equal(t, []int32{1, 1}, []int32{copied.X, copied.Z},
		"the mask may hold newer changes that are still unsent, so the lost bits are added to it")
}

func TestTheSwitchTurnsItOff(t *testing.T) {
	defer blank.Catch(t)
	g, cart, _ := newCarts(t)
	g.Server.World.Settings.MarkNaks = false
	cart.X = 1
	g.loseAFrame()
	g.Run(6)
	assert.Zero(t, sim.Copy(g.Sim, g.Clients[0], cart).X, "with MarkNaks off, a loss marks nothing")
}
