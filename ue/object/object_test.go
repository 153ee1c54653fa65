package object

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/core"
)

type EMood uint8

func (EMood) EnumNames() []string { return []string{"Calm", "Cross", "Wild"} }

type FPouch struct {
	Coins []int32
	Note  string `ue:"NotReplicated"`
}

type UCollar struct{ UObject }

type UPet struct {
	UObject
	Mood    EMood    `ue:"ReplicatedUsing=OnRep_Mood"`
	Paws    [4]bool  `ue:"Replicated"`
	Pouches []FPouch `ue:"Replicated"`
	Friend  *UPet    `ue:"Replicated"`
	Collar  *UCollar
	Fed     int32

	Feed func(amount int32) `ue:"Server,Reliable,WithValidation,Params=amount"`

	callspace FunctionCallspace
	sent      []string
}

func (p *UPet) Construct() {
	p.Pouches, p.callspace = []FPouch{{Coins: []int32{1}}}, FunctionCallspace_Local
	p.Collar = Cast[UCollar](CreateDefaultSubobject(&p.UObject, reflect.TypeFor[UCollar](), "Collar"))
}

func (p *UPet) GetLifetimeReplicatedProps(out *LifetimeProps) {
	AddLifetime(out, &p.Paws, FDoRepLifetimeParams{})
	AddLifetime(out, &p.Mood, FDoRepLifetimeParams{Condition: COND_OwnerOnly})
}

func (p *UPet) OnRep_Mood(EMood)                                  {}
func (p *UPet) Feed_Implementation(amount int32)                  { p.Fed += amount }
func (p *UPet) Feed_Validate(amount int32) bool                   { return amount > 0 }
func (p *UPet) GetFunctionCallspace(*UFunction) FunctionCallspace { return p.callspace }

func (p *UPet) CallRemoteFunction(fn *UFunction, _ []reflect.Value) {
	p.sent = append(p.sent, fn.GetName())
}

type UDog struct{ UPet }

func (d *UDog) Feed_Implementation(amount int32) { d.UPet.Feed_Implementation(2 * amount) }

func register[T any](t *testing.T, classes *Classes) *UClass {
	t.Helper()
	class, err := classes.Register(reflect.TypeFor[T]())
	require.NoError(t, err)
	return class
}

func property[T any](t *testing.T, name string) *UProperty {
	t.Helper()
	p, err := NewProperty(reflect.TypeFor[T]())
	require.NoError(t, err)
	return p.Named(name)
}

func TestAClassIsReadFromItsGoType(t *testing.T) {
	classes := NewClasses()
	dog := register[UDog](t, classes)
	assert.Same(t, dog, classes.FindClass("udog"))
	assert.Same(t, classes.FindClass("Pet"), dog.Super)
	assert.Equal(t, "/Script/CoreUObject.Dog", dog.GetPathName())

	var fields []string
	for _, field := range dog.NetFields {
		fields = append(fields, field.Name())
	}
	assert.Equal(t, []string{"Feed", "Friend", "Mood", "Paws", "Pouches"}, fields, "numbered by name")
	assert.Len(t, dog.ClassReps, 7, "each paw counts")
	require.Len(t, dog.Lifetime, 5, "only what was listed")
	assert.Equal(t, FLifetimeProperty{0, FDoRepLifetimeParams{Condition: COND_OwnerOnly}}, dog.Lifetime[0])
	assert.Equal(t, 2, dog.FindProperty("mood").Enum.Width())
	assert.Equal(t, "amount", dog.FindFunction("feed").PropertyLink[0].Name)
}

func TestAnRPCGoesWhereItsCallspaceSays(t *testing.T) {
	class := register[UDog](t, NewClasses())
	for callspace, want := range map[FunctionCallspace][2]int{
		FunctionCallspace_Absorbed: {0, 0}, FunctionCallspace_Local: {6, 0},
		FunctionCallspace_Remote: {0, 1}, FunctionCallspace_Local | FunctionCallspace_Remote: {6, 1},
	} {
		pet := Cast[UPet](class.NewObject(nil, "Rex"))
		pet.callspace = callspace
		pet.Feed(3) // through the base, and still the override runs
		assert.Equal(t, want, [2]int{int(pet.Fed), len(pet.sent)})
	}
	assert.Zero(t, Cast[UPet](class.GetDefaultObject()).Fed)
}

func TestCastsAndReferences(t *testing.T) {
	classes := NewClasses()
	dogClass := register[UDog](t, classes)
	dog, pet := dogClass.NewObject(nil, "Rex"), dogClass.Super.NewObject(nil, "Tom")
	assert.Same(t, dog, Base(Cast[UPet](dog)))
	assert.Nil(t, Cast[UDog](pet))
	assert.Nil(t, Base((*UDog)(nil)))

	toDog, toDogClass := property[*UPet](t, ""), property[*UClass](t, "")
	toDog.PropertyClass, toDogClass.PropertyClass = "Dog", "Dog"
	assert.True(t, toDog.Accepts(dog))
	assert.False(t, toDog.Accepts(pet))
	assert.True(t, toDogClass.Accepts(&dogClass.UObject))
	assert.False(t, toDogClass.Accepts(&dogClass.Super.UObject))
	assert.False(t, toDogClass.Accepts(dog))
}

