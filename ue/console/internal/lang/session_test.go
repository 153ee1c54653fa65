package lang

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
)

// A session is the least console there can be: two unconnected worlds, in which a label names one
// object each.
type session struct {
	*Interp
	t      testing.TB
	worlds [2]*ue.UWorld
	on     int
	labels table[[2]*object.UObject]
	out    []string
	writes []string
	failed []error
}

func newSession(t testing.TB, script ...string) *session {
	s, classes := &session{t: t}, ue.NewClasses()
	require.NoError(t, ue.Register[AGadget](classes))
	s.Interp = New(s, classes)
	var pawns [2]*object.UObject
	for i := range s.worlds {
		w, err := ue.NewWorld(ue.WorldConfig{Classes: classes, Random: rand.NewChaCha8([32]byte{})})
		require.NoError(t, err)
		require.NoError(t, w.StartStandalone())
		s.worlds[i], pawns[i] = w, &w.GetFirstPlayerController().Pawn.UObject
	}
	s.labels.set("pawn1", pawns)
	s.must(script...)
	return s
}

// enter runs a declaration, a statement, `expect`, or `spawn`, which spawns in both worlds.
func (s *session) enter(src string) error {
	s.SetContext(s.ctx)
	if strings.Contains(src, "UCLASS") {
		return s.defineCppText(src)
	}
	if IsDeclaration(src) {
		ds, err := Parse(src)
		if err != nil {
			return err
		}
		return s.Define(ds...)
	}
	if condition, ok := strings.CutPrefix(src, "expect "); ok {
		return s.Expect(condition)
	}
	if words := strings.Fields(src); len(words) == 3 && words[0] == "spawn" {
		return s.spawn(words[1], words[2])
	}
	return s.Exec(src)
}

func (s *session) spawn(className, label string) error {
	class := s.classes.FindClass(className)
	if class == nil || !isA[ue.AActor](class) {
		return errors.New("no such actor class")
	}
	var copies [2]*object.UObject
	for i, w := range s.worlds {
		actor := w.SpawnActorDeferred(class)
		actor.FinishSpawning()
		copies[i] = &actor.UObject
	}
	s.labels.set(label, copies)
	return nil
}

func (s *session) must(script ...string) {
	s.t.Helper()
	for _, src := range script {
		require.NoError(s.t, s.enter(src), src)
		require.Empty(s.t, s.failed, src)
	}
}

// value returns what the last of some statements echoes.
func (s *session) value(src string) string {
	s.t.Helper()
	s.out = nil
	s.must(src)
	require.NotEmpty(s.t, s.out, src)
	return s.out[len(s.out)-1]
}

func (s *session) object(label string) *object.UObject {
	o, _ := s.Label(s.World(), label)
	return o
}

func (s *session) World() *ue.UWorld { return s.worlds[s.on] }
func (s *session) Labels() []string  { return s.labels.names }

func (s *session) Label(w *ue.UWorld, name string) (*object.UObject, bool) {
	copies, ok := s.labels.get(name)
	if w == s.worlds[0] {
		return copies[0], ok
	}
	return copies[1], ok
}

func (s *session) Name(o *object.UObject) string {
	for _, name := range s.labels.names {
		if labelled, _ := s.Label(ue.WorldOf(o), name); labelled == o {
			return name
		}
	}
	return o.GetName()
}

func (s *session) CopyOn(w *ue.UWorld, o *object.UObject) *object.UObject {
	twin, _ := s.Label(w, s.Name(o))
	return twin
}

func (s *session) Connected(machine string) (bool, error) {
	if machine != "c1" && machine != "c2" {
		return false, errors.New("no machine " + machine)
	}
	return machine == "c1", nil
}

func (s *session) Print(_ *ue.UWorld, text string) { s.out = append(s.out, text) }
func (s *session) Echo(text string)                { s.out = append(s.out, text) }
func (s *session) Failed(_ *ue.UWorld, err error)  { s.failed = append(s.failed, err) }

func (s *session) Claim(int) error               { return nil }
func (s *session) Enter(*object.UObject, string) {}
func (s *session) Leave()                        {}

func (s *session) Wrote(_ *object.UObject, p *object.UProperty, inBody bool) {
	if !inBody {
		s.writes = append(s.writes, p.Name)
	}
}

// AGadget is a user's own Go class.
type AGadget struct {
	ue.AActor
	Charge int32  `ue:"ReplicatedUsing=OnRep_Charge"`
	Parts  FParts `ue:"Replicated"`
	Calls  []string
	Turns  int

	ServerWind func(by int32) `ue:"Server,Reliable,WithValidation"`
}

type FPart struct {
	object.FFastArraySerializerItem
	Size int32
}

type FParts struct {
	object.FFastArraySerializer
	Items []FPart
}

func (g *AGadget) OnRep_Charge()                      { g.Calls = append(g.Calls, "native") }
func (g *AGadget) ServerWind_Implementation(by int32) { g.Charge += by }
func (g *AGadget) ServerWind_Validate(by int32) bool  { return by > 0 }
func (g *AGadget) Explode()                           { panic("boom") }
func (g *AGadget) Jam() error                         { return errors.New("jammed") }
func (g *AGadget) Sum(first int, rest ...float32) int { return first + len(rest) }
