package detector

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue/console/internal/why"
)

var (
	wanted    = flag.Int("answers", 3_000, "how many answers to check, in random games")
	firstSeed = flag.Uint64("seed", 0, "of the first game")
	trials    = flag.Int("trials", 1, "in how many random worlds to make each mistake")
	onlyIris  = flag.Bool("iris", false, "play every game under Iris, and not one in four")
	doubts    = flag.Bool("doubts", false, `print a script for each "I do not know"`)
)

type tally struct {
	answers, unknown, citations, promises, lies int
	causes                                      map[*why.Cause]bool
}

func newTally() *tally { return &tally{causes: map[*why.Cause]bool{}} }

func (t *tally) count(g *game, question string, a why.Answer) {
	t.answers++
	for _, f := range a.Findings {
		t.causes[f.Cause] = true
		t.citations += len(f.Citations)
	}
	if !a.Has(why.Unknown) {
		return
	}
	t.unknown++
	if *doubts {
		g.Logf("%s\nwhy %s\n\n%sDOUBT", strings.Join(g.script, "\n"), question, wordsOf(a))
	}
}

func TestRandomGames(t *testing.T) {
	const rounds = 5
	total, seed := newTally(), *firstSeed
	for ; total.answers < *wanted && total.lies < 20; seed++ {
		before := total.answers
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { newGame(t, seed, total, systemOf(seed)).play(rounds) })
		if total.answers == before {
			t.Fatal("the game asked nothing")
		}
	}
	t.Logf("%d games: %d answers, with %d citations and %d promises; %d false, %d not known; %d of %d causes met",
		seed-*firstSeed, total.answers, total.citations, total.promises, total.lies, total.unknown,
		len(total.causes), len(why.Causes))
	for _, cause := range why.Causes {
		if *doubts && !total.causes[cause] {
			t.Log("never met:", cause.Words)
		}
	}
	assert.Less(t, total.unknown*100, total.answers, `"I do not know" must be under 1% of answers`)
}

func TestAnInjectedCauseIsNamed(t *testing.T) {
	seed := *firstSeed
	for _, m := range mechanisms {
		for _, in := range m.injections {
			t.Run(m.name+"/"+in.name, func(t *testing.T) {
				for range *trials {
					seed++
					newGame(t, seed, newTally(), in.world).inject(in)
				}
			})
		}
	}
}

// inject makes one mistake in a world at rest, beside some lag and harmless traffic.
func (g *game) inject(in injection) {
	for _, m := range mechanisms {
		for cause, mistake := range m.blames {
			g.mistakes[mistake] = g.mistakes[mistake] || slices.Contains(in.causes, cause)
		}
	}
	g.do("join", "join", "spawn Crate a", "spawn Crate b", "run 1500ms", fmt.Sprint("net PktLag=", pick(g, 0, 20, 60)))
	for _, line := range in.script {
		g.do(g.fill("if b != nil { b.Plain = # }", ""), g.fill(line, ""))
	}
	answers := g.ask(in.question)
	if len(answers) == 0 {
		g.Fatalf("%s\nwhy %s is refused", strings.Join(g.script, "\n"), in.question)
	}
	for waited := 0; waited < in.frames && !answers[0].Has(in.causes[0]); waited++ {
		g.do("run 1")
		answers = g.ask(in.question)
	}
	for _, cause := range in.causes {
		if !answers[0].Has(cause) {
			g.lie(len(g.script), in.question, answers[0], "it does not say: "+cause.Words)
		}
	}
	if words := strings.Join(strings.Fields(wordsOf(answers[0])), " "); !strings.Contains(words, in.says) {
		g.lie(len(g.script), in.question, answers[0], "it does not say: "+in.says)
	}
	if promises := g.promisesOf(in.question, answers); len(promises) > 0 {
		g.rest(promises)
	}
}

// caught stands in for a test, and ends the game at its first failure.
type caught struct {
	testing.TB
	fault string
}

func (c *caught) Fatalf(format string, args ...any) {
	_, c.fault, _ = strings.Cut(fmt.Sprintf(format, args...), "FALSE: ")
	panic(c)
}

// Each check must be able to fail.
func TestForgedAnswersAreCaught(t *testing.T) {
	swap := func(from, to why.Outcome) func(*why.Finding) {
		return func(f *why.Finding) {
			if f.Promise.Outcome == from {
				f.Promise.Outcome = to
			}
		}
	}
	cite := func(forge func(*why.Citation)) func(*why.Finding) {
		return func(f *why.Finding) {
			if len(f.Citations) > 0 {
				forged := f.Citations[0]
				forge(&forged)
				f.Citations = append(f.Citations, forged)
			}
		}
	}
	recast := func(from, to *why.Cause) func(*why.Finding) {
		return func(f *why.Finding) {
			if f.Cause == from {
				f.Cause = to
			}
		}
	}
	for name, forgery := range map[string]struct {
		forge func(*why.Finding)
		fault string
	}{
		"frame":    {cite(func(c *why.Citation) { c.Frame += 1000 }), "does not bear out"},
		"packet":   {cite(func(c *why.Citation) { c.Packet = min(c.Packet, 1) }), "does not bear out"},
		"value":    {cite(func(c *why.Citation) { c.Value += "1" }), "does not bear out"},
		"uncited":  {func(f *why.Finding) { f.Citations = nil }, "not among its citations"},
		"never":    {swap(why.Never, why.Comes), "expects something to happen"},
		"comes":    {swap(why.Comes, why.Never), "did not hold"},
		"blame":    {recast(why.LastCompared, why.NotMarkedDirty), "no such mistake"},
		"presence": {recast(why.HasSince, why.HasNot), "not in that state"},
	} {
		t.Run(name, func(t *testing.T) {
			// Another check may catch a forgery first, so play on until this one has.
			fault := ""
			for seed := uint64(0); seed < 20 && !strings.Contains(fault, forgery.fault); seed++ {
				fault = firstFault(t, seed, forgery.forge)
			}
			assert.Contains(t, fault, forgery.fault)
		})
	}
}

func firstFault(t *testing.T, seed uint64, forge func(*why.Finding)) (fault string) {
	c := &caught{TB: t}
	defer func() {
		if r := recover(); r != nil && r != c {
			panic(r)
		}
		fault = c.fault
	}()
	g := newGame(c, seed, newTally(), "")
	g.tamper = func(a *why.Answer) {
		for i := range a.Findings {
			forge(&a.Findings[i])
		}
	}
	g.play(3)
	return ""
}
