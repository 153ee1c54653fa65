package detector

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/session"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
)

// A game is one session, with what the detector knows of it.
type game struct {
	testing.TB
	*rand.Rand
	session    *session.Session
	record     *record
	mechanisms []*mechanism // those that it plays with
	tally      *tally

	script   []string        // that makes it again
	mistakes map[string]bool // that it has made
	serial   int
	busiest  string // the crate that most of this round's moves are on
	careful  bool   // it flushes a crate's dormancy before each move

	// tamper, if set, changes each answer before it is checked.
	tamper func(*why.Answer)
}

var (
	crates  = []string{"placed", "caved", "a", "b", "c"}
	clients = []string{"c1", "c2"}
)

func pick[T any](g *game, from ...T) T { return from[g.IntN(len(from))] }

// newGame declares the classes of every mechanism, and starts a world in which nobody has joined.
func newGame(t testing.TB, seed uint64, tally *tally, options string) *game {
	g := &game{TB: t, Rand: rand.New(rand.NewPCG(seed, 0)), tally: tally, mistakes: map[string]bool{}}
	g.record = newRecord("")
	var err error
	if g.session, err = session.New(session.Config{Trace: g.hear}); err != nil {
		t.Fatal(err)
	}
	declarations := declarations()
	g.do("trace quiet", declarations, "place Crate placed NetDormancy="+pick(g, "DORM_Initial", "DORM_Awake"))
	g.do("place Crate caved sublevel Cave NetDormancy=" + pick(g, "DORM_Initial", "DORM_Awake"))
	g.record = newRecord(declarations)
	g.do(fmt.Sprintf("new clients=0 pawn=Hero seed=%d %s %s", seed+1, g.worldOptions(options), options))
	g.record.frame = g.session.World().Frame
	return g
}

// worldOptions picks whatever the given options leave open.
func (g *game) worldOptions(given string) string {
	var options []string
	for _, choices := range worlds {
		if name, _, _ := strings.Cut(choices[0], "="); !strings.Contains(given, name+"=") {
			options = append(options, pick(g, choices...))
		}
	}
	return strings.Join(options, " ")
}

func (g *game) do(entries ...string) {
	for _, entry := range entries {
		g.script = append(g.script, entry)
		g.record.typing(entry)
		if err := g.session.Exec(g.Context(), entry); err != nil {
			g.Fatalf("%s\n%v", strings.Join(g.script, "\n"), err)
		}
	}
}

// try types commands that have nothing to act on in some states, such as `release`, and are then refused.
func (g *game) try(commands ...string) {
	for _, command := range commands {
		g.record.typing(command)
		if err := g.session.Exec(g.Context(), command); err == nil {
			g.script = append(g.script, command)
		}
	}
}

// copyOn returns a machine's live copy of an object, by the simulation's account and not the journal's.
func (g *game) copyOn(machine string, o *ue.UObject) *ue.UObject {
	w := g.session.World()
	return w.CopyOf(w.Machine(machine), o)
}

// fill chooses a crate for each @, another for ^, a client for each %, and a new number for each #.
func (g *game) fill(line, crate string) string {
	g.serial++
	client := pick(g, clients...)
	return strings.NewReplacer(
		"@", crate, "^", pick(g, crates...), "c%", client, "%", client[1:], "#", fmt.Sprint(g.serial),
	).Replace(line)
}

// move makes one random move.
func (g *game) move() {
	m := pick(g, pick(g, g.mechanisms...).moves...)
	if m.mistake != "" {
		g.mistakes[m.mistake] = true
	}
	line, crate := m.line, pick(g, g.busiest, g.busiest, pick(g, crates...))
	if m.isCommand {
		g.try(g.fill(line, crate))
		return
	}
	if g.careful && m.machine == "" {
		line = "@.FlushNetDormancy(); " + line
	}
	g.do(g.fill(fmt.Sprintf("on %s if @ != nil { %s }", cmp.Or(m.machine, "server"), line), crate))
}

