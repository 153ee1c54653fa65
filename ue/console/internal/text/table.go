package text

import "github.com/replbook/replbook/ue/console/output"

// A Table gathers the rows of a block. Its zero value is empty.
type Table struct{ rows [][]output.Text }

// Row adds a row of plain cells. Rows need not be equally long, and a row's last cell never widens its column.
func (t *Table) Row(cells ...string) { t.Styled(Cells(Plain, cells...)...) }

// Header adds a row that names the columns.
func (t *Table) Header(cells ...string) { t.Styled(Cells(Bold, cells...)...) }

// Styled adds a row.
func (t *Table) Styled(cells ...output.Text) { t.rows = append(t.rows, cells) }

// Cells gives each of some cells one style.
func Cells(style func(string) output.Text, cells ...string) []output.Text {
	styled := make([]output.Text, len(cells))
	for i, cell := range cells {
		styled[i] = style(cell)
	}
	return styled
}

// Len returns how many rows there are.
func (t *Table) Len() int { return len(t.rows) }

// Block returns the table, indented.
func (t *Table) Block() output.Block {
	return output.Block{Kind: output.Table, Rows: t.rows, Indent: 2, Gap: 3}
}
