package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/replbook/replbook/ue/console/output"
)

var markdownParser = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
)

// Markdown turns help and lessons into blocks. Links become their text, and code keeps its lines.
func Markdown(source string) Blocks {
	d := document(source)
	return d.children(markdownParser.Parse(gtext.NewReader(d)), true)
}

// A document is the source that nodes point into.
type document []byte

// children returns the blocks inside a node; if spaced, with an empty line between any two nodes.
func (d document) children(parent ast.Node, spaced bool) (blocks Blocks) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		more := d.blocks(node)
		if spaced && len(blocks) > 0 && len(more) > 0 {
			blocks = append(blocks, Remark())
		}
		blocks = append(blocks, more...)
	}
	return blocks
}

var htmlPattern = regexp.MustCompile(`(?s)<!--.*?(-->|$)|<[^>]*>`)

func (d document) blocks(node ast.Node) Blocks {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return Blocks{Paragraph(d.inline(node, ""))}
	case *ast.Heading:
		return Blocks{Remark(d.inline(node, output.Bold))}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return Blocks{Indent(4, Code(string(node.Lines().Value(d))))}
	case *ast.HTMLBlock:
		return Markdown(htmlPattern.ReplaceAllString(string(node.Lines().Value(d)), ""))
	case *ast.List:
		return d.children(node, !node.IsTight)
	case *ast.ListItem:
		return d.item(node, node.Parent().(*ast.List))
	case *tables.Table:
		return d.children(node, false)
	case *tables.TableHeader, *tables.TableRow:
		return d.definition(node)
	}
	return d.children(node, true)
}

// item puts a bullet or a number before a list item, and the rest of it under its first words.
func (d document) item(item ast.Node, list *ast.List) Blocks {
	bullet := fmt.Sprintf("%c ", list.Marker)
	if list.IsOrdered() {
		number := list.Start
		for earlier := item.PreviousSibling(); earlier != nil; earlier = earlier.PreviousSibling() {
			number++
		}
		bullet = fmt.Sprint(number) + bullet
	}
	blocks := d.children(item, !list.IsTight)
	for i, b := range blocks {
		if i == 0 && b.Kind == output.Prose {
			b.Rows[0] = slices.Insert(b.Rows[0], 0, Plain(bullet))
		} else {
			blocks[i] = Indent(len(bullet), b)
		}
	}
	return blocks
}

// definition shows a table's row with its first cell as a term, and the others as its definition.
func (d document) definition(row ast.Node) Blocks {
	const margin, termWidth = 2, 32
	term, definition := d.inline(row.FirstChild(), ""), output.Text(nil)
	for cell := row.FirstChild().NextSibling(); cell != nil; cell = cell.NextSibling() {
		if definition != nil {
			definition = append(definition, Plain(" · ")...)
		}
		definition = append(definition, d.inline(cell, "")...)
	}
	if gap := termWidth - Width(term.String()); gap > 1 && len(term) > 0 {
		return Blocks{{Kind: output.Prose, Rows: [][]output.Text{{term, definition}}, Indent: margin, Gap: gap}}
	} else if len(term) == 0 {
		return Blocks{Indent(margin+termWidth, Paragraph(definition))}
	}
	return Blocks{Indent(margin, Paragraph(term)), Indent(margin+termWidth, Paragraph(definition))}
}

// inline returns the words inside a node. Code and light emphasis keep their marks, for want of colour.
func (d document) inline(parent ast.Node, style output.Style) (words output.Text) {
	add := func(more string) { words = append(words, output.Span{Text: more, Style: style}) }
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			add(d.words(node))
		case *ast.CodeSpan:
			words = append(words, Literal("`"+d.inline(node, "").String()+"`")...)
		case *ast.AutoLink:
			add(string(node.URL(d)))
		case *ast.Emphasis:
			if node.Level > 1 {
				words = append(words, d.inline(node, output.Bold)...)
			} else {
				add("*" + d.inline(node, "").String() + "*")
			}
		default:
			words = append(words, d.inline(node, style)...)
		}
	}
	return words
}

func (d document) words(node *ast.Text) string {
	words := node.Value(d)
	if !node.IsRaw() {
		words = util.UnescapePunctuations(words)
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		return string(words) + " "
	}
	return strings.ReplaceAll(string(words), "\n", " ")
}
