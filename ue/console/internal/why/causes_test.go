package why

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/journal/journaltest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// parse returns the files, tests aside, that a pattern matches under ue.
func parse(t *testing.T, pattern string) (files []*ast.File) {
	paths, err := filepath.Glob(filepath.Join("../../..", pattern))
	require.NoError(t, err)
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			files = append(files, file)
		}
	}
	require.NotEmpty(t, files, pattern)
	return files
}

// constants returns the names of one of package trace's enums. They come from its source, so that a
// new reason fails the tests below until why can explain it.
func constants(t *testing.T, enum string) (names []string) {
	for _, file := range parse(t, "trace/*.go") {
		for _, decl := range file.Decls {
			d, ok := decl.(*ast.GenDecl)
			if ok && d.Tok == token.CONST && fmt.Sprint(d.Specs[0].(*ast.ValueSpec).Type) == enum {
				for _, spec := range d.Specs {
					if name := spec.(*ast.ValueSpec).Names[0].Name; name != enum+"Count" {
						names = append(names, name)
					}
				}
			}
		}
	}
	require.NotEmpty(t, names, enum)
	return names
}

// Each stages the nth reason of one enum in a fresh world, and returns the question to ask.
var stagings = map[string]func(w *journaltest.World, n int) string{
	"Gate": func(w *journaltest.World, n int) string {
		d := trace.Decision{Actor: &w.Gun.UObject, Conn: "c1", Gate: trace.Gate(n), Seconds: 2.1}
		switch d.Gate {
		case trace.GateNotReplicated:
			d.Conn = ""
		case trace.GateNotDue:
			w.Server(trace.TurnScheduled{Actor: d.Actor, Seconds: d.Seconds, Frequency: 0.5})
			d.Conn = ""
		case trace.GateDormantInitial, trace.GateNotRouted:
			d.Conn = ""
		case trace.GateConnectionNotReady:
			d.Actor = nil
		}
		w.Server(d)
		return "gun c1"
	},
	"Rule": func(w *journaltest.World, n int) string {
		w.Server(trace.Decision{Actor: &w.Gun.UObject, Conn: "c1", Gate: trace.GateUnchanged,
			Relevancy: trace.Relevancy{Rule: trace.Rule(n)}})
		return "gun c1"
	},
	"Route": func(w *journaltest.World, n int) string {
		w.Server(trace.CallMade{Object: &w.Gun.UObject, Function: "Fire", Kind: "Server", Route: trace.Route(n)})
		return "gun.Fire"
	},
	"CallOutcome": func(w *journaltest.World, n int) string {
		sent := trace.CallSent{Conn: "server", Object: &w.Twin.UObject, Function: "Fire", Outcome: trace.CallOutcome(n)}
		w.Client(trace.CallMade{Object: sent.Object, Function: "Fire", Kind: "Server", Route: trace.RouteRemote})
		if sent.Outcome < trace.CallRan {
			w.Client(sent)
			return "gun.Fire"
		}
		sent.Outcome = trace.CallWritten
		w.Client(sent)
		p := w.Send("c1", "server", trace.Bunch{Items: []trace.Item{{Kind: trace.ItemCall, Object: sent.Object,
			Name: "Fire"}}})
		w.Deliver(p)
		w.Server(trace.CallReceived{Conn: "c1", Object: &w.Gun.UObject, Function: "Fire", Outcome: trace.CallOutcome(n),
			PacketId: p.PacketId})
		return "gun.Fire"
	},
	"CloseCause": func(w *journaltest.World, n int) string {
		w.Server(trace.ConnectionClosed{Conn: "c1", Cause: trace.CloseCause(n), Reason: "a reason"})
		return "c1"
	},
	"ReferenceState": func(w *journaltest.World, n int) string {
		target := w.Gun.GetClass().NewObject(nil, "Other")
		w.Server(trace.Decision{Actor: target, Conn: "c1", Gate: trace.GateIrrelevant})
		w.Gun.Target = &object.Cast[journaltest.AGun](target).AActor
		value := trace.Text{Format: trace.ObjectMark, Objects: []trace.Object{target}}
		w.Server(trace.PropertyChanged{Object: &w.Gun.UObject, Path: "Target", New: value})
		w.Deliver(w.Send("server", "c1", trace.Bunch{Items: []trace.Item{{Kind: trace.ItemProperty,
			Object: &w.Gun.UObject, Name: "Target", Value: value}}}))
		lost := trace.ReferenceLost{Conn: "server", Object: &w.Twin.UObject, Name: "Target",
			State: trace.ReferenceState(n), Target: target, GUID: 8}
		if lost.State == trace.RefUnsupported {
			lost.Conn, lost.Object = "c1", &w.Gun.UObject
			w.Server(lost)
		} else {
			w.Server(trace.GUIDAssigned{Object: target, GUID: lost.GUID})
			w.Client(lost)
			w.Client(trace.PropertyReceived{Object: lost.Object, Path: "Target", New: trace.Text{Format: "nil"}})
		}
		return "gun.Target c1"
	},
}

