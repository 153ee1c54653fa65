package explain

import (
	"errors"
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

// Log lists, machine by machine, the calls that game code received, in order.
func (v *Views) Log(args []string) (text.Blocks, error) {
	var machines []string
	var subject journal.Subject
	for _, word := range args {
		var err error
		if machine, ok := v.machine(word); ok {
			machines = append(machines, machine)
		} else if subject.Name != "" {
			return nil, errors.New("write log [X] [MACHINE], as in: log gun c1")
		} else if subject, err = v.j.Subject(word); err != nil {
			return nil, err
		}
	}
	if machines == nil {
		machines = append(v.j.Machines(), journal.Demo)
	}
	var blocks text.Blocks
	for _, machine := range machines {
		if table := v.logOf(machine, subject); table.Len() > 0 {
			blocks = append(blocks, text.Remark(text.Bold(machine)), table.Block())
		}
	}
	if blocks == nil {
		return text.Blocks{text.Say("Nothing has been called lately.")}, nil
	}
	return blocks, nil
}

func (v *Views) logOf(machine string, subject journal.Subject) text.Table {
	const most = 40
	var table text.Table
	var lines []*line
	for _, e := range v.j.Callbacks() {
		if e.Machine != machine {
			continue
		}
		if l := v.describe(e, v.settings); l != nil && v.belongsInLog(l, subject) {
			lines = append(lines, l)
		}
	}
	if len(lines) > most {
		table.Row("…", text.Number(len(lines)-most)+" earlier")
		lines = lines[len(lines)-most:]
	}
	for i, l := range lines {
		frame := ""
		if i == 0 || l.Frame != lines[i-1].Frame {
			frame = fmt.Sprint("frame ", l.Frame)
		}
		if l.Event == nil {
			l.text = "print: " + l.text
		}
		table.Row(frame, l.text)
	}
	return table
}

func (v *Views) belongsInLog(l *line, subject journal.Subject) bool {
	if subject.Name == "" {
		return l.about == nil || v.settings.shows(catFramework) || v.j.Watches(l.about)
	}
	if l.about == nil || !journal.Within(v.j.Name(l.about), subject.Name) {
		return false
	}
	var names []string
	switch e := l.Event.(type) {
	case trace.RepNotify:
		names = []string{e.Property, e.Function}
	case trace.CallMade:
		names = []string{e.Function}
	case trace.CallReceived:
		names = []string{e.Function}
	case trace.Callback:
		names = []string{e.Name}
	}
	return subject.Path == "" || slices.Contains(names, journal.PropertyOf(subject.Path))
}
