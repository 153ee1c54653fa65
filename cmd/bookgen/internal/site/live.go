package site

import (
	"encoding/json"
	"io/fs"
	"maps"

	"github.com/replbook/replbook/cmd/bookgen/internal/live/bridge"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/walkthroughs"
)

const playgroundURL = "playground.html"

// A liveEntry is an entry of a lesson, as the live REPL replays it.
type liveEntry struct {
	Line     int
	Input    string
	Checks   bool `json:",omitempty"` // it tests an expectation
	Searches bool `json:",omitempty"` // it explores other worlds
}

// writeLive writes the playground, and what the live REPL fetches: the engine, the lessons as the
// console takes them, and each lesson's entries.
func (b *builder) writeLive() error {
	err := b.writePage(&page{
		kind: playground, url: playgroundURL, title: "Playground",
		body: `<h1>Playground</h1><p class="live-absent">The playground needs JavaScript.</p>`,
	})
	if err != nil || b.Engine == nil {
		return err
	}
	maps.Copy(b.files, b.Engine)
	folder, err := fs.Sub(b.Tree, "book/clinic")
	if err != nil {
		return err
	}
	var lessons bridge.Lessons
	if lessons.Clinic, err = walkthroughs.Clinic(folder); err != nil {
		return err
	}
	for _, p := range b.pages {
		if p.lesson == nil {
			continue
		}
		if p.kind == walkthrough {
			lessons.Tours = append(lessons.Tours, p.lesson.Tour())
		}
		if p.played == nil {
			continue
		}
		var entries []liveEntry
		for _, block := range p.lesson.Blocks {
			for _, e := range block.Entries {
				yield := p.played.Yields[e.Line]
				entry := liveEntry{e.Line, e.Input, yield.Had(output.Checked), yield.Had(output.Searched)}
				entries = append(entries, entry)
			}
		}
		if b.files["live/"+p.source+".json"], err = json.Marshal(entries); err != nil {
			return err
		}
	}
	b.files["live/lessons.json"], err = json.Marshal(lessons)
	return err
}
