package bridge

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/replbook/replbook/internal/source"
)

// files live in the worker's memory, so no script can reach the reader's own. The page offers what
// was written as a download.
type files map[string][]byte

func (f files) ReadFile(name string) ([]byte, error) {
	data, ok := f[name]
	if !ok {
		const advice = "in a browser, `load` reads only what `save` wrote, and files that you drop on the page"
		return nil, fmt.Errorf("%s: %w (%s)", name, fs.ErrNotExist, advice)
	}
	return slices.Clone(data), nil
}

func (f files) WriteFile(name string, data []byte) error {
	f[name] = slices.Clone(data)
	return nil
}

// ReadDir lists a folder that was dropped on the page.
func (f files) ReadDir(name string) ([]fs.DirEntry, error) {
	tree := fstest.MapFS{}
	for path := range f {
		if name == "." || strings.HasPrefix(path, name+"/") {
			tree[path] = &fstest.MapFile{}
		}
	}
	return tree.ReadDir(name)
}

// sourceFrom serves the `source` command. The engine's text is fetched at the first use.
func sourceFrom(host Host) func(string) (string, error) {
	var index *source.Index
	return func(name string) (_ string, err error) {
		if index == nil {
			if index, err = fetchIndex(host); err != nil {
				return "", err
			}
		}
		return index.Show(name)
	}
}

func fetchIndex(host Host) (*source.Index, error) {
	encoded, err := host.Fetch("source.json")
	if err != nil {
		return nil, err
	}
	var texts map[string]string
	if err := json.Unmarshal(encoded, &texts); err != nil {
		return nil, err
	}
	tree := fstest.MapFS{}
	for name, text := range texts {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source.Load(tree)
}
