package ue_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
)

func standalone(t *testing.T, classes *ue.Classes, game ue.Game) *ue.UWorld {
	w, err := ue.NewWorld(ue.WorldConfig{Classes: classes, Game: game, Random: rand.NewChaCha8([32]byte{})})
	require.NoError(t, err)
	require.NoError(t, w.StartStandalone())
	return w
}

func TestALoopingTimerKeepsTimeAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{1, 7, 30, 144} {
		w := standalone(t, ue.NewClasses(), ue.Game{})
		var all, once, delayed ue.FTimerHandle
		var calls [3]int
		timers := w.GetTimerManager()
		timers.SetTimer(&all, nil, func() { calls[0]++ }, 0.25, true)
		timers.SetTimerWithParameters(&once, nil, func() { calls[1]++ }, 0.001,
			ue.FTimerManagerTimerParameters{BLoop: true, BMaxOncePerFrame: true})
		timers.SetTimerWithParameters(&delayed, nil, func() { calls[2]++ }, 1,
			ue.FTimerManagerTimerParameters{BLoop: true, FirstDelay: 8})
		for range 10 * rate {
			w.Tick(1 / float64(rate))
		}
		assert.Equal(t, [3]int{40, 10 * rate, 3}, calls, "at %d Hz", rate)
	}
}

func TestNoTimerCanHangAFrame(t *testing.T) {
	w := standalone(t, ue.NewClasses(), ue.Game{})
	timers := w.GetTimerManager()
	var loop, chain, never ue.FTimerHandle
	looped, chained := 0, 0
	var again func()
	again = func() { chained++; timers.SetTimer(&chain, nil, again, 1e-30, false) }
	timers.SetTimer(&chain, nil, again, 1e-30, false)
	timers.SetTimer(&loop, nil, func() { looped++ }, 1e-30, true)
	timers.SetTimer(&never, nil, t.Fail, float32(math.NaN()), true)
	w.Tick(1)
	w.Tick(1)
	assert.Equal(t, 2000, looped)
	assert.Equal(t, 2, chained)
}

// Each timer is set, cleared or orphaned at random, from inside the others' calls too. A plain list says when.
func TestTimersFireExactlyWhenDue(t *testing.T) {
	w, random := standalone(t, ue.NewClasses(), ue.Game{}), rand.New(rand.NewPCG(1, 2))
	timers := w.GetTimerManager()
	var slots [16]struct {
		handle ue.FTimerHandle
		owner  *ue.AActor
		due    float64 // 0 if it is not set
	}
	fired := 0
	var meddle func()
	meddle = func() {
		s := &slots[random.IntN(len(slots))]
		switch wait, loops := float64(1+random.IntN(5)), random.IntN(2) == 0; random.IntN(6) {
		case 0:
			timers.ClearTimer(&s.handle)
			s.due = 0
		case 1:
			if s.owner != nil {
				s.owner.Destroy()
				s.due = 0
			}
		default:
			s.owner, s.due = ue.SpawnActor[ue.AActor](w), w.TimeSeconds+wait
			timers.SetTimer(&s.handle, s.owner, func() {
				require.Equal(t, s.due, w.TimeSeconds)
				fired++
				s.due += wait
				if !loops {
					s.due = 0
				}
				meddle()
			}, float32(wait), loops)
		}
	}
	for range 300 {
		meddle()
		w.Tick(1)
		for _, s := range slots {
			if s.due == 0 {
				require.False(t, timers.IsTimerActive(s.handle))
			} else {
				require.Greater(t, s.due, w.TimeSeconds, "it was missed")
				require.EqualValues(t, s.due-w.TimeSeconds, timers.GetTimerRemaining(s.handle))
			}
		}
	}
	assert.Greater(t, fired, 300)
}
