package output

import (
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// A Line is a row of a block with its cells aligned, for a font of fixed width and a page of any width.
type Line struct {
	Text  Text `json:",omitempty"`
	Wraps bool `json:",omitempty"` // otherwise it is short, or must stay whole
	Hang  int  `json:",omitempty"` // the column that it wraps under
}

// narrowest is the least room that wrapped text gets, after which a page should scroll.
const narrowest = 24

// Lines aligns the block. A paragraph stays one line, however long it is.
func (b Block) Lines() []Line {
	var lines []Line
	widths := b.columnWidths()
	for _, row := range b.Rows {
		head, last := b.head(row, widths), Text(nil)
		if len(row) > 0 {
			last = row[len(row)-1]
		}
		hang := head.width()
		for _, part := range last.split("\n") {
			line := Line{Text: slices.Concat(head, part).tidy()}
			if len(row) > 1 || len(part) == 0 {
				line.Text = line.Text.trimRight()
			}
			if b.Kind != Diagram && part.width() > narrowest {
				line.Wraps, line.Hang = true, hang+part.margin()
			}
			lines, head = append(lines, line), spaces(hang)
		}
	}
	return lines
}

// columnWidths is 0 for a column with nothing in it, which then takes no room at all.
func (b Block) columnWidths() []int {
	var widths []int
	for _, row := range b.Rows {
		for i := range len(row) - 1 {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], row[i].width())
		}
	}
	return widths
}

// head returns all that stands before a row's last cell.
func (b Block) head(row []Text, widths []int) Text {
	head := spaces(b.Indent)
	for i := range len(row) - 1 {
		if widths[i] > 0 {
			head = slices.Concat(head, row[i], spaces(widths[i]+b.Gap-row[i].width()))
		}
	}
	return head
}

func spaces(n int) Text { return Text{{Text: strings.Repeat(" ", n)}} }

func (t Text) width() (columns int) {
	for _, span := range t {
		columns += displaywidth.String(span.Text)
	}
	return columns
}

// margin counts the spaces that t starts with.
func (t Text) margin() int {
	words := t.String()
	return len(words) - len(strings.TrimLeft(words, " "))
}

// split cuts t at each separator. It returns at least one part.
func (t Text) split(separator string) []Text {
	parts := []Text{nil}
	for _, span := range t {
		for i, piece := range strings.Split(span.Text, separator) {
			if i > 0 {
				parts = append(parts, nil)
			}
			if piece != "" {
				span.Text = piece
				parts[len(parts)-1] = append(parts[len(parts)-1], span)
			}
		}
	}
	return parts
}

// tidy drops empty spans, and joins neighbours that differ only in their words.
func (t Text) tidy() Text {
	var tidied Text
	for _, span := range t {
		last := len(tidied) - 1
		switch {
		case span.Text == "":
		case last >= 0 && tidied[last].with("") == span.with(""):
			tidied[last].Text += span.Text
		default:
			tidied = append(tidied, span)
		}
	}
	return tidied
}

func (s Span) with(words string) Span {
	s.Text = words
	return s
}

func (t Text) trimRight() Text {
	for i, span := range slices.Backward(t) {
		if words := strings.TrimRight(span.Text, " "); words != "" {
			return append(t[:i:i], span.with(words))
		}
	}
	return nil
}
