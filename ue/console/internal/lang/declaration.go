package lang

import (
	"go/token"
	"regexp"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

var (
	declarationStart = regexp.MustCompile(`(?i)^\s*(class|struct|enum)(\s*$|\s*\{|\s+[\pL\pN_])`)
	prefixedName     = regexp.MustCompile(`^[AU][A-Z][a-z]`) // ADoor, but not AIDirector
)

// IsDeclaration reports whether src begins a class, a struct or an enum.
func IsDeclaration(src string) bool { return declarationStart.MatchString(src) }

// Parse reads one or more declarations. Classes that are declared together may refer to each other.
func Parse(src string) (all decl.List, err error) {
	if err := catch(func() {
		r, seen := newReader(src), decl.Index{}
		for r.skipSeparators(); len(all) == 0 || r.peek().tok != token.EOF; r.skipSeparators() {
			d := r.declaration()
			if seen.Find(d.Name) != nil {
				r.fail("it is declared twice here; keep one")
			}
			all, seen[d.Key()] = append(all, d), d
		}
	}); err != nil {
		return nil, err
	}
	return all, nil
}
