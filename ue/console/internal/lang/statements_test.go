package lang

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/limits"
)

var fixture = []string{
	"enum Phase { Warmup, Playing }",
	"struct Item { Id int; Tags []string }",
	`class Door : Actor bReplicates {
		var Count int = 2 * 3 Replicated
		var Small byte
		var Speed float = 0.1
		var Phase Phase
		var Tag FName
		var Next Door
		var Kind TSubclassOf<Pawn>
		var Items []Item Replicated FastArray
		var Slots [2]int
		var Aim FVector_NetQuantize
		func SetCount(count int) { Count = count }
		func Fib(n int) int { if n < 2 { return n }; return Fib(n-1) + Fib(n-2) }
		func Doors() int { return count(Door) }
		func Link() { Next = door }
		func Spoil(a []int) []int { a[0] = 9; return a }
		func Forever() { Forever() }
		func Spin() { for { } }
		func Crash() { Next.Count = 1 }
	}`,
	"spawn Door door", "spawn Gadget gadget",
}

var results = map[string]string{
	`1 + 2*3 - 7/2 + 7%4`:                             "7",
	`1<<4 | 3&^1 ^ 1`:                                 "19",
	`7.0 / 2`:                                         "3.5",
	`x := 2147483647; x++; x`:                         "-2147483648",
	`x := 5; x <<= 2; x -= 1; x %= 7; x`:              "5",
	`door.Small = 255; door.Small++; door.Small`:      "0",
	`door.Small = 200; door.Small + 100000`:           "100200",
	`door.Speed == 0.1`:                               "true",
	`door.Count * door.Speed`:                         "0.6",
	`door.Count = 1e3; door.Count`:                    "1000",
	`int(-2.9)`:                                       "-2",
	`byte(300)`:                                       "44",
	`nan := 0.0/0; nan == nan || nan < 1`:             "false",
	`abs(-3) + min(4, 2.5) + max(1, 2)`:               "7.5",
	`sqrt(16)`:                                        "4",
	`"a" + string(door.Count) < "b"`:                  "true",
	`"hello"[1:3]`:                                    `"el"`,
	`door.Tag = "Red"; door.Tag == "RED"`:             "true",
	`false && door.Next.Count == 0`:                   "false",
	`a, b := 1, 2; a, b = b, a; a*10 + b`:             "21",
	`var v FVector; v.Y = 2; -v*2 + FVector(1, 0, 0)`: "{1, -4, 0}",
	`door.Aim = FVector{3, 4, 0}; door.Aim.Size()`:    "5",

	`n := 0; for i := 0; i < 9; i++ { if i == 2 { continue } else if i == 4 { break }; n += i }; n`: "4",
	`n := 0; for i, x := range []int{5, 6} { n += i * x }; n`:                                       "6",
	`x := 1; { x := 2; x++ }; x`: "1",
	`switch door.Phase { case Playing: print(1); default: print(2); break; print(3) }`: "2",
	`a := []int{}; for i := range 100000 { a = append(a, i) }; len(a)`:                 "100000",

	`a := []int{1, 2}; b := a; b[0] = 7; a`:                          "[1, 2]",
	`a := []int{1, 2}; door.Spoil(a); a`:                             "[1, 2]",
	`a := []int{1, 2, 3}; b := append(a[:1], 9); a`:                  "[1, 2, 3]",
	`a := []int{1, 2, 3}; a = append(a[:1], a[2:]...); remove(a, 0)`: "[3]",
	`a := []Item{{1, []string{"x"}}}; b := a; b[0].Tags[0] = "y"; a`: `[{Id: 1, Tags: ["x"]}]`,
	`door.Slots = []int{4, 5}; door.Slots == [2]int{4, 5}`:           "true",
	`a := []int{1}; a = nil; a == nil`:                               "true",

	`DOOR.breplicates && door.ROLE == role_authority`:     "true",
	`door.Role > ROLE_SimulatedProxy`:                     "true",
	`door.Phase = Phase.Playing; door.Phase`:              "Playing",
	`GetNetMode()`:                                        "NM_Standalone",
	`door.SetCount(4); door.Count`:                        "4",
	`door.Fib(10)`:                                        "55",
	`door.Doors() + count(Door)`:                          "2",
	`door.Link(); door.Next`:                              "door",
	`door.SetOwner(pawn1); door.GetOwner()`:               "pawn1",
	`door.SetOwner(nil); door.Owner`:                      "nil",
	`Pawn(door) == nil && APawn(pawn1) == pawn1`:          "true",
	`door.IsA(Door) && door.GetClass() == Door`:           "true",
	`door.Kind = Pawn; SpawnActor(door.Kind).IsA(Pawn)`:   "true",
	`d := SpawnActor(Door, FVector{1, 2, 3}); d.Location`: "{1, 2, 3}",
	`d := SpawnActor(Door); door.Next = d; d.Destroy(); door.Next == nil && !IsValid(d)`: "true",
	`Asset("/Game/A/Crate") == Asset("/Game/A/Crate")`:                                   "true",
	`connected(c1) && !connected("c2")`:                                                  "true",
	`GetWorld().TimeSeconds`:                                                             "0",
	`gadget.ServerWind(3); gadget.Charge`:                                                "3",
	`gadget.Sum(1, 2, 3.5) + gadget.Turns`:                                               "3",
	`print("a", 1.5, door, []string{"b"})`:                                               `a 1.5 door ["b"]`,
}

