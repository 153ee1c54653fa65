package lang

import (
	"go/ast"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/suggest"
)

func init() {
	for _, b := range []builtin{
		{`LoadStreamLevel("Cave")`, 1, 1, true, loadStreamLevel},
		{`UnloadStreamLevel("Cave")`, 1, 1, true, unloadStreamLevel},
		{`IsLevelVisible("Cave")`, 1, 1, true, isLevelVisible},
		{`LoadLevelInstance("Cave", FVector{500, 0, 0}, "East")`, 1, 3, true, loadLevelInstance},
		{`ServerTravel("Arena")`, 1, 2, true, serverTravel},
		{`OpenLevel("Arena?listen")`, 1, 1, true, openLevel},
		{`ParseOption(OptionsString, "Round")`, 2, 2, false, parseOption},
	} {
		name, _, _ := strings.Cut(b.example, "(")
		builtins.set(name, b)
		newerNames.set(name, true)
	}
}

// findBuiltin returns the built-in function that a call of that name means.
func (in *Interp) findBuiltin(name string) (builtin, bool) {
	if newerNames.has(name) && in.findType(name) != nil {
		return builtin{}, false
	}
	return builtins.get(name)
}

// sublevel evaluates the name of one of the map's sublevels.
func (f *frame) sublevel(e ast.Expr) *ue.ULevelStreaming {
	name := f.evalAs(e, stringType, "a level's name").String()
	if l := f.world.GetStreamingLevel(ue.FName(name)); l != nil {
		return l
	}
	var names []string
	for _, l := range f.world.GetStreamingLevels() {
		names = append(names, l.GetName())
	}
	hint := suggest.Hint(name, names)
	if hint == "" {
		hint = "; `place Class label sublevel NAME` makes one, for the next `new`"
	}
	fail("the map %s has no sublevel called %.80q%s", f.world.GetMapName(), name, hint)
	return nil
}

func loadStreamLevel(f *frame, e *ast.CallExpr) value {
	return f.stream(f.world.LoadStreamLevel, e)
}

func unloadStreamLevel(f *frame, e *ast.CallExpr) value {
	return f.stream(f.world.UnloadStreamLevel, e)
}

func (f *frame) stream(call func(ue.FName) error, e *ast.CallExpr) value {
	l := f.sublevel(e.Args[0])
	f.change()
	f.in.spend(engineSteps)
	if err := call(l.PackageName); err != nil {
		fail("%v", err)
	}
	return value{}
}

func isLevelVisible(f *frame, e *ast.CallExpr) value {
	return makeBool(f.sublevel(e.Args[0]).IsLevelVisible())
}

func loadLevelInstance(f *frame, e *ast.CallExpr) value {
	source, offset, name := f.sublevel(e.Args[0]), ue.FVector{}, ""
	if len(e.Args) > 1 {
		offset = asVector(f.evalAs(e.Args[1], vectorType, "the instance's place").Value)
	}
	if len(e.Args) > 2 {
		name = f.evalAs(e.Args[2], stringType, "the instance's name").String()
	}
	f.change()
	f.in.spend(spawnSteps * source.NumPlacedActors())
	must(f.world.LoadLevelInstance(source.PackageName, offset, ue.FName(name)))
	return value{}
}
