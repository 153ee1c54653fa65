package script

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/limits"
)

const sample = "# it's a {comment\nstep 2 // so is this }\n\non c1 {\nprint(\"a\u00A0} // é\")\n}\nsettle"

func inUTF16(s string, order binary.AppendByteOrder) (out []byte) {
	for _, unit := range utf16.Encode([]rune(s)) {
		out = order.AppendUint16(out, unit)
	}
	return out
}

func TestEveryWayOfSavingGivesTheSameEntries(t *testing.T) {
	want := []Entry{{"step 2", 2, ""}, {"on c1 {\nprint(\"a\u00A0} // é\")\n}", 4, ""}, {"settle", 7, ""}}
	for name, src := range map[string][]byte{
		"plain":           []byte(sample),
		"CRLF":            []byte(strings.ReplaceAll(sample, "\n", "\r\n")),
		"CR":              []byte(strings.ReplaceAll(sample, "\n", "\r")),
		"BOM":             []byte("\uFEFF" + sample),
		"UTF-16LE":        inUTF16("\uFEFF"+sample, binary.LittleEndian),
		"UTF-16BE":        inUTF16("\uFEFF"+sample, binary.BigEndian),
		"curly quotes":    []byte(strings.Replace(strings.Replace(sample, `"`, "“", 1), `"`, "”", 1)),
		"one curly quote": []byte(strings.Replace(sample, `é"`, "é”", 1)),
		"colours":         []byte(strings.Replace(sample, "step 2", "\x1b[1mserver> \x1b[0mstep 2", 1)),
		"tabs":            []byte(strings.Replace(sample, "step 2", "\tstep\t2", 1)),
		"no-break spaces": []byte(strings.Replace(sample, "step 2", "server>\u00A0step\u00A02", 1)),
		"prompts":         []byte("c1> " + strings.ReplaceAll(sample, "\n", "\nserver> ")),
	} {
		decoded, err := Decode(src)
		require.NoError(t, err, name)
		got := Entries(Clean(decoded))
		for i := range got {
			got[i].Machine = ""
		}
		assert.Equal(t, want, got, name)
	}
}

func TestDecodeRefuses(t *testing.T) {
	for src, message := range map[string]string{
		"# replrepl script, format 2\nstep":        "format 2",
		"s\x00t\x00":                               "without a byte order mark",
		"PK\x03\x04\x00\x00":                       "not a text file",
		strings.Repeat("\n", limits.ScriptBytes+1): "the limit is",
	} {
		_, err := Decode([]byte(src))
		assert.ErrorContains(t, err, message)
	}
}

func TestStatementsKeepALoopHeaderWhole(t *testing.T) {
	assert.Equal(t,
		[]Entry{{"step", 1, "c2"}, {"on c1 for i := 0; i < 2; i++ { a; b }", 1, "c2"}, {`print(";")`, 1, "c2"}},
		Statements(`c2> step; on c1 for i := 0; i < 2; i++ { a; b }; print(";")`))
}

func TestWords(t *testing.T) {
	assert.Equal(t, []string{"gun", "At=FVector{1, 2, 3}", `Name="a b"`, "Ammo=5"},
		Words(`gun  At=FVector{1, 2, 3} Name="a b" Ammo = 5`))
}

func TestIncomplete(t *testing.T) {
	assert.True(t, Incomplete("class A : Actor { // }"))
	assert.True(t, Incomplete("class A : Actor"), "its brace may be on the next line")
	assert.False(t, Incomplete("class A : Actor\n"))
	assert.False(t, Incomplete(`print("{")`))
	assert.False(t, Incomplete("class A : Actor { }"))
	assert.False(t, Incomplete("format := 1"))
}
