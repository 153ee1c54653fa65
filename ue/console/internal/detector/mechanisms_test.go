package detector

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

// A mechanism is one thing that games play with. To add one, register it, in a file of its own if it is big.
//
// Several have the move Stock, which makes an update reliable, so that it can land on top of a later one.
//
// In its lines @ is a crate, ^ is any crate, % is a client's number, and # is a number never used before.
type mechanism struct {
	name     string
	declares string   // types that its members need
	crate    string   // members of class Crate, with each function on one line
	hero     string   // members of the players' pawn
	moves    []move   // a statement must succeed in any state of the game
	subjects []string // to ask about

	// blames holds the causes that may be found only once a move has made the named mistake.
	blames     map[*why.Cause]string
	injections []injection
}

type move struct {
	line      string
	machine   string // the server, if empty
	isCommand bool   // and not a statement that is run if the crate exists there
	mistake   string
}

func statements(lines ...string) (moves []move) {
	for _, line := range lines {
		moves = append(moves, move{line: line})
	}
	return moves
}

func commands(lines ...string) (moves []move) {
	for _, line := range lines {
		moves = append(moves, move{line: line, isCommand: true})
	}
	return moves
}

// An injection is a script that brings about one known cause, on crates a and b that both clients have.
type injection struct {
	name     string
	world    string // options that it needs; the others are random
	script   []string
	question string
	causes   []*why.Cause
	says     string
	frames   int // how many more may pass before the cause is named
}

func inject(name, script, question string, causes ...*why.Cause) injection {
	return injection{name: name, script: strings.Split(script, " | "), question: question, causes: causes}
}

func (in injection) in(world string) injection {
	in.world = world
	return in
}

func (in injection) saying(words string) injection {
	in.says = words
	return in
}

func (in injection) within(frames int) injection {
	in.frames = frames
	return in
}

var mechanisms []*mechanism

func register(m mechanism) *mechanism {
	mechanisms = append(mechanisms, &m)
	return &m
}

func declarations() string {
	var declares, crate, hero []string
	for _, m := range mechanisms {
		declares, crate, hero = append(declares, m.declares), append(crate, m.crate), append(hero, m.hero)
	}
	return strings.Join(declares, "\n") + "\nclass Crate : Actor bReplicates {\n" + strings.Join(crate, "\n") +
		"\n}\nclass Hero : Pawn {\n" + strings.Join(hero, "\n") + "\n}"
}

// worlds holds the options of `new` that games vary. One is picked from each row.
var worlds = [][]string{
	{"engine=4.21", "engine=5.0", "engine=5.5"},
	{"net.IsPushModelEnabled=1", "net.IsPushModelEnabled=1", "net.IsPushModelEnabled=0"},
	{"net.UseAdaptiveNetUpdateFrequency=0", "net.UseAdaptiveNetUpdateFrequency=0",
		"net.UseAdaptiveNetUpdateFrequency=1"},
	{"tickrate=30", "tickrate=30 listen"},
	{"net.AutoRegisterReplicatedProperties=0", "net.AutoRegisterReplicatedProperties=1"},
	{"graph=none", "graph=none", "graph=basic", "graph=shooter"},
	{"jitter=off", "jitter=off", "jitter=on"},
	{"net.DelayUnmappedRPCs=0", "net.DelayUnmappedRPCs=1"},
}

// weather holds the states of the link, one of which lasts for each round.
var weather = []string{
	"net off", "net PktLoss=15", "net PktLoss=35", "net PktLoss=35", "net PktLoss=25 PktDup=10 PktLag=40",
	"net PktLag=100",
	"net PktLag=60 PktLagVariance=50 PktOrder=1",
}

// heal undoes whatever a move can do to a link.
var heal = []string{"drop off", "hold off", "mend c1", "mend c2", "release"}

