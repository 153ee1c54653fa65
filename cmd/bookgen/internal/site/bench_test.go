package site

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/record"
)

// BenchmarkRebuild is what `bookgen -serve` does after a chapter is saved: the whole book, with its
// lessons already recorded.
func BenchmarkRebuild(b *testing.B) {
	in := Inputs{
		Tree: checkout, Only: []string{".md"}, Record: record.Cache{Dir: b.TempDir(), Run: record.Lesson}.Lesson,
	}
	_, err := Build(in)
	require.NoError(b, err)
	for b.Loop() {
		_, _ = Build(in) // as above
	}
}
