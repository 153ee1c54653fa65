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

const validateSuffix = "_Validate"

var (
	functionSpecifiers = []string{
		"Server", "Client", "NetMulticast", "Reliable", "Unreliable", "WithValidation", "Remote",
	}
	functionFlags = []object.EFunctionFlags{
		object.FUNC_NetServer, object.FUNC_NetClient, object.FUNC_NetMulticast, object.FUNC_NetReliable, 0,
		object.FUNC_NetValidate, object.FuncRemote,
	}
)

// isFunctionSpecifier reports whether a word after the parameters cannot be a result type. Remote can: see withRemote.
func isFunctionSpecifier(name string) bool {
	return !strings.EqualFold(name, "Remote") &&
		slices.ContainsFunc(functionSpecifiers, func(s string) bool { return strings.EqualFold(s, name) })
}

// withRemote reads a result type of Remote as the specifier, unless the script has a type of that name.
func (b *classBuilder) withRemote(d *decl.Function) *decl.Function {
	result, isName := d.Result.(*ast.Ident)
	if !isName || !strings.EqualFold(result.Name, "Remote") || b.in.findType(result.Name) != nil {
		return d
	}
	rpc := *d
	rpc.Result, rpc.Specifiers = nil, append([]decl.Setting{{Path: []string{"Remote"}, Pos: d.Pos}}, d.Specifiers...)
	return &rpc
}

func (b *classBuilder) declaredFunction(name string) *decl.Function {
	for _, fn := range b.d.Functions {
		if strings.EqualFold(fn.Name, name) {
			return fn
		}
	}
	return nil
}

// function returns one that has been added, or nil.
func (b *classBuilder) function(name string) *object.UFunction {
	for _, fn := range b.Functions {
		if strings.EqualFold(fn.GetName(), name) {
			return fn
		}
	}
	return nil
}

func (b *classBuilder) property(name string) *object.UProperty {
	i := slices.IndexFunc(b.properties, func(p *object.UProperty) bool { return strings.EqualFold(p.Name, name) })
	if i >= 0 {
		return b.properties[i]
	}
	return b.Parent.FindProperty(name)
}

func (b *classBuilder) addFunctions() {
	for _, validators := range []bool{false, true} { // a _Validate may be written above its RPC
		for _, d := range b.d.Functions {
			within(d.Name, d.Line, func() {
				if rpc, isValidator := decl.CutSuffixFold(d.Name, validateSuffix); b.declaredFunction(d.Name) != d {
					fail("it is declared twice (case makes no difference); rename one")
				} else if isValidator && validators {
					b.addValidator(rpc, d)
				} else if !isValidator && !validators {
					b.addFunction(b.withRemote(d))
				}
			})
		}
	}
	b.addNetworkingHooks()
}

func (b *classBuilder) addFunction(d *decl.Function) {
	body := b.body(d)
	s, afterParent := b.signature(d, body)
	fn := object.NewFunction(d.Name, s.params)
	fn.Return, fn.FunctionFlags = s.result, readFunctionFlags(d.Specifiers)
	fn.Overrides = b.yieldingHook(d, body) != nil
	if fn.FunctionFlags != 0 && (isCallback(d.Name) || fn.Overrides) {
		fail("the engine calls a function of that name itself, so it cannot be an RPC; " +
			"remove the specifiers, and call an RPC from it")
	}
	fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value {
		if afterParent && fn.Super != nil {
			// PreLogin is the one such hook with a result, and a parent's refusal stands.
			refusal := fn.Super.Func(o, args)
			if s.result != nil && !refusal.IsZero() {
				return refusal
			}
		}
		return b.in.invoke(body, o, args)
	}
	b.Functions = append(b.Functions, fn)
}

func readFunctionFlags(specifiers []decl.Setting) (flags object.EFunctionFlags) {
	given := readSpecifiers(specifiers, functionSpecifiers...)
	for i, name := range functionSpecifiers {
		if given.has(name) {
			flags |= functionFlags[i]
		}
	}
	if given.has("Reliable") && given.has("Unreliable") {
		fail("it cannot be both Reliable and Unreliable; keep one")
	}
	return flags
}

