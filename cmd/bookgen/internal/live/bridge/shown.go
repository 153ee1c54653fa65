package bridge

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/output"
)

// A Block is one of the console's, with its columns aligned.
type Block struct {
	Kind  output.Kind
	Lines []output.Line
}

// mostShown is how many bytes of text one reply carries. It bounds the page's work, whatever a script prints.
const mostShown = 256 << 10

// shown holds what the page has yet to be sent.
type shown []Block

func (s *shown) add(block output.Block) { *s = append(*s, Block{block.Kind, block.Lines()}) }

// take empties s, and returns as much of its end as a reply has room for.
func (s *shown) take() []Block {
	blocks, room := *s, mostShown
	*s = nil
	for i, block := range slices.Backward(blocks) {
		for j, line := range slices.Backward(block.Lines) {
			words := line.Text.String()
			if len(words) >= room {
				block.Lines[j].Text = output.Text{{Text: strings.ToValidUTF8(words[len(words)-room:], "")}}
				blocks[i].Lines = block.Lines[j:]
				return slices.Insert(blocks[i:], 0, tooMuch)
			}
			room -= len(words) + 1
		}
	}
	return blocks
}

var tooMuch = Block{output.Remark, []output.Line{{
	Text: output.Text{{Text: "(too much was printed; this is its end)", Style: output.Dim}},
}}}
