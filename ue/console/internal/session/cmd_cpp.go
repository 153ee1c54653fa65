package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cppgen"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
)

var cppCommand = &command{
	name:    "cpp",
	usage:   "cpp CLASS [bare]",
	summary: "Prints a class that you declared as Unreal C++",
	details: `
It prints a header and a source file, with the structs and enums that the class uses. A struct or an enum
can be named too. ´bare´ leaves out the includes and those other types, and uses fewer lines. Members keep
their names, so the C++ can be loaded in place of the declaration.`,
	example: `
class Door : Actor bReplicates {
  var Open bool ReplicatedUsing=OnRep_Open
  func ServerOpen() Server Reliable { Open = true }
  func OnRep_Open() { print("open:", Open) }
}
cpp Door`,
	yields:   true,
	complete: positional(declaredNames, keywords("bare")),
	run:      printCpp,
}

func declaredNames(s *Session, _ []string, _ string) (names []string) {
	for _, d := range s.project.Declarations {
		if d.Kind != decl.Namespace {
			names = append(names, d.Name)
		}
	}
	return names
}

func printCpp(c *call) error {
	if err := c.want(1, 2, "a class that you declared"); err != nil {
		return err
	}
	bare, all := len(c.words) == 2, c.project.Declarations
	if bare && !strings.EqualFold(c.words[1], "bare") {
		return c.misuse("cpp does not expect %q", c.words[1])
	}
	d := all.Index().Find(c.words[0])
	if d == nil {
		return c.notDeclared(c.words[0])
	} else if d.Cpp != nil {
		c.printSources(d)
		return nil
	}
	if c.checker == nil {
		c.checker = lang.NewChecker(c.host().NewClasses)
	}
	all, _, err := c.checker.Add(all, nil) // the world may still have an older class of that name
	if err != nil {
		return err
	}
	printer := cppgen.New(all, c.checker.Classes())
	if bare {
		c.emit(text.Code(printer.Bare(d)))
		return nil
	}
	var files []string
	for _, file := range printer.Files(d) {
		files = append(files, "// "+file.Name+"\n"+file.Text)
	}
	c.emit(text.Code(strings.Join(files, "\n\n")))
	return nil
}

func (c *call) notDeclared(name string) error {
	if slices.ContainsFunc(c.world.ClassNames(), func(class string) bool { return strings.EqualFold(class, name) }) {
		return fmt.Errorf("%s is written in Go, and cpp prints only what you have declared; "+
			"`help %[1]s` lists its members", name)
	}
	return fmt.Errorf("you have declared no %s%s", name, suggest.Hint(name, declaredNames(c.Session, nil, "")))
}

// printSources shows the files that a declaration was read from.
func (c *call) printSources(d *decl.Declaration) {
	head, _, _ := strings.Cut(d.Source, "{")
	var files []string
	for _, source := range c.project.Sources {
		defines := func(fn *decl.Function) bool {
			return fn.Code != nil && fn.Code.File == source.Name && strings.Contains(source.Text, fn.Code.Src)
		}
		file := "// " + source.Name + "\n" + source.Text
		if d.File == source.Name && strings.Contains(source.Text, head) {
			files = slices.Insert(files, 0, file)
		} else if slices.ContainsFunc(d.Functions, defines) {
			files = append(files, file)
		}
	}
	c.emit(text.Code(strings.Join(files, "\n\n")))
}
