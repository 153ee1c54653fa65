package logline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryMessageIsFoundAndHasItsEntry(t *testing.T) {
	for _, m := range Messages {
		findings := Read("LogNet: Warning: " + m.Phrase).Findings
		if assert.Len(t, findings, 1) {
			assert.Equal(t, m.Phrase, findings[0].Phrase, "an earlier message hides it")
			assert.NotContains(t, findings[0].Explanation, "{")
		}
		if m.Clinic != "" {
			assert.FileExists(t, "../../../../book/clinic/"+m.Clinic+".md")
		}
	}
}

func TestEntriesThatQuoteAMessageAreNoLogLines(t *testing.T) {
	for _, entry := range []string{`print("NOT Supported")`, "clinic No owning connection for actor", "log gun"} {
		assert.False(t, Is(entry), entry)
	}
}

func TestNoBreakSpacesMakeNoDifference(t *testing.T) {
	const line = "[2024.01.02-10.00.01:123][ 42]LogNet: Warning: No owning connection for actor Chest_1."
	assert.Len(t, Read(line).Findings, 1)
	assert.Equal(t, Read(line), Read(strings.ReplaceAll(line, " ", "\u00a0")))
}
