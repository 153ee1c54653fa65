// These tests pass as they are. To make them an exercise: replrepl exercise start 2
package ch02

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/shooter"
	"github.com/replbook/replbook/ue/sim"
)

// startHeroes starts a listen server with two clients. Everybody plays a hero.
func startHeroes(t *testing.T) *play.Game {
	classes := play.Classes(t, ue.Register[shooter.AWeapon], ue.Register[AHero])
	game := ue.Game{Pawn: ue.StaticClass[AHero](classes)}
	return play.StartWith(t, sim.Config{Classes: classes, Mode: sim.Listen, Clients: 2, Game: game})
}

// heroOf returns the server's copy of a player's hero. The host is player 0.
func heroOf(g *play.Game, player int) *AHero {
	return ue.Cast[AHero](g.Controller(g.Machines()[player]).Pawn)
}

// arm gives a hero a new gun, with 90 spare rounds that only its owner is told of.
func arm(g *play.Game, hero *AHero) *shooter.AWeapon {
	gun := ue.SpawnActor[shooter.AWeapon](g.Server.World)
	gun.Spare = 90
	hero.Equip(gun)
	g.Settle()
	return gun
}

func TestTheHolderOwnsTheGun(t *testing.T) {
	defer blank.Catch(t)
	g := startHeroes(t)
	gun := arm(g, heroOf(g, 1))
	assert.Same(t, play.On(g, 2, gun), play.On(g, 2, heroOf(g, 1)).Gun, "everybody sees which gun the hero holds")
	assert.EqualValues(t, 90, play.On(g, 1, gun).Spare,
		"holding a reference to a gun is not owning it: only Owner counts")
	assert.Zero(t, play.On(g, 2, gun).Spare, "an actor has one owning connection at most")
}

func TestADroppedGunIsNobodys(t *testing.T) {
	defer blank.Catch(t)
	g := startHeroes(t)
	dropped := arm(g, heroOf(g, 1))
	arm(g, heroOf(g, 1))
	assert.Nil(t, dropped.GetNetOwner(),
		"an Owner stays until it is changed, so the player could still fire the dropped gun")
}

func TestTheGunGoesWithTheBody(t *testing.T) {
	defer blank.Catch(t)
	g := startHeroes(t)
	hero := heroOf(g, 1)
	gun := arm(g, hero)
	g.Controller(g.Clients[1]).Possess(hero)
	g.Settle()
	assert.EqualValues(t, 90, play.On(g, 2, gun).Spare,
		"a gun that is owned by the pawn, not the controller, passes to whoever possesses the pawn")
}

func TestEverybodyCanReadEveryNameTag(t *testing.T) {
	defer blank.Catch(t)
	g := startHeroes(t)
	for player, name := range []string{"Player0", "Player1", "Player2"} {
		for machine := range 3 {
			hero := play.On(g, machine, heroOf(g, player))
			require.NotNil(t, hero)
			assert.Equal(t, name, hero.NameTag,
				"machine %d has every player state, but a client has only its own controller", machine)
		}
	}
}

func TestAnEmptyBodyHasNoName(t *testing.T) {
	defer blank.Catch(t)
	g := startHeroes(t)
	hero := heroOf(g, 1)
	hero.Controller.UnPossess()
	g.Settle()
	assert.Empty(t, play.On(g, 2, hero).NameTag, "OnRep_PlayerState also runs when the reference becomes nil")
}
