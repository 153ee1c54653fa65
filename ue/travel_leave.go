package ue

import (
	"maps"
	"slices"

	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// leaveMap ends every actor that is not kept. All of them have EndPlay before any is gone, and none has Destroyed:
// nothing has destroyed them, and their world has only stopped.
func (w *UWorld) leaveMap(keep map[*AActor]bool) {
	isKept := func(actor *AActor) bool { return keep[actor] }
	w.traceLeaving(keep)
	w.begunPlay = false
	leaving := slices.DeleteFunc(w.Actors(), isKept)
	for _, actor := range leaving {
		actor.beingDestroyed = true
	}
	for _, actor := range leaving {
		actor.routeEndPlay()
	}
	leaving = slices.DeleteFunc(w.Actors(), isKept) // EndPlay may have spawned more
	for _, actor := range leaving {
		actor.beingDestroyed = true
		actor.traceConsequence(trace.OfTravel, nil)
		actor.remove()
	}
	w.forgetMap()
}

// forgetMap lets go of all that would keep the old map in memory, or bring it up in the next.
func (w *UWorld) forgetMap() {
	w.actors, w.destroyed, w.playerStarts = w.Actors(), 0, nil
	for _, start := range actorsOf[APlayerStart](w) {
		w.playerStarts = append(w.playerStarts, &start.AActor)
	}
	w.gameState, w.localPlayer = w.GetGameState(), w.GetFirstPlayerController()
	w.timers.dropDead()
	for _, d := range w.netDrivers {
		d.forgetMap()
	}
}

// moveTo begins the next map, with the actors that have survived in its persistent level.
func (w *UWorld) moveTo(name FName) {
	for _, sublevel := range w.streaming.all {
		if slices.ContainsFunc(sublevel.actors, func(a *AActor) bool { return !a.IsPendingKill() }) {
			sublevel.unload() // a client has shown it before it knew which map it would be in
		}
	}
	w.setMap(name)
	for _, actor := range w.Actors() {
		object.SetOuter(&actor.UObject, w.level.object)
	}
}

func (w *UWorld) traceLeaving(keep map[*AActor]bool) {
	event := trace.MapLeft{Map: string(w.GetMapName())}
	for _, actor := range w.actors {
		if keep[actor] {
			event.Kept = append(event.Kept, &actor.UObject)
		}
	}
	w.report(event)
}

func (m *FTimerManager) dropDead() {
	for _, t := range slices.Clone(m.queue) {
		if !t.isAlive() {
			m.end(t)
		}
	}
}

// forgetMap is for a driver that outlives its map. A client drops the map's own actors by itself, so it needs no
// notice of them. Of the spawned ones it must hear, however far away they were.
func (d *UNetDriver) forgetMap() {
	d.GuidCache.forgetMap()
	if d.streams != nil && d.IsServer() {
		d.streams.MapLeft()
	}
	d.DestroyedStartupActors = nil
	isPlaced := func(info *FActorDestructionInfo) bool { return info.NetGUID.IsStatic() }
	isForgotten := func(guid FNetworkGUID, _ bool) bool { return d.GuidCache.ObjectLookup[guid].Object == nil }
	for _, c := range d.ClientConnections {
		c.DestroyedStartupOrDormantActors = slices.DeleteFunc(c.DestroyedStartupOrDormantActors, isPlaced)
		c.recallLastUpdates()
		for _, info := range c.DestroyedStartupOrDormantActors {
			info.everywhere = true
		}
		maps.DeleteFunc(c.PackageMap.acked, isForgotten)
	}
}

// recallLastUpdates follows up each temporary or torn-off actor whose last bunch is still on its way. That may arrive
// in the next map, and leave a copy there that nobody would ever destroy.
func (c *UNetConnection) recallLastUpdates() {
	for _, ch := range c.Channels {
		if ch == nil || ch.ActorChannel() == nil {
			continue
		}
		actor := ch.ActorChannel().Actor
		guid := FNetworkGUID(actor.LastNetGUID)
		if actor.IsPendingKill() && guid.IsDynamic() && (actor.BNetTemporary || actor.BTearOff) {
			notice := &FActorDestructionInfo{NetGUID: guid, actor: actor}
			c.DestroyedStartupOrDormantActors = append(c.DestroyedStartupOrDormantActors, notice)
		}
	}
}

// reserveMapGUID draws a line under the static NetGUIDs so far, and names the coming map by it. A name would not do:
// when a map follows itself, a late bunch for the old door would find the new one by its path.
func (c *FNetGUIDCache) reserveMapGUID() {
	c.lastStatic += 2
	c.mapGUID = c.lastStatic
}

// isOfOldMap reports whether a NetGUID that names a package is from a map that has been left.
func (c *FNetGUIDCache) isOfOldMap(guid FNetworkGUID, name FName) bool {
	return guid < c.mapGUID && c.driver.World.Classes().FindObject(nil, name) == nil
}

// forgetMap drops the NetGUIDs of levels, and the paths into them. Classes and assets keep theirs.
func (c *FNetGUIDCache) forgetMap() {
	var stale []FNetworkGUID
	for guid := range c.ObjectLookup {
		if guid.IsStatic() && !c.isInBuild(guid) {
			stale = append(stale, guid)
		}
	}
	for _, guid := range stale {
		entry := c.ObjectLookup[guid]
		delete(c.NetGUIDLookup, entry.Object)
		delete(c.ObjectLookup, guid)
		if entry.PathName != "" && guid > c.mapGUID { // the server is ahead, and counts this path as known
			c.ObjectLookup[guid] = FNetGuidCacheObject{OuterGUID: entry.OuterGUID, PathName: entry.PathName}
		}
	}
	c.revision++
}

// isInBuild reports whether a static NetGUID's outermost object is a package of classes or of assets.
func (c *FNetGUIDCache) isInBuild(guid FNetworkGUID) bool {
	entry := c.ObjectLookup[guid]
	for depth := 0; entry.Object == nil && entry.OuterGUID != 0 && depth <= maxOuterDepth; depth++ {
		entry = c.ObjectLookup[entry.OuterGUID]
	}
	name := entry.PathName
	for o := entry.Object; o != nil; o = o.GetOuter() {
		name = FName(o.GetName())
	}
	return c.driver.World.Classes().FindObject(nil, name) != nil
}
