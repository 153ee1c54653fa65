package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/trace"
)

// A Fault is something that can be done to a packet, named by the command that does it.
type Fault string

// The faults.
const (
	Drop      Fault = "drop"
	Hold      Fault = "hold"
	Duplicate Fault = "dup"
	Corrupt   Fault = "corrupt"
)

// A Rule applies a fault to the next packets that match. An empty field matches anything.
type Rule struct {
	Fault              Fault
	Count              int // how many packets it has still to act on
	To, From, Carrying string
	Number             int // of the one packet that it is for, or 0
	Bit                int // for Corrupt; −1 leaves it to chance

	carries func(*journal.Packet) bool
}

// String returns the command that would set what is left of the rule.
func (r Rule) String() string {
	words := []string{string(r.Fault), "next"}
	if r.Count > 1 {
		words = append(words, fmt.Sprint(r.Count))
	}
	for _, clause := range [][]string{{"to", r.To}, {"from", r.From}, {"carrying", r.Carrying}} {
		if clause[1] != "" {
			words = append(words, clause...)
		}
	}
	if r.Number > 0 {
		words = append(words, fmt.Sprint("numbered ", r.Number))
	}
	if r.Bit >= 0 {
		words = append(words, fmt.Sprint("bit=", r.Bit))
	}
	return strings.Join(words, " ")
}

// AddRule checks a rule and sets it. It may name the client that will join next.
func (w *World) AddRule(r Rule) (err error) {
	if len(w.rules) == limits.Rules {
		return fmt.Errorf("%d rules are waiting already, which is the limit; `%s off` removes those of its kind",
			limits.Rules, r.Fault)
	}
	for _, end := range []*string{&r.To, &r.From} {
		if *end = strings.ToLower(*end); *end != "" && *end != w.NextClient() {
			if m, err := w.FindMachine(*end); err != nil {
				return err
			} else if m == w.Sim.Demo {
				return errNoLink
			}
		}
	}
	if r.To != "" && r.From != "" && (r.To == journal.Server) == (r.From == journal.Server) {
		return fmt.Errorf("no packet goes from %s to %s: every packet is between the server and one client",
			r.From, r.To)
	}
	if sent := w.Journal.Packets(); r.Number > 0 && len(sent) > 0 && r.Number <= sent[len(sent)-1].Number {
		return fmt.Errorf("packet %d has been sent already; while it is in flight, use `%s %[1]d`", r.Number, r.Fault)
	}
	if r.Carrying != "" {
		if r.carries, err = w.Journal.Carrying(r.Carrying); err != nil {
			return err
		}
	}
	w.rules = append(w.rules, r)
	return nil
}

// Rules returns the rules that are waiting, oldest first.
func (w *World) Rules() []Rule { return w.rules }

// RemoveRules removes the rules of one kind, and returns how many there were.
func (w *World) RemoveRules(fault Fault) int {
	before := len(w.rules)
	w.rules = slices.DeleteFunc(w.rules, func(r Rule) bool { return r.Fault == fault })
	return before - len(w.rules)
}

// intercept gives a packet that has just been sent to the oldest rule that it matches.
func (w *World) intercept(d *socket.Datagram) {
	for i := range w.rules {
		r := &w.rules[i]
		if r.To != "" && r.To != socket.Host(d.To) || r.From != "" && r.From != socket.Host(d.From) {
			continue
		}
		if r.Number > 0 && r.Number != d.Number || r.carries != nil && !r.carries(w.Journal.Packet(d.Number)) {
			continue
		}
		w.apply(*r, d, trace.ByRule)
		if r.Count--; r.Count == 0 {
			w.rules = slices.Delete(w.rules, i, i+1)
		}
		return
	}
	if w.Spared != nil {
		w.Spared(w.Journal.Packet(d.Number))
	}
}

// Apply does a rule's fault to one packet in flight.
func (w *World) Apply(r Rule, d *socket.Datagram) { w.apply(r, d, trace.ByHand) }

func (w *World) apply(r Rule, d *socket.Datagram, cause trace.Cause) {
	switch network := w.Sim.Network; r.Fault {
	case Drop:
		network.Drop(d, cause)
	case Hold:
		network.Hold(d, cause)
	case Duplicate:
		network.Duplicate(d, cause)
	case Corrupt:
		network.Corrupt(d, r.Bit, cause)
	}
}
