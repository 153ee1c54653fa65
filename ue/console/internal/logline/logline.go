// Package logline recognizes the lines of an Unreal log, and explains those that are about replication.
package logline

import (
	"regexp"
	"strings"
)

var (
	// Unreal writes the time and the frame, a category, and then a verbosity unless that is Log.
	stamp     = regexp.MustCompile(`^(\[[\d.:\- ]+\]\[ *\d+\] *)`)
	category  = regexp.MustCompile(`^(Log[A-Z]\w*|PacketHandlerLog|PIE|Cmd):(\s+|$)`)
	verbosity = regexp.MustCompile(`^(Fatal|Error|Warning|Display|Verbose|VeryVerbose): +`)
	fileEdge  = regexp.MustCompile(`^Log file (open|closed),`)
	blank     = regexp.MustCompile(`\{(\w+)(\|[^}]*)?\}`)
)

// A line is one of a log's, taken apart.
type line struct {
	stamped           bool
	category, message string
	severe            bool
}

func parse(text string) (l line) {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " ")) // as a forum or a chat gives it back
	time := stamp.FindString(text)
	text = text[len(time):]
	prefix := category.FindString(text)
	text = text[len(prefix):]
	level := verbosity.FindString(text)
	return line{
		stamped: time != "", category: strings.TrimRight(prefix, ": \t"), message: text[len(level):],
		severe: level != "" && strings.Contains("FEW", level[:1]),
	}
}

// Is reports whether a line is from a log: it has a time or a category, opens or closes the file, or else begins
// as a known message does. No such line is a command or a statement.
func Is(text string) bool {
	if !strings.ContainsAny(text, ": ") {
		return false
	}
	l := parse(text)
	if l.stamped || l.category != "" || fileEdge.MatchString(l.message) {
		return true
	}
	m := find(l.message)
	if m == nil {
		return false
	}
	first, _, _ := strings.Cut(l.message, " ")
	return strings.HasPrefix(l.message, m.Phrase) || m.Opening != "" && strings.HasPrefix(l.message, m.Opening) ||
		qualified.MatchString(first)
}

// InFile reports whether a log file is open after a line, given whether one was before it.
func InFile(before bool, text string) bool {
	if m := fileEdge.FindStringSubmatch(parse(text).message); m != nil {
		return m[1] == "open"
	}
	return before
}

var qualified = regexp.MustCompile(`^([AUF][A-Z]\w+::\w+|SendBunch|ReceivedRPC|ServerMove|CreateSavedMove):$`)

func find(message string) *Message {
	for i := range Messages {
		if strings.Contains(message, Messages[i].Phrase) {
			return &Messages[i]
		}
	}
	return nil
}

// A Finding is one kind of message, as a log first has it.
type Finding struct {
	*Message
	Line, Times int    // where it first comes, from 1, and how often
	Explanation string // Markdown
}

// A Report is what a log says about replication.
type Report struct {
	Findings []Finding // in order of first appearance, since a close is explained by what came before it
	Lines    int
	Unknown  []string // the warnings and errors of networking that are not in Messages
}

var networking = regexp.MustCompile(`^(Log(Net|Rep|Handshake|Beacon|Iris|Demo)|PacketHandler)`)

// Read goes through a log.
func Read(log string) (r Report) {
	number, places := 0, map[*Message]int{}
	for text := range strings.Lines(log) {
		number++
		if strings.TrimSpace(text) == "" {
			continue
		}
		r.Lines++
		l := parse(text)
		m := find(l.message)
		place, seen := places[m]
		switch {
		case seen:
			r.Findings[place].Times++
		case m != nil:
			places[m] = len(r.Findings)
			r.Findings = append(r.Findings, Finding{m, number, 1, m.explain(l.message)})
		case l.severe && networking.MatchString(l.category):
			r.Unknown = append(r.Unknown, l.message)
		}
	}
	return r
}

// explain fills each {Label|otherwise} with the name that follows that label in the message.
func (m *Message) explain(message string) string {
	return blank.ReplaceAllStringFunc(strings.ReplaceAll(m.Meaning, "´", "`"), func(b string) string {
		parts := blank.FindStringSubmatch(b)
		name := regexp.MustCompile(`\b` + parts[1] + `:? '?([\pL\pN_/][\pL\pN_/.:]*[\pL\pN_]|[\pL\pN])`)
		found := name.FindStringSubmatch(message)
		if found == nil || len(found[1]) > 200 || strings.Contains(" will called NULL None ", " "+found[1]+" ") {
			return strings.TrimPrefix(parts[2], "|")
		}
		return "`" + found[1] + "`"
	})
}
