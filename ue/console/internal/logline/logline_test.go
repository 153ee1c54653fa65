package logline

import (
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
