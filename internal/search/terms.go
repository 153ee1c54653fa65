package search

import (
	"cmp"
	"regexp"
	"strings"
)

// A term is a stem, a sense that synonyms share, or a pair of neighbours. Marks keep the kinds apart.
const (
	senseMark = "~"
	pairMark  = "+"
)

// longestName is the most words that may be read as one.
const longestName = 8

var (
	negation = regexp.MustCompile(`n['’]t\b`)
	token    = regexp.MustCompile(`[A-Za-z0-9]\w*`)
	hump     = regexp.MustCompile(`([a-z])([A-Z])`)
	acronym  = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`) // not "RPCs"
)

// split returns each word of a text as its parts, in lower case: FNetGUIDCache is f, net, guid and cache.
func split(text string) (words [][]string) {
	for _, word := range token.FindAllString(negation.ReplaceAllString(text, " not"), -1) {
		if word[1:] != strings.ToLower(word[1:]) {
			word = acronym.ReplaceAllString(hump.ReplaceAllString(word, "$1 $2"), "$1 $2")
		}
		words = append(words, strings.Fields(strings.ToLower(strings.ReplaceAll(word, "_", " "))))
	}
	return words
}

// terms returns what a run of parts is indexed under. Neighbours that spell a known word also count as
// that word, so "game mode", GameMode and AGameModeBase all have the term of "gamemode".
func (x *Index) terms(parts []string) (terms, pairs []string) {
	previous, next := "", 0
	for i := range parts {
		joined, longest, end := "", "", 0
		for j := i; j < min(i+longestName, len(parts)); j++ {
			joined += parts[j]
			stem := x.Stems[joined]
			if stem == "" {
				continue
			}
			terms = append(terms, stem)
			if sense := x.Senses[stem]; sense != "" {
				terms = append(terms, sense)
			}
			longest, end = cmp.Or(x.Senses[stem], stem), j+1
		}
		if longest != "" && i >= next {
			if previous != "" {
				pairs = append(pairs, previous+pairMark+longest)
			}
			previous, next = longest, end
		}
	}
	return terms, pairs
}
