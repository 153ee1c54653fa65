// Package figure draws the book's pictures from plain data: packets, sequence diagrams, tables and
// charts. It touches no file, so that it can also run in the browser. All text
// that it is given stays text.
package figure

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

// A Packet is one datagram, and what became of it.
type Packet struct {
	Number        int
	From, To      string
	Sent, Arrived int // frames; Arrived is zero until it does
	Lost          bool
	Summary       string
	Routine       bool // a keep-alive, a bare ack or the framework's chatter
	Data          []byte
	Fields        []core.Label // in stream order, each group before its members
}

const (
	hues         = 6  // the style sheet's h0 to h5
	longestRun   = 6  // bytes of one field drawn before the rest are skipped
	longestQuote = 24 // bits of one field repeated beside its name
	unlabelled   = -1
)

// canvas accumulates markup.
type canvas struct{ strings.Builder }

// add is Fprintf, with every string argument escaped.
func (c *canvas) add(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(c, format, args...)
}

// PacketStyle says how much of a packet to explain.
type PacketStyle struct {
	Focus  []string // if any, only fields of these names are listed, with their members
	Folded bool     // the list starts closed
}

// Dissect draws p's bytes above a list of its fields. The bits of field i carry data-f="i", and its
// row carries that and data-last, the index of its last member. Each explanation is written once:
// data-note is the index of the row that holds it. packet.js needs nothing else.
func Dissect(p Packet, style PacketStyle) string {
	d := newDissection(p, style.Focus)
	d.add(`<div class="packet" tabindex="-1"><div class="packet-top"><div class="packet-head"><b>Packet %d</b>`+
		`<span>%s → %s</span><span>%d bytes</span>`+
		`<span class="packet-hint">In the order written: a byte's lowest bit is on the left</span></div>`,
		p.Number, p.From, p.To, len(p.Data))
	d.drawBytes()
	d.add(`<div class="packet-readout" aria-live="polite">Point at a bit or a field to see what it is for.</div>`)
	if slices.Contains(d.listed, false) {
		d.add(`<div class="packet-hint">Grey bits belong to fields that the list below leaves out.</div>`)
	}
	d.add(`</div>`)
	if style.Folded {
		d.add(`<details><summary>Every field</summary>`)
		d.drawFields()
		d.add(`</details>`)
	} else {
		d.drawFields()
	}
	d.add(`</div>`)
	return d.String()
}

type dissection struct {
	canvas
	Packet
	owner  []int  // for each bit, the index of its field
	hue    []int  // for each field; neighbours differ
	listed []bool // for each field
}

func newDissection(p Packet, focus []string) *dissection {
	d := &dissection{
		Packet: p, owner: make([]int, 8*len(p.Data)),
		hue: make([]int, len(p.Fields)), listed: make([]bool, len(p.Fields)),
	}
	for bit := range d.owner {
		d.owner[bit] = unlabelled
	}
	leaves := 0
	for i, field := range p.Fields {
		if len(focus) == 0 || slices.Contains(focus, field.Name) {
			for member := i; member <= d.lastMember(i); member++ {
				d.listed[member] = true
			}
		}
		if field.Group {
			continue
		}
		d.hue[i] = leaves % hues
		leaves++
		for bit := max(field.Offset, 0); bit < min(field.Offset+field.Width, len(d.owner)); bit++ {
			d.owner[bit] = i
		}
	}
	return d
}

// lastMember returns the index of a group's last field; for any other field, its own.
func (d *dissection) lastMember(i int) int {
	last := i
	for d.Fields[i].Group && last+1 < len(d.Fields) && d.Fields[last+1].Depth > d.Fields[i].Depth {
		last++
	}
	return last
}

// class colours field i, unless it is out of focus.
func (d *dissection) class(i int) string {
	switch {
	case !d.listed[i]:
		return "aside"
	case d.Fields[i].Group:
		return "group"
	}
	return fmt.Sprint("h", d.hue[i])
}

func (d *dissection) bits(from, to int) string {
	var digits []byte
	for bit := max(from, 0); bit < min(to, len(d.owner)); bit++ {
		digits = append(digits, '0'+d.Data[bit/8]>>(bit%8)&1)
	}
	return string(digits)
}

// runEnd returns the first bit after from that belongs to another field, or limit.
func (d *dissection) runEnd(from, limit int) int {
	end := from
	for end < limit && d.owner[end] == d.owner[from] {
		end++
	}
	return end
}

func (d *dissection) drawBytes() {
	d.add(`<div class="packet-bytes" aria-hidden="true">`)
	for at := 0; at < len(d.Data); at++ {
		d.add(`<span class="byte"><span>`)
		for bit := 8 * at; bit < 8*at+8; {
			end := d.runEnd(bit, 8*at+8)
			d.drawRun(bit, d.bits(bit, end))
			bit = end
		}
		d.add(`</span>%02x</span>`, d.Data[at])

		if rest := d.runEnd(8*at, len(d.owner))/8 - at - 1; rest > longestRun {
			d.add(`<span class="byte"><span>`)
			d.drawRun(8*at+8, "········")
			d.add(`</span>%d more</span>`, rest)
			at += rest
		}
	}
	d.add(`</div>`)
}

func (d *dissection) drawRun(bit int, digits string) {
	i := d.owner[bit]
	switch {
	case i == unlabelled:
		d.add(`<i>%s</i>`, digits)
	case bit == d.Fields[i].Offset: // a mark, so that colour alone does not tell fields apart
		d.add(`<i class="%s first" data-f="%d">%s</i>`, d.class(i), i, digits)
	default:
		d.add(`<i class="%s" data-f="%d">%s</i>`, d.class(i), i, digits)
	}
}

// notes returns each field's explanation, and the row that holds each: the first listed, or else the first.
func (d *dissection) notes() (notes []string, holders map[string]int) {
	holders = map[string]int{}
	for i := range d.Fields {
		note := wire.ExplainAt(d.Fields, i)
		notes = append(notes, note)
		if holder, held := holders[note]; !held || d.listed[i] && !d.listed[holder] {
			holders[note] = i
		}
	}
	return notes, holders
}

func (d *dissection) drawFields() {
	d.add(`<ol class="packet-fields" tabindex="0" aria-label="Fields; the arrow keys move through them">`)
	notes, holders := d.notes()
	for i, field := range d.Fields {
		d.add(`<li class="%s" data-f="%d" data-last="%d" data-note="%d" style="--depth:%d">`,
			d.class(i), i, d.lastMember(i), holders[notes[i]], field.Depth)
		d.add(`<b>%s</b><span class="value">%s</span>`, field.Name, field.Value)
		if !field.Group {
			quote := d.bits(field.Offset, field.Offset+min(field.Width, longestQuote))
			if field.Width > longestQuote {
				quote += "…"
			}
			d.add(`<i>%s</i>`, quote)
		}
		d.add(`<small title="from bit %d">%s</small>`, field.Offset, plural(field.Width, "bit"))
		if notes[i] != "" && holders[notes[i]] == i {
			d.add(`<p>%s</p>`, notes[i])
		}
		d.add(`</li>`)
	}
	d.add(`</ol>`)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
