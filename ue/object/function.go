package object

import (
	"reflect"
)

// EFunctionFlags say how a function travels.
type EFunctionFlags uint8

// An RPC is declared with exactly one of the first three flags, or with FuncRemote.
const (
	FUNC_NetServer EFunctionFlags = 1 << iota
	FUNC_NetClient
	FUNC_NetMulticast
	FUNC_NetReliable
	FUNC_NetValidate
	// FuncBackground marks an RPC that is sent all the time, as moves are. Like acks, such calls do
	// not keep a world from counting as settled.
	FuncBackground
	// FuncRemote marks an RPC that runs at the other end of its actor's connection, whichever end calls. It stands
	// in place of the first three flags. Registering it adds FUNC_NetServer and FUNC_NetClient: it goes both ways.
	FuncRemote

	FUNC_Net = FUNC_NetServer | FUNC_NetClient | FUNC_NetMulticast
)

// FunctionCallspace is the set of places where a call runs.
type FunctionCallspace uint8

// A multicast on the server is both remote and local.
const (
	FunctionCallspace_Absorbed FunctionCallspace = 0
	FunctionCallspace_Remote   FunctionCallspace = 1
	FunctionCallspace_Local    FunctionCallspace = 2
)

// UFunction describes a function that the engine calls by name: an RPC, an OnRep, or any function
// of a scripted class. Its properties are its parameters.
type UFunction struct {
	UStruct
	FunctionFlags EFunctionFlags
	Return        *UProperty // nil if it returns nothing, as an RPC must
	Super         *UFunction // the parent class's function of this name, which it overrides
	// Overrides says that a scripted function stands for the engine's method of its name, such as Destroyed. The
	// hooks of the first release, such as BeginPlay, need not say so.
	Overrides bool

	// Func is the body: for an RPC, the _Implementation. Its result is the zero Value if Return is nil.
	Func func(o *UObject, args []reflect.Value) reflect.Value
	// Validate is the _Validate of a function with FUNC_NetValidate.
	Validate func(o *UObject, args []reflect.Value) bool

	thunk *UProperty // a native RPC's func field
}

// HasAnyFunctionFlags reports whether fn has at least one of flags.
func (fn *UFunction) HasAnyFunctionFlags(flags EFunctionFlags) bool {
	return fn.FunctionFlags&flags != 0
}

// ProcessEvent calls a function wherever it belongs: on the other machine, here, both or neither.
func (o *UObject) ProcessEvent(fn *UFunction, args ...reflect.Value) (result reflect.Value) {
	callspace := o.self.GetFunctionCallspace(fn)
	if callspace&FunctionCallspace_Remote != 0 {
		o.self.CallRemoteFunction(fn, args)
	}
	if callspace&FunctionCallspace_Local != 0 {
		result = fn.Func(o, args)
	}
	return result
}

// bindThunks fills each of o's RPC fields with a function that goes through ProcessEvent. It is the
// body that Unreal's header tool writes for an RPC.
func (o *UObject) bindThunks() {
	for index := range len(o.class.NetFields) + len(o.class.LaterFunctions) {
		field, _ := o.class.NetField(index)
		fn := field.Function
		if fn == nil || fn.thunk == nil {
			continue
		}
		thunk := reflect.MakeFunc(fn.thunk.Type, func(args []reflect.Value) []reflect.Value {
			o.ProcessEvent(fn, args...)
			return nil
		})
		fn.thunk.ValueIn(o).Set(thunk)
	}
}

// callMethod returns a body that calls a Go method by name. It goes through Self, so a subclass's
// method overrides its parent's.
func callMethod(name string) func(*UObject, []reflect.Value) reflect.Value {
	return func(o *UObject, args []reflect.Value) (result reflect.Value) {
		method := o.class.methods[name]
		in := append([]reflect.Value{reflect.ValueOf(o.self)}, args...)
		out := method.Func.Call(in)
		if len(out) > 0 {
			result = out[0]
		}
		return result
	}
}
