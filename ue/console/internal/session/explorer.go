package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// An explorer searches for the fewest losses that make a history fail.
//
// A run is the same as the one before it up to its last drop, and may differ in any way after. So a way
// of dropping is extended only by packets that were sent, in that very run, after its last drop. That
// reaches every way exactly once, resends included.
type explorer struct {
	ctx         context.Context
	config      Config
	history     []record
	everyPacket bool
	progress    func(line string)
	tried       int
}

// A drop is one packet to lose.
type drop struct {
	number int
	record int    // of the experiment, during which it is sent
	about  string // its route and contents
}

func (d drop) line() string { return fmt.Sprint("drop next numbered ", d.number) }

// An outcome is how one run went.
type outcome struct {
	drops   []drop
	further []drop // the packets that could be dropped as well
	err     error
	failed  int // the record that gave err
}

// load makes a script's history the one to explore.
func (e *explorer) load(name string) error {
	if e.config.Files == nil {
		return errNoFiles
	}
	src, err := e.config.Files.ReadFile(name)
	if err != nil {
		return err
	}
	s := e.quietSession()
	if err := s.replay(e.ctx, nil); err != nil {
		return err
	}
	if err := s.RunScript(e.ctx, name, src); err != nil {
		return fmt.Errorf("it fails with no packet dropped: %s", err.Error()) // its expectation is not the user's
	}
	e.history = s.history
	return nil
}

func (e *explorer) quietSession() *Session {
	s := newSession(e.config)
	s.muted = true
	return s
}

// experiment returns what has happened in the last world.
func (e *explorer) experiment() []record { return e.history[lastWorld(e.history)+1:] }

// run tries every way of dropping one packet, then two, and so on. It returns the first that fails.
func (e *explorer) run(most int) (*outcome, error) {
	survivors := []outcome{e.try(nil)}
	for size := 1; size <= most && e.ctx.Err() == nil; size++ {
		ways := 0
		for _, run := range survivors {
			ways += len(run.further)
		}
		if e.tried+ways > limits.ExploreRuns {
			return nil, fmt.Errorf("nothing broke with up to %s, but there are %s of dropping %d, "+
				"and the limit is %s; shorten the script",
				text.Count(size-1, "packet"), text.Count(ways, "way"), size, text.Number(limits.ExploreRuns))
		}
		e.progress(fmt.Sprintf("Dropping %s: %s to try.", text.Count(size, "packet"), text.Count(ways, "way")))
		var broken *outcome
		if survivors, broken = e.extend(survivors, size < most); broken != nil {
			return broken, nil
		}
	}
	if e.ctx.Err() != nil {
		return nil, interrupted(e.ctx, "stopped after %s, none of which broke it", text.Count(e.tried, "way"))
	}
	return nil, nil
}

// extend tries each run with one more drop. With keep, it returns those that held.
func (e *explorer) extend(runs []outcome, keep bool) (held []outcome, broken *outcome) {
	const reportEvery = 250
	for _, run := range runs {
		for _, next := range run.further {
			result := e.try(append(slices.Clip(run.drops), next))
			if e.ctx.Err() != nil {
				return nil, nil
			}
			if e.tried++; result.err != nil {
				return nil, &result
			}
			if keep {
				held = append(held, result)
			}
			if e.tried%reportEvery == 0 {
				e.progress(fmt.Sprintf("  %s tried", text.Number(e.tried)))
			}
		}
	}
	return held, nil
}

// try runs the experiment once, in a session of its own.
func (e *explorer) try(drops []drop) outcome {
	s, result := e.quietSession(), outcome{drops: drops}
	if result.err = s.replay(e.ctx, e.history[:lastWorld(e.history)+1]); result.err != nil {
		return result
	}
	s.world.Spared = func(p *journal.Packet) {
		if (e.everyPacket || len(p.Bunches) > 0 || p.Handshake) &&
			(len(drops) == 0 || p.Number > drops[len(drops)-1].number) {
			summary := p.From + " → " + p.To + ": " + s.world.Views.Summary(p)
			result.further = append(result.further, drop{p.Number, result.failed, summary})
		}
	}
	for i, r := range e.experiment() {
		result.failed = i
		for _, line := range append(linesBefore(i, drops, false), r.line()) {
			if result.err = s.guarded(e.ctx, line); result.err != nil {
				return result
			}
		}
	}
	return result
}

// linesBefore returns the rules for the packets that one record of the experiment sends.
func linesBefore(record int, drops []drop, explained bool) (lines []string) {
	for _, d := range drops {
		switch {
		case d.record != record:
		case explained:
			lines = append(lines, text.Clip(d.line()+"   // "+d.about, text.Columns-2))
		default:
			lines = append(lines, d.line())
		}
	}
	return lines
}

// script returns what leads from any state to a run's failure.
func (e *explorer) script(run *outcome) string {
	lines, first := []string{"reset"}, lastWorld(e.history)
	for i, r := range e.history[:first+1] {
		if strings.EqualFold(r.text, "reset") {
			lines = lines[:1]
		} else if r.effect == prepares || i == first {
			lines = append(lines, r.line())
		}
	}
	for i, r := range e.experiment()[:run.failed+1] {
		lines = append(append(lines, linesBefore(i, run.drops, true)...), r.line())
	}
	return strings.Join(lines, "\n")
}
