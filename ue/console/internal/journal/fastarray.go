package journal

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/replbook/replbook/ue/object"
)

// Removed is the value that events give an item of a fast array that has been deleted.
const Removed = "removed"

// keptItems is how many leaves of an object are remembered before its removed items are forgotten.
// Ids are never reused, so they would otherwise pile up.
const keptItems = 4 * object.MaxArrayLength

// IsFastArray reports whether a property replicates by item.
func IsFastArray(p *object.UProperty) bool { return p.Struct != nil && p.Struct.FastArrayItems != nil }

// appendItems makes a leaf of each item of a fast array.
func appendItems(leaves []Leaf, array Leaf, v reflect.Value) []Leaf {
	member := array.Property.Struct.FastArrayItems
	items := member.MemberOf(v)
	for i := range items.Len() {
		path := fmt.Sprintf("%s[%d]", array.Path, i) // until it is first marked or sent, it has no id
		if id := items.Index(i).Field(0).Interface().(object.FFastArraySerializerItem).ReplicationID; id != 0 {
			path = fmt.Sprintf("%s[id %d]", array.Path, id)
		}
		item, at := member.Array.Inner, items.Index(i)
		leaves = append(leaves, Leaf{Path: path, Property: item, Value: Text(item, at), at: at})
	}
	return leaves
}

func arrayKey(o *object.UObject, p *object.UProperty) int32 {
	return p.ValueIn(o).Field(0).Interface().(object.FFastArraySerializer).ArrayReplicationKey
}

// A seenKey is a fast array's count of marks, and when the server first looked at it with that count.
type seenKey struct {
	key   int32
	since Stamp
}

// noteArrayKeys remembers, as the server looks at an object, how often its fast arrays have been marked.
func (f *Facts) noteArrayKeys(o *object.UObject, now Stamp) {
	for _, rep := range o.GetClass().ClassReps {
		if !IsFastArray(rep.Property) {
			continue
		}
		if seen, looked := f.arrayKeys[rep.Property]; !looked || seen.key != arrayKey(o, rep.Property) {
			put(&f.arrayKeys, rep.Property, seenKey{arrayKey(o, rep.Property), now})
		}
	}
}

// MarkedSince reports whether a fast array has been marked dirty since a turn, or has never been looked at.
func (j *Journal) MarkedSince(o *object.UObject, p *object.UProperty, turn Stamp) bool {
	seen, looked := j.Facts(o).arrayKeys[p]
	// A subobject's turn is reported before its comparison, and an actor's after.
	return !looked || !turn.Happened() || seen.key != arrayKey(o, p) || seen.since.Frame > turn.Frame
}

func forgetRemoved[V any](leaves map[string]V, value func(V) string) {
	if len(leaves)%keptItems == keptItems-1 {
		maps.DeleteFunc(leaves, func(_ string, v V) bool { return value(v) == Removed })
	}
}
