package object

import (
	"slices"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hook"
)

// overrides is a scripted class's virtual table: its functions, inherited ones included, by the hook that
// each stands for. Names are matched once, when the class is defined. A native class's is empty.
type overrides struct {
	byIndex []*UFunction
	ofItems map[itemHook]*UFunction
}

type itemHook struct {
	array *UProperty
	hook  *hook.Hook
}

func (c *UClass) bindOverrides() {
	c.overrides = overrides{make([]*UFunction, len(hook.All())), map[itemHook]*UFunction{}}
	for _, h := range hook.All() {
		if h.OfItem() {
			c.bindItemOverrides(h)
		} else if fn := c.FindFunction(h.Name); fn != nil && (fn.Overrides || !h.Yields) {
			c.overrides.byIndex[h.Index()] = fn
		}
	}
}

func (c *UClass) bindItemOverrides(h *hook.Hook) {
	for _, p := range c.PropertyLink {
		if fn := c.FindFunction(p.Name + "_" + h.Name); fn != nil {
			c.overrides.ofItems[itemHook{p, h}] = fn
		}
	}
}

// Override is for the engine. It returns the scripted function that overrides a hook on o, or nil.
func Override(o *UObject, h *hook.Hook) *UFunction {
	if o.class.IsNative() {
		return nil
	}
	return o.class.overrides.byIndex[h.Index()]
}

// ItemOverride is Override for the items of one of o's fast arrays.
func ItemOverride(o *UObject, array *UProperty, h *hook.Hook) *UFunction {
	return o.class.overrides.ofItems[itemHook{array, h}]
}

// hookPackages hold the classes that have hooks. A game's class may have the name of one of them.
var hookPackages = []core.FName{"/Script/CoreUObject", "/Script/Engine", "/Script/Beacon"}

// Descends is for the engine. It reports whether c is, or descends from, one of the engine's named classes.
func Descends(c *UClass, from ...hook.Class) bool {
	for ; c != nil; c = c.Super {
		if slices.Contains(from, hook.Class(c.name)) && slices.Contains(hookPackages, c.outer.name) {
			return true
		}
	}
	return false
}
