package lang

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// Each is a member of `class C : Actor`, and what must follow "class C: " in its error.
var memberMistakes = []struct{ source, want string }{
	{"var X itn", "X: there is no type itn; did you mean int?"},
	{"var X int Replicatd", "X: there is no specifier Replicatd; did you mean Replicated?"},
	{"var X int Replicated OwnerOnly", "X: there is no specifier OwnerOnly; did you mean COND_OwnerOnly?"},
	{"var X int COND_OwnerOnly", "X: COND_OwnerOnly means nothing unless the variable replicates; add Replicated"},
	{"var X int Replicated COND_OwnerOnly COND_SkipOwner", "X: a property has one condition; choose"},
	{"var X int Replicated REPNOTIFY_Always", "X: REPNOTIFY_Always says when an OnRep runs; name one"},
	{"var X int ReplicatedUsing", "X: ReplicatedUsing needs a name"},
	{"var X int ReplicatedUsing=F", "X: ReplicatedUsing names F, which does not exist; add that function"},
	{"var X int ReplicatedUsing=F; func F(old bool) {}", "F: the engine calls it; declare it as func F(old int)"},
	{"var X []int Replicated FastArray", "X: a fast array holds a struct"},
	{"var X int Subobjects", "X: Subobjects replicates the objects"},
	{"var X map[int]int", "X: a map or a set cannot replicate"},
	{"var X [0]int", "X: a fixed array has from 1"},
	{"var X int; var x bool", "x: that name is used twice"},
	{"var Owner Actor", "Owner: Actor already has a property of that name; choose another"},
	{"var X int = true", "X: X is of type int, and cannot take true"},
	{"var X Actor = pawn1", "X: nothing is named pawn1, and a label cannot be used before any world exists"},
	{"var X Actor = SpawnActor(Pawn)", "X: SpawnActor cannot be used here"},
	{"X int", "expected a member that begins with var, func or component, but found `X`"},
	{"component X Pawn", "X: Pawn is not a component's class"},
	{"func F() Servr {}", "F: there is no specifier Servr; did you mean Server?"},
	{"func F() Reliable {}", "F: an RPC needs exactly one of Server, Client, NetMulticast and Remote"},
	{"func F() int Server { return 1 }", "F: an RPC cannot return a value"},
	{"func F() Server WithValidation {}", "F: it is WithValidation; add F_Validate"},
	{"func F() Server {}; func F_Validate() bool { return true }",
		"F_Validate: it would never run; add WithValidation to F"},
	{"func F(n int) Server WithValidation {}; func F_Validate() bool { return true }",
		"F_Validate: declare it as func F_Validate(n int) bool"},
	{"func F_Validate() bool { return true }", "F_Validate: there is no F for it to validate"},
	{"func F_Implementation() {}",
		"F_Implementation: here an RPC's own body is its implementation; name the function F"},
	{"func F() {}; func f() {}", "f: it is declared twice"},
	{"func F(n) {}", "F: expected a type after the name"},
	{"func F(n Dor) {}", "F: parameter n: there is no type Dor"},
	{"func F() int {}", "F: it never returns its int"},
	{"func F() { 1 + }", "F: syntax error"},
	{"func F() { HasAuthorty() }", "F: there is no function HasAuthorty; did you mean HasAuthority?"},
	{"func F() { x := []Thing{} }", "F: there is no type Thing"},
	{"func Tick(dt int) {}", "Tick: the engine calls it; declare it as func Tick(dt float)"},
	{"func BeginPlay() Server {}", "BeginPlay: the engine calls a function of that name itself"},
	{"func PostLogin() {}", "PostLogin: the engine calls it only on a class that descends from GameModeBase"},
	{"func Destroy() {}", "Destroy: Actor has a Go method of that name"},
	{"func X_PostReplicatedAdd() {}", "X_PostReplicatedAdd: X is not a fast array"},
}

var declarationMistakes = []struct{ source, want string }{
	{"class C { }", "class C: expected a colon and the parent"},
	{"class C : Acter { }", "class C: there is no class Acter to be the parent; did you mean Actor?"},
	{"class C : Actor bReplicate { }", "class C: bReplicate: C has no member bReplicate; did you mean BReplicates?"},
	{"class C : Class { }", "cannot be a parent"},
	{"class Pawn : Actor { }", "class Pawn: the engine or the language uses that name"},
	{"class A : B { }; class B : A { }", "descends from itself"},
	{"struct S { Next []S }", "struct S: Next: S would contain itself"},
	{"struct S { X int Replicated }", "struct S: X: a struct's members replicate with it"},
	{"struct S { X int = true }", "struct S: X: X is of type int"},
	{"struct S { X [65535]int64 }; struct T { X [99]S }", "struct T: X: a fixed array may take"},
	{"enum E { }", "enum E: an enum has from 1 to 256 values"},
	{"enum E { A, a }", "enum E: a: that name is taken"},
	{"enum E { A = 1 }", "numbered from 0"},
}

