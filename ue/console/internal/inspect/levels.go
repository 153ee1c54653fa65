package inspect

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/sim"
)

// A Level is one sublevel on every machine.
type Level struct {
	Name   string
	States []string // for each machine: absent, loading, unreported, shown or unloading
}

// Levels returns the first few sublevels that any machine knows, and how many there are.
func (in Inspector) Levels() (levels []Level, count int) {
	seen := map[ue.FName]bool{}
	for _, m := range in.All() {
		for _, l := range m.World.GetStreamingLevels() {
			if !seen[l.PackageName] && len(levels) < listedRows {
				levels = append(levels, in.level(l))
			}
			seen[l.PackageName] = true
		}
	}
	return levels, len(seen)
}

func (in Inspector) level(l *ue.ULevelStreaming) Level {
	level := Level{Name: l.GetName()}
	for _, m := range in.All() {
		level.States = append(level.States, in.levelState(m, m.World.GetStreamingLevel(l.PackageName)))
	}
	return level
}

func (in Inspector) levelState(m *sim.Machine, l *ue.ULevelStreaming) string {
	switch far := in.Sim.Connection(m); {
	case l == nil || !l.IsLevelVisible() && !l.IsStreamingStatePending():
		return "absent"
	case !l.IsLevelVisible():
		return "loading"
	case l.IsStreamingStatePending():
		return "unloading"
	case far != nil && !far.ClientVisibleLevelNames[l.PackageName]:
		return "unreported"
	}
	return "shown"
}

// Maps says where each machine is. It is nil while they are all at rest in the first map.
func (in Inspector) Maps() (maps []string) {
	for _, m := range in.All() {
		where := string(m.World.GetMapName())
		if m.World.IsTravelling() {
			where += ", travelling"
		}
		maps = append(maps, where)
	}
	if !slices.ContainsFunc(maps, func(where string) bool { return where != string(ue.FirstMap) }) {
		return nil
	}
	return maps
}

// levelTable draws each machine's map, and which have each sublevel, if there is anything to tell.
func (in Inspector) levelTable() text.Blocks {
	levels, count := in.Levels()
	maps := in.Maps()
	if count == 0 && maps == nil {
		return nil
	}
	var t text.Table
	if maps == nil {
		t.Header(slices.Insert(in.Machines(), 0, "sublevel")...)
	} else {
		t.Header(slices.Insert(in.Machines(), 0, "level")...)
		t.Row(slices.Insert(maps, 0, "the map")...)
	}
	for _, l := range levels {
		t.Row(slices.Insert(l.States, 0, l.Name)...)
	}
	return append(text.Blocks{t.Block()}, more(count, "sublevel")...)
}

// visibleLevels lists what a server believes a client to show.
func visibleLevels(c *ue.UNetConnection) text.Blocks {
	var names []string
	for name := range c.ClientVisibleLevelNames {
		names = append(names, string(name))
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	return note(text.Plain("ClientVisibleLevelNames: " + text.Some(names, 3)))
}
