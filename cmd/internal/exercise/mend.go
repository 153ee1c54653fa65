package exercise

import (
	"bytes"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// setBodies changes some functions of one file. They may have syntax errors, but the rest of the file may not.
func (o *originals) setBodies(text []byte, bodies []body) (_ []byte, err error) {
	if syntaxErr := checkSyntax(bodies[0].fn.File, text); syntaxErr != nil {
		text, err = o.mend(text, bodies)
		if err != nil {
			return nil, syntaxErr // its line is the learner's
		}
	}
	for _, b := range bodies {
		text, err = o.setBody(text, b)
		if err != nil {
			return nil, err
		}
	}
	return text, nil
}

func checkSyntax(name string, text []byte) error {
	_, err := parser.ParseFile(token.NewFileSet(), name, text, 0)
	return err
}

// nextDeclaration matches from the start of a declaration's comment.
var nextDeclaration = regexp.MustCompile(`(?m)^(//.*\n)*(func|type|var|const)\b`)

// mend empties some functions of a file that does not parse. Their braces cannot be trusted, so each is taken
// to last until the next declaration in the margin.
func (o *originals) mend(broken []byte, bodies []body) ([]byte, error) {
	name := bodies[0].fn.File
	original, err := fs.ReadFile(o.tree, name)
	if err != nil {
		return nil, err
	}
	text := broken
	for _, b := range bodies {
		signature := original[bytes.LastIndex(original[:b.fn.BodyStart], []byte("\nfunc ")):b.fn.BodyStart]
		firstLine, _, _ := bytes.Cut(signature[1:], []byte("\n"))
		start := bytes.Index(text, signature[:1+len(bytes.TrimSpace(firstLine))])
		if start < 0 {
			continue // the file then does not parse, or setBody looks for the function
		}
		_, rest, _ := bytes.Cut(text[start+1:], []byte("\n"))
		end := len(rest)
		if next := nextDeclaration.FindIndex(rest); next != nil {
			end = next[0]
		}
		text = slices.Concat(text[:start], signature, []byte("{}\n\n"), rest[end:])
	}
	set := token.NewFileSet()
	file, err := parser.ParseFile(set, name, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, imp := range imports(file) {
		if bytes.Contains(broken, []byte(imp.name()+".")) && !imp.usedIn(file) {
			astutil.DeleteNamedImport(set, file, imp.alias, imp.path)
		}
	}
	var out bytes.Buffer
	err = format.Node(&out, set, file)
	return out.Bytes(), err
}
