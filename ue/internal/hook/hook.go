// Package hook is the one table of the functions that the engine calls and a declared class may override.
//
// The engine calls through it, and the prompt's checks, Super, help, completion and `why` read it. A class
// written in Go overrides the method of the same name.
package hook

import (
	"slices"
	"strings"
)

// A Hook is one row. Rows never change, and are compared by address.
type Hook struct {
	Name   string
	On     []Class // it is called on objects of these classes and their children
	Params []Param // all that the engine passes; an override may take only the first few
	Result Type    // empty if it has none
	Mode   Mode
	// Yields is set on every hook that came after the first release. A script may have used the name already, so
	// a function that does not look like an override stays the script's own.
	Yields bool

	Runs   Machines
	When   string // finishes "It runs ...", without naming the machines
	Caller string // the function of Unreal's that calls it

	index int
}

// A Class is the name of one of the engine's classes, without its prefix.
type Class string

// A Type is a type, as the prompt spells it.
type Type string

// A Param is one of a hook's parameters.
type Param struct {
	Name string
	Type Type
}

// A Mode says what becomes of the parent's version, when a declared class has its own.
type Mode uint8

// The modes.
const (
	After   Mode = iota // the parent's has already run, so there is no Super to call
	Instead             // the parent's runs only if the override calls Super
	Adds                // both give a list, and the engine takes them all
)

// Machines says where the engine calls a hook.
type Machines uint8

// The answers.
const (
	Everywhere  Machines = iota // each machine that has the object
	Server                      // a listen server's host is on it, and so is a standalone game's player
	Clients                     // and never a server, not even for its host
	OwnMachine                  // where the pawn's player sits: one client, or a listen server
	Replicating                 // a server, as it replicates the object to some client
	Authority                   // the server, or a client for what it has spawned or been left by a tear-off
)

// String finishes "It runs ...".
func (m Machines) String() string {
	return [...]string{
		Everywhere:  "on every machine",
		Server:      "only on the server",
		Clients:     "only on clients",
		OwnMachine:  "only on its player's machine",
		Replicating: "only on the server",
		Authority:   "only on the machine with authority",
	}[m]
}

var table []*Hook

func add(h Hook) *Hook {
	h.index = len(table)
	table = append(table, &h)
	return &h
}

// All returns the rows, in the order that help lists them. The caller must not change the slice.
func All() []*Hook { return table }

// Index is the row's place in All.
func (h *Hook) Index() int { return h.index }

// Find returns the hook of that name, in any case, or nil. It is for names that a person wrote or that
// an event carries: the engine names the row itself.
func Find(name string) *Hook {
	i := slices.IndexFunc(table, func(h *Hook) bool { return strings.EqualFold(h.Name, name) })
	if i < 0 {
		return nil
	}
	return table[i]
}

// Signature is the hook as it is declared at the prompt, such as "Tick(dt float)".
func (h *Hook) Signature() string {
	var params []string
	for _, p := range h.Params {
		params = append(params, p.Name+" "+string(p.Type))
	}
	return strings.TrimSpace(h.Name + "(" + strings.Join(params, ", ") + ") " + string(h.Result))
}

// OfItem reports whether the hook is called for an item of a fast array. A declared struct has no
// functions, so the array's owner overrides it, under both names: Keys_PostReplicatedAdd.
func (h *Hook) OfItem() bool { return h.On[0] == FastArrayItem }

// FindForItem splits a name such as Keys_PostReplicatedAdd. If it is no such name, the hook is nil.
func FindForItem(function string) (array string, h *Hook) {
	if i := strings.LastIndexByte(function, '_'); i > 0 {
		if h := Find(function[i+1:]); h != nil && h.OfItem() {
			return function[:i], h
		}
	}
	return "", nil
}
