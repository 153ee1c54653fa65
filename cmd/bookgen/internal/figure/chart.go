package figure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Chart plots a table: the first column along one axis, and each other column as a series.
type Chart struct {
	Table
	Bars       bool // the first column names categories, rather than holding numbers
	LogX, LogY bool
	Unit       string // of the series' values
}

const widestChart = 530

// A series differs from the others in its dashes and the shape of its points, as well as its colour.
var seriesStyles = []struct{ colour, dashes, point string }{
	{"blue", "none", "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0"},
	{"orange", "7 4", "m-3-3h6v6h-6z"},
	{"green", "2 4", "m0-4.5l4 7.5h-8z"},
	{"purple", "10 3 2 3", "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z"},
	{"red", "4 2", "m0 4.5l4-7.5h-8z"},
	{"muted", "14 5", "m-1.5-4.5h3v9h-3z"},
}

// SVG draws the chart. An empty cell is a missing point.
func (ch Chart) SVG(screen Screen) (string, error) {
	width := min(int(screen), widestChart)
	if series := len(ch.Header) - 1; series < 1 || series > len(seriesStyles) {
		return "", fmt.Errorf("a chart needs 2 to %d columns, not %d", len(seriesStyles)+1, len(ch.Header))
	}
	var values []float64
	for i := 1; i < len(ch.Header); i++ {
		column, err := ch.numbers(i, ch.LogY)
		if err != nil {
			return "", err
		}
		values = append(values, column...)
	}
	if len(values) == 0 {
		return "", errors.New("the chart has no values")
	}
	if !ch.LogY {
		values = append(values, 0)
	}
	if ch.Bars {
		values = append(values, slices.Min(values)/2) // on a logarithmic scale, the least would have no length
		return ch.bars(newAxis(values, ch.LogY), width), nil
	}
	positions, err := ch.numbers(0, ch.LogX)
	if err != nil {
		return "", fmt.Errorf("%w; for categories, ask for bars", err)
	}
	return ch.lines(newAxis(positions, ch.LogX), newAxis(values, ch.LogY), width), nil
}

func (ch Chart) numbers(column int, log bool) ([]float64, error) {
	var values []float64
	for _, row := range ch.Rows {
		v, ok := number(row[column])
		switch {
		case row[column] == "" && column > 0:
			continue
		case !ok:
			return nil, fmt.Errorf("%q in column %q is not a number", row[column], ch.Header[column])
		case log && v <= 0:
			return nil, fmt.Errorf("%q in column %q has no place on a logarithmic axis", row[column], ch.Header[column])
		}
		values = append(values, v)
	}
	return values, nil
}

func (ch Chart) label() string {
	return "Chart of " + strings.Join(ch.Header[1:], ", ") + " by " + ch.Header[0]
}

func (ch Chart) lines(x, y axis, width int) string {
	const left, bottom = 64, 270
	right := width - 24
	var c canvas
	c.WriteString(openSVG(width, bottom+46, ch.label()))
	top := ch.legend(&c, left, width) + 14
	c.add(`<text class="small muted middle" transform="translate(12 %d) rotate(-90)">%s</text>`,
		(top+bottom)/2, ch.Unit)
	for _, tick := range y.ticks {
		at := y.place(tick, bottom, top)
		class := "rule"
		if tick == 0 {
			class = "line muted"
		}
		c.add(`<path class="%s" d="M%d %dH%d"/><text class="small muted end" x="%d" y="%d">%s</text>`,
			class, left, at, right, left-8, at+4, short(tick))
	}
	for _, tick := range x.ticks {
		at := x.place(tick, left, right)
		c.add(`<path class="rule" d="M%d %dv5"/><text class="small muted middle" x="%d" y="%d">%s</text>`,
			at, bottom, at, bottom+19, short(tick))
	}
	c.add(`<text class="small muted middle" x="%d" y="%d">%s</text>`, (left+right)/2, bottom+40, ch.Header[0])
	for i, style := range seriesStyles[:len(ch.Header)-1] {
		var points []string
		for _, row := range ch.Rows {
			if v, ok := number(row[i+1]); ok {
				position, _ := number(row[0])
				px, py := x.place(position, left, right), y.place(v, bottom, top)
				points = append(points, fmt.Sprintf("%d,%d", px, py))
				if len(ch.Rows) <= 30 {
					c.add(`<path class="solid %s" d="M%d %d%s"><title>%s: %s</title></path>`,
						style.colour, px, py, style.point, row[0], row[i+1])
				}
			}
		}
		c.add(`<polyline class="line thick %s" stroke-dasharray="%s" points="%s"/>`,
			style.colour, style.dashes, strings.Join(points, " "))
	}
	return c.String() + "</svg>"
}

