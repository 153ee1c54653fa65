package session

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/recording"
	"github.com/replbook/replbook/ue/console/internal/text"
)

var decodeCommand = &command{
	name: "decode",
	usage: "decode REPLAY [lines=N]\n" +
		"decode REPLAY story [from=SECONDS] [to=SECONDS] [only=TEXT] [lines=N]\n" +
		"decode REPLAY packet N\n" +
		"decode REPLAY checkpoint N",
	summary: "Says what a replay holds: one of ours, or one that Unreal 4.23 recorded",
	details: `
REPLAY is a file, or the name of a recording made with ´demorec´. By itself it gives a summary: who is in it, and what
each class, property and RPC costs. ´story´ lists every spawn, change and call, or ´only´ the lines with some text.
´packet´ and ´checkpoint´ label every bit.

It needs none of the game's classes. A value is shown if its type is one of the engine's, and otherwise its bits are.
´replrepl decode FILE´ does the same from a shell, and in the playground you can drop a file on the page.`,
	example:  recordedGun + "decode match\ndecode match story only=gun",
	yields:   true,
	complete: positional(recordings, anyOf(keywords("story", "packet", "checkpoint"), storyOptions.complete)),
	run:      decode,
}

var storyOptions = options[recording.Selection]{
	momentOption("from", func(s *recording.Selection) *float64 { return &s.From }),
	momentOption("to", func(s *recording.Selection) *float64 { return &s.To }),
	textOption("only", func(s *recording.Selection) *string { return &s.Only }),
	numberOption("lines", 1, math.MaxInt32, func(s *recording.Selection) *int { return &s.Lines }),
}

func momentOption[T any](name string, field func(*T) *float64) option[T] {
	return option[T]{name: name, set: func(to *T, value string) (err error) {
		value = unquote(value)
		if *field(to), err = strconv.ParseFloat(strings.TrimSuffix(value, "s"), 64); err != nil || !(*field(to) >= 0) {
			return fmt.Errorf("%s must be a number of seconds, such as 12.5, not %q", name, value)
		}
		return nil
	}}
}

func decode(c *call) error {
	if err := c.want(1, len(c.words), "a replay's name"); err != nil {
		return err
	}
	view, err := c.replayView(c.words[1:])
	if err != nil {
		return err
	}
	data, err := c.recordingOrFile(fileName(c.words[0]))
	if err != nil {
		return err
	}
	decoded, header, err := recording.Decode(c.ctx, data)
	c.emit(header...)
	if err != nil {
		return err
	}
	return cmp.Or(c.view(view(decoded)), decoded.Err())
}

// replayView reads the words that follow the replay's name.
func (c *call) replayView(words []string) (func(*recording.Decoded) (text.Blocks, error), error) {
	form := ""
	if len(words) > 0 && !strings.Contains(words[0], "=") {
		form, words = strings.ToLower(words[0]), words[1:]
		if _, err := choice("what follows the replay", form, "story", "packet", "checkpoint"); err != nil {
			return nil, err
		}
	}
	if form == "packet" || form == "checkpoint" {
		if err := c.want(3, 3, "the "+form+"'s number"); err != nil {
			return nil, err
		}
		n, err := number("the "+form, words[0], 1, math.MaxInt32)
		return func(d *recording.Decoded) (text.Blocks, error) {
			if form == "packet" {
				return d.Packet(c.ctx, n)
			}
			return d.Checkpoint(n)
		}, err
	}
	const summaryLines, storyLines = 15, 200
	s := recording.Selection{To: math.Inf(1)}
	for _, word := range words {
		if err := storyOptions.apply(&s, word); err != nil {
			return nil, err
		}
	}
	return func(d *recording.Decoded) (text.Blocks, error) {
		if form == "" && s == (recording.Selection{To: math.Inf(1), Lines: s.Lines}) {
			return d.Summary(cmp.Or(s.Lines, summaryLines)), nil
		}
		s.Lines = cmp.Or(s.Lines, storyLines)
		return d.Story(c.ctx, s)
	}, nil
}
