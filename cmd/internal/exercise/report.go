package exercise

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A run is what "go test -v" printed of a chapter's tests.
type run struct {
	output   string
	exitedOK bool
	failures []failure // one for each test that failed
	notRun   []string  // skipped, or never reached
}

// A failure is the first thing that went wrong in a test. What follows is mostly its consequence.
type failure struct {
	test    string
	kind    failureKind
	idea    string // the assertion's message
	place   string // file:line
	details string // the values that differ, or a stack
	printed string // by the learner's code, before it
}

type failureKind int

const (
	assertion failureKind = iota
	unwritten             // it called a blank
	crash                 // it panicked, or never ended
)

var (
	// These may follow, on the same line, something that the learner's code printed.
	startPattern   = regexp.MustCompile(`=== RUN +(\w+)\n`)
	verdictPattern = regexp.MustCompile(`--- (PASS|FAIL|SKIP): (\w+) \(`)

	// The second and third forms come from tests/internal/blank, and the fourth from the runtime.
	failurePattern = regexp.MustCompile(
		`(?m) {4}(\w+\.go:\d+): (.*(?:\n {8}.*)*)|not written yet: (.*)| {4}panicked: |^(?:panic|fatal error): `)
	// testify gives each part of a failure a label, and indents the rest of the part as far.
	labelPattern    = regexp.MustCompile(`(?m)^ +\t([A-Z][A-Za-z ]+): *\t(.*(?:\n +\t +\t.*)*)`)
	indentPattern   = regexp.MustCompile(`\n +\t +\t`)
	subtestPattern  = regexp.MustCompile(`(?m)^=== (RUN|NAME) .*\n`)
	framePattern    = regexp.MustCompile(`(?m)^\s*(\S+)\(.*\)\n\s+.*?([^/\s]+\.go:\d+)`)
	longLinePattern = regexp.MustCompile(`(?m)^(.{300}).+`) // an actor, printed whole, fills a screen
	wordPattern     = regexp.MustCompile(`[A-Z][a-z]*|\d+[a-z]*`)
)

func readRun(output string, exitedOK bool, tests []string) run {
	r := run{output: output, exitedOK: exitedOK, notRun: slices.Clone(tests)}
	starts := startPattern.FindAllStringSubmatchIndex(output, -1)
	for i, start := range starts {
		test, text := output[start[2]:start[3]], output[start[1]:]
		if i+1 < len(starts) {
			text = output[start[1]:starts[i+1][0]]
		}
		verdict := verdictPattern.FindStringSubmatch(text)
		if verdict == nil && exitedOK || verdict != nil && verdict[1] == "SKIP" {
			continue
		}
		r.notRun = slices.DeleteFunc(r.notRun, func(name string) bool { return name == test })
		if verdict == nil || verdict[1] == "FAIL" {
			r.failures = append(r.failures, readFailure(test, subtestPattern.ReplaceAllString(text, "")))
		}
	}
	return r
}

func readFailure(test, text string) failure {
	at := failurePattern.FindStringSubmatchIndex(text)
	if at == nil {
		return failure{test: test, kind: crash, details: "the program ended here", printed: text}
	}
	f := failure{test: test, printed: text[:at[0]]}
	switch {
	case at[2] >= 0:
		f.place = text[at[2]:at[3]]
		message := text[at[4]:at[5]]
		parts := map[string]string{}
		for _, m := range labelPattern.FindAllStringSubmatch(message, -1) {
			parts[m[1]] = indentPattern.ReplaceAllString(m[2], "\n")
		}
		f.idea, f.details = parts["Messages"], parts["Error"]
		f.details, _, _ = strings.Cut(f.details, "\n\nDiff:") // it repeats the two values
		f.details = longLinePattern.ReplaceAllString(f.details, "$1 ...")
		if len(parts) == 0 {
			f.idea = strings.TrimSpace(message)
		}
	case at[6] >= 0:
		f.kind, f.idea = unwritten, "not written yet: "+text[at[6]:at[7]]
	default:
		cause, stack, _ := strings.Cut(text[at[0]:], "\n")
		f.kind, f.details = crash, strings.TrimSpace(cause)+callers(stack)
	}
	return f
}

// callers returns the innermost calls of a stack that are the module's own.
func callers(stack string) string {
	const most = 6
	var lines []string
	for _, m := range framePattern.FindAllStringSubmatch(stack, -1) {
		if strings.Contains(m[1], "/replbook/") && !strings.Contains(m[1], "/blank.") && len(lines) < most {
			lines = append(lines, fmt.Sprintf("\n  in %s, %s", m[1][strings.LastIndex(m[1], "/")+1:], m[2]))
		}
	}
	return strings.Join(lines, "")
}

func (r run) passed() bool { return r.exitedOK && len(r.failures) == 0 && len(r.notRun) == 0 }

// ordered returns the failures as a learner is told them: first those of the tests that are about e.
func (r run) ordered(e *Exercise) []failure {
	rank := func(f failure) int {
		if i := slices.Index(e.Tests, f.test); i >= 0 {
			return i
		}
		return len(e.Tests)
	}
	return slices.SortedStableFunc(slices.Values(r.failures), func(a, b failure) int { return rank(a) - rank(b) })
}

// report tells the first few failures, each beginning with the idea that was missed.
func (r run) report(e *Exercise) string {
	const most = 3
	switch {
	case r.passed():
		return ""
	case len(r.failures) == 0 && !r.exitedOK:
		return r.output // from the compiler, or from a crash before the first test
	case len(r.failures) == 0:
		return fmt.Sprintf("Every test of the chapter must run, and these did not:\n  %s\n",
			strings.Join(r.notRun, "\n  "))
	}
	var out strings.Builder
	var told []string
	for _, f := range r.ordered(e) {
		if len(told) < most && !slices.Contains(told, cmp.Or(f.idea, f.details)) {
			told = append(told, cmp.Or(f.idea, f.details))
			out.WriteString(f.String() + "\n")
		}
	}
	allBlank := !slices.ContainsFunc(r.failures, func(f failure) bool { return f.kind != unwritten })
	if more := len(r.failures) - len(told); more > 0 && !allBlank {
		fmt.Fprintf(&out, "%d more failed; `go test %s` shows everything.\n", more, e.Package())
	}
	return out.String()
}

func (f failure) String() string {
	// A test's name is a sentence, and says what should have happened where no assertion does.
	idea := cmp.Or(f.idea, "this should hold: "+oneLine(wordPattern.ReplaceAllStringFunc(
		strings.TrimPrefix(f.test, "Test"), func(word string) string { return " " + strings.ToLower(word) + " " })))
	if first, size := utf8.DecodeRuneInString(idea); !startsWithName(idea) {
		idea = string(unicode.ToUpper(first)) + idea[size:]
	}
	if f.kind == unwritten {
		return idea + "\n"
	}
	text := strings.TrimSpace(fmt.Sprintf("%s  %s", f.test, f.place)) + "\n" + f.details
	if printed := strings.TrimSpace(f.printed); printed != "" {
		text = strings.TrimSpace(text) + "\nPrinted before that:\n" + printed
	}
	return idea + "\n    " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ") + "\n"
}

// startsWithName reports whether a message opens with something like c1 or inAckSeq, whose case must stay.
func startsWithName(message string) bool {
	word, _, _ := strings.Cut(message, " ")
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || r == '.' })
}
