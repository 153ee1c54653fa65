package world

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/caveat"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/internal/hook"
)

func (w *World) newCaveats() *caveat.Watcher {
	isSupport := func(fn *decl.Function) bool { return strings.EqualFold(fn.Name, hook.IsSupportedForNetworking.Name) }
	unasked := func(class *ue.UClass) bool {
		for ; !class.IsNative(); class = class.Super {
			d := w.Lang.Declaration(class.GetName())
			if d != nil && slices.ContainsFunc(d.Functions, isSupport) {
				return false
			}
		}
		return class.Super == nil
	}
	return &caveat.Watcher{
		Name: w.Journal.Name, Machine: journalSession{w}.Machine, IsSupportedUnasked: unasked, Iris: w.Journal.Iris,
	}
}
