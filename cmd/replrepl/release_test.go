package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReleasedCaptureDecodes(t *testing.T) {
	output, exitCode := replrepl(t, "../../tests/release/testdata", "", "decode", "capture.pcap")
	assert.Equal(t, 0, exitCode)
	assert.Equal(t, 803, strings.Count("\n"+output, "\nframe "))
}
