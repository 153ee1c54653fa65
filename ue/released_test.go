package ue_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
)

// AOldCrate and AOldRules use names that the engine's classes took after the first release.
type AOldCrate struct {
	ue.AActor
	InitialLifeSpan string `ue:"Replicated"`
	Destroyed       bool
}

func (c *AOldCrate) SetLifeSpan(frames int) {}

func (c *AOldCrate) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	c.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &c.InitialLifeSpan)
}

type AOldRules struct {
	ue.AGameModeBase
	PlayerCanRestart bool
}

func (r *AOldRules) ChoosePlayerStart() int { return 7 }

func TestAGameKeepsTheNamesThatItHadFirst(t *testing.T) {
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AOldCrate](classes))
	require.NoError(t, ue.Register[AOldRules](classes))
	assert.True(t, ue.StaticClass[AOldCrate](classes).FindProperty("InitialLifeSpan").Replicated)

	w := standalone(t, classes, ue.Game{GameMode: ue.StaticClass[AOldRules](classes)})
	assert.NotNil(t, w.GetFirstPlayerController().Pawn)
	crate := ue.SpawnActor[AOldCrate](w)
	crate.AActor.SetLifeSpan(1)
	w.Tick(1)
	assert.False(t, ue.IsValid(crate))
}

type AMistakenMatch struct{ ue.AGameMode }

func (*AMistakenMatch) ChoosePlayerStart() int { return 7 }

type AMistakenCrate struct{ ue.AActor }

func (*AMistakenCrate) SetOwner(int) {}

func TestHidingIsStillAMistakeWhereNoEarlierGameCouldHaveDoneIt(t *testing.T) {
	assert.ErrorContains(t, ue.Register[AMistakenMatch](ue.NewClasses()), "hides the parent's method")
	assert.ErrorContains(t, ue.Register[AMistakenCrate](ue.NewClasses()), "hides the parent's method")
}
