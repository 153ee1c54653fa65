// Package ch05 holds the tests of chapter 5, and a format to design.
package ch05

import (
	"math"

	"github.com/replbook/replbook/ue/core"
)

// FHit reports one shot, and is sent many times a second.
type FHit struct {
	Landed  bool    // if not, the rest means nothing
	Health  int32   // the change, from -100 to 100: a medic's dart heals
	Zone    uint32  // the part of the body, from 0 to 4
	Heading float32 // where the shot came from, in degrees: any number
}

// Serialize writes the hit, or reads one.
func (h *FHit) Serialize(ar *core.FArchive) {
	ar.SerializeBool("Landed", &h.Landed)
	if !h.Landed {
		if ar.IsLoading() {
			*h = FHit{}
		}
		return
	}
	health := uint32(h.Health + 100)
	heading := uint8(int64(math.Round(float64(h.Heading) * 256 / 360)))
	ar.SerializeInt("Health", &health, 201)
	ar.SerializeInt("Zone", &h.Zone, 5)
	ar.SerializeByte("Heading", &heading)
	if ar.IsLoading() {
		h.Health = int32(health) - 100
		h.Heading = float32(heading) * 360 / 256
	}
}
