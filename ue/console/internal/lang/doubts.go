package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
)

// Doubts points out functions of d that look meant for the engine, which will never call them. They are
// legal, as they are in C++, so these are not errors. The declarations have been defined in classes.
func Doubts(all decl.List, d *decl.Declaration, classes *ue.Classes) (doubts []string) {
	if d.Kind != decl.Class {
		return nil
	}
	for _, fn := range d.Functions {
		class := classes.FindClass(d.Name)
		if doubt := cmp.Or(uncalledVirtual(all, class, fn), hiddenHook(class, fn)); doubt != "" {
			doubts = append(doubts, doubt)
		} else if meant := misspeltHook(class, fn); meant != "" {
			doubts = append(doubts,
				fmt.Sprintf("The engine never calls %s.%s. Did you mean %s?", d.Name, fn.Name, meant))
		}
		for _, v := range d.Variables {
			if strings.EqualFold(fn.Name, "OnRep_"+v.Name) && !notifiesWith(d, fn.Name) && !notifyWith(all, fn.Name) {
				doubts = append(doubts, fmt.Sprintf("The engine never calls %s.%s: tag %s with ReplicatedUsing=%[2]s.",
					d.Name, fn.Name, v.Name))
			}
		}
	}
	return doubts
}

// uncalledVirtual returns the warning for a function that Unreal would call and this engine does not, or "".
func uncalledVirtual(all decl.List, class *object.UClass, fn *decl.Function) string {
	if len(fn.Specifiers) > 0 {
		return ""
	}
	for _, group := range hook.FindUncalled(fn.Name) {
		if !object.Descends(class, group.On) || notifyWith(all, fn.Name) {
			continue
		}
		doubt := fmt.Sprintf("Unreal calls %s, but this engine never does: %s.%[1]s runs only if you call it.",
			fn.Name, class.GetName())
		if nearest := group.Instead; nearest != nil {
			doubt += fmt.Sprintf(" The nearest hook is %s.%s.", nearest.On[0], nearest.Name)
		}
		return doubt
	}
	return ""
}

// hiddenHook returns the warning for a function that has a hook's name and does not override it, or "".
func hiddenHook(class *object.UClass, fn *decl.Function) string {
	h := hook.Find(fn.Name)
	if h == nil || !h.Yields || !hasHook(class, h) || object.Override(class.GetDefaultObject(), h) != nil {
		return ""
	}
	return fmt.Sprintf("The engine never calls %s.%s: it is taken for a function of your own. To override the hook, "+
		"declare it as `func %s`, and call it nowhere yourself.", class.GetName(), fn.Name, h.Signature())
}

// misspeltHook returns the hook that is one slip away from a function's name, or "". Short names are too
// often that near by chance.
func misspeltHook(class *object.UClass, fn *decl.Function) string {
	const shortest = 7
	if isCallback(fn.Name) || hook.Find(fn.Name) != nil || len(fn.Specifiers) > 0 {
		return ""
	}
	for _, h := range hook.All() {
		possible := !h.OfItem() && (!h.Yields || hasHook(class, h))
		if possible && len(h.Name) >= shortest && suggest.IsSlip(fn.Name, h.Name) {
			return h.Name
		}
	}
	return ""
}

// notifyWith reports whether any variable names the function in a specifier.
func notifyWith(all decl.List, function string) bool {
	return slices.ContainsFunc(all, func(d *decl.Declaration) bool { return notifiesWith(d, function) })
}

func notifiesWith(d *decl.Declaration, function string) bool {
	for _, v := range d.Variables {
		for _, s := range v.Specifiers {
			if s.Value != nil && strings.EqualFold(s.Value.Src, function) {
				return true
			}
		}
	}
	return false
}