func TestDeclarationMistakes(t *testing.T) {
	s := newSession(t)
	for _, m := range memberMistakes {
		assert.ErrorContains(t, s.enter("class C : Actor { "+m.source+" }"), "class C: "+m.want)
	}
	assert.Nil(t, s.classes.FindClass("C"), "a failed declaration adds nothing")
	for _, m := range declarationMistakes {
		assert.ErrorContains(t, newSession(t).enter(m.source), m.want)
	}
}

func TestDeclarationsAreDefinedAgainInAnyOrder(t *testing.T) {
	var kept decl.List
	for _, src := range []string{
		"class Hero : Pawn { }", "class AKnight : Hero { var Lord Hero }",
		"class Hero : Pawn { var Squire Knight; var Purse Purse = {Gold} }", "struct Purse { Coin Coin }",
		"enum Coin { Tin; Gold }",
	} {
		ds, err := Parse(src)
		require.NoError(t, err)
		assert.Equal(t, src, ds[0].Source)
		kept = kept.With(ds...)
	}
	require.Len(t, kept, 4)
	require.NoError(t, New(nil, ue.NewClasses()).Define(kept...))
	assert.ErrorContains(t, New(nil, ue.NewClasses()).Define(kept[:2]...), "no type Purse")

	s := newSession(t)
	require.NoError(t, s.Define(kept...))
	s.must("spawn Knight k", "k.Squire = k; k.Lord = k", "class Knight : Actor { }",
		"expect k.Purse.Coin == Gold && SpawnActor(Knight).IsA(Hero)")
}

func lifetimeOf(class *object.UClass) map[string]object.FDoRepLifetimeParams {
	listed := map[string]object.FDoRepLifetimeParams{}
	for _, l := range class.Lifetime {
		listed[class.ClassReps[l.RepIndex].Property.Name] = l.FDoRepLifetimeParams
	}
	return listed
}

func TestSpecifiers(t *testing.T) {
	s := newSession(t, `class C : Actor Location=FVector{1, 2, 3} NetDormancy=DORM_Initial{
		var A int Replicated cond_owneronly PushModel
		var B, C int = -1 ReplicatedUsing=F REPNOTIFY_Always
		var Left int Replicated NoLifetime
		func F() {}
		func Call(a, b int) NetMulticast Reliable {}
	}`, "class D : C NoSuperLifetime { var Own int Replicated }", "spawn D x",
		"expect x.B == -1 && x.C == -1 && x.Location.Y == 2 && x.NetDormancy == DORM_Initial")
	c := s.classes.FindClass("C")
	listed := lifetimeOf(c)
	assert.Equal(t, object.FDoRepLifetimeParams{Condition: object.COND_OwnerOnly, BIsPushBased: true}, listed["A"])
	assert.Equal(t, object.REPNOTIFY_Always, listed["C"].RepNotifyCondition)
	assert.NotContains(t, listed, "Left")
	assert.Contains(t, listed, "Owner")
	assert.Equal(t, map[string]object.FDoRepLifetimeParams{"Own": {}}, lifetimeOf(s.classes.FindClass("D")))
	assert.Equal(t, object.FUNC_NetMulticast|object.FUNC_NetReliable, c.FindFunction("Call").FunctionFlags)

	s.must("MarkPropertyDirty(x.A)")
	assert.True(t, object.TakeDirty(s.object("x")).Has(c.FindProperty("A").RepIndex))
}

