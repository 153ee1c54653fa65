package ue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/hook"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// createPlaybackDriver starts the world as a client of a file: it loads the map, and has no game mode. Its one
// controller is a spectator, which has no pawn and no connection.
func (w *UWorld) createPlaybackDriver(config NetDriverConfig, player replay.Player) (*UNetDriver, error) {
	name, isMap := w.findMap(player.MapName())
	switch {
	case w.started:
		return nil, errStarted
	case !isMap:
		return nil, w.errNoMap(player.MapName())
	}
	w.started, w.netMode, w.context.LastURL = true, NM_Client, FURL{Map: name}
	config.Notify, config.replay = noLogin{}, newReplayState()
	d, err := w.createNetDriver(config, false)
	if err != nil {
		return nil, err
	}
	w.setMap(name)
	w.loadMap()
	spectator := Cast[APlayerController](w.SpawnActorDeferred(StaticClass[APlayerController](w.Classes())))
	spectator.BReplicates, w.streaming.reportedTo = false, spectator
	spectator.bindPlayer(nil, true)
	spectator.FinishSpawning()
	player.PlayThrough(replaySink{d})
	return d, nil
}

// replaySink is a playback's driver, as package demo drives it.
type replaySink struct{ d *UNetDriver }

func (s replaySink) SetTimeDilation(dilation float64) { s.d.World.timeDilation = dilation }

func (s replaySink) ReadFrame(frame *replay.Frame) error {
	s.showLevels(frame.Levels)
	return s.readPackets(frame)
}

func (s replaySink) LoadCheckpoint(checkpoint *replay.Checkpoint) error {
	s.d.replay.fields.recorded.Add(checkpoint.Groups)
	s.showLevels(checkpoint.Frame.Levels)
	for _, path := range checkpoint.Destroyed {
		name := path[strings.LastIndexByte(path, '.')+1:]
		if actor := s.d.World.FindPlacedActor(FName(name)); actor != nil {
			actor.destroy()
		}
	}
	return s.readPackets(&checkpoint.Frame)
}

// readPackets reads a frame's tables, and then hands its packets to the code that reads a server's.
func (s replaySink) readPackets(frame *replay.Frame) error {
	d, c := s.d, s.d.ServerConnection
	d.replay.fields.recorded.Add(frame.Groups)
	for _, data := range frame.Exports {
		c.receivedFrameExport(data)
	}
	for _, data := range frame.Packets {
		c.receivedReplayPacket(data)
	}
	if c.State == USOCK_Closed {
		return errors.New(c.CloseReason)
	}
	c.ackInternally() // its answers to closes, which go nowhere
	d.UpdateUnmappedObjects()
	if state := d.World.GetGameState(); d.replay.fastForwarding && !d.World.begunPlay && state != nil {
		state.OnRep_ReplicatedHasBegunPlay() // the one OnRep that cannot wait
	}
	return nil
}

func (c *UNetConnection) receivedFrameExport(data []byte) {
	entry := core.NewBitReader(data, 8*len(data))
	c.PackageMap.resolver.ReadExport(&entry.FArchive)
	if entry.Err() != nil {
		c.protocolError("a NetGUID export is bad", entry.Err())
	}
}

// receivedReplayPacket is ReceivedRawPacket with no PacketHandler, and so with one stop bit.
func (c *UNetConnection) receivedReplayPacket(data []byte) {
	content, err := wire.Unterminate(data)
	if err != nil {
		c.protocolError("a packet is malformed", err)
		return
	}
	packet := core.NewBitReader(data, content.GetBitsLeft()+wire.MAX_PACKET_TRAILER_BITS)
	c.ReceivedPacket(&packet)
}

// warnOfMissingClass lets a recording play on without the objects of a class that the game has since lost.
func (c *UNetConnection) warnOfMissingClass(guid FNetworkGUID) {
	d := c.Driver
	path := printable(d.GuidCache.pathOf(guid))
	if !d.replay.missingClasses[path] {
		d.replay.missingClasses[path] = true
		d.World.warn(nil, "this build has no "+path+", so the recording plays without its objects")
	}
}

