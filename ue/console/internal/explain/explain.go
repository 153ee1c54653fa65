// Package explain turns a journal into words: narration, and the views of packets, callbacks, call stacks
// and traffic. It never works a decision out again, so it cannot disagree with the engine, even a learner's own.
package explain

import (
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/why"
)

const server = journal.Server

// Views explains one world. A method named after a command takes the words that follow it.
type Views struct {
	j        *journal.Journal
	settings *Settings
}

// New returns the views of a journal. The settings stay the caller's, and outlive a world.
func New(j *journal.Journal, settings *Settings) *Views { return &Views{j, settings} }

// Ask answers a question of `why`'s.
func (v *Views) Ask(args []string) ([]why.Answer, error) { return why.New(v.j, v.Summary).Ask(args) }

// Why is Ask, in words.
func (v *Views) Why(args []string) (text.Blocks, error) {
	answers, err := v.Ask(args)
	if err != nil {
		return nil, err
	}
	return why.Blocks(answers), nil
}

// machine returns the machine that a word names, in any case.
func (v *Views) machine(word string) (string, bool) {
	name, err := v.j.FindMachine(word)
	return name, err == nil
}

func reliability(reliable bool) string {
	if reliable {
		return "reliable"
	}
	return "unreliable"
}
