package explain

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/trace"
)

// A selection is what the words after packets or timeline ask for.
type selection struct {
	count    int // 0 if not given
	all      bool
	machines []string
	carrying func(*journal.Packet) bool
}

func (v *Views) selection(args []string, usage string) (s selection, err error) {
	for i := 0; i < len(args) && err == nil; i++ {
		word := strings.ToLower(args[i])
		number, notNumber := strconv.Atoi(word)
		switch machine, isMachine := v.machine(word); {
		case isMachine:
			s.machines = append(s.machines, machine)
		case notNumber == nil && number > 0:
			s.count = number
		case word == "all":
			s.all = true
		case word == "carrying" && i+1 < len(args):
			i++
			s.carrying, err = v.j.Carrying(args[i])
		default:
			err = fmt.Errorf("%s is not a count or a machine; write %s", args[i], usage)
		}
	}
	return s, err
}

// includes reports whether a packet passes the selection's tests of machine and contents.
func (s selection) includes(p *journal.Packet) bool {
	named := func(machine string) bool { return slices.Contains(s.machines, machine) }
	client := p.To
	if client == server {
		client = p.From
	}
	fromServer := len(s.machines) == 1 && named(server) && p.From == server
	return (len(s.machines) == 0 || named(client) || fromServer) && (s.carrying == nil || s.carrying(p))
}

// Packets lists recent packets and their fates. Unless asked for all, it leaves out those that
// narration does, if they have arrived.
func (v *Views) Packets(args []string) (text.Blocks, error) {
	s, err := v.selection(args, "packets [N] [all] [MACHINE] [carrying X]")
	if err != nil {
		return nil, err
	}
	if s.count == 0 {
		s.count = 12
	}
	var listed []*journal.Packet
	left := 0
	for _, p := range slices.Backward(v.j.Packets()) {
		underway := p.Status() == "in flight" || p.Status() == "held"
		switch {
		case len(listed) == s.count || !s.includes(p):
		case s.all || s.carrying != nil || underway || v.Matters(p):
			listed = append(listed, p)
		default:
			left++
		}
	}
	var table text.Table
	for _, p := range slices.Backward(listed) {
		if table.Len() == 0 {
			table.Row("packet", "frame", "route", "bytes", "fate", "carries")
		}
		cells := text.Cells(text.Plain, fmt.Sprint(p.Number), fmt.Sprint(p.Frame), route(p), fmt.Sprint(p.Size))
		table.Styled(append(cells, v.fate(p), text.Plain(v.Summary(p)))...)
	}
	switch {
	case left > 0:
		note := text.Dim("Keep-alives, acks and framework chatter are left out; `packets all` shows them.")
		return text.Blocks{table.Block(), text.Paragraph(note)}, nil
	case len(listed) == 0:
		return text.Blocks{text.Say("No recent packet matches.")}, nil
	}
	return text.Blocks{table.Block()}, nil
}

// fate says in a word or two where a packet is, and what its sender knows.
func (v *Views) fate(p *journal.Packet) output.Text {
	status := p.Status()
	switch {
	case p.Ignored != "" && !p.Accepted:
		status = "ignored"
	case p.Acked.Happened():
		return text.Plain("acked")
	}
	if p.Lost.Happened() && status != "lost" {
		status += ", nak'd"
	}
	if status == "delivered" || status == "in flight" || status == "sent" {
		return text.Plain(status)
	}
	return text.Alert(status)
}

// Packet shows one packet, by default the latest that matters, with every bit labelled.
func (v *Views) Packet(args []string) (number int, _ text.Blocks, _ error) {
	p, err := v.findPacket(args)
	if err != nil {
		return 0, nil, err
	}
	head := fmt.Sprintf("packet %d, %s, %s: %s", p.Number, route(p), text.Count(p.Size, "byte"), v.Summary(p))
	return p.Number, text.Blocks{
		text.Remark(text.Bold(head)), text.Say("%s", history(p)), text.Diagram(hexDump(p.Data)),
		text.Labels(v.relabel(p), p.Data),
	}, nil
}

func (v *Views) findPacket(args []string) (*journal.Packet, error) {
	packets := v.j.Packets()
	if len(packets) == 0 {
		return nil, errors.New("no packet has been sent yet")
	}
	newest := packets[len(packets)-1]
	if len(args) == 0 || len(args) == 1 && strings.EqualFold(args[0], "last") {
		for _, p := range slices.Backward(packets) {
			if v.matters(p, v.settings) {
				return p, nil
			}
		}
		return newest, nil
	}
	number, err := strconv.Atoi(args[0])
	switch p := v.j.Packet(number); {
	case err != nil || len(args) > 1 || number < 1:
		return nil, errors.New("write packet N, with a number from `packets`")
	case number > newest.Number:
		return nil, fmt.Errorf("packet %d has not been sent; the latest is %d", number, newest.Number)
	case p == nil:
		return nil, fmt.Errorf("packet %d is no longer kept; only the last %s or so are", number,
			text.Number(len(packets)/1000*1000))
	default:
		return p, nil
	}
}

// history tells a packet's life so far.
func history(p *journal.Packet) string {
	parts := []string{fmt.Sprint("Sent in frame ", p.Frame)}
	if !p.Handshake {
		parts[0] += fmt.Sprint(" with id ", journal.WireId(p.PacketId))
	}
	add := func(when bool, format string, arg any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, arg))
		}
	}
	add(len(p.Faults) > 0, "%s", faults(p))
	add(p.Status() == "in flight", "%s", "in flight")
	add(p.Arrived > 0, "arrived in frame %d", p.Arrived)
	add(p.Ignored != "" && !p.Accepted, "ignored (%s)", p.Ignored)
	add(p.Withheld != "", "not acked (%s)", p.Withheld)
	add(p.Acked.Happened(), "its ack came in frame %d", p.Acked.Frame)
	add(p.Lost.Happened(), "counted as lost in frame %d", p.Lost.Frame)
	return strings.Join(parts, "; ") + "."
}

func hexDump(data []byte) string {
	const perLine, most = 32, 128
	var out strings.Builder
	for row := range slices.Chunk(data[:min(len(data), most)], perLine) {
		fmt.Fprintf(&out, "  % x\n", row)
	}
	if len(data) > most {
		fmt.Fprintf(&out, "  … and %s more\n", text.Count(len(data)-most, "byte"))
	}
	return out.String()
}

// relabel returns a packet's labels with the user's names for objects in place of the engine's.
func (v *Views) relabel(p *journal.Packet) []core.Label {
	names := map[string]string{}
	for _, b := range p.Bunches {
		for _, item := range b.Items {
			for _, o := range append([]trace.Object{item.Object}, item.Value.Objects...) {
				if journal.ActorOf(journal.Base(o)) != nil && !journal.Base(o).IsNameStableForNetworking() {
					names[o.GetName()] = v.j.Name(o)
				}
			}
		}
	}
	labels := slices.Clone(p.Labels)
	for i, label := range labels {
		if before, name, found := strings.Cut(strings.TrimSuffix(label.Value, ")"), "("); found && names[name] != "" {
			labels[i].Value = before + "(" + names[name] + ")"
		} else if label.Group && names[label.Value] != "" {
			labels[i].Value = names[label.Value]
		}
	}
	return labels
}
