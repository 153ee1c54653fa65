// These tests pass as they are. To make them an exercise: replrepl exercise start 1.2
package ch01

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

func loadedRifle(t *testing.T) (*play.Game, *ARifle) {
	g := play.Start(t, 1, ue.Register[ARifle])
	rifle := ue.SpawnActor[ARifle](g.Server.World)
	g.Settle()
	return g, rifle
}

func TestOneCasingForEachRound(t *testing.T) {
	defer blank.Catch(t)
	g, rifle := loadedRifle(t)
	for range 3 {
		rifle.Ammo--
		g.Step()
	}
	g.Settle()
	assert.EqualValues(t, 3, play.On(g, 1, rifle).Casings, "three rounds were fired, in three frames")
}

func TestALostPacketLosesNoCasing(t *testing.T) {
	defer blank.Catch(t)
	g, rifle := loadedRifle(t)
	g.DropNext("c1", "Ammo")
	for range 3 {
		rifle.Ammo--
		g.Step()
	}
	g.Settle()
	assert.EqualValues(t, 3, play.On(g, 1, rifle).Casings,
		"a client may skip a value, so one OnRep can stand for several changes")
}

func TestReloadingDropsNothing(t *testing.T) {
	defer blank.Catch(t)
	g, rifle := loadedRifle(t)
	for _, ammo := range []int32{25, 30, 28} {
		rifle.Ammo = ammo
		g.Settle()
	}
	assert.EqualValues(t, 7, play.On(g, 1, rifle).Casings, "an OnRep runs for any change, and a reload is one too")
}
