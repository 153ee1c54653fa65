package lang

import (
	"errors"
	"fmt"
	"go/token"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// C++ uses much that is not modelled, and nothing about that is guessed. Whatever comes of it is an unknown value.
// A statement that yields one is skipped, and a variable that is given one becomes unknown in turn. Where one would
// decide something that is modelled, the function stops.

// An unknown is why a value is not known.
type unknown struct {
	why string            // a clause: "Mesh is a UStaticMeshComponent*, which is not modelled"
	t   *object.UProperty // what the value would be, if that much is known
	ran bool              // it is the result of a function that did run
}

func (u *unknown) Error() string { return u.why }

func unknownBecause(format string, args ...any) value {
	return value{unknown: &unknown{why: fmt.Sprintf(format, args...)}}
}

// as returns an unknown value that has the same cause, and is of type t.
func (u *unknown) as(t *object.UProperty) value { return value{unknown: &unknown{why: u.why, t: t}} }

// A span is some bytes of memory.
type span struct{ from, to uintptr }

// span is what becomes unknown with v. For an element of a dynamic array, which may move, that is the array.
func (v value) span() span {
	if v.array != (span{}) {
		return v.array
	}
	return span{v.UnsafeAddr(), v.UnsafeAddr() + v.Type().Size()}
}

// A cell records which parts of a local variable, or of an object, are unknown.
type cell struct {
	parts []unknownPart
	born  *stop // the doubt under which the variable was declared
}

type unknownPart struct {
	span
	*unknown
}

func (in *Interp) cellOf(v value) *cell {
	if v.owner != nil {
		return in.cpp.objects[v.owner]
	}
	return v.cell
}

// unknownIn returns why v, or a part of it, is unknown, or nil.
func (in *Interp) unknownIn(v value) *unknown {
	if v.unknown != nil {
		return v.unknown
	}
	if c := in.cellOf(v); c != nil && v.CanAddr() {
		for _, part := range c.parts {
			if at := v.span(); part.from < at.to && at.from < part.to {
				return part.as(v.t).unknown
			}
		}
	}
	return nil
}

// needKnown fails if v is unknown.
func (in *Interp) needKnown(v value) {
	if u := in.unknownIn(v); u != nil {
		panic(&Error{Message: "that value is unknown: " + u.why, cause: u})
	}
}

// forget makes v unknown.
func (in *Interp) forget(v value, u *unknown) {
	if v.owner != nil && in.cpp.objects[v.owner] == nil {
		in.cpp.objects[v.owner] = &cell{}
	}
	if c := in.cellOf(v); c != nil && (v.CanAddr() || v.array != span{}) {
		in.learn(v)
		if !slices.ContainsFunc(c.parts, func(part unknownPart) bool { return part.span == v.span() }) {
			c.parts = append(c.parts, unknownPart{v.span(), u})
		}
	}
}

// learn follows a write of a known value to the whole of v.
func (in *Interp) learn(v value) {
	if c := in.cellOf(v); c != nil && v.array == (span{}) {
		at := v.span()
		c.parts = slices.DeleteFunc(c.parts, func(p unknownPart) bool { return at.from <= p.from && p.to <= at.to })
	}
}

// A stop ends a function, and the functions of C++ that called it.
type stop struct {
	at      decl.Pos
	message string
}

func (s *stop) Error() string { return s.message }

func isStop(err error) bool {
	_, is := errors.AsType[*stop](err)
	return is
}

func (f *frame) newStop(format string, args ...any) *stop {
	user := f.user
	const form = "%s stops at `%s`: %s."
	message := fmt.Sprintf(form, user.body.title, user.excerpt(), fmt.Sprintf(format, args...))
	return &stop{user.code.At(user.pos), message}
}

func (f *frame) excerpt() string { return f.code.Statement(f.pos) }

func (s *stop) raise() { panic(&Error{Message: s.message, cause: s, inBody: true}) }

// stop gives up. Under a doubt, the blame is the branch's that caused the doubt.
func (f *frame) stop(format string, args ...any) {
	f.in.needCertainty()
	f.newStop(format, args...).raise()
}

// needCertainty stops code that may or may not be meant to run, before it changes anything.
func (in *Interp) needCertainty() {
	if in.cpp.doubt != nil {
		in.cpp.doubt.raise()
	}
}

// doubting runs each way that a branch on u could go. They may touch only local variables, which become unknown, and
// what is not modelled. If one of them leaves its block, the doubt lasts to the end of the function.
func (f *frame) doubting(u *unknown, ways ...func() flow) {
	outer, at := f.in.cpp.doubt, f.pos
	doubt := f.newStop("the branch needs a value that is unknown, since %s", u.why)
	if outer != nil {
		*doubt = *outer
	}
	f.in.cpp.doubt, f.in.cpp.doubted = doubt, u
	before := f.lasting
	for _, way := range ways {
		if way() != finished && f.lasting == before {
			f.lasting = &lastingDoubt{u, at}
		}
	}
	if f.pos = at; f.lasting == before {
		f.in.cpp.doubt = outer
	}
}

// A lastingDoubt is a branch on an unknown value, one side of which leaves the rest of the function out.
type lastingDoubt struct {
	*unknown
	pos token.Pos
}

// skip says, once, that the running statement has had no effect.
func (f *frame) skip(u *unknown) {
	if f.in.cpp.doubt == nil && f.user == f && !u.ran {
		f.tell(f.code.At(f.pos), nil, func() string { return fmt.Sprintf("skipped `%s`: %s.", f.excerpt(), u.why) })
	}
}

// A telling is something that has been said of a line: of a stop on each machine, and otherwise on any.
type telling struct {
	decl.Pos
	world *ue.UWorld
}

func (f *frame) tell(at decl.Pos, on *ue.UWorld, message func() string) {
	if f.in.cpp.told[telling{at, on}] || f.looking {
		return
	}
	f.in.cpp.told[telling{at, on}] = true
	if f.world != nil {
		f.in.host.Print(f.world, fmt.Sprintf("%v: %s", at, message()))
	}
}

// tellStop always answers somebody who has called the function from the prompt.
func (f *frame) tellStop(s *stop) {
	f.in.cpp.stops++
	if f.world == nil {
		f.in.note(s.at, "%s The rest of the constructor runs.", s.message)
		return
	}
	if f.in.atPrompt && f.in.depth > 0 {
		delete(f.in.cpp.told, telling{s.at, f.world})
	}
	f.tell(s.at, f.world, func() string { return s.message })
}

// lenient returns what do does. The code compiles, so a failure in it means that something is not modelled.
func (f *frame) lenient(do func() value) (v value) {
	err := catch(func() { v = do() })
	if err == nil {
		return v
	}
	if u, ok := errors.AsType[*unknown](err); ok && !err.inBody {
		return u.as(nil)
	}
	if err.cause != nil || err.inBody || f.in.halted {
		panic(err)
	}
	return unknownBecause("%s", err.Message)
}

// strict is lenient for what changes the world, and so cannot be skipped.
func (f *frame) strict(what string, do func() value) value {
	f.in.needCertainty()
	v := f.lenient(do)
	if v.unknown != nil {
		f.stop("%s cannot be worked out, since %s", what, v.unknown.why)
	}
	return v
}

// write assigns v, which may be unknown, to target, which may be.
func (f *frame) write(target, v value) value {
	if target.unknown == nil && target.t != nil {
		v = f.coerced(v, target.t)
	}
	u := f.in.unknownIn(v)
	switch {
	case target.unknown != nil:
		u = target.unknown
	case target.t == nil || !target.settable:
		return unknownBecause("what it assigns to is not modelled")
	case target.owner == nil && target.cell != nil && f.in.cpp.doubt != target.cell.born && u == nil:
		u = f.in.cpp.doubted
	case target.owner != nil && f.in.cpp.doubt != nil && f.in.unknownIn(target) != nil:
		return target
	}
	if u != nil {
		return f.spoil(target, u)
	} else if target.cell == nil {
		f.in.needCertainty()
	}
	defer f.guardIdentities(target)()
	if target.owner != nil && !isGameObject(target.owner) { // it is being constructed
		f.set(target, v)
	} else {
		f.store(target, v)
		f.noteWrite(target)
	}
	return target
}

// spoil follows a write of something unknown to target.
func (f *frame) spoil(target value, u *unknown) value {
	if p := target.property; p != nil && (p.Replicated || target.owner == nil || p.Owner.IsNative()) {
		f.stop("%s would be given a value that is unknown, since %s", p.Name, u.why)
	} else if p != nil && !f.looking {
		f.in.changed = f.in.changed || f.in.atPrompt
	}
	f.in.forget(target, u)
	return u.as(nil)
}
