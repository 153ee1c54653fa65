package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/output"
)

// Blocks is what a view yields.
type Blocks = []output.Block

// Plain is words with no style.
func Plain(words string) output.Text { return output.Text{{Text: words}} }

// Bold is for headings.
func Bold(words string) output.Text { return output.Text{{Text: words, Style: output.Bold}} }

// Dim is for what can be skipped.
func Dim(words string) output.Text { return output.Text{{Text: words, Style: output.Dim}} }

// Alert is for what differs or went wrong.
func Alert(words string) output.Text { return output.Text{{Text: words, Style: output.Alert}} }

// Literal is for what can be typed.
func Literal(words string) output.Text { return output.Text{{Text: words, Style: output.Literal}} }

// Command is a whole entry, which a page offers to run.
func Command(entry string) output.Text {
	return output.Text{{Text: entry, Style: output.Literal, Command: entry}}
}

// Chapter is words that refer to a chapter of the book. They are never broken across lines.
func Chapter(words string, number int) output.Text {
	return output.Text{{Text: words, Chapter: number}}
}

// Source is the place of a line of the engine's source.
func Source(file string, line int) output.Text {
	return output.Text{{Text: fmt.Sprintf("%s:%d", file, line), Style: output.Dim, File: file, Line: line}}
}

func block(kind output.Kind, parts ...output.Text) output.Block {
	return output.Block{Kind: kind, Rows: [][]output.Text{{slices.Concat(parts...)}}}
}

// Paragraph is prose that is filled to the width.
func Paragraph(parts ...output.Text) output.Block { return block(output.Prose, parts...) }

// Say is a plain Paragraph.
func Say(format string, args ...any) output.Block {
	return Paragraph(Plain(fmt.Sprintf(format, args...)))
}

// Remark is a line that a terminal leaves whole. With no parts it is an empty line.
func Remark(parts ...output.Text) output.Block { return block(output.Remark, parts...) }

// Remarkf is a plain Remark.
func Remarkf(format string, args ...any) output.Block {
	return Remark(Plain(fmt.Sprintf(format, args...)))
}

// Code is lines of a script or of source text.
func Code(lines string) output.Block {
	return block(output.Code, Plain(strings.TrimSuffix(lines, "\n")))
}

// Listing is Code with styles.
func Listing(lines ...output.Text) output.Block { return block(output.Code, lines...) }

// Diagram is lines drawn in characters.
func Diagram(lines string) output.Block {
	return block(output.Diagram, Plain(strings.TrimSuffix(lines, "\n")))
}

// Indent moves a block to the right.
func Indent(columns int, b output.Block) output.Block {
	b.Indent += columns
	return b
}

// Narration is an empty block for rows of who, and what happened there.
func Narration() output.Block { return output.Block{Kind: output.Narration, Indent: 2, Gap: 2} }

// Terminal returns blocks as a terminal without colours shows them.
func Terminal(blocks ...output.Block) string {
	var out strings.Builder
	for _, b := range blocks {
		out.WriteString(b.Terminal(Columns, false))
	}
	return out.String()
}
