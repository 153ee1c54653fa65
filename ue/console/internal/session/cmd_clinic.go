package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
)

var clinicCommand = &command{
	name:    "clinic",
	usage:   "clinic [WORDS]\nclinic N",
	summary: "Looks up a symptom, and walks you through its cause and cure",
	details: `
Alone, it lists the symptoms. With words, it lists those that fit best. With a number from either list,
or when only one fits, it starts that entry as a tour.`,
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
		return c.startTour(c.ctx, &entries[n-1])
	}
	found := bestMatches(entries, strings.Fields(strings.ToLower(c.args)))
	switch {
	case len(found) == 0:
		return fmt.Errorf("no entry speaks of %q; `clinic` lists the symptoms", c.args)
	case len(found) == 1 && c.args != "":
		return c.startTour(c.ctx, &entries[found[0]])
	}
	var t text.Table
	for _, i := range found {
		t.Styled(text.Command(fmt.Sprint("clinic ", i+1)), text.Plain(entries[i].Title))
	}
	c.emit(t.Block())
	return nil
}

// bestMatches returns the entries that fit the words best, in order. A word counts for more in a title
// than in the text, and with no words every entry fits.
func bestMatches(entries []Lesson, words []string) (found []int) {
	scores := make([]int, len(entries))
	for i, entry := range entries {
		title, body := strings.ToLower(entry.Title), strings.ToLower(entry.Closing)
		for _, step := range entry.Steps {
			body += " " + strings.ToLower(step.Prose)
		}
		for _, word := range words {
			if strings.Contains(title, word) {
				scores[i] += 2
			} else if strings.Contains(body, word) {
				scores[i]++
			}
		}
	}
	best := slices.Max(scores)
	for i, score := range scores {
		if score == best && (best > 0 || len(words) == 0) {
			found = append(found, i)
		}
	}
	return found
}
