package site

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/replbook/replbook/internal/excerpt"
	_ "github.com/replbook/replbook/ue/console" // sets excerpt.NewChecker
)

// excerptOf returns a fenced block's C++, if it has any.
func (p *page) excerptOf(node ast.Node) (code excerpt.Cpp, ok bool) {
	block, ok := node.(*ast.FencedCodeBlock)
	if !ok || block.Info == nil {
		return code, false
	}
	info := strings.Fields(string(block.Info.Value(p.text)))
	code = excerpt.Cpp{
		Line: p.lineOf(block) + 1, Text: string(block.Lines().Value(p.text)), Wrong: slices.Contains(info, "wrong"),
	}
	return code, slices.Contains(info, "cpp") || slices.Contains(info, "c++")
}

// checkCpp loads each page's C++ with the console's front end. Rendering takes the blocks away, so it comes first.
func (b *builder) checkCpp(pages []*page) error {
	check, err := excerpt.NewChecker()
	if err != nil {
		return err
	}
	for _, p := range pages {
		var excerpts []excerpt.Cpp
		for _, node := range descendants(p.doc) {
			if code, ok := p.excerptOf(node); ok {
				excerpts = append(excerpts, code)
			}
		}
		if excerpts == nil {
			continue
		}
		if err := check(p.source, excerpts); err != nil {
			b.problems = append(b.problems, problem{p.source, excerpts[0].Line, err})
		}
	}
	return nil
}
