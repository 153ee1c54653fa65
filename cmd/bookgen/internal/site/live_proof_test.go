//go:build proof

package site

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProofEveryLessonGivesTheSameOutputInWebAssembly(t *testing.T) {
	b := newLiveTab(t)
	b.do(chromedp.Navigate(b.site + "index.html"))
	for _, section := range sections {
		if slices.Contains([]kind{front, clinic, walkthrough}, section.kind) {
			files, err := fs.Glob(checkout, section.pattern)
			require.NoError(t, err)
			require.NotEmpty(t, files)
			for _, file := range files {
				t.Run(file, func(t *testing.T) { b.with(t).sameOutput(file) })
			}
		}
	}
}

func TestProofTheEngineIsASmallDownload(t *testing.T) {
	files, err := engine()
	require.NoError(t, err)
	size := len(files["live/console.wasm.gz"])
	t.Logf("console.wasm.gz has %d bytes", size)
	assert.Less(t, size, 5_000_000)
}