func TestResults(t *testing.T) {
	for src, want := range results {
		assert.Equal(t, want, newSession(t, fixture...).value(src), src)
	}
}

var mistakes = map[string]string{
	`dor.Count`:                      "nothing is named dor; did you mean door?",
	`door.Cuont = 1`:                 "Door has no member Cuont; did you mean Count?",
	`door.SetOnwer(nil)`:             "did you mean SetOwner?",
	`pritn(1)`:                       "there is no function pritn; did you mean print?",
	`unheard = 1`:                    "write := in place of =",
	`door := 1`:                      "door is a label",
	`door = nil`:                     "door can be read, but not assigned to",
	`door.Count = "ten"`:             `door.Count is of type int, and cannot take "ten" (string)`,
	`door.Count = 1.5`:               "int(x) drops the fraction",
	`door.Small = 256`:               "out of its range",
	`door.Next = pawn1`:              "door.Next is of type Door, and cannot take pawn1 (Pawn)",
	`door.Kind = Door`:               "TSubclassOf<Pawn>, and cannot take the class Door",
	`door.Phase = ROLE_None`:         "use one of Warmup, Playing",
	`door.Phase = Plaiyng`:           "Phase has no value Plaiyng; did you mean Playing?",
	`door.Role == NM_Client`:         "different enums",
	`door.Next.Count`:                "door.Next is nil on this machine",
	`door.Slots[2]`:                  "index 2 is out of range: the length of door.Slots is 2",
	`door.Slots[1:0]`:                "[1:0] is out of range",
	`1 / (door.Count - 6)`:           "division by zero",
	`int(1e30)`:                      "out of the range of int",
	`if door { }`:                    "write door != nil",
	`door.HasAuthority`:              "call it, as in door.HasAuthority()",
	`door.Count()`:                   "door.Count is 6 (int), and not a function",
	`door.Fib()`:                     "Fib(n int) takes 1 argument, and was given 0",
	`door.SetOwner(1)`:               "argument 1 of SetOwner is of type Actor, and cannot take 1",
	`x := door.Link()`:               "door.Link() has no result",
	`door.Construct()`:               "for the engine to call",
	`door.BeginPlay()`:               "for the engine to call",
	`GetWorld().Tick(1)`:             "has no member Tick",
	`GetWorld().TickFlush(1)`:        "can only be looked at",
	`GetWorld().TimeSeconds = 1`:     "not assigned to",
	`door.GetArchetype().Count = 1`:  "not assigned to",
	`door.GetArchetype().Destroy()`:  "can only be looked at",
	`Pawn.Owner`:                     "Pawn is a class",
	`SpawnActor(Dor)`:                "there is no class Dor; did you mean Door?",
	`SpawnActor(Object)`:             "not an actor's class",
	`NewObject(ActorComponent)`:      "needs a live actor",
	`NewObject(Object, door, "a.b")`: "cannot name an object",
	`for range 2 { NewObject(Object, door, "Hinge") }`: "already has an object named Hinge",
	`MarkPropertyDirty(door.Small)`:                    "Door.Small is not replicated",
	`MarkArrayDirty(door.Slots)`:                       "not a fast array",
	`FVector{1, 2}`:                                    "FVector has 3 members",
	`Itme{}`:                                           "there is no type Itme; did you mean Item?",
	`gadget.Explode()`:                                 "Explode panicked: boom",
	`gadget.Jam()`:                                     "Jam: jammed",
	`door.Crash()`:                                     "in Door.Crash, at `Next.Count = 1`: Next is nil",
	`door->Count`:                                      "write a dot",
	`door.Count =`:                                     "the line ends before the statement does",
	`print('hi')`:                                      "double quotes",
	`print(1))`:                                        ") closes nothing",
	`}; func f() {`:                                    "} closes nothing",
	`go print(1)`:                                      "not part of this language",
	`m := map[int]int{}`:                               "no maps",
	`break`:                                            "not inside a loop",
	`return 1`:                                         "no result to return",

	`for { SpawnActor(Actor) }`:                  "10000 actors at most",
	`door.Spin()`:                                "in Door.Spin, at `for { }`: stopped after",
	`door.Forever()`:                             "stopped after 200 calls",
	`for { print() }`:                            "does a loop never end?",
	`make([]int, 2000000000)`:                    "16 MB at most",
	`s := "x"; for { s += s }`:                   "1024 KB long at most",
	`a := []int{1}; for { a = append(a, a...) }`: "16 MB at most",
	`a := make([][]int, 99); for i := range a { a[i] = make([]int, 4e6) }`: "stopped after",
	strings.Repeat("(", 999) + "1" + strings.Repeat(")", 999):              "levels deep",
	strings.Repeat("!", 9999) + "true":                                     "levels deep",
	strings.Repeat("1;", limits.EntryBytes):                                "64 KB",
}

