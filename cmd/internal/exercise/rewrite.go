package exercise

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/replbook/replbook/internal/source"
)

// rewrite returns the files of tree that change when bodies are put in.
func (o *originals) rewrite(tree fs.FS, bodies []body) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, b := range bodies {
		text, seen := files[b.fn.File]
		var err error
		if !seen {
			if text, err = fs.ReadFile(tree, b.fn.File); err != nil {
				return nil, err
			}
		}
		if files[b.fn.File], err = o.setBody(text, b); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// setBody changes one function of a file, and the imports that depend on it.
func (o *originals) setBody(text []byte, b body) ([]byte, error) {
	before, err := parser.ParseFile(token.NewFileSet(), b.fn.File, text, 0)
	if err != nil {
		return nil, err
	}
	start, end, err := findBody(text, b.fn)
	if err != nil {
		return nil, err
	}
	set := token.NewFileSet()
	text = slices.Concat(text[:start], []byte(b.text), text[end:])
	after, err := parser.ParseFile(set, b.fn.File, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	wanted, err := o.importsOf(b)
	if err != nil {
		return nil, err
	}
	for _, imp := range imports(before) {
		if imp.usedIn(before) && !imp.usedIn(after) {
			astutil.DeleteNamedImport(set, after, imp.alias, imp.path)
		}
	}
	for _, imp := range wanted {
		present := slices.ContainsFunc(imports(after), func(i importSpec) bool { return i.name() == imp.name() })
		if imp.usedIn(after) && !present {
			astutil.AddNamedImport(set, after, imp.alias, imp.path)
		}
	}
	var out bytes.Buffer
	err = format.Node(&out, set, after)
	return out.Bytes(), err
}

// findBody returns the offsets of what lies between fn's braces in text, which
// may have been edited since fn was indexed.
func findBody(text []byte, fn *source.Symbol) (start, end int, err error) {
	for _, s := range source.Parse(fn.File, text) {
		if s.Name == fn.Name && s.BodyEnd-s.BodyStart >= len("{}") {
			return s.BodyStart + 1, s.BodyEnd - 1, nil
		}
	}
	return 0, 0, fmt.Errorf("%s has no function %s", fn.File, fn.Name)
}

// holds reports whether b stands in tree, spacing aside.
func holds(tree fs.FS, b body) bool {
	text, err := fs.ReadFile(tree, b.fn.File)
	if err != nil {
		return false
	}
	start, end, err := findBody(text, b.fn)
	return err == nil && squeeze(string(text[start:end])) == squeeze(b.text)
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), "") }

type importSpec struct{ alias, path string }

var majorVersionPattern = regexp.MustCompile(`/v\d+$`)

func (imp importSpec) name() string {
	if imp.alias != "" {
		return imp.alias
	}
	return path.Base(majorVersionPattern.ReplaceAllString(imp.path, ""))
}

func (imp importSpec) usedIn(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			// The parser links a name to its declaration in the file; a package's has none.
			if id, ok := selector.X.(*ast.Ident); ok && id.Name == imp.name() && id.Obj == nil {
				return true
			}
		}
	}
	return false
}

func imports(file *ast.File) []importSpec {
	var specs []importSpec
	for _, spec := range file.Imports {
		var imp importSpec
		imp.path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil {
			imp.alias = spec.Name.Name
		}
		specs = append(specs, imp)
	}
	return specs
}

// importsOf returns every import that b might need.
func (o *originals) importsOf(b body) ([]importSpec, error) {
	text, err := fs.ReadFile(o.tree, b.fn.File)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), b.fn.File, text, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	specs := imports(file)
	for _, extra := range b.imports {
		specs = append(specs, importSpec{path: extra})
	}
	return specs, nil
}

// importsLostTo returns the quoted paths that each of the original files stops importing when bodies are put in.
func (o *originals) importsLostTo(bodies []body) (map[string][]string, error) {
	files, err := o.rewrite(o.tree, bodies)
	if err != nil {
		return nil, err
	}
	lost := map[string][]string{}
	for _, b := range bodies {
		before, err := o.importsOf(body{fn: b.fn})
		if err != nil {
			return nil, err
		}
		after, err := parser.ParseFile(token.NewFileSet(), b.fn.File, files[b.fn.File], parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		lost[b.fn.File] = nil
		for _, imp := range before {
			if !slices.Contains(imports(after), imp) {
				lost[b.fn.File] = append(lost[b.fn.File], strconv.Quote(imp.path))
			}
		}
	}
	return lost, nil
}
