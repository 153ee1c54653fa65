//go:build proof

package exercise

import (
	"context"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"

	"github.com/replbook/replbook/internal/source"
)

// A checker knows the types in the exercises' packages. It tells what would compile, without building it.
type checker struct {
	*originals
	set      *token.FileSet
	importer types.Importer
	packages map[string]*checked // by folder
}

type checked struct {
	pkg   *types.Package
	info  *types.Info
	files map[string]*ast.File
}

// A function is one of the real functions, with its types.
type function struct {
	*checked
	set    *token.FileSet
	symbol *source.Symbol
	decl   *ast.FuncDecl
	source string // the whole file
}

func newChecker(ctx context.Context, o *originals, exercises []*Exercise) (*checker, error) {
	c := &checker{originals: o, set: token.NewFileSet(), packages: map[string]*checked{}}
	list := exec.CommandContext(ctx, "go", "list", "-deps", "-export", "-f", "{{.ImportPath}}\t{{.Export}}")
	list.Dir, list.Stderr = moduleRoot, os.Stderr
	for _, e := range exercises {
		bodies, err := o.solution(e)
		if err != nil {
			return nil, err
		}
		for _, b := range bodies {
			list.Args = append(list.Args, "./"+path.Dir(b.fn.File))
		}
		if e.start != nil {
			list.Args = append(list.Args, e.start.imports...)
		}
	}
	output, err := list.Output()
	exports := map[string]string{}
	for line := range strings.Lines(string(output)) {
		pkg, file, _ := strings.Cut(strings.TrimSpace(line), "\t")
		exports[pkg] = file
	}
	c.importer = importer.ForCompiler(c.set, "gc", func(pkg string) (io.ReadCloser, error) {
		return os.Open(exports[pkg])
	})
	return c, err
}

// check checks the package in dir, with some of its files changed.
func (c *checker) check(dir string, changed overlay, info *types.Info) (*checked, error) {
	p := &checked{info: info, files: map[string]*ast.File{}}
	var files []*ast.File
	for _, name := range c.index.Files {
		if path.Dir(name) != dir || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(c.tree, name)
		if err != nil {
			return nil, err
		}
		if changed[name] != nil {
			text = changed[name]
		}
		if p.files[name], err = parser.ParseFile(c.set, name, text, parser.SkipObjectResolution); err != nil {
			return nil, err
		}
		files = append(files, p.files[name])
	}
	var err error
	p.pkg, err = (&types.Config{Importer: c.importer}).Check(dir, c.set, files, info)
	return p, err
}

// compiles returns an error if the module would not compile with bodies put in.
func (c *checker) compiles(bodies []body) error {
	files, err := c.rewrite(c.tree, bodies)
	for name := range files {
		if _, err := c.check(path.Dir(name), files, nil); err != nil {
			return err
		}
	}
	return err
}

func (c *checker) function(s *source.Symbol) (*function, error) {
	dir := path.Dir(s.File)
	if c.packages[dir] == nil {
		p, err := c.check(dir, nil, &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{},
		})
		if err != nil {
			return nil, err
		}
		c.packages[dir] = p
	}
	text, err := fs.ReadFile(c.tree, s.File)
	if err != nil {
		return nil, err
	}
	for _, decl := range c.packages[dir].files[s.File].Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && c.set.Position(decl.End()).Offset == s.BodyEnd {
			return &function{c.packages[dir], c.set, s, decl, string(text)}, nil
		}
	}
	return nil, fmt.Errorf("%s has no function %s", s.File, s.Name)
}

func (f *function) results() string {
	if results := f.decl.Type.Results; results != nil {
		return f.text(results)
	}
	return ""
}

func (f *function) body() string { return f.between(f.decl.Body.Lbrace+1, f.decl.Body.Rbrace) }

func (f *function) text(node ast.Node) string { return f.between(node.Pos(), node.End()) }

func (f *function) between(from, to token.Pos) string {
	return f.source[f.set.Position(from).Offset:f.set.Position(to).Offset]
}

// accepts reports whether body would compile as the function's.
func (f *function) accepts(body string) bool {
	_, err := types.Eval(f.set, f.pkg, f.decl.Body.Lbrace+1, fmt.Sprintf("func() %s {%s\n}", f.results(), body))
	return err == nil
}
