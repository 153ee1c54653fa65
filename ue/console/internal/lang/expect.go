package lang

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/object"
)

// An ExpectError is the cause of an *Error when an expectation could be worked out, and was false.
type ExpectError struct{ Message string }

func (e *ExpectError) Error() string { return e.Message }

// Expect evaluates a condition on the current machine. If it is false, the error is an *ExpectError
// that gives the values which made it so.
func (in *Interp) Expect(src string) error {
	f := in.promptFrame()
	err := in.run(f, func() { f.expect(f.parseExpression(src)) })
	if failure, ok := err.(*Error); ok {
		if unmet, ok := failure.cause.(*ExpectError); ok {
			return unmet
		}
	}
	return err
}

func (f *frame) expect(e ast.Expr) {
	if holds, because := f.judge(e); !holds {
		// The parts of an && that held are beside the point.
		message := "expected " + f.code.Text(because.culprit)
		if len(because.facts) > 0 {
			message += ", but " + strings.Join(because.facts, " and ")
		} else {
			message += ", but it is false"
		}
		panic(&Error{Message: message, cause: &ExpectError{message}})
	}
}

// A reason is the part of a condition that decided it, and the values in that part.
type reason struct {
	culprit ast.Expr
	facts   []string
}

// judge evaluates a condition as eval would, each part once, and keeps what it saw.
func (f *frame) judge(e ast.Expr) (bool, reason) {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			holds, because := f.judge(e.X)
			return !holds, reason{e, because.facts}
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return f.judgeLogic(e)
		} else if isComparison(e.Op) {
			a, b := f.operands(e)
			return f.binary(e.Op, a, b).Bool(), reason{e, slices.Concat(f.fact(e.X, a), f.fact(e.Y, b))}
		}
	}
	holds := f.condition(e)
	return holds, reason{e, f.fact(e, makeBool(holds))}
}

func (f *frame) judgeLogic(e *ast.BinaryExpr) (bool, reason) {
	decisive := e.Op == token.LOR
	left, first := f.judge(e.X)
	if left == decisive {
		return left, first
	}
	right, second := f.judge(e.Y)
	if right == decisive {
		return right, second
	}
	return right, reason{e, slices.Compact(slices.Concat(first.facts, second.facts))}
}

// fact says what e came to, unless it plainly says so itself.
func (f *frame) fact(e ast.Expr, v value) []string {
	text, shown := f.code.Text(e), f.show(v)
	if v.kind() == object.KindObject && v.live() != nil && v.class() == nil && strings.EqualFold(text, shown) {
		shown = "not nil" // a label prints as itself
	}
	if _, isLiteral := e.(*ast.CompositeLit); isLiteral || v.constant || strings.EqualFold(text, shown) {
		return nil
	}
	return []string{fmt.Sprintf("%s is %s", text, shown)}
}
