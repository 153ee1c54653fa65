package site

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/replbook/replbook/cmd/bookgen/internal/figure"
)

func scrolling(picture string) string { return `<div class="scroll picture">` + picture + `</div>` }

// either holds two layouts of one picture. The style sheet shows the one that suits the screen.
func either(desk, phone string) string {
	return scrolling(`<div class="desk">` + desk + `</div><div class="phone">` + phone + `</div>`)
}

func (b *builder) drawing(p *page, image *ast.Image) (string, error) {
	name, _ := p.locate(string(image.Destination))
	description := p.plainText(image)
	if path.Ext(name) != ".svg" || description == "" {
		return "", errors.New("a figure is an SVG file with a description: ![what it shows](figures/name.svg)")
	}
	svg, err := fs.ReadFile(b.Tree, name)
	if err != nil {
		return "", fmt.Errorf("there is no figure %s", name)
	}
	inline, err := figure.Inline(svg, description)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return scrolling(inline), nil
}

// mostArrows keeps a diagram within about two screens.
const mostArrows = 40

func (b *builder) sequence(d *directive) (string, error) {
	whole, err := b.joinedRun(d)
	if err != nil {
		return "", err
	}
	run := figure.Run{Machines: whole.Machines}
	if d.has("machines") {
		run.Machines = d.list("machines")
	}
	for _, machine := range run.Machines {
		if !slices.Contains(whole.Machines, machine) {
			return "", fmt.Errorf("no machine %q among %q", machine, whole.Machines)
		}
	}
	inFrames, err := d.frameRange(whole.Packets)
	if err != nil {
		return "", err
	}
	drawn := func(machine string) bool { return slices.Contains(run.Machines, machine) }
	for _, p := range whole.Packets {
		if d.has("carrying") {
			p.Routine = !slices.ContainsFunc(d.list("carrying"), func(text string) bool {
				return strings.Contains(p.Summary, text)
			})
		}
		if drawn(p.From) && drawn(p.To) && inFrames(p.Sent) && (!p.Routine || d.has("all")) {
			run.Packets = append(run.Packets, p)
		}
	}
	for _, note := range whole.Notes {
		if drawn(note.Machine) && inFrames(note.Frame) && !d.has("nonotes") {
			run.Notes = append(run.Notes, note)
		}
	}
	if n := len(run.Packets); n == 0 || n > mostArrows {
		return "", fmt.Errorf("the diagram would have %d packets, and takes 1 to %d; all and carrying add some; "+
			"machines, from and frames take some away", n, mostArrows)
	}
	return either(figure.Sequence(run, figure.Desk), figure.Sequence(run, figure.Phone)), nil
}

// joinedRun is the run of the directive's blocks, one after another. A packet that was in flight
// between two of them has the fate that the later one saw.
func (b *builder) joinedRun(d *directive) (figure.Run, error) {
	var whole figure.Run
	packets := map[int]figure.Packet{}
	for i, name := range d.subjects {
		one := *d
		one.subjects = []string{name}
		if i > 0 {
			one.destination, _, _ = strings.Cut(d.destination, "#")
		}
		block, err := b.block(&one)
		if err != nil {
			return whole, err
		}
		whole.Machines, whole.Notes = block.run.Machines, append(whole.Notes, block.run.Notes...)
		for _, p := range block.run.Packets {
			packets[p.Number] = p
		}
	}
	whole.Packets = slices.SortedFunc(maps.Values(packets), func(x, y figure.Packet) int { return x.Number - y.Number })
	return whole, nil
}

func (d *directive) frameRange(packets []figure.Packet) (func(frame int) bool, error) {
	first, last := 0, math.MaxInt
	if _, err := fmt.Sscanf(d.options["frames"], "%d..%d", &first, &last); err != nil && d.has("frames") {
		return nil, fmt.Errorf("frames %s: write a range, such as 21..25", d.options["frames"])
	}
	if d.has("from") {
		i := slices.IndexFunc(packets, func(p figure.Packet) bool {
			return strings.Contains(p.Summary, d.options["from"])
		})
		if i < 0 {
			return nil, fmt.Errorf("from `%s`: no packet carries that", d.options["from"])
		}
		first = packets[i].Sent
	}
	return func(frame int) bool { return first <= frame && frame <= last }, nil
}

