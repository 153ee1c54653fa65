package ue_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/object"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
	"github.com/replbook/replbook/ue/wire"
)

type FStash struct {
	ue.FFastArraySerializer
	Items []FStashItem
}

type FStashItem struct {
	ue.FFastArraySerializerItem
	Finder *ue.AActor
}

type AVault struct {
	ue.AActor
	Gold   int32      `ue:"ReplicatedUsing=OnRep_Gold"`
	Rows   [][]int64  `ue:"Replicated"`
	Guard  *ue.AActor `ue:"Replicated"`
	Stash  FStash     `ue:"Replicated"`
	Lock   *ue.UActorComponent
	Opened []*ue.UObject // the key of each call that has run here

	ServerOpen func(key *ue.UObject) `ue:"Server,Reliable"`
	ClientOpen func(key *ue.UObject) `ue:"Client,Reliable"`
	ServerFill func(rows [][]string) `ue:"Server"`
}

func (v *AVault) Construct() {
	v.AActor.Construct()
	v.BReplicates = true
	v.Lock = ue.CreateDefaultSubobject[ue.UActorComponent](v, "Lock")
}

func (v *AVault) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	v.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &v.Gold)
	ue.DOREPLIFETIME(out, &v.Rows)
	ue.DOREPLIFETIME(out, &v.Guard)
	ue.DOREPLIFETIME(out, &v.Stash)
}

func (v *AVault) OnRep_Gold(int32)                          {}
func (v *AVault) ServerOpen_Implementation(key *ue.UObject) { v.Opened = append(v.Opened, key) }
func (v *AVault) ClientOpen_Implementation(key *ue.UObject) { v.Opened = append(v.Opened, key) }
func (v *AVault) ServerFill_Implementation([][]string)      {}

// A heist is a game with a vault that c1 owns. What c1 and the server send each other can be forged, and
// c2 is a bystander.
type heist struct {
	*sim.Sim
	vault          *AVault
	channel        int
	client, server *ue.UNetConnection // the two ends of c1's connection
}

func newHeist(t testing.TB, traced bool) heist {
	config := sim.Config{Classes: ue.NewClasses(), Clients: 2}
	require.NoError(t, ue.Register[AVault](config.Classes))
	if traced {
		config.Trace = func(*sim.Machine, trace.Event) {}
	}
	s, err := sim.New(config)
	require.NoError(t, err)
	h := heist{
		Sim: s, vault: ue.SpawnActor[AVault](s.Server.World), client: s.Clients[0].ServerConnection(),
		server: s.Connection(s.Clients[0]),
	}
	h.vault.SetOwner(s.Controller(s.Clients[0]))
	s.Run(4)
	h.channel = h.server.FindActorChannel(h.vault).ChIndex
	return h
}

// bystanderIsUnharmed checks that c2 is still being replicated to.
func (h heist) bystanderIsUnharmed(t testing.TB) {
	h.vault.Gold = 77
	h.Run(4)
	require.True(t, h.Connected(h.Clients[1]))
	require.EqualValues(t, 77, sim.Copy(h.Sim, h.Clients[1], h.vault).Gold)
}

// A part writes some bits.
type part func(ar *ue.FArchive)

func bits(value, width int) part {
	return func(ar *ue.FArchive) { core.SerializeBits(ar, "", &value, width) }
}
func packed(value uint32) part { return func(ar *ue.FArchive) { ar.SerializeIntPacked("", &value) } }
func str(text string) part     { return func(ar *ue.FArchive) { ar.SerializeString("", &text) } }

func join(parts ...part) part {
	return func(ar *ue.FArchive) {
		for _, write := range parts {
			write(ar)
		}
	}
}

func withLength(parts ...part) part {
	var measure core.FBitWriter
	join(parts...)(&measure.FArchive)
	return join(packed(uint32(measure.GetNumBits())), join(parts...))
}

func (h heist) properties(parts ...part) part {
	return join(bits(0b11, 2), withLength(bits(0, 1), join(parts...), packed(0)))
}

func (h heist) field(name string, payload ...part) part {
	fields := h.vault.GetClass().NetFields
	index := uint32(slices.IndexFunc(fields, func(f object.NetField) bool { return f.Name() == name }))
	writeIndex := func(ar *ue.FArchive) { ar.SerializeInt("", &index, uint32(len(fields))+1) }
	return join(bits(0b10, 2), withLength(writeIndex, withLength(payload...)))
}

func (h heist) handle(name string) part {
	layout := h.server.Driver.GetObjectClassRepLayout(h.vault.GetClass())
	parent := layout.Parents[h.vault.GetClass().FindProperty(name).RepIndex]
	return packed(uint32(layout.Cmds[parent.CmdStart].RelativeHandle))
}

