package ch09

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// This file has the class that the chapter's tests are about.

type FGauge struct {
	Now, Max int32
	Shown    int32 `ue:"NotReplicated"`
}

type FArmour struct {
	Worn   bool
	Plates FGauge
}

type ASoldier struct {
	ue.AActor
	Health   int32 `ue:"Replicated"`
	Thinking float32
	Shield   FGauge                 `ue:"ReplicatedUsing=OnRep_Shield"`
	Ammo     [2]int32               `ue:"Replicated"`
	Kills    int32                  `ue:"Replicated"` // and never listed
	Aim      ue.FVector_NetQuantize `ue:"Replicated"`
	Armour   FArmour                `ue:"Replicated"`
	Medals   []int32                `ue:"Replicated"`
	Luck     float32                `ue:"Replicated"`

	oldShields []FGauge
}

func (s *ASoldier) Construct() {
	s.AActor.Construct()
	s.BReplicates, s.Health = true, 100
}

func (s *ASoldier) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &s.Luck) // the order here does not matter
	ue.DOREPLIFETIME(out, &s.Health)
	ue.DOREPLIFETIME(out, &s.Shield)
	ue.DOREPLIFETIME(out, &s.Ammo)
	ue.DOREPLIFETIME(out, &s.Aim)
	ue.DOREPLIFETIME(out, &s.Armour)
	ue.DOREPLIFETIME(out, &s.Medals)
}

func (s *ASoldier) OnRep_Shield(old FGauge) { s.oldShields = append(s.oldShields, old) }

// enlist returns a game with one client, which has a copy of the soldier.
func enlist(t *testing.T) (*play.Game, *ASoldier) {
	g := play.Start(t, 1, ue.Register[ASoldier])
	joe := ue.SpawnActor[ASoldier](g.Server.World)
	require.Nil(t, g.Sim.Settle(),
		"a change must be copied from the object to that leaf's own place in the shadow, or it is found in every frame")
	g.Forget()
	return g, joe
}
