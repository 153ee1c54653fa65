package lang

import (
	"errors"
	"go/token"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

func (r *reader) setting(beforeBlock bool) decl.Setting {
	s := decl.Setting{
		Pos: decl.Pos{Line: r.peek().line}, Path: []string{r.name("a setting, such as bReplicates or Ammo=5")},
	}
	for r.accept(token.PERIOD) {
		s.Path = append(s.Path, r.name("a member's name after the dot"))
	}
	if r.accept(token.ASSIGN) {
		s.Value = r.expression(beforeBlock)
	}
	return s
}

// Apply sets a field of o, as `Ammo=5` or `bReplicates` says. Labels mean the copies in o's world.
func (in *Interp) Apply(o *object.UObject, text string) error {
	f := &frame{in: in, world: worldOf(o)}
	return in.run(f, func() {
		s := parseSetting(text)
		target := f.settingTarget(o, s)
		v := f.settingValue(s, target.t)
		in.changed = in.changed || f.world != nil
		defer f.guardIdentities(target)()
		f.set(target, v)
	})
}

func parseSetting(text string) decl.Setting {
	r := newReader(text)
	s := r.setting(false)
	if r.skipSeparators(); r.peek().tok != token.EOF {
		r.expected("the end of the setting")
	}
	return s
}

// Rehearse tries settings on a stand-in for the actors that are to get some labels, and returns its ObjectSize.
// It changes nothing, so it passes over a value that would, or that needs one of those actors.
func (in *Interp) Rehearse(class *object.UClass, labels, settings []string) (size int, err error) {
	if len(settings) == 0 {
		return ObjectSize(class.GetDefaultObject()), nil
	}
	standIn := class.NewObject(class.GetOuter(), "Unspawned")
	for _, text := range settings {
		f := in.promptFrame()
		f.looking = true
		err := in.run(f, func() {
			s := parseSetting(text)
			target := f.settingTarget(standIn, s)
			if s.Value == nil || !s.Value.Mentions(labels) {
				target.Set(f.settingValue(s, target.t).Value)
			}
		})
		if errors.Is(err, errLooking) {
			break // the rest may depend on what it does
		} else if err != nil {
			return 0, err
		}
	}
	return ObjectSize(standIn), nil
}

// CheckSetting reports whether a setting suits every object of a class, with no world to look in.
func (in *Interp) CheckSetting(class *object.UClass, text string) error {
	return in.Apply(class.NewObject(class.GetOuter(), "Unplaced"), text)
}

// settingTarget follows a path from o, through its structs and its own components.
func (f *frame) settingTarget(o *object.UObject, s decl.Setting) value {
	v, text := makeObject(o), o.GetClass().GetName()
	for i, name := range s.Path {
		if i > 0 && v.kind() == object.KindObject && v.pointer() != nil && v.pointer().GetOuter() != v.owner {
			fail("%s is not a part of this object, so its members cannot be set here", text)
		}
		v, text = f.selectMember(v, text, name), strings.Join(s.Path[:i+1], ".")
	}
	if v.owner == nil {
		fail("%s can be read, but not set", text)
	}
	return v
}

func (f *frame) settingValue(s decl.Setting, t *object.UProperty) value {
	name := strings.Join(s.Path, ".")
	if s.Value != nil {
		f.code = s.Value
		return f.evalAs(expressionOf(s.Value), t, name)
	}
	if kindOf(t) != object.KindBool {
		fail("%s is of type %s, and only a bool can stand alone; write %[1]s=VALUE", name, typeName(t))
	}
	return makeBool(true)
}
