package explain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
)

// An answer is being written to one question, about one machine. Its methods are the steps of the
// explanations, and call one another: a property's leads to its actor's, and that to the connection's.
type answer struct {
	*Views
	journal.Subject
	client string // the machine asked about, which may also be the server

	paragraphs []string
	by         string // the function that decided, unless the text names it
	chapter    int
}

// blanks fills in the {names} of a reason.
type blanks map[string]any

func (b blanks) fill(template string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		if out.WriteString(before); !found {
			return out.String()
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		fmt.Fprint(&out, b[name])
	}
}

// say begins a paragraph.
func (a *answer) say(format string, args ...any) {
	a.paragraphs = append(a.paragraphs, fmt.Sprintf(format, args...))
}

// add continues the last paragraph.
func (a *answer) add(format string, args ...any) {
	a.paragraphs[len(a.paragraphs)-1] += " " + fmt.Sprintf(format, args...)
}

// cite names the deciding function and the chapter. A later, deeper cause replaces an earlier one.
func (a *answer) cite(by string, chapter int) { a.by, a.chapter = by, chapter }

// because gives one of the tabled reasons.
func (a *answer) because(r reason, b blanks) {
	if r.long != "" {
		a.say("%s", strings.TrimSpace(b.fill(r.long)))
	}
	a.cite(r.by, r.chapter)
}

