package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

type AFidget struct {
	ue.APawn
	Ticks int32 `ue:"Replicated"`
}

func (f *AFidget) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	f.APawn.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &f.Ticks)
}

func (f *AFidget) Tick(float32) { f.Ticks++ }

func TestANewCrowdThatNeverRestsIsNotWaitedFor(t *testing.T) {
	start := func(clients int) *sim.Sim {
		classes := ue.NewClasses()
		require.NoError(t, ue.Register[AFidget](classes))
		game := ue.Game{Pawn: ue.StaticClass[AFidget](classes)}
		s, err := sim.New(sim.Config{Classes: classes, Game: game, Clients: clients})
		require.NoError(t, err)
		return s
	}
	assert.Equal(t, 30*sim.SettleSeconds, start(2).Frame, "a small game is given all the time")

	s := start(32)
	assert.Less(t, s.Frame, 50)
	last := s.Clients[31]
	assert.True(t, s.Connected(last))
	assert.NotNil(t, sim.Copy(s, last, s.Controller(s.Clients[0]).Pawn))
}
