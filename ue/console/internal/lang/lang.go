// Package lang is the language of the prompt: Go's statements, run against the engine's real objects,
// and declarations of enums, structs and classes.
//
// A declared class is an object.ScriptClass whose functions call back into the interpreter, so the
// engine replicates it, and calls its RPCs, exactly as it does for a class written in Go.
//
// Inside the package a mistake is a panic of an *Error, which Interp.run recovers. It never unwinds
// through the engine: a declared function that fails returns a zero value to whoever called it, and
// the error is raised again once control is back in the interpreter.
package lang

import (
	"context"
	"reflect"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/object"
)

// Host is what the interpreter needs of the session around it.
type Host interface {
	// World returns the machine that the prompt is on.
	World() *ue.UWorld
	// Label returns w's copy of a labelled object, or nil, and whether the label exists, in any case.
	Label(w *ue.UWorld, name string) (o *object.UObject, exists bool)
	// Labels lists the labels, always in the same order.
	Labels() []string
	// Name returns how to print an object that lives in a world.
	Name(o *object.UObject) string
	// CopyOn returns w's copy of an object of another machine, or nil.
	CopyOn(w *ue.UWorld, o *object.UObject) *object.UObject
	// Connected reports whether the named client is connected.
	Connected(machine string) (bool, error)
	// Print shows what print was given on w.
	Print(w *ue.UWorld, text string)
	// Echo shows the value of a bare expression.
	Echo(text string)
	// Wrote follows each assignment to a property or a part of one, by a statement at the prompt or
	// in the body of a declared function.
	Wrote(o *object.UObject, p *object.UProperty, inBody bool)
	// Claim follows the growth of a property by some bytes. Its error stops the run.
	Claim(bytes int) error
	// Enter comes before a declared function runs, or a Go method that may change an object. Leave follows.
	Enter(o *object.UObject, function string)
	Leave()
	// Failed reports an error in a declared function that the engine called outside any statement.
	Failed(w *ue.UWorld, err error)
}

// Interp runs statements and holds the variables and the declarations of one set of worlds.
type Interp struct {
	host    Host
	classes *ue.Classes
	ctx     context.Context

	globals   []variable
	types     table[*object.UProperty] // all but the classes
	constants table[[]value]           // enum values; two enums may share a name
	goTypes   map[reflect.Type]*goType

	defined  table[*decl.Declaration]
	called   table[bool]         // by the functions of what is defined or waiting
	waiting  decl.Index          // what the running Define has yet to finish
	defining []*decl.Declaration // those of them that it has begun, outermost first

	cpp cppState

	depth     int   // frames now running
	steps     int   // work done since depth was last 0
	unwatched int   // work done since the last look at ctx
	pending   error // a declared function's failure, on its way back through the engine
	halted    bool  // a runaway was stopped, and no declared function runs until the next entry
	atPrompt  bool  // the outermost frame is an entry, and not a call from the engine
	changed   bool
}

// New returns an interpreter for worlds that share classes.
func New(host Host, classes *ue.Classes) *Interp {
	in := &Interp{host: host, classes: classes, ctx: context.Background(), goTypes: map[reflect.Type]*goType{}}
	in.learnNativeTypes()
	return in
}

// SetContext begins an entry. Once ctx is done, long statements and long functions stop.
func (in *Interp) SetContext(ctx context.Context) { in.ctx, in.halted = ctx, false }

// TakeChanged reports whether a statement or an expression may have changed a variable or a world
// since the last call, even if it then failed.
func (in *Interp) TakeChanged() bool {
	changed := in.changed
	in.changed = false
	return changed
}

// IsVariable reports whether a variable of that name has been made at the prompt.
func (in *Interp) IsVariable(name string) bool {
	return findVariable(in.globals, name, strings.EqualFold) != nil
}

// Referent returns the object that a variable of the prompt's refers to, or an element of one such as guns[2]. It
// may have been destroyed. It is nil if there is none.
func (in *Interp) Referent(name string) *object.UObject {
	name, index, indexed := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	variable := findVariable(in.globals, name, strings.EqualFold)
	if variable == nil {
		return nil
	}
	v := variable.value.Value
	if indexed {
		i, err := strconv.Atoi(index)
		if err != nil || v.Kind() != reflect.Slice && v.Kind() != reflect.Array || i < 0 || i >= v.Len() {
			return nil
		}
		v = v.Index(i)
	}
	o, _ := reflect.TypeAssert[object.Object](v)
	return object.Base(o)
}

// Exec runs statements on the current machine, and echoes the value of each bare expression.
func (in *Interp) Exec(src string) error {
	f := in.promptFrame()
	return in.run(f, func() {
		f.code = parseStatements(src, 0)
		f.checkBody()
		f.execPrompt(f.code.Body.List)
	})
}

// Eval evaluates one expression on the current machine.
func (in *Interp) Eval(src string) (result Value, err error) {
	f := in.promptFrame()
	err = in.run(f, func() {
		v := f.copy(f.eval(f.parseExpression(src)))
		result = Value{v, in.format(v)}
	})
	return result, err
}

func (in *Interp) promptFrame() *frame { return &frame{in: in, world: in.host.World()} }

// A Value is the result of an expression.
type Value struct {
	v    value
	text string
}

// Format returns the value as the prompt shows it.
func (v Value) Format() string { return v.text }

// Bool returns the value of a condition, or an error if it is of another type.
func (v Value) Bool() (bool, error) {
	if v.v.kind() != object.KindBool {
		return false, &Error{Message: v.text + " is not true or false; compare it with something"}
	}
	return v.v.Bool(), nil
}

// Object returns what a reference points at, or nil, and whether the value is a reference.
func (v Value) Object() (*object.UObject, bool) {
	if v.v.kind() != object.KindObject {
		return nil, false
	}
	return v.v.live(), true
}

// A table maps names, in any case, to things, and remembers their spelling and order.
type table[T any] struct {
	names  []string
	byName map[string]T
}

func (t *table[T]) get(name string) (T, bool) {
	thing, ok := t.byName[strings.ToLower(name)]
	return thing, ok
}

func (t *table[T]) has(name string) bool {
	_, ok := t.get(name)
	return ok
}

func (t *table[T]) set(name string, thing T) {
	if t.byName == nil {
		t.byName = map[string]T{}
	}
	if !t.has(name) {
		t.names = append(t.names, name)
	}
	t.byName[strings.ToLower(name)] = thing
}
