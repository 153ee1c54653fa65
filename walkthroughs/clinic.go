package walkthroughs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console"
)

// numbersFile has a line "N file.md" for each entry, so that a new entry renumbers no other.
const numbersFile = "numbers.txt"

// Clinic returns the clinic's entries, from a folder of them, in the form that the console's `clinic`
// takes. Those that the folder's numbers.txt lists come first, in its order; the rest follow by name.
func Clinic(folder fs.FS) ([]console.Lesson, error) {
	rest, err := parseAll(folder, "*.md")
	if err != nil {
		return nil, err
	}
	rest = slices.DeleteFunc(rest, func(l *Lesson) bool { return len(l.Blocks) == 0 })
	list, err := fs.ReadFile(folder, numbersFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var numbered []*Lesson
	for n, line := range strings.Split(strings.TrimPrefix(string(list), "\uFEFF"), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		next := strconv.Itoa(len(numbered) + 1)
		if len(fields) != 2 || fields[0] != next {
			return nil, fmt.Errorf("%s:%d: want the number %s, and then an entry's file", numbersFile, n+1, next)
		}
		i := slices.IndexFunc(rest, func(l *Lesson) bool { return l.Slug()+".md" == fields[1] })
		if i < 0 {
			return nil, fmt.Errorf("%s:%d: %s is no entry, or has a number already", numbersFile, n+1, fields[1])
		}
		numbered = append(numbered, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	return tours(append(numbered, rest...), nil)
}
