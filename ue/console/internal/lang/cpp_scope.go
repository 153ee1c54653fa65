package lang

import (
	_ "embed"
	"fmt"
	"go/ast"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// cppState is what an interpreter keeps for declarations that came from C++.
type cppState struct {
	scopes   map[string]*scope // by their names in C++; a namespace's ends in ::
	library  map[string]*scope
	ofClass  map[string]*scope // by the class's name here
	ofStruct map[*object.UScriptStruct]*scope
	types    map[ast.Expr]*object.UProperty // nil for one that is not modelled
	deferred decl.List
	notes    []decl.Note
	standIns []StandIn
	noted    map[decl.Note]bool

	objects   map[*object.UObject]*cell // those with members that have been unknown
	building  []*object.UObject         // those whose constructors are running
	doubt     *stop                     // while code runs that may not be meant to: why that is not known
	doubted   *unknown                  // what the latest doubt was about
	told      map[telling]bool
	uses      map[use]site // the latest of each
	stops     int
	timers    map[int32]ownedTimer // by the Id in an FTimerHandle of C++
	lastTimer int32
	tidyAt    int // how many records there may be before those of what has ended are dropped
	random    *rand.Rand
}

// A scope is a class, a struct or a namespace of C++, with its members under their exact names.
type scope struct {
	*decl.Declaration
	functions map[string][]*decl.Function
	variables map[string][]*decl.Variable
	renamed   map[string]string // members whose own names were taken
	isLibrary bool

	class   *object.UClass    // once it is defined
	t       *object.UProperty // of a struct, once it is defined
	parent  *scope            // of a struct
	standIn bool              // its parent is not modelled
	travels bool              // it is a struct that is sent, and the stand-ins in it have been noted
	opaque  bool              // it is itself a stand-in
}

func newScope(d *decl.Declaration) *scope {
	s := &scope{
		Declaration: d, functions: map[string][]*decl.Function{}, variables: map[string][]*decl.Variable{},
		renamed: map[string]string{},
	}
	for _, fn := range d.Functions {
		s.functions[fn.Name] = append(s.functions[fn.Name], fn)
	}
	for _, v := range d.Variables {
		s.variables[v.Name] = append(s.variables[v.Name], v)
	}
	return s
}

// nameOf returns the name that a member has in the engine.
func (s *scope) nameOf(member string) string {
	if name, ok := s.renamed[member]; ok {
		return name
	}
	return member
}

//go:embed library.h
var librarySource string

var library = sync.OnceValue(func() decl.List {
	all, _ := cpp.Link([]*cpp.File{must(cpp.Parse(decl.Pos{File: "library.h", Line: 1}, librarySource))})
	return all
})

// addScopes makes the names of some declarations known, before any of them is defined.
func (in *Interp) addScopes(ds []*decl.Declaration) {
	for _, d := range ds {
		if d.Cpp == nil {
			continue
		}
		if in.cpp.scopes == nil {
			in.startCpp()
		}
		s := newScope(d)
		if in.cpp.scopes[d.Cpp.Name] = s; d.Kind == decl.Class {
			in.cpp.ofClass[d.Name] = s
		}
	}
	clear(in.cpp.types)
}

func (in *Interp) startCpp() {
	in.cpp = cppState{
		deferred: in.cpp.deferred,
		scopes:   map[string]*scope{}, library: map[string]*scope{}, ofClass: map[string]*scope{},
		ofStruct: map[*object.UScriptStruct]*scope{}, types: map[ast.Expr]*object.UProperty{},
		noted: map[decl.Note]bool{}, objects: map[*object.UObject]*cell{}, told: map[telling]bool{},
		uses: map[use]site{}, timers: map[int32]ownedTimer{}, random: rand.New(rand.NewPCG(1, 1)),
	}
	for _, d := range library() {
		in.cpp.library[d.Name] = newScope(d)
		in.cpp.library[d.Name].isLibrary = true
	}
}

// tidy keeps a long run from growing without bound.
func (c *cppState) tidy() {
	count := func() int { return len(c.objects) + len(c.uses) + len(c.timers) }
	if count() < c.tidyAt {
		return
	}
	maps.DeleteFunc(c.objects, func(o *object.UObject, _ *cell) bool { return o.IsPendingKill() })
	maps.DeleteFunc(c.uses, func(u use, _ site) bool { return u.object != nil && u.object.IsPendingKill() })
	maps.DeleteFunc(c.timers, func(_ int32, t ownedTimer) bool { return !t.manager.IsTimerActive(*t.handle) })
	c.tidyAt = 2*count() + 4096
}

// Defer has declarations wait for DefineDeferred. C++ comes in pieces, and a class cannot change once it is defined.
func (in *Interp) Defer(ds ...*decl.Declaration) { in.cpp.deferred = in.cpp.deferred.With(ds...) }

// DefineDeferred defines what Defer was given.
func (in *Interp) DefineDeferred() error {
	ds := in.cpp.deferred
	if in.cpp.deferred = nil; len(ds) == 0 {
		return nil
	}
	return in.Define(ds...)
}

// IsDefined reports whether it is too late for a declaration of that name to make a difference.
func (in *Interp) IsDefined(d *decl.Declaration) bool {
	return in.defined.has(d.Name)
}

func (in *Interp) note(at decl.Pos, format string, args ...any) {
	if note := (decl.Note{Pos: at, Text: fmt.Sprintf(format, args...)}); !in.cpp.noted[note] {
		in.cpp.noted[note], in.cpp.notes = true, append(in.cpp.notes, note)
	}
}

// scopeOf returns the C++ that declares a class, or nil. For one of the engine's, it is what the library adds.
func (in *Interp) scopeOf(class *object.UClass) *scope {
	if class.IsNative() {
		return in.cpp.library[class.Type.Name()]
	}
	return in.cpp.ofClass[class.GetName()]
}

// scopesOf returns the scopes in which a member of v, which is no object, may be: the nearest first.
func (in *Interp) scopesOf(v value) (scopes []*scope) {
	name := ""
	switch {
	case isVector(v.t):
		name = "FVector"
	case v.kind() == object.KindStruct && in.cpp.ofStruct[v.t.Struct] != nil:
		return in.cpp.ofStruct[v.t.Struct].withParents()
	case v.kind() == object.KindStruct:
		name = typeName(v.t)
	case v.kind() == object.KindArray:
		name = "TArray"
	case v.kind() == object.KindObject:
		name = "TWeakObjectPtr"
	case v.isText():
		name = "FString"
	}
	return in.cpp.library[name].withParents()
}

func (s *scope) withParents() (scopes []*scope) {
	for ; s != nil; s = s.parent {
		scopes = append(scopes, s)
	}
	return scopes
}

func (in *Interp) classScopes(class *object.UClass) (scopes []*scope) {
	for ; class != nil; class = class.Super {
		if s := in.scopeOf(class); s != nil {
			scopes = append(scopes, s)
		}
	}
	return scopes
}

// visible returns the scopes in which a name with that qualifier is looked for, from the frame's function.
func (f *frame) visible(qualifier string) (scopes []*scope) {
	state := &f.in.cpp
	own := f.routine.scope
	if qualifier == "Super" {
		own = own.parent
	} else if qualifier != "" && qualifier != "ThisClass" {
		own = state.scopes[decl.Unqualified(qualifier)]
	}
	switch {
	case own != nil && own.class != nil:
		scopes = f.in.classScopes(own.class)
	case own != nil:
		scopes = own.withParents()
	}
	if f.routine.scope.Kind == decl.Namespace && qualifier != "" {
		scopes = append(scopes, state.scopes[f.routine.scope.Name+qualifier+"::"])
	}
	if !f.routine.scope.isLibrary {
		scopes = append(scopes, state.scopes[qualifier+"::"])
	}
	scopes = append(scopes, state.library[qualifier+"::"], state.library[qualifier])
	return slices.DeleteFunc(scopes, func(s *scope) bool { return s == nil })
}
