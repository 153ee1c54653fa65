// Package script turns what people type, paste or save into the entries that the console runs.
package script

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// Version is the format that Header announces. A script that announces a later one is refused.
const Version = 1

// Header is the first line of a saved script.
var Header = fmt.Sprintf("# replrepl script, format %d", Version)

var headerPattern = regexp.MustCompile(`^# replrepl script, format ([0-9]+)`)

// Decode returns the text of a script, which is in UTF-8 unless a byte order mark says UTF-16.
func Decode(src []byte) (string, error) {
	decoded, err := decodeText(src, limits.ScriptBytes+limits.CppBytes, "script")
	if err != nil {
		return "", err
	}
	if size := Size(decoded, limits.ScriptBytes); size > limits.ScriptBytes {
		return "", tooLong("script", size, limits.ScriptBytes)
	}
	if header := headerPattern.FindStringSubmatch(decoded); header != nil && header[1] != strconv.Itoa(Version) {
		return "", fmt.Errorf("the script is in format %s, and this replrepl reads format %d", header[1], Version)
	}
	return decoded, nil
}

// DecodeCpp returns the text of a file of C++, with plain newlines. Comments in an old encoding are no obstacle.
func DecodeCpp(src []byte) (string, error) {
	decoded, err := decodeText(src, limits.CppFileBytes, "file")
	return strings.TrimSuffix(newlines.Replace(strings.ToValidUTF8(decoded, "\uFFFD")), "\n"), err
}

func decodeText(src []byte, limit int, what string) (string, error) {
	if len(src) > limit {
		return "", tooLong(what, len(src), limit)
	}
	decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(src))
	if err != nil || strings.ContainsRune(decoded, 0) {
		return "", fmt.Errorf("this is not a text file, or is UTF-16 without a byte order mark; save the %s as UTF-8",
			what)
	}
	return decoded, nil
}

func tooLong(what string, size, limit int) error {
	return fmt.Errorf("the %s has %s; the limit is %s", what, text.Count(size, "byte"), text.Number(limit))
}
