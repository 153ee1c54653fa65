//go:build proof

package exercise

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// schemata are the chapters' test programs, with every version of every exercise's functions compiled in. Building is
// what costs, so that is done once, and an environment variable picks the version for each run.
type schemata struct {
	*originals
	dir      string
	versions map[*Exercise][]*version
	real     sync.Map // each chapter's run with the real code, as a func() run
}

// A version is code that stands in for some of an exercise's functions.
type version struct {
	id          int
	kind        versionKind
	name, place string // place is file:line
	narrator    string // the function that a silent version does not call
	bodies      []body
}

type versionKind int

const (
	start versionKind = iota
	wrong
	right
	mutant
	silent // the answer without one of the calls that report to the REPL
)

const versionVariable = "EXERCISE_VERSION"

// switchFile joins each package that has versions. The limits make a runaway mutant fail at once, whatever the load.
const switchFile = `package %s

import ("os"; "runtime/debug"; "strconv")

var exerciseVersion, _ = strconv.Atoi(os.Getenv("` + versionVariable + `"))
var _ = debug.SetMaxStack(16 << 20)
var exerciseFirst any

func exerciseFrozen[T any](value T) T {
	if exerciseFirst == nil {
		exerciseFirst = value
	}
	return exerciseFirst.(T)
}

func exerciseTurn(turns *int) {
	if *turns++; *turns > 100_000 {
		panic("this loop never ends")
	}
}
`

func buildSchemata(ctx context.Context, o *originals, exercises []*Exercise, dir string) (*schemata, error) {
	s := &schemata{originals: o, dir: dir, versions: map[*Exercise][]*version{}}
	checker, err := newChecker(ctx, o, exercises)
	if err != nil {
		return nil, err
	}
	args := []string{"-c", "-vet=off", "-ldflags=-s -w", "-o", dir}
	var all []*version
	for _, e := range exercises {
		if s.versions[e], err = versionsOf(e, checker); err != nil {
			return nil, err
		}
		all = append(all, s.versions[e]...)
		args = append(args, e.Package())
	}
	files, err := merge(checker, all)
	if err != nil {
		return nil, err
	}
	cmd, remove, err := goWithOverlay(ctx, files, "test", args...)
	if err != nil {
		return nil, err
	}
	defer remove()
	cmd.Dir = moduleRoot
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("does not compile (%w):\n%s", err, output)
	}
	return s, nil
}

func versionsOf(e *Exercise, c *checker) ([]*version, error) {
	bodies, err := c.beginning(e)
	if err != nil {
		return nil, err
	}
	// Merged with the real code, the start could lean on an import that the learner's file will lack.
	if err := c.compiles(bodies); err != nil {
		return nil, e.errorf(1, "the start does not compile: %w", err)
	}
	versions := []*version{{kind: start, name: "the start", place: e.File + ":1", bodies: bodies}}
	for i, v := range slices.Concat(e.wrong, e.right) {
		answer := &version{kind: wrong, name: v.label, place: fmt.Sprintf("%s:%d", e.File, v.line)}
		if i >= len(e.wrong) {
			answer.kind = right
		}
		if answer.bodies, err = c.edited(e, v); err != nil {
			return nil, err
		}
		versions = append(versions, answer)
	}
	solution, err := c.solution(e)
	for _, b := range solution {
		f, err := c.function(b.fn)
		if err != nil {
			return nil, err
		}
		prefix := ""
		if len(solution) > 1 {
			prefix = f.decl.Name.Name + ": "
		}
		versions = append(versions, mutate(f, prefix)...)
	}
	return versions, err
}

// merge numbers the versions, and returns the files in which each function begins by switching to the chosen one.
func merge(c *checker, versions []*version) (overlay, error) {
	cases := map[string]body{} // by function
	for i, v := range versions {
		v.id = i + 1
		for _, b := range v.bodies {
			f, err := c.function(b.fn)
			if err != nil {
				return nil, err
			}
			// The line directive makes the compiler blame the exercise's file for an error in a wrong answer.
			call := fmt.Sprintf("func() %s {\n//line %s\n%s\n}()", f.results(), v.place, b.text)
			if f.results() == "" {
				call += "\nreturn"
			} else {
				call = "return " + call
			}
			m := cases[b.fn.FullName()]
			cases[b.fn.FullName()] = body{b.fn, fmt.Sprintf("%scase %d:\n%s\n", m.text, v.id, call),
				slices.Concat(m.imports, b.imports)}
		}
	}
	files := overlay{}
	var bodies []body
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		b := cases[name]
		f, _ := c.function(b.fn) // it was found above
		b.text = fmt.Sprintf("\nswitch exerciseVersion {\n%s}\n//line %s:%d\n%s",
			b.text, path.Base(b.fn.File), b.fn.Line+1, strings.TrimSpace(f.body()))
		bodies = append(bodies, b)
		files[path.Dir(b.fn.File)+"/exercise_version.go"] = fmt.Appendf(nil, switchFile, f.pkg.Name())
	}
	rewritten, err := c.rewrite(c.tree, bodies)
	maps.Copy(files, rewritten)
	return files, err
}

// runReal runs the tests of e's chapter on the real code.
func (s *schemata) runReal(t *testing.T, e *Exercise) run {
	runIt := func() run { return s.run(t, e, &version{}, s.testsOf(e)) }
	once, _ := s.real.LoadOrStore(e.Chapter, sync.OnceValue(runIt))
	return once.(func() run)()
}

// run runs some tests of e's chapter on v.
func (s *schemata) run(t *testing.T, e *Exercise, v *version, tests []string) run {
	program := filepath.Join(s.dir, path.Base(e.Package())+".test")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	cmd := exec.CommandContext(t.Context(), program, "-test.v", "-test.timeout=1m",
		"-test.run=^("+strings.Join(tests, "|")+")$")
	if v.kind == mutant && e.survivors[v.name] == 0 {
		cmd.Args = append(cmd.Args, "-test.failfast", "-test.timeout=10s")
	}
	cmd.Dir = filepath.Join(moduleRoot, e.Package())
	cmd.Env = append(cmd.Environ(), fmt.Sprintf("%s=%d", versionVariable, v.id), "GOMAXPROCS=1", "GOGC=400")
	output, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return readRun(string(output), err == nil, tests)
}
