package record

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/walkthroughs"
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
		{"4.21", "engine=4.21", true, true}, {"5.0", "engine=5.0", true, true}, {"5.5", "engine=5.5", false, false},
	}, trials)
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