// play runs a whole game: rounds of moves on a bad link, each followed by a time of rest.
func (g *game) play(rounds int) {
	g.careful = g.IntN(2) == 0
	g.mechanisms = slices.DeleteFunc(slices.Clone(mechanisms), func(*mechanism) bool {
		return g.IntN(5) != 0
	})
	g.mechanisms = append(g.mechanisms, pick(g, mechanisms...), badLinks)
	if g.session.World().Setup.UsesIris() && g.IntN(2) == 0 {
		g.mechanisms = append(g.mechanisms, filters)
	}
	g.playWith(rounds, g.mechanisms...)
}

func (g *game) playWith(rounds int, chosen ...*mechanism) {
	g.mechanisms = chosen
	g.do("join", "join")
	for _, crate := range crates[2:] {
		g.do(fmt.Sprintf("spawn Crate %s NetUpdateFrequency=%d", crate, pick(g, 100, 100, 10, 2)))
	}
	g.do(fmt.Sprint("run ", 1+g.IntN(20)))
	g.busiest = crates[0]
	for range rounds {
		g.rest(g.askAround(g.busiest, g.busiest, pick(g, crates...)))
		g.busiest = pick(g, crates...)
		g.do(pick(g, weather...))
		for range 2 + g.IntN(14) {
			for range 1 + g.IntN(3) {
				g.move()
			}
			if frames := pick(g, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6, 50, 170); frames > 0 {
				g.do(fmt.Sprint("run ", frames))
			}
			if g.IntN(3) == 0 {
				g.askAround(g.busiest) // the game goes on, so its promises are void
			}
		}
	}
}

// askAround asks about everything that the game plays with, and returns what it was promised.
func (g *game) askAround(crates ...string) (promises []promise) {
	for _, m := range g.mechanisms {
		for _, subject := range m.subjects {
			asked := map[string]bool{}
			for _, crate := range crates {
				question := g.fill(subject+pick(g, " c%", " c%", " c%", " c%", " c%", " c%", " server", ""), crate)
				if !asked[question] {
					asked[question] = true
					promises = append(promises, g.promisesOf(question, g.ask(question))...)
				}
			}
		}
	}
	return promises
}

// ask checks what can be checked at once of the answers to a question. One about what does not exist has none.
func (g *game) ask(question string) []why.Answer {
	answers, err := g.session.World().Views.Ask(strings.Fields(question))
	if err != nil {
		return nil
	}
	for i := range answers {
		if g.tamper != nil {
			g.tamper(&answers[i])
		}
		g.tally.count(g, question, answers[i])
		for _, f := range answers[i].Findings {
			fault := cmp.Or(g.checkWords(f), g.checkCitations(f), g.checkBlame(f), g.checkState(answers[i], f),
				g.checkReplay(answers[i], f), g.checkTerms(answers[i]))
			if fault != "" {
				g.lie(len(g.script), question, answers[i], fault)
			}
		}
	}
	return answers
}

// rest heals the link and leaves the game alone. Then what was promised must have happened, and be over.
func (g *game) rest(promises []promise) {
	g.record.watch()
	g.try(heal...)
	g.do("net off", "run 9s") // longer than it takes an irrelevant actor's channel to close
	for _, p := range promises {
		g.tally.promises++
		if fault := g.checkPromise(p); fault != "" {
			g.lie(p.entries, p.question, p.answer, fault)
		}
	}
	for _, p := range g.askAround(g.busiest, pick(g, crates...)) {
		if p.Outcome != why.Never {
			g.lie(p.entries, p.question, p.answer, "the world is at rest, and this expects something to happen")
		}
	}
}

func wordsOf(a why.Answer) string { return text.Terminal(a.Blocks()...) }

// lie fails the test with a script that asks the question again.
func (g *game) lie(entries int, question string, a why.Answer, fault string) {
	g.tally.lies++
	g.Fatalf("%s\nwhy %s\n\n%s\nFALSE: %s", strings.Join(g.script[:entries], "\n"), question, wordsOf(a), fault)
}
