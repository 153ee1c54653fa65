// Package ch13 holds the tests of chapter 13, and the classes of its last exercise.
package ch13

import "github.com/replbook/replbook/ue"

// AKnight wears buffs.
type AKnight struct {
	ue.AActor
	Armour int32 // does not replicate: each machine adds up its own
}

// Construct makes it replicate.
func (k *AKnight) Construct() {
	k.AActor.Construct()
	k.BReplicates = true
}

// BeginPlay gives the knight his first buff.
func (k *AKnight) BeginPlay() {
	if k.HasAuthority() {
		ue.NewObject[UBuff](k)
	}
}

// UBuff adds its strength to its knight's armour, for as long as it exists.
type UBuff struct {
	ue.UActorComponent
	Strength int32 `ue:"ReplicatedUsing=OnRep_Strength"`

	counted int32
}

// Construct makes it replicate, with a strength of 5.
func (b *UBuff) Construct() {
	b.UActorComponent.Construct()
	b.BReplicates = true
	b.Strength = 5
}

// GetLifetimeReplicatedProps lists what replicates.
func (b *UBuff) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.UActorComponent.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.Strength)
}

// BeginPlay runs once on each machine.
func (b *UBuff) BeginPlay() {
	b.OnRep_Strength()
}

// SetStrength is called on the server.
func (b *UBuff) SetStrength(strength int32) {
	b.Strength = strength
	b.OnRep_Strength()
}

// OnRep_Strength runs when a new strength arrives.
func (b *UBuff) OnRep_Strength() {
	b.knight().Armour += b.Strength - b.counted
	b.counted = b.Strength
}

// EndPlay runs when the buff is destroyed.
func (b *UBuff) EndPlay() {
	b.knight().Armour -= b.counted
}

func (b *UBuff) knight() *AKnight { return ue.Cast[AKnight](b.GetOwner()) }
