package session

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var stepCommand = &command{
	name:    "step",
	usage:   "step [N | 2s | 500ms]",
	summary: "Runs frames, and narrates them",
	details: `
Time stands still at the prompt. A packet sent in one frame is in flight when the prompt returns, and
arrives in the next. Narration keeps to the actors that you made or touched; ´trace´ shows more.`,
	example: `
spawn Weapon gun
step 2`,
	effect: changes,
	run:    step,
}

func step(c *call) (err error) {
	count := 1
	if err = c.want(0, 1, ""); err == nil && len(c.words) == 1 {
		count, err = frames(c.words[0], c.world.TickRate())
	}
	if err != nil {
		return err
	}
	quiet := true
	narrate := func() text.Blocks {
		narration := c.world.Views.Narrate()
		quiet = quiet && len(narration) == 0
		return narration
	}
	ran, err := c.runFrames(count, narrate, c.plainFrame)
	if err == nil && quiet {
		idle := text.Remark(text.Dim(c.frameRange(ran) + ": nothing to report"))
		idle.Kind = output.Idle
		c.emit(idle)
	}
	return err
}

// frameRange names the last count frames.
func (s *Session) frameRange(count int) string {
	if last := s.world.Frame(); count > 1 {
		return fmt.Sprintf("frames %d to %d", last-count+1, last)
	}
	return fmt.Sprint("frame ", s.world.Frame())
}

// runFrames calls frame, which runs one, until it is done or count have run. If the context stops it,
// the call enters the history as the frames that it really ran.
func (c *call) runFrames(count int, narrate func() text.Blocks, frame func() (bool, error)) (ran int, err error) {
	for done := false; ran < count && !done && err == nil; ran++ {
		if c.ctx.Err() != nil {
			if c.text = fmt.Sprint("run ", ran); ran == 0 {
				c.effect = looks
			}
			return ran, stopped{interrupted(c.ctx, "stopped after %s", text.Count(ran, "frame"))}
		}
		c.world.MarkChanged()
		done, err = frame()
		c.emit(narrate()...)
		err = cmp.Or(c.world.TakeFailure(), err)
	}
	return ran, err
}

func (s *Session) plainFrame() (done bool, err error) {
	s.world.Step()
	return false, nil
}

var runCommand = &command{
	name:    "run",
	usage:   "run N | 2s | 500ms\nrun until CONDITION",
	summary: "Runs frames, showing only `print` output, warnings and kicks",
	details: "´run until´ tests its condition on the current machine, and stops at the first frame where it holds.",
	example: `
net PktLag=200
spawn Weapon gun
on c1 run until gun != nil
run 2s`,
	effect:   changes,
	complete: positional(keywords("until"), expressions),
	run: func(c *call) error {
		if word, condition := script.Cut(c.args); strings.EqualFold(word, "until") {
			return runUntil(c, condition)
		}
		if err := c.want(1, 1, "a number of frames, or a time"); err != nil {
			return err
		}
		count, err := frames(c.words[0], c.world.TickRate())
		if err == nil {
			_, err = c.runFrames(count, c.world.Views.NarrateQuietly, c.plainFrame)
		}
		return err
	},
}

func runUntil(c *call, condition string) error {
	if condition == "" {
		return c.misuse("run until needs a condition")
	}
	held, err := c.holds(condition)
	if held {
		c.say("That holds already.")
	}
	if held || err != nil {
		return err
	}
	step := func() (_ bool, err error) {
		c.world.Step()
		held, err = c.holds(condition)
		return held, err
	}
	ran, err := c.runFrames(limits.UntilSeconds*c.world.TickRate(), c.world.Views.NarrateQuietly, step)
	switch {
	case err != nil:
		return err
	case !held && c.world.IsLive():
		return fmt.Errorf("that was still false after %d seconds", limits.UntilSeconds)
	case !held:
		return fmt.Errorf("that was still false after %d seconds, so the world is back where it was",
			limits.UntilSeconds)
	}
	c.say("That holds at frame %d, after %s.", c.world.Frame(), c.duration(ran))
	return nil
}

func (s *Session) holds(condition string) (bool, error) {
	value, err := s.world.Lang.Eval(condition)
	if err != nil {
		return false, err
	}
	return value.Bool()
}

func (s *Session) duration(frames int) string {
	return fmt.Sprintf("%s (%.2f s)", text.Count(frames, "frame"), float64(frames)/float64(s.world.TickRate()))
}
