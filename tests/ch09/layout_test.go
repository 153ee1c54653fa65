// These tests pass as they are. To make them an exercise: replrepl exercise start 9
package ch09

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
)

// soldierCmds returns the soldier's layout, and the Cmds that follow those of AActor.
func soldierCmds(t *testing.T) (*ue.FRepLayout, []*ue.FRepLayoutCmd) {
	class := ue.StaticClass[ASoldier](play.Classes(t, ue.Register[ASoldier]))
	var layout ue.FRepLayout
	layout.InitFromObjectClass(class)
	return &layout, layout.Cmds[layout.Parents[len(class.Super.ClassReps)].CmdStart:]
}

func TestAClassIsFlattenedIntoLeaves(t *testing.T) {
	defer blank.Catch(t)
	type row struct {
		Handle int
		Name   string
		Type   ue.ERepLayoutCmdType
	}
	_, cmds := soldierCmds(t)
	var rows []row
	for _, cmd := range cmds {
		rows = append(rows, row{cmd.RelativeHandle, cmd.Name, cmd.Type})
	}
	assert.Equal(t, []row{
		{12, "Health", ue.REPCMD_PropertyInt},
		{13, "Shield.Now", ue.REPCMD_PropertyInt},
		{14, "Shield.Max", ue.REPCMD_PropertyInt},
		{15, "Ammo[0]", ue.REPCMD_PropertyInt},
		{16, "Ammo[1]", ue.REPCMD_PropertyInt},
		{17, "Kills", ue.REPCMD_PropertyInt},
		{18, "Aim", ue.REPCMD_Property},
		{19, "Armour.Worn", ue.REPCMD_PropertyBool},
		{20, "Armour.Plates.Now", ue.REPCMD_PropertyInt},
		{21, "Armour.Plates.Max", ue.REPCMD_PropertyInt},
		{22, "Medals", ue.REPCMD_DynamicArray},
		{1, "", ue.REPCMD_PropertyInt},
		{0, "", ue.REPCMD_Return},
		{23, "Luck", ue.REPCMD_PropertyFloat},
	}, rows, "a plain struct gives its members, one with NetSerialize is one leaf, "+
		"and an array's element has handles of its own")
}

// AVeteran has a second array.
type AVeteran struct {
	ASoldier
	Scars []FGauge `ue:"Replicated"`
}

func TestEachCmdKnowsItsParent(t *testing.T) {
	defer blank.Catch(t)
	var layout ue.FRepLayout
	layout.InitFromObjectClass(ue.StaticClass[AVeteran](play.Classes(t, ue.Register[AVeteran])))
	for i, parent := range layout.Parents {
		require.Less(t, parent.CmdStart, parent.CmdEnd, "%s must have a Cmd", parent.Name)
		for _, cmd := range layout.Cmds[parent.CmdStart:parent.CmdEnd] {
			assert.Equal(t, i, cmd.ParentIndex,
				"every Cmd needs its ParentIndex, which leads to its condition and its OnRep: a %v of %s lacks it",
				cmd.Type, parent.Name)
		}
	}
}

func TestEachMemberHasAPlaceOfItsOwn(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	joe.Shield = FGauge{Now: 35, Max: 50, Shown: 7}
	require.Nil(t, g.Sim.Settle(), "members that share a place in the shadow undo each other's copies in every frame")
	assert.Equal(t, FGauge{Now: 35, Max: 50}, play.On(g, 1, joe).Shield,
		"a member's offset is its struct's plus its own, both in the object and in the shadow")
}

func TestObjectsOfAClassShareOneLayout(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	ann := ue.SpawnActor[ASoldier](g.Server.World)
	g.Settle()
	driver := g.Connection(g.Clients[0]).Driver
	joes, anns := driver.GetReplicationChangeListMgr(&joe.UObject), driver.GetReplicationChangeListMgr(&ann.UObject)
	assert.Same(t, joes.RepLayout, anns.RepLayout, "a layout describes a type")
	assert.NotSame(t, joes, anns, "a shadow belongs to one object")
}

func TestAStructHasOneOnRep(t *testing.T) {
	defer blank.Catch(t)
	g, joe := enlist(t)
	for _, shield := range []FGauge{{Now: 50, Max: 50}, {Now: 35, Max: 50}} {
		joe.Shield = shield
		g.Settle()
	}
	assert.Equal(t, []FGauge{{}, {Now: 50, Max: 50}}, play.On(g, 1, joe).oldShields,
		"the OnRep belongs to the Parent: it runs once an update, with the whole old value")
}
