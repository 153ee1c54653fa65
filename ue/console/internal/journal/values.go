package journal

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/trace"
)

// LengthPrefix stands before the number in the value that an event gives a dynamic array's own path.
const LengthPrefix = "length "

// An Arrival is the latest value that the engine put in a leaf of a client's copy.
type Arrival struct {
	Fact[trace.PropertyReceived]
	// From is the bunch that brought it, if that is known, and Read is when. A late reading keeps both.
	From     *Delivery
	Read     Stamp
	Lost     []trace.ReferenceLost // the references in it that this machine lacked
	Readings []trace.StructRead    // of the structs in it that have a declared NetSerialize
	Cut      bool                  // it is an element that went when its array was shortened
}

// A Filtering is the latest time that a condition kept a property back.
type Filtering struct {
	Fact[trace.PropertyFiltered]
	Owners trace.OwnersWalked
}

func (j *Journal) changed(m *machine, e trace.PropertyChanged) {
	facts := j.touch(m, e.Object)
	put(&facts.Changed, e.Path, fact(j, e, nil))
	if length, shrank := shrinks(e.Old, e.New); shrank {
		for path := range facts.Changed {
			if isPast(path, e.Path, length) {
				delete(facts.Changed, path)
			}
		}
	}
}

func (j *Journal) arrived(m *machine, e trace.PropertyReceived) *Packet {
	facts := j.touch(m, e.Object)
	facts.FirstReceived = cmp.Or(facts.FirstReceived, j.now)
	arrival := Arrival{Fact: fact(j, e, m.broughtBy(e)), From: m.applying, Read: j.now, Lost: m.takeLost()}
	arrival.Readings = m.takeReadings()
	if j.Iris && m.name != Demo {
		arrival.From = j.batchBeingRead(m, Base(e.Object))
	}
	if before := facts.Received[e.Path]; e.Late {
		arrival.From, arrival.Read = before.From, before.Read
	}
	forgetRemoved(facts.Received, func(a Arrival) string { return a.Event.New.Format })
	put(&facts.Received, e.Path, arrival)
	if length, shrank := shrinks(e.Old, e.New); shrank {
		arrival.Cut = true
		for path := range facts.Received {
			if isPast(path, e.Path, length) {
				facts.Received[path] = arrival
			}
		}
	}
	return arrival.Packet
}

// shrinks reports whether two values are lengths, of which the second is less, and returns that one.
func shrinks(before, after trace.Text) (int, bool) {
	if !strings.HasPrefix(after.Format, LengthPrefix) {
		return 0, false
	}
	old, _ := strconv.Atoi(strings.TrimPrefix(before.Format, LengthPrefix))
	length, _ := strconv.Atoi(strings.TrimPrefix(after.Format, LengthPrefix))
	return length, length < old
}

// isPast reports whether a leaf lies in an element that an array of the given length does not have.
func isPast(path, array string, length int) bool {
	if len(path) <= len(array) || path[len(array)] != '[' || !strings.HasPrefix(path, array) {
		return false
	}
	digits, _, _ := strings.Cut(path[len(array)+1:], "]")
	index, err := strconv.Atoi(digits)
	return err == nil && index >= length
}

func (j *Journal) filtered(m *machine, e trace.PropertyFiltered) {
	put(&j.link(m, e.Object, e.Conn).Filtered, e.Property, Filtering{fact(j, e, nil), m.takeOwners()})
}

func (j *Journal) referenceLost(m *machine, e trace.ReferenceLost) {
	if e.State == trace.RefUnsupported && e.Conn == "" {
		j.touch(m, e.Target).Unsupported = fact(j, e, nil)
		return
	}
	if e.State == trace.RefUnsupported {
		j.link(m, e.Target, e.Conn).Unsupported = fact(j, e, nil)
		return
	}
	m.lost = append(m.lost, e)
}

// UnsupportedTo returns the last reference to the object that went to a machine as nil.
func (f *Facts) UnsupportedTo(machine string) Fact[trace.ReferenceLost] {
	if f.Unsupported.Happened() {
		return f.Unsupported
	}
	return f.To(machine).Unsupported
}

// takeLost returns the references that were missing from the value or the call that has just been read.
func (m *machine) takeLost() []trace.ReferenceLost {
	lost := m.lost
	m.lost = nil
	return lost
}

func (m *machine) takeOwners() trace.OwnersWalked {
	owners := m.owners
	m.owners = trace.OwnersWalked{}
	return owners
}
