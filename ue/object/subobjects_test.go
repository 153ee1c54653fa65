package object

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
)

func TestManySubobjectsAreFoundAndRemovedOneAtATime(t *testing.T) {
	const count = 2000
	class := NewClasses().ByType(reflect.TypeFor[UObject]())
	outer := class.NewObject(nil, "Outer")
	for i := range count {
		class.NewSubobject(outer, core.FName(fmt.Sprint("Gem", i)))
	}
	gems := outer.Subobjects()
	gems[7].SetNetAddressable()
	assert.Len(t, outer.inners.candidates("gEM7"), 1, "a search looks at namesakes alone")
	assert.Same(t, gems[7], outer.FindSubobject("gEM7"))
	assert.Nil(t, outer.FindSubobject("Gem8"), "its name is not stable")
	assert.Same(t, gems[8], StaticFindObjectFast(outer, "Gem8"))

	copied := 0
	for _, gem := range gems[:count-1] {
		before := outer.inners.list
		gem.MarkPendingKill()
		if &before[0] != &outer.inners.list[0] {
			copied += len(before)
		}
		require.Nil(t, StaticFindObjectFast(outer, gem.name))
	}
	assert.LessOrEqual(t, copied, 2*count, "the list is not copied for each removal")
	assert.Equal(t, gems[count-1:], outer.Subobjects())
	assert.Len(t, outer.inners.byName, 1)
}

func TestAFixedArrayIsListedOnceHoweverLongItIs(t *testing.T) {
	classes := NewClasses()
	p, err := NewProperty(reflect.TypeFor[[MaxArrayLength]byte]())
	require.NoError(t, err)
	p.Name, p.Replicated = "Bytes", true
	class, err := classes.Define(ScriptClass{
		Name: "Blob", Parent: classes.ByType(reflect.TypeFor[UObject]()),
		Properties: []ScriptProperty{{p, &FDoRepLifetimeParams{Condition: COND_OwnerOnly}}},
	})
	require.NoError(t, err)
	require.Len(t, class.Lifetime, MaxArrayLength)
	last := FLifetimeProperty{MaxArrayLength - 1, FDoRepLifetimeParams{Condition: COND_OwnerOnly}}
	assert.Equal(t, last, class.Lifetime[MaxArrayLength-1])

	out := LifetimeProps{listed: map[*UProperty]FDoRepLifetimeParams{}}
	class.listScriptProps(&out)
	assert.Len(t, out.listed, 1, "the work of listing is by property, and not by element")
}
