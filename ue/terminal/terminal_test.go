//go:build !js

package terminal_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/terminal"
)

// redirect points a standard stream at a file that holds text, until the test ends.
func redirect(t *testing.T, stream **os.File, text string) (name string) {
	name = filepath.Join(t.TempDir(), "stream")
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	require.NoError(t, err)
	old := *stream
	*stream = file
	t.Cleanup(func() {
		*stream = old
		file.Close()
	})
	return name
}

func TestOwnClassesHaveFilesAndLessons(t *testing.T) {
	t.Chdir(t.TempDir())
	redirect(t, &os.Stdin, `spawn Brazier fire
fire.Kindle()
save lit.repl
reset
load lit.repl
settle
on c1 expect fire.Lit
tour list
clinic
expect !fire.Lit
`)
	out := redirect(t, &os.Stdout, "")
	err := terminal.Run(console.Options{Classes: ue.Register[ABrazier]})
	require.ErrorIs(t, err, console.ErrExpect)
	assert.ErrorContains(t, err, "stdin:10: ")
	printed, err := os.ReadFile(out)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)fire spawned.*tour 1 .*clinic 1 `, string(printed))
}
