package detector

import "github.com/replbook/replbook/ue/console/internal/why"

var _ = register(mechanism{
	name: "own serializers",
	declares: `struct Blow {
			Flags int; Damage int; Rest int
			func NetSerialize(ar Archive) { ar.SerializeBits(Flags, 3); ar.Serialize(Rest) }
		}`,
	crate: `var Last Blow Replicated
		var Blows []Blow Replicated`,
	moves: append(statements("@.Last.Rest = #", "@.Last.Flags = 7", "@.Last.Damage = 0", "@.Blows = []Blow{{Rest: #}}"),
		move{line: "@.Last.Flags = 8 + #", mistake: "too few bits"},
		move{line: "@.Last.Flags = -1", mistake: "too few bits"},
		move{line: "@.Last.Damage = #", mistake: "not serialized"},
		move{line: "@.Blows = append(@.Blows, Blow{Damage: #})", mistake: "not serialized"}),
	subjects: []string{"@.Last", "@.Last.Damage", "@.Blows"},
	blames:   map[*why.Cause]string{why.TooFewBits: "too few bits", why.NotSerialized: "not serialized"},
	injections: []injection{
		inject("too few bits", "a.Last.Flags = 9 | run 9", "a.Last c1", why.TooFewBits).saying("0 to 7"),
		inject("not serialized", "a.Last.Damage = # | run 9", "a.Last.Damage c1", why.NotSerialized),
		inject("in an array", "a.Blows = []Blow{{Rest: 1}, {Damage: #}} | run 9", "a.Blows c1", why.NotSerialized).
			saying("Blows[1].Damage"),
	},
})

func ifPawn(write string) string { return "if pawn1 != nil { pawn1.Light." + write + " }" }

const sconce = "class Fixture : Actor bReplicates { var Watts int ReplicatedUsing=OnRep_Watts; " +
	"func OnRep_Watts() { } } | " +
	"class Sconce : Fixture Blueprint { var Wicks []int ReplicatedUsing=OnRep_Wicks; func OnRep_Wicks() { }; " +
	"func Dim() { Watts = 1 } } | spawn Sconce sconce | "

var _ = register(mechanism{
	name: "blueprints",
	declares: `class Bulb : ActorComponent Blueprint bReplicates {
			var Glow int ReplicatedUsing=OnRep_Glow
			var Tints []int ReplicatedUsing=OnRep_Tints
			func OnRep_Glow() { }
			func OnRep_Tints() { }
		}`,
	hero: "component Light Bulb",
	moves: append(statements(ifPawn("Glow = #"), ifPawn("Tints = []int{#}")),
		move{line: ifPawn("Tints = append(pawn1.Light.Tints, #)"), mistake: "in place"},
		move{line: ifPawn("Glow = #"), machine: "c%", mistake: "client wrote"}),
	subjects: []string{"pawn1.Light.Glow", "pawn1.Light.OnRep_Glow", "pawn1.Light.Tints", "pawn1.Light.OnRep_Tints"},
	blames:   map[*why.Cause]string{why.EditedInPlace: "in place"},
	injections: []injection{
		inject("set node", "pawn1.Light.Glow = #", "pawn1.Light.OnRep_Glow server", why.SetNodeNotified),
		inject("on a client", "on c1 pawn1.Light.Glow = #", "pawn1.Light.OnRep_Glow c1",
			why.SetNodeNotified, why.WriteSticks),
		inject("add", "pawn1.Light.Tints = append(pawn1.Light.Tints, #)", "pawn1.Light.OnRep_Tints server",
			why.NoSetNode, why.EditedInPlace),
		inject("inherited", sconce+"sconce.Dim()", "sconce.OnRep_Watts server", why.DeclaredInCpp),
		inject("asleep", sconce+"sconce.SetNetDormancy(DORM_DormantAll) | run 1s | "+
			"sconce.Wicks = append(sconce.Wicks, #) | run 9",
			"sconce.Wicks c1", why.EditDidNotFlush),
	},
})
