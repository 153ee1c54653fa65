package walkthroughs

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/replbook/replbook/ue/console"
)

const (
	fence     = "```"
	language  = "repl"
	failsMark = "fails"
)

var promptPattern = regexp.MustCompile(`^(server|c[0-9]+)>( |$)`)

// Parse reads a lesson. Its errors start with file and line.
func Parse(file string, src []byte) (*Lesson, error) {
	src = bytes.ReplaceAll(bytes.TrimPrefix(src, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	lines := strings.Split(strings.TrimSuffix(string(src), "\n"), "\n")
	p := parser{lesson: &Lesson{File: file}, src: src, lines: lines}
	if err := ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(src)), p.visit); err != nil {
		return nil, err
	}
	p.lesson.Closing = p.proseUpTo(len(p.lines))
	return p.lesson, nil
}

// A parser reads the entries of each block that goldmark finds.
type parser struct {
	lesson *Lesson
	src    []byte
	lines  []string
	line   int // how many lines are read, so also the number of the last
}

func (p *parser) more() bool { return p.line < len(p.lines) }

func (p *parser) next() string {
	p.line++
	return p.lines[p.line-1]
}

// proseUpTo reads lines until so many have been read.
func (p *parser) proseUpTo(end int) string {
	var prose strings.Builder
	for p.line < end {
		prose.WriteString(p.next() + "\n")
	}
	return prose.String()
}

func (p *parser) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if heading, ok := node.(*ast.Heading); ok && heading.Level == 1 && p.lesson.Title == "" {
		p.lesson.Title = string(heading.Lines().Value(p.src))
	}
	if code, ok := node.(*ast.FencedCodeBlock); ok && entering {
		return ast.WalkContinue, p.fenced(code)
	}
	return ast.WalkContinue, nil
}

func (p *parser) fenced(code *ast.FencedCodeBlock) error {
	opening := bytes.Count(p.src[:code.Pos()], []byte("\n")) + 1
	switch isOurs := string(code.Language(p.src)) == language; {
	case !isOurs && opening+code.Lines().Len() >= len(p.lines):
		return p.lesson.errorf(opening, "this block is never closed")
	case !isOurs:
		return nil
	case !strings.HasPrefix(p.lines[opening-1], fence+language):
		return p.lesson.errorf(opening, "open a block with %s%s at the start of the line", fence, language)
	}
	prose := p.proseUpTo(opening - 1)
	return p.block(prose, strings.Fields(p.next())[1:])
}

func (p *parser) block(prose string, words []string) error {
	b := Block{Prose: prose, Line: p.line}
	for _, word := range words {
		switch {
		case word == failsMark:
			b.Fails = true
		case b.Name != "":
			return p.lesson.errorf(b.Line, "unexpected %q: a block opens with %s%s [NAME] [%s]",
				word, fence, language, failsMark)
		default:
			b.Name = word
		}
	}
	if other := p.lesson.Block(b.Name); other != nil {
		return p.lesson.errorf(b.Line, "the block at line %d is also named %q", other.Line, b.Name)
	}
	if err := p.entries(&b); err != nil {
		return err
	}
	p.lesson.Blocks = append(p.lesson.Blocks, b)
	return nil
}

// entries reads up to and including the closing fence.
func (p *parser) entries(b *Block) error {
	for p.more() {
		line := p.next()
		switch prompt := promptPattern.FindString(line); {
		case prompt != "":
			entry, err := p.entry(strings.TrimSpace(prompt)+" ", line[len(prompt):])
			if err != nil {
				return err
			}
			b.Entries = append(b.Entries, entry)
		case len(b.Entries) == 0:
			return p.lesson.errorf(p.line, `a block starts with a prompt, such as "server> "`)
		case strings.TrimSpace(line) == fence:
			return nil
		case strings.HasPrefix(line, fence):
			// Taking this for output would let -update erase the prose above it.
			return p.lesson.errorf(b.Line, "this block is not closed before the next opens at line %d", p.line)
		default:
			b.Entries[len(b.Entries)-1].Output += line + "\n"
		}
	}
	return p.lesson.errorf(b.Line, "this block is never closed")
}

func (p *parser) entry(prompt, input string) (Entry, error) {
	e := Entry{Prompt: prompt, Input: input, Line: p.line}
	for console.Incomplete(e.Input) {
		if !p.more() || strings.HasPrefix(p.lines[p.line], fence) {
			return e, p.lesson.errorf(e.Line, "this entry's { is never closed")
		}
		e.Input += "\n" + p.next()
	}
	return e, nil
}

func (l *Lesson) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", l.File, line, fmt.Errorf(format, args...))
}
