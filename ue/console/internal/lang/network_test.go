package lang

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/sim"
)

// A network is a session whose worlds are a server and its client. It has variables, and no labels.
type network struct {
	*session
	sim *sim.Sim
}

func (n network) CopyOn(w *ue.UWorld, o *object.UObject) *object.UObject {
	if w == n.sim.Server.World {
		return n.sim.CopyOf(n.sim.Server, o)
	}
	return n.sim.CopyOf(n.sim.Clients[0], o)
}

// newNetwork uses the classes Hero, Rules, Match, Seat and Card, if they are declared, for the framework's.
func newNetwork(t *testing.T, declarations string) network {
	n, classes := network{session: &session{t: t}}, ue.NewClasses()
	n.Interp = New(&n, classes)
	n.must(declarations)
	var err error
	find := classes.FindClass
	game := ue.Game{
		Pawn: find("Hero"), GameMode: find("Rules"), GameState: find("Match"),
		PlayerController: find("Seat"), PlayerState: find("Card"),
	}
	n.sim, err = sim.New(sim.Config{Classes: classes, Clients: 1, Game: game})
	require.NoError(t, err)
	n.worlds = [2]*ue.UWorld{n.sim.Server.World, n.sim.Clients[0].World}
	require.Nil(t, n.sim.Settle())
	n.must("hero := GetAllActorsOfClass(Pawn)[0]")
	return n
}

// play runs statements on one machine, lets the network settle, and returns what was printed.
func (n network) play(machine int, src string) string {
	n.t.Helper()
	n.on, n.out = machine, nil
	n.must(src)
	require.Nil(n.t, n.sim.Settle())
	require.Empty(n.t, n.failed)
	return strings.Join(n.out, "; ")
}

const server, client = 0, 1

func TestEveryTypeTravels(t *testing.T) {
	n := newNetwork(t, `enum Mood { Calm; Cross }
		struct Pair NetSerialize { A byte; B []FName }
		struct All {
			B bool; M Mood; I int64; F double; S string; V FVector_NetQuantize10; R FRotator; P [2]Pair; Nested [][]int
			Who Hero; Mesh Object; Kind TSubclassOf<Actor>
			Local int NotReplicated
		}
		class Hero : Pawn {
			var State All ReplicatedUsing=Changed
			var Got All
			func Changed(old All) { print(old.I, State.I) }
			func Send(all All) Server Reliable { Got = all }
		}`)
	assert.Equal(t, "0 1099511627776", n.play(server, `
		all := All{true, Cross, 1 << 40, 0.1, "é", {1.5, 0, 0}, {0, 90, 0},
			{{1, {"a"}}, {}}, {{1}, {}, {2, 3}}, hero, Asset("/Game/Crate"), Hero, 9}
		hero.State = all; all.Local = 0`))
	n.play(client, "expect(hero.State == all); hero.Send(all)")
	n.play(server, "expect(hero.Got == all)")
}

func TestFastArrayCallbacks(t *testing.T) {
	n := newNetwork(t, `struct Item { Id int; Count int }
		class Hero : Pawn {
			var Items []Item ReplicatedUsing=OnRep_Items FastArray PushModel
			func OnRep_Items() { print(len(Items), "in all") }
			func Items_PostReplicatedAdd(item Item) { print("add", item.Id) }
			func Items_PostReplicatedChange(item Item) { print("change", item) }
			func Items_PreReplicatedRemove() { print("remove") }
		}`)
	assert.Equal(t, "add 0; add 1; 2 in all", n.play(server,
		"for i := range 2 { hero.Items = append(hero.Items, Item{Id: i}); MarkItemDirty(hero.Items[i]) }"))
	assert.Empty(t, n.play(server, "hero.Items[1].Count = 5"))
	assert.Equal(t, "change {Id: 1, Count: 5}; 2 in all", n.play(server, "MarkItemDirty(hero.Items[1])"))
	assert.Equal(t, "remove; 1 in all", n.play(server, "hero.Items = hero.Items[1:]; MarkArrayDirty(hero.Items)"))
}

func TestComponentsAndSubobjectsTravel(t *testing.T) {
	n := newNetwork(t, `class Gem : Object { var Carats int Replicated }
		class Purse : ActorComponent bReplicates {
			var Gems []Gem Replicated Subobjects
			func Buy(carats int) Server Reliable WithValidation {
				gem := NewObject(Gem); gem.Carats = carats; Gems = append(Gems, gem)
			}
			func Buy_Validate(carats int) bool { return carats > 0 }
		}
		class Hero : Pawn { component Purse Purse; var Unlisted Gem Replicated }`)
	n.play(client, "hero.Purse.Buy(3); hero.Purse.Buy(4)")
	n.on, n.out = server, nil
	n.must("hero.Unlisted = NewObject(Gem, hero); DestroyObject(hero.Purse.Gems[0])")
	n.sim.Run(10)
	n.on = client
	n.must("expect hero.Purse.Gems[0] == nil && hero.Purse.Gems[1].Carats == 4 && hero.Unlisted == nil",
		"hero.Purse.Buy(-1)")
	n.sim.Run(10)
	assert.False(t, n.sim.Connected(n.sim.Clients[0]))
}

