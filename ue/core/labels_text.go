package core

import (
	"fmt"
	"strings"
	"unicode"
)

// Tree draws the labels as a table, a line for each: where it starts, its width, its name indented
// under its group, and its value. Given the stream's bytes, it also shows each short field's bits
// in the order sent, lowest first. data may be nil.
func (l *Labels) Tree(data []byte) string {
	nameWidth := len("field")
	for _, label := range l.List {
		nameWidth = max(nameWidth, 2*label.Depth+columns(label.Name))
	}
	var b strings.Builder
	row := func(offset, width, bits, name, value string) {
		line := fmt.Sprintf("%5s %5s  ", offset, width)
		if data != nil {
			line += fmt.Sprintf("%-*s  ", shownBits, bits)
		}
		line += name + strings.Repeat(" ", nameWidth-columns(name)+2) + value
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	row("bit", "width", "as sent", "field", "value")
	for _, label := range l.List {
		name := strings.Repeat("  ", label.Depth) + label.Name
		row(fmt.Sprint(label.Offset), fmt.Sprint(label.Width), label.bits(data), name, label.Value)
	}
	return b.String()
}

// columns is how wide a name is in a terminal, where a Chinese, Japanese or Korean letter takes two.
func columns(name string) (n int) {
	for _, r := range name {
		n++
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r == 'ー' {
			n++
		}
	}
	return n
}

const shownBits = 16

func (label Label) bits(data []byte) string {
	if label.Group || label.Offset+label.Width > 8*len(data) {
		return ""
	}
	n, more := label.Width, ""
	if n > shownBits {
		n, more = shownBits-1, "…"
	}
	digits := make([]byte, n)
	for i := range digits {
		digits[i] = '0' + byte(peek(data, label.Offset+i, 1))
	}
	return string(digits) + more
}

// FirstUnlabelled returns the first of a stream's numBits bits that no field covers, or -1.
func (l *Labels) FirstUnlabelled(numBits int) int {
	covered := 0
	for _, label := range l.List {
		if !label.Group && label.Offset <= covered {
			covered = max(covered, label.Offset+label.Width)
		}
	}
	if covered >= numBits {
		return -1
	}
	return covered
}
