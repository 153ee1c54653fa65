package journal

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// Server is the name of the machine with authority, which may be in another process.
const Server = "server"

// Name returns what the user calls an object, whichever machine's copy it is.
func (j *Journal) Name(o trace.Object) string {
	base := Base(o)
	if base == nil {
		return "nil"
	}
	if label := j.label(base); label != "" {
		return label
	}
	base = j.original(base)
	if actor := ActorOf(base); actor != nil && actor != base {
		if j.Facts(actor).Machine == Demo { // which numbers the subobjects that it makes by itself
			base = cmp.Or(j.Copy(base, Server), base)
		}
		return j.Name(base.GetOuter()) + "." + base.GetName()
	}
	return base.GetName()
}

// Spell writes a value out with the user's names for the objects in it.
func (j *Journal) Spell(t trace.Text) string { return t.Spell(j.Name) }

func (j *Journal) label(o *object.UObject) string {
	for _, twin := range []*object.UObject{o, j.original(o)} {
		if label := j.Label(twin); label != "" {
			return label
		}
		if facts := j.facts[twin]; facts != nil && facts.label != "" {
			return facts.label
		}
	}
	return ""
}

// Original returns the object that all of o's copies stand for: the server's, if that has had one.
func (j *Journal) Original(o *object.UObject) *object.UObject { return cmp.Or(j.On(o, Server), o) }

// Lives returns the destroyed objects that had a label before its present one, the latest first.
func (j *Journal) Lives(label string) (lives []*object.UObject) {
	present, _ := j.Find(label)
	if present == nil || !strings.EqualFold(j.label(present), label) {
		return nil
	}
	for _, o := range slices.Backward(j.destroyed) {
		facts := j.Facts(o)
		isCopy := facts.Machine != j.Machines()[0] && facts.Created.Event.Origin == trace.LoadedWithMap
		if strings.EqualFold(facts.label, label) && o != present && !isCopy && j.Original(o) == o {
			lives = append(lives, o)
		}
	}
	return lives
}

// NameOfLife is Name, but tells a label's earlier objects from its present one: pawn1~1, pawn1~2.
func (j *Journal) NameOfLife(o trace.Object) string {
	name, actor := j.Name(o), ActorOf(Base(o))
	if actor == nil || !j.End(j.Original(actor)).Happened() {
		return name
	}
	label := j.Name(actor)
	if i := slices.Index(j.Lives(label), j.Original(actor)); i >= 0 {
		return fmt.Sprint(label, "~", i+1, strings.TrimPrefix(name, label))
	}
	return name
}

// findLife is Find, and also knows the names that NameOfLife gives.
func (j *Journal) findLife(name string) (*object.UObject, error) {
	label, back, earlier := strings.Cut(name, "~")
	o, err := j.Find(label)
	if !earlier || err != nil {
		return o, err
	}
	lives := j.Lives(label)
	n, err := strconv.Atoi(back)
	if err != nil || n < 1 || n > len(lives) {
		return nil, fmt.Errorf("there is no %s: %s~1 is the actor that had that label before its present one, "+
			"and %[2]s has had %s before", name, label, text.Count(len(lives), "actor"))
	}
	return lives[n-1], nil
}

// original returns the server's copy of an object if they share a NetGUID, and otherwise o.
func (j *Journal) original(o *object.UObject) *object.UObject {
	if twin := j.byGUID(o, Server); twin != nil {
		return twin
	}
	return o
}

// byGUID returns a machine's object of the same NetGUID. A beacon numbers its objects by itself, so
// the class must agree too.
func (j *Journal) byGUID(o *object.UObject, machine string) *object.UObject {
	if facts := j.facts[o]; facts != nil && facts.GUID != 0 {
		if twin := j.machine(machine).byGUID[facts.GUID]; twin != nil && twin.GetClass() == o.GetClass() {
			return twin
		}
	}
	return nil
}

// On returns a machine's latest copy of an actor or a subobject, even a destroyed one, or nil.
func (j *Journal) On(o *object.UObject, machine string) *object.UObject {
	actor := ActorOf(o)
	if actor == o {
		if twin := j.Copy(o, machine); twin != nil {
			return twin
		}
	}
	if j.Facts(o).Machine == machine {
		return o
	}
	if actor == nil || actor == o {
		return j.byGUID(o, machine)
	}
	// A subobject with a stable name comes with each new copy of its outer, with or without a NetGUID.
	outer := j.On(o.GetOuter(), machine)
	switch {
	case outer == o.GetOuter():
		return o
	case outer != nil && o.IsNameStableForNetworking():
		return cmp.Or(subobject(outer, o.GetName()), named(j.Facts(outer).inners, o.GetName()))
	}
	return j.byGUID(o, machine)
}

