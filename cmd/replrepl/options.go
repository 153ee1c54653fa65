package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/replbook/replbook"
	"github.com/replbook/replbook/internal/source"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/walkthroughs"
)

// consoleOptions hands a console what it has in every subcommand.
func consoleOptions(out io.Writer) (console.Options, error) {
	lessons, err := tours()
	entries, clinicErr := clinic()
	return console.Options{
		Out: out, Color: useColor(), Files: diskFiles{}, Source: sourceOf, Lessons: lessons, Clinic: entries,
	}, errors.Join(err, clinicErr)
}

var tours = sync.OnceValues(walkthroughs.Tours)

var clinic = sync.OnceValues(func() ([]console.Lesson, error) {
	folder, err := fs.Sub(replbook.Tree(), "book/clinic")
	if err != nil {
		return nil, err
	}
	return walkthroughs.Clinic(folder)
})

type diskFiles struct{}

func (diskFiles) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

func (diskFiles) WriteFile(name string, data []byte) error { return os.WriteFile(name, data, 0o666) }

// Parsing the whole tree takes a moment, so it waits for the first `source`.
var sourceIndex = sync.OnceValues(func() (*source.Index, error) { return source.Load(replbook.Tree()) })

func sourceOf(name string) (string, error) {
	index, err := sourceIndex()
	if err != nil {
		return "", err
	}
	return index.Show(name)
}
