package world

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/sim"
)

// A label is the user's name for an actor, and so for every machine's copy of it.
type label struct {
	name     string
	original *ue.UObject // the copy on the machine that made it
	invented bool        // nobody chose the name: Crate_1
	watched  bool
}

// labelSet finds labels both ways. A name that is used again leads to its newest actor.
type labelSet struct {
	all        []*label // oldest first
	byName     map[string]*label
	byOriginal map[*ue.UObject]*label
	next       string // the name for the next actor to be made, if the user has chosen one
	sim        *sim.Sim
	invented   map[string]int // the last number given, by class name
}

func newLabelSet() labelSet {
	return labelSet{byName: map[string]*label{}, byOriginal: map[*ue.UObject]*label{}, invented: map[string]int{}}
}

func (s *labelSet) named(name string) *label { return s.byName[strings.ToLower(name)] }

func (s *labelSet) of(o *ue.UObject) *label { return s.byOriginal[s.sim.Original(o)] }

// add labels a new actor after its class, unless a name is waiting for it.
func (s *labelSet) add(o *ue.UObject) {
	l := &label{name: s.next, original: o, invented: s.next == "", watched: true}
	s.next = ""
	if l.invented {
		l.name = s.invent(o)
	}
	s.all = append(s.all, l)
	s.byName[strings.ToLower(l.name)], s.byOriginal[o] = l, l
	if len(s.all)%limits.Actors == 0 {
		s.sweep()
	}
}

// invent returns a free name, after an actor's class.
func (s *labelSet) invent(o *ue.UObject) string {
	for class := o.GetClass().GetName(); ; {
		s.invented[class]++
		if name := fmt.Sprint(class, "_", s.invented[class]); s.named(name) == nil {
			return name
		}
	}
}

// retire frees a chosen label for another actor, and gives its own an invented one.
func (s *labelSet) retire(l *label) {
	s.release(l)
	l.name, l.invented = s.invent(l.original), true
	s.byName[strings.ToLower(l.name)] = l
}

// rename replaces an actor's invented label with a chosen one.
func (s *labelSet) rename(o *ue.UObject, name string, watched bool) {
	l := s.of(o)
	if l == nil || !l.invented {
		return
	}
	s.release(l)
	l.name, l.invented, l.watched = name, false, watched
	s.byName[strings.ToLower(name)] = l
}

// release frees a label's name, and gives an invented one's number back if it can.
func (s *labelSet) release(l *label) {
	if class := l.original.GetClass().GetName(); l.name == fmt.Sprint(class, "_", s.invented[class]) {
		s.invented[class]--
	}
	delete(s.byName, strings.ToLower(l.name))
}

// merge retires one label, and has another stand for its actor too.
func (s *labelSet) merge(old, kept *label) {
	s.release(old)
	s.byOriginal[old.original] = kept
	s.all = slices.DeleteFunc(s.all, func(l *label) bool { return l == old })
}

// sweep forgets the invented and passed-on labels of long-dead actors, so that a long run does not grow for ever.
func (s *labelSet) sweep() {
	old := s.all[:len(s.all)-limits.Actors/2]
	recent := slices.Clone(s.all[len(old):])
	old = slices.DeleteFunc(old, func(l *label) bool {
		isCurrent := s.named(l.name) == l
		gone := (l.invented || !isCurrent) && l.original.IsPendingKill()
		if gone && isCurrent {
			delete(s.byName, strings.ToLower(l.name))
		}
		if gone {
			delete(s.byOriginal, l.original)
		}
		return gone
	})
	maps.DeleteFunc(s.byOriginal, func(o *ue.UObject, l *label) bool { return o != l.original && o.IsPendingKill() })
	s.all = append(old, recent...)
}

