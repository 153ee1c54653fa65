package site

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const sampleMove = "# A comment.\r\n01-sample.md#gone 02-other.md#why-so\r\n"

func TestAMovedAnchorLeadsToItsNewPlace(t *testing.T) {
	files := build(t, sample(t, map[string]string{movedTable: sampleMove}))
	assert.Regexp(t, `<p class="moved" id="gone">.*<a href="02-other.html#why-so">`, string(files["01-sample.html"]))
}

func TestTheTableOfMovesIsChecked(t *testing.T) {
	_, err := Build(sample(t, map[string]string{movedTable: `01-sample.md#a 02-other.md#nowhere
01-sample.md#b 09-none.md
09-none.md#c 02-other.md
02-other.md#why-so 01-sample.md
01-sample.md 02-other.md`}))
	for _, want := range []string{
		"1: book/02-other.md has no anchor #nowhere", "2: there is no page book/09-none.md",
		"3: there is no page book/09-none.md", "4: book/02-other.md still has the anchor #why-so",
		"5: write the old link with its anchor",
	} {
		assert.ErrorContains(t, err, "book/moved.txt:"+want)
	}
}
