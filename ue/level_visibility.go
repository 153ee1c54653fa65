package ue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// ClientHasInitializedLevelFor reports whether the client, by its own latest word, has the level that the actor is in.
// A server asks this before it asks about relevancy.
func (c *UNetConnection) ClientHasInitializedLevelFor(actor *AActor) bool {
	return actor.sublevel == nil || c.ClientVisibleLevelNames[actor.sublevel.PackageName]
}

// UpdateLevelVisibility acts on a client's report.
func (c *UNetConnection) UpdateLevelVisibility(report FUpdateLevelVisibilityLevelInfo) {
	name, exists := c.Driver.World.findLevelPackage(report.PackageName)
	switch {
	case c.State != USOCK_Open:
	case exists && report.BIsVisible:
		c.addVisibleLevel(name)
	case exists:
		c.removeVisibleLevel(name, false)
	case report.BIsVisible:
		reason := fmt.Sprintf("ServerUpdateLevelVisibility() ignored non-existant package %.200q", report.PackageName)
		c.close(trace.MissingLevelPackage, reason)
	}
	if exists && !report.BIsVisible && !slices.Contains(c.unackedLevels, name) {
		c.unackedLevels = append(c.unackedLevels, name)
	}
}

// addVisibleLevel lets the level's actors through. The client has them as the map does, so it must also be told again
// of each that has been destroyed.
func (c *UNetConnection) addVisibleLevel(name FName) {
	if c.ClientVisibleLevelNames[name] {
		return
	}
	c.ClientVisibleLevelNames[name] = true
	c.traceLevel(name, true, false)
	for _, death := range c.Driver.DestroyedStartupActors {
		if death.StreamingLevelName == name {
			c.DestroyedStartupOrDormantActors = append(c.DestroyedStartupOrDormantActors, death)
			c.traceNotice(death.actor)
		}
	}
}

// removeVisibleLevel forgets all that the client knew of the level's actors, since its copies have gone.
func (c *UNetConnection) removeVisibleLevel(name FName, assumed bool) {
	if !c.ClientVisibleLevelNames[name] {
		return
	}
	delete(c.ClientVisibleLevelNames, name)
	c.traceLevel(name, false, assumed)
	for _, actor := range c.Driver.World.actorsOfLevel(name) {
		if channel := c.ActorChannels[actor]; channel != nil {
			channel.Close(wire.EChannelCloseReason_LevelUnloaded)
		}
		c.FlushDormancy(actor)
		delete(c.SentTemporaries, actor)
	}
	c.DestroyedStartupOrDormantActors = slices.DeleteFunc(c.DestroyedStartupOrDormantActors, diedIn(name))
}

// FlushDormancy wakes an actor on this connection alone, and has it sent from the start.
func (c *UNetConnection) FlushDormancy(actor *AActor) {
	d := c.Driver
	delete(c.DormantReplicatorMap, actor)
	if d.FindNetworkObjectInfo(actor) != nil {
		d.forgetDormantConnection(actor, c)
		d.replication().FlushDormancyForConnection(actor, c)
	}
}

// NotifyStreamingLevelUnload runs before this machine unloads a sublevel. A server does not wait for its clients'
// reports: it may have loaded the level again by then, and they would still have the old actors.
func (d *UNetDriver) NotifyStreamingLevelUnload(l *ULevelStreaming) {
	for _, c := range d.ClientConnections {
		c.removeVisibleLevel(l.PackageName, true)
	}
}

// ackUnloadedLevels answers the report of each unloaded level, once the last of its channels has closed at both ends.
func (c *UNetConnection) ackUnloadedLevels() {
	if len(c.unackedLevels) == 0 || !IsValid(c.PlayerController) {
		return
	}
	closing := map[FName]bool{}
	for _, ch := range c.Channels {
		if ch != nil && ch.Closing && ch.ActorChannel() != nil {
			closing[levelNameOf(ch.ActorChannel().Actor)] = true
		}
	}
	if c.dataStream != nil {
		for actor := range c.dataStream.stream.Ending {
			closing[levelNameOf(outerActor(actor))] = true
		}
	}
	waiting := c.unackedLevels
	c.unackedLevels = nil
	for _, name := range waiting {
		if closing[name] {
			c.unackedLevels = append(c.unackedLevels, name)
		} else {
			c.PlayerController.ClientAckUpdateLevelVisibility(name)
		}
	}
}

// levelNameOf returns the package of the actor's sublevel, or "" for the persistent level.
func levelNameOf(actor *AActor) FName {
	if actor.sublevel == nil {
		return ""
	}
	return actor.sublevel.PackageName
}

func diedIn(packageName FName) func(*FActorDestructionInfo) bool {
	return func(death *FActorDestructionInfo) bool { return death.StreamingLevelName == packageName }
}

// findLevelPackage returns this build's spelling of a sublevel's package. The level need not be loaded, nor be in the
// present map, which a travelling client may have left or not yet reached.
func (w *UWorld) findLevelPackage(name FName) (_ FName, exists bool) {
	if l := w.streaming.find(name); l != nil {
		return l.PackageName, true
	}
	name, exists = w.streaming.inBuild[foldName(name)]
	return name, exists
}

func (w *UWorld) actorsOfLevel(packageName FName) []*AActor {
	if l := w.streaming.find(packageName); l != nil {
		return l.actors
	}
	return nil
}

func (c *UNetConnection) traceLevel(packageName FName, visible, assumed bool) {
	if c.Driver.trace != nil {
		name := strings.TrimPrefix(string(packageName), mapsFolder)
		c.Driver.trace(trace.LevelReported{Conn: c.name(), Level: name, Visible: visible, Assumed: assumed})
	}
}

// isForUnloadedLevel reports whether a client has unloaded the level that a bunch is about, and traces that. The server
// sent the bunch before it heard, and will close the channel.
func (c *UNetConnection) isForUnloadedLevel(bunch *FInBunch, l *ULevelStreaming) bool {
	if l == nil || l.visible || c.Driver.IsServer() {
		return false
	}
	if c.Driver.trace != nil && !bunch.BClose {
		c.Driver.trace(trace.LevelDataIgnored{
			Conn: c.name(), Level: l.GetName(), ChIndex: bunch.ChIndex, PacketId: bunch.PacketId,
		})
	}
	return true
}

// A retiredPath names an object of a sublevel for one driver.
type retiredPath struct {
	cache *FNetGUIDCache
	path  string
}

// retire keeps the NetGUID of a server's object for whatever is loaded under its path, if that is in a sublevel.
func (c *FNetGUIDCache) retire(o *UObject, guid FNetworkGUID) {
	if actor := outerActor(o); guid.IsStatic() && c.driver.IsServer() && actor != nil && actor.sublevel != nil {
		actor.sublevel.retiredGUIDs[retiredPath{c, o.GetPathName()}] = guid
	}
}

// retiredGUID returns the NetGUID that an earlier object of o's path had, or 0.
func (c *FNetGUIDCache) retiredGUID(o *UObject) FNetworkGUID {
	if actor := outerActor(o); actor != nil && actor.sublevel != nil && o.IsFullNameStableForNetworking() {
		return actor.sublevel.retiredGUIDs[retiredPath{c, o.GetPathName()}]
	}
	return 0
}

// sublevelOf returns the sublevel in which a client's path for an actor lies, or nil.
func (c *FNetGUIDCache) sublevelOf(guid FNetworkGUID) *ULevelStreaming {
	if l := c.driver.World.levelOf(c.GetObjectFromNetGUID(c.ObjectLookup[guid].OuterGUID)); l != nil {
		return l.streaming
	}
	return nil
}
