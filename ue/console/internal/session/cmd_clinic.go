package session

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/replbook/replbook/internal/search"
	"github.com/replbook/replbook/ue/console/internal/text"
)

var clinicCommand = &command{
	name:    "clinic",
	usage:   "clinic [WORDS]\nclinic N",
	summary: "Looks up a symptom, and walks you through its cause and cure",
	details: `
Alone, it lists the symptoms. With your own words, or a line from Unreal's log, it lists those that fit, the
best first. With a number from either list, or when the best is beyond doubt, it starts that entry as a tour.`,
	example: "clinic",
	effect:  travels,
	run:     runClinic,
}

func runClinic(c *call) error {
	entries := c.config.Clinic
	if len(entries) == 0 {
		return errors.New("this console has no clinic; the book has every entry")
	}
	if _, err := strconv.Atoi(c.args); err == nil {
		n, err := number("an entry's number", c.args, 1, len(entries))
		if err != nil {
			return err
		}
		return c.startEntry(entries[n-1])
	}
	found, sure := findSymptom(entries, c.args)
	switch {
	case len(found) == 0: // an answer, and no error: a script that asks goes on
		c.say("No entry fits those words. Try others, or an Unreal name; `clinic` lists every symptom.")
		return nil
	case sure:
		return c.startEntry(entries[found[0]])
	}
	var t text.Table
	for _, i := range found {
		t.Styled(text.Command(fmt.Sprint("clinic ", i+1)), text.Plain(entries[i].Title))
	}
	c.emit(t.Block())
	return nil
}

// mostSymptoms is how many entries a search lists.
const mostSymptoms = 5

// findSymptom returns the entries that fit a query, the best first, and whether that one is beyond doubt.
// With no query every entry fits.
func findSymptom(entries []Lesson, query string) (found []int, sure bool) {
	if query == "" {
		for i := range entries {
			found = append(found, i)
		}
		return found, false
	}
	var documents []search.Document
	for _, entry := range entries {
		var prose []string
		for _, step := range entry.Steps {
			prose = append(prose, step.Prose)
		}
		documents = append(documents, search.Entry(entry.Title, strings.Join(append(prose, entry.Closing), "\n\n")))
	}
	index := search.Build(documents)
	hits := index.Search(query)
	for _, hit := range hits[:min(len(hits), mostSymptoms)] {
		if 4*hit.Score >= hits[0].Score {
			found = append(found, hit.Document)
		}
	}
	return found, index.BeyondDoubt(query, hits)
}

func (c *call) startEntry(entry Lesson) error {
	entry.Closing, _ = search.CutWordings(entry.Closing)
	return c.startTour(c.ctx, &entry)
}
