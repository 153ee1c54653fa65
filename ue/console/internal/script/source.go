package script

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/limits"
)

// A Source is C++ inside a script: pasted as it is, or saved between `load "Door.h" <<END` and `END`.
//
// None of what this package does to the prompt's language may touch it. So it is packed first, into one line that holds
// it as a quoted string, and that is the entry which runs, and which the history keeps.
type Source struct {
	Name string // "" if it was pasted
	Line int    // where in Name it begins; 0 if it is the whole of that file
	Text string
}

var sourceHeader = regexp.MustCompile(`^\s*load ("(?:[^"\\]|\\.)*")(?: (\d{1,9}))? <<("|\w+\s*$)`)

func (s Source) header() string {
	if s.Line == 0 {
		return fmt.Sprintf("load %q <<", s.Name)
	}
	return fmt.Sprintf("load %q %d <<", s.Name, s.Line)
}

// Packed returns the source as an entry.
func (s Source) Packed() string { return s.header() + strconv.Quote(s.Text) }

// cutHeader reads a line up to the tag that ends the text, or up to the quoted text.
func cutHeader(line string) (s Source, rest string, ok bool) {
	const longest = 4096
	m := sourceHeader.FindStringSubmatch(line[:min(len(line), longest)])
	if m == nil {
		return s, "", false
	}
	s.Line, _ = strconv.Atoi(m[2])
	name, err := strconv.Unquote(m[1])
	s.Name = name
	return s, line[len(m[0])-len(m[3]):], err == nil
}

// IsPacked reports whether an entry begins with a source.
func IsPacked(entry string) bool {
	_, rest, ok := cutHeader(entry)
	return ok && rest[0] == '"'
}

