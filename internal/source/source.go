// Package source finds the declaration of a Go symbol in a tree of files.
package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
)

// Kind says what a symbol declares.
type Kind string

// The kinds of symbol.
const (
	Func            Kind = "func"
	Method          Kind = "method"
	Type            Kind = "type"
	Alias           Kind = "alias"
	Const           Kind = "const"
	Var             Kind = "var"
	Field           Kind = "field"
	InterfaceMethod Kind = "interface method"
)

// A Symbol is one declaration.
type Symbol struct {
	Name string // within its package: "FRepLayout.ReceivedNak"
	Kind Kind
	File string // slash-separated, from the root of the tree
	Doc  string // its comment, without the markers

	// Text is whole lines of File, FirstLine to LastLine, with the doc comment and without the final
	// newline. For a constant of a parenthesised group it is the whole group.
	Text                string
	FirstLine, LastLine int
	Line                int // where the name stands

	// BodyStart and BodyEnd are the byte offsets in File of a function's opening brace and of the
	// byte after its closing one. Both are zero for anything else.
	BodyStart, BodyEnd int
}

// FullName is the longest name that Find accepts: the folders, then Name, joined by dots.
func (s *Symbol) FullName() string {
	dir := path.Dir(s.File)
	if dir == "." {
		return s.Name
	}
	return strings.ReplaceAll(dir, "/", ".") + "." + s.Name
}

// InTest reports whether a test file declares the symbol.
func (s *Symbol) InTest() bool { return strings.HasSuffix(s.File, "_test.go") }

// An Index holds every declaration of a tree. It is safe for concurrent use.
type Index struct {
	Symbols []*Symbol // by file, then by position
	Files   []string  // that were read

	byLastPart map[string][]*Symbol // keyed by the lower-case name after the last dot
}

// Load indexes the Go files of tree, except in folders that the go command ignores and in other
// modules, such as a learner's working copy. A file with syntax errors yields what could be parsed.
func Load(tree fs.FS) (*Index, error) {
	index := &Index{byLastPart: map[string][]*Symbol{}}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base := entry.Name()
		ignored := base == "testdata" || base[0] == '.' || base[0] == '_'
		if entry.IsDir() && (ignored || isModule(tree, name)) {
			return fs.SkipDir
		}
		if entry.IsDir() || ignored || path.Ext(base) != ".go" {
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		index.Files = append(index.Files, name)
		index.Symbols = append(index.Symbols, Parse(name, text)...)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, symbol := range index.Symbols {
		key := lastPart(symbol.Name)
		index.byLastPart[key] = append(index.byLastPart[key], symbol)
	}
	return index, nil
}

func isModule(tree fs.FS, dir string) bool {
	_, err := fs.Stat(tree, dir+"/go.mod")
	return err == nil
}

func lastPart(name string) string {
	return strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
}

// Parse returns the declarations of one file.
func Parse(name string, text []byte) []*Symbol {
	f := file{name: name, text: string(text), set: token.NewFileSet()}
	parsed, _ := parser.ParseFile(f.set, name, text, parser.ParseComments|parser.SkipObjectResolution)
	for _, decl := range parsed.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			f.addFunc(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				f.addSpec(decl, spec)
			}
		}
	}
	return f.symbols
}

type file struct {
	name, text string
	set        *token.FileSet
	symbols    []*Symbol
}

func (f *file) addFunc(decl *ast.FuncDecl) {
	kind, owner := Func, ""
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		kind, owner = Method, receiverName(decl.Recv.List[0].Type)+"."
	}
	symbol := f.add(kind, owner, decl.Name, decl, decl.Doc)
	if decl.Body != nil {
		symbol.BodyStart, symbol.BodyEnd = f.offset(decl.Body.Pos()), f.offset(decl.Body.End())
	}
}

// receiverName is the first identifier of a receiver's type: T in *T[K].
func receiverName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

func (f *file) addSpec(decl *ast.GenDecl, spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		kind := Type
		if spec.Assign.IsValid() {
			kind = Alias
		}
		if decl.Lparen.IsValid() {
			f.add(kind, "", spec.Name, spec, spec.Doc)
		} else {
			f.add(kind, "", spec.Name, decl, decl.Doc)
		}
		switch t := spec.Type.(type) {
		case *ast.StructType:
			f.addMembers(Field, spec.Name.Name, t.Fields)
		case *ast.InterfaceType:
			f.addMembers(InterfaceMethod, spec.Name.Name, t.Methods)
		}
	case *ast.ValueSpec:
		for i, id := range spec.Names {
			kind := Kind(decl.Tok.String())
			if i < len(spec.Values) {
				if other, ok := spec.Values[i].(*ast.SelectorExpr); ok && other.Sel.Name == id.Name {
					kind = Alias // re-exported from a lower package
				}
			}
			symbol := f.add(kind, "", id, decl, decl.Doc)
			if own := spec.Doc.Text() + spec.Comment.Text(); own != "" {
				symbol.Doc = strings.TrimSpace(own)
			}
		}
	}
}

func (f *file) addMembers(kind Kind, owner string, members *ast.FieldList) {
	for _, member := range members.List {
		for _, id := range member.Names {
			symbol := f.add(kind, owner+".", id, member, member.Doc)
			symbol.Doc = strings.TrimSpace(member.Doc.Text() + member.Comment.Text())
		}
	}
}

func (f *file) add(kind Kind, owner string, id *ast.Ident, node ast.Node, doc *ast.CommentGroup) *Symbol {
	from := node.Pos()
	if doc != nil {
		from = doc.Pos()
	}
	start := strings.LastIndexByte(f.text[:f.offset(from)], '\n') + 1
	end := max(start, f.offset(node.End()))
	rest, _, _ := strings.Cut(f.text[end:], "\n")
	symbol := &Symbol{
		Name: owner + id.Name, Kind: kind, File: f.name, Doc: strings.TrimSpace(doc.Text()),
		Text:      f.text[start : end+len(rest)],
		FirstLine: f.line(from), Line: f.line(id.Pos()),
	}
	symbol.LastLine = symbol.FirstLine + strings.Count(symbol.Text, "\n")
	f.symbols = append(f.symbols, symbol)
	return symbol
}

// offset clamps to the file, since a declaration cut short by a syntax error may end beyond it.
func (f *file) offset(pos token.Pos) int { return min(max(int(pos)-1, 0), len(f.text)) }

func (f *file) line(pos token.Pos) int { return f.set.PositionFor(pos, false).Line }
