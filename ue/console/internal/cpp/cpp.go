// Package cpp reads Unreal C++ into the tree of package decl.
//
// It is a header tool, and not a compiler. It sees neither the engine's headers nor the order of the includes, so
// Parse reads each file by itself, from its shape alone, and Link then joins the definitions to their classes. What it
// cannot read it steps over, or keeps as a bad node at which the interpreter stops. A file is refused only if its
// brackets or comments do not close, or it is past a limit.
package cpp

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/limits"
)

// An Error is why a file was refused.
type Error struct {
	decl.Pos
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %s", e.Pos, e.Message) }

// A File is what one header, source file or paste declares and defines. It never changes.
type File struct {
	Name string
	Text string

	types     decl.List
	functions []scoped[*decl.Function] // those outside the braces of any class
	variables []scoped[*decl.Variable] // likewise
	traits    map[string][]string      // by the name of the struct
	notes     []decl.Note
}

// A scoped thing belongs to a class or a namespace, by its full name, or to "".
type scoped[T any] struct {
	scope string
	it    T
}

// IsSource reports whether a file's name is that of C++ which somebody wrote, as opposed to the header tool.
func IsSource(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains([]string{".h", ".hpp", ".inl", ".cpp", ".cc", ".cxx"}, path.Ext(name)) &&
		!strings.HasSuffix(name, ".generated.h") && !strings.HasSuffix(name, ".gen.cpp")
}

// Parse reads text whose lines end in \n, and whose first line is at start. Its error is an *Error.
func Parse(start decl.Pos, src string) (*File, error) { return new(parser).parse(start, src) }

func (p *parser) parse(start decl.Pos, src string) (file *File, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			file, err = nil, r
		default:
			panic(r)
		}
	}()
	if len(src) > limits.CppFileBytes {
		refuse(start, "a file of C++ may have %d MB at most", limits.CppFileBytes>>20)
	}
	p.src, p.file = src, &File{Name: start.File, Text: src, traits: map[string][]string{}}
	p.tokens = p.preprocess(start.Line)
	p.matchBrackets()
	p.members(scope{}, len(p.tokens)-1)
	return p.file, nil
}

func refuse(at decl.Pos, format string, args ...any) { panic(&Error{at, fmt.Sprintf(format, args...)}) }
