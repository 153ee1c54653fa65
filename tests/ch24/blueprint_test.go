// These tests pass as they are. To make them an exercise: replrepl exercise start 24
package ch24

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/sim"
)

// start returns a game with push model on, in which a write before the flush is lost.
func start(t *testing.T) (*play.Game, *ue.Classes) {
	settings, classes := ue.DefaultNetSettings(), play.Classes(t, ue.Register[ATurnstile], ue.Register[UDial])
	settings.LoseWritesBeforeFlush = true
	lamp := object.ScriptClass{Name: "Lamp", Parent: ue.StaticClass[ATurnstile](classes), Blueprint: true}
	watts, err := object.NewProperty(reflect.TypeFor[int32]())
	require.NoError(t, err)
	watts.Name, watts.Replicated, watts.RepNotifyFunc = "Watts", true, "OnRep_Watts"
	volts := watts.Named("Volts")
	volts.Replicated, volts.RepNotifyFunc = true, "OnRep_Volts"
	lamp.Properties = []object.ScriptProperty{
		{UProperty: volts, Lifetime: new(ue.FDoRepLifetimeParams)},
		{UProperty: watts, Lifetime: new(ue.FDoRepLifetimeParams)}, {UProperty: watts.Named("Local")},
	}
	notify := object.NewFunction("OnRep_Watts", nil)
	notify.Func = func(o *ue.UObject, _ []reflect.Value) reflect.Value {
		turnstile := ue.Cast[ATurnstile](o)
		turnstile.Clicks++
		turnstile.Display = int32(variable(turnstile, "Watts").Int())
		return reflect.Value{}
	}
	blow := object.NewFunction("OnRep_Volts", nil)
	blow.Func = func(o *ue.UObject, _ []reflect.Value) reflect.Value {
		ue.Cast[ATurnstile](o).Display = -1
		return reflect.Value{}
	}
	lamp.Functions = []*ue.UFunction{notify, blow}
	_, err = classes.Define(lamp)
	require.NoError(t, err)
	return play.StartWith(t, sim.Config{Classes: classes, Clients: 1, Settings: &settings}), classes
}

// spawn returns an actor that has fallen asleep.
func spawn(t *testing.T, class string) (*play.Game, *ATurnstile) {
	g, classes := start(t)
	actor := g.Server.World.SpawnActorDeferred(classes.FindClass(class))
	actor.FinishSpawning()
	g.Settle()
	return g, ue.Cast[ATurnstile](actor)
}

func variable(s *ATurnstile, name string) reflect.Value {
	return s.GetClass().FindProperty(name).ValueIn(&s.UObject)
}

func set(s *ATurnstile, name string, n int64) {
	ue.RunSetNode(s, s.GetClass().FindProperty(name), func() { variable(s, name).SetInt(n) })
}

const sleeperIsSent = "a sleeper must be flushed before the write, and a push-based property marked"

func TestTheFirstPersonWakesIt(t *testing.T) {
	defer blank.Catch(t)
	g, turnstile := spawn(t, "Turnstile")
	turnstile.Admit()
	g.Settle()
	assert.EqualValues(t, 1, play.On(g, 1, turnstile).Count, sleeperIsSent)
}

func TestEverybodyHearsEachPerson(t *testing.T) {
	defer blank.Catch(t)
	g, turnstile := spawn(t, "Turnstile")
	for range 3 {
		turnstile.Admit()
	}
	assert.EqualValues(t, 3, turnstile.Display, "no Set node calls the notify for the host now")
	assert.EqualValues(t, 3, turnstile.Clicks, "the host hears each person once")
	g.Settle()
	theirs := play.On(g, 1, turnstile)
	require.EqualValues(t, 3, theirs.Count, sleeperIsSent)
	assert.EqualValues(t, 3, theirs.Clicks, "three changes in a frame arrive as one, with one OnRep")
	turnstile.Admit()
	g.Settle()
	assert.EqualValues(t, 4, theirs.Display, "the display follows the count")
	assert.EqualValues(t, 4, theirs.Clicks, "click only for those who are new since the last OnRep")
}

func TestAClientsOverlapCountsNobody(t *testing.T) {
	defer blank.Catch(t)
	g, turnstile := spawn(t, "Turnstile")
	theirs := play.On(g, 1, turnstile)
	theirs.Admit()
	assert.Zero(t, theirs.Count+theirs.Display+theirs.Clicks, "a client's write stays, even if the server saw nobody")
}

func TestALateJoinerHearsNoOldClicks(t *testing.T) {
	defer blank.Catch(t)
	g, turnstile := spawn(t, "Turnstile")
	turnstile.Admit()
	turnstile.Admit()
	theirs := play.On(g, g.Latecomer(), turnstile)
	assert.EqualValues(t, 2, theirs.Display, "the first OnRep is what shows a late joiner the state")
	assert.Zero(t, theirs.Clicks, "the first OnRep, which comes before BeginPlay, is old news")
	turnstile.Admit()
	g.Settle()
	assert.EqualValues(t, 1, theirs.Clicks, "from then on a late joiner hears what the others do")
}

func TestASetNodeNotifiesWhereItRuns(t *testing.T) {
	defer blank.Catch(t)
	g, lamp := spawn(t, "Lamp")
	set(lamp, "Watts", 60)
	assert.EqualValues(t, 60, lamp.Display, "the node calls the notify, after the write")
	set(lamp, "Watts", 60)
	assert.EqualValues(t, 2, lamp.Clicks, "the node does not ask whether the value has changed")
	g.Settle()
	theirs := play.On(g, 1, lamp)
	require.EqualValues(t, 60, theirs.Display, sleeperIsSent)
	set(theirs, "Watts", 40)
	assert.EqualValues(t, 40, theirs.Display, "the node does not ask which machine it is on")
	set(lamp, "Volts", 400)
	assert.EqualValues(t, -1, lamp.Display, "each variable names a notify of its own")
}

func TestASetNodeOnOtherVariables(t *testing.T) {
	defer blank.Catch(t)
	g, lamp := spawn(t, "Lamp")
	set(lamp, "Count", 5)
	assert.Zero(t, lamp.Display, "only a variable that a Blueprint declares has a local RepNotify")
	g.Settle()
	assert.EqualValues(t, 5, play.On(g, 1, lamp).Count, "a variable from C++ is flushed and marked all the same")
	lamp.NetDormancy = ue.DORM_Initial // which a flush would end
	set(lamp, "Local", 1)
	assert.EqualValues(t, 1, variable(lamp, "Local").Int(), "a variable that does not replicate is still written")
	assert.Equal(t, ue.DORM_Initial, lamp.NetDormancy, "a variable that does not replicate is no reason to flush")
}

// UDial is an object that is no actor.
type UDial struct {
	ue.UActorComponent
	Level int32 `ue:"Replicated"`
}

func TestASetNodeOnAComponent(t *testing.T) {
	defer blank.Catch(t)
	_, turnstile := spawn(t, "Turnstile")
	dial := ue.NewObject[UDial](turnstile)
	set := func() { ue.RunSetNode(dial, dial.GetClass().FindProperty("Level"), func() { dial.Level = 3 }) }
	assert.NotPanics(t, set, "only an actor can be flushed, and Cast gives nil for anything else")
	assert.EqualValues(t, 3, dial.Level, "a component's variable is written all the same")
}
