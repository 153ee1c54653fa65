// These tests pass as they are. To make them an exercise: replrepl exercise start 8.2
package ch08

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

// AClub bans Mallory, and writes down who comes and goes.
type AClub struct {
	ue.AGameModeBase
	visits []string
}

func (c *AClub) PreLogin(options string) string {
	if ue.ParseOption(options, "Name") == "Mallory" {
		return "You are banned"
	}
	return ""
}

func (c *AClub) PostLogin(player *ue.APlayerController) {
	c.AGameModeBase.PostLogin(player)
	c.visits = append(c.visits, player.PlayerState.PlayerName+" came")
}

func (c *AClub) Logout(player *ue.APlayerController) {
	c.visits = append(c.visits, player.PlayerState.PlayerName+" left")
}

func openClub(t *testing.T) (*play.Game, *AClub) {
	classes := play.Classes(t, ue.Register[AClub])
	g := play.StartWith(t, sim.Config{Classes: classes, Game: ue.Game{GameMode: ue.StaticClass[AClub](classes)}})
	return g, ue.Cast[AClub](g.Server.World.GetAuthGameMode())
}

func join(t *testing.T, g *play.Game, options sim.JoinOptions) *sim.Machine {
	m, err := g.Join(options)
	require.NoError(t, err)
	return m
}

func messages(g *play.Game, machine int) (names []string) {
	for _, m := range play.Events[trace.MessageReceived](g, machine) {
		names = append(names, m.Name)
	}
	return names
}

func TestALoginTakesFiveRoundTrips(t *testing.T) {
	defer blank.Catch(t)
	g, club := openClub(t)
	ada := join(t, g, sim.JoinOptions{Options: "?Name=Ada"})
	g.Run(9)
	assert.False(t, g.Connected(ada))
	g.Step()
	assert.True(t, g.Connected(ada), "each message, in its turn, moves the login on by one state")
	assert.Equal(t, []string{"NMT_Hello", "NMT_Login", "NMT_Netspeed", "NMT_Join"}, messages(g, 0))
	assert.Equal(t, []string{"NMT_Challenge", "NMT_Welcome"}, messages(g, 1))
	assert.Equal(t, []string{"Ada came"}, club.visits)
}

func TestAClientCannotSkipPreLogin(t *testing.T) {
	defer blank.Catch(t)
	g, club := openClub(t)
	mallory := join(t, g, sim.JoinOptions{Options: "?Name=Mallory"})
	g.Run(4) // the Hello is on its way
	mallory.ServerConnection().SendControlMessage(&wire.NMT_Join{})
	g.Run(2)
	assert.Empty(t, club.visits, "NMT_Join is in turn only after a welcome")
	if closed := play.Events[trace.ConnectionClosed](g, 0); assert.Len(t, closed, 1,
		"a message out of turn ends the connection") {
		assert.Equal(t, trace.BadData, closed[0].Cause)
	}
}

func TestAClientCannotJoinTwice(t *testing.T) {
	defer blank.Catch(t)
	g, club := openClub(t)
	ada := join(t, g, sim.JoinOptions{Options: "?Name=Ada"})
	g.Run(10)
	ada.ServerConnection().SendControlMessage(&wire.NMT_Join{})
	g.Run(3)
	assert.Equal(t, []string{"Ada came", "Ada left"}, club.visits,
		"a state cannot be entered again, or one client could have many pawns")
}

func TestPreLoginRefusesWithItsOwnWords(t *testing.T) {
	defer blank.Catch(t)
	g, club := openClub(t)
	mallory := join(t, g, sim.JoinOptions{Options: "?Name=Mallory"})
	g.Settle()
	assert.Equal(t, "You are banned", mallory.ServerConnection().CloseReason)
	assert.Empty(t, club.visits, "a refused player gets neither PostLogin nor Logout")
}

func TestAnotherBuildIsRefusedBeforePreLogin(t *testing.T) {
	defer blank.Catch(t)
	g, _ := openClub(t)
	bob := join(t, g, sim.JoinOptions{Settings: func(s *ue.NetSettings) { s.NetworkVersion++ }})
	g.Settle()
	assert.Equal(t, trace.VersionMismatch, bob.ServerConnection().CloseCause)
	assert.Equal(t, []string{"NMT_Hello"}, messages(g, 0))
}

func TestLogoutComesAtOnceOnlyIfTheGoodbyeArrives(t *testing.T) {
	defer blank.Catch(t)
	g, club := openClub(t)
	ada, bob := join(t, g, sim.JoinOptions{Options: "?Name=Ada"}), join(t, g, sim.JoinOptions{Options: "?Name=Bob"})
	g.Settle()
	club.visits = nil
	g.Network.SetCut(bob.Name, true)
	g.Leave(ada)
	g.Leave(bob)
	g.Network.SetCut(bob.Name, false)
	g.Run(2)
	assert.Equal(t, []string{"Ada left"}, club.visits)
	g.Run(61 * g.TickRate())
	assert.Equal(t, []string{"Ada left", "Bob left"}, club.visits,
		"a goodbye is said once, so a lost one costs a timeout")
}
