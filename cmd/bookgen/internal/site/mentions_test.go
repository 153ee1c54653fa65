package site

import (
	"io/fs"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestANameLeadsToTheSectionThatTeachesIt(t *testing.T) {
	files := build(t, sample(t, map[string]string{
		"ue/object/list.go": "package object\n\ntype FList struct{}\n\nfunc (*FList) MarkDirty() {}\n",
		"ue/macros.go":      "package ue\n\ntype FList = object.FList\n\nfunc DOREP() {}\n",
		"book/03-x.md":      "# X\n\n## Aside\n\nA `FList`.\n\n## Asking\n\n```cpp\nDOREP(AGun, Ammo);\n```\n",
		"book/04-y.md":      "# Y\n\n## Before\n\n`DOREP` again.\n\n## Lists\n\n[Listing: object.FList](x)\n",
		"book/05-z.md":      "# Z\n\n## Marking\n\n[Listing: FList.MarkDirty](x)\n",
	}))
	chapters := func(name string) (urls []string) {
		row := regexp.MustCompile(`>` + name + `</a> <small>.*`).Find(files["reference/names.html"])
		for _, link := range regexp.MustCompile(`href="\.\./([^"]*)"`).FindAllSubmatch(row, -1) {
			urls = append(urls, string(link[1]))
		}
		return urls
	}
	assert.Equal(t, []string{"04-y.html#lists", "03-x.html#aside", "05-z.html#marking"}, chapters("FList"),
		"an alias hides nothing, and a member's listing counts")
	assert.Equal(t, []string{"03-x.html#asking", "04-y.html#before"}, chapters("DOREP"), "Unreal code counts")

	page := string(files["source/ue/object/list.go.html"])
	assert.Contains(t, page, `Explained in <a href="../../../04-y.html#lists">4. Y</a> · <a href="../../../05-z.html#`)
	assert.Regexp(t, `id="L3".*<a class="taught" href="../../../04-y.html#lists" title="4. Y › Lists"`, page)
}

func TestEveryTermOfTheGlossaryLeadsToASection(t *testing.T) {
	text, err := fs.ReadFile(checkout, "book/reference/glossary.md")
	require.NoError(t, err)
	terms := regexp.MustCompile(`(?m)^\| \[.*?\]\(.*?\)`).FindAllString(string(text), -1)
	require.NotEmpty(t, terms)
	for _, term := range terms {
		assert.Contains(t, term, ".md#")
	}
}
