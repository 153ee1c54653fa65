package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
)

const everyMachine = "all"

// SetLoadTime sets how long a machine takes to load a map or a level. It may be the next client, or "all".
func (w *World) SetLoadTime(machine string, seconds float64) error {
	switch machine = strings.ToLower(machine); {
	case machine == everyMachine:
		w.loadTimes = map[string]float64{everyMachine: seconds}
		for _, m := range w.All() {
			m.World.LoadSeconds = seconds
		}
	case machine == w.NextClient() && !w.IsLive():
		w.loadTimes[machine] = seconds
	default:
		m, err := w.FindMachine(machine)
		if err != nil {
			return err
		}
		m.World.LoadSeconds = seconds
	}
	return nil
}

// applyLoadTime gives a new client the time that was set for it beforehand.
func (w *World) applyLoadTime(m *sim.Machine) {
	seconds, named := w.loadTimes[m.Name]
	if !named {
		seconds = w.loadTimes[everyMachine]
	}
	m.World.LoadSeconds = seconds
}

// labelPlaced labels an actor that has been loaded with a level. If that level has been here before, the label passes
// to the new actor, and goes on naming the old one in the past.
func (w *World) labelPlaced(m *sim.Machine, o *ue.UObject) {
	name := strings.ToLower(o.GetName())
	switch l := w.placed[name]; {
	case l == nil:
		w.labels.next = o.GetName()
		w.labels.add(o)
		w.placed[name] = w.labels.byOriginal[o]
	case m.Number == 0:
		l.original, w.labels.byOriginal[o], w.labels.byName[name] = o, l, l
	case w.Sim.MachineOf(l.original) != w.Sim.Server: // an instance that only clients have loaded
		w.labels.byOriginal[o] = l
	}
}

// isElsewhere reports whether a name is the label of an actor in one of this world's maps that has not been loaded.
func (w *World) isElsewhere(name string) bool {
	return slices.ContainsFunc(w.placements, func(p Placement) bool {
		return (p.Map != "" || p.Sublevel != "") && strings.EqualFold(p.Label, name)
	})
}

// CheckPlaces says why placements cannot be one project's, if they cannot.
func CheckPlaces(placements []Placement) error {
	maps := map[string]bool{strings.ToLower(string(ue.FirstMap)): true}
	for _, p := range placements {
		maps[strings.ToLower(p.Map)] = true
	}
	const longest = 64
	for _, p := range placements {
		for _, name := range []string{p.Map, p.Sublevel} {
			if name != "" && (!namePattern.MatchString(name) || len(name) > longest) {
				return fmt.Errorf("%.80q cannot name a level: use up to %d letters, digits and _, and start with "+
					"a letter", name, longest)
			}
		}
		if p.Sublevel != "" && maps[strings.ToLower(p.Sublevel)] {
			return fmt.Errorf("%s cannot be both a map and a sublevel; choose another name", p.Sublevel)
		}
	}
	return nil
}
