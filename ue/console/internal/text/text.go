// Package text builds the console's output: blocks, and the counts and lists in their sentences.
package text

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/replbook/replbook/ue/console/output"
)

// Columns is the width that output keeps to where it can.
const Columns = output.Columns

// Width returns how many columns s takes.
func Width(s string) int { return displaywidth.String(s) }

// Pad fills s with spaces up to a width.
func Pad(s string, width int) string { return s + strings.Repeat(" ", max(0, width-Width(s))) }

// Clip shortens plain text to a width, and marks the cut.
func Clip(s string, width int) string { return displaywidth.TruncateString(s, width, "…") }

// ClipList is Clip, except that it cuts a list such as [{1, 2}, {3, 4}] between two elements if it can.
func ClipList(s string, width int) string {
	const tail = ", …]"
	if Width(s) <= width || s[0] != '[' {
		return Clip(s, width)
	}
	cut, depth := 0, 0
	for i, r := range displaywidth.TruncateString(s, width-Width(tail)+1, "") {
		switch {
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case r == ',' && depth == 1:
			cut = i
		}
	}
	if cut == 0 {
		return Clip(s, width)
	}
	return s[:cut] + tail
}

// Number writes a whole number with commas: 15,000.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes a number with its noun: "1 frame", "2 bunches".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%s %s", Number(n), noun)
}

// List joins words as a sentence would: List(words, "or") is "a, b or c".
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
