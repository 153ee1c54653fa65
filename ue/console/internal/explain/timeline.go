package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

// A diagram has a lifeline for the server and for a client on either side of it, so that no arrow
// crosses one.
type diagram struct {
	machines []string
	gap      int // columns from one lifeline to the next
}

// A mark is one row of a diagram: a packet, or a note on a lifeline.
type mark struct {
	journal.Stamp
	packet        *journal.Packet
	machine, text string
}

// Timeline draws recent packets and narration as a sequence diagram.
func (v *Views) Timeline(args []string) (text.Blocks, error) {
	s, err := v.selection(args, "timeline [FRAMES] [all] [CLIENT [CLIENT]]")
	if err != nil {
		return nil, err
	}
	clients := slices.DeleteFunc(s.machines, func(name string) bool { return name == server })
	if len(clients) > 2 {
		return nil, fmt.Errorf("a timeline has room for two clients, and you named %d", len(clients))
	}
	var footer text.Blocks
	if len(clients) == 0 {
		if clients = v.j.Clients(); len(clients) > 2 {
			footer = append(footer, text.Say("For other clients, name them: timeline %s.", clients[len(clients)-1]))
			clients = clients[:2]
		}
	}
	s.machines = clients
	d := diagram{append([]string{server}, clients...), 52}
	if len(clients) == 2 {
		d = diagram{[]string{clients[0], server, clients[1]}, 38}
	}
	marks := v.marks(s, d.machines)
	if len(marks) == 0 {
		none := text.Say("Nothing that narration shows has happened lately; `timeline all` draws every packet.")
		return text.Blocks{none}, nil
	}
	return append(text.Blocks{text.Diagram(d.draw(marks))}, footer...), nil
}

// marks returns the rows for the frames asked for, or else for the last screenful.
func (v *Views) marks(s selection, machines []string) []mark {
	const screenful = 30
	var marks []mark
	for _, p := range v.j.Packets() {
		if s.includes(p) && slices.Contains(machines, p.From) && slices.Contains(machines, p.To) &&
			(s.all || s.carrying != nil || v.Matters(p)) {
			marks = append(marks, mark{Stamp: p.Stamp, packet: p, text: fmt.Sprintf("%d: %s", p.Number, v.Summary(p))})
		}
	}
	for _, l := range v.lines(v.j.Entries(), v.settings) {
		if slices.Contains(machines, l.who) {
			if lost, ok := l.Event.(trace.PacketLost); ok {
				l.text = "learns of the loss of " + packetName(l.Packet, lost.PacketId)
			}
			marks = append(marks, mark{Stamp: l.Stamp, machine: l.who, text: l.String()})
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.Seq, b.Seq) })
	if s.count == 0 {
		return marks[max(0, len(marks)-screenful):]
	}
	now, _ := v.j.Now()
	return slices.DeleteFunc(marks, func(m mark) bool { return m.Frame <= now-s.count })
}

func (d diagram) draw(marks []mark) string {
	var out strings.Builder
	row := func(frame, cells string) { fmt.Fprintf(&out, "%5s  %s\n", frame, strings.TrimRight(cells, " ")) }
	heading := ""
	for _, machine := range d.machines {
		heading += text.Pad(machine, d.gap)
	}
	row("frame", heading)
	for i, m := range marks {
		frame := ""
		if i == 0 || m.Frame != marks[i-1].Frame {
			frame = fmt.Sprint(m.Frame)
		}
		if m.packet != nil {
			row(frame, d.arrow(m))
			continue
		}
		for i, part := range d.note(m) {
			if row(frame, part); i == 0 {
				frame = ""
			}
		}
	}
	return out.String()
}

// row draws the lifelines, with something to the right of one of them.
func (d diagram) row(column int, cell string) string {
	var out strings.Builder
	for i := range d.machines {
		if i == column {
			out.WriteString(text.Pad(cell, d.gap))
		} else {
			out.WriteString(text.Pad("│", d.gap))
		}
	}
	return out.String()
}

// note wraps a note beside its machine's lifeline.
func (d diagram) note(m mark) []string {
	column, room := slices.Index(d.machines, m.machine), d.gap-3
	var rows []string
	cell := "●"
	for _, word := range strings.Fields(m.text) {
		if text.Width(cell) > 1 && text.Width(cell)+text.Width(word) > room {
			rows, cell = append(rows, d.row(column, cell)), "│"
		}
		cell += " " + text.Clip(word, room)
	}
	return append(rows, d.row(column, cell))
}

// arrow draws a packet at the time of its sending. One that has not arrived stops short.
func (d diagram) arrow(m mark) string {
	p := m.packet
	from, to := slices.Index(d.machines, p.From), slices.Index(d.machines, p.To)
	head := map[string]string{"dropped": "✗", "lost": "✗", "held": "‖", "in flight": "…"}[p.Status()]
	shaft := d.gap - 1
	short := ""
	if head != "" {
		short = "   "
	}
	label := " " + text.Clip(m.text, shaft-len(short)-5) + " "
	fill := strings.Repeat("─", shaft-len(short)-text.Width(label)-2)
	if from < to {
		return d.row(from, "│─"+label+fill+cmp.Or(head, "▶"))
	}
	return d.row(to, "│"+short+cmp.Or(head, "◀")+fill+label+"─")
}
