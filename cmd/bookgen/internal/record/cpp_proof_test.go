//go:build proof

package record

import "testing"

func TestProofEveryPrintedClassGivesTheSameRun(t *testing.T) {
	roundTrip(t, lessonsIn(t, "walkthroughs/[0-9]*.md", "book/clinic/*.md"))
}
