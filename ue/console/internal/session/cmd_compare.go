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

// usualComparison is what a plain `compare` runs. Each set overrules whatever in `new` it could not be combined with.
var usualComparison = []comparedSet{
	{"engine=4.21", "engine=4.21 iris=off"},
	{"engine=5.5", "engine=5.5 iris=off"},
	{"Iris", "engine=5.5 iris=on graph=none"},
}

type comparedSet struct{ title, options string }

const mostCompared = 4

var compareCommand = &command{
	name:    "compare",
	usage:   "compare [OPTIONS; OPTIONS ...]",
	summary: "Runs this world again under other options, and shows what ends differently",
	details: fmt.Sprintf(`
Each set of options is added to the last ´new´, and everything since then is run again. With none, it
runs 4.21, 5.5, and 5.5 with Iris and no graph. One set is compared with this world as it is. There may be up to %d.

It shows which ´expect´ lines hold, who has which actor, values, callbacks and their order, warnings,
and the bytes sent since the login. Your own world is not touched.`, mostCompared),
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
	for _, set := range sets {
		run := c.runUnder(c.ctx, set)
		if c.ctx.Err() != nil {
			return interrupted(c.ctx, "stopped after %s", text.Count(len(runs), "run"))
		}
		runs = append(runs, run)
	}
	c.emit(contrast.Show(runs)...)
	return nil
}

// comparedSets reads the sets of options. The empty one stands for the world as it is.
func comparedSets(c *call) (sets []comparedSet, err error) {
	for set := range strings.SplitSeq(c.args, ";") {
		words := script.Words(set)
		if _, err := parseSetup(words); err != nil {
			return nil, err
		}
		if len(words) > 0 {
			options := strings.Join(words, " ")
			sets = append(sets, comparedSet{options, options})
		}
	}
	switch {
	case len(sets) == 0:
		return usualComparison, nil
	case len(sets) == 1:
		return slices.Insert(sets, 0, comparedSet{}), nil
	case len(sets) > mostCompared:
		return nil, c.misuse("compare takes up to %d sets of options, and here are %d", mostCompared, len(sets))
	}
	return sets, nil
}

// runUnder plays this world again in a session of its own, with more options. An expect that fails is passed over.
func (s *Session) runUnder(ctx context.Context, set comparedSet) *contrast.Run {
	run, again, first := contrast.NewRun(set.title), newSession(s.config), lastWorld(s.history)+1
	again.muted = true
	again.config.With += " " + set.options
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
