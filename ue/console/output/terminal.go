package output

import (
	"slices"
	"strings"
)

// Columns is the width of Options.Out's text, and that which tables and diagrams keep to where they can.
const Columns = 100

var ansiCodes = map[Style]string{Bold: "1", Dim: "2", Alert: "33", Literal: "36"}

// Terminal returns the block as whole lines of text, with ANSI colours or without. Prose is filled to columns.
func (b Block) Terminal(columns int, color bool) string {
	var out strings.Builder
	for _, line := range b.terminalLines(columns) {
		for _, span := range line {
			if color && span.Style != "" {
				out.WriteString("\x1b[" + ansiCodes[span.Style] + "m" + span.Text + "\x1b[0m")
			} else {
				out.WriteString(span.Text)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (b Block) terminalLines(columns int) (lines []Text) {
	if b.Kind != Prose {
		for _, line := range b.Lines() {
			lines = append(lines, line.Text)
		}
		return lines
	}
	widths := b.columnWidths()
	for _, row := range b.Rows {
		if len(row) > 0 {
			lines = append(lines, fill(b.head(row, widths), row[len(row)-1], columns)...)
		}
	}
	return lines
}

// fill breaks a paragraph into lines of some columns. The first follows head, and the rest align under it.
func fill(head, paragraph Text, columns int) (lines []Text) {
	hang := head.width()
	line, used := head, hang
	for i, word := range paragraph.words() {
		width := word.width()
		switch {
		case i == 0:
		case used+1+width > columns:
			lines = append(lines, line.tidy())
			line, used = spaces(hang), hang
		default:
			line, used = append(line, spaceBetween(line[len(line)-1], word[0])), used+1
		}
		line, used = append(line, word...), used+width
	}
	return append(lines, line.tidy().trimRight())
}

func spaceBetween(before, after Span) Span {
	if before.with("") == after.with("") {
		return before.with(" ")
	}
	return Span{Text: " "}
}

// words cuts t at its spaces, but keeps a reference to a chapter whole.
func (t Text) words() []Text {
	words := []Text{nil}
	for _, span := range t {
		pieces := []string{span.Text}
		if span.Chapter == 0 {
			pieces = strings.Split(strings.ReplaceAll(span.Text, "\n", " "), " ")
		}
		for i, piece := range pieces {
			if i > 0 {
				words = append(words, nil)
			}
			if piece != "" {
				words[len(words)-1] = append(words[len(words)-1], span.with(piece))
			}
		}
	}
	return slices.DeleteFunc(words, func(word Text) bool { return len(word) == 0 })
}
