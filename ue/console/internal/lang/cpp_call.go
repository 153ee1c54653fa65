package lang

import (
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// A cppCall is one call on its way to whatever answers it.
type cppCall struct {
	name        string
	callee      ast.Expr
	template    ast.Expr // the T of Cast<T>(x)
	holder      ast.Expr // the x of x->F()
	receiver    value
	args        []ast.Expr
	written     []ast.Expr // the arguments before they were evaluated
	isEvaluated bool
	isStatement bool // its result is not used
}

// arguments evaluates a call's arguments, once.
func (f *frame) arguments(c *cppCall) []ast.Expr {
	if !c.isEvaluated {
		c.written, c.args, c.isEvaluated = c.args, slices.Clone(c.args), true
		for i, arg := range c.args {
			if _, named := arg.(*ast.KeyValueExpr); !named && !isBraces(arg) {
				c.args[i] = evaluatedAs(arg, f.eval(arg))
			}
		}
	}
	return c.args
}

func (f *frame) callCpp(e *ast.CallExpr, want *object.UProperty) value {
	c, fun := &cppCall{callee: e.Fun, args: e.Args, isStatement: f.statement == e}, e.Fun
	if instance, ok := fun.(*ast.IndexListExpr); ok {
		c.template, fun = instance.Indices[0], instance.X
	}
	if member, ok := fun.(*ast.SelectorExpr); ok {
		c.name, c.holder = member.Sel.Name, member.X
		at := f.code.Offset(member.Sel.Pos())
		return f.callMemberCpp(f.eval(member.X), c, at > 0 && f.code.Src[at-1] == '.')
	}
	switch c.name = decl.NameOf(fun); {
	case c.name == decl.Conditional:
		return f.conditional(e, want)
	case c.name == decl.PostIncrement || c.name == decl.PostDecrement:
		v := f.eval(e.Args[0])
		before := f.bound(nil, evaluatedAs(e.Args[0], v))
		by := map[string]int{decl.PostIncrement: 1, decl.PostDecrement: -1}[c.name]
		if after := f.increment(v, by); after.unknown != nil {
			return after
		}
		return before
	case c.name == "" || findVariable(f.locals, c.name, exactly) != nil:
		if callable := asClosure(f.eval(fun)); callable != nil {
			return callable.call(f, value{}, f.arguments(c))
		}
	default:
		if result, ok := f.callByName(c); ok {
			return result
		}
		if t := f.in.cppType(e.Fun); t != nil {
			return f.construct(t, &ast.CompositeLit{Elts: e.Args})
		}
	}
	return f.callUnknown(c, f.code.Text(e.Fun)+" is not modelled")
}

func (f *frame) callByName(c *cppCall) (value, bool) {
	full := c.name
	qualifier, name := decl.CutName(full)
	if builtin := cppBuiltins[strings.TrimPrefix(full, "UE::Net::")]; builtin != nil {
		return builtin(f, c), true
	}
	c.name = name
	if name == "StaticClass" {
		return f.classNamed(qualifier), true
	}
	if event, ok := strings.CutPrefix(name, "Execute_"); ok && len(c.args) > 0 { // an interface's
		c.name, c.holder, c.args = event, c.args[0], c.args[1:]
		return f.callOn(f.eval(c.holder), c), true
	}
	switch this := f.thisPointer(); {
	case f.self != nil && qualifier == "Super":
		return f.callParent(f.body.parent, c), true
	case f.self != nil && (qualifier == "" || qualifier == "ThisClass"):
		if result, ok := f.callObjectCpp(f.self, f.self.GetClass(), c); ok {
			return result, true
		}
	case f.self != nil && f.self.GetClass().IsChildOf(f.in.cppClass(qualifier)):
		return f.callParent(f.in.cppClass(qualifier), c), true
	case qualifier == "" && this.unknown == nil:
		if result, ok := f.callValue(f.this, c); ok {
			return result, true
		}
	}
	if r, found := findRoutine(f.visible(qualifier), name, f.fitness(c)); found {
		if f.this.IsValid() && r.scope.Kind == decl.Struct && !r.Function.Cpp.Static {
			return f.callRoutine(r, f.this, c), true
		}
		return f.callRoutine(r, value{}, c), true
	}
	if b, ok := builtins.get(name); ok && qualifier == "" && slices.Contains(builtins.names, name) {
		call := func() value { return b.call(f, name, &ast.CallExpr{Fun: c.callee, Args: f.arguments(c)}) }
		if b.inWorld && name != "print" {
			return f.strict("the call of "+name, call), true
		}
		return call(), true
	}
	c.name = full
	return value{}, false
}

func (f *frame) classNamed(name string) value {
	class := f.in.cppClass(name)
	if name == "" || name == "ThisClass" {
		class = f.routine.class
	}
	if class == nil {
		return unknownBecause("the class %s is not modelled", name)
	}
	return makeReference(classType, &class.UObject)
}

// callMemberCpp calls x.F() or x->F(). After a dot, a pointer is a TWeakObjectPtr or the like.
func (f *frame) callMemberCpp(v value, c *cppCall, afterDot bool) value {
	if local := findVariable(f.locals, decl.NameOf(c.holder), exactly); local != nil && local.rebinds {
		if how, binds := strings.CutPrefix(c.name, "Bind"); binds {
			delegate := f.delegate(how, c)
			findVariable(f.locals, local.name, exactly).value = delegate
			return delegate
		}
	}
	if !afterDot && asIterator(v) != nil {
		v, afterDot = f.dereferenced(v), c.name == "Get"
	}
	if afterDot && v.kind() == object.KindObject {
		if result, ok := f.callValue(v, c); ok {
			return result
		}
	}
	return f.callOn(v, c)
}

func (f *frame) callOn(v value, c *cppCall) value {
	u := v.unknown
	if v.kind() == object.KindObject {
		u = f.in.unknownIn(v)
	}
	result, ok := value{}, false
	switch {
	case u != nil:
		f.checkUnknownHolder(v, c.name, func(class *object.UClass) bool { return f.in.couldReplicate(class, c.name) })
		if v.unknown != nil && v.settable && !isGetter(c.name) {
			f.spoil(v, u)
		}
		return f.callUnknown(c, u.why)
	case v.kind() == object.KindObject:
		o := f.pointee(v, c.holderOrBlank())
		result, ok = f.callObjectCpp(o, o.GetClass(), c)
	case v.IsValid():
		result, ok = f.callValue(v, c)
	}
	if ok {
		return result
	}
	result = f.callUnknown(c, c.name+" is not modelled")
	if v.t != nil && v.kind() != object.KindObject && v.settable && mayChangeValue(c) && !f.isConstant(c.holder) {
		f.spoil(v, result.unknown)
	}
	return result
}

func (c *cppCall) holderOrBlank() ast.Expr {
	if c.holder == nil {
		return &ast.BadExpr{}
	}
	return c.holder
}

// callValue calls a method of what is not an object: a struct, an array, a world.
func (f *frame) callValue(v value, c *cppCall) (value, bool) {
	if c.receiver = v; v.kind() == object.KindArray {
		f.makeElements(c, elementOf(v.t))
		if len(c.args) > 0 && hasVerb(c.name, "Add Append Emplace Init Insert Push") && v.settable {
			if u := f.in.unknownIn(valueOf(c.args[0])); u != nil { // before room is made for it
				return f.spoil(v, u), true
			}
		}
	}
	if r, found := findRoutine(f.in.scopesOf(v), c.name, f.fitness(c)); found {
		return f.callRoutine(r, v, c), true
	}
	if builtin := cppBuiltins[builtinHolder(v)+"."+c.name]; builtin != nil {
		return builtin(f, c), true
	}
	switch {
	case isVector(v.t):
		return f.callNative(f.coerce(v, vectorType).Addr(), c, false)
	case v.kind() == object.KindStruct && v.Type().Name() != "":
		return f.callNative(f.copy(v).Addr(), c, false)
	case v.t == nil && !isNil(v) && !f.isArchive(v):
		return f.callNative(v.Value, c, false)
	}
	return value{}, false
}

// makeElements turns the braces of Add({1, 2}), and the arguments of Emplace(1, 2), into an element.
func (f *frame) makeElements(c *cppCall, t *object.UProperty) {
	args := f.arguments(c)
	if strings.HasPrefix(c.name, "Emplace") && c.name != "EmplaceAt" {
		c.args, c.written = []ast.Expr{&evaluated{value: f.construct(t, &ast.CompositeLit{Elts: args})}}, nil
	} else if len(args) > 0 && isBraces(args[0]) && c.name == "Append" {
		args[0] = evaluatedAs(args[0], f.construct(c.receiver.t, args[0]))
	} else if len(args) > 0 && isBraces(args[0]) {
		args[0] = evaluatedAs(args[0], f.construct(t, args[0]))
	}
}

// builtinHolder returns the name under which cppBuiltins has v's methods.
func builtinHolder(v value) string {
	switch {
	case v.kind() == object.KindArray:
		return "TArray"
	case v.kind() == object.KindStruct:
		return "struct"
	case v.isText():
		return "FString"
	}
	return goTypeName(v.Type())
}

// callObjectCpp calls the function of that name which an object of class would have.
func (f *frame) callObjectCpp(o *object.UObject, class *object.UClass, c *cppCall) (value, bool) {
	name, isBody := strings.CutSuffix(c.name, "_Implementation")
	routed := !isBody && class == o.GetClass()
	for at := class; at != nil; at = at.Super {
		s, fn := f.in.scopeOf(at), at.FindFunction(name)
		if s == nil {
			if fn != nil && !at.IsNative() && at.Super.FindFunction(name) != fn {
				return f.callUFunction(o, fn, c, routed), true
			}
			continue
		}
		r, found := findRoutine([]*scope{s}, name, f.fitness(c))
		if !found {
			continue
		}
		if rpc := class.FindFunction(s.nameOf(name)); routed && rpc != nil && rpc.HasAnyFunctionFlags(object.FUNC_Net) {
			f.noteUse(nil, rpc.GetName())
			return f.callUFunction(o, rpc, f.withDefaults(r, c), true), true
		}
		return f.callRoutine(r, makeObject(o), c), true
	}
	if builtin := cppBuiltins["UObject."+name]; builtin != nil {
		c.receiver = makeObject(o)
		return builtin(f, c), true
	}
	if fn := findFunction(goClassOf(class), name); fn != nil {
		return f.callUFunction(o, fn, c, routed), true
	}
	mayChange := isGameObject(o) || len(f.in.cpp.building) > 0 && o != o.GetClass().GetDefaultObject()
	c.name = name
	return f.callNative(reflect.ValueOf(o.Self()), c, mayChange)
}

// withDefaults adds the arguments that a call of an RPC leaves out, and empties the stand-ins that are unknown.
func (f *frame) withDefaults(r routine, c *cppCall) *cppCall {
	for _, param := range r.Params[len(f.arguments(c)):] {
		v := f.callee(routine{r.scope, nil}, value{}, param.Initial).bound(param.Type, param.Initial.Value())
		c.args = append(c.args, &evaluated{value: v})
	}
	for i, param := range r.Params {
		t := f.in.standInType(param.Type)
		if f.in.cppType(param.Type) == nil && f.coerced(f.evalFor(c.args[i], t), t).unknown != nil {
			f.in.needCertainty()
			f.user.tell(f.user.code.At(f.user.pos), nil, func() string {
				return fmt.Sprintf("%s is unknown, and has a stand-in, so %s is sent an empty one.", param.Name, c.name)
			})
			c.args[i] = &evaluated{value: zero(t)}
		}
	}
	return c
}

// callUFunction calls an RPC, or a function that is not written in C++.
func (f *frame) callUFunction(o *object.UObject, fn *object.UFunction, c *cppCall, routed bool) value {
	args := f.arguments(c)
	if len(args) > len(fn.PropertyLink) { // Unreal passes more to a hook
		all, suited := args, []ast.Expr(nil)
		for _, p := range fn.PropertyLink {
			if i := slices.IndexFunc(all, func(arg ast.Expr) bool { return valueOf(arg).kind() == kindOf(p) }); i >= 0 {
				suited, all = append(suited, all[i]), all[i+1:]
			}
		}
		args = suited
	}
	call := func() value {
		return f.callFunction(o, fn, &ast.CallExpr{Args: args}, routed && fn.HasAnyFunctionFlags(object.FUNC_Net))
	}
	if fn.Return != nil {
		return call()
	}
	return f.strict("the call of "+fn.GetName(), call)
}

// callParent is Super::F(). The engine has already run its own part of most hooks.
func (f *frame) callParent(parent *object.UClass, c *cppCall) value {
	h := cppHook(parent, c.name)
	if h != nil && h.Mode != hook.Instead && parent.FindFunction(h.Name) == nil {
		return makeBool(false)
	}
	if s := f.in.scopeOf(parent); h != nil && s == nil {
		c.name = h.Name
	}
	if result, ok := f.callObjectCpp(f.self, parent, c); ok {
		return result
	}
	f.arguments(c)
	c.written = nil // what is passed on is not filled in
	return f.callUnknown(c, "the engine's own "+c.name+" is not modelled")
}

// callNative calls a method that is written in Go. Arguments beyond its own are options that are not modelled.
func (f *frame) callNative(receiver reflect.Value, c *cppCall, mayChange bool) (value, bool) {
	index, ok := f.in.goType(receiver.Type()).methods.get(c.name)
	if !ok || receiver.Type().Method(index).Name != c.name {
		return value{}, false
	}
	args, method := f.arguments(c), receiver.Method(index).Type()
	if !method.IsVariadic() {
		args = args[:min(len(args), method.NumIn())]
	}
	call := func() value {
		result, _ := f.callMethod(receiver, c.name, &ast.CallExpr{Args: args}, mayChange)
		return result
	}
	switch {
	case mayChange && !isGetter(c.name):
		return f.strict("the call of "+c.name, call), true
	case c.template != nil: // GetPlayerState<T>()
		return f.castTo(call(), c.template), true
	}
	return call(), true
}

// castTo is Cast<T>(v).
func (f *frame) castTo(v value, class ast.Expr) value {
	t := f.in.pointerTo(class)
	u := f.in.unknownIn(v)
	switch {
	case u != nil:
		return u.as(t)
	case v.kind() != object.KindObject:
		return unknownBecause("that is not an object here").unknown.as(t)
	case v.live() == nil && t == nil:
		return makeObject(nil)
	case t == nil && f.in.implements(v.live().GetClass(), decl.NameOf(class)):
		return makeObject(v.live())
	case t == nil:
		return unknownBecause("the class %s is not modelled", decl.NameOf(class))
	}
	result := f.cast(v, t)
	if o := v.live(); o != nil && result.pointer() == nil && o.GetClass().IsNative() &&
		isA[ue.UActorComponent](o.GetClass()) {
		return unknownBecause("SetDefaultSubobjectClass is not modelled").unknown.as(t)
	}
	return result
}

func (in *Interp) implements(class *object.UClass, name string) bool {
	return slices.ContainsFunc(in.classScopes(class), func(s *scope) bool {
		return s.Parent == name || slices.Contains(s.Cpp.Interfaces, name)
	})
}