func TestTheEngineCallsEveryHookWhereTheTableSays(t *testing.T) {
	endings := map[hook.Type]string{
		hook.Bool: "return true", hook.Float: "return 1", hook.String: `return ""`, hook.Objects: "return nil",
	}
	var declared []*hook.Hook
	declaration := func(class, parent string) string {
		src := "class " + class + " : " + parent + " {\nfunc Show(a Actor) Server {}\n"
		for _, h := range hook.All() {
			if h.Yields || !hasHook(ue.NewClasses().FindClass(parent), h) ||
				class == "Rules" && h.On[0] != hook.GameModeBase {
				continue
			}
			declared = append(declared, h)
			src += fmt.Sprintf("func %s { print(%q, GetNetMode()); %s }\n", h.Signature(), h.Name, endings[h.Result])
		}
		return src + "}\n"
	}
	n := newNetwork(t, declaration("Hero", "Pawn")+declaration("Rules", "GameModeBase"))
	printed := strings.Join(n.out, "; ")
	printed += "; " + n.play(client, "hero.Show(SpawnActor(Hero))")
	printed += "; " + n.play(server, "other := SpawnActor(Hero); other.SetNetDormancy(DORM_DormantPartial)")
	printed += "; " + n.play(server, "other.FlushNetDormancy(); other.TearOff(); hero.Controller.UnPossess()")
	n.out = nil
	n.sim.Leave(n.sim.Clients[0])
	n.must("hero.Destroy()")
	n.sim.Run(5)
	require.NotEmpty(t, declared)
	lines := append(strings.Split(printed, "; "), n.out...)
	for _, h := range declared {
		onServer := slices.Contains(lines, h.Name+" NM_DedicatedServer")
		onClient := slices.Contains(lines, h.Name+" NM_Client")
		assert.Equal(t, h.Runs != hook.Clients && h.Runs != hook.OwnMachine, onServer, "%s on the server", h.Name)
		assert.Equal(t, h.Runs != hook.Server && h.Runs != hook.Replicating, onClient, "%s on a client", h.Name)
	}
}

func TestTheEngineCallsEveryNewerHookWhereTheTableSays(t *testing.T) {
	src := ""
	for _, class := range []string{"Hero : Pawn bReplicateUsingRegisteredSubObjectList", "Rules : GameMode",
		"Match : GameState", "Seat : PlayerController", "Card : PlayerState", "Bag : ActorComponent bReplicates"} {
		src += "class " + class + " {\n"
		if strings.HasPrefix(class, "Hero") {
			src += "component Pack Bag\n"
		}
		for _, h := range hook.All() {
			if h.Yields && hasHook(ue.NewClasses().FindClass(strings.Fields(class)[2]), h) {
				src += fmt.Sprintf("func %s { print(%q, GetNetMode()); %s }\n", h.Signature(), h.Name, superCall(h))
			}
		}
		src += "}\n"
	}
	n := newNetwork(t, src)
	printed := strings.Join(n.out, "; ")
	n.must("rules := GetWorld().GetAuthGameMode()")
	for _, step := range []string{
		"hero.SetLifeSpan(0.01)", "rules.EndMatch()", `rules.SetMatchState("leavingmap")`, "rules.AbortMatch()",
	} {
		printed += "; " + n.play(server, step)
	}
	n.out = nil
	n.sim.Leave(n.sim.Clients[0])
	n.sim.Run(5)
	_, err := n.sim.Join(sim.JoinOptions{Options: "?Name=Player1"})
	require.NoError(t, err)
	n.sim.Run(20)
	for _, url := range []string{"?SeamlessTravel", "?game=GameModeBase"} { // the second replaces the controllers
		require.NoError(t, n.sim.Server.World.ServerTravel(url, false))
		n.sim.Run(10)
	}
	lines := append(strings.Split(printed, "; "), n.out...)
	for _, h := range hook.All() {
		if h.Yields {
			isPlayers := h.Runs == hook.OwnMachine
			assert.Equal(t, !isPlayers, slices.Contains(lines, h.Name+" NM_DedicatedServer"), h.Name)
			assert.Equal(t, isPlayers || h.Runs == hook.Everywhere, slices.Contains(lines, h.Name+" NM_Client"), h.Name)
		}
	}
}

// superCall is the statement that leaves a hook doing what the engine's would.
func superCall(h *hook.Hook) string {
	var args []string
	for _, p := range h.Params {
		args = append(args, p.Name)
	}
	call := fmt.Sprintf("Super.%s(%s)", h.Name, strings.Join(args, ", "))
	switch {
	case h.Mode == hook.Adds:
		return "return nil"
	case h.Mode != hook.Instead:
		return ""
	case h.Result != "":
		return "return " + call
	}
	return call
}
