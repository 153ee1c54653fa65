package exercise

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testFile = "tests/ch01/game_test.go"

func check(t *testing.T, c *Copy, e *Exercise) (string, error) {
	var out strings.Builder
	err := c.Check(t.Context(), e, &out)
	return out.String(), err
}

func TestOnlyTheBooksTestsJudge(t *testing.T) {
	const header = "package ch01\nimport \"testing\"\n"
	for name, spoil := range map[string]func(*Copy) error{
		"deleted": func(c *Copy) error { return os.Remove(c.path(testFile)) },
		"emptied, skipped and cut short": func(c *Copy) error {
			require.NoError(t, c.write("tests/ch01/main_test.go", []byte(header+"func TestMain(*testing.M) {}")))
			return c.write(testFile,
				[]byte(header+"func TestClamp(*testing.T) {}\nfunc TestShout(t *testing.T) { t.Skip() }"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, clamp, _ := begin(t)
			answer(t, c, "return health")
			require.NoError(t, spoil(c))
			out, err := check(t, c, clamp)
			assert.ErrorIs(t, err, ErrFailed)
			assert.Regexp(t, `^Health must stay between 0 and 100\n(?s:.*)without your changes to: `+testFile, out)
		})
	}
}

func TestTheWholeChapterJudges(t *testing.T) {
	c, clamp, _ := begin(t)
	answer(t, c, "return float64(max(0, min(int(health), 100)))")
	out, err := check(t, c, clamp)
	assert.ErrorIs(t, err, ErrFailed)
	assert.Contains(t, out, "TestFractionsSurvive")
}

func TestAnAnswerIsJudgedWithoutTheEarlierOnes(t *testing.T) {
	c, shout, edit := onTheSecond(t)
	edit(ownClamp, "\n\n\n\nreturn health")
	edit("strings.ToLower(name)", "strings.ToUpper(nmae)")
	before, _, _ := strings.Cut(read(t, c.path(gameFile)), "nmae")
	out, _ := check(t, c, shout)
	assert.Contains(t, out, fmt.Sprintf("game.go:%d:", 1+strings.Count(before, "\n")), "the line is the learner's")

	edit("nmae", "name")
	out, err := check(t, c, shout)
	assert.NoError(t, err, out)
}

func TestAnotherBlankDoesNotFailARightAnswer(t *testing.T) {
	c, clamp, shout := begin(t)
	_, err := c.Reset(shout)
	require.NoError(t, err)
	require.NoError(t, c.write(gameFile, []byte(strings.Replace(read(t, c.path(gameFile)), "ToLower", "ToUpper", 1))))
	out, err := check(t, c, shout)
	assert.NoError(t, err, out)
	assert.Equal(t, Started, c.Status(clamp))
	assert.Contains(t, read(t, c.path(gameFile)), "write Clamp", "the learner's file stays as it is")
}

func TestARunPassesOnlyIfEveryTestDid(t *testing.T) {
	const first = "=== RUN   TestA\nno newline--- PASS: TestA (0.00s)\n"
	for rest, want := range map[string]bool{
		"=== RUN   TestB\n--- PASS: TestB (0.00s)\n": true,
		"=== RUN   TestB\n--- SKIP: TestB (0.00s)\n": false,
		"=== RUN   TestB\n":                          false,
		"PASS\n":                                     false,
	} {
		r := readRun(first+rest, true, []string{"TestA", "TestB"})
		assert.Equal(t, want, r.passed(), rest)
		assert.Equal(t, !want, strings.Contains(r.report(&Exercise{}), "did not:\n  TestB"), rest)
	}
}

func TestAFailureLeadsWithTheIdea(t *testing.T) {
	output := strings.ReplaceAll(`=== RUN   TestALate2ndJoiner
    panicked: index out of range
    example.com/replbook/tests/internal/blank.Catch({0x1})
    →/copy/tests/internal/blank/blank.go:27 +0x1
    example.com/replbook/ue.(*UChannel).ReceivedNak(0x1, 0x2)
    →/my copy/ue/channel_send.go:141 +0x1
--- FAIL: TestALate2ndJoiner (0.00s)
=== RUN   TestAGap
a print of the learner's
    acks_test.go:12: 
        →Error Trace:→/copy/tests/ch06/acks_test.go:12
        →Error:      →Not equal: 
        →            →expected: []int{2}
        →            →actual  : []int{}
        →            →
        →            →Diff:
        →            →--- Expected
        →Test:       →TestAGap
        →Messages:   →every id that an ack skips is lost
    acks_test.go:13: a consequence
--- FAIL: TestAGap (0.00s)
`, "→", "\t")
	assert.Equal(t, `Every id that an ack skips is lost
    TestAGap  acks_test.go:12
    Not equal: 
    expected: []int{2}
    actual  : []int{}
    Printed before that:
    a print of the learner's

This should hold: a late 2nd joiner
    TestALate2ndJoiner
    panicked: index out of range
      in ue.(*UChannel).ReceivedNak, channel_send.go:141

`, readRun(output, false, nil).report(&Exercise{Tests: []string{"TestAGap"}}))
}