// Labels returns every label, oldest first.
func (w *World) Labels() []string {
	var names []string
	for _, l := range w.labels.all {
		if w.labels.named(l.name) == l {
			names = append(names, l.name)
		}
	}
	for _, o := range w.playedOnly() {
		if name := w.recordedLabel(o); w.labels.named(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

// Label returns the label of any machine's copy of an actor, or "".
func (w *World) Label(o *ue.UObject) string {
	if l := w.labels.of(o); l != nil {
		return l.name
	}
	return w.recordedLabel(o)
}

// Name returns what to call any object.
func (w *World) Name(o *ue.UObject) string { return w.Journal.Name(o) }

// Find returns the original of a labelled actor, even a destroyed one. A player's label has none
// until the player has logged in.
func (w *World) Find(name string) (*ue.UObject, error) {
	if l := w.labels.named(name); l != nil {
		return w.Sim.Original(l.original), nil // a beacon's is its twin, while it has one
	}
	if played, recorded := w.playedAs(name); recorded {
		return played, nil
	}
	if w.isAwaited(name) || w.isElsewhere(name) {
		return nil, nil
	}
	if slices.ContainsFunc(w.Upcoming, func(p Placement) bool { return strings.EqualFold(p.Label, name) }) {
		return nil, fmt.Errorf("%s is in the map, and appears at the next `new`", name)
	}
	if m := w.Machine(name); m != nil {
		return nil, fmt.Errorf("%s is a machine, and not an actor; %s", m.Name, w.actorsOf(m))
	}
	return nil, fmt.Errorf("there is no actor called %q%s", name, suggest.Hint(name, w.Labels()))
}

// actorsOf says what someone who named a machine may have meant.
func (w *World) actorsOf(m *sim.Machine) string {
	if w.labels.named(fmt.Sprint("pawn", m.Number)) == nil {
		return "`actors` lists those"
	}
	return fmt.Sprintf("its player's pawn is pawn%d, and its controller is pc%[1]d", m.Number)
}

var (
	playerLabelPattern = regexp.MustCompile(`^(?i)(?:pc|pawn|ps)([0-9]+)$`)
	builtInPattern     = regexp.MustCompile(`^(?i)(server|all|gamemode|gamestate|(c|pc|pawn|ps)[0-9]+)$`)
	namePattern        = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
)

// isAwaited reports whether name is a label of a client that has been started.
func (w *World) isAwaited(name string) bool {
	m := playerLabelPattern.FindStringSubmatch(name)
	return m != nil && (w.IsLive() || w.Machine("c"+m[1]) != nil)
}

// CheckLabel says why a name cannot be an actor's, if it cannot.
func (w *World) CheckLabel(name string) error {
	switch {
	case !namePattern.MatchString(name):
		return fmt.Errorf("%q cannot be a label: use letters, digits and _, and start with a letter", name)
	case builtInPattern.MatchString(name):
		return fmt.Errorf("%s is kept for a machine or a built-in actor; choose another label", name)
	case token.IsKeyword(name),
		slices.Contains([]string{"nil", "true", "false", "self", "class", "enum", "_"}, strings.ToLower(name)):
		return fmt.Errorf("%s is a word of the language; choose another label", name)
	case w.Lang.IsVariable(name):
		return fmt.Errorf("%s is a variable; choose another label", name)
	}
	return nil
}

// CheckFree is CheckLabel for an actor of this world, where a label is taken while any copy lives.
func (w *World) CheckFree(name string) error {
	if l := w.labels.named(name); l != nil && w.anyCopy(l.original) != nil {
		return fmt.Errorf("there is already a %s called %s; choose another label",
			l.original.GetClass().GetName(), l.name)
	}
	return w.CheckLabel(name)
}

func (w *World) anyCopy(o *ue.UObject) *ue.UObject {
	for _, m := range w.All() {
		if twin := w.CopyOf(m, o); twin != nil {
			return twin
		}
	}
	return nil
}

// Actors returns one live copy of each actor that any machine has, the user's first.
func (w *World) Actors() []*ue.UObject {
	var copies, watched, others []*ue.UObject
	for _, l := range w.labels.all {
		o := w.anyCopy(l.original)
		if o == nil && w.Sim.Demo != nil && (w.labels.named(l.name) == l || w.isOnDemo(l.original)) {
			o = w.CopyOf(w.Sim.Demo, l.original)
		}
		copies = append(copies, o)
	}
	for _, o := range append(copies, w.playedOnly()...) {
		if o != nil && w.Watched(o) {
			watched = append(watched, o)
		} else if o != nil {
			others = append(others, o)
		}
	}
	return append(watched, others...)
}

// Watch has narration follow an actor from now on.
func (w *World) Watch(actor *ue.UObject) {
	if l := w.labels.of(actor); l != nil {
		l.watched = true
	}
}

// Watched reports whether the user made an actor, has touched it, or wrote its class.
func (w *World) Watched(actor *ue.UObject) bool {
	l := cmp.Or(w.labels.of(actor), w.labels.named(w.recordedLabel(actor)))
	return l != nil && l.watched || !IsEngineClass(actor.GetClass())
}
