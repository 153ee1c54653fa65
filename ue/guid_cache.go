package ue

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/trace"
)

// FNetworkGUID is an object's name on the network, since a pointer means nothing on another machine. Only
// the server assigns one, and never twice. Zero is nil.
type FNetworkGUID uint32

// unassignedGUID is what a client sends for an object that it can name only by path.
const unassignedGUID FNetworkGUID = payload.Unassigned

// IsStatic reports whether the object is one that every machine has already, and finds by its path.
func (g FNetworkGUID) IsStatic() bool { return g&1 == 1 }

// IsDynamic reports whether the object was made while the game ran.
func (g FNetworkGUID) IsDynamic() bool { return g != 0 && g&1 == 0 }

// FNetGuidCacheObject is what a machine knows of one NetGUID.
type FNetGuidCacheObject struct {
	Object *UObject // nil on a client that has only the path so far
	// OuterGUID and PathName say where to find a stably named object. A package has no outer.
	OuterGUID FNetworkGUID
	PathName  FName
}

// FNetGUIDCache maps between objects and NetGUIDs. A driver has one, for all its connections.
type FNetGUIDCache struct {
	// Each entry of ObjectLookup that has an Object is also in NetGUIDLookup, the other way round.
	ObjectLookup  map[FNetworkGUID]FNetGuidCacheObject
	NetGUIDLookup map[*UObject]FNetworkGUID

	driver                  *UNetDriver
	lastStatic, lastDynamic FNetworkGUID   // the latest assigned: odd and even
	mapGUID                 FNetworkGUID   // names the latest seamless travel; every NetGUID of an earlier map is lower
	revision                int            // advances whenever a NetGUID may have gained or lost its object
	orphans                 []FNetworkGUID // a client's paths inside spawned actors, which CleanReferences watches
	nextCleaning            float64        // when CleanReferences may next run
}

func newNetGUIDCache(d *UNetDriver) *FNetGUIDCache {
	return &FNetGUIDCache{
		ObjectLookup: map[FNetworkGUID]FNetGuidCacheObject{}, NetGUIDLookup: map[*UObject]FNetworkGUID{},
		driver: d, lastStatic: unassignedGUID,
	}
}

// SupportsObject reports whether the other end could ever know which object is meant.
func (c *FNetGUIDCache) SupportsObject(o *UObject) bool {
	if c.NetGUIDLookup[o] != 0 || o.IsFullNameStableForNetworking() {
		return true
	}
	supported := isSupportedForNetworking(o)
	if actor := outerActor(o); actor != nil && &actor.UObject != o {
		supported = supported && c.SupportsObject(&actor.UObject)
	}
	return supported
}

// GetOrAssignNetGUID returns an object's NetGUID, or 0 if it cannot have one. A client cannot assign one,
// and falls back on the path if the object's name is stable.
func (c *FNetGUIDCache) GetOrAssignNetGUID(o *UObject) FNetworkGUID {
	switch guid := c.NetGUIDLookup[o]; {
	case guid != 0:
		return guid
	case o == nil || !c.SupportsObject(o):
		return 0
	case c.driver.IsServer():
		return c.AssignNewNetGUID_Server(o)
	case o.IsNameStableForNetworking():
		return unassignedGUID
	}
	return 0
}

// AssignNewNetGUID_Server gives an object the next odd number if it is static, or the next even one. An actor
// whose sublevel has been loaded again gets the one that it had.
func (c *FNetGUIDCache) AssignNewNetGUID_Server(o *UObject) FNetworkGUID {
	if guid := c.retiredGUID(o); guid != 0 {
		c.bind(guid, o)
		return guid
	}
	last := &c.lastDynamic
	if o.IsFullNameStableForNetworking() {
		last = &c.lastStatic
	}
	*last += 2
	c.bind(*last, o)
	return *last
}

// RegisterNetGUID_Client records the object that a client has made for one of the server's NetGUIDs.
func (c *FNetGUIDCache) RegisterNetGUID_Client(guid FNetworkGUID, o *UObject) {
	c.bind(guid, o)
	c.revision++
}

func (c *FNetGUIDCache) bind(guid FNetworkGUID, o *UObject) {
	entry := c.ObjectLookup[guid]
	entry.Object = o
	c.ObjectLookup[guid], c.NetGUIDLookup[o] = entry, guid
	// Classes and assets are shared between worlds, and an actor may be shared between drivers.
	if actor := outerActor(o); actor != nil && actor.NetDriverName == c.driver.NetDriverName {
		o.LastNetGUID = uint32(guid)
	}
	if c.driver.trace != nil {
		c.driver.trace(trace.GUIDAssigned{Object: o, GUID: uint32(guid)})
	}
}

