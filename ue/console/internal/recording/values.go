package recording

import (
	"fmt"
	"strconv"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/replay"
	"github.com/replbook/replbook/ue/wire"
)

// A file does not name a property's type. But its checksum is made from its name and its type, so we try the types
// that we know, and one that gives the checksum is the one.

type valueReader func(n *names, bits *core.FBitReader) string

var types = []struct {
	names []string
	read  valueReader // nil for the two that readValue treats itself
}{
	{[]string{"TArray", "FRepMovement"}, nil},
	{[]string{"bool", "uint8"}, readSmall},
	{[]string{"int8"}, integer[int8](8)},
	{[]string{"int16"}, integer[int16](16)},
	{[]string{"uint16"}, integer[uint16](16)},
	{[]string{"int32"}, integer[int32](32)},
	{[]string{"uint32"}, integer[uint32](32)},
	{[]string{"int64"}, integer[int64](64)},
	{[]string{"uint64"}, integer[uint64](64)},
	{[]string{"float"}, scalar((*core.FArchive).SerializeFloat, "%v")},
	{[]string{"double"}, scalar((*core.FArchive).SerializeDouble, "%v")},
	{[]string{"FString"}, scalar((*core.FArchive).SerializeString, "%.200q")},
	{[]string{"FName"}, scalar((*core.FArchive).SerializeName, "%.200q")},
	{[]string{"FVector"}, serialized((*core.FVector).NetSerialize)},
	{[]string{"FRotator"}, serialized((*core.FRotator).NetSerialize)},
	{[]string{"FVector_NetQuantize"}, serialized((*core.FVector_NetQuantize).NetSerialize)},
	{[]string{"FVector_NetQuantize10"}, serialized((*core.FVector_NetQuantize10).NetSerialize)},
	{[]string{"FVector_NetQuantize100"}, serialized((*core.FVector_NetQuantize100).NetSerialize)},
	{[]string{"FVector_NetQuantizeNormal"}, serialized((*core.FVector_NetQuantizeNormal).NetSerialize)},
	{[]string{"TEnumAsByte<ENetRole>"}, func(_ *names, bits *core.FBitReader) string {
		var role ue.ENetRole
		core.SerializeBits(&bits.FArchive, "value", &role, 2)
		return role.String()
	}},
	{[]string{"FUniqueNetIdRepl"}, func(_ *names, bits *core.FBitReader) string {
		var id wire.FUniqueNetIdRepl
		id.NetSerialize(&bits.FArchive)
		return fmt.Sprintf("%.200q", id.Id)
	}},
	{[]string{
		"UObject*", "UClass*", "AActor*", "APawn*", "ACharacter*", "AController*", "APlayerController*",
		"APlayerState*", "USceneComponent*", "UPrimitiveComponent*", "UDamageType*",
		"TSubclassOf<AGameModeBase> ", "TSubclassOf<ASpectatorPawn> ",
	}, func(n *names, bits *core.FBitReader) string { return n.readReference(bits, "NetGUID") }},
}

// parents are the checksums that a property's may start from: none, or that of a struct of the engine's.
var parents = []uint32{
	0,
	replay.Checksum("AttachmentReplication", "FRepAttachment", 0, 0),
	replay.Checksum("ReplicatedBasedMovement", "FBasedMovementInfo", 0, 0),
}

// readSmall reads a byte, a bitfield or an enum, which all go by the name uint8 and differ in width.
func readSmall(_ *names, bits *core.FBitReader) string {
	var v uint8
	width := min(bits.GetBitsLeft(), 8)
	core.SerializeBits(&bits.FArchive, "value", &v, width)
	if width == 1 {
		return strconv.FormatBool(v == 1)
	}
	return fmt.Sprint(v)
}

func integer[T core.Integer](width int) valueReader {
	return scalar(func(ar *core.FArchive, name string, v *T) { core.SerializeBits(ar, name, v, width) }, "%d")
}

func scalar[T any](serialize func(*core.FArchive, string, *T), format string) valueReader {
	return func(_ *names, bits *core.FBitReader) string {
		var v T
		serialize(&bits.FArchive, "value", &v)
		return fmt.Sprintf(format, v)
	}
}

func serialized[T any](serialize func(*T, *core.FArchive)) valueReader {
	return scalar(func(ar *core.FArchive, _ string, v *T) { serialize(v, ar) }, "%v")
}

type kindKey struct {
	group *replay.KnownGroup
	field replay.Field
}

// A kind is what is known of one field's values.
type kind struct {
	cppType  string // or empty
	read     valueReader
	movement quantizations
	// notReference is set once a value of unknown type has turned out not to have the form of a NetGUID.
	notReference bool
}

func (n *names) kindOf(l list, field replay.Field) *kind {
	if field.Checksum == 0 { // it was never named
		return &kind{notReference: true}
	}
	key := kindKey{l.group, field}
	if known := n.kinds[key]; known != nil {
		return known
	}
	k := new(kind)
	n.kinds[key] = k
	for _, parent := range append([]uint32{l.array}, parents...) {
		for _, t := range types {
			for _, name := range t.names {
				if replay.Checksum(field.Name, name, 0, parent) == field.Checksum {
					k.cppType, k.read = name, t.read
					return k
				}
			}
		}
	}
	return k
}

// readValue uses up a value's bits. A type counts only if it reads exactly those.
func (r *reader) readValue(bits *core.FBitReader, l list, field replay.Field) (value string) {
	k := r.kindOf(l, field)
	read := k.read
	switch {
	case k.cppType == "TArray":
		read = func(*names, *core.FBitReader) string { return r.readArray(bits, l, field) }
	case k.cppType == "FRepMovement":
		read = k.movement.narrow(*bits, l.owner.spawnedAt)
	case read == nil && bits.GetBitsLeft() == 1:
		read = readSmall
	case read != nil && !fits(*bits, func(trial *core.FBitReader) { read(r.names, trial) }):
		read = nil
	}
	if read == nil {
		r.untyped++
		return r.readUntyped(bits, k, field.Name)
	}
	r.typed++
	bits.BeginGroup(field.Name)
	value = read(r.names, bits)
	bits.EndGroup(value)
	foldLoneValue(bits.Labels)
	return value
}

// foldLoneValue makes one label of a group that has just ended, and its only member.
func foldLoneValue(l *core.Labels) {
	if l == nil {
		return
	}
	last := len(l.List) - 1
	if group, member := &l.List[last-1], l.List[last]; group.Group && group.Width == member.Width {
		group.Group, l.List = false, l.List[:last]
	}
}

// fits reports whether a way of reading some bits uses them up exactly.
func fits(bits core.FBitReader, read func(*core.FBitReader)) bool {
	bits.Labels = nil
	read(&bits)
	return bits.Err() == nil && bits.AtEnd()
}

// readUntyped gives the bits. A pointer to one of the game's own classes ends up here, so if every value of the
// field could be a NetGUID, it also says whose this one would be.
func (r *reader) readUntyped(bits *core.FBitReader, k *kind, name string) string {
	var guid uint32
	isPacked := fits(*bits, func(trial *core.FBitReader) { trial.SerializeIntPacked("", &guid) })
	target := r.objects[guid]
	k.notReference = k.notReference || !isPacked
	value := skip(bits, name)
	if !k.notReference && target != nil {
		value += " " + target.label + "?"
		bits.Describe(value)
	}
	return value
}
