package lang

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// A routine is a function of C++ in its scope. For an initializer there is no function.
type routine struct {
	*scope
	*decl.Function
}

func (r routine) title() string {
	name := strings.TrimSuffix(r.scope.Cpp.Name, "::")
	if r.Function == nil {
		return name
	}
	return strings.TrimPrefix(name+"::"+r.Function.Name, "::")
}

func (r routine) result() ast.Expr {
	if r.Function == nil {
		return nil
	}
	return r.Result
}

func (r routine) isBlueprintEvent() bool {
	return decl.Find(r.Function.Cpp.Specifiers, "BlueprintImplementableEvent") != nil
}

func (r routine) whyNoCode() string {
	if r.isBlueprintEvent() {
		return r.Function.Name + " is left to a Blueprint"
	}
	return "no file defines " + r.title()
}

// findRoutine returns the overload that fits best, in the first scope that has any. With no fitness, any fits.
func findRoutine(scopes []*scope, name string, fitness func(*decl.Function) int) (best routine, found bool) {
	for _, s := range scopes {
		most := -1
		for _, fn := range s.functions[name] {
			fit := 0
			if fitness != nil {
				fit = fitness(fn)
			}
			if fit > most {
				best, most = routine{s, fn}, fit
			}
		}
		if most >= 0 {
			return best, true
		}
	}
	return routine{}, false
}

// fitness returns how well a function's parameters suit a call: below 0 if they do not.
func (f *frame) fitness(c *cppCall) func(*decl.Function) int {
	return func(fn *decl.Function) (fit int) {
		if n := len(c.args); n > len(fn.Params) || n < len(fn.Params) && fn.Params[n].Initial == nil {
			return -1
		}
		if c.template != nil && !fn.Cpp.Template && fn.File != libraryFile {
			return -1
		} else if fn.File == f.code.File {
			fit++
		}
		for i, arg := range f.arguments(c) {
			v, t := valueOf(arg), f.in.cppType(fn.Params[i].Type)
			switch {
			case v.t == nil || t == nil:
				fit += 2
			case f.suits(v, t):
				fit += 6
			case v.kind() == kindOf(t) && v.kind() != object.KindStruct:
				fit += 4
			case (v.kind() == object.KindStruct) != (kindOf(t) == object.KindStruct) && fn.File == libraryFile:
				return -1
			}
		}
		return fit
	}
}

const libraryFile = "library.h"

func (in *Interp) cppFrame(r routine, code *decl.Code, self *object.UObject) *frame {
	f := &frame{in: in, code: code, routine: r, self: self, body: &body{title: r.title()}}
	if f.user = f; self != nil {
		f.world = worldOf(self)
	}
	if r.class != nil {
		f.body.parent = r.class.Super
	} else if self != nil {
		f.body.parent = self.GetClass().Super
	}
	return f
}

// callee returns the frame in which f has a routine run, on an object, a struct or nothing.
func (f *frame) callee(r routine, this value, code *decl.Code) *frame {
	var self *object.UObject
	if this.kind() == object.KindObject && r.scope.Name != "TWeakObjectPtr" {
		self, this = this.pointer(), value{}
	}
	inner := f.in.cppFrame(r, code, self)
	inner.this, inner.world, inner.looking, inner.pos = this, f.world, f.looking, code.Base
	inner.this.address, inner.archive = false, f.archive
	if r.isLibrary || r.Function == nil || r.Function.Cpp.Macro {
		inner.user = f.user
	}
	return inner
}

// nested runs do as the frame f, which C++ has called.
func (f *frame) nested(do func()) {
	if f.in.depth > maxCalls/4 {
		f.in.needCertainty() // a recursion that only an unknown value would end
	}
	if err := f.in.run(f, do); err != nil {
		panic(err)
	}
}

