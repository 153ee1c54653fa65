package cpp

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
)

// What Unreal builds or keeps beside a project's sources.
var skippedFolders = set("binaries content deriveddatacache intermediate saved thirdparty")

// Find returns the paths of the C++ in a folder and below it. readDir is os.ReadDir, or stands for it.
func Find(folder string, readDir func(name string) ([]fs.DirEntry, error)) (files []string, err error) {
	seen := 0
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		entries, err := readDir(queue[0])
		if err != nil {
			return nil, err
		}
		if seen += len(entries); seen > limits.CppEntries {
			return nil, fmt.Errorf("%s holds more than %d files; name the folder of the sources", folder,
				limits.CppEntries)
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, ".") || skippedFolders[strings.ToLower(name)]:
			case entry.IsDir():
				queue = append(queue, path.Join(queue[0], name))
			case IsSource(name):
				files = append(files, path.Join(queue[0], name))
			}
		}
	}
	return files, nil
}
