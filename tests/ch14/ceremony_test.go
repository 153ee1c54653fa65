// These tests pass as they are. To make them an exercise: replrepl exercise start 14.4
package ch14

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

// A gala is a game with a ceremony, whose first prize has been presented.
type gala struct {
	*play.Game
	ceremony *ACeremony
	prizes   []*ue.AActor
}

func newGala(t *testing.T) *gala {
	g := &gala{Game: play.Start(t, 1, ue.Register[ACeremony])}
	g.ceremony = ue.SpawnActor[ACeremony](g.Server.World)
	g.Settle()
	g.ceremony.Award(g.newPrize())
	g.Settle()
	return g
}

func (g *gala) newPrize() *ue.AActor {
	prize := ue.SpawnActor[ue.AActor](g.Server.World)
	prize.SetReplicates(true)
	g.prizes = append(g.prizes, prize)
	return prize
}

// presented numbers the prizes that machine n has presented, from 1. Nil is 0.
func (g *gala) presented(n int) (numbers []int) {
	for _, shown := range play.On(g.Game, n, g.ceremony).Presented {
		number := 0
		for i, prize := range g.prizes {
			if shown != nil && shown == play.On(g.Game, n, prize) {
				number = i + 1
			}
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func TestTheFanfareWaitsForItsPrize(t *testing.T) {
	defer blank.Catch(t)
	g := newGala(t)
	g.ceremony.Award(g.newPrize())
	g.Settle()
	assert.Equal(t, []int{1, 2}, g.presented(1), "a call arrives ahead of the properties of its frame")
	assert.Equal(t, []int{1, 2}, g.presented(0), "the server has the properties already, and gets no OnRep")
}

func TestThePrizeWaitsForItsFanfare(t *testing.T) {
	defer blank.Catch(t)
	g := newGala(t)
	prize := g.newPrize()
	g.Settle()
	g.DropNext("c1", "Fanfare")
	g.ceremony.Award(prize)
	g.Connection(g.Clients[0]).FlushNet() // the call has a packet to itself
	g.Settle()
	assert.Equal(t, []int{1, 2}, g.presented(1), "a lost call arrives after the properties, and no OnRep follows it")
}

func TestTheRoundMayComeBeforeThePrize(t *testing.T) {
	defer blank.Catch(t)
	g := newGala(t)
	g.DropNextIf("c1", func(item trace.Item) bool { return item.Kind == trace.ItemSpawn })
	prize := g.newPrize()
	g.Step()
	g.ceremony.Award(prize)
	g.Settle()
	assert.Equal(t, []int{1, 2}, g.presented(1), "a reference is nil until its actor arrives, and then has an OnRep")
}

func TestAnOvertakenRoundIsSkipped(t *testing.T) {
	defer blank.Catch(t)
	g := newGala(t)
	second, third := g.newPrize(), g.newPrize()
	g.Settle()
	g.DropNext("c1", "Fanfare")
	g.ceremony.Award(second)
	g.Step()
	g.ceremony.Award(third)
	g.Settle()
	assert.Equal(t, []int{1, 3}, g.presented(1), "a resent call may find the properties of a later round")
}

func TestOnlyAFanfareIsPresented(t *testing.T) {
	defer blank.Catch(t)
	g := newGala(t)
	assert.Empty(t, g.presented(g.Latecomer()), "a late joiner gets the properties, and missed the event")
	g.ceremony.Prize = g.newPrize()
	g.Settle()
	assert.Equal(t, []int{1}, g.presented(1), "an OnRep can run again, and a round is presented once")
}
