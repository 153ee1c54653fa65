package figure

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
)

func TestBitsAreDrawnLowestFirstAndBelongToTheirFields(t *testing.T) {
	drawn := Dissect(Packet{Data: []byte{0x0d, 0x80}, Fields: []core.Label{
		{Name: "group", Width: 11, Group: true},
		{Name: "a", Width: 3, Depth: 1},
		{Name: "<b>", Offset: 3, Width: 8, Depth: 1},
	}}, PacketStyle{})
	assert.Contains(t, drawn, `<i class="h0 first" data-f="1">101</i><i class="h1 first" data-f="2">10000</i></span>0d`)
	assert.Contains(t, drawn, `<i class="h1" data-f="2">000</i><i>00001</i></span>80`)
	assert.Contains(t, drawn, `data-f="0" data-last="2"`)
	assert.Contains(t, drawn, `<b>&lt;b&gt;</b><span class="value"></span><i>10000000</i>`)
}

func TestFocusListsAGroupWithItsMembers(t *testing.T) {
	drawn := Dissect(Packet{Data: []byte{0}, Fields: []core.Label{
		{Name: "group", Width: 3, Group: true}, {Name: "in", Width: 3, Depth: 1}, {Name: "out", Offset: 3, Width: 5},
	}}, PacketStyle{Focus: []string{"group"}})
	assert.Equal(t, []string{`<li class="group"`, `<li class="h0"`, `<li class="aside"`},
		regexp.MustCompile(`<li class="\w+"`).FindAllString(drawn, -1))
}

func TestGreyAndRepeatedFieldsLeadToTheirExplanation(t *testing.T) {
	drawn := Dissect(Packet{Data: []byte{0}, Fields: []core.Label{
		{Name: "PacketId", Width: 4}, {Name: "IsAck", Offset: 4, Width: 1},
		{Name: "ack", Offset: 5, Width: 2, Group: true},
		{Name: "IsAck", Offset: 5, Width: 1, Depth: 1}, {Name: "IsAck", Offset: 6, Width: 1, Depth: 1},
	}}, PacketStyle{Focus: []string{"ack"}})
	assert.Equal(t, []string{`note="0"`, `note="3"`, `note="2"`, `note="3"`, `note="3"`},
		regexp.MustCompile(`note="\d"`).FindAllString(drawn, -1))
	assert.Equal(t, 3, strings.Count(drawn, "<p>"), "each explanation stands once")
	assert.Contains(t, drawn, "Grey bits")
}

func TestALongFieldIsCutShort(t *testing.T) {
	drawn := Dissect(Packet{Data: make([]byte, 1000), Fields: []core.Label{{Name: "blob", Offset: 4, Width: 7990}}},
		PacketStyle{})
	assert.Equal(t, 4, strings.Count(drawn, `class="byte"`))
	assert.Contains(t, drawn, "997 more")
}

func TestArrowsRunFromSenderToReceiverAndDownwards(t *testing.T) {
	drawn := Sequence(Run{Machines: []string{"server", "c1"}, Packets: []Packet{
		{Number: 1, From: "c1", To: "server", Sent: 5, Arrived: 9},
		{Number: 2, From: "server", To: "c1", Sent: 9, Lost: true},
	}}, Desk)
	assert.Equal(t, []string{"frame 5", "frame 9"}, regexp.MustCompile(`frame \d`).FindAllString(drawn, -1))
	assert.Contains(t, drawn, `class="arrow green" d="M413 76L179 111"`)
	assert.Contains(t, drawn, ">lost<")
}

func TestArrowsThatCrossStartBelowBothLabels(t *testing.T) {
	for _, summary := range []string{"acks 7", "gun.ServerFire({0, 0, 1}), and a good deal more besides"} {
		drawn := Sequence(Run{Machines: []string{"server", "c1"}, Packets: []Packet{
			{Number: 1, From: "server", To: "c1", Sent: 5, Arrived: 6, Summary: summary},
			{Number: 2, From: "c1", To: "server", Sent: 5, Arrived: 6, Summary: summary},
		}}, Desk)
		heights := func(pattern string) (ys []int) {
			for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(drawn, -1) {
				y, err := strconv.Atoi(match[1])
				require.NoError(t, err)
				ys = append(ys, y)
			}
			return ys
		}
		assert.Greater(t, slices.Min(heights(`"arrow \w+" d="M\d+ (\d+)`)),
			slices.Max(heights(`halo[^>]* y="(\d+)"`)), summary)
	}
}

func TestLabelsWrapEvenlyWithinTheirRoom(t *testing.T) {
	for text, want := range map[string][]string{
		"gun.Ammo 30 → 29, OnRep_Ammo(30)":          {"gun.Ammo 30 → 29,", "OnRep_Ammo(30)"},
		"gun.Ammo changed 30 → 29 (changelist 1)":   {"gun.Ammo changed", "30 → 29 (changelist 1)"},
		"guest.Say runs here, and is multicast":     {"guest.Say runs here,", "and is multicast"},
		"pc2.ServerAcknowledgePossession(thepawn2)": {"pc2.", "ServerAcknowledgePossession(", "thepawn2)"},
	} {
		lines, widest := wrap(text, 220, 3)
		assert.Equal(t, want, lines)
		assert.LessOrEqual(t, widest, 220)
	}
	lines, widest := wrap(strings.Repeat("W", 100), 220, 2)
	assert.Regexp(t, "^W+ W+…$", strings.Join(lines, " "))
	assert.LessOrEqual(t, widest, 220)
}

func TestAxesHaveRoundTicks(t *testing.T) {
	assert.Equal(t, []float64{0, 500, 1000, 1500, 2000}, newAxis([]float64{0, 1800}, false).ticks)
	assert.Equal(t, []float64{0.1, 1, 10, 100}, newAxis([]float64{0.4, 31}, true).ticks)
	assert.Equal(t, []float64{100, 1000}, newAxis([]float64{100, 1000}, true).ticks)
	for _, values := range [][]float64{{0}, {7, 7}, {-3, 1e9}, {1e300, 1e300}} {
		assert.GreaterOrEqual(t, len(newAxis(values, false).ticks), 2, values)
	}
}

func TestDrawingsAreChecked(t *testing.T) {
	const open = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 90">`
	stamped := Stamp([]byte(open + `<rect class="box blue"/></svg>`))
	assert.Equal(t, stamped, Stamp(stamped))
	inline, err := Inline(stamped, `a "box"`)
	require.NoError(t, err)
	assert.Equal(t, `<svg class="fig" viewBox="0 0 400 90" style="--width:400px" role="img" `+
		`aria-label="a &#34;box&#34;"><rect class="box blue"/></svg>`, inline)

	for svg, want := range map[string]string{
		open + `</svg>`:                             "-stamp",
		open + `<rect class="bx"/></svg>`:           `unknown class "bx"`,
		open + `<rect fill="#fff"/></svg>`:          "would not follow the theme",
		open + `<style/></svg>`:                     "whole page",
		open + `<g></svg>`:                          "syntax error",
		`<svg viewBox="0 0 1 1"/>`:                  "needs xmlns",
		`<svg xmlns="http://www.w3.org/2000/svg"/>`: "needs a viewBox",
		``: "needs a viewBox",
	} {
		_, err := Inline([]byte(svg), "x")
		assert.ErrorContains(t, err, want, svg)
	}
}
