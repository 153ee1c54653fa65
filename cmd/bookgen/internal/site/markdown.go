package site

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/replbook/replbook/cmd/bookgen/internal/highlight"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.NewTypographer(
		// Characters rather than entities, so that titles and the search index can use the text.
		extension.WithTypographicSubstitutions(map[extension.TypographicPunctuation]string{
			extension.LeftSingleQuote: "‘", extension.RightSingleQuote: "’", extension.Apostrophe: "’",
			extension.LeftDoubleQuote: "“", extension.RightDoubleQuote: "”", extension.Ellipsis: "…",
			extension.EnDash: "–", extension.EmDash: "—", extension.LeftAngleQuote: "«", extension.RightAngleQuote: "»",
		}))),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(&markup{}, 0))),
)

// markup is a node of ready-made HTML, which goes before and after its children.
type markup struct {
	ast.BaseBlock
	open, close string
}

var kindMarkup = ast.NewNodeKind("Markup")

func (*markup) Kind() ast.NodeKind           { return kindMarkup }
func (m *markup) Dump(src []byte, level int) { ast.DumpHelper(m, src, level, nil, nil) }

func (*markup) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindMarkup, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		part := node.(*markup).close
		if entering {
			part = node.(*markup).open
		}
		_, err := w.WriteString(part)
		return ast.WalkContinue, err
	})
}

// replace puts markup in node's place, and returns it.
func replace(node ast.Node, open, close string) *markup {
	m := &markup{open: open, close: close}
	m.SetPos(node.Pos())
	node.Parent().ReplaceChild(node.Parent(), node, m)
	return m
}

// enclose puts markup around node.
func enclose(node ast.Node, open, close string) {
	m := replace(node, open, close)
	m.AppendChild(m, node)
}

// adopt moves first and the siblings that follow it into m.
func (m *markup) adopt(first ast.Node) {
	for first != nil {
		next := first.NextSibling()
		m.AppendChild(m, first)
		first = next
	}
}

// trusted is HTML that sprintf lets through.
type trusted string

// sprintf escapes every string argument.
func sprintf(format string, args ...any) string {
	for i, arg := range args {
		if plain, ok := arg.(string); ok {
			args[i] = html.EscapeString(plain)
		}
	}
	return fmt.Sprintf(format, args...)
}

func (b *builder) render(p *page) {
	b.transformChildren(p, p.doc)
	var body strings.Builder
	if err := markdown.Renderer().Render(&body, p.text, p.doc); err != nil {
		b.fail(p, 1, err)
	}
	p.body = withBreaks(body.String())
	if strings.Count(p.body, "<details") != strings.Count(p.body, "</details>") {
		b.fail(p, 1, errors.New("<details> and </details> do not pair up"))
	}
}

func (b *builder) transformChildren(p *page, parent ast.Node) {
	for node := parent.FirstChild(); node != nil; {
		next, line := node.NextSibling(), p.lineOf(node)
		inside, err := b.transform(p, node)
		if err != nil {
			b.fail(p, line, err)
			if node.Type() == ast.TypeBlock {
				replace(node, sprintf(`<pre class="mistake">%s:%d: %s</pre>`, p.source, line, err.Error()), "")
			}
		} else if inside != nil {
			b.transformChildren(p, inside)
		}
		node = next
	}
}

// transform rewrites one node. It returns the node whose children come next, if any.
func (b *builder) transform(p *page, node ast.Node) (ast.Node, error) {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return b.paragraph(p, node)
	case *ast.Heading:
		id, _ := node.AttributeString("id")
		p.section = heading{id.(string), p.plainText(node)}
		b.mentionAll(p, p.section.Text, inFull)
	case *ast.Link:
		if err := misplacedDirective(p, node); err != nil {
			return nil, err
		}
		url, err := b.resolve(p, p.lineOf(node), string(node.Destination))
		node.Destination = []byte(url)
		return node, err
	case *ast.Image:
		return nil, errors.New("a figure starts a paragraph of its own")
	case *ast.CodeSpan:
		b.linkName(p, node)
		return nil, nil
	case *ast.FencedCodeBlock:
		return nil, b.codeBlock(p, node)
	case *ast.Blockquote:
		return aside(p, node), nil
	case *east.Table:
		enclose(node, `<div class="scroll">`, `</div>`)
	case *ast.HTMLBlock:
		raw := node.Lines().Value(p.text)
		if node.HasClosure() {
			raw = append(raw, node.ClosureLine.Value(p.text)...)
		}
		replace(node, safeHTML(string(raw)), "")
	case *ast.RawHTML:
		replace(node, safeHTML(string(node.Segments.Value(p.text))), "")
	}
	return node, nil
}

func (b *builder) codeBlock(p *page, node *ast.FencedCodeBlock) error {
	language := string(node.Language(p.text))
	if language == "repl" {
		return b.ownTranscript(p, node)
	}
	lines := highlight.Lines(language, string(node.Lines().Value(p.text)), nil)
	header := ""
	if excerpt, ok := p.excerptOf(node); ok {
		header = `<header><span>Unreal C++</span></header>`
		if excerpt.Wrong {
			header = `<header><span>Unreal C++, with a mistake</span></header>`
		}
		b.mentionAll(p, excerpt.Text, inWords)
	}
	replace(node, `<div class="code">`+header+`<pre><code>`+strings.Join(lines, "\n")+"</code></pre></div>\n", "")
	return nil
}

// asideClasses gives some asides a look of their own, by their opening words.
var asideClasses = map[string]string{
	"Predict": "predict", "In Unreal": "unreal", "Our model": "model", "Misconception": "myth",
}

// aside turns a quotation that opens with bold words into an aside.
func aside(p *page, quote *ast.Blockquote) ast.Node {
	if quote.FirstChild() == nil {
		return quote
	}
	label, ok := quote.FirstChild().FirstChild().(*ast.Emphasis)
	if !ok || label.Level != 2 {
		return quote
	}
	class := "note"
	for words, special := range asideClasses {
		if strings.HasPrefix(p.plainText(label), words) {
			class = special
		}
	}
	m := replace(quote, `<aside class="`+class+`">`, "</aside>\n")
	m.adopt(quote.FirstChild())
	return m
}

var (
	htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)
	allowedTag  = regexp.MustCompile(`&lt;(/?(?:details|summary|kbd|sub|sup|b|i|em|strong|code)|` +
		`details open|br ?/?)&gt;`)
	backticked = regexp.MustCompile("`([^`]+)`")
)

// safeHTML keeps the few tags that Markdown has no syntax for. Any other, such as the <int> of a
// C++ template, is text.
func safeHTML(raw string) string {
	escaped := html.EscapeString(html.UnescapeString(htmlComment.ReplaceAllString(raw, "")))
	return backticked.ReplaceAllString(allowedTag.ReplaceAllString(escaped, "<$1>"), "<code>$1</code>")
}

// fragment renders Markdown that comes from outside a page, such as an exercise's task.
func fragment(source string) trusted {
	p := &page{text: []byte(source)}
	doc := markdown.Parser().Parse(text.NewReader(p.text))
	for _, node := range descendants(doc) {
		switch node.(type) {
		case *ast.RawHTML:
			replace(node, html.EscapeString(p.plainText(node)), "")
		case *east.Table:
			enclose(node, `<div class="scroll">`, `</div>`)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			enclose(node, `<div class="code">`, `</div>`)
		}
	}
	var out strings.Builder
	_ = markdown.Renderer().Render(&out, p.text, doc) // a Builder does not fail
	return trusted(out.String())
}
