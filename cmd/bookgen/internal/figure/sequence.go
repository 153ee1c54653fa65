package figure

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Note is something that happened on one machine.
type Note struct {
	Frame         int
	Machine, Text string
}

// A Run is a stretch of a simulation.
type Run struct {
	Machines []string // the server first
	Packets  []Packet
	Notes    []Note
}

// A Screen is the width, in pixels, that a picture is laid out for.
type Screen int

// The screens that the site's style sheet chooses between.
const (
	Desk  Screen = 720
	Phone Screen = 366
)

const lineHeight = 15

// Sequence draws a run with time going down. Within a frame it follows the engine's order: packets
// arrive, things happen, packets leave. Frames in which nothing is drawn take no room.
func Sequence(run Run, screen Screen) string {
	s := &sequence{Run: run, screen: screen, x: map[string]int{}, left: map[int]int{}, arrived: map[int]int{}, y: 44}
	s.placeLanes()
	for _, frame := range s.frames() {
		s.back.add(`<path class="rule" d="M0 %dH%d"/><text class="small muted" y="%d">frame %d</text>`,
			s.y, s.width, s.y+15, frame)
		s.y += 12
		if screen == Phone { // where the frame's number has no column of its own
			s.y += 9
		}
		s.placeArrivals(frame)
		s.drawNotes(frame)
		s.drawDepartures(frame)
		s.y += 14
	}
	for _, p := range run.Packets {
		s.drawArrow(p)
	}

	var c canvas
	height := s.y + 4
	c.WriteString(openSVG(s.width, height, "Sequence diagram of the packets between "+strings.Join(run.Machines, ", ")))
	for _, machine := range run.Machines {
		x := s.x[machine]
		c.add(`<path class="line muted" d="M%d 32V%d"/><g class="%s">`+
			`<rect class="box" x="%d" y="2" width="88" height="30"/>`+
			`<text class="middle bold" x="%d" y="22">%s</text></g>`, x, height, colourOf(machine), x-44, x, machine)
	}
	return c.String() + s.back.String() + s.front.String() + "</svg>"
}

func openSVG(width, height int, label string) string {
	var c canvas
	c.add(`<svg class="fig" viewBox="0 0 %d %d" style="%s" role="img" aria-label="%s">`,
		width, height, sizeStyle(width), label)
	return c.String()
}

// sizeStyle tells the style sheet a picture's full size, from which it shrinks to fit.
func sizeStyle(width int) string { return fmt.Sprintf("--width:%dpx", width) }

type sequence struct {
	Run
	screen        Screen
	back, front   canvas // lines, and the text that covers them
	x             map[string]int
	width, gap    int
	y             int         // of the next free row
	left, arrived map[int]int // y by packet number
}

// placeLanes puts the server between its first two clients, so that their arrows do not cross.
func (s *sequence) placeLanes() {
	lanes := slices.Clone(s.Machines)
	if len(lanes) > 2 {
		lanes[0], lanes[1] = lanes[1], lanes[0]
	}
	frameColumn, narrowest := 62, 190
	if s.screen == Phone {
		frameColumn, narrowest = 0, 120
	}
	s.gap = min(max((int(s.screen)-frameColumn)/max(len(lanes), 1), narrowest), 234)
	s.width = frameColumn + s.gap*len(lanes)
	for i, machine := range lanes {
		s.x[machine] = frameColumn + s.gap/2 + i*s.gap
	}
}

// wrap gives a phone's narrow lanes more lines, so that they say as much.
func (s *sequence) wrap(text string, width, maxLines int) (lines []string, widest int) {
	if s.screen == Phone {
		maxLines *= 2
	}
	return wrap(text, width, maxLines)
}

func (s *sequence) frames() []int {
	set := map[int]bool{}
	for _, p := range s.Packets {
		set[p.Sent] = true
		if p.Arrived != 0 {
			set[p.Arrived] = true
		}
	}
	for _, note := range s.Notes {
		set[note.Frame] = true
	}
	return slices.Sorted(maps.Keys(set))
}

// stack hands out rows in independent columns, all starting at the same height.
type stack struct {
	top  int
	used map[int]int
}

func (s *sequence) stack() stack { return stack{s.y, map[int]int{}} }

func (s *sequence) take(from stack, column, height int) (y int) {
	y = from.top + from.used[column]
	from.used[column] += height
	s.y = max(s.y, y+height)
	return y
}

func (s *sequence) placeArrivals(frame int) {
	rows := s.stack()
	for _, p := range s.Packets {
		if p.Arrived == frame && p.Arrived != 0 {
			s.arrived[p.Number] = s.take(rows, s.x[p.To], 12)
		}
	}
}

