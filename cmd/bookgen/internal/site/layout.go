package site

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/cmd/bookgen/internal/figure"
)

const bookTitle = "Unreal Replication, Bit by Bit"

var (
	//go:embed assets
	assets embed.FS

	//go:embed layout.html
	layoutText string
	layout     = template.Must(template.New("").Parse(layoutText))
)

// view is what layout.html shows.
type view struct {
	Book, Title, Root, Eyebrow string
	Kind                       kind
	Live                       bool
	Body, Markers              template.HTML
	Groups                     []linkGroup
	Headings                   []heading
	Forwards                   []forward
	Previous, Next, Companion  *link
}

type linkGroup struct {
	Title string
	Links []link
}

type link struct {
	URL, Number, Text string
	Current           bool
	Walkthrough       *link // of the chapter being read
}

func (b *builder) writePages(pages []*page) error {
	for _, p := range append(slices.Clone(pages), printPage(pages)) {
		if err := b.writePage(p); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) writePage(p *page) error {
	v := view{
		Book: bookTitle, Title: p.label(), Root: p.to(""), Kind: p.kind, Body: template.HTML(p.body),
		Groups: b.navigation(p), Headings: p.headings,
	}
	v.Live, v.Forwards = b.Engine != nil, p.forwards
	if strings.Contains(p.body, `class="fig"`) {
		v.Markers = template.HTML(figure.Markers())
	}
	switch p.kind {
	case front:
		v.Body = template.HTML(spreads(p.body))
	case chapter:
		v.Eyebrow = fmt.Sprint("Chapter ", p.number)
		v.Companion = linkTo(p, b.numbered(walkthrough, p.number), "Try it: the walkthrough")
	case walkthrough:
		v.Eyebrow = fmt.Sprintf("Walkthrough %d", p.number)
		v.Companion = linkTo(p, b.numbered(chapter, p.number), "Read the chapter")
	case clinic:
		v.Body = template.HTML(withTrials(p, p.body))
		v.Eyebrow = "Clinic"
		v.Companion = linkTo(p, b.bySource["book/clinic/index.md"], "All symptoms")
	case reference:
		v.Eyebrow = "Reference"
	}
	v.Previous, v.Next = b.neighbours(p)
	var out bytes.Buffer
	err := layout.Execute(&out, v)
	b.files[p.url] = out.Bytes()
	return err
}

var (
	spreadStart  = regexp.MustCompile(`<h[12] `)
	exhibitStart = regexp.MustCompile(`<(div|figure)\b`)
)

// spreads parts each section of the front page into its words and what they point at, which a wide
// screen sets side by side.
func spreads(body string) string {
	var out strings.Builder
	for section := range strings.SplitSeq(spreadStart.ReplaceAllString(body, "\x00$0"), "\x00") {
		if at := exhibitStart.FindStringIndex(section); at != nil {
			section = `<section class="spread"><div>` + section[:at[0]] + `</div><div>` + section[at[0]:] +
				`</div></section>`
		}
		out.WriteString(section)
	}
	return out.String()
}

func linkTo(from, to *page, text string) *link {
	if to == nil {
		return nil
	}
	return &link{URL: from.to(to.url), Text: text, Current: from == to}
}

// neighbours follows the book from cover to cover. Walkthroughs and clinic entries are each a
// sequence of their own.
func (b *builder) neighbours(p *page) (previous, next *link) {
	sequence := b.pagesOf(front, chapter, clinicIndex, reference)
	if !slices.Contains(sequence, p) {
		sequence = b.pagesOf(p.kind)
	}
	i := slices.Index(sequence, p)
	if i > 0 {
		previous = linkTo(p, sequence[i-1], sequence[i-1].label())
	}
	if i >= 0 && i+1 < len(sequence) {
		next = linkTo(p, sequence[i+1], sequence[i+1].label())
	}
	return previous, next
}

func (b *builder) navigation(from *page) []linkGroup {
	var groups []linkGroup
	add := func(title string, l link) {
		if len(groups) == 0 || groups[len(groups)-1].Title != title {
			groups = append(groups, linkGroup{Title: title})
		}
		last := &groups[len(groups)-1]
		last.Links = append(last.Links, l)
	}
	for _, p := range b.pagesOf(chapter) {
		l := linkTo(from, p, p.title)
		l.Number = fmt.Sprint(p.number)
		if from.kind != clinic && from.number == p.number {
			l.Walkthrough = linkTo(from, b.numbered(walkthrough, p.number), "Walkthrough")
		}
		add(partOf(p.number), *l)
	}
	for _, p := range b.pagesOf(clinicIndex, reference) {
		add("Look it up", *linkTo(from, p, p.title))
	}
	add("Look it up", link{URL: from.to(sourceURL(".", true)), Text: "The source", Current: from.kind == sourceCode})
	return groups
}

var relativeLink = regexp.MustCompile(` href="([^"#:]+(?:#[^"]*)?)"`)

// printPage joins the book into one page. It lies at the root, so links are rebased, and each
// page's anchors get a prefix of their own.
func printPage(pages []*page) *page {
	var body strings.Builder
	for _, p := range pages {
		if p.kind == walkthrough || p.kind == clinicIndex {
			continue
		}
		folder := p.url[:strings.LastIndexByte(p.url, '/')+1]
		text, prefix := p.body, slug(p.source)+"-"
		if folder != "" {
			text = relativeLink.ReplaceAllString(text, ` href="`+folder+`$1"`)
		}
		text = strings.NewReplacer(
			` id="`, ` id="`+prefix,
			` href="#`, ` href="#`+prefix,
			"<details>", "<details open>",
		).Replace(text)
		body.WriteString("<section>")
		if p.kind == chapter {
			body.WriteString(sprintf(`<p class="eyebrow">Chapter %d</p>`, p.number))
		}
		body.WriteString(text + "</section>\n")
	}
	return &page{kind: printout, url: "print.html", title: "The whole book", body: body.String()}
}

func (b *builder) writeAssets() error {
	b.files["assets/figure.css"] = []byte(figure.CSS)
	return fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			b.files[name], err = assets.ReadFile(name)
		}
		return err
	})
}
