package cpp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// Link joins files into declarations, and says what it had to leave out. Where two files have the same thing, the
// later one's stands; otherwise their order makes no difference.
func Link(files []*File) (decl.List, []decl.Note) {
	l := linker{types: map[string]*linked{}, strays: map[string]bool{}}
	for i, file := range files {
		l.notes = append(l.notes, file.notes...)
		for _, d := range file.types {
			if isAgain, added := l.types[d.Cpp.Name] != nil, l.addType(d); isAgain {
				added.redeclared = i
			}
		}
	}
	for i, file := range files {
		for _, v := range file.variables {
			l.scope(v.scope, v.it.Pos).defineVariable(v.it)
		}
		for _, fn := range file.functions {
			if d := l.scope(fn.scope, fn.it.Pos); !d.hasDropped(fn.it, i) {
				d.defineFunction(fn.it)
			}
			l.checkStray(fn)
		}
		for name, traits := range file.traits {
			if d := l.types[name]; d != nil {
				d.Cpp.Traits = traits
			}
		}
	}
	return l.finish(), l.notes
}

type linker struct {
	types  map[string]*linked // by their names in C++
	strays map[string]bool    // the classes whose missing declarations have been noted
	notes  []decl.Note
}

// A linked declaration is a copy of a file's, to which definitions are added.
type linked struct {
	decl.Declaration
	overloads map[string][]int // indices into Functions, by name
	variables map[string]int

	redeclared int // the index of the last file to declare it again
}

// hasDropped reports whether a definition, in the file at an index, was for an earlier declaration that had it.
func (d *linked) hasDropped(fn *decl.Function, file int) bool {
	if fn.Name == "GetLifetimeReplicatedProps" { // the header tool declares it
		return file < d.redeclared && !strings.Contains(d.Source, "Replicated")
	}
	return file < d.redeclared && !declares(&d.Declaration, fn.Name)
}

func (l *linker) note(at decl.Pos, format string, args ...any) {
	l.notes = append(l.notes, decl.Note{Pos: at, Text: fmt.Sprintf(format, args...)})
}

func (l *linker) addType(original *decl.Declaration) *linked {
	d := &linked{Declaration: *original, overloads: map[string][]int{}, variables: map[string]int{}}
	d.Cpp, d.Variables, d.Functions = new(*original.Cpp), nil, nil
	for _, v := range original.Variables {
		d.addVariable(v)
	}
	for _, fn := range original.Functions {
		d.addFunction(fn)
	}
	if old := l.types[d.Cpp.Name]; old != nil && old.File != d.File && d.Cpp.Reflected {
		l.note(d.Pos, "%s is also declared at %v. This one is used.", d.Cpp.Name, old.Pos)
	}
	l.types[d.Cpp.Name] = d
	return d
}

func (d *linked) addVariable(v *decl.Variable) {
	d.variables[v.Name], d.Variables = len(d.Variables), append(d.Variables, new(*v))
}

func (d *linked) addFunction(fn *decl.Function) {
	d.overloads[fn.Name] = append(d.overloads[fn.Name], len(d.Functions))
	d.Functions = append(d.Functions, new(*fn))
}

// scope returns the class or the struct that a qualifier names, or else a namespace.
func (l *linker) scope(qualifier string, at decl.Pos) *linked {
	if d := l.types[decl.Unqualified(qualifier)]; d != nil && d.Kind != decl.Enum {
		return d
	}
	name := qualifier + "::"
	if d := l.types[name]; d != nil {
		return d
	}
	return l.addType(&decl.Declaration{Pos: at, Kind: decl.Namespace, Name: name, Cpp: &decl.CppType{Name: name}})
}

// checkStray speaks up for a source file that has come without its header.
func (l *linker) checkStray(fn scoped[*decl.Function]) {
	class := decl.Unqualified(fn.scope)
	if l.types[class] == nil && hasClassPrefix(class) && !l.strays[class] {
		l.strays[class] = true
		l.note(fn.it.Pos, "%s is not declared yet, so its functions wait for its header.", class)
	}
}

