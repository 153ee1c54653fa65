package site

import (
	"errors"
	"path"
	"strings"

	"github.com/replbook/replbook/cmd/bookgen/internal/highlight"
	"github.com/replbook/replbook/internal/source"
)

// listing shows symbols' source. The link's file only chooses between symbols of one name, so a
// symbol may move without breaking the book.
func (b *builder) listing(d *directive) (string, error) {
	partial := d.has("from") || d.has("to") || d.has("until")
	if partial && len(d.subjects) > 1 {
		return "", errors.New("from, to and until apply to a listing of one symbol")
	}
	var shown, names []string
	var first *source.Symbol
	for _, name := range d.subjects {
		symbol, err := b.findNear(d, name)
		if err != nil {
			return "", err
		}
		lines, err := b.excerpt(d, symbol, partial)
		if err != nil {
			return "", err
		}
		if first == nil {
			first = symbol
		}
		b.mention(d.page, symbol, inFull)
		b.mentionAll(d.page, stripTags(strings.Join(lines, "\n")), inPassing)
		shown, names = append(append(shown, ""), lines...), append(names, symbol.Name)
	}
	return sprintf(`<div class="code listing"><header><span>%s</span><a href="%s">%s</a></header>`+
		`<pre><code>%s</code></pre></div>`,
		strings.Join(names, ", "), d.page.to(symbolURL(first)), first.File, trusted(wrappable(shown[1:]))), nil
}

func (b *builder) findNear(d *directive, name string) (*source.Symbol, error) {
	file, _ := d.page.locate(d.destination)
	if symbol := b.inFolder(name, path.Dir(file)); symbol != nil {
		return symbol, nil
	}
	return b.symbols.Find(name)
}

// inFolder returns the package-level symbol or qualified member that dir declares under name.
func (b *builder) inFolder(name, dir string) *source.Symbol {
	for _, s := range b.matches(dir + "." + name) {
		if path.Dir(s.File) == dir && s.Name == name && s.Kind != source.Alias {
			return s
		}
	}
	return nil
}

// excerpt returns the highlighted lines that the directive asks for. A part keeps the
// declaration's first line, and marks what it leaves out.
func (b *builder) excerpt(d *directive, s *source.Symbol, partial bool) ([]string, error) {
	text := strings.ReplaceAll(s.Text, "\r", "")
	plain, lines := strings.Split(text, "\n"), highlight.Lines("go", text, b.identifierLinks(d.page, s.File))
	if !partial && !d.has("nodoc") {
		return lines, nil
	}
	for len(plain) > 1 && strings.HasPrefix(strings.TrimSpace(plain[0]), "//") {
		plain, lines = plain[1:], lines[1:]
	}
	start, end, err := d.span(plain)
	if err != nil {
		return nil, err
	}
	if d.has("to") {
		end = closeBraces(plain, start, end)
	}
	for end > start+1 && strings.TrimSpace(plain[end-1]) == "" {
		end--
	}
	const gap = "\t<span class=\"c\">// …</span>"
	var shown []string
	if start > 0 {
		shown = append(shown, lines[0])
	}
	if start > 1 {
		shown = append(shown, gap)
	}
	shown = append(shown, lines[start:end]...)
	if end < len(lines)-1 {
		shown = append(shown, gap)
	}
	if end < len(lines) {
		shown = append(shown, lines[len(lines)-1])
	}
	return shown, nil
}

// closeBraces extends a range over the closing braces that directly follow it, as long as they
// close something in it. It relies on gofmt's indentation.
func closeBraces(lines []string, start, end int) int {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, "\t")) }
	for end < len(lines) && strings.TrimSpace(lines[end]) == "}" && indent(lines[end]) >= max(indent(lines[start]), 1) {
		end++
	}
	return end
}

// identifierLinks links the names in code from file to their definitions. Without types it cannot
// follow x.Name in general, so it does only where a single member of the engine has that name.
func (b *builder) identifierLinks(p *page, file string) func(string) string {
	known := map[string]string{}
	return func(name string) string {
		url, ok := known[name]
		if !ok {
			if symbol := b.identifier(name, path.Dir(file)); symbol != nil {
				url = p.to(symbolURL(symbol))
			}
			known[name] = url
		}
		return url
	}
}

func (b *builder) identifier(name, dir string) *source.Symbol {
	qualifier, member, qualified := strings.Cut(name, ".")
	if !qualified {
		return b.inFolder(name, dir)
	}
	for _, pkg := range []string{qualifier, "ue/" + qualifier} {
		if symbol := b.inFolder(member, pkg); symbol != nil {
			return symbol
		}
	}
	all := b.matches(member)
	if len(all) == 1 && inEngine(all[0]) && unrealName.MatchString(member) && strings.HasSuffix(all[0].Name, member) {
		return all[0]
	}
	return nil
}