func (f *frame) callRoutine(r routine, this value, c *cppCall) value {
	if r.Code == nil {
		if !r.isBlueprintEvent() && !r.Function.Cpp.Const {
			f.stop("%s", r.whyNoCode())
		}
		return f.callUnknown(c, r.whyNoCode())
	}
	inner := f.callee(r, this, r.Code)
	args := f.arguments(c)
	for i, param := range r.Params {
		var v value
		switch {
		case i < len(args):
			v = f.bound(param.Type, args[i])
		case param.Initial != nil:
			v = f.callee(routine{r.scope, nil}, value{}, param.Initial).bound(param.Type, param.Initial.Value())
		default:
			v = unknownBecause("%s is not passed here", param.Name)
		}
		if len(r.Function.Specifiers) > 0 && f.in.cppType(param.Type) == nil && v.IsValid() && v.IsZero() {
			v = unknownBecause("%s is a stand-in for a %s", param.Name, decl.TypeText(referent(param.Type)))
		}
		inner.addLocal(param.Name, param.Type, v, param.Cpp.Const)
	}
	if r.Function.Cpp.Macro { // it stands where it is used
		inner.self, inner.this, inner.locals = f.self, f.this, slices.Concat(f.locals, inner.locals)
	}
	result := inner.runCppBody(r.Code.Body, r.Result != nil)
	if result.unknown != nil && inner.user != inner { // nothing has been said of what it skipped
		result.unknown.ran = false
	}
	return result
}

func (f *frame) runCppBody(body *ast.BlockStmt, hasResult bool) value {
	doubt := f.in.cpp.doubt
	f.nested(func() { f.execAll(body.List) })
	f.in.cpp.doubt = doubt
	if f.lasting != nil && !hasResult {
		f.pos = f.lasting.pos
		f.skip(f.lasting.as(nil).unknown)
	}
	u := f.result.unknown
	if f.lasting != nil && hasResult {
		u = f.lasting.unknown
	}
	if u != nil {
		f.result = value{unknown: &unknown{why: u.why, t: u.t, ran: true}, place: f.result.place}
	}
	return f.result
}

// A closure is a lambda, a pointer to a member function, or a delegate.
type closure struct {
	call  func(f *frame, object value, args []ast.Expr) value
	owner *object.UObject // what a delegate is bound to
	name  string          // of a member function
}

func (c *closure) value() value { return value{Value: reflect.ValueOf(c)} }

func asClosure(v value) *closure {
	if !v.IsValid() {
		return nil
	}
	c, _ := reflect.TypeAssert[*closure](v.Value)
	return c
}

func (f *frame) closureOf(e *ast.FuncLit) value {
	outer := *f
	outer.locals = slices.Clone(f.locals)
	if captures := decl.NameOf(e.Type.TypeParams.List[0].Type); !strings.Contains(captures, "&") {
		for i, local := range outer.locals {
			outer.locals[i].value = f.bound(nil, &evaluated{value: local.value})
		}
	}
	call := func(caller *frame, _ value, args []ast.Expr) value {
		inner := outer
		inner.locals, inner.result, inner.lasting, inner.user = slices.Clone(outer.locals), value{}, nil, &inner
		inner.routine.Function = nil // its result's type is deduced
		for i, param := range e.Type.Params.List[:min(len(args), len(e.Type.Params.List))] {
			inner.addLocal(param.Names[0].Name, param.Type, caller.bound(param.Type, args[i]), false)
		}
		return inner.runCppBody(e.Body, true)
	}
	return (&closure{call: call, owner: f.self}).value()
}

// methodPointer evaluates the ADoor::Close of &ADoor::Close.
func (f *frame) methodPointer(e ast.Expr) (value, bool) {
	qualifier, name := decl.CutName(decl.NameOf(e))
	if qualifier != "ThisClass" && f.in.cppClass(qualifier) == nil {
		return value{}, false
	}
	return methodNamed(name).value(), true
}

func methodNamed(name string) *closure {
	return &closure{name: name, call: func(f *frame, o value, args []ast.Expr) value {
		return f.callOn(o, &cppCall{name: name, args: args, isEvaluated: true})
	}}
}
