package lang

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const netSerialize = "NetSerialize"

// A serializer is the NetSerialize of a declared struct.
type serializer struct {
	in        *Interp
	t         *object.UProperty
	body      *body
	parameter string  // its name for the archive
	routine   routine // if it is in C++
}

func (in *Interp) addSerializer(t *object.UProperty, d *decl.Function) {
	const form = "func " + netSerialize + "(ar Archive)"
	switch {
	case !strings.EqualFold(d.Name, netSerialize):
		fail("the one function that a struct can have is %s; move this one to a class", form)
	case t.Struct.Serializer != nil:
		fail("it is declared twice; one function both writes and reads, and ar.IsLoading() says which")
	case len(d.Params) != 1 || d.Result != nil || len(d.Specifiers) > 0 ||
		!slices.Contains([]string{"archive", "farchive"}, strings.ToLower(decl.NameOf(d.Params[0].Type))):
		fail("declare it as %s", form)
	}
	s := &serializer{in: in, t: t, parameter: d.Params[0].Name}
	s.body = &body{title: typeName(t) + "." + netSerialize, code: d.Code}
	(&frame{in: in, code: d.Code, body: s.body}).checkBody()
	t.Struct.NetSerialize, t.Struct.Serializer = true, s.serialize
}

var errStopped = errors.New("the run was stopped")

// serialize is what the engine calls. A value that is being saved is the engine's shadow, and so it is copied.
func (s *serializer) serialize(ar *core.FArchive, v reflect.Value) []trace.MemberRead {
	if s.in.halted {
		ar.SetError(errStopped)
		return nil
	}
	a := &archive{FArchive: ar, self: value{Value: v, t: s.t}}
	switch references := ar.PackageMap.(type) {
	case *rehearsal:
		a.world, a.rehearsal = references.world, references
	case interface{ GetConnection() *ue.UNetConnection }:
		a.world = references.GetConnection().Driver.World
	}
	var mistake error
	if ar.IsSaving() {
		a.self.Value = s.t.Copy(v)
		if a.rehearsal == nil {
			mistake = s.rehearse(a.world, v)
		}
	}
	// After a mistake the bits still go, as they would in Unreal.
	s.report(a.world, mistake)
	if err := s.run(a); err != nil && ar.IsLoading() {
		s.report(a.world, err)
		ar.SetError(fmt.Errorf("%s failed", s.body.title))
	} else if mistake == nil {
		s.report(a.world, err)
	}
	return a.read
}

func (s *serializer) report(world *ue.UWorld, err error) {
	switch {
	case err == nil:
	case s.in.depth > 0:
		s.in.pending = err
	case world != nil:
		s.in.host.Failed(world, err)
	}
}

// run runs the function once. How often the engine serializes is its own affair, so nothing but the struct may change.
func (s *serializer) run(a *archive) error {
	pending := s.in.pending // the run would take it for its own
	s.in.pending = nil
	defer func() { s.in.pending = pending }()
	if s.routine.Function != nil {
		return s.runCpp(a)
	}
	f := &frame{in: s.in, world: a.world, code: s.body.code, body: s.body, archive: a, looking: a.rehearsal != nil}
	return s.in.run(f, func() {
		f.declare(s.parameter, value{Value: reflect.ValueOf(a)})
		f.runBody(nil)
	})
}

// A rehearsal is a trial of both directions on bits that go nowhere. References would need NetGUIDs, so values that
// hold any are handed over beside the bits.
type rehearsal struct {
	world *ue.UWorld
	aside []value
}

// IsNetGUIDAuthority lets a rehearsal stand as an archive's package map, where an inner struct's function finds it.
func (*rehearsal) IsNetGUIDAuthority() bool { return false }

// rehearse writes v and reads it back. The wire has no mark between one value and the next, so a receiver that reads
// otherwise could only report nonsense further on; the sender is the one that can say what is wrong.
func (s *serializer) rehearse(world *ue.UWorld, v reflect.Value) error {
	trial := &rehearsal{world: world}
	var out core.FBitWriter
	out.PackageMap = trial
	writer := &archive{FArchive: &out.FArchive, self: value{Value: s.t.Copy(v), t: s.t}, world: world, rehearsal: trial}
	if err := s.run(writer); err != nil || out.Err() != nil {
		return err
	}
	written := out.GetNumBits()
	out.SerializeBytes("", make([]byte, 64)) // so that a field too many is read, and can be named
	in := out.Reader()
	reader := &archive{FArchive: &in.FArchive, self: fresh(s.t), world: world, rehearsal: trial}
	err := s.run(reader)
	agree := in.Pos() == written && in.Err() == nil && len(trial.aside) == 0 && !swapped(writer.fields, reader.fields)
	if err != nil || agree {
		return err
	}
	return &Error{inBody: true, Message: fmt.Sprintf("%s does not read what it writes. For %s it writes %s, and reads "+
		"%s. A receiver would misread that, and perhaps all that follows. Serialize the same things in the same order "+
		"in both directions, and branch only on what has been serialized already",
		s.body.title, decl.Shorten(s.in.format(value{Value: v, t: s.t})), listFields(writer.fields),
		listFields(reader.fields))}
}

// swapped reports whether one member's bits are read into another.
func swapped(written, read []field) bool {
	starts := map[int]*object.UProperty{}
	for _, w := range written {
		if w.bits > 0 {
			starts[w.start] = w.member
		}
	}
	return slices.ContainsFunc(read, func(r field) bool {
		return r.bits > 0 && r.member != nil && starts[r.start] != nil && starts[r.start] != r.member
	})
}

func listFields(fields []field) string {
	const most = 8
	var names []string
	total := 0
	for _, f := range fields {
		if total += f.bits; len(names) == most {
			names = append(names, "…")
		} else if len(names) < most && f.aside {
			names = append(names, f.name+": a reference")
		} else if len(names) < most {
			names = append(names, fmt.Sprint(f.name, ": ", f.bits))
		}
	}
	switch {
	case len(fields) == 0:
		return "nothing"
	case total == 1:
		return "1 bit (" + strings.Join(names, ", ") + ")"
	}
	return fmt.Sprintf("%d bits (%s)", total, strings.Join(names, ", "))
}
