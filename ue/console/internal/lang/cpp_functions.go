package lang

import (
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// C++ calls C++ directly, so it can have overloads and references. A class gets a UFunction for each name as well,
// through which the engine and the prompt call in.

func (b *cppBuilder) addFunctions() {
	for _, d := range b.d.Functions {
		overloads := b.scope.functions[d.Name]
		first := overloads[max(0, slices.IndexFunc(overloads, func(fn *decl.Function) bool {
			return fn.Cpp.Reflected
		}))]
		skipped := d.Cpp.Constructor || d.Name == "GetLifetimeReplicatedProps" ||
			strings.HasPrefix(d.Name, "operator") ||
			strings.HasSuffix(d.Name, validateSuffix) || d.Code == nil && !d.Cpp.Reflected
		if d == first && !skipped {
			b.in.orLeaveOut(d.Pos, d.Name, func() { b.addFunction(d) })
		}
	}
	for _, p := range b.properties {
		if p.Replicated && p.Struct != nil && p.Struct.FastArrayItems != nil {
			b.addItemCallbacks(p)
		}
	}
}

// cppHook returns the hook that a function of a child of parent overrides, or nil.
func cppHook(parent *object.UClass, name string) *hook.Hook {
	if isA[ue.UActorComponent](parent) && name == "TickComponent" {
		return hook.Tick
	}
	if h := hook.Find(name); h != nil && h.Name == name && !h.OfItem() && hasHook(parent, h) {
		return h
	}
	return nil
}

func (b *cppBuilder) addFunction(d *decl.Function) {
	r, name, flags := routine{b.scope, d}, d.Name, readFunctionFlags(d.Specifiers)
	h, inherited, notified := cppHook(b.Parent, name), b.Parent.FindFunction(name), b.notifiedBy(name)
	var s signature
	switch {
	case flags != 0 && (inherited != nil || h != nil):
		name, h, s = b.rename(d.Pos, name), nil, b.ownSignature(d, true)
	case h != nil:
		name, s = h.Name, signatureOf(h)
	case inherited != nil:
		s = signature{inherited.PropertyLink, inherited.Return}
	case notified != nil && len(d.Params) > 0:
		s.params = []*object.UProperty{notified.Named(d.Params[0].Name)}
	case notified == nil:
		s = b.ownSignature(d, flags != 0)
	}
	if b.function(name) != nil || h == nil && findHook(name) != nil && flags == 0 {
		return
	}
	fn := object.NewFunction(name, s.params)
	fn.Return, fn.FunctionFlags, fn.Overrides = s.result, flags, h != nil
	fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value { return b.in.enterCpp(r, fn, o, args) }
	b.adaptHook(h, fn, r)
	b.addValidator(fn, d)
	b.Functions = append(b.Functions, fn)
}

func (b *cppBuilder) ownSignature(d *decl.Function, travels bool) (s signature) {
	for _, param := range d.Params {
		if travels && isMap(referent(param.Type)) {
			fail("a map or a set cannot be sent, in Unreal either")
		} else if travels {
			b.in.travellingType(param)
		}
		s.params = append(s.params, b.in.standInType(param.Type).Named(param.Name))
	}
	if d.Result != nil {
		s.result = b.in.standInType(d.Result)
	}
	return s
}

func (b *cppBuilder) addValidator(fn *object.UFunction, d *decl.Function) {
	overloads := b.scope.functions[d.Name+validateSuffix]
	if len(overloads) == 0 || overloads[0].Code == nil {
		if fn.HasAnyFunctionFlags(object.FUNC_NetValidate) {
			b.in.note(d.Pos, "No file defines %s%s, so every call is accepted.", d.Name, validateSuffix)
			fn.FunctionFlags &^= object.FUNC_NetValidate
		}
		return
	}
	r := routine{b.scope, overloads[0]}
	fn.Validate = func(o *object.UObject, args []reflect.Value) bool {
		f, result := b.in.runCpp(r, o, value{}, b.in.passed(fn.PropertyLink, args))
		valid, known := f.knownResult(r, result, boolType, "the call is accepted")
		return !known || valid.Bool()
	}
}

// adaptHook serves the hooks whose shape in Unreal is not what it is here.
func (b *cppBuilder) adaptHook(h *hook.Hook, fn *object.UFunction, r routine) {
	in, plain := b.in, fn.Func
	switch {
	case h == hook.Tick && isA[ue.UActorComponent](b.Parent):
		fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value {
			if p := o.GetClass().FindProperty(canEverTick); p == nil || p.ValueIn(o).Bool() {
				plain(o, args)
			}
			return reflect.Value{}
		}
	case h == hook.PreLogin:
		fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value {
			refusal := newVariable(stringType, nil)
			address, id := unknownBecause("a player's address is not passed"), unknownBecause("ids are not modelled")
			in.runCpp(r, o, value{}, []value{in.fromGo(args[0]), address, id, refusal})
			return refusal.Value
		}
	case h == hook.GetSeamlessTravelActorList:
		fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value {
			list := newVariable(fn.Return, nil)
			in.runCpp(r, o, value{}, []value{in.fromGo(args[0]), list})
			return list.Value
		}
	case h == hook.ReplicateSubobjects:
		fn.Func = func(o *object.UObject, args []reflect.Value) reflect.Value {
			channel := &subobjectChannel{}
			passed := []value{{Value: reflect.ValueOf(channel)}, unknownBecause("the bunch is not modelled")}
			in.runCpp(r, o, value{}, append(passed, in.passed(fn.PropertyLink, args)...))
			return reflect.ValueOf(distinctSubobjects(channel.sent))
		}
	}
}

// A subobjectChannel is the UActorChannel that ReplicateSubobjects is given.
type subobjectChannel struct{ sent []*object.UObject }

// passed makes values of what the engine or the prompt passes to a function.
func (in *Interp) passed(params []*object.UProperty, args []reflect.Value) (values []value) {
	for i, p := range params {
		v := zero(p)
		if args[i].IsValid() && args[i].Type() == p.Type {
			v.Set(args[i])
		} else {
			v = in.fromGo(args[i])
		}
		values = append(values, v)
	}
	return values
}

// enterCpp runs a routine for whoever calls its UFunction.
func (in *Interp) enterCpp(r routine, fn *object.UFunction, o *object.UObject, args []reflect.Value) reflect.Value {
	values := in.passed(fn.PropertyLink, args)
	if fn.Overrides {
		values = in.align(values, r.Params)
	}
	f, result := in.runCpp(r, o, value{}, values)
	if fn.Return == nil {
		return reflect.Value{}
	}
	remedy := "the parent's answer is used"
	if !fn.Overrides {
		remedy = ""
	}
	v, known := f.knownResult(r, result, fn.Return, remedy)
	if !known && fn.Overrides {
		v = f.parentsAnswer(fn, args)
	}
	if v.unknown != nil || !v.IsValid() {
		return zero(fn.Return).Value
	}
	return v.Value
}

// align gives each parameter the next of the engine's arguments, if that suits it. Unreal passes some that we lack.
func (in *Interp) align(args []value, params []*decl.Variable) (aligned []value) {
	for _, param := range params {
		if t := in.cppType(param.Type); len(args) > 0 && kindOf(t) == args[0].kind() {
			aligned, args = append(aligned, args[0]), args[1:]
		} else {
			aligned = append(aligned, unknownBecause("the engine here does not pass %s", param.Name))
		}
	}
	return aligned
}

// runCpp calls a routine from outside C++. The result is unknown if it stopped.
func (in *Interp) runCpp(r routine, o *object.UObject, this value, args []value) (f *frame, result value) {
	f, result = in.cppFrame(r, &decl.Code{Pos: r.Function.Pos, Cpp: true}, o), unknownBecause("the function stopped")
	if !this.IsValid() {
		this = makeObject(o)
	}
	in.fromEngine(f, func() {
		in.host.Enter(o, r.Function.Name)
		defer in.host.Leave()
		if r.Code == nil {
			f.tell(r.Function.Pos, nil, func() string { return "nothing runs, since " + r.whyNoCode() + "." })
			return
		}
		result = f.callRoutine(r, this, &cppCall{args: evaluatedAll(args), isEvaluated: true})
	})
	return f, result
}

// fromEngine runs C++ as the frame f. A failure does not unwind through the engine.
func (in *Interp) fromEngine(f *frame, do func()) {
	if f.world == nil || in.halted || in.depth > 0 && in.pending != nil {
		return
	}
	if in.depth == 0 {
		in.cpp.tidy()
	}
	if err := in.run(f, func() { f.untilStop(do) }); err != nil && in.depth > 0 {
		in.pending = err
	} else if err != nil {
		in.host.Failed(f.world, err)
	}
}

// knownResult converts what a routine returned. If that is unknown it says what is done instead; with no remedy,
// the caller is the prompt's language, and fails.
func (f *frame) knownResult(r routine, result value, t *object.UProperty, remedy string) (v value, known bool) {
	if f.world == nil || f.in.halted || f.in.pending != nil && f.in.depth > 0 {
		return value{}, false
	}
	if v = f.coerced(result, t); v.unknown == nil {
		return v, true
	}
	message := "the result of " + r.title() + " is unknown, since " + v.unknown.why
	if remedy == "" && f.in.depth > 0 {
		f.in.pending = &Error{Message: message}
	} else if remedy != "" {
		f.tell(r.Function.Pos, f.world, func() string { return message + "; " + remedy + "." })
	}
	return v, false
}

func (f *frame) parentsAnswer(fn *object.UFunction, args []reflect.Value) (v value) {
	if f.world != nil {
		c := &cppCall{name: fn.GetName(), args: evaluatedAll(f.in.passed(fn.PropertyLink, args)), isEvaluated: true}
		_ = catch(func() { v = f.coerced(f.callParent(f.body.parent, c), fn.Return) }) // it too may not know
	}
	return v
}

// addItemCallbacks has the class pass on the engine's calls for a fast array: to the item, and then to the array.
func (b *cppBuilder) addItemCallbacks(p *object.UProperty) {
	in, itemType := b.in, p.Struct.FastArrayItems.Array.Inner
	for _, h := range []*hook.Hook{hook.PreReplicatedRemove, hook.PostReplicatedAdd, hook.PostReplicatedChange} {
		ofItem, _ := findRoutine(in.scopesOf(zero(itemType)), h.Name, nil)
		ofArray, _ := findRoutine(in.scopesOf(zero(p)), h.Name, nil)
		if ofItem.Function == nil && ofArray.Function == nil {
			continue
		}
		fn := object.NewFunction(p.Name+"_"+h.Name, []*object.UProperty{itemType.Named("item")})
		fn.Func = func(o *object.UObject, args []reflect.Value) (none reflect.Value) {
			array := propertyOf(o, o.GetClass().FindProperty(p.Name))
			items := array.member(p.Struct.FastArrayItems)
			i := indexOfItem(items, args[0])
			if i >= 0 && ofItem.Function != nil {
				in.runCpp(ofItem, o, in.element(items, i), []value{array})
			}
			if i >= 0 && ofArray.Function != nil {
				in.runCpp(ofArray, o, array,
					[]value{in.fromGo(reflect.ValueOf([]int32{int32(i)})), makeInt(intType, int64(items.Len()))})
			}
			return none
		}
		b.Functions = append(b.Functions, fn)
	}
}

// indexOfItem finds an item by its address, or else by its identity.
func indexOfItem(items value, passed reflect.Value) int {
	if passed.CanAddr() && items.Len() > 0 {
		if i := (passed.UnsafeAddr() - items.Pointer()) / passed.Type().Size(); i < uintptr(items.Len()) {
			return int(i)
		}
	}
	for i := range items.Len() {
		if items.Index(i).Field(0).Equal(passed.Field(0)) {
			return i
		}
	}
	return -1
}
