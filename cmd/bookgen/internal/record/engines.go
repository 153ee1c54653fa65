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
	{Engine: "4.21", Options: "engine=4.21 iris=off"},
	{Engine: "5.0", Options: "engine=5.0 iris=off"},
	{Engine: "5.5", Options: "engine=5.5 iris=off"},
	{Engine: "Iris", Options: "engine=5.5 iris=on graph=none"},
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

// irisNote begins the paragraph in which an entry says why it ends differently under Iris.
const irisNote = "**Under Iris**"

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
		if err != nil && !hasNote(lesson, trial) { // with other values, a later line may make no sense
			return nil, fmt.Errorf("%s, with %s: %w", lesson.File, trial.Options, err)
		}
		if checked >= symptom && err == nil {
			return nil, fmt.Errorf("%s: its reproduction needs an `expect` that states the symptom", lesson.File)
		}
		trial.Occurs, trial.Holds = passed >= symptom, passed == len(lesson.Blocks)
		trials = append(trials, trial)
	}
	return trials, checkIrisNote(lesson, trials[len(trials)-2], trials[len(trials)-1])
}

func hasNote(lesson *walkthroughs.Lesson, trial Trial) bool {
	return trial.Engine == "Iris" && bytes.Contains(lesson.Markdown(), []byte(irisNote))
}

// checkIrisNote keeps the exceptions to "the same game runs under Iris" listed, each with its reason.
func checkIrisNote(lesson *walkthroughs.Lesson, without, with Trial) error {
	switch differs := without.Occurs != with.Occurs || without.Holds != with.Holds; {
	case differs && !hasNote(lesson, with) && !bytes.Contains(lesson.Markdown(), []byte("iris=on")):
		return fmt.Errorf("%s ends differently with %s: mend the engine, or give the reason in a paragraph that "+
			"begins %s", lesson.File, with.Options, irisNote)
	case !differs && hasNote(lesson, with):
		return fmt.Errorf("%s ends the same under Iris, so its paragraph %s is stale", lesson.File, irisNote)
	}
	return nil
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
				return passed, checked, fmt.Errorf("line %d: %w", entry.Line, err)
			}
		}
		passed++
	}
	return passed, checked, nil
}
