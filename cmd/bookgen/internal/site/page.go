package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/walkthroughs"
)

// A kind of page is also its class in the style sheet.
type kind string

const (
	front       kind = "front"
	chapter     kind = "chapter"
	clinicIndex kind = "clinic-index"
	clinic      kind = "clinic"
	reference   kind = "reference"
	walkthrough kind = "walkthrough"
	sourceCode  kind = "source"
	playground  kind = "playground"
	printout    kind = "print"
)

// sections is the reading order, and where each kind of page is found.
var sections = []struct {
	kind    kind
	pattern string
}{
	{front, "book/index.md"},
	{chapter, "book/[0-9][0-9]-*.md"},
	{clinicIndex, "book/clinic/index.md"},
	{clinic, "book/clinic/*.md"},
	{reference, "book/reference/*.md"},
	{walkthrough, "walkthroughs/[0-9][0-9]-*.md"},
}

// referenceOrder puts the manual first. Pages that it does not name follow.
var referenceOrder = []string{
	"repl", "cpp", "check", "go", "wire", "replay-files", "names", "unreal-5", "fidelity", "beyond", "limits",
	"measurements", "glossary", "sources",
}

// parts holds each part's title by its first chapter.
var parts = map[int]string{
	1: "I. What you see", 5: "II. The wire", 9: "III. Inside replication", 15: "IV. Scale", 19: "V. Beyond",
	22: "VI. Unreal 5", 26: "VII. Worlds", 29: "VIII. Iris", 31: "IX. Closer looks",
}

func partOf(number int) string {
	for number > 1 && parts[number] == "" {
		number--
	}
	return parts[number]
}

type page struct {
	kind        kind
	source, url string // from the root of the tree, and of the site
	number      int    // of a chapter or walkthrough; for a clinic entry, the first chapter it links to
	title       string
	text        []byte
	doc         ast.Node
	headings    []heading
	ids         map[string]bool
	forwards    []forward
	lesson      *walkthroughs.Lesson // nil unless it has REPL blocks
	record      func() (*record.Recording, error)

	// Set by rendering.
	body     string
	section  heading             // the last that was rendered, of any level
	played   *record.Recording   // if a transcript shows its lesson
	declared map[lessonLine]bool // the declarations that it has shown
	folded   map[lessonLine]bool // and those that it has folded away
	reported bool                // the lesson's failure, which many directives may meet
}

type heading struct{ ID, Text string }

func (b *builder) findPages() error {
	for _, section := range sections {
		names, err := fs.Glob(b.Tree, section.pattern)
		if err != nil {
			return err
		}
		if section.kind == reference {
			slices.SortStableFunc(names, func(x, y string) int { return referenceRank(x) - referenceRank(y) })
		}
		for _, name := range names {
			if b.bySource[name] != nil || path.Base(name) == "README.md" {
				continue
			}
			content, err := fs.ReadFile(b.Tree, name)
			if err != nil {
				return err
			}
			p := b.parse(section.kind, name, content)
			b.pages, b.bySource[name] = append(b.pages, p), p
		}
	}
	return nil
}

func referenceRank(name string) int {
	if i := slices.Index(referenceOrder, slug(name)); i >= 0 {
		return i
	}
	return len(referenceOrder)
}

func slug(name string) string { return strings.TrimSuffix(path.Base(name), ".md") }

func (b *builder) parse(k kind, name string, content []byte) *page {
	content = bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	p := &page{
		kind: k, source: name, text: content, title: slug(name),
		url: strings.TrimSuffix(strings.TrimPrefix(name, "book/"), ".md") + ".html",
		doc: markdown.Parser().Parse(text.NewReader(content)),
		ids: map[string]bool{}, declared: map[lessonLine]bool{}, folded: map[lessonLine]bool{},
	}
	if k == chapter || k == walkthrough {
		p.number, _ = strconv.Atoi(slug(name)[:2]) // the pattern matched two digits
	}
	if k == front || k == clinic || k == walkthrough {
		b.parseLesson(p)
	}
	if first, ok := p.doc.FirstChild().(*ast.Heading); ok && first.Level == 1 {
		p.title = p.plainText(first)
	} else if b.wants(p) {
		b.fail(p, 1, errors.New(`a page starts with its title, such as "# Dormancy"`))
	}
	for _, node := range descendants(p.doc) {
		switch node := node.(type) {
		case *ast.Heading:
			node.SetAttributeString("id", p.addHeading(node.Level, p.plainText(node)))
		case *ast.Link:
			if target := string(node.Destination); k == clinic && p.number == 0 && strings.HasPrefix(target, "../") {
				_, _ = fmt.Sscanf(target, "../%2d-", &p.number)
			}
		}
	}
	return p
}

func (b *builder) parseLesson(p *page) {
	lesson, err := walkthroughs.Parse(p.source, p.text)
	if err != nil {
		if b.wants(p) {
			b.problems = append(b.problems, problem{file: p.source, err: err})
		}
		return
	}
	if len(lesson.Blocks) == 0 {
		return
	}
	p.lesson = lesson
	p.record = sync.OnceValues(func() (*record.Recording, error) { return b.Record(lesson) })
	for _, block := range lesson.Blocks {
		p.ids[block.Name] = true
	}
}

// addHeading returns the anchor that a git host would give the heading.
func (p *page) addHeading(level int, title string) string {
	base := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	id := base
	for n := 1; p.ids[id] || id == ""; n++ {
		id = fmt.Sprint(base, "-", n)
	}
	p.ids[id] = true
	if level == 2 {
		p.headings = append(p.headings, heading{id, title})
	}
	return id
}

// descendants lists root and all below it, in document order.
func descendants(root ast.Node) []ast.Node {
	nodes := []ast.Node{root}
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = append(nodes, descendants(child)...)
	}
	return nodes
}

func (p *page) plainText(root ast.Node) string {
	var plain strings.Builder
	for _, node := range descendants(root) {
		switch node := node.(type) {
		case *ast.Text:
			plain.Write(node.Value(p.text))
			if node.SoftLineBreak() {
				plain.WriteByte(' ')
			}
		case *ast.String:
			plain.Write(node.Value)
		case *ast.RawHTML:
			plain.Write(node.Segments.Value(p.text))
		}
	}
	return plain.String()
}

func (p *page) lineOf(node ast.Node) int {
	for node.Pos() < 0 && node.Parent() != nil {
		node = node.Parent()
	}
	return 1 + bytes.Count(p.text[:min(max(node.Pos(), 0), len(p.text))], []byte("\n"))
}

// to returns the relative URL from p to a file of the site.
func (p *page) to(url string) string { return strings.Repeat("../", strings.Count(p.url, "/")) + url }

// label is the page's name in a list of pages.
func (p *page) label() string {
	switch p.kind {
	case chapter:
		return fmt.Sprint(p.number, ". ", p.title)
	case walkthrough:
		return fmt.Sprint("Walkthrough ", p.number, ": ", p.title)
	}
	return p.title
}

func (b *builder) pagesOf(kinds ...kind) []*page {
	return slices.DeleteFunc(slices.Clone(b.pages), func(p *page) bool { return !slices.Contains(kinds, p.kind) })
}

func (b *builder) numbered(k kind, number int) *page {
	for _, p := range b.pagesOf(k) {
		if p.number == number {
			return p
		}
	}
	return nil
}