func (a *answer) String() string {
	const unbroken = "See_chapter_"
	var paragraphs []string
	for _, paragraph := range a.paragraphs { // two parts of one property often share a cause
		if !slices.Contains(paragraphs, paragraph) {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	switch {
	case a.chapter == 0:
	case a.by == "":
		paragraphs[len(paragraphs)-1] += fmt.Sprintf(" See chapter %d.", a.chapter)
	default:
		paragraphs = append(paragraphs, fmt.Sprintf("Decided in %s. See chapter %d.", a.by, a.chapter))
	}
	var out strings.Builder
	for _, paragraph := range paragraphs {
		out.WriteString(text.Wrap(strings.ReplaceAll(paragraph, "See chapter ", unbroken), ""))
	}
	return strings.ReplaceAll(out.String(), unbroken, "See chapter ")
}

// Why explains an actor, a property, an OnRep, a call or a connection, as one machine has it. With
// no machine it picks the clients that have most to explain.
func (v *Views) Why(args []string) (string, error) {
	args = slices.DeleteFunc(slices.Clone(args), func(word string) bool { return word == "on" })
	if len(args) == 0 || len(args) > 2 {
		return "", errors.New("ask about one thing and one machine: why gun c1, why gun.Ammo c1, why gun.OnRep_Ammo c1, " +
			"why gun.ServerFire, or why c1")
	}
	if machine, ok := v.machine(args[0]); ok && len(args) == 1 {
		return v.ask(journal.Subject{}, v.orClients(machine), (*answer).connection), nil
	} else if ok {
		args[0], args[1] = args[1], args[0]
	}
	subject, err := v.subject(args[0])
	if err != nil {
		return "", err
	}
	question := questionAbout(subject)
	if len(args) == 1 {
		return v.ask(subject, v.worthAsking(subject), question), nil
	}
	machine, ok := v.machine(args[1])
	if !ok {
		return "", v.noSuchMachine(args[1])
	}
	return v.ask(subject, []string{machine}, question), nil
}

// subject is journal.Subject, and also knows BeginPlay, which a class in Go has no UFunction for.
func (v *Views) subject(word string) (journal.Subject, error) {
	const hook = ".BeginPlay"
	if at := len(word) - len(hook); at > 0 && strings.EqualFold(word[at:], hook) {
		s, err := v.j.Subject(word[:at])
		return journal.Subject{Object: s.Object, Name: s.Name, Path: hook[1:]}, err
	}
	s, err := v.j.Subject(word)
	if err == nil && s.Property != nil {
		err = v.checkPath(s)
	}
	return s, err
}

// questionAbout chooses the explanation for a subject. A new kind of question starts here.
func questionAbout(s journal.Subject) func(*answer) {
	switch {
	case s.Object == nil:
		return func(a *answer) { a.say("No machine has had an actor called %s yet.", a.Name) }
	case s.Path == "":
		return (*answer).object
	case s.Path == "BeginPlay":
		return (*answer).beginPlay
	case isCharacter(s) && s.Path == "ClientAdjustPosition":
		return (*answer).correction
	case isCharacter(s) && s.Property != nil && journal.IsMovement(s.Property):
		return (*answer).characterMovement
	case s.Property != nil && journal.IsMovement(s.Property):
		return (*answer).movement
	case s.Property != nil:
		return (*answer).property
	case isRPC(s):
		return (*answer).call
	}
	return (*answer).onRep
}

func isRPC(s journal.Subject) bool {
	return s.Function != nil && s.Function.HasAnyFunctionFlags(object.FUNC_Net)
}

func (v *Views) orClients(machine string) []string {
	if clients := v.clients(); machine == server && len(clients) > 0 {
		return clients
	}
	return []string{machine}
}

// worthAsking returns the machines to answer for when none is named.
func (v *Views) worthAsking(s journal.Subject) []string {
	if s.Object == nil || isRPC(s) {
		return []string{""}
	}
	if home := v.j.Facts(s.Object).Machine; home != server && home != "" {
		return []string{home}
	}
	clients := v.orClients(server)
	surprising := slices.DeleteFunc(slices.Clone(clients), func(client string) bool {
		a := &answer{Views: v, Subject: s, client: client}
		return a.has() && (s.Property == nil || len(a.differences()) == 0)
	})
	if len(surprising) > 0 {
		return surprising
	}
	return clients
}

// ask answers for the first few machines. Those whose answer is the first one's over again, but for
// their names, get a line.
func (v *Views) ask(s journal.Subject, machines []string, question func(*answer)) string {
	const most = 3
	var answers, alike []string
	first := ""
	for i, machine := range machines {
		if len(answers) == most {
			answers = append(answers, fmt.Sprintf("Name a machine to ask about %s.\n", some(machines[i:], most)))
			break
		}
		a := &answer{Views: v, Subject: s, client: machine}
		question(a)
		gist := strings.ReplaceAll(strings.Join(a.paragraphs, " "), machine, "\x00")
		if i > 0 && gist == first {
			if strings.Contains(gist, "\x00") {
				alike = append(alike, machine)
			}
			continue
		}
		if answers = append(answers, a.String()); i == 0 {
			first = gist
		}
	}
	if len(alike) > 0 {
		answers[0] += fmt.Sprintf("The same goes for %s.\n", some(alike, most))
	}
	return strings.Join(answers, "\n")
}

// twin returns the latest copy of the subject on the machine asked about, even if destroyed, or nil.
func (a *answer) twin() *object.UObject { return a.j.On(a.Object, a.client) }

// has reports whether the machine asked about has a live copy of the subject.
func (a *answer) has() bool {
	twin := a.twin()
	return twin != nil && !twin.IsPendingKill()
}

// link returns what the server knows of the subject on the connection asked about.
func (a *answer) link() *journal.Link { return a.j.Facts(a.Object).To(a.client) }

// about returns an answer about another object, which writes on in this one's paragraphs.
func (a *answer) about(o *object.UObject, step func(*answer)) {
	subject := a.Subject
	a.Subject = journal.Subject{Object: o, Name: a.j.Name(o)}
	step(a)
	a.Subject = subject
}

// outOfSight explains a question that this process has only half the events for.
func (a *answer) outOfSight() bool {
	for _, machine := range []string{server, a.client} {
		if machine != "" && !a.isHere(machine) {
			a.say("%s is in another process, so only this end of the story is known here.", opening(machine))
			return true
		}
	}
	return false
}
