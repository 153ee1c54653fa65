package detector

import (
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

// The crate called caved is in the sublevel Cave.
var levels = register(mechanism{
	name: "levels",
	moves: commands(
		`on c% LoadStreamLevel("Cave")`, `on c% LoadStreamLevel("Cave")`, `on c% UnloadStreamLevel("Cave")`,
		`on c% { UnloadStreamLevel("Cave"); LoadStreamLevel("Cave") }`, `LoadStreamLevel("Cave")`,
		`LoadStreamLevel("Cave")`, `UnloadStreamLevel("Cave")`,
		"loadtime c% 1s", "loadtime all 0s", "loadtime server 1s",
	),
	injections: []injection{
		inject("never loaded", "caved.BAlwaysRelevant = true | run 5", "caved c1",
			why.LevelNeverLoaded, why.LevelBeforeRelevancy),
		inject("unloaded", `LoadStreamLevel("Cave") | run 1s | on c1 UnloadStreamLevel("Cave") | run 1`,
			"caved.Plain c1", why.LevelWasUnloaded),
		inject("loading", `loadtime c1 2s | on c1 LoadStreamLevel("Cave") | run 1s`, "caved c1", why.LevelStillLoading),
		inject("order lost", `cut c1 | LoadStreamLevel("Cave") | run 10`, "caved c1", why.LevelOrdered),
		inject("report lost", `cut c1 | caved.Plain = # | on c1 LoadStreamLevel("Cave") | run 10`,
			"caved.Plain c1", why.LevelUnreported),
		inject("dead in the map", `caved.Destroy() | on c1 LoadStreamLevel("Cave") | run 1`,
			"caved c1", why.ServerDestroyed, why.LevelUnreported),
		inject("back too soon", `LoadStreamLevel("Cave") | run 1s | on c1 { UnloadStreamLevel("Cave"); `+
			`LoadStreamLevel("Cave") } | run 1`, "caved c1", why.LevelAwaitsAck),
		inject("server unloaded", `UnloadStreamLevel("Cave") | run 1s | on c1 LoadStreamLevel("Cave") | run 1s`,
			"caved c1", why.ServerUnloadedLevel, why.CopyIsTheMaps),
		inject("call", "caved.SetOwner(pc1) | caved.ClientBulk(#, make([]int, 1))", "caved.ClientBulk c1",
			why.Outcomes[trace.CallLevelNotVisible]),
	},
})

func (s scene) showsLevel() bool {
	cave := s.session.World().Machine(s.machine).World.GetStreamingLevel("Cave")
	return cave != nil && cave.IsLevelVisible()
}

func (s scene) lacksLevel() bool { return !s.showsLevel() }

func (s scene) hasLevelUnheard() bool {
	w := s.session.World()
	c := w.Sim.Connection(w.Machine(s.machine))
	return s.showsLevel() && (c == nil || !c.ClientHasInitializedLevelFor(s.actor))
}

func init() {
	absent := []*why.Cause{why.LevelNeverLoaded, why.LevelWasUnloaded, why.LevelStillLoading, why.LevelAwaitsAck}
	for _, cause := range absent {
		states[cause] = scene.lacksLevel
	}
	states[why.LevelUnreported], states[why.LevelToBeDropped] = scene.hasLevelUnheard, scene.hasLevelUnheard
	states[why.CopyIsTheMaps] = scene.hasCopy
}
