package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/replbook/replbook"
	"github.com/replbook/replbook/cmd/internal/exercise"
)

const defaultCopyDir = "replbook-exercises"

var exerciseCommand = subcommand{
	name:    "exercise",
	args:    "start|check|next|hint|solution|reset|list",
	summary: "blanks functions in a copy of the engine, for you to write again",
	details: `
  start 7 [DIR]   makes a working copy, or reuses yours, and blanks chapter 7's first
                  unfinished exercise; 7.2 picks one. DIR is ./` + defaultCopyDir + ` unless given
  check           judges the current exercise by all of its chapter's tests
  next            checks, then blanks the following exercise
  hint            shows the next of three hints
  solution        prints the book's code
  reset           blanks the current exercise again
  list [7]        lists the exercises and your progress

Before code that you wrote is replaced, its file is saved under .exercise/attempts.`,
	run: runExercise,
}

func runExercise(ctx context.Context, flags *flag.FlagSet, args []string) error {
	force := flags.Bool("force", false, "with start or next: go on even if that sets your code aside")
	apply := flags.Bool("apply", false, "with solution: put the book's code in")
	all := flags.Bool("all", false, "with hint: show all three")
	args, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return flag.ErrHelp
	}
	verb, args := args[0], args[1:]
	onCurrent := map[string]func(*exercise.Copy, *exercise.Exercise) error{
		"check":    func(c *exercise.Copy, e *exercise.Exercise) error { return checkExercise(ctx, c, e) },
		"next":     func(c *exercise.Copy, e *exercise.Exercise) error { return nextExercise(ctx, c, e, *force) },
		"solution": func(c *exercise.Copy, e *exercise.Exercise) error { return showSolution(c, e, *apply) },
		"hint":     func(c *exercise.Copy, e *exercise.Exercise) error { return showHint(c, e, *all) },
		"reset":    resetExercise,
	}[verb]
	switch {
	case verb == "start" && (len(args) == 1 || len(args) == 2):
		return startExercise(args[0], strings.Join(args[1:], ""), *force)
	case verb == "start":
		return errors.New("say which chapter, and if you like which folder: replrepl exercise start 1 [DIR]")
	case verb == "list" && len(args) <= 1:
		return listExercises(strings.Join(args, ""))
	case verb == "list":
		return errors.New("`exercise list` takes one chapter at most")
	case onCurrent == nil:
		return usageError(flags, fmt.Errorf("there is no `exercise %s`", verb))
	case len(args) > 0:
		return fmt.Errorf("`exercise %s` takes no arguments: it acts on the exercise that you started last", verb)
	}
	c, err := openCopy(findCopy())
	if err != nil {
		return err
	}
	if c == nil || c.Current() == nil {
		return errors.New("no exercise is started here; go to your working copy, " +
			"or begin with `replrepl exercise start 1`")
	}
	return onCurrent(c, c.Current())
}

