package ue

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
)

// After any header that spawns the actor, a bunch is a row of content blocks, one for each object
// that has something to say.
//
//	| has properties | is the actor | [subobject | [stably named | [class]]] | length | body |
//	        1               1            NetGUID          1         NetGUID     packed
//	                                   not the actor   from a server  not stably named
//
// A class of 0 deletes the subobject, and ends the block. The body is the properties, if flagged, and
// then fields: RPCs and fast arrays.

// writeContentBlock adds one object's block to a bunch.
func (ch *UActorChannel) writeContentBlock(bunch *FOutBunch, o *UObject, hasProperties bool, body *FOutBunch) {
	ar := &bunch.FArchive
	isActor := o == &ch.Actor.UObject
	ar.BeginGroup("content block")
	ar.SerializeBool("bHasRepLayout", &hasProperties)
	ar.SerializeBool("bIsActor", &isActor)
	if !isActor {
		bunch.references.SerializeObject(ar, "subobject", o)
	}
	if !isActor && ch.OpenedLocally { // only the server says how to come by it
		stablyNamed := o.IsNameStableForNetworking()
		ar.SerializeBool("bStablyNamed", &stablyNamed)
		if !stablyNamed {
			bunch.references.SerializeObject(ar, "subobject class", &o.GetClass().UObject)
		}
	}
	length := uint32(body.GetNumBits())
	ar.SerializeIntPacked("NumPayloadBits", &length)
	bunch.absorb(body)
	ar.EndGroup(o.GetName())
}

func (ch *UActorChannel) writeDeletionBlock(bunch *FOutBunch, replicator *FObjectReplicator) {
	ar, no, start := &bunch.FArchive, false, bunch.GetNumBits()
	ar.BeginGroup("content block")
	ar.SerializeBool("bHasRepLayout", &no)
	ar.SerializeBool("bIsActor", &no)
	bunch.references.writeGUID(ar, "subobject", replicator.guid, replicator.Object)
	ar.SerializeBool("bStablyNamed", &no)
	bunch.references.SerializeObject(ar, "subobject class", nil)
	ar.EndGroup("delete " + replicator.Object.GetName())
	bunch.note(trace.Item{Kind: trace.ItemDeleteSubobject, Object: replicator.Object, Bits: bunch.GetNumBits() - start})
}

// A contentBlock is one that has been read.
type contentBlock struct {
	object        *UObject // nil if this machine does not have it, and the body is to be skipped
	hasProperties bool
	body          core.FBitReader
}

func (ch *UActorChannel) readContentBlock(bunch *FInBunch, references *referenceReader) contentBlock {
	var block payload.Block[*UObject]
	references.resolver.ReadBlock(&bunch.FBitReader, !ch.OpenedLocally, &block)
	o := &ch.Actor.UObject
	if !block.IsActor {
		o = ch.readSubobject(&bunch.FArchive, &block)
	}
	return contentBlock{o, block.HasProperties, block.Body}
}

// readSubobject finds a block's subobject. On a client, and only there, it may create or delete it.
func (ch *UActorChannel) readSubobject(ar *FArchive, block *payload.Block[*UObject]) *UObject {
	o, guid, cache := block.Subobject.Object, FNetworkGUID(block.Subobject.GUID), ch.Connection.PackageMap.cache
	if o != nil && (outerActor(o) != ch.Actor || o == &ch.Actor.UObject) {
		ar.SetError(errors.New("a content block names an object that is not inside the channel's actor"))
	}
	if ar.Err() != nil {
		return nil
	}
	if block.StablyNamed {
		if o == nil && !ch.OpenedLocally {
			ch.Actor.world.warn(ch.Actor,
				"an update for "+cache.pathOf(guid)+" was ignored: this machine has no such subobject")
		}
		return o
	}
	classObject, classGUID := block.Class.Object, FNetworkGUID(block.Class.GUID)
	switch class := Cast[UClass](classObject); {
	case classGUID == 0:
		if o != nil {
			DestroySubobject(o)
		}
		return nil
	case class == nil && ch.Connection.IsReplay():
		ch.Connection.warnOfMissingClass(classGUID)
	case class == nil || isA[AActor](class) || isA[UClass](class) || !guid.IsDynamic():
		ar.SetError(fmt.Errorf("a subobject cannot be made from %s", cache.pathOf(classGUID)))
	case o == nil:
		o = class.NewSubobject(&ch.Actor.UObject, "")
		cache.RegisterNetGUID_Client(guid, o)
		ch.Actor.world.traceCreated(o, true)
	}
	return o
}

// A field is an RPC or a fast array. Unlike a property it has a length, so it can be skipped.
//
//	| index into the class's NetFields | length | payload |
//	        int(count + 1)               packed
//
// The index that equals the count stands for the class's LaterFunctions, and is followed by a packed index into those.

func serializeFieldHeader(ar *FArchive, class *UClass, index, length *uint32) object.NetField {
	count := uint32(len(class.NetFields))
	first, later := min(*index, count), *index-min(*index, count)
	ar.SerializeInt("FieldNetIndex", &first, count+1)
	if first == count && len(class.LaterFunctions) > 0 {
		ar.SerializeIntPacked("later function", &later)
	}
	*index = first + min(later, 1<<16)
	field, exists := class.NetField(int(*index))
	if !exists {
		ar.SetError(fmt.Errorf("class %s has no field %d", class.GetName(), *index))
		return field
	}
	if ar.Labels != nil {
		ar.Describe(fmt.Sprintf("%d (%s)", *index, field.Name()))
	}
	ar.SerializeIntPacked("NumPayloadBits", length)
	return field
}

// writeField adds a field to the body of a content block, and releases its content.
func (d *UNetDriver) writeField(body *FOutBunch, class *UClass, index int, content *FOutBunch) {
	wireIndex, length := uint32(index), uint32(content.GetNumBits())
	body.BeginGroup("field")
	if d.replay != nil {
		d.writeNamedFieldHeader(body, class, index, content.GetNumBits())
	} else {
		serializeFieldHeader(&body.FArchive, class, &wireIndex, &length)
	}
	body.absorb(content)
	field, _ := class.NetField(index)
	body.EndGroup(field.Name())
	d.releaseBunch(content)
}