// RegisterNetGUIDFromPath_Client records an export. The object is looked for only when it is wanted, since
// its outer may not have been spawned yet.
func (c *FNetGUIDCache) RegisterNetGUIDFromPath_Client(guid, outer FNetworkGUID, name FName) {
	if _, known := c.ObjectLookup[guid]; known {
		return
	}
	c.ObjectLookup[guid] = FNetGuidCacheObject{OuterGUID: outer, PathName: name}
	c.revision++
	if guid.IsDynamic() {
		c.orphans = append(c.orphans, guid)
	}
}

const maxOuterDepth = payload.MaxOuterDepth

// GetObjectFromNetGUID returns the object that a NetGUID stands for on this machine, or nil.
func (c *FNetGUIDCache) GetObjectFromNetGUID(guid FNetworkGUID) *UObject { return c.resolve(guid, 0) }

func (c *FNetGUIDCache) resolve(guid FNetworkGUID, depth int) *UObject {
	entry := c.ObjectLookup[guid]
	if entry.Object != nil || entry.PathName == "" || depth > maxOuterDepth {
		return entry.Object
	}
	outer := c.resolve(entry.OuterGUID, depth+1)
	if outer == nil && (entry.OuterGUID != 0 || c.isOfOldMap(guid, entry.PathName)) {
		return nil
	}
	o := live(c.driver.World.findObject(outer, entry.PathName))
	if o != nil {
		c.bind(guid, o)
	}
	return o
}

// pathOf spells a NetGUID for a message.
func (c *FNetGUIDCache) pathOf(guid FNetworkGUID) string {
	path := ""
	for depth := 0; guid != 0 && depth <= maxOuterDepth; depth++ {
		entry := c.ObjectLookup[guid]
		name := string(entry.PathName)
		if name == "" {
			name = fmt.Sprint("NetGUID ", guid)
		}
		if path != "" {
			name += "."
		}
		path, guid = name+path, entry.OuterGUID
	}
	return path
}

// forget lets go of a destroyed object. A path is kept, since the object may come back under it.
func (c *FNetGUIDCache) forget(o *UObject) {
	guid := c.NetGUIDLookup[o]
	if guid == 0 {
		return
	}
	delete(c.NetGUIDLookup, o)
	c.retire(o, guid)
	if entry := c.ObjectLookup[guid]; entry.PathName != "" {
		entry.Object = nil
		c.ObjectLookup[guid] = entry
	} else {
		delete(c.ObjectLookup, guid)
	}
	c.revision++
}

// changesTo reports whether any of the NetGUIDs has gained an object since it was read, or lost one.
func (c *FNetGUIDCache) changesTo(targets []loadedGUID) (arrived, left bool) {
	for _, target := range targets {
		if now := c.GetObjectFromNetGUID(target.guid); now != target.object {
			arrived, left = arrived || now != nil, left || now == nil
		}
	}
	return arrived, left
}

// CleanReferences forgets, once a second, the paths into spawned actors that are gone. It spares any that
// a reference still holds, and all of them while a bunch is waiting to be read.
func (c *FNetGUIDCache) CleanReferences() {
	d := c.driver
	if len(c.orphans) == 0 || !d.World.reached(c.nextCleaning) || d.ServerConnection.hasUnreadBunches() {
		return
	}
	c.nextCleaning = d.World.TimeSeconds + 1
	held := map[FNetworkGUID]bool{}
	for _, replicator := range d.referencers.replicators {
		for _, ref := range replicator.references {
			for _, target := range ref.targets {
				for guid := target.guid; guid != 0 && !held[guid]; guid = c.ObjectLookup[guid].OuterGUID {
					held[guid] = true
				}
			}
		}
	}
	c.orphans = slices.DeleteFunc(c.orphans, func(guid FNetworkGUID) bool {
		gone := !held[guid] && c.spawnedOuter(guid) == nil
		if gone {
			delete(c.ObjectLookup, guid)
		}
		return gone
	})
}

// spawnedOuter returns the spawned object that a path starts from, or nil if it is not here. While it is,
// the server counts the path as known, even if nothing has been made under that name yet.
func (c *FNetGUIDCache) spawnedOuter(guid FNetworkGUID) *UObject {
	entry := c.ObjectLookup[guid]
	for depth := 0; entry.PathName != "" && depth <= maxOuterDepth; depth++ {
		entry = c.ObjectLookup[entry.OuterGUID]
	}
	return entry.Object
}

func (c *UNetConnection) hasUnreadBunches() bool {
	return len(c.Driver.referencers.delaying) > 0 || slices.ContainsFunc(c.Channels, func(ch *UChannel) bool {
		return ch != nil && (len(ch.InRec) > 0 || ch.assembly != nil)
	})
}
