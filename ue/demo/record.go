package demo

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/trace"
)

// A recorder is both seams of a recording's driver: it chooses the actors, and takes the packets.
type recorder struct {
	ue.BaseReplicationSystem
	ue.BaseTransport
	*UDemoNetDriver
	driver     *ue.UNetDriver
	connection *ue.UNetConnection
	source     replay.Source

	actors  []*ue.FNetworkObjectInfo // oldest first; those that the driver has let go linger until the next frame
	levels  []string                 // the sublevels that the recording shows
	packets [][]byte                 // of the frame being written
	size    int                      // of the file so far, roughly

	start                     float64 // the world's time when it began
	nextFrame, lastCheckpoint float64
	stopped                   bool
}

// StartRecordingReplay starts to record a server or a standalone game, and writes the first frame.
func StartRecordingReplay(w *ue.UWorld, name string) (*UDemoNetDriver, error) {
	if w.FindNamedNetDriver(NAME_DemoNetDriver) != nil {
		return nil, errors.New("the world is being recorded already")
	}
	d := &UDemoNetDriver{world: w}
	r := &recorder{UDemoNetDriver: d, start: w.TimeSeconds}
	driver, err := w.CreateNamedNetDriver(ue.NetDriverConfig{
		Name: NAME_DemoNetDriver, Transport: r, ReplicationSystem: r, ShouldReplicateActor: r.shouldReplicateActor,
	})
	if err != nil {
		return nil, err
	}
	r.connection = driver.ClientConnections[0]
	mapPath := "/Game/Maps/" + string(w.GetMapName())
	d.recorder, d.recording = r, replay.New(name, mapPath, w.Settings.Profile.String(), w.Settings.NetworkVersion)
	d.report(trace.ReplayProgress{Step: trace.ReplayStarted})
	r.driver.ServerReplicateActors(0)
	return d, nil
}

// StopRecordingReplay writes the calls that are waiting for a frame, and ends the recording.
func (d *UDemoNetDriver) StopRecordingReplay() {
	if d.IsRecording() {
		d.recorder.WriteDemoFrame(nil)
		d.recorder.stop("")
	}
}

func (r *recorder) stop(reason string) {
	if r.stopped {
		return
	}
	r.stopped = true
	r.report(trace.ReplayProgress{Step: trace.ReplayStopped, Seconds: r.seconds, Reason: reason})
	_ = r.driver.Shutdown() // the only error would be LowLevelDestroy's
}

// shouldReplicateActor takes the game's actors, but for the controllers, which are each one player's own.
func (r *recorder) shouldReplicateActor(actor *ue.AActor) bool {
	switch {
	case actor.NetDriverName != "":
		return false
	case ue.Cast[ue.APlayerController](actor) != nil:
		r.omit(actor, trace.OmittedController)
		return false
	case !actor.BRelevantForNetworkReplays:
		r.omit(actor, trace.OmittedByFlag)
		return false
	}
	return true
}

func (r *recorder) omit(actor *ue.AActor, omission trace.Omission) {
	if listener := r.world.Trace(); listener != nil && !actor.IsPendingKill() && actor.RemoteRole != ue.ROLE_None {
		listener(trace.ReplayOmitted{Actor: &actor.UObject, Omission: omission})
	}
}

func (r *recorder) InitForNetDriver(driver *ue.UNetDriver) { r.driver = driver }

func (r *recorder) AddNetworkActor(actor *ue.AActor) {
	r.actors = append(r.actors, r.driver.FindNetworkObjectInfo(actor))
}

func (r *recorder) ForceNetUpdate(actor *ue.AActor) {
	r.driver.FindNetworkObjectInfo(actor).NextUpdateTime = 0
}

// WantsMulticast is always true: the viewer may look anywhere.
func (r *recorder) WantsMulticast(*ue.AActor, *ue.UFunction, *ue.FNetViewer) bool { return true }

// ServerReplicateActors runs in every frame of the game, and records at demo.RecordHz.
func (r *recorder) ServerReplicateActors(float64) {
	r.seconds = r.world.TimeSeconds - r.start
	r.recording.LengthMS = uint32(math.Round(r.seconds * 1000))
	if !r.reached(r.nextFrame) {
		return
	}
	interval := 1 / max(r.world.Settings.DemoRecordHz, 0.001)
	r.nextFrame = max(r.nextFrame+interval, r.seconds)
	r.TickDemoRecord()
	if r.size > replay.MaxFileBytes*9/10 {
		r.stop(fmt.Sprintf("it is near the limit of %d MB", replay.MaxFileBytes>>20))
	}
}

