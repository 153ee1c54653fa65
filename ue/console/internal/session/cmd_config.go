package session

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
)

var configCommand = &command{
	name:    "config",
	usage:   "config KEY=VALUE ...\nconfig",
	summary: "Sets keys of Unreal's ini files, for this world and every later one",
	details: `
´load DefaultEngine.ini´, or a pasted section, comes to this. The history keeps the keys that were used, and
nothing else of the file. Alone, ´config´ lists them. An option of ´new´ overrides them, and ´reset´ forgets them.

- ´NetServerMaxTickRate´, ´MaxClientRate´, ´MaxInternetClientRate´, ´ConfiguredInternetSpeed´: these are read as
  a world starts. Of the two caps, the lower counts.
- ´ConnectionTimeout´, ´InitialConnectTimeout´, ´KeepAliveTime´, ´RelevantTimeout´, ´SpawnPrioritySeconds´.
- ´PktLag´ and the rest of ´net´'s emulation, ´PktLagMin´ and ´PktLagMax´. They begin after the logins of ´new´.
- Iris's keys: see ´help iris´.
- Any console variable.`,
	example: `
config NetServerMaxTickRate=60 net.IsPushModelEnabled=1
new engine=5.5
config`,
	effect:   prepares,
	yields:   true,
	complete: configOptions.complete,
	run:      configure,
}

const slowestRate, fastestRate = 1800, 100_000_000

var configOptions = append(options[world.Setup]{
	numberOption("NetServerMaxTickRate", 1, limits.TickRate, func(s *world.Setup) *int {
		return &s.Settings.NetServerMaxTickRate
	}),
	numberOption("MaxClientRate", slowestRate, fastestRate, func(s *world.Setup) *int { return &s.RateCaps[0] }),
	numberOption("MaxInternetClientRate", slowestRate, fastestRate, func(s *world.Setup) *int {
		return &s.RateCaps[1]
	}),
	numberOption("ConfiguredInternetSpeed", slowestRate, fastestRate, func(s *world.Setup) *int {
		return &s.Settings.ConfiguredInternetSpeed
	}),
	timeoutOption("ConnectionTimeout", func(s *ue.NetSettings) *float64 { return &s.ConnectionTimeout }),
	initialConnectTimeout,
	timeoutOption("KeepAliveTime", func(s *ue.NetSettings) *float64 { return &s.KeepAliveTime }),
	timeoutOption("RelevantTimeout", func(s *ue.NetSettings) *float64 { return &s.RelevantTimeout }),
	timeoutOption("SpawnPrioritySeconds", func(s *ue.NetSettings) *float64 { return &s.SpawnPrioritySeconds }),
}, irisOptions...)

// readAtStart are the keys that a running world cannot take.
var readAtStart = []string{
	"NetServerMaxTickRate", "MaxClientRate", "MaxInternetClientRate", "ConfiguredInternetSpeed",
	"net.AutoRegisterReplicatedProperties",
}

// initialConnectTimeout is an option of `new` too.
var initialConnectTimeout = timeoutOption("InitialConnectTimeout", func(s *ue.NetSettings) *float64 {
	return &s.InitialConnectTimeout
})

func timeoutOption(name string, field func(*ue.NetSettings) *float64) option[world.Setup] {
	const longest = 1e6
	return option[world.Setup]{name: name, set: func(to *world.Setup, value string) error {
		seconds, err := strconv.ParseFloat(strings.TrimSuffix(value, "s"), 64)
		if err != nil || !(seconds > 0 && seconds <= longest) {
			return fmt.Errorf("%s must be a number of seconds, above 0 and up to a million, not %q", name, value)
		}
		*field(&to.Settings) = seconds
		return nil
	}}
}

func (all options[T]) has(name string) bool {
	return slices.ContainsFunc(all, func(o option[T]) bool { return strings.EqualFold(o.name, name) })
}

func isConfigKey(name string) bool { return configOptions.has(name) || emulationOptions.has(name) }

// applyConfig stores one KEY=VALUE.
func applyConfig(setup *world.Setup, word string) error {
	switch name, value, _ := strings.Cut(word, "="); {
	case strings.Contains(name, ".") && !irisOptions.has(name):
		return world.SetVariable(&setup.Settings, name, value)
	case emulationOptions.has(name):
		return emulationOptions.apply(&setup.Emulation, word)
	}
	return configOptions.apply(setup, word)
}

func keyOf(word string) string {
	name, _, _ := strings.Cut(word, "=")
	return name
}

func configure(c *call) error {
	if len(c.words) == 0 {
		c.effect = looks
		if len(c.project.Config) == 0 {
			c.say("No key is set. `load DefaultEngine.ini` reads a project's.")
			return nil
		}
		c.emit(text.Code(strings.Join(c.project.Config, "\n")))
		return nil
	}
	for _, word := range c.words {
		if err := applyConfig(new(world.Setup), word); err != nil {
			return err
		}
	}
	var later []string
	for _, word := range c.words {
		same := func(other string) bool { return strings.EqualFold(keyOf(other), keyOf(word)) }
		replaced := func(other string) bool { return same(other) && configuredClass(other) == configuredClass(word) }
		c.project.Config = append(slices.DeleteFunc(slices.Clone(c.project.Config), replaced), word)
		if slices.ContainsFunc(readAtStart, same) || irisOptions.has(keyOf(word)) {
			if !slices.ContainsFunc(later, same) {
				later = append(later, keyOf(word))
			}
			continue
		}
		c.world.Reconfigure(func(setup *world.Setup) { _ = applyConfig(setup, word) }) // it was checked above
	}
	if len(later) > 0 {
		c.say("This world keeps its %s until the next `new` or `rerun`.", text.List(later, "and"))
	}
	return nil
}
