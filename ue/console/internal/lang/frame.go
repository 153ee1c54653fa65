package lang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/object"
)

// The limits, each far above what an experiment needs. Work is counted and never timed, so that a
// script stops at the same place on every machine.
const (
	maxNesting   = 200       // levels of brackets, operators and blocks
	maxCalls     = 200       // functions running inside one another
	maxSteps     = 5_000_000 // in one entry, or in one call from the engine
	maxValueSize = 16 << 20  // bytes in one array, with all that it holds
	maxString    = 1 << 20   // bytes
	maxTypeSize  = 1 << 20   // bytes in one struct, fixed array or object

	bytesPerStep = 32  // what copying costs
	printSteps   = 250 // so one entry prints 20,000 lines at most
	engineSteps  = 20  // a call into the engine that may change something
	spawnSteps   = 80
	contextSteps = 1 << 14 // between looks at the context
)

// An Error is a mistake in what was typed, or a failure while it ran.
type Error struct {
	Line    int // of the entry, from 0
	Message string

	located bool // Line is set
	inBody  bool // Message names the declared function that failed
	cause   error
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns the context's error if that is what stopped the run, or an *ExpectError.
func (e *Error) Unwrap() error { return e.cause }

func fail(format string, args ...any) { panic(&Error{Message: fmt.Sprintf(format, args...)}) }

func failAt(line int, format string, args ...any) {
	panic(&Error{Line: line, Message: fmt.Sprintf(format, args...), located: true})
}

func must[T any](result T, err error) T {
	if err != nil {
		fail("%v", err)
	}
	return result
}

// catch runs do and returns its failure. Any other panic is our own bug, which is still not worth
// the user's session.
func catch(do func()) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			if err, _ = r.(*Error); err == nil {
				err = &Error{Message: fmt.Sprint("internal error: ", r)}
			}
		}
	}()
	do()
	return nil
}

// A frame is one entry at the prompt, or one call of a declared function.
type frame struct {
	in    *Interp
	world *ue.UWorld // nil while a default is worked out, which must be the same on every machine
	code  *decl.Code
	pos   token.Pos // the statement that is running

	body   *body // nil at the prompt
	self   *object.UObject
	locals []variable
	scope  int // where the innermost block's variables begin in locals
	blocks int // how many blocks are open; outside any, the prompt's variables are global
	result value

	archive *archive // nil unless this is a struct's NetSerialize

	// Of C++.
	routine   routine
	this      value         // in a function of a struct, or of the library's for an array or the like
	user      *frame        // the nearest that runs the reader's own code, and so has a line to name
	statement ast.Expr      // the latest expression whose result is not used
	lasting   *lastingDoubt // nil while it is certain that the rest of the function is meant to run

	looking bool // completion is looking ahead, and nothing may change
}

// run runs do as the frame f, and returns its failure with the place filled in.
func (in *Interp) run(f *frame, do func()) error {
	if in.depth == 0 {
		in.steps, in.pending, in.atPrompt = 0, nil, f.body == nil
		in.halted, in.cpp.doubt = in.halted && !in.atPrompt, nil
	}
	in.depth++
	err := catch(func() {
		if in.depth > maxCalls {
			in.halted = true
			fail("stopped after %d calls inside one another; does a function call itself for ever?", maxCalls)
		}
		do()
	})
	in.depth--
	if err == nil {
		return nil
	}
	if !err.located && f.code != nil {
		err.Line = f.code.At(f.pos).Line
	}
	if f.body != nil {
		if !err.inBody && f.user != nil {
			at := f.user.code.At(f.user.pos)
			err.Message = fmt.Sprintf("%v: in %s, at `%s`: %s", at, f.user.body.title, f.user.excerpt(), err.Message)
		} else if !err.inBody {
			err.Message = fmt.Sprintf("in %s, at `%s`: %s", f.body.title, f.excerpt(), err.Message)
		}
		err.inBody, err.located, err.Line = true, false, 0
	}
	return err
}

// spend counts work, and stops the run if there has been too much or the context is done.
func (in *Interp) spend(steps int) {
	in.steps, in.unwatched = in.steps+steps, in.unwatched+steps
	if in.steps > maxSteps {
		in.halted = true
		fail("stopped after %d steps of work; does a loop never end? (Time passes only between commands.)", maxSteps)
	}
	if in.unwatched < contextSteps {
		return
	}
	in.unwatched = 0
	if in.ctx.Err() != nil {
		in.halted = true
		panic(&Error{Message: "interrupted", cause: in.ctx.Err()})
	}
}

// engine runs Go code, which may call declared functions in turn, and raises what went wrong in it.
func (f *frame) engine(name string, call func()) {
	func() {
		defer func() {
			r := recover()
			switch refusal, refused := r.(limits.Refusal); {
			case r == nil || f.in.pending != nil:
			case refused:
				f.in.pending = &Error{Message: refusal.Error()}
			default:
				f.in.pending = &Error{Message: fmt.Sprintf("%s panicked: %v", name, r)}
			}
		}()
		call()
	}()
	if err, ok := errors.AsType[*Error](f.in.pending); ok {
		f.in.pending = nil
		panic(err)
	}
}

var errLooking = errors.New("that would change something")

// change is called before anything that may alter a variable at the prompt or a world.
func (f *frame) change() {
	if f.archive != nil {
		fail("a NetSerialize may change only its struct and its own variables; do the rest in an OnRep")
	}
	if f.looking {
		panic(&Error{Message: errLooking.Error(), cause: errLooking})
	}
	f.in.needCertainty()
	f.in.changed = f.in.changed || f.in.atPrompt
}

// needWorld refuses what cannot be part of a default.
func (f *frame) needWorld(what string) {
	if f.world == nil {
		fail("%s cannot be used here: a default is fixed before any world exists; set the value in BeginPlay", what)
	}
}
