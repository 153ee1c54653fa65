package lang

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A Checker makes sure that a list of declarations could be defined in a new world. It keeps the last list
// defined in classes of its own, so that adding to that list costs no more than what is added.
type Checker struct {
	newClasses func() (*ue.Classes, error)
	all        decl.List // what in has defined; only the Checker appends to it
	in         *Interp   // nil after a failure
}

// NewChecker returns a checker for worlds whose classes, before any is declared, come from newClasses.
func NewChecker(newClasses func() (*ue.Classes, error)) *Checker {
	return &Checker{newClasses: newClasses}
}

// Classes returns those in which the result of the last Add is defined.
func (c *Checker) Classes() *ue.Classes { return c.in.classes }

// Add returns old.With(more...) if all of that can be defined, and which of more replace a different text.
func (c *Checker) Add(old, more decl.List) (all decl.List, changed map[*decl.Declaration]bool, err error) {
	toDefine := more
	if c.holds(old) && !slices.ContainsFunc(more, c.in.couldAffectOthers) {
		c.all = append(c.all, more...)
	} else {
		classes, err := c.newClasses()
		if err != nil {
			return nil, nil, err
		}
		c.in, c.all, changed = New(nil, classes), old.With(more...), changes(old, more)
		toDefine = c.all
	}
	if err := c.in.Define(toDefine...); err != nil {
		c.in = nil
		return nil, nil, err
	}
	return slices.Clip(c.all), changed, nil
}

// holds reports whether list is the very one that Add last returned.
func (c *Checker) holds(list decl.List) bool {
	return c.in != nil && len(list) > 0 && len(list) == len(c.all) && &list[0] == &c.all[0]
}

// couldAffectOthers reports whether d takes a name that what is defined may already use.
func (in *Interp) couldAffectOthers(d *decl.Declaration) bool {
	return slices.ContainsFunc(append([]string{d.Name}, d.EnumValues...), func(name string) bool {
		return in.types.has(name) || in.constants.has(name) || in.classes.FindClass(name) != nil
	})
}

func changes(old, more decl.List) map[*decl.Declaration]bool {
	before, changed := decl.Index{}, map[*decl.Declaration]bool{}
	for _, d := range old {
		before[d.Key()] = d
	}
	for _, d := range more {
		changed[d] = before[d.Key()] != nil && before[d.Key()].Source != d.Source
	}
	return changed
}
