package payload

import "github.com/replbook/replbook/ue/core"

// A NewActor is a spawn header, as far as it is the same for every class. An actor from the map has only its NetGUID.
type NewActor[O any] struct {
	Actor, Archetype, Level Reference[O]
	SpawnInfo
	// Destroyed is set if the bunch is only a notice that the actor is gone.
	Destroyed bool
}

// ReadNewActor reads the start of a channel's first bunch, which may also be the one that closes it.
func (r *Resolver[O]) ReadNewActor(bunch *core.FBitReader, closing bool) (header NewActor[O]) {
	ar := &bunch.FArchive
	header.Actor = r.ReadReference(ar, "actor")
	header.Destroyed = closing && bunch.AtEnd()
	if header.Actor.IsDynamic() && !header.Destroyed {
		header.Archetype = r.ReadReference(ar, "archetype")
		header.Level = r.ReadReference(ar, "level")
		header.Serialize(ar)
	}
	return header
}

// SpawnInfo says where an actor starts. There is no scale in this engine, so it is read and dropped.
type SpawnInfo struct {
	Location, Velocity core.FVector
	Rotation           core.FRotator
}

// Serialize moves each part as a flag, and the value only if it is not the default.
func (s *SpawnInfo) Serialize(ar *core.FArchive) {
	serializeSpawnVector(ar, "bSerializeLocation", "Location", &s.Location)
	rotated := s.Rotation != core.FRotator{}
	ar.SerializeBool("bSerializeRotation", &rotated)
	if rotated {
		ar.BeginGroup("Rotation")
		s.Rotation.SerializeCompressedShort(ar)
		ar.EndGroup("")
	}
	serializeSpawnVector(ar, "bSerializeScale", "Scale", new(core.FVector))
	serializeSpawnVector(ar, "bSerializeVelocity", "Velocity", &s.Velocity)
}

func serializeSpawnVector(ar *core.FArchive, flag, name string, v *core.FVector) {
	present := !v.IsZero()
	ar.SerializeBool(flag, &present)
	if present {
		ar.BeginGroup(name)
		core.SerializePackedVector(ar, v, 10, 24)
		ar.EndGroup("")
	}
}
