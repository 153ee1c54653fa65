package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// A topic is help on something that is not a command.
type topic struct {
	names   []string // the first is the one listed
	text    string   // Markdown, with ´ for a backtick
	example string   // a test runs it in a fresh session
}

var topics = []topic{{
	names: []string{"labels", "label", "machines"},
	text: `
The machines are ´server´, ´c1´, ´c2´ and so on. Each has a world of its own, and they share nothing but packets.

A label such as ´gun´ means *this machine's copy* of an actor, and is ´nil´ where there is none.
´spawn´ and ´place´ make labels. Client N comes with ´pcN´, ´pawnN´ and ´psN´: its controller, pawn and
player state. A listen server's host is number 0. There are also ´gamemode´ and ´gamestate´. An actor
that code spawns is named after its class: ´Crate_1´. Case never matters.`,
	example: `
spawn Weapon gun
on c1 expect gun == nil
settle
on c1 expect gun != nil && pc2 == nil`,
}, {
	names: []string{"unreal", "ini", "console"},
	text: `
Some of what you type in Unreal, or copy out of it, works here as it is. So does its C++: see ´help load´.

- A console variable: ´net.MaxRPCPerNetUpdate 4´ sets it on every machine, and its name alone shows it.
- ´NetEmulation.PktLag 100´, and likewise ´PktLagMin´, ´PktLagMax´, ´PktLagVariance´, ´PktLoss´, ´PktDup´, ´PktOrder´,
  ´PktEmulationProfile Bad´ and ´Off´; ´netspeed 10000´. On a client they act on its link, and on the server on every
  link. Unreal's emulation acts on what one machine sends, and ours in both directions.
- Sections of an ini file, pasted with their headings, or ´load DefaultEngine.ini´. See ´help config´.
- Lines of a log, pasted with or without their times, or ´load Game.log´. Each known message is explained once.

A well-known command or key that is not here names the nearest thing. A label of yours, such as ´net´, comes first.`,
	example: `
net.MaxRPCPerNetUpdate 4
NetEmulation.PktLag 100
LogNet: Warning: UNetConnection::Tick: Connection TIMED OUT. Closing connection.`,
}, {
	names: []string{"iris"},
	text:  lang.HelpIris,
	example: `
new engine=5.5 iris=on
spawn Weapon gun Location=FVector{90000, 0, 0}
CreateGroup("Red"); AddInclusionFilterGroup("Red"); AddToGroup("Red", gun)
SetGroupFilterStatus("Red", pc1, true)
settle
Net.Iris.PrintRelevantObjects`,
}, {
	names: []string{"statements", "statement", "functions", "print", "go"},
	text:  lang.HelpStatements,
	example: `
spawn Weapon gun
gun.SetOwner(pc1)
for i := range 3 { gun.Ammo -= i }
print("left:", gun.Ammo)`,
}, {
	names: []string{"declarations", "declaration", "class", "struct", "enum", "var", "func", "rpc"},
	text:  lang.HelpDeclarations,
	example: `
class Door : Actor bReplicates {
    var Open bool ReplicatedUsing=OnRep_Open
    func OnRep_Open() { print("open:", Open) }
}
spawn Door door Open=true
settle`,
}, {
	names: append([]string{"hooks", "hook"}, strings.Fields(strings.ToLower(strings.Join(lang.HookNames(), " ")))...),
	text:  lang.HelpHooks(),
	example: `
class Lamp : Actor bReplicates {
    func BeginPlay() { print("BeginPlay") }
    func PostNetInit() { print("PostNetInit") }
}
spawn Lamp lamp
settle`,
}, {
	names: []string{"conditions", "condition", "cond", "elifetimecondition"},
	text:  helpConditions(),
	example: `
class Purse : Actor bReplicates { var Gold int Replicated COND_OwnerOnly }
spawn Purse purse Gold=5 Owner=pc1
settle
show purse`,
}, {
	names: []string{"subobjects", "subobject", "groups"},
	text:  lang.HelpSubobjects,
	example: `
class Gem : Object { var Carats int Replicated }
class Ring : Actor bReplicates bReplicateUsingRegisteredSubObjectList {
    var Stone Gem Replicated
}
spawn Ring ring Owner=pc1
ring.Stone = NewObject(Gem, ring)
ring.AddReplicatedSubObject(ring.Stone, COND_OwnerOnly)
settle
show ring`,
}, {
	names:   []string{"engines", "engine", "profiles", "ue5"},
	text:    helpEngines(),
	example: "new engine=5.5\ncvar net.IsPushModelEnabled",
}, {
	names: []string{"scripts", "script"},
	text: `
A script is the lines that you would type. ´//´ starts a comment, and so does ´#´ at the start of a
line. It is UTF-8, or UTF-16 with a byte order mark. Any line endings will do, and so will curly quotes and a ´{´
on a line of its own.

A line pasted with its prompt, such as ´c1> gun.Ammo = 5´, runs on that machine. Of a transcript pasted with its
output, only the lines with a prompt run.

´replrepl run FILE´ exits with 0, with 1 at a failed ´expect´, or with 2 at any other error.
´replrepl run -seeds 1..200 FILE´ tries it under each seed: a way to test a class against bad luck.
´replrepl run -with "engine=5.5" FILE´ adds those options to the first world and to every ´new´.`,
	example: `
# Whatever is lost, the last value arrives.
net PktLoss=30
spawn Weapon gun Ammo=5
settle
on c1 expect gun.Ammo == 5`,
}, {
	names: []string{"limits", "limit"},
	text: fmt.Sprintf(`
Past one of these, an entry is refused and changes nothing.

- A world: %s clients, %s actors on a machine, and %s for the two multiplied; %s frames a second, %s waiting rules.
- Memory: %s MB in the properties of all machines' objects together, not counting the strings in arrays.
- A command: %s frames. ´run until´ gives up after %s simulated seconds.
- A ´send´: %s bunches, %s bytes.
- An ´explore´: %s packets dropped together, %s runs.
- Input: %s bytes in an entry, %s in a script that is loaded or saved; blocks and scripts nest %s deep.
- C++, which is counted apart: %s MB in a file, %s MB in a session, %s files and folders under one ´load´;
  it nests %s deep.`,
		numbers(limits.Clients, limits.Actors, limits.Pairs, limits.TickRate, limits.Rules,
			limits.PropertyBytes>>20, limits.Frames, limits.UntilSeconds,
			limits.RawBunches, limits.RawBytes, limits.ExploreDrops, limits.ExploreRuns,
			limits.EntryBytes, limits.ScriptBytes, limits.Nesting,
			limits.CppFileBytes>>20, limits.CppBytes>>20, limits.CppEntries, limits.CppNesting)...) +
		"\n- A statement, or a call from the engine into your code: " + lang.HelpLimits(),
	example: "new clients=8 tickrate=60",
}}

func numbers(values ...int) (written []any) {
	for _, n := range values {
		written = append(written, text.Number(n))
	}
	return written
}

func findTopic(word string) *topic {
	for i, t := range topics {
		if slices.Contains(t.names, strings.ToLower(word)) {
			return &topics[i]
		}
	}
	return nil
}

// Topic returns a topic's text, in Markdown.
func Topic(name string) (string, bool) {
	if t := findTopic(name); t != nil {
		return markdown(t.text), true
	}
	return "", false
}

func topicNames() (names []string) {
	for _, t := range topics {
		names = append(names, t.names[0])
	}
	return names
}
