package walkthroughs

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

// Scripts and links say `clinic N`. The first release numbered its entries by name.
func TestClinicKeepsItsNumbers(t *testing.T) {
	released := strings.Fields(`
		client-edit-sticks client-rpc-runs-on-server controller-null-on-other-clients dormant-actor-keeps-map-values
		effect-plays-twice-on-host everyone-but-the-owner fast-array-edit-is-not-sent gamestate-null-in-onrep
		hud-empty-on-join last-change-before-destroy late-joiner-misses-effect objects-null-or-twice
		only-two-multicasts-arrive onrep-before-beginplay onrep-not-on-host picked-up-weapon-floats
		placed-actor-sees-map-values playerstate-values-lag properties-freeze-after-big-transfer
		push-model-never-updates quick-change-never-shows raising-priority-changes-nothing reliable-calls-swap-order
		reliable-overflow removing-an-array-element-resends-the-rest replicated-property-never-arrives
		rpc-argument-is-null rpc-reads-old-value server-rpc-does-nothing spawned-actors-vanish-with-distance
		stops-replicating-with-graph struct-shows-a-state-the-server-never-had walk-speed-rubber-banding
		weapon-only-on-server`)
	entries, err := Clinic(os.DirFS("../book/clinic"))
	require.NoError(t, err)
	for i, name := range released {
		require.Equal(t, name, entries[i].Name, "clinic %d", i+1)
	}
	list, err := os.ReadFile("../book/clinic/" + numbersFile)
	require.NoError(t, err)
	for _, entry := range entries {
		require.Contains(t, strings.Fields(string(list)), entry.Name+".md", "add it to book/clinic/"+numbersFile)
	}
}

func TestClinicReadsItsNumbers(t *testing.T) {
	order := func(numbers string) string {
		entry := &fstest.MapFile{Data: []byte("# Title\n\n```repl\nserver> step\n```\n")}
		folder := fstest.MapFS{"a.md": entry, "b.md": entry, "c.md": entry}
		if numbers != "" {
			folder[numbersFile] = &fstest.MapFile{Data: []byte(numbers)}
		}
		entries, err := Clinic(folder)
		if err != nil {
			return err.Error()
		}
		return entries[0].Name + entries[1].Name + entries[2].Name
	}
	require.Equal(t, "abc", order(""))
	require.Equal(t, "cab", order("\uFEFF# note\r\n1 c.md\r\n"))
	require.Contains(t, order("1 c.md\n1 b.md\n"), "numbers.txt:2: want the number 2")
	require.Contains(t, order("1 c.md\n2 c.md\n"), "numbers.txt:2: c.md is no entry, or has a number already")
}
