package lang

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStructTravelsAsItsOwnFunctionSays(t *testing.T) {
	n := newNetwork(t, `
		struct Tag { Id int; func NetSerialize(ar Archive) { ar.SerializeInt(Id, 10) } }
		struct Hit {
			Flags int; Damage int = 10; Force float; By Actor; Tags []Tag; Hard bool
			func NetSerialize(ar Archive) {
				ar.SerializeBits(Flags, 7)
				tenths := int(Force * 10)
				ar.SerializeIntPacked(tenths)
				Force = float(tenths) / 10
				ar.Serialize(By); ar.Serialize(Tags); ar.SerializeBits(Hard, 1)
			}
		}
		class Hero : Pawn {
			var Last Hit Replicated
			var Log []Hit Replicated
			var Fast []Hit Replicated FastArray
			func ClientHit(h Hit) Client Reliable { print(h.Flags, h.Damage, h.Force, h.By == self, h.Tags, h.Hard) }
			func Show() { ClientHit(Last); ClientHit(Log[0]); ClientHit(Fast[0]) }
		}`)
	const want = "1 10 2.5 true [{Id: 9}] true"
	assert.Equal(t, want, n.play(server, `h := Hit{129, 50, 2.55, hero, []Tag{{9}}, true}
		hero.Last = h; hero.Log = append(hero.Log, h); hero.Fast = append(hero.Fast, h); MarkItemDirty(hero.Fast[0])
		hero.ClientHit(h)`))
	assert.Equal(t, want+"; "+want+"; "+want, n.play(client, "hero.Show()"))
	assert.Equal(t, "2.55", n.play(server, "print(hero.Last.Force)"))
}

func TestMistakesInANetSerialize(t *testing.T) {
	for body, want := range map[string]string{
		"if B > 0 { ar.SerializeBits(B, 6) }; ar.Serialize(A)": "38 bits (B: 6, A: 32), and reads 32 bits (A: 32)",
		"if ar.IsLoading() { ar.Serialize(A) }":                "it writes nothing, and reads 32 bits (A: 32)",
		"if ar.IsSaving() { ar.Serialize(By) }":                "(By: a reference), and reads nothing",
		"if ar.IsSaving() { ar.Serialize(A); ar.Serialize(B) } else { ar.Serialize(B); ar.Serialize(A) }": "" +
			"(A: 32, B: 32), and reads 64 bits (B: 32, A: 32)",
		"ar.Serialize(A + 1)":     "nowhere to put what is read",
		"ar.SerializeBits(A, 33)": "A has 32 bits",
		"ar.SerializeInt(A, 0)":   "limit is one more than the highest value",
		"ar.SerializeBits(By, 3)": "takes a whole number",
		"ar.Write(A)":             "an archive has no function Write",
		"ar.Serialize(Note)":      "Note is NotReplicated",
		"hero.Last.A = 5":         "may change only its struct",
		"for { }":                 "does a loop never end?",
	} {
		n := newNetwork(t, "struct S { A, B int; By Actor; Note int NotReplicated; func NetSerialize(ar Archive) { "+
			body+" } }\nclass Hero : Pawn { var Last S Replicated }")
		n.must("hero.Last = S{A: 1, B: 2}")
		n.sim.Step()
		require.NotEmpty(t, n.failed, body)
		assert.ErrorContains(t, n.failed[0], want)
	}
}

func TestEveryNewStructHasItsDefaults(t *testing.T) {
	n := newNetwork(t, `
		struct Slot { Count int = 1; Scale int = 7 NotReplicated; Marks []int = {4} }
		struct Pair { Both [2]Slot }
		class Hero : Pawn {
			var One Pair Replicated
			var Many []Slot Replicated
			func ClientGet(s Slot) Client Reliable { print(s) }
		}`)
	const slot = "{Count: 1, Scale: 7, Marks: [4]}"
	assert.Equal(t, "1 7 [4] "+slot, n.play(server, `var a Slot; a.Marks[0] = 5; hero.One.Both[0].Marks[0] = 6
		print(Slot{Scale: 2}.Count, make([]Slot, 2)[1].Scale, hero.One.Both[1].Marks, [2]Slot{}[1])`))
	assert.Equal(t, slot+"; {Count: 0, Scale: 7, Marks: []}",
		n.play(server, "hero.ClientGet(Slot{}); hero.ClientGet(Slot{0, 0, nil}); hero.Many = []Slot{{0, 0, nil}}"))
	assert.Equal(t, "[{Count: 0, Scale: 7, Marks: []}]", n.play(client, "print(hero.Many)"))
}

func TestACallbackGetsTheItemItselfWhereverItMoves(t *testing.T) {
	n := newNetwork(t, `
		struct Stack { N int; Seen int NotReplicated }
		class Hero : Pawn {
			var Bag []Stack Replicated FastArray
			func Bag_PostReplicatedAdd(s Stack) {
				last := len(Bag) - 1
				Bag[0], Bag[last] = Bag[last], Bag[0]
				s.Seen = s.N
			}
			func Bag_PostReplicatedChange(s Stack) { s = Stack{s.N, s.Seen + 10} }
		}`)
	n.play(server, "hero.Bag = []Stack{{N: 1}, {N: 2}}; MarkArrayDirty(hero.Bag)")
	assert.Equal(t, "[{N: 2, Seen: 2}, {N: 1, Seen: 1}]", n.play(client, "print(hero.Bag)"))
	for range 2 {
		n.play(server, "hero.Bag[0].N += 2; MarkItemDirty(hero.Bag[0])")
	}
	assert.Equal(t, "[{N: 2, Seen: 2}, {N: 5, Seen: 21}]",
		n.play(client, "hero.Bag_PostReplicatedChange(hero.Bag[0]); print(hero.Bag)"), "a call by hand passes a copy")
}
