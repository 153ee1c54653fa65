package exercise

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/internal/source"
)

// ErrFailed means that an exercise's tests did not all run and pass, or did not compile.
var ErrFailed = errors.New("not solved yet")

// Check judges e by all of its chapter's tests, as the book has them, and records the verdict.
func (c *Copy) Check(ctx context.Context, e *Exercise, out io.Writer) error {
	files, changed, err := c.bookTests(e)
	if err != nil {
		return err
	}
	maps.Copy(files, c.standIns(e))
	cmd, remove, err := goWithOverlay(ctx, files, "test", "-v", "-vet=off", "-timeout", "1m", e.Package())
	if err != nil {
		return err
	}
	defer remove()
	cmd.Dir = c.Dir
	output, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && (!ran || ctx.Err() != nil) {
		return fmt.Errorf("running go test: %w", err)
	}
	r := readRun(string(output), err == nil, c.originals.testsOf(e))
	fmt.Fprint(out, r.report(e))
	if changed != nil {
		fmt.Fprintf(out, "The book's own tests ran, without your changes to: %s\n", strings.Join(changed, ", "))
	}
	if !r.passed() {
		return errors.Join(fmt.Errorf("exercise %s is %w", e.ID(), ErrFailed), c.setStatus(e, Started))
	}
	if c.Finished(e) {
		return nil
	}
	return c.setStatus(e, Solved)
}

// testsOf returns the names of all the tests of e's chapter.
func (o *originals) testsOf(e *Exercise) (names []string) {
	for _, s := range o.index.Symbols {
		if isTest(s) && "./"+path.Dir(s.File) == e.Package() {
			names = append(names, s.Name)
		}
	}
	return names
}

func isTest(s *source.Symbol) bool {
	return s.InTest() && s.BodyEnd > 0 && strings.HasPrefix(s.Name, "Test") && s.Name != "TestMain"
}

// bookTests returns an overlay that takes the chapter's tests and their helpers back to the book's, and names the
// files in which that makes a difference.
func (c *Copy) bookTests(e *Exercise) (files overlay, changed []string, err error) {
	files = overlay{}
	for _, pattern := range []string{path.Join(e.Package(), "*_test.go"), "tests/internal/*/*.go"} {
		ours, _ := fs.Glob(c.originals.tree, pattern) // the patterns are well formed
		theirs, _ := fs.Glob(c.tree(), pattern)
		for _, name := range theirs {
			files[name] = nil
		}
		for _, name := range ours {
			if files[name], err = fs.ReadFile(c.originals.tree, name); err != nil {
				return nil, nil, err
			}
		}
	}
	for name, text := range files {
		if theirs, _ := fs.ReadFile(c.tree(), name); oneLine(string(theirs)) != oneLine(string(text)) {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	return files, changed, nil
}

// standIns returns an overlay with the book's code in every other exercise's functions. So e's answer is judged
// alone, as the proof judges it: an earlier answer may lack what its own task did not ask for, and these tests need.
// A file that cannot be parsed stays as it is, and the compiler will say why.
func (c *Copy) standIns(e *Exercise) overlay {
	own, _ := c.originals.solution(e)
	var bodies []body
	for _, other := range c.Exercises {
		solution, _ := c.originals.solution(other)
		for _, b := range solution {
			if !slices.ContainsFunc(own, func(o body) bool { return o.fn == b.fn }) && !holds(c.tree(), b) {
				bodies = append(bodies, b)
			}
		}
	}
	files := overlay{}
	for name, bodies := range byFile(bodies) {
		theirs, _ := fs.ReadFile(c.tree(), name)
		if rewritten, err := c.originals.rewrite(c.tree(), bodies); err == nil {
			files[name] = keepLines(name, rewritten[name], theirs, bodies)
		}
	}
	return files
}

// keepLines makes an error in text, which is theirs with some bodies replaced, name the line that it has in theirs.
func keepLines(name string, text, theirs []byte, replaced []body) []byte {
	for _, fn := range source.Parse(name, theirs) {
		start, end, err := findBody(text, fn)
		isReplaced := slices.ContainsFunc(replaced, func(b body) bool { return b.fn.Name == fn.Name })
		if err != nil || fn.BodyEnd == 0 || isReplaced {
			continue
		}
		directive := fmt.Appendf(nil, "/*line :%d:1*/", 1+bytes.Count(theirs[:fn.BodyStart], []byte("\n")))
		text = slices.Concat(text[:start], directive, theirs[fn.BodyStart+1:fn.BodyEnd-1], text[end:])
	}
	return text
}

// An overlay is files that the go command is to see in place of a module's own. A nil one is hidden.
type overlay map[string][]byte

// goWithOverlay prepares a go command. remove deletes the temporary files that it needs.
func goWithOverlay(
	ctx context.Context, files overlay, verb string, args ...string,
) (cmd *exec.Cmd, remove func(), err error) {
	dir, err := os.MkdirTemp("", "replbook-overlay")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { os.RemoveAll(dir) }
	replace := map[string]string{}
	for name, text := range files {
		replace[name] = ""
		if text != nil {
			replace[name] = filepath.Join(dir, strconv.Itoa(len(replace)), path.Base(name))
			err = errors.Join(err, os.Mkdir(filepath.Dir(replace[name]), 0o777),
				os.WriteFile(replace[name], text, 0o666))
		}
	}
	list, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always can be
	listFile := filepath.Join(dir, "overlay.json")
	if err := errors.Join(err, os.WriteFile(listFile, list, 0o666)); err != nil {
		remove()
		return nil, nil, err
	}
	cmd = exec.CommandContext(ctx, "go", append([]string{verb, "-overlay", listFile}, args...)...)
	cmd.Env = append(os.Environ(), "GOWORK=off") // a workspace above a copy would not list it
	return cmd, remove, nil
}