// legend returns the height that it took.
func (ch Chart) legend(c *canvas, left, right int) int {
	x, y := left, 12
	for i, name := range ch.Header[1:] {
		style, width := seriesStyles[i], 58+textWidth(name)
		if x > left && x+width > right {
			x, y = left, y+18
		}
		c.add(`<path class="line thick %s" stroke-dasharray="%s" d="M%d %dh34"/><path class="solid %s" d="M%d %d%s"/>`+
			`<text class="small" x="%d" y="%d">%s</text>`,
			style.colour, style.dashes, x, y, style.colour, x+17, y, style.point, x+40, y+4, name)
		x += width
	}
	return y + 8
}

// bars names the series at the end of each bar, so it needs no legend.
func (ch Chart) bars(scale axis, width int) string {
	left, margin := 0, 0
	caption := func(row []string, i int) string {
		if len(row) == 2 {
			return row[i] + " " + ch.Unit
		}
		return row[i] + " " + ch.Unit + " · " + ch.Header[i]
	}
	for _, row := range ch.Rows {
		left = max(left, textWidth(row[0])+16)
		for i := 1; i < len(row); i++ {
			margin = max(margin, textWidth(caption(row, i))+10)
		}
	}
	crowded := left+150+margin > width // then a category's name goes above its bars
	if crowded {
		left = 2
	}
	right := max(width-margin, left+120)
	var c canvas
	y := 24
	heading := ch.Header[0]
	if len(ch.Header) == 2 {
		heading = strings.TrimSuffix(ch.Header[1]+" by "+heading, " by ")
	}
	if scale.log {
		heading += " (logarithmic scale)"
	}
	c.add(`<text class="small muted" y="13">%s</text>`, heading)
	zero := scale.place(max(scale.ticks[0], 0), left, right)
	for _, row := range ch.Rows {
		if crowded {
			c.add(`<text class="small bold" x="%d" y="%d">%s</text>`, left, y+12, row[0])
			y += 18
		} else {
			c.add(`<text class="small end" x="%d" y="%d">%s</text>`, left-8, y+14, row[0])
		}
		for i := 1; i < len(row); i++ {
			if v, ok := number(row[i]); ok {
				end := scale.place(v, left, right)
				c.add(`<rect class="solid %s" x="%d" y="%d" width="%d" height="18"/>`+
					`<text class="small" x="%d" y="%d">%s</text>`,
					seriesStyles[i-1].colour, min(zero, end), y, max(end-zero, zero-end, 1), max(zero, end)+6, y+14,
					caption(row, i))
				y += 21
			}
		}
		y += 9
	}
	return openSVG(right+margin, y, ch.label()) + c.String() + "</svg>"
}

// An axis runs from its first tick to its last; it has two at least.
type axis struct {
	ticks []float64
	log   bool
}

func newAxis(values []float64, log bool) axis {
	low, high := slices.Min(values), slices.Max(values)
	a := axis{log: log}
	if log {
		const rounding = 1e-9 // Log10(1000) is a little under 3
		first := math.Floor(math.Log10(low) + rounding)
		for power := first; power <= max(math.Ceil(math.Log10(high)-rounding), first+1); power++ {
			a.ticks = append(a.ticks, math.Pow(10, power))
		}
		return a
	}
	if high == low {
		high += max(1, math.Abs(high))
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= 7 {
			step *= factor
			break
		}
	}
	first := math.Floor(low / step)
	for n := range int(math.Ceil(high/step)-first) + 1 {
		a.ticks = append(a.ticks, (first+float64(n))*step)
	}
	return a
}

func (a axis) place(v float64, from, to int) int {
	low, high := a.ticks[0], a.ticks[len(a.ticks)-1]
	if a.log {
		v, low, high = math.Log(v), math.Log(low), math.Log(high)
	}
	return from + int(math.Round((v-low)/(high-low)*float64(to-from)))
}

// short writes a tick: 0.3, 2500, 50k, 2M.
func short(v float64) string {
	suffix := ""
	switch {
	case math.Abs(v) >= 1e6:
		v, suffix = v/1e6, "M"
	case math.Abs(v) >= 1e4:
		v, suffix = v/1e3, "k"
	}
	return strconv.FormatFloat(v, 'g', 6, 64) + suffix
}
