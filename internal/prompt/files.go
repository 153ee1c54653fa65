package prompt

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

type diskFiles struct{}

func (diskFiles) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

// ReadDir lets `load` take a folder.
func (diskFiles) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// WriteFile replaces a file whole or not at all, so a full disk leaves the old one. As if it wrote in place, it
// follows a link and respects the file's permissions.
func (diskFiles) WriteFile(name string, data []byte) error {
	file, mode := name, fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		file = target
	}
	if old, err := os.Stat(file); err == nil {
		mode = old.Mode().Perm()
	}
	if mode&0o200 == 0 {
		return fmt.Errorf("%s is read-only", name)
	}
	if err := atomicwriter.WriteFile(file, data, mode); err != nil {
		return fmt.Errorf("%s was not written: %w", name, err)
	}
	return nil
}