// path writes a reference by its names, innermost first, as a client may.
func path(names ...string) part {
	if len(names) == 0 {
		return packed(0)
	}
	return join(packed(1), bits(1, 8), path(names[1:]...), str(names[0]))
}

func payload(p part) func(*ue.FOutBunch) { return func(b *ue.FOutBunch) { p(&b.FArchive) } }

func opening(p part) func(*ue.FOutBunch) {
	return func(b *ue.FOutBunch) { b.BOpen = true; p(&b.FArchive) }
}

func exports(count int, p part) func(*ue.FOutBunch) {
	return func(b *ue.FOutBunch) {
		b.BHasPackageMapExports, b.BPartial, b.BPartialInitial = true, true, true
		join(bits(0, 1), bits(count, 32), p)(&b.FArchive)
	}
}

func TestBadDataClosesOnlyItsOwnConnection(t *testing.T) {
	const unused = 200
	deep := path(slices.Repeat([]string{"x"}, 20)...)
	for reason, forge := range map[string]func(h heist){
		"a client may not write a property": func(h heist) {
			h.client.Forge(h.channel, payload(h.properties(h.handle("Gold"), bits(9, 32))))
		},
		"may not write a property": func(h heist) {
			h.client.Forge(h.channel, payload(h.field("Stash", bits(0, 32))))
		},
		"a client may not open a channel": func(h heist) { h.client.Forge(unused, opening(packed(2))) },
		"a client may not close": func(h heist) {
			h.client.Forge(h.channel, func(b *ue.FOutBunch) { b.BClose = true })
		},
		"only the server may export": func(h heist) { h.client.Forge(h.channel, exports(1, path("x"))) },
		"more than 16 outers": func(h heist) {
			h.client.Forge(h.channel, payload(h.field("ServerOpen", bits(1, 1), deep)))
		},
		"read past the end": func(h heist) {
			h.client.Forge(h.channel, payload(h.field("ServerFill", bits(1, 1), bits(60000, 16))))
		},
		"bits are left over": func(h heist) {
			h.client.Forge(h.channel, payload(h.field("ServerOpen", bits(0, 9))))
		},
		"NMT_Join out of turn": func(h heist) { h.client.SendControlMessage(&wire.NMT_Join{}) },
		"not inside the channel's actor": func(h heist) {
			h.client.Forge(h.channel, payload(join(bits(0, 2), packed(2), packed(0))))
		},

		"property handle 900": func(h heist) { h.server.Forge(h.channel, payload(h.properties(packed(900)))) },
		"cannot follow": func(h heist) {
			h.server.Forge(h.channel, payload(h.properties(h.handle("Guard"), packed(0), h.handle("Gold"))))
		},
		"handle 3 cannot": func(h heist) {
			h.server.Forge(h.channel, payload(h.properties(h.handle("Rows"), bits(2, 16), packed(3))))
		},
		"would take more than": func(h heist) {
			h.server.Forge(h.channel, payload(h.properties(h.handle("Rows"), hugeRows())))
		},
		"do not fit its length": func(h heist) {
			h.server.Forge(h.channel, payload(h.field("Stash", bits(0, 64), bits(1<<30, 32), bits(0, 32))))
		},
		"not an actor in this world": func(h heist) {
			h.server.Forge(unused, opening(join(path("Default__Pawn", "/Script/Engine"), h.properties())))
		},
		"is not a fast array": func(h heist) { h.server.Forge(h.channel, payload(h.field("Gold"))) },
		"the limit is 2048":   func(h heist) { h.server.Forge(h.channel, exports(2049, join())) },
		"16 outers":           func(h heist) { h.server.Forge(h.channel, exports(1, deep)) },
		"cannot spawn /Game/Nowhere.Default__Dragon": func(h heist) {
			h.server.Forge(unused+1, exports(1, join(packed(901), bits(1, 8), packed(903), bits(1, 8), packed(0),
				str("/Game/Nowhere"), str("Default__Dragon"))))
			h.server.Forge(unused, opening(join(packed(900), packed(901), packed(0), bits(0, 4))))
		},
	} {
		t.Run(reason, func(t *testing.T) {
			h := newHeist(t, true)
			forge(h)
			h.Run(2)
			victim := h.server
			if victim.CloseCause != trace.BadData {
				victim = h.client
			}
			require.Equal(t, trace.BadData, victim.CloseCause)
			require.Contains(t, victim.CloseReason, reason)
			require.Zero(t, h.vault.Gold)
			h.bystanderIsUnharmed(t)
		})
	}
}

