package beacon_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/beacon"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
	"github.com/replbook/replbook/ue/wire"
)

const hostAddress = "server:15000"

// AProbe counts its callbacks, and has a property and RPCs that end things from inside a packet.
type AProbe struct {
	beacon.AOnlineBeaconClient
	Seat               int32 `ue:"Replicated"`
	Connects, Failures int

	ClientHangUp   func() `ue:"Client,Reliable"`
	ServerStopHost func() `ue:"Server,Reliable"`
	host           *beacon.AOnlineBeaconHost
}

func (p *AProbe) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	p.AOnlineBeaconClient.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &p.Seat)
}

func (p *AProbe) OnConnected()                   { p.Connects++ }
func (p *AProbe) OnFailure()                     { p.Failures++ }
func (p *AProbe) ClientHangUp_Implementation()   { p.DestroyBeacon() }
func (p *AProbe) ServerStopHost_Implementation() { p.host.DestroyBeacon() }

type AProbeHost struct {
	beacon.AOnlineBeaconHostObject
	Came, Went int32
}

func (h *AProbeHost) OnClientConnected(c *beacon.AOnlineBeaconClient) {
	h.Came++
	ue.Cast[AProbe](c).Seat = h.Came
}

func (h *AProbeHost) NotifyClientDisconnected(*beacon.AOnlineBeaconClient) { h.Went++ }

type rig struct {
	*sim.Sim
	t      *testing.T
	host   *beacon.AOnlineBeaconHost
	probes *AProbeHost
	ports  int
}

func newRig(t *testing.T, config sim.Config) *rig {
	config.Classes, config.Clients = ue.NewClasses(), 2
	require.NoError(t, beacon.Register(config.Classes))
	require.NoError(t, ue.Register[AProbe](config.Classes))
	require.NoError(t, ue.Register[AProbeHost](config.Classes))
	s, err := sim.New(config)
	require.NoError(t, err)
	r := &rig{
		Sim: s, t: t,
		host:   ue.SpawnActor[beacon.AOnlineBeaconHost](s.Server.World),
		probes: ue.SpawnActor[AProbeHost](s.Server.World),
	}
	queries := ue.SpawnActor[beacon.AOnlineBeaconHostObject](s.Server.World)
	queries.ClientBeaconActorClass = ue.StaticClass[beacon.AMatchQuery](config.Classes)
	r.probes.ClientBeaconActorClass = ue.StaticClass[AProbe](config.Classes)
	require.NoError(t, r.host.InitHost(r.listen(hostAddress)))
	require.NoError(t, r.host.RegisterHost(queries))
	require.NoError(t, r.host.RegisterHost(r.probes))
	r.host.PauseBeaconRequests(false)
	return r
}

func (r *rig) listen(address string) socket.Socket {
	s, err := r.Network.Listen(address)
	require.NoError(r.t, err)
	return s
}

func (r *rig) outsider() *sim.Machine {
	m, err := r.AddMachine(nil)
	require.NoError(r.t, err)
	return m
}

func connect[T any](r *rig, m *sim.Machine) *T {
	actor := ue.SpawnActor[T](m.World)
	r.ports++
	client := ue.Cast[beacon.AOnlineBeaconClient](any(actor).(ue.Object))
	require.NoError(r.t, client.InitClient(r.listen(fmt.Sprint(m.Name, ":", r.ports)), hostAddress))
	return actor
}

func TestAQueryIsAnsweredWithoutALogin(t *testing.T) {
	for _, profile := range []ue.Profile{ue.UE421, ue.UE50} {
		for seed := range uint64(10) {
			settings := ue.DefaultNetSettings()
			settings.Profile = profile
			r := newRig(t, sim.Config{Seed: seed, Settings: &settings})
			r.Run(300)
			r.Network.SetEmulation("", socket.FPacketSimulationSettings{PktLoss: 10, PktDup: 10, PktOrder: 1})
			m := r.outsider()
			q := connect[beacon.AMatchQuery](r, m)
			r.Run(150)
			require.Equal(t, []string{"Player1", "Player2"}, q.Players, "seed %d: %s", seed, q.FailureReason)
			assert.InDelta(t, 13, q.MatchSeconds, 3)
			assert.Len(t, m.World.Actors(), 1, "the beacon is all that the machine has")
			assert.Len(t, r.Clients[0].World.GetGameState().PlayerArray, 2)
			assert.Equal(t, ue.ROLE_AutonomousProxy, q.Role)
		}
	}
}

func TestAPlayerRunsSeveralBeaconsBesideTheGame(t *testing.T) {
	r := newRig(t, sim.Config{})
	before := len(r.Clients[1].World.Actors())
	a, b := connect[AProbe](r, r.Clients[0]), connect[AProbe](r, r.Clients[0])
	require.Nil(t, r.Settle())
	assert.Equal(t, []int32{1, 2}, []int32{a.Seat, b.Seat})
	assert.Len(t, r.Clients[1].World.Actors(), before, "no twin goes to anyone else")
	assert.Error(t, a.InitClient(nil, hostAddress))
	a.DestroyBeacon()
	r.Run(5)
	assert.True(t, b.IsConnected())
	assert.True(t, r.Connected(r.Clients[0]))
}

