package site

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/replbook/replbook/ue/console"
)

// excerptOf returns a fenced block's C++, if it has any.
func (p *page) excerptOf(node ast.Node) (excerpt console.CppExcerpt, ok bool) {
	block, ok := node.(*ast.FencedCodeBlock)
	if !ok || block.Info == nil {
		return excerpt, false
	}
	info := strings.Fields(string(block.Info.Value(p.text)))
	excerpt = console.CppExcerpt{
		Line: p.lineOf(block) + 1, Text: string(block.Lines().Value(p.text)), Wrong: slices.Contains(info, "wrong"),
	}
	return excerpt, slices.Contains(info, "cpp") || slices.Contains(info, "c++")
}

// checkCpp loads each page's C++ with the console's front end. Rendering takes the blocks away, so it comes first.
func (b *builder) checkCpp(pages []*page) error {
	c, err := console.New(console.Options{})
	if err != nil {
		return err
	}
	for _, p := range pages {
		var excerpts []console.CppExcerpt
		for _, node := range descendants(p.doc) {
			if excerpt, ok := p.excerptOf(node); ok {
				excerpts = append(excerpts, excerpt)
			}
		}
		if excerpts == nil {
			continue
		}
		if err := c.CheckCppExcerpts(p.source, excerpts); err != nil {
			b.problems = append(b.problems, problem{p.source, excerpts[0].Line, err})
		}
	}
	return nil
}
