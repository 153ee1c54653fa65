package demo

import (
	"errors"
	"fmt"
	"math"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/trace"
)

// A player is the transport of a playback's driver. Its datagrams come from the file, each when its time comes.
type player struct {
	ue.BaseTransport // drops whatever the viewer sends: the server that it would go to is in the past
	*UDemoNetDriver
	sink replay.Sink

	next      int     // the first frame that has not been read
	worldTime float64 // when the replay's clock last moved
	dilation  float64
	paused    bool
	ended     bool  // it has run out, or met a frame that it cannot read
	err       error // about that frame
	closed    bool  // its world has left the recording
	reading   bool  // game code is running from inside a frame or a jump
}

// PlayReplay starts a new world as the viewer of a recording, and plays the first frame. The world needs the game's
// classes and map, though not the very ones that were recorded. A file that is cut short plays as far as it goes.
func PlayReplay(w *ue.UWorld, file []byte) (*UDemoNetDriver, error) {
	recording, err := replay.Read(file)
	switch {
	case err != nil:
		return nil, err
	case recording.Format == 0:
		return nil, errors.New("Unreal recorded this, and playing it would take that game's classes; " +
			"`replrepl decode` shows what it holds")
	case len(recording.Frames) == 0 || len(recording.Levels) == 0:
		return nil, errors.Join(errors.New("the recording has no frames"), recording.Damage)
	case recording.Damage != nil:
		recording.LengthMS = uint32(recording.Frames[len(recording.Frames)-1].Seconds * 1000)
	}
	d := &UDemoNetDriver{world: w, recording: recording}
	d.player = &player{UDemoNetDriver: d, worldTime: w.TimeSeconds, dilation: 1}
	_, err = w.CreateNamedNetDriver(ue.NetDriverConfig{Transport: d.player})
	if err != nil {
		return nil, err
	}
	d.player.TickDispatch()
	return d, nil
}

// TickDispatch moves the replay's clock on with the world's, and reads the frames that are due.
func (p *player) TickDispatch() {
	p.seconds = min(p.seconds+p.world.TimeSeconds-p.worldTime, p.GetDemoTotalTime())
	p.worldTime = p.world.TimeSeconds
	p.reading = true
	p.readDueFrames()
	p.reading = false
	p.checkEnd()
}

func (p *player) readDueFrames() (count int) {
	for ; p.err == nil && p.next < len(p.recording.Frames); p.next++ {
		frame := &p.recording.Frames[p.next]
		if !p.reached(float64(frame.Seconds)) {
			break
		}
		p.report(trace.ReplayProgress{Step: trace.ReplayFrameRead, Seconds: float64(frame.Seconds)})
		p.fail(frame, p.sink.ReadFrame(frame))
		count++
	}
	return count
}

func (p *player) fail(frame *replay.Frame, err error) {
	if err != nil {
		p.err = fmt.Errorf("the frame at %.2f s cannot be read: %w", frame.Seconds, err)
	}
}

// checkEnd stops the world with the recording, or its actors would coast on for ever.
func (p *player) checkEnd() {
	if p.ended || p.err == nil && !p.reached(p.GetDemoTotalTime()) {
		return
	}
	p.ended = true
	p.applySpeed()
	end := trace.ReplayProgress{Step: trace.ReplayEnded, Seconds: p.seconds}
	if p.err != nil {
		end.Reason = p.err.Error()
	} else {
		p.seconds = p.GetDemoTotalTime()
	}
	p.report(end)
}

// GotoTimeInSeconds jumps, at once. A recording holds only changes, so there is no reading it backwards: the way to
// any moment is forwards from the checkpoint before it.
func (d *UDemoNetDriver) GotoTimeInSeconds(seconds float64) error {
	p := d.player
	switch {
	case p == nil || p.closed || p.reading:
		return errors.New("only a playback can jump, and not from inside one of its own frames")
	case !(seconds >= 0 && seconds <= d.GetDemoTotalTime()+rounding):
		return fmt.Errorf("the recording runs from 0 to %g s", d.GetDemoTotalTime())
	}
	p.report(trace.ReplayProgress{Step: trace.ReplayJumpBegun, Seconds: seconds})
	p.reading = true
	target := min(seconds, d.GetDemoTotalTime())
	p.sink.FastForward(target-p.seconds, func() { p.jumpTo(target) })
	p.reading, p.ended = false, false
	p.applySpeed()
	p.checkEnd()
	return p.err
}

// jumpTo goes back to a checkpoint, unless the playback is already between that and the target.
func (p *player) jumpTo(target float64) {
	checkpoint := p.recording.CheckpointBefore(float32(target + rounding))
	isOnTheWay := p.seconds <= target && (checkpoint == nil || p.next >= checkpoint.NextFrame)
	if !isOnTheWay || p.err != nil {
		p.LoadCheckpoint(checkpoint)
	}
	p.seconds = target
	frames := p.readDueFrames()
	p.report(trace.ReplayProgress{Step: trace.ReplayJumpEnded, Seconds: target, Count: frames})
}

// LoadCheckpoint starts again as a late joiner. The first frame does for a checkpoint at 0.
func (p *player) LoadCheckpoint(checkpoint *replay.Checkpoint) {
	if checkpoint == nil {
		checkpoint = new(replay.Checkpoint)
	}
	p.report(trace.ReplayProgress{Step: trace.ReplayRewound, Seconds: float64(checkpoint.Frame.Seconds)})
	p.sink.Rewind()
	p.next, p.err = checkpoint.NextFrame, nil
	p.fail(&checkpoint.Frame, p.sink.LoadCheckpoint(checkpoint))
}

// IsPaused reports whether a playback has been paused. One that has ended stands still without that.
func (d *UDemoNetDriver) IsPaused() bool { return d.player != nil && d.player.paused }

// SetPaused stops or starts a playback's world. A paused one can still jump.
func (d *UDemoNetDriver) SetPaused(paused bool) {
	if p := d.player; p != nil {
		p.paused = paused
		p.applySpeed()
	}
}

// GetDemoPlayTimeDilation returns how many seconds a playback plays in one.
func (d *UDemoNetDriver) GetDemoPlayTimeDilation() float64 {
	if d.player == nil {
		return 1
	}
	return d.player.dilation
}

// SetDemoPlayTimeDilation sets that. The world's actors and timers keep pace.
func (d *UDemoNetDriver) SetDemoPlayTimeDilation(dilation float64) error {
	if d.player == nil || !(dilation > 0) || math.IsInf(dilation, 0) {
		return errors.New("only a playback has a speed, which must be above 0")
	}
	d.player.dilation = dilation
	d.player.applySpeed()
	return nil
}

func (p *player) applySpeed() {
	switch {
	case p.closed:
	case p.paused || p.ended:
		p.sink.SetTimeDilation(0)
	default:
		p.sink.SetTimeDilation(p.dilation)
	}
}

func (p *player) MapName() string              { return p.recording.Levels[0].Path }
func (p *player) PlayThrough(sink replay.Sink) { p.sink = sink }

// LowLevelDestroy gives the world its own time back, since it is travelling somewhere else or shutting down.
func (p *player) LowLevelDestroy() error {
	p.sink.SetTimeDilation(1)
	p.closed = true
	const reason = "it has left the recording's map"
	p.report(trace.ReplayProgress{Step: trace.ReplayEnded, Seconds: p.seconds, Reason: reason})
	return nil
}
