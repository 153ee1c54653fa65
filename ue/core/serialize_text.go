package core

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// SerializeString moves a string: a 32-bit count of units, and the units, of which the last is a
// NUL. Plain ASCII goes as bytes. Anything else goes as UTF-16, which a negative count announces.
func (ar *FArchive) SerializeString(name string, v *string) {
	ar.BeginGroup(name)
	var small [64]uint16 // most strings fit, and then need no allocation
	units, count := small[:0], int32(0)
	if ar.IsSaving() {
		units, count = encodeString(units, *v)
	}
	ar.SerializeInt32("length", &count)
	n, width := int64(count), int64(8)
	if count < 0 {
		n, width = -n, 16
	}
	if ar.IsLoading() {
		present := ar.Require(int(min(n*width, 1<<30)))
		if present {
			units = append(units, make([]uint16, n)...)
		}
	}
	start := ar.pos
	for i, unit := range units {
		units[i] = uint16(ar.bits(uint64(unit), int(width)))
	}
	if ar.IsLoading() {
		*v = decodeString(units)
	}
	if ar.Labels != nil {
		if len(units) > 0 {
			ar.Label("characters", start, quote(*v))
		}
		ar.EndGroup(quote(*v))
	}
}

func encodeString(units []uint16, s string) (_ []uint16, count int32) {
	if s == "" {
		return units, 0
	}
	sign := 1
	for _, r := range s {
		units = utf16.AppendRune(units, r)
		if r >= utf8.RuneSelf {
			sign = -1
		}
	}
	return append(units, 0), int32(sign * (len(units) + 1))
}

// decodeString forgives a missing NUL, which some senders leave out.
func decodeString(units []uint16) string {
	if len(units) == 0 {
		return ""
	}
	return strings.TrimSuffix(string(utf16.Decode(units)), "\x00")
}

func quote(s string) string {
	const shown = 60
	if runes := []rune(s); len(runes) > shown {
		s = string(runes[:shown]) + "…"
	}
	return strconv.Quote(s)
}