func TestEveryReasonHasAnAnswerOfItsOwn(t *testing.T) {
	digits := regexp.MustCompile(`[0-9]+`)
	for enum, stage := range stagings {
		seen := map[string]string{}
		for n, name := range constants(t, enum) {
			w := journaltest.New()
			question := stage(w, n)
			answers, err := New(w.Journal, nil).Ask(strings.Fields(question))
			require.NoError(t, err, name)
			answer := strings.Join(strings.Fields(text.Terminal(Blocks(answers)...)), " ")

			assert.Regexp(t, `Decided in \w+\.\w+\. See chapter \d+\.`, answer, name)
			assert.NotRegexp(t, `<nil>|%!|[{}]`, answer, "%s has a blank that was not filled in", name)
			words, _, _ := strings.Cut(digits.ReplaceAllString(answer, "N"), "Decided in")
			assert.Empty(t, seen[words], "%s gets the same answer: %s", name, answer)
			seen[words] = name
		}
	}
}

func TestEveryConditionThatCanFilterIsExplained(t *testing.T) {
	neverFalse := map[string]bool{"": true, "COND_None": true, "COND_Custom": true, "COND_SkipReplay": true}
	neverFalse["COND_Dynamic"], neverFalse["COND_NetGroup"] = true, true // no property is judged by either
	for _, name := range object.COND_None.EnumNames() {
		assert.Equal(t, neverFalse[name], Conditions[name] == nil, name)
		assert.Equal(t, neverFalse[name], barredFor[name] == "", name)
	}
}

// A cause comes from events. These are the ways in which this package could look at the engine instead.
func TestWhyDoesNotInspectTheEngine(t *testing.T) {
	for _, file := range parse(t, "console/internal/why/*.go") {
		for _, spec := range file.Imports {
			assert.NotRegexp(t, `replbook/ue(/(sim|character|beacon|console/internal/world))?"`, spec.Path.Value)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				assert.NotContains(t, []string{"Self", "ValueIn", "IsPendingKill", "IsDirty", "Cast"},
					selector.Sel.Name)
			}
			return true
		})
	}
}

// TestCitedFunctionsExist looks up each Type.Member that this package's own strings name.
func TestCitedFunctionsExist(t *testing.T) {
	declared := map[string]bool{}
	for _, file := range append(parse(t, "*.go"), parse(t, "*/*.go")...) {
		ast.Inspect(file, func(node ast.Node) bool {
			if fn, ok := node.(*ast.FuncDecl); ok && fn.Recv != nil {
				if star, ok := fn.Recv.List[0].Type.(*ast.StarExpr); ok {
					declared[fmt.Sprint(star.X, ".", fn.Name)] = true
					declared[fmt.Sprint(star.X)] = true
				}
			}
			return true
		})
	}
	citation := regexp.MustCompile(`\b[AFU][A-Z]\w+\.[A-Za-z]\w+`)
	for _, file := range parse(t, "console/internal/why/*.go") {
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok {
				for _, name := range citation.FindAllString(literal.Value, -1) {
					if !declared[name] {
						t.Errorf("the engine has no %s", name)
					}
				}
			}
			return true
		})
	}
}
