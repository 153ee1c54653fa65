package site

import (
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/internal/search"
)

// A searchEntry is how a result is shown: a section of a page, a clinic entry, or a name of the engine.
type searchEntry struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Where string `json:"where"`
	Text  string `json:"text"` // what a result quotes from
}

// A searchIndex is what assets/search.js loads. Its entries are in the order of the tables' documents.
type searchIndex struct {
	Entries []searchEntry `json:"entries"`
	Tables  *search.Index `json:"tables"`
}

// searchRanks puts what explains a thing before what only shows or lists it.
var searchRanks = map[kind]int{
	chapter: 100, clinic: 95, front: 70, reference: 70, walkthrough: 50, clinicIndex: 40, sourceCode: 40,
}

var (
	sectionStart = regexp.MustCompile(`(?s)<h[1-3] id="([^"]*)">(.*?)</h[1-3]>`)
	blockEnds    = []string{"/p", "/li", "/td", "/th", "/pre", "/summary", "/h3"}
	unsearched   = [][2]string{
		{asCpp, "<!--/cpp-->"}, {`<details class="classes`, "</details>"}, {`<label class="syntax"`, "</label>"},

		{"<svg", "</svg>"}, {`<div class="packet">`, "</ol>"}, {`<dl class="names">`, "</dl>"},
		{"<header>", "</header>"},
	}
)

// beginSearchIndex has the tables built while the rest is written, and returns what ends that. The index is a script
// rather than JSON, because a page at file:// may load only that.
func (b *builder) beginSearchIndex(pages []*page) (write func() error) {
	entries, documents := b.searched(pages)
	tables := make(chan *search.Index, 1)
	go func() { tables <- search.Build(documents) }()
	return func() error {
		encoded, err := json.Marshal(searchIndex{entries, <-tables})
		b.files["assets/search-index.js"] = fmt.Appendf(nil, "window.searchIndex = %s;\n", encoded)
		return err
	}
}

// searched returns all that can be found: how each result is shown, and what it is found by.
func (b *builder) searched(pages []*page) ([]searchEntry, []search.Document) {
	var entries []searchEntry
	var documents []search.Document
	add := func(url, where, text string, d search.Document) {
		entries, documents = append(entries, searchEntry{url, d.Title, where, text}), append(documents, d)
	}
	taught := map[string][]string{} // by a section's URL
	for _, s := range b.symbols.Symbols {
		if !inEngine(s) || !unrealTopLevel.MatchString(s.Name) {
			continue
		}
		about := firstSentence(s.Doc)
		add(symbolURL(s), s.File, about, search.Document{
			Title: s.Name, Names: []string{s.Name}, Body: about, Rank: searchRanks[sourceCode],
		})
		if teachers := b.teachers(s); len(teachers) > 0 {
			taught[teachers[0].url()] = append(taught[teachers[0].url()], s.Name)
		}
	}
	for _, p := range pages {
		switch p.kind {
		case clinic:
			entry := search.Entry(p.title, string(p.text))
			entry.Rank = searchRanks[p.kind]
			add(p.url, "Clinic", entry.Summary+" Also reported as: "+strings.Join(entry.Wordings, ". "), entry)
		case clinicIndex: // it repeats every entry's title
			add(p.url, "Clinic", "", search.Document{Title: p.title, Rank: searchRanks[p.kind]})
		default:
			for i, section := range sectionsOf(p) {
				url, where := p.url+"#"+section.id, p.label()
				if i == 0 && p.kind != chapter && p.kind != walkthrough { // the title is the page's own
					where = map[kind]string{reference: "Reference"}[p.kind]
				}
				prose, code := cutOut(section.markup, "<pre", "</pre>")
				d := search.Document{
					Title: section.title, Names: taught[url], Body: stripTags(prose + code), Rank: searchRanks[p.kind],
				}
				d.Wordings = wordingsOf(p, section.title)
				add(url, where, stripTags(prose), d)
			}
		}
	}
	return entries, documents
}

// wordingsOf lets a section that has a subject of its own compete with the clinic's entries.
func wordingsOf(p *page, title string) []string {
	switch {
	case p.kind == reference:
		return []string{title}
	case p.kind == chapter && title != "Try it" && title != "Questions":
		return []string{p.title + ": " + title} // "Loss" is about the loss of packets
	}
	return nil
}

// A searchedSection runs from one heading to the next.
type searchedSection struct{ id, title, markup string }

func sectionsOf(p *page) (sections []searchedSection) {
	body := p.body
	for _, pair := range unsearched {
		body, _ = cutOut(body, pair[0], pair[1])
	}
	starts := sectionStart.FindAllStringSubmatchIndex(body, -1)
	for i, at := range starts {
		end := len(body)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		sections = append(sections, searchedSection{body[at[2]:at[3]], stripTags(body[at[4]:at[5]]), body[at[1]:end]})
	}
	return sections
}

// cutOut parts markup into what lies outside each opening and its closing, and those stretches themselves.
func cutOut(markup, opening, closing string) (outside, inside string) {
	var out, in strings.Builder
	for {
		before, rest, found := strings.Cut(markup, opening)
		out.WriteString(before + " ")
		if !found {
			return out.String(), in.String()
		}
		rest, markup, _ = strings.Cut(rest, closing)
		in.WriteString(opening + rest + closing)
	}
}

func stripTags(markup string) string {
	var plain strings.Builder
	for markup != "" {
		var text, tag string
		text, markup, _ = strings.Cut(markup, "<")
		tag, markup, _ = strings.Cut(markup, ">")
		if plain.WriteString(text); slices.Contains(blockEnds, tag) {
			plain.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(html.UnescapeString(plain.String())), " ")
}
