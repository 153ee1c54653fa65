// Replrepl is a prompt for experimenting with Unreal's replication. It also
// runs scripts and the book's exercises. Run "replrepl help" for the commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/replbook/replbook/cmd/internal/exercise"
	"github.com/replbook/replbook/cmd/replrepl/internal/decode"
	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/terminal"
)

// A subcommand has a file of its own, and a row in subcommands.
type subcommand struct {
	name    string
	args    string // as the usage line shows them
	summary string
	details string // more help, if the flags do not say it all

	// run declares its flags, then calls parseFlags. Ctrl-C ends ctx.
	run func(ctx context.Context, flags *flag.FlagSet, args []string) error
}

var subcommands = []subcommand{
	runCommand,
	checkCommand,
	exerciseCommand,
	serveCommand,
	connectCommand,
	benchCommand,
	decodeCommand,
}

// failures are the errors that mean "it ran, and the answer is no". They exit
// with 1, and all others with 2.
var failures = []error{
	console.ErrExpect, exercise.ErrFailed, decode.ErrUndecodable, errMistakes,
	console.ErrIncompleteReplay,
}

func main() {
	err := dispatch(os.Args[1:])
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	if !errors.Is(err, errMistakes) { // the report has said so
		fmt.Fprintln(os.Stderr, err)
	}
	for _, failure := range failures {
		if errors.Is(err, failure) {
			os.Exit(1)
		}
	}
	os.Exit(2)
}

func dispatch(args []string) error {
	if len(args) == 0 {
		return terminal.Run(console.Options{})
	}
	defer prompt.EnableEscapes()()
	if isHelp(args[0]) {
		if len(args) == 1 || isHelp(args[1]) {
			printUsage()
			return nil
		}
		args = []string{args[1], "-h"}
	}
	for _, c := range subcommands {
		if c.name == args[0] {
			return c.start(args[1:])
		}
	}
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
		return fmt.Errorf("replrepl has no command %q; to run that file: replrepl run %s", args[0], args[0])
	}
	return fmt.Errorf("replrepl has no command %q; `replrepl help` lists them", args[0])
}

func isHelp(arg string) bool {
	return arg == "help" || arg == "-h" || arg == "-help" || arg == "--help"
}

func printUsage() {
	fmt.Print("Experiment with Unreal's network replication.\n\n")
	fmt.Printf("  replrepl %-10s %s\n", "", "opens the prompt; type `tour` there, or `help`")
	for _, c := range subcommands {
		fmt.Printf("  replrepl %-10s %s\n", c.name, c.summary)
	}
	fmt.Print("\n`replrepl help COMMAND` says more.\n")
}

func (c subcommand) start(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program, whatever it is doing

	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	err := c.run(ctx, flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Printf("usage: replrepl %s %s\n\nIt %s.\n\n", c.name, c.args, c.summary)
		if c.details != "" {
			fmt.Print(strings.Trim(c.details, "\n"), "\n\n")
		}
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
	}
	return err
}

// parseFlags returns the arguments that are not flags. Flags may stand anywhere before a "--".
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, usageError(flags, err)
		}
		used := len(args) - flags.NArg()
		if flags.NArg() == 0 || used > 0 && args[used-1] == "--" {
			return append(rest, flags.Args()...), nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

func usageError(flags *flag.FlagSet, err error) error {
	return fmt.Errorf("%w; see `replrepl help %s`", err, flags.Name())
}
