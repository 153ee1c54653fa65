package iris_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

type FGem struct {
	ue.FFastArraySerializerItem
	Worth int32
}

func (g *FGem) PostReplicatedAdd(o *ue.UObject)    { ue.Cast[AChest](o).note("add", g.Worth) }
func (g *FGem) PostReplicatedChange(o *ue.UObject) { ue.Cast[AChest](o).note("change", g.Worth) }
func (g *FGem) PreReplicatedRemove(o *ue.UObject)  { ue.Cast[AChest](o).note("remove", g.Worth) }

type FGems struct {
	ue.FFastArraySerializer
	Items []FGem
}

type FPair struct{ A, B int32 }

type ULid struct {
	ue.UActorComponent
	Angle int32 `ue:"Replicated"`
}

func (l *ULid) Construct() { l.BReplicates = true }

func (l *ULid) GetLifetimeReplicatedProps(out *ue.LifetimeProps) { ue.DOREPLIFETIME(out, &l.Angle) }

// AChest writes down what is called on it.
type AChest struct {
	ue.AActor
	Gold  int32      `ue:"ReplicatedUsing=OnRep_Gold"`
	Big   int64      `ue:"Replicated"`
	Ratio float32    `ue:"Replicated"`
	Seed  int32      `ue:"Replicated"`
	Pin   int32      `ue:"Replicated"`
	Pair  FPair      `ue:"Replicated"`
	Name  string     `ue:"Replicated"`
	Other *AChest    `ue:"Replicated"`
	Many  [100]int16 `ue:"Replicated"`
	List  []int64    `ue:"Replicated"`
	Gems  FGems      `ue:"Replicated"`

	ClientSay    func(n int32)      `ue:"Client,Reliable"`
	ClientHint   func(n int32)      `ue:"Client"`
	MulticastSay func(n int32)      `ue:"NetMulticast,Reliable"`
	ServerLoad   func(data []int64) `ue:"Server,Reliable"`

	log []string
}

func (c *AChest) Construct() {
	c.AActor.Construct()
	c.BReplicates = true
}

func (c *AChest) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	c.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &c.Gold)
	ue.DOREPLIFETIME(out, &c.Big)
	ue.DOREPLIFETIME(out, &c.Ratio)
	ue.DOREPLIFETIME_CONDITION(out, &c.Seed, ue.COND_InitialOnly)
	ue.DOREPLIFETIME_CONDITION(out, &c.Pin, ue.COND_OwnerOnly)
	ue.DOREPLIFETIME(out, &c.Pair)
	ue.DOREPLIFETIME(out, &c.Name)
	ue.DOREPLIFETIME(out, &c.Other)
	ue.DOREPLIFETIME(out, &c.Many)
	ue.DOREPLIFETIME(out, &c.List)
	ue.DOREPLIFETIME(out, &c.Gems)
}

func (c *AChest) note(what string, n int32) { c.log = append(c.log, fmt.Sprint(what, " ", n)) }

func (c *AChest) OnRep_Gold()                            { c.note("gold", c.Gold) }
func (c *AChest) TornOff()                               { c.note("torn", c.Gold) }
func (c *AChest) ClientSay_Implementation(n int32)       { c.note("say", n) }
func (c *AChest) ClientHint_Implementation(n int32)      { c.note("hint", n) }
func (c *AChest) MulticastSay_Implementation(n int32)    { c.note("all", n) }
func (c *AChest) ServerLoad_Implementation(data []int64) { c.note("load", int32(len(data))) }

// ABall has one state and nothing inside it, so its updates are shared between connections.
type ABall struct {
	ue.AActor
	X   int32 `ue:"Replicated"`
	Pin int32 `ue:"Replicated"`
}

func (b *ABall) Construct() {
	b.AActor.Construct()
	b.BReplicates = true
}

func (b *ABall) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.X)
	ue.DOREPLIFETIME_CONDITION(out, &b.Pin, ue.COND_OwnerOnly)
}

// A game has a chest that c1 owns, and c2 looks on.
type game struct {
	*sim.Sim
	chest, copy *AChest // the server's, and c1's
	events      []trace.Event
}

var classes = sync.OnceValues(func() (*ue.Classes, error) {
	all := ue.NewClasses()
	return all, errors.Join(ue.Register[AChest](all), ue.Register[ABall](all), ue.Register[ULid](all))
})

func newGame(t testing.TB, traced bool) *game {
	g, settings := new(game), ue.NetSettingsFor(ue.UE55)
	all, err := classes()
	require.NoError(t, err)
	config := sim.Config{Classes: all, Clients: 2, Settings: &settings, ReplicationSystem: iris.New}
	if traced {
		config.Trace = func(_ *sim.Machine, e trace.Event) { g.events = append(g.events, e) }
	}
	g.Sim, err = sim.New(config)
	require.NoError(t, err)
	g.chest = ue.SpawnActor[AChest](g.Server.World)
	g.chest.SetOwner(g.Controller(g.Clients[0]))
	require.Nil(t, g.Settle())
	g.copy, g.events = sim.Copy(g.Sim, g.Clients[0], g.chest), nil
	return g
}

// stepLosing runs a frame in which all that the server sends is lost.
func (g *game) stepLosing() {
	g.Network.Intercept = func(d *socket.Datagram) {
		if d.From == g.Server.Name {
			g.Network.Drop(d, 0)
		}
	}
	g.Step()
	g.Network.Intercept = nil
}

// sent lists the properties that have gone to c1, in order.
func (g *game) sent() (items []string) {
	for _, e := range g.events {
		packet, _ := e.(trace.PacketSent)
		for _, bunch := range packet.Bunches {
			for _, item := range bunch.Items {
				if packet.Conn == "c1" && item.Object == &g.chest.UObject && item.Kind == trace.ItemProperty {
					items = append(items, item.Name+"="+item.Value.String())
				}
			}
		}
	}
	return items
}

func eventsOf[T trace.Event](g *game) (found []T) {
	for _, e := range g.events {
		if match, ok := e.(T); ok {
			found = append(found, match)
		}
	}
	return found
}
