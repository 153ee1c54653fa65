package decode

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// asText reads UTF-8, or the UTF-16 that a redirection in Windows PowerShell writes.
func asText(file []byte) (text string, ok bool) {
	text, _, err := transform.String(encoding.BOMOverride(encoding.UTF8.NewDecoder()), string(file))
	return text, err == nil && !strings.Contains(text, "\x00")
}

// A run is the bytes of one datagram or frame.
type run struct {
	line int // where it starts, from 1
	data []byte
}

// CheckHex returns why text is not hex that Print reads, or nil.
func CheckHex(text string) error {
	_, err := parseHex(text)
	return err
}

// parseHex reads bytes as people paste them: in either case, run together or separated by spaces,
// colons, commas or dashes, with or without 0x or \x, or as dumps with offsets.
func parseHex(text string) ([]run, error) {
	lines := strings.Split(text, "\n")
	parse := parseLines
	if slices.ContainsFunc(lines, dumpStart.MatchString) {
		parse = parseDumps
	}
	runs, err := parse(lines)
	if err == nil && len(runs) == 0 {
		return nil, errors.New("there are no bytes to decode")
	}
	return runs, err
}

// parseLines takes each line for a datagram, as tshark prints them, unless the lines are one that was wrapped.
func parseLines(lines []string) ([]run, error) {
	var runs []run
	var joined []byte
	for i, line := range lines {
		data, err := parseWords(line)
		if err != nil && len(runs) > 0 {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		} else if err != nil {
			return nil, err
		}
		if len(data) > 0 {
			runs, joined = append(runs, run{i + 1, data}), append(joined, data...)
		}
	}
	if len(runs) > 1 && areOneDatagram(runs, joined) {
		return []run{{runs[0].line, joined}}, nil
	}
	return runs, nil
}

// areOneDatagram goes by what makes sense. Where neither reading does, it goes by the shape: wrapping leaves
// lines of one length, and a last that is no longer.
func areOneDatagram(lines []run, joined []byte) bool {
	sensible, wrapped := 0, true
	for i, line := range lines {
		if makesSense(line.data) {
			sensible++
		}
		short := len(lines[0].data) - len(line.data)
		wrapped = wrapped && (short == 0 || short > 0 && i == len(lines)-1)
	}
	const longestWrap = 64 // bytes in a line
	wrapped = wrapped && len(lines[0].data) <= longestWrap
	return sensible < len(lines) && (makesSense(joined) || wrapped && 2*sensible < len(lines))
}

func makesSense(data []byte) bool { return recognize(data).from.IsValid() || decodesAtAll(data) }

func parseWords(text string) ([]byte, error) {
	var data []byte
	text = strings.NewReplacer(`\x`, " 0x", "0x", " 0x", "0X", " 0x").Replace(text)
	for _, word := range strings.FieldsFunc(text, isSeparator) {
		digits, prefixed := strings.CutPrefix(word, "0x")
		if prefixed && len(digits) == 1 {
			digits = "0" + digits
		}
		decoded, err := hex.DecodeString(digits)
		if errors.Is(err, hex.ErrLength) {
			return nil, fmt.Errorf("%.24q has an odd number of hex digits, and a byte takes two", word)
		} else if err != nil {
			return nil, fmt.Errorf("%.24q is not hex", word)
		}
		data = append(data, decoded...)
	}
	return data, nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`:,-"'[]{}`, r) }

var (
	// dumpStart matches the start of a dump as Wireshark, tcpdump, xxd and hexdump -C print one.
	dumpStart = regexp.MustCompile(`^\s*(?:0x)?0{4,8}(?::\s+|\s{2,})[[:xdigit:]]`)
	// dumpLine matches an offset and its bytes. A wide gap ends them, except the one after the
	// eighth, and what follows is the same bytes as text.
	dumpLine = regexp.MustCompile(`^(?:0x)?([[:xdigit:]]{4,8}):?\s+` +
		`((?:(?:[[:xdigit:]]{2} ){8} )?(?:[[:xdigit:]]+ )*)`)
)

// parseDumps starts a run wherever the offset is zero. Other text may stand before one, as a heading.
func parseDumps(lines []string) ([]run, error) {
	var runs []run
	var stray error // about a line that is not the next of its dump; it stands unless another dump follows
	open := &run{}
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if dumpStart.MatchString(line) {
			runs, stray = append(runs, run{line: i + 1}), nil
			open = &runs[len(runs)-1]
		}
		match := dumpLine.FindStringSubmatch(line + " ")
		inTurn := match != nil && strings.EqualFold(match[1], fmt.Sprintf("%0*x", len(match[1]), len(open.data)))
		if inTurn && len(runs) > 0 {
			more, err := parseWords(match[2])
			if err != nil {
				return nil, err
			}
			open.data = append(open.data, more...)
		} else if line != "" {
			stray = fmt.Errorf("the dump's line %.24q should start with the offset %04x", line, len(open.data))
			if match != nil && match[2] != "" {
				break // it has bytes, and so is no heading
			}
		}
	}
	return runs, stray
}
