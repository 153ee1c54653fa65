package site

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/replbook/replbook/cmd/bookgen/internal/highlight"
)

// sourceURL hides no page behind a leading dot, which many web servers refuse to serve.
func sourceURL(name string, folder bool) string {
	if folder {
		return strings.ReplaceAll(path.Join("source", name, "index.html"), "/.", "/_.")
	}
	return strings.ReplaceAll("source/"+name+".html", "/.", "/_.")
}

// browse gives a file or folder of the tree a page, as it does the folders above, and returns its URL.
func (b *builder) browse(name string, folder bool) string {
	b.browsed[name] = folder
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		b.browsed[dir] = true
	}
	return sourceURL(name, folder)
}

// writeSource writes a page for every Go file, and for whatever else the book links to.
func (b *builder) writeSource() error {
	b.browse(".", true)
	for _, name := range b.symbols.Files {
		b.browse(name, false)
	}
	for name, folder := range b.browsed {
		p := &page{kind: sourceCode, source: name, url: sourceURL(name, folder), title: name}
		if name == "." {
			p.title = "The source"
		}
		var err error
		if folder {
			p.body, err = b.folderBody(p)
		} else {
			p.body, err = b.fileBody(p)
		}
		if err != nil {
			return err
		}
		p.body = breadcrumbs(p) + p.body
		if err := b.writePage(p); err != nil {
			return err
		}
	}
	return nil
}

func breadcrumbs(p *page) string {
	if p.source == "." {
		return "<h1>The source</h1>"
	}
	trail := sprintf("%s", path.Base(p.source))
	for dir := path.Dir(p.source); dir != "."; dir = path.Dir(dir) {
		trail = sprintf(`<a href="%s">%s</a> / `, p.to(sourceURL(dir, true)), path.Base(dir)) + trail
	}
	return sprintf(`<h1><a href="%s">source</a> / %s</h1>`, p.to(sourceURL(".", true)), trusted(trail))
}

func (b *builder) folderBody(p *page) (string, error) {
	entries, err := fs.ReadDir(b.Tree, p.source)
	var folders, files string
	for _, entry := range entries {
		name := path.Join(p.source, entry.Name())
		if page := b.bySource[name]; page != nil {
			files += sprintf(`<li><a href="%s">%s</a></li>`, p.to(page.url), entry.Name())
		} else if folder, ok := b.browsed[name]; ok && folder {
			folders += sprintf(`<li><a href="%s"><b>%s/</b></a></li>`, p.to(sourceURL(name, true)), entry.Name())
		} else if ok {
			files += sprintf(`<li><a href="%s">%s</a></li>`, p.to(sourceURL(name, false)), entry.Name())
		}
	}
	return `<ul class="folder">` + folders + files + `</ul>`, err
}

func (b *builder) fileBody(p *page) (string, error) {
	content, err := fs.ReadFile(b.Tree, p.source)
	if err != nil || !utf8.Valid(content) {
		return "<p>This file is not text.</p>", err
	}
	var out strings.Builder
	taught := b.taughtLines(p.source)
	out.WriteString(chaptersOf(p, taught) + `<div class="code file"><pre><code>`)
	for i, line := range highlight.Lines(path.Base(p.source), string(content), b.identifierLinks(p, p.source)) {
		link := ""
		if m, ok := taught[i+1]; ok { // the style sheet writes its words, so that they are not copied with the code
			link = sprintf(`<a class="taught" href="%s" title="%s" data-chapter="%d"></a>`,
				p.to(m.url()), m.String(), m.page.number)
		}
		out.WriteString(sprintf("<span id=\"L%d\"%s>%s%s\n</span>",
			i+1, trusted(indentStyle(line)), trusted(line), trusted(link)))
	}
	return out.String() + `</code></pre></div>`, nil
}

// taughtLines returns where the book explains each of a file's declarations, by line.
func (b *builder) taughtLines(file string) map[int]mention {
	taught := map[int]mention{}
	for _, s := range b.symbols.Symbols {
		if s.File != file {
			continue
		}
		if teachers := b.teachers(s); len(teachers) > 0 && teachers[0].weight > taught[s.Line].weight {
			taught[s.Line] = teachers[0]
		}
	}
	return taught
}

// chaptersOf leads from a file to the chapters that say most about it.
func chaptersOf(p *page, taught map[int]mention) string {
	var chapters []mention
	totals := map[*page]int{}
	for _, line := range slices.Sorted(maps.Keys(taught)) {
		chapters = append(chapters, taught[line])
		totals[taught[line].page] += taught[line].weight
	}
	slices.SortStableFunc(chapters, func(x, y mention) int {
		return cmp.Or(totals[y.page]-totals[x.page], x.page.number-y.page.number, y.weight-x.weight)
	})
	chapters = slices.CompactFunc(chapters, func(x, y mention) bool { return x.page == y.page })
	var links []string
	for _, m := range chapters[:min(len(chapters), mostTeachers)] {
		links = append(links, sprintf(`<a href="%s">%s</a>`, p.to(m.url()), m.page.label()))
	}
	if links == nil {
		return ""
	}
	return `<p class="chapters">Explained in ` + strings.Join(links, " · ") + `</p>`
}
