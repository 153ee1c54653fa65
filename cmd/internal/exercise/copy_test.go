package exercise

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const gameFile = "tests/ch01/game.go"

// begin returns a copy of testdata/game with its first exercise started.
func begin(t *testing.T) (c *Copy, clamp, shout *Exercise) {
	t.Helper()
	t.Parallel()
	c, err := Create(filepath.Join(t.TempDir(), "my copy"), os.DirFS("testdata/game"))
	require.NoError(t, err)
	// A go.mod in testdata would keep the folder out of the embedded tree.
	require.NoError(t, c.write("go.mod", []byte("module game\n\ngo 1.26\n")))
	kept, err := c.Begin(c.Exercises[0], false)
	require.NoError(t, err)
	require.Empty(t, kept)
	return c, c.Exercises[0], c.Exercises[1]
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(text)
}

func answer(t *testing.T, c *Copy, code string) {
	t.Helper()
	const blank = `panic("exercise 1.1: write Clamp in tests/ch01/game.go")`
	text := read(t, c.path(gameFile))
	require.Contains(t, text, blank)
	require.NoError(t, c.write(gameFile, []byte(strings.Replace(text, blank, code, 1))))
}

func TestSolvingOneAndMendingTheNext(t *testing.T) {
	c, clamp, shout := begin(t)
	assert.Contains(t, read(t, c.path(gameFile)), "\t// Keep health in range.\n")
	assert.Contains(t, read(t, c.path(gameFile)), "add back:\n\t// \"math\"\n",
		"the learner is told of an import that went")
	var out bytes.Buffer
	require.ErrorIs(t, c.Check(t.Context(), clamp, &out), ErrFailed)
	assert.Contains(t, out.String(), "write Clamp", "the blank must compile without its import")

	answer(t, c, "return max(0, min(health, 100))")
	require.NoError(t, c.Check(t.Context(), clamp, &out))
	require.Equal(t, shout, c.Following())
	_, err := c.Begin(shout, false)
	require.NoError(t, err)
	assert.Contains(t, read(t, c.path(gameFile)), "return max(0, min(health, 100))")
	assert.Contains(t, read(t, c.path(gameFile)), "strings.ToLower(name)")

	c, err = Open(c.Dir)
	require.NoError(t, err)
	assert.Equal(t, Solved, c.Status(clamp))
	assert.Equal(t, "1.2", c.Current().ID())
	_, err = c.Begin(clamp, false)
	assert.ErrorContains(t, err, "would blank code that you wrote in Clamp")
}

func TestLeavingAnUntouchedExerciseMakesTheEngineWhole(t *testing.T) {
	c, _, shout := begin(t)
	_, err := c.Begin(shout, false)
	require.NoError(t, err)
	kept, err := c.ApplySolution(shout)
	require.NoError(t, err)
	assert.Empty(t, kept)
	assert.Equal(t, read(t, "testdata/game/"+gameFile), read(t, c.path(gameFile)))
}

func TestWorkIsNeverLost(t *testing.T) {
	c, clamp, shout := begin(t)
	answer(t, c, "if health > 1 { // a brace left open")
	first := read(t, c.path(gameFile))
	_, err := c.Begin(shout, false)
	require.ErrorContains(t, err, "-force")
	require.Equal(t, first, read(t, c.path(gameFile)))

	keptFirst, err := c.Reset(clamp)
	require.NoError(t, err)
	answer(t, c, "return 42")
	keptSecond, err := c.Begin(shout, true)
	require.NoError(t, err)
	assert.Equal(t, first, read(t, keptFirst[0].SavedAs))
	assert.Contains(t, read(t, keptSecond[0].SavedAs), "return 42")

	_, err = Create(c.path("tests"), os.DirFS("testdata/game"))
	assert.ErrorContains(t, err, "neither empty nor a working copy")
}

func TestACopyOfACopyIsWhole(t *testing.T) {
	c, clamp, _ := begin(t)
	second, err := Create(t.TempDir(), c.tree())
	require.NoError(t, err)
	assert.Equal(t, read(t, "testdata/game/"+gameFile), read(t, second.path(gameFile)))
	solution, err := c.Solution(clamp)
	require.NoError(t, err)
	assert.Contains(t, solution, "math.Max")
}

