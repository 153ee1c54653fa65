package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDecodeAReplay(t *testing.T) {
	data, err := os.ReadFile("../../tests/release/testdata/format1.replay")
	require.NoError(t, err)
	file := string(data)
	for _, c := range []struct {
		args, stdin string
		exitCode    int
		output      string
	}{
		{"", file, 0, `(?s)4 packets, 14 bunches.*Bell.Ring +1 `},
		{"-story", file, 0, `bell +Hush\(\)`},
		{"-from 4 -to 5s -only rung", file, 0, `^ *time.*\n +4.133 +4 +bell +Rung = 2\n$`},
		{"-story -lines 1", file, 0, `There is more: \d+ lines`},
		{"-packet 4", file, 0, `FieldNetIndex +\d+ \(Hush\)`},
		{"-checkpoint 1", file, 0, `new actor +bell`},
		{"-packet 5", file, 2, "there is no packet 5: the recording has 4"},
		{"-from soon", file, 2, `seconds, such as 12.5, not "soon"`},
		{"", file[:len(file)-10], 1, `(?s)3 packets.*cut short`},
		{"", strings.Replace(file, "format=1", "format=2", 1), 2, `(?s)/Game/Maps/Floor.*a later replrepl wrote it`},
		{"-story", "0a0b", 2, "those flags are for a replay"},
	} {
		output, exitCode := replrepl(t, t.TempDir(), c.stdin, strings.Fields("decode - "+c.args)...)
		assert.Regexp(t, c.output, output, c.args)
		assert.Equal(t, c.exitCode, exitCode, c.args)
	}
}
