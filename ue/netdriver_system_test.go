package ue_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/socket"
)

type AShared struct {
	ue.AActor
	Value  int32   `ue:"Replicated"`
	Pushed int32   `ue:"Replicated"`
	List   []int32 `ue:"Replicated"`
	Heard  []string

	MulticastSay func(word string) `ue:"NetMulticast,Reliable"`
	ClientSay    func(word string) `ue:"Client,Reliable"`
}

func (a *AShared) Construct() { a.AActor.Construct(); a.BReplicates = true }

func (a *AShared) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	a.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &a.Value)
	ue.DOREPLIFETIME_WITH_PARAMS(out, &a.Pushed, ue.FDoRepLifetimeParams{BIsPushBased: true})
	ue.DOREPLIFETIME(out, &a.List)
}

func (a *AShared) MulticastSay_Implementation(word string) { a.Heard = append(a.Heard, word) }
func (a *AShared) ClientSay_Implementation(word string)    { a.Heard = append(a.Heard, word) }

// A newSystem makes what replicates for one driver. The classic loop's returns nil.
type newSystem = func() ue.UReplicationDriver

var bothSystems = map[string]newSystem{
	"classic": func() ue.UReplicationDriver { return nil },
	"graph":   func() ue.UReplicationDriver { return new(ue.UBasicReplicationGraph) },
}

// startShared starts a game with one client, and a map of three actors whose Value is 5 and whose List is [1].
func startShared(t *testing.T, system newSystem) *sim.Sim {
	classes := ue.NewClasses()
	require.NoError(t, ue.Register[AShared](classes))
	config := sim.Config{Classes: classes, Clients: 1, ReplicationDriver: system}
	for _, name := range []ue.FName{"edited", "felled", "buried"} {
		placed := ue.PlacedActor{Class: ue.StaticClass[AShared](classes), Name: name, Edit: func(a *ue.AActor) {
			ue.Cast[AShared](a).Value, ue.Cast[AShared](a).List = 5, []int32{1}
			if name == "buried" {
				a.NetDormancy = ue.DORM_Initial
			}
		}}
		config.Game.Map = append(config.Game.Map, placed)
	}
	s, err := sim.New(config)
	require.NoError(t, err)
	return s
}

func placedOn(m *sim.Machine, name ue.FName) *AShared {
	return ue.Cast[AShared](m.World.FindPlacedActor(name))
}

func listenAt(t *testing.T, s *sim.Sim, address string) socket.Socket {
	sock, err := s.Network.Listen(address)
	require.NoError(t, err)
	return sock
}

// addSecondDriver serves the game's actors at another address, and has one more client join there.
func addSecondDriver(t *testing.T, s *sim.Sim, config ue.NetDriverConfig) *ue.UNetDriver {
	config.Name, config.Transport = "Second", &ue.UIpNetDriver{Socket: listenAt(t, s, "second")}
	config.ShouldReplicateActor = func(a *ue.AActor) bool { return a.NetDriverName == "" }
	driver, err := s.Server.World.CreateNamedNetDriver(config)
	require.NoError(t, err)
	m, err := s.AddMachine(nil)
	require.NoError(t, err)
	require.NoError(t, m.World.Connect(listenAt(t, s, m.Name), "second", ""))
	return driver
}

// copyVia finds a client's copy by the NetGUID that its own driver gave.
func copyVia(driver *ue.UNetDriver, m *sim.Machine, actor *AShared) *AShared {
	guid := driver.GuidCache.NetGUIDLookup[&actor.UObject]
	return ue.Cast[AShared](m.World.GetNetDriver().GuidCache.ObjectLookup[guid].Object)
}

func TestTwoDriversServeOneWorld(t *testing.T) {
	for firstName, first := range bothSystems {
		for secondName, second := range bothSystems {
			t.Run(firstName+" and "+secondName, func(t *testing.T) { testTwoDrivers(t, first, second) })
		}
	}
}

