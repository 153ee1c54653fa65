package ue_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

// standardError returns what play writes there.
func standardError(t *testing.T, play func()) string {
	file, err := os.Create(t.TempDir() + "/stderr")
	require.NoError(t, err)
	defer file.Close()
	defer func(old *os.File) { os.Stderr = old }(os.Stderr)
	os.Stderr = file
	play()
	text, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	return string(text)
}

func loneActor(t *testing.T, log io.Writer, listener trace.Listener) *ue.AActor {
	world, err := ue.NewWorld(ue.WorldConfig{Classes: ue.NewClasses(), Random: rand.Reader, Log: log, Trace: listener})
	require.NoError(t, err)
	require.NoError(t, world.StartStandalone())
	return ue.SpawnActor[ue.AActor](world)
}

func TestWarningsReachAProgramWithNoListener(t *testing.T) {
	for want, mistake := range map[string]func(h heist){
		"No owning connection": func(h heist) {
			sim.Copy(h.Sim, h.Clients[1], h.vault).ServerOpen(nil)
		},
		"NOT Supported":              func(h heist) { h.vault.Guard = ue.SpawnActor[ue.AActor](h.Server.World) },
		"exceeding max allowed size": func(h heist) { h.vault.Rows = [][]int64{make([]int64, 9000)} },
	} {
		for traced, lines := range map[bool]int{false: 1, true: 0} {
			log := standardError(t, func() {
				h := newHeist(t, traced)
				mistake(h)
				h.Run(5)
			})
			assert.Equal(t, lines, strings.Count(log, want), "traced: %v, log: %s", traced, log)
		}
	}
}

func TestALogAndAListenerBothHearAWarning(t *testing.T) {
	var log strings.Builder
	heard := 0
	actor := loneActor(t, &log, func(e trace.Event) {
		if _, ok := e.(trace.Warning); ok {
			heard++
		}
	})
	ue.Warn(actor, "mind\x1b the gap")
	assert.Equal(t, "LogNet: Warning: Actor_0: mind  the gap\n", log.String())
	assert.Equal(t, 1, heard)
}

func TestTheLogCannotBeFlooded(t *testing.T) {
	var log strings.Builder
	actor := loneActor(t, &log, nil)
	for i := range 1000 {
		ue.Warn(actor, "again")
		ue.Warn(actor, fmt.Sprint("mistake ", i))
	}
	assert.Equal(t, 1, strings.Count(log.String(), "again"))
	assert.Equal(t, 101, strings.Count(log.String(), "\n"))
	assert.Contains(t, log.String(), "the rest are left out")

	actor.GetWorld().Tick(10)
	ue.Warn(actor, "again")
	assert.Equal(t, 2, strings.Count(log.String(), "again"), "a mistake that goes on is mentioned again")
}
