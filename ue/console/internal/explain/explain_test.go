package explain

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console/internal/journal/journaltest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/trace"
)

func ammo(w *journaltest.World) trace.Bunch {
	return trace.Bunch{Items: []trace.Item{{Kind: trace.ItemProperty, Object: &w.Gun.UObject, Name: "Ammo",
		Value: trace.Text{Format: "0"}}}}
}

func TestOverRealSocketsWhyTellsWhatThisEndKnows(t *testing.T) {
	w := journaltest.New()
	w.Here = []string{"server"}
	why := func() string {
		answer, err := New(w.Journal, &Settings{}).Why([]string{"gun.Ammo", "c1"})
		require.NoError(t, err)
		return strings.Join(strings.Fields(text.Terminal(answer...)), " ")
	}
	w.Server(trace.PacketSent{Conn: "c1", PacketId: 70, Bunches: []trace.Bunch{ammo(w)}})
	assert.Regexp(t, "c1 is in another process.* packet 1 .* has not been acked yet", why())
	w.Server(trace.PacketAcked{Conn: "c1", PacketId: 70})
	assert.Contains(t, why(), "packet 1, which was acked")
}

func TestColourAddsNothingButColour(t *testing.T) {
	w := journaltest.New()
	w.Befall(w.Send("server", "c1", ammo(w)), trace.Dropped)
	w.Journal.Print("c1", "two\nlines")
	blocks := New(w.Journal, &Settings{}).Narrate()
	plain := "  server → c1  packet 1, 1 byte: gun.Ammo=0   ✗ dropped by you\n" +
		"  c1           two\n" +
		"               lines\n"
	assert.Equal(t, "frame 1\n"+plain, text.Terminal(blocks...))
	coloured := blocks[1].Terminal(text.Columns, true)
	assert.NotEqual(t, plain, coloured)
	assert.Equal(t, plain, regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(coloured, ""))
}

func TestTraceSettings(t *testing.T) {
	var s Settings
	set := func(words string) error {
		_, err := s.Trace(strings.Fields(words))
		return err
	}
	require.NoError(t, set("verbose acks -gates calls off"))
	for c, want := range map[category]bool{catAcks: true, catControl: true, catGates: false, catCalls: false,
		catPackets: false} {
		assert.Equal(t, want, s.shows(c), categories[c].name)
	}
	before := s
	assert.ErrorContains(t, set("all akcs"), "did you mean acks?")
	assert.Equal(t, before, s, "a command that fails changes nothing")
	require.NoError(t, set("1"))
	assert.Equal(t, Settings{}, s)
}
