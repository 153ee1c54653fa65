package site

import (
	"regexp"
	"slices"
	"strings"

	"github.com/replbook/replbook/internal/source"
)

// How much each way of naming a symbol says that the section teaches it.
const (
	inPassing = 1  // a listing uses it, or one of its members is named
	inWords   = 8  // the prose, or Unreal code
	inFull    = 48 // a listing or a heading
)

// A mention is one use of a symbol's name, in a section of a chapter.
type mention struct {
	page    *page
	section heading
	weight  int
}

func (m mention) url() string { return m.page.url + "#" + m.section.ID }

func (m mention) String() string {
	if m.section.Text == m.page.title {
		return m.page.label()
	}
	return m.page.label() + " › " + m.section.Text
}

// mention notes that the section of p being rendered names a symbol, and so the type that it belongs to.
func (b *builder) mention(p *page, s *source.Symbol, weight int) {
	if p.kind != chapter {
		return
	}
	b.mentions[s] = append(b.mentions[s], mention{p, p.section, weight})
	if name, _, isMember := strings.Cut(s.Name, "."); isMember {
		if owner := b.definition(name); owner != nil {
			b.mentions[owner] = append(b.mentions[owner], mention{p, p.section, max(weight/24, inPassing)})
		}
	}
}

var codeWord = regexp.MustCompile(`\w+(::\w+)?`)

// mentionAll notes each of the engine's names in some code, once.
func (b *builder) mentionAll(p *page, code string, weight int) {
	if p.kind != chapter {
		return
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(codeWord.FindAllString(code, -1)))) {
		if s := b.named(name); s != nil {
			b.mention(p, s, weight)
		}
	}
}

// teachers returns the chapters that explain a symbol, the fullest first, each at its fullest section.
// One that only uses the name in passing is not among them.
func (b *builder) teachers(s *source.Symbol) []mention {
	var chapters []mention
	for rest := b.mentions[s]; len(rest) > 0; { // they are in reading order
		best, total, explains := rest[0], 0, false
		sections := map[heading]int{}
		for ; len(rest) > 0 && rest[0].page == best.page; rest = rest[1:] {
			m := rest[0]
			sections[m.section] += m.weight
			total += m.weight
			explains = explains || m.weight > inPassing
			if sections[m.section] > sections[best.section] {
				best = m
			}
		}
		if explains {
			chapters = append(chapters, mention{best.page, best.section, total})
		}
	}
	slices.SortStableFunc(chapters, func(x, y mention) int { return y.weight - x.weight })
	return chapters
}
