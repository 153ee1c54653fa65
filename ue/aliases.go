package ue

import (
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/wire"
)

// The lower packages' types that game code must name, so that it need import only this one.
type (
	FArchive                  = core.FArchive
	FName                     = core.FName
	FVector                   = core.FVector
	FRotator                  = core.FRotator
	FVector_NetQuantize       = core.FVector_NetQuantize
	FVector_NetQuantize10     = core.FVector_NetQuantize10
	FVector_NetQuantize100    = core.FVector_NetQuantize100
	FVector_NetQuantizeNormal = core.FVector_NetQuantizeNormal

	Classes                  = object.Classes
	Object                   = object.Object
	UObject                  = object.UObject
	UClass                   = object.UClass
	UProperty                = object.UProperty
	UFunction                = object.UFunction
	FunctionCallspace        = object.FunctionCallspace
	LifetimeProps            = object.LifetimeProps
	ELifetimeCondition       = object.ELifetimeCondition
	FDoRepLifetimeParams     = object.FDoRepLifetimeParams
	FFastArraySerializer     = object.FFastArraySerializer
	FFastArraySerializerItem = object.FFastArraySerializerItem

	Profile = wire.Profile
)

// The engine profiles.
const (
	UE421 = wire.UE421
	UE50  = wire.UE50
	UE55  = wire.UE55
)

// The conditions on which a property is sent, and on which its OnRep runs.
const (
	COND_None                       = object.COND_None
	COND_InitialOnly                = object.COND_InitialOnly
	COND_OwnerOnly                  = object.COND_OwnerOnly
	COND_SkipOwner                  = object.COND_SkipOwner
	COND_SimulatedOnly              = object.COND_SimulatedOnly
	COND_AutonomousOnly             = object.COND_AutonomousOnly
	COND_SimulatedOrPhysics         = object.COND_SimulatedOrPhysics
	COND_InitialOrOwner             = object.COND_InitialOrOwner
	COND_Custom                     = object.COND_Custom
	COND_ReplayOrOwner              = object.COND_ReplayOrOwner
	COND_ReplayOnly                 = object.COND_ReplayOnly
	COND_SimulatedOnlyNoReplay      = object.COND_SimulatedOnlyNoReplay
	COND_SimulatedOrPhysicsNoReplay = object.COND_SimulatedOrPhysicsNoReplay
	COND_SkipReplay                 = object.COND_SkipReplay
	COND_Dynamic                    = object.COND_Dynamic
	COND_NetGroup                   = object.COND_NetGroup
	COND_Never                      = object.COND_Never

	REPNOTIFY_OnChanged = object.REPNOTIFY_OnChanged
	REPNOTIFY_Always    = object.REPNOTIFY_Always
)