func TestMistakes(t *testing.T) {
	for src, want := range mistakes {
		assert.ErrorContains(t, newSession(t, fixture...).enter(src), want, decl.Shorten(src))
	}
}

func TestErrorsHaveTheirLine(t *testing.T) {
	for src, line := range map[string]int{
		"x := 1\nif true {\n  x = nothing\n}":                                  2,
		"print(1)\n\n1 +* / 2":                                                 2,
		"# a comment\ndoor.Crash()":                                            1,
		"class A : Actor {\n var X int\n var Y itn\n}":                         2,
		"class A : Actor {\n func F() {\n  Nothing()\n }\n}":                   2,
		"class A : Actor {\n var X int\n var Y int ReplicatedUsing=Missing\n}": 2,
	} {
		err, ok := errors.AsType[*Error](newSession(t, fixture...).enter(src))
		require.True(t, ok, src)
		assert.Equal(t, line, err.Line, src)
	}
}

func TestExpect(t *testing.T) {
	s := newSession(t, fixture...)
	for condition, want := range map[string]string{
		"door.Count == 5": "expected door.Count == 5, but door.Count is 6",
		"door != nil && door.Count < door.Small": "expected door.Count < door.Small, " +
			"but door.Count is 6 and door.Small is 0",
		"door.Phase == Playing || connected(c2)": "expected door.Phase == Playing || connected(c2), " +
			"but door.Phase is Warmup and connected(c2) is false",
		"!connected(c1)": "expected !connected(c1), but connected(c1) is true",
		"door == nil":    "expected door == nil, but door is not nil",
	} {
		assert.Equal(t, &ExpectError{want}, s.Expect(condition))
	}
	assert.NoError(t, s.Expect("door.Count == 5 || (door.Count == 6 && !false)"))
	assert.ErrorContains(t, s.Expect("door.Count = 6"), "to compare, write ==")
	assert.IsType(t, &Error{}, s.Expect("door.Nothing == 1"), "a mistake is not a failed expectation")
	assert.ErrorAs(t, s.Exec("for i := range 3 { expect(i < 2) }"), new(*ExpectError))
}

func TestAVariableMeansThisMachinesCopy(t *testing.T) {
	s := newSession(t, append(fixture, "d := door; all := []Door{door, SpawnActor(Door)}; n := 1")...)
	s.on = 1
	s.must("d.Count = 50; all[0].Count++; n++", "expect door.Count == 51 && all == []Door{door, nil}")
	s.on = 0
	s.must("expect d.Count == 6 && all[1] != nil && n == 2")
}

