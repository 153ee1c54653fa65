// Package output is what a console's commands yield: blocks to show, and effects to act on. A front end
// renders the one and reacts to the other, and so never needs to read what was typed or printed.
package output

import "strings"

// A Block is one piece of output. Whatever its kind, it is rows of cells that stand in aligned columns.
type Block struct {
	Kind   Kind
	Rows   [][]Text // need not be equally long; a row's last cell never widens its column
	Indent int      // columns before every row
	Gap    int      // columns between two cells
}

// A Kind says what a block's rows are.
type Kind string

// The kinds of block. A reader should treat one that it does not know as a Remark.
const (
	Prose     Kind = "prose"     // paragraphs, filled to the width; a cell before one is its bullet or its term
	Remark    Kind = "remark"    // lines that a terminal leaves whole: headings, printed values, empty lines
	Narration Kind = "narration" // a machine or a route, and what happened there
	Idle      Kind = "idle"      // a remark that frames have run with nothing to narrate
	Table     Kind = "table"
	Tree      Kind = "tree"    // a table of which one column is indented by depth
	Code      Kind = "code"    // lines of a script or of source text
	Diagram   Kind = "diagram" // lines drawn in characters, which must not wrap
	Echo      Kind = "echo"    // a prompt, and an entry that was run as if it had been typed there
)

// A Text is a run of words in several styles.
type Text []Span

// String returns the words alone.
func (t Text) String() string {
	var words strings.Builder
	for _, span := range t {
		words.WriteString(span.Text)
	}
	return words.String()
}

// A Span is words in one style, and what they refer to, if anything.
type Span struct {
	Text    string
	Style   Style  `json:",omitempty"`
	Command string `json:",omitempty"` // an entry that a click may run
	Chapter int    `json:",omitempty"` // of the book
	File    string `json:",omitempty"` // of the engine's source, from the module's root
	Line    int    `json:",omitempty"` // of File
}

// A Style only repeats what the words and marks already say. The zero value is plain.
type Style string

// The styles.
const (
	Bold    Style = "bold"    // a heading
	Dim     Style = "dim"     // what can be skipped
	Alert   Style = "alert"   // what differs or went wrong
	Literal Style = "literal" // what can be typed
)
