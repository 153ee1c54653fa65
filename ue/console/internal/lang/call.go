package lang

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// call returns no value if the function has no result.
func (f *frame) call(e *ast.CallExpr) value {
	if name, ok := e.Fun.(*ast.Ident); e.Ellipsis.IsValid() && (!ok || !strings.EqualFold(name.Name, "append")) {
		fail("only append can spread an array with ...")
	}
	switch fun := e.Fun.(type) {
	case *ast.Ident:
		return f.callName(fun.Name, e)
	case *ast.SelectorExpr:
		if x, ok := fun.X.(*ast.Ident); ok && f.self != nil && strings.EqualFold(x.Name, "Super") {
			return f.callSuper(fun.Sel.Name, e)
		}
		return f.callMember(f.eval(fun.X), f.code.Text(fun.X), fun.Sel.Name, e)
	case *ast.ArrayType:
		return f.callCast(f.in.resolveType(fun), e)
	}
	fail("%s is not a function", f.code.Text(e.Fun))
	return value{}
}

func (f *frame) isFunction(name string) bool {
	return builtins.has(name) || f.self != nil && f.in.hasFunction(f.self.GetClass(), name)
}

// callName calls a function by its bare name. One of self's comes first, unless the name is spelt
// exactly as a built-in function's is, so a class may have a Count and still use count.
func (f *frame) callName(name string, e *ast.CallExpr) value {
	isBuiltin := slices.Contains(builtins.names, name) && !newerNames.has(name)
	if f.self != nil && !f.isCastTo(name) {
		if own := f.self.GetClass().FindFunction(name); !isBuiltin || own != nil && own.GetName() == name {
			if result, ok := f.callObject(f.self, name, e); ok {
				return result
			}
		}
	}
	if b, ok := f.in.findBuiltin(name); ok {
		return b.call(f, name, e)
	}
	t := f.in.findType(name)
	if t == nil {
		fail("there is no function %s%s", name, suggest.Hint(name, f.names()))
	}
	return f.callCast(t, e)
}

func (f *frame) callCast(t *object.UProperty, e *ast.CallExpr) value {
	if len(e.Args) == 1 {
		return f.cast(f.evalFor(e.Args[0], t), t)
	}
	if kindOf(t) == object.KindStruct { // C++'s FVector(1, 2, 3)
		return f.structLiteral(&ast.CompositeLit{Elts: e.Args}, t)
	}
	fail("%s(x) converts one value, and was given %d", typeName(t), len(e.Args))
	return value{}
}

func (f *frame) callMember(v value, text, name string, e *ast.CallExpr) value {
	var result value
	var ok bool
	switch {
	case f.isArchive(v):
		return f.callArchive(name, e)
	case v.kind() == object.KindObject:
		result, ok = f.callObject(f.receiver(v, text, name), name, e)
	case isVector(v.t): // the quantized vectors have FVector's methods
		result, ok = f.callMethod(f.convert(v, vectorType, text).Addr(), name, e, false)
	case v.kind() == object.KindStruct:
		result, ok = f.callMethod(v.Addr(), name, e, v.settable)
	case !isNil(v):
		result, ok = f.callMethod(v.Value, name, e, false)
	}
	if !ok {
		fail("%s.%s is %s, and not a function", text, name, f.describe(f.selectMember(v, text, name)))
	}
	return result
}

func (f *frame) callObject(o *object.UObject, name string, e *ast.CallExpr) (value, bool) {
	if fn := findFunction(o.GetClass(), name); fn != nil {
		return f.callFunction(o, fn, e, fn.HasAnyFunctionFlags(object.FUNC_Net)), true
	}
	if result, ok := f.callMethod(reflect.ValueOf(o.Self()), name, e, isGameObject(o)); ok {
		return result, true
	}
	if fn := o.GetClass().FindLaterFunction(name); fn != nil {
		return f.callFunction(o, fn, e, true), true
	}
	return f.callTimerFunction(o, name, e)
}

