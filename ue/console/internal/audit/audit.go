// Package audit says what replicates in a project's C++, and finds its mistakes, without running any of it.
//
// A false alarm is worse than a miss, and much is out of sight: Blueprint children, parents in other modules, what a
// macro expands to. So a rule finds its suspect in the tree, and then looks for an excuse in the raw words of every
// file. What may be a mistake, and may be mended out of sight, is a note and not a finding.
package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

// A Report is the outcome of a check. Its JSON is a public format.
type Report struct {
	Files    int       `json:"files"`
	Iris     bool      `json:"iris,omitempty"` // it was checked as a project that uses Iris
	Classes  []Class   `json:"classes"`
	Findings []Finding `json:"findings"`
	Notes    []Finding `json:"notes"`
}

// A Finding is something to say about one line.
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Rule    string `json:"rule,omitempty"`
	Clinic  int    `json:"clinic,omitempty"`
}

// A rule is a kind of finding: its name, and the clinic entry that shows the symptom, if it has one at run time.
type rule struct {
	name   string
	clinic int
}

var (
	notListed      = rule{"not-listed", 26}
	noSuper        = rule{"no-super", 26}
	notTagged      = rule{"not-tagged", 26}
	listedTwice    = rule{"listed-twice", 26}
	noLifetime     = rule{"no-lifetime", 26}
	neverSent      = rule{"never-replicates", 26}
	badOnRep       = rule{"onrep", 0}
	replicatedMap  = rule{"map", 0}
	badStruct      = rule{"struct", 47}
	badFastArray   = rule{"fast-array-traits", 7}
	badRPC         = rule{"rpc", 0}
	staysLocal     = rule{"rpc-stays-local", 29}
	neverMarked    = rule{"push-model", 20}
	editNotMarked  = rule{"fast-array", 7}
	reliableInTick = rule{"reliable-in-tick", 24}
	noGameMode     = rule{"game-mode-on-client", 36}
	mixedFramework = rule{"mixed-framework", 0}
	neverFlushed   = rule{"dormant", 4}
	irisRelevancy  = rule{"iris-relevancy", 59}
	irisSubobjects = rule{"iris-subobjects", 60}
	irisIgnores    = rule{"iris", 0}
	unread         = rule{"unread", 0}
)

// Run checks some files together. The engine's classes give the defaults that theirs inherit. What Iris ignores is
// reported only if the project is known to use it.
func Run(files []*cpp.File, engine *ue.Classes, usesIris bool) *Report {
	all, notes := cpp.Link(files)
	p := newProject(files, all, engine)
	p.report = &Report{Files: len(files), Classes: []Class{}, Findings: []Finding{}, Notes: []Finding{}}
	doubtful := map[decl.Pos]bool{}
	for _, note := range notes {
		doubtful[note.Pos] = true
		p.note(unread, note.Pos, "%s", note.Text)
	}
	for _, d := range all {
		switch {
		case d.Kind == decl.Class && doubtful[d.Pos]: // two classes have its name, and their bodies are mixed
			p.summarize(d)
		case d.Kind == decl.Class:
			p.checkLifetime(d)
			p.checkProperties(d)
			p.checkRPCs(d)
			p.checkClass(d)
			p.checkBodies(d)
			p.summarize(d)
		case d.Kind == decl.Struct && d.Cpp.Reflected:
			p.checkMembers(d)
		}
	}
	p.checkMarks()
	if p.report.Iris = usesIris; usesIris {
		p.checkIris()
	}
	p.report.Findings, p.report.Notes = inOrder(p.report.Findings), inOrder(p.report.Notes)
	return p.report
}

func inOrder(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(findings)
}

func (r rule) at(at decl.Pos, format string, args ...any) Finding {
	return Finding{at.File, at.Line, fmt.Sprintf(format, args...), r.name, r.clinic}
}

func (p *project) find(r rule, at decl.Pos, format string, args ...any) {
	p.report.Findings = append(p.report.Findings, r.at(at, format, args...))
}

func (p *project) note(r rule, at decl.Pos, format string, args ...any) {
	p.report.Notes = append(p.report.Notes, r.at(at, format, args...))
}
