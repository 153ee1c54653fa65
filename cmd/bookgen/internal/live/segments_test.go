package live

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJoinedSegmentsFillTheSameMemory(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x0a\x02xy", "\x00\x01z"
	apart := "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab"
	joined := "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c"
	assert.Equal(t, before+joined+after, string(joinSegments([]byte(before+apart+after))))
}
