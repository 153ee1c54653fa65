package lang

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/replbook/replbook/ue/character"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/object"
)

var projects = flag.String("projects", "", "folders of Unreal projects for TestProjects, with commas between")

// TestProjects calls every function of every class once, on a new object on the server, with zero for each argument.
// It reports how many of the RPCs and OnReps run to their end.
func TestProjects(t *testing.T) {
	if *projects == "" {
		t.Skip("it needs -projects")
	}
	for folder := range strings.SplitSeq(*projects, ",") {
		s, all := newSession(t), readProject(t, folder)
		require.NoError(t, ue.Register[character.ACharacter](s.classes))
		require.NoError(t, s.Define(all...))
		bodies, finished := 0, 0
		for _, d := range all {
			for _, fn := range d.Functions {
				ran, counts := s.tryFunction(d, fn)
				if counts {
					bodies++
				}
				if counts && ran {
					finished++
				} else if counts {
					t.Log(s.out[len(s.out)-1])
				}
				for _, line := range s.out {
					assert.NotContains(t, line, "internal error")
				}
				s.out = nil
			}
		}
		for _, failure := range s.failed {
			assert.Contains(t, fmt.Sprint(failure), "steps of work", "only a limit may end a function with an error")
		}
		t.Logf("%s: %d of %d RPCs and OnReps run to the end", folder, finished, bodies)
	}
}

func readProject(t testing.TB, folder string) decl.List {
	names, err := cpp.Find(folder, os.ReadDir)
	require.NoError(t, err)
	var files []*cpp.File
	for _, name := range names {
		src := must(script.DecodeCpp(must(os.ReadFile(name))))
		files = append(files, must(cpp.Parse(decl.Pos{File: name[strings.LastIndex(name, "/")+1:], Line: 1}, src)))
	}
	all, _ := cpp.Link(files)
	return all
}

func (s *session) tryFunction(d *decl.Declaration, fn *decl.Function) (ran, isNetworked bool) {
	scope := s.cpp.scopes[d.Cpp.Name]
	if scope == nil || scope.class == nil || fn.Code == nil || fn.Cpp.Constructor {
		return false, false
	}
	o := &s.World().SpawnActorDeferred(s.classes.FindClass("Pawn")).UObject
	if isA[ue.AActor](scope.class) {
		o = &s.World().SpawnActorDeferred(scope.class).UObject
		object.Cast[ue.AActor](o).FinishSpawning()
	} else {
		o = ue.NewObjectOfClass(o, scope.class, "")
	}
	var args []value
	for _, param := range fn.Params {
		args = append(args, newVariable(s.standInType(param.Type), nil))
	}
	clear(s.cpp.told)
	stops := s.cpp.stops
	s.runCpp(routine{scope, fn}, o, value{}, args)
	notifies := slices.ContainsFunc(scope.class.PropertyLink, func(p *object.UProperty) bool {
		return p.RepNotifyFunc == fn.Name
	})
	rpc := scope.class.FindFunction(scope.nameOf(fn.Name))
	return s.cpp.stops == stops, notifies || rpc != nil && rpc.HasAnyFunctionFlags(object.FUNC_Net)
}
