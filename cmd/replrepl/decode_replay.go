package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
)

// replayFlags are those of `decode` that apply to a replay. Each becomes words of the prompt's `decode`.
type replayFlags struct {
	forms   []string
	options []string
}

func (r *replayFlags) declare(flags *flag.FlagSet) {
	flags.BoolFunc("story", "list a replay's spawns, changes and calls", func(string) error {
		r.forms = append(r.forms, "story")
		return nil
	})
	for name, usage := range map[string]string{
		"packet":     "label the bits of a replay's packet with this `number`, from 1",
		"checkpoint": "label the bits of a replay's checkpoint with this `number`, from 1",
	} {
		flags.Func(name, usage, func(s string) error {
			n, err := strconv.ParseUint(s, 10, 31)
			if r.forms = append(r.forms, fmt.Sprint(name, " ", n)); err != nil || n == 0 {
				return errors.New("it takes a number, from 1")
			}
			return nil
		})
	}
	for name, usage := range map[string]string{
		"from":  "start the story at these `seconds`",
		"to":    "end the story at these `seconds`",
		"only":  "keep the story's lines that have this `text`",
		"lines": "the most `lines` in the story (default all), or in each list of the summary (default 15)",
	} {
		flags.Func(name, usage, func(s string) error {
			if _, err := strconv.ParseFloat(strings.TrimSuffix(s, "s"), 64); err != nil || name == "only" {
				s = strconv.Quote(s)
			}
			r.options = append(r.options, name+"="+s)
			return nil
		})
	}
}

func (r *replayFlags) given() bool { return r.forms != nil || r.options != nil }

func isReplay(name string, input []byte) bool {
	return bytes.HasPrefix(input, []byte{0x7f, 0xe2, 0xa2, 0x1c}) || strings.HasSuffix(strings.ToLower(name), ".replay")
}

func (r *replayFlags) print(ctx context.Context, input []byte) error {
	words := append([]string{"decode", "input"}, r.forms...)
	switch onlyLines := len(r.options) == 1 && strings.HasPrefix(r.options[0], "lines="); {
	case len(r.forms) > 1:
		return errors.New("choose one of -story, -packet and -checkpoint")
	case len(r.forms) == 1 && r.forms[0] != "story" && r.options != nil:
		return errors.New("-from, -to, -only and -lines do not apply to one packet or checkpoint")
	case len(r.forms) == 1 && r.forms[0] == "story", r.options != nil && !onlyLines:
		words = append(words, fmt.Sprint("lines=", math.MaxInt32))
	}
	show := func(block output.Block) { prompt.Draw(os.Stdout, block) }
	c, err := console.New(console.Options{Files: onlyFile(input), Show: show})
	if err != nil {
		return err
	}
	return c.Exec(ctx, strings.Join(append(words, r.options...), " "))
}

// onlyFile is a console's files when there is just one, by whatever name.
type onlyFile []byte

func (f onlyFile) ReadFile(string) ([]byte, error) { return f, nil }
func (onlyFile) WriteFile(string, []byte) error    { return fs.ErrPermission }
