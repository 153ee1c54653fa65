package session

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var errNoFiles = errors.New("this console has no files; `history` shows what `save` would write")

var saveCommand = &command{
	name:    "save",
	usage:   "save FILE [overwrite]",
	summary: "Writes the history as a script",
	details: `
´load´ brings the world back, and ´replrepl run FILE´ runs it as a test: each ´expect´ that held is
saved too. A file that holds anything but an earlier part of this history is kept, unless you say ´overwrite´.`,
	example: `
spawn Weapon gun Ammo=5
save lesson.repl
reset
load lesson.repl
expect gun.Ammo == 5`,
	complete: positional(nil, keywords("overwrite")),
	run: func(c *call) error {
		saved := c.savedScript()
		if script.Size(saved, limits.ScriptBytes) > limits.ScriptBytes {
			return fmt.Errorf("the script would have %s, and `load` reads at most %s, so nothing was written; "+
				"`history` lists it, and `back` shortens it", text.Count(len(saved), "byte"),
				text.Number(limits.ScriptBytes))
		}
		name, err := c.writeFile([]byte(saved))
		if err == nil {
			c.say("Saved %s in %s.", text.Count(strings.Count(saved, "\n"), "line"), name)
		}
		return err
	},
}

// writeFile serves a command whose usage is FILE [overwrite]. Without that word it replaces only a
// file that data begins with, so that nothing can be lost.
func (c *call) writeFile(data []byte) (name string, err error) {
	if err := c.want(1, 2, "a file's name"); err != nil {
		return "", err
	}
	if len(c.words) == 2 && !strings.EqualFold(c.words[1], "overwrite") {
		return "", c.want(1, 1, "")
	}
	if c.config.Files == nil {
		return "", errNoFiles
	}
	name = fileName(c.words[0])
	if c.muted {
		return name, nil
	}
	old, err := c.config.Files.ReadFile(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", err
	case len(c.words) == 1 && !bytes.HasPrefix(data, old):
		return "", fmt.Errorf("%s already holds something else; to replace it, type `%s overwrite`", name, c.text)
	}
	if err := c.config.Files.WriteFile(name, data); err != nil {
		return "", err
	}
	c.cause(output.Effect{Kind: output.FileOffered, Name: name, Data: data})
	return name, nil
}

// fileName removes quotes, and leaves the backslashes of a Windows path alone.
func fileName(word string) string { return strings.Trim(word, `"'`) }

var loadCommand = &command{
	name:    "load",
	usage:   "load FILE\nload PATH…",
	summary: "Runs a script, or reads Unreal C++",
	details: `
A saved script starts with ´reset´, and so replaces the world. Any other adds to it: a file of
declarations, say. If a line fails, the whole of the ´load´ is undone.

Headers, source files and folders of them declare their classes, in any order: ´load Door.h Door.cpp´,
´load Source´. ´ADoor´ is then ´Door´. You can also paste C++. The history keeps its text, so a saved
script does not need the files.

An ini file gives its networking keys to ´config´, and a log has its messages explained: see ´help unreal´.`,
	example: saveCommand.example,
	effect:  travels,
	run: func(c *call) error {
		if c.args == "" {
			return c.want(1, 1, "a file's name")
		}
		if _, tag, found := strings.Cut(c.args, " <<"); found {
			return fmt.Errorf("the text that follows never ends with a line that says %s", tag)
		}
		if c.config.Files == nil {
			return errNoFiles
		}
		if paths, err := c.cppPaths(); err != nil {
			return err
		} else if paths != nil {
			return c.loadCpp(paths)
		}
		src, err := c.config.Files.ReadFile(fileName(c.args))
		if err != nil {
			return err
		}
		if was, err := c.loadIniOrLog(fileName(c.args), src); was {
			return err
		}
		return c.nested(func() error { return c.RunScript(c.ctx, fileName(c.args), src) })
	},
}

func (s *Session) nested(run func() error) error {
	if s.nesting == limits.Nesting {
		return fmt.Errorf("scripts and `on` blocks nest at most %d deep", limits.Nesting)
	}
	s.nesting++
	err := run()
	s.nesting--
	return err
}

var editCommand = &command{
	name:    "edit",
	usage:   "edit",
	summary: "Opens the history in your editor, and runs what you save",
	details: `
The editor is ´$EDITOR´. If the result fails, the world stays as it was, and the next ´edit´ reopens
your text. To give that text up, empty it.`,
	example: `
spawn Weapon gun
edit`,
	effect: travels,
	run:    edit,
}

func edit(c *call) error {
	if err := c.want(0, 0, ""); err != nil {
		return err
	}
	if c.config.Editor == nil {
		return errors.New("this console has no editor")
	}
	saved := []byte(c.savedScript())
	opened := saved
	if c.draft != nil {
		opened = c.draft
	}
	edited, err := c.config.Editor(opened)
	if err != nil {
		return err
	}
	c.draft = nil
	decoded, err := script.Decode(edited)
	if bytes.Equal(edited, saved) || err == nil && strings.TrimSpace(script.Clean(decoded)) == "" {
		c.say("Nothing was changed.")
		return nil
	}
	if err := c.nested(func() error { return c.RunScript(c.ctx, "history", edited) }); err != nil {
		c.draft = edited
		return fmt.Errorf("%w\n`edit` reopens your text", err)
	}
	return nil
}

var quitCommand = &command{
	name:    "quit",
	aliases: []string{"exit"},
	usage:   "quit",
	summary: "Leaves the REPL, or ends a script",
	details: "Ctrl-D also leaves. Ctrl-C stops a long command and keeps the world.",
	example: "quit",
	run: func(c *call) error {
		if err := c.want(0, 0, ""); err != nil {
			return err
		}
		return errQuit
	},
}
