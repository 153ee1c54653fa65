// Package ch19 holds a character that can jump a second time in mid-air.
package ch19

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/character"
)

// AAcrobat is a character with a double jump.
type AAcrobat struct{ character.ACharacter }

// CreateMovementComponent chooses the component that knows how.
func (a *AAcrobat) CreateMovementComponent() *character.UCharacterMovementComponent {
	return &ue.CreateDefaultSubobject[UAcrobatMovement](a, "CharacterMovement").UCharacterMovementComponent
}

// UAcrobatMovement allows one jump in the air between landings.
type UAcrobatMovement struct {
	character.UCharacterMovementComponent
}

// UpdateFromCompressedFlags runs at the start of every move: on the owner, on the server and in a replay.
func (m *UAcrobatMovement) UpdateFromCompressedFlags(flags uint8) {
	m.UCharacterMovementComponent.UpdateFromCompressedFlags(flags)
	// The mode is what remembers that the jump is spent, since a correction restores it.
	if flags&character.FLAG_JumpPressed != 0 && m.MovementMode == character.MOVE_Falling {
		m.GetCharacterOwner().Velocity.Z = m.JumpZVelocity
		m.SetMovementMode(character.MOVE_Custom)
	}
}

// PhysCustom is one step in MOVE_Custom.
func (m *UAcrobatMovement) PhysCustom(dt float32) {
	m.PhysFalling(dt)
	if m.MovementMode == character.MOVE_Falling {
		m.SetMovementMode(character.MOVE_Custom)
	}
}
