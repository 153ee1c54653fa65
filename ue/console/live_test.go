package console_test

import (
	"bytes"
	"crypto/rand"
	"testing"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/pcapgo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/socket"
)

// livePair returns a server and a client that share only a link, and a function that runs a second of both.
func livePair(t *testing.T, script ...string) (server, client rig, second func()) {
	link := socket.NewNetwork(1)
	goLive := func(address, to string) rig {
		r := newRig(t)
		r.run(script...)
		s, err := link.Listen(address)
		require.NoError(t, err)
		_, err = r.GoLive(console.Live{Socket: s, Server: to, Name: "Ada", Random: rand.Reader})
		require.NoError(t, err)
		return r
	}
	server, client = goLive("10.0.0.1:7777", ""), goLive("10.0.0.2:4000", "10.0.0.1:7777")
	second = func() {
		for range 30 {
			link.Advance(1.0 / 30)
			require.NoError(t, server.Tick())
			require.NoError(t, client.Tick())
		}
	}
	second()
	return server, client, second
}

func TestEveryCommandWorksLiveOrSaysWhyNot(t *testing.T) {
	server, client, second := livePair(t, "place Weapon gun", "new")
	server.run("gun.Ammo = 3", `expect connected(c1) && !connected(c2) && pc2 == nil && ps1.PlayerName == "Ada"`)
	second()
	for _, r := range []rig{server, client} {
		r.run("show gun", "actors", "owner pawn1", "log gun", "packets all", "packet", "stat net", "layout Weapon",
			"stack Ammo", "capture a.pcap", "cvar net.MaxRPCPerNetUpdate 3", "net PktLag=10 NetSpeed=5000", "help",
			"step", "expect gun.Ammo == 3")
		assert.Contains(t, r.run("net"), "10 ms")
		for _, entry := range []string{
			"back", "new", "join", "settle", "why gun", "drop next", "on c1 gun", "tour", "save a",
		} {
			assert.ErrorContains(t, r.Exec(t.Context(), entry), "needs the simulator")
		}
		assert.ErrorContains(t, r.Exec(t.Context(), "class A : Actor {}"), "-load")
		assert.ErrorContains(t, r.Exec(t.Context(), "net c1 PktLoss=1"), "all of this process's traffic")
	}
	assert.Error(t, server.Exec(t.Context(), "gun.Ammo = 4; expect false"))
	second()
	client.run("expect gun.Ammo == 4 && connected(server)") // a failure neither undoes nor restarts a live world
	assert.Equal(t, "client> ", client.Prompt())
}

func TestALiveCaptureHasBothDirections(t *testing.T) {
	server, client, second := livePair(t, "new")
	for _, r := range []rig{server, client} {
		r.run("capture game.pcap")
		file, err := pcapgo.NewReader(bytes.NewReader(r.files["game.pcap"]))
		require.NoError(t, err)
		flows := map[gopacket.Flow]bool{}
		for packet := range gopacket.NewPacketSource(file, file.LinkType()).Packets() {
			flows[packet.TransportLayer().TransportFlow()] = true
		}
		require.Len(t, flows, 2)
		for flow := range flows {
			assert.True(t, flows[flow.Reverse()])
			assert.Contains(t, flow.String(), "7777")
		}
	}
	for range 60 {
		second()
	}
	assert.Contains(t, server.run("capture long.pcap"), "2,000 packets")
}

func TestGoLiveRefusesWhatCannotBeReal(t *testing.T) {
	for entry, message := range map[string]string{
		"new standalone": "no network", "new encryption=on": "protect nothing", "new": "needs a Socket",
	} {
		r := newRig(t)
		r.run(entry)
		_, err := r.GoLive(console.Live{})
		assert.ErrorContains(t, err, message)
		assert.Error(t, r.Tick())
	}
}

func TestADeclaredBeaconHasItsHooks(t *testing.T) {
	r := newRig(t)
	output := r.run(`class Knock : OnlineBeaconClient { func OnConnected() { print("in") }; `+
		`func OnFailure() { print("out") } }`,
		`class Porter : OnlineBeaconHostObject { func OnClientConnected(c Knock) { print("came", c) }; `+
			`func NotifyClientDisconnected() { print("went") } }`,
		"beacon host Knock Porter", "beacon connect Knock k", "settle", "channels c3",
		"beaconhost.DestroyBeacon()", "settle")
	assert.Regexp(t, `(?s)came k\n.* in\n.*went\n.* out\n`, output)
	r.run("expect k == nil", "on c3 expect k.HasAuthority()", "beacon host Knock", "beacon connect Knock k2 c1",
		"settle", "on c1 expect k2.IsConnected()")
	assert.Contains(t, r.run("why k2 c2"), "a beacon's net driver")
	for entry, message := range map[string]string{
		"beacon host Weapon": "does not descend", "beacon host Knock": "already", "beacon connect Knock k2": "already",
		"beacon hots Knock": "host or connect",
	} {
		assert.ErrorContains(t, r.Exec(t.Context(), entry), message)
	}
}
