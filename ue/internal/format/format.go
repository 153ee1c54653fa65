// Package format writes values as labels, events and the console all show them.
package format

import "strconv"

// Float writes the fewest digits that tell a float of that many bits from its neighbours. Only a huge or a tiny one
// has an exponent.
func Float(f float64, bits int) string {
	if magnitude := max(f, -f); magnitude >= 1e15 || magnitude != 0 && magnitude < 1e-6 {
		return strconv.FormatFloat(f, 'g', -1, bits)
	}
	return strconv.FormatFloat(f, 'f', -1, bits)
}
