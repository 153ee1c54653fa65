package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/world"
)

var cppDeclaration = &command{name: "C++", effect: prepares, run: declareCpp}

// declareCpp links the entry's sources with all that came before, and declares what that has changed.
func declareCpp(c *call) error {
	sources, err := script.Sources(c.text)
	if err != nil {
		return err
	}
	project := c.project
	if c.text, err = c.addSources(&project, sources); err != nil {
		return err
	}
	var files []*cpp.File
	for _, source := range project.Sources {
		files = append(files, source.File)
	}
	linked, notes := cpp.Link(files)
	before := project.Linked.Index()
	declared := slices.DeleteFunc(slices.Clone(linked), func(d *decl.Declaration) bool {
		return before[d.Key()] != nil && before[d.Key()].Source == d.Source && before[d.Key()].Pos == d.Pos
	})
	checker := lang.NewChecker(c.host().NewClasses) // what had a stand-in may no longer need one
	if project.Declarations, _, err = checker.Add(project.Declarations, declared); err != nil {
		return errors.New(err.Error()) // it names a line of a file, and not of the entry
	}
	project.Linked = linked
	c.project, c.checker = project, checker
	c.world.Lang.Defer(declared...)
	if !c.muted {
		c.account(sources, declared, notes)
	}
	return nil
}

// defineDeferred brings C++ into the world once something else follows it, and no more of it can be on its way.
func (c *call) defineDeferred() error {
	if c.command == cppDeclaration || c.effect >= begins {
		return nil
	}
	return c.world.Lang.DefineDeferred()
}

// addSources parses sources into a project, and returns them as the history is to keep them.
func (c *call) addSources(project *world.Project, sources []script.Source) (entry string, err error) {
	var packed []string
	wholeFiles, added := map[string]bool{}, []world.Source(nil)
	for i := range sources {
		s := &sources[i]
		s.Name = cmp.Or(s.Name, c.scriptName, fmt.Sprint("paste", len(project.Sources)+i+1))
		file, err := cpp.Parse(decl.Pos{File: s.Name, Line: max(s.Line, 1)}, s.Text)
		if err != nil {
			return "", err
		} else if c.ctx.Err() != nil {
			return "", c.ctx.Err()
		}
		wholeFiles[s.Name] = s.Line == 0
		added, packed = append(added, world.Source{File: file, Bytes: len(s.Text)}), append(packed, s.Packed())
	}
	kept := slices.DeleteFunc(slices.Clone(project.Sources), func(old world.Source) bool {
		return wholeFiles[old.Name]
	})
	project.Sources = append(kept, added...)
	bytes := 0
	for _, source := range project.Sources {
		bytes += source.Bytes
	}
	return strings.Join(packed, "\n"), checkCppSize(bytes)
}

func checkCppSize(bytes int) error {
	if bytes > limits.CppBytes {
		return fmt.Errorf("a session may hold %d MB of C++ at most; load only the folders that you need",
			limits.CppBytes>>20)
	}
	return nil
}

// A folderReader is Files that can list a folder as well.
type folderReader interface {
	ReadDir(name string) ([]fs.DirEntry, error)
}

// cppPaths returns the C++ that the arguments of `load` name, or nothing if they are a script's name.
func (c *call) cppPaths() (paths []string, err error) {
	if paths, found, err := c.cppAt(fileName(c.args)); found && (len(c.words) == 1 || c.exists(paths)) {
		return paths, err
	}
	for i, word := range c.words {
		more, found, err := c.cppAt(fileName(word))
		switch {
		case err != nil:
			return nil, err
		case !found && i > 0:
			return nil, fmt.Errorf("%s is neither a file of C++ nor a folder", word)
		case !found:
			return nil, nil
		}
		paths = append(paths, more...)
	}
	return paths, nil
}

// exists tells `load My Game/Door.h` from `load Door.h Door.cpp`.
func (c *call) exists(paths []string) bool {
	if len(paths) == 0 {
		return true
	}
	_, err := c.config.Files.ReadFile(paths[0])
	return err == nil
}

func (c *call) cppAt(name string) (paths []string, found bool, err error) {
	if cpp.IsSource(name) {
		return []string{path.Clean(name)}, true, nil
	}
	folders, ok := c.config.Files.(folderReader)
	if !ok {
		return nil, false, nil
	}
	if _, err := folders.ReadDir(name); err != nil {
		return nil, false, nil
	}
	if paths, err = cpp.Find(name, folders.ReadDir); err == nil && len(paths) == 0 {
		err = fmt.Errorf("there is no .h or .cpp file in %s, or below it", name)
	}
	return paths, true, err
}

// loadCpp runs files as one entry that holds their text, so that the history does not depend on them.
func (c *call) loadCpp(paths []string) error {
	var packed []string
	bytes := 0
	for _, name := range paths {
		data, err := c.config.Files.ReadFile(name)
		if err != nil {
			return err
		}
		text, err := script.DecodeCpp(data)
		if err != nil {
			return fmt.Errorf("%s:1: %w", name, err)
		}
		bytes += len(text)
		if err := checkCppSize(bytes); err != nil {
			return err
		}
		packed = append(packed, script.Source{Name: name, Text: text}.Packed())
	}
	return c.transact(c.ctx, strings.Join(packed, "\n"))
}
