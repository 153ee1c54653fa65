package record

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/walkthroughs"
)

func lessonsIn(t *testing.T, patterns ...string) (lessons []*walkthroughs.Lesson) {
	for _, pattern := range patterns {
		files, err := filepath.Glob("../../../../" + pattern)
		require.NoError(t, err)
		require.NotEmpty(t, files, pattern)
		for _, file := range files {
			src, err := os.ReadFile(file)
			require.NoError(t, err)
			if bytes.Contains(src, []byte("> class ")) {
				lesson, err := walkthroughs.Parse(filepath.Base(file), src)
				require.NoError(t, err)
				lessons = append(lessons, lesson)
			}
		}
	}
	return lessons
}

func TestPrintedCppGivesTheSameRun(t *testing.T) {
	roundTrip(t, lessonsIn(t, "book/clinic/fast-array-*.md", "book/clinic/dash-*.md", "book/clinic/client-rpc-*.md"))
}

// roundTrip plays each lesson twice, side by side: as it is, and with each declaration replaced by the C++ that the
// site shows for it. Every entry must end the same way, after the same datagrams, and print the same.
func roundTrip(t *testing.T, lessons []*walkthroughs.Lesson) {
	for _, lesson := range lessons {
		t.Run(lesson.File, func(t *testing.T) {
			t.Parallel()
			recording, err := watch(lesson)
			require.NoError(t, err)
			original, translated := newPlayer(t), newPlayer(t)
			for _, block := range lesson.Blocks {
				for _, entry := range block.Entries {
					cpp := recording.Yields[entry.Line].Cpp
					want, failure := original.run(entry.Input)
					if cpp != "" {
						got, err := translated.run(fmt.Sprintf("load \"line%d.h\" <<END\n%s\nEND", entry.Line, cpp))
						require.NoError(t, err, cpp)
						assert.NotRegexp(t, `Stand-ins|left out`, got, cpp)
						continue
					}
					got, err := translated.run(entry.Input)
					at := fmt.Sprintf("line %d: %s", entry.Line, entry.Input)
					require.Equal(t, failure == nil, err == nil, "%s: %v\n%s", at, err, got)
					require.True(t, slices.Equal(original.datagrams(), translated.datagrams()),
						"the datagrams differ at %s\n%s\n%s", at, want, got)
					if !describesCode.MatchString(entry.Input) {
						assertSameWords(t, want, got, at)
					}
				}
			}
		})
	}
}

// describesCode matches the commands whose output is about the declarations' own text, or about the interpreter.
var describesCode = regexp.MustCompile(`^(help|history|stack|save|cpp|check|explore)\b`)

var (
	ofOneSyntax = regexp.MustCompile(`LogTemp: |(?s)In your code:.*|Our model: .*`)
	word        = regexp.MustCompile(`[\pL\pN_]+(\.\w+_\d+)?|[^\s&]`)
	// Where print shows a label or nil, UE_LOG has only the object's name.
	objectName = regexp.MustCompile(`^(None|\w+_\d+)$`)
)

func wordsOf(output string) []string {
	return word.FindAllString(ofOneSyntax.ReplaceAllString(output, ""), -1)
}

// assertSameWords lets C++ spell a name with a capital, and a struct's with an F.
func assertSameWords(t *testing.T, want, got, at string) {
	wanted, found := wordsOf(want), wordsOf(got)
	same := func(x, y string) bool {
		return strings.EqualFold(x, y) || y == "F"+x || strings.EqualFold("b"+x, y) || objectName.MatchString(y)
	}
	assert.True(t, slices.EqualFunc(wanted, found, same), "%s\n%s\n%s", at, want, got)
}

type player struct {
	*console.Console
	out bytes.Buffer
}

func newPlayer(t *testing.T) *player {
	p := &player{}
	var err error
	p.Console, err = walkthroughs.NewConsole(&p.out)
	require.NoError(t, err)
	return p
}

func (p *player) run(input string) (string, error) {
	p.out.Reset()
	err := p.Exec(context.Background(), input)
	return p.out.String(), err
}

// hasVersion matches the packets that carry the network version, which depends on how names are spelt.
var hasVersion = regexp.MustCompile(`NMT_Hello|NMT_Upgrade|handshake`)

// datagrams lists the latest that were sent.
func (p *player) datagrams() (all []string) {
	for _, packet := range p.Snapshot().Packets {
		if hasVersion.MatchString(packet.Summary) {
			packet.Data = nil
		}
		all = append(all, fmt.Sprint(packet.Number, packet.From, packet.To)+string(packet.Data))
	}
	return all
}
