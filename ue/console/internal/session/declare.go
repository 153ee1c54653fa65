package session

import (
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/output"
)

var declaration = &command{name: "declaration", effect: prepares, run: declare}

func declare(c *call) error {
	declared, err := lang.Parse(c.text)
	if err != nil {
		return err
	}
	if c.checker == nil {
		c.checker = lang.NewChecker(c.host().NewClasses)
	}
	all, changed, err := c.checker.Add(c.project.Declarations, declared)
	if err != nil {
		return err
	}
	if err := c.world.Lang.Define(declared...); err != nil {
		c.world.MarkChanged() // some of them may be defined already
		return err
	}
	for _, d := range declared {
		for _, doubt := range lang.Doubts(all, d, c.checker.Classes()) {
			c.say("%s", doubt)
		}
		c.cause(output.Effect{Kind: output.Declared, Name: d.Name})
		if changed[d] {
			c.say("This world keeps the old %s. The new one applies from the next `new` or `rerun`.", d.Name)
		}
	}
	c.project.Declarations = all
	return nil
}

var declaredNamePattern = regexp.MustCompile(`^\w+\s+([\pL\pN_]*)`)

// joinDeclarations makes one entry of each run of declarations, so that they can refer to each other
// in any order. A name that comes again starts a new run. Every line keeps its place.
func joinDeclarations(entries []script.Entry) (joined []script.Entry) {
	for len(entries) > 0 {
		run := entries[:max(countDeclarations(entries), 1)]
		var source strings.Builder
		source.WriteString(run[0].Text)
		for i, entry := range run[1:] {
			gap := entry.Line - run[i].Line - strings.Count(run[i].Text, "\n")
			source.WriteString(strings.Repeat("\n", max(gap, 1)) + entry.Text)
		}
		first := run[0]
		first.Text = source.String()
		joined, entries = append(joined, first), entries[len(run):]
	}
	return joined
}

// countDeclarations returns how many of the first entries are C++, or declare a name, each a different one.
func countDeclarations(entries []script.Entry) int {
	if n := slices.IndexFunc(entries, func(e script.Entry) bool { return !script.IsPacked(e.Text) }); n < 0 {
		return len(entries)
	} else if n > 0 {
		return n
	}
	names := map[string]bool{}
	for _, entry := range entries {
		m := declaredNamePattern.FindStringSubmatch(entry.Text)
		if m == nil || !lang.IsDeclaration(entry.Text) || names[strings.ToLower(m[1])] {
			break
		}
		names[strings.ToLower(m[1])] = true
	}
	return len(names)
}
