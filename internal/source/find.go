package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Find returns the one symbol that name stands for: a FullName, or any suffix of one that starts
// after a dot. The error says what else might have been meant.
func (x *Index) Find(name string) (*Symbol, error) {
	matches := x.Matches(name)
	switch len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		if near := x.suggest(name); len(near) > 0 {
			return nil, fmt.Errorf("no symbol %s; did you mean %s?", name, list(near))
		}
		return nil, fmt.Errorf("no symbol %s", name)
	}
	return nil, fmt.Errorf("%s is ambiguous: it could be %s", name, list(matches))
}

// Matches returns the symbols that fit name equally well. Case is ignored unless it tells them
// apart, and C++'s :: and a trailing () are accepted.
func (x *Index) Matches(name string) []*Symbol {
	name = normalize(name)
	var best []*Symbol
	bestRank := 0
	for _, symbol := range x.byLastPart[lastPart(name)] {
		if !hasDottedSuffix(strings.ToLower(symbol.FullName()), strings.ToLower(name)) {
			continue
		}
		switch r := rank(symbol, name); {
		case best == nil || r < bestRank:
			best, bestRank = []*Symbol{symbol}, r
		case r == bestRank && symbol.FullName() != best[len(best)-1].FullName(): // else a twin under a build tag
			best = append(best, symbol)
		}
	}
	return best
}

var punctuation = strings.NewReplacer("::", ".", "/", ".", "(", "", ")", "", "*", "")

func normalize(name string) string { return punctuation.Replace(strings.TrimSpace(name)) }

func hasDottedSuffix(full, suffix string) bool {
	return full == suffix || strings.HasSuffix(full, "."+suffix)
}

// rank orders the symbols that a name fits; lower is better. The weightiest objection comes first.
func rank(symbol *Symbol, name string) int {
	r := 0
	for _, objection := range []bool{
		!hasDottedSuffix(symbol.FullName(), name), // the case differs
		symbol.InTest(),
		symbol.Kind == Alias || symbol.Kind == InterfaceMethod, // the substance is elsewhere
		len(name) < len(symbol.Name),                           // a member, named without its type
	} {
		r *= 2
		if objection {
			r++
		}
	}
	return r
}

// suggest returns the symbols whose last part is nearest to name's.
func (x *Index) suggest(name string) []*Symbol {
	name = strings.ToLower(normalize(name))
	want := lastPart(name)
	var near []*Symbol
	nearest := len(want)/4 + 1
	for key, symbols := range x.byLastPart {
		d := distance(want, key)
		if len(want) >= 5 && strings.Contains(key, want) {
			d = min(d, 2)
		}
		if d < nearest {
			near, nearest = nil, d
		}
		if d == nearest {
			near = append(near, symbols...)
		}
	}
	slices.SortFunc(near, func(a, b *Symbol) int {
		return cmp.Or(
			distance(name, strings.ToLower(a.Name))-distance(name, strings.ToLower(b.Name)),
			strings.Compare(a.FullName(), b.FullName()))
	})
	return near
}

// distance counts the single-letter edits between a and b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

func list(symbols []*Symbol) string {
	const most = 6
	var names []string
	for _, symbol := range symbols[:min(most, len(symbols))] {
		names = append(names, symbol.FullName())
	}
	if len(symbols) > most {
		names = append(names, fmt.Sprintf("%d more", len(symbols)-most))
	}
	return strings.Join(names, " or ")
}

// Show returns a symbol's text under its position, as the REPL's `source` prints it.
func (x *Index) Show(name string) (string, error) {
	symbol, err := x.Find(name)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("// %s:%d\n%s\n", symbol.File, symbol.Line, symbol.Text), nil
}
