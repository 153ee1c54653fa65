package text

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/core"
)

// shownBits is the width of the column that has a field's bits.
const shownBits = 16

// Labels is a tree of the labelled fields of some data, each with its bits in the order that they are sent.
func Labels(labels []core.Label, data []byte) output.Block {
	tree := output.Block{Kind: output.Tree, Gap: 2}
	row := func(offset, width, bits, name, value string) {
		place := fmt.Sprintf("%5s %5s", offset, width)
		tree.Rows = append(tree.Rows, Cells(Plain, place, Pad(bits, shownBits), name, value))
	}
	row("bit", "width", "as sent", "field", "value")
	for _, l := range labels {
		row(fmt.Sprint(l.Offset), fmt.Sprint(l.Width), bitsOf(l, data), strings.Repeat("  ", l.Depth)+l.Name, l.Value)
	}
	return tree
}

func bitsOf(label core.Label, data []byte) string {
	if label.Group || label.Offset+label.Width > 8*len(data) {
		return ""
	}
	var digits []byte
	for at := label.Offset; at < label.Offset+min(label.Width, shownBits+1); at++ {
		digits = append(digits, '0'+data[at/8]>>(at%8)&1)
	}
	return Clip(string(digits), shownBits)
}