// ActorOf returns the actor that an object is or belongs to, or nil.
func ActorOf(o *object.UObject) *object.UObject {
	for o != nil && ue.Cast[ue.AActor](o) == nil {
		o = o.GetOuter()
	}
	return o
}

// Watches reports whether the user cares about the actor that an object is or belongs to.
func (j *Journal) Watches(o trace.Object) bool {
	actor := ActorOf(Base(o))
	return actor != nil && (j.Watched(actor) || j.Watched(j.original(actor)))
}

// A Subject is what the user has named: an object, or a member of one.
type Subject struct {
	Object *object.UObject // the server's copy if it has had one; nil if no machine has yet
	Name   string          // of the object
	// Path names a function, a property, or a part of one. It is empty for the object itself.
	Path     string
	Property *object.UProperty
	Function *object.UFunction // nil for a hook or a method that the class has in Go alone
}

// IsRPC reports whether the subject is one.
func (s Subject) IsRPC() bool {
	return s.Function != nil && s.Function.HasAnyFunctionFlags(object.FUNC_Net)
}

// Subject resolves text such as gun, gun.Ammo, door.Lock.Code, bag.Items[2].Count or gun.ServerFire.
func (j *Journal) Subject(words string) (Subject, error) {
	label, path, _ := strings.Cut(strings.TrimSuffix(words, "()"), ".")
	o, err := j.findLife(label)
	if o == nil || err != nil {
		return Subject{Name: label, Path: path}, err
	}
	for path != "" {
		name, rest, _ := strings.Cut(path, ".")
		inner := subobject(o, name)
		if inner == nil && o.GetClass().FindProperty(PropertyOf(name)) == nil {
			inner = named(j.Facts(o).inners, name)
		} else if inner == nil {
			inner, rest = referent(o, path)
		}
		if inner == nil {
			break
		}
		o, path = inner, rest
	}
	s := Subject{Object: o, Name: j.Name(o), Path: path}
	if path == "" {
		return s, nil
	}
	return s, s.findMember()
}

func (s *Subject) findMember() error {
	class, name := s.Object.GetClass(), PropertyOf(s.Path)
	if s.Function = class.FindFunction(s.Path); s.Function != nil {
		s.Path = s.Function.GetName()
		return nil
	}
	if s.Property = class.FindProperty(name); s.Property != nil {
		if s.Path = s.Property.Name + s.Path[len(name):]; IsFastArray(s.Property) {
			s.Path = s.Property.Name // its items go by id, not by position
		}
		return nil
	}
	if s.Function = class.FindLaterFunction(s.Path); s.Function != nil {
		s.Path = s.Function.GetName()
		return nil
	}
	if h := hook.Find(s.Path); h != nil && object.Descends(class, h.On...) {
		s.Path = h.Name
		return nil
	}
	for method := range reflect.TypeOf(s.Object.Self()).Methods() {
		if strings.EqualFold(method.Name, s.Path) {
			s.Path = method.Name
			return nil
		}
	}
	var names []string
	for _, p := range class.PropertyLink {
		names = append(names, p.Name, p.RepNotifyFunc)
	}
	for _, field := range class.NetFields {
		names = append(names, field.Name())
	}
	return fmt.Errorf("%s has no property or function called %s%s", s.Name, name, suggest.Hint(name, names))
}

func subobject(o *object.UObject, name string) *object.UObject { return named(o.Subobjects(), name) }

func named(inners []*object.UObject, name string) *object.UObject {
	i := slices.IndexFunc(inners, func(inner *object.UObject) bool { return strings.EqualFold(inner.GetName(), name) })
	if i < 0 {
		return nil
	}
	return inners[i]
}

// referent follows a path as far as a reference, if it leads through one, and returns the rest. Here a fast
// array's items go by position, as they do in a statement.
func referent(o *object.UObject, path string) (target *object.UObject, rest string) {
	p := o.GetClass().FindProperty(PropertyOf(path))
	for i, leaf := range Leaves(o, p) {
		if IsFastArray(p) {
			leaf.Path = fmt.Sprintf("%s[%d]", p.Name, i)
		}
		if !Within(path, leaf.Path) {
			continue
		}
		for _, part := range leaf.Parts() {
			isReference := part.Property.Kind == object.KindObject && len(part.Value.Objects) == 1
			if isReference && len(path) > len(part.Path) && Within(path, part.Path) {
				return Base(part.Value.Objects[0]), path[len(part.Path)+1:]
			}
		}
	}
	return nil, ""
}
