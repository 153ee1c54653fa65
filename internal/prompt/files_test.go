//go:build unix

package prompt

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWritingRespectsLinksAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("private", nil, 0o600))
	require.NoError(t, os.Symlink("private", "link"))
	require.NoError(t, diskFiles{}.WriteFile("link", []byte("new")))
	info, err := os.Stat("private")
	require.NoError(t, err)
	assert.EqualValues(t, len("new"), info.Size())
	assert.EqualValues(t, 0o600, info.Mode())

	require.NoError(t, os.Chmod("private", 0o400))
	assert.EqualError(t, diskFiles{}.WriteFile("private", nil), "private is read-only")
}

func TestOnlyOldBackupsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	name := func(n int) string { return filepath.Join(dir, fmt.Sprintf("world-2020%04d.repl", n)) }
	for n := range backupsKept + 1 {
		require.NoError(t, os.WriteFile(name(n), nil, 0o666))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "mine.repl"), nil, 0o666))
	b, previous := startBackup(dir)
	assert.False(t, b.finish(), "there was nothing to keep")
	assert.Equal(t, name(backupsKept), previous)
	assert.NoFileExists(t, name(0))
	assert.FileExists(t, name(1))
	assert.FileExists(t, filepath.Join(dir, "mine.repl"))
}
