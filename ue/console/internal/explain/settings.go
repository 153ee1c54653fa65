package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// A category is a kind of narrated line.
type category uint8

const (
	catPrints category = iota // and warnings and kicks; it cannot be turned off
	catActors
	catProperties
	catCalls
	catConnections
	catRaw
	catLosses
	catCorrections
	catMoves
	catHandshake
	catControl
	catChannels
	catCallbacks
	catGUIDs
	catGates
	catBunches
	catPackets
	catAcks
	catFramework // not a kind of line: it lifts the limit to the user's own actors
	categoryCount
)

var levels = []string{"quiet", "normal", "verbose", "all"}

const normal = 1

var categories = [categoryCount]struct {
	name  string
	level int // the lowest that shows it
	about string
}{
	catActors:      {"actors", 1, "spawns, destructions and dormancy"},
	catProperties:  {"properties", 1, "changes, arrivals and OnReps"},
	catCalls:       {"calls", 1, "where each RPC ran, or what stopped it"},
	catConnections: {"connections", 1, "joins, closes and saturation"},
	catRaw:         {"raw", 1, "bunches on raw channels"},
	catLosses:      {"losses", 1, "what your rules hit, and how a loss is made good"},
	catCorrections: {"corrections", 1, "a character's owner disagrees with the server, and is put right"},
	catMoves:       {"moves", 2, "each move that a character's owner and the server make"},
	catHandshake:   {"handshake", 2, "the stateless handshake and encryption"},
	catControl:     {"control", 2, "NMT_ messages"},
	catChannels:    {"channels", 2, "channels opened, closed and freed"},
	catCallbacks:   {"callbacks", 2, "BeginPlay, PreNetReceive and the other hooks"},
	catGUIDs:       {"guids", 2, "NetGUIDs assigned and exported"},
	catGates:       {"gates", 2, "each change in why an actor is sent or not"},
	catBunches:     {"bunches", 2, "the fate of each received bunch"},
	catPackets:     {"packets", 3, "every packet sent, keep-alives too"},
	catAcks:        {"acks", 3, "every packet received, acked or lost"},
	catFramework:   {"framework", 3, "actors that you have not touched, and movement RPCs"},
}

// Settings say how much is narrated, and how. The zero value is the normal level, without colour.
type Settings struct {
	aboveNormal int
	flipped     [categoryCount]bool // against what the level says
}

func (s *Settings) shows(c category) bool {
	return (categories[c].level <= normal+s.aboveNormal) != s.flipped[c]
}

// TraceWords returns the words that Trace takes.
func TraceWords() []string {
	words := slices.Clone(levels)
	for _, c := range categories[catPrints+1:] {
		words = append(words, c.name)
	}
	return words
}

// Trace sets a level, and turns categories on or, with a leading minus, off. With no words it shows
// the settings.
func (s *Settings) Trace(args []string) (text.Blocks, error) {
	if len(args) == 0 {
		return s.table(), nil
	}
	next := *s
	for i, word := range args {
		if i > 0 && strings.EqualFold(word, "off") { // as in: trace acks off
			word = "-" + args[i-1]
		} else if i > 0 && strings.EqualFold(word, "on") {
			continue
		}
		if err := next.apply(strings.ToLower(word)); err != nil {
			return nil, err
		}
	}
	*s = next
	return nil, nil
}

func (s *Settings) apply(word string) error {
	level, err := strconv.Atoi(word)
	if err != nil {
		level = slices.Index(levels, strings.Replace(word, "off", "quiet", 1))
	}
	if level >= 0 && level < len(levels) {
		*s = Settings{aboveNormal: level - normal}
		return nil
	}
	name, off := strings.CutPrefix(strings.TrimPrefix(word, "+"), "-")
	for c := catPrints + 1; c < categoryCount; c++ {
		if categories[c].name == name {
			s.flipped[c] = s.flipped[c] != (s.shows(c) == off)
			return nil
		}
	}
	return fmt.Errorf("%s is neither a level (%s) nor a category%s",
		word, text.List(levels, "or"), cmp.Or(suggest.Hint(name, TraceWords()), "; `trace` lists them"))
}

func (s *Settings) table() text.Blocks {
	var table text.Table
	table.Row("category", "now", "from level", "shows")
	for c := catPrints + 1; c < categoryCount; c++ {
		state := "off"
		if s.shows(c) {
			state = "on"
		}
		table.Row(categories[c].name, state, levels[categories[c].level], categories[c].about)
	}
	return text.Blocks{
		text.Say("The level is %s (of %s).", levels[normal+s.aboveNormal], strings.Join(levels, ", ")),
		table.Block(),
		text.Say("`trace acks` turns one category on, and `trace -acks` turns it off."),
	}
}