func testTwoDrivers(t *testing.T, firstSystem, secondSystem newSystem) {
	s := startShared(t, firstSystem)
	settle := func() { require.Nil(t, s.Settle()) }
	actor, edited := ue.SpawnActor[AShared](s.Server.World), placedOn(s.Server, "edited")
	actor.Value, edited.Value, edited.List = 1, 0, nil
	placedOn(s.Server, "felled").Destroy()
	settle()

	first := s.Server.World.GetNetDriver()
	second := addSecondDriver(t, s, ue.NetDriverConfig{ReplicationDriver: secondSystem()})
	settle()
	c1, c2 := s.Clients[0], s.Clients[1]
	one, two := copyVia(first, c1, actor), copyVia(second, c2, actor)
	require.NotSame(t, first.FindNetworkObjectInfo(&actor.AActor), second.FindNetworkObjectInfo(&actor.AActor))
	require.Same(t, one, sim.Copy(s, c1, actor), "the second driver's NetGUIDs are its own")
	assert.EqualValues(t, 1, two.Value, "a driver that starts late has the actors so far")
	assert.Zero(t, placedOn(c2, "edited").Value, "the class's default is news to a client that has the map's value")
	assert.Empty(t, placedOn(c2, "edited").List)
	assert.Nil(t, placedOn(c2, "felled"))

	actor.Pushed = 2
	ue.MARK_PROPERTY_DIRTY(actor, &actor.Pushed)
	actor.SetOwner(second.ClientConnections[0].PlayerController)
	actor.MulticastSay("all")
	actor.ClientSay("owner")
	settle()
	assert.Equal(t, []int32{2, 2}, []int32{one.Pushed, two.Pushed}, "one mark serves both")
	assert.Equal(t, []string{"all"}, one.Heard)
	assert.Equal(t, []string{"all", "owner"}, two.Heard)

	s.Network.SetCut(c2.Name, true)
	actor.Value = 3
	actor.SetNetDormancy(ue.DORM_DormantAll)
	s.Run(20)
	assert.Len(t, first.FindNetworkObjectInfo(&actor.AActor).DormantConnections, 1)
	assert.Empty(t, second.FindNetworkObjectInfo(&actor.AActor).DormantConnections, "its client has yet to ack")
	s.Network.SetCut(c2.Name, false)
	settle()
	assert.EqualValues(t, 3, two.Value)

	actor.FlushNetDormancy()
	actor.Value = 4
	settle()
	assert.Equal(t, []int32{4, 4}, []int32{one.Value, two.Value}, "one flush wakes it on both")

	actor.Destroy()
	s.Run(10)
	assert.True(t, one.IsPendingKill() && two.IsPendingKill())
	assert.Nil(t, second.FindNetworkObjectInfo(&actor.AActor))

	require.NoError(t, second.Shutdown())
	edited.Value = 6
	s.Run(10)
	assert.EqualValues(t, 6, placedOn(c1, "edited").Value, "the game's driver carries on alone")
}

// sendEverything is the least that a system can be: every actor, to everybody, in every frame.
type sendEverything struct {
	ue.BaseReplicationSystem
	driver *ue.UNetDriver
}

func (s *sendEverything) InitForNetDriver(driver *ue.UNetDriver) { s.driver = driver }

func (s *sendEverything) ServerReplicateActors(float64) {
	for _, viewer := range s.driver.ServerReplicateActors_PrepConnections() {
		for _, actor := range s.driver.World.Actors() {
			info := s.driver.FindNetworkObjectInfo(actor)
			if info == nil || actor.BOnlyRelevantToOwner && actor != viewer.InViewer {
				continue
			}
			info.CallPreReplication()
			channel := viewer.Connection.FindActorChannel(actor)
			if channel == nil {
				channel = viewer.Connection.OpenActorChannel(actor)
			}
			channel.ReplicateActor()
		}
	}
}

func TestASystemCanBeWrittenOutsideTheEngine(t *testing.T) {
	s := startShared(t, nil)
	second := addSecondDriver(t, s, ue.NetDriverConfig{ReplicationSystem: new(sendEverything)})
	far := ue.SpawnActor[AShared](s.Server.World)
	far.Location.X, far.Value = 100_000, 7
	s.Run(30)
	assert.Nil(t, sim.Copy(s, s.Clients[0], far))
	assert.EqualValues(t, 7, copyVia(second, s.Clients[1], far).Value)
}

// A countingTransport stands between a driver and its UIpNetDriver.
type countingTransport struct {
	ue.UIpNetDriver
	sent int
}

