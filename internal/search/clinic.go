package search

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const wordingsHeading = "Also reported as"

// CutWordings parts a clinic entry's Markdown into what is there to be read, and the closing section that
// is there to be searched.
func CutWordings(markdown string) (prose, wordings string) {
	source := []byte(markdown)
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindHeading && string(node.Lines().Value(source)) == wordingsHeading {
			return strings.TrimSpace(markdown[:node.Pos()]), markdown[node.Lines().At(0).Stop:]
		}
	}
	return markdown, ""
}

// Entry returns the document for a clinic entry, whose first paragraph describes its symptom.
func Entry(title, markdown string) Document {
	prose, wordings := CutWordings(markdown)
	d := Document{Title: title, Wordings: paragraphs(wordings), Rank: 100}
	if all := paragraphs(prose); len(all) > 0 {
		d.Summary, d.Body = all[0], strings.Join(all[1:], " ")
	}
	return d
}

// paragraphs returns the plain text of each paragraph, list item and piece of C++.
func paragraphs(markdown string) (all []string) {
	source := []byte(markdown)
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // no visit fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			return ast.WalkSkipChildren, nil
		case *ast.Paragraph, *ast.TextBlock:
			all = append(all, "")
		case *ast.FencedCodeBlock:
			if string(node.Language(source)) == "cpp" {
				all = append(all, string(node.Lines().Value(source)))
			}
		case *ast.Text:
			all[len(all)-1] += string(node.Value(source))
			if node.SoftLineBreak() || node.HardLineBreak() {
				all[len(all)-1] += " "
			}
		}
		return ast.WalkContinue, nil
	})
	return all
}

// BeyondDoubt reports whether the first of a query's hits is surely the one that was meant. Either its
// title alone has every word of the query, or it is far ahead, on strong evidence or on all that there is.
func (x *Index) BeyondDoubt(query string, hits []Hit) bool {
	if len(hits) == 0 {
		return false
	}
	parts, _ := x.read(query)
	inTitle := func(hit Hit) bool {
		terms, _ := x.terms(slices.Concat(split(x.titles[hit.Document])...))
		return x.hasAll(parts, func(stem string) bool { return slices.Contains(terms, stem) })
	}
	if inTitle(hits[0]) && !slices.ContainsFunc(hits[1:], inTitle) {
		return true
	}
	if len(hits) == 1 && x.hasAll(parts, func(stem string) bool { return x.Postings[stem] != nil }) {
		return true
	}
	strong := hits[0].Score >= 6*x.Rarest*100
	return strong && (len(hits) == 1 || hits[0].Score >= 3*hits[1].Score)
}

// hasAll reports whether every part is a stop word, or a known word whose stem is present.
func (x *Index) hasAll(parts []string, present func(stem string) bool) bool {
	return !slices.ContainsFunc(parts, func(part string) bool {
		stem, known := x.Stems[part]
		return len(part) > 1 && (!known || stem != "" && !present(stem))
	})
}
