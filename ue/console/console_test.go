package console_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/core"
)

func TestAScriptsErrorNamesItsLine(t *testing.T) {
	for _, c := range []struct {
		script, prefix string
		unmet          bool
	}{
		{"step\n\nexpect 1 == 2", "s:3: ", true},
		{"# note\non c1 {\n  step\n\n  expect false\n}", "s:5: ", true},
		{"for i := range 3 {\n  expect(i < 2)\n}", "s:2: ", true},
		{"expect nobody == nil", "s:1: ", false},
		{"if true {\n  x := 1\n  y = 2\n}", "s:3: ", false},
		{"class A : Actor { var B B }\n\nclass B : Actor {\n  var X nonsense\n}", "s:4: ", false},
		{"step\nclass A : Actor {\nstep", "s:2: a { is never closed", false},
	} {
		err := newRig(t).RunScript(t.Context(), "s", []byte(c.script))
		require.Error(t, err, c.script)
		assert.Equal(t, c.prefix, err.Error()[:len(c.prefix)], err)
		assert.Equal(t, c.unmet, errors.Is(err, console.ErrExpect), err)
	}
	assert.NoError(t, newRig(t).RunScript(t.Context(), "s", []byte("quit\nexpect false")))
}

func TestTheSeedOptionOverridesEveryWorld(t *testing.T) {
	lossy := func(option uint64, newLine string) console.Snapshot {
		r := newRig(t, func(o *console.Options) { o.Seed = option })
		r.run(newLine, "net PktLoss=50", "run 1s")
		return r.Snapshot()
	}
	assert.Equal(t, lossy(0, "new seed=5"), lossy(5, "new seed=9"))
	assert.NotEqual(t, lossy(0, "new seed=5"), lossy(0, "new seed=9"))
}

func TestComplete(t *testing.T) {
	r := newRig(t)
	r.run("spawn Weapon gun")
	for line, want := range map[string]string{
		"sett":                        "settle",
		"spawn wea":                   "spawn Weapon",
		"spawn Weapon w Am":           "spawn Weapon w Ammo=",
		"on c1 gun.Amm":               "on c1 gun.Ammo",
		"on c1 { step; repst":         "on c1 { step; repstate",
		"on se":                       "on server",
		"drop next carrying gu":       "drop next carrying gun",
		"expect gun.Role == ROLE_Sim": "expect gun.Role == ROLE_SimulatedProxy",
		"new engine=4":                "new engine=4.21",
		"cvar net.MaxR":               "cvar net.MaxRPCPerNetUpdate",
		"help decl":                   "help declarations",
	} {
		start, options := r.Complete(line)
		if assert.Len(t, options, 1, line) {
			assert.Equal(t, want, line[:start]+options[0])
		}
	}
}

func TestSnapshot(t *testing.T) {
	r := newRig(t)
	r.run("spawn Weapon gun", "settle", "drop next to c1 carrying gun.Ammo", "gun.Ammo = 29", "step 2")
	s := r.Snapshot()

	gun := s.Actors[0]
	assert.Equal(t, "gun", gun.Label)
	assert.InDelta(t, 15000, gun.CullDistance, 0.01)
	assert.Contains(t, gun.Properties, console.Property{
		Name: "Ammo", Replicated: true,
		Values: []console.Value{{Text: "29"}, {Text: "30", Differs: true}, {Text: "29"}},
	})
	lost := s.Packets[slices.IndexFunc(s.Packets, func(p console.Packet) bool { return p.Fate == "dropped" })]
	assert.Equal(t, []any{"server", "c1", s.Frame - 1, "gun.Ammo=29"},
		[]any{lost.From, lost.To, lost.Sent, lost.Summary})
	assert.Equal(t, -1, (&core.Labels{List: lost.Labels}).FirstUnlabelled(8*len(lost.Data)))

	encoded, err := json.Marshal(s)
	require.NoError(t, err)
	var decoded console.Snapshot
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	assert.Equal(t, s, decoded)
}

func TestSnapshotHasAGridOnlyIfTheGraphDoes(t *testing.T) {
	r := newRig(t)
	assert.Nil(t, r.Snapshot().Grid)
	r.run("new graph=shooter")
	assert.Equal(t, &console.Grid{CellSize: 10_000, Origin: core.FVector{X: -150_000, Y: -200_000}}, r.Snapshot().Grid)
}

func TestRecentKeepsWhatIsStillOnItsWay(t *testing.T) {
	r := newRig(t)
	r.run("spawn Weapon gun", "settle", "net c2 PktLag=100 PktLoss=0", "hold next to c1 carrying gun.Ammo",
		"gun.Ammo = 29", "step")
	ammo := func(s console.Snapshot) []console.Packet {
		return slices.DeleteFunc(s.Packets, func(p console.Packet) bool { return p.Summary != "gun.Ammo=29" })
	}
	s := r.Recent(0)
	assert.Equal(t, []int{30, 0, 100}, []int{s.TickRate, s.Machines[1].PktLag, s.Machines[2].PktLag})
	due := ammo(s)[1].Due
	assert.Equal(t, s.Frame+3, due)

	r.run("cut c1", "run 10")
	assert.Equal(t, due, ammo(r.Snapshot())[1].Arrived)
	s = r.Recent(2)
	assert.Empty(t, s.Notes)
	require.Len(t, ammo(s), 1)
	assert.Equal(t, "held", ammo(r.Recent(2))[0].Fate)
}

func TestColourIsOnlyForATerminal(t *testing.T) {
	entries := []string{"help", "spawn Weapon gun", "step", "show gun"}
	assert.NotContains(t, newRig(t).run(entries...), "\x1b")
	assert.Contains(t, newRig(t, func(o *console.Options) { o.Color = true }).run(entries...), "\x1b[")
}

func TestNoCommandPanicsOnOddArguments(t *testing.T) {
	r := newRig(t)
	for _, command := range console.Commands() {
		for _, args := range []string{
			"", "c1", "c1 , = {}", "pawn1 pawn1 all", "gamemode c1", "-1", "next 1", `"`, "{ }", "é=é",
		} {
			entry := command.Name + " " + args
			r.Complete(entry)
			if err := r.Exec(t.Context(), entry); err != nil {
				assert.NotContains(t, err.Error(), "panic in", entry)
			}
		}
	}
}

// No entry may reach a panic, or leave a history that cannot be replayed.
func FuzzExec(f *testing.F) {
	f.Add("spawn Weapon gun count=2; drop next carrying gun1; on all { step; show gun2 }")
	f.Add("class A : Pawn { var X []int Replicated }; new listen pawn=A; layout A; repstate pawn0")
	f.Add("send c1 reliable 2000; next 4; join; leave c2; channels c1; guids c1; map; bits FName a_1")
	f.Fuzz(func(t *testing.T, entry string) {
		r := newRig(t)
		r.Complete(entry)
		if err := r.Exec(t.Context(), entry); err != nil {
			require.NotContains(t, err.Error(), "panic in")
		}
		r.run("step", "back")
	})
}
