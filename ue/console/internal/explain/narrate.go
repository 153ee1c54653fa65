package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/trace"
)

// Of more than mostAlike alike lines in a frame, only the first shownAlike are printed.
const (
	mostAlike  = 6
	shownAlike = 3
)

// A line is one entry, put into words.
type line struct {
	*journal.Entry
	category category
	about    trace.Object // it is shown only if the user watches this; nil if that is already settled
	who      string       // the machine, unless it is a packet's route
	text     string
	alert    string // what went wrong; it follows the text
	kind     string // lines of one kind and machine are alike; "" is like no other
}

func (l *line) String() string { return strings.TrimSpace(l.text + "   " + l.alert) }

// Narrate tells what has happened since the last narration, frame by frame.
func (v *Views) Narrate() text.Blocks { return drawLines(v.lines(v.j.Unread(), v.settings), true) }

// NarratePhase is Narrate without the frame's heading.
func (v *Views) NarratePhase() text.Blocks {
	return drawLines(v.lines(v.j.Unread(), v.settings), false)
}

// NarrateAtPrompt tells what a statement or a command has just caused, between two frames.
func (v *Views) NarrateAtPrompt() (printed text.Blocks) {
	lines := v.lines(v.j.Unread(), v.settings)
	for _, l := range lines {
		if l.Event != nil {
			return drawLines(lines, false)
		}
		printed = append(printed, text.Remarkf("%s", l.text))
	}
	return printed
}

// NarrateQuietly is Narrate with prints, warnings, kicks and refusals only.
func (v *Views) NarrateQuietly() text.Blocks {
	var loud []*journal.Entry
	for _, e := range v.j.Unread() {
		if _, warning := e.Event.(trace.Warning); warning || e.Event == nil || isKick(e.Event) || isRefusal(e.Event) ||
			isReplayNews(e.Event) {
			loud = append(loud, e)
		}
	}
	return drawLines(v.lines(loud, v.settings), true)
}

// isKick reports whether an event is a machine closing a connection because of something that was sent
// on it. That is never kept quiet, since the warnings that follow it name only its consequences.
func isKick(event trace.Event) bool {
	closed, ok := event.(trace.ConnectionClosed)
	kicks := []trace.CloseCause{trace.ReliableOverflow, trace.FailedValidation, trace.BadData,
		trace.MissingLevelPackage}
	return ok && slices.Contains(kicks, closed.Cause)
}

// isRefusal reports whether an event is an update that was too big to send, which nothing else would show.
func isRefusal(event trace.Event) bool {
	_, refused := event.(trace.BunchRefused)
	return refused
}

// A Note is a narrated line that is not a packet.
type Note struct {
	Frame   int
	Machine string
	Text    string
}

// Notes returns the narration from a frame onwards without its packets, whether it was printed or not.
func (v *Views) Notes(frame int) []Note {
	var notes []Note
	entries := v.j.Entries()
	first, _ := slices.BinarySearchFunc(entries, frame, func(e *journal.Entry, frame int) int {
		return e.Frame - frame
	})
	for _, l := range v.lines(entries[first:], v.settings) {
		if l.who == l.Machine {
			notes = append(notes, Note{l.Frame, l.Machine, l.String()})
		}
	}
	return notes
}

// lines returns what the settings show of some entries.
func (v *Views) lines(entries []*journal.Entry, s *Settings) []*line {
	var lines []*line
	for _, e := range entries {
		l := v.describe(e, s)
		if l == nil || !s.shows(l.category) || l.about != nil && !s.shows(catFramework) && !v.j.Watches(l.about) {
			continue
		}
		if !v.merge(lines, l) {
			lines = append(lines, l)
		}
	}
	return summarise(lines)
}

// merge adds a line to an earlier one that it completes, and reports whether it did.
func (v *Views) merge(lines []*line, l *line) bool {
	const lookBack = 64
	for i := len(lines) - 1; i >= max(0, len(lines)-lookBack) && lines[i].Frame == l.Frame; i-- {
		earlier := lines[i]
		switch e := l.Event.(type) {
		case trace.Warning: // a multicast repeats one for each connection
			if earlier.who == l.who && earlier.alert == l.alert {
				return true
			}
		case trace.PropertyReceived: // the line before has said that it reads as nil
			lost, ok := earlier.Event.(trace.ReferenceLost)
			return ok && lost.Object == e.Object && lost.Name == e.Path && e.Old.Format == e.New.Format
		case trace.RepNotify: // onto its property, unless game code has run in between
			arrival, ok := earlier.Event.(trace.PropertyReceived)
			if !ok || arrival.Object != e.Object {
				return false
			}
			if journal.PropertyOf(arrival.Path) == e.Property {
				earlier.text += ", " + v.notifyText(e)
				return true
			}
		case trace.PropertiesMarked, trace.BunchResent, trace.AttachmentLost: // onto the loss that it makes good
			if _, ok := earlier.Event.(trace.PacketLost); ok && earlier.Packet == l.Packet && l.Packet != nil {
				earlier.text = addRemedy(earlier.text, l.text)
				return true
			}
		case trace.Datagram: // the packet's own line already tells its fate
			if _, ok := earlier.Event.(trace.PacketSent); ok && earlier.Packet == l.Packet {
				return true
			}
		default:
			return false
		}
	}
	return false
}

// addRemedy lists one more thing that is being done about a loss, up to a point.
func addRemedy(loss, remedy string) string {
	switch {
	case strings.HasSuffix(loss, remedy):
		return loss
	case !strings.Contains(loss, ": "):
		return loss + ": " + remedy
	case strings.HasSuffix(loss, "…"):
		return loss
	case strings.Count(loss, "; ") >= shownAlike-1:
		return loss + "; …"
	}
	return loss + "; " + remedy
}

// summarise replaces the bulk of many alike lines by a count.
func summarise(lines []*line) []*line {
	type group struct {
		frame     int
		who, kind string
	}
	total, seen := map[group]int{}, map[group]int{}
	for _, l := range lines {
		total[group{l.Frame, l.who, l.kind}]++
	}
	var kept []*line
	var summary *line
	left := 0
	for _, l := range lines {
		g := group{l.Frame, l.who, l.kind}
		seen[g]++
		if l.kind == "" || total[g] <= mostAlike || seen[g] <= shownAlike {
			kept = append(kept, l)
		} else if seen[g] == shownAlike+1 {
			if kept[len(kept)-1] != summary || summary.who != l.who { // two counts in a row become one
				summary, left = &line{Entry: l.Entry, who: l.who}, 0
				kept = append(kept, summary)
			}
			left += total[g] - shownAlike
			summary.text = fmt.Sprintf("… and %s more like these", text.Number(left))
		}
	}
	return kept
}

func drawLines(lines []*line, headings bool) (blocks text.Blocks) {
	width := text.Width("server → c1")
	for _, l := range lines {
		width = max(width, text.Width(l.who))
	}
	for i, l := range lines {
		if i == 0 || l.Frame != lines[i-1].Frame {
			if headings {
				blocks = append(blocks, text.Remark(text.Bold(fmt.Sprint("frame ", l.Frame))))
			}
			blocks = append(blocks, text.Narration())
		}
		body := text.Plain(l.text)
		if l.alert != "" {
			body = append(text.Plain(strings.TrimLeft(l.text+"   ", " ")), text.Alert(l.alert)...)
		}
		frame := &blocks[len(blocks)-1]
		frame.Rows = append(frame.Rows, []output.Text{text.Dim(text.Pad(l.who, width)), body})
	}
	return blocks
}
