package site

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/internal/search"
)

var queryTable = flag.String("queries", "../../../../internal/search/testdata/queries.tsv",
	"the labelled queries to measure the site's search on")

func searchIndexOf(t *testing.T, files map[string][]byte) (index searchIndex) {
	_, encoded, _ := bytes.Cut(files["assets/search-index.js"], []byte("="))
	require.NoError(t, json.NewDecoder(bytes.NewReader(encoded)).Decode(&index))
	return index
}

func (index searchIndex) urls(query string) (urls []string) {
	for _, hit := range index.Tables.Search(query) {
		urls = append(urls, index.Entries[hit.Document].URL)
	}
	return urls
}

// labelledQueries returns each query of the ranking's own test, and the entries that answer it.
func labelledQueries(t *testing.T) (rows [][2]string) {
	table, err := os.ReadFile(*queryTable)
	require.NoError(t, err)
	for line := range strings.Lines(string(table)) {
		if query, labels, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			rows = append(rows, [2]string{query, labels})
		}
	}
	return rows
}

func TestANameFindsItsChapterAndThenItsSource(t *testing.T) {
	urls := searchIndexOf(t, build(t, sample(t, nil))).urls("FRepLayout::ReceivedNak")
	require.Greater(t, len(urls), 1)
	assert.Contains(t, urls[0], "01-sample.html#")
	assert.Contains(t, urls[1], "source/ue/layout.go.html#L")
}

func TestTheBrowserRanksAsGoDoes(t *testing.T) {
	names, err := fs.Glob(checkout, "book/clinic/*.md")
	require.NoError(t, err)
	documents := []search.Document{{Title: "FNetGUIDCache.SupportsObject", Names: []string{"bIsPushBased"}, Rank: 40}}
	for _, name := range names {
		content, err := fs.ReadFile(checkout, name)
		require.NoError(t, err)
		documents = append(documents, search.Entry(slug(name), string(content)))
	}
	index := search.Build(documents)

	queries := []string{
		"", "?", "constructor __proto__ toString", "isn’t RPCs 64KB a_ _b É雪",
		"fnetguidca", "is push based", "skipping", "AIController HUDs",
		strings.Repeat("the ", 100) + "dormancy",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, row := range labelledQueries(t) { // also half typed, and mistyped
		query, at := row[0], 1+random.IntN(len(row[0])-1)
		swapped := query[:at-1] + query[at:at+1] + query[at-1:at] + query[at+1:]
		queries = append(queries, query, query[:at], query[:at-1]+query[at:], swapped)
	}

	script, err := assets.ReadFile("assets/rank.js")
	require.NoError(t, err)
	tables, err := json.Marshal(index)
	require.NoError(t, err)
	asked, err := json.Marshal(queries)
	require.NoError(t, err)
	got, err := chromedp.Run(browser(t), chromedp.Evaluate[[][]search.Hit](fmt.Sprintf(
		"%s\nconst ranking = new Ranking(%s);\n%s.map((query) => ranking.search(query).hits)", script, tables, asked)))
	require.NoError(t, err)
	for i, query := range queries {
		require.Equal(t, append([]search.Hit{}, index.Search(query)...), got[i], query)
	}
}
