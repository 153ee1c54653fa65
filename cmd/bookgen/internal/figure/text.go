package figure

import (
	"strings"
	"unicode"
)

// textWidth is the room that text needs in the class "small". The reader's font is unknown, so these
// widths are those of a wide one, DejaVu Sans, rounded up.
func textWidth(text string) int {
	tenths := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,:;'|/iIjJl", r):
			tenths += 39
		case strings.ContainsRune(`()[]!"-frt`, r):
			tenths += 50
		case strings.ContainsRune("mwMW#=+<>%@", r) || r > unicode.MaxASCII:
			tenths += 112
		case unicode.IsUpper(r):
			tenths += 87
		default:
			tenths += 75
		}
	}
	return (tenths + 9) / 10
}

// wrap breaks text into at most maxLines even lines that fit width, and returns the widest one's width.
func wrap(text string, width, maxLines int) (lines []string, widest int) {
	var words []string
	for _, word := range strings.Fields(text) {
		// "30 → 29" stays on one line.
		if last := len(words) - 1; last >= 0 && (word == "→" || strings.HasSuffix(words[last], "→")) &&
			textWidth(words[last]+" "+word) <= width {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	lines = fill(words, width)
	if len(lines) > maxLines {
		last := []rune(lines[maxLines-1])
		for len(last) > 0 && textWidth(string(last)+"…") > width {
			last = last[:len(last)-1]
		}
		lines = append(lines[:maxLines-1], string(last)+"…")
	} else {
		for narrower, least := width-4, max(widestOf(words), 1); narrower >= least; narrower -= 4 {
			evener := fill(words, narrower)
			if len(evener) != len(lines) {
				break
			}
			lines = evener
		}
	}
	return lines, widestOf(lines)
}

func widestOf(texts []string) (widest int) {
	for _, text := range texts {
		widest = max(widest, textWidth(text))
	}
	return widest
}

// fill puts as many words on each line as fit. One that no line holds is broken, after a dot if it has one.
func fill(words []string, width int) (lines []string) {
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
			continue
		}
		for textWidth(word) > width {
			head := []rune(word)
			for len(head) > 1 && textWidth(string(head)) > width {
				head = head[:len(head)-1]
			}
			end := len(string(head))
			if dot := strings.LastIndexAny(word[:end], ".(="); dot > 0 {
				end = dot + 1
			}
			lines, word = append(lines, word[:end]), word[end:]
		}
		lines = append(lines, word)
	}
	return lines
}
