package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// bookgen runs the command in dir, with a cache of its own and no Go toolchain.
func bookgen(t *testing.T, dir string, args ...string) (status int, output string) {
	t.Chdir(dir)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData", "PATH"} {
		t.Setenv(name, t.TempDir())
	}
	var out strings.Builder
	return run(args, &out, &out), out.String()
}

func TestAnEmptyDirectoryGetsTheEmbeddedBook(t *testing.T) {
	status, output := bookgen(t, t.TempDir(), "-o", "out", "-only", "reference/names")
	require.Zero(t, status, output)
	assert.FileExists(t, "out/reference/names.html")
	assert.FileExists(t, "out/source/ue/core/archive.go.html")
}

func TestAMistakeInACheckoutLeavesTheLastSiteAlone(t *testing.T) {
	root := t.TempDir()
	inside, index := filepath.Join(root, "cmd", "bookgen"), filepath.Join(root, "book", "index.md")
	require.NoError(t, os.MkdirAll(inside, 0o777))
	require.NoError(t, os.Mkdir(filepath.Dir(index), 0o777))
	require.NoError(t, os.WriteFile(index, []byte("# Good"), 0o666))
	status, output := bookgen(t, inside, "-o", "out")
	require.Zero(t, status, output)
	assert.Contains(t, output, "no live REPL: compiling it needs Go")

	require.NoError(t, os.WriteFile(index, []byte("# Bad\n\n[x](gone.md)"), 0o666))
	status, output = bookgen(t, inside, "-o", "out")
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "\nbook/index.md:3: dead link gone.md: there is no book/gone.md\n")
	page, err := os.ReadFile("out/index.html")
	require.NoError(t, err)
	assert.Contains(t, string(page), ">Good</h1>")
}

func TestWrongArgumentsAreExplained(t *testing.T) {
	for args, want := range map[string]string{
		"": "bookgen -o DIR", "site": "a folder goes after -o", "-serve -o x": "choose it or -o",
	} {
		status, output := bookgen(t, t.TempDir(), strings.Fields(args)...)
		assert.Equal(t, 2, status)
		assert.Contains(t, output, want)
	}
}
