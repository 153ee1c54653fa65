package site

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/cmd/internal/exercise"
	"github.com/replbook/replbook/internal/source"
	"github.com/replbook/replbook/ue/console"
)

func (b *builder) exerciseList(d *directive) (string, error) {
	number, err := strconv.Atoi(d.subjects[0])
	if err != nil {
		return "", fmt.Errorf("%q is not a chapter's number", d.subjects[0])
	}
	all, err := exercise.Load(b.Tree)
	if err != nil {
		return "", err
	}
	var items strings.Builder
	for _, e := range all {
		if e.Chapter != number {
			continue
		}
		// No link to the source here: that is the solution.
		items.WriteString(sprintf(`<li><h3><span>%s</span> %s</h3>%s`+
			`<p class="you-write">You write <code>%s</code></p></li>`,
			e.ID(), e.Title, fragment(e.Task), strings.Join(e.Funcs, ", ")))
	}
	if items.Len() == 0 && !b.draft() {
		return "", fmt.Errorf("chapter %d has no exercises in tests/ch%02d", number, number)
	}
	return sprintf(`<ol class="exercises">%s</ol><div class="code"><header>`+
		`<span>Start the first in a copy of your own</span></header>`+
		`<pre><code>go run ./cmd/replrepl exercise start %d</code></pre></div>`, trusted(items.String()), number), nil
}

func (b *builder) contents(d *directive) (string, error) {
	var out strings.Builder
	for _, group := range b.navigation(d.page) {
		out.WriteString(sprintf(`<section><h3>%s</h3><ul>`, group.Title))
		for _, link := range group.Links {
			out.WriteString(sprintf(`<li><a href="%s"><span>%s</span>%s</a></li>`, link.URL, link.Number, link.Text))
		}
		out.WriteString(`</ul></section>`)
	}
	return `<div class="contents">` + out.String() + `</div>`, nil
}

// symptoms lists the clinic's entries under the chapters that explain them.
func (b *builder) symptoms(d *directive) (string, error) {
	var out strings.Builder
	entries := b.pagesOf(clinic)
	list := func(title string, belongs func(*page) bool) {
		items := ""
		entries = slices.DeleteFunc(entries, func(p *page) bool {
			if belongs(p) {
				items += sprintf(`<li><a href="%s">%s</a></li>`, d.page.to(p.url), p.title)
			}
			return belongs(p)
		})
		if items != "" {
			out.WriteString(sprintf("<h2 id=\"%s\">%s</h2><ul>%s</ul>\n",
				d.page.addHeading(2, title), title, trusted(items)))
		}
	}
	for _, explainer := range b.pagesOf(chapter) {
		list(explainer.title, func(p *page) bool { return p.number == explainer.number })
	}
	list("Other symptoms", func(*page) bool { return true })
	return out.String(), nil
}

func (b *builder) commandReference(d *directive) (string, error) {
	var out strings.Builder
	group := ""
	for _, c := range console.Commands() {
		if c.Group != group {
			group = c.Group
			out.WriteString(sprintf(`<h2 id="%s">%s</h2>`, d.page.addHeading(2, group), group))
		}
		out.WriteString(sprintf(`<h3 id="%s"><code>%s</code></h3><pre class="usage">%s</pre>%s`,
			d.page.addHeading(3, c.Name), c.Name, c.Usage,
			fragment(strings.TrimSuffix(c.Summary, ".")+".\n\n"+c.Details)))
		if c.Example != "" {
			out.WriteString(sprintf(`<div class="code"><pre><code>%s</code></pre></div>`, c.Example))
		}
	}
	return out.String(), nil
}

func (b *builder) helpTopic(d *directive) (string, error) {
	name := strings.Join(d.subjects, " ")
	text, ok := console.Topic(name)
	if !ok {
		return "", fmt.Errorf("the REPL has no help topic %q", name)
	}
	return sprintf("%s", fragment(text)), nil
}

// unrealTopLevel matches Unreal's prefixed types, and constants and macros such as COND_None.
var unrealTopLevel = regexp.MustCompile(`^([AUFEIT][A-Z]|[A-Z]{3}|\w+_|\w+(Component|Handler)$)`)

// nameIndex lists the engine's types with their members, and its constants and macros.
func (b *builder) nameIndex(d *directive) (string, error) {
	byName := map[string]*source.Symbol{}
	for _, s := range b.symbols.Symbols {
		owner, member, isMember := strings.Cut(s.Name, ".")
		if inEngine(s) && s.Kind != source.Alias && token.IsExported(owner) && unrealTopLevel.MatchString(owner) &&
			(!isMember || token.IsExported(member)) {
			// A space sorts a type's members directly after it, before any longer name.
			byName[strings.ToUpper(owner)+" "+member+" "+s.File] = s
		}
	}
	var out strings.Builder
	letter := ""
	for _, key := range sortedKeys(byName) {
		s := byName[key]
		if key[:1] != letter {
			if letter != "" {
				out.WriteString("</dl>")
			}
			letter = key[:1]
			out.WriteString(sprintf(`<h2 id="%s">%s</h2><dl class="names">`, d.page.addHeading(2, letter), letter))
		}
		out.WriteString(nameRow(d.page, s, b.teachers(s)))
	}
	if letter != "" {
		out.WriteString("</dl>")
	}
	return out.String(), nil
}

// mostTeachers keeps a name that the whole book uses from listing every chapter.
const mostTeachers = 5

func nameRow(index *page, s *source.Symbol, teachers []mention) string {
	var cited []string
	for _, m := range teachers[:min(len(teachers), mostTeachers)] {
		cited = append(cited, sprintf(`<a href="%s" title="%s">%d</a>`, index.to(m.url()), m.String(), m.page.number))
	}
	var links trusted
	if cited != nil {
		links = trusted("<small>ch.&nbsp;" + strings.Join(cited, ", ") + "</small>")
	}
	if _, member, ok := strings.Cut(s.Name, "."); ok {
		return sprintf("<dd class=\"member\"><a href=\"%s\">%s</a> %s</dd>\n", index.to(symbolURL(s)), member, links)
	}
	about := firstSentence(s.Doc)
	if s.Kind == source.Const && strings.HasPrefix(strings.TrimPrefix(s.Text, "// "), about) &&
		strings.Contains(s.Text, "const (") {
		about = "" // the comment is the whole group's
	}
	if about == "" {
		return sprintf("<dt class=\"bare\"><a href=\"%s\">%s</a> %s</dt>\n", index.to(symbolURL(s)), s.Name, links)
	}
	return sprintf("<dt><a href=\"%s\">%s</a> %s</dt><dd>%s</dd>\n", index.to(symbolURL(s)), s.Name, links, about)
}
