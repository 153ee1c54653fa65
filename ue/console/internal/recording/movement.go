package recording

import (
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/internal/payload"
)

// quantizations are the settings that a class's FRepMovement may have, the default first. They are not sent, so
// they are found by elimination: the true ones fit every value's length, and agree with each spawn header.
type quantizations []ue.FRepMovement

func everyQuantization() (all quantizations) {
	for location := range ue.RoundTwoDecimals + 1 {
		for velocity := range ue.RoundTwoDecimals + 1 {
			for rotation := range ue.ShortComponents + 1 {
				all = append(all, ue.FRepMovement{
					LocationQuantizationLevel: location, VelocityQuantizationLevel: velocity,
					RotationQuantizationLevel: rotation,
				})
			}
		}
	}
	return all
}

// narrow drops the settings that a value rules out, and returns a reader for it, or nil if none is left that fits.
func (q *quantizations) narrow(bits core.FBitReader, spawn *payload.SpawnInfo) valueReader {
	if *q == nil {
		*q = everyQuantization()
	}
	var left quantizations
	for _, m := range *q {
		if fits(bits, func(trial *core.FBitReader) { m.NetSerialize(&trial.FArchive) }) {
			left = append(left, m)
		}
	}
	if left == nil {
		return nil
	}
	if spawn != nil {
		left = left.prefer(func(m ue.FRepMovement) bool { return near(m.Location, spawn.Location) })
		left = left.prefer(func(m ue.FRepMovement) bool { return near(m.LinearVelocity, spawn.Velocity) })
	}
	*q = left
	return func(_ *names, bits *core.FBitReader) string {
		m := left[0]
		m.NetSerialize(&bits.FArchive)
		if slices.ContainsFunc(left, func(other ue.FRepMovement) bool { return other.String() != m.String() }) {
			return m.String() + " (scale assumed)"
		}
		return m.String()
	}
}

// prefer keeps those that agree, unless none does.
func (q quantizations) prefer(agrees func(ue.FRepMovement) bool) quantizations {
	if !slices.ContainsFunc(q, agrees) {
		return q
	}
	return slices.DeleteFunc(q, func(m ue.FRepMovement) bool { return !agrees(m) })
}

func near(a, b core.FVector) bool { return a.Sub(b).Size() <= 1 }
