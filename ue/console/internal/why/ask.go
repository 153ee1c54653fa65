package why

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/internal/hook"
)

// An Asker answers questions about one world.
type Asker struct {
	j         *journal.Journal
	summarise func(*journal.Packet) string
}

// New returns the asker of a journal. summarise says in a few words what a packet carries.
func New(j *journal.Journal, summarise func(*journal.Packet) string) *Asker {
	return &Asker{j, summarise}
}

// Ask explains an actor, a property, a function or a connection, as one machine has it. With no machine among
// the words, it answers for each client that has something to explain.
func (a *Asker) Ask(words []string) ([]Answer, error) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "on" })
	if len(words) == 0 || len(words) > 2 {
		return nil, errors.New("ask about one thing and one machine: why gun c1, why gun.Ammo c1, " +
			"why gun.OnRep_Ammo c1, why gun.ServerFire, or why c1")
	}
	if answers, asked, err := a.askOfDemo(words); asked {
		return answers, err
	}
	if machine, err := a.j.FindMachine(words[0]); err == nil {
		if len(words) == 1 {
			return a.answers(journal.Subject{}, a.orClients(machine), (*inquiry).connection), nil
		}
		slices.Reverse(words)
	}
	subject, err := a.subject(words[0])
	if err != nil {
		return nil, err
	}
	if a.j.Facts(a.j.Original(journal.ActorOf(subject.Object))).Machine == journal.Demo && a.j.Playback() != nil {
		return a.answers(subject, []string{journal.Demo}, (*inquiry).replayed), nil // no other machine has had it
	}
	if len(words) == 1 {
		return a.answers(subject, a.worthAsking(subject), a.diagnosisOf(subject)), nil
	}
	machine, err := a.j.FindMachine(words[1])
	if err != nil {
		return nil, err
	}
	return a.answers(subject, []string{machine}, a.diagnosisOf(subject)), nil
}

func (a *Asker) answers(s journal.Subject, machines []string, diagnose func(*inquiry)) (answers []Answer) {
	for _, machine := range machines {
		q := &inquiry{Asker: a, Subject: s, client: machine}
		diagnose(q)
		answers = append(answers, Answer{s, machine, q.findings})
	}
	return answers
}

func (a *Asker) subject(word string) (journal.Subject, error) {
	s, err := a.j.Subject(word)
	if err != nil || s.Property == nil || s.Path == s.Property.Name {
		return s, err
	}
	if q := (inquiry{Asker: a, Subject: s}); len(q.leaves(s.Object)) > 0 {
		return s, nil
	}
	var paths []string
	for _, leaf := range journal.Leaves(s.Object, s.Property) {
		paths = append(paths, leaf.Path)
	}
	hint := suggest.Hint(s.Path, paths)
	return s, fmt.Errorf("%s.%s has no part called %s%s", s.Name, s.Property.Name, s.Path, hint)
}

// The findings about a subject that there is nothing to say of.
var (
	NotYetMade = remark("No machine has had an actor called {label} yet.")
	Forgotten  = remark("{name} was destroyed so long ago that the record of it has been dropped.")
)

// diagnosisOf chooses the diagnosis for a subject. A new kind of question starts here.
func (a *Asker) diagnosisOf(s journal.Subject) func(*inquiry) {
	switch {
	case s.Object == nil:
		return (*inquiry).notYetMade
	case a.j.IsForgotten(s.Object):
		return func(q *inquiry) { q.find(Forgotten) }
	case s.Path == "":
		return (*inquiry).object
	case s.Path == hook.BeginPlay.Name:
		return (*inquiry).beginPlay
	case journal.IsCharacter(s.Object) && s.Path == "ClientAdjustPosition":
		return (*inquiry).correction
	case is(s.Object, hook.GameStateBase) && s.Function == nil && s.Path == "GetServerWorldTimeSeconds":
		return (*inquiry).clock
	case s.Property != nil && journal.IsMovement(s.Property):
		return (*inquiry).movement
	case s.Property != nil:
		return (*inquiry).property
	case s.IsRPC():
		return (*inquiry).call
	case len(notifiers(s.Object, s.Path)) > 0:
		return (*inquiry).onRep
	}
	return (*inquiry).function
}

func (a *Asker) orClients(machine string) []string {
	if clients := a.j.Clients(); machine == server && len(clients) > 0 {
		return clients
	}
	return []string{machine}
}

// worthAsking returns the machines to answer for when none is named.
func (a *Asker) worthAsking(s journal.Subject) []string {
	isFunction := s.Path != "" && s.Property == nil && !strings.EqualFold(s.Path, hook.BeginPlay.Name)
	if s.Object == nil || isFunction && len(notifiers(s.Object, s.Path)) == 0 {
		return []string{""}
	}
	if home := a.j.Facts(s.Object).Machine; home != server && home != "" {
		return []string{home}
	}
	clients := a.orClients(server)
	surprising := slices.DeleteFunc(slices.Clone(clients), func(client string) bool {
		q := &inquiry{Asker: a, Subject: s, client: client}
		return q.has() && (s.Property == nil || len(q.differences()) == 0)
	})
	if len(surprising) > 0 {
		return surprising
	}
	return clients
}
