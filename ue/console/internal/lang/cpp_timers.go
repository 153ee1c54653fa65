package lang

import (
	"go/ast"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
)

func init() {
	addCppBuiltin("FTimerManager.SetTimer FTimerManager.SetTimerForNextTick", setTimerCpp)
	addCppBuiltin("FTimerManager.ClearTimer", func(f *frame, c *cppCall) value {
		return f.strict("the timer", func() value {
			f.change()
			f.world.GetTimerManager().ClearTimer(f.timerHandle(f.argument(c, 0)))
			return f.write(f.argument(c, 0), zero(f.argument(c, 0).t)) // it is no longer valid
		})
	})
	addCppBuiltin("FTimerManager.IsTimerActive FTimerManager.TimerExists", func(f *frame, c *cppCall) value {
		return makeBool(f.world.GetTimerManager().IsTimerActive(*f.timerHandle(f.argument(c, 0))))
	})
	addCppBuiltin("FTimerManager.GetTimerRemaining", func(f *frame, c *cppCall) value {
		return makeFloat(floatType,
			float64(f.world.GetTimerManager().GetTimerRemaining(*f.timerHandle(f.argument(c, 0)))))
	})
	for _, how := range []string{"UObject", "UFunction", "Lambda", "WeakLambda"} {
		addCppBuiltin("FTimerDelegate::Create"+how, func(f *frame, c *cppCall) value { return f.delegate(how, c) })
	}
}

// delegate is CreateUObject, BindLambda and their kin. What follows the function is passed to it when it is called.
func (f *frame) delegate(how string, c *cppCall) value {
	args, owner := f.arguments(c), value{}
	if how != "Lambda" {
		owner, args = f.coerce(f.argument(c, 0), objectType), args[1:]
	}
	target := asClosure(valueOf(args[0]))
	if how == "UFunction" {
		target = methodNamed(f.coerce(valueOf(args[0]), stringType).String())
	} else if target == nil {
		return unknownBecause("what the delegate is bound to is not modelled")
	}
	var payload []value
	for _, arg := range args[1:] {
		payload = append(payload, f.bound(nil, arg))
	}
	bound := *target
	bound.call = func(f *frame, _ value, args []ast.Expr) value {
		return target.call(f, owner, append(args, evaluatedAll(payload)...))
	}
	if owner.IsValid() {
		bound.owner = owner.pointer()
	}
	return bound.value()
}

// timerHandle returns the engine's handle for an FTimerHandle of C++, which may name no timer.
func (f *frame) timerHandle(v value) *ue.FTimerHandle {
	if t, ok := f.in.cpp.timers[int32(f.coerce(f.cppMember(v, "Id", nil), intType).Int())]; ok {
		return t.handle
	}
	return &ue.FTimerHandle{}
}

type ownedTimer struct {
	manager *ue.FTimerManager
	handle  *ue.FTimerHandle
}

func setTimerCpp(f *frame, c *cppCall) value {
	return f.strict("the timer", func() value {
		args, handle := f.arguments(c), newVariable(f.in.namedType("FTimerHandle"), nil)
		if c.name == "SetTimer" {
			handle, args = valueOf(args[0]), args[1:]
		}
		callback := valueOf(args[0])
		if callback.kind() == object.KindObject {
			callback, args = f.delegate("UObject", &cppCall{args: args[:2], isEvaluated: true}), args[1:]
		}
		f.in.needKnown(callback)
		numbers := []float32{1e-6, 0, 0} // the rate, whether it loops, and the first delay
		for i, arg := range args[1:min(len(args), 1+len(numbers))] {
			numbers[i] = float32(f.coerce(f.eval(arg), floatType).Float())
		}
		f.startTimer(handle, asClosure(callback), numbers[0], numbers[1] != 0, numbers[2], len(args) > 3)
		return handle
	})
}

func (f *frame) startTimer(handle value, callback *closure, rate float32, loops bool, delay float32, isDelayed bool) {
	f.change()
	f.in.spend(engineSteps)
	in, timer, setter := f.in, f.timerHandle(handle), *f.user
	id := f.cppMember(handle, "Id", nil)
	if id.Int() == 0 {
		in.cpp.lastTimer++
		f.write(id, makeInt(intType, int64(in.cpp.lastTimer)))
	}
	in.cpp.timers[int32(id.Int())] = ownedTimer{f.world.GetTimerManager(), timer}
	if isDelayed && delay == 0 { // to Unreal that is at once, and to the engine here, no first delay
		delay = 1e-6
	}
	var owner object.Object
	if callback.owner != nil {
		owner = callback.owner.Self()
	}
	fire := func() {
		caller := setter
		caller.user, caller.lasting = &caller, nil
		in.fromEngine(&caller, func() {
			if v := caller.lenient(func() value { return callback.call(&caller, value{}, nil) }); v.unknown != nil {
				caller.skip(v.unknown)
			}
		})
	}
	parameters := ue.FTimerManagerTimerParameters{BLoop: loops, FirstDelay: delay, FunctionName: callback.name}
	f.world.GetTimerManager().SetTimerWithParameters(timer, owner, fire, rate, parameters)
}