func (s *sequence) drawNotes(frame int) {
	rows := s.stack()
	for _, note := range s.Notes {
		if note.Frame != frame {
			continue
		}
		lines, width := s.wrap(note.Text, s.gap-18, 6)
		x, height := s.x[note.Machine], lineHeight*len(lines)+9
		y := s.take(rows, x, height+5)
		s.front.add(`<rect class="box orange" x="%d" y="%d" width="%d" height="%d"/>`, x-width/2-6, y, width+12, height)
		s.drawLines(lines, "small middle", x, y+16)
	}
}

// A departure is a packet's label, beside the lane that it leaves.
type departure struct {
	Packet
	lines []string
	width int
}

func (d departure) arrives() bool { return !d.Lost && d.Arrived != 0 }

func (s *sequence) drawDepartures(frame int) {
	gaps := map[int][]departure{} // a gap is known by the lane on its left
	for _, p := range s.Packets {
		if p.Sent == frame {
			gap := s.x[p.From]
			if s.leftward(p) {
				gap -= s.gap
			}
			lines, width := s.wrap(fmt.Sprintf("#%d %s", p.Number, p.Summary), s.gap-20, 3)
			gaps[gap] = append(gaps[gap], departure{p, lines, width})
		}
	}
	rows := s.stack()
	for _, gap := range slices.Sorted(maps.Keys(gaps)) {
		// Arrows that stop short go first, so that none of the others runs through their labels.
		var crossing []departure
		for _, d := range gaps[gap] {
			if d.arrives() || slices.ContainsFunc(crossing, func(e departure) bool { return e.From == d.From }) {
				crossing = append(crossing, d)
			} else {
				s.drawRow(rows, gap, d)
			}
		}
		for len(crossing) > 0 {
			row := crossing[:1]
			if len(crossing) > 1 && crossing[0].From != crossing[1].From {
				row = crossing[:2]
			}
			s.drawRow(rows, gap, row...)
			crossing = crossing[len(row):]
		}
	}
}

func (s *sequence) leftward(p Packet) bool { return s.x[p.To] < s.x[p.From] }

// drawRow labels one packet, or two that cross. Both arrows start below both labels.
func (s *sequence) drawRow(rows stack, gap int, row ...departure) {
	tops, lines := make([]int, len(row)), len(row[0].lines)
	if len(row) == 2 {
		if other := len(row[1].lines); row[0].width+row[1].width <= s.gap-28 {
			lines = max(lines, other)
			tops[0], tops[1] = lines-len(row[0].lines), lines-other
		} else {
			tops[1], lines = lines, lines+other
		}
	}
	height := lineHeight*lines + 14
	if slices.ContainsFunc(row, func(d departure) bool { return !d.arrives() }) {
		height += lineHeight // for the word at the end of its arrow
	}
	y := s.take(rows, gap, height)
	for i, d := range row {
		class, x := "small halo", s.x[d.From]+8
		if s.leftward(d.Packet) {
			class, x = "small halo end", x-16
		}
		if d.Routine {
			class += " muted"
		}
		s.drawLines(d.lines, class, x, y+13+tops[i]*lineHeight)
		s.left[d.Number] = y + lineHeight*lines + 5
	}
}

// colourOf follows the book's drawings.
func colourOf(machine string) string {
	if machine == "server" {
		return "blue"
	}
	return "green"
}

func (s *sequence) drawLines(lines []string, class string, x, y int) {
	for i, line := range lines {
		s.front.add(`<text class="%s" x="%d" y="%d">%s</text>`, class, x, y+i*lineHeight, line)
	}
}

func (s *sequence) drawArrow(p Packet) {
	x, y, target := s.x[p.From], s.left[p.Number], s.x[p.To]
	if end, ok := s.arrived[p.Number]; ok && !p.Lost {
		colour := colourOf(p.From)
		if p.Routine {
			colour = "muted"
		}
		s.back.add(`<path class="arrow %s" d="M%d %dL%d %d"/>`, colour, x, y, target, end)
		return
	}
	class, colour, word := "arrow dashed", "muted", "in flight"
	stop := x + (target-x)*3/5
	if p.Lost {
		class, colour, word = "line dashed", "red", "lost"
		s.front.add(`<path class="line thick red" d="M%d %dl12 12m0 -12l-12 12"/>`, stop-6, y+6)
	}
	s.back.add(`<path class="%s %s" d="M%d %dL%d %d"/>`, class, colour, x, y, stop, y+12)
	if target < x {
		s.drawLines([]string{word}, "small halo end "+colour, stop-11, y+17)
	} else {
		s.drawLines([]string{word}, "small halo "+colour, stop+11, y+17)
	}
}