func (c *countingTransport) LowLevelSend(address string, data []byte) {
	c.sent++
	c.UIpNetDriver.LowLevelSend(address, data)
}

func TestEveryDatagramGoesThroughTheTransport(t *testing.T) {
	s := startShared(t, nil)
	assert.IsType(t, &ue.UIpNetDriver{}, s.Server.World.GetNetDriver().Transport)

	transport := &countingTransport{UIpNetDriver: ue.UIpNetDriver{Socket: listenAt(t, s, "second")}}
	driver, err := s.Server.World.CreateNamedNetDriver(ue.NetDriverConfig{Name: "Second", Transport: transport})
	require.NoError(t, err)
	onTheLink := 0
	s.Network.Intercept = func(d *socket.Datagram) {
		if d.From == "second" {
			onTheLink++
		}
	}
	m, err := s.AddMachine(nil)
	require.NoError(t, err)
	require.NoError(t, m.World.Connect(listenAt(t, s, m.Name), "second", ""))
	s.Run(30)
	require.Len(t, driver.ClientConnections, 1)
	assert.Equal(t, onTheLink, transport.sent)

	require.NoError(t, driver.Shutdown())
	listenAt(t, s, "second") // the address is free again
}

func TestABadNetDriverConfigIsRefused(t *testing.T) {
	s := startShared(t, nil)
	server, client := s.Server.World, s.Clients[0].World
	refuses := func(w *ue.UWorld, config ue.NetDriverConfig, cause string) {
		_, err := w.CreateNamedNetDriver(config)
		assert.ErrorContains(t, err, cause)
		assert.Len(t, w.NetDrivers(), 1)
	}
	ip := &ue.UIpNetDriver{Socket: listenAt(t, s, "second")}
	refuses(server, ue.NetDriverConfig{Transport: ip}, "already has")
	refuses(server, ue.NetDriverConfig{Name: "B"}, "needs a Transport")
	refuses(server, ue.NetDriverConfig{Name: "B", Transport: new(ue.UIpNetDriver)}, "needs a Socket")
	refuses(server, ue.NetDriverConfig{Name: "B", Transport: server.GetNetDriver().Transport}, "already serves")
	refuses(server, ue.NetDriverConfig{Name: "B", Transport: ip, Server: "elsewhere"}, "needs a Notify")
	refuses(client, ue.NetDriverConfig{Name: "B", Transport: ip}, "needs a Notify")
	refuses(server, ue.NetDriverConfig{
		Name: "B", Transport: ip, ReplicationSystem: new(sendEverything), ReplicationDriver: bothSystems["graph"](),
	}, "not both")
}

func TestTurningDormancyOffWakesEverySleeper(t *testing.T) {
	for name, system := range bothSystems {
		t.Run(name, func(t *testing.T) {
			s := startShared(t, system)
			c1, settings := s.Clients[0], &s.Server.World.Settings
			near, far := ue.SpawnActor[AShared](s.Server.World), ue.SpawnActor[AShared](s.Server.World)
			buried, edited := placedOn(s.Server, "buried"), placedOn(s.Server, "edited")
			far.Location.X = 100_000
			near.SetNetDormancy(ue.DORM_DormantAll)
			far.SetNetDormancy(ue.DORM_DormantAll)
			require.Nil(t, s.Settle())
			write := func(value int32) []int32 {
				near.Value, buried.Value = value, value
				require.Nil(t, s.Settle())
				return []int32{sim.Copy(s, c1, near).Value, placedOn(c1, "buried").Value}
			}
			require.Equal(t, []int32{0, 5}, write(1))

			settings.DormancyEnable = false
			assert.Equal(t, []int32{2, 2}, write(2))
			far.Location.X = 0
			edited.SetNetDormancy(ue.DORM_Initial)
			edited.Value = 9
			assert.Equal(t, []int32{3, 3}, write(3), "and they stay awake")
			assert.NotNil(t, sim.Copy(s, c1, far), "a grid watches them move")
			assert.EqualValues(t, 9, placedOn(c1, "edited").Value)

			settings.DormancyEnable = true
			require.Nil(t, s.Settle())
			assert.Equal(t, []int32{3, 3}, write(4), "they sleep again")
		})
	}
}
