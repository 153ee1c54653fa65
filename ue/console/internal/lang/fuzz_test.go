package lang

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// assertDeliberate fails on an error that is a recovered panic.
func assertDeliberate(t *testing.T, err error, src string) {
	t.Helper()
	if err != nil && !strings.Contains(src, "internal") && !strings.Contains(src, "panicked") {
		assert.NotContains(t, err.Error(), "internal error", src)
		assert.NotContains(t, err.Error(), "panicked: r", src) // runtime or reflect
	}
}

var (
	operands = strings.Fields(
		`nil -1 2.5 true "s" door Door Playing Item{} FRotator{} kept list GetWorld() GetWorld().Settings
		door.Items door.Slots door.Aim door.Kind door.Small door.Tag door.Link() gadget.Parts gadget.Turns
		door.GetNetConnection() door.GetArchetype() []int int Asset("/Game/A")`)
	forms = []string{
		"$1 == $2", "$1 < $2", "$1 + $2", "$1 * $2", "$1 % $2",
		"$1 << $2", "$1 = $2", "$1 += $2", "$1[$2]", "$1[:$2]", "$1($2)", "$1{$2}", "$1{$2: $2}",
		"append($1, $2)", "$1 = append($1, $2...)", "remove($1, $2)", "make($1, $2)", "min($1, $2)",
		"NewObject($1, $2)", "SetActive($1, $2)",
		"switch $1 { case $2: }", "for $1 = range $2 { }", "x := $1; x = $2; x",
	}
)

// Mutating bytes seldom finds a well-formed statement of the wrong types, so this tries them all.
func TestEveryOperandInEveryForm(t *testing.T) {
	try := func(s *session, form, a, b string) {
		src := strings.NewReplacer("$1", a, "$2", b).Replace(form)
		assertDeliberate(t, s.enter(src), src)
	}
	for _, a := range operands {
		s := newSession(t, append(fixture, "kept := door; list := []Actor{door}")...)
		for _, b := range operands {
			for _, form := range forms {
				try(s, form, a, b)
			}
		}
		for _, form := range []string{
			"-$1", "^$1", "!$1", "$1++", "$1.X", "$1.GetName()", "string($1)", "expect $1",
			"gadget.Sum($1)", "door.IsA($1)",
		} {
			try(s, form, a, "")
		}
		for _, name := range builtins.names {
			try(s, name+"($1)", a, "")
		}
		assertDeliberate(t, s.enter(fmt.Sprintf("class C : Door Kind=%s { var X []int = %[1]s }", a)), a)
	}
}

// FuzzEntry looks for input that reaches a panic other than a deliberate error.
func FuzzEntry(f *testing.F) {
	for _, table := range []map[string]string{results, mistakes} {
		for src := range table {
			if len(src) < 200 && !strings.Contains(src, "for ") && !strings.Contains(src, "Spin") {
				f.Add(src)
			}
		}
	}
	for _, m := range declarationMistakes {
		f.Add(m.source)
	}
	for _, m := range memberMistakes {
		f.Add("class C : Door { " + m.source + " }")
	}
	f.Fuzz(func(t *testing.T, src string) {
		s := newSession(t, fixture...)
		s.Complete(src)
		errs := []error{s.enter(src), s.Expect(src), s.Apply(s.object("door"), src), s.spawn("C", "c")}
		s.World().Tick(0.1)
		for _, err := range append(errs, s.failed...) {
			assertDeliberate(t, err, src)
		}
	})
}
