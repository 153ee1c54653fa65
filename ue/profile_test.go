package ue_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// AIntercom forgets to list its property.
type AIntercom struct {
	ue.AActor
	Forgotten int32         `ue:"Replicated"`
	Say       func(n int32) `ue:"Remote,Reliable"`
	heard     []int32
}

func (i *AIntercom) Construct() {
	i.AActor.Construct()
	i.BReplicates = true
}

func (i *AIntercom) Say_Implementation(n int32) { i.heard = append(i.heard, n) }

func TestUnreal5InGo(t *testing.T) {
	classes, settings := ue.NewClasses(), ue.NetSettingsFor(ue.UE55)
	require.NoError(t, ue.Register[AIntercom](classes))
	assert.False(t, settings.IsPushModelEnabled)
	settings.AutoRegisterReplicatedProperties = true
	s, err := sim.New(sim.Config{Classes: classes, Clients: 1, Settings: &settings})
	require.NoError(t, err)
	ours := ue.SpawnActor[AIntercom](s.Server.World)
	ours.SetOwner(&s.Connection(s.Clients[0]).PlayerController.AActor)
	ours.Forgotten = 7
	require.Nil(t, s.Settle())

	theirs := ue.Cast[AIntercom](s.CopyOf(s.Clients[0], &ours.UObject))
	ours.Say(1)
	theirs.Say(2)
	require.Nil(t, s.Settle())
	assert.Equal(t, []int32{2}, ours.heard)
	assert.Equal(t, []int32{1}, theirs.heard)
	assert.EqualValues(t, 7, theirs.Forgotten)
}
