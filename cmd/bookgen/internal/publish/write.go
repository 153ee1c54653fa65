// Package publish puts a built site in a folder, or serves it.
package publish

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Files maps slash-separated names to contents.
type Files = map[string][]byte

// manifest lists the files that Write made in a folder. No others are ever replaced or removed.
const manifest = ".bookgen"

// Write makes dir hold files, and removes those of an earlier Write that are no longer wanted.
// If somebody else's file is in the way, it changes nothing.
func Write(dir string, files Files) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // nothing is buffered

	ours, err := readManifest(root)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := root.Lstat(name); !ours[name] && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is in the way in %s, and bookgen did not write it; move it, or choose another folder",
				name, dir)
		}
		ours[name] = true
	}
	// Claim the new files first, so that an interrupted run does not block the next.
	if err := writeManifest(root, slices.Sorted(maps.Keys(ours))); err != nil {
		return err
	}
	for name := range ours {
		if content, wanted := files[name]; wanted {
			err = update(root, name, content)
		} else {
			err = remove(root, name)
		}
		if err != nil {
			return err
		}
	}
	return writeManifest(root, names)
}

func readManifest(root *os.Root) (map[string]bool, error) {
	text, err := root.ReadFile(manifest)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	names := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		names[strings.TrimRight(line, "\r\n")] = true
	}
	delete(names, "")
	return names, nil
}

func writeManifest(root *os.Root, names []string) error {
	return update(root, manifest, []byte(strings.Join(names, "\n")+"\n"))
}

func update(root *os.Root, name string, content []byte) error {
	if old, err := root.ReadFile(name); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return root.WriteFile(name, content, 0o666)
}

// remove also takes away the folders that it leaves empty.
func remove(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}
