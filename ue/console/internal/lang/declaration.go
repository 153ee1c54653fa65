package lang

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A Declaration is a parsed class, struct or enum. It never changes, and belongs to no world, so it
// can be defined again in each new one.
type Declaration struct {
	Kind   string // "class", "struct" or "enum"
	Name   string
	Source string

	line       int
	parent     string
	settings   []setting // what follows the parent or the name
	variables  []*varDecl
	functions  []*funcDecl
	enumValues []string
}

// A varDecl is a class's variable or component, a struct's member, or a function's parameter.
type varDecl struct {
	name       string
	line       int
	typ        ast.Expr
	initial    *code
	specifiers []setting // for a component, its defaults
	component  bool
}

type funcDecl struct {
	name       string
	line       int
	params     []*varDecl
	result     ast.Expr
	specifiers []setting
	code       *code
}

// Declarations is a list in which no two have the same name.
type Declarations []*Declaration

// byName holds declarations under their names in lower case.
type byName map[string]*Declaration

func (d *Declaration) key() string { return strings.ToLower(d.Name) }

// Find returns the declaration of the given name, in any case and with or without a class's prefix.
func (all byName) Find(name string) *Declaration {
	name = strings.ToLower(name)
	if d := all[name]; d != nil || !strings.HasPrefix(name, "a") && !strings.HasPrefix(name, "u") {
		return d
	}
	if d := all[name[1:]]; d != nil && d.Kind == "class" {
		return d
	}
	return nil
}

// With returns a new list, in which each of more has been added or has replaced the one of its name.
func (all Declarations) With(more ...*Declaration) Declarations {
	places := map[string]int{}
	var merged Declarations
	for _, d := range slices.Concat(all, more) {
		if i, replaces := places[d.key()]; replaces {
			merged[i] = d
		} else {
			places[d.key()], merged = len(merged), append(merged, d)
		}
	}
	return merged
}

var (
	declarationStart = regexp.MustCompile(`(?i)^\s*(class|struct|enum)(\s*$|\s*\{|\s+[\pL\pN_])`)
	prefixedName     = regexp.MustCompile(`^[AU][A-Z][a-z]`) // ADoor, but not AIDirector
)

// IsDeclaration reports whether src begins a class, a struct or an enum.
func IsDeclaration(src string) bool { return declarationStart.MatchString(src) }

// Parse reads one or more declarations. Classes that are declared together may refer to each other.
func Parse(src string) (all Declarations, err error) {
	if err := catch(func() {
		r, seen := newReader(src), byName{}
		for r.skipSeparators(); len(all) == 0 || r.peek().tok != token.EOF; r.skipSeparators() {
			d := r.declaration()
			if seen.Find(d.Name) != nil {
				r.fail("it is declared twice here; keep one")
			}
			all, seen[d.key()] = append(all, d), d
		}
	}); err != nil {
		return nil, err
	}
	return all, nil
}
