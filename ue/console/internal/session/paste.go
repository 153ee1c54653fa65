package session

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// clean prepares what was typed, pasted or loaded. Of a transcript it keeps the commands.
func (s *Session) clean(input string) string {
	clean, doubtful := script.Paste(input, isEntry)
	if doubtful != nil {
		s.say("This is a transcript, so a line without a prompt is taken for output, such as line %d: `%s`.",
			doubtful.Line, text.Clip(doubtful.Text, 40))
	}
	return clean
}

// A value that the prompt has echoed is also a statement, but one that no script would hold.
var valuePattern = regexp.MustCompile(`^(\w+|[-\d"].*)$`)

// isEntry reports whether some text could have been typed, as opposed to printed.
func isEntry(entry string) bool {
	for _, piece := range script.Statements(entry) {
		command, args := classify(piece.Text)
		word, _ := script.Cut(args)
		switch {
		case command == statement && (valuePattern.MatchString(piece.Text) || !lang.Parses(piece.Text)):
			return false
		case command == packetCommand && strings.HasSuffix(word, ","): // its own heading
			return false
		}
	}
	return true
}

// isPastedOutput follows a transcript that a terminal hands over a line at a time. Nobody types a prompt, so
// after one, lines are output until the next that could be typed.
func (s *Session) isPastedOutput(clean string) bool {
	entries := script.Entries(clean)
	switch {
	case len(entries) == 0:
		return false
	case s.pasting && entries[0].Machine == "" && strings.Contains(clean, " ") && !isEntry(clean):
		if clean[0] != ' ' {
			s.emit(text.Remark(text.Dim("(taken for pasted output)")))
		}
		return true
	}
	if command, _ := classify(entries[0].Text); command != pastedLog {
		s.toldOfLog = nil
	}
	s.pasting = entries[len(entries)-1].Machine != "" || s.pasting && !isEntry(clean)
	return false
}

// elsewhere returns the machine that a pasted prompt names, or "" if that is where the prompt is now.
func (s *Session) elsewhere(prompt string) string {
	current := s.world.Current.Name
	switch {
	case prompt == current, current == "client" && prompt != "server":
		return ""
	case prompt == "client" && current == "server": // it was pasted from a real network
		return "c1"
	case prompt == "client":
		return ""
	}
	return prompt
}

// runAs makes a call on the machine whose prompt it was pasted with, if it has one.
func (s *Session) runAs(prompt string, c *call) error {
	switch machine := s.elsewhere(prompt); {
	case machine == "":
		return s.run(c)
	case s.world.IsLive():
		return fmt.Errorf("that has %s's prompt, and this is another machine; to run it here, leave the prompt out",
			prompt)
	default:
		return s.run(s.parse(c.ctx, "on "+machine+" "+c.text))
	}
}
