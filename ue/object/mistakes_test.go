package object

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

// UHolder replicates one member of any type.
type UHolder[T any] struct {
	UObject
	X T `ue:"Replicated"`
}

type (
	fTree   struct{ Children []fTree }
	fHidden struct{ _ int32 }
	fItem   struct {
		FFastArraySerializerItem
		N int32
	}
	fItems struct {
		FFastArraySerializer
		Items []fItem
	}
	fBadItems struct {
		FFastArraySerializer
		Items []int32
	}
	fTagged struct {
		N int32 `ue:"Replicated"`
	}

	UOrphan   struct{ N int32 }
	UMisspelt struct {
		UObject
		X int32 `ue:"Replicate"`
	}
	UPrivate struct {
		UObject
		_ int32 `ue:"Replicated"`
	}
	UNotRep struct {
		UObject
		X int32 `ue:"NotReplicated"`
	}
	URepeated struct {
		UPet
		Mood int32 `ue:"Replicated"`
	}
	UNoOnRep struct {
		UObject
		X int32 `ue:"ReplicatedUsing=OnRep_X"`
	}
	UBadOnRep struct {
		UObject
		X int32 `ue:"ReplicatedUsing=OnRep_X"`
	}
	UNoImpl struct {
		UObject
		F func() `ue:"Server"`
	}
	UNoWay struct {
		UObject
		F func() `ue:"Reliable"`
	}
	UBadWord struct {
		UObject
		F func() `ue:"Server,Relaible"`
	}
	UResult struct {
		UObject
		F func() bool `ue:"Server"`
	}
	UBadParam struct {
		UObject
		F func(int) `ue:"Server"`
	}
	URedeclare struct {
		UPet
		Feed func(int32) `ue:"Server"`
	}
	UTwoWays struct {
		UCallee
		F func() `ue:"Server,Client"`
	}
	UNoCheck struct {
		UCallee
		F func() `ue:"Server,WithValidation"`
	}
	UIdleCheck struct {
		UCallee
		F func() `ue:"Server"`
	}
	UCallee   struct{ UObject }
	UHider    struct{ UObject }
	UUntagged struct {
		UObject
		X int32
	}
	UNested struct{ UObject }
)

func (*UBadOnRep) OnRep_X(bool)      {}
func (*UCallee) F_Implementation()   {}
func (*UIdleCheck) F_Validate() bool { return true }
func (*UHider) PostNetReceive(int32) {}

func (u *UUntagged) GetLifetimeReplicatedProps(out *LifetimeProps) {
	AddLifetime(out, &u.X, FDoRepLifetimeParams{})
}

func (u *UNested) Construct() {
	CreateDefaultSubobject(&u.UObject, reflect.TypeFor[UNested](), "Inner")
}

func TestEachMistakeNamesClassMemberAndRemedy(t *testing.T) {
	for _, c := range []struct {
		class          any
		member, remedy string
	}{
		{UHolder[map[int32]bool]{}, "X", "use a slice of structs"},
		{UHolder[int]{}, "X", "use int32 or int64"},
		{UHolder[*int32]{}, "X", "hold the value itself"},
		{UHolder[UCollar]{}, "X", "hold a pointer to it"},
		{UHolder[Object]{}, "X", "a pointer such as *ue.AActor"},
		{UHolder[[][2]bool]{}, "X", "wrap it in a struct"},
		{UHolder[fTree]{}, "fTree.Children", "use indices into one array"},
		{UHolder[fHidden]{}, "X", "an exported field"},
		{UHolder[[]fItems]{}, "X", "move it out of the struct, array or parameter"},
		{UHolder[fBadItems]{}, "X", "begin with FFastArraySerializerItem"},
		{UHolder[fTagged]{}, "fTagged.N", "remove the tag"},
		{UOrphan{}, "first field", "such as ue.AActor"},
		{UMisspelt{}, "X", "takes Replicated or ReplicatedUsing=OnRep_X"},
		{UPrivate{}, "_", "capitalise it"},
		{UNotRep{}, "X", "goes untagged"},
		{URepeated{}, "Mood", "choose another"},
		{UNoOnRep{}, "X", "add that function"},
		{UBadOnRep{}, "OnRep_X", "one for the old value"},
		{UNoImpl{}, "F", "add the method F_Implementation"},
		{UNoWay{}, "F", "one of Server, Client, NetMulticast and Remote"},
		{UTwoWays{}, "F", "exactly one of"},
		{UBadWord{}, "F", "Reliable, Unreliable or WithValidation"},
		{UResult{}, "F", "no result"},
		{UBadParam{}, "F: parameter 1", "use int32"},
		{URedeclare{}, "Feed", "write only Feed_Implementation"},
		{UNoCheck{}, "F", "add the method F_Validate, as func() bool"},
		{UIdleCheck{}, "F", "add WithValidation"},
		{UHider{}, "PostNetReceive", "declare it as func()"},
		{UUntagged{}, "X", "add `ue:\"Replicated\"`"},
		{UNested{}, "default subobject Inner", "give it another name or class"},
	} {
		classes, goType := NewClasses(), reflect.TypeOf(c.class)
		_, err := classes.Register(goType)
		assert.ErrorContains(t, err, goType.Name()+": ")
		assert.ErrorContains(t, err, " "+c.member)
		assert.ErrorContains(t, err, c.remedy)
		assert.True(t, classes.ByType(goType) == nil, "%v must not stay registered", goType)
	}
}

func TestAScriptedOverrideMustMatch(t *testing.T) {
	classes := NewClasses()
	pet := register[UPet](t, classes)
	for remedy, change := range map[string]func(*UFunction){
		"make them match":          func(fn *UFunction) { fn.PropertyLink = nil },
		"leave its specifiers out": func(fn *UFunction) { fn.FunctionFlags = FUNC_NetClient },
	} {
		fn := NewFunction("Feed", pet.FindFunction("Feed").PropertyLink)
		change(fn)
		_, err := classes.Define(ScriptClass{Name: "Cat", Parent: pet, Functions: []*UFunction{fn}})
		assert.ErrorContains(t, err, "class Cat: Feed: ")
		assert.ErrorContains(t, err, remedy)
	}
	assert.Nil(t, classes.FindClass("Cat"))
}
