package session

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/script"
)

// A completer offers whole words that could stand where word does, after the arguments in before.
// It need not leave out those that do not begin with word.
type completer func(s *Session, before []string, word string) []string

// Complete returns the words that could replace line[start:].
func (s *Session) Complete(line string) (start int, options []string) {
	piece := lastPiece(line)
	before := strings.Fields(piece)
	word := piece[strings.LastIndexAny(piece, " \t")+1:]
	if word != "" && len(before) > 0 {
		before = before[:len(before)-1]
	}
	for len(before) >= 2 && strings.EqualFold(before[0], "on") {
		before = before[2:]
	}
	switch {
	case len(before) == 0 && word == "":
		options = commandNames()
	case len(before) == 0:
		options = slices.Concat(commandNames(), []string{"class", "struct", "enum"}, expressions(s, nil, word))
	case before[len(before)-1] == "func":
		options = lang.HookNames()
	case findCommand(before[0]) == nil:
		options = expressions(s, nil, word)
	case findCommand(before[0]).complete != nil:
		options = findCommand(before[0]).complete(s, before[1:], word)
	}
	options = slices.DeleteFunc(options, func(option string) bool {
		return len(option) < len(word) || !strings.EqualFold(option[:len(word)], word)
	})
	slices.Sort(options)
	// What stands up to the last dot, bracket or equals sign is settled, and is not offered again.
	settled := strings.LastIndexAny(word, ".=([{,!") + 1
	for i := range options {
		options[i] = options[i][settled:]
	}
	return len(line) - len(word) + settled, slices.Compact(options)
}

// lastPiece returns the command or statement that the line ends in.
func lastPiece(line string) string {
	line = line[strings.LastIndexAny(line, ";\n")+1:]
	if head, body, found := strings.Cut(line, "{"); found {
		if word, _ := script.Cut(head); strings.EqualFold(word, "on") {
			return lastPiece(body)
		}
	}
	return line
}

// positional uses each completer for one argument, and the last for all the rest.
func positional(each ...completer) completer {
	return func(s *Session, before []string, word string) []string {
		if c := each[min(len(before), len(each)-1)]; c != nil {
			return c(s, before, word)
		}
		return nil
	}
}

func anyOf(all ...completer) completer {
	return func(s *Session, before []string, word string) (offers []string) {
		for _, c := range all {
			offers = append(offers, c(s, before, word)...)
		}
		return offers
	}
}

func keywords(words ...string) completer {
	return func(*Session, []string, string) []string { return slices.Clone(words) }
}

func machines(s *Session, _ []string, _ string) []string { return s.Inspector().Machines() }

func clients(s *Session, _ []string, _ string) []string { return s.world.Machines()[1:] }

func classes(s *Session, _ []string, _ string) []string { return s.world.ClassNames() }

// labels offers labels and, after a dot, their members.
func labels(s *Session, before []string, word string) []string {
	if strings.Contains(word, ".") {
		return expressions(s, before, word)
	}
	return s.world.Labels()
}

func expressions(s *Session, _ []string, word string) []string {
	start, offers := s.world.Lang.Complete(word)
	return prefixed(word[:start], offers)
}

func prefixed(prefix string, words []string) []string {
	var whole []string
	for _, word := range words {
		whole = append(whole, prefix+word)
	}
	return whole
}
