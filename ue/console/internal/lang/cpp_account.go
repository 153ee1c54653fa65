package lang

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// An Account says what will run of some C++, and what will not.
type Account struct {
	Listed, RPCs int // the replicated properties that GetLifetimeReplicatedProps lists, and the RPCs
	Bodies       int
	Whole        int      // the bodies that name only what is modelled
	Unmodelled   []string // what the others name, the commonest first
	Uncalled     []string // overrides that Unreal calls, and the engine here does not
	StandIns     []StandIn
	Notes        []decl.Note
}

// A StandIn is what takes the place of a parent, or of a type that travels.
type StandIn struct {
	decl.Pos // where it is first needed
	For, Is  string
}

func (in *Interp) noteStandIn(at decl.Pos, name, is string) {
	in.cpp.standIns = append(in.cpp.standIns, StandIn{at, name, is})
}

// Account is of some of the declarations that Add was last given.
func (c *Checker) Account(ds decl.List) (a Account) {
	in, files, missing := c.in, map[string]bool{}, map[string]int{}
	known := in.cppNames()
	for _, d := range ds {
		files[d.File] = true
		for _, fn := range d.Functions {
			a.RPCs += min(len(fn.Specifiers), 1)
			if fn.Code != nil && fn.Name != "GetLifetimeReplicatedProps" {
				files[fn.Code.File] = true
				a.countBody(fn, known, missing)
			}
		}
		if s := in.cpp.scopes[d.Cpp.Name]; s != nil && s.class != nil {
			in.accountForClass(&a, s)
		}
	}
	a.Unmodelled = slices.SortedFunc(maps.Keys(missing), func(x, y string) int {
		return cmp.Or(missing[y]-missing[x], strings.Compare(x, y))
	})
	stated := map[string]bool{}
	for _, standIn := range in.cpp.standIns {
		if files[standIn.File] && !stated[standIn.For] {
			a.StandIns, stated[standIn.For] = append(a.StandIns, standIn), true
		}
	}
	a.Notes = slices.DeleteFunc(slices.Clone(in.cpp.notes), func(note decl.Note) bool { return !files[note.File] })
	return a
}

func (a *Account) countBody(fn *decl.Function, known map[string]bool, missing map[string]int) {
	own, isWhole := map[string]bool{}, true
	for _, param := range fn.Params {
		own[param.Name] = true
	}
	ast.Inspect(fn.Code.Body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ValueSpec:
			own[node.Names[0].Name] = true
		case *ast.RangeStmt:
			own[decl.NameOf(node.Value)] = true
		case *ast.Field:
			for _, name := range node.Names {
				own[name.Name] = true
			}
			return false
		case *ast.CallExpr:
			if decl.NameOf(node.Fun) == "UE_LOG" {
				return false
			}
		case *ast.BadStmt, *ast.BadExpr:
			isWhole = false
		case *ast.Ident:
			if name := node.Name; !own[name] && !known[decl.Unqualified(name)] {
				missing[name]++
				isWhole = false
			}
		}
		return true
	})
	if a.Bodies++; isWhole {
		a.Whole++
	}
}

// cppNames returns every name that is modelled in some class or scope.
func (in *Interp) cppNames() map[string]bool {
	known := map[string]bool{}
	add := func(names ...string) {
		for _, name := range names {
			known[name] = true
			if rest, isFlag := strings.CutPrefix(name, "B"); isFlag {
				known["b"+rest] = true
			}
		}
	}
	add(strings.Fields(`auto void this true false nullptr NULL do ThisClass StaticClass GEngine PrimaryActorTick
		PrimaryComponentTick TickComponent FTimerDelegate UWorld TEnumAsByte ForceInit FastArrayDeltaSerialize`)...)
	add(irisTypes...)
	add(decl.Conditional, decl.PostIncrement, decl.PostDecrement, subclassOf)
	add(slices.Concat(pointerTemplates, arrayTemplates, in.types.names, in.constants.names, HookNames())...)
	add(slices.Collect(maps.Keys(likeTypes))...)
	for name := range cppBuiltins {
		add(name[strings.LastIndexAny(name, ".:")+1:])
	}
	for _, s := range slices.Concat(slices.Collect(maps.Values(in.cpp.scopes)),
		slices.Collect(maps.Values(in.cpp.library))) {
		add(s.Cpp.Name)
		for _, v := range s.Variables {
			if v.Cpp.Const || in.cppType(v.Type) != nil || len(v.Specifiers) > 0 && s.Kind == decl.Class {
				add(v.Name)
			}
		}
		for _, fn := range s.Functions {
			if fn.Code != nil {
				add(fn.Name, fn.Name+"_Implementation")
			}
		}
	}
	for _, class := range in.classes.All() {
		if class.IsNative() {
			add(append(in.memberNames(class), class.Type.Name())...)
		}
	}
	add(in.goType(reflect.TypeFor[*ue.UWorld]()).methods.names...)
	add(slices.Concat(in.membersOfType(vectorType), in.membersOfType(typeFor[ue.FRotator]()))...)
	return known
}

func (in *Interp) membersOfType(t *object.UProperty) []string {
	return (&frame{in: in}).membersOf(zero(t))
}

func (in *Interp) accountForClass(a *Account, s *scope) {
	lifetime := s.Cpp.Lifetime
	for _, v := range s.Variables {
		switch {
		case len(v.Specifiers) == 0:
		case decl.Find(v.Specifiers, "NoLifetime") == nil:
			a.Listed++
		case lifetime == nil:
			in.note(s.Pos, "No file defines %s::GetLifetimeReplicatedProps yet, so nothing of it is listed.",
				s.Cpp.Name)
		case len(lifetime.Unread) == 0:
			in.note(v.Pos, "%s is tagged, and GetLifetimeReplicatedProps does not list it.", v.Name)
		}
	}
	if lifetime != nil {
		for _, at := range lifetime.Unread {
			in.note(at, "This statement is not followed, so what it may list does not replicate here.")
		}
		for _, entry := range lifetime.Entries {
			if v := s.Variable(entry.Property); v != nil && len(v.Specifiers) == 0 {
				in.note(entry.Pos, "%s is listed, and is not tagged as Replicated, so it does not replicate.", v.Name)
			}
		}
		if !lifetime.CallsSuper {
			in.note(lifetime.Pos, "This does not call Super::, so what %s inherits is not listed.", s.Cpp.Name)
		}
	}
	for _, fn := range s.Functions {
		if fn.Code != nil && fn.Cpp.Override && in.isUncalled(s.class, fn.Name) {
			a.Uncalled = append(a.Uncalled, fmt.Sprintf("%s::%s", s.Cpp.Name, fn.Name))
		}
	}
}

// isUncalled reports whether an override is of a function of Unreal's that the engine here does not call.
func (in *Interp) isUncalled(class *object.UClass, name string) bool {
	_, isOwn := findRoutine(in.classScopes(class.Super), name, nil)
	return !isOwn && cppHook(class.Super, name) == nil && class.Super.FindFunction(name) == nil &&
		name != "GetLifetimeReplicatedProps" && !strings.HasSuffix(name, validateSuffix)
}
