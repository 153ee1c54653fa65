// Package demo records a game as a replay, and plays one.
//
// A replay is replication into a file. To record, a second net driver serves the same actors to one client that acks
// everything and owns nothing. To play, a world takes the file for its server.
//
//	recording, _ := demo.StartRecordingReplay(server, "match")
//	// ... the game runs ...
//	recording.StopRecordingReplay()
//	playback, _ := demo.PlayReplay(newWorld, recording.Bytes())
//	playback.GotoTimeInSeconds(40)
package demo

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/trace"
)

// NAME_DemoNetDriver is the name of a recording's driver. A playback's is its world's game driver, and has none.
const NAME_DemoNetDriver ue.FName = "DemoNetDriver"

// UDemoNetDriver is one recording or one playback. It is the transport of a UNetDriver, which ticks with its world.
type UDemoNetDriver struct {
	world     *ue.UWorld
	recording *replay.Recording
	seconds   float64 // since the recording began

	recorder *recorder // nil in a playback
	player   *player   // nil in a recording
}

// IsRecording reports whether frames are still being written. Travel ends a recording.
func (d *UDemoNetDriver) IsRecording() bool { return d.recorder != nil && !d.recorder.stopped }

// IsPlaying reports whether this is a playback, even one that is paused or has ended.
func (d *UDemoNetDriver) IsPlaying() bool { return d.player != nil }

// GetDemoCurrentTime returns how many seconds have been recorded, or played.
func (d *UDemoNetDriver) GetDemoCurrentTime() float64 { return d.seconds }

// GetDemoTotalTime returns the recording's length in seconds.
func (d *UDemoNetDriver) GetDemoTotalTime() float64 { return float64(d.recording.LengthMS) / 1000 }

// Bytes returns the recording so far, as a file.
func (d *UDemoNetDriver) Bytes() []byte { return d.recording.Bytes() }

// AddEvent files a note of the game's own in the recording, at the present time. Playback ignores it.
func (d *UDemoNetDriver) AddEvent(group, metadata string, data []byte) {
	event := replay.Event{ID: group, Group: group, Metadata: metadata, TimeMS: d.recording.LengthMS, Data: data}
	d.recording.Events = append(d.recording.Events, event)
}

func (d *UDemoNetDriver) report(progress trace.ReplayProgress) {
	if listener := d.world.Trace(); listener != nil {
		listener(progress)
	}
}

// rounding allows for frames that add up to a little less than a round time, and for a file's 32-bit times.
const rounding = 1e-3

// reached reports whether the replay's clock has come to a time.
func (d *UDemoNetDriver) reached(seconds float64) bool { return d.seconds+rounding >= seconds }
