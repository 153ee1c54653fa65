// Package inifile finds the networking keys in Unreal's configuration files.
package inifile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/ini.v1"
)

// A Key is one line of a file that has to do with networking.
type Key struct {
	Section, Name, Value string
	// Belongs is the section where such a key is read, if that is not the one that it is in.
	Belongs string
}

const (
	netDriver   = "/Script/Engine.NetDriver"
	ipNetDriver = "/Script/OnlineSubsystemUtils.IpNetDriver"
	player      = "/Script/Engine.Player"
	emulation   = "PacketSimulationSettings"
	variables   = "SystemSettings"
	bridge      = "/Script/IrisCore.ObjectReplicationBridgeConfig"
)

// homes lists the sections that each kind of key is read from. A later one overrides an earlier, wherever it
// stands in the file, and the last is the usual one.
var homes = []struct {
	keys     *regexp.Regexp
	sections []string
}{
	{names(`NetServerMaxTickRate|MaxNetTickRate|Max(Internet)?ClientRate|(Connection|InitialConnect|Relevant)Timeout|` +
		`KeepAliveTime|SpawnPrioritySeconds|ReplicationDriverClassName|LanServerMaxTickRate`),
		[]string{netDriver, ipNetDriver}},
	{names(`Configured(Internet|Lan)Speed`), []string{player}},
	{classConfigs, []string{bridge}},
	{names(`Pkt\w+`), []string{emulation}},
	{names(`(net\.|p\.Net)[\w.]+`), []string{"Startup", "ConsoleVariables", variables}},
}

var (
	classConfigs  = names(`[+.]?(Filter|Prioritizer|DeltaCompression)Configs`) // each has a line for each class
	otherKeys     = names(`[-+.!]?(Iris)?NetDriverDefinitions|GlobalDefault(Server)?GameMode|MaxPlayers`)
	otherSections = names(`/Script/(Engine\.(GameNetworkManager|NetworkSettings)|\w+\.\w*NetDriver\w*|IrisCore\.\w+)`)
)

func names(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?i:` + pattern + `)$`) }

// Read returns the networking keys of a file, each once with the value that wins, and counts the other keys.
func Read(text string) (keys []Key, others int, err error) {
	file, err := ini.LoadSources(ini.LoadOptions{
		KeyValueDelimiters: "=", IgnoreContinuation: true, SkipUnrecognizableLines: true, AllowNonUniqueSections: true,
		AllowShadows: true, AllowDuplicateShadowValues: true,
	}, []byte(text))
	if err != nil {
		return nil, 0, fmt.Errorf("this cannot be read as an ini file: %.200s", strings.TrimSpace(err.Error()))
	}
	type place struct{ index, rank int }
	read := map[string]place{}
	for _, section := range file.Sections() {
		for _, k := range section.Keys() {
			lines := linesOf(section, k)
			key := lines[len(lines)-1]
			rank, home := rankOf(key)
			earlier, repeated := read[strings.ToLower(key.Name)]
			switch {
			case home == "" && !otherKeys.MatchString(key.Name) && !otherSections.MatchString(key.Section):
				others++
			case rank < 0:
				key.Belongs = home
				keys = append(keys, key)
			case home == bridge:
				keys = append(keys, lines...)
			case !repeated:
				read[strings.ToLower(key.Name)] = place{len(keys), rank}
				keys = append(keys, key)
			case rank >= earlier.rank:
				read[strings.ToLower(key.Name)], keys[earlier.index] = place{earlier.index, rank}, key
			}
		}
	}
	return keys, others, nil
}

// linesOf returns each line of a section that sets a key, in order.
func linesOf(section *ini.Section, k *ini.Key) (lines []Key) {
	values := k.ValueWithShadows()
	if len(values) == 0 {
		values = []string{""}
	}
	for _, value := range values {
		value, _, _ = strings.Cut(value, " //")
		key := Key{Section: strings.TrimSpace(section.Name()), Name: k.Name(), Value: strings.TrimSpace(value)}
		if classConfigs.MatchString(key.Name) {
			key.Name, key.Value = strings.TrimLeft(key.Name, "+."), strings.Join(strings.Fields(value), "")
		}
		lines = append(lines, key)
	}
	return lines
}

// rankOf returns the place of a key's section among its homes, or -1, and the usual one of those.
func rankOf(key Key) (rank int, home string) {
	for _, h := range homes {
		if h.keys.MatchString(key.Name) {
			isIn := func(section string) bool { return strings.EqualFold(section, key.Section) }
			return slices.IndexFunc(h.sections, isIn), h.sections[len(h.sections)-1]
		}
	}
	return -1, ""
}

var (
	sectionLine = regexp.MustCompile(`^\s*\[[A-Za-z/][\w/. -]*\]\s*(;.*)?$`)
	keyLine     = regexp.MustCompile(`^\s*([-+.!]?[A-Za-z_][\w.]*(?:\[\d+\])?)(\s*)=($|[^=])`)
)

// IsSection reports whether a line is a section's heading, which no statement could be.
func IsSection(line string) bool { return sectionLine.MatchString(line) }

// IsComment reports whether a line is empty, or a comment.
func IsComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == ';'
}

// KeyOf returns the key that a line sets, if it looks like one of an ini file. The editor writes no spaces around
// the equals sign, and people who write statements do, so with spaces it must be a networking key.
func KeyOf(line string) string {
	m := keyLine.FindStringSubmatch(line)
	if m == nil {
		return ""
	}
	if _, home := rankOf(Key{Name: m[1]}); m[2] != "" && home == "" && !otherKeys.MatchString(m[1]) {
		return ""
	}
	return m[1]
}
