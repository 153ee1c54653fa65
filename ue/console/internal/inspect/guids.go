package inspect

import (
	"fmt"
	"maps"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/console/output"
)

// GUIDs lists the server's NetGUIDs, with what one client knows of each. Unless all are wanted, it
// leaves out the framework's, which are the same in every world.
func (in Inspector) GUIDs(server, client *ue.UNetConnection, all bool) text.Blocks {
	ours, theirs := server.Driver.GuidCache.ObjectLookup, client.Driver.GuidCache.ObjectLookup
	known := maps.Clone(theirs)
	maps.Copy(known, ours)
	guids := slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(guid ue.FNetworkGUID) bool {
		return !all && !in.concernsUser(known[guid].Object)
	})
	var t text.Table
	t.Header("NetGUID", "kind", "object", "its path", "on "+in.Peer(server))
	for _, guid := range guids[:min(len(guids), listedRows)] {
		o, kind, path := known[guid].Object, "dynamic", ""
		if guid.IsStatic() {
			kind = "static"
		}
		if o != nil && o.IsNameStableForNetworking() && ours[guid].Object != nil {
			if path = "not acked"; server.PackageMap.IsExportAcked(guid, o) {
				path = "acked"
			}
		}
		cells := text.Cells(text.Plain, fmt.Sprint(guid), kind, in.guidName(known[guid]), path)
		t.Styled(append(cells, in.clientState(theirs, guid))...)
	}
	out := more(len(guids), "NetGUID")
	if len(guids) > 0 {
		out = slices.Insert(out, 0, t.Block())
	}
	if hidden := len(known) - len(guids); hidden > 0 {
		hint := fmt.Sprintf("The framework has %s: `guids %s all` shows them.", text.Count(hidden, "NetGUID"),
			in.Peer(server))
		out = append(out, note(text.Dim(hint))...)
	}
	return out
}

// concernsUser reports whether an object is a watched actor, part of one, an asset or a game's class.
func (in Inspector) concernsUser(o *ue.UObject) bool {
	switch {
	case o == nil:
		return true
	case ue.WorldOf(o) != nil:
		return in.Journal.Watches(o)
	case ue.Cast[ue.UClass](o) != nil:
		return !world.IsEngineClass(ue.Cast[ue.UClass](o))
	case o == o.GetClass().GetDefaultObject():
		return !world.IsEngineClass(o.GetClass())
	}
	return o.GetOuter() != nil && o.GetName() != "PersistentLevel"
}

func (in Inspector) guidName(entry ue.FNetGuidCacheObject) string {
	switch o := entry.Object; {
	case o == nil:
		return string(entry.PathName)
	case ue.WorldOf(o) == nil:
		return o.GetPathName()
	case o.IsPendingKill():
		return in.Name(o) + " (destroyed)"
	}
	return in.Name(entry.Object)
}

func (in Inspector) clientState(lookup map[ue.FNetworkGUID]ue.FNetGuidCacheObject, guid ue.FNetworkGUID) output.Text {
	switch entry, known := lookup[guid]; {
	case !known:
		return text.Alert("unknown")
	case entry.Object == nil:
		return text.Alert("path only")
	}
	return text.Plain("mapped")
}