var badLinks = register(mechanism{
	name: "links",
	moves: commands(
		"net c% NetSpeed=1800", "drop next to c% carrying @", "drop next to c% carrying @", "drop next 3 from c%",
		"hold next to c% carrying @", "release", "cut c%", "mend c%",
	),
	subjects: []string{"c%", "@"},
	injections: []injection{
		inject("lost", "drop next to c1 carrying a.Plain | a.Plain = # | run 1", "a.Plain c1", why.PacketLost,
			why.NakWillMark).
			in("graph=none net.UseAdaptiveNetUpdateFrequency=0 jitter=off"),
		inject("lost spawn", "drop next to c1 carrying b | spawn Crate c | drop next 9 to c1 | run "+
			"2", "c c1", why.WillResend).
			in("graph=none jitter=off"),
		inject("held", "hold next to c1 carrying a.Plain | a.Plain = # | run 1", "a.Plain c1", why.BeingHeld).
			in("graph=none net.UseAdaptiveNetUpdateFrequency=0 jitter=off"),
		inject("silence", "cut c1 | run 2s | a.Plain = #", "a.Plain c1", why.Gates[trace.GateConnectionNotReady]),
		inject("unanswered", "class Dial : Actor bReplicates NetUpdateFrequency=120 { var X int Replicated; func "+
			"Tick() { X++ } } | net PktLag=1200 | spawn Dial dial | run 2300ms | dial.Destroy()", "c1", why.Unanswered).
			in("engine=5.0 tickrate=120 graph=none jitter=off"),
		inject("debt", "net NetSpeed=1800 | a.SetOwner(pc1) | for range 20 { a.ClientBulk(#, make([]int, 100)) } | "+
			"run 5",
			"c1", why.InDebt, why.SpentOn).saying("calls of a.ClientBulk"),
	},
})

var _ = register(mechanism{
	name: "properties",
	crate: `var Plain int ReplicatedUsing=OnRep_Plain
		var Local int
		var Unlisted int Replicated NoLifetime
		func OnRep_Plain() { }`,
	moves: statements("@.Plain = #", "@.Plain = #", "@.Plain = 0", "@.Local = #", "@.Unlisted = #",
		"@.ForceNetUpdate()"),
	subjects: []string{"@.Plain", "@.OnRep_Plain", "@.Local", "@.Unlisted", "@.BeginPlay"},
	injections: []injection{
		inject("untagged", "a.Local = # | run 5", "a.Local c1", why.Untagged),
		inject("no lifetime", "a.Unlisted = # | run 5", "a.Unlisted c1", why.NoLifetime).
			in("net.AutoRegisterReplicatedProperties=0"),
		inject("due just after a frame", "a.NetUpdateFrequency = 4.9996; a.ForceNetUpdate() | run 1 | a.Plain = #",
			"a.Plain c1", why.Gates[trace.GateNotDue]).in("graph=none jitter=off tickrate=30"),
		inject("due just after the next", "a.NetUpdateFrequency = 29.985; a.ForceNetUpdate() | run 1 | a.Plain = #",
			"a.Plain c1", why.Gates[trace.GateNotDue]).in("graph=none jitter=off tickrate=30"),
		inject("slow", "ps1.ForceNetUpdate() | run 1 | ps1.Score = #", "ps1.Score c1", why.Gates[trace.GateNotDue]).
			in("graph=none"),
	},
})

var _ = register(mechanism{
	name:  "push model",
	crate: "var Pushed int Replicated PushModel",
	moves: append(statements("@.Pushed = #; MarkPropertyDirty(@.Pushed)", "MarkPropertyDirty(@.Pushed)"),
		move{line: "@.Pushed = #", mistake: "unmarked property"}),
	subjects: []string{"@.Pushed"},
	blames:   map[*why.Cause]string{why.NotMarkedDirty: "unmarked property"},
	injections: []injection{inject("unmarked", "a.Pushed = # | run 5", "a.Pushed c1", why.NotMarkedDirty).
		in("net.IsPushModelEnabled=1")},
})

var _ = register(mechanism{
	name: "structs",
	declares: `struct Pair { A int; B int; Note int NotReplicated }
		struct Whole NetSerialize { N int; Who Actor }`,
	crate: `var Both Pair Replicated
		var Atom Whole Replicated
		var Spot FVector_NetQuantize Replicated`,
	moves: append(statements("@.Both.A = #", "@.Both.B = #", "@.Atom.N = #", "@.Stock()", "@.Atom.Who = ^",
		"@.Spot.Y = #"),
		move{line: "@.Spot.X = #.25", mistake: "fraction"}, move{line: "@.Both.Note = #", mistake: "left out"}),
	subjects: []string{"@.Both", "@.Both.A", "@.Atom", "@.Spot"},
	blames:   map[*why.Cause]string{why.Quantized: "fraction", why.LeftOut: "left out"},
	injections: []injection{
		inject("quantized", "a.Spot.X = 1.25 | run 9", "a.Spot c1", why.Quantized),
		inject("left out", "a.Both.Note = # | run 9", "a.Both c1", why.LeftOut),
		inject("unmapped member", "spawn Crate far Location=FVector{90000,0,0} | a.Atom.Who = far | run 9", "a.Atom c1",
			why.References[trace.RefUnmapped]),
	},
})

