//go:build !js

package replbook

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
)

// An exercise copy is made from Tree, so a file that is not embedded is missing for the learner.
// The go command silently leaves out, for one, any folder that has a go.mod.
func TestTreeHoldsEveryFileOfItsFolders(t *testing.T) {
	folders := []string{"book", "cmd", "internal", "tests", "ue", "walkthroughs"}
	for _, root := range append(folders, "go.mod", "go.sum", "tree.go", "LICENSE", "README.md", "CONTRIBUTING.md") {
		assert.NoError(t, fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				_, err = fs.Stat(Tree(), name)
			}
			return err
		}))
	}
}