// Sources unpacks an entry that is made of them, one to a line.
func Sources(entry string) (sources []Source, err error) {
	for line := range strings.Lines(entry) {
		s, quoted, ok := cutHeader(strings.TrimSpace(line))
		if !ok {
			continue
		}
		if s.Text, err = strconv.Unquote(quoted); err != nil {
			return nil, fmt.Errorf("the quoted text of %s is damaged", s.Name)
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// Unpack returns an entry as people should see it.
func Unpack(entry string) string {
	if excerpt, ok := CutExcerpt(entry); ok {
		return excerpt.Text
	}
	if !IsPacked(entry) {
		return entry
	}
	sources, _ := Sources(entry) // it has run
	var parts []string
	for _, s := range sources {
		lines, tag := strings.Split(s.Text, "\n"), "END"
		for slices.ContainsFunc(lines, func(line string) bool { return strings.TrimSpace(line) == tag }) {
			tag += "_"
		}
		parts = append(parts, s.header()+tag, s.Text, tag)
	}
	return strings.Join(parts, "\n")
}

// A packer goes through the lines of some input. It empties those that it packs, so that the rest keep their numbers.
type packer struct {
	input  string
	lines  []string
	starts []int // of each line in input, and then the end
	open   bool  // the last source does not end
	bytes  int   // of the input that was C++

	directives []bool // by line: it is, or continues, a directive that no source has taken
}

func pack(input string) *packer {
	p := &packer{input: newlines.Replace(input), starts: []int{0}}
	p.lines = strings.Split(p.input, "\n")
	continued := false
	for i, line := range p.lines {
		p.starts = append(p.starts, p.starts[i]+len(line)+1)
		p.directives = append(p.directives, continued || cpp.IsDirective(strings.TrimPrefix(line, "\uFEFF")))
		continued = p.directives[i] && strings.HasSuffix(strings.TrimRight(line, " \t"), `\`)
	}
	for i, depth := 0, 0; i < len(p.lines); {
		end := i
		if p.directives[i] {
			end++ // the C++ that follows, if any, looks back for it
		} else if depth == 0 {
			end = p.packAt(i)
		}
		if end == i {
			_, line := cleanLine(p.lines[i])
			depth, end = scanFrom(depth, line, "{", "}", func(int, int) {}), i+1
		}
		i = end
	}
	p.open = p.open || continued || p.awaitsCpp()
	for i, isDirective := range p.directives {
		if isDirective {
			p.lines[i] = "" // away from C++, it is a comment
		}
	}
	return p
}

// awaitsCpp reports whether the input ends in directives that matter to what follows. A terminal hands over a line at
// a time, and by themselves they would be lost as comments.
func (p *packer) awaitsCpp() bool {
	for i := len(p.lines) - 1; i >= 0 && p.leadsIn(i); i-- {
		if cpp.Defines(p.lines[i]) || cpp.Nesting(p.lines[i]) > 0 {
			return true
		}
	}
	return false
}

// take empties some lines, and leaves an entry in place of the first.
func (p *packer) take(first, end int, machine, entry string) {
	p.bytes += p.starts[end] - p.starts[first]
	clear(p.lines[first:end])
	clear(p.directives[first:end])
	if p.lines[first] = entry; machine != "" {
		p.lines[first] = machine + "> " + entry
	}
}

func (p *packer) text() string { return strings.Join(p.lines, "\n") }

// packAt returns the line after the source that begins at a line, or that line if none does.
func (p *packer) packAt(first int) (end int) {
	machine, line := cutPrompt(strings.TrimPrefix(p.lines[first], "\uFEFF"))
	s, tag, hasHeader := cutHeader(line)
	switch {
	case hasHeader && tag[0] == '"':
		p.bytes += len(line)
		return first + 1
	case hasHeader:
		n := slices.IndexFunc(p.lines[first+1:], func(l string) bool { return unprompted(l) == strings.TrimSpace(tag) })
		if p.open = n < 0; p.open {
			return len(p.lines) // `load` will say what is missing
		}
		s.Text, end = p.between(first+1, first+1+n, machine != ""), first+n+2
	case cpp.Begins(line):
		end = p.endOfPaste(first)
		for first > 0 && p.leadsIn(first-1) {
			first--
		}
		p.open = p.open || p.endsInsideIf(first, end)
		s.Line, s.Text = first+1, p.between(first, end, machine != "")
	default:
		return p.packExcerptAt(first)
	}
	p.take(first, end, machine, s.Packed())
	return end
}

func unprompted(line string) string {
	return strings.TrimSpace(line[len(continuationPattern.FindString(line)):])
}

func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") && strings.HasSuffix(line, "*/")
}

// leadsIn reports whether a line is a directive, or one of a few blank lines below one.
func (p *packer) leadsIn(i int) bool {
	for top := max(i-5, 0); i > top && !p.directives[i] && isBlank(p.lines[i]); {
		i--
	}
	return p.directives[i]
}

// endsInsideIf reports whether some lines leave an #if open, and nothing comes after them.
func (p *packer) endsInsideIf(first, end int) bool {
	depth := 0
	for _, line := range p.lines[first:end] {
		depth += cpp.Nesting(line)
	}
	return depth > 0 && !slices.ContainsFunc(p.lines[end:], func(line string) bool { return !isBlank(line) })
}

// between returns some lines, without the prompts of a transcript.
func (p *packer) between(first, end int, isPrompted bool) string {
	lines := slices.Clone(p.lines[first:end])
	for i := 0; isPrompted && i < len(lines); i++ {
		_, line := cutPrompt(lines[i])
		lines[i] = line[len(continuationPattern.FindString(line)):]
	}
	return strings.Join(lines, "\n")
}

// endOfPaste returns the line after a run of C++, with the comments and directives in it.
func (p *packer) endOfPaste(first int) (end int) {
	for i := first; i < len(p.lines); i++ {
		switch line := p.lines[i]; {
		case p.directives[i]:
			end = i + 1
		case i == first || cpp.Begins(line):
			_, bare := cutPrompt(line)
			rest := p.input[p.starts[i]+len(line)-len(bare):]
			length, ends := cpp.Extent(rest)
			i += strings.Count(rest[:length], "\n")
			end, p.open = i+1, !ends
		case !isBlank(line):
			return end
		}
	}
	return end
}

// Size returns how many bytes of some input count towards a limit. C++ has a limit of its own.
func Size(input string, limit int) int {
	if len(input) <= limit || len(input) > limit+limits.CppBytes || !strings.ContainsAny(input, "<([:") {
		return len(input)
	}
	p := pack(input)
	return max(len(p.input)-p.bytes, 0)
}
