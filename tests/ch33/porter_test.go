// These tests pass as they are. To make them an exercise: replrepl exercise start 33.1
package ch33

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

// A yard has two porters, at X=1000 and X=2000, and two sleeping lamps at the origin.
type yard struct {
	*play.Game
	ada, bob  *APorter
	red, blue *ALamp
}

func newYard(t *testing.T) yard {
	classes := play.Classes(t, ue.Register[ALamp], ue.Register[APorter])
	settings := ue.DefaultNetSettings()
	settings.LoseWritesBeforeFlush = true
	g := play.StartWith(t, sim.Config{
		Classes: classes, Clients: 3, Settings: &settings, Game: ue.Game{Pawn: ue.StaticClass[APorter](classes)},
	})
	g.Pawn(1).Location, g.Pawn(2).Location = ue.FVector{X: 1000}, ue.FVector{X: 2000}
	y := yard{
		Game: g, ada: ue.Cast[APorter](g.Pawn(1)), bob: ue.Cast[APorter](g.Pawn(2)),
		red: ue.SpawnActor[ALamp](g.Server.World), blue: ue.SpawnActor[ALamp](g.Server.World),
	}
	g.Settle()
	return y
}

// seen returns where a third player has a lamp, once all has settled.
func (y yard) seen(lamp *ALamp) ue.FVector {
	y.Settle()
	return play.On(y.Game, 3, lamp).GetActorLocation()
}

func TestALampIsCarried(t *testing.T) {
	defer blank.Catch(t)
	y := newYard(t)
	y.ada.Take(y.red)
	assert.Equal(t, ue.FVector{X: 1000, Z: HandHeight}, y.seen(y.red),
		"attachment is a property, so wake the lamp first; and once it is attached, its Location is an offset")
	y.ada.Location.X = 1500
	assert.Equal(t, ue.FVector{X: 1500, Z: HandHeight}, y.seen(y.red), "an attached lamp follows its porter")
	play.On(y.Game, 1, y.red).ServerFlash()
	y.Settle()
	assert.Equal(t, 1, y.red.Flashes, "a Server call needs an owner, and a channel, which a sleeper lacks")
}

func TestALampIsPutDown(t *testing.T) {
	defer blank.Catch(t)
	y := newYard(t)
	y.ada.Take(y.red)
	y.Settle()
	y.ada.Take(y.blue)
	assert.True(t, y.ada.Held == y.blue, "Held is the lamp in hand")
	y.ada.Location.X = 1500
	y.ada.Drop()
	y.ada.Location.X = 1700
	y.ada.Drop()
	assert.Equal(t, ue.FVector{X: 1000}, y.seen(y.red), "taking a second lamp drops the first, at the porter's feet")
	assert.Equal(t, ue.FVector{X: 1500}, y.seen(y.blue), "a dropped lamp is detached, and no longer held")
	assert.False(t, ue.IsValid(y.red.GetOwner()), "detaching does not clear the owner")
	assert.Equal(t, ue.DORM_DormantAll, y.red.NetDormancy, "a lamp on the ground sleeps")
}

func TestAHeldLampCannotBeTaken(t *testing.T) {
	defer blank.Catch(t)
	y := newYard(t)
	y.ada.Take(y.red)
	y.bob.Take(y.blue)
	y.bob.Take(y.red)
	assert.Equal(t, ue.FVector{X: 1000, Z: HandHeight}, y.seen(y.red), "two players may reach for one lamp")
	assert.Equal(t, ue.FVector{X: 2000, Z: HandHeight}, y.seen(y.blue), "the one who is refused keeps what they had")
}
