package ch16

import (
	"testing"

	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

const second = 30 // frames

// ADrone has something to say in every frame, unless it is parked.
type ADrone struct {
	ue.AActor
	Step int32 `ue:"ReplicatedUsing=OnRep_Step"`

	Parked  bool
	Turns   int     // on the server
	Updates int     // on a client
	Victim  *ADrone // that it destroys, in the middle of its own update
}

func (d *ADrone) Construct() {
	d.AActor.Construct()
	d.BReplicates = true
}

func (d *ADrone) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	d.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &d.Step)
}

func (d *ADrone) Tick(float32) {
	if d.HasAuthority() && !d.Parked {
		d.Step++
	}
}

func (d *ADrone) PreReplication(tracker *ue.FRepChangedPropertyTracker) {
	d.AActor.PreReplication(tracker)
	d.Turns++
}

func (d *ADrone) ReplicateSubobjects(channel *ue.UActorChannel) {
	d.AActor.ReplicateSubobjects(channel)
	if d.Victim != nil {
		d.Victim.Destroy()
	}
}

func (d *ADrone) OnRep_Step() { d.Updates++ }

// start returns a game whose one player stands at the origin, and looks along X.
func start(t *testing.T) *play.Game {
	g := play.Start(t, 1, ue.Register[ADrone], ue.Register[APurse])
	g.Pawn(1).Location = ue.FVector{}
	return g
}

func link(g *play.Game) *ue.UNetConnection { return g.Connection(g.Clients[0]) }

// swarm spawns drones, and waits for the client to have them.
func swarm(g *play.Game, count int, priority float32) (drones []*ADrone) {
	for range count {
		drone := ue.SpawnActor[ADrone](g.Server.World)
		drone.NetPriority = priority
		drones = append(drones, drone)
	}
	g.Run(second)
	return drones
}

// updates runs the game, and returns how many updates each drone's copy got meanwhile.
func updates(g *play.Game, frames int, drones ...*ADrone) []int {
	counts := make([]int, len(drones))
	for i, drone := range drones {
		counts[i] = -play.On(g, 1, drone).Updates
	}
	g.Run(frames)
	for i, drone := range drones {
		counts[i] += play.On(g, 1, drone).Updates
	}
	return counts
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
