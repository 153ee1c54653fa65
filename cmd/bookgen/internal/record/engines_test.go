package record

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/replbook/replbook/walkthroughs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func trialsOf(t *testing.T, src []byte) ([]Trial, error) {
	lesson, err := walkthroughs.Parse("entry.md", src)
	require.NoError(t, err)
	return Trials(lesson)
}

func TestTrialsSayWhereASymptomOccurs(t *testing.T) {
	src, err := os.ReadFile(filepath.FromSlash("../../../../book/clinic/push-model-never-updates.md"))
	require.NoError(t, err)
	trials, err := trialsOf(t, src)
	require.NoError(t, err)
	assert.Equal(t, []Trial{
		{"4.21", "engine=4.21 iris=off", true, true}, {"5.0", "engine=5.0 iris=off", true, true},
		{"5.5", "engine=5.5 iris=off", false, false}, {"Iris", "engine=5.5 iris=on graph=none", false, false},
	}, trials)
	_, err = trialsOf(t, append(src, "\n"+irisNote+" all is well.\n"...))
	require.ErrorContains(t, err, "stale")
}

func TestAnEntryMustSayWhyIrisDiffers(t *testing.T) {
	src, err := os.ReadFile(filepath.FromSlash("../../../../book/clinic/only-two-multicasts-arrive.md"))
	require.NoError(t, err)
	_, err = trialsOf(t, src)
	require.NoError(t, err)
	_, err = trialsOf(t, bytes.ReplaceAll(src, []byte(irisNote), nil))
	require.ErrorContains(t, err, "ends differently")
}

func TestAnEntryMustStateItsSymptom(t *testing.T) {
	const block = "\n\n```repl\nserver> step\n```\n\n"
	const fix = "## The fix\n\n```repl\nserver> expect true\n```\n"
	_, err := trialsOf(t, []byte("# Title\n\n## Reproduce it"+block+fix))
	require.ErrorContains(t, err, "needs an `expect`")
	trials, err := trialsOf(t, []byte("# A walkthrough"+block))
	require.NoError(t, err)
	assert.Empty(t, trials)
}
