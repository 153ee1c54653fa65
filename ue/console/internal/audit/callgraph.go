package audit

import (
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A callGraph joins functions by name alone, so it has every call that the files spell out, and more.
type callGraph struct {
	bodies           []body
	callees, callers map[string][]string // a body's callees are all of its words
}

func newCallGraph(bodies []body) callGraph {
	g := callGraph{bodies, map[string][]string{}, map[string][]string{}}
	for _, b := range bodies {
		seen := map[string]bool{b.Name: true}
		for word := range cpp.Words(b.Code.Src) {
			if word = strings.TrimSuffix(word, "_Implementation"); !seen[word] && word >= "A" {
				seen[word] = true
				g.callees[b.Name], g.callers[word] = append(g.callees[b.Name], word), append(g.callers[word], b.Name)
			}
		}
	}
	return g
}

func reach(from []string, edges map[string][]string) (reached map[string]bool, names []string) {
	reached = map[string]bool{}
	for ; len(from) > 0; from = from[1:] {
		if name := from[0]; !reached[name] {
			reached[name], names, from = true, append(names, name), append(from, edges[name]...)
		}
	}
	return reached, names
}

// around returns the functions that lead to a word which passes a test, and all that those functions call.
func (g callGraph) around(test func(string) bool) map[string]bool {
	var marks []string
	for word := range g.callers {
		if test(word) {
			marks = append(marks, word)
		}
	}
	_, callers := reach(marks, g.callers)
	reached, _ := reach(callers, g.callees)
	return reached
}

// onlyCalledBy returns the functions that pass a test, and those that nothing else leads to.
func (g callGraph) onlyCalledBy(test func(body) bool) map[*decl.Function]bool {
	edges, roots := map[string][]string{}, []string(nil)
	for _, b := range g.bodies {
		if test(b) {
			continue
		}
		edges[b.Name] = g.callees[b.Name]
		if len(g.callers[b.Name]) == 0 || b.Cpp.Reflected {
			roots = append(roots, b.Name)
		}
	}
	others, _ := reach(roots, edges)
	only := map[*decl.Function]bool{}
	for _, b := range g.bodies {
		only[b.Function] = test(b) || !others[b.Name]
	}
	return only
}
