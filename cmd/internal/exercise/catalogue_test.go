package exercise

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const moduleRoot = "../../.."

// loadBook returns the real exercises. In a learner's copy it reads the originals.
func loadBook(t *testing.T) (*originals, []*Exercise) {
	t.Helper()
	tree := os.DirFS(moduleRoot)
	if archive, err := fs.ReadFile(tree, originalsFile); err == nil {
		tree, err = unzip(archive)
		require.NoError(t, err)
	}
	o, err := loadOriginals(tree)
	require.NoError(t, err)
	all, err := Load(tree)
	require.NoError(t, err)
	return o, all
}

// The proof is slow. This catches at once an engine edit that strands an exercise.
func TestEveryExerciseStillApplies(t *testing.T) {
	o, all := loadBook(t)
	for _, s := range o.index.Symbols {
		if strings.HasPrefix(s.File, "tests/ch") && isTest(s) {
			assert.True(t, strings.Contains(s.Text, "defer blank.Catch(t)"),
				"%s:%d: %s must start with defer blank.Catch(t)", s.File, s.Line, s.Name)
		}
	}
	for _, e := range all {
		t.Run(e.ID(), func(t *testing.T) {
			assert.Subset(t, o.testsOf(e), e.Tests, "%s names a test that its chapter lacks", e.File)
			bodies, err := o.beginning(e)
			require.NoError(t, err)
			_, err = o.rewrite(o.tree, bodies)
			require.NoError(t, err, e.File)
			for _, v := range slices.Concat(e.wrong, e.right) {
				bodies, err := o.edited(e, v)
				require.NoError(t, err)
				_, err = o.rewrite(o.tree, bodies)
				require.NoError(t, err, "%s:%d", e.File, v.line)
			}
		})
	}
}

func TestMistakesInAnExerciseFile(t *testing.T) {
	const file = "tests/ch01/1-clamp.txt"
	good, err := os.ReadFile("testdata/game/" + file)
	require.NoError(t, err)
	for _, c := range []struct{ old, new, want string }{
		{"title:", "name:", ":1: expected title:"},
		{"-- hint --\nThree.\n", "", ":1: an exercise has 3 hints, not 2"},
		{"-- task --", "-- tsak --", ":5: expected one -- task --"},
		{"+ 1000", "1000", ":16: a line of an edit starts with"},
		{"- 100", "@ Heal", ":15: after @ comes one of: Clamp"},
		{"- 100", "- 99", `:15: in Clamp: "99" must occur once, but occurs 0 times`},
		{"- 100", "- math", `:15: in Clamp: "math" must occur once, but occurs 2 times`},
		{"-- wrong: no floor", "-- survivors --\n~ x\n-- wrong: no floor", ":18: the reason why a mutant may pass"},
		{"funcs: Clamp", "funcs: Clamb", ":1: no symbol Clamb"},
	} {
		all, err := Load(fstest.MapFS{file: {Data: []byte(strings.Replace(string(good), c.old, c.new, 1))}})
		if err == nil {
			o, _ := loadOriginals(os.DirFS("testdata/game"))
			_, err = o.edited(all[0], all[0].wrong[0])
		}
		assert.ErrorContains(t, err, file+c.want)
	}
}
