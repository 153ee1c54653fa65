package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/contrast"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

// usualComparison is what a plain `compare` runs.
var usualComparison = []string{
	"engine=4.21",
	"engine=5.5",
}

const mostCompared = 4

var compareCommand = &command{
	name:    "compare",
	usage:   "compare [OPTIONS; OPTIONS ...]",
	summary: "Runs this world again under other options, and shows what ends differently",
	details: fmt.Sprintf(`
Each set of options is added to the last ´new´, and everything since then is run again. With none, the
sets are ´%s´. One set is compared with this world as it is. There may be up to %d.

It shows which ´expect´ lines hold, who has which actor, values, callbacks and their order, warnings,
and the bytes sent since the login. Your own world is not touched.`, strings.Join(usualComparison, "; "), mostCompared),
	example: `
class Dial : Actor bReplicates { var N int Replicated PushModel }
spawn Dial dial
settle
dial.N = 4
run 1s
compare`,
	yields:   true,
	complete: completeNew,
	run:      runCompare,
}

func runCompare(c *call) error {
	sets, err := comparedSets(c)
	if err != nil || c.muted {
		return err
	}
	var runs []*contrast.Run
	for _, options := range sets {
		run := c.runUnder(c.ctx, options)
		if c.ctx.Err() != nil {
			return interrupted(c.ctx, "stopped after %s", text.Count(len(runs), "run"))
		}
		runs = append(runs, run)
	}
	c.emit(contrast.Show(runs)...)
	return nil
}

// comparedSets reads the sets of options. The empty one stands for the world as it is.
func comparedSets(c *call) (sets []string, err error) {
	for set := range strings.SplitSeq(c.args, ";") {
		words := script.Words(set)
		if _, err := parseSetup(words); err != nil {
			return nil, err
		}
		if len(words) > 0 {
			sets = append(sets, strings.Join(words, " "))
		}
	}
	switch {
	case len(sets) == 0:
		return usualComparison, nil
	case len(sets) == 1:
		return slices.Insert(sets, 0, ""), nil
	case len(sets) > mostCompared:
		return nil, c.misuse("compare takes up to %d sets of options, and here are %d", mostCompared, len(sets))
	}
	return sets, nil
}

// runUnder plays this world again in a session of its own, with more options. An expect that fails is passed over.
func (s *Session) runUnder(ctx context.Context, options string) *contrast.Run {
	run, again, first := contrast.NewRun(options), newSession(s.config), lastWorld(s.history)+1
	again.muted = true
	again.config.With += " " + options
	again.config.Trace = func(machine string, event trace.Event) {
		if first == 0 || again.world != nil { // a replay's `new` runs in a world that is made only for that
			run.Hear(machine, event)
		}
	}
	if err := again.replay(ctx, s.history[:first]); err != nil {
		run.Stop(err)
		return run
	}
	run.LoggedIn()
	for _, r := range s.history[first:] {
		err := again.guarded(ctx, r.line())
		if errors.Is(err, ErrExpect) {
			run.Unmet(firstLine(r.line()))
		} else if err != nil {
			run.Stop(fmt.Errorf("`%s`: %w", firstLine(r.line()), err))
			break
		}
	}
	run.End(again.world)
	return run
}
