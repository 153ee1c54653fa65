package detector

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
	"github.com/replbook/replbook/ue/trace"
)

var replays = flag.Int("replays", 4, "how many random games to record, play and ask about")

// A reel is the detector's own account of a recording and its playback.
type reel struct {
	unframed []trace.Item
	seconds  float64               // of what the demo machine is reading
	cues     map[why.Citation]bool // that could truthfully be cited
	mentions map[mention][]float64 // each time that the recording, or the playback, had something
}

// A mention is an object, or with a name one of its properties or calls.
type mention struct {
	object *ue.UObject
	name   string
}

func (r *reel) note(o trace.Object, path string, seconds float64) {
	if r.cues == nil {
		r.cues, r.mentions = map[why.Citation]bool{}, map[mention][]float64{}
	}
	m := mention{journal.Base(o), journal.PropertyOf(path)}
	r.cues[why.Citation{Claim: why.Cued, Object: m.object, Path: m.name, Value: text.ReplayTime(seconds)}] = true
	r.mentions[m] = append(r.mentions[m], seconds)
}

func (r *reel) hear(machine string, event trace.Event) {
	if recorded, ok := event.(trace.Recorded); ok {
		if sent, ok := recorded.Event.(trace.PacketSent); ok && sent.Conn != "checkpoint" {
			for _, bunch := range sent.Bunches {
				r.unframed = append(r.unframed, bunch.Items...)
			}
		}
	}
	if progress, ok := event.(trace.ReplayProgress); ok {
		r.seconds = float64(float32(progress.Seconds))
		for ; progress.Step == trace.ReplayFrameWritten && len(r.unframed) > 0; r.unframed = r.unframed[1:] {
			r.note(r.unframed[0].Object, r.unframed[0].Name, r.seconds)
		}
	}
	if machine != journal.Demo {
		return
	}
	switch e := event.(type) {
	case trace.ObjectCreated:
		r.note(e.Object, "", r.seconds)
	case trace.PropertyReceived:
		if !e.Late {
			r.note(e.Object, e.Path, r.seconds)
		}
	case trace.CallReceived:
		r.note(e.Object, e.Function, r.seconds)
	case trace.ReplayCallSkipped:
		r.note(e.Object, e.Function, r.seconds)
	}
}

// checkReplay holds a finding about the demo machine to the reel, and to that machine's world.
func (g *game) checkReplay(a why.Answer, f why.Finding) string {
	if a.Machine != journal.Demo || f.Object == nil {
		return ""
	}
	w, mentions := g.session.World(), g.record.reel.mentions
	twin, now := w.CopyOf(w.Sim.Demo, f.Object), w.Playback.GetDemoCurrentTime()
	member := journal.PropertyOf(a.Subject.Path)
	if p := a.Subject.Property; p == nil && !a.Subject.IsRPC() || p != nil && !p.Replicated {
		member = "" // the finding may be about another member, which its citation names
	}
	var cued float64
	for _, c := range f.Citations {
		if c.Claim == why.Cued {
			cued, _ = strconv.ParseFloat(strings.TrimSuffix(c.Value, " s"), 64) // checkCitations has matched it
		}
	}
	const rounding = 0.006
	holds := true
	switch f.Cause {
	case why.NotPlayed:
		holds = twin == nil
	case why.PlayedSpawn, why.PlayedWithMap, why.PlayedPart, why.PlayedValue:
		holds = twin != nil
	case why.SpawnsLater, why.ValueLater, why.CallLater:
		holds = cued > now-rounding
	case why.EndedEarlier, why.CallBefore, why.CallJumped, why.CallPlayed, why.ValueFromFrame, why.ValueFromJump:
		holds = cued < now+rounding
	case why.ValueNever, why.CallNever:
		holds = member == "" || mentions[mention{f.Object, member}] == nil
	case why.NeverInAFrame, why.MadeTooLate, why.LeftOutAsOwn, why.LeftOutAsLocal, why.LeftOutByFlag:
		holds = mentions[mention{f.Object, ""}] == nil
	case why.ValueUnread:
		holds = member == "" || mentions[mention{twin, member}] == nil
	}
	if !holds {
		return fmt.Sprintf("the playback is not in that state: %s", f)
	}
	return ""
}

// replayed returns the replicated values on a machine that are the same however a playback came to its time. A late
// joiner's COND_InitialOnly and inactive values are not, and it gets no torn-off or temporary actor.
func (g *game) replayed(machine string) map[string]string {
	w, values := g.session.World(), map[string]string{}
	for _, actor := range w.Machine(machine).World.Actors() {
		if actor.BTearOff || actor.BNetTemporary {
			values["let go"] = ""
		}
		if actor.GetClass().GetName() != "Crate" {
			continue
		}
		name := w.Name(&actor.UObject)
		for _, property := range []string{"Plain", "Both", "List", "Others", "Mine", "Friend", "Blob"} {
			p := actor.GetClass().FindProperty(property)
			values[name+"."+property] = p.Format(p.ValueIn(&actor.UObject), w.Name)
		}
		for _, inner := range actor.Subobjects() {
			for _, p := range inner.GetClass().PropertyLink {
				if p.Replicated {
					values[name+" holds "+inner.GetClass().GetName()+" "+p.Format(p.ValueIn(inner), w.Name)] = ""
				}
			}
		}
	}
	return values
}

