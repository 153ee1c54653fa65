package session

import (
	"regexp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/script"
)

var declaration = &command{name: "declaration", effect: prepares, run: declare}

func declare(c *call) error {
	declared, err := lang.Parse(c.text)
	if err != nil {
		return err
	}
	all := c.project.Declarations.With(declared...)
	fresh, err := c.host().NewClasses()
	if err != nil {
		return err
	}
	if err := all.Check(fresh); err != nil {
		return err
	}
	if err := c.world.Lang.Define(declared...); err != nil {
		c.world.MarkChanged() // some of them may be defined already
		return err
	}
	for _, d := range declared {
		for _, doubt := range all.Doubts(d, fresh) {
			c.say("%s", doubt)
		}
		if old := c.project.Declarations.Find(d.Name); old != nil && old.Source != d.Source {
			c.say("This world keeps the old %s. The new one applies from the next `new` or `rerun`.", d.Name)
		}
	}
	c.project.Declarations = all
	return nil
}

var declaredNamePattern = regexp.MustCompile(`^\w+\s+(\w*)`)

// joinDeclarations makes one entry of each run of declarations, so that they can refer to each other
// in any order. A name that comes again starts a new run. Every line keeps its place.
func joinDeclarations(entries []script.Entry) []script.Entry {
	var joined []script.Entry
	names := map[string]bool{}
	for _, entry := range entries {
		m := declaredNamePattern.FindStringSubmatch(strings.ToLower(entry.Text))
		declares := m != nil && lang.IsDeclaration(entry.Text)
		if !declares || names[m[1]] {
			clear(names)
		}
		if len(names) == 0 {
			joined = append(joined, entry)
		} else {
			last := &joined[len(joined)-1]
			gap := entry.Line - last.Line - strings.Count(last.Text, "\n")
			last.Text += strings.Repeat("\n", max(gap, 1)) + entry.Text
		}
		if declares {
			names[m[1]] = true
		}
	}
	return joined
}
