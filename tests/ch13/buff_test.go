// These tests pass as they are. To make them an exercise: replrepl exercise start 13.3
package ch13

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

func newKnight(t *testing.T) (*play.Game, *AKnight) {
	g := play.Start(t, 1, ue.Register[AKnight], ue.Register[UBuff])
	knight := ue.SpawnActor[AKnight](g.Server.World)
	g.Settle()
	return g, knight
}

func assertArmour(t *testing.T, g *play.Game, knight *AKnight, want int32, idea string) {
	t.Helper()
	for n, m := range g.Machines() {
		assert.Equal(t, want, play.On(g, n, knight).Armour, "%s (on %s)", idea, m.Name)
	}
}

func TestAKnightStartsWithOneBuff(t *testing.T) {
	defer blank.Catch(t)
	g, knight := newKnight(t)
	assertArmour(t, g, knight, 5, "only the server may make a replicated component in BeginPlay, "+
		"and one that has its default strength gets no OnRep")
}

func TestABuffIsCountedOnce(t *testing.T) {
	defer blank.Catch(t)
	g, knight := newKnight(t)
	buff := ue.NewObject[UBuff](knight)
	buff.SetStrength(20)
	g.Settle()
	assertArmour(t, g, knight, 25, "a client runs a new component's OnRep and then its BeginPlay; "+
		"the server runs BeginPlay first, and no OnRep")
	buff.SetStrength(3)
	g.Latecomer()
	assertArmour(t, g, knight, 8, "a new strength replaces the old one")
}

func TestABuffTakesAwayWhatItGave(t *testing.T) {
	defer blank.Catch(t)
	g, knight := newKnight(t)
	buff := ue.NewObject[UBuff](knight)
	buff.SetStrength(20)
	g.Settle()
	buff.SetStrength(7) // no client hears of this
	buff.DestroyComponent()
	g.Settle()
	assertArmour(t, g, knight, 5, "a deleted component gets EndPlay on every machine")
}