// recordAndPlay records a random game, plays it through, and then jumps about in it.
func (g *game) recordAndPlay() {
	g.careful = g.IntN(2) == 0
	g.mechanisms = slices.DeleteFunc(slices.Clone(mechanisms), func(m *mechanism) bool {
		// Travel ends a recording, and an actor that is too big stops its checkpoints.
		return g.IntN(2) == 0 || m.name == "travel" || m.name == "size"
	})
	g.do("join", "join", "cvar demo.CheckpointUploadDelayInSeconds 1", "spawn Crate a", "spawn Crate b",
		fmt.Sprint("spawn Crate c NetUpdateFrequency=", pick(g, 100, 2)), "run 20")
	play := func(turns int) {
		for range turns {
			g.busiest = pick(g, crates...)
			for range 1 + g.IntN(4) {
				g.move()
			}
			g.do(fmt.Sprint("run ", pick(g, 1, 1, 2, 3, 5, 12)))
			if g.IntN(5) == 0 {
				g.askAround(g.busiest) // the second driver must not confuse the answers about the game
			}
		}
	}
	play(3)
	g.do("demorec")
	play(25)
	g.do("demostop", "demoplay match")

	playback := g.session.World().Playback
	seen, times := map[float64]map[string]string{}, []float64{}
	for !g.session.World().Journal.Playback().Ended.Happened() {
		g.do(fmt.Sprint("run ", 5+g.IntN(15)))
		times = append(times, playback.GetDemoCurrentTime())
		seen[playback.GetDemoCurrentTime()] = g.replayed(journal.Demo)
	}
	g.askOfDemo()
	for range 6 {
		seconds := pick(g, times...)
		g.do(fmt.Sprint("demoscrub ", seconds))
		if _, letGo := seen[seconds]["let go"]; !letGo && !assert.Equal(g, seen[seconds], g.replayed(journal.Demo)) {
			g.Fatalf("%s\nA jump and plain playing disagree.", strings.Join(g.script, "\n"))
		}
		g.do(fmt.Sprint("run ", 1+g.IntN(6)))
		g.askOfDemo()
	}
	assert.Empty(g, g.session.World().Journal.Playback().Ended.Event.Reason)
}

func (g *game) askOfDemo() {
	crate := pick(g, crates...)
	g.ask(journal.Demo)
	for _, m := range g.mechanisms {
		for _, subject := range m.subjects {
			if subject != "c%" {
				g.ask(g.fill(subject+" demo", crate))
			}
		}
	}
}

func TestRandomReplays(t *testing.T) {
	total := newTally()
	for seed := *firstSeed; seed < *firstSeed+uint64(*replays); seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			newGame(t, seed, total, systemOf(seed)).recordAndPlay()
		})
	}
	t.Logf("%d answers, with %d citations; %d false, %d not known", total.answers, total.citations, total.lies,
		total.unknown)
	assert.Less(t, total.unknown*50, total.answers, `"I do not know" must be under 2% of answers`)
}

func TestARecordingDoesNotHideAMarkFromWhy(t *testing.T) {
	g := newGame(t, 1, newTally(), "net.IsPushModelEnabled=1 graph=none")
	g.do("join", "spawn Crate a NetUpdateFrequency=0.2", "run 1s",
		"a.Pushed = 1; MarkPropertyDirty(a.Pushed)", "demorec", "run 5")
	answers := g.ask("a.Pushed c1")
	assert.False(t, answers[0].Has(why.NotMarkedDirty))
}

func TestAnInjectedReplayCauseIsNamed(t *testing.T) {
	played := func(script string) string {
		return "cvar demo.CheckpointUploadDelayInSeconds 3 | demorec | run 1s | " + script +
			" | run 3s | demostop | demoplay match | "
	}
	for i, in := range []injection{
		inject("owner only", played("a.Mine = #")+"run 2s", "a.Mine demo", why.ValueWithheld, why.ValueUnread),
		inject("not yet", played("a.Plain = #")+"run 1", "a.Plain demo", why.ValueLater),
		inject("skipped", played("a.Ring(#)")+"demoscrub 2", "a.Ring demo", why.CallJumped),
		inject("before the checkpoint", played("a.Ring(#)")+"demoscrub 3.5", "a.Local demo", why.ValueNotTagged,
			why.RemadeByJump, why.CallBefore),
		inject("crowded out", played("a.Spark(1); a.Spark(2); a.Spark(3)")+"run 2s", "a.Spark demo", why.CallPlayed,
			why.CallCrowdedOut),
		inject("unicast", played("a.Tell(#)")+"run 2s", "a.Tell demo", why.OnlyMulticasts),
		inject("controller", played("run 1")+"run 1", "pc1 demo", why.LeftOutAsOwn),
		inject("game mode", played("run 1")+"run 1", "gamemode demo", why.LeftOutAsLocal),
		inject("flag", played("spawn Crate c bRelevantForNetworkReplays=false")+"run 2s", "c demo", why.LeftOutByFlag),
		inject("too brief", played("spawn Crate c | c.Destroy()")+"run 2s", "c demo", why.NeverInAFrame),
		inject("owner's subobject", played(useList+"a.Offer(COND_OwnerOnly)")+"run 2s", "a.Prize.Age demo",
			why.SubobjectWithheld).saying("owns nothing"),
		inject("owner's component", played(useList+"a.Stow(); a.SetReplicatedComponentNetCondition(a.Sack, "+
			"COND_SkipReplay)")+"run 2s", "a.Prize.Age demo", why.SubobjectWithheld),
		inject("gone", played("a.Destroy()")+"run 2s", "a demo", why.EndedEarlier),
	} {
		t.Run(in.name, func(t *testing.T) {
			newGame(t, uint64(i), newTally(), "").inject(in)
		})
	}
}