func TestChangesAreReported(t *testing.T) {
	s := newSession(t, fixture...)
	for src, changes := range map[string]bool{
		"door.Count; print(door.HasAuthority(), door.Location.Size()); for i := range 3 { j := i }": false,
		"door.Fib(3)": false, "door.Count = nothing": false, "door.Count = 1; nothing": true, "x := 1": true,
		"door.TearOff()": true, "door.Link()": true,
	} {
		s.TakeChanged()
		_ = s.Exec(src)
		assert.Equal(t, changes, s.TakeChanged(), src)
	}
	s.writes = nil
	s.must("door.Location.X++; door.Items = append(door.Items, Item{}); x = 2")
	assert.Equal(t, []string{"Location", "Items"}, s.writes)
}

func TestContextStopsALoop(t *testing.T) {
	s := newSession(t)
	ctx, cancel := context.WithCancel(t.Context())
	s.SetContext(ctx)
	cancel()
	assert.ErrorIs(t, s.Exec("for { }"), context.Canceled)
}

func TestFastArrayItemsKeepTheirIdentities(t *testing.T) {
	s := newSession(t, fixture...)
	ids := func() string {
		return s.value("ids := []int{}; for _, item := range door.Items { ids = append(ids, item.ReplicationID) }; ids")
	}
	s.must("for i := range 3 { door.Items = append(door.Items, Item{Id: i}); MarkItemDirty(door.Items[i]) }")
	assert.Equal(t, "[1, 2, 3]", ids())
	s.must("door.Items[0], door.Items[2] = door.Items[2], door.Items[0]; door.Items = remove(door.Items, 1)")
	assert.Equal(t, "[3, 1]", ids())
	s.must("door.Items = append(door.Items, door.Items[0]); door.Items = append(door.Items[:], door.Items[1])")
	assert.Equal(t, "[3, 1, 0, 0]", ids(), "a copy is a new item")
	assert.ErrorContains(t, s.Exec("item := door.Items[0]; MarkItemDirty(item)"), "not a copy")

	s.must("gadget.Parts.Items = append(gadget.Parts.Items, FPart{4}); MarkItemDirty(gadget.Parts.Items[0]); " +
		"MarkArrayDirty(gadget.Parts)")
	assert.Equal(t, int32(2), s.object("gadget").Self().(*AGadget).Parts.ArrayReplicationKey)
}

func TestSettings(t *testing.T) {
	s := newSession(t, fixture...)
	for _, setting := range []string{
		"Count=-5", "Location=FVector{1, 2, 3}", "Aim={4,5,6}", `Tag="a b"`, "Slots=[2]int{7, 8}", "Next=door",
		"bAlwaysRelevant",
		"Speed = 1 + 2", "Location.Z=9",
	} {
		require.NoError(t, s.Apply(s.object("door"), setting))
	}
	assert.Equal(t, "-5 {1, 2, 9} {4, 5, 6} a b [7, 8] door true 3",
		s.value("print(door.Count, door.Location, door.Aim, door.Tag, door.Slots, door.Next, "+
			"door.bAlwaysRelevant, door.Speed)"))

	class := s.object("door").GetClass()
	assert.NoError(t, s.CheckSetting(class, "NetDormancy=DORM_Initial"))
	for setting, want := range map[string]string{
		"Owner=pawn1": "before any world exists", "Cuont=1": "did you mean Count?", "Count": "write Count=VALUE",
		"Tag=scarlet": "double quotes", "Count=": "expected a value",
	} {
		assert.ErrorContains(t, s.CheckSetting(class, setting), want)
	}
	assert.ErrorContains(t, s.Apply(s.object("door"), "Next.Count=1"), "not a part of this object")
}

func TestComplete(t *testing.T) {
	s := newSession(t, fixture...)
	s.TakeChanged()
	for line, want := range map[string][]string{
		"print(door.s":          {"SetAutonomousProxy", "SetCount"},
		"door.Location.":        {"X", "Size"},
		"door.Role == ":         {"ROLE_Authority"},
		"Phase.P":               {"Playing"},
		"x := gad":              {"Gadget", "gadget"},
		"Mark":                  {"MarkItemDirty"},
		"pawn1.GetOwner().Role": {"Role"},
	} {
		start, options := s.Complete(line)
		assert.Equal(t, nameStart(line), start)
		assert.Subset(t, options, want, line)
	}
	_, options := s.Complete("SpawnActor(Door).")
	assert.Empty(t, options)
	assert.Equal(t, "1", s.value("count(Door)"))
	assert.False(t, s.TakeChanged())

	start, options := s.CompleteSetting(s.object("door").GetClass(), "Phase=w")
	assert.Equal(t, 6, start)
	assert.Equal(t, []string{"Warmup"}, options)
}
