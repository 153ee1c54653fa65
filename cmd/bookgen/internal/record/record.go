// Package record runs lessons on the real engine, and keeps what the book's figures need.
package record

import (
	"bytes"
	"context"
	"slices"

	"github.com/replbook/replbook/cmd/bookgen/internal/figure"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

// A Recording is what a lesson did when it ran.
type Recording struct {
	Live   *walkthroughs.Lesson
	Runs   map[string]Run // by the block's name
	Yields map[int]Yield  // by the line of the entry
	Trials []Trial        // of a clinic entry
}

// A Yield is what one entry gave.
type Yield struct {
	Blocks  []output.Block // its error is the last
	Effects []output.Effect
	Cpp     string // what it declared, as C++; empty for a Blueprint
}

// Had reports whether the entry had an effect of some kind.
func (y Yield) Had(kind output.EffectKind) bool {
	return slices.ContainsFunc(y.Effects, func(e output.Effect) bool { return e.Kind == kind })
}

// A Run is what happened during one block, or since the block last replaced the world.
type Run struct {
	figure.Run                   // the packets that it sent, then those that were already in flight
	Inspected  []figure.Packet   // those that its "packet" commands showed, whenever they were sent
	Classes    map[string]string // by label, of the actors that it began or ended with
}

// Lesson runs a lesson in a fresh console.
func Lesson(lesson *walkthroughs.Lesson) (*Recording, error) {
	recording, err := watch(lesson)
	if err == nil {
		recording.Trials, err = Trials(lesson)
	}
	return recording, err
}

func watch(lesson *walkthroughs.Lesson) (*Recording, error) {
	w := &watcher{blocks: lesson.Blocks, runs: map[string]Run{}, yields: map[int]Yield{}}
	options := walkthroughs.ConsoleOptions(&w.out)
	options.Show = func(b output.Block) { w.yield.Blocks = append(w.yield.Blocks, b) }
	options.Effect = func(e output.Effect) { w.yield.Effects = append(w.yield.Effects, e) }
	var err error
	if w.Console, err = console.New(options); err != nil {
		return nil, err
	}
	w.mark()
	live, err := lesson.Run(context.Background(), w, &w.out, w.endBlock)
	if err != nil {
		return nil, err
	}
	return &Recording{Live: live, Runs: w.runs, Yields: w.yields}, nil
}

// A watcher stands between a lesson and its console.
type watcher struct {
	*console.Console
	out       bytes.Buffer
	blocks    []walkthroughs.Block // the current one, and those to come
	before    console.Snapshot
	inspected []figure.Packet
	runs      map[string]Run
	entered   int   // of the current block's entries
	yield     Yield // of the entry that is running
	yields    map[int]Yield
	declared  []int // the lines of the current block's declarations
}

func (w *watcher) Exec(ctx context.Context, input string) error {
	w.yield = Yield{}
	err := w.Console.Exec(ctx, input)
	if err != nil {
		message := output.Text{{Text: "error: " + err.Error(), Style: output.Alert}}
		w.yield.Blocks = append(w.yield.Blocks, output.Block{Kind: output.Remark, Rows: [][]output.Text{{message}}})
	} else {
		w.react(w.yield.Effects)
	}
	line := w.blocks[0].Entries[w.entered].Line
	w.yields[line] = w.yield
	w.entered++
	if err == nil && w.yield.Had(output.Declared) {
		w.translate(ctx, line)
	}
	return err
}

func (w *watcher) react(effects []output.Effect) {
	for _, effect := range effects {
		switch effect.Kind {
		case output.WorldReplaced, output.HistoryRewritten:
			w.mark()
		case output.PacketShown:
			for _, p := range w.Snapshot().Packets {
				if p.Number == effect.Number {
					w.inspected = append(w.inspected, convert(p))
				}
			}
		}
	}
}

// mark starts the current block's run. No figure can refer to a block without a name.
func (w *watcher) mark() {
	if len(w.blocks) > 0 && w.blocks[0].Name != "" {
		w.before = w.Snapshot()
	}
}

func (w *watcher) endBlock(block *walkthroughs.Block) error {
	if block.Name != "" {
		after, classes := w.Snapshot(), map[string]string{}
		for _, actor := range slices.Concat(w.before.Actors, after.Actors) {
			classes[actor.Label] = actor.Class
		}
		w.runs[block.Name] = Run{between(w.before, after), w.inspected, classes}
	}
	w.blocks, w.entered, w.inspected, w.declared = w.blocks[1:], 0, nil, nil
	w.mark()
	return nil
}

// between returns what happened from one snapshot of a world to a later one.
func between(before, after console.Snapshot) figure.Run {
	var run figure.Run
	for _, machine := range after.Machines {
		run.Machines = append(run.Machines, machine.Name)
	}
	newest, pending := -1, map[int]bool{}
	for _, p := range before.Packets {
		newest, pending[p.Number] = max(newest, p.Number), p.Arrived == 0 && p.Fate != "dropped"
	}
	var older []figure.Packet
	for _, p := range after.Packets {
		if p.Number > newest {
			run.Packets = append(run.Packets, convert(p))
		} else if pending[p.Number] {
			older = append(older, convert(p))
		}
	}
	run.Packets = append(run.Packets, older...)

	// A frame that was stepped through in phases may have notes on both sides.
	isOlder := func(n console.Note) bool { return n.Frame != before.Frame }
	seen := len(slices.DeleteFunc(slices.Clone(before.Notes), isOlder))
	for _, note := range after.Notes {
		if note.Frame == before.Frame {
			seen--
		}
		if note.Frame > before.Frame || note.Frame == before.Frame && seen < 0 {
			run.Notes = append(run.Notes, figure.Note{Frame: note.Frame, Machine: note.Machine, Text: note.Text})
		}
	}
	return run
}

func convert(p console.Packet) figure.Packet {
	return figure.Packet{
		Number: p.Number, From: p.From, To: p.To, Sent: p.Sent, Arrived: p.Arrived,
		Lost: p.Fate == "dropped", Summary: p.Summary, Routine: !p.Matters, Data: p.Data, Fields: p.Labels,
	}
}
