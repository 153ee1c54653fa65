package iris

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/seam"
	"github.com/replbook/replbook/ue/trace"
)

// UReplicationSystem is Iris, for one net driver. A game uses it to set filters and priorities.
type UReplicationSystem struct {
	ue.BaseReplicationSystem
	// MinimumNumberOfFramesBetweenBaselines spaces the baselines of a delta-compressed object.
	MinimumNumberOfFramesBetweenBaselines int
	// OnCreated, if set, configures a server's system before any actor is added. A hard travel makes a new system.
	OnCreated func(*UReplicationSystem)

	driver *ue.UNetDriver
	engine seam.Engine
	trace  trace.Listener
	serial int // of the latest call that was traced
	bridge replicationBridge
	scope  *scoping // nil on a client

	streams []*replicationDataStream // by connIndex; nil where there is no connection
	calls   []queuedCall             // made in this frame, and not yet handed to a writer

	due          []objectIndex // this frame's polls
	dirty        FNetBitArray  // the roots that the writers must look at in this frame
	dirtyWords   []int         // where in that the words are that are not zero
	dirtyObjects []*replicatedObject

	shared sharedUpdates
	batch  batch // what every writer writes in
}

// New returns a system for one net driver. It is a value for ue.WorldConfig.NewReplicationSystem.
func New() ue.ReplicationSystem {
	return &UReplicationSystem{MinimumNumberOfFramesBetweenBaselines: 60}
}

// GetReplicationSystem returns the game driver's system, or nil if that is not Iris.
func GetReplicationSystem(w *ue.UWorld) *UReplicationSystem {
	driver := w.GetNetDriver()
	if driver == nil {
		return nil
	}
	s, _ := driver.GetReplicationSystem().(*UReplicationSystem)
	return s
}

// Join is for the engine.
func (s *UReplicationSystem) Join(engine seam.Engine) seam.System {
	s.engine = engine
	return &s.bridge
}

// InitForNetDriver is for the engine.
func (s *UReplicationSystem) InitForNetDriver(driver *ue.UNetDriver) {
	s.driver, s.trace, s.streams = driver, driver.World.Trace(), []*replicationDataStream{nil}
	s.bridge.init(s)
	s.shared.anybody.link, s.shared.info.state = &link{system: s, id: nobody, isServer: true}, created
	for _, bits := range []*core.FBitWriter{&s.batch.bits, &s.batch.body, &s.batch.part} {
		if s.trace != nil {
			bits.Labels = new(core.Labels)
		}
	}
	if driver.IsServer() {
		s.scope = newScoping(s.trace, func(actor *ue.AActor) objectIndex { return s.bridge.indices[&actor.UObject] })
		if s.OnCreated != nil {
			s.OnCreated(s)
		}
	}
}

// GetConnectionId returns the number by which filters know a connection, or 0 for one that is not the driver's.
func (s *UReplicationSystem) GetConnectionId(c *ue.UNetConnection) int {
	if c == nil {
		return 0
	}
	return max(0, slices.IndexFunc(s.streams, func(stream *replicationDataStream) bool {
		return stream != nil && stream.connection == c
	}))
}

// RemoveClientConnection is for the engine.
func (s *UReplicationSystem) RemoveClientConnection(c *ue.UNetConnection) {
	id := s.GetConnectionId(c)
	if id == 0 {
		return
	}
	s.scope.removeConnection(id)
	s.streams[id] = nil
	for i := range s.bridge.roots { // the next to have this id must not be taken for the owner of a sleeper
		root := &s.bridge.roots[i]
		if root.owner == id {
			root.owner = 0
		}
		if root.object != nil && root.object.owner == id {
			root.object.owner = 0
		}
	}
}

// writers yields each connection's writer.
func (s *UReplicationSystem) writers(yield func(*FReplicationWriter) bool) {
	for _, stream := range s.streams {
		if stream != nil && !yield(&stream.writer) {
			return
		}
	}
}

// ServerReplicateActors is for the engine.
func (s *UReplicationSystem) ServerReplicateActors(float64) {
	for w := range s.writers {
		w.ready = false
	}
	id := 0
	for _, viewer := range s.driver.ServerReplicateActors_PrepConnections() {
		id++
		if id >= len(s.streams) || s.streams[id] == nil || s.streams[id].connection != viewer.Connection {
			id = s.GetConnectionId(viewer.Connection) // they are in the same order, until a player has left
		}
		s.streams[id].writer.ready = true
	}
	s.PreSendUpdate()
}

// PreSendUpdate does all of a frame's work but the writing, which each connection's channel asks for as it ticks.
// The driver calls it.
func (s *UReplicationSystem) PreSendUpdate() {
	s.shared.reset()
	s.collectDueObjects()
	s.scope.update()
	s.pollAndQuantize()
	s.bridge.recycleIndices()
	slices.Sort(s.dirtyWords)
	for w := range s.writers {
		w.UpdateScope()
	}
	s.scope.forEachConnection(func(c *connectionScope) { s.streams[c.id].writer.UpdateDirtyChangeMasks() })
	s.queueAttachments()
	s.clearDirty()
	s.scheduleEarly()
}

// touch has each writer look at a root in this frame, if it is in scope there.
func (s *UReplicationSystem) touch(index objectIndex) {
	if word := int(index / 64); s.dirty.Word(word) == 0 {
		s.dirtyWords = append(s.dirtyWords, word)
	}
	s.dirty.Set(index)
}

func (s *UReplicationSystem) clearDirty() {
	for _, word := range s.dirtyWords {
		s.dirty[word] = 0
	}
	for _, o := range s.dirtyObjects {
		for i := range o.fragments {
			o.fragments[i].dirty = 0
		}
	}
	clear(s.dirtyObjects)
	s.dirtyWords, s.dirtyObjects = s.dirtyWords[:0], s.dirtyObjects[:0]
}

// Backlog is for the engine.
func (s *UReplicationSystem) Backlog(since ue.Mark) ue.Backlog {
	if len(s.calls) > 0 && !s.calls[0].background {
		return ue.Backlog{What: "a call is queued", RunsGameCode: true}
	}
	for index := range s.bridge.awake.All() {
		if root := &s.bridge.roots[index]; root.polledAt <= since.Frame() || root.nextPoll == 0 {
			return ue.Backlog{What: "it has not been polled", Object: &root.actor.UObject}
		}
	}
	return ue.Backlog{}
}
