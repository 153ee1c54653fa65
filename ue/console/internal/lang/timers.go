package lang

import (
	"cmp"
	"go/ast"
	"reflect"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/object"
)

// A timerFunction is a function of every object that has none of its own by that name. Its first argument names
// one of the object's functions, and is not evaluated.
type timerFunction struct {
	builtin // with no run
	onTimer func(f *frame, t namedTimer, e *ast.CallExpr) value
}

// A namedTimer is the one timer that a function has, set or not.
type namedTimer struct {
	*ue.FTimerManager
	object   *object.UObject
	function string
}

func (t namedTimer) handle() ue.FTimerHandle { return t.FindTimerByFunctionName(t.object, t.function) }

var timerFunctions table[timerFunction]

func init() {
	for _, fn := range []timerFunction{
		{builtin{example: "SetTimer(Close, 3)", least: 2, most: 3}, setTimer},
		{builtin{example: "ClearTimer(Close)", least: 1, most: 1}, clearTimer},
		{builtin{example: "IsTimerActive(Close)", least: 1, most: 1}, isTimerActive},
		{builtin{example: "GetTimerRemaining(Close)", least: 1, most: 1}, timerRemaining},
	} {
		name, _, _ := strings.Cut(fn.example, "(")
		timerFunctions.set(name, fn)
	}
}

func (f *frame) callTimerFunction(o *object.UObject, name string, e *ast.CallExpr) (value, bool) {
	fn, ok := timerFunctions.get(name)
	if !ok {
		return value{}, false
	}
	fn.checkArguments(name, e)
	if !isGameObject(o) {
		fail("%s belongs to no world, so it has no timers", o.GetName())
	}
	timer := namedTimer{worldOf(o).GetTimerManager(), o, f.timedFunction(o, e.Args[0])}
	return fn.onTimer(f, timer, e), true
}

// timedFunction returns the exact name of the function that e names, bare or in quotes.
func (f *frame) timedFunction(o *object.UObject, e ast.Expr) string {
	name, class := strings.Trim(f.code.Text(e), `"`), o.GetClass()
	exact, params := "", 0
	if fn := class.FindFunction(name); fn != nil {
		exact, params = fn.GetName(), len(fn.PropertyLink)
	} else if index, ok := f.in.nativeType(class).methods.get(name); ok {
		method := reflect.TypeOf(o.Self()).Method(index)
		exact, params = method.Name, method.Type.NumIn()-1
	}
	if exact == "" {
		const remedy = "; give a function's bare name, as in SetTimer(Close, 3)"
		hint := cmp.Or(suggest.Hint(name, f.in.memberNames(class)), remedy)
		fail("%s has no function %s for a timer to call%s", class.GetName(), name, hint)
	}
	if params > 0 {
		fail("a timer passes no arguments, and %s takes some; call it from a function that takes none", exact)
	}
	return exact
}

func setTimer(f *frame, t namedTimer, e *ast.CallExpr) value {
	seconds := float32(f.evalAs(e.Args[1], floatType, "the timer's seconds").Float())
	loop := len(e.Args) > 2 && f.evalAs(e.Args[2], boolType, "whether the timer loops").Bool()
	f.change()
	f.in.spend(engineSteps)
	if err := t.SetTimerByFunctionName(t.object, t.function, seconds, loop); err != nil {
		fail("%v", err)
	}
	return value{}
}

func clearTimer(f *frame, t namedTimer, _ *ast.CallExpr) value {
	f.change()
	handle := t.handle()
	t.ClearTimer(&handle)
	return value{}
}

func isTimerActive(_ *frame, t namedTimer, _ *ast.CallExpr) value {
	return makeBool(t.IsTimerActive(t.handle()))
}

func timerRemaining(_ *frame, t namedTimer, _ *ast.CallExpr) value {
	return makeFloat(floatType, float64(t.GetTimerRemaining(t.handle())))
}
