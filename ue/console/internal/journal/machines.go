package journal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
)

// AllMachines returns every machine's name: those in this process, then those that they talk to.
func (j *Journal) AllMachines() []string {
	here := j.Machines()
	names := slices.Clone(here)
	for _, machine := range here {
		for _, peer := range j.Peers(machine) {
			if peer.Opened.Happened() && !slices.Contains(names, peer.Name) {
				names = append(names, peer.Name)
			}
		}
	}
	return names
}

// Clients is AllMachines without the server.
func (j *Journal) Clients() []string {
	return slices.DeleteFunc(j.AllMachines(), func(name string) bool { return name == Server })
}

// FindMachine returns the machine that a word names, in any case.
func (j *Journal) FindMachine(word string) (string, error) {
	names := j.AllMachines()
	if j.playback != nil && !j.isLabel(Demo) {
		names = append(names, Demo)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return names[i], nil
	}
	if len(names) > 6 {
		names = []string{names[0], names[1], "…", names[len(names)-1]}
	}
	hint := suggest.Hint(word, []string{Server})
	return "", fmt.Errorf("there is no machine called %s (there are %s)%s", word, strings.Join(names, ", "), hint)
}

func (j *Journal) isLabel(word string) bool {
	_, err := j.Find(word)
	return err == nil
}

// HasBegunPlay reports whether any BeginPlay has run on a machine.
func (j *Journal) HasBegunPlay(machine string) bool { return j.machine(machine).playing }

// HasHost reports whether a player has joined on the server itself.
func (j *Journal) HasHost() bool { return j.hasHost }
