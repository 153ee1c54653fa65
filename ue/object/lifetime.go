package object

import (
	"fmt"
	"reflect"

	"github.com/replbook/replbook/ue/internal/mem"
)

// ELifetimeCondition limits which connections a property's changes are sent to.
type ELifetimeCondition uint8

// The conditions, with Unreal's numbers. There are no replay connections here, so the replay
// conditions behave as they do for a live player.
const (
	COND_None ELifetimeCondition = iota
	COND_InitialOnly
	COND_OwnerOnly
	COND_SkipOwner
	COND_SimulatedOnly
	COND_AutonomousOnly
	COND_SimulatedOrPhysics
	COND_InitialOrOwner
	COND_Custom
	COND_ReplayOrOwner
	COND_ReplayOnly
	COND_SimulatedOnlyNoReplay
	COND_SimulatedOrPhysicsNoReplay
	COND_SkipReplay
	COND_Dynamic // each object chooses one of the others as it runs
	COND_Never
	COND_Max // above every condition that a property may have
)

// COND_NetGroup is for a subobject alone. It goes to the players who share a group with it.
const COND_NetGroup ELifetimeCondition = 16

// EnumNames returns the conditions' names by number.
func (ELifetimeCondition) EnumNames() []string {
	return []string{
		"COND_None", "COND_InitialOnly", "COND_OwnerOnly", "COND_SkipOwner", "COND_SimulatedOnly",
		"COND_AutonomousOnly", "COND_SimulatedOrPhysics", "COND_InitialOrOwner", "COND_Custom",
		"COND_ReplayOrOwner", "COND_ReplayOnly", "COND_SimulatedOnlyNoReplay",
		"COND_SimulatedOrPhysicsNoReplay", "COND_SkipReplay", "COND_Dynamic", "COND_Never", "COND_NetGroup",
	}
}

func (c ELifetimeCondition) String() string { return EnumName(c.EnumNames(), uint8(c)) }

// EnumName returns the name of an enum's value, or its number if it has none.
func EnumName(names []string, value uint8) string {
	if int(value) < len(names) && names[value] != "" {
		return names[value]
	}
	return fmt.Sprint(value)
}

// ELifetimeRepNotifyCondition says when a client runs a property's OnRep.
type ELifetimeRepNotifyCondition uint8

// Neither makes the server send more.
const (
	REPNOTIFY_OnChanged ELifetimeRepNotifyCondition = iota // when what arrives differs from what it had
	REPNOTIFY_Always                                       // whenever a value arrives
)

// FDoRepLifetimeParams are the options of one replicated property.
type FDoRepLifetimeParams struct {
	Condition          ELifetimeCondition
	RepNotifyCondition ELifetimeRepNotifyCondition
	BIsPushBased       bool // it is compared only after it has been marked dirty
}

// FLifetimeProperty says that one entry of ClassReps replicates, and how.
type FLifetimeProperty struct {
	RepIndex int
	FDoRepLifetimeParams
}

// LifetimeProps collects what GetLifetimeReplicatedProps lists.
type LifetimeProps struct {
	defaultObject *UObject
	listed        map[*UProperty]FDoRepLifetimeParams
	err           error
}

// AddLifetime lists the property that member points to. Listing one again replaces its options.
func AddLifetime[T any](out *LifetimeProps, member *T, params FDoRepLifetimeParams) {
	p, err := ReplicatedProperty(out.defaultObject, member)
	if err != nil {
		out.err = fmt.Errorf("GetLifetimeReplicatedProps: %w", err)
		return
	}
	out.add(p, params)
}

// ResetLifetimeCondition gives the property that member points to another condition, and keeps its other options.
func ResetLifetimeCondition[T any](out *LifetimeProps, member *T, condition ELifetimeCondition) {
	p, err := ReplicatedProperty(out.defaultObject, member)
	if err != nil {
		out.err = fmt.Errorf("GetLifetimeReplicatedProps: %w", err)
		return
	}
	out.reset(p, condition)
}

func (out *LifetimeProps) reset(p *UProperty, condition ELifetimeCondition) {
	params := out.listed[p]
	params.Condition = condition
	out.add(p, params)
}

func (out *LifetimeProps) add(p *UProperty, params FDoRepLifetimeParams) {
	if params.Condition == COND_NetGroup {
		out.err = fmt.Errorf("%s: COND_NetGroup is for subobjects; pass it to AddReplicatedSubObject", p.Name)
	} else if params.Condition >= COND_Max {
		out.err = fmt.Errorf("%s: %d is not a condition; use one of the COND_ constants", p.Name, params.Condition)
	}
	out.listed[p] = params
}

// inOrder returns an entry for each element of each listed property, in order of RepIndex.
func (out *LifetimeProps) inOrder(reps []FRepRecord) (list []FLifetimeProperty) {
	for index, rep := range reps {
		if params, ok := out.listed[rep.Property]; ok {
			list = append(list, FLifetimeProperty{index, params})
		}
	}
	return list
}

// ReplicatedProperty returns the replicated property of o that member points to. Unreal's macros
// take a property's name; its address does the same job, and the compiler checks the spelling.
func ReplicatedProperty[T any](o *UObject, member *T) (*UProperty, error) {
	offset := mem.Of(member).Sub(mem.Of(o))
	for _, p := range o.class.PropertyLink {
		if p.Offset != offset || p.Type != reflect.TypeFor[T]() {
			continue
		}
		if !p.Replicated {
			return nil, fmt.Errorf("%s is not tagged as replicated; add `ue:\"Replicated\"` to it", p.Name)
		}
		return p, nil
	}
	return nil,
		fmt.Errorf("a %v is not a replicated field of %s; pass the address of a whole, tagged field, such as &a.Health",
			reflect.TypeFor[*T](), o.class.GetName())
}