var _ = register(mechanism{
	name:  "arrays",
	crate: "var List []int Replicated",
	moves: statements("@.List = append(@.List, #)", "@.List = append(@.List, #, 0, #)", "@.List = nil",
		"if len(@.List) > 0 { @.List = @.List[1:] }", "if len(@.List) > 0 { @.List[0] = # }", "@.Stock()"),
	subjects: []string{"@.List", "@.List[1]"},
})

var _ = register(mechanism{
	name:     "fast arrays",
	declares: "struct Entry { N int; Who Actor; At FVector_NetQuantize; Note int NotReplicated }",
	crate:    "var Bag []Entry Replicated FastArray",
	moves: append(statements(
		"@.Bag = append(@.Bag, Entry{N: #}); MarkItemDirty(@.Bag[len(@.Bag)-1])",
		"@.Bag = append(@.Bag, Entry{N: #, Who: ^}); MarkItemDirty(@.Bag[len(@.Bag)-1])",
		"if len(@.Bag) > 0 { @.Bag[0].N = #; MarkItemDirty(@.Bag[0]) }", "@.Stock()",
		"if len(@.Bag) > 0 { @.Bag = @.Bag[1:]; MarkArrayDirty(@.Bag) }"),
		move{line: "if len(@.Bag) > 0 { @.Bag[0].At.X = #.25; MarkItemDirty(@.Bag[0]) }", mistake: "fraction"},
		move{line: "if len(@.Bag) > 0 { @.Bag[0].Note = #; MarkItemDirty(@.Bag[0]) }", mistake: "left out"},
		move{line: "if len(@.Bag) > 0 { @.Bag[0].N = # }", mistake: "unmarked item"},
		move{line: "@.Bag = append(@.Bag, Entry{N: #})", mistake: "unmarked item"},
		move{line: "if len(@.Bag) > 0 { @.Bag = @.Bag[1:] }", mistake: "unmarked item"}),
	subjects: []string{"@.Bag"},
	blames:   map[*why.Cause]string{why.ItemNotMarked: "unmarked item"},
	injections: []injection{
		inject("unmarked", addItem+" | run 9 | a.Bag[0].N = # | run 9", "a.Bag c1", why.ItemNotMarked),
		inject("left out", addItem+" | a.Bag[0].Note = # | run 9", "a.Bag c1", why.LeftOut),
		inject("quantized", addItem+" | a.Bag[0].At.X = 0.25 | run 9", "a.Bag c1", why.Quantized).
			saying("FVector_NetQuantize"),
		inject("unmapped", addItem+" | a.Bag[0].Who = pc2 | run 9", "a.Bag c1", why.References[trace.RefUnmapped]),
		inject("overwritten", "net off | run 1s | drop next to c1 carrying a.Bag | a.Stock() | "+addItem+" | run 1 | "+
			"a.Bag[0].N = #; MarkItemDirty(a.Bag[0])", "a.Bag c1", why.Overwritten).
			in("graph=none jitter=off").within(9),
	},
})

const addItem = "a.Bag = append(a.Bag, Entry{N: #}); MarkItemDirty(a.Bag[0])"

var _ = register(mechanism{
	name:     "references",
	declares: "class Rock : Actor { }",
	crate:    "var Friend Actor Replicated",
	moves: statements("@.Friend = ^", "@.Friend = ^", "@.Friend = nil", "@.Friend = pawn%", "@.Friend = pc%",
		"@.Friend = SpawnActor(Rock)", "@.Friend = gamemode"),
	subjects: []string{"@.Friend", "pawn%.Controller"},
	injections: []injection{
		inject("unsupported", "a.Friend = SpawnActor(Rock) | run 9", "a.Friend c1",
			why.References[trace.RefUnsupported]),
		inject("game mode", "a.Friend = gamemode | run 9", "a.Friend c1", why.GameModeIsServers),
		inject("never relevant", "a.Friend = pc2 | run 9", "a.Friend c1", why.References[trace.RefUnmapped],
			why.HasNot),
	},
})

