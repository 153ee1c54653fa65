package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

const (
	dt = 1.0 / 30
	// drainFrames is long enough, on a perfect link, for every sleeper to be sent and to fall asleep.
	drainFrames = 12
)

// A game is a workload running on a server, with real clients.
type game struct {
	*workload
	sim       *sim.Sim
	bytesSent int
}

func newGame(ctx context.Context, o Options, progress *progress) (*game, error) {
	w, err := newWorkload(o.Workload, o.Scale)
	if err != nil {
		return nil, err
	}
	g := &game{workload: w}
	if err := g.start(o); err != nil {
		return nil, err
	}
	server := g.sim.Server.World
	class := ue.StaticClass[ABody](server.Classes())
	w.populate(func(x, y float64, asleep bool) {
		if len(w.bodies)%1000 == 0 {
			progress.say("spawning: %d of %d actors", len(w.bodies), w.actors)
		}
		actor := ue.Cast[ABody](server.SpawnActorDeferred(class))
		actor.moveTo(x, y)
		actor.Team, actor.BAlwaysRelevant = uint8(len(w.bodies)%4), w.alwaysRelevant
		if asleep {
			actor.NetDormancy = ue.DORM_DormantAll
		}
		actor.FinishSpawning()
		w.bodies = append(w.bodies, body{actor, x, y, w.random() * 2 * math.Pi})
	})
	w.placeViewers()
	for frame := 0; frame < drainFrames && ctx.Err() == nil; frame++ {
		progress.say("sending the world: frame %d of %d", frame+1, drainFrames)
		g.sim.Step()
	}
	return g, ctx.Err()
}

// start logs the clients in, on a link that is never short of bandwidth.
func (g *game) start(o Options) (err error) {
	settings := ue.DefaultNetSettings()
	settings.ConfiguredInternetSpeed, settings.MaxClientRate = 1<<30, 1<<30
	config := sim.Config{Classes: ue.NewClasses(), Clients: cmp.Or(o.Clients, g.clients), Settings: &settings}
	if config.Clients < 1 || config.Clients > settings.MaxConnections {
		return fmt.Errorf("-clients must be from 1 to %d, not %d", settings.MaxConnections, o.Clients)
	}
	if err := errors.Join(ue.Register[ABody](config.Classes), ue.Register[ABenchGameMode](config.Classes)); err != nil {
		return err
	}
	config.Game.GameMode = ue.StaticClass[ABenchGameMode](config.Classes)
	var replicationGraph *graph
	switch o.Driver {
	case "graph":
		replicationGraph = &graph{corner: -float32(max(g.half, 130_000)) - 2000}
		config.ReplicationDriver = func() ue.UReplicationDriver { return replicationGraph }
	case "iris":
		config.ReplicationSystem = iris.New
	case "legacy":
	default:
		return fmt.Errorf("-driver must be graph, iris or legacy, not %q", o.Driver)
	}
	g.sim, err = sim.New(config)
	if err != nil {
		return err
	}
	if replicationGraph != nil {
		replicationGraph.route(ue.StaticClass[ABody](config.Classes), g.alwaysRelevant)
	}
	if system := iris.GetReplicationSystem(g.sim.Server.World); system != nil {
		system.SetParallelFor(onCores(o.Cores))
		if err := system.AddPrioritizerConfig(everyFrame); err != nil {
			return err
		}
	}
	for _, client := range g.sim.Clients {
		g.viewers = append(g.viewers, g.sim.Controller(client))
	}
	g.sim.Network.Intercept = func(d *socket.Datagram) {
		if d.From == g.sim.Server.Name {
			g.bytesSent += len(d.Data)
		}
	}
	return nil
}

// onCores gives each core an equal run of the connections, and does the last run itself.
func onCores(cores int) iris.ParallelFor {
	if cores <= 1 {
		return nil
	}
	return func(n int, do func(int)) {
		run := func(core int) {
			for i := n * core / cores; i < n*(core+1)/cores; i++ {
				do(i)
			}
		}
		var others sync.WaitGroup
		for core := range cores - 1 {
			others.Go(func() { run(core) })
		}
		run(cores - 1)
		others.Wait()
	}
}

func (g *game) tickClients() {
	for _, client := range g.sim.Clients {
		client.World.Tick(dt)
	}
}

// check compares every client's copies of the actors in range with the server's. A mover must be right as soon as
// the last frame's packets arrive. A sleeper's last channel may still be closing, so it is given a few frames.
func (g *game) check() error {
	g.sim.Network.Advance(dt)
	g.tickClients()
	err := g.compare(ue.DORM_Awake)
	g.sim.Run(drainFrames)
	return cmp.Or(err, g.compare(ue.DORM_DormantAll))
}

func (g *game) compare(dormancy ue.ENetDormancy) error {
	for i, client := range g.sim.Clients {
		if !g.sim.Connected(client) {
			return fmt.Errorf("%s lost its connection: %s", client.Name, client.ServerConnection().CloseReason)
		}
		for _, b := range g.bodies {
			distanceSquared := b.Location.Sub(g.viewers[i].Location).SizeSquared()
			inRange := g.alwaysRelevant || distanceSquared < b.NetCullDistanceSquared
			if !inRange || b.NetDormancy != dormancy {
				continue
			}
			c := sim.Copy(g.sim, client, b.ABody)
			if c == nil || c.X != b.X || c.Y != b.Y || c.Z != b.Z || c.Health != b.Health || c.Team != b.Team {
				return fmt.Errorf("%s's copy of %s is missing or wrong, so the times mean nothing",
					client.Name, b.GetName())
			}
		}
	}
	return nil
}
