package walkthroughs

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Console is what a lesson runs against. *console.Console is one.
type Console interface {
	Exec(ctx context.Context, input string) error
	Prompt() string
}

// Run types the lesson into c, whose output must go to out, and returns a copy
// that holds the live output. If after is not nil it is called with each of the
// copy's blocks, while c is still as that block left it.
//
// Run does not look at the recorded output: see Compare.
func (l *Lesson) Run(ctx context.Context, c Console, out *bytes.Buffer, after func(*Block) error) (*Lesson, error) {
	live := l.clone()
	for i := range live.Blocks {
		b := &live.Blocks[i]
		if err := l.runBlock(ctx, c, out, b); err != nil {
			return nil, err
		}
		if after == nil {
			continue
		}
		if err := after(b); err != nil {
			return nil, l.errorf(b.Line, "%w", err)
		}
	}
	return live, nil
}

func (l *Lesson) runBlock(ctx context.Context, c Console, out *bytes.Buffer, b *Block) error {
	failed := false
	for i := range b.Entries {
		e := &b.Entries[i]
		if c.Prompt() != e.Prompt {
			return l.errorf(e.Line, "the prompt here is %q, not %q: change machine with `use` or `on`",
				c.Prompt(), e.Prompt)
		}
		out.Reset()
		if err := c.Exec(ctx, e.Input); err != nil {
			if !b.Fails || ctx.Err() != nil {
				return l.errorf(e.Line, "%w", err)
			}
			failed = true
			fmt.Fprintf(out, "error: %v\n", err)
		}
		e.Output = recordable(out.String())
	}
	if b.Fails && !failed {
		return l.errorf(b.Line, "this block is marked %q, but no entry failed", failsMark)
	}
	return nil
}

// recordable returns output in a form that survives an editor and Parse: no
// trailing space, and no line that would be read as an entry or a fence.
func recordable(output string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.TrimRight(output, " \t\n")) {
		if promptPattern.MatchString(strings.TrimRight(line, "\n")) {
			line = " " + line
		}
		line = strings.ReplaceAll(line, fence, "'''")
		text.WriteString(strings.TrimRight(line, " \t\n") + "\n")
	}
	return text.String()
}

// Compare reports the first entry whose recorded output is not that of live, a
// result of l.Run.
func (l *Lesson) Compare(live *Lesson) error {
	for i, b := range l.Blocks {
		for j, e := range b.Entries {
			if got := live.Blocks[i].Entries[j].Output; !sameOutput(e.Output, got) {
				return l.errorf(e.Line,
					"the output has changed; if it should have, run `go test ./walkthroughs -update`\n"+
						"%s%s\n--- recorded\n%s--- now\n%s", e.Prompt, e.Input, e.Output, got)
			}
		}
	}
	return nil
}

// Updated returns l with the output of live wherever Compare would object.
func (l *Lesson) Updated(live *Lesson) *Lesson {
	updated := l.clone()
	for i, b := range updated.Blocks {
		for j, e := range b.Entries {
			if got := live.Blocks[i].Entries[j].Output; !sameOutput(e.Output, got) {
				b.Entries[j].Output = got
			}
		}
	}
	return updated
}

// A call stack's line numbers move with every edit of the engine, and the
// padding after them moves too.
var lineNumberPattern = regexp.MustCompile(`\.go:[0-9]+ *`)

func sameOutput(recorded, live string) bool {
	unnumbered := func(text string) string { return lineNumberPattern.ReplaceAllString(text, ".go") }
	return unnumbered(recordable(recorded)) == unnumbered(live)
}

func (l *Lesson) clone() *Lesson {
	c := *l
	c.Blocks = slices.Clone(l.Blocks)
	for i := range c.Blocks {
		c.Blocks[i].Entries = slices.Clone(c.Blocks[i].Entries)
	}
	return &c
}
