package record

import (
	"context"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/output"
)

// translate keeps the C++ of what the entry at a line has declared. It does the block's earlier declarations again,
// since a struct's C++ depends on whether a fast array holds it, and a cast on which class has the member.
func (w *watcher) translate(ctx context.Context, line int) {
	names := w.yields[line].Declared()
	isNew := func(name string) bool { return slices.Contains(names, name) }
	isReplaced := func(earlier int) bool {
		return slices.ContainsFunc(w.yields[earlier].Declared(), isNew)
	}
	w.declared = append(slices.DeleteFunc(w.declared, isReplaced), line)
	defer w.out.Truncate(w.out.Len())
	for _, line := range w.declared {
		yield := w.yields[line]
		var parts []string
		for _, name := range yield.Declared() {
			w.yield = Yield{}
			if w.Console.Exec(ctx, "cpp "+name+" bare") == nil {
				parts = append(parts, plainText(w.yield.Blocks[0]))
			}
		}
		cpp := strings.Join(parts, "\n\n")
		// A reset may have forgotten some, and the entry may have done more than declare.
		if len(parts) == len(yield.Effects) && !strings.Contains(cpp, " is a Blueprint.") {
			yield.Cpp = cpp
			w.yields[line] = yield
		}
	}
}

// Declared returns the classes, structs and enums that the entry declared in the prompt's syntax.
func (y Yield) Declared() (names []string) {
	for _, effect := range y.Effects {
		if effect.Kind == output.Declared {
			names = append(names, effect.Name)
		}
	}
	return names
}

func plainText(code output.Block) string {
	var lines []string
	for _, row := range code.Rows {
		lines = append(lines, row[0].String())
	}
	return strings.Join(lines, "\n")
}