// TickDemoRecord records one frame. It is ServerReplicateActors without the hard parts: everything is relevant, and
// there is room for all of it, so nothing needs a priority.
func (r *recorder) TickDemoRecord() {
	levels := r.followLevels()
	r.connection.SendDestructionInfos(nil)
	r.actors = slices.DeleteFunc(r.actors, r.isRemoved)
	for _, info := range r.actors {
		if r.isDue(info) {
			r.ReplicateActor(info)
		}
	}
	r.WriteDemoFrame(levels)
	if r.reached(r.lastCheckpoint+r.world.Settings.DemoCheckpointUploadDelayInSeconds) && r.seconds > 0 {
		r.SaveCheckpoint()
	}
}

func (r *recorder) isRemoved(info *ue.FNetworkObjectInfo) bool {
	return r.driver.FindNetworkObjectInfo(info.Actor) != info
}

// isDue reports whether an actor is awake, and its own NetUpdateFrequency allows it a turn.
func (r *recorder) isDue(info *ue.FNetworkObjectInfo) bool {
	actor, c := info.Actor, r.connection
	asleep := len(info.DormantConnections) > 0 || actor.NetDormancy == ue.DORM_Initial && actor.IsNetStartupActor()
	known := c.ActorChannels[actor] != nil || c.DormantReplicatorMap[actor] != nil
	finished := c.SentTemporaries[actor] || actor.BTearOff && !known
	return !asleep && !finished && r.reached(info.NextUpdateTime) && c.ClientHasInitializedLevelFor(actor)
}

// ReplicateActor gives an actor its turn, with the channel and the replicators that any client has.
func (r *recorder) ReplicateActor(info *ue.FNetworkObjectInfo) {
	actor := info.Actor
	if !r.isRemoved(info) {
		info.CallPreReplication()
	}
	if r.isRemoved(info) {
		return // game code has destroyed it
	}
	info.NextUpdateTime = r.seconds + 1/max(float64(actor.NetUpdateFrequency), 0.001)
	channel := r.connection.ActorChannels[actor]
	if channel == nil {
		channel = r.connection.OpenActorChannel(actor)
	}
	if channel == nil {
		return // every index is taken
	}
	channel.ReplicateActor()
	if actor.NetDormancy != ue.DORM_DormantPartial { // that would be for a viewer to decide
		channel.UpdateDormancy(nil)
	}
}

// followLevels has the connection report each sublevel that the server shows, as a client would, and returns what
// has changed. The engine has already taken back the report of one that it unloaded.
func (r *recorder) followLevels() (changes []string) {
	r.levels = slices.DeleteFunc(r.levels, func(name string) bool {
		gone := !r.connection.ClientVisibleLevelNames[ue.FName(name)]
		if gone {
			changes = append(changes, replay.Unloaded+name)
		}
		return gone
	})
	for _, l := range r.world.GetStreamingLevels() {
		if name := l.PackageName; l.IsLevelVisible() && !r.connection.ClientVisibleLevelNames[name] {
			r.connection.UpdateLevelVisibility(ue.FUpdateLevelVisibilityLevelInfo{PackageName: name, BIsVisible: true})
			r.levels, changes = append(r.levels, string(name)), append(changes, string(name))
		}
	}
	return changes
}

// WriteDemoFrame stamps the packets since the last frame with the time. A frame with nothing in it is left out.
func (r *recorder) WriteDemoFrame(levels []string) {
	frame := r.source.EndFrame()
	r.fill(&frame, levels)
	if len(frame.Packets)+len(frame.Groups)+len(frame.Exports)+len(frame.Levels) > 0 {
		r.recording.Frames = append(r.recording.Frames, frame)
		r.report(trace.ReplayProgress{Step: trace.ReplayFrameWritten, Seconds: r.seconds})
	}
}

// SaveCheckpoint files what a late joiner would be sent, beside the frames. Playing from the start never reads it.
func (r *recorder) SaveCheckpoint() {
	checkpoint, actors, whole := r.source.SaveCheckpoint()
	checkpoint.NextFrame, r.lastCheckpoint = len(r.recording.Frames), r.seconds
	r.fill(&checkpoint.Frame, slices.Clone(r.levels))
	if whole {
		r.recording.Checkpoints = append(r.recording.Checkpoints, checkpoint)
		r.report(trace.ReplayProgress{Step: trace.ReplayCheckpointSaved, Seconds: r.seconds, Count: actors})
	}
}

func (r *recorder) fill(frame *replay.Frame, levels []string) {
	const overhead = 32
	frame.Seconds, frame.Levels, frame.Packets, r.packets = float32(r.seconds), levels, r.packets, nil
	for _, data := range slices.Concat(frame.Packets, frame.Exports) {
		r.size += len(data) + overhead
	}
}

// LowLevelSend is where a packet would meet the network.
func (r *recorder) LowLevelSend(_ string, data []byte) {
	r.packets = append(r.packets, bytes.Clone(data))
}

func (r *recorder) RecordFrom(source replay.Source) { r.source = source }

func (r *recorder) LowLevelDestroy() error {
	r.stop("the game has left its map")
	return nil
}