func (b *classBuilder) addValidator(rpc string, d *decl.Function) {
	fn, inherited := b.function(rpc), b.Parent.FindFunction(rpc)
	if fn == nil && inherited == nil {
		fail("there is no %s for it to validate; declare that RPC, as WithValidation", rpc)
	} else if fn == nil { // only the validation is overridden
		fn = object.NewFunction(inherited.GetName(), inherited.PropertyLink)
		fn.Func = inherited.Func
		b.Functions = append(b.Functions, fn)
	}
	if !fn.HasAnyFunctionFlags(object.FUNC_NetValidate) &&
		(inherited == nil || !inherited.HasAnyFunctionFlags(object.FUNC_NetValidate)) {
		fail("it would never run; add WithValidation to %s", rpc)
	}
	body := b.body(d)
	if len(d.Specifiers) > 0 || kindOf(body.result) != object.KindBool ||
		!slices.EqualFunc(body.params, fn.PropertyLink, sameType) {
		fail("declare it as func %s(%s) bool", d.Name, strings.Join(parameterList(fn.PropertyLink), ", "))
	}
	fn.Validate = func(o *object.UObject, args []reflect.Value) bool { return b.in.invoke(body, o, args).Bool() }
}

func sameType(a, b *object.UProperty) bool {
	return a == b || a != nil && b != nil && a.Type == b.Type && !differentEnums(a, b)
}

// body resolves a function's declared types, and checks its code as far as can be done before it runs.
func (b *classBuilder) body(d *decl.Function) *body {
	out := &body{title: b.Name + "." + d.Name, parent: b.Parent, code: d.Code, blueprint: b.Blueprint}
	out.itemsOf, _ = hook.FindForItem(d.Name)
	for _, param := range d.Params {
		within("parameter "+param.Name, param.Line, func() {
			if isReserved(param.Name) {
				fail("that is a word of the language; choose another name")
			}
			if p := b.in.resolveType(param.Type).Named(param.Name); param.Name == "_" {
				out.params = append(out.params, p)
			} else {
				out.params = appendMember(out.params, p)
			}
		})
	}
	name, ok := d.Result.(*ast.Ident)
	if ok && b.in.findType(name.Name) == nil && suggest.Closest(name.Name, functionSpecifiers) != "" {
		failSpecifier(name.Name, functionSpecifiers)
	} else if d.Result != nil {
		out.result = b.in.resolveType(d.Result)
	}
	f := &frame{in: b.in, code: d.Code, body: out}
	f.checkBody()
	b.checkCalls(f)
	return out
}

// checkCalls finds calls of functions that do not exist. Other names must wait, since any may be a label.
func (b *classBuilder) checkCalls(f *frame) {
	f.inspect(func(n ast.Node) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			return
		}
		name, ok := call.Fun.(*ast.Ident)
		if !ok || b.declaredFunction(name.Name) != nil || b.in.hasFunction(b.Parent, name.Name) {
			return
		}
		if builtin, ok := b.in.findBuiltin(name.Name); ok {
			builtin.checkArguments(name.Name, call)
		} else if b.in.findType(name.Name) == nil {
			names := slices.Concat(b.in.memberNames(b.Parent), builtins.names, b.in.typeNames())
			for _, d := range b.d.Functions {
				names = append(names, d.Name)
			}
			fail("there is no function %s%s", name.Name, suggest.Hint(name.Name, names))
		}
	})
}

// inspect visits every node of the frame's code, and gives a failure that node's line.
func (f *frame) inspect(visit func(ast.Node)) {
	at := f.code.Body.Pos()
	if err := catch(func() {
		ast.Inspect(f.code.Body, func(n ast.Node) bool {
			if n != nil {
				at = n.Pos()
				visit(n)
			}
			return true
		})
	}); err != nil {
		failAt(f.code.At(at).Line, "%s", err.Message)
	}
}

// checkBody checks the types that the frame's code names, and its return statements.
func (f *frame) checkBody() {
	wantsResult, returns := f.body != nil && f.body.result != nil, false
	f.inspect(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.ArrayType:
			f.in.resolveType(n)
		case *ast.CompositeLit:
			if name, ok := n.Type.(*ast.Ident); ok && name.Name != inferredType {
				f.in.resolveType(name)
			}
		case *ast.ValueSpec:
			if n.Type != nil {
				f.in.resolveType(n.Type)
			}
		case *ast.ReturnStmt:
			if returns = true; wantsResult && len(n.Results) != 1 {
				fail("return needs one value, of type %s", typeName(f.body.result))
			} else if !wantsResult && len(n.Results) > 0 {
				fail("there is no result to return here; a function that has one gives its type after the parameters")
			}
		}
	})
	if wantsResult && !returns {
		fail("it never returns its %s; end it with a return", typeName(f.body.result))
	}
}