var _ = register(mechanism{
	name: "subobjects",
	declares: `class Gem : Object { var Carats int Replicated }
		class Part : ActorComponent bReplicates { var Wear int Replicated }`,
	crate: `var Gems []Gem Replicated Subobjects
		var Kept Gem
		component Core Part
		func Stock() { Kept = NewObject(Gem); Gems = append(Gems, Kept) }`,
	moves: append(statements("@.Stock()", "if @.Kept != nil { @.Kept.Carats = # }", "@.Core.Wear = #",
		"if @.Kept != nil { DestroyObject(@.Kept) }", "@.Core.SetIsReplicated(true)",
		"if @.Kept != nil { @.Gems = []Gem{@.Kept} }"),
		move{line: "@.Gems = nil"}, move{line: "@.Kept = NewObject(Gem, @)"},
		move{line: "@.Core.SetIsReplicated(false)", mistake: "component off"}),
	subjects: []string{"@.Gems", "@.Core", "@.Core.Wear", "@.Gem_1", "@.Gem_2", "@.Kept.Carats", "@.Gem_1.Carats"},
	blames:   map[*why.Cause]string{why.Listings[trace.ListingUnreplicated]: "component off"},
	injections: []injection{
		inject("unlisted", "a.Stock() | run 9 | a.Gems = nil | a.Kept.Carats = # | run 9", "a.Kept.Carats c1",
			why.NoLongerListed),
		inject("never listed", "a.Kept = NewObject(Gem, a) | run 9", "a.Gem_1 c1", why.NeverListed),
		inject("component off", "a.Core.SetIsReplicated(false) | a.Core.Wear = # | run 9", "a.Core.Wear c1",
			why.Listings[trace.ListingUnreplicated]),
		inject("another's", "a.Kept = NewObject(Gem, a) | b.Gems = []Gem{a.Kept} | run 9", "a.Gem_1 c1",
			why.Listings[trace.ListingOutsider]).
			in("graph=none").within(3),
		inject("through an item", "a.Stock() | a.Bag = []Entry{{Who: b}}; MarkItemDirty(a.Bag[0]) | run 9 | b.Local "+
			"= #",
			"a.Bag[0].Who.Local c1", why.Untagged),
		inject("in a variable", "a.Stock() | gem := a.Kept | run 9 | DestroyObject(gem) | run "+
			"9", "gem c1", why.DeathTold),
	},
})

var _ = register(mechanism{
	name: "calls",
	crate: `func Ring(n int) NetMulticast Reliable { }
		func Spark(n int) NetMulticast { }
		func Point(n int, at Actor) NetMulticast Reliable { }
		func Knock(n int) Server Reliable { Local = n }
		func Nudge(n int) Server { }
		func Tell(n int) Client Reliable { }
		func ClientBulk(n int, bulk []int) Client Reliable { }`,
	moves: append(statements("@.Ring(#)", "@.Spark(#)", "@.Spark(#); @.Spark(#0000); @.Spark(#00000)", "@.Point(#, ^)",
		"@.Point(#, pc%)", "@.Point(#, SpawnActor(Rock))", "@.Point(#, SpawnActor(Hero))",
		"if @ != a && #/9*9 == # { @.Spark(#); @.Destroy() }",
		"@.Tell(#)", "@.Plain = #; @.Ring(#)", "@.SetOwner(pc%)", "@.SetOwner(nil)",
		"@.ClientBulk(#, make([]int, 400))"),
		move{line: "@.Knock(#)", machine: "c%", mistake: "client wrote"}, move{line: "@.Nudge(#)", machine: "c%"},
		move{line: "@.Ring(#)", machine: "c%"}),
	subjects: []string{"@.Ring", "@.Spark", "@.Point", "@.Knock", "@.Nudge", "@.Tell", "@.ClientBulk"},
	injections: []injection{
		inject("not owned", "on c1 a.Knock(#)", "a.Knock", why.Outcomes[trace.CallNoOwningConnection],
			why.CallThroughOwned),
		inject("asleep", "a.SetOwner(pc1) | a.SetNetDormancy(DORM_DormantAll) | run 1s | on c1 a.Knock(#)", "a.Knock",
			why.ChannelSlept),
		inject("too early", "a.SetOwner(pc1) | on c1 a.Knock(#) | run 9", "a.Knock", why.OwnerCameLater),
		inject("endless owners", "top := Actor(pc1) | var chain []Actor | for range 70 { chain = append(chain, "+
			"SpawnActor(Rock)) } | a.SetOwner(chain[0]) | for i := range 69 { chain[i].SetOwner(chain[i+1]) } | "+
			"chain[69].SetOwner(pc1) | a.Tell(#)",
			"a.Tell", why.Routes[trace.RouteHostOrUnowned]).saying("longer than"),
		inject("destroyed", "a.Spark(#) | a.Destroy() | run 9", "a.Spark", why.QueuedInVain, why.ServerDestroyed),
		inject("over the limit", "a.Spark(#) | a.Spark(#) | a.Spark(#)", "a.Spark", why.Outcomes[trace.CallOverLimit]),
		inject("overflow", "for range 600 { a.Ring(#) }", "c1", why.ChannelFilled).saying("calls of a.Ring"),
	},
})

