package explain

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
)

const module = "github.com/replbook/replbook/"

// Stack shows the engine's call stack at the latest event whose narration has all the given words.
// Events that narration shows come before those that it hides.
func (v *Views) Stack(args []string) (text.Blocks, error) {
	everything := &Settings{aboveNormal: len(levels) - 1 - normal}
	var best *line
	for _, s := range []*Settings{v.settings, everything} {
		for _, e := range slices.Backward(v.j.Entries()) {
			lines := v.lines([]*journal.Entry{e}, s)
			if len(lines) == 0 || !hasWords(lines[0], args) {
				continue
			}
			if e.Stack != nil && v.isOnNamedMachines(lines[0], args) {
				return v.drawStack(lines[0])
			}
			if best == nil || best.Stack == nil && e.Stack != nil {
				best = lines[0]
			}
		}
	}
	// The words may span two events that narration joined into one line.
	for _, l := range slices.Backward(v.lines(v.j.Entries(), v.settings)) {
		if best == nil && hasWords(l, args) {
			best = l
		}
	}
	switch {
	case best != nil:
		return v.drawStack(best)
	case len(args) == 0:
		return nil, errors.New("nothing has happened yet; `step` first")
	}
	return nil, fmt.Errorf("no recent event is narrated with the words %q; "+
		"pick some from one line, as in: stack c1 OnRep_Ammo", strings.Join(args, " "))
}

// isOnNamedMachines reports whether each machine among the words is one that the line happened on,
// as opposed to one that it only mentions.
func (v *Views) isOnNamedMachines(l *line, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		machine, named := v.machine(word)
		return named && !slices.Contains(strings.Fields(l.who), machine)
	})
}

// hasWords reports whether each word is part of a line. A number must be a whole one.
func hasWords(l *line, words []string) bool {
	narration := strings.ToLower(l.who + " " + l.String())
	numbers := strings.FieldsFunc(narration, func(r rune) bool { return r < '0' || r > '9' })
	return !slices.ContainsFunc(words, func(word string) bool {
		if word = strings.Trim(strings.ToLower(word), `"`); strings.Trim(word, "0123456789") == "" {
			return !slices.Contains(numbers, word)
		}
		return !strings.Contains(narration, word)
	})
}

func (v *Views) drawStack(l *line) (text.Blocks, error) {
	head := fmt.Sprintf("frame %d, %s: %s", l.Frame, l.who, l.String())
	if l.Stack == nil {
		return nil, fmt.Errorf("frame %d had too many events to keep a stack for each, and this one has none: %s",
			l.Frame, l.String())
	}
	var table text.Table
	frames := runtime.CallersFrames(l.Stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if pkg, name, ok := engineFunction(frame.Function); ok {
			table.Styled(text.Plain(name), text.Source(pkg+"/"+path.Base(frame.File), frame.Line))
		}
	}
	if table.Len() == 0 {
		table.Row("It came straight from the prompt, with no engine function in between.")
	}
	return text.Blocks{text.Remark(text.Bold(head)), table.Block()}, nil
}

// madeByCompiler matches the names of closures and method values. They depend on what the compiler
// inlined, so they would make a stack differ between builds.
var madeByCompiler = regexp.MustCompile(`\.(func|gowrap|deferwrap)\d|-fm$|-range\d`)

// engineFunction turns Go's name for a function into its package's folder and Unreal's spelling:
// ".../ue.(*FRepLayout).ReceivedNak" is FRepLayout::ReceivedNak in ue. It refuses all but the
// engine's own, and the plumbing by which an event reaches its listener.
func engineFunction(full string) (pkg, name string, ok bool) {
	rest, ours := strings.CutPrefix(strings.ReplaceAll(full, "[...]", ""), module)
	pkg, name, _ = strings.Cut(rest, ".")
	if !ours || !strings.HasPrefix(pkg+"/", "ue/") || strings.HasPrefix(pkg, "ue/console") || pkg == "ue/sim" ||
		madeByCompiler.MatchString(name) {
		return "", "", false
	}
	name = strings.NewReplacer("(*", "", ")", "", ".", "::").Replace(name)
	method := name[strings.LastIndex(name, ":")+1:]
	return pkg, name, !plumbing.MatchString(method)
}

var plumbing = regexp.MustCompile(`^(trace|note|report|emit|warn)([A-Z]|$)`)