func TestOverrides(t *testing.T) {
	s := newSession(t, `class Base : Gadget {
		var Log []int = {1}
		func BeginPlay() { Log = append(Log, 2) }
		func Tick(dt float) { Location.X += dt }
		func OnRep_Charge() { Calls = append(Calls, "base") }
		func Name() string { return "base" }
		func ServerWind(by int) { Super.ServerWind(by * 2) }
	}`, `class Child : Base {
		func BeginPlay() { Log = append(Log, 3) }
		func Tick() { Location.X *= 10 }
		func Name() string { return Super.Name() + "+child" }
		func ServerWind_Validate(by int) bool { return by == -1 }
	}`, "spawn Child x", "x.OnRep_Charge(); x.ServerWind(4)")
	s.World().Tick(0.5)
	assert.Equal(t, `[1, 2, 3] 5 ["native", "base"] base+child 8`,
		s.value("print(x.Log, x.Location.X, x.Calls, x.Name(), x.Charge)"))

	x := s.object("x")
	x.Self().(*AGadget).ServerWind(1)
	s.must("expect x.Charge == 10")
	validate := x.GetClass().FindFunction("ServerWind").Validate
	assert.True(t, validate(x, []reflect.Value{reflect.ValueOf(int32(-1))}))
	assert.False(t, validate(x, []reflect.Value{reflect.ValueOf(int32(1))}))
}

func TestSuperAsksTheEngine(t *testing.T) {
	newSession(t, `class Shy : Actor {
		var Hiding bool
		func IsNetRelevantFor(v Actor, t Actor, from FVector) bool {
			return !Hiding && Super.IsNetRelevantFor(v, t, from)
		}
	}`, "spawn Shy x", "pc := pawn1.Controller",
		"expect x.IsNetRelevantFor(pc, pawn1, FVector{}) && !x.IsNetRelevantFor(pc, pawn1, FVector{X: 1e5})",
		"x.Hiding = true", "expect !x.IsNetRelevantFor(pc, pawn1, FVector{})",
		"expect x.GetNetPriority(FVector{}, FVector{}, pc, x, 2) == 8 && !x.GetNetDormancy(FVector{}, pc)")
}

func TestAFailureInAHook(t *testing.T) {
	s := newSession(t, "class Bad : Actor { func BeginPlay() { Owner.Destroy() } }",
		"class Breeder : Actor { func BeginPlay() { SpawnActor(Breeder); SpawnActor(Breeder) } }")
	assert.ErrorContains(t, s.enter("SpawnActor(Bad)"), "in Bad.BeginPlay, at `Owner.Destroy()`: Owner is nil")
	assert.ErrorContains(t, s.enter("SpawnActor(Breeder)"), "stopped after 200 calls")
	assert.Empty(t, s.failed, "a statement was there to take the error")

	require.NoError(t, s.enter("spawn Bad bad"))
	assert.Len(t, s.failed, 2)
	s.failed = nil
	require.NoError(t, s.enter("spawn Breeder breeder"))
	assert.Len(t, s.failed, 1, "after a runaway, nothing more runs")
}

func TestSubobjects(t *testing.T) {
	s := newSession(t, "class Gem : Object { }",
		"class Lock : ActorComponent { var Code int = 1; var Begun bool; func BeginPlay() { Begun = true } }",
		"class Bag : Actor { component Lock Lock Code=2; var Gems []Gem Subobjects; var Loose Gem }",
		"class Sack : Bag Lock.bReplicates { "+
			"func ReplicateSubobjects() []Object { return []Object{Loose, Gems[0], self} } }",
		"spawn Sack x", "for range 2 { x.Gems = append(x.Gems, NewObject(Gem, x)) }; x.Loose = NewObject(Gem, x); "+
			"DestroyObject(x.Gems[1])",
		"expect x.Lock.Code == 2 && x.Lock.bReplicates && x.Lock.Begun && x.Lock.IsNameStableForNetworking() && "+
			"x.Loose.IsSupportedForNetworking()",
		"expect x.ReplicateSubobjects() == []Object{x.Gems[0], x.Loose}")
	assert.NotSame(t, s.object("x").FindSubobject("Lock"), s.object("x").GetArchetype().FindSubobject("Lock"))
}

// examples returns the entries in the fenced blocks of a help text.
func examples(help string) (entries []string) {
	for i, block := range strings.Split(help, "```") {
		entry := ""
		for line := range strings.Lines(block) {
			if entry += line; i%2 == 1 && strings.Count(entry, "{") == strings.Count(entry, "}") {
				entries, entry = append(entries, strings.TrimSpace(entry)), ""
			}
		}
	}
	return entries
}

func TestHelp(t *testing.T) {
	for _, help := range []string{HelpStatements, HelpDeclarations, HelpSubobjects} {
		require.NotEmpty(t, examples(help))
		newSession(t, examples(help)...)
	}
	for _, name := range builtins.names {
		assert.True(t, strings.Contains(HelpStatements+HelpIris, "`"+name), name)
	}
	for _, h := range hook.All() {
		assert.Contains(t, HelpHooks(), h.Signature()+"`")
	}
}
