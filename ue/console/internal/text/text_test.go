package text

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumbersAndCounts(t *testing.T) {
	assert.Equal(t, "999", Number(999))
	assert.Equal(t, "-100", Number(-100))
	assert.Equal(t, "-1,234,567", Number(-1234567))
	assert.Equal(t, "1 bunch", Count(1, "bunch"))
	assert.Equal(t, "2 bunches", Count(2, "bunch"))
	assert.Equal(t, "a, b or c", List([]string{"a", "b", "c"}, "or"))
}

func TestATableLinesUpWhateverItsAlphabet(t *testing.T) {
	var table Table
	table.Styled(Alert("≠"), Plain("x"))
	table.Row("宝箱", "y")
	table.Row("e\u0301", "z")
	assert.Equal(t, "  \x1b[33m≠\x1b[0m      x\n  宝箱   y\n  e\u0301      z\n", table.Block().Terminal(Columns, true))
	assert.Equal(t, "宝箱…", Clip("宝箱宝箱", 6))
}

func TestMarkdown(t *testing.T) {
	long := strings.Repeat("x", Columns-4)
	for source, want := range map[string]string{
		"# Title\n\nSee **the**\n[chapter](01.md).":      "Title\n\nSee the chapter.\n",
		"- one\n  item\n- `two`\n\n~~~go\n# kept\n~~~\n": "- one item\n- `two`\n\n    # kept\n",
		"- " + long + " next word":                       "- " + long + "\n  next word\n",
		"`a[0](1)` and `x ** 2 ** y` are code":           "`a[0](1)` and `x ** 2 ** y` are code\n",
		"| a | b |\n|-|-|\n| `x \\|\\| y` | either |": Pad("  a", 34) + "b\n" +
			Pad("  `x || y`", 34) + "either\n",
		"<details><summary>Why?</summary>\n\nSo.\n\n</details>\n\n<!-- a\nnote -->": "Why?\n\nSo.\n",
	} {
		assert.Equal(t, want, Terminal(Markdown(source)...))
	}
}

func TestALongListIsCutBetweenElements(t *testing.T) {
	const list = "[{1, 2}, {3, 4}, {5, 6}]"
	assert.Equal(t, list, ClipList(list, 24))
	assert.Equal(t, "[{1, 2}, {3, 4}, …]", ClipList(list, 19))
	assert.Equal(t, "[{1, 2}, …]", ClipList(list, 18))
	assert.Equal(t, "[{1, …", ClipList(list, 6), "not even one element fits")
	assert.Equal(t, "{1, 2, …", ClipList("{1, 2, 3, 4}", 8), "it is no list")
}
