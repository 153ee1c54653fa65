package console_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
)

var oneShot = []string{"spawn Weapon gun", "settle", "gun.Ammo = 29", "run 1s", "on c1 expect gun.Ammo == 29"}

func TestExploreCountsTheWaysThatHeld(t *testing.T) {
	r := newRig(t)
	r.run("new clients=1")
	r.run(oneShot...)
	before := r.run("history", "packets all")
	// The spawn and the update can each be lost. After either, so can its resend; after the spawn, the update too.
	require.Contains(t, r.run("explore 2"), "Nothing broke. Tried 5 ways")
	require.Equal(t, before, r.run("history", "packets all"))
}

func TestExplorePrintsAScriptThatFails(t *testing.T) {
	r := newRig(t)
	r.run("class Unused : Actor { }", "new clients=3", "spawn Unused u", "new", "cvar book.MarkNaks 0")
	r.run(oneShot...)
	verdict, script, found := strings.Cut(r.run("explore 3"), "This script shows it:\n")
	require.True(t, found)
	require.Contains(t, verdict, "Dropping 1 packet breaks it")
	require.Contains(t, script, "// server → c1: gun.Ammo=29")
	require.NotContains(t, script, "clients=3")
	require.ErrorIs(t, newRig(t).RunScript(t.Context(), "found", []byte(script)), console.ErrExpect)
}

func TestExploreFindsAFailureThatTakesTwoDrops(t *testing.T) {
	r := newRig(t)
	r.files["hasty.repl"] = []byte("new clients=1\nspawn Weapon gun\nsettle\ngun.Ammo = 29\nrun 5\n" +
		"on c1 expect gun.Ammo == 29")
	require.Contains(t, r.run("explore hasty.repl"), "Nothing broke")
	require.Contains(t, r.run("explore 2 hasty.repl"), "Dropping 2 packets breaks it")
}

func TestExploreRefusesAndStops(t *testing.T) {
	r := newRig(t)
	require.ErrorContains(t, r.Exec(t.Context(), "explore"), "needs an `expect`")
	require.ErrorContains(t, r.Exec(t.Context(), "explore 99"), "K must be")
	r.files["bad.repl"] = []byte("expect 1 == 2")
	require.ErrorContains(t, r.Exec(t.Context(), "explore bad.repl"), "fails with no packet dropped")
	require.ErrorContains(t, r.Exec(t.Context(), "drop next numbered 1"), "sent already")

	ctx, stop := context.WithCancel(t.Context())
	stopping := newRig(t, func(o *console.Options) { o.Out = stopOn{"to try", stop} })
	stopping.run(oneShot...)
	require.ErrorIs(t, stopping.Exec(ctx, "explore 3 all"), context.Canceled)
	stopping.run("expect gun.Ammo == 29")
}

// stopOn is output that presses Ctrl-C when some text appears.
type stopOn struct {
	text string
	stop func()
}

func (s stopOn) Write(p []byte) (int, error) {
	if strings.Contains(string(p), s.text) {
		s.stop()
	}
	return len(p), nil
}

func TestClinicFindsASymptom(t *testing.T) {
	r := newRig(t)
	require.Equal(t, 3, strings.Count(r.run("clinic"), "\n"))
	require.Equal(t, "  clinic 2   An RPC argument is null\n  clinic 3   A pawn's controller is null\n",
		r.run("clinic NULL"))
	require.Contains(t, r.run("clinic rpc null"), "It has not arrived.")
	require.Contains(t, r.run("clinic owner"), "Enter runs: settle")
	require.Contains(t, r.run("clinic 3"), "Enter runs: run 1")
	require.ErrorContains(t, r.Exec(t.Context(), "clinic 4"), "from 1 to 3")
	require.Contains(t, r.run("clinic teapot"), "No entry fits")
	require.Regexp(t, `^  clinic 3 .*\n  clinic 2 .*\n$`, r.run("clinic why is my character's pointer nullptr?"))
}

func TestClinicSearchesOtherWordingsAndDoesNotShowThem(t *testing.T) {
	r := newRig(t, func(o *console.Options) {
		closing := "That is all.\n\n## Also reported as\n\n- The kettle is cold"
		o.Clinic = append([]console.Lesson{{Title: "No tea", Closing: closing}}, symptoms...)
	})
	tour := r.run("clinic cold kettle")
	require.Contains(t, tour, "That is all.")
	require.NotContains(t, tour, "kettle")
}