func TestAFailureSaysWhy(t *testing.T) {
	for reason, sabotage := range map[string]func(*rig, *sim.Machine){
		"is paused":                 func(r *rig, _ *sim.Machine) { r.host.PauseBeaconRequests(true) },
		`no beacon of type "Probe"`: func(r *rig, _ *sim.Machine) { r.host.UnregisterHost("Probe") },
		"did not answer in 5 s":     func(r *rig, _ *sim.Machine) { r.host.DestroyBeacon() },
		"classes or builds differ":  func(_ *rig, m *sim.Machine) { m.World.Settings.NetworkVersion++ },
	} {
		r := newRig(t, sim.Config{})
		m := r.outsider()
		sabotage(r, m)
		p := connect[AProbe](r, m)
		r.Run(160)
		assert.Contains(t, p.FailureReason, reason)
		assert.Equal(t, []int{0, 1}, []int{p.Connects, p.Failures}, reason)
		assert.Empty(t, m.World.NetDrivers())
		assert.Empty(t, r.probes.ClientActors)
	}
}

func TestEveryEndingLeavesNothingBehind(t *testing.T) {
	for name, c := range map[string]struct {
		end      func(r *rig, p, twin *AProbe)
		failures int
	}{
		"the client leaves":   {func(_ *rig, p, _ *AProbe) { p.DestroyBeacon() }, 0},
		"it leaves in an RPC": {func(_ *rig, _, twin *AProbe) { twin.ClientHangUp(); twin.ClientHangUp() }, 0},
		"the host disconnects": {func(r *rig, _, twin *AProbe) {
			r.probes.DisconnectClient(&twin.AOnlineBeaconClient)
		}, 1},
		"the twin is destroyed":  {func(_ *rig, _, twin *AProbe) { twin.DestroyBeacon() }, 1},
		"the type is withdrawn":  {func(r *rig, _, _ *AProbe) { r.host.UnregisterHost("Probe") }, 1},
		"the host is destroyed":  {func(r *rig, _, _ *AProbe) { r.host.Destroy() }, 1},
		"it is, in an RPC":       {func(r *rig, p, twin *AProbe) { twin.host = r.host; p.ServerStopHost() }, 1},
		"the link is cut (45 s)": {func(r *rig, _, _ *AProbe) { r.Network.SetCut("c3", true); r.Run(45 * 30) }, 1},
	} {
		r := newRig(t, sim.Config{})
		m := r.outsider()
		p := connect[AProbe](r, m)
		require.Nil(t, r.Settle())
		twin := sim.Copy(r.Sim, r.Server, p)
		require.True(t, p.IsConnected() && twin.IsConnected())
		c.end(r, p, twin)
		r.Run(10)
		assert.Equal(t, c.failures, p.Failures, name)
		assert.EqualValues(t, 1, r.probes.Went, name)
		assert.False(t, ue.IsValid(twin) || p.IsConnected(), name)
		assert.Empty(t, r.probes.ClientActors, name)
		assert.Empty(t, m.World.NetDrivers(), name)
		r.listen("c3:1") // its port is free again
	}
}

// scripted is a client that says what it is given, and no more.
type scripted []wire.ControlMessage

func (s scripted) NotifyAcceptedConnection(c *ue.UNetConnection) {
	c.SendHello("")
	for _, m := range s {
		c.SendControlMessage(m)
	}
}
func (scripted) NotifyControlMessage(*ue.UNetConnection, wire.ControlMessage) {}
func (scripted) NotifyConnectionClosed(*ue.UNetConnection)                    {}

func TestAClientThatStraysFromTheHandshakeIsDropped(t *testing.T) {
	join := &wire.NMT_BeaconJoin{BeaconType: "Probe"}
	for _, messages := range []scripted{
		{}, {join}, {join, join}, {&wire.NMT_BeaconNetGUIDAck{}}, {&wire.NMT_Login{}, &wire.NMT_Join{}},
	} {
		r := newRig(t, sim.Config{})
		driver, err := r.outsider().World.InitConnect("stray", r.listen("c3:1"), hostAddress, messages)
		require.NoError(t, err)
		r.Run(6 * 30)
		assert.Equal(t, ue.USOCK_Closed, driver.ServerConnection.State)
		assert.Empty(t, r.probes.ClientActors)
		assert.Zero(t, r.probes.Came+r.probes.Went)
	}
}

func TestRegisterHostChecksTheObject(t *testing.T) {
	r := newRig(t, sim.Config{})
	assert.ErrorContains(t, r.host.RegisterHost(r.probes), "already")
	assert.ErrorContains(t, r.host.RegisterHost(ue.SpawnActor[AProbeHost](r.Server.World)), "ClientBeaconActorClass")
	assert.Error(t, r.host.RegisterHost(nil))
}