func hasClassPrefix(name string) bool {
	return len(name) > 1 && (name[0] == 'A' || name[0] == 'U') && name[1] >= 'A' && name[1] <= 'Z'
}

func (d *linked) defineVariable(v *decl.Variable) {
	i, declared := d.variables[v.Name]
	switch {
	case declared && d.Kind != decl.Namespace:
		d.Variables[i].Initial = v.Initial
	case d.Kind == decl.Namespace: // each file may have its own of one name
		d.addVariable(v)
	}
}

// defineFunction gives a definition to the overload that it matches best, or adds it if there is none.
func (d *linked) defineFunction(definition *decl.Function) {
	var best *decl.Function
	for _, i := range d.overloads[definition.Name] {
		fn := d.Functions[i]
		isOther := d.Kind == decl.Namespace && fn.File != definition.File
		if isOther || fn.Cpp.Template != definition.Cpp.Template || len(fn.Params) != len(definition.Params) {
			continue
		}
		if sameParameters(fn, definition) && (best == nil || fn.Cpp.Const == definition.Cpp.Const) ||
			best == nil && fn.Code == nil && len(d.overloads[fn.Name]) == 1 {
			best = fn
		}
	}
	if best == nil {
		d.addFunction(definition)
	} else {
		define(best, definition)
	}
}

func sameParameters(a, b *decl.Function) bool {
	return slices.EqualFunc(a.Params, b.Params, func(p, q *decl.Variable) bool {
		return decl.TypeText(p.Type) == decl.TypeText(q.Type)
	})
}

// define gives fn a definition's code. The code knows its parameters by the definition's names.
func define(fn, definition *decl.Function) {
	params := make([]*decl.Variable, len(fn.Params))
	for i, declared := range fn.Params {
		params[i] = new(*declared)
		params[i].Name = definition.Params[i].Name
	}
	fn.Code, fn.Params = definition.Code, params
}

func (l *linker) finish() (all decl.List) {
	for _, d := range l.types {
		all = append(all, &d.Declaration)
	}
	slices.SortFunc(all, func(a, b *decl.Declaration) int {
		// Where names differ only in case or prefix, what Unreal reflects comes first, and keeps its name.
		return cmp.Or(cmp.Compare(truth(b.Cpp.Reflected), truth(a.Cpp.Reflected)), strings.Compare(a.Name, b.Name))
	})
	taken := map[string]bool{}
	return slices.DeleteFunc(all, func(d *decl.Declaration) bool {
		if d.Kind == decl.Class && hasClassPrefix(d.Name) && !taken[d.Key()[1:]] && l.types[d.Name[1:]] == nil {
			d.Name = d.Name[1:]
		}
		if taken[d.Key()] {
			l.note(d.Pos, "%s differs from another name only in case, and is left out.", d.Name)
			return true
		}
		taken[d.Key()] = true
		l.types[d.Cpp.Name].joinImplementations()
		translate(d)
		d.Source = allText(d)
		return false
	})
}

// joinImplementations makes one function of Fire and Fire_Implementation. An override has only the second.
func (d *linked) joinImplementations() {
	d.Functions = slices.DeleteFunc(slices.Clone(d.Functions), func(fn *decl.Function) bool {
		name, found := strings.CutSuffix(fn.Name, "_Implementation")
		if !found {
			return false
		}
		for _, i := range d.overloads[name] {
			if declared := d.Functions[i]; declared.Cpp.Reflected && len(declared.Params) == len(fn.Params) {
				define(declared, fn)
				return true
			}
		}
		fn.Name, fn.Cpp.Override = name, true
		return false
	})
}

func allText(d *decl.Declaration) string {
	parts := append([]string{d.Source}, d.Cpp.Traits...)
	for _, v := range d.Variables {
		if v.Initial != nil {
			parts = append(parts, v.Name, v.Initial.Src)
		}
	}
	for _, fn := range d.Functions {
		if fn.Code != nil {
			parts = append(parts, fn.Name, fn.Code.Src)
		}
	}
	return strings.Join(parts, "\n")
}
