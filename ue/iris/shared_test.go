package iris_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// ADrone has one state and no subobjects, so its updates can be shared.
type ADrone struct {
	ue.AActor
	Fuel   int32   `ue:"Replicated"`
	Code   int32   `ue:"Replicated"`
	Pose   int32   `ue:"Replicated"`
	Name   string  `ue:"Replicated"`
	Target *ADrone `ue:"Replicated"`

	Beep func() `ue:"NetMulticast,Reliable"`

	showsFuel bool
}

func (d *ADrone) Construct() {
	d.AActor.Construct()
	d.BReplicates, d.showsFuel = true, true
}

func (d *ADrone) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	d.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME_CONDITION(out, &d.Fuel, ue.COND_Custom)
	ue.DOREPLIFETIME_CONDITION(out, &d.Code, ue.COND_OwnerOnly)
	ue.DOREPLIFETIME_CONDITION(out, &d.Pose, ue.COND_SkipOwner)
	ue.DOREPLIFETIME(out, &d.Name)
	ue.DOREPLIFETIME(out, &d.Target)
}

func (d *ADrone) PreReplication(tracker *ue.FRepChangedPropertyTracker) {
	d.AActor.PreReplication(tracker)
	ue.DOREPLIFETIME_ACTIVE_OVERRIDE(tracker, &d.Fuel, d.showsFuel)
}

func (d *ADrone) Beep_Implementation() {}

// flyDrones plays a random game over a bad and narrow link, and returns a line for each datagram.
func flyDrones(t *testing.T, seed uint64, config sim.Config, parallelFor iris.ParallelFor) (datagrams []string) {
	config.Classes, config.Clients, config.Seed, config.ReplicationSystem = ue.NewClasses(), 3, seed, iris.New
	require.NoError(t, ue.Register[ADrone](config.Classes))
	s, err := sim.New(config)
	require.NoError(t, err)
	iris.GetReplicationSystem(s.Server.World).SetParallelFor(parallelFor)
	s.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 15, PktLag: 60})
	s.Connection(s.Clients[0]).SetNetSpeed(3000)
	s.Network.Intercept = func(d *socket.Datagram) {
		datagrams = append(datagrams, fmt.Sprint(d.Number, d.From, d.To, len(d.Data), crc32.ChecksumIEEE(d.Data)))
	}
	random, drones := rand.New(rand.NewPCG(seed, 1)), make([]*ADrone, 20)
	for range 150 {
		for i, drone := range drones {
			if !ue.IsValid(drone) || drone.BTearOff {
				drones[i] = ue.SpawnActor[ADrone](s.Server.World)
			}
			disturb(s, random, drones[i], drones[random.IntN(i+1)])
		}
		s.Step()
	}
	return datagrams
}

func disturb(s *sim.Sim, random *rand.Rand, drone, other *ADrone) {
	drone.Fuel += random.Int32N(2)
	drone.Pose += random.Int32N(2)
	switch random.IntN(200) {
	case 0:
		drone.Destroy()
	case 1:
		drone.TearOff()
	case 2, 3, 4:
		drone.Beep()
	case 5, 6, 7:
		drone.Code++
	case 8, 9:
		drone.showsFuel = !drone.showsFuel
	case 10, 11:
		drone.SetOwner(s.Controller(s.Clients[random.IntN(len(s.Clients))]))
	case 12, 13, 14:
		drone.Location.X = []float32{0, 0, 3000, 90_000}[random.IntN(4)]
	case 15, 16:
		drone.Name, drone.Target = drone.Name+"x", other
	}
}

// A trace turns the shared updates off, so it shows what the long way would have sent.
func TestSharedUpdatesAreTheSameBytes(t *testing.T) {
	for _, seed := range []uint64{0, 1, 2, 11} { // in 11, an update is lost just before an end that follows a call
		long := flyDrones(t, seed, sim.Config{Trace: func(*sim.Machine, trace.Event) {}}, nil)
		require.Equal(t, long, flyDrones(t, seed, sim.Config{}, nil), "seed %d", seed)
	}
}

func TestSeveralCoresSendTheSameBytes(t *testing.T) {
	calls := 0
	backwardsAndAtOnce := func(n int, do func(int)) {
		calls++
		var all sync.WaitGroup
		for i := range n {
			all.Go(func() { do(n - 1 - i) })
		}
		all.Wait()
	}
	require.Equal(t, flyDrones(t, 1, sim.Config{}, nil), flyDrones(t, 1, sim.Config{}, backwardsAndAtOnce))
	require.Positive(t, calls)
}
