package recording

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/replay"
)

// ErrIncomplete is in the error for a recording of which only part could be read.
var ErrIncomplete = errors.New("not all of the recording could be read")

// Decoded is a recording that has been read through once.
type Decoded struct {
	file        *replay.Recording
	names       *names
	stream      tally
	checkpoints []tally
}

// Decode reads every frame and checkpoint of a file. If it refuses the file, it also returns what its header says.
func Decode(ctx context.Context, data []byte) (*Decoded, text.Blocks, error) {
	file, err := replay.Read(data)
	if refusal, ok := errors.AsType[*replay.Refusal](err); ok {
		return nil, text.Blocks{headerTable(&refusal.Header).Block()}, err
	} else if err != nil {
		return nil, nil, err
	}
	d := &Decoded{file: file, names: newNames(file.Format != 0)}
	for _, event := range file.Events {
		if o := d.names.object(event.Labelled()); o != nil && d.names.ours {
			o.label, o.labelled = printable(event.Metadata), true
		}
	}
	r := newReader(d.names)
	if err := d.play(ctx, r, func() bool { return true }); err != nil {
		return nil, nil, err
	}
	d.stream = r.tally
	for i := 0; i < len(file.Checkpoints) && ctx.Err() == nil; i++ {
		r := newReader(newNames(file.Format != 0)) // each must do without all that came before it
		r.readCheckpoint(&file.Checkpoints[i])
		d.checkpoints = append(d.checkpoints, tally{
			packets: r.packets, bunches: r.bunches, bits: r.bits, problems: r.problems, firstProblem: r.firstProblem,
		})
	}
	return d, nil, ctx.Err()
}

func (d *Decoded) play(ctx context.Context, r *reader, more func() bool) error {
	for i := 0; i < len(d.file.Frames) && more() && ctx.Err() == nil; i++ {
		r.readFrame(&d.file.Frames[i])
	}
	return ctx.Err()
}

// Err says what could not be read, if anything.
func (d *Decoded) Err() error {
	var causes []string
	if d.file.Damage != nil {
		causes = append(causes, d.file.Damage.Error())
	}
	problems, first := d.stream.problems, d.stream.firstProblem
	for i, c := range d.checkpoints {
		if problems += c.problems; first == "" && c.problems > 0 {
			first = fmt.Sprintf("in checkpoint %d, %s", i+1, c.firstProblem)
		}
	}
	if problems > 0 {
		causes = append(causes, fmt.Sprintf("%s had to be skipped, the first %s", text.Count(problems, "part"), first))
	}
	if causes == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrIncomplete, strings.Join(causes, "; and "))
}

// A Selection is part of the story.
type Selection struct {
	From, To float64 // in seconds
	Only     string  // what a line must contain, in any case
	Lines    int     // the most to show
}

// Story lists who was spawned, what changed and which calls were made, in order.
func (d *Decoded) Story(ctx context.Context, s Selection) (text.Blocks, error) {
	var table text.Table
	table.Header("time", "packet", "who", "what")
	r, only, lines, guessed, resume := newReader(d.names), strings.ToLower(s.Only), 0, false, ""
	r.tell = func(o *object, what string) {
		who, at := "", fmt.Sprintf("%.3f", r.seconds)
		if o != nil {
			who = o.label
		}
		const rounding = 0.0005
		inTime := float64(r.seconds) >= s.From-rounding && float64(r.seconds) < s.To+rounding
		if !inTime || !strings.Contains(strings.ToLower(who+" "+what), only) {
			return
		}
		if lines++; lines <= s.Lines {
			table.Row(at, fmt.Sprint(r.packets), who, what)
			guessed = guessed || strings.Contains(what, " bits: ")
		} else if resume == "" {
			resume = at
		}
	}
	if err := d.play(ctx, r, func() bool { return true }); err != nil {
		return nil, err
	}
	if lines == 0 {
		return text.Blocks{text.Say("Nothing in the recording matches that.")}, nil
	}
	blocks := text.Blocks{table.Block()}
	if guessed {
		blocks = append(blocks, text.Say("A value of unknown type is shown as its bits. "+
			"A name with ? is what they would refer to, if they are a NetGUID."))
	}
	if resume != "" {
		blocks = append(blocks, text.Say("There is more: %s, from=%s on.", text.Count(lines-s.Lines, "line"), resume))
	}
	return blocks, nil
}

// Packet labels the bits of one packet, counting from 1.
func (d *Decoded) Packet(ctx context.Context, number int) (blocks text.Blocks, err error) {
	if number > d.stream.packets {
		return nil, fmt.Errorf("there is no packet %d: the recording has %s", number, text.Number(d.stream.packets))
	}
	r := d.labeller(&blocks, "Packet", func(packet int) bool { return packet == number })
	err = d.play(ctx, r, func() bool { return r.packets < number })
	return blocks, err
}

// Checkpoint labels the packets of one checkpoint, counting from 1.
func (d *Decoded) Checkpoint(number int) (blocks text.Blocks, err error) {
	if number > len(d.checkpoints) {
		return nil, fmt.Errorf("there is no checkpoint %d: the recording has %d", number, len(d.checkpoints))
	}
	title := fmt.Sprintf("Checkpoint %d, packet", number)
	d.labeller(&blocks, title, func(int) bool { return true }).readCheckpoint(&d.file.Checkpoints[number-1])
	if blocks == nil {
		blocks = text.Blocks{text.Say("Checkpoint %d has no packets.", number)}
	}
	return blocks, nil
}

func (d *Decoded) labeller(blocks *text.Blocks, noun string, wanted func(int) bool) *reader {
	r := newReader(d.names)
	r.labelled = wanted
	r.dissected = func(title string, labels []core.Label, data []byte) {
		if title == "" {
			title = fmt.Sprintf("%s %d, at %.3f s: %s", noun, r.packets, r.seconds, text.Count(len(data), "byte"))
		}
		for i := range labels {
			labels[i].Value = printable(labels[i].Value)
		}
		*blocks = append(*blocks, text.Remark(text.Bold(title)), text.Labels(labels, data))
	}
	r.tell = func(o *object, what string) {
		if o == nil && wanted(r.packets) {
			*blocks = append(*blocks, text.Remark(text.Alert(what)))
		}
	}
	return r
}
