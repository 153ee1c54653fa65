package lang

import (
	"go/ast"
	"reflect"

	"github.com/replbook/replbook/ue"
)

func serverTravel(f *frame, e *ast.CallExpr) value {
	url := f.evalAs(e.Args[0], stringType, "the map to travel to").String()
	absolute := len(e.Args) > 1 && f.condition(e.Args[1])
	return f.travel("ServerTravel", func() error { return f.world.ServerTravel(url, absolute) })
}

func openLevel(f *frame, e *ast.CallExpr) value {
	url := f.evalAs(e.Args[0], stringType, "the map to open").String()
	return f.travel("OpenLevel", func() error { return f.world.OpenLevel(url) })
}

// travel reports whether a travel has begun. In a class's code a refusal is only a warning, as it is in Unreal: two
// triggers may fire in one frame.
func (f *frame) travel(name string, begin func() error) value {
	f.change()
	f.in.spend(engineSteps)
	var err error
	f.engine(name, func() { err = begin() })
	switch {
	case err != nil && f.self == nil:
		fail("%s: %v", name, err)
	case err != nil:
		ue.Warn(f.self, name+" did nothing: "+err.Error())
	}
	return makeBool(err == nil)
}

func parseOption(f *frame, e *ast.CallExpr) value {
	options := f.evalAs(e.Args[0], stringType, "the options").String()
	key := f.evalAs(e.Args[1], stringType, "the option's name").String()
	f.in.spend(len(options))
	return f.in.fromGo(reflect.ValueOf(ue.ParseOption(options, key)))
}
