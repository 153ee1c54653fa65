// These tests pin the table of conditions. For the exercises: replrepl exercise start 3
package ch03

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// An AProbe has one property for each condition.
type AProbe struct {
	ue.APawn
	None                       int32 `ue:"Replicated"`
	InitialOnly                int32 `ue:"Replicated"`
	OwnerOnly                  int32 `ue:"Replicated"`
	SkipOwner                  int32 `ue:"Replicated"`
	SimulatedOnly              int32 `ue:"Replicated"`
	AutonomousOnly             int32 `ue:"Replicated"`
	SimulatedOrPhysics         int32 `ue:"Replicated"`
	InitialOrOwner             int32 `ue:"Replicated"`
	Custom                     int32 `ue:"Replicated"`
	ReplayOrOwner              int32 `ue:"Replicated"`
	ReplayOnly                 int32 `ue:"Replicated"`
	SimulatedOnlyNoReplay      int32 `ue:"Replicated"`
	SimulatedOrPhysicsNoReplay int32 `ue:"Replicated"`
	SkipReplay                 int32 `ue:"Replicated"`
	Dynamic                    int32 `ue:"Replicated"`
	Never                      int32 `ue:"Replicated"`
}

func (p *AProbe) properties() map[ue.ELifetimeCondition]*int32 {
	return map[ue.ELifetimeCondition]*int32{
		ue.COND_None:                       &p.None,
		ue.COND_InitialOnly:                &p.InitialOnly,
		ue.COND_OwnerOnly:                  &p.OwnerOnly,
		ue.COND_SkipOwner:                  &p.SkipOwner,
		ue.COND_SimulatedOnly:              &p.SimulatedOnly,
		ue.COND_AutonomousOnly:             &p.AutonomousOnly,
		ue.COND_SimulatedOrPhysics:         &p.SimulatedOrPhysics,
		ue.COND_InitialOrOwner:             &p.InitialOrOwner,
		ue.COND_Custom:                     &p.Custom,
		ue.COND_ReplayOrOwner:              &p.ReplayOrOwner,
		ue.COND_ReplayOnly:                 &p.ReplayOnly,
		ue.COND_SimulatedOnlyNoReplay:      &p.SimulatedOnlyNoReplay,
		ue.COND_SimulatedOrPhysicsNoReplay: &p.SimulatedOrPhysicsNoReplay,
		ue.COND_SkipReplay:                 &p.SkipReplay,
		ue.COND_Dynamic:                    &p.Dynamic,
		ue.COND_Never:                      &p.Never,
	}
}

func (p *AProbe) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	p.APawn.GetLifetimeReplicatedProps(out)
	for condition, property := range p.properties() {
		ue.DOREPLIFETIME_CONDITION(out, property, condition)
	}
}

func (p *AProbe) setAll(value int32) {
	for _, property := range p.properties() {
		*property = value
	}
}

// A probe's properties are 1 when it is first sent, and 2 afterwards. So a client's value tells its story.
const (
	no      = 0
	atSpawn = 1
	yes     = 2
)

// The ways in which c1 can stand to a probe.
const (
	drives = iota
	drivesWithPhysics
	owns
	watches
)

var table = map[ue.ELifetimeCondition][4]int32{
	ue.COND_None:                       {yes, yes, yes, yes},
	ue.COND_InitialOnly:                {atSpawn, atSpawn, atSpawn, atSpawn},
	ue.COND_OwnerOnly:                  {yes, yes, yes, no},
	ue.COND_SkipOwner:                  {no, no, no, yes},
	ue.COND_SimulatedOnly:              {no, no, yes, yes},
	ue.COND_AutonomousOnly:             {yes, yes, no, no},
	ue.COND_SimulatedOrPhysics:         {no, yes, yes, yes},
	ue.COND_InitialOrOwner:             {yes, yes, yes, atSpawn},
	ue.COND_Custom:                     {yes, yes, yes, yes},
	ue.COND_ReplayOrOwner:              {yes, yes, yes, no},
	ue.COND_ReplayOnly:                 {no, no, no, no},
	ue.COND_SimulatedOnlyNoReplay:      {no, no, yes, yes},
	ue.COND_SimulatedOrPhysicsNoReplay: {no, yes, yes, yes},
	ue.COND_SkipReplay:                 {yes, yes, yes, yes},
	ue.COND_Dynamic:                    {yes, yes, yes, yes}, // until the object chooses another
	ue.COND_Never:                      {no, no, no, no},
}

// runProbe spawns a probe that stands to c1 in the given way, and takes its properties through 1 and 2.
func runProbe(t *testing.T, stance int) (*play.Game, *AProbe) {
	g := play.Start(t, 2, ue.Register[AProbe])
	probe, player := ue.SpawnActor[AProbe](g.Server.World), g.Controller(g.Clients[0])
	probe.ReplicatedMovement.BRepPhysics = stance == drivesWithPhysics
	switch stance {
	case drives, drivesWithPhysics:
		player.Possess(probe)
	case owns:
		probe.SetOwner(player)
	}
	for _, value := range []int32{atSpawn, yes} {
		probe.setAll(value)
		g.Settle()
	}
	return g, probe
}

func TestTheTableHasEveryCondition(t *testing.T) {
	defer blank.Catch(t)
	for number, name := range ue.COND_None.EnumNames() {
		if ue.ELifetimeCondition(number) != ue.COND_NetGroup { // which no property can have
			require.Contains(t, table, ue.ELifetimeCondition(number), name)
			require.Contains(t, new(AProbe).properties(), ue.ELifetimeCondition(number), name)
		}
	}
}

func TestEveryCondition(t *testing.T) {
	for stance, name := range []string{"c1 drives it", "c1 drives it, with physics", "c1 owns it", "c1 watches it"} {
		t.Run(name, func(t *testing.T) {
			defer blank.Catch(t)
			g, probe := runProbe(t, stance)
			for condition, row := range table {
				assert.Equal(t, row[stance], *play.On(g, 1, probe).properties()[condition], "%v, on c1", condition)
				assert.Equal(t, row[watches], *play.On(g, 2, probe).properties()[condition],
					"%v, on c2, which only ever watches", condition)
			}
		})
	}
}

func TestAChangeOfOwnerSendsWhatWasKeptBack(t *testing.T) {
	defer blank.Catch(t)
	g, probe := runProbe(t, drives)
	g.Controller(g.Clients[1]).Possess(probe)
	g.Settle()
	for condition, row := range table {
		// Each client has now both driven and watched, and the properties have not changed since.
		for client := 1; client <= 2; client++ {
			got := *play.On(g, client, probe).properties()[condition]
			assert.Equal(t, max(row[drives], row[watches]), got,
				"%v, on c%d: nothing is taken back, and nothing stays withheld", condition, client)
		}
	}

	probe.setAll(3)
	g.Settle()
	for condition, row := range table {
		assert.Equal(t, row[watches] == yes, *play.On(g, 1, probe).properties()[condition] == 3, "%v: c1 now watches",
			condition)
		assert.Equal(t, row[drives] == yes, *play.On(g, 2, probe).properties()[condition] == 3, "%v: c2 now drives",
			condition)
	}
}

func TestInitialMeansFirstForThisClient(t *testing.T) {
	defer blank.Catch(t)
	g, probe := runProbe(t, watches)
	late := g.Latecomer()
	assert.EqualValues(t, 1, play.On(g, 1, probe).InitialOnly, "c1 has the value from when it first saw the actor")
	assert.EqualValues(t, 2, play.On(g, late, probe).InitialOnly,
		"a late joiner has the value from when it first saw the actor, which is a different one")
}
