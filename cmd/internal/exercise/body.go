package exercise

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/replbook/replbook/internal/source"
)

// A variant is another version of an exercise's functions, told as edits of the real ones.
type variant struct {
	label   string
	line    int
	edits   []*edit
	imports []string // beyond those of the real file
}

type edit struct {
	fn      int // index in Exercise.Funcs
	line    int
	replace []string // words, so that spacing does not matter; none means the whole body
	with    []string // lines
}

// A body is code for one function.
type body struct {
	fn      *source.Symbol // in the original tree
	text    string         // between the braces
	imports []string       // that text may need, beyond those of the original file
}

// originals is the module as published, with every function whole.
type originals struct {
	tree  fs.FS
	index *source.Index
}

func loadOriginals(tree fs.FS) (*originals, error) {
	index, err := source.Load(tree)
	return &originals{tree, index}, err
}

// solution returns the real bodies, in the order of e.Funcs.
func (o *originals) solution(e *Exercise) ([]body, error) {
	var bodies []body
	for _, name := range e.Funcs {
		fn, err := o.index.Find(name)
		if err != nil {
			return nil, e.errorf(1, "%w", err)
		}
		if fn.BodyEnd == 0 || fn.InTest() {
			return nil, e.errorf(1, "%s must be a function or method outside the _test.go files", name)
		}
		text, err := fs.ReadFile(o.tree, fn.File)
		if err != nil {
			return nil, err
		}
		bodies = append(bodies, body{fn: fn, text: string(text[fn.BodyStart+1 : fn.BodyEnd-1])})
	}
	return bodies, nil
}

// edited returns the real bodies with v's edits made.
func (o *originals) edited(e *Exercise, v *variant) ([]body, error) {
	bodies, err := o.solution(e)
	if err != nil || v == nil {
		return bodies, err
	}
	for _, ed := range v.edits {
		b := &bodies[ed.fn]
		b.imports = v.imports
		if b.text, err = ed.apply(b.text); err != nil {
			return nil, e.errorf(ed.line, "in %s: %w", b.fn.Name, err)
		}
	}
	return bodies, nil
}

func (ed *edit) apply(text string) (string, error) {
	with := strings.Join(ed.with, "\n")
	if ed.replace == nil {
		return "\n" + with + "\n", nil
	}
	old := strings.Join(ed.replace, " ")
	pattern := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(old), " ", `\s+`))
	if n := len(pattern.FindAllStringIndex(text, -1)); n != 1 {
		return "", fmt.Errorf("%q must occur once, but occurs %d times", old, n)
	}
	return pattern.ReplaceAllLiteralString(text, with), nil
}

// beginning returns the bodies that the learner starts from: the task, then a
// blank or the code to mend.
func (o *originals) beginning(e *Exercise) ([]body, error) {
	bodies, err := o.edited(e, e.start)
	if err != nil {
		return nil, err
	}
	for i := range bodies {
		if b := &bodies[i]; !e.mends(i) {
			// Package tests/internal/blank knows this message.
			b.text = fmt.Sprintf("panic(%q)", fmt.Sprintf("exercise %s: write %s in %s", e.ID(), b.fn.Name, b.fn.File))
		}
	}
	lost, err := o.importsLostTo(bodies)
	if err != nil {
		return nil, err
	}
	for i := range bodies {
		b, task := &bodies[i], strings.TrimSpace(e.Task)
		if i > 0 {
			task = fmt.Sprintf("The task is described in %s (%s).", bodies[0].fn.Name, bodies[0].fn.File)
		}
		if paths := lost[b.fn.File]; paths != nil {
			task += "\n\nGo allows no unused import, so you may need to add back:\n" + strings.Join(paths, "\n")
			delete(lost, b.fn.File)
		}
		heading := fmt.Sprintf("Exercise %s: %s\n\n%s", e.ID(), e.Title, task)
		b.text = "\n" + comment(heading) + "\n" + strings.TrimSpace(b.text) + "\n"
	}
	return bodies, nil
}

func (e *Exercise) mends(fn int) bool {
	if e.start != nil {
		for _, ed := range e.start.edits {
			if ed.fn == fn {
				return true
			}
		}
	}
	return false
}

func comment(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.TrimSpace("// "+line) + "\n")
	}
	return out.String()
}
