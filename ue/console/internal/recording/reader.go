// Package recording takes a replay apart without the game that made it, for `decode`.
//
// It has no format of its own. The container is read by package replay, bunch headers by wire, what is inside a
// bunch by payload, and values by their own NetSerialize: all as the engine reads them. What it adds is names,
// from the file's tables, in the place of objects.
package recording

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/wire"
)

// A reader goes through frames as a client would, and tallies what it finds.
type reader struct {
	*names
	tally
	channels map[int]*channel
	tell     func(o *object, what string) // hears the story, if set

	seconds float32
	// labelled says which packets to label, if set, and dissected hears each, or a bunch made of pieces.
	labelled  func(packet int) bool
	dissected func(title string, labels []core.Label, data []byte)
}

type channel struct {
	actor  *object
	pieces *assembly
}

type assembly struct {
	header wire.BunchHeader
	bits   core.FBitWriter
}

func newReader(n *names) *reader {
	return &reader{names: n, tally: newTally(), channels: map[int]*channel{}}
}

func (r *reader) readCheckpoint(c *replay.Checkpoint) {
	r.addGroups(c.Groups)
	for _, g := range c.GUIDs {
		r.exported(payload.Export[*object]{GUID: g.GUID, Name: g.Name, Outer: r.reference(g.Outer)})
	}
	r.readFrame(&c.Frame)
}

func (r *reader) readFrame(f *replay.Frame) {
	r.seconds = f.Seconds
	r.addGroups(f.Groups)
	for _, data := range f.Exports {
		export := core.NewBitReader(data, 8*len(data))
		r.resolver.ReadExport(&export.FArchive)
		r.check(&export, "a NetGUID's path")
	}
	for _, data := range f.Packets {
		r.packets++
		r.bits += 8 * len(data)
		r.readPacket(data)
	}
}

// check notes a problem unless a reader has been used up exactly.
func (r *reader) check(bits *core.FBitReader, what string) {
	err := bits.Err()
	if err == nil && !bits.AtEnd() {
		err = fmt.Errorf("%d bits are left over", bits.GetBitsLeft())
	}
	if err == nil {
		return
	}
	if r.problems++; r.problems == 1 {
		r.firstProblem = fmt.Sprintf("at %.3f s, in %s: %v", r.seconds, what, err)
	}
	r.say(nil, "could not read %s: %v", what, err)
}

func (r *reader) say(o *object, format string, args ...any) {
	if r.tell != nil {
		r.tell(o, fmt.Sprintf(format, args...))
	}
}

// readPacket reads bunches up to the one stop bit. There is no packet header, as there is nothing to ack.
func (r *reader) readPacket(data []byte) {
	whole := core.NewBitReader(data, 8*len(data))
	if r.labelled != nil && r.labelled(r.packets) {
		whole.Labels = new(core.Labels)
	}
	content, err := wire.Unterminate(data)
	packet := whole.Sub(content.GetBitsLeft())
	packet.SetError(err)
	var wholes []*assembly
	for !packet.AtEnd() {
		if joined := r.readBunch(&packet); joined != nil {
			wholes = append(wholes, joined)
		}
	}
	r.check(&packet, fmt.Sprint("packet ", r.packets))
	if whole.Labels == nil {
		return
	}
	if err == nil {
		wire.Terminate(&whole.FArchive)
		renameStopBit(whole.Labels)
	}
	r.dissected("", whole.Labels.List, data)
	for _, a := range wholes {
		title := fmt.Sprintf("That completes a bunch for channel %d. Its pieces, joined:", a.header.ChIndex)
		r.dissected(title, a.bits.Labels.List, a.bits.GetData())
	}
}

// renameStopBit is for a replay's having no PacketHandler.
func renameStopBit(labels *core.Labels) {
	for i := max(0, len(labels.List)-2); i < len(labels.List); i++ {
		if labels.List[i].Name == "handler stop bit" {
			labels.List[i].Name = "stop bit"
		}
	}
}

// readBunch returns the whole, if the bunch was the last of its pieces.
func (r *reader) readBunch(packet *core.FBitReader) (joined *assembly) {
	var header wire.BunchHeader
	packet.BeginGroup("bunch")
	defer packet.EndGroup("")
	header.SerializeForReplay(&packet.FArchive)
	bunch := packet.Sub(header.NumBits)
	if packet.Err() != nil {
		return nil
	}
	r.bunches++
	ch := r.channels[header.ChIndex]
	if ch == nil {
		ch = new(channel)
		r.channels[header.ChIndex] = ch
	}
	if header.BPartial {
		if joined = ch.join(&header, &bunch); joined != nil {
			header, bunch = joined.header, joined.bits.Reader()
			if packet.Labels != nil {
				joined.bits.Labels = new(core.Labels)
			}
			bunch.Labels = joined.bits.Labels
		}
	}
	if !header.BPartial {
		r.readActorBunch(ch, &header, &bunch)
	}
	r.check(&bunch, fmt.Sprintf("packet %d, channel %d", r.packets, header.ChIndex))
	return joined
}

// join adds a piece. A file loses none and keeps their order, so each must simply continue the last.
func (ch *channel) join(header *wire.BunchHeader, piece *core.FBitReader) *assembly {
	if header.BPartialInitial {
		ch.pieces = &assembly{header: *header}
	}
	a := ch.pieces
	if a == nil {
		piece.SetError(errors.New("a piece of a bunch has no first piece"))
		return nil
	}
	a.bits.AppendUnread(piece)
	skip(piece, "piece")
	if !header.BPartialFinal {
		return nil
	}
	ch.pieces = nil
	a.header.NumBits = a.bits.GetNumBits()
	a.header.BPartial, a.header.BClose, a.header.CloseReason = false, header.BClose, header.CloseReason
	return a
}

// skip uses up a reader under one label, and returns its bits as text.
func skip(bits *core.FBitReader, label string) string {
	shown, start := spell(*bits), bits.Pos()
	if !bits.AtEnd() {
		bits.Sub(bits.GetBitsLeft())
		bits.Label(label, start, shown)
	}
	return shown
}

// spell gives a count of bits, and the first of them in the order sent.
func spell(bits core.FBitReader) string {
	const most = 32
	count, digits := bits.GetBitsLeft(), []byte{}
	for ; !bits.AtEnd() && len(digits) < most; bits.Sub(1) {
		digits = append(digits, '0')
		if bits.PeekBit() {
			digits[len(digits)-1] = '1'
		}
	}
	if count > most {
		digits = append(digits, "…"...)
	}
	return fmt.Sprintf("<%d bits: %s>", count, digits)
}