// findCopy returns the working copy that we are in, or else the default place for one.
func findCopy() string {
	dir, err := os.Getwd()
	for up := "."; err == nil; up, dir = filepath.Join(up, ".."), filepath.Dir(dir) {
		if exercise.IsCopy(dir) {
			return up
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return defaultCopyDir
}

// openCopy returns nil if dir is not a working copy.
func openCopy(dir string) (*exercise.Copy, error) {
	if !exercise.IsCopy(dir) {
		return nil, nil
	}
	return exercise.Open(dir)
}

// selectExercises looks name up among c's exercises, or this program's if c is nil. An empty name means all.
func selectExercises(c *exercise.Copy, name string) (all []*exercise.Exercise, err error) {
	if c != nil {
		all = c.Exercises
	} else if all, err = exercise.Load(replbook.Tree()); err != nil {
		return nil, err
	}
	if name == "" {
		return all, nil
	}
	return exercise.Select(all, name)
}

func startExercise(name, dir string, force bool) error {
	if dir == "" {
		dir = findCopy()
	}
	c, err := openCopy(dir)
	if err != nil {
		return err
	}
	choices, err := selectExercises(c, name)
	if err != nil {
		return err
	}
	if c == nil {
		if c, err = exercise.Create(dir, replbook.Tree()); err != nil {
			return err
		}
		fmt.Printf("Made a working copy in %s.\n\n", dir)
	}
	e := choices[max(0, slices.IndexFunc(choices, func(e *exercise.Exercise) bool { return !c.Finished(e) }))]
	if c.Status(e) == exercise.Started {
		fmt.Print("You are on this one already; nothing was changed.\n\n")
		return showTask(c, e)
	}
	return beginExercise(c, e, force)
}

func beginExercise(c *exercise.Copy, e *exercise.Exercise, force bool) error {
	kept, err := c.Begin(e, force)
	showKept(kept)
	if err != nil {
		return err
	}
	return showTask(c, e)
}

func showTask(c *exercise.Copy, e *exercise.Exercise) error {
	places, err := c.Places(e)
	if err != nil {
		return err
	}
	fmt.Printf("Exercise %s: %s\n\n%s\n\nYour code goes in:\n  %s\n\nThen:\n",
		e.ID(), e.Title, e.Task, strings.Join(places, "\n  "))
	switch {
	case strings.ContainsAny(c.Dir, " &()'"):
		fmt.Printf("  cd \"%s\"\n", c.Dir)
	case c.Dir != ".":
		fmt.Printf("  cd %s\n", c.Dir)
	}
	fmt.Printf("  %s exercise check\n", invocation())
	fmt.Printf("  %s exercise next      (if you are stuck: hint, solution, reset)\n", invocation())
	return nil
}

// invocation is how the user calls this program: "go run" builds it in a folder named for the build cache.
func invocation() string {
	if strings.Contains(os.Args[0], "go-build") {
		return "go run ./cmd/replrepl"
	}
	return "replrepl"
}

func showKept(files []exercise.Kept) {
	for _, k := range files {
		if k.Afresh != nil {
			fmt.Printf("%v\nSo every change of yours to %s is undone.\n", k.Afresh, k.File)
		}
		if k.Answers != nil {
			fmt.Printf("That takes out your answers to: %s.\n", strings.Join(k.Answers, ", "))
		}
		fmt.Printf("Your version is saved as %s\n", k.SavedAs)
	}
}

func checkExercise(ctx context.Context, c *exercise.Copy, e *exercise.Exercise) error {
	err := c.Check(ctx, e, os.Stdout)
	if errors.Is(err, exercise.ErrFailed) {
		return fmt.Errorf("%w: `exercise hint` helps, and `exercise solution -apply` lets you go on", err)
	}
	if err == nil {
		fmt.Printf("Exercise %s passes.\n", e.ID())
	}
	return err
}

func nextExercise(ctx context.Context, c *exercise.Copy, e *exercise.Exercise, force bool) error {
	if err := checkExercise(ctx, c, e); err != nil && (!force || !errors.Is(err, exercise.ErrFailed)) {
		return err
	}
	next := c.Following()
	if next == nil {
		fmt.Println("That was the last: you have finished every exercise.")
		return nil
	}
	fmt.Println()
	return beginExercise(c, next, force)
}

func showHint(c *exercise.Copy, e *exercise.Exercise, all bool) error {
	show := func(i int) {
		fmt.Printf("Hint %d of %d:\n  %s\n", i+1, len(e.Hints), strings.ReplaceAll(e.Hints[i], "\n", "\n  "))
	}
	if all {
		for i := range e.Hints {
			show(i)
		}
		return nil
	}
	next, ok, err := c.NextHint(e)
	if ok {
		show(next)
	} else {
		fmt.Println("There are no more hints. `exercise hint -all` shows them again, and `exercise solution` the code.")
	}
	return err
}

func showSolution(c *exercise.Copy, e *exercise.Exercise, apply bool) error {
	if !apply {
		text, err := c.Solution(e)
		fmt.Print(text, "\n// `exercise solution -apply` puts this in.\n")
		return err
	}
	kept, err := c.ApplySolution(e)
	showKept(kept)
	if err == nil {
		fmt.Printf("The book's code for exercise %s is in. `exercise next` goes on.\n", e.ID())
	}
	return err
}

func resetExercise(c *exercise.Copy, e *exercise.Exercise) error {
	kept, err := c.Reset(e)
	showKept(kept)
	if err != nil {
		return err
	}
	return showTask(c, e)
}

func listExercises(name string) error {
	c, err := openCopy(findCopy())
	if err != nil {
		return err
	}
	all, err := selectExercises(c, name)
	if err != nil {
		return err
	}
	solved := 0
	for _, e := range all {
		var status exercise.Status
		if c != nil {
			status = c.Status(e)
		}
		if status == exercise.Solved {
			solved++
		}
		fmt.Printf("%5s  %-7s  %s\n", e.ID(), status, e.Title)
	}
	fmt.Printf("\n%d of %d solved. `exercise start N` begins any of them.\n", solved, len(all))
	return nil
}
