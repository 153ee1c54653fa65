package recording

import (
	"cmp"
	"maps"
	"slices"
)

// A tally is what a reader has counted.
type tally struct {
	packets, bunches, bits int
	typed, untyped         int // values
	problems               int
	firstProblem           string

	actors                      map[*object]bool
	byClass, byProperty, byCall costs
}

func newTally() tally {
	return tally{actors: map[*object]bool{}, byClass: costs{}, byProperty: costs{}, byCall: costs{}}
}

type cost struct {
	name        string
	times, bits int
}

type costs map[string]cost

func (c costs) add(name string, bits int) {
	c[name] = cost{name, c[name].times + 1, c[name].bits + bits}
}

func (c costs) dearestFirst() []cost {
	return slices.SortedFunc(maps.Values(c), func(a, b cost) int {
		return cmp.Or(cmp.Compare(b.bits, a.bits), cmp.Compare(a.name, b.name))
	})
}
