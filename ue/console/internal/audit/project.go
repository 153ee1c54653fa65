package audit

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

// deepest bounds every walk through parents and members, which may go in a circle.
const deepest = 64

// A project is the linked declarations, indexed for the rules.
type project struct {
	words
	all       decl.List
	engine    *ue.Classes
	types     map[string]*decl.Declaration // by their names in C++, as are the rest
	variables map[member]*decl.Variable
	functions map[member][]*decl.Function
	listings  map[*decl.Variable][]listing
	isParent  map[string]bool
	sources   map[string]bool // the names, without extension, of the files that are not headers
	travelled map[*decl.Declaration]bool
	report    *Report
}

type member struct{ of, name string }

// A listing is an entry in some class's GetLifetimeReplicatedProps.
type listing struct {
	decl.Listing
	in *decl.Declaration
}

func newProject(files []*cpp.File, all decl.List, engine *ue.Classes) *project {
	p := &project{
		words: readWords(files), all: all, engine: engine, types: map[string]*decl.Declaration{},
		variables: map[member]*decl.Variable{}, functions: map[member][]*decl.Function{},
		listings: map[*decl.Variable][]listing{}, isParent: map[string]bool{}, sources: map[string]bool{},
		travelled: map[*decl.Declaration]bool{},
	}
	for _, file := range files {
		if stem, isHeader := stemOf(file.Name); !isHeader {
			p.sources[stem] = true
		}
	}
	for _, d := range all {
		p.types[d.Cpp.Name], p.isParent[d.Parent] = d, true
		for _, v := range d.Variables {
			p.variables[member{d.Cpp.Name, v.Name}] = v
		}
		for _, fn := range d.Functions {
			key := member{d.Cpp.Name, fn.Name}
			p.functions[key] = append(p.functions[key], fn)
		}
	}
	for _, d := range all {
		for _, entry := range entriesOf(d) {
			if v := p.listed(d, entry); v != nil {
				p.listings[v] = append(p.listings[v], listing{entry, d})
			}
		}
	}
	return p
}

func stemOf(file string) (stem string, isHeader bool) {
	extension := path.Ext(file)
	return strings.TrimSuffix(path.Base(file), extension), strings.HasPrefix(strings.ToLower(extension), ".h")
}

func entriesOf(d *decl.Declaration) []decl.Listing {
	if d.Cpp.Lifetime == nil {
		return nil
	}
	return d.Cpp.Lifetime.Entries
}

// listed returns the variable that an entry of d names, or nil if that is out of sight.
func (p *project) listed(d *decl.Declaration, entry decl.Listing) *decl.Variable {
	switch entry.Class {
	case "ThisClass":
	case "Super":
		d = p.types[d.Parent]
	default:
		d = p.types[entry.Class]
	}
	return p.variable(d, entry.Property)
}

// lineage returns d, which may be nil, and those of its ancestors that the files declare.
func (p *project) lineage(d *decl.Declaration) (line []*decl.Declaration) {
	for ; d != nil && len(line) < deepest; d = p.types[d.Parent] {
		line = append(line, d)
	}
	return line
}

// root returns the name of the first ancestor that the files do not declare.
func (p *project) root(d *decl.Declaration) string {
	line := p.lineage(d)
	return line[len(line)-1].Parent
}

func (p *project) variable(d *decl.Declaration, name string) *decl.Variable {
	for _, d := range p.lineage(d) {
		if v := p.variables[member{d.Cpp.Name, name}]; v != nil {
			return v
		}
	}
	return nil
}

// overloads returns every function of a name that d has or inherits, the nearest first.
func (p *project) overloads(d *decl.Declaration, name string) (all []*decl.Function) {
	for _, d := range p.lineage(d) {
		all = append(all, p.functions[member{d.Cpp.Name, name}]...)
	}
	return all
}

// rpc returns the RPC that a name can only mean in d, or nil.
func (p *project) rpc(d *decl.Declaration, name string) *decl.Function {
	for _, fn := range p.overloads(d, name) {
		if kindOf(fn) != "" && len(p.functions[member{d.Cpp.Name, name}]) <= 1 {
			return fn
		} else if !fn.Cpp.Override {
			break
		}
	}
	return nil
}

// kindOf returns the specifier that makes a function an RPC, or "".
func kindOf(fn *decl.Function) string {
	for _, kind := range []string{"Server", "Client", "NetMulticast", "Remote"} {
		if has(fn.Specifiers, kind) {
			return kind
		}
	}
	return ""
}

func has(specifiers []decl.Setting, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return decl.Find(specifiers, name) != nil })
}

func isTagged(v *decl.Variable) bool { return has(v.Cpp.Specifiers, "Replicated", "ReplicatedUsing") }

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func containsAny(word, parts string) bool {
	return slices.ContainsFunc(strings.Fields(parts), func(part string) bool { return strings.Contains(word, part) })
}

// hasAllBodies reports whether d's source seems to be among the files: there is one,
// and no plain function lacks a body.
func (p *project) hasAllBodies(d *decl.Declaration) bool {
	stem, isHeader := stemOf(d.File)
	seen := !isHeader || p.sources[stem]
	for _, fn := range d.Functions {
		excused := kindOf(fn) != "" || fn.Name == lifetimeFunction || strings.HasSuffix(fn.Name, "_Validate") ||
			has(fn.Cpp.Specifiers, "BlueprintImplementableEvent")
		if fn.Code == nil && !excused {
			return false
		}
		seen = seen || fn.Code != nil && fn.Code.File != d.File
	}
	return seen
}

// callee returns the name that a call names, and what it is called on, if anything.
func callee(call *ast.CallExpr) (name string, on ast.Expr) {
	fun := call.Fun
	if template, ok := fun.(*ast.IndexListExpr); ok {
		fun = template.X
	}
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name, selector.X
	}
	return decl.NameOf(fun), nil
}

// ownName returns the X of X or this->X, or "".
func ownName(e ast.Expr) string {
	if selector, ok := e.(*ast.SelectorExpr); ok && decl.NameOf(selector.X) == "this" {
		return selector.Sel.Name
	}
	return decl.NameOf(e)
}

// A setting is what a constructor gives to one of the engine's fields.
type setting struct {
	decl.Pos
	by    *decl.Declaration
	value string // as written; "" if it hangs on a condition
}

// setting returns the last value that the constructors of d and its ancestors give to a field, by name or by setter.
func (p *project) setting(d *decl.Declaration, field, setters string) (last setting, found bool) {
	for _, d := range p.lineage(d) {
		for _, fn := range p.functions[member{d.Cpp.Name, d.Cpp.Name}] {
			if fn.Code == nil {
				continue
			}
			for _, s := range fn.Code.Body.List {
				_, isPlain := s.(*ast.ExprStmt)
				for n := range ast.Preorder(s) {
					if value := valueGiven(n, field, setters); value != nil && isPlain {
						last, found = setting{fn.Code.At(n.Pos()), d, fn.Code.Text(value)}, true
					} else if value != nil {
						last, found = setting{fn.Code.At(n.Pos()), d, ""}, true
					}
				}
			}
		}
		if found {
			break
		}
	}
	return last, found
}

func valueGiven(n ast.Node, field, setters string) ast.Expr {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.ASSIGN && ownName(n.X) == field {
			return n.Y
		}
	case *ast.CallExpr:
		if len(n.Args) == 1 && isOneOf(decl.Unqualified(ownName(n.Fun)), setters) {
			return n.Args[0]
		}
	}
	return nil
}
