package shooter_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
)

type AProp struct {
	ue.AActor
	Value int32 `ue:"Replicated"`
	Heard int

	MulticastBang func() `ue:"NetMulticast,Reliable"`
}

func (p *AProp) Construct() {
	p.AActor.Construct()
	p.BReplicates, p.BReplicateMovement = true, true
}

func (p *AProp) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	p.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &p.Value)
}

func (p *AProp) MulticastBang_Implementation() { p.Heard++ }

type (
	ASleeper struct{ AProp }
	ABanner  struct{ AProp }
	ASecret  struct{ AProp }
	ACarried struct{ AProp }
	ASpark   struct{ AProp }
	ARunner  struct {
		AProp
		Built, Shared int32

		FastSharedReplication func(count int32) `ue:"NetMulticast"`
	}
)

func (p *ASleeper) Construct() { p.AProp.Construct(); p.NetDormancy = ue.DORM_DormantAll }
func (p *ABanner) Construct()  { p.AProp.Construct(); p.BAlwaysRelevant = true }
func (p *ASecret) Construct()  { p.AProp.Construct(); p.BOnlyRelevantToOwner = true }
func (p *ACarried) Construct() { p.AProp.Construct(); p.BNetUseOwnerRelevancy = true }
func (p *ASpark) Construct()   { p.AProp.Construct(); p.BNetTemporary = true }

func (r *ARunner) UpdateSharedReplication() { r.Built++; r.FastSharedReplication(r.Built) }

func (r *ARunner) FastSharedReplication_Implementation(int32) { r.Shared++ }

var near, far = ue.FVector{X: 2000}, ue.FVector{X: 80_000}

func start(t *testing.T, driver ue.UReplicationDriver, clients int) *sim.Sim {
	c := ue.NewClasses()
	require.NoError(t, errors.Join(ue.Register[ASleeper](c), ue.Register[ABanner](c), ue.Register[ASecret](c),
		ue.Register[ACarried](c), ue.Register[ASpark](c), ue.Register[ARunner](c)))
	newDriver := func() ue.UReplicationDriver { return driver }
	s, err := sim.New(sim.Config{Classes: c, Clients: clients, ReplicationDriver: newDriver})
	require.NoError(t, err)
	return s
}

func spawn(s *sim.Sim, class string, at ue.FVector) *AProp {
	actor := s.Server.World.SpawnActorDeferred(s.Server.World.Classes().FindClass(class))
	actor.Location = at
	actor.FinishSpawning()
	return ue.Cast[AProp](actor)
}

// underBothGraphs runs a test with c1 at the origin and c2 far away.
func underBothGraphs(t *testing.T, test func(t *testing.T, s *sim.Sim, c1, c2 *sim.Machine)) {
	for name, graph := range map[string]ue.UReplicationDriver{
		"basic": new(ue.UBasicReplicationGraph), "shooter": new(shooter.UShooterReplicationGraph),
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, graph, 2)
			s.Controller(s.Clients[1]).Pawn.Location = far
			test(t, s, s.Clients[0], s.Clients[1])
		})
	}
}

func TestOnlyTheOwnerHasASecretWhoeverThatIs(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, c2 *sim.Machine) {
		secret := spawn(s, "Secret", near)
		for _, pair := range [][2]*sim.Machine{{c2, c1}, {c1, c2}} {
			secret.SetOwner(s.Controller(pair[0]))
			s.Run(15)
			secret.MulticastBang()
			s.Run(2)
			assert.Equal(t, 1, sim.Copy(s, pair[0], secret).Heard)
			assert.Nil(t, sim.Copy(s, pair[1], secret))
		}
	})
}

func TestAMulticastWakesASleeperInRangeOnly(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, c2 *sim.Machine) {
		sleeper := spawn(s, "Sleeper", near)
		for range 2 {
			s.Run(30)
			require.Nil(t, s.Connection(c1).FindActorChannel(sleeper), "it is asleep")
			sleeper.MulticastBang()
		}
		s.Run(30)
		assert.Equal(t, 2, sim.Copy(s, c1, sleeper).Heard)
		assert.Nil(t, sim.Copy(s, c2, sleeper))
	})
}

