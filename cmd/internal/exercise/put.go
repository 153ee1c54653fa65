package exercise

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// A Kept is a file of the learner's that was saved before it was rewritten.
type Kept struct {
	File, SavedAs string
	// Afresh is set if the whole file went back to the book's version, and says what forced that. Answers then
	// names the solved exercises whose functions went with it.
	Afresh  error
	Answers []string
}

// put writes one version of e's functions, having kept the files that hold the learner's.
func (c *Copy) put(e *Exercise, version func(*Exercise) ([]body, error)) (kept []Kept, err error) {
	bodies, err := version(e)
	if err != nil {
		return nil, err
	}
	ownWork := c.hasOwnWork(e)
	files := byFile(bodies)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		old, err := fs.ReadFile(c.tree(), file)
		missing := errors.Is(err, fs.ErrNotExist)
		if err != nil && !missing {
			return kept, err
		}
		k := Kept{File: file}
		text, err := c.originals.setBodies(old, files[file])
		if err != nil {
			k.Afresh, k.Answers = err, c.answersIn(file, e)
			fresh, err := c.originals.rewrite(c.originals.tree, files[file])
			if err != nil {
				return kept, err
			}
			text = fresh[file]
		}
		if !missing && (ownWork || k.Afresh != nil || checkSyntax(file, old) != nil) {
			name := c.freeAttemptName(e, file)
			if err := c.write(name, old); err != nil {
				return kept, err
			}
			k.SavedAs = c.path(name)
			kept = append(kept, k)
		}
		if err := c.write(file, text); err != nil {
			return kept, err
		}
	}
	return kept, nil
}

// checkFiles returns an error if putting in e's functions would take one of their files back to the book's version.
func (c *Copy) checkFiles(e *Exercise) error {
	bodies, err := c.originals.solution(e)
	if err != nil {
		return err
	}
	files := byFile(bodies)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		text, err := fs.ReadFile(c.tree(), file)
		if err != nil {
			continue // put reports it, unless there is no file to lose
		}
		if _, err := c.originals.setBodies(text, files[file]); err != nil {
			return fmt.Errorf("%w\nmend that, or add -force to set the whole file aside", err)
		}
	}
	return nil
}

func byFile(bodies []body) map[string][]body {
	files := map[string][]body{}
	for _, b := range bodies {
		files[b.fn.File] = append(files[b.fn.File], b)
	}
	return files
}

func (c *Copy) answersIn(file string, except *Exercise) (ids []string) {
	for _, e := range c.Exercises {
		if e != except && c.Status(e) == Solved {
			bodies, _ := c.originals.solution(e) // it was solved, so it has them
			if byFile(bodies)[file] != nil {
				ids = append(ids, e.ID())
			}
		}
	}
	return ids
}

func (c *Copy) freeAttemptName(e *Exercise, file string) string {
	for n := 1; ; n++ {
		name := path.Join(attemptsDir, fmt.Sprintf("%s-%d", e.ID(), n), file)
		if _, err := os.Stat(c.path(name)); err != nil {
			return name
		}
	}
}
