package console_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/walkthroughs"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// The transcripts are in the walkthroughs' format.
func TestTranscripts(t *testing.T) {
	names, err := filepath.Glob("testdata/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			src, err := os.ReadFile(name)
			require.NoError(t, err)
			recorded, err := walkthroughs.Parse(name, src)
			require.NoError(t, err)
			r := newRig(t)
			live, err := recorded.Run(t.Context(), r, r.out, nil)
			require.NoError(t, err)
			if *update {
				require.NoError(t, os.WriteFile(name, recorded.Updated(live).Markdown(), 0o644))
			} else {
				require.NoError(t, recorded.Compare(live),
					"for these, run `go test ./ue/console -run Transcripts -update`")
			}
		})
	}
}

func TestEveryExampleInTheHelpRuns(t *testing.T) {
	topics := []string{
		"labels", "unreal", "iris", "statements", "declarations", "hooks", "conditions", "subobjects", "engines",
		"scripts", "limits",
	}
	assert.Contains(t, strings.Join(strings.Fields(newRig(t).run("help")), " "),
		"help on "+text.List(topics, "and")+",")
	for _, command := range console.Commands() {
		topics = append(topics, command.Name)
		assert.Contains(t, command.Example, command.Name)
	}
	for _, topic := range topics {
		t.Run(topic, func(t *testing.T) {
			r := newRig(t)
			help := r.run("help " + topic)
			for line := range strings.SplitSeq(help, "\n") {
				assert.LessOrEqual(t, text.Width(line), text.Columns, line)
			}
			_, example, found := strings.Cut(help, "\nExample\n")
			require.True(t, found)
			require.NoError(t, r.RunScript(t.Context(), topic, []byte(example)))
		})
	}
}
