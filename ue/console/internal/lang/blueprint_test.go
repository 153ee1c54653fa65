package lang

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
)

const lamps = `
class Base : Actor bReplicates NetDormancy=DORM_DormantAll {
	var Power int ReplicatedUsing=OnRep_Power PushModel
	func OnRep_Power() { print("power", Power) }
	func Quietly(n int) { Power = n }
}
struct Tint { R int; G int }
class Lamp : Base Blueprint {
	var Lit bool ReplicatedUsing=OnRep_Lit
	var Bulbs []int ReplicatedUsing=OnRep_Bulbs
	var Colour Tint ReplicatedUsing=OnRep_Bulbs
	func OnRep_Lit() { print("lit", Lit, HasAuthority()) }
	func OnRep_Bulbs() { print(Bulbs, Colour.R, HasAuthority()) }
	func Boost(n int) { Power = n }
}
class Lantern : Lamp { var Oil int ReplicatedUsing=OnRep_Lit }`

func TestWhatEachNodeDoes(t *testing.T) {
	n := newNetwork(t, lamps)
	n.play(server, "lamp := SpawnActor(Lantern)")
	for _, step := range []struct {
		machine   int
		src, want string
	}{
		{server, "lamp.Lit = true", "lit true true; lit true false"},
		{server, "lamp.Lit = true", "lit true true"},
		{client, "lamp.Lit = false", "lit false false"},
		{server, "lamp.Boost(5)", "power 5"}, // flushed and marked, and only the client is notified
		{server, "lamp.Quietly(6)", ""},
		{server, "lamp.Bulbs = append(lamp.Bulbs, 1, 2, 3); lamp.Bulbs = remove(lamp.Bulbs, 0)", ""},
		{server, "lamp.Bulbs[0] = 7; lamp.Colour.R = 9", ""},
		{client, "print(lamp.Bulbs)", "[]"},
		{server, "lamp.Lit = false; lamp.SetNetDormancy(DORM_Awake)", "lit false true; [7, 3] 9 false; [7, 3] 9 false"},
		{server, "lamp.Bulbs[1] = 4", "[7, 4] 9 false"},
		{server, "lamp.Bulbs = lamp.Bulbs", "[7, 4] 9 true"},
		{server, "lamp.Oil++", "lit false true; lit false false"},
	} {
		assert.Equal(t, step.want, n.play(step.machine, step.src), step.src)
	}
}

func TestAFlagNamedBlueprintIsTheScriptsOwn(t *testing.T) {
	n := newNetwork(t, `class Plan : Actor Blueprint {
		var Blueprint bool; var N int ReplicatedUsing=OnRep_N; func OnRep_N() { print("notified") } }`)
	assert.Equal(t, "true", n.play(server, "plan := SpawnActor(Plan); plan.N = 1; print(plan.Blueprint)"))
}

func TestWhatABlueprintOrAStructCannotDeclare(t *testing.T) {
	for src, want := range map[string]string{
		"class A : Actor Blueprint { var N int Replicated PushModel }":                   "has no PushModel",
		"class A : Actor Blueprint { func F() Remote { } }":                              "has no Remote",
		"class A : Actor Blueprint { var N int ReplicatedUsing=F; func F(old int) { } }": "not given the old value",
		"struct S { N int; func Twice() { } }":                                           "the one function",
		"struct S { N int; func NetSerialize() { } }":                                    "(ar Archive)",
		"struct S { N []int = make([]int, 1000) }":                                       "may hold 1 KB",
	} {
		s := &session{t: t}
		s.Interp = New(s, ue.NewClasses())
		declarations, err := Parse(src)
		require.NoError(t, err)
		assert.ErrorContains(t, s.Define(declarations...), want)
	}
}
