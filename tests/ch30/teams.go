// Package ch30 holds the tests and exercises of chapter 30, on moving a game to Iris.
package ch30

import (
	"errors"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
)

// Teams decides, on a server, who sees whose soldiers and mines. There are two teams, 0 and 1.
type Teams struct {
	System *iris.UReplicationSystem

	soldiers, mines [2]iris.FNetObjectGroupHandle // by team
}

// Start runs once, before the other three.
func (t *Teams) Start() error {
	var errs [4]error
	for team, name := range []ue.FName{"Red", "Blue"} {
		t.soldiers[team], errs[team] = t.System.CreateGroup(name + "Soldiers")
		t.mines[team], errs[2+team] = t.System.CreateGroup(name + "Mines")
	}
	return errors.Join(
		errors.Join(errs[:]...),
		t.System.AddInclusionFilterGroup(t.soldiers[0]), t.System.AddInclusionFilterGroup(t.soldiers[1]),
		t.System.AddExclusionFilterGroup(t.mines[0]), t.System.AddExclusionFilterGroup(t.mines[1]),
	)
}

// AddSoldier is called once for each soldier.
func (t *Teams) AddSoldier(soldier iris.FNetRefHandle, team int) error {
	return t.System.AddToGroup(t.soldiers[team], soldier)
}

// AddMine is called once for each mine.
func (t *Teams) AddMine(mine iris.FNetRefHandle, team int) error {
	return t.System.AddToGroup(t.mines[team], mine)
}

// Join is called whenever a player picks a team, which may not be the first time.
func (t *Teams) Join(connectionId, team int) error {
	return errors.Join(
		t.System.SetGroupFilterStatus(t.soldiers[team], connectionId, iris.ENetFilterStatus_Allow),
		t.System.SetGroupFilterStatus(t.mines[team], connectionId, iris.ENetFilterStatus_Allow),
		t.System.SetGroupFilterStatus(t.soldiers[1-team], connectionId, iris.ENetFilterStatus_Disallow),
		t.System.SetGroupFilterStatus(t.mines[1-team], connectionId, iris.ENetFilterStatus_Disallow),
	)
}
