package ue

import (
	"reflect"

	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// A scripted class cannot override a Go method. As with a Blueprint's events, it has a function that stands
// for one, and the table in package hook says whether that runs after the method or in its place.

// callHook reports a callback, and runs the Go method and then a scripted class's override.
func (w *UWorld) callHook(o *UObject, h *hook.Hook, method func(), args ...reflect.Value) {
	w.traceCallback(o, h.Name, args)
	method()
	callOverride(o, h, args...)
}

// callOverride runs o's scripted override of a hook, if it has one.
func callOverride(o *UObject, h *hook.Hook, args ...reflect.Value) {
	if fn := object.Override(o, h); fn != nil {
		callScript(o, fn, args...)
	}
}

// callScript calls a scripted function with as many of args as it declares.
func callScript(o *UObject, fn *UFunction, args ...reflect.Value) reflect.Value {
	return fn.Func(o, args[:min(len(args), len(fn.PropertyLink))])
}

func (w *UWorld) traceCallback(o *UObject, name string, args []reflect.Value) {
	if w.trace != nil {
		w.trace(trace.Callback{Object: o, Name: name, Args: textOfValues(args)})
	}
}

// CallHook is how a class outside this package runs a callback of its own, as the engine runs BeginPlay: it
// is reported, and then come the Go method and a declared class's function of that name.
func (a *AActor) CallHook(name string, method func(), args ...reflect.Value) {
	a.world.traceCallback(&a.UObject, name, args)
	method()
	class := a.GetClass()
	if fn := class.FindFunction(name); fn != nil && !class.IsNative() {
		callScript(&a.UObject, fn, args...)
	}
}

// The rest ask an object's own class, whether it is scripted or written in Go.

func isSupportedForNetworking(o *UObject) bool {
	if fn := object.Override(o, hook.IsSupportedForNetworking); fn != nil {
		return callScript(o, fn).Bool()
	}
	return o.Self().IsSupportedForNetworking()
}

func (a *AActor) callIsNetRelevantFor(v *FNetViewer) bool {
	if fn := object.Override(&a.UObject, hook.IsNetRelevantFor); fn != nil {
		return callScript(&a.UObject, fn, valuesOf(v.InViewer, v.ViewTarget, v.ViewLocation)...).Bool()
	}
	return a.virtual.IsNetRelevantFor(v)
}

func (a *AActor) callGetNetPriority(v *FNetViewer, waited float32) float32 {
	if fn := object.Override(&a.UObject, hook.GetNetPriority); fn != nil {
		args := valuesOf(v.ViewLocation, v.ViewDir, v.InViewer, v.ViewTarget, waited)
		return float32(callScript(&a.UObject, fn, args...).Float())
	}
	return a.virtual.GetNetPriority(v, waited)
}

func (a *AActor) callGetNetDormancy(v *FNetViewer) bool {
	if fn := object.Override(&a.UObject, hook.GetNetDormancy); fn != nil {
		return callScript(&a.UObject, fn, valuesOf(v.ViewLocation, v.InViewer)...).Bool()
	}
	return a.virtual.GetNetDormancy(v)
}

func (a *AActor) callTornOff() { a.world.callHook(&a.UObject, hook.TornOff, a.virtual.TornOff) }

// callScriptedTick boxes dt only for a class that wants it, since every actor comes here in every frame.
func callScriptedTick(o *UObject, dt float32) {
	if fn := object.Override(o, hook.Tick); fn != nil {
		callScript(o, fn, reflect.ValueOf(dt))
	}
}

// scriptedSubobjects returns what a scripted class's ReplicateSubobjects lists.
func scriptedSubobjects(owner *UObject, flags FReplicationFlags) (subobjects []Object) {
	fn := object.Override(owner, hook.ReplicateSubobjects)
	if fn == nil {
		return nil
	}
	list := callScript(owner, fn, reflect.ValueOf(flags))
	for i := range list.Len() { // a range over Seq2 would put the result on the heap, for every actor's every turn
		if subobject, ok := list.Index(i).Interface().(Object); ok {
			subobjects = append(subobjects, subobject)
		}
	}
	return subobjects
}

// valuesOf boxes arguments of several types for a scripted function.
func valuesOf(args ...any) []reflect.Value {
	values := make([]reflect.Value, len(args))
	for i, arg := range args {
		values[i] = reflect.ValueOf(arg)
	}
	return values
}
