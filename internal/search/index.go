// Package search ranks the book's pages and the clinic's entries for a query.
//
// All the judgment is in Build, which turns documents into tables: stems, synonyms, and a weight for
// each term in each document. A query only looks its words up and adds weights. The site's rank.js does
// that with the same tables, so that searching needs neither a server nor WebAssembly. It mirrors
// query.go and terms.go, and a test in a browser holds it to them.
package search

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
)

// A Document is something to be found.
type Document struct {
	Title    string
	Wordings []string // other titles that it might have had
	Names    []string // identifiers that it teaches or defines: a query that is just one of them finds it first
	Summary  string
	Body     string
	Rank     int // in percent: 100 is usual, and less puts it behind others that fit as well
}

// An Index is the tables. Weights are whole numbers, so that Go and JavaScript agree on every sum.
//
// Each document is a row. After those, each wording is a row of its own, since words that meet in one
// sentence say more than the same words apart. A document scores its own row and its best wording's.
type Index struct {
	Stems    map[string]string // of each known word, in lower case; empty for a stop word
	Senses   map[string]string // by stem: the term that it shares with its synonyms
	Postings map[string][]int  // by term: pairs of a step to the next row that has it, and its weight there
	Named    map[string][]int  // by a name's letters and digits, in lower case: its documents
	Ranks    []int             // by document
	Owners   []int             // by wording: its document
	Rarest   int               // the rarity of a term that no document has

	titles []string
}

// What an occurrence counts for in each field.
const (
	inTitle   = 3
	inWording = 1.5
	inSummary = 0.8
	inBody    = 0.25
)

// Build indexes the documents. A Hit names one by its place among them.
func Build(documents []Document) *Index {
	x := &Index{
		Stems: map[string]string{}, Senses: map[string]string{},
		Postings: map[string][]int{}, Named: map[string][]int{}, Owners: []int{},
	}
	x.learnVocabulary()
	for _, d := range documents {
		x.learn(slices.Concat([]string{d.Title, d.Summary, d.Body}, d.Wordings))
		x.Ranks, x.titles = append(x.Ranks, d.Rank), append(x.titles, d.Title)
	}
	for _, stem := range slices.Collect(maps.Values(x.Stems)) { // so that guess can cut any ending down to it
		if _, known := x.Stems[stem]; !known && len(stem) >= 4 {
			x.Stems[stem] = stem
		}
	}
	rows, holders := make([]row, len(documents)), map[string]float64{}
	for i, d := range documents {
		rows[i] = x.count(d)
		for term, count := range rows[i] {
			holders[term] += min(count/inWording, 1) // a mention in passing hardly makes a term common
		}
	}
	worth := func(term string) float64 { return x.share(term) * rarity(holders[term], len(documents)) }
	for i, d := range documents {
		for term, count := range rows[i] {
			rows[i][term] = worth(term) * 2 * count / (count + 1.2) // as in BM25, each repetition adds less
		}
		for _, name := range d.Names {
			x.name(name, i)
		}
		if len(d.Wordings) > 0 {
			for _, wording := range append([]string{d.Title}, d.Wordings...) {
				rows, x.Owners = append(rows, x.sentence(wording, worth)), append(x.Owners, i)
			}
		}
	}
	x.post(rows)
	x.Rarest = int(scale * rarity(0, len(documents)))
	return x
}

// A row holds a number for each of its terms.
type row map[string]float64

// scale is what makes whole numbers of weights.
const scale = 10

func (x *Index) post(rows []row) {
	last := map[string]int{}
	for i, r := range rows {
		for term, weight := range r {
			x.Postings[term] = append(x.Postings[term], i-last[term], max(1, int(scale*weight)))
			last[term] = i
		}
	}
}

// name lists a document under each way of asking for a name: in full, without its prefix, or by its
// member alone. A plain word, such as the Role of AActor.Role, is no name by itself.
func (x *Index) name(name string, document int) {
	words := split(name)
	if len(words) == 0 {
		return
	}
	for i, parts := range [][]string{slices.Concat(words...), words[len(words)-1]} {
		keys := []string{strings.Join(parts, "")}
		if len(parts) > 2 && len(parts[0]) == 1 {
			keys = append(keys, keys[0][1:])
		}
		for _, key := range keys {
			if (i == 0 || len(parts) > 1) && !slices.Contains(x.Named[key], document) {
				x.Named[key] = append(x.Named[key], document)
			}
		}
	}
}

// wholeWording is what a query gains by covering a wording, counted in the rarest of terms.
const wholeWording = 4.5

// sentence weighs a wording's terms by their part in it, so that a short one that a query covers beats a
// long one that it touches. One that says little, such as "The server", cannot gain in full.
func (x *Index) sentence(wording string, worth func(string) float64) row {
	terms, pairs := x.terms(slices.Concat(split(wording)...))
	r, total := row{}, 0.0
	for _, term := range slices.Compact(slices.Sorted(slices.Values(append(terms, pairs...)))) {
		r[term] = worth(term)
		total += r[term]
	}
	for term := range r {
		r[term] *= wholeWording * worth("") / max(total, 1.5*worth(""))
	}
	return r
}

func rarity(holders float64, documents int) float64 {
	return math.Log(float64(documents+1) / (holders + 0.5))
}

// share keeps a word that yields several terms from counting several times.
func (x *Index) share(term string) float64 {
	switch {
	case strings.Contains(term, pairMark):
		return 0.4
	case strings.HasPrefix(term, senseMark):
		return 0.8
	case x.Senses[term] != "":
		return 0.35
	}
	return 1
}

func (x *Index) learnVocabulary() {
	for word := range strings.FieldsSeq(stopWords) {
		x.Stems[word] = ""
	}
	for line := range strings.Lines(strings.ReplaceAll(strings.TrimSpace(synonyms), "\n\t", " ")) {
		x.learn([]string{line})
		group := strings.Split(strings.ReplaceAll(strings.TrimSpace(line), " ", ""), ",")
		for _, word := range group {
			x.Senses[x.learnWord(word)] = senseMark + group[0]
		}
	}
}

func (x *Index) learn(texts []string) {
	for _, text := range texts {
		for _, parts := range split(text) {
			x.learnWord(strings.Join(parts, ""))
			if len(parts[0]) == 1 { // people leave out Unreal's prefixes
				x.learnWord(strings.Join(parts[1:], ""))
			}
			for _, part := range parts {
				x.learnWord(part)
			}
		}
	}
}

func (x *Index) learnWord(word string) (stem string) {
	stem, known := x.Stems[word]
	if !known && len(word) > 1 {
		stem = english.Stem(word, true)
		x.Stems[word] = stem
	}
	return stem
}

// count returns how often a document has each term, by the worth of its fields.
func (x *Index) count(d Document) row {
	counts := row{}
	add := func(text string, worth float64, withPairs bool) {
		terms, pairs := x.terms(slices.Concat(split(text)...))
		if withPairs {
			terms = append(terms, pairs...)
		}
		for _, term := range terms {
			counts[term] += worth
		}
	}
	// A long text has many words by chance. Its pairs would be most of the index, and tell little.
	const usualLength = 2000
	add(d.Body, inBody/max(1, float64(len(d.Body))/usualLength), false)
	add(d.Summary, inSummary, true)
	add(d.Title, inTitle, true)
	for _, wording := range d.Wordings {
		add(wording, inWording, true)
	}
	return counts
}
