package figure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Table is rows of text under a header. Every row is as long as the header.
type Table struct {
	Header []string
	Rows   [][]string
}

// NewTable takes the first row as the header.
func NewTable(rows [][]string) (Table, error) {
	if len(rows) < 2 {
		return Table{}, errors.New("a table needs a header and at least one row")
	}
	for _, row := range rows[1:] {
		if len(row) != len(rows[0]) {
			return Table{}, fmt.Errorf("the row %q has %s, but the header %q has %d",
				row, plural(len(row), "cell"), rows[0], len(rows[0]))
		}
	}
	return Table{rows[0], rows[1:]}, nil
}

func (t Table) column(name string) (int, error) {
	i := slices.Index(t.Header, name)
	if i < 0 {
		return 0, fmt.Errorf("no column %q among %q", name, t.Header)
	}
	return i, nil
}

// Select keeps the named columns, in the order given.
func (t Table) Select(names []string) (Table, error) {
	out := Table{names, make([][]string, len(t.Rows))}
	for _, name := range names {
		i, err := t.column(name)
		if err != nil {
			return Table{}, err
		}
		for r, row := range t.Rows {
			out.Rows[r] = append(out.Rows[r], row[i])
		}
	}
	return out, nil
}

// HTML draws the table, with columns of numbers aligned to the right.
func (t Table) HTML() string {
	classes := make([]string, len(t.Header))
	var c canvas
	c.add(`<div class="scroll"><table><thead><tr>`)
	for i, name := range t.Header {
		isText := func(row []string) bool {
			_, ok := number(row[i])
			return !ok && row[i] != ""
		}
		if !slices.ContainsFunc(t.Rows, isText) {
			classes[i] = "number"
		}
		c.add(`<th class="%s">%s</th>`, classes[i], name)
	}
	c.add(`</tr></thead><tbody>`)
	for _, row := range t.Rows {
		c.add(`<tr>`)
		for i, cell := range row {
			c.add(`<td class="%s">%s</td>`, classes[i], cell)
		}
		c.add(`</tr>`)
	}
	c.add(`</tbody></table></div>`)
	return c.String()
}

// number reads a cell such as "1,200" or "35%".
func number(cell string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSuffix(strings.ReplaceAll(cell, ",", ""), "%"), 64)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}
