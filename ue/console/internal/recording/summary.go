package recording

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/replay"
)

// headerTable leaves out what a header did not get as far as saying.
func headerTable(h *replay.Header) *text.Table {
	var table text.Table
	row := func(known bool, name, value string) {
		if known {
			table.Row(name, printable(value))
		}
	}
	row(h.Title != "", "title", h.Title)
	row(h.Format != 0, "engine", fmt.Sprintf("replrepl, as %s, in format %d", h.Profile, h.Format))
	row(h.Format == 0 && h.Engine[0] != 0, "engine",
		fmt.Sprintf("Unreal %d.%d.%d (%s)", h.Engine[0], h.Engine[1], h.Engine[2], h.Branch))
	versions := fmt.Sprint("file ", h.FileVersion)
	if h.DemoVersion != 0 {
		versions += fmt.Sprint(", demo ", h.DemoVersion)
	}
	if h.EngineNetworkVersion != 0 {
		versions += fmt.Sprint(", engine network ", h.EngineNetworkVersion)
	}
	row(h.FileVersion != 0, "versions", versions)
	var maps []string
	for _, level := range h.Levels {
		maps = append(maps, level.Path)
	}
	row(maps != nil, "map", strings.Join(maps, ", then "))
	row(h.LengthMS != 0, "length", text.Seconds(float64(h.LengthMS)/1000))
	row(h.Live, "live", "it was still being recorded")
	return &table
}

// Summary says what the recording is, and where its bits go. Each of its lists shows at most some lines.
func (d *Decoded) Summary(lines int) text.Blocks {
	s, table := &d.stream, headerTable(&d.file.Header)
	if last := len(d.file.Frames) - 1; d.file.Damage != nil && last >= 0 {
		table.Row("readable", "the first "+text.Seconds(float64(d.file.Frames[last].Seconds)))
	}
	table.Row("stream", text.Count(len(d.file.Frames), "frame")+", "+s.counts())
	for i, c := range d.checkpoints[:min(lines, len(d.checkpoints))] {
		at := text.Seconds(float64(d.file.Checkpoints[i].Frame.Seconds))
		table.Row(fmt.Sprint("checkpoint ", i+1), "at "+at+": "+c.counts())
	}
	if more := len(d.checkpoints) - lines; more > 0 {
		table.Row("", "and "+text.Number(more)+" more")
	}
	table.Row("values", fmt.Sprintf("%s of a known type, and %s known only as bits",
		text.Number(s.typed), text.Number(s.untyped)))
	blocks := text.Blocks{table.Block()}
	if d.Err() == nil {
		blocks = append(blocks, text.Say("Every bit of every packet is accounted for."))
	}
	actors := map[string]int{}
	for actor := range s.actors {
		actors[d.names.classOf(actor).name]++
	}
	blocks = append(blocks, costTable(s.byClass, lines, actors, "class", "actors", "bunches", "bits")...)
	blocks = append(blocks, costTable(s.byProperty, lines, nil, "property", "updates", "bits")...)
	return append(blocks, costTable(s.byCall, lines, nil, "RPC", "calls", "bits")...)
}

func (t *tally) counts() string {
	return text.Count(t.packets, "packet") + ", " + text.Count(t.bunches, "bunch") + ", " + text.Count(t.bits, "bit")
}

func costTable(all costs, lines int, actors map[string]int, header ...string) text.Blocks {
	if len(all) == 0 {
		return nil
	}
	var table text.Table
	table.Header(header...)
	sorted := all.dearestFirst()
	if len(sorted) > lines+1 {
		rest := cost{name: text.Number(len(sorted)-lines) + " others"}
		others := 0
		for _, c := range sorted[lines:] {
			rest.times, rest.bits, others = rest.times+c.times, rest.bits+c.bits, others+actors[c.name]
		}
		if sorted = append(sorted[:lines], rest); actors != nil {
			actors[rest.name] = others
		}
	}
	for _, c := range sorted {
		cells := []string{c.name}
		if actors != nil {
			cells = append(cells, text.Number(actors[c.name]))
		}
		table.Row(append(cells, text.Number(c.times), text.Number(c.bits))...)
	}
	return text.Blocks{text.Remark(nil), table.Block()}
}
