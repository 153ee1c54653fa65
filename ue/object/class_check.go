package object

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// checkReplicable finds what could not travel inside p. A fast array can only be a property of a
// class, which topLevel says that p is.
func checkReplicable(p *UProperty, topLevel bool) error {
	switch p.Kind {
	case KindArray:
		return checkReplicable(p.Array.Inner, false)
	case KindStruct:
		if p.Struct.FastArrayItems != nil && (!topLevel || p.ArrayDim > 1) {
			return errors.New("a fast array must be a property of the class itself; move it out of the struct, " +
				"array or parameter")
		}
		members := slices.DeleteFunc(slices.Clone(p.Struct.PropertyLink), func(m *UProperty) bool {
			return m.NotReplicated
		})
		if len(members) == 0 {
			return fmt.Errorf("struct %s has no member that replicates; give it one (in Go, an exported field)",
				p.Struct.GetName())
		}
		for _, member := range members {
			if err := checkReplicable(member, false); err != nil {
				return fmt.Errorf("%s: %w", member.Name, err)
			}
		}
	}
	return nil
}

func checkFunction(fn *UFunction) error {
	directions := bits.OnesCount8(uint8(fn.FunctionFlags & (FUNC_Net | FuncRemote)))
	if fn.FunctionFlags != 0 && directions != 1 && fn.Super == nil {
		return errors.New("an RPC needs exactly one of Server, Client, NetMulticast and Remote")
	}
	if fn.HasAnyFunctionFlags(FuncRemote) {
		fn.FunctionFlags |= FUNC_NetServer | FUNC_NetClient
	}
	if fn.Super != nil {
		if !sameSignature(fn, fn.Super) {
			return errors.New("its parameters or result differ from the parent's function of that name; " +
				"make them match, or rename it")
		}
		if fn.FunctionFlags != 0 && fn.FunctionFlags != fn.Super.FunctionFlags {
			return errors.New("an override cannot change how a function travels; leave its specifiers out")
		}
		fn.FunctionFlags = fn.Super.FunctionFlags
		if fn.thunk == nil {
			fn.thunk = fn.Super.thunk
		}
		if fn.Validate == nil {
			fn.Validate = fn.Super.Validate
		}
	}
	if fn.FunctionFlags == 0 {
		return nil
	}
	switch {
	case fn.Return != nil:
		return errors.New("an RPC cannot return a value; send the answer back in another RPC")
	case fn.HasAnyFunctionFlags(FUNC_NetValidate) && fn.Validate == nil:
		return fmt.Errorf("it is WithValidation; add %s_Validate, with the same parameters, returning bool",
			fn.GetName())
	}
	for _, param := range fn.PropertyLink {
		if err := checkReplicable(param, false); err != nil {
			return fmt.Errorf("parameter %s: %w", param.Name, err)
		}
	}
	return nil
}

func sameSignature(a, b *UFunction) bool {
	sameType := func(p, q *UProperty) bool { return p == q || p != nil && q != nil && p.Type == q.Type }
	return sameType(a.Return, b.Return) && slices.EqualFunc(a.PropertyLink, b.PropertyLink, sameType)
}

func (c *UClass) checkRepNotifies() error {
	for _, p := range c.PropertyLink {
		if p.RepNotifyFunc == "" {
			continue
		}
		fn := c.FindFunction(p.RepNotifyFunc)
		if fn == nil {
			return fmt.Errorf("%s: ReplicatedUsing names %s, which does not exist; add that function", p.Name,
				p.RepNotifyFunc)
		}
		params := fn.PropertyLink
		paramsFit := len(params) == 0 || len(params) == 1 && params[0].Type == p.Type
		if fn.FunctionFlags != 0 || fn.Return != nil || !paramsFit {
			return badRepNotify(p)
		}
	}
	return nil
}

func badRepNotify(p *UProperty) error {
	return fmt.Errorf("%s: an OnRep is a plain function with no result; give it no parameter, "+
		"or one for the old value, of the same type as %s",
		p.RepNotifyFunc, p.Name)
}