// packet draws the first packet that fits the options: among those that the block inspected, then
// those that it narrated, then the rest.
func (b *builder) packet(d *directive) (string, error) {
	block, err := b.block(d)
	if err != nil {
		return "", err
	}
	candidates := slices.Clone(block.run.Inspected)
	for _, routine := range []bool{false, true} {
		for _, p := range block.run.Packets {
			if p.Routine == routine {
				candidates = append(candidates, p)
			}
		}
	}
	fits := func(option, value string) bool { return !d.has(option) || d.options[option] == value }
	var others strings.Builder
	for i, p := range candidates {
		if fits("number", strconv.Itoa(p.Number)) && fits("from", p.From) && fits("to", p.To) &&
			strings.Contains(p.Summary, d.options["carrying"]) {
			return d.dissect(p)
		}
		if i < 12 {
			fmt.Fprintf(&others, "\n\tnumber %d from %s to %s: %s", p.Number, p.From, p.To, p.Summary)
		}
	}
	return "", fmt.Errorf("none of the %d packets of %s fits%s", len(candidates), block.Name, &others)
}

func (d *directive) dissect(p figure.Packet) (string, error) {
	style := figure.PacketStyle{Folded: d.has("folded")}
	if d.has("focus") {
		style.Focus = d.list("focus")
	}
	names := map[string]bool{}
	for _, field := range p.Fields {
		names[field.Name] = true
	}
	for _, name := range style.Focus {
		if !names[name] {
			return "", fmt.Errorf("packet %d has no field %q; it has: %s",
				p.Number, name, strings.Join(sortedKeys(names), ", "))
		}
	}
	return figure.Dissect(p, style), nil
}

func (b *builder) table(d *directive) (string, error) {
	table, err := b.data(d)
	return table.HTML(), err
}

func (b *builder) chart(d *directive) (string, error) {
	table, err := b.data(d)
	if err != nil {
		return "", err
	}
	chart := figure.Chart{Table: table, Unit: d.options["unit"]}
	chart.Bars, chart.LogX, chart.LogY = d.has("bars"), d.has("logx"), d.has("logy")
	desk, err := chart.SVG(figure.Desk)
	if err != nil {
		return "", err
	}
	phone, err := chart.SVG(figure.Phone)
	numbers := `<details class="numbers"><summary>The numbers</summary>` + table.HTML() + `</details>`
	return either(desk, phone) + numbers, err
}

// data reads a table from a CSV file, or from what a block printed.
func (b *builder) data(d *directive) (figure.Table, error) {
	read := b.printedRows
	if path.Ext(d.destination) == ".csv" {
		read = b.csvRows
	}
	rows, err := read(d)
	if err != nil {
		return figure.Table{}, err
	}
	if d.has("header") {
		rows = slices.Insert(rows, 0, d.list("header"))
	}
	table, err := figure.NewTable(rows)
	if err != nil || !d.has("columns") {
		return table, err
	}
	return table.Select(d.list("columns"))
}

func (b *builder) csvRows(d *directive) ([][]string, error) {
	name, _ := d.page.locate(d.destination)
	content, err := fs.ReadFile(b.Tree, name)
	if err != nil {
		return nil, fmt.Errorf("there is no %s", name)
	}
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\uFEFF"))))
	reader.Comment, reader.TrimLeadingSpace = '#', true
	return reader.ReadAll()
}

func (b *builder) printedRows(d *directive) ([][]string, error) {
	block, err := b.block(d)
	if err != nil {
		return nil, err
	}
	lines, err := d.selectLines(block)
	return dataRows(lines), err
}