// showLevels follows the server's sublevels. Loading takes no time, since the packets that follow cannot wait.
func (s replaySink) showLevels(changes []string) {
	w := s.d.World
	for _, change := range changes {
		name, unloaded := strings.CutPrefix(change, replay.Unloaded)
		l := w.streaming.find(FName(name))
		if l == nil {
			w.warn(nil, fmt.Sprintf("the recording has a level %.200q, and this map has not", name))
			continue
		}
		l.wanted = !unloaded
		if l.visible && unloaded {
			l.unload()
		} else if !l.visible && !unloaded {
			l.show()
		}
	}
}

// Rewind takes the world back to where no packet has been read. Whatever came from the recording is destroyed, and the
// map's replicated actors are made again. Actors that do not replicate are left as they are.
func (s replaySink) Rewind() {
	d, w := s.d, s.d.World
	for _, l := range w.streaming.all {
		l.wanted = false
		if l.visible {
			l.unload()
		}
	}
	for _, actor := range w.Actors() {
		if actor.isFromRecording() {
			actor.destroy()
		}
	}
	d.ServerConnection.State = USOCK_Closed
	d.removeClosedConnections()
	d.GuidCache, d.referencers, d.replay.putOff = newNetGUIDCache(d), referencers{}, nil
	d.ServerConnection = d.newReplayConnection("replay")
	w.begunPlay = false
	w.loadLevel(w.level, slices.DeleteFunc(w.persistentActors(), func(placed PlacedActor) bool {
		old := w.level.find(placed.Name)
		return !old.IsPendingKill() || !old.IsNetStartupActor()
	}))
}

// isFromRecording is true of a placed actor that replicates, and of a spawned one even after a tear-off.
func (a *AActor) isFromRecording() bool {
	if a.IsNetStartupActor() {
		return a.Role != ROLE_None
	}
	return a.LastNetGUID != 0
}

// FastForward moves by some seconds, either way. It runs read, during which calls are skipped and OnReps are put off.
func (s replaySink) FastForward(seconds float64, read func()) {
	state, clock := s.d.replay, s.clockOffset()
	state.fastForwarding = true
	read()
	state.fastForwarding = false
	s.callPutOffRepNotifies()
	// The server's clock is recorded only now and then, so its latest reading may be seconds old.
	if game := s.d.World.GetGameState(); game != nil {
		game.serverTimeDelta = clock + seconds
	}
}

func (s replaySink) clockOffset() float64 {
	if game := s.d.World.GetGameState(); game != nil {
		return game.serverTimeDelta
	}
	return 0
}

func (s replaySink) callPutOffRepNotifies() {
	owing := s.d.replay.putOff
	s.d.replay.putOff = nil
	for _, r := range owing {
		r.owesRepNotifies = false
		if !r.Object.IsPendingKill() {
			r.RepLayout.CallRepNotifies(r)
			s.d.World.callHook(r.Object, hook.PostRepNotifies, r.Object.Self().PostRepNotifies)
		}
	}
}

// skipsCall drops a call that a jump is passing over. Thirty seconds of explosions in one frame would help nobody.
func (r *FObjectReplicator) skipsCall(fn *UFunction) bool {
	d := r.Connection.Driver
	skips := d.replay != nil && d.replay.fastForwarding && d.settings.FastForwardIgnoreRPCs
	if skips && d.trace != nil {
		d.trace(trace.ReplayCallSkipped{Object: r.Object, Function: fn.GetName()})
	}
	return skips
}

// putsOffRepNotifies leaves the OnReps queued until a jump ends, when each runs once, for the value that is left.
func (r *FObjectReplicator) putsOffRepNotifies() bool {
	d := r.Connection.Driver
	putsOff := d.replay != nil && d.replay.fastForwarding && d.settings.FastForwardSkipRepNotifies
	if putsOff && !r.owesRepNotifies {
		r.owesRepNotifies, d.replay.putOff = true, append(d.replay.putOff, r)
	}
	return putsOff
}