var _ = register(mechanism{
	name:     "dormancy",
	crate:    "func Doze() { SetNetDormancy(DORM_DormantAll) }",
	moves:    statements("@.Doze()", "@.SetNetDormancy(DORM_Awake)", "@.FlushNetDormancy()"),
	subjects: []string{"@"},
	injections: []injection{
		inject("asleep", "a.Doze() | run 1s | a.Plain = # | run 9", "a.Plain c1", why.LulledIn,
			why.Gates[trace.GateDormant]),
	},
})

var _ = register(mechanism{
	name: "conditions",
	crate: `var Mine int Replicated COND_OwnerOnly
		var Others int Replicated COND_SkipOwner
		var First int Replicated COND_InitialOnly
		var Gated int Replicated COND_Custom
		var Purse []Entry Replicated FastArray COND_OwnerOnly`,
	moves: statements("@.Mine = #", "@.Others = #", "@.First = #", "@.Gated = #", "@.SetOwner(pc%)", "@.SetOwner(nil)",
		"SetActive(@.Gated, false)", "SetActive(@.Gated, true)",
		"@.Purse = append(@.Purse, Entry{N: #}); MarkItemDirty(@.Purse[len(@.Purse)-1])"),
	subjects: []string{"@.Mine", "@.Others", "@.First", "@.Gated", "@.Purse"},
	injections: []injection{
		inject("owner only", "a.SetOwner(pc2) | a.Mine = # | run 9", "a.Mine c1", why.Conditions["COND_OwnerOnly"]),
		inject("initial only", "a.First = # | run 9", "a.First c1", why.Conditions["COND_InitialOnly"]),
		inject("inactive", "SetActive(a.Gated, false) | a.Gated = # | run 9", "a.Gated c1", why.Inactive),
	},
})

var _ = register(mechanism{
	name: "relevancy",
	moves: statements("if pawn% != nil { pawn%.Location.X = 40000 - pawn%.Location.X }",
		"@.Location.X = 40000 - @.Location.X",
		"@.bAlwaysRelevant = !@.bAlwaysRelevant", "@.bReplicateMovement = true"),
	subjects: []string{"@", "pawn%", "pc%", "@.Location", "pawn%.Location"},
	injections: []injection{
		inject("far", "a.Location.X = 40000 | run 8s", "a c1", why.Gates[trace.GateIrrelevant]).in("graph=none"),
		inject("the class's distance", "spawn Crate far Location=FVector{40000,0,0} | far.NetCullDistanceSquared = "+
			"1e12 | run 1s",
			"far c1", why.GraphGoesByClass).in("graph=basic").saying("cull distance is 15,000"),
		inject("just moved", "spawn Crate far Location=FVector{40000,0,0} | run 1s | far.Location.X = "+
			"0", "far c1", why.BeforeChange),
	},
})

