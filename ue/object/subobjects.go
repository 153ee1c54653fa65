package object

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/replbook/replbook/ue/core"
)

// subobjects holds the objects inside one outer. Adding, finding or removing one takes the same time however many
// there are.
type subobjects struct {
	list    []*UObject // in order of creation
	removed int        // how many of list have been removed since it was swept
	created int        // how many there have been, which keeps their names distinct
	// byName is nil while the list is short enough to search. A made-up name can repeat one that the game chose.
	byName map[string][]*UObject
}

const fewSubobjects = 16

// NewSubobject makes an object that belongs to outer and is destroyed with it. An empty name is
// replaced by a fresh one.
func (c *UClass) NewSubobject(outer *UObject, name core.FName) *UObject {
	if outer.inners == nil {
		outer.inners = new(subobjects)
	}
	if name == "" {
		name = core.FName(fmt.Sprintf("%s_%d", c.name, outer.inners.created))
	}
	outer.inners.created++
	o := c.NewObject(outer, name)
	outer.inners.add(o)
	return o
}

// Subobjects returns the live objects whose Outer this is. The caller must not change the slice.
func (o *UObject) Subobjects() []*UObject {
	if o.inners == nil {
		return nil
	}
	if o.inners.removed > 0 {
		o.inners.sweep()
	}
	return o.inners.list
}

// FindSubobject returns the stably named subobject of the given name, or nil.
func (o *UObject) FindSubobject(name core.FName) *UObject { return o.inners.find(name, true) }

// StaticFindObjectFast returns the subobject of outer that has a name, stable or not, or nil.
func StaticFindObjectFast(outer *UObject, name core.FName) *UObject {
	return outer.inners.find(name, false)
}

func (s *subobjects) find(name core.FName, stableOnly bool) *UObject {
	for _, o := range s.candidates(name) {
		if !o.removed && (o.nameStable || !stableOnly) && o.name.IsEqual(name) {
			return o
		}
	}
	return nil
}

// candidates returns a few subobjects, among which are all that have the name.
func (s *subobjects) candidates(name core.FName) []*UObject {
	switch {
	case s == nil:
		return nil
	case s.byName == nil:
		return s.list
	}
	return s.byName[foldCase(name)]
}

func (s *subobjects) add(o *UObject) {
	s.list = append(s.list, o)
	added := s.list[len(s.list)-1:]
	if s.byName == nil {
		if len(s.list) <= fewSubobjects {
			return
		}
		s.byName, added = map[string][]*UObject{}, s.list
	}
	for _, o := range added {
		if key := foldCase(o.name); !o.removed {
			s.byName[key] = append(s.byName[key], o)
		}
	}
}

func (s *subobjects) remove(o *UObject) {
	o.removed = true
	s.removed++
	if 2*s.removed > len(s.list) {
		s.sweep()
	}
	key := foldCase(o.name)
	namesakes := slices.DeleteFunc(s.byName[key], isRemoved)
	if len(namesakes) == 0 {
		delete(s.byName, key)
	} else {
		s.byName[key] = namesakes
	}
}

// sweep makes a fresh list, since someone may be ranging over the old one.
func (s *subobjects) sweep() {
	s.list, s.removed = slices.DeleteFunc(slices.Clone(s.list), isRemoved), 0
}

func isRemoved(o *UObject) bool { return o.removed }

// foldCase gives the same string for any two names that are equal.
func foldCase(name core.FName) string {
	return strings.Map(func(r rune) rune { return unicode.ToUpper(unicode.ToLower(r)) }, string(name))
}
