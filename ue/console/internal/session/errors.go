package session

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
)

var errQuit = errors.New("quit")

// stopped is the error of a command that was interrupted between frames, and whose work is kept.
type stopped struct{ error }

func (s stopped) Unwrap() error { return s.error }

// A lineError says how many lines into its entry an error lies.
type lineError struct {
	error
	line int
}

func (e lineError) Unwrap() error { return e.error }

func lineOf(err error) int {
	var located lineError
	var inStatement *lang.Error
	switch {
	case errors.As(err, &located):
		return located.line
	case errors.As(err, &inStatement):
		return inStatement.Line
	}
	return 0
}

// panicError names the function that panicked. It must be called by the deferred function that recovered.
func panicError(value any) error {
	if refusal, ok := value.(limits.Refusal); ok {
		return refusal
	}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") || !more {
			return fmt.Errorf("panic in %s (%s:%d): %v",
				path.Base(frame.Function), path.Base(frame.File), frame.Line, value)
		}
	}
}

// An interruption is a context's error in the user's words.
type interruption struct {
	message string
	cause   error
}

func (i interruption) Error() string { return i.message }
func (i interruption) Unwrap() error { return i.cause }

// interrupted returns an error that wraps the context's, but does not repeat Go's wording of it.
func interrupted(ctx context.Context, format string, args ...any) error {
	return interruption{fmt.Sprintf(format, args...), ctx.Err()}
}

// inOwnWords replaces the error of an entry that ctx stopped, wherever deep in its work that was.
func inOwnWords(ctx context.Context, err error, message string) error {
	if err == nil || ctx.Err() == nil || errors.As(err, new(interruption)) {
		return err
	}
	return interrupted(ctx, "%s", message)
}
