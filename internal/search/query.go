package search

import (
	"cmp"
	"slices"
	"strings"
)

// A Hit is a document that fits a query.
type Hit struct{ Document, Score int }

// longestQuery is how many words of a query are read.
const longestQuery = 100

// Search returns the documents that fit, the best first, or none.
func (x *Index) Search(query string) (hits []Hit) {
	parts, wholes := x.read(query)
	terms, pairs := x.terms(parts)
	sums := x.sums(slices.Concat(terms, pairs, wholes))
	// A name's own documents go before all others, and among themselves by rank.
	lead := 3 * slices.Max(append(sums, 0))
	for _, document := range x.Named[strings.Join(slices.Concat(split(query)...), "")] {
		sums[document] += lead
	}
	least := x.least(parts)
	for document, sum := range sums {
		if sum > least {
			hits = append(hits, Hit{document, sum * x.Ranks[document]})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return b.Score - a.Score })
	return hits
}

// sums returns what the terms weigh in each document, with its best wording.
func (x *Index) sums(terms []string) []int {
	rows := make([]int, len(x.Ranks)+len(x.Owners))
	slices.Sort(terms)
	for _, term := range slices.Compact(terms) {
		at := 0
		for posting := range slices.Chunk(x.Postings[term], 2) {
			at += posting[0]
			rows[at] += posting[1]
		}
	}
	sums := slices.Clone(rows[:len(x.Ranks)])
	for i, document := range x.Owners {
		sums[document] = max(sums[document], rows[document]+rows[len(sums)+i])
	}
	return sums
}

// least is the sum that a document must beat. It grows with the share of words that the book lacks, which
// are a sign of another subject. A few do no harm: a line from a log has the reader's own names in it.
func (x *Index) least(parts []string) int {
	unknown, all := 0, 0
	for _, part := range parts {
		stem, known := x.Stems[part]
		if !known && len(part) > 1 && part[0] > '9' {
			unknown++
			all++
		} else if stem != "" {
			all++
		}
	}
	return 6 * x.Rarest * unknown * unknown / max(all*all, 1)
}

// read splits a query into parts, with a guess in place of each word that the book lacks. The guess for
// an identifier goes beside its parts, as a term.
func (x *Index) read(query string) (parts, wholes []string) {
	words := split(query)
	words = words[:min(len(words), longestQuery)]
	for i, word := range words {
		guess := x.guess(strings.Join(word, ""), i == len(words)-1)
		if len(word) == 1 {
			parts = append(parts, cmp.Or(guess, word[0]))
		} else {
			parts, wholes = append(parts, word...), append(wholes, x.Stems[guess])
		}
	}
	return parts, wholes
}

// guess returns the known word that was most likely meant, if any: the word itself, one that it is the
// start of if it may be unfinished, one with a shorter ending, or one that is a slip of the finger away.
func (x *Index) guess(word string, unfinished bool) string {
	if _, known := x.Stems[word]; known {
		return word
	}
	shortest := max(4, len(word)-3)
	if strings.HasSuffix(word, "ing") {
		shortest = max(4, len(word)-4) // skipping
	}
	for _, fits := range []func(known string) bool{
		func(known string) bool { return unfinished && len(word) >= 2 && strings.HasPrefix(known, word) },
		func(known string) bool { return len(known) >= shortest && strings.HasPrefix(word, known) },
		func(known string) bool { return len(word) >= 7 && oneSlipApart(word, known) },
	} {
		best, most := "", 0
		for known, stem := range x.Stems {
			if !fits(known) {
				continue
			}
			// A synonym that no document uses still leads to those that have its sense.
			uses := len(x.Postings[cmp.Or(x.Senses[stem], stem)])
			if uses > most || uses == most && known < best {
				best, most = known, uses
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}

// oneSlipApart reports whether a letter was added, dropped or changed, or two were swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
