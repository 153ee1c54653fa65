package exercise

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	hintCount     = 3
	minWrongCount = 2
)

var (
	fileNamePattern = regexp.MustCompile(`^tests/ch(\d\d)/([1-9]\d?)-[a-z0-9-]+\.txt$`)
	sectionPattern  = regexp.MustCompile(`^-- (\w+):? *(.*?) *--\s*$`)
)

// A section is a "-- kind: label --" line and what follows it. The first has no such line.
type section struct {
	kind, label string
	line        int
	lines       []string
}

func (s *section) text() string { return strings.TrimSpace(strings.Join(s.lines, "\n")) }

func splitSections(text string) []*section {
	sections := []*section{{}}
	for i, line := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		if m := sectionPattern.FindStringSubmatch(line); m != nil {
			sections = append(sections, &section{kind: m[1], label: m[2], line: i + 1})
			continue
		}
		last := sections[len(sections)-1]
		last.lines = append(last.lines, line)
	}
	return sections
}

func parse(file, text string) (*Exercise, error) {
	m := fileNamePattern.FindStringSubmatch(file)
	if m == nil {
		return nil, fmt.Errorf("%s: name an exercise's file like 1-some-words.txt", file)
	}
	e := &Exercise{File: file}
	e.Chapter, _ = strconv.Atoi(m[1])
	e.Number, _ = strconv.Atoi(m[2])

	sections := splitSections(text)
	if err := e.parseHeader(sections[0]); err != nil {
		return nil, err
	}
	for _, s := range sections[1:] {
		if err := e.parseSection(s); err != nil {
			return nil, err
		}
	}
	switch {
	case e.Task == "":
		return nil, e.errorf(1, "there is no -- task --")
	case len(e.Hints) != hintCount:
		return nil, e.errorf(1, "an exercise has %d hints, not %d", hintCount, len(e.Hints))
	case len(e.wrong) < minWrongCount:
		return nil, e.errorf(1, "an exercise has %d wrong answers or more, not %d", minWrongCount, len(e.wrong))
	}
	return e, nil
}

func (e *Exercise) parseHeader(s *section) error {
	for i, line := range s.lines {
		key, value, _ := strings.Cut(line, ":")
		words := strings.Fields(strings.ReplaceAll(value, ",", " "))
		switch strings.TrimSpace(key) {
		case "":
		case "title":
			e.Title = strings.TrimSpace(value)
		case "funcs":
			e.Funcs = append(e.Funcs, words...)
		case "tests":
			e.Tests = append(e.Tests, words...)
		default:
			return e.errorf(i+1, "expected title:, funcs: or tests:")
		}
	}
	if e.Title == "" || e.Funcs == nil || e.Tests == nil {
		return e.errorf(1, "an exercise starts with title:, funcs: and tests: lines")
	}
	return nil
}

func (e *Exercise) parseSection(s *section) (err error) {
	switch {
	case s.text() == "":
		return e.errorf(s.line, "this section is empty")
	case s.kind == "task" && e.Task == "":
		e.Task = s.text()
	case s.kind == "hint":
		e.Hints = append(e.Hints, s.text())
	case s.kind == "start" && e.start == nil:
		e.start, err = e.parseVariant(s)
	case s.kind == "wrong" && s.label != "":
		var v *variant
		v, err = e.parseVariant(s)
		e.wrong = append(e.wrong, v)
	case s.kind == "right" && s.label != "":
		var v *variant
		v, err = e.parseVariant(s)
		e.right = append(e.right, v)
	case s.kind == "survivors" && e.survivors == nil:
		err = e.parseSurvivors(s)
	default:
		return e.errorf(s.line, "expected one -- task --, a -- hint --, one -- start --, a -- wrong: the mistake --, "+
			"a -- right: how it differs -- or one -- survivors --")
	}
	return err
}

// parseSurvivors reads paragraphs that each give a reason, and then the mutants that it excuses.
func (e *Exercise) parseSurvivors(s *section) error {
	e.survivors = map[string]int{}
	hasReason := false
	for i, line := range s.lines {
		name, isMutant := strings.CutPrefix(line, "~")
		switch {
		case !isMutant:
			hasReason = strings.TrimSpace(line) != ""
		case !hasReason:
			return e.errorf(s.line+1+i, "the reason why a mutant may pass goes just above it")
		default:
			e.survivors[oneLine(name)] = s.line + 1 + i
		}
	}
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (e *Exercise) parseVariant(s *section) (*variant, error) {
	v := &variant{label: s.label, line: s.line}
	fn := 0
	var open *edit // the edit that the next "+" line extends
	for i, line := range s.lines {
		number := s.line + 1 + i
		switch {
		case strings.TrimSpace(line) == "":
			open = nil
		case line[0] == '@':
			if fn, open = slices.Index(e.Funcs, strings.TrimSpace(line[1:])), nil; fn < 0 {
				return nil, e.errorf(number, "after @ comes one of: %s", strings.Join(e.Funcs, " "))
			}
		case strings.HasPrefix(line, "import "):
			v.imports = append(v.imports, strings.Trim(line[len("import "):], ` "`))
		case line[0] == '-' || line[0] == '+':
			if open == nil || line[0] == '-' && open.with != nil {
				open = &edit{fn: fn, line: number}
				v.edits = append(v.edits, open)
			}
			if line[0] == '-' {
				open.replace = append(open.replace, strings.Fields(line[1:])...)
			} else {
				open.with = append(open.with, strings.TrimSpace(line[1:]))
			}
		default:
			return nil, e.errorf(number, "a line of an edit starts with -, +, @ or import")
		}
	}
	return v, nil
}

func (e *Exercise) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", e.File, line, fmt.Errorf(format, args...))
}