// callFunction calls a declared function, an OnRep or an RPC. If routed, the engine decides where it runs.
func (f *frame) callFunction(o *object.UObject, fn *object.UFunction, e *ast.CallExpr, routed bool) value {
	name, params := fn.GetName(), fn.PropertyLink
	if !isGameObject(o) {
		fail("%s belongs to no world, so %s cannot run on it", o.GetName(), name)
	}
	mayOmit := !routed && fn.Return == nil && isCallback(name) || findHook(name) == hook.ReplicateSubobjects
	if len(e.Args) > len(params) || len(e.Args) < len(params) && !mayOmit {
		failArguments(name, parameterList(params), len(e.Args))
	}
	args := make([]reflect.Value, len(params))
	for i, p := range params {
		if args[i] = zero(p).Value; i < len(e.Args) {
			args[i] = f.evalAs(e.Args[i], p, name+"'s parameter "+p.Name).Value
		}
	}
	if fn.Return == nil || f.looking { // one with a result is declared, so its statements speak for themselves
		f.change()
	}
	var result reflect.Value
	if routed {
		f.in.spend(engineSteps)
		f.engine(name, func() { o.ProcessEvent(fn, args...) })
	} else {
		f.engine(name, func() { result = fn.Func(o, args) })
	}
	if fn.Return == nil {
		return value{}
	}
	v := zero(fn.Return)
	v.Set(result)
	return v
}

// callSuper runs the parent class's version of a function here and now, as Super:: does.
func (f *frame) callSuper(name string, e *ast.CallExpr) value {
	parent := f.body.parent
	if hasParentRun(f.self, name) {
		fail("the parent's %s has run already; leave the call out", name)
	}
	if fn := findFunction(parent, name); fn != nil {
		return f.callFunction(f.self, fn, e, false)
	}
	result, ok := f.callMethod(reflect.ValueOf(f.self.Self()), name, e, true)
	if !ok {
		fail("%s has no function %s%s", parent.GetName(), name, suggest.Hint(name, f.in.memberNames(parent)))
	}
	return result
}

func parameterList(params []*object.UProperty) (list []string) {
	for _, p := range params {
		list = append(list, p.Name+" "+typeName(p))
	}
	return list
}

// A body is the code of a declared function.
type body struct {
	title  string // Door.OnRep_Open
	parent *object.UClass
	params []*object.UProperty // as declared: a hook may take fewer than the engine passes
	result *object.UProperty
	code   *decl.Code

	blueprint bool   // its writes are nodes
	itemsOf   string // the fast array whose callback it is, if it is one
}

// invoke runs a body for whoever calls its UFunction. If it fails, the result is a zero value.
func (in *Interp) invoke(b *body, o *object.UObject, args []reflect.Value) reflect.Value {
	f := &frame{in: in, world: worldOf(o), code: b.code, body: b, self: o}
	if f.world != nil && !in.halted && (in.depth == 0 || in.pending == nil) {
		_, function, _ := strings.Cut(b.title, ".")
		in.host.Enter(o, function)
		defer in.host.Leave()
		if err := in.run(f, func() { f.runBody(args) }); err != nil && in.depth > 0 {
			in.pending = err
		} else if err != nil {
			in.host.Failed(f.world, err)
		}
	}
	if b.result != nil && !f.result.IsValid() {
		return zero(b.result).Value
	}
	return f.result.Value
}

func (f *frame) runBody(args []reflect.Value) {
	if len(f.code.Body.List) > 0 {
		f.pos = f.code.Body.List[0].Pos()
	}
	for i, p := range f.body.params {
		if item, ok := f.itemItself(args[i]); ok {
			f.locals = append(f.locals, variable{name: p.Name, value: item})
		} else {
			f.declare(p.Name, f.parameter(p, args[i]))
		}
	}
	if f.execAll(f.code.Body.List) != returned && f.body.result != nil {
		fail("the function ended without returning its %s", typeName(f.body.result))
	}
}

// parameter copies an argument. A hook may ask for a narrower class than the engine passes, and gets
// nil for an object that is not of it.
func (f *frame) parameter(p *object.UProperty, arg reflect.Value) value {
	if !arg.IsValid() || arg.Type() != p.Type || kindOf(p) == object.KindObject {
		return f.cast(f.in.fromGo(arg), p)
	}
	v := zero(p)
	v.Set(arg)
	return f.copy(v)
}
