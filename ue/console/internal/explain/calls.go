package explain

import (
	"go/token"
	"runtime"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

// Calls is a tree of the engine's functions that were seen running, each under the one that called it. It keeps
// to exported functions, which are those with Unreal's names. The zero value is empty.
type Calls struct {
	name    string
	callees []*Calls // in the order that they were first seen
	seen    map[[deepest]uintptr]bool
}

const deepest = 64

// Witness adds the functions that are running now.
func (c *Calls) Witness() {
	var stack [deepest]uintptr
	depth := runtime.Callers(2, stack[:])
	if c.seen[stack] {
		return
	}
	if c.seen == nil {
		c.seen = map[[deepest]uintptr]bool{}
	}
	c.seen[stack] = true
	var names []string
	frames := runtime.CallersFrames(stack[:depth])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		_, name, ok := engineFunction(frame.Function)
		if ok && isExported(name) {
			names = append(names, strings.ReplaceAll(name, "::", "."))
		}
	}
	for _, name := range slices.Backward(names) {
		c = c.callee(name)
	}
}

func isExported(name string) bool {
	return !slices.ContainsFunc(strings.Split(name, "::"), func(part string) bool { return !token.IsExported(part) })
}

func (c *Calls) callee(name string) *Calls {
	for _, known := range c.callees {
		if known.name == name {
			return known
		}
	}
	c.callees = append(c.callees, &Calls{name: name})
	return c.callees[len(c.callees)-1]
}

// Block draws the tree. It has no rows if nothing was seen.
func (c *Calls) Block() output.Block {
	tree := output.Block{Kind: output.Tree, Indent: 2}
	c.addRows(&tree, "")
	return tree
}

// addRows puts a chain of lone calls on one row, as far as it fits.
func (c *Calls) addRows(tree *output.Block, margin string) {
	for _, call := range c.callees {
		row := margin + call.name
		for len(call.callees) == 1 && tree.Indent+text.Width(row+" → "+call.callees[0].name) <= text.Columns {
			call = call.callees[0]
			row += " → " + call.name
		}
		tree.Rows = append(tree.Rows, []output.Text{text.Dim(row)})
		call.addRows(tree, margin+"  ")
	}
}
