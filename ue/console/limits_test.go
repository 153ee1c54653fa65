package console_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/trace"
)

func TestAMistakeIsRefusedWithoutAReplay(t *testing.T) {
	events := 0
	r := newRig(t, func(o *console.Options) { o.Trace = func(string, trace.Event) { events++ } })
	r.run("class Big : Actor { var X []int }", "class Knock : OnlineBeaconClient {}", "beacon host Knock",
		"spawn Weapon gun")
	for _, entry := range []string{
		"spawn Wepon w", "spawn Weapon gun", "spawn Weapon w Amo=5", `spawn Weapon w Ammo="five"`,
		"spawn Weapon w Owner=pwan1",
		"spawn Weapon w Ammo=5 Ammo=(", "on c1 spawn Weapon w Ammo", "spawn Big b count=2000 X=make([]int, 1000000)",
		"place Weapon w Amo=5", "beacon host Knock", "beacon connect Knock gun", "gun.Amo = 1", "gun.SetOwner(1, 2)",
		"gun.ServerFire(1, 2)", "SpawnActor(Wepon)", "class A : Actr {}", "class Big : Actor { var X nonsense }",
		"new pawn=Pwan",
		"new graph=none2", "step x", "run until gun.Amo == 1", "move pawn1 east", "net PktLoss=5 PktLag=x",
		"cvar net.No 1",
		"drop next carrying nothing", "send c1 reliable x", "join name=a?b", "leave c9", "cut c9", "roam c9",
		"load missing",
	} {
		events = 0
		assert.Error(t, r.Exec(t.Context(), entry), entry)
		assert.Zero(t, events, entry)
	}
	r.run("spawn Weapon w Owner=SpawnActor(Pawn)", "spawn Weapon v count=2 Instigator=nil Owner=v1.Owner",
		"expect count(Pawn) == 3")
}

func TestAFailedEntryOnARealNetworkLeavesNoActor(t *testing.T) {
	server, client, second := livePair(t,
		"class Dud : Actor bReplicates { var X []int; func BeginPlay() { SpawnActor(Weapon); X[1] = 1 } }", "new")
	for _, r := range []rig{server, client} {
		for _, entry := range []string{
			"spawn Weapon w Amo=5", "spawn Dud w", "spawn Weapon w; nonsense here",
			"spawn Weapon w Owner=SpawnActor(Weapon) Amo=5",
			"for range 3 { SpawnActor(Weapon) }; pawn1.Nope()",
		} {
			require.Error(t, r.Exec(t.Context(), entry))
			second()
			for _, machine := range []rig{server, client} {
				machine.run("expect count(Weapon) + count(Dud) == 0")
			}
			assert.ErrorContains(t, r.Exec(t.Context(), "show w"), "there is no actor")
		}
	}
	server.run("spawn Weapon w")
}

func TestSaveRefusesWhatLoadWould(t *testing.T) {
	r := newRig(t)
	for range 17 {
		r.run(fmt.Sprintf("s := %q", strings.Repeat("x", 60_000)))
	}
	r.run("save a.repl", "load a.repl", fmt.Sprintf("s := %q", strings.Repeat("x", 60_000)))
	before := r.files["a.repl"]
	assert.ErrorContains(t, r.Exec(t.Context(), "save a.repl"), "`load` reads at most")
	assert.Len(t, r.files["a.repl"], len(before))
}

func TestASavedRunOfDeclarationsLoadsHoweverLong(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"A", "B"} {
		r.run(fmt.Sprintf("class %s : Actor { var S string = %q }", name, strings.Repeat("x", 40_000)))
	}
	r.run("save a.repl", "load a.repl", "spawn B b", "back")
}

func TestBigArraysMeetALimit(t *testing.T) {
	const array = "make([]int, 1000000)"
	for _, script := range []string{
		"class A : Actor { var X []int = " + array + " }; spawn A a count=2000",
		"class A : Actor { var X []int = " + array + " }; place A a count=2000; new",
		"class A : Actor { var X []int; func Tick() { X = " + array + " } }; spawn A a count=2000; step",
	} {
		assert.ErrorContains(t, newRig(t).Exec(t.Context(), script), "more than 256 MB", script)
	}
	// What is freed does not count.
	newRig(t).run("class A : Actor { var X []int; func Tick() { X = nil; X = "+array+" } }", "spawn A a", "run 80")
}

