package exercise

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

const (
	stateFile    = ".exercise/state.json"
	attemptsDir  = ".exercise/attempts"
	stateVersion = 3 // its exercise files have sections that the programs of 1 and 2 would call mistakes

	// The root package embeds this folder, so even a program built from a blanked copy carries the originals.
	// A zip keeps them out of grep.
	originalsFile = "tests/ORIGINALS.zip"
	// Version 1 keeps them elsewhere, and stays version 1: its own program looks for them here.
	originalsFileV1 = "ORIGINALS.zip"
)

// A Copy is a learner's working copy of the module.
type Copy struct {
	Dir       string
	Exercises []*Exercise // as they were when the copy was made

	originals *originals
	state     state
}

type state struct {
	Version int               `json:"version"`
	Current string            `json:"current"`
	Status  map[string]Status `json:"status"`
	Hints   map[string]int    `json:"hints"` // how many have been shown
}

// Status is how far a learner has come with one exercise.
type Status string

// An exercise that was never started has the empty status.
const (
	Started Status = "started"
	Solved  Status = "solved"
	Skipped Status = "skipped" // the book's solution was put in
)

// IsCopy reports whether Create made dir.
func IsCopy(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, stateFile))
	return err == nil
}

// Create writes the module in tree to dir, which must be new or empty.
func Create(dir string, tree fs.FS) (*Copy, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(entries) > 0 {
		return nil, fmt.Errorf("%s is neither empty nor a working copy; name a new folder", dir)
	}
	archive, err := zipOriginals(tree)
	if err != nil {
		return nil, err
	}
	if tree, err = unzip(archive); err != nil {
		return nil, err
	}
	if err := os.CopyFS(dir, tree); err != nil {
		return nil, err
	}
	c := &Copy{Dir: dir, state: state{Version: stateVersion}}
	if err := errors.Join(c.write(originalsFile, archive), c.save()); err != nil {
		return nil, err
	}
	return Open(dir)
}

func zipOriginals(tree fs.FS) ([]byte, error) {
	if archive, err := fs.ReadFile(tree, originalsFile); err == nil {
		return archive, nil // tree is itself a working copy, blanks and all
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(w.AddFS(tree), w.Close())
	return archive.Bytes(), err
}

func unzip(archive []byte) (fs.FS, error) {
	tree, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path.Base(originalsFile), err)
	}
	return tree, nil
}

// Open reads the working copy in dir.
func Open(dir string) (*Copy, error) {
	c := &Copy{Dir: dir}
	if err := c.loadState(); err != nil {
		return nil, err
	}
	name := originalsFile
	if c.state.Version <= 1 {
		name = originalsFileV1
	}
	archive, err := os.ReadFile(c.path(name))
	if err != nil {
		return nil, err
	}
	tree, err := unzip(archive)
	if err != nil {
		return nil, err
	}
	if c.originals, err = loadOriginals(tree); err != nil {
		return nil, err
	}
	c.Exercises, err = Load(tree)
	return c, err
}

func (c *Copy) loadState() error {
	text, err := os.ReadFile(c.path(stateFile))
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, &c.state)
	if c.state.Version > stateVersion {
		return fmt.Errorf("a newer replrepl made %s; use `go run ./cmd/replrepl` there", c.Dir)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", c.path(stateFile), err)
	}
	if c.state.Status == nil {
		c.state.Status = map[string]Status{}
	}
	if c.state.Hints == nil {
		c.state.Hints = map[string]int{}
	}
	return nil
}

func (c *Copy) save() error {
	text, err := json.MarshalIndent(c.state, "", "  ")
	if err != nil {
		return err
	}
	return c.write(stateFile, append(text, '\n'))
}

func (c *Copy) path(name string) string { return filepath.Join(c.Dir, filepath.FromSlash(name)) }

func (c *Copy) tree() fs.FS { return os.DirFS(c.Dir) }

// write replaces a file whole or not at all.
func (c *Copy) write(name string, data []byte) error {
	file := c.path(name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(file+".tmp", data, 0o666); err != nil {
		return err
	}
	return os.Rename(file+".tmp", file)
}
