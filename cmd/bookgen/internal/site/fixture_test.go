package site

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/cmd/bookgen/internal/figure"
	"github.com/replbook/replbook/cmd/bookgen/internal/record"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/wire"
	"github.com/replbook/replbook/walkthroughs"
)

// sample returns testdata/project with some files replaced, and a stand-in for the engine, so that
// these tests do not change with its narration.
func sample(t *testing.T, replaced map[string]string) Inputs {
	tree, disk := fstest.MapFS{}, os.DirFS("testdata/project")
	require.NoError(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			tree[name] = &fstest.MapFile{}
			tree[name].Data, err = fs.ReadFile(disk, name)
		}
		return err
	}))
	for name, text := range replaced {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	runs := map[string]record.Run{"lost-update": {Run: lostUpdate(t)}}
	return Inputs{Tree: tree, Record: func(lesson *walkthroughs.Lesson) (*record.Recording, error) {
		return &record.Recording{Live: lesson, Runs: runs, Yields: stacks(lesson)}, nil
	}}
}

// stacks gives each `stack` entry the table that the console would, with its place in the source.
func stacks(lesson *walkthroughs.Lesson) map[int]record.Yield {
	row := []output.Text{{{Text: "FRepLayout.ReceivedNak"}}, {{Text: "layout.go:10", File: "ue/layout.go", Line: 10}}}
	yields := map[int]record.Yield{}
	table := output.Block{Kind: output.Table, Rows: [][]output.Text{row}, Gap: 2}
	for _, block := range lesson.Blocks {
		for _, entry := range block.Entries {
			if entry.Input == "stack" {
				yields[entry.Line] = record.Yield{Blocks: []output.Block{table}}
			}
		}
	}
	return yields
}

func lostUpdate(t *testing.T) figure.Run {
	datagram := []byte("\x42\xc7\x3a\x11\x00\x50\xc0\x0c\x18\x85\x0e\x00\x00\x00\xc0")
	labels, err := wire.Dissect(datagram, wire.UE421, true)
	require.NoError(t, err)
	return figure.Run{
		Machines: []string{"server", "c1", "c2"},
		Packets: []figure.Packet{
			{
				Number: 58, From: "server", To: "c1", Sent: 21, Lost: true, Summary: "gun.Ammo=29", Data: datagram,
				Fields: labels.List,
			},
			{Number: 59, From: "server", To: "c2", Sent: 21, Arrived: 22, Summary: "gun.Ammo=29"},
			{Number: 61, From: "c2", To: "server", Sent: 22, Arrived: 23, Summary: "keep-alive", Routine: true},
			{Number: 66, From: "c1", To: "server", Sent: 23, Arrived: 24, Summary: "ack 62"},
			{Number: 70, From: "server", To: "c1", Sent: 24, Arrived: 25, Summary: "gun.Ammo=29"},
			{Number: 74, From: "c1", To: "server", Sent: 25, Summary: "gun.ServerFire(<b>), " +
				"and a good deal more besides"},
		},
		Notes: []figure.Note{
			{Frame: 21, Machine: "server", Text: "gun.Ammo changed 30 → 29 (changelist 2)"},
			{Frame: 22, Machine: "c2", Text: "gun.Ammo 30 → 29, OnRep_Ammo(30)"},
			{Frame: 24, Machine: "server", Text: "c1 acked a later packet, so packet 58 (id 9121) was lost: " +
				"gun.Ammo marked for resend"},
			{Frame: 25, Machine: "c1", Text: "gun.Ammo 30 → 29, OnRep_Ammo(30)"},
		},
	}
}

func build(t *testing.T, in Inputs) map[string][]byte {
	files, err := Build(in)
	require.NoError(t, err)
	return files
}