func TestSubobjects(t *testing.T) {
	classes := NewClasses()
	class := register[UPet](t, classes)
	pet := class.NewObject(nil, "Tom")
	collar := pet.FindSubobject("collar")
	assert.Same(t, class.GetDefaultObject().FindSubobject("Collar"), collar.GetArchetype())
	assert.True(t, collar.IsNameStableForNetworking())
	assert.False(t, collar.IsFullNameStableForNetworking())

	spare := collar.GetClass().NewSubobject(pet, "")
	assert.Same(t, collar.GetClass().GetDefaultObject(), spare.GetArchetype())
	spare.MarkPendingKill()
	assert.Equal(t, []*UObject{collar}, pet.Subobjects())
	assert.NotEqual(t, spare.GetName(), collar.GetClass().NewSubobject(pet, "").GetName())
	pet.MarkPendingKill()
	assert.True(t, collar.IsPendingKill())

	crate := classes.Asset("/Game/Meshes/Crate")
	assert.Same(t, crate, classes.FindObject(classes.FindObject(nil, "/game/meshes/crate"), "Crate"))
	assert.True(t, crate.IsSupportedForNetworking())
}

func TestCopyAndFormat(t *testing.T) {
	class := register[UPet](t, NewClasses())
	o := class.NewObject(nil, "Tom")
	pet := Cast[UPet](o)
	format := func(name string) string {
		p := class.FindProperty(name)
		return p.Format(p.ValueIn(o), (*UObject).GetName)
	}
	p := class.FindProperty("Pouches")
	p.Copy(p.ValueIn(o)).Interface().([]FPouch)[0].Coins[0] = 9
	assert.Equal(t, `[{Coins: [1], Note: ""}]`, format("Pouches"))

	pet.Mood, pet.Friend = 1, pet
	assert.Equal(t, "Cross Tom [false, false, false, false]", format("Mood")+" "+format("Friend")+" "+format("Paws"))
	o.MarkPendingKill()
	assert.Equal(t, "nil", format("Friend"))
}

func TestDirtyMarks(t *testing.T) {
	class := register[UPet](t, NewClasses())
	o := class.NewObject(nil, "Tom")
	class.FindProperty("Paws").MarkDirty(o)
	assert.Equal(t, DirtyBits(0b11110), TakeDirty(o))
	assert.Zero(t, TakeDirty(o))

	(&UProperty{RepIndex: 70, ArrayDim: 1}).MarkDirty(o)
	assert.True(t, TakeDirty(o).Has(70))

	var array FFastArraySerializer
	var a, b FFastArraySerializerItem
	array.MarkItemDirty(&a)
	array.MarkItemDirty(&b)
	array.MarkItemDirty(&a)
	assert.Equal(t, []FFastArraySerializerItem{{1, 2}, {2, 1}}, []FFastArraySerializerItem{a, b})
	assert.EqualValues(t, 3, array.ArrayReplicationKey)
}

func scriptedPet(t *testing.T, classes *Classes, member *UProperty) *UClass {
	t.Helper()
	member.Replicated = true
	class, err := classes.Define(ScriptClass{
		Name: "Dog", Parent: register[UDog](t, classes),
		Properties: []ScriptProperty{{member, &FDoRepLifetimeParams{}}},
	})
	require.NoError(t, err)
	return class
}

func TestAScriptedClassExtendsItsParent(t *testing.T) {
	classes := NewClasses()
	class := scriptedPet(t, classes, property[core.FVector](t, "Bone"))
	assert.Same(t, class, classes.FindClass("Dog"), "it hides the native one")
	assert.Len(t, class.Lifetime, 6)

	o := class.NewObject(nil, "Rex")
	bone := class.FindProperty("Bone")
	bone.ValueIn(o).Set(reflect.ValueOf(core.FVector{X: 1, Y: 2, Z: 3}))
	Cast[UDog](o).Feed(1)
	assert.Equal(t, core.FVector{X: 1, Y: 2, Z: 3}, bone.ValueIn(o).Interface())
	assert.EqualValues(t, 2, Cast[UPet](o).Fed)

	forgetful, err := classes.Define(ScriptClass{Name: "Pup", Parent: class, NoSuperLifetime: true})
	require.NoError(t, err)
	assert.Empty(t, forgetful.Lifetime)
}

func TestChecksumFollowsTheWire(t *testing.T) {
	checksum := func(member *UProperty) uint32 {
		classes := NewClasses()
		scriptedPet(t, classes, member)
		return classes.Checksum()
	}
	plain := checksum(property[int32](t, "Age"))
	assert.Equal(t, plain, checksum(property[int32](t, "Age")))
	for _, other := range []*UProperty{property[int16](t, "Age"), property[[]int32](t, "Age"),
		property[int32](t, "Size")} {
		assert.NotEqual(t, plain, checksum(other))
	}
}

func TestChecksumSeesAnUnlistedPropertyMove(t *testing.T) {
	checksum := func(names ...string) uint32 {
		classes := NewClasses()
		script := ScriptClass{Name: "Dog", Parent: register[UDog](t, classes)}
		for _, name := range names {
			p := ScriptProperty{UProperty: property[int32](t, name)}
			if p.Replicated = true; name == "Listed" {
				p.Lifetime = &FDoRepLifetimeParams{}
			}
			script.Properties = append(script.Properties, p)
		}
		_, err := classes.Define(script)
		require.NoError(t, err)
		return classes.Checksum()
	}
	assert.NotEqual(t, checksum("Listed", "Unlisted"), checksum("Unlisted", "Listed"),
		"the listed one's handle differs")
}
