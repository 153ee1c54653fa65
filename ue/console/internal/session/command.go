package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// groups is the command table. To add a command, write its file and list it here.
func groups() []group {
	return []group{
		{"The world", []*command{
			newCommand, resetCommand, placeCommand, spawnCommand, joinCommand, leaveCommand, beaconCommand,
			useCommand, onCommand, moveCommand, cvarCommand, configCommand, loadtimeCommand,
		}},
		{"Travel", []*command{servertravelCommand, openCommand, disconnectCommand, reconnectCommand}},
		{"Replays", []*command{
			demorecCommand, demostopCommand, demoplayCommand, demoscrubCommand, demopauseCommand, demospeedCommand,
			demosaveCommand,
		}},
		{"Time", []*command{stepCommand, nextCommand, runCommand, settleCommand}},
		{"The link", []*command{
			dropCommand, holdCommand, releaseCommand, dupCommand, corruptCommand,
			netCommand, cutCommand, mendCommand, roamCommand, sendCommand, exploreCommand,
		}},
		{"Looking", []*command{
			showCommand, actorsCommand, whyCommand, expectCommand, logCommand, timelineCommand, compareCommand,
			packetsCommand, packetCommand, bitsCommand, mapCommand, statCommand, traceCommand, decodeCommand,
		}},
		{"Unreal C++", []*command{cppCommand, checkCommand}},
		{"Inside the engine", []*command{
			channelsCommand, layoutCommand, repstateCommand, guidsCommand, ownerCommand,
			prioritiesCommand, graphCommand, movesCommand, stackCommand, sourceCommand,
		}},
		{"The session", []*command{
			backCommand, historyCommand, saveCommand, loadCommand, editCommand, rerunCommand, captureCommand,
			helpCommand, tourCommand, clinicCommand, quitCommand,
		}},
	}
}

type group struct {
	title    string
	commands []*command
}

// table holds groups(). It is filled in init because commands such as help refer back to it.
var table []group

func init() { table = groups() }

// An effect says what a call means for the history.
type effect uint8

const (
	looks    effect = iota // it is not recorded, unless it turns out to have changed the world
	marks                  // it is recorded, but `back` does not count it
	changes                // it changes this world
	prepares               // it changes what every later world starts from
	begins                 // it starts a new world
	travels                // it rewrites the history, or runs entries that record themselves
)

// A command is one word of the console's language.
type command struct {
	name    string
	aliases []string
	usage   string // a line for each form
	summary string
	details string // Markdown, with ´ for a backtick
	example string // a test runs it in a fresh session
	effect  effect
	// yields says that it came after the first release, so a script's own name of the same spelling hides it.
	yields bool
	// run checks its arguments before it changes anything, or else marks the world as changed.
	run      func(*call) error
	complete completer
}

// topLevel reports whether the command makes no sense inside `on`, which puts the machine back.
func (c *command) topLevel() bool { return c.effect >= begins || c.name == "use" }

// A call is one use of a command.
type call struct {
	*Session
	ctx     context.Context
	command *command
	args    string
	words   []string // of args
	inOn    bool

	// How the call enters the history. A command that is cut short rewrites these.
	text   string
	effect effect
	file   []byte // a replay that it has read from disk
}

// misuse returns an error that gives the cause, and then the command's usage.
func (c *call) misuse(format string, args ...any) error {
	usage := strings.ReplaceAll(c.command.usage, "\n", "\n       ")
	return fmt.Errorf("%s\nusage: %s", fmt.Sprintf(format, args...), usage)
}

// want checks how many words the call has. missing names the first that it cannot do without.
func (c *call) want(least, most int, missing string) error {
	switch {
	case len(c.words) < least:
		return c.misuse("%s needs %s", c.command.name, missing)
	case len(c.words) > most:
		return c.misuse("%s does not expect %q", c.command.name, c.words[most])
	}
	return nil
}

func findCommand(word string) *command {
	word = strings.ToLower(word)
	for _, g := range table {
		for _, c := range g.commands {
			if c.name == word || slices.Contains(c.aliases, word) {
				return c
			}
		}
	}
	return nil
}

func commandNames() []string {
	var names []string
	for _, doc := range Commands() {
		names = append(names, doc.Name)
	}
	return names
}

// Commands describes every command, in the order of the table.
func Commands() []Doc {
	var docs []Doc
	for _, g := range table {
		for _, c := range g.commands {
			docs = append(docs, Doc{
				Name: c.name, Group: g.title, Usage: c.usage, Summary: c.summary,
				Details: markdown(c.details), Example: strings.TrimSpace(c.example),
			})
		}
	}
	return docs
}

// markdown restores the backticks that a raw string cannot hold.
func markdown(raw string) string { return strings.ReplaceAll(strings.TrimSpace(raw), "´", "`") }