func TestADeathWaitsForTheViewerButATearOffDoesNot(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, _ *sim.Machine) {
		dead, torn, banner := spawn(s, "Sleeper", near), spawn(s, "Sleeper", near), spawn(s, "Banner", near)
		banner.SetNetDormancy(ue.DORM_DormantAll)
		s.Run(30)
		deadCopy, tornCopy, bannerCopy := sim.Copy(s, c1, dead), sim.Copy(s, c1, torn), sim.Copy(s, c1, banner)
		s.Controller(c1).Pawn.Location = far
		dead.Destroy()
		banner.Destroy()
		torn.TearOff()
		s.Run(30)
		assert.False(t, deadCopy.IsPendingKill())
		assert.True(t, bannerCopy.IsPendingKill(), "an always relevant actor's death is news everywhere")
		assert.True(t, tornCopy.HasAuthority())
		s.Controller(c1).Pawn.Location = near
		s.Run(3)
		assert.True(t, deadCopy.IsPendingKill())
	})
}

func TestATemporaryIsSentOnce(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, _ *sim.Machine) {
		spark := spawn(s, "Spark", near)
		s.Run(10)
		spark.Value = 1
		s.Run(30)
		assert.Zero(t, sim.Copy(s, c1, spark).Value)
	})
}

func TestReplicationCanStopAndStartAgain(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, _ *sim.Machine) {
		prop := spawn(s, "Prop", near)
		s.Run(10)
		copied := sim.Copy(s, c1, prop)
		prop.SetReplicates(false)
		prop.Value = 1
		s.Run(30)
		assert.Zero(t, copied.Value)
		prop.SetReplicates(true)
		s.Run(10)
		assert.EqualValues(t, 1, copied.Value)
	})
}

func TestANewcomerInheritsNothingFromWhoeverLeft(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, _ *sim.Machine) {
		sleeper := spawn(s, "Sleeper", near)
		s.Run(30)
		s.Leave(c1)
		s.Run(5)
		c3, err := s.Join(sim.JoinOptions{})
		require.NoError(t, err)
		require.Nil(t, s.Settle())
		assert.NotNil(t, sim.Copy(s, c3, sleeper))
	})
}

func TestTheGridCopesWithAnyLocation(t *testing.T) {
	underBothGraphs(t, func(t *testing.T, s *sim.Sim, c1, c2 *sim.Machine) {
		beyond := ue.FVector{X: -3_000_000, Y: -3_000_000}
		home, strayed := spawn(s, "Sleeper", near), spawn(s, "Prop", beyond)
		s.Controller(c2).Pawn.Location = beyond
		for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30} {
			spawn(s, "Prop", ue.FVector{X: float32(x)})
		}
		s.Run(10)
		assert.NotNil(t, sim.Copy(s, c1, home))
		assert.NotNil(t, sim.Copy(s, c2, strayed))
		assert.Nil(t, sim.Copy(s, c1, strayed))
	})
}

func TestFastSharedFillsTheGapsAndIsBuiltOnce(t *testing.T) {
	s := start(t, new(shooter.UShooterReplicationGraph), 2)
	ahead, behind := ue.Cast[ARunner](spawn(s, "Runner", near)), ue.Cast[ARunner](spawn(s, "Runner", near.Scale(-1)))
	s.Run(15)
	ahead.Built, sim.Copy(s, s.Clients[0], ahead).Shared = 0, 0
	s.Run(30)
	assert.EqualValues(t, 20, ahead.Built, "two frames in three, for both clients together")
	assert.EqualValues(t, 20, sim.Copy(s, s.Clients[0], ahead).Shared)
	assert.Zero(t, behind.Built)
}

func TestATeamSeesItselfAtAnyDistance(t *testing.T) {
	graph := new(shooter.UShooterReplicationGraph)
	s := start(t, graph, 3)
	scout := s.Controller(s.Clients[0]).Pawn
	scout.Location = far
	graph.TeamNode.SetTeam(s.Connection(s.Clients[0]), 1)
	graph.TeamNode.SetTeam(s.Connection(s.Clients[1]), 1)
	s.Run(15)
	assert.Equal(t, far, sim.Copy(s, s.Clients[1], scout).Location)
	assert.Nil(t, sim.Copy(s, s.Clients[2], scout))
}
