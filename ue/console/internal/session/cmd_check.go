package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/replbook/replbook/ue/console/internal/audit"
	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/inifile"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/world"
)

var checkCommand = &command{
	name:    "check",
	usage:   "check",
	summary: "Says what replicates in the C++ that you have loaded, and lists its mistakes",
	details: `
It reads the C++, and runs none of it. Each mistake has its file and line, and the clinic entry that shows
the symptom. What a Blueprint child could mend is only a note. ´replrepl check PATH…´ does the same for files.
If this world or your ini file uses Iris, it also lists the overrides that Iris never calls.`,
	example: `
UCLASS()
class ADoor : public AActor
{
	GENERATED_BODY()
	UPROPERTY(Replicated) TMap<FName, int32> Keys;
};
check`,
	yields: true,
	run: func(c *call) error {
		if len(c.words) > 0 {
			return c.misuse("check looks at what is loaded; `load %s` first", c.args)
		}
		var files []*cpp.File
		for _, source := range c.project.Sources {
			files = append(files, source.File)
		}
		if len(files) == 0 {
			return errors.New("there is no C++ to check; paste some, or `load` a file or a folder")
		}
		report, err := c.audit(files, slices.ContainsFunc(c.project.Config, turnsIrisOn))
		if err == nil {
			c.emit(report.Blocks()...)
		}
		return err
	},
}

func (s *Session) audit(files []*cpp.File, usesIris bool) (*audit.Report, error) {
	classes, err := s.host().NewClasses()
	if err != nil {
		return nil, err
	}
	return audit.Run(files, classes, usesIris || s.world.Setup.UsesIris()), nil
}

// CheckCpp checks files and folders of C++, and declares nothing.
func (s *Session) CheckCpp(ctx context.Context, paths []string) (*audit.Report, error) {
	names, err := (&call{Session: s}).cppFiles(paths)
	if err != nil {
		return nil, err
	}
	var files []*cpp.File
	bytes := 0
	for _, name := range names {
		data, err := s.config.Files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		text, err := script.DecodeCpp(data)
		if err != nil {
			return nil, fmt.Errorf("%s:1: %w", name, err)
		}
		bytes += len(text)
		file, err := cpp.Parse(decl.Pos{File: name, Line: 1}, text)
		if err := errors.Join(err, checkCppSize(bytes), ctx.Err()); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return s.audit(files, slices.ContainsFunc(paths, s.isInIrisProject))
}

func turnsIrisOn(word string) bool {
	var setup world.Setup
	return irisOptions.apply(&setup, word) == nil && setup.Iris.Variable
}

// isInIrisProject looks for the project's ini file, from a path as deep as Source/Game/Private/Weapons/Gun.cpp.
func (s *Session) isInIrisProject(path string) bool {
	const deepest = 6
	for range deepest {
		name := filepath.ToSlash(filepath.Join(path, "Config", "DefaultEngine.ini"))
		if data, err := s.config.Files.ReadFile(name); err == nil {
			contents, _ := script.DecodeCpp(data) // a file that cannot be read turns nothing on
			keys, _, _ := inifile.Read(contents)
			return slices.ContainsFunc(keys, func(k inifile.Key) bool {
				return k.Belongs == "" && turnsIrisOn(k.Name+"="+k.Value)
			})
		}
		path = filepath.Join(path, "..")
	}
	return false
}

// cppFiles returns the files that some paths name, each once.
func (c *call) cppFiles(paths []string) (names []string, err error) {
	if c.config.Files == nil {
		return nil, errNoFiles
	}
	seen := map[string]bool{}
	for _, path := range paths {
		more, found, err := c.cppAt(filepath.ToSlash(path))
		if err != nil {
			return nil, err
		} else if !found {
			return nil, fmt.Errorf("%s is neither a file of C++ nor a folder that can be read", path)
		}
		for _, name := range more {
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	return names, nil
}
