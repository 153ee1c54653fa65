package exercise

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Current returns the exercise that was started last, or nil.
func (c *Copy) Current() *Exercise {
	for _, e := range c.Exercises {
		if e.ID() == c.state.Current {
			return e
		}
	}
	return nil
}

// Status returns how far the learner has come with e.
func (c *Copy) Status(e *Exercise) Status { return c.state.Status[e.ID()] }

// Finished reports whether e is solved or skipped.
func (c *Copy) Finished(e *Exercise) bool { return c.Status(e) == Solved || c.Status(e) == Skipped }

// Following returns the first unfinished exercise after the current one, going
// round to the start of the book, or nil.
func (c *Copy) Following() *Exercise {
	after := slices.Index(c.Exercises, c.Current()) + 1
	for _, e := range slices.Concat(c.Exercises[after:], c.Exercises[:after]) {
		if !c.Finished(e) {
			return e
		}
	}
	return nil
}

// Begin blanks e and makes it current. An unfinished exercise gets its real
// code back first, so that the engine has one hole at a time. If either step
// would replace code that the learner wrote, Begin needs force. Like every
// method that rewrites files, it returns where it kept the learner's versions.
func (c *Copy) Begin(e *Exercise, force bool) (kept []Kept, err error) {
	left := c.Current()
	if left != nil && c.Finished(left) {
		left = nil
	}
	for _, changed := range []*Exercise{left, e} {
		if !force && changed != nil {
			if err := c.checkFiles(changed); err != nil {
				return nil, err
			}
		}
	}
	if !force && left != nil && c.hasOwnWork(left) {
		return nil, fmt.Errorf("your work on exercise %s has not passed `check` yet; add -force to set it aside",
			left.ID())
	}
	if !force && c.hasOwnWork(e) {
		return nil, fmt.Errorf("exercise %s would blank code that you wrote in %s; add -force to set it aside",
			e.ID(), strings.Join(e.Funcs, ", "))
	}
	if left != nil {
		if kept, err = c.put(left, c.originals.solution); err != nil {
			return kept, err
		}
		delete(c.state.Status, left.ID())
	}
	more, err := c.Reset(e)
	return append(kept, more...), err
}

// Reset puts e back to its beginning and makes it current.
func (c *Copy) Reset(e *Exercise) (kept []Kept, err error) {
	if kept, err = c.put(e, c.originals.beginning); err != nil {
		return kept, err
	}
	c.state.Current = e.ID()
	return kept, c.setStatus(e, Started)
}

// ApplySolution gives e's functions their real bodies.
func (c *Copy) ApplySolution(e *Exercise) (kept []Kept, err error) {
	if kept, err = c.put(e, c.originals.solution); err != nil || c.Status(e) == Solved {
		return kept, err
	}
	return kept, c.setStatus(e, Skipped)
}

func (c *Copy) setStatus(e *Exercise, status Status) error {
	c.state.Status[e.ID()] = status
	return c.save()
}

// Solution returns the real source of e's functions.
func (c *Copy) Solution(e *Exercise) (string, error) {
	bodies, err := c.originals.solution(e)
	var texts []string
	for _, b := range bodies {
		texts = append(texts, fmt.Sprintf("// %s\n\n%s\n", b.fn.File, b.fn.Text))
	}
	return strings.Join(texts, "\n"), err
}

// Places returns "file:line: name" for each of e's functions, as the copy is now.
func (c *Copy) Places(e *Exercise) ([]string, error) {
	bodies, err := c.originals.solution(e)
	var places []string
	for _, b := range bodies {
		// A function that cannot be found is reported at the top of its file.
		text, _ := fs.ReadFile(c.tree(), b.fn.File)
		start, _, _ := findBody(text, b.fn)
		line := 1 + strings.Count(string(text[:start]), "\n")
		places = append(places, fmt.Sprintf("%s:%d: %s", b.fn.File, line, b.fn.Name))
	}
	return places, err
}

// NextHint returns the index of the first of e's hints that has not been shown, and counts it as shown.
func (c *Copy) NextHint(e *Exercise) (index int, ok bool, err error) {
	index = max(c.state.Hints[e.ID()], 0)
	if index >= len(e.Hints) {
		return 0, false, nil
	}
	c.state.Hints[e.ID()] = index + 1
	return index, true, c.save()
}

// hasOwnWork reports whether any of e's functions has a body that we did not put there.
func (c *Copy) hasOwnWork(e *Exercise) bool {
	ours, err := c.originals.solution(e)
	if err != nil {
		return true
	}
	functions := slices.Clone(ours)
	for _, started := range []*Exercise{e, c.Current()} {
		if started != nil {
			bodies, _ := c.originals.beginning(started) // without them we only err towards caution
			ours = append(ours, bodies...)
		}
	}
	return slices.ContainsFunc(functions, func(f body) bool {
		return !slices.ContainsFunc(ours, func(b body) bool { return b.fn == f.fn && holds(c.tree(), b) })
	})
}
