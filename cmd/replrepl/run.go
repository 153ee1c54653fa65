package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/console"
)

var runCommand = subcommand{
	name:    "run",
	args:    "[-seeds 1..200] [-with OPTIONS] FILE...",
	summary: "runs scripts of the lines that you would type at the prompt",
	details: `
Each file starts in a fresh world. With no FILE, or with -, the script is standard input.
The exit code is 0, or 1 at a failed ` + "`expect`" + `, or 2 at any other error.`,
	run: runScripts,
}

type script struct {
	name string
	text []byte
	with string // options for each of its worlds
}

func runScripts(ctx context.Context, flags *flag.FlagSet, args []string) error {
	var seeds seedRange
	const usage = "run under each seed of a `range` such as 1..200, and list those that fail; one seed shows its output"
	flags.Func("seeds", usage, seeds.parse)
	with := flags.String("with", "", "add these `options` of new, such as \"engine=5.5\", to every world")
	names, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(names) == 0 && prompt.IsTerminal(os.Stdin) {
		return usageError(flags, errors.New("name a script to run"))
	}
	scripts, err := readScripts(names)
	if err != nil {
		return err
	}
	for _, s := range scripts {
		s.with = *with
		if seeds.first == seeds.last {
			err = s.run(ctx, os.Stdout, seeds.first)
		} else {
			err = s.runUnder(ctx, seeds)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readScripts reads them all first, so that a mistyped name stops the command before it does anything.
func readScripts(names []string) ([]script, error) {
	if len(names) == 0 {
		names = []string{"-"}
	}
	var scripts []script
	for _, name := range names {
		var text []byte
		var err error
		if name == "-" {
			name = "stdin"
			text, err = io.ReadAll(os.Stdin)
		} else {
			text, err = os.ReadFile(name)
		}
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script{name: name, text: text})
	}
	return scripts, nil
}

func (s script) run(ctx context.Context, out io.Writer, seed uint64) error {
	c, err := prompt.NewConsole(console.Options{Seed: seed, With: s.with}, out)
	if err != nil && s.with != "" {
		return fmt.Errorf("-with %q: %w", s.with, err)
	} else if err != nil {
		return err
	}
	return c.RunScript(ctx, s.name, s.text)
}

// runUnder prints each seed's failure as it comes. Its error is a failed
// expect only if all of theirs are.
func (s script) runUnder(ctx context.Context, seeds seedRange) error {
	var failed []string
	var worst error
	count := seeds.last - seeds.first + 1
	for i := range count {
		seed := seeds.first + i
		err := s.run(ctx, io.Discard, seed)
		if ctx.Err() != nil {
			return fmt.Errorf("%s: stopped at seed %d, with %d failed so far", s.name, seed, len(failed))
		}
		if err == nil {
			continue
		}
		fmt.Printf("seed %d: %v\n", seed, err)
		failed = append(failed, strconv.FormatUint(seed, 10))
		if worst == nil || errors.Is(worst, console.ErrExpect) && !errors.Is(err, console.ErrExpect) {
			worst = fmt.Errorf("to watch one, run it with -seeds %d: %w", seed, err)
		}
	}
	if worst != nil {
		return fmt.Errorf("%s fails under %d of %d seeds: %s\n%w",
			s.name, len(failed), count, strings.Join(failed, " "), worst)
	}
	fmt.Printf("%s passes under all %d seeds\n", s.name, count)
	return nil
}

// A seedRange includes both ends. The zero value is the console's default seed.
type seedRange struct{ first, last uint64 }

func (r *seedRange) parse(text string) error {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	var firstErr, lastErr error
	r.first, firstErr = strconv.ParseUint(first, 10, 63)
	r.last, lastErr = strconv.ParseUint(last, 10, 63)
	if firstErr != nil || lastErr != nil || r.first == 0 || r.first > r.last {
		return errors.New("expected a seed from 1 up, or a rising range such as 1..200")
	}
	return nil
}
