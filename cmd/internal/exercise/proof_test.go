//go:build proof

package exercise

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestProof shows for each exercise that right answers pass, that the start and the wrong answers fail and say which
// idea was missed, and that every mutant of the answer either fails or is explained.
func TestProof(t *testing.T) {
	if IsCopy(moduleRoot) {
		t.Skip("a working copy has blanks")
	}
	o, all := loadBook(t)
	require.NotEmpty(t, all)
	var total tally
	t.Cleanup(func() { t.Log(&total) })

	// A parallel subtest waits until this function returns, and by then chosen holds those that -run lets in.
	var chosen []*Exercise
	dir := t.TempDir()
	build := sync.OnceValues(func() (*schemata, error) { return buildSchemata(t.Context(), o, chosen, dir) })
	var failedBuild sync.Once
	for _, e := range all {
		t.Run(path.Base(e.Package())+"/"+e.ID(), func(t *testing.T) {
			chosen = append(chosen, e)
			t.Parallel()
			s, err := build()
			if err != nil {
				failedBuild.Do(func() { t.Error(err) })
				t.SkipNow()
			}
			r := s.runReal(t, e)
			require.True(t, r.passed(), "the real code fails:\n%s", r.report(e))
			proveAnswers(t, s, e)
			proveMutants(t, s, e, &total)
		})
	}
}

func proveAnswers(t *testing.T, s *schemata, e *Exercise) {
	for _, v := range s.versions[e] {
		if v.kind == mutant {
			continue
		}
		tests := s.testsOf(e)
		if v.kind == wrong {
			tests = e.Tests
		}
		r := s.run(t, e, v, tests)
		failures := r.ordered(e)
		complain := func(fault string) { t.Errorf("%s: %s: %s\n%s", v.place, v.name, fault, r.report(e)) }
		switch {
		case v.kind == silent:
			if !r.passed() && !strings.Contains(e.Task, v.narrator) {
				complain("the tests demand this narration, and the task does not name it")
			}
		case v.kind == right:
			if !r.passed() {
				complain("this right answer fails")
			}
		case len(failures) == 0 || !slices.Contains(e.Tests, failures[0].test):
			complain("none of the tests that `tests:` names fails")
		case len(r.notRun) > 0 && v.kind == start:
			complain("this ends the whole run; does a subtest lack `defer blank.Catch(t)`?")
		case failures[0].kind == crash:
			complain("this must fail an assertion, and not panic or hang")
		case !leadsWithIdea(r.report(e), failures[0]):
			complain("give this assertion a message that names the idea missed")
		default:
			t.Logf("%s:\n%s", v.name, failures[0])
		}
	}
}

func leadsWithIdea(report string, f failure) bool {
	return f.idea != "" && strings.HasPrefix(strings.ToLower(report), strings.ToLower(f.idea))
}

type tally struct{ killed, explained, unexplained atomic.Int32 }

func (n *tally) String() string {
	killed, explained := n.killed.Load(), n.explained.Load()
	return fmt.Sprintf("%d mutants: %d killed, %d explained", killed+explained+n.unexplained.Load(), killed, explained)
}

func proveMutants(t *testing.T, s *schemata, e *Exercise, total *tally) {
	stale := maps.Clone(e.survivors)
	var unexplained []string
	bare := map[string]string{}
	lastKiller := e.Tests[:1] // neighbouring mutants tend to fail the same test, so it goes first
	for _, v := range s.versions[e] {
		if v.kind != mutant {
			continue
		}
		rounds := [][]string{s.testsOf(e)}
		if e.survivors[v.name] == 0 {
			rounds = [][]string{lastKiller, e.Tests, s.testsOf(e)}
		}
		var r run
		for _, tests := range rounds {
			if r = s.run(t, e, v, tests); !r.passed() {
				break
			}
		}
		if len(r.failures) > 0 && slices.Contains(e.Tests, r.failures[0].test) {
			lastKiller = []string{r.failures[0].test}
		}
		switch {
		case !r.passed():
			total.killed.Add(1)
			if len(r.failures) > 0 && r.failures[0].kind == assertion && !leadsWithIdea(r.report(e), r.failures[0]) {
				bare[r.failures[0].place] = v.name
			}
		case e.survivors[v.name] != 0:
			total.explained.Add(1)
			delete(stale, v.name)
		default:
			total.unexplained.Add(1)
			unexplained = append(unexplained, "~ "+v.name)
		}
	}
	if unexplained != nil {
		t.Errorf("%s: these mutants pass; kill each with a test, or give the reason under -- survivors --\n%s",
			e.File, strings.Join(unexplained, "\n"))
	}
	for _, name := range slices.Sorted(maps.Keys(stale)) {
		t.Errorf("%s:%d: no such mutant survives any more: %s", e.File, stale[name], name)
	}
	for _, place := range slices.Sorted(maps.Keys(bare)) {
		t.Errorf("%s: this assertion needs a message that names the idea missed by %s", place, bare[place])
	}
}
