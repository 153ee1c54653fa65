package why

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

const server = journal.Server

// An inquiry is an answer being made. Its methods are the steps of the diagnoses, and call one another: a
// property's leads to its actor's, and that to the connection's. One that returns a bool reports whether it has
// found the cause, and otherwise finds nothing.
type inquiry struct {
	*Asker
	journal.Subject
	client   string // the machine asked about, which may also be the server
	goal     Goal
	findings []Finding
	// isFound says that the server already knows of what is awaited, so that under Iris it needs no poll.
	isFound bool
}

// A detail completes a finding.
type detail func(*Finding)

func (q *inquiry) find(cause *Cause, details ...detail) {
	f := Finding{Cause: cause, Object: q.Object, Promise: Promise{Outcome: cause.Outcome, Goal: q.goal}}
	f.underIris = q.isIris()
	f.blanks = map[string]string{"name": q.name(q.Object), "path": q.Path, "client": the(q.client)}
	f.blanks["actor"] = q.name(q.actor())
	if q.Property != nil {
		f.blanks["property"] = q.Property.Name
	}
	for _, complete := range details {
		complete(&f)
	}
	if f.Promise.Outcome == NoPromise || q.goal.Kind == NoGoal || !q.isHere(q.goal.Machine) || q.isTravelAhead() {
		f.Promise = Promise{}
	}
	q.findings = append(q.findings, f)
}

func (q *inquiry) unknown(gap string) { q.find(Unknown, word("gap", gap)) }

func word(blank, words string) detail { return func(f *Finding) { f.blanks[blank] = words } }

// unless withdraws a finding's promise.
func unless(inDoubt bool) detail {
	return func(f *Finding) {
		if inDoubt {
			f.Promise.Outcome = NoPromise
		}
	}
}

func within(seconds float64) detail { return func(f *Finding) { f.Promise.Within = seconds } }

func all(details ...detail) detail {
	return func(f *Finding) {
		for _, complete := range details {
			complete(f)
		}
	}
}

func cite(c Citation, words string) detail {
	return func(f *Finding) { f.Citations, f.blanks[string(c.Claim)] = append(f.Citations, c), words }
}

// when cites the frame in which something happened to one machine's copy of an object.
func (q *inquiry) when(claim Claim, o *object.UObject, path string, at journal.Stamp) detail {
	c := Citation{Claim: claim, Machine: q.j.Facts(o).Machine, Object: o, Path: path, Frame: at.Frame}
	return cite(c, strconv.Itoa(at.Frame))
}

// between cites the frame in which something happened at one end of a connection.
func between(claim Claim, machine, peer string, o *object.UObject, at journal.Stamp) detail {
	return cite(Citation{Claim: claim, Machine: machine, Peer: peer, Object: o, Frame: at.Frame},
		strconv.Itoa(at.Frame))
}

// onLink is between, for the server's end of the connection asked about.
func (q *inquiry) onLink(claim Claim, o *object.UObject, at journal.Stamp) detail {
	return between(claim, server, q.client, o, at)
}

// A parcel is what a packet is said to have carried.
type parcel struct {
	object      *object.UObject
	path, value string
}

func (q *inquiry) parcelOf(sent journal.Sent) parcel {
	return parcel{q.Object, sent.Path, journal.Shape(sent.Value)}
}

// in cites a packet.
func (c parcel) in(claim Claim, p *journal.Packet) detail {
	citation := Citation{claim, p.From, p.To, c.object, c.path, c.value, 0, p.Number}
	return cite(citation, strconv.Itoa(p.Number))
}

// ofPacket cites the frame in which something happened to a packet.
func ofPacket(claim Claim, p *journal.Packet, frame int) detail {
	return cite(Citation{Claim: claim, Machine: p.From, Peer: p.To, Frame: frame, Packet: p.Number},
		strconv.Itoa(frame))
}

// about carries on with another object as the subject, and the same goal.
func (q *inquiry) about(o *object.UObject, step func()) {
	defer func(s journal.Subject) { q.Subject = s }(q.Subject)
	q.Subject = journal.Subject{Object: o}
	step()
}

// towards carries on with another goal.
func (q *inquiry) towards(kind GoalKind, path string, step func()) {
	defer func(g Goal) { q.goal = g }(q.goal)
	q.goal = Goal{kind, q.client, q.Object, path}
	step()
}

// on carries on with another machine as the one asked about.
func (q *inquiry) on(machine string, step func()) {
	defer func(client string) { q.client = client }(q.client)
	q.client = machine
	step()
}

// aside returns an inquiry whose findings are thrown away.
func (q *inquiry) aside() *inquiry {
	return &inquiry{Asker: q.Asker, Subject: q.Subject, client: q.client}
}

func (q *inquiry) actor() *object.UObject { return journal.ActorOf(q.Object) }

// twin returns the latest copy of the subject on the machine asked about, even if destroyed, or nil.
func (q *inquiry) twin() *object.UObject { return q.j.On(q.Object, q.client) }

func (q *inquiry) lives(o *object.UObject) bool {
	return o != nil && !q.j.End(o).Happened() && !q.j.IsForgotten(o)
}

// has reports whether the machine asked about has a live copy of the subject.
func (q *inquiry) has() bool { return q.lives(q.twin()) }

// link returns what the server knows of the subject on the connection asked about.
func (q *inquiry) link() *journal.Link { return q.j.Facts(q.Object).To(q.client) }

// channel is link for the subject's actor.
func (q *inquiry) channel() *journal.Link { return q.j.Facts(q.actor()).To(q.client) }

func (q *inquiry) isPlaced() bool {
	return q.j.Facts(q.actor()).Created.Event.Origin == trace.LoadedWithMap
}

func (a *Asker) name(o trace.Object) string { return a.j.NameOfLife(o) }

func (a *Asker) spell(t trace.Text) string { return t.Spell(a.name) }

const longestValue = 48

func (a *Asker) value(t trace.Text) string { return text.Clip(a.spell(t), longestValue) }

func (a *Asker) isHere(machine string) bool { return slices.Contains(a.j.Machines(), machine) }

func is(o *object.UObject, class hook.Class) bool {
	return o != nil && object.Descends(o.GetClass(), class)
}

// the returns a machine's name as it stands in a sentence.
func the(machine string) string {
	if machine == server {
		return "the server"
	}
	return machine
}

func later(a, b journal.Stamp) journal.Stamp {
	return slices.MaxFunc([]journal.Stamp{a, b}, func(a, b journal.Stamp) int { return cmp.Compare(a.Seq, b.Seq) })
}

// Elsewhere is for a question that this process has only half the events for.
var Elsewhere = remark("{other} is in another process, so only this end of the story is known here.")

func (q *inquiry) outOfSight() bool {
	for _, machine := range []string{server, q.client} {
		if machine != "" && !q.isHere(machine) {
			q.find(Elsewhere, word("other", the(machine)))
			return true
		}
	}
	return false
}
