// Package suggest finds the name that a typo was meant to be.
package suggest

import "strings"

// Closest returns the candidate most like word, ignoring case, or "" if none is near enough to be
// worth offering. Of equally near candidates the first wins.
func Closest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	best, least := "", min(max(len(typed)/3, 1), 3)+1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if gap := len(meant) - len(typed); max(gap, -gap) >= least {
			continue
		}
		// Any one letter is a single edit from any other, which is no likeness.
		if d := distance(typed, meant); d < least && d < max(len(typed), len(meant)) {
			best, least = candidate, d
		}
	}
	if best == "" {
		return shortestContaining(string(typed), candidates)
	}
	return best
}

// Hint returns "; did you mean X?" for the closest candidate, to end an error message with, or "".
func Hint(word string, candidates []string) string {
	if best := Closest(word, candidates); best != "" {
		return "; did you mean " + best + "?"
	}
	return ""
}

// IsSlip reports whether word is one edit away from meant, ignoring case.
func IsSlip(word, meant string) bool {
	return distance([]rune(strings.ToLower(word)), []rune(strings.ToLower(meant))) == 1
}

// shortestContaining catches a name with a part left out, as OwnerOnly for COND_OwnerOnly.
func shortestContaining(part string, candidates []string) (best string) {
	for _, candidate := range candidates {
		if len(part) >= 4 && strings.Contains(strings.ToLower(candidate), part) &&
			(best == "" || len(candidate) < len(best)) {
			best = candidate
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
