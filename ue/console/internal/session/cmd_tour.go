package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/explain"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var tourCommand = &command{
	name:    "tour",
	usage:   "tour [N]\ntour list | stop",
	summary: "Walks you through a chapter: Enter runs the next command",
	details: `
Between steps, type whatever you like. The next Enter puts the world back where the tour left it,
and goes on. ´tour´ alone starts the first walkthrough, or shows where you are in the current one.`,
	example:  "tour list",
	effect:   travels,
	complete: positional(keywords("list", "stop"), nil),
	run:      runTour,
}

// A tour is a lesson in progress.
type tour struct {
	lesson  *Lesson
	next    int      // the step that Enter runs
	history []record // as the step before left it
}

// isNext reports whether input asks for the next step: it is empty, or is that step typed out.
func (t *tour) isNext(input string) bool {
	typed := strings.Fields(input)
	return len(typed) == 0 || slices.Equal(typed, strings.Fields(t.lesson.Steps[t.next].Input))
}

func runTour(c *call) error {
	if err := c.want(0, 1, ""); err != nil {
		return err
	}
	switch word := strings.ToLower(c.args); {
	case len(c.config.Lessons) == 0:
		return errors.New("this console has no walkthroughs")
	case word == "list":
		c.listLessons()
	case word == "stop":
		c.endTour()
		c.say("No tour is running now. The world is yours.")
	case word == "" && c.tour != nil:
		c.showStep()
	default:
		i := slices.IndexFunc(c.config.Lessons, func(l Lesson) bool {
			number, slug := l.numberAndSlug()
			return slices.Contains([]string{"", number, "0" + number, slug, l.Name}, word)
		})
		if i < 0 {
			return fmt.Errorf("there is no walkthrough %q; `tour list` shows them", c.args)
		}
		return c.startTour(c.ctx, &c.config.Lessons[i])
	}
	return nil
}

func (l *Lesson) numberAndSlug() (number, slug string) {
	number, slug, _ = strings.Cut(l.Name, "-")
	return strings.TrimLeft(number, "0"), slug
}

func (s *Session) listLessons() {
	var t text.Table
	for _, l := range s.config.Lessons {
		number, _ := l.numberAndSlug()
		t.Styled(text.Command("tour "+number), text.Plain(l.Title))
	}
	s.emit(t.Block())
}

// startTour begins with a reset, which leaves the user's own work one `back` away.
func (s *Session) startTour(ctx context.Context, lesson *Lesson) error {
	hadWork, muted := len(s.history) > 0, s.muted
	s.muted = true
	err := s.transact(ctx, "reset")
	if s.muted = muted; err != nil {
		return err
	}
	*s.views = explain.Settings{}
	s.cause(output.Effect{Kind: output.WorldReplaced})
	if hadWork && s.tour == nil {
		s.emit(text.Paragraph(text.Dim("The tour starts from a fresh world; `back` returns to yours.")), text.Remark())
	}
	s.tour = &tour{lesson: lesson, history: s.history}
	if len(lesson.Steps) == 0 || !strings.HasPrefix(strings.TrimSpace(lesson.Steps[0].Prose), "# ") {
		s.emit(text.Remark(text.Bold(lesson.Title)), text.Remark())
	}
	s.showStep()
	return nil
}

// showStep prints what leads up to the next step, or ends the tour if there is none.
func (s *Session) showStep() {
	t := s.tour
	if t.next == len(t.lesson.Steps) {
		s.printProse(t.lesson.Closing)
		s.say("That is the end of this walkthrough. The world is yours; `tour list` shows the others.")
		s.endTour()
		return
	}
	step := t.lesson.Steps[t.next]
	s.printProse(step.Prose)
	heading := fmt.Sprintf("[%d/%d] Enter runs: ", t.next+1, len(t.lesson.Steps))
	if strings.Contains(step.Input, "\n") {
		heading = strings.TrimSpace(heading) + "\n"
	}
	s.emit(text.Listing(text.Dim(heading), text.Literal(step.Input)))
	s.cause(output.Effect{Kind: output.TourAdvanced, Number: t.next + 1, Next: step.Input})
}

func (s *Session) endTour() {
	s.tour = nil
	s.cause(output.Effect{Kind: output.TourEnded})
}

func (s *Session) printProse(prose string) {
	if strings.TrimSpace(prose) != "" {
		s.emit(append(text.Markdown(prose), text.Remark())...)
	}
}

func (s *Session) advanceTour(ctx context.Context, typedOut bool) error {
	s.cause(output.Effect{Kind: output.HistoryRewritten})
	t := s.tour
	if !slices.EqualFunc(s.history, t.history, func(a, b record) bool { return a.line() == b.line() }) {
		if err := s.replay(ctx, t.history); err != nil {
			return inOwnWords(ctx, err, "stopped")
		}
		s.emit(text.Paragraph(text.Dim("Back where the tour left off.")))
	}
	input := t.lesson.Steps[t.next].Input
	if !typedOut {
		s.echo(firstLine(input))
	}
	if err := s.transact(ctx, script.Clean(input)); err != nil && ctx.Err() != nil {
		return err
	} else if err != nil {
		s.emit(text.Remark(text.Alert("error:"), text.Plain(" "+err.Error()))) // some steps fail on purpose
	}
	if t.next, t.history = t.next+1, s.history; s.tour == t {
		s.emit(text.Remark())
		s.showStep()
	}
	return nil
}
