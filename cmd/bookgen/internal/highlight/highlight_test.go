package highlight

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHighlightingKeepsTheText(t *testing.T) {
	tags := regexp.MustCompile(`<[^>]*>`)
	for _, code := range []string{
		"x := `a\n<b>` /* c\nd */ + 0x1F // é", "s := \"unclosed\n'", "\uFEFFif # @ …", "/* open", "a\x00b",
	} {
		for _, language := range []string{"go", "cpp", "", "no-such-language"} {
			lines := Lines(language, code, nil)
			assert.Equal(t, code, html.UnescapeString(tags.ReplaceAllString(strings.Join(lines, "\n"), "")), language)
			for _, line := range lines {
				assert.Equal(t, strings.Count(line, "<span"), strings.Count(line, "</span>"))
			}
		}
	}
}

func TestIdentifiersAreOfferedWithTheirQualifiers(t *testing.T) {
	var offered []string
	lines := Lines("go", "var b *wire.FBunch = New(f().Len)", func(name string) string {
		offered = append(offered, name)
		return map[string]string{"New": "new.html"}[name]
	})
	assert.Equal(t, []string{"wire.FBunch", "New", ".Len"}, offered)
	assert.Equal(t, []string{`<span class="k">var</span> b *wire.FBunch = <a href="new.html" ` +
		`tabindex="-1">New</a>(f().Len)`}, lines)
}