// hugeRows claims half a megabyte with every five bytes.
func hugeRows() part {
	parts := []part{bits(150, 16)}
	for row := range uint32(150) {
		parts = append(parts, packed(row+1), bits(65535, 16), packed(0))
	}
	return join(parts...)
}

func TestTheServerChecksACallForItself(t *testing.T) {
	h := newHeist(t, false)
	call := func(name string) {
		h.client.Forge(h.channel, payload(h.field(name, bits(0, 1))))
		h.Run(2)
	}
	call("ServerOpen")
	require.Len(t, h.vault.Opened, 1, "the forgery is well formed, so the owner's call runs")
	call("ClientOpen")
	require.Len(t, h.vault.Opened, 1, "a Client RPC does not run on the server")
	h.vault.SetOwner(nil)
	call("ServerOpen")
	require.Len(t, h.vault.Opened, 1, "nor does a call on an actor that the client does not own")
	require.True(t, h.Connected(h.Clients[0]))
}

func TestNamingAPathOnlyFindsWhatExists(t *testing.T) {
	h := newHeist(t, false)
	world := h.Server.World
	actors, guids := len(world.Actors()), len(h.server.Driver.GuidCache.ObjectLookup)
	for _, names := range [][]string{
		{"Pawn", "/Script/Engine"}, {"Crown", "/Game/Crown"}, {"Default__Pawn", "/Script/Engine"},
		{"GameModeBase_0", "PersistentLevel", "/Game/Maps/Floor"},
	} {
		h.client.Forge(h.channel, payload(h.field("ServerOpen", bits(1, 1), path(names...))))
	}
	h.Run(2)
	require.Equal(t, []*ue.UObject{&ue.StaticClass[ue.APawn](world.Classes()).UObject, nil, nil, nil}, h.vault.Opened)
	require.Nil(t, world.Classes().FindObject(nil, "/Game/Crown"))
	require.Len(t, world.Actors(), actors)
	require.Len(t, h.server.Driver.GuidCache.ObjectLookup, guids)

	h = newHeist(t, false)
	own := sim.Copy(h.Sim, h.Clients[0], h.vault)
	own.ServerOpen(&own.Lock.UObject)
	h.Run(2)
	require.Same(t, &h.vault.Lock.UObject, h.vault.Opened[0], "a default subobject needs no NetGUID to be named")
}

func FuzzActorBunch(f *testing.F) {
	seed := newHeist(f, false)
	for _, p := range []part{
		seed.properties(seed.handle("Gold"), bits(1, 32), seed.handle("Rows"), bits(1, 16), packed(1), bits(1, 16),
			packed(0), packed(0), seed.handle("Guard"), packed(40)),
		seed.field("Stash", bits(0, 64), bits(0, 32), bits(1, 32), bits(1, 32), packed(4)),
		seed.field("ServerFill", bits(1, 1), bits(1, 16), bits(1, 16), str("a")),
		seed.field("ServerOpen", bits(1, 1), path("Pawn", "/Script/Engine")),
		join(bits(0, 2), packed(60), bits(0, 1), path("ActorComponent", "/Script/Engine"), packed(0)),
		join(packed(60), path("Default__Pawn", "/Script/Engine"), packed(0), bits(0, 4)),
	} {
		var w core.FBitWriter
		p(&w.FArchive)
		for flags := range uint8(4) {
			f.Add(w.GetData(), uint8(-w.GetNumBits()&7)<<5|flags)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, flags uint8) {
		h := newHeist(t, flags&4 != 0)
		from, channel := h.server, h.channel
		if flags&1 != 0 {
			from = h.client
		}
		if flags&2 != 0 {
			channel = 200
		}
		from.Forge(channel, func(b *ue.FOutBunch) {
			b.BOpen, b.BClose = flags&2 != 0, flags&8 != 0
			b.BHasPackageMapExports, b.BPartial, b.BPartialInitial = flags&16 != 0, flags&16 != 0, flags&16 != 0
			reader := core.NewBitReader(data, min(8*len(data)-int(flags>>5), 7000))
			b.AppendUnread(&reader)
		})
		h.bystanderIsUnharmed(t)
	})
}

// FuzzPacket starts each packet with a good id, so that the input reaches the bunches.
func FuzzPacket(f *testing.F) {
	f.Add([]byte{0x08, 0x04, 0x20, 0x00}, true)
	f.Add([]byte{0x01, 0xff, 0x13, 0x80, 0x41}, false)
	f.Fuzz(func(t *testing.T, data []byte, fromClient bool) {
		h := newHeist(t, true)
		from := h.server
		if fromClient {
			from = h.client
		}
		data = data[:min(len(data), 900)]
		from.MakeRoom(8*len(data)).SerializeBytes("noise", data)
		h.bystanderIsUnharmed(t)
	})
}
