// These tests pass as they are. To make them an exercise: replrepl exercise start 6.4
package ch06

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// typeOut presses one key in each frame, loses the calls of the capitals, and returns what the server made of it.
func typeOut(t *testing.T, keys string) string {
	g := play.Start(t, 1, ue.Register[ATypist])
	typist := ue.SpawnActor[ATypist](g.Server.World)
	typist.SetOwner(&g.Pawn(1).AActor)
	g.Settle()
	for _, key := range []byte(keys) {
		if key >= 'A' && key <= 'Z' {
			g.DropNext("server", "ServerKeys")
		}
		play.On(g, 1, typist).Press(key)
		g.Step()
	}
	g.Settle()
	return typist.Typed
}

func TestARepeatedKeyIsTypedOnce(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, "aaaaabc", typeOut(t, "aaaaabc"), "only the numbers say which of a call's keys are new")
}

func TestTheNextCallMakesGoodALoss(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, "abCdeFGh", typeOut(t, "abCdeFGh"), "a gap in the numbers says how many of the repeats are needed")
	assert.Equal(t, "ABc", typeOut(t, "ABc"), "the first calls can be lost too")
}

func TestALongerGapIsMarked(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, "a?CDe??HIj", typeOut(t, "aBCDeFGHIj"), "a gap longer than the repeats is keys lost for good")
}

func TestTheKeysCountPastTheWrap(t *testing.T) {
	defer blank.Catch(t)
	keys := strings.Repeat("abCDe", 110)
	assert.Equal(t, keys, typeOut(t, keys), "after 255 comes 0, so a smaller number may be a newer one")
}

func TestACallIsNeverOlderThanTheLast(t *testing.T) {
	defer blank.Catch(t)
	assert.Equal(t, "a"+strings.Repeat("?", 252)+"XXb", typeOut(t, "a"+strings.Repeat("X", 254)+"b"),
		"the connection drops a late packet, so even a number that seems to be behind is ahead")
}
