package cpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// ParseExcerpt is Parse for C++ that a page quotes, and that no compiler has seen. Members and statements may stand
// by themselves, and what cannot be read is an error.
func ParseExcerpt(start decl.Pos, src string) (*File, error) {
	p := &parser{excerpt: true}
	file, err := p.parse(start, src)
	if err == nil && len(p.doubts) > 0 {
		return nil, &Error{p.place(p.doubts[0]), "this cannot be read as C++; is a semicolon missing?"}
	}
	return file, err
}

// looseStatement steps over a statement, unless it could be a constant that some function needs.
func (p *parser) looseStatement() bool {
	doubts := len(p.doubts)
	isConstant := p.is("const") || p.is("constexpr") || p.is("static") || strings.HasPrefix(p.peek().text, "UE_DEFINE")
	return !isConstant && p.attempt(func() {
		p.knownStatement()
		need(len(p.doubts) == doubts)
	})
}

// Undeclared finds what a compiler would refuse in the classes that some files declare: a function that is defined,
// or a property that is listed, and that its class does not have.
func Undeclared(files []*File) (notes []decl.Note) {
	types := map[string]*decl.Declaration{}
	for _, file := range files {
		for _, d := range file.types {
			types[d.Cpp.Name] = d
		}
	}
	lacks := func(at decl.Pos, d *decl.Declaration, name string) {
		notes = append(notes, decl.Note{Pos: at, Text: fmt.Sprintf("%s does not declare %s.", d.Cpp.Name, name)})
	}
	for _, file := range files {
		for _, fn := range file.functions {
			if d := types[fn.scope]; d != nil && !declares(d, fn.it.Name) {
				lacks(fn.it.Pos, d, fn.it.Name)
			}
		}
	}
	linked, _ := Link(files)
	for _, d := range linked {
		if d.Cpp.Lifetime == nil {
			continue
		}
		for _, entry := range d.Cpp.Lifetime.Entries {
			isOwn := entry.Class == d.Cpp.Name || entry.Class == "ThisClass"
			if isOwn && strings.HasPrefix(entry.Macro, "DOREP") && d.Variable(entry.Property) == nil {
				lacks(entry.Pos, d, entry.Property)
			}
		}
	}
	return notes
}

// declares counts what the header tool declares, too.
func declares(d *decl.Declaration, name string) bool {
	stem := strings.TrimSuffix(strings.TrimSuffix(name, "_Implementation"), "_Validate")
	return name == "GetLifetimeReplicatedProps" || slices.ContainsFunc(d.Functions, func(fn *decl.Function) bool {
		return fn.Name == name || fn.Name == stem && fn.Cpp.Reflected
	})
}
