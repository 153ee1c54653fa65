// Package explain turns a journal into words: narration, the answers of why, and the views of
// packets, callbacks, call stacks and traffic.
//
// It reads events, class descriptions and current values. It never works a decision out again, so
// it cannot disagree with the engine, even with a learner's own.
package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
)

const server = journal.Server

// Views explains one world. A method named after a command takes the words that follow it.
type Views struct {
	j        *journal.Journal
	settings *Settings
}

// New returns the views of a journal. The settings stay the caller's, and outlive a world.
func New(j *journal.Journal, settings *Settings) *Views { return &Views{j, settings} }

// machines returns every machine's name: those in this process, then those that they talk to.
func (v *Views) machines() []string {
	names := slices.Clone(v.j.Machines())
	for _, machine := range v.j.Machines() {
		for _, peer := range v.j.Peers(machine) {
			if peer.Opened.Happened() && !slices.Contains(names, peer.Name) {
				names = append(names, peer.Name)
			}
		}
	}
	return names
}

func (v *Views) clients() []string {
	return slices.DeleteFunc(v.machines(), func(name string) bool { return name == server })
}

func (v *Views) isHere(machine string) bool { return slices.Contains(v.j.Machines(), machine) }

// machine returns the machine that a word names, in any case.
func (v *Views) machine(word string) (string, bool) {
	for _, name := range v.machines() {
		if strings.EqualFold(name, word) {
			return name, true
		}
	}
	return "", false
}

func (v *Views) noSuchMachine(word string) error {
	names := v.machines()
	if len(names) > 6 {
		names = []string{names[0], names[1], "…", names[len(names)-1]}
	}
	return fmt.Errorf("there is no machine called %s (there are %s)%s", word, strings.Join(names, ", "), suggest.Hint(word, []string{server}))
}

// the returns a machine's name as it stands inside a sentence.
func the(machine string) string {
	if machine == server {
		return "the server"
	}
	return machine
}

// opening is the, at the start of a sentence. A client's name keeps the spelling that is typed.
func opening(machine string) string {
	if machine == server {
		return "The server"
	}
	return machine
}

func seconds(s float64) string {
	if s < 0.9995 {
		return fmt.Sprintf("%.0f ms", max(s, 0)*1000)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", s), ".0") + " s"
}

func rounded(f float64) string { return text.Number(int(math.Round(f))) }

// some joins the first few of many phrases, and counts the rest.
func some(phrases []string, most int) string {
	if len(phrases) <= most+1 {
		return strings.Join(phrases, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(phrases[:most], ", "), text.Number(len(phrases)-most))
}

func reliability(reliable bool) string {
	if reliable {
		return "reliable"
	}
	return "unreliable"
}
