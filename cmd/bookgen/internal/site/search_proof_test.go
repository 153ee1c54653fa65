//go:build proof

package site

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/walkthroughs"
)

// Here the clinic's entries compete with every section and name of the book.
func TestProofSearchingTheWholeBook(t *testing.T) {
	// The recorded output will do. Without runs the diagrams are mistakes, but they are not searched.
	files, _ := Build(Inputs{Tree: checkout, Record: func(lesson *walkthroughs.Lesson) (*record.Recording, error) {
		return &record.Recording{Live: lesson}, nil
	}})
	index := searchIndexOf(t, files)

	asked, right := 0, 0
	for _, row := range labelledQueries(t) {
		if row[1] == "-" {
			continue
		}
		asked++
		urls := index.urls(row[0])
		urls = urls[:min(3, len(urls))]
		isFound := func(name string) bool { return slices.Contains(urls, "clinic/"+name+".html") }
		if slices.ContainsFunc(strings.Split(row[1], "|"), isFound) {
			right++
		} else {
			t.Logf("%q finds %v", row[0], urls)
		}
	}
	t.Logf("of %d: %d in the top three", asked, right)
	assert.GreaterOrEqual(t, 10*right, 9*asked)

	for topic, chapter := range map[string]string{"dormancy": "17-", "relevancy": "15-", "packet loss": "06-"} {
		first := index.urls(topic)[0]
		assert.True(t, strings.HasPrefix(first, chapter), "%s finds %s", topic, first)
	}
	for name, chapter := range map[string]string{
		"FFastArraySerializer": "11-", "FlushNetDormancy": "17-", "FNetGUIDCache": "12-",
		"AActor::IsNetRelevantFor": "15-", "ureplicationgraph": "18-", "FBitWriter": "05-",
	} {
		urls := index.urls(name)
		assert.True(t, strings.HasPrefix(urls[0], chapter), "%s finds %s", name, urls[0])
		assert.True(t, strings.HasPrefix(urls[1], "source/"), "%s then finds %s", name, urls[1])
	}
}
