package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

// A character is about twice as tall as it is wide, so a cell covers twice as much of Y as of X.
const (
	planColumns = 73
	planRows    = 21
	planLetters = "abcdefghijklmnopqrstuvwxyz"
)

// A plan is a top-down picture: X runs to the right, and Y down, as in Unreal's top view.
type plan struct {
	cells            [planRows][planColumns]rune
	centreX, centreY float64
	unitsPerColumn   float64
}

// A mark is something on the plan.
type mark struct {
	symbol rune
	at     ue.FVector
	radius float64 // of the circle around it, if it has one
	legend []string
}

// Map draws the viewers and some actors where the server has them. With own, it draws the first
// actor's cull circle; otherwise a circle round each viewer, if the actors share one cull distance.
func (in Inspector) Map(actors []*ue.AActor, own bool) text.Blocks {
	viewers, things := in.viewerMarks(), in.actorMarks(actors)
	radius, shared := sharedCullDistance(actors)
	note := ""
	switch {
	case own && radius > 0:
		things[0].radius = radius
		note = fmt.Sprintf(" The circle is %s's cull distance, %s.", things[0].legend[0], units(radius))
	case shared && radius > 0:
		for i := range viewers {
			viewers[i].radius = radius
		}
		note = fmt.Sprintf(" A circle is the actors' cull distance, %s, round a viewer.", units(radius))
	case !shared:
		note = " Cull distances differ: `map ACTOR` draws one."
	}
	marks := append(viewers, things...)
	if len(marks) == 0 {
		return append(text.Blocks{text.Say("There is nothing on the map.")}, in.levelTable()...)
	}
	p := fit(marks)
	p.draw(marks)
	if grid := in.grid(); grid != nil {
		note += p.drawCells(grid)
		for i, m := range marks {
			marks[i].legend = append(m.legend, cellName(grid.CellAt(m.at)))
		}
	}
	scale := text.Say("X runs right and Y down, %s units a column. A * is several things.%s", units(p.unitsPerColumn),
		note)
	return append(text.Blocks{text.Diagram(p.String()), in.legend(marks), text.Indent(2, scale)}, in.levelTable()...)
}

func (in Inspector) viewerMarks() (marks []mark) {
	for _, m := range in.All() {
		if target := in.ViewTarget(m); target != nil {
			symbol := '@'
			if m.Number < 10 {
				symbol = rune('0' + m.Number)
			}
			at := target.GetActorLocation()
			marks = append(marks, mark{
				symbol: symbol, at: at, legend: []string{in.Name(&target.UObject), at.String(), m.Name + "'s viewer"},
			})
		}
	}
	return marks
}

func (in Inspector) actorMarks(actors []*ue.AActor) (marks []mark) {
	for i, actor := range actors {
		var holders []string
		for j, twin := range in.Copies(&actor.UObject)[1:] {
			if twin != nil {
				holders = append(holders, in.All()[j+1].Name)
			}
		}
		where := "on no client"
		if len(holders) > 0 {
			where = "on " + text.Clip(text.List(holders, "and"), 40)
		}
		m := mark{symbol: '+', at: actor.GetActorLocation()}
		if m.legend = []string{in.Name(&actor.UObject), m.at.String(), where}; i < len(planLetters) {
			m.symbol = rune(planLetters[i])
		}
		marks = append(marks, m)
	}
	return marks
}

func (in Inspector) legend(marks []mark) output.Block {
	var t text.Table
	for _, m := range marks {
		if m.symbol != '+' {
			t.Styled(slices.Insert(text.Cells(text.Plain, m.legend...), 0, text.Bold(string(m.symbol)))...)
		}
	}
	if rest := len(marks) - t.Len(); rest > 0 {
		t.Row("+", text.Count(rest, "more actor"))
	}
	return t.Block()
}

// CullDistance returns how far away an actor can be seen, or 0 if distance does not decide that.
func CullDistance(actor *ue.AActor) float64 {
	if graph := GraphOf(actor.GetWorld()); graph != nil {
		if info := graph.Base().GlobalActorReplicationInfoMap.Get(actor); info != nil {
			return finite(math.Sqrt(float64(info.Settings.CullDistanceSquared)))
		}
	}
	if actor.BAlwaysRelevant || actor.BOnlyRelevantToOwner || actor.RemoteRole == ue.ROLE_None {
		return 0
	}
	return finite(math.Sqrt(float64(actor.NetCullDistanceSquared)))
}

func sharedCullDistance(actors []*ue.AActor) (distance float64, shared bool) {
	for _, actor := range actors {
		d := CullDistance(actor)
		if d > 0 && distance > 0 && d != distance {
			return 0, false
		}
		distance = max(distance, d)
	}
	return distance, true
}

func finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return f
}

func units(f float64) string {
	if f >= math.MaxInt32 {
		return fmt.Sprintf("%.3g", f)
	}
	return text.Number(int(math.Round(f)))
}

// fit returns an empty plan that has room for the marks and their circles.
func fit(marks []mark) *plan {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, m := range marks {
		x, y := finite(float64(m.at.X)), finite(float64(m.at.Y))
		left, right = min(left, x-m.radius), max(right, x+m.radius)
		top, bottom = min(top, y-m.radius), max(bottom, y+m.radius)
	}
	const finest = 25
	scale := math.Ceil(max((right-left)/(planColumns-1), (bottom-top)/(planRows-1)/2, 1)/finest) * finest
	return &plan{centreX: (left + right) / 2, centreY: (top + bottom) / 2, unitsPerColumn: scale}
}

func (p *plan) cell(x, y float64) *rune {
	column := math.Round((x-p.centreX)/p.unitsPerColumn) + planColumns/2
	row := math.Round((y-p.centreY)/p.unitsPerColumn/2) + planRows/2
	return &p.cells[int(min(max(row, 0), planRows-1))][int(min(max(column, 0), planColumns-1))]
}

func (p *plan) draw(marks []mark) {
	for _, m := range marks {
		p.circle(finite(float64(m.at.X)), finite(float64(m.at.Y)), m.radius)
	}
	for _, m := range marks {
		switch cell := p.cell(finite(float64(m.at.X)), finite(float64(m.at.Y))); *cell {
		case 0, '·':
			*cell = m.symbol
		default:
			*cell = '*'
		}
	}
}

// circle needs only square roots, which unlike sines are the same on every platform.
func (p *plan) circle(x, y, radius float64) {
	for along := -radius; along < radius; along += p.unitsPerColumn {
		across := math.Sqrt(float64(radius*radius) - float64(along*along))
		for _, side := range []float64{across, -across} {
			*p.cell(x+along, y+side), *p.cell(x+side, y+along) = '·', '·'
		}
	}
}

func (p *plan) usedRows() (first, last int) {
	last = planRows - 1
	for first < last && p.cells[first] == [planColumns]rune{} {
		first++
	}
	for first < last && p.cells[last] == [planColumns]rune{} {
		last--
	}
	return first, last
}

// String draws the plan in a frame, without the empty rows above and below.
func (p *plan) String() string {
	first, last := p.usedRows()
	edge := strings.Repeat("─", planColumns+2)
	out := "  ┌" + edge + "┐\n"
	for _, row := range p.cells[first : last+1] {
		out += "  │ " + strings.ReplaceAll(string(row[:]), "\x00", " ") + " │\n"
	}
	return out + "  └" + edge + "┘\n"
}
