package character

import "github.com/replbook/replbook/ue"

const (
	radius, height = 34, 176 // of every character
	// skin is how deep an overlap may be and still count as touching. It absorbs rounding, both a
	// float's and ReplicatedMovement's.
	skin = 0.1
)

// A scene is one world's volumes. Listing them spares each move a search through every actor.
type scene struct {
	solids []*ABlockingVolume
	fluids []*APhysicsVolume
}

func (m *UCharacterMovementComponent) scene() *scene { return ue.GetSubsystem[scene](m.world()) }

type box struct{ min, max [3]float32 }

func axes(v ue.FVector) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

func bodyAt(feet ue.FVector) box {
	return box{
		axes(feet.Sub(ue.FVector{X: radius, Y: radius})), axes(feet.Add(ue.FVector{X: radius, Y: radius, Z: height})),
	}
}

func (b box) overlapsOn(axis int, other box) bool {
	return b.max[axis] > other.min[axis]+skin && b.min[axis] < other.max[axis]-skin
}

func (s *scene) isWater(feet ue.FVector) bool {
	waist := axes(feet.Add(ue.FVector{Z: height / 2}))
	point := box{waist, waist}
	for _, fluid := range s.fluids {
		b := fluid.bounds()
		if fluid.BWaterVolume && point.overlapsOn(0, b) && point.overlapsOn(1, b) && point.overlapsOn(2, b) {
			return true
		}
	}
	return false
}

// sweep returns how much of a distance along one axis is clear, and the volume that ends it, if one does.
// A volume that the character is already inside lets it out.
func (s *scene) sweep(feet ue.FVector, axis int, distance float32) (clear float32, blocker *ABlockingVolume) {
	body := bodyAt(feet)
	for _, solid := range s.solids {
		b := solid.bounds()
		if !solid.BActorEnableCollision || !body.overlapsOn((axis+1)%3, b) || !body.overlapsOn((axis+2)%3, b) {
			continue
		}
		if gap := b.min[axis] - body.max[axis]; distance > 0 && gap >= -skin && gap < distance {
			distance, blocker = max(gap, 0), solid
		}
		if gap := b.max[axis] - body.min[axis]; distance < 0 && gap <= skin && gap > distance {
			distance, blocker = min(gap, 0), solid
		}
	}
	if axis == 2 && feet.Z+distance < 0 {
		return -feet.Z, nil // the floor
	}
	return distance, blocker
}

// MoveSmooth moves the character at its Velocity for dt seconds, sliding along whatever it meets. It
// goes one axis at a time, and loses its speed along any that is blocked.
func (m *UCharacterMovementComponent) MoveSmooth(dt float32) {
	c, scene := m.owner, m.scene()
	location := [3]*float32{&c.Location.X, &c.Location.Y, &c.Location.Z}
	for axis, speed := range [3]*float32{&c.Velocity.X, &c.Velocity.Y, &c.Velocity.Z} {
		wanted := float32(*speed * dt)
		clear, blocker := scene.sweep(c.Location, axis, wanted)
		*location[axis] += clear
		if clear != wanted {
			*speed = 0
		}
		if blocker != nil {
			m.blocker = blocker
		}
	}
}

// findFloor reports whether the character is standing on something.
func (m *UCharacterMovementComponent) findFloor() bool {
	clear, blocker := m.scene().sweep(m.owner.Location, 2, -skin)
	if m.blocker == nil {
		m.blocker = blocker
	}
	return clear > -skin
}
