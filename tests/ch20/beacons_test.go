// These tests pass as they are. To make them an exercise: replrepl exercise start 20
package ch20

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/tests/internal/blank"
	"github.com/replbook/replbook/tests/internal/play"
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/beacon"
)

// serve starts a game with one player, and a host with one seat to give.
func serve(t *testing.T) *play.Game {
	g := play.Start(t, 1, beacon.Register, ue.Register[ASeat], ue.Register[AUsher],
		ue.Register[ABoxSeat], ue.Register[ADoorman])
	world := g.Server.World
	host, usher := ue.SpawnActor[beacon.AOnlineBeaconHost](world), ue.SpawnActor[AUsher](world)
	usher.ClientBeaconActorClass, usher.Seats = ue.StaticClass[ASeat](world.Classes()), 1
	s, err := g.Network.Listen("server:15000")
	require.NoError(t, err)
	require.NoError(t, host.InitHost(s))
	require.NoError(t, host.RegisterHost(usher))
	host.PauseBeaconRequests(false)
	return g
}

// ABoxSeat is a second type of beacon.
type ABoxSeat struct{ ASeat }

// ADoorman serves it, and counts those who arrive.
type ADoorman struct {
	AUsher
	Greeted int
}

func (d *ADoorman) OnClientConnected(*beacon.AOnlineBeaconClient) { d.Greeted++ }

// connect starts a beacon on a new machine, which is not in the game.
func connect[T any](t *testing.T, g *play.Game) *T {
	m, err := g.AddMachine(nil)
	require.NoError(t, err)
	s, err := g.Network.Listen(m.Name)
	require.NoError(t, err)
	actor := m.World.SpawnActorDeferred(ue.StaticClass[T](m.World.Classes()))
	actor.FinishSpawning()
	require.NoError(t, ue.Cast[beacon.AOnlineBeaconClient](actor).InitClient(s, "server:15000"))
	return ue.Cast[T](actor)
}

func TestTheLastSeatGoesToOnePlayer(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	ada, bob := connect[ASeat](t, g), connect[ASeat](t, g)
	g.Run(30)
	assert.Equal(t, []bool{true}, ada.Verdicts, "the first to ask gets the seat")
	assert.Equal(t, []bool{false}, bob.Verdicts, "a seat is taken when it is granted, not when its player joins")

	ada.ServerReserve()
	g.Run(30)
	assert.Equal(t, []bool{true, true}, ada.Verdicts, "a client may ask twice, and still holds its one seat")
}

func TestASeatIsFreedWhenItsHolderGoes(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	_, bob, cy := connect[ASeat](t, g), connect[ASeat](t, g), connect[ASeat](t, g)
	g.Run(30)
	bob.DestroyBeacon()
	g.Run(30)
	cy.ServerReserve()
	g.Run(30)
	assert.Equal(t, []bool{false, false}, cy.Verdicts, "a client that was refused has no seat to give back")

	g.Network.SetCut("c2", true) // the holder's machine loses power
	g.Run(46 * g.TickRate())
	cy.ServerReserve()
	g.Run(30)
	assert.Equal(t, []bool{false, false, true}, cy.Verdicts,
		"a client need not say goodbye; its timeout must free the seat")
}

func TestTheClientIsToldTheTwinsNetGUID(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	seat := connect[ASeat](t, g)
	g.Run(9)
	require.NotNil(t, seat.GetNetDriver(), "a beacon of a type that the host serves must not be refused")
	assert.NotZero(t, seat.GetNetDriver().GuidCache.NetGUIDLookup[&seat.UObject],
		"the client must be sent the twin's NetGUID, and only AssignNewNetGUID_Server gives it one this early")
}

func TestAnAnswerTakesSixRoundTrips(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	seat := connect[ASeat](t, g)
	g.Run(11)
	assert.Empty(t, seat.Verdicts, "the client may not be called until it has acked its NetGUID")
	g.Step()
	assert.NotEmpty(t, seat.Verdicts, "the twin must own its connection, replicate, and call ClientOnConnected")
	assert.Equal(t, ue.ROLE_AutonomousProxy, seat.Role,
		"the client's beacon is its autonomous proxy, as a controller is")
}

func TestTheTwinWaitsUntilTheClientHasItsNetGUID(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	g.DropNext("c2", "NMT_BeaconAssignGUID")
	seat := connect[ASeat](t, g)
	g.Run(60)
	assert.Len(t, seat.GetWorld().Actors(), 1,
		"channels keep no order among themselves: the twin's overtook its NetGUID, "+
			"and the client spawned a second actor")
	assert.Equal(t, []bool{true}, seat.Verdicts, "the handshake must go on once its lost message has been resent")
}

func TestAnUnknownTypeIsToldSo(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	query := connect[beacon.AMatchQuery](t, g)
	g.Run(30)
	assert.Contains(t, query.FailureReason, "MatchQuery",
		"refuse with a reason that names the type, or the client is left to guess")
}

func TestEachTypeHasItsOwnHostObject(t *testing.T) {
	defer blank.Catch(t)
	g := serve(t)
	doorman := ue.SpawnActor[ADoorman](g.Server.World)
	doorman.ClientBeaconActorClass, doorman.Seats = ue.StaticClass[ABoxSeat](g.Server.World.Classes()), 2
	for _, actor := range g.Server.World.Actors() {
		if host := ue.Cast[beacon.AOnlineBeaconHost](actor); host != nil {
			require.NoError(t, host.RegisterHost(doorman))
		}
	}
	connect[ASeat](t, g)
	ada, bob, cy := connect[ABoxSeat](t, g), connect[ABoxSeat](t, g), connect[ABoxSeat](t, g)
	g.Run(30)
	assert.Equal(t, 3, doorman.Greeted, "the host object of the beacon's own type is told of each client that connects")
	assert.Equal(t, []bool{true, true, false}, slices.Concat(ada.Verdicts, bob.Verdicts, cy.Verdicts),
		"an usher gives as many seats as its Seats says")
}
