package journal

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/beacon"
	"github.com/replbook/replbook/ue/character"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// Carrying returns a test for packets that carry an actor, a property, a call or a control message.
// It goes by name, so it holds for every machine's copy.
func (j *Journal) Carrying(text string) (func(*Packet) bool, error) {
	if strings.HasPrefix(strings.ToUpper(text), "NMT_") {
		names := messageNames()
		if !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, text) }) {
			return nil, fmt.Errorf("there is no control message called %s%s", text, suggest.Hint(text, names))
		}
		return carrying(func(item trace.Item) bool {
			return item.Kind == trace.ItemMessage && strings.EqualFold(item.Name, text)
		}), nil
	}
	s, err := j.Subject(text)
	switch {
	case err != nil:
		return nil, err
	case s.Object != nil && s.Path != "" && s.Property == nil && !s.IsRPC():
		return nil, fmt.Errorf("%s.%s is not an RPC, so no packet carries it", s.Name, s.Path)
	case s.Property != nil && !s.Property.Replicated:
		return nil, fmt.Errorf("%s.%s is not a replicated property, so no packet carries it%s", s.Name, s.Path,
			standIn(s.Property))
	}
	return carrying(func(item trace.Item) bool {
		if s.Path == "" {
			return Base(item.Object) != nil && Within(j.Name(item.Object), s.Name)
		}
		named := item.Kind == trace.ItemProperty || item.Kind == trace.ItemCall
		return named && (Within(item.Name, s.Path) || Within(s.Path, item.Name)) &&
			strings.EqualFold(j.Name(item.Object), s.Name)
	}), nil
}

// IsMovement reports whether a property is one of an actor's that travel inside ReplicatedMovement.
func IsMovement(p *object.UProperty) bool {
	return slices.Contains([]string{"Location", "Rotation", "Velocity"}, p.Name) &&
		p.Owner.Type == reflect.TypeFor[ue.AActor]()
}

// IsCharacter reports whether an object is one.
func IsCharacter(o *object.UObject) bool { return ue.Cast[character.ACharacter](o) != nil }

// IsBeacon reports whether an object is a beacon, of either end.
func IsBeacon(o *object.UObject) bool { return ue.Cast[beacon.AOnlineBeacon](o) != nil }

// IsRole reports whether a property is one of the two that a client stores in each other's place.
func IsRole(path string) bool { return path == "Role" || path == "RemoteRole" }

// IsChatter reports whether a property is one of the engine's own that change by themselves, for ever.
func IsChatter(o *object.UObject, path string) bool {
	switch path {
	case "ReplicatedMovement", "ReplicatedMovementMode", "ReplicatedServerLastTransformUpdateTimeStamp":
		return IsCharacter(o)
	case "Ping", "ReplicatedWorldTimeSeconds":
		p := o.GetClass().FindProperty(path)
		return p != nil && p.Owner.IsNative()
	}
	return false
}

func standIn(p *object.UProperty) string {
	if IsMovement(p) {
		return "; it travels in ReplicatedMovement"
	}
	return ""
}

func carrying(matches func(trace.Item) bool) func(*Packet) bool {
	return func(p *Packet) bool {
		return p != nil && slices.ContainsFunc(p.Bunches, func(b trace.Bunch) bool {
			return slices.ContainsFunc(b.Items, matches)
		})
	}
}

// messageNames asks the decoder for the name of each type of control message.
func messageNames() (names []string) {
	for messageType := range 256 {
		data := append([]byte{byte(messageType)}, make([]byte, 64)...)
		reader := core.NewBitReader(data, 8*len(data))
		if m, err := wire.ReadControlMessage(&reader.FArchive); err == nil {
			names = append(names, wire.MessageName(m))
		}
	}
	return names
}