var _ = register(mechanism{
	name: "lives",
	hero: `var Ready bool
		func PossessedBy() { Ready = true }
		func Die(n int) NetMulticast Reliable { }`,
	moves: statements("if @ != a { @.Destroy() }", "if @ == b { @.TearOff() }", "@.SetReplicates(false)",
		"@.SetReplicates(true)",
		"@.SetReplicates(true)", "if pawn% != nil { pawn%.Die(#); pawn%.Destroy(); gamemode.RestartPlayer(pc%) }"),
	subjects: []string{"@", "@.Role", "pawn%", "pawn%~1", "pawn%.Die", "pawn%.Ready", "pawn%.Role", "pawn%.PossessedBy",
		"gamemode"},
	injections: []injection{
		inject("server only", "run 1", "pawn1.Ready c1", why.WhoWrote, why.HookPlace).saying("only on the server"),
		inject("game mode", "run 1", "gamemode c1", why.GameModeIsServers),
		inject("stopped", "a.SetReplicates(false) | a.Plain = # | run 9", "a.Plain c1", why.StoppedReplicating),
		inject("possessed", "spawn Hero car bReplicates=false | pc1.Possess(car) | run 1s", "car c1",
			why.Occasions[trace.OfPossession]),
		inject("possess on a client", "on c1 pc1.Possess(pawn2)", "pc1.Possess", why.CallIgnored),
		inject("player left", "leave c2 | run 1s", "pawn2 c1", why.Occasions[trace.OfPawnLeavingGame]),
		inject("in an array", "both := []Actor{a, b} | a.Destroy() | run 9", "both[0] c1", why.DeathTold),
		inject("last words", "a.Plain = # | a.Destroy() | run 9", "a.Plain c1", why.DiedFirst),
		inject("earlier life", "pawn1.Die(#) | pawn1.Destroy() | gamemode.RestartPlayer(pc1) | run "+
			"9", "pawn1.Die", why.OnlyEarlier),
	},
})

var _ = register(mechanism{
	name: "clients' writes",
	moves: []move{
		{line: "@.Plain = #", machine: "c%", mistake: "client wrote"},
		{line: "@.Both.A = #", machine: "c%", mistake: "client wrote"},
		{line: "@.List = nil", machine: "c%", mistake: "client wrote"},
		{line: "if len(@.Bag) > 0 { @.Bag[0].N = # }", machine: "c%", mistake: "client wrote"},
		{line: "@.Location.Y = #", machine: "c%", mistake: "client wrote"},
	},
	subjects: []string{"@.Plain", "@.List", "@.Bag", "@.Location"},
	blames: map[*why.Cause]string{
		why.WriteSticks: "client wrote", why.SetItself: "client wrote", why.WroteInVain: "client wrote",
		why.MovedOwnCopy: "client wrote", why.MovedByCode: "code in Go", why.SetByCode: "code in Go",
	},
	injections: []injection{
		inject("sticks", "on c1 a.Plain = # | run 9", "a.Plain c1", why.WriteSticks),
		inject("moved", "on c1 pawn1.Location.Y = 500 | run 9", "pawn1.Location c1", why.MovedOwnCopy),
		inject("unseen", "on c1 pawn1.Location.Y = 500 | run 9", "pawn1.Location c2", why.WroteInVain),
	},
})

var _ = register(mechanism{
	name:  "size",
	crate: "var Blob string Replicated\nvar Blob2 string Replicated",
	moves: append(statements(`@.Blob, @.Blob2 = "", ""`, `@.Blob, @.Blob2 = "#", ""`),
		move{line: swell("@", 9), mistake: ""}, move{line: swell("@", 13), mistake: "huge"}),
	subjects: []string{"@", "@.Blob"},
	blames:   map[*why.Cause]string{why.TooBig: "huge", why.InRefusedUpdate: "huge"},
	injections: []injection{
		inject("too big", swell("a", 13)+" | a.Plain = # | run 9", "a.Plain c1", why.TooBig),
		inject("first bunch", "spawn Crate c | c.List = make([]int, 20000) | run 9", "c c1", why.TooBig, why.MostlyOf).
			saying("c.List"),
	},
})

// swell gives a crate two strings of five bytes, doubled so many times.
func swell(crate string, times int) string {
	return strings.ReplaceAll(`@.Blob = "abcde"; `+strings.Repeat("@.Blob += @.Blob; ", times)+"@.Blob2 = @.Blob", "@",
		crate)
}
