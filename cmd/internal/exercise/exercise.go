// Package exercise reads the exercises in tests/chNN, and manages a learner's
// working copy of the module. tests/README.md describes the file format.
package exercise

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// An Exercise asks the learner to write, or mend, some functions of the real source.
type Exercise struct {
	File            string // tests/chNN/N-slug.txt
	Chapter, Number int
	Title           string
	Task            string   // Markdown
	Funcs           []string // symbols, as package source finds them
	Tests           []string // in the chapter's package; their failures are told first
	Hints           []string // three, from a nudge to nearly the answer

	start        *variant // faulty code to mend; nil if every function is blanked
	wrong, right []*variant
	survivors    map[string]int // the mutants that may pass, each with its line in File
}

// ID is the name that a learner types: "7.2".
func (e *Exercise) ID() string { return fmt.Sprintf("%d.%d", e.Chapter, e.Number) }

// Package is the argument that makes "go test" run the exercise's chapter.
func (e *Exercise) Package() string { return fmt.Sprintf("./tests/ch%02d", e.Chapter) }

// Load returns the exercises of a module's tree, in the book's order.
func Load(tree fs.FS) ([]*Exercise, error) {
	names, err := fs.Glob(tree, "tests/ch[0-9][0-9]/*.txt")
	if err != nil {
		return nil, err
	}
	var all []*Exercise
	for _, name := range names {
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			return nil, err
		}
		e, err := parse(name, string(text))
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(all, func(other *Exercise) bool { return other.ID() == e.ID() }); i >= 0 {
			return nil, fmt.Errorf("%s: %s is exercise %s already", name, all[i].File, e.ID())
		}
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b *Exercise) int { return cmp.Or(a.Chapter-b.Chapter, a.Number-b.Number) })
	return all, nil
}

// Select returns the exercises that a learner means by "7" (or "ch07") or "7.2".
func Select(all []*Exercise, name string) ([]*Exercise, error) {
	chapterText, numberText, hasNumber := strings.Cut(strings.TrimPrefix(name, "ch"), ".")
	chapter, chapterErr := strconv.Atoi(chapterText)
	number, numberErr := strconv.Atoi(numberText)
	if chapterErr != nil || hasNumber && numberErr != nil {
		return nil, fmt.Errorf("%q is neither a chapter, such as 7, nor an exercise, such as 7.2", name)
	}
	var found []*Exercise
	for _, e := range all {
		if e.Chapter == chapter && (!hasNumber || e.Number == number) {
			found = append(found, e)
		}
	}
	if found == nil {
		return nil, fmt.Errorf("there is no exercise %s; `replrepl exercise list` shows them all", name)
	}
	return found, nil
}
