// Package payload reads the framing inside an actor's bunch: references, the spawn header and content blocks.
//
// None of it depends on a class. The engine reads with objects in hand, and `decode` with only their paths, so
// each function leaves to its caller what a NetGUID stands for, which is the type O.
package payload

import (
	"fmt"

	"github.com/replbook/replbook/ue/core"
)

// The flags of an export.
const (
	HasPath     = 1
	HasChecksum = 4
)

const (
	// Unassigned stands for an object that has no NetGUID, and is followed by its path.
	Unassigned = 1
	// MaxOuterDepth is the longest chain of outers that a path may have.
	MaxOuterDepth = 16
)

// A Reference is a NetGUID that has been read, and what the reader has for it.
type Reference[O any] struct {
	GUID   uint32
	Object O
}

// IsDynamic reports whether the object was made while the game ran.
func (r Reference[O]) IsDynamic() bool { return r.GUID != 0 && r.GUID&1 == 0 }

// An Export is the last part of an object's path.
type Export[O any] struct {
	GUID     uint32
	Outer    Reference[O]
	Name     string
	Checksum uint32 // of its class, or 0
}

// A Resolver says what NetGUIDs stand for.
type Resolver[O any] struct {
	// Referenced is asked about a NetGUID that is a value, and Known about one that is an outer without a path.
	Referenced, Known func(guid uint32) O
	// Exported is told each path, outermost first.
	Exported func(Export[O]) O
}

// ReadReference reads a NetGUID, and the path that follows if it is Unassigned.
func (r *Resolver[O]) ReadReference(ar *core.FArchive, name string) (ref Reference[O]) {
	ar.SerializeIntPacked(name, &ref.GUID)
	if ref.GUID == Unassigned {
		ref.Object = r.readPath(ar, ref.GUID, 0)
	} else {
		ref.Object = r.Referenced(ref.GUID)
	}
	return ref
}

// ReadExport reads a NetGUID and as much of its path as was sent.
//
//	| NetGUID | flags | [outer, as an export | name | [checksum]] |
func (r *Resolver[O]) ReadExport(ar *core.FArchive) Reference[O] { return r.readExport(ar, 0) }

func (r *Resolver[O]) readExport(ar *core.FArchive, depth int) (ref Reference[O]) {
	ar.SerializeIntPacked("NetGUID", &ref.GUID)
	ref.Object = r.readPath(ar, ref.GUID, depth)
	return ref
}

func (r *Resolver[O]) readPath(ar *core.FArchive, guid uint32, depth int) (none O) {
	var flags uint8
	if guid != 0 {
		ar.SerializeByte("ExportFlags", &flags)
	}
	if flags&HasPath == 0 {
		return r.Known(guid)
	}
	if depth == MaxOuterDepth {
		ar.SetError(fmt.Errorf("an object has more than %d outers", MaxOuterDepth))
		return none
	}
	export := Export[O]{GUID: guid, Outer: r.readExport(ar, depth+1)}
	ar.SerializeString("ObjectName", &export.Name)
	if flags&HasChecksum != 0 {
		core.SerializeBits(ar, "NetworkChecksum", &export.Checksum, 32)
	}
	if ar.Err() != nil {
		return none
	}
	return r.Exported(export)
}
