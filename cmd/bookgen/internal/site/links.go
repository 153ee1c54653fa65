package site

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/replbook/replbook/internal/source"
)

// An anchorUse waits until every page has been rendered, because directives add anchors.
type anchorUse struct {
	from, to *page
	line     int
	id       string
}

// locate returns the file of the tree that a link in p names, and the anchor after it.
func (p *page) locate(destination string) (name, anchor string) {
	name, anchor, _ = strings.Cut(destination, "#")
	if name == "" {
		return p.source, anchor
	}
	return path.Join(path.Dir(p.source), name), anchor
}

// resolve turns a link as it works on a git host into one that works in the site.
func (b *builder) resolve(p *page, line int, destination string) (string, error) {
	parsed, err := url.Parse(destination)
	if err != nil || parsed.Scheme != "" || parsed.Host != "" {
		return destination, err
	}
	name, anchor := p.locate(parsed.Path + "#" + parsed.Fragment)
	suffix := ""
	if anchor != "" {
		suffix = "#" + anchor
	}
	if to := b.pageAt(name); to != nil {
		if anchor != "" {
			b.anchors = append(b.anchors, anchorUse{p, to, line, anchor})
		}
		if to == p && anchor != "" {
			return suffix, nil
		}
		return p.to(to.url) + suffix, nil
	}
	info, err := fs.Stat(b.Tree, name)
	switch {
	case err != nil && b.draft() && (path.Ext(name) == ".md" || strings.HasPrefix(name, "tests/")):
		return "#", nil
	case err != nil:
		return "#", fmt.Errorf("dead link %s: there is no %s", destination, name)
	case anchor != "" && path.Ext(name) != ".md":
		return "#", fmt.Errorf("link %s: line numbers go stale; write the symbol as `code`, which links itself",
			destination)
	}
	return p.to(b.browse(name, info.IsDir())), nil
}

// pageAt also answers for a folder that has an index page.
func (b *builder) pageAt(name string) *page {
	if p := b.bySource[name]; p != nil {
		return p
	}
	return b.bySource[name+"/index.md"]
}

func (b *builder) checkAnchors() {
	for _, use := range b.anchors {
		if use.to.ids[use.id] || use.to.kind == reference && !b.wants(use.to) {
			continue
		}
		known := strings.TrimSpace(strings.Join(sortedKeys(use.to.ids), " "))
		b.fail(use.from, use.line, fmt.Errorf("%s has no anchor #%s; it has: %.400s", use.to.source, use.id, known))
	}
}

// unrealName tells `FRepLayout`, `bReplicates` and `UWorld.Tick` from plain words such as `Ammo`,
// which match a field of the engine only by chance.
var unrealName = regexp.MustCompile(`^(\w+(\.|::))*(b[A-Z]\w*|[A-Z]\w*[A-Z_]\w*)(\(\))?$|^(\w+(\.|::))+\w+(\(\))?$`)

// inEngine reports whether a symbol belongs to the model of Unreal, rather than to the tools.
func inEngine(s *source.Symbol) bool {
	return strings.HasPrefix(s.File, "ue/") && !s.InTest() && !strings.Contains(s.File, "/internal/") &&
		!strings.HasPrefix(s.File, "ue/console/") && !strings.HasPrefix(s.File, "ue/trace/")
}

// matches remembers its answers: the source names the same few thousand things again and again.
func (b *builder) matches(name string) []*source.Symbol {
	found, ok := b.matched[name]
	if !ok {
		found = b.symbols.Matches(name)
		b.matched[name] = found
	}
	return found
}

// definition returns the engine's symbol of that name, or nil if there is doubt. Of a method that
// many classes override, it is AActor's.
func (b *builder) definition(name string) *source.Symbol {
	last := strings.TrimSuffix(name[strings.LastIndexAny(name, ".:")+1:], "()")
	var found []*source.Symbol
	for _, s := range b.matches(name) {
		if inEngine(s) && s.Kind != source.Alias && last != "" && strings.HasSuffix(s.Name, last[1:]) {
			if strings.HasPrefix(s.Name, "AActor.") {
				return s
			}
			found = append(found, s)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// named is definition, for a word that may not be meant as one of the engine's names.
func (b *builder) named(word string) *source.Symbol {
	if !unrealName.MatchString(word) {
		return nil
	}
	return b.definition(word)
}

func (b *builder) linkName(p *page, span *ast.CodeSpan) {
	symbol := b.named(p.plainText(span))
	if symbol == nil {
		b.mentionAll(p, p.plainText(span), inWords) // such as a macro with its arguments
		return
	}
	b.mention(p, symbol, inWords)
	for outer := span.Parent(); outer != nil; outer = outer.Parent() {
		if outer.Kind() == ast.KindLink || outer.Kind() == ast.KindHeading {
			return
		}
	}
	link := sprintf(`<a class="name" href="%s" title="%s">`, p.to(symbolURL(symbol)), firstSentence(symbol.Doc))
	enclose(span, link, "</a>")
}

func symbolURL(s *source.Symbol) string { return lineURL(s.File, s.Line) }

func lineURL(file string, line int) string {
	return fmt.Sprintf("%s#L%d", sourceURL(file, false), line)
}

func firstSentence(doc string) string {
	doc = strings.Join(strings.Fields(doc), " ")
	if end := strings.Index(doc, ". "); end >= 0 {
		return doc[:end+1]
	}
	return doc
}
