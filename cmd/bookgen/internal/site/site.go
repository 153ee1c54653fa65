// Package site builds the book's web site from the project's files. book/README.md describes what
// authors write.
package site

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/internal/source"
	"github.com/replbook/replbook/walkthroughs"
)

// Inputs is all that a site is made from.
type Inputs struct {
	Tree fs.FS

	// Only, if not empty, makes a draft: just the pages whose path contains one of these, with
	// links to unwritten pages allowed.
	Only []string

	// Record runs a lesson. It is called at most once for each, from several goroutines.
	Record func(*walkthroughs.Lesson) (*record.Recording, error)

	// Engine is the files of package live. Without them the site has no live REPL, and says so.
	Engine map[string][]byte
}

// Build returns the site's files by name. The error lists every mistake found, each with file and
// line; the files are returned even then, with the mistakes marked in place.
func Build(in Inputs) (map[string][]byte, error) {
	symbols, err := source.Load(in.Tree)
	if err != nil {
		return nil, err
	}
	b := &builder{
		Inputs: in, symbols: symbols, files: map[string][]byte{}, bySource: map[string]*page{},
		browsed: map[string]bool{}, matched: map[string][]*source.Symbol{}, mentions: map[*source.Symbol][]mention{},
	}
	if err := b.findPages(); err != nil {
		return nil, err
	}
	wanted := slices.DeleteFunc(slices.Clone(b.pages), func(p *page) bool { return !b.wants(p) })
	if len(wanted) == 0 {
		return nil, fmt.Errorf("no page's path contains %q", strings.Join(in.Only, `" or "`))
	}
	if err := b.checkCpp(wanted); err != nil {
		return nil, err
	}
	b.recordAhead(wanted)
	for _, p := range wanted { // in reading order, so the index of names comes after the chapters
		b.render(p)
	}
	if err := b.readMoved(); err != nil {
		return nil, err
	}
	b.checkAnchors()
	writeSearchIndex := b.beginSearchIndex(wanted)
	err = errors.Join(b.writePages(wanted), b.writeSource(), writeSearchIndex(), b.writeAssets(), b.writeLive())
	return b.files, errors.Join(err, b.report())
}

type builder struct {
	Inputs
	symbols  *source.Index
	pages    []*page // in reading order
	bySource map[string]*page
	anchors  []anchorUse
	browsed  map[string]bool // files and folders that get a page under source/
	problems []problem
	files    map[string][]byte
	matched  map[string][]*source.Symbol
	mentions map[*source.Symbol][]mention
}

func (b *builder) draft() bool { return len(b.Only) > 0 }

func (b *builder) wants(p *page) bool {
	return !b.draft() || slices.ContainsFunc(b.Only, func(part string) bool { return strings.Contains(p.source, part) })
}

// recordAhead runs the lessons on every core. Rendering then finds each result waiting.
func (b *builder) recordAhead(pages []*page) {
	var group sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, p := range pages {
		if p.lesson != nil {
			cores <- struct{}{}
			group.Go(func() { _, _ = p.record(); <-cores })
		}
	}
	group.Wait()
}

type problem struct {
	file string
	line int
	err  error // starts with file and line
}

func (b *builder) fail(p *page, line int, err error) {
	b.problems = append(b.problems, problem{p.source, line, fmt.Errorf("%s:%d: %w", p.source, line, err)})
}

func (b *builder) report() error {
	slices.SortStableFunc(b.problems, func(x, y problem) int {
		return cmp.Or(cmp.Compare(x.file, y.file), x.line-y.line)
	})
	var errs []error
	for _, p := range b.problems {
		errs = append(errs, p.err)
	}
	return errors.Join(errs...)
}
