package recording

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/wire"
)

func (r *reader) readActorBunch(ch *channel, header *wire.BunchHeader, bunch *core.FBitReader) {
	if header.BHasPackageMapExports {
		bunch.SetError(errors.New("a bunch holds exports, which belong in its frame"))
	}
	if header.BHasMustBeMappedGUIDs {
		r.readMustBeMapped(bunch)
	}
	if header.BOpen && header.ChType == wire.CHTYPE_Actor {
		ch.actor = r.readNewActor(bunch, header.BClose)
	}
	if ch.actor == nil {
		bunch.SetError(errors.New("no actor has opened this channel"))
		return
	}
	for !bunch.AtEnd() {
		r.readBlock(ch.actor, bunch)
	}
	ch.actor.spawnedAt = nil
	r.byClass.add(r.classOf(ch.actor).name, header.NumBits)
	if header.BClose {
		r.say(ch.actor, "%s", farewell(ch.actor, header.CloseReason))
		ch.actor = nil
	}
}

func farewell(actor *object, reason wire.EChannelCloseReason) string {
	switch {
	case actor.tornOff: // 4.23 gives the reason as Destroyed
		return "is torn off"
	case reason == wire.EChannelCloseReason_Destroyed:
		return "is destroyed"
	case reason == wire.EChannelCloseReason_Dormancy:
		return "goes dormant"
	}
	return "has its channel closed: " + reason.String()
}

// readMustBeMapped reads the objects that Unreal would load before it went on.
func (r *reader) readMustBeMapped(bunch *core.FBitReader) {
	var count uint16
	core.SerializeBits(&bunch.FArchive, "NumMustBeMappedGUIDs", &count, 16)
	for ; count > 0 && bunch.Err() == nil; count-- {
		r.readReference(bunch, "must be mapped")
	}
}

func (r *reader) readNewActor(bunch *core.FBitReader, closing bool) *object {
	bunch.BeginGroup("new actor")
	header := r.resolver.ReadNewActor(bunch, closing)
	actor := header.Actor.Object
	if actor == nil || bunch.Err() != nil {
		bunch.EndGroup("")
		return nil
	}
	if header.Archetype.Object != nil {
		actor.setClass(r.classOfArchetype(header.Archetype.Object))
		actor.spawnedAt = &header.SpawnInfo
	}
	actor.tornOff = false
	r.nameReferences(bunch, header.Actor, header.Archetype, header.Level)
	if r.hasPlayerIndex(*bunch) {
		bunch.SerializeByte("NetPlayerIndex", new(uint8))
	}
	bunch.EndGroup(actor.label)
	switch {
	case header.Destroyed:
	case r.actors[actor]:
		r.say(actor, "has a channel again")
	case header.Actor.IsDynamic():
		r.say(actor, "is spawned at %s", text.Vector(header.Location))
	default:
		r.say(actor, "is found in the map")
	}
	r.actors[actor] = true
	return actor
}

// nameReferences puts names on the NetGUIDs that have just been labelled.
func (r *reader) nameReferences(bunch *core.FBitReader, references ...payload.Reference[*object]) {
	if bunch.Labels == nil {
		return
	}
	list := bunch.Labels.List
	for i := len(list) - 1; i >= 0 && list[i].Name != "new actor" && list[i].Name != "content block"; i-- {
		switch list[i].Name {
		case "actor", "archetype", "level", "subobject", "subobject class":
			for _, ref := range references {
				if ref.Object != nil && list[i].Value == fmt.Sprint(ref.GUID) {
					list[i].Value = fmt.Sprintf("NetGUID %d (%s)", ref.GUID, ref.Object.label)
				}
			}
		}
	}
}

// hasPlayerIndex reports whether the spawn header ends with a player controller's byte. Only the class could say
// for sure. It does if the next byte is the first player's index, and blocks fill the rest exactly.
func (r *reader) hasPlayerIndex(bunch core.FBitReader) bool {
	var index uint8
	var block payload.Block[*object]
	bunch.Labels = nil
	bunch.SerializeByte("", &index)
	for index == 0 && !bunch.AtEnd() {
		r.resolver.ReadBlock(&bunch, true, &block)
	}
	return index == 0 && bunch.Err() == nil
}

func (r *reader) readBlock(actor *object, bunch *core.FBitReader) {
	var block payload.Block[*object]
	bunch.BeginGroup("content block")
	r.resolver.ReadBlock(bunch, true, &block)
	r.nameReferences(bunch, block.Subobject, block.Class)
	o := actor
	if !block.IsActor {
		o = block.Subobject.Object
	}
	switch {
	case o == nil || bunch.Err() != nil:
		bunch.SetError(errors.New("a content block is for no object"))
		bunch.EndGroup("")
		return
	case block.Deletes():
		r.say(o, "is deleted")
	default:
		if class := block.Class.Object; class != nil {
			o.setClass(r.class(class.path))
		}
		r.readBody(o, &block)
		bunch.SetError(block.Body.Err())
	}
	bunch.EndGroup(o.label)
}

func (r *reader) readBody(o *object, block *payload.Block[*object]) {
	class, body := r.classOf(o), &block.Body
	empty := true
	if block.HasProperties {
		r.readProperties(body, list{owner: o, group: r.table.Find(class.path)}, func(name, value string, bits int) {
			r.byProperty.add(class.name+"."+name, bits)
			r.say(o, "%s = %s", name, value)
			if empty = false; strings.EqualFold(name, "bTearOff") {
				o.tornOff = value == "true"
			}
		})
	}
	if empty && body.AtEnd() && body.Err() == nil {
		r.say(o, "has an update with nothing in it")
	}
	for !body.AtEnd() {
		r.readField(o, class, body)
	}
}

const fastArrayHeaderBits = 4 * 32

// readField reads an RPC or a fast array. How wide its index is depends on how many fields the class has.
func (r *reader) readField(o *object, class *class, body *core.FBitReader) {
	fields := r.table.Find(class.name + "_ClassNetCache")
	if fields == nil {
		body.SetError(fmt.Errorf("%s has an RPC or a fast array, and the file does not list its class's", o.label))
		return
	}
	var index uint32
	start := body.Pos()
	body.BeginGroup("field")
	body.SerializeInt("FieldNetIndex", &index, max(fields.Size, 2))
	name := fieldOf(fields, index).Name
	body.Describe(fmt.Sprintf("%d (%s)", index, name))
	content := payload.ReadSized(body)
	switch parameters := r.parametersOf(class, name); {
	case body.Err() != nil:
	case parameters != nil || content.GetBitsLeft() < fastArrayHeaderBits: // with no arguments, it has no group
		var args []string
		if !content.AtEnd() {
			r.readProperties(&content, list{owner: o, group: parameters}, func(name, value string, _ int) {
				args = append(args, name+"="+value)
			})
		}
		if !content.AtEnd() {
			content.SetError(fmt.Errorf("%d bits are left over after the arguments of %s", content.GetBitsLeft(), name))
		}
		body.SetError(content.Err())
		r.byCall.add(class.name+"."+name, body.Pos()-start)
		r.say(o, "%s(%s)", name, strings.Join(args, ", "))
	default: // a fast array, which only its items' class can read
		r.untyped++
		r.byProperty.add(class.name+"."+name, body.Pos()-start)
		r.say(o, "%s changes by %s", name, skip(&content, "changes"))
	}
	body.EndGroup(name)
}
