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
	names := declaredBy(w.yields[line])
	isReplaced := func(earlier int) bool {
		return slices.ContainsFunc(declaredBy(w.yields[earlier]), func(name string) bool { return slices.Contains(names, name) })
	}
	w.declared = append(slices.DeleteFunc(w.declared, isReplaced), line)
	defer w.out.Truncate(w.out.Len())
	for _, line := range w.declared {
		yield := w.yields[line]
		var parts []string
		for _, name := range declaredBy(yield) {
			w.yield = Yield{}
			if w.Console.Exec(ctx, "cpp "+name+" bare") == nil {
				parts = append(parts, plainText(w.yield.Blocks[0]))
			}
		}
		if len(parts) == len(declaredBy(yield)) { // a reset may have forgotten some
			yield.Cpp = strings.Join(parts, "\n\n")
			w.yields[line] = yield
		}
	}
}

func declaredBy(yield Yield) (names []string) {
	for _, effect := range yield.Effects {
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
