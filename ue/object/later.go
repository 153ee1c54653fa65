package object

import (
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/internal/mem"
)

// An RPC that one of the engine's classes has gained since it was released is a later function. In NetFields it would
// renumber the fields of every class below, and change the checksum. So it is numbered after them, in order of
// declaration, and FindFunction does not see it: a game may have a member of its own by that name.

// NetField returns the field of that number, where the later functions follow NetFields.
func (c *UClass) NetField(index int) (field NetField, exists bool) {
	later := index - len(c.NetFields)
	switch {
	case index < 0 || later >= len(c.LaterFunctions):
		return NetField{}, false
	case later >= 0:
		return NetField{Function: c.LaterFunctions[later]}, true
	}
	return c.NetFields[index], true
}

// NetFieldIndex returns the number of one of the class's RPCs, or of the one that overrides it.
func (c *UClass) NetFieldIndex(fn *UFunction) int {
	if later := slices.Index(c.LaterFunctions, fn); later >= 0 {
		return len(c.NetFields) + later
	}
	return slices.IndexFunc(c.NetFields, func(f NetField) bool {
		return f.Function != nil && f.Function.GetName() == fn.GetName()
	})
}

// FindLaterFunction returns the later function of the given name, in any case, or nil.
func (c *UClass) FindLaterFunction(name string) *UFunction {
	for _, fn := range c.LaterFunctions {
		if strings.EqualFold(fn.GetName(), name) {
			return fn
		}
	}
	return nil
}

func (c *UClass) addLaterFunction(fn *UFunction) error {
	fn.Func = c.callLaterMethod(fn, "_Implementation")
	if fn.Validate != nil {
		validate := c.callLaterMethod(fn, "_Validate")
		fn.Validate = func(o *UObject, args []reflect.Value) bool { return validate(o, args).Bool() }
	}
	c.LaterFunctions = append(c.LaterFunctions, fn)
	return checkFunction(fn)
}

// callLaterMethod is callMethod, except where a game has taken the name for something else: then c's own method runs.
func (c *UClass) callLaterMethod(fn *UFunction, suffix string) func(*UObject, []reflect.Value) reflect.Value {
	name := fn.GetName() + suffix
	own, virtual := c.methods[name], callMethod(name)
	want := signature(own)
	return func(o *UObject, args []reflect.Value) (result reflect.Value) {
		method, ok := o.class.methods[name]
		if ok && signature(method) == want && o.class.FindFunction(fn.GetName()) == nil {
			return virtual(o, args)
		}
		self := mem.Of(o).Value(c.native).Addr()
		out := own.Func.Call(append([]reflect.Value{self}, args...))
		if len(out) > 0 {
			result = out[0]
		}
		return result
	}
}
