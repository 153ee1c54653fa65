package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/console"
)

var checkCommand = subcommand{
	name:    "check",
	args:    "[-json] [-iris] PATH...",
	summary: "says what replicates in your Unreal C++, and lists its mistakes",
	details: `
A PATH is a header, a source file, or a folder of them, such as a project's Source. Nothing is compiled or run.
A mistake is printed as FILE:LINE: MESSAGE. What a Blueprint child could mend is only a note.
If the project's Config/DefaultEngine.ini turns Iris on, or with -iris, it also lists what Iris ignores.
The exit code is 0, or 1 if there is a mistake, or 2 at any other error.`,
	run: runCheck,
}

var errMistakes = errors.New("the C++ has mistakes")

func runCheck(ctx context.Context, flags *flag.FlagSet, args []string) error {
	asJSON := flags.Bool("json", false, "print the report as JSON")
	iris := flags.Bool("iris", false, "list the overrides that Iris never calls")
	paths, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return usageError(flags, errors.New("name the files or the folder to check"))
	}
	var options console.Options
	if *iris {
		options.With = "engine=5.5 iris=on"
	}
	c, err := prompt.NewConsole(options, io.Discard)
	if err != nil {
		return err
	}
	report, err := c.CheckCpp(ctx, paths...)
	if err != nil {
		return err
	}
	if *asJSON {
		fmt.Printf("%s\n", report.JSON)
	} else {
		prompt.Draw(os.Stdout, report.Blocks...)
	}
	if report.Mistakes > 0 {
		return errMistakes
	}
	return nil
}
