package walkthroughs

import (
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console"
)

// Tours returns the embedded walkthroughs in the form that the console's `tour` takes.
func Tours() ([]console.Lesson, error) { return tours(All()) }

func tours(lessons []*Lesson, err error) ([]console.Lesson, error) {
	var all []console.Lesson
	for _, l := range lessons {
		all = append(all, l.Tour())
	}
	return all, err
}

// Tour returns the lesson in the form that the console's `tour` takes.
func (l *Lesson) Tour() console.Lesson {
	tour := console.Lesson{Name: l.Slug(), Title: l.Title, Closing: strings.TrimSpace(l.Closing)}
	for _, b := range l.Blocks {
		prose := strings.TrimSpace(strings.TrimPrefix(b.Prose, "# "+l.Title+"\n"))
		for _, e := range b.Entries {
			tour.Steps = append(tour.Steps, console.Step{Prose: prose, Input: e.Input})
			prose = ""
		}
	}
	return tour
}

// NewConsole returns the console that lessons are recorded on: without colour,
// and with files that last only as long as it does.
func NewConsole(out io.Writer) (*console.Console, error) {
	return console.New(ConsoleOptions(out))
}

// ConsoleOptions returns the options of NewConsole's console, to add to.
func ConsoleOptions(out io.Writer) console.Options {
	return console.Options{Out: out, Files: memoryFiles{}}
}

type memoryFiles map[string][]byte

func (m memoryFiles) ReadFile(name string) ([]byte, error) {
	data, ok := m[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return slices.Clone(data), nil
}

func (m memoryFiles) WriteFile(name string, data []byte) error {
	m[name] = slices.Clone(data)
	return nil
}
