// These tests pass as they are. To make them an exercise: replrepl exercise start 14
package ch14

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/trace"
)

type FHit struct {
	Bone   ue.FName
	Damage int32
	Marks  []uint8
}

// AMirror keeps the arguments of its latest call.
type AMirror struct {
	ue.AActor
	Got []any

	Numbers func(
		bool, uint8, int8, int16, uint16, int32, uint32, int64, uint64, float32, float64, ue.ENetRole,
	) `ue:"NetMulticast,Reliable"`
	Values func(
		string, ue.FName, ue.FVector, ue.FRotator, ue.FVector_NetQuantize, FHit, []FHit, [3]int32,
	) `ue:"NetMulticast,Reliable"`
	Objects func(*ASpeaker, *UHorn, *ue.UClass, *ue.UObject, []*ASpeaker) `ue:"Server,Reliable"`
	Report  func(damage int32, critical bool, hit FHit)                   `ue:"NetMulticast,Reliable"`
}

func (m *AMirror) Construct() {
	m.AActor.Construct()
	m.BReplicates = true
}

func (m *AMirror) Numbers_Implementation(
	a bool, b uint8, c int8, d int16, e uint16, f int32, g uint32, h int64, i uint64, j float32, k float64,
	l ue.ENetRole,
) {
	m.Got = []any{a, b, c, d, e, f, g, h, i, j, k, l}
}

func (m *AMirror) Values_Implementation(
	a string, b ue.FName, c ue.FVector, d ue.FRotator, e ue.FVector_NetQuantize, f FHit, g []FHit, h [3]int32,
) {
	m.Got = []any{a, b, c, d, e, f, g, h}
}

func (m *AMirror) Objects_Implementation(a *ASpeaker, b *UHorn, c *ue.UClass, d *ue.UObject, e []*ASpeaker) {
	m.Got = []any{a, b, c, d, e[0], e[1]}
}

func (m *AMirror) Report_Implementation(damage int32, critical bool, hit FHit) {
	m.Got = []any{damage, critical, hit}
}

func newMirror(t *testing.T, g *play.Game) (original, copied *AMirror) {
	original = ue.SpawnActor[AMirror](g.Server.World)
	original.SetOwner(g.Controller(g.Clients[0]))
	g.Settle()
	copied = play.On(g, 1, original)
	require.NotNil(t, copied, "the login is made of calls, whose parameters must be read as they were written")
	return original, copied
}

func TestParametersOfEveryType(t *testing.T) {
	defer blank.Catch(t)
	g, _ := start(t)
	m, copied := newMirror(t, g)
	hit := FHit{"Head", 40, []uint8{1, 0, 2}}
	for name, call := range map[string]func(){
		"numbers": func() {
			m.Numbers(true, 255, -128, -300, 65535, -7, 1<<31, -1<<60, 1<<63, 0.1, 1e300, ue.ROLE_Authority)
		},
		"zeroes": func() { m.Numbers(false, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ue.ROLE_None) },
		"values": func() {
			m.Values("é世", "Tag", ue.FVector{X: 0.5}, ue.FRotator{Yaw: 90}, ue.FVector_NetQuantize{Z: -12}, hit,
				[]FHit{hit, hit}, [3]int32{0, 5, 0})
		},
		"a struct that is mostly zero": func() { m.Report(0, false, FHit{Bone: "Arm", Marks: []uint8{1}}) },
		"only its last member is zero": func() { m.Report(0, true, FHit{Bone: "Arm", Damage: 1}) },
	} {
		call()
		g.Settle()
		assert.Equal(t, m.Got, copied.Got, "a parameter is sent whole, if any part of it is not zero (%s)", name)
	}
}

func TestReferencesFromAClient(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	m, copied := newMirror(t, g)
	own, icon := play.On(g, 1, s), g.Server.World.Classes().Asset("/Game/Icon")
	decoy := ue.SpawnActor[ASpeaker](g.Clients[0].World)
	copied.Objects(own, own.Horn, own.GetClass(), icon, []*ASpeaker{decoy, own})
	g.Settle()
	require.Len(t, m.Got, 6)
	for i, want := range []any{s, s.Horn, s.GetClass(), icon, (*ASpeaker)(nil), s} {
		assert.Same(t, want, m.Got[i], "the server gets its own object, or nil for one that only the client has")
	}
}

// report makes a call, and returns how many bits it took.
func report(g *play.Game, m *AMirror, damage int32, critical bool, hit FHit) (total int) {
	g.Forget()
	m.Report(damage, critical, hit)
	g.Settle()
	for _, packet := range play.Events[trace.PacketSent](g, 0) {
		for _, bunch := range packet.Bunches {
			if len(bunch.Items) > 0 && bunch.Items[0].Name == "Report" {
				total += bunch.Bits
			}
		}
	}
	return total
}

func TestAZeroCostsOneBit(t *testing.T) {
	defer blank.Catch(t)
	g, _ := start(t)
	m, _ := newMirror(t, g)
	bits := func(damage int32, critical bool) int { return report(g, m, damage, critical, FHit{}) }
	assert.Equal(t, 32, bits(25, false)-bits(0, false), "a parameter that is zero is left out")
	assert.Equal(t, bits(0, false), bits(0, true), "a bool is its own flag")
}

func TestAStructIsComparedWithItsDefaults(t *testing.T) {
	defer blank.Catch(t)
	g, _ := start(t)
	m, copied := newMirror(t, g)
	allLeftOut := report(g, m, 0, false, FHit{})
	// This is what "int32 Damage = 1;" does in a C++ struct.
	m.GetClass().FindFunction("Report").PropertyLink[2].Struct.Defaults = reflect.ValueOf(FHit{Damage: 1})
	report(g, m, 0, false, FHit{Damage: 0})
	assert.Equal(t, m.Got, copied.Got,
		"a parameter may be left out only if it equals what the reader starts with, which is newParameters")
	assert.Equal(t, allLeftOut, report(g, m, 0, false, FHit{Damage: 1}), "a struct with its defaults costs one bit")
}

func TestArgumentsAreWrittenAtTheCall(t *testing.T) {
	defer blank.Catch(t)
	g, _ := start(t)
	m, copied := newMirror(t, g)
	marks := []uint8{1}
	m.Report(1, false, FHit{Bone: "Arm", Marks: marks})
	marks[0] = 2
	g.Settle()
	assert.Equal(t, []any{
		int32(1), false, FHit{Bone: "Arm", Marks: []uint8{1}},
	}, copied.Got, "the packet leaves later, but its bits are already made")
}

// ASwitchboard has two calls that differ by three bools.
type ASwitchboard struct {
	ASpeaker
	Reset func()             `ue:"Client,Reliable"`
	Flip  func(a, b, c bool) `ue:"Client,Reliable"`
}

func (*ASwitchboard) Reset_Implementation()            {}
func (*ASwitchboard) Flip_Implementation(_, _, _ bool) {}

func TestABoolIsItsOwnFlag(t *testing.T) {
	defer blank.Catch(t)
	g, s := start(t)
	board := ue.SpawnActor[ASwitchboard](g.Server.World)
	board.SetOwner(s)
	g.Settle()
	g.Forget()
	board.Reset()
	board.Flip(true, false, true)
	g.Step()
	bunches := play.Events[trace.PacketSent](g, 0)[0].Bunches
	assert.Equal(t, 3, bunches[1].Bits-bunches[0].Bits, "a bool costs one bit, true or false, and needs no flag")
}
