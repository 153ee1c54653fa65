package prompt

import (
	"errors"
	"io"
	"io/fs"
	"sync"

	"github.com/replbook/replbook"
	"github.com/replbook/replbook/internal/source"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

// A Console is a console that draws on this computer's screen, and notices when its user wants to leave.
type Console struct {
	*console.Console
	quit bool
}

func (c *Console) hasQuit() bool { return c.quit }

// NewConsole returns a console that prints to out, and has this computer's files and the book's lessons and source
// wherever o names no others.
func NewConsole(o console.Options, out io.Writer) (c *Console, err error) {
	c = &Console{}
	show, effect := o.Show, o.Effect
	o.Out = nil
	o.Show = func(block output.Block) {
		Draw(out, block)
		if show != nil {
			show(block)
		}
	}
	o.Effect = func(e output.Effect) {
		c.quit = c.quit || e.Kind == output.Quit
		if effect != nil {
			effect(e)
		}
	}
	if o.Files == nil {
		o.Files = diskFiles{}
	}
	if o.Source == nil {
		o.Source = sourceOf
	}
	var toursErr, clinicErr error
	if o.Lessons == nil {
		o.Lessons, toursErr = tours()
	}
	if o.Clinic == nil {
		o.Clinic, clinicErr = clinic()
	}
	if err := errors.Join(toursErr, clinicErr); err != nil {
		return nil, err
	}
	c.Console, err = console.New(o)
	return c, err
}

// Draw writes blocks as this computer's screen shows them.
func Draw(out io.Writer, blocks ...output.Block) {
	for _, block := range blocks {
		_, _ = io.WriteString(out, block.Terminal(proseWidth(), useColor())) // not being shown is no reason to fail
	}
}

var tours = sync.OnceValues(walkthroughs.Tours)

var clinic = sync.OnceValues(func() ([]console.Lesson, error) {
	folder, err := fs.Sub(replbook.Tree(), "book/clinic")
	if err != nil {
		return nil, err
	}
	return walkthroughs.Clinic(folder)
})

// Parsing the whole tree takes a moment, so it waits for the first `source`.
var sourceIndex = sync.OnceValues(func() (*source.Index, error) { return source.Load(replbook.Tree()) })

func sourceOf(name string) (string, error) {
	index, err := sourceIndex()
	if err != nil {
		return "", err
	}
	return index.Show(name)
}
