// Package cppgen writes a declaration in the prompt's syntax as the C++ that an Unreal programmer would write.
//
// The prompt finds members while it runs, and C++ must know them beforehand, so the printer works out a type for each
// expression and casts where it must. It spells out what the prompt does unasked: the list of properties, calls of
// Super, timer handles, a fast array's two structs. Members keep their names, so scripts can go on using them.
package cppgen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A Printer knows the declarations of one project.
type Printer struct {
	all     decl.List
	index   decl.Index
	classes *ue.Classes    // in which all are defined
	natives map[string]typ // the structs and enums of the Go classes, by name in lower case
}

// New returns a printer for declarations that have been defined in classes.
func New(all decl.List, classes *ue.Classes) *Printer {
	p := &Printer{all: all, index: all.Index(), classes: classes, natives: map[string]typ{}}
	p.learnNatives()
	return p
}

// A unit is the C++ of one declaration.
type unit struct {
	*Printer
	d              *decl.Declaration
	name           string
	header, source writer
	uses           map[string]typ  // the types that it names
	includes       map[string]bool // of the engine, for the source file
	timers         []string        // the handles that its functions need
	mutable        map[string]bool // what its const functions change
}

func (p *Printer) print(d *decl.Declaration) *unit {
	u := &unit{Printer: p, d: d, name: p.named(d.Name).name}
	u.uses, u.includes, u.mutable = map[string]typ{}, map[string]bool{}, map[string]bool{}
	switch d.Kind {
	case decl.Enum:
		u.printEnum()
	case decl.Struct:
		u.printStruct()
	default:
		u.printClass()
	}
	return u
}

var (
	gapInBraces = regexp.MustCompile(`\n\n(\t|public:)`)
	loneMacro   = regexp.MustCompile(`(?m)^(\t*U(?:PROPERTY|FUNCTION|CLASS|STRUCT|ENUM)\(.*\))\n\t*(.*)`)
	shortBlock  = regexp.MustCompile(`(?m)^(.+)\n\t*\{\n\t*([^/\n]+;)\n\t*\}$`)
)

// Bare returns one declaration and the bodies of its functions as a page would quote them: with no #include, and
// with what is short on one line.
func (p *Printer) Bare(d *decl.Declaration) string {
	u := p.print(d)
	header := u.header.text()
	if strings.Contains(header, "UPROPERTY(Replicated") { // the header tool then declares it
		header = strings.Replace(header, "\n\tvirtual void "+lifetimeSignature+" override;", "", 1)
	}
	text := gapInBraces.ReplaceAllString(strings.TrimSpace(header+"\n\n"+u.source.text()), "\n$1")
	return joinLines(joinLines(text, loneMacro, "$1 $2"), shortBlock, "$1 { $2 }")
}

func joinLines(text string, lines *regexp.Regexp, template string) string {
	const columns = 88
	return lines.ReplaceAllStringFunc(text, func(apart string) string {
		if joined := lines.ReplaceAllString(apart, template); len(joined)+3*strings.Count(joined, "\t") <= columns {
			return joined
		}
		return apart
	})
}

// A File is a header or a source file.
type File struct{ Name, Text string }

// Files returns a declaration's header and, if it has functions, its source. They hold the structs and enums it needs.
func (p *Printer) Files(d *decl.Declaration) []File {
	units := p.withValueTypes(d, map[*decl.Declaration]bool{})
	var header, source writer
	ahead, includes, bodies := map[string]bool{}, map[string]bool{}, ""
	above := map[string]bool{}
	for _, u := range units {
		maps.Copy(includes, u.includes)
		for _, t := range u.uses {
			if t.kind == isObject && t.name != u.name {
				includes[p.includeOf(t)] = true
				ahead[t.name] = ahead[t.name] || hasWord(u.header.text(), t.name)
			}
		}
		above["Net/Serialization/FastArraySerializer.h"] = above["Net/Serialization/FastArraySerializer.h"] ||
			strings.Contains(u.header.text(), "FFastArraySerializer")
		above["Engine/NetSerialization.h"] = above["Engine/NetSerialization.h"] ||
			strings.Contains(u.header.text(), "_NetQuantize")
		bodies += "\n\n" + u.source.text()
	}
	if parent := p.named(d.Parent); d.Kind == decl.Class {
		above[p.includeOf(parent)], ahead[parent.name], includes[p.includeOf(parent)] = true, false, false
	}
	header.line("#pragma once\n\n#include \"CoreMinimal.h\"")
	header.each(`#include "%s"`, above)
	header.line("#include \"%s.generated.h\"\n", d.Name)
	header.each("class %s;", ahead)
	for _, u := range units {
		header.gap()
		header.line("%s", u.header.text())
	}
	files := []File{{d.Name + ".h", header.text()}}
	if bodies = strings.TrimSpace(bodies); bodies != "" {
		source.line("#include \"%s.h\"", d.Name)
		source.gap()
		source.each(`#include "%s"`, includes)
		source.gap()
		source.line("%s", strings.ReplaceAll(bodies, "\n\n\n\n", "\n\n"))
		files = append(files, File{d.Name + ".cpp", source.text()})
	}
	return files
}

// withValueTypes prints d after the structs and enums that it uses.
func (p *Printer) withValueTypes(d *decl.Declaration, seen map[*decl.Declaration]bool) (units []*unit) {
	seen[d] = true
	u := p.print(d)
	for _, name := range slices.Sorted(maps.Keys(u.uses)) {
		if used := u.uses[name].d; used != nil && used.Kind != decl.Class && used.Cpp == nil && !seen[used] {
			units = append(units, p.withValueTypes(used, seen)...)
		}
	}
	return append(units, u)
}

func (p *Printer) includeOf(t typ) string {
	switch name := t.class.GetName(); {
	case t.d != nil || !t.class.IsNative():
		return name + ".h"
	case name == "Object":
		return "UObject/Object.h"
	case name == "ActorComponent":
		return "Components/ActorComponent.h"
	case name == "AIController" || strings.HasPrefix(name, "OnlineBeacon") ||
		strings.Contains(t.class.Type.PkgPath(), "shooter"):
		return name + ".h"
	default:
		return "GameFramework/" + name + ".h"
	}
}

// A writer lays out lines as Epic does: with tabs, and each brace on a line of its own.
type writer struct {
	lines []string
	depth int
}

func (w *writer) line(format string, args ...any) {
	w.lines = append(w.lines, strings.Repeat("\t", w.depth)+fmt.Sprintf(format, args...))
}

// gap leaves an empty line, unless one would be out of place.
func (w *writer) gap() {
	if n := len(w.lines); n > 0 && w.lines[n-1] != "" &&
		!strings.ContainsAny(w.lines[n-1][len(w.lines[n-1])-1:], "{:\n") {
		w.lines = append(w.lines, "")
	}
}

// block writes what body does between braces. end follows the second.
func (w *writer) block(end string, body func()) {
	w.line("{")
	w.depth++
	body()
	w.depth--
	if last := len(w.lines) - 1; w.lines[last] == "" {
		w.lines = w.lines[:last]
	}
	w.line("}%s", end)
}

func (w *writer) each(format string, names map[string]bool) {
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if names[name] {
			w.line(format, name)
		}
	}
}

func (w *writer) text() string { return strings.TrimSpace(strings.Join(w.lines, "\n")) }
