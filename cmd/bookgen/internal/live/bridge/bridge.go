// Package bridge answers a web page's requests to a console, in JSON. It is plain Go, apart
// from the worker, so that the site and its tests can share its types.
package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/console/output"
)

// A Host is the worker that a Bridge runs in.
type Host interface {
	Send(message []byte)
	// Fetch returns one of the site's files under live/.
	Fetch(name string) ([]byte, error)
	// Yield lets the worker read its messages, and reports whether the reader has asked to stop.
	Yield() (stop bool)
}

// A Request is one operation. Serve lists them.
type Request struct {
	Op     string
	Text   string
	Number int
	Data   []byte
}

// A Reply answers a Request. Before it may come any number that are Partial, and hold only Blocks.
type Reply struct {
	Partial bool            `json:",omitempty"`
	Blocks  []Block         `json:",omitempty"`
	Effects []output.Effect `json:",omitempty"`
	Error   string          `json:",omitempty"`
	Stopped bool            `json:",omitempty"` // Error says how far the entry got
	Prompt  string          `json:",omitempty"`
	Depth   int             // of the console's history

	// History is set when repeating what was typed might not lead to this world, and these entries do.
	History []string `json:",omitzero"`

	Incomplete bool              `json:",omitempty"`
	Stem       string            `json:",omitempty"` // the text that any of Options may follow
	Options    []string          `json:",omitempty"`
	View       *console.Snapshot `json:",omitempty"`
	HTML       string            `json:",omitempty"`
}

// A Bridge holds one console at a time.
type Bridge struct {
	host    Host
	console *console.Console
	shown   shown
	effects []output.Effect // of the entry that is running
	files   files
	lessons *Lessons
	source  func(symbol string) (string, error)
}

// New returns a Bridge without a console: the first request must be "start".
func New(host Host) *Bridge { return &Bridge{host: host, source: sourceFrom(host)} }

// Serve answers one request.
func (b *Bridge) Serve(encoded []byte) {
	var request Request
	var reply Reply
	err := json.Unmarshal(encoded, &request)
	switch {
	case err != nil:
	case request.Op == "start":
		err = b.start()
	case b.console == nil:
		err = errors.New("the console has not been started")
	case request.Op == "exec":
		err = b.exec(request.Text, &reply)
	case request.Op == "put":
		err = b.files.WriteFile(request.Text, request.Data)
	case request.Op == "incomplete":
		reply.Incomplete = console.Incomplete(request.Text)
	case request.Op == "complete":
		start, options := b.console.Complete(request.Text)
		reply.Stem, reply.Options = request.Text[:start], options
	case request.Op == "view":
		reply.View = b.view()
	case request.Op == "dissect":
		reply.HTML, err = b.dissect(request.Number)
	default:
		err = fmt.Errorf("there is no operation %q", request.Op)
	}
	if err != nil {
		reply.Error = err.Error()
	}
	if b.console != nil {
		reply.Prompt, reply.Depth = b.console.Prompt(), b.console.Depth()
	}
	b.send(reply)
}

func (b *Bridge) send(reply Reply) {
	encoded, err := json.Marshal(reply)
	if err != nil {
		encoded, _ = json.Marshal(Reply{Error: err.Error()}) // a string always encodes
	}
	b.host.Send(encoded)
}

// Lessons is the site's file lessons.json.
type Lessons struct{ Tours, Clinic []console.Lesson }

func (b *Bridge) start() error {
	if b.lessons == nil {
		encoded, err := b.host.Fetch("lessons.json")
		if err != nil {
			return err
		}
		if err := json.Unmarshal(encoded, &b.lessons); err != nil {
			return fmt.Errorf("lessons.json: %w", err)
		}
	}
	b.files = files{}
	var err error
	b.console, err = console.New(console.Options{
		Show: b.shown.add, Effect: func(e output.Effect) { b.effects = append(b.effects, e) },
		Files: b.files, Source: b.source, Lessons: b.lessons.Tours, Clinic: b.lessons.Clinic,
	})
	return err
}

func (b *Bridge) exec(input string, reply *Reply) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	b.effects = nil
	err := b.console.Exec(&yielding{Context: ctx, bridge: b, cancel: cancel, last: time.Now()}, input)
	if b.had(output.Quit) {
		b.shown.add(farewell)
	}
	reply.Blocks, reply.Effects, reply.Stopped = b.shown.take(), b.effects, errors.Is(err, context.Canceled)
	if reply.Stopped || b.had(output.HistoryRewritten) {
		reply.History = append([]string{}, b.console.Entries()...) // not nil, even if empty
	}
	return err
}

var farewell = output.Block{Kind: output.Prose, Rows: [][]output.Text{{{
	{Text: "In a browser there is nothing to quit, and the world is still here. `reset` starts again."},
}}}}

func (b *Bridge) had(kind output.EffectKind) bool {
	return slices.ContainsFunc(b.effects, func(e output.Effect) bool { return e.Kind == kind })
}

// A yielding context is how a command gets stopped. A worker has one thread, and hears nothing while
// it computes; but the console asks Err between frames and statements, so that is where it listens.
type yielding struct {
	context.Context
	bridge *Bridge
	cancel func()
	last   time.Time
}

const yieldEvery = 50 * time.Millisecond

func (y *yielding) Err() error {
	if time.Since(y.last) >= yieldEvery {
		y.bridge.send(Reply{Partial: true, Blocks: y.bridge.shown.take()})
		if y.bridge.host.Yield() {
			y.cancel()
		}
		y.last = time.Now()
	}
	return y.Context.Err()
}