func TestHintsComeOneAtATime(t *testing.T) {
	c, clamp, _ := begin(t)
	for want := range hintCount + 1 {
		index, ok, err := c.NextHint(clamp)
		require.NoError(t, err)
		assert.Equal(t, want < hintCount, ok)
		assert.Equal(t, want%hintCount, index)
	}
}

// onTheSecond returns a copy in which the first exercise is answered, and a way to edit the file that both are in.
func onTheSecond(t *testing.T) (c *Copy, shout *Exercise, edit func(old, with string)) {
	c, clamp, shout := begin(t)
	answer(t, c, ownClamp)
	require.NoError(t, c.setStatus(clamp, Solved))
	_, err := c.Begin(shout, false)
	require.NoError(t, err)
	return c, shout, func(old, with string) {
		text := read(t, c.path(gameFile))
		require.Contains(t, text, old)
		require.NoError(t, c.write(gameFile, []byte(strings.Replace(text, old, with, 1))))
	}
}

const ownClamp = "return max(0, min(health, 100))"

func TestASyntaxErrorInTheExerciseCostsNoOtherAnswer(t *testing.T) {
	c, shout, edit := onTheSecond(t)
	want := read(t, c.path(gameFile))
	for _, mistake := range []string{"if true {", "}\n}", "`", "/*", "fmt.Println(\r\n"} {
		edit("strings.ToLower(name)", "strings.ToLower(name)\n"+mistake+"\n")
		if strings.HasPrefix(mistake, "fmt") {
			edit("\nimport", "\nimport \"fmt\"\nimport")
		}
		kept, err := c.Reset(shout)
		require.NoError(t, err)
		require.Len(t, kept, 1)
		assert.NoError(t, kept[0].Afresh)
		assert.Contains(t, read(t, kept[0].SavedAs), mistake)
		got := read(t, c.path(gameFile))
		assert.Equal(t, want[strings.Index(want, "\nfunc"):], got[strings.Index(got, "\nfunc"):], mistake)
		assert.NotContains(t, got, "fmt")
		assert.Contains(t, got, `"strings"`)
	}
}

func TestAFileIsNeverStartedAfreshInSilence(t *testing.T) {
	c, shout, edit := onTheSecond(t)
	edit(ownClamp, ownClamp+")")
	_, err := c.Begin(shout, false)
	require.ErrorContains(t, err, "set the whole file aside")

	kept, err := c.Reset(shout)
	require.NoError(t, err)
	require.Len(t, kept, 1)
	assert.ErrorContains(t, kept[0].Afresh, gameFile+":")
	assert.Equal(t, []string{"1.1"}, kept[0].Answers)
	assert.Contains(t, read(t, kept[0].SavedAs), ownClamp)
}

func TestCopiesOfEarlierVersionsKeepWorking(t *testing.T) {
	for version, originals := range map[string]string{"1": "ORIGINALS.zip", "2": "tests/ORIGINALS.zip"} {
		t.Run(version, func(t *testing.T) {
			c, _, _ := begin(t)
			require.NoError(t, os.Rename(c.path(originalsFile), c.path(originals)))
			state := `{"version": ` + version + `, "current": "1.1", "status": {"1.1": "started"}, "hints": {"1.1": 1}}`
			require.NoError(t, c.write(stateFile, []byte(state)))
			for _, want := range []int{1, 2} {
				c, err := Open(c.Dir)
				require.NoError(t, err)
				index, _, err := c.NextHint(c.Current())
				require.NoError(t, err)
				assert.Equal(t, want, index)
			}
			assert.Contains(t, read(t, c.path(stateFile)), `"version": `+version, "its own program must still open it")
		})
	}
}

func TestAnUnreadableStateIsLeftAlone(t *testing.T) {
	c, _, _ := begin(t)
	for state, want := range map[string]string{`{"version": 4, "status": 1}`: "a newer replrepl", `{`: "is damaged"} {
		require.NoError(t, c.write(stateFile, []byte(state)))
		_, err := Open(c.Dir)
		assert.ErrorContains(t, err, want)
		text, _ := fs.ReadFile(c.tree(), stateFile)
		assert.Equal(t, state, string(text))
	}
}
