package lang

import (
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// A Whereabouts is a line of the reader's C++ that bears on a member.
type Whereabouts struct {
	decl.Pos
	What string
}

// A use is a write to a property of one object, or a call of an RPC on any.
type use struct {
	object *object.UObject
	member string
}

// A site is a statement. Its line is counted only if somebody asks.
type site struct {
	code *decl.Code
	pos  token.Pos
}

func (s site) at() decl.Pos { return s.code.At(s.pos) }

func (f *frame) noteUse(o *object.UObject, member string) {
	f.in.cpp.uses[use{o, member}] = site{f.user.code, f.user.pos}
}

// noteWrite remembers the writes that `why` may be asked about.
func (f *frame) noteWrite(target value) {
	if target.owner != nil && target.property.Replicated && f.world != nil && f.world.GetNetMode() != ue.NM_Client {
		f.noteUse(target.owner, target.property.Name)
	}
}

// Whereabouts returns the lines that bear on o, or on what a path of names leads to from it.
func (in *Interp) Whereabouts(o *object.UObject, path []string) []Whereabouts {
	if len(path) == 0 {
		return in.declaring(o.GetClass(), "")
	}
	p, fn := o.GetClass().FindProperty(path[0]), o.GetClass().FindFunction(path[0])
	if kindOf(p) == object.KindObject && len(path) > 1 && propertyOf(o, p).pointer() != nil {
		return in.Whereabouts(propertyOf(o, p).pointer(), path[1:])
	}
	lines := in.declaring(o.GetClass(), path[0])
	if p != nil && in.cpp.uses[use{o, p.Name}].code != nil {
		return append(lines, Whereabouts{in.cpp.uses[use{o, p.Name}].at(), "the server's C++ last assigned it"})
	} else if fn != nil && in.cpp.uses[use{nil, fn.GetName()}].code != nil {
		return append(lines, Whereabouts{in.cpp.uses[use{nil, fn.GetName()}].at(), "C++ last called it"})
	}
	return lines
}

// declaring returns the lines that declare, list and define a member of a class, or with no member the class itself.
func (in *Interp) declaring(class *object.UClass, member string) (lines []Whereabouts) {
	for _, s := range in.classScopes(class) {
		v, fn := s.Variable(member), s.Function(member)
		switch {
		case s.isLibrary:
		case member == "":
			lines = append(lines, Whereabouts{s.Pos, s.Cpp.Name + " is declared"})
			if constructor := s.Function(s.Cpp.Name); constructor != nil && constructor.Code != nil {
				lines = append(lines, Whereabouts{constructor.Code.Pos, "its constructor begins"})
			}
			return lines
		case fn != nil && fn.Code != nil:
			return append(lines,
				Whereabouts{fn.Pos, fn.Name + " is declared"}, Whereabouts{fn.Code.Pos, "its body begins"})
		case fn != nil:
			return append(lines, Whereabouts{fn.Pos, fn.Name + " is declared"})
		case v != nil:
			return append(append(lines, Whereabouts{v.Pos, v.Name + " is declared"}),
				listingOf(s, v.Name, len(v.Specifiers) > 0)...)
		case s.Cpp.Lifetime != nil && !s.Cpp.Lifetime.CallsSuper && class.FindProperty(member) != nil:
			lines = append(lines, Whereabouts{s.Cpp.Lifetime.Pos, "GetLifetimeReplicatedProps does not call Super::"})
		default:
			lines = append(lines, listingOf(s, member, false)...)
		}
	}
	return lines
}

func listingOf(s *scope, property string, isTagged bool) []Whereabouts {
	if s.Cpp.Lifetime == nil {
		return nil
	}
	for _, entry := range slices.Backward(s.Cpp.Lifetime.Entries) {
		if strings.EqualFold(entry.Property, property) {
			return []Whereabouts{{entry.Pos, entry.Macro + " names it"}}
		}
	}
	if isTagged {
		return []Whereabouts{{s.Cpp.Lifetime.Pos, "GetLifetimeReplicatedProps leaves it out"}}
	}
	return nil
}
