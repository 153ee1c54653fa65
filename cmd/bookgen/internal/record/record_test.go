package record

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/figure"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/walkthroughs"
)

func TestABlockOwnsWhatItSentAndWhatItFoundInFlight(t *testing.T) {
	notes := []console.Note{
		{Frame: 1, Text: "old"}, {Frame: 2, Text: "early"}, {Frame: 2, Text: "late"}, {Frame: 3, Text: "new"},
	}
	run := between(
		console.Snapshot{Frame: 2, Notes: notes[:2], Packets: []console.Packet{
			{Number: 1, Arrived: 2}, {Number: 2, Fate: "dropped"}, {Number: 3},
		}},
		console.Snapshot{Frame: 3, Notes: notes, Packets: []console.Packet{
			{Number: 1, Arrived: 2}, {Number: 2, Fate: "dropped"}, {Number: 3, Arrived: 3},
			{Number: 4, Fate: "dropped", Matters: true},
		}})
	assert.Equal(t, []figure.Packet{{Number: 4, Lost: true}, {Number: 3, Arrived: 3, Routine: true}}, run.Packets)
	assert.Equal(t, []figure.Note{{Frame: 2, Text: "late"}, {Frame: 3, Text: "new"}}, run.Notes)
}

func TestARealRunKeepsALostPacketAndItsBits(t *testing.T) {
	lesson, err := walkthroughs.Parse("x.md", []byte("```repl\nserver> spawn Weapon gun\nserver> settle\n```\n"+
		"```repl lost\nserver> drop next to c1 carrying gun.Ammo\nserver> gun.Ammo = 29\nserver> step 2\n```\n"+
		"```repl fresh\nserver> new\n```\n"))
	require.NoError(t, err)
	recording, err := Lesson(lesson)
	require.NoError(t, err)

	packets := recording.Runs["lost"].Packets
	i := slices.IndexFunc(packets, func(p figure.Packet) bool { return p.Lost })
	require.GreaterOrEqual(t, i, 0)
	assert.Equal(t, "c1", packets[i].To)
	bytes, _, _ := strings.Cut(figure.Dissect(packets[i], figure.PacketStyle{}), "packet-fields")
	assert.NotContains(t, bytes, "<i>", "every bit has a field")
	assert.NotEmpty(t, recording.Runs["lost"].Notes)
	assert.Empty(t, recording.Runs["fresh"].Notes, "what came before new is gone")
}