type AChatter struct{ ue.AActor }

func (c *AChatter) Tick(float32) {
	for range 1_000_000 {
		ue.Warn(&c.UObject, "busy")
	}
}

func TestAHeavyFrameCanBeStopped(t *testing.T) {
	for name, c := range map[string]struct{ class, spawn string }{
		"many short functions":  {"class A : Actor { func Tick() { for range 3000 { } } }", "spawn A a count=9000"},
		"the engine's own work": {"", "spawn Chatter a"},
		"long functions":        {"class A : Actor { func Tick() { for range 1000000 { } } }", "spawn A a count=500"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(o *console.Options) { o.Classes = ue.Register[AChatter] })
			r.run("new standalone", c.class, c.spawn)
			before := r.History()
			err := r.Exec(&stopsAfter{Context: t.Context(), looks: 5}, "step")
			assert.ErrorIs(t, err, context.Canceled)
			assert.EqualError(t, err, "stopped halfway through, so the world is as it was before this entry")
			assert.Equal(t, before, r.History())
			assert.Zero(t, r.Snapshot().Frame)
		})
	}
}

func TestStoppingSaysNothingOfContexts(t *testing.T) {
	r := newRig(t)
	r.run("spawn Weapon gun", "step", "expect gun != nil")
	require.EqualError(t, r.Exec(&stopsAfter{Context: t.Context(), looks: 2}, "next 9"), "stopped after 2 phases")
	assert.Contains(t, r.History(), "next 2")
	for _, entry := range []string{"run 50", "new", "back", "explore", "for { }", "rerun"} {
		err := r.Exec(&stopsAfter{Context: t.Context(), looks: 1}, entry)
		require.ErrorIs(t, err, context.Canceled, entry)
		assert.NotContains(t, err.Error(), "context", entry)
	}
}

// stopsAfter is cancelled once it has been looked at some number of times.
type stopsAfter struct {
	context.Context
	looks int
}

func (s *stopsAfter) Err() error {
	if s.looks--; s.looks < 0 {
		return context.Canceled
	}
	return nil
}

func classes(n int) (declarations []string) {
	for i := range n {
		declarations = append(declarations, fmt.Sprintf(
			"class C%d : Actor { var Prev C%d; var X int ReplicatedUsing=OnRep_X; func OnRep_X() {} }", i, max(i-1, 0)))
	}
	return declarations
}

func TestDeclaringAllocatesInProportion(t *testing.T) {
	for name, declare := range map[string]func(r rig, all []string){
		"one by one": func(r rig, all []string) { r.run(all...) },
		"together":   func(r rig, all []string) { r.run(strings.Join(all, "\n")) },
	} {
		allocated := func(n int) float64 {
			r := newRig(t)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			declare(r, classes(n))
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		assert.Less(t, allocated(400)/allocated(40), 13.0, name)
	}
}

func TestADeclarationIsCheckedAgainstTheRestOfTheProject(t *testing.T) {
	r := newRig(t)
	r.run("class A : Weapon Ammo=3 {}", "enum E { Up }", "class B : Actor { var X int = int(Up) }",
		"class Gone : Actor {}", "back")
	for _, entry := range []string{"class Weapon : Actor {}", "enum F { Up }", "class C : Gone {}"} {
		assert.Error(t, r.Exec(t.Context(), entry), entry)
	}
	r.run("class C : B {}", "new", "spawn C c")
}

func BenchmarkDeclare(b *testing.B) {
	for _, n := range []int{500, 5000} {
		for name, between := range map[string]string{"together": "\n", "one by one": "\nexpect true\n"} {
			b.Run(fmt.Sprint(n, " ", name), func(b *testing.B) {
				for b.Loop() {
					c, err := console.New(console.Options{})
					require.NoError(b, err)
					require.NoError(b, c.RunScript(b.Context(), "s", []byte(strings.Join(classes(n), between))))
				}
			})
		}
	}
}
