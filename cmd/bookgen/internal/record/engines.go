package record

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

// engines are what each clinic entry is tried under. The first is the default.
var engines = []Trial{
	{Engine: "4.21", Options: "engine=4.21"},
	{Engine: "5.0", Options: "engine=5.0"},
	{Engine: "5.5", Options: "engine=5.5"},
}

// A Trial is how a clinic entry went under one engine.
type Trial struct {
	Engine, Options string
	// Occurs says that the first section, "Reproduce it", ran to its end. Its expect lines state the symptom.
	Occurs bool
	// Holds says that the rest did too, fixes and all.
	Holds bool
}

const reproduceHeading = "## Reproduce"

// Trials runs a clinic entry that has been recorded under each engine. Any other lesson has no trials.
func Trials(lesson *walkthroughs.Lesson) (trials []Trial, err error) {
	symptom := reproduction(lesson)
	if symptom == 0 {
		return nil, nil
	}
	for i, trial := range engines {
		if i == 0 && !bytes.Contains(lesson.Markdown(), []byte("engine=")) {
			trial.Occurs, trial.Holds = true, true // this is the run that the page shows
			trials = append(trials, trial)
			continue
		}
		passed, checked, err := play(lesson, trial.Options)
		if err != nil {
			return nil, fmt.Errorf("%s, with %s: %w", lesson.File, trial.Options, err)
		}
		if checked >= symptom {
			return nil, fmt.Errorf("%s: its reproduction needs an `expect` that states the symptom", lesson.File)
		}
		trial.Occurs, trial.Holds = passed >= symptom, passed == len(lesson.Blocks)
		trials = append(trials, trial)
	}
	return trials, nil
}

// reproduction returns how many blocks there are up to the end of the section that shows the symptom, or 0.
func reproduction(lesson *walkthroughs.Lesson) (blocks int) {
	within := false
	for i, b := range lesson.Blocks {
		for line := range strings.Lines(b.Prose) {
			if strings.HasPrefix(line, "## ") {
				within = blocks == 0 && strings.HasPrefix(line, reproduceHeading)
			}
		}
		if within {
			blocks = i + 1
		}
	}
	return blocks
}

// play runs a lesson up to its first expect that fails. It returns how many blocks passed, and which has the
// first expect.
func play(lesson *walkthroughs.Lesson, with string) (passed, checked int, err error) {
	checked = len(lesson.Blocks)
	options := walkthroughs.ConsoleOptions(io.Discard)
	options.With = with
	options.Effect = func(e output.Effect) {
		if e.Kind == output.Checked {
			checked = min(checked, passed)
		}
	}
	c, err := console.New(options)
	if err != nil {
		return 0, 0, err
	}
	for _, b := range lesson.Blocks {
		for _, entry := range b.Entries {
			err := c.Exec(context.Background(), entry.Input)
			if errors.Is(err, console.ErrExpect) && !b.Fails {
				return passed, checked, nil
			} else if err != nil && !b.Fails {
				return 0, 0, fmt.Errorf("line %d: %w", entry.Line, err)
			}
		}
		passed++
	}
	return passed, checked, nil
}
