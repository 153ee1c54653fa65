package search_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/internal/search"
)

var queries = flag.String("queries", "testdata/queries.tsv", "the labelled queries to measure the clinic's search on")

// clinic indexes the book's entries, and returns their names.
func clinic(t testing.TB) (*search.Index, []string) {
	files, err := os.ReadDir("../../book/clinic")
	require.NoError(t, err)
	var names []string
	var documents []search.Document
	for _, file := range files {
		name, isPage := strings.CutSuffix(file.Name(), ".md")
		if !isPage || name == "index" {
			continue
		}
		content, err := os.ReadFile("../../book/clinic/" + file.Name())
		require.NoError(t, err)
		title, _, _ := strings.Cut(strings.TrimPrefix(string(content), "# "), "\n")
		entry := search.Entry(title, string(content))
		assert.NotEmpty(t, entry.Wordings, `%s lacks "## Also reported as"; see book/README.md`, file.Name())
		names, documents = append(names, name), append(documents, entry)
	}
	return search.Build(documents), names
}

// With -v it lists the misses.
func TestTheRightEntryIsInTheTopThree(t *testing.T) {
	index, names := clinic(t)
	table, err := os.ReadFile(*queries)
	require.NoError(t, err)
	var asked, first, topThree, tours, foreign, refused int
	for line := range strings.Lines(string(table)) {
		query, labels, ok := strings.Cut(strings.TrimSpace(line), "\t")
		if !ok {
			continue
		}
		hits := index.Search(query)
		var found []string
		for _, hit := range hits[:min(3, len(hits))] {
			found = append(found, names[hit.Document])
		}
		right := strings.Split(labels, "|")
		place := slices.IndexFunc(found, func(name string) bool { return slices.Contains(right, name) })
		if index.BeyondDoubt(query, hits) {
			tours++
			assert.Zero(t, place, "%q starts the tour of %s", query, found[0])
		}
		if labels == "-" {
			foreign++
		} else {
			asked++
		}
		switch {
		case labels == "-" && found == nil:
			refused++
		case place == 0:
			first++
			topThree++
		case place > 0:
			topThree++
		default:
			t.Logf("%q finds %v, and not %s", query, found, labels)
		}
	}
	t.Logf("of %d: %d first, %d in the top three, %d tours; of %d on other subjects, %d find nothing",
		asked, first, topThree, tours, foreign, refused)
	assert.GreaterOrEqual(t, 10*topThree, 9*asked)
	assert.GreaterOrEqual(t, 3*refused, 2*foreign)
}

func TestATitleOrAWordingFindsItsEntry(t *testing.T) {
	index, names := clinic(t)
	for i, name := range names {
		content, err := os.ReadFile("../../book/clinic/" + name + ".md")
		require.NoError(t, err)
		title, _, _ := strings.Cut(string(content), "\n")
		assert.Equal(t, name, names[index.Search(title)[0].Document])
		for _, wording := range search.Entry(title, string(content)).Wordings {
			hits := index.Search(wording)
			isRight := func(hit search.Hit) bool { return hit.Document == i }
			assert.True(t, slices.ContainsFunc(hits[:min(3, len(hits))], isRight), "%s: %s", name, wording)
		}
	}
}

func TestEntryReadsProseAndNotTranscripts(t *testing.T) {
	entry := search.Entry("Title", "# Title\r\n\r\nThe `Door`\r\nsticks.\r\n\r\n"+
		"## Cause\r\n\r\nSee [this](a.md).\r\n\r\n"+
		"```repl\r\nserver> step\r\n```\r\n\r\n## Also reported as\r\n\r\n- One\r\n- `Two`\r\n")
	require.Equal(t, search.Document{
		Title: "Title", Summary: "The Door sticks.", Body: "See this.", Wordings: []string{"One", "Two"}, Rank: 100,
	}, entry)
}

func BenchmarkBuildTheClinic(b *testing.B) {
	for b.Loop() {
		clinic(b)
	}
}
